//! The commands that start a new game or set up a position. `undo` returns to the game before.

use super::input::{Input, split_word, unquoted};
use super::words::{Access, misuse, number};
use super::{Prompt, Trail};
use crate::kernel::{Fault, Kind, Phase, Piece, Position, Result, Side, Square};
use crate::notation::convert::convert;
use crate::notation::fen;
use crate::script::interrupt;
use crate::session::{clear_board, fresh_seed};

/// Stands for a square, to put a piece into its side's hand.
pub const HAND: &str = "hand";

impl Prompt {
    pub(super) fn start_again(&mut self, _: &str) -> Result<()> {
        self.restart(if self.varies_seed { fresh_seed() } else { self.session.seed() })
    }

    pub(super) fn seed(&mut self, seed: &str) -> Result<()> {
        if seed.is_empty() {
            self.say(self.session.seed().to_string());
            return Ok(());
        }
        self.restart(number("seed", seed)?)?;
        self.varies_seed = false;
        Ok(())
    }

    fn restart(&mut self, seed: u64) -> Result<()> {
        let was_begun = self.session.ply() > 0;
        self.session.restart(seed)?;
        if was_begun {
            self.hint("This is a new game. `undo` returns to the one before.");
        }
        self.trail = Trail::of(&self.session)?;
        (self.unfinished, self.is_stale, self.is_reply_due) = (None, true, true);
        Ok(())
    }

    pub(super) fn fen(&mut self, text: &str) -> Result<()> {
        if text.is_empty() {
            self.say(fen::write(self.seen()?.position())?);
            return Ok(());
        }
        self.check_access(Access::Host)?;
        self.session.set_fen(unquoted(text))?;
        (self.unfinished, self.is_stale) = (None, true);
        Ok(())
    }

    /// Edits the position. If the rules cannot play the result, as with no kings, it is kept as
    /// unfinished.
    fn edit(&mut self, change: impl FnOnce(&mut Position) -> Result<()>) -> Result<()> {
        let mut position = match &self.unfinished {
            Some((position, _)) => convert(position, &self.session.variant().rules)?,
            None => self.session.draft()?,
        };
        change(&mut position)?;
        let started = self.session.set_up(position.clone());
        interrupt::check()?;
        (self.unfinished, self.is_stale) = (started.err().map(|fault| (position, fault)), true);
        if self.unfinished.is_some() && self.viewer().is_page() {
            self.show_board(None);
        }
        Ok(())
    }

    /// While a position cannot be played, refuses the lines that need a game.
    pub(super) fn check_finished(&self, input: &Input<'_>) -> Result<()> {
        const FREE: &str = "put remove turn clear board flip undo new seed load open resume list rules help quit \
            back restart variants edit";
        let Some((_, fault)) = &self.unfinished else { return Ok(()) };
        match *input {
            _ if self.viewer().is_guest() => Err(Fault::new("the host is setting up a position")),
            Input::Nothing => Ok(()),
            Input::Word(word, _) if FREE.split(' ').any(|free| free == word.name) => Ok(()),
            Input::Word(word, rest) if word.name == "fen" && !rest.is_empty() => Ok(()),
            _ => Err(fault
                .clone()
                .with_note("finish the position with `put`, or leave it with `undo`")),
        }
    }

    pub(super) fn clear(&mut self, _: &str) -> Result<()> {
        self.edit(clear_board)
    }

    /// A piece goes to each of the squares that follow it.
    pub(super) fn put(&mut self, list: &str) -> Result<()> {
        let unpaired = || misuse("put", "takes a piece's letter and then its square");
        self.edit(|position| {
            let (mut piece, mut is_placed) = (None, true);
            for word in list.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
                let (letter, place) = match read_piece(position, word) {
                    Some(letter) => (Some(letter), None),
                    None if word == HAND || position.board().is_name(word) => (None, Some(word)),
                    // A piece and its square may be written as one word, as in `Ke1`.
                    None => match word.split_at_checked(1) {
                        Some((letter, at)) => {
                            (Some(read_piece(position, letter).ok_or_else(unpaired)?), Some(at))
                        }
                        None => return Err(unpaired()),
                    },
                };
                if letter.is_some() && !is_placed {
                    return Err(unpaired());
                }
                (piece, is_placed) = (letter.or(piece), place.is_some());
                if let Some(place) = place {
                    place_piece(position, piece.clone().ok_or_else(unpaired)?, place)?;
                }
            }
            if is_placed { Ok(()) } else { Err(unpaired()) }
        })
    }

    pub(super) fn remove(&mut self, list: &str) -> Result<()> {
        self.edit(|position| {
            list.split_whitespace().try_for_each(|name| {
                let square = read_square(position, name)?;
                match position.clear(square).is_empty() {
                    true => Err(Fault::new(format!("there is no piece on {name}"))),
                    false => Ok(()),
                }
            })
        })
    }

    /// A side by the script's name for it, or as `white` or `black`.
    pub(super) fn side_named(&self, name: &str) -> Result<Side> {
        let (rules, name) = (self.session.now().rules(), name.to_lowercase());
        let own =
            rules.board().sides().iter().find(|&it| rules.side_name(it).to_lowercase() == name);
        // The fixed names come first, as a game may call its first player black.
        rules.board().side_named(&name).or_else(|fault| own.ok_or(fault))
    }

    pub(super) fn turn(&mut self, text: &str) -> Result<()> {
        let (side, phase) = split_word(text);
        let side = self.side_named(side)?;
        let phase = if phase.is_empty() { Phase::MAIN } else { unquoted(phase) };
        self.edit(|position| position.set_turn(side, phase))
    }
}

/// Reads a piece as FEN writes it: `N` is White's, `n` Black's, `?N` neutral, and `+N` a kind of
/// its own.
fn read_piece(position: &Position, mut word: &str) -> Option<Piece> {
    if !position.board().has_two_sides() {
        return fen::take_piece(position.rules(), &mut word).ok().filter(|_| word.is_empty());
    }
    let (is_neutral, letters) = word.strip_prefix('?').map_or((false, word), |rest| (true, rest));
    let kind = Kind::parse(&letters.to_ascii_uppercase()).ok()?;
    let side = if letters.contains(char::is_uppercase) { Side::White } else { Side::Black };
    Some(Piece::new((!is_neutral).then_some(side), kind))
}

fn read_square(position: &Position, name: &str) -> Result<Square> {
    let at = position.board().parse(name);
    position.board().locate(at.ok_or_else(|| Fault::new(format!("`{name}` is not a square")))?)
}

fn place_piece(position: &mut Position, piece: Piece, place: &str) -> Result<()> {
    match (place, piece.side) {
        (HAND, Some(side)) => position.add_to_hand(side, piece.kind, 1),
        _ => read_square(position, place).and_then(|square| position.put(square, piece)),
    }
}
