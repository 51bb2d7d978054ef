//! The library's face to other programs.

use std::fmt;

use crate::analysis::perft;
use crate::engine::{Engine, Player, Request};
use crate::game::Turn;
use crate::host::thread::in_pool;
use crate::kernel::Result;
use crate::notation::{fen, pgn};
use crate::record::SavedGame;
use crate::script::Spec;
use crate::session::{Opening, Session, Viewer};
use crate::view::text;

/// A game of some variant. A call that fails changes nothing.
///
/// It is displayed as a plain diagram of its position.
#[derive(Clone)]
pub struct Game(Session);

impl Game {
    /// Starts a game. `variant` is as on the command line: `chess+alice` or `mine.rhai+atomic`.
    /// `options` are pairs of name and value, and `seed` decides any set-up by chance.
    pub fn load(variant: &str, options: &[(&str, &str)], seed: u64) -> Result<Self> {
        Self::start(variant.parse()?, options, seed)
    }

    /// As [`load`](Self::load), from a script's text. It can import only built-in scripts.
    pub fn from_script(
        name: &str,
        script: &str,
        options: &[(&str, &str)],
        seed: u64,
    ) -> Result<Self> {
        Self::start(Spec::from_source(name, script), options, seed)
    }

    fn start(mut spec: Spec, options: &[(&str, &str)], seed: u64) -> Result<Self> {
        options.iter().for_each(|(name, value)| spec.set(name, value));
        Session::new(&spec, &Opening { seed, ..Opening::default() })
            .map(Self)
            .map_err(|error| error.fault)
    }

    /// Opens a saved game, or any PGN of one game. It reads no file.
    pub fn from_pgn(pgn: &str) -> Result<Self> {
        Session::from_saved(SavedGame::parse("PGN", pgn)?).map(Self)
    }

    /// The game as PGN, with all that is needed to open it elsewhere.
    pub fn to_pgn(&self) -> Result<String> {
        self.0.saved().to_pgn()
    }

    /// The position.
    pub fn fen(&self) -> Result<String> {
        fen::write(self.0.now().position())
    }

    /// Starts afresh from a position.
    pub fn set_fen(&mut self, fen: &str) -> Result<()> {
        self.0.set_fen(fen)
    }

    /// Who decides next, or `None` once the game is over.
    pub fn turn(&self) -> Option<Turn> {
        self.0.now().turn()
    }

    /// The scores, such as `1-0`, `1/2-1/2` or `3/4-1/4`, and `*` until the game is over.
    pub fn result(&self) -> String {
        self.0.now().outcome().map_or(pgn::UNFINISHED.into(), |outcome| outcome.to_string())
    }

    /// The ids of the legal actions, sorted.
    pub fn actions(&self) -> Vec<String> {
        let node = self.0.now();
        node.sorted_ids(node.actions())
    }

    /// The ids of the actions played so far.
    pub fn played(&self) -> &[String] {
        self.0.played()
    }

    /// Plays an action, given as an id or in SAN. The error of an illegal one says why it is.
    pub fn play(&mut self, action: &str) -> Result<()> {
        self.0.play(self.0.read(action)?)
    }

    /// Takes back the last action, and tells whether there was one.
    pub fn undo(&mut self) -> Result<bool> {
        self.0.undo(Viewer::Program)
    }

    /// The id of the action that the engine picks after a search of so many nodes.
    pub fn suggest(&self, nodes: u64) -> Result<String> {
        let (node, game) = (self.0.now(), Some(self.0.game()));
        let request = Request { game, ..Request::new(Player::Nodes(nodes.max(1)), self.0.seed()) };
        Ok(node.id(Engine::new(node.rules())?.choose(node, &request)?.action))
    }

    /// Counts the lines of play that are `depth` actions long, on all cores.
    pub fn perft(&self, depth: u32) -> Result<u64> {
        let node = self.0.now();
        in_pool(None, || perft::perft(node, depth))
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::board(self.0.now().position()))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("variant", &self.0.variant().name)
            .field("played", &self.played())
            .finish()
    }
}
