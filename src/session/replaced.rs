//! The games that a new start has replaced. `undo` and `redo` step through them, so none is lost.

use std::mem;

use serde::{Deserialize, Serialize};

use super::Session;
use super::line::Line;
use crate::game::Game;
use crate::kernel::{Fault, Node, Result};
use crate::script::Spec;

/// How many are kept on each side of the present game.
const KEPT: usize = 200;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Replaced {
    /// Its rules, if they differ from the present game's. Otherwise it follows changes to those.
    pub spec: Option<Spec>,
    pub line: Line,
}

/// In both lists the game that is nearest to the present one comes last.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct OtherGames {
    pub earlier: Vec<Replaced>,
    pub later: Vec<Replaced>,
}

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Back,
    Forward,
}

impl OtherGames {
    pub fn all(&self) -> impl Iterator<Item = &Replaced> {
        self.earlier.iter().chain(&self.later)
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Replaced> {
        self.earlier.iter_mut().chain(&mut self.later)
    }

    /// The games that lie in this direction, and then those that lie in the other.
    fn facing(&mut self, direction: Direction) -> (&mut Vec<Replaced>, &mut Vec<Replaced>) {
        match direction {
            Direction::Back => (&mut self.earlier, &mut self.later),
            Direction::Forward => (&mut self.later, &mut self.earlier),
        }
    }

    /// Keeps a game that a new one replaces.
    pub fn push(&mut self, line: Line) {
        self.earlier.push(Replaced { spec: None, line });
        self.trim();
    }

    /// Forgets the set-up steps that were undone, as any undo history does after a new edit.
    pub fn branch(&mut self) {
        self.later.retain(|game| game.line.is_begun());
    }

    fn trim(&mut self) {
        self.branch();
        for games in [&mut self.earlier, &mut self.later] {
            while games.len() > KEPT {
                // Each set-up step is kept as a game with no actions, and losing one matters least.
                games.remove(games.iter().position(|game| !game.line.is_begun()).unwrap_or(0));
            }
        }
    }

    /// Records that the present game's rules have changed, so that the other games keep theirs.
    fn change_rules(&mut self, old: &Spec, new: &Spec) {
        for game in self.all_mut() {
            game.spec =
                Some(game.spec.take().unwrap_or_else(|| old.clone())).filter(|it| it != new);
        }
    }
}

impl Session {
    /// Starts a new game under the same rules, with the same players and time control.
    pub(super) fn begin(&mut self, start: Node, mut line: Line) {
        let control = self.time_control();
        self.seating.names.iter().for_each(|(&side, name)| line.annotations.set_player(side, name));
        self.others.push(mem::replace(&mut self.line, line));
        self.game = Game::new(start);
        // A start that cannot have clocks does without.
        drop(self.set_time_control(control));
    }

    /// Goes on with another session, in which `undo` leads back to the games of this one.
    pub fn replace(&mut self, new: Self) {
        let old = mem::replace(self, new);
        let (spec, mut games) = (&old.variant.spec, old.others);
        // Rules that were typed, or came in a link or from the editor, are in no file.
        let has_own_rules = !spec.typed.is_empty() || spec.source.is_some();
        if old.line.is_begun() || old.line.is_set_up() || has_own_rules {
            games.push(old.line);
        }
        games.change_rules(spec, &self.variant.spec);
        self.others.earlier.splice(..0, games.earlier);
        self.others.later.splice(..0, games.later);
        self.others.trim();
    }

    /// Goes to the nearest playable game in a direction, and tells whether there was one.
    pub(super) fn change_game(&mut self, direction: Direction) -> Result<bool> {
        let mut others = self.others.clone();
        let (ahead, behind) = others.facing(direction);
        behind.push(Replaced { spec: None, line: self.line.clone() });
        let mut failure = None;
        while let Some(game) = ahead.pop() {
            let opened = match &game.spec {
                Some(spec) => Self::take_up(spec, Vec::new(), game.line.clone()),
                None => Self::from_line(self.variant.clone(), game.line.clone()),
            };
            match opened {
                Ok((mut session, _)) => {
                    let skipped = failure.map(|fault: Fault| {
                        fault.with_note("a game was passed over, as it cannot be played at present")
                    });
                    session.warnings.extend(skipped);
                    match &game.spec {
                        Some(spec) => others.change_rules(&self.variant.spec, spec),
                        None => session.files = mem::take(&mut self.files),
                    }
                    let (seating, dormant) = (self.seating.clone(), mem::take(&mut self.dormant));
                    *self = Self { others, seating, dormant, ..session };
                    return Ok(true);
                }
                Err(fault) => failure = failure.or(Some(fault)),
            }
            behind.push(game);
        }
        failure.map_or(Ok(false), Err)
    }
}
