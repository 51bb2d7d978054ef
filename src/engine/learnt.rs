//! What has been learnt about one game.

use serde::{Deserialize, Serialize};

use super::Evaluator;
use super::network::{LinearWeights, Network, Stored};
use crate::kernel::Result;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Learnt {
    /// The games of self-play so far, under the present rules.
    pub games: u64,
    /// Its wins, draws and losses against the engine that was in use when it was made.
    pub trial: Option<[u64; 3]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    network: Option<Stored>,
    /// What a file of version 1 or 2 has in place of a network.
    #[serde(default, skip_serializing_if = "LinearWeights::is_empty")]
    weights: LinearWeights,
}

impl Learnt {
    pub fn new(games: u64, network: &Network, evaluator: &Evaluator) -> Self {
        Self { games, network: Some(Stored::new(network, evaluator)), ..Self::default() }
    }

    /// How many positions it has been trained on, under any rules.
    pub fn positions(&self) -> u64 {
        self.network.as_ref().map_or(0, |it| it.positions)
    }

    /// The same as a start for other rules. It has no games there, and is soon outweighed by some.
    pub fn under_other_rules(mut self) -> Self {
        self.network.iter_mut().for_each(|it| it.positions = it.positions.div_ceil(10));
        Self { games: 0, trial: None, ..self }
    }

    pub fn has_network(&self) -> bool {
        self.network.is_some()
    }

    pub fn network(&self, evaluator: &Evaluator) -> Result<Network> {
        match &self.network {
            Some(stored) => stored.fit(evaluator),
            None => self.weights.fit(evaluator),
        }
    }
}
