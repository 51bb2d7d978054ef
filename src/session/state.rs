//! A game that can be stepped through, and that outlives changes to its rules.

use std::mem;
use std::path::{Path, PathBuf};

use super::concession::{Conceded, Concession};
use super::convert::convert;
use super::line::{Line, Replayed, play_id};
use super::opening::{self, Opening};
use super::replaced::{Direction, OtherGames};
use super::why::{self, Detail};
use crate::engine::dice::Dice;
use crate::kernel::{Action, Fault, Game, Node, Position, Result, Turn};
use crate::notation::{fen, pgn};
use crate::record::{Annotations, SavedGame};
use crate::script::{LoadError, Spec, Variant, interrupt};

/// A variant and a game of it. A method that fails has changed neither.
#[derive(Clone)]
pub struct Session {
    pub(super) variant: Variant,
    pub(super) files: Vec<PathBuf>,
    pub(super) game: Game,
    pub(super) line: Line,
    pub(super) others: OtherGames,
    pub(super) warnings: Vec<Fault>,
}

#[allow(dead_code)]
impl Session {
    pub fn new(spec: &Spec, opening: &Opening) -> Result<Self, LoadError> {
        let variant = Variant::try_load(spec)?;
        let files = variant.files.clone();
        let started = opening.play(&variant.rules).and_then(|game| {
            let warnings = opening.warnings(&variant.rules);
            Self::from_saved(SavedGame { warnings, ..SavedGame::new(variant, opening.seed, game) })
        });
        started.map_err(|fault| LoadError::new(fault, files))
    }

    pub fn from_saved(saved: SavedGame) -> Result<Self> {
        let SavedGame { variant, seed, game, mut annotations, set_aside, warnings } = saved;
        let (mut ids, start) = (game.ids()?, game.start().position());
        let is_usual = Node::start(&variant.rules, seed).is_ok_and(|it| it.position() == start);
        ids.extend(set_aside);
        let conceded = Concession::in_record(&annotations).map(|how| {
            annotations.conclude(&ids, pgn::UNFINISHED, "unterminated");
            Conceded { how, ply: ids.len(), is_undone: false }
        });
        let line = Line::new(seed, (!is_usual).then(|| start.clone()));
        let line = Line { plies: ids.len(), ids, annotations, conceded, ..line };
        let (files, others) = (variant.files.clone(), OtherGames::default());
        Ok(Self { variant, files, game, line, others, warnings })
    }

    pub(super) fn from_line(variant: Variant, mut line: Line) -> Result<(Self, Replayed)> {
        let (game, replayed) = line.replay(&variant)?;
        let (files, others) = (variant.files.clone(), OtherGames::default());
        Ok((Self { variant, files, game, line, others, warnings: Vec::new() }, replayed))
    }

    /// The game as a record, with its annotations and any actions that changed rules no longer
    /// allow.
    pub fn saved(&self) -> SavedGame {
        let mut saved = SavedGame::new(self.variant.clone(), self.seed(), self.game.clone());
        saved.annotations = self.line.annotations.clone();
        saved.set_aside = self.set_aside().to_vec();
        let ids = &self.line.ids[..self.line.plies];
        if let Some(Conceded { how, .. }) = self.line.conceded.filter(|it| it.holds_at(ids.len())) {
            saved.annotations.conclude(ids, &how.outcome().to_string(), how.termination());
        }
        saved
    }

    /// The warnings that have come up since the last call, such as a doubtful FEN or a setting that
    /// a reload has dropped. A script's own warnings are in its [`Variant`].
    pub fn take_warnings(&mut self) -> Vec<Fault> {
        mem::take(&mut self.warnings)
    }

    /// The file that the game was opened from, or last saved in.
    pub fn file(&self) -> Option<&Path> {
        self.line.file.as_deref()
    }

    pub fn set_file(&mut self, path: &Path) {
        self.line.file = Some(path.into());
    }

    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    pub fn annotations(&self) -> &Annotations {
        &self.line.annotations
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

    /// How many actions have been played and not undone.
    pub fn ply(&self) -> usize {
        self.game.actions().len()
    }

    /// The ids of the actions that have been played and not undone.
    pub fn played(&self) -> &[String] {
        &self.line.ids[..self.ply()]
    }

    /// The ids of the actions that `redo` would play, the next one first.
    pub fn undone(&self) -> impl Iterator<Item = &str> {
        self.line.ids[self.ply()..].iter().map(String::as_str)
    }

    /// The ids of the actions that had been played until changed rules stopped allowing them.
    pub fn set_aside(&self) -> &[String] {
        &self.line.ids[self.ply()..self.line.plies]
    }

    /// The action that a text names. If it is not legal, the fault says why.
    pub fn read(&self, text: &str) -> Result<Action> {
        let action = why::read(self.now(), text)?;
        self.check_not_over().map(|()| action)
    }

    pub(super) fn check_not_over(&self) -> Result<()> {
        match self.outcome() {
            None => Ok(()),
            Some(_) => Err(Fault::new(format!("the game is over: {}", self.status()))),
        }
    }

    /// Plays a legal action. The undone actions are forgotten, unless this is the first of them.
    pub fn play(&mut self, action: Action) -> Result<()> {
        self.check_not_over()?;
        let (ply, id) = (self.ply(), self.now().id(action));
        opening::play(&mut self.game, action)?;
        if self.line.ids.get(ply) != Some(&id) {
            self.line.ids.truncate(ply);
            self.line.ids.push(id);
            self.line.conceded = None;
        }
        self.others.branch();
        self.line.plies = ply + 1;
        Ok(())
    }

    /// Runs `work`, which only plays actions. If it fails, they are all taken back.
    pub(super) fn atomically(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (ply, plies) = (self.ply(), self.line.plies);
        let (undone, conceded) = (self.line.ids[ply..].to_vec(), self.line.conceded);
        work(self).or_else(|fault| {
            self.line.ids.splice(ply.., undone);
            (self.line.plies, self.line.conceded) = (plies, conceded);
            self.recover(ply, fault)
        })
    }

    /// Goes to the position after so many actions, or as near as the game reaches.
    pub fn seek(&mut self, ply: usize) -> Result<()> {
        let from = self.ply();
        self.step_to(ply).or_else(|fault| self.recover(from, fault))?;
        self.line.plies = self.ply();
        if let Some(conceded) = self.line.conceded.as_mut().filter(|_| ply != from) {
            conceded.is_undone = true;
        }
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
        // Stepping there replays actions, which would fail while Ctrl-C is still raised.
        interrupt::clear();
        self.step_to(ply).and(Err(fault))
    }

    /// Whether [`undo`](Self::undo) has anything to take back.
    pub fn can_undo(&self) -> bool {
        self.ply() > 0 || self.concession().is_some() || !self.others.earlier.is_empty()
    }

    /// Whether [`redo`](Self::redo) has anything to try.
    pub fn can_redo(&self) -> bool {
        let is_conceded = self.line.conceded.is_some_and(|it| it.is_undone && it.ply == self.ply());
        self.ply() < self.line.ids.len() || is_conceded || !self.others.later.is_empty()
    }

    /// Takes back a concession or an action, or at the start returns to the game that this one
    /// replaced. Tells whether there was any of these.
    pub fn undo(&mut self) -> Result<bool> {
        if self.concession().is_some() {
            self.line.conceded.iter_mut().for_each(|it| it.is_undone = true);
            return Ok(true);
        }
        match self.ply().checked_sub(1) {
            Some(ply) => self.seek(ply).map(|()| true),
            None => self.change_game(Direction::Back),
        }
    }

    /// Does again what [`undo`](Self::undo) took back, and tells whether there was anything. At the
    /// end of this game, it moves on to the game that replaced it.
    pub fn redo(&mut self) -> Result<bool> {
        let ply = self.ply();
        if let Some(conceded) =
            self.line.conceded.as_mut().filter(|it| it.is_undone && it.ply == ply)
        {
            conceded.is_undone = false;
            return Ok(true);
        }
        match self.seek(ply + 1) {
            Ok(()) if self.ply() > ply => Ok(true),
            Err(fault) if self.others.later.is_empty() => Err(fault),
            _ => self.change_game(Direction::Forward),
        }
    }

    /// What chance does, if it is to act. The seed decides, so undoing a roll does not change it.
    pub fn chance(&self) -> Option<Action> {
        let now = Some(self.now()).filter(|now| now.turn() == Some(Turn::Chance));
        let now = now.filter(|_| self.concession().is_none())?;
        let mut actions = now.actions().to_vec();
        actions.sort_by_cached_key(|&action| now.id(action));
        Dice::new(self.seed(), self.ply() as u64).pick(&actions)
    }

    /// Starts a new game.
    pub fn restart(&mut self, seed: u64) -> Result<()> {
        self.begin(Node::start(&self.variant.rules, seed)?, Line::new(seed, None));
        Ok(())
    }

    /// Starts a game from a FEN.
    pub fn set_fen(&mut self, text: &str) -> Result<()> {
        let (node, warnings) = fen::read_with_warnings(&self.variant.rules, text)?;
        self.warnings.extend(warnings);
        let line = Line::new(self.seed(), Some(node.position().clone()));
        self.begin(node, line);
        Ok(())
    }

    /// The position for the user to edit. Before the first action this is the position as it was
    /// set up, because the rules may already have changed the one in play.
    pub fn draft(&self) -> Result<Position> {
        let start = self.line.start.as_ref().filter(|_| self.ply() == 0);
        let mut draft = convert(start.unwrap_or(self.now().position()), &self.variant.rules)?;
        let flow = *draft.flow();
        draft.set_progress(flow.made, flow.left, flow.number, None);
        Ok(draft)
    }

    pub fn set_up(&mut self, position: Position) -> Result<()> {
        let node = Node::new(position.clone())?;
        self.begin(node, Line::new(self.seed(), Some(position)));
        Ok(())
    }

    /// What forbids an action, or what it does if it is legal.
    pub fn why(&self, text: &str) -> Result<String> {
        why::action(&self.game, text, Detail::Full)
    }

    /// How the game ended, or else what the last action did.
    pub fn why_over(&self) -> Result<String> {
        match self.concession() {
            Some(_) => Ok(self.status()),
            None => why::latest(&self.game, Detail::Full),
        }
    }
}
