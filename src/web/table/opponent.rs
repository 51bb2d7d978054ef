//! The engine at a table. It thinks elsewhere, so the table goes on answering.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serde_json::json;

use super::clock::Clock;
use super::search::Search;
use crate::engine::{Engine, Player, Request};
use crate::host::Instant;
use crate::host::thread::Task;
use crate::kernel::{Action, Fault, Node, Result, Side, Turn};
use crate::notation::san;
use crate::session::Session;
use crate::web::message::Reply;

/// The longest that it thinks over a turn, however slow the script.
const PATIENCE: Duration = Duration::from_secs(10);
/// The longest that it thinks in real time, and for a hint.
const THINKING: Duration = Duration::from_millis(400);
/// How long its hand takes between two moves in real time, at level 1. Level N takes an Nth.
const SLOWEST_HAND: Duration = Duration::from_secs(4);

/// The engine for one set of rules, made by the first search that needs it.
#[derive(Clone, Default)]
pub struct Mind(Arc<OnceLock<Result<Engine>>>);

impl Mind {
    fn choose(&self, node: &Node, request: &Request<'_>) -> Result<Action> {
        let engine = self.0.get_or_init(|| Engine::load(node.rules()));
        Ok(engine.as_ref().map_err(Fault::clone)?.choose(node, request)?.action)
    }

    /// The id of its choice, or nothing if it would rather wait.
    pub fn decide(&self, node: &Node, request: &Request<'_>) -> Result<Option<String>> {
        let action = self.choose(node, request)?;
        Ok((!node.is_clock(action)).then(|| node.id(action)))
    }
}

/// What a search starts from.
pub struct Order<'a> {
    pub mind: &'a Mind,
    /// The position as of now.
    pub node: &'a Node,
    pub session: &'a Session,
    #[cfg_attr(not(studio), expect(dead_code, reason = "a thread shares the node"))]
    pub clock: &'a Clock,
    pub side: Side,
    pub player: Player,
    pub limit: Duration,
}

#[derive(Default)]
struct Chair {
    level: Option<usize>,
    search: Option<Search>,
    /// In real time, when it next looks at the board.
    ready: Option<Instant>,
}

#[derive(Default)]
pub struct Opponent {
    mind: Mind,
    chairs: [Chair; Side::ALL.len()],
}

impl Opponent {
    pub fn level(&self, side: Side) -> Option<usize> {
        self.chairs[side.index()].level
    }

    pub fn set_level(&mut self, side: Side, level: Option<usize>) -> Result<()> {
        level.map(Player::level).transpose()?;
        self.chairs[side.index()] = Chair { level, ..Chair::default() };
        Ok(())
    }

    pub fn is_thinking(&self) -> bool {
        self.chairs.iter().any(|chair| chair.search.is_some())
    }

    /// Drops the searches, whose position has gone.
    pub fn forget(&mut self) {
        self.chairs.iter_mut().for_each(|chair| (chair.search, chair.ready) = (None, None));
    }

    /// Drops all that it knows about the rules.
    pub fn reset(&mut self) {
        self.mind = Mind::default();
        self.forget();
    }

    /// Starts a search for each of its sides that may act and is not searching.
    pub fn think(&mut self, node: &Node, session: &Session, clock: &Clock) -> Result<()> {
        for (side, chair) in Side::ALL.into_iter().zip(&mut self.chairs) {
            let (Some(level), None) = (chair.level, &chair.search) else { continue };
            let (now, hand) = (Instant::now(), SLOWEST_HAND / level as u32);
            let limit = match node.turn() {
                Some(Turn::Side(due)) if due == side => PATIENCE,
                Some(Turn::Both) if *chair.ready.get_or_insert(now + hand) <= now => THINKING,
                _ => continue,
            };
            let (mind, player) = (&self.mind, Player::level(level)?);
            let order = Order { mind, node, session, clock, side, player, limit };
            (chair.search, chair.ready) = (Some(Search::start(order)?), None);
        }
        Ok(())
    }

    /// The id of an action that a search has settled on.
    pub fn chosen(&mut self) -> Result<Option<String>> {
        for chair in &mut self.chairs {
            if let Some(choice) = chair.search.as_mut().and_then(Search::poll) {
                chair.search = None;
                return choice;
            }
        }
        Ok(None)
    }

    /// Answers with a good action, once it has found one.
    pub fn hint(&self, node: &Node, side: Option<Side>, seed: u64, reply: Reply) {
        let (mind, node) = (self.mind.clone(), node.clone());
        let hint = move || {
            let action = mind
                .choose(&node, &Request { side, ..Request::new(Player::Time(THINKING), seed) })?;
            Ok(json!({ "id": node.id(action), "text": san::write(&node, action)? }))
        };
        // If no thread starts, the reply is dropped, which the tab is told.
        drop(Task::start("engine", move || reply.send(hint())));
    }
}
