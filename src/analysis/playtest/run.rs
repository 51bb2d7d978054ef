//! Playing the games that are still missing, on all cores.

use std::sync::Mutex;

use super::plan::{Fixture, Plan, Shard};
use super::play::{Played, Playtest};
use super::results::Results;
use crate::analysis::pool;
use crate::kernel::Result;

/// A run that goes on until its verdict is clear first looks after so many games.
const FIRST_LOOK: u64 = 32;

/// What a run tells its listener. If the listener fails, the run stops.
pub enum Event<'a> {
    /// This share of the search for a proof is done.
    Proving(f64),
    /// A part of the work begins. It has so many games, which the words describe.
    Stage(usize, &'static str),
    /// A game is about to join the results.
    Played(&'a Playtest, &'a Played),
    /// A game has been searched for a puzzle.
    Searched,
}

impl Playtest {
    /// The games of these arms at one strength, in a run of so many. The arms keep pace, so that a
    /// run can be stopped at any time.
    pub fn fixtures(
        shard: Shard,
        games: u64,
        arms: &[usize],
        strength: i8,
    ) -> impl Iterator<Item = Fixture> + Clone + Send {
        let games = shard.games(Plan::games_at(strength, games));
        games.flat_map(move |game| arms.iter().map(move |&arm| Fixture { game, arm, strength }))
    }

    pub fn arms(&self) -> Vec<usize> {
        (0..self.variants.len()).collect()
    }

    /// After an interrupt or a failure, `results` holds the games that were finished.
    pub async fn run(
        &self,
        shard: Shard,
        results: &mut Results,
        listen: &mut (impl FnMut(Event<'_>) -> Result<()> + Send),
    ) -> Result<()> {
        let listener = Mutex::new(&mut *listen);
        // A proof has a budget, so a listener that wants to stop can wait for the first game.
        let tell = |share| {
            drop(listener.lock().map(|mut listen| listen(Event::Proving(share))));
            Ok(())
        };
        results.prove(self, &tell)?;
        let (arms, mut games) = (self.arms(), results.planned);
        let mut unproved = arms.clone();
        unproved.retain(|&arm| results.evidence(self, arm).proof().is_none());
        for look in self.looks(results) {
            games = look;
            self.play_all(Self::fixtures(shard, games, &arms, 0), "games", results, listen).await?;
            // A shard cannot tell whether the whole run has a lead to test.
            let mut tested = unproved.clone();
            tested.retain(|&arm| shard != Shard::WHOLE || results.evidence(self, arm).has_lead());
            tested.retain(|_| self.plan.player_at(1).is_some());
            let stronger = Self::fixtures(shard, games, &tested, 1);
            self.play_all(stronger, "games by stronger players", results, listen).await?;
            if arms.iter().all(|&arm| results.evidence(self, arm).is_final()) {
                break;
            }
        }
        let weaker = [-1, -2].into_iter().filter(|&it| self.plan.player_at(it).is_some());
        let weaker = weaker.flat_map(|strength| Self::fixtures(shard, games, &unproved, strength));
        self.play_all(weaker, "games by weaker players", results, listen).await
    }

    /// The lengths at which the run may stop. They do not depend on the order in which games finish.
    fn looks(&self, results: &Results) -> Vec<u64> {
        let played = results.counts().games.div_ceil(self.variants.len() as u64);
        let early = std::iter::successors(Some(FIRST_LOOK), |games| Some(games + games / 2));
        let early = early.take_while(|&games| self.plan.until_clear && games < results.planned);
        early.filter(|&games| games >= played).chain([results.planned]).collect()
    }

    /// Plays those of the games that `results` lacks.
    pub(super) async fn play_all(
        &self,
        fixtures: impl Iterator<Item = Fixture> + Clone + Send,
        words: &'static str,
        results: &mut Results,
        listen: &mut (impl FnMut(Event<'_>) -> Result<()> + Send),
    ) -> Result<()> {
        let done = results.done.clone();
        let missing = fixtures.filter(|&fixture| !done.has(fixture));
        match missing.clone().count() {
            0 => return Ok(()),
            count => listen(Event::Stage(count, words))?,
        }
        let take = |played: Played| {
            listen(Event::Played(self, &played))?;
            results.add(self, &played);
            Ok(())
        };
        pool::run(self, missing, take).await
    }
}
