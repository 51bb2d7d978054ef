//! What has been learnt about one game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::evaluate::{Layout, Pair, Term};
use crate::kernel::{Fault, Result};

/// No weight is larger, either way.
pub const MAX_WEIGHT: i32 = 20_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Learnt {
    /// The games of self-play so far.
    pub games: u64,
    /// Its wins, draws and losses against the engine that has learnt nothing.
    pub trial: Option<[u64; 3]>,
    /// By the name of a term, what is added to each of its weights.
    weights: BTreeMap<String, Vec<Pair>>,
}

impl Learnt {
    pub fn new(games: u64, layout: &Layout, weights: &[Pair]) -> Self {
        let terms = Term::ALL
            .iter()
            .map(|&term| (term.name().into(), weights[layout.range(term)].to_vec()));
        let weights =
            terms.filter(|(_, it): &(_, Vec<Pair>)| it.iter().any(|&it| it != [0; 2])).collect();
        Self { games, trial: None, weights }
    }

    pub fn has_lost(&self) -> bool {
        self.trial.is_some_and(|[wins, _, losses]| wins < losses)
    }

    /// Without the terms that have another size in a layout.
    pub(super) fn fitted_to(mut self, layout: &Layout) -> Self {
        let size = |name: &str| {
            Term::ALL.iter().find(|it| it.name() == name).map(|&it| layout.range(it).len())
        };
        self.weights.retain(|name, weights| size(name) == Some(weights.len()));
        self
    }

    pub(super) fn weights(&self, layout: &Layout) -> Result<Vec<Pair>> {
        let mut all = vec![[0; 2]; layout.len()];
        for (name, weights) in &self.weights {
            let term = Term::ALL.iter().find(|term| term.name() == name);
            let term = term.ok_or_else(|| Fault::new(format!("there is no term `{name}`")))?;
            let (range, count) = (layout.range(*term), weights.len());
            if count != range.len() {
                let due = range.len();
                return Err(Fault::new(format!("`{name}` has {count} weights, and needs {due}")));
            }
            if weights.iter().flatten().any(|it| !(-MAX_WEIGHT..=MAX_WEIGHT).contains(it)) {
                return Err(Fault::new(format!("`{name}` has a weight beyond {MAX_WEIGHT}")));
            }
            all[range].copy_from_slice(weights);
        }
        Ok(all)
    }
}
