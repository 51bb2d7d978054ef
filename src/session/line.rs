//! Stores a game as its start and its actions' ids, so that it can be replayed under other rules.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::concession::Conceded;
use super::proposal::Proposal;
use super::{opening, why};
use crate::game::Game;
use crate::kernel::{Action, Fault, Node, Position, Result};
use crate::notation::convert::convert;
use crate::notation::{fen, san};
use crate::record::Annotations;
use crate::script::{Variant, interrupt};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Line {
    pub seed: u64,
    /// A start other than the script's, as the user gave it and before any rule has acted on it.
    #[serde(skip)]
    pub start: Option<Position>,
    /// The same start as a FEN. It is set only while the line is being stored or read back.
    pub fen: Option<String>,
    /// The actions that were played, then those that were undone.
    pub ids: Vec<String>,
    /// How many of them are not undone. The present rules may allow fewer to be played.
    pub plies: usize,
    pub annotations: Annotations,
    pub conceded: Option<Conceded>,
    pub proposal: Option<Proposal>,
    /// How many actions it took over from the game that it branched from.
    pub fork: usize,
    /// The file that the game was opened from, or last saved in.
    pub file: Option<PathBuf>,
    /// Whether it took the place of a game whose start did not suit the rules.
    pub is_stand_in: bool,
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
    pub fn new(seed: u64, start: Option<Position>) -> Self {
        Self { seed, start, ..Self::default() }
    }

    pub fn is_set_up(&self) -> bool {
        self.start.is_some() || self.fen.is_some()
    }

    /// Whether the game has an action or a concession, or belongs to a file.
    pub fn is_begun(&self) -> bool {
        !self.ids.is_empty() || self.conceded.is_some() || self.file.is_some()
    }

    /// The line with its start as a FEN, which can be serialized.
    pub fn stored(&self) -> Result<Self> {
        let fen = self.start.as_ref().map(fen::write).transpose()?.or(self.fen.clone());
        Ok(Self { start: None, fen, ..self.clone() })
    }

    /// Plays it under these rules, as far as they allow. It fails if they cannot take its start.
    pub fn replay(&mut self, variant: &Variant) -> Result<(Game, Replayed)> {
        let start = match (&self.start, &self.fen) {
            (Some(start), _) => Node::new(convert(start, &variant.rules)?)?,
            (None, Some(text)) => fen::read(&variant.rules, text)?,
            (None, None) => Node::start(&variant.rules, self.seed)?,
        };
        let mut game = Game::new(start);
        let stopped =
            (0..self.plies.min(self.ids.len())).try_for_each(|_| self.play_next(&mut game)).err();
        interrupt::check()?;
        if self.fen.take().is_some() {
            self.start = Some(game.start().position().clone());
        }
        self.plies = self.plies.min(self.ids.len());
        let replayed = Replayed { played: game.actions().len(), total: self.plies, stopped };
        Ok((game, replayed))
    }

    /// Plays the action that comes after those of `game`. One that a record's reader has set aside
    /// may still be in SAN, and gets its id now.
    pub fn play_next(&mut self, game: &mut Game) -> Result<()> {
        interrupt::check()?;
        let (now, ply) = (game.now(), game.actions().len());
        let text = &self.ids[ply];
        // Read loosely, an id might name another action than the one that was played.
        let is_its_san = |&action: &Action| san::write(now, action).is_ok_and(|it| it == *text);
        let action = now.find(text).or_else(|| san::read(now, text).ok().filter(is_its_san));
        let action = action.ok_or_else(|| {
            why::explained(now, text, Fault::new(format!("`{text}` is no longer legal")))
        })?;
        let id = now.id(action);
        opening::play(game, action)?;
        self.annotations.rename(ply, text, &id);
        self.ids[ply] = id;
        Ok(())
    }
}
