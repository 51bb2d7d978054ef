//! The games of a course, as jobs for the [pool](crate::analysis::pool).

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};

use super::self_play::SelfPlay;
use super::table::Table;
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
pub struct School {
    pub variant: Variant,
    pub novice: Engine,
    /// The network that is being learnt.
    pub network: Arc<Network>,
    pub subject: Subject,
    /// Whom a trial is against, if not the novice.
    pub holder: Option<Arc<Network>>,
    pub seed: u64,
    /// A game that is not over by then is dropped.
    pub deadline: Option<Instant>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Subject {
    /// The handcrafted evaluation plays itself.
    Teaching,
    SelfPlay,
    /// The network and the holder play each other, with these strengths.
    Trial([Player; 2]),
}

/// Some games in a row, by their numbers.
#[derive(Serialize, Deserialize)]
pub struct Lessons(Range<u64>);

/// What those games have given that there was time for.
#[derive(Default, Serialize, Deserialize)]
pub struct Harvest {
    first: u64,
    pub games: Vec<SelfPlay>,
    /// The network's, in each game of a trial.
    pub points: Vec<f32>,
}

impl School {
    /// Plays games on all cores, and gives what came of them in their order. `progress` hears of the
    /// number of each game that ends a job.
    pub async fn hold(
        &self,
        games: Range<u64>,
        progress: &(dyn Fn(u64) -> Result<()> + Sync),
    ) -> Result<Harvest> {
        /// It is even, so that a job of a trial has both games of each opening.
        const GAMES_IN_A_JOB: u64 = 2;
        let firsts = games.clone().step_by(GAMES_IN_A_JOB as usize).take_while(|_| !self.is_late());
        let jobs =
            firsts.map(|first| Lessons(first..games.end.min(first.saturating_add(GAMES_IN_A_JOB))));
        let mut parts = Vec::new();
        pool::run(self, jobs, |part| progress(part.first).map(|()| parts.push(part))).await?;
        parts.sort_by_key(|it| it.first);
        Ok(parts.into_iter().fold(Harvest::default(), |mut all, part| {
            all.games.extend(part.games);
            all.points.extend(part.points);
            all
        }))
    }

    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

impl Job for Lessons {
    const NAME: &str = "lessons";
    type Shared = School;
    type Output = Harvest;

    fn run(&self, school: &School) -> Result<Harvest> {
        let pupil = school.novice.with(Some(school.network.clone()));
        let mut harvest = Harvest { first: self.0.start, ..Harvest::default() };
        for game in self.0.clone() {
            match school.subject {
                Subject::Teaching => {
                    harvest.games.extend(Table::new(school, game).self_play(&school.novice)?)
                }
                Subject::SelfPlay => {
                    harvest.games.extend(Table::new(school, game).self_play(&pupil)?)
                }
                Subject::Trial(players) => {
                    let holder = school.novice.with(school.holder.clone());
                    let players = [(&pupil, players[0]), (&holder, players[1])];
                    harvest
                        .points
                        .extend(Table::new(school, game / 2).duel(players, game % 2 == 1)?);
                }
            }
        }
        Ok(harvest)
    }

    fn receive(_: &School, json: &str) -> Result<Harvest> {
        Ok(serde_json::from_str(json).expect("a worker has just written it"))
    }
}

/// A school on its way to a worker.
#[derive(Serialize, Deserialize)]
struct Message {
    arm: Arm,
    network: Learnt,
    subject: Subject,
    holder: Option<Learnt>,
    seed: u64,
    time_left: Option<Duration>,
}

impl Serialize for School {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = |network: &Arc<Network>| Learnt::new(0, network, self.novice.evaluator());
        let message = Message {
            arm: Arm::new(&self.variant, None),
            network: stored(&self.network),
            subject: self.subject,
            holder: self.holder.as_ref().map(stored),
            seed: self.seed,
            time_left: self.deadline.map(|deadline| deadline - Instant::now()),
        };
        message.serialize(serializer)
    }
}

impl TryFrom<Message> for School {
    type Error = Fault;

    fn try_from(message: Message) -> Result<Self> {
        thread_local! {
            /// Each round brings another network, under the same rules.
            static LOADED: RefCell<Option<(Arm, Variant, Engine)>> = const { RefCell::new(None) };
        }
        let Message { arm, network, subject, holder, seed, time_left } = message;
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
        Ok(Self { variant, novice, network, subject, holder, seed, deadline })
    }
}
