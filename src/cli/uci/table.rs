//! What both protocols share: the settings, the session and the search that is running.

use std::path::Path;
use std::time::Duration;

use super::games::Games;
use super::thinking::{Go, Line, Thinking, Value};
use crate::game::Game;
use crate::kernel::{Fault, Node, Result};
use crate::notation::declared::Role;
use crate::notation::fen;
use crate::notation::uci::Dialect;
use crate::record::SavedGame;
use crate::script::Variant;
use crate::session::Session;
use crate::session::search::{LazyEngine, Order, Waker};
use crate::view::text;

/// A number that the GUI may set.
pub struct Spin {
    pub name: &'static str,
    pub value: usize,
    pub least: usize,
    pub most: usize,
}

impl Spin {
    pub fn set(&mut self, text: &str) -> Result<()> {
        let Self { name, least, most, .. } = *self;
        let value = text.parse().ok().filter(|it| (least..=most).contains(it));
        let wrong = || Fault::new(format!("{name} is from {least} to {most}, not `{text}`"));
        self.value = value.ok_or_else(wrong)?;
        Ok(())
    }
}

pub struct Table {
    pub games: Games,
    pub name: String,
    /// As the GUI has asked for it. A game may change it.
    pub dialect: Dialect,
    pub threads: Spin,
    pub hash: Spin,
    pub lines: Spin,
    pub overhead: Spin,
    pub thinking: Option<Thinking>,
    waker: Waker,
    /// Nothing until it is needed, so that options can come in any order.
    loaded: Option<Result<Loaded>>,
}

struct Loaded {
    session: Session,
    dialect: Dialect,
    engine: LazyEngine,
    /// The GUI has sent a position that could not be set, so the session's is not the one meant.
    is_lost: bool,
}

impl Table {
    pub fn new(waker: Waker) -> Self {
        Self {
            games: Games::default(),
            name: "chess".into(),
            dialect: Dialect::default(),
            threads: Spin { name: "Threads", value: 1, least: 1, most: 256 },
            hash: Spin { name: "Hash", value: 16, least: 1, most: 65_536 },
            lines: Spin { name: "MultiPV", value: 1, least: 1, most: 500 },
            overhead: Spin { name: "Move Overhead", value: 10, least: 0, most: 60_000 },
            thinking: None,
            waker,
            loaded: None,
        }
    }

    pub fn spins(&mut self) -> [&mut Spin; 4] {
        [&mut self.threads, &mut self.hash, &mut self.lines, &mut self.overhead]
    }

    pub fn overhead(&self) -> Duration {
        Duration::from_millis(self.overhead.value as u64)
    }

    pub fn speak_xboard(&mut self) {
        self.dialect.is_xboard = true;
        self.reload();
    }

    pub fn add_file(&mut self, path: &Path) -> Result<()> {
        let name = self.games.add(path)?.unwrap_or(self.name.clone());
        self.choose(&name);
        Ok(())
    }

    pub fn choose(&mut self, name: &str) {
        self.name = name.into();
        self.reload();
    }

    /// Has the game loaded afresh when it is next needed.
    pub fn reload(&mut self) {
        self.loaded = None;
    }

    fn loaded(&mut self) -> Result<&mut Loaded> {
        let load = || {
            let mut dialect = self.dialect;
            let game = self.games.load(&self.name, &mut dialect)?;
            let session = begin(&game.variant, None)?;
            let engine = LazyEngine::new(move || game.engine(dialect.is_xboard));
            Ok(Loaded { session, dialect, engine, is_lost: false })
        };
        self.loaded.get_or_insert_with(load).as_mut().map_err(|fault| fault.clone())
    }

    /// Loads the game and its engine now, while no clock runs. The first `go` tells of any failure.
    pub fn prepare(&mut self) {
        drop(self.loaded().and_then(|it| it.engine.get().map(drop)));
    }

    pub fn session(&mut self) -> Result<&mut Session> {
        match self.loaded()? {
            Loaded { is_lost: false, session, .. } => Ok(session),
            _ => Err(Fault::new("there is no position, since the last one could not be set")),
        }
    }

    /// The present node, and how its moves are spelt.
    pub fn now(&mut self) -> Result<(Node, Dialect)> {
        Ok((self.session()?.now().clone(), self.loaded()?.dialect))
    }

    /// Starts from a FEN or else the usual start, and tells what is impossible about the position.
    pub fn set_up(&mut self, fen: Option<&str>) -> Result<Vec<Fault>> {
        let loaded = self.loaded()?;
        loaded.is_lost = true;
        loaded.session = begin(loaded.session.variant(), fen)?;
        loaded.is_lost = false;
        Ok(loaded.session.take_warnings())
    }

    /// Refuses to play until the next position is set up.
    pub fn lose_position(&mut self) {
        if let Ok(loaded) = self.loaded() {
            loaded.is_lost = true;
        }
    }

    pub fn play(&mut self, text: &str) -> Result<()> {
        let (node, dialect) = self.now()?;
        let session = self.session()?;
        dialect.read(&node, text)?.into_iter().try_for_each(|action| session.play_on(action))
    }

    pub fn think(&mut self, go: Go) -> Result<()> {
        self.abandon_search();
        let ((node, dialect), engine) = (self.now()?, self.loaded()?.engine.clone());
        let (threads, lines) = (self.threads.value, self.lines.value);
        let order = Order { threads, lines, hash: Some(self.hash.value), ..go.order };
        let go = Go { order: order.after(self.session()?.game()), ..go };
        self.thinking = Some(Thinking::start(engine, dialect, node, go, self.waker.clone())?);
        Ok(())
    }

    /// Has a running search give its move now.
    pub fn stop_search(&mut self) {
        self.thinking.iter_mut().for_each(Thinking::stop);
    }

    /// Ends a running search with no move.
    pub fn abandon_search(&mut self) {
        self.thinking.take().into_iter().for_each(Thinking::abandon);
    }
}

fn begin(variant: &Variant, fen: Option<&str>) -> Result<Session> {
    let rules = &variant.rules;
    let (start, warnings) = match fen.map(Into::into).or(fen::translated(rules, "startpos")?) {
        Some(text) => fen::read_with_warnings(rules, &text)?,
        None => (Node::start(rules, 0)?, Vec::new()),
    };
    let saved = SavedGame::new(variant.clone(), 0, Game::new(start));
    Session::from_saved(SavedGame { warnings, ..saved })
}

/// The result in the form `1-0`. Fairy-Stockfish plays on however little material is left.
pub fn result(node: &Node) -> Option<&'static str> {
    let outcome = node.outcome()?;
    let is_dead =
        |rule| Role::InsufficientMaterial.is_played_by(node.rules(), node.rules().rule(rule));
    let result = outcome.winner().map_or("1/2-1/2", |side| ["1-0", "0-1"][side.index()]);
    (!outcome.rule.is_some_and(is_dead) || node.playable().is_empty()).then_some(result)
}

/// The result with its reason, as in `1-0 {white wins: checkmate}`.
pub fn verdict(node: &Node) -> Option<String> {
    let reason = text::verdict(node.rules(), node.outcome()?).replace(['{', '}'], "");
    Some(format!("{} {{{reason}}}", result(node)?))
}

/// The score of a position that has no move to search.
pub fn final_line(node: &Node) -> Option<Line> {
    let value = match node.outcome().filter(|_| node.playable().is_empty())?.winner() {
        None => Value::Centipawns(0),
        // A mate in 0 always reads as a loss, so a game that is won already gets the nearest win.
        Some(winner) => Value::Mate((winner == node.position().flow().side).into()),
    };
    Some(Line { rank: 1, depth: 0, value, nodes: 0, time: Duration::ZERO, moves: String::new() })
}
