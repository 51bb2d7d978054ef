//! Where a game starts: a seed or a position, and some actions.

use std::sync::Arc;

use super::why;
use crate::game::Game;
use crate::host;
use crate::kernel::{Action, Fault, Node, Phase, Position, Result, Rules, Side};
use crate::notation::{fen, pgn, san};
use crate::script::interrupt;
use crate::view::text;

#[derive(Clone, Debug, Default)]
pub struct Opening {
    pub seed: u64,
    /// A position to start from, in place of the script's set-up.
    pub fen: Option<String>,
    /// Actions, as ids or in SAN, with spaces between them.
    pub moves: String,
}

impl Opening {
    /// The position before the actions.
    pub fn start(&self, rules: &Arc<Rules>) -> Result<Node> {
        match &self.fen {
            Some(text) => fen::read(rules, text),
            None => Node::start(rules, self.seed),
        }
    }

    /// What is doubtful about the position that it starts from.
    pub fn warnings(&self, rules: &Arc<Rules>) -> Vec<Fault> {
        let read = self.fen.as_ref().and_then(|text| fen::read_with_warnings(rules, text).ok());
        read.map(|(_, warnings)| warnings).unwrap_or_default()
    }

    pub fn words(&self) -> Result<Vec<String>> {
        if self.moves.is_empty() { Ok(Vec::new()) } else { pgn::split_moves(&self.moves) }
    }

    /// The game after the actions.
    pub fn play(&self, rules: &Arc<Rules>) -> Result<Game> {
        let mut game = Game::new(self.start(rules)?);
        self.words()?.iter().try_for_each(|word| play_word(&mut game, word))?;
        Ok(game)
    }
}

/// Takes away every piece and all other state, and gives the first side the turn.
pub fn clear_board(position: &mut Position) -> Result<()> {
    let mut empty = Position::empty(position.rules(), *position.board());
    position.board().squares().for_each(|it| empty.set_hole(it, position.is_hole(it)));
    empty.set_turn(Side::White, Phase::MAIN)?;
    *position = empty;
    Ok(())
}

/// A seed for a game that a person plays, short enough to be typed again.
pub fn fresh_seed() -> u64 {
    host::entropy() % 1_000_000
}

/// Plays one action from a list. The list may go on past a draw by repetition or by a move counter.
pub fn play_word(game: &mut Game, word: &str) -> Result<()> {
    let number = game.actions().len() + 1;
    let action = why::read(game.now(), word)
        .or_else(|error| san::read_refusal(game.now(), word).ok_or(error.into()));
    let note = |fault: Fault| fault.with_note(format!("it is action {number} of the list"));
    play(game, action.map_err(note)?)
}

/// Plays an action. If a script fails on it, the fault tells how to get there again.
pub(super) fn play(game: &mut Game, action: Action) -> Result<()> {
    game.play(action).map_err(|fault| situate(fault, game, Some(action)))
}

/// Adds the position, and the actions that led to it, to a script's failure.
pub(super) fn situate(fault: Fault, game: &Game, attempted: Option<Action>) -> Fault {
    if interrupt::is_raised() {
        return fault;
    }
    let now = game.now();
    let doing = attempted.map(|action| format!("on playing {} in ", now.id(action)));
    let mut note = format!("{}this position:\n", doing.as_deref().unwrap_or("in or beyond "));
    note += &text::board(now.position());
    note.extend(fen::write(now.position()).map(|fen| format!("\n{fen}")));
    let fault = fault.with_note(note);
    match game.ids() {
        Ok(ids) if !ids.is_empty() => fault.with_note(format!("after {}", ids.join(" "))),
        _ => fault,
    }
}

/// Searches `depth` actions deep for the line in which a script fails, and adds that line to the
/// fault as [`situate`] does.
pub fn situate_within(fault: Fault, game: &Game, depth: u32) -> Fault {
    /// The actions, last first, that end in a failure.
    fn failing_line(node: &Node, depth: u32) -> Option<(Fault, Vec<Action>)> {
        let actions = if depth > 1 && !interrupt::is_raised() { node.playable() } else { &[] };
        actions.iter().find_map(|&action| {
            let (fault, mut line) = match node.play(action) {
                Ok(next) => failing_line(&next, depth - 1)?,
                Err(fault) => (fault, Vec::new()),
            };
            line.push(action);
            Some((fault, line))
        })
    }
    let start = game.now().clone().without_counting();
    let Some((fault, line)) = fault.place().and_then(|_| failing_line(&start, depth)) else {
        return fault;
    };
    let mut game = game.clone();
    let played = line[1..].iter().rev().try_for_each(|&action| play(&mut game, action));
    played.err().unwrap_or_else(|| situate(fault, &game, Some(line[0])))
}
