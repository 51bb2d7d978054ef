//! The engine as a player: for which sides it is due to act, and what it chooses.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::background::Background;
use super::search::{LazyEngine, Order};
use super::{Seat, Session, opening};
use crate::engine::{Choice, Engine, Player};
use crate::game::Turn;
use crate::host::{Instant, learnt};
use crate::kernel::{Result, Rules, Side};

/// The longest that it thinks in the background, however slow the script.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
/// The longest that it thinks in real time.
const THINKING: Duration = Duration::from_millis(400);
/// How long its hand takes between two moves in real time, at level 1. Level N takes an Nth.
const SLOWEST_HAND: Duration = Duration::from_secs(4);
/// With a clock, it plans for so many more actions.
const HORIZON: u32 = 20;

#[derive(Default)]
pub struct Opponent {
    ignores_learning: bool,
    /// With its rules, and the revision of what had been learnt when it was made.
    engine: Option<(Arc<Rules>, u64, LazyEngine)>,
    searches: BTreeMap<Side, Background>,
    /// In real time, when each of its sides next looks at the board.
    ready: BTreeMap<Side, Instant>,
}

impl Session {
    /// Whether chance and the engine may act. A new action would discard those that changed rules
    /// no longer allow, which may yet return.
    pub fn may_go_on(&self) -> bool {
        self.outcome().is_none() && self.set_aside().is_empty()
    }

    /// The engine's sides that may act now, each with its strength.
    pub fn engines_due(&self) -> Vec<(Side, Player)> {
        let is_due = |side| [Turn::Side(side), Turn::Both].map(Some).contains(&self.now().turn());
        let engine = |side| match self.seat(side) {
            Seat::Engine(player) if is_due(side) && self.may_go_on() => Some((side, player)),
            _ => None,
        };
        self.sides().iter().filter_map(engine).collect()
    }
}

/// A search that ends within `patience`, and well within the side's time.
fn order(
    session: &Session,
    side: Option<Side>,
    player: Player,
    patience: Option<Duration>,
) -> Order {
    let left = session.running_clock().and_then(|side| session.time_left(side));
    let mut order = Order { side, ..Order::new(player, session.seed()) }.after(session.game());
    order.limits.time = patience.into_iter().chain(left.map(|left| left / HORIZON)).min();
    order.is_perfect = session.is_played_perfectly_by(player);
    order
}

impl Opponent {
    /// A test does not use what has been learnt, as it has to print the same on every machine.
    pub fn new(uses_learning: bool) -> Self {
        Self { ignores_learning: !uses_learning, ..Self::default() }
    }

    fn engine(&mut self, session: &Session) -> LazyEngine {
        let rules = session.now().rules().clone();
        let revision = learnt::revision();
        self.engine.take_if(|(known, then, _)| !Arc::ptr_eq(known, &rules) || *then != revision);
        let make = if self.ignores_learning { Engine::new } else { Engine::load };
        let fresh = || (rules.clone(), revision, LazyEngine::new(move || make(&rules)));
        self.engine.get_or_insert_with(fresh).2.clone()
    }

    /// Searches, and waits for the choice. `side` matters where both may act.
    pub fn choose(
        &mut self,
        session: &Session,
        side: Option<Side>,
        player: Player,
        patience: Option<Duration>,
    ) -> Result<Choice> {
        session.check_not_over()?;
        let order = order(session, side, player, patience);
        let choice = order.run(&self.engine(session), session.now(), None, None);
        choice.map_err(|fault| opening::situate(fault, session.game(), None))
    }

    /// A side that should begin to [`think`](Self::think).
    pub fn next_to_think(&mut self, session: &Session) -> Option<(Side, Player)> {
        let (now, is_race) = (Instant::now(), session.now().position().is_simultaneous());
        session.engines_due().into_iter().find(|&(side, player)| {
            let hand = SLOWEST_HAND / player.as_level().unwrap_or(Player::LEVELS) as u32;
            !self.searches.contains_key(&side)
                && (!is_race || *self.ready.entry(side).or_insert(now + hand) <= now)
        })
    }

    /// Starts a search in the background.
    pub fn think(&mut self, session: &Session, side: Side, player: Player) -> Result<()> {
        let is_race = session.now().position().is_simultaneous();
        let order =
            order(session, Some(side), player, Some(if is_race { THINKING } else { PATIENCE }));
        let search = Background::start(session, &self.engine(session), order)?;
        self.searches.insert(side, search);
        self.ready.remove(&side);
        Ok(())
    }

    /// The id of an action that a search has settled on.
    pub fn chosen(&mut self) -> Result<Option<String>> {
        let found = self.searches.iter().find_map(|(&side, search)| Some((side, search.poll()?)));
        let Some((side, choice)) = found else { return Ok(None) };
        self.searches.remove(&side);
        choice.map(Some)
    }

    pub fn is_thinking(&self) -> bool {
        !self.searches.is_empty()
    }

    /// Drops the searches, whose position has gone.
    pub fn forget(&mut self) {
        self.searches.clear();
        self.ready.clear();
    }
}
