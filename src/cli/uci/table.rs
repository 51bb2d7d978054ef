//! What both protocols keep: the game, the moves so far, the settings and the search that is running.

use std::path::Path;
use std::sync::Arc;

use super::games::{self, Games};
use super::search::{Order, Search};
use crate::engine::Engine;
use crate::kernel::{Fault, Node, Result};
use crate::notation::fen;
use crate::notation::uci::{self, Dialect};
use crate::script::Variant;

pub struct Table {
    pub games: Games,
    pub name: String,
    pub is_xboard: bool,
    pub wants_960: bool,
    pub threads: usize,
    pub hash: usize,
    pub lines: usize,
    /// Nothing until it is needed, so that options can come in any order.
    game: Option<Result<Game>>,
    search: Option<Search>,
}

pub struct Game {
    variant: Variant,
    pub dialect: Dialect,
    engine: Option<Arc<Engine>>,
    /// The FEN that it began from, unless that is the usual start.
    fen: Option<String>,
    moves: Vec<String>,
    /// The start, and then the node after each move. There is none if the position could not be set.
    nodes: Vec<Node>,
}

impl Default for Table {
    fn default() -> Self {
        let (games, is_xboard) = Default::default();
        Self {
            games,
            name: "chess".into(),
            is_xboard,
            wants_960: false,
            threads: 1,
            hash: 16,
            lines: 1,
            game: None,
            search: None,
        }
    }
}

impl Table {
    pub fn add_file(&mut self, path: &Path) -> Result<()> {
        let name = self.games.add(path)?.unwrap_or(self.name.clone());
        self.choose(&name);
        Ok(())
    }

    /// Has this game loaded afresh when it is next needed.
    pub fn choose(&mut self, name: &str) {
        (self.name, self.game) = (name.into(), None);
    }

    pub fn game(&mut self) -> Result<&mut Game> {
        let mut dialect =
            Dialect { is_960: self.wants_960, is_xboard: self.is_xboard, kings: None };
        let load = || Game::new(self.games.load(&self.name, &mut dialect)?, dialect);
        self.game.get_or_insert_with(load).as_mut().map_err(|fault| fault.clone())
    }

    pub fn now(&mut self) -> Result<Node> {
        self.game()?.now().cloned()
    }

    pub fn think(&mut self, order: Order) -> Result<()> {
        let (node, game) = (self.now()?, self.game()?);
        let engine = match &game.engine {
            Some(engine) => engine.clone(),
            None => game
                .engine
                .insert(games::engine(&game.variant, game.dialect.is_xboard)?.into())
                .clone(),
        };
        let dialect = game.dialect;
        self.search = Some(Search::start(engine, node, order, dialect, self)?);
        Ok(())
    }

    /// Has a running search give its move now, or with `silently` not at all.
    pub fn stop(&self, silently: bool) {
        self.search.iter().for_each(|search| search.stop(silently));
    }

    /// Waits for a running search, and gives the move that it has sent. An endless one is stopped.
    pub fn finish(&mut self) -> Option<String> {
        self.search.take()?.finish()
    }
}

impl Game {
    fn new(variant: Variant, dialect: Dialect) -> Result<Self> {
        let mut game = Self {
            variant,
            dialect,
            engine: None,
            fen: None,
            moves: Vec::new(),
            nodes: Vec::new(),
        };
        game.set(None, &[]).map(|_| game)
    }

    pub fn now(&self) -> Result<&Node> {
        self.nodes
            .last()
            .ok_or_else(|| Fault::new("there is no position, since the last one could not be set"))
    }

    /// Sets the position, and tells what is impossible about a new FEN. A GUI sends the whole game
    /// for each move, so what has been played already is kept.
    pub fn set(&mut self, fen: Option<&str>, moves: &[&str]) -> Result<Vec<Fault>> {
        let (rules, mut warnings) = (&self.variant.rules, Vec::new());
        if self.fen.as_deref() != fen || self.nodes.is_empty() {
            (self.fen, self.moves, self.nodes) = (fen.map(Into::into), Vec::new(), Vec::new());
            let start = match fen.map(Into::into).or(fen::translated(rules, "startpos")?) {
                Some(text) => uci::fen::read(rules, &text)?,
                None => (Node::start(rules, 0)?, Vec::new()),
            };
            self.nodes.push(start.0);
            warnings = start.1;
        }
        let shared = self.moves.iter().zip(moves).take_while(|(old, new)| old == *new).count();
        self.take_back(self.moves.len() - shared);
        let played = moves[shared..].iter().try_for_each(|text| self.play(text));
        played.map(|()| warnings).inspect_err(|_| self.nodes.clear())
    }

    pub fn play(&mut self, text: &str) -> Result<()> {
        self.nodes.push(self.dialect.play(self.now()?, text)?);
        self.moves.push(text.into());
        Ok(())
    }

    pub fn take_back(&mut self, moves: usize) {
        self.moves.truncate(self.moves.len().saturating_sub(moves));
        self.nodes.truncate(self.moves.len() + 1);
    }

    pub fn moves_made(&self) -> usize {
        self.moves.len()
    }
}

/// The result in the form `1-0`. Fairy-Stockfish plays on however little material is left.
pub fn result(node: &Node) -> Option<String> {
    let outcome = node.outcome()?;
    let rule = outcome.rule.map(|rule| &*node.rules().rule(rule).name);
    let result = outcome.winner().map_or("1/2-1/2", |side| ["1-0", "0-1"][side.index()]);
    (rule != Some("insufficient material")).then(|| result.into())
}
