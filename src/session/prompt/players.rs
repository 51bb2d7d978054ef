//! The commands that say who plays, and that have the engine or chance act.

use std::time::Duration;

use super::input::{split_word, unquoted};
use super::play::spelt;
use super::words::{Access, misuse};
use super::{ExternalCommand, Prompt};
use crate::engine::{Choice, Player};
use crate::game::Turn;
use crate::kernel::{Action, Fault, Result, Side, Sides};
use crate::script::interrupt;
use crate::session::history::as_chosen;
use crate::session::{Seat, Sight};
use crate::view::text;

const USUAL_LEVEL: usize = 3;
/// The longest that a page waits for `go` or `hint`.
const PAGE_PATIENCE: Duration = Duration::from_millis(500);
/// Words that are ignored, as in `play against the computer as black at level 2`.
const FILLERS: [&str; 7] = ["computer", "engine", "against", "the", "as", "at", "level"];

impl Prompt {
    /// Reads a side and a strength. Both are optional, and they may come in either order.
    fn read_terms(&self, text: &str) -> Result<(Option<Side>, Option<Player>)> {
        let (mut side, mut player) = (None, None);
        for word in text.to_lowercase().split_whitespace().filter(|word| !FILLERS.contains(word)) {
            match (self.side_named(word), word.parse()) {
                (Ok(named), _) => side = Some(named),
                (_, Ok(level)) => player = Some(Player::level(level)?),
                _ => player = Some(word.parse()?),
            }
        }
        Ok((side, player))
    }

    /// The strength that was asked for last, or else the usual one.
    fn strength(&self, asked: Option<Player>) -> Result<Player> {
        asked.or(self.strength).map_or(Player::level(USUAL_LEVEL), Ok)
    }

    /// Plays one action for chance or the engine if it is due, and tells whether it did.
    pub fn respond(&mut self) -> Result<bool> {
        if !std::mem::take(&mut self.is_reply_due) || self.has_quit || !self.session.may_go_on() {
            return Ok(false);
        }
        self.for_viewer(|prompt| {
            interrupt::check()?;
            let (session, engine) = (&prompt.session, prompt.session.engines_due().pop());
            let roll = session.chance().filter(|_| session.rolls_by_itself(prompt.viewer()));
            let action = match (roll.or(session.defence()?), engine) {
                (Some(action), _) => action,
                (None, Some((side, player))) => prompt.choose(Some(side), player)?.action,
                (None, None) => return Ok(false),
            };
            // In real time the engine gets one action for each of the user's, and the user runs the
            // clock.
            let is_race = prompt.session.now().turn() == Some(Turn::Both);
            if is_race && prompt.session.now().is_clock(action) {
                return Ok(false);
            }
            prompt.play_for_user(action)?;
            prompt.is_reply_due = !is_race;
            Ok(true)
        })
    }

    fn choose(&mut self, side: Option<Side>, player: Player) -> Result<Choice> {
        let patience = self.viewer().is_page().then_some(PAGE_PATIENCE);
        self.opponent.choose(&self.session, side, player, patience)
    }

    fn play_for_user(&mut self, action: Action) -> Result<()> {
        if self.run_clocks() {
            return Ok(());
        }
        let (now, ply) = (self.session.now(), self.session.ply());
        let who = if now.turn() == Some(Turn::Chance) { "chance" } else { "the engine" };
        let told = match self.screen() {
            Some(_) => format!("{who} plays {}", self.numbered(now, action)),
            None if self.sight().shows(action) => now.id(action),
            None => self.spelt(now, action),
        };
        // The board's messages sum these up.
        let is_told = !now.is_refusal(action) || self.screen().is_none();
        self.session.play(action)?;
        if is_told {
            self.say(told);
        }
        self.have_played(ply);
        Ok(())
    }

    pub(super) fn go(&mut self, terms: &str) -> Result<()> {
        self.session.check_no_puzzle()?;
        let (side, player) = self.read_terms(terms)?;
        let action = match self.session.chance() {
            Some(roll) => roll,
            None => {
                let side = side
                    .or(self.session.own_side(self.viewer()).filter(|_| self.session.is_shared()));
                let player = self.strength(player)?;
                let action = self.choose(side, player)?.action;
                if !self.session.seat(action.side()).is_engine() {
                    self.session.check_actor(self.viewer(), action)?;
                }
                action
            }
        };
        self.play_for_user(action)?;
        self.is_reply_due = true;
        Ok(())
    }

    pub(super) fn suggest(&mut self, terms: &str) -> Result<()> {
        const SHOWN: usize = 6;
        self.session.check_not_over()?;
        self.session.check_no_puzzle()?;
        let (named, player) = self.read_terms(terms)?;
        let (mut node, own) = (self.known(), self.session.own_side(self.viewer()));
        if node.turn() == Some(Turn::Chance) {
            return Err(Fault::new("chance is to act, and gives no hints"));
        }
        if node.actions().is_empty() {
            return Err(Fault::new("it is not your turn"));
        }
        let side = if self.knowledge() == Sight::All { named.or(own) } else { own };
        let mut choice = self.choose(side, player.map_or(Player::level(USUAL_LEVEL + 1), Ok)?)?;
        if self.knowledge() != Sight::All {
            choice.action = as_chosen(self.session.now(), choice.action, &node);
            choice.line = vec![choice.action];
        }
        let id = node.id(choice.action);
        if self.screen().is_none() {
            self.say(id);
            return Ok(());
        }
        let (mut line, mut played) = (Vec::new(), None);
        for &action in choice.line.iter().take(SHOWN) {
            if let Some(last) = played.replace(action) {
                node = node.play(last)?;
            }
            line.push(spelt(&node, action));
        }
        let score = choice.score.map(|score| format!(" ({score})")).unwrap_or_default();
        let rest = line.get(1..).filter(|rest| !rest.is_empty());
        let rest = rest.map(|rest| format!(", and then perhaps {}", rest.join(" ")));
        let best = text::bold(line.first().unwrap_or(&id));
        self.said.push(format!("{best}{score}{}", rest.unwrap_or_default()));
        self.external_command = self.viewer().is_page().then_some(ExternalCommand::Suggest(id));
        Ok(())
    }

    pub(super) fn take_side(&mut self, terms: &str) -> Result<()> {
        if terms == "off" {
            self.session.set_seats(&Side::ALL.map(|side| (side, Seat::Here)))?;
            self.is_stale = true;
            let all = if self.session.sides().len() == 2 { "both" } else { "all" };
            self.hint(format!("You play {all} sides."));
            return Ok(());
        }
        let (side, player) = self.read_terms(terms)?;
        let due = self.session.now().position().flow().side;
        let own = side.or(self.session.own_side(self.viewer())).unwrap_or(due);
        let player = self.strength(player)?;
        let seat = |side| (side, if side == own { Seat::Here } else { Seat::Engine(player) });
        self.session.set_seats(&Side::ALL.map(seat))?;
        self.face_own_side();
        self.strength = Some(player);
        let rules = self.session.now().rules();
        (self.is_stale, self.is_reply_due) = (true, true);
        let others: Vec<Side> = (self.session.sides() - own.into()).iter().collect();
        let other = if let [only] = others[..] { rules.side_name(only) } else { "the others" };
        let own = rules.side_name(own);
        self.hint(format!("You play {own}. The engine answers for {other}, until `play off`."));
        Ok(())
    }

    /// Turns the board toward a viewer who plays only some of the sides.
    pub(super) fn face_own_side(&mut self) {
        let own = self.session.sides_of(self.viewer());
        if let Some(side) = own.iter().next().filter(|_| own != self.session.sides()) {
            self.flipped = self.session.now().position().board().facing(side) == 180;
        }
    }

    pub(super) fn seat(&mut self, text: &str) -> Result<()> {
        // A side's name may have several words.
        let (side, who) = text.rsplit_once(' ').ok_or_else(|| misuse("seat", "needs more"))?;
        let side = self.side_named(side.trim())?;
        let seat = match who {
            "here" => Seat::Here,
            "friend" => Seat::Friend,
            "tab" => Seat::Tab,
            level => {
                let asked = self.read_terms(level)?.1;
                Seat::Engine(self.strength(asked)?)
            }
        };
        let engines = self.session.seated(Seat::is_engine) | Sides::from(side);
        if seat.is_engine() && engines == self.session.sides() && !self.viewer().is_page() {
            return Err(Fault::new("that would leave you no side to play")
                .with_help("`playtest` has the engine play itself"));
        }
        self.session.set_seats(&[(side, seat)])?;
        (self.is_stale, self.is_reply_due) = (true, true);
        Ok(())
    }

    pub(super) fn name_player(&mut self, text: &str) -> Result<()> {
        let (first, rest) = split_word(text);
        let own = self.session.own_side(self.viewer());
        let (side, name) = match self.side_named(first) {
            Ok(side) if !rest.is_empty() => (side, rest),
            _ => (own.ok_or_else(|| misuse("player", "needs a side"))?, text),
        };
        if Some(side) != own {
            self.check_access(Access::Host)?;
        }
        self.session.set_player_name(side, unquoted(name))
    }
}
