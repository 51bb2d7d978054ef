//! All that decides a run's games. Two runs with one plan play the same games.

use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::dice::Dice;
use crate::engine::{Learnt, Player};
use crate::game::Game;
use crate::kernel::{Board, Fault, Node, Result, Rules, Side};
use crate::notation::fen;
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
    /// Neither a proof nor players of other strengths are tried.
    #[serde(default)]
    pub quick: bool,
    /// The run stops as soon as its verdict is clear.
    #[serde(default)]
    pub until_clear: bool,
    /// So many games' seeds are passed over, since another run has used them.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub skipped: u64,
    /// For each arm, what its engines have learnt. It is empty if they have learnt nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub learnt: Vec<Knowledge>,
}

/// One game of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fixture {
    /// It counts from 1.
    pub game: u64,
    pub arm: usize,
    /// By how many steps its players are stronger than the plan's, or weaker if it is negative.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub strength: i8,
}

fn is_zero<T: Default + PartialEq>(number: &T) -> bool {
    *number == T::default()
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
    /// What sets it apart from the other arms, as in `pawns=8, no castling`.
    pub label: Option<String>,
    pub variant: String,
    /// The options that are not at their defaults.
    pub settings: Vec<(String, String)>,
    /// The packed source, unless the game is built in.
    pub script: Option<String>,
}

impl Plan {
    pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
    pub const MAX_ARMS: usize = 64;
    pub const USUAL_OPENING: u32 = 8;
    /// The games after which a run gives up waiting for a clear verdict, unless it is told otherwise.
    pub const MOST_UNTIL_CLEAR: u64 = 4000;
    /// Each step of strength multiplies a player's nodes or time by this.
    const STEP: u32 = 8;
    /// Weaker players than this say nothing about a game.
    const LEAST_NODES: u64 = 20;

    /// A playtest of one arm from its usual start, with one player on all sides.
    pub fn new(variant: &Variant, player: Player) -> Self {
        Self {
            release: Self::RELEASE.into(),
            purpose: Purpose::Playtest,
            title: variant.title.clone(),
            arms: vec![Arm::new(variant, None)],
            seed: 0,
            fen: None,
            moves: Vec::new(),
            white: player,
            black: player,
            swap: false,
            opening: Self::USUAL_OPENING,
            max_plies: Self::usual_max_plies(variant.rules.board()),
            quick: false,
            until_clear: false,
            skipped: 0,
            learnt: Vec::new(),
        }
    }

    /// Several times the length of a long game.
    pub fn usual_max_plies(board: &Board) -> u32 {
        (8 * board.cells() as u32).max(1000) * if board.grows { 3 } else { 1 }
    }

    /// Every arm has the same seeds, so that only the rules differ. Each strength has its own, so
    /// that it does not repeat the luck of another.
    pub fn seed_of(&self, Fixture { game, strength, .. }: Fixture) -> u64 {
        Dice::new(self.seed, game.wrapping_add(self.skipped) ^ (strength as u64) << 56).word() >> 16
    }

    /// Given actions only make sense after one set-up. Otherwise each game has its own.
    pub fn set_up_seed(&self, fixture: Fixture) -> u64 {
        if self.moves.is_empty() { self.seed_of(fixture) } else { self.seed }
    }

    /// A game before its first action.
    pub fn set_up(&self, rules: &Arc<Rules>, fixture: Fixture) -> Result<Game> {
        Ok(Game::new(match &self.fen {
            Some(text) => fen::read(rules, text)?,
            None => Node::start(rules, self.set_up_seed(fixture))?,
        }))
    }

    /// A game where the players take it over.
    pub fn begin(&self, rules: &Arc<Rules>, fixture: Fixture) -> Result<Game> {
        follow(self.set_up(rules, fixture)?, self.moves.iter().map(String::as_str))
    }

    pub fn is_swapped(&self, game: u64) -> bool {
        self.swap && game.is_multiple_of(2)
    }

    pub fn player(&self, Fixture { game, strength, .. }: Fixture, side: Side) -> Player {
        let is_second = (side == Side::White) == self.is_swapped(game);
        self.player_at(strength).unwrap_or(if is_second { self.black } else { self.white })
    }

    /// Who plays all sides at another strength, if the run tries that one.
    pub fn player_at(&self, strength: i8) -> Option<Player> {
        if self.quick || self.purpose != Purpose::Playtest || self.white != self.black {
            return None;
        }
        let factor = || Self::STEP.pow(strength.unsigned_abs().into());
        let at_least = |nodes: u64| nodes.max(Self::LEAST_NODES).saturating_mul(factor().into());
        match (self.white, strength) {
            (Player::Random, 1) => Some(Player::Nodes(at_least(0))),
            (Player::Nodes(nodes), 1) => Some(Player::Nodes(at_least(nodes))),
            (Player::Nodes(nodes), -2 | -1) => {
                (nodes >= at_least(0)).then(|| Player::Nodes(nodes / u64::from(factor())))
            }
            (Player::Time(time), 1) => Some(Player::Time(time.saturating_mul(factor()))),
            (Player::Time(time), -2 | -1) => Some(Player::Time(time / factor())),
            _ => None,
        }
    }

    /// How many games are played at a strength, in a run of so many.
    pub fn games_at(strength: i8, games: u64) -> u64 {
        match strength {
            ..0 => games.div_ceil(2),
            0 => games,
            1.. => games.div_ceil(4).max(10),
        }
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
            (self.seed != other.seed || self.skipped != other.skipped, "--seed"),
            (self.fen != other.fen || self.moves != other.moves, "--fen or --moves"),
            (self.white != other.white || self.black != other.black, "player"),
            (self.swap != other.swap, "--swap"),
            (self.opening != other.opening, "--opening"),
            (self.max_plies != other.max_plies, "--max-plies"),
            (self.quick != other.quick, "--quick"),
            (self.until_clear != other.until_clear, "--until-clear"),
            (self.learnt != other.learnt, "learnt evaluation; see --learn and --no-learning"),
        ];
        parts.into_iter().find_map(|(differs, part)| differs.then_some(part))
    }
}

/// Plays the actions of these ids.
pub fn follow<'a>(mut game: Game, ids: impl Iterator<Item = &'a str>) -> Result<Game> {
    for id in ids {
        let illegal =
            || Fault::new(format!("action {}, `{id}`, is not legal", game.actions().len() + 1));
        game.play(game.now().find(id).ok_or_else(illegal)?)?;
    }
    Ok(game)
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
