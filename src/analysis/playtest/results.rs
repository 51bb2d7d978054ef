//! The games of a run so far.

use std::collections::BTreeMap;

use serde::Serialize;

use super::compare::{Difference, differences};
use super::plan::Purpose;
use super::play::{Played, Playtest};
use super::summary::{Counts, Summary};
use super::tally::Tally;
use super::values::Values;

pub struct Results {
    /// By arm.
    pub tallies: Vec<Tally>,
    /// The games that each arm is to have.
    pub planned: u64,
    /// A bit for each game, in words of 64, by arm.
    done: BTreeMap<(usize, u64), u64>,
}

/// All that a run has found, as `--json` prints it.
#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub counts: Counts,
    /// Games of the whole run that are not among these.
    pub missing: u64,
    /// All that the players searched.
    pub nodes: u64,
    pub arms: Vec<Summary>,
    /// Those that are larger than chance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub differences: Option<Vec<Difference>>,
    /// Whether all the arms played the very same games.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub identical: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<Values>,
}

impl Results {
    pub fn new(playtest: &Playtest, planned: u64) -> Self {
        let tallies = playtest.variants.iter().map(|variant| Tally::new(&variant.rules));
        Self { tallies: tallies.collect(), planned, done: BTreeMap::new() }
    }

    pub fn has(&self, game: u64, arm: usize) -> bool {
        self.done.get(&(arm, game / 64)).is_some_and(|word| word >> (game % 64) & 1 != 0)
    }

    pub(super) fn add(&mut self, playtest: &Playtest, played: &Played) {
        let (plan, game, arm) = (&playtest.plan, played.record.game, played.record.arm);
        *self.done.entry((arm, game / 64)).or_default() |= 1 << (game % 64);
        let add =
            |it: &mut Tally| it.add(played, plan.is_swapped(game), plan.purpose == Purpose::Values);
        add(&mut self.tallies[arm]);
        if let Some(replicate) = plan.replicate(game, arm) {
            let new = || Tally::new(&playtest.variants[arm].rules);
            add(self.tallies[arm].replicates.entry(replicate).or_insert_with(new));
        }
    }

    pub fn counts(&self) -> Counts {
        self.tallies.iter().fold(Counts::default(), |all, tally| all.join(tally.counts))
    }

    pub fn report(&self, playtest: &Playtest) -> Report {
        let (plan, first, counts) = (&playtest.plan, &self.tallies[0], self.counts());
        let summaries = self.tallies.iter().zip(&playtest.variants).enumerate();
        let arms: Vec<Summary> = summaries
            .map(|(arm, (tally, variant))| Summary::new(plan, arm, &variant.rules, tally))
            .collect();
        let compares = arms.len() > 1;
        let identical = self.tallies.iter().all(|tally| tally.fingerprint == first.fingerprint);
        Report {
            counts,
            missing: self.planned.saturating_mul(arms.len() as u64).saturating_sub(counts.games),
            nodes: self.tallies.iter().fold(0, |all, tally| tally.nodes.saturating_add(all)),
            differences: compares.then(|| differences(&arms)),
            identical: compares.then_some(identical && counts.games > 0),
            values: (plan.purpose == Purpose::Values)
                .then(|| Values::new(&playtest.variants[0].rules, first)),
            arms,
        }
    }
}
