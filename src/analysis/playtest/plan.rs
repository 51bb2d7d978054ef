//! All that decides a run's games. Two runs with one plan play the same games.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::engine::dice::Dice;
use crate::engine::{Learnt, Player};
use crate::kernel::{Board, Fault, Result, Side};
use crate::script::catalog::{self, Kind};
use crate::script::{Spec, Variant};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The release of Heterodox, since another's engine plays other games.
    pub release: String,
    pub purpose: Purpose,
    pub title: String,
    /// The rules, once for each reading that is compared.
    pub arms: Vec<Arm>,
    pub seed: u64,
    pub fen: Option<String>,
    /// The ids of the actions that every game starts with.
    pub moves: Vec<String>,
    pub white: Player,
    pub black: Player,
    /// The players change sides in every second game.
    pub swap: bool,
    /// How many decisions at the start are made loosely.
    pub opening: u32,
    pub max_plies: u32,
    /// For each arm, what its engines have learnt. It is empty if they have learnt nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub learnt: Vec<Knowledge>,
}

/// What the engines of one arm have learnt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Knowledge {
    /// For each replicate: an engine that has learnt independently of the others.
    Weights(Vec<Learnt>),
    /// A results file of format 1 has one engine, and only a digest of its weights.
    Digest(String),
}

impl Knowledge {
    pub fn weights(&self) -> &[Learnt] {
        match self {
            Self::Weights(replicates) => replicates,
            Self::Digest(_) => &[],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    Playtest,
    /// Each game starts with some pieces missing.
    Values,
}

/// A game's rules, in a form that loads on any machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arm {
    /// What sets it apart from the other arms, as `NAME=VALUE`.
    pub label: Option<String>,
    pub variant: String,
    /// The options that are not at their defaults.
    pub settings: Vec<(String, String)>,
    /// The packed source, unless the game is built in.
    pub script: Option<String>,
}

impl Plan {
    pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
    pub const MAX_ARMS: usize = 16;

    /// Several times the length of a long game.
    pub fn usual_max_plies(board: &Board) -> u32 {
        (8 * board.cells() as u32).max(1000) * if board.grows { 3 } else { 1 }
    }

    /// Game numbers count from 1. Every arm has the same seeds, so that only the rules differ.
    pub fn seed_of(&self, game: u64) -> u64 {
        Dice::new(self.seed, game).word() >> 16
    }

    pub fn is_swapped(&self, game: u64) -> bool {
        self.swap && game.is_multiple_of(2)
    }

    pub fn player(&self, game: u64, side: Side) -> Player {
        if (side == Side::White) == self.is_swapped(game) { self.black } else { self.white }
    }

    /// Which replicate plays both sides of a game, if the arm has several. They take turns, starting
    /// one further on in each round, so that neither a shard nor `swap` keeps step with them.
    pub fn replicate(&self, game: u64, arm: usize) -> Option<usize> {
        let count = self.learnt.get(arm)?.weights().len() as u64;
        (count > 1).then(|| (((game - 1) % count + (game - 1) / count) % count) as usize)
    }

    /// The first part in which another plan differs, in a user's words. The release is apart.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        let parts = [
            (self.purpose != other.purpose, "command"),
            (self.arms != other.arms, "script, or other options"),
            (self.seed != other.seed, "--seed"),
            (self.fen != other.fen || self.moves != other.moves, "--fen or --moves"),
            (self.white != other.white || self.black != other.black, "player"),
            (self.swap != other.swap, "--swap"),
            (self.opening != other.opening, "--opening"),
            (self.max_plies != other.max_plies, "--max-plies"),
            (self.learnt != other.learnt, "learnt evaluation; see --learn and --no-learning"),
        ];
        parts.into_iter().find_map(|(differs, part)| differs.then_some(part))
    }
}

impl Arm {
    pub fn new(variant: &Variant, label: Option<String>) -> Self {
        let added = variant.added_options().map(|(it, _)| it).filter(|it| it.value == it.default);
        let settings = variant.changed_options().chain(added);
        let settings = settings.map(|it| (it.name.clone(), it.value.to_string()));
        let script = (!variant.is_built_in()).then(|| variant.pack());
        Self { label, variant: variant.name.clone(), settings: settings.collect(), script }
    }

    /// It reads no file, whatever it names.
    pub fn load(&self) -> Result<Variant> {
        let variant = Variant::load(&self.spec()?)?;
        let former = variant.as_formerly();
        if former == variant.spec { Ok(variant) } else { Variant::load(&former) }
    }

    fn spec(&self) -> Result<Spec> {
        if let Some(script) = &self.script {
            let settings = self.settings.clone();
            return Ok(Spec { settings, ..Spec::from_source(&self.variant, script) });
        }
        let built_in = |kind, name: &str| {
            let about = catalog::find(kind, name).map(|about| about.name);
            about.ok_or_else(|| Fault::new(format!("there is no built-in `{name}`")))
        };
        let mut names = self.variant.split('+');
        Ok(Spec {
            base: built_in(Kind::Variant, names.next().unwrap_or_default())?,
            modifiers: names.map(|name| built_in(Kind::Modifier, name)).collect::<Result<_>>()?,
            settings: self.settings.clone(),
            ..Spec::default()
        })
    }
}

/// One of several equal parts of a run. It is written `K/N`, with K from 1 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    parts: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, parts: 1 };

    /// Its share of the games from 1 to `games`.
    pub fn games(self, games: u64) -> impl Iterator<Item = u64> + Clone + Send {
        (self.number..=games).step_by(self.parts.try_into().unwrap_or(usize::MAX))
    }
}

impl FromStr for Shard {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').and_then(|(number, parts)| {
            Some(Self { number: number.trim().parse().ok()?, parts: parts.trim().parse().ok()? })
        });
        numbers.filter(|shard| (1..=shard.parts).contains(&shard.number)).ok_or_else(|| {
            Fault::new(format!("`{text}` is not a shard"))
                .with_help("write K/N with K from 1 to N, as in 3/8")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_share_out_every_game_once() {
        let shards = ["1/3", "2/3", "3/3"].map(|text| text.parse::<Shard>().unwrap());
        let mut games: Vec<u64> = shards.iter().flat_map(|shard| shard.games(7)).collect();
        games.sort_unstable();
        assert_eq!(games, [1, 2, 3, 4, 5, 6, 7]);
        for text in ["0/3", "4/3", "1/0", "1", "a/b", "-1/2"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
