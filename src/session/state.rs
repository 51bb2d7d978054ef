//! A game that can be stepped through, and that outlives changes to its rules.

use std::mem;
use std::path::PathBuf;

use super::carry::carry;
use super::opening::{self, Opening};
use super::why::{self, Detail};
use crate::analysis::dice::Dice;
use crate::kernel::{Action, Fault, Game, Node, Position, Result, Turn};
use crate::notation::fen;
use crate::script::{Annotations, LoadError, SavedGame, Spec, Variant, interrupt};
use crate::view::text;

/// A variant and a game of it. A method that fails has changed neither.
#[derive(Clone)]
pub struct Session {
    variant: Variant,
    files: Vec<PathBuf>,
    game: Game,
    pub(super) line: Line,
    /// The games that a new start has replaced, to which `undo` returns.
    earlier: Vec<Line>,
}

/// A game in terms that hold under other rules too.
#[derive(Clone, Default)]
pub(super) struct Line {
    pub seed: u64,
    /// A start other than the script's, as it was given: before any rule has judged it.
    pub start: Option<Position>,
    /// The actions that were played, then those that were undone.
    pub ids: Vec<String>,
    /// How many of them should be on the board. The present rules may allow fewer.
    pub plies: usize,
    pub annotations: Annotations,
}

/// How much of a game could be played again under new rules.
#[derive(Clone, Debug)]
pub struct Replayed {
    pub played: usize,
    pub total: usize,
    /// Why the next action could not be played. It and the rest are kept, as if undone.
    pub stopped: Option<Fault>,
}

impl Line {
    fn replay(&self, variant: &Variant) -> Result<(Game, Replayed)> {
        let mut game = Game::new(match &self.start {
            Some(start) => Node::new(carry(start, &variant.rules)?)?,
            None => Node::start(&variant.rules, self.seed)?,
        });
        let stopped = self.ids[..self.plies].iter().try_for_each(|id| play_id(&mut game, id)).err();
        interrupt::check()?;
        let replayed = Replayed { played: game.actions().len(), total: self.plies, stopped };
        Ok((game, replayed))
    }
}

fn play_id(game: &mut Game, id: &str) -> Result<()> {
    interrupt::check()?;
    let action = game.now().find(id).ok_or_else(|| {
        why::explained(game.now(), id, Fault::new(format!("`{id}` is no longer legal")))
    })?;
    opening::play(game, action)
}

impl Session {
    pub fn new(spec: &Spec, opening: &Opening) -> Result<Self, LoadError> {
        let variant = Variant::try_load(spec)?;
        let files = variant.files.clone();
        let game = opening.play(&variant.rules);
        let saved = game.map(|game| SavedGame::new(variant, opening.seed, game));
        saved.and_then(Self::from_saved).map_err(|fault| LoadError { fault, refusal: None, files })
    }

    pub fn from_saved(saved: SavedGame) -> Result<Self> {
        let SavedGame { variant, seed, game, annotations, .. } = saved;
        let (ids, start) = (game.ids()?, game.start().position());
        let is_usual = Node::start(&variant.rules, seed).is_ok_and(|it| it.position() == start);
        let start = (!is_usual).then(|| start.clone());
        let line = Line { seed, start, plies: ids.len(), ids, annotations };
        Ok(Self { files: variant.files.clone(), variant, game, line, earlier: Vec::new() })
    }

    pub(super) fn from_line(variant: Variant, line: Line) -> Result<(Self, Replayed)> {
        let ((game, replayed), files) = (line.replay(&variant)?, variant.files.clone());
        Ok((Self { variant, files, game, line, earlier: Vec::new() }, replayed))
    }

    pub fn saved(&self) -> SavedGame {
        let saved = SavedGame::new(self.variant.clone(), self.seed(), self.game.clone());
        SavedGame { annotations: self.line.annotations.clone(), ..saved }
    }

    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn now(&self) -> &Node {
        self.game.now()
    }

    pub fn seed(&self) -> u64 {
        self.line.seed
    }

    /// The files whose change calls for a [`reload`](Self::reload).
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// How many actions are on the board.
    pub fn ply(&self) -> usize {
        self.game.actions().len()
    }

    /// The ids of the actions that are on the board.
    pub fn played(&self) -> &[String] {
        &self.line.ids[..self.ply()]
    }

    /// The ids of the actions that `redo` would play, the next one first.
    pub fn undone(&self) -> impl Iterator<Item = &str> {
        self.line.ids[self.ply()..].iter().map(String::as_str)
    }

    /// The action that a text names. If it is not legal, the fault says why.
    pub fn read(&self, text: &str) -> Result<Action> {
        let action = why::read(self.now(), text)?;
        self.check_not_over().map(|()| action)
    }

    pub(super) fn check_not_over(&self) -> Result<()> {
        match self.now().outcome() {
            None => Ok(()),
            Some(_) => Err(Fault::new(format!("the game is over: {}", text::status(self.now())))),
        }
    }

    /// Plays a legal action. What was undone is forgotten, unless it goes on with this one.
    pub fn play(&mut self, action: Action) -> Result<()> {
        self.check_not_over()?;
        let (ply, id) = (self.ply(), self.now().id(action));
        opening::play(&mut self.game, action)?;
        if self.line.ids.get(ply) != Some(&id) {
            self.line.ids.truncate(ply);
            self.line.ids.push(id);
        }
        self.line.plies = ply + 1;
        Ok(())
    }

    /// Runs `work`, which only plays actions. If it fails, they are all taken back.
    pub(super) fn atomically(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (ply, plies) = (self.ply(), self.line.plies);
        let undone = self.line.ids[ply..].to_vec();
        work(self).or_else(|fault| {
            self.line.ids.splice(ply.., undone);
            self.line.plies = plies;
            self.recover(ply, fault)
        })
    }

    /// Goes to the position after so many actions, or as near as the game reaches.
    pub fn seek(&mut self, ply: usize) -> Result<()> {
        let from = self.ply();
        self.step_to(ply).or_else(|fault| self.recover(from, fault))?;
        self.line.plies = self.ply();
        Ok(())
    }

    fn step_to(&mut self, ply: usize) -> Result<()> {
        while self.ply() > ply {
            self.game.undo()?;
        }
        let mut ahead = self.line.ids.iter().take(ply).skip(self.ply());
        ahead.try_for_each(|id| play_id(&mut self.game, id))
    }

    /// Returns to where a failed step began, and hands on its fault.
    fn recover(&mut self, ply: usize, fault: Fault) -> Result<()> {
        // Getting there plays actions again, which Ctrl-C would stop.
        interrupt::clear();
        self.step_to(ply).and(Err(fault))
    }

    /// Takes back an action, or at the start returns to the game that it replaced.
    /// Tells whether there was either.
    pub fn undo(&mut self) -> Result<bool> {
        if let Some(ply) = self.ply().checked_sub(1) {
            return self.seek(ply).map(|()| true);
        }
        let Some(line) = self.earlier.last() else { return Ok(false) };
        self.game = line.replay(&self.variant)?.0;
        self.line = self.earlier.pop().unwrap_or_default();
        Ok(true)
    }

    /// Plays the next action that was undone, and tells whether there was one.
    pub fn redo(&mut self) -> Result<bool> {
        let ply = self.ply();
        self.seek(ply + 1).map(|()| self.ply() > ply)
    }

    /// What chance does, if it is to act. The seed decides, so undoing a roll does not change it.
    pub fn chance(&self) -> Option<Action> {
        let now = Some(self.now()).filter(|now| now.turn() == Some(Turn::Chance))?;
        let mut actions = now.actions().to_vec();
        actions.sort_by_cached_key(|&action| now.id(action));
        Dice::new(self.seed(), self.ply() as u64).pick(&actions)
    }

    /// Reads the scripts again, and replays the game under them.
    pub fn reload(&mut self) -> Result<Replayed> {
        self.reload_as(&self.variant.spec.clone())
    }

    /// Sets an option, and replays the game under it.
    pub fn set(&mut self, name: &str, value: &str) -> Result<Replayed> {
        let mut spec = self.variant.spec.clone();
        spec.set(name, value);
        self.reload_as(&spec)
    }

    fn reload_as(&mut self, spec: &Spec) -> Result<Replayed> {
        let loaded = Variant::try_load(spec);
        // The fault may be in a file that the script has only now begun to import.
        for file in loaded.as_ref().map_or_else(|error| &error.files, |variant| &variant.files) {
            if !self.files.contains(file) {
                self.files.push(file.clone());
            }
        }
        self.adopt(loaded.map_err(|error| error.fault)?)
    }

    pub(super) fn adopt(&mut self, variant: Variant) -> Result<Replayed> {
        let (game, replayed) = self.line.replay(&variant)?;
        (self.files, self.variant, self.game) = (variant.files.clone(), variant, game);
        Ok(replayed)
    }

    /// Starts a new game.
    pub fn restart(&mut self, seed: u64) -> Result<()> {
        self.begin(Node::start(&self.variant.rules, seed)?, Line { seed, ..Line::default() });
        Ok(())
    }

    /// Starts a game from a FEN.
    pub fn set_fen(&mut self, text: &str) -> Result<()> {
        let node = fen::read(&self.variant.rules, text)?;
        let start = Some(node.position().clone());
        self.begin(node, Line { seed: self.seed(), start, ..Line::default() });
        Ok(())
    }

    /// The position to edit. Rules may have made something else of one that is half set up.
    pub(super) fn draft(&self) -> Result<Position> {
        let start = self.line.start.as_ref().filter(|_| self.ply() == 0);
        let mut draft = carry(start.unwrap_or(self.now().position()), &self.variant.rules)?;
        let flow = *draft.flow();
        draft.set_progress(flow.made, flow.left, flow.number, None);
        Ok(draft)
    }

    pub(super) fn set_up(&mut self, position: Position) -> Result<()> {
        let node = Node::new(position.clone())?;
        self.begin(node, Line { seed: self.seed(), start: Some(position), ..Line::default() });
        Ok(())
    }

    fn begin(&mut self, start: Node, line: Line) {
        const KEPT: usize = 200;
        if self.earlier.len() == KEPT {
            self.earlier.remove(0);
        }
        self.earlier.push(mem::replace(&mut self.line, line));
        self.game = Game::new(start);
    }

    /// What forbids an action, or what it does if it is legal.
    pub fn why(&self, text: &str) -> Result<String> {
        why::action(&self.game, text, Detail::Full)
    }

    /// How the game ended, or else what the last action did.
    pub fn why_over(&self) -> Result<String> {
        why::latest(&self.game, Detail::Full)
    }
}
