//! An opponent for any script: an alpha-beta search over what the rules alone reveal.

mod aims;
pub mod dice;
mod evaluate;
mod guess;
mod order;
mod player;
mod reach;
mod table;
mod terrain;
#[cfg(test)]
mod tests;
mod tree;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::kernel::{Action, Board, Fault, Kind, Node, Result, Rules, Side, Turn};
use dice::Dice;
use evaluate::Judge;
pub use player::Player;
use tree::{Noise, Search};

/// What the engine has worked out about one game. It remembers nothing between choices.
pub struct Engine {
    judge: Judge,
}

/// How to make one choice.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub player: Player,
    pub seed: u64,
    /// Whom to play for when both sides may act. By default the seed decides.
    pub side: Option<Side>,
    /// Once another thread sets it, the best action so far is chosen.
    pub stop: Option<&'a AtomicBool>,
    pub limits: Limits,
    /// How many of the best actions get a score and a line of their own in each report.
    pub lines: usize,
    /// With more than one, the same seed need not give the same choice.
    pub threads: usize,
    /// The megabytes of a hash table that the engine keeps for its next choice. Without them, each
    /// choice starts afresh.
    pub hash: Option<usize>,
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

impl Request<'_> {
    pub fn new(player: Player, seed: u64) -> Self {
        let (limits, lines, threads) = (Limits::default(), 1, 1);
        Self {
            player,
            seed,
            side: None,
            stop: None,
            limits,
            lines,
            threads,
            hash: None,
            report: None,
        }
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
    fn unsearched(action: Action) -> Self {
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

impl Engine {
    pub fn new(rules: &Arc<Rules>) -> Result<Self> {
        Ok(Self { judge: Judge::new(rules, true)? })
    }

    /// An engine with what `learn` has stored for these rules, if there is anything.
    pub fn load(rules: &Arc<Rules>) -> Result<Self> {
        Self::new(rules)
    }

    /// An engine that ignores the script's hints and its guesses at the pieces' values.
    pub fn unaided(rules: &Arc<Rules>) -> Result<Self> {
        Ok(Self { judge: Judge::new(rules, false)? })
    }

    /// What it takes a piece to be worth, in hundredths of the weakest.
    pub fn guess(&self, board: &Board, kind: Kind) -> i32 {
        let terrain = self.judge.terrain(board);
        terrain.value(kind) * 100 / terrain.unit
    }

    /// Whether a side loses with its last piece of a kind.
    pub fn needs(&self, side: Side, kind: Kind) -> bool {
        self.judge.aims.vital[side.index()].contains(kind)
    }

    /// Picks one of the node's actions. For chance, it rolls.
    pub fn choose(&self, node: &Node, request: &Request<'_>) -> Result<Choice> {
        self.decide(node, request, Noise::SLIGHT)
    }

    /// As [`choose`](Self::choose), but any action may do that gives nothing away.
    pub fn improvise(&self, node: &Node, request: &Request<'_>) -> Result<Choice> {
        self.decide(node, request, Noise::LOUD)
    }

    /// Where something is hidden, the choice comes from the chooser's own view alone.
    fn decide(&self, node: &Node, request: &Request<'_>, loudness: i32) -> Result<Choice> {
        let side = match node.turn().filter(|_| node.rules().has_secrets()) {
            None | Some(Turn::Chance) => return self.search(node, request, loudness),
            Some(Turn::Side(side)) => Some(side),
            Some(Turn::Both) => request.side.or_else(|| any_actor(node, &mut dice(node, request))),
        };
        let side = side.unwrap_or(node.position().flow().side);
        let mut guess = node.seen_by(side)?;
        let mut dice = dice(&guess, request);
        for other in (node.position().sides() - side.into()).iter() {
            guess = guess::fill_in(guess, other, self.judge.aims.vital[other.index()], &mut dice)?;
        }
        let choice = self.search(&guess, &Request { side: Some(side), ..*request }, loudness)?;
        // The rest of the line was played with pieces that may not be there.
        Ok(Choice { line: vec![choice.action], ..choice })
    }

    fn search(&self, node: &Node, request: &Request<'_>, loudness: i32) -> Result<Choice> {
        let (over, mut dice) = (|| Fault::new("the game is over"), dice(node, request));
        let (player, side) = match node.turn().ok_or_else(over)? {
            Turn::Side(side) => (request.player, Some(side)),
            Turn::Chance => (Player::Random, None),
            Turn::Both => (request.player, request.side.or_else(|| any_actor(node, &mut dice))),
        };
        let mut options = options(node, side)?;
        dice.shuffle(&mut options);
        match (side, player, &options[..]) {
            (_, _, []) => Err(Fault::new("this side has no action, and time cannot pass")),
            (None, _, &[action, ..]) | (_, Player::Random, &[action, ..]) | (_, _, &[action]) => {
                Ok(Choice::unsearched(action))
            }
            (Some(side), ..) => {
                let noise = Noise { salt: dice.word(), loudness };
                Search::new(&self.judge, node, request, noise).best(node, side, options)
            }
        }
    }
}

fn dice(node: &Node, request: &Request<'_>) -> Dice {
    // The move number goes on when a round starts again, so the round is played differently.
    let number = u64::from(node.position().flow().number);
    Dice::new(request.seed, node.key().wrapping_add(number))
}

fn any_actor(node: &Node, dice: &mut Dice) -> Option<Side> {
    let actions = node.actions().iter().filter(|&&action| !node.is_clock(action));
    dice.pick(&actions.map(|action| action.side()).collect::<Vec<_>>())
}

/// The action that lets time pass: until something happens, if the game has such a one.
fn wait(node: &Node) -> Option<Action> {
    let clocks = node.actions().iter().copied().filter(|&action| node.is_clock(action));
    clocks.min_by_key(|&action| node.position().amount(action).is_some())
}

fn options(node: &Node, side: Option<Side>) -> Result<Vec<Action>> {
    let mut options = node.actions().to_vec();
    if node.position().is_simultaneous() {
        options.retain(|&action| Some(action.side()) == side && !node.is_clock(action));
        // Two sides that wait while time changes nothing would wait for ever.
        if let Some(wait) = wait(node)
            && (options.is_empty() || node.play(wait)?.position() != node.position())
        {
            options.push(wait);
        }
    }
    Ok(options)
}
