//! The games of a run so far.

use std::collections::BTreeMap;

use serde::Serialize;

use super::compare::{Difference, differences};
use super::plan::{Fixture, Purpose};
use super::play::{Played, Playtest};
use super::proof::{self, Attempt};
use super::scores::Counts;
use super::summary::Summary;
use super::tally::Tally;
use super::values::Values;
use super::verdict::Evidence;
use crate::analysis::solve::Progress;
use crate::kernel::Result;

pub struct Results {
    /// By arm.
    pub tallies: Vec<Tally>,
    /// The games that each arm is to have.
    pub planned: u64,
    /// By arm and strength: the results of the players who are stronger or weaker than the plan's.
    others: BTreeMap<(usize, i8), Tally>,
    pub(super) done: Done,
    /// By arm. It is empty unless proofs have been tried.
    proofs: Vec<Attempt>,
}

/// A bit for each game, in words of 64, by arm and strength.
#[derive(Clone, Default)]
pub(super) struct Done(BTreeMap<(usize, i8, u64), u64>);

impl Done {
    pub fn has(&self, Fixture { game, arm, strength }: Fixture) -> bool {
        self.0.get(&(arm, strength, game / 64)).is_some_and(|word| word >> (game % 64) & 1 != 0)
    }

    fn add(&mut self, Fixture { game, arm, strength }: Fixture) {
        *self.0.entry((arm, strength, game / 64)).or_default() |= 1 << (game % 64);
    }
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
        let (others, done, proofs) = Default::default();
        Self { tallies: tallies.collect(), planned, others, done, proofs }
    }

    /// Tries to prove the result of each arm, if the plan asks for that.
    pub fn prove(&mut self, playtest: &Playtest, progress: Progress<'_>) -> Result<()> {
        let (plan, arms) = (&playtest.plan, playtest.variants.len());
        if plan.quick || plan.purpose != Purpose::Playtest {
            return Ok(());
        }
        for (arm, variant) in playtest.variants.iter().enumerate().skip(self.proofs.len()) {
            let progress = |share| progress((arm as f64 + share) / arms as f64);
            self.proofs.push(proof::attempt(plan, variant, &progress)?);
        }
        Ok(())
    }

    pub fn has(&self, fixture: Fixture) -> bool {
        self.done.has(fixture)
    }

    pub(super) fn add(&mut self, playtest: &Playtest, played: &Played) {
        let (plan, Fixture { game, arm, strength }) = (&playtest.plan, played.record.fixture);
        self.done.add(played.record.fixture);
        let new = || Tally::new(&playtest.variants[arm].rules);
        let add =
            |it: &mut Tally| it.add(played, plan.is_swapped(game), plan.purpose == Purpose::Values);
        let tally = match strength {
            0 => &mut self.tallies[arm],
            _ => self.others.entry((arm, strength)).or_insert_with(new),
        };
        add(tally);
        if let Some(replicate) = plan.replicate(game, arm) {
            add(tally.replicates.entry(replicate).or_insert_with(new));
        }
    }

    /// All that bears on the verdict on an arm.
    pub(super) fn evidence<'a>(&'a self, playtest: &'a Playtest, arm: usize) -> Evidence<'a> {
        let others = self.others.range((arm, i8::MIN)..=(arm, i8::MAX));
        let others = others.map(|(&(_, strength), tally)| (strength, tally));
        Evidence {
            plan: &playtest.plan,
            board: playtest.variants[arm].rules.board(),
            attempt: self.proofs.get(arm),
            tallies: others.chain([(0, &self.tallies[arm])]).collect(),
        }
    }

    pub fn counts(&self) -> Counts {
        self.tallies.iter().fold(Counts::default(), |all, tally| all.join(tally.counts))
    }

    pub fn report(&self, playtest: &Playtest) -> Report {
        let (plan, first, counts) = (&playtest.plan, &self.tallies[0], self.counts());
        let summary =
            |arm| Summary::new(arm, &playtest.variants[arm].rules, &self.evidence(playtest, arm));
        let arms: Vec<Summary> = playtest.arms().into_iter().map(summary).collect();
        // A run that stops by itself has no set length.
        let planned = if plan.until_clear { 0 } else { self.planned };
        let compares = arms.len() > 1;
        let identical = self.tallies.iter().all(|tally| tally.fingerprint == first.fingerprint);
        Report {
            counts,
            missing: planned.saturating_mul(arms.len() as u64).saturating_sub(counts.games),
            nodes: self.tallies.iter().fold(0, |all, tally| tally.nodes.saturating_add(all)),
            differences: compares.then(|| differences(&arms)),
            identical: compares.then_some(identical && counts.games > 0),
            values: (plan.purpose == Purpose::Values)
                .then(|| Values::new(&playtest.variants[0].rules, first)),
            arms,
        }
    }
}
