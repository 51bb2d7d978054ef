//! Real time. It enters the record as one action of the script's clock before each move.

use std::time::Duration;

use super::Session;
use crate::game::Turn;
use crate::host::Instant;
use crate::kernel::{Action, Node, Result};

const TICK: Duration = Duration::from_millis(100);
/// A longer gap means that the server was held up, and the players are not charged for it.
const LONGEST_STEP: u16 = 10;

/// The action by which so many ticks pass, if time passes here.
pub fn passing(node: &Node, ticks: u16) -> Option<Action> {
    let counts =
        |&&action: &&Action| node.is_clock(action) && node.position().amount(action).is_some();
    let id = node.id(*node.actions().iter().find(counts)?);
    let (before, after) = id.rsplit_once('1')?;
    node.find(&format!("{before}{ticks}{after}"))
}

#[derive(Default)]
pub struct Ticks {
    /// When the present tick began, while the clock runs.
    since: Option<Instant>,
    /// The ticks since the session's last action, and the node to which they lead.
    ahead: Option<(u16, Node)>,
}

impl Ticks {
    pub fn pending(&self) -> u16 {
        self.ahead.as_ref().map_or(0, |(ticks, _)| *ticks)
    }

    pub fn node(&self) -> Option<&Node> {
        self.ahead.as_ref().map(|(_, node)| node)
    }

    pub fn pause(&mut self) {
        self.since = None;
    }

    /// Catches up with real time, and tells whether it had to go into the record.
    pub fn advance(&mut self, session: &mut Session) -> Result<bool> {
        let since = self.since.get_or_insert_with(Instant::now);
        let passed = (since.elapsed().as_millis() / TICK.as_millis()) as u32;
        *since += TICK * passed;
        if passed == 0 {
            return Ok(false);
        }
        let ticks = self.pending() + passed.min(LONGEST_STEP.into()) as u16;
        let Some(action) = passing(session.now(), ticks) else { return Ok(false) };
        let node = session.now().play(action)?;
        let must_record = node.turn() != Some(Turn::Both) || ticks > u16::MAX - LONGEST_STEP;
        self.ahead = Some((ticks, node));
        if must_record {
            self.record(session)?;
        }
        Ok(must_record)
    }

    /// Plays the pending ticks, so that a session stands where the players see the game.
    pub fn apply(&self, session: &mut Session) -> Result<()> {
        let action = self.ahead.as_ref().and_then(|&(ticks, _)| passing(session.now(), ticks));
        action.map_or(Ok(()), |action| session.play(action))
    }

    /// As [`apply`](Self::apply), for the session that the clock runs on.
    pub fn record(&mut self, session: &mut Session) -> Result<()> {
        self.apply(session).map(|()| self.ahead = None)
    }
}
