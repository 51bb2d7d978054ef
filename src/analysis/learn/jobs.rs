//! The games of a course, as jobs for the [pool](crate::analysis::pool).

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};

use super::game::TrainingGame;
use super::self_play::SelfPlay;
use crate::analysis::playtest::Arm;
use crate::analysis::pool::{self, Job};
use crate::engine::network::Network;
use crate::engine::{Engine, Learnt, Player};
use crate::host::Instant;
use crate::kernel::{Fault, Result};
use crate::script::Variant;

/// What the games of one round, or of the trial, have in common.
#[derive(Deserialize)]
#[serde(try_from = "Message")]
pub struct Setup {
    pub variant: Variant,
    pub novice: Engine,
    /// The network that is being learnt.
    pub network: Arc<Network>,
    pub pairing: Pairing,
    /// Whom a trial is against, if not the novice.
    pub holder: Option<Arc<Network>>,
    pub seed: u64,
    /// A game that is not over by then is dropped.
    pub deadline: Option<Instant>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Pairing {
    /// The handcrafted evaluation plays itself.
    Teaching,
    SelfPlay,
    /// The network and the holder play each other, with these strengths.
    Trial([Player; 2]),
}

/// Some games in a row, by their numbers.
#[derive(Serialize, Deserialize)]
pub struct TrainingGames(Range<u64>);

/// What those games have given that there was time for.
#[derive(Default, Serialize, Deserialize)]
pub struct Results {
    first: u64,
    pub games: Vec<SelfPlay>,
    /// The network's, in each game of a trial.
    pub points: Vec<f32>,
}

impl Setup {
    /// Plays games on all cores, and gives what came of them in their order. `progress` hears of the
    /// number of each game that ends a job.
    pub async fn play(
        &self,
        games: Range<u64>,
        progress: &(dyn Fn(u64) -> Result<()> + Sync),
    ) -> Result<Results> {
        /// It is even, so that a job of a trial has both games of each opening.
        const GAMES_IN_A_JOB: u64 = 2;
        let firsts = games.clone().step_by(GAMES_IN_A_JOB as usize).take_while(|_| !self.is_late());
        let jobs = firsts
            .map(|first| TrainingGames(first..games.end.min(first.saturating_add(GAMES_IN_A_JOB))));
        let mut parts = Vec::new();
        pool::run(self, jobs, |part| progress(part.first).map(|()| parts.push(part))).await?;
        parts.sort_by_key(|it| it.first);
        Ok(parts.into_iter().fold(Results::default(), |mut all, part| {
            all.games.extend(part.games);
            all.points.extend(part.points);
            all
        }))
    }

    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

impl Job for TrainingGames {
    const NAME: &str = "training games";
    type Shared = Setup;
    type Output = Results;

    fn run(&self, setup: &Setup) -> Result<Results> {
        let learner = setup.novice.with(Some(setup.network.clone()));
        let mut results = Results { first: self.0.start, ..Results::default() };
        for game in self.0.clone() {
            match setup.pairing {
                Pairing::Teaching => {
                    results.games.extend(TrainingGame::new(setup, game).self_play(&setup.novice)?)
                }
                Pairing::SelfPlay => {
                    results.games.extend(TrainingGame::new(setup, game).self_play(&learner)?)
                }
                Pairing::Trial(players) => {
                    let holder = setup.novice.with(setup.holder.clone());
                    let players = [(&learner, players[0]), (&holder, players[1])];
                    results
                        .points
                        .extend(TrainingGame::new(setup, game / 2).duel(players, game % 2 == 1)?);
                }
            }
        }
        Ok(results)
    }

    fn receive(_: &Setup, json: &str) -> Result<Results> {
        Ok(serde_json::from_str(json).expect("a worker has just written it"))
    }
}

/// A setup on its way to a worker.
#[derive(Serialize, Deserialize)]
struct Message {
    arm: Arm,
    network: Learnt,
    pairing: Pairing,
    holder: Option<Learnt>,
    seed: u64,
    time_left: Option<Duration>,
}

impl Serialize for Setup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = |network: &Arc<Network>| Learnt::new(0, network, self.novice.evaluator());
        let message = Message {
            arm: Arm::new(&self.variant, None),
            network: stored(&self.network),
            pairing: self.pairing,
            holder: self.holder.as_ref().map(stored),
            seed: self.seed,
            time_left: self.deadline.map(|deadline| deadline - Instant::now()),
        };
        message.serialize(serializer)
    }
}

impl TryFrom<Message> for Setup {
    type Error = Fault;

    fn try_from(message: Message) -> Result<Self> {
        thread_local! {
            /// Each round brings another network, under the same rules.
            static LOADED: RefCell<Option<(Arm, Variant, Engine)>> = const { RefCell::new(None) };
        }
        let Message { arm, network, pairing, holder, seed, time_left } = message;
        let (variant, novice) = match LOADED.take().filter(|(known, ..)| *known == arm) {
            Some((_, variant, novice)) => (variant, novice),
            None => arm
                .load()
                .and_then(|variant| Ok((variant.clone(), Engine::new(&variant.rules)?)))?,
        };
        LOADED.set(Some((arm, variant.clone(), novice.clone())));
        let fit = |learnt: Learnt| learnt.network(novice.evaluator()).map(Arc::new);
        let (network, holder) = (fit(network)?, holder.map(fit).transpose()?);
        let deadline = time_left.and_then(|time| Instant::now().checked_add(time));
        Ok(Self { variant, novice, network, pairing, holder, seed, deadline })
    }
}
