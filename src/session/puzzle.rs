//! Solving a puzzle. It is on for as long as the engine has the defender's seat.

use super::{Seat, Session};
use crate::analysis::puzzles::Puzzle;
use crate::engine::Player;
use crate::kernel::{Action, Fault, Result};
use crate::notation::san;
use crate::view::report::puzzles;

/// The engine's level, should play leave the proof's line.
const LEVEL: usize = 3;
const GIVING_UP: &str = "to give up, type `play off` and then `hint`";

impl Session {
    /// Gives the engine the defender's seat, if the game is a puzzle.
    pub(super) fn pose_puzzle(&mut self) -> Result<()> {
        let Some(puzzle) = Puzzle::of(self.game(), self.annotations()) else { return Ok(()) };
        self.set_seats(&[(puzzle.solver().other(), Seat::Engine(Player::level(LEVEL)?))])
    }

    pub fn puzzle(&self) -> Option<Puzzle<'_>> {
        let is_on = |it: &Puzzle<'_>| self.seated(Seat::is_engine) == it.solver().other().into();
        Puzzle::of(self.game(), self.annotations()).filter(is_on)
    }

    /// Whether a puzzle waits for the defender's action.
    pub(super) fn awaits_defence(&self) -> bool {
        self.puzzle().is_some() && !self.engines_due().is_empty()
    }

    /// The defender's next action, which the proof chooses in place of the engine.
    pub(super) fn defence(&self) -> Result<Option<Action>> {
        let puzzle = self.puzzle().filter(|_| self.awaits_defence());
        puzzle.map_or(Ok(None), |puzzle| puzzle.best_of(self.now().actions()))
    }

    /// Refuses an action of the solver that lets the win slip.
    pub(super) fn check_solves(&self, action: Action) -> Result<()> {
        let puzzle = self.puzzle().filter(|it| it.solver() == action.side());
        let Some(puzzle) = puzzle else { return Ok(()) };
        if puzzle.best_of(&[action])?.is_some() {
            return Ok(());
        }
        let left = puzzle.horizon()?.moves();
        Err(match puzzle.best_of(self.now().actions())?.is_some() {
            true => {
                let tried = san::write(self.now(), action)?;
                Fault::new(format!("{tried} does not win in {left}, so try another move"))
            }
            false => Fault::new(format!("nothing wins in {left} from here, under these rules"))
                .with_help("`play off` leaves the puzzle"),
        })
    }

    /// Refuses what would give a puzzle's solution away.
    pub fn check_no_puzzle(&self) -> Result<()> {
        match self.puzzle().filter(|_| self.outcome().is_none()) {
            Some(_) => Err(Fault::new("that would give the puzzle away").with_help(GIVING_UP)),
            None => Ok(()),
        }
    }

    /// A `caption` of the present position, with how its puzzle stands.
    pub fn puzzle_caption(&self, caption: String) -> String {
        let told = |puzzle| puzzles::caption(puzzle, self.now(), &caption);
        self.puzzle().and_then(told).unwrap_or(caption)
    }
}
