//! How hard the engine tries.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::kernel::{Fault, Result};

/// A strength of play. It is written `random`, `nodes=N`, `time=SECONDS` or `level=N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Player {
    /// Any legal action is as likely as any other.
    Random,
    /// Plays so many actions in its head. The same seed gives the same choice.
    Nodes(u64),
    /// Thinks for so long.
    Time(Duration),
}

const LEVEL_NODES: [u64; Player::LEVELS] = [20, 300, 3_000, 40_000, 600_000];

impl Player {
    pub const LEVELS: usize = 5;

    /// From 1, a beginner, to [`LEVELS`](Self::LEVELS).
    pub fn level(level: usize) -> Result<Self> {
        let nodes = LEVEL_NODES.get(level.wrapping_sub(1)).ok_or_else(|| {
            Fault::new(format!("the levels run from 1 to {}, so there is no {level}", Self::LEVELS))
        })?;
        Ok(Self::Nodes(*nodes))
    }

    /// Its place among the levels, as in `level 2 to 3 of 5`, if it searches a number of nodes.
    pub fn rank(self) -> Option<String> {
        let Self::Nodes(nodes) = self else { return None };
        let place = match LEVEL_NODES.binary_search(&nodes) {
            Ok(index) => format!("level {}", index + 1),
            Err(0) => "below level 1".into(),
            Err(Self::LEVELS) => format!("above level {}", Self::LEVELS),
            Err(below) => format!("level {below} to {}", below + 1),
        };
        Some(format!("{place} of {}", Self::LEVELS))
    }

    pub fn as_level(self) -> Option<usize> {
        (1..=Self::LEVELS).find(|&level| Self::level(level) == Ok(self))
    }

    /// As in `level 2`, or else as it is written.
    pub fn strength(self) -> String {
        self.as_level().map_or(self.to_string(), |level| format!("level {level}"))
    }
}

impl FromStr for Player {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self> {
        let plain = text.to_lowercase().replace([' ', '_'], "");
        let player = match plain.split_once('=') {
            None if plain == "random" => Some(Self::Random),
            Some(("nodes", nodes)) => nodes.parse().ok().filter(|&n| n > 0).map(Self::Nodes),
            Some(("level", level)) => level.parse().ok().map(Self::level).transpose()?,
            Some(("time", seconds)) => (seconds.trim_end_matches('s').parse().ok())
                .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
                .filter(|time| !time.is_zero())
                .map(Self::Time),
            _ => None,
        };
        player.ok_or_else(|| {
            Fault::new(format!("`{text}` is not a player"))
                .with_help("write `random`, `nodes=2000`, `time=0.5` (in seconds) or `level=3`")
        })
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Nodes(nodes) => write!(f, "nodes={nodes}"),
            Self::Time(time) => write!(f, "time={}", time.as_secs_f64()),
        }
    }
}

impl From<Player> for String {
    fn from(player: Player) -> Self {
        player.to_string()
    }
}

impl TryFrom<String> for Player {
    type Error = Fault;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_round_trips() {
        for text in ["random", "nodes=2000", "time=0.25"] {
            assert_eq!(text.parse::<Player>().unwrap().to_string(), text);
        }
        assert_eq!("Level = 2".parse(), Ok(Player::Nodes(300)));
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "nodes", "nodes=0", "nodes=-1", "time=nan", "time=0", "level=0", "level=6"]
        {
            assert!(text.parse::<Player>().is_err(), "{text}");
        }
    }
}
