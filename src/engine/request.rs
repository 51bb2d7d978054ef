//! What the engine is asked, and what it answers.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Memory, Player};
use crate::game::Game;
use crate::kernel::{Action, Side};

/// How to make one choice.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub player: Player,
    pub seed: u64,
    /// Whom to play for when both sides may act. By default the seed decides.
    pub side: Option<Side>,
    /// The actions to choose among. If there are none, it is any.
    pub only: &'a [Action],
    /// Once another thread sets it, the best action so far is chosen.
    pub stop: Option<&'a AtomicBool>,
    pub limits: Limits,
    /// No further depth is begun after so many nodes. It is for games that are only to be many, and also
    /// lets the first depth overlook a stalemate.
    pub enough_nodes: Option<u64>,
    /// How many of the best actions get a score and a line of their own in each report.
    pub lines: usize,
    /// With more than one, the same seed need not give the same choice.
    pub threads: usize,
    /// What earlier choices in this game have left. Without it, each choice starts afresh.
    pub memory: Option<&'a Memory>,
    /// The most megabytes of one transposition table for all sides and players. By default each has its own.
    pub hash: Option<usize>,
    /// The game that led to the node. Where something is hidden, the chooser recalls its views of it.
    pub game: Option<&'a Game>,
    /// Is told of the lines after each finished depth, the best first.
    pub report: Option<Report<'a>>,
}

pub type Report<'a> = &'a (dyn Fn(&[Choice]) + Sync);

/// Ends a search before its player would.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub depth: Option<u32>,
    pub time: Option<Duration>,
}

impl<'a> Request<'a> {
    pub fn new(player: Player, seed: u64) -> Self {
        Self {
            player,
            seed,
            side: None,
            only: &[],
            stop: None,
            limits: Limits::default(),
            enough_nodes: None,
            lines: 1,
            threads: 1,
            memory: None,
            hash: None,
            game: None,
            report: None,
        }
    }

    /// The same for one of a side's choices in a game, so that it recalls what it has seen and searched.
    pub fn in_game(self, game: &'a Game, side: Side, memory: &'a Memory) -> Self {
        Self { side: Some(side), game: Some(game), memory: Some(memory), ..self }
    }

    pub(super) fn max_nodes(&self) -> u64 {
        match self.player {
            Player::Random => 0,
            Player::Nodes(nodes) => nodes,
            Player::Time(_) => u64::MAX,
        }
    }

    pub(super) fn max_time(&self) -> Option<Duration> {
        let own = if let Player::Time(time) = self.player { Some(time) } else { None };
        own.into_iter().chain(self.limits.time).min()
    }

    /// Roughly how many nodes the search will have, at one in a microsecond.
    pub(super) fn expected_nodes(&self) -> u64 {
        let micros = self.max_time().and_then(|time| time.as_micros().try_into().ok());
        self.max_nodes().min(micros.unwrap_or(u64::MAX))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// In real time, one of the clock's means that the side would rather wait.
    pub action: Action,
    /// How the chooser stands, unless nothing was searched.
    pub score: Option<Score>,
    /// The play that the engine expects, from `action` on.
    pub line: Vec<Action>,
    pub nodes: u64,
    pub depth: u32,
}

impl Choice {
    pub(super) fn unsearched(action: Action) -> Self {
        Self { action, score: None, line: vec![action], nodes: 0, depth: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// In hundredths of the weakest piece.
    Lead(i32),
    /// The game, or its round, is won after so many actions by either side.
    Wins(u32),
    Loses(u32),
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Lead(lead) => write!(f, "{:+.2}", f64::from(lead) / 100.0),
            Self::Wins(plies) => write!(f, "wins in {plies}"),
            Self::Loses(plies) => write!(f, "loses in {plies}"),
        }
    }
}
