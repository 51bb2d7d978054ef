//! A game that can be stepped through, and that outlives changes to its rules.

use std::mem;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::concession::{Conceded, Concession};
use super::line::{Line, Replayed};
use super::opening::{self, Opening};
use super::proposal::Proposal;
use super::replaced::OtherGames;
use super::seats::Seating;
use super::{Seat, Viewer, why};
use crate::engine::dice::Dice;
use crate::game::{Game, Turn};
use crate::host;
use crate::kernel::{Action, Fault, Node, Position, Result};
use crate::notation::convert::convert;
use crate::notation::{fen, pgn};
use crate::record::{Annotations, SavedGame};
use crate::script::{LoadError, Spec, Variant, interrupt};

/// The side whose offer of a draw stands.
const DRAW_OFFER_TAG: &str = "DrawOffer";

/// A variant and a game of it. A method that fails has changed neither.
#[derive(Clone)]
pub struct Session {
    pub(super) variant: Variant,
    pub(super) files: Vec<PathBuf>,
    pub(super) game: Game,
    pub(super) line: Line,
    pub(super) others: OtherGames,
    pub(super) seating: Seating,
    /// Settings of options that the script lacks at present. They return with their options.
    pub(super) dormant: Vec<(String, String)>,
    /// How long the side that is to act has been thinking.
    pub(super) thinking: Duration,
    pub(super) warnings: Vec<Fault>,
}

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
        let end = game.now().position();
        let conceded = Concession::in_record(&annotations, end).map(|how| {
            annotations.conclude(&ids, pgn::UNFINISHED, "unterminated");
            Conceded { how, ply: ids.len(), is_undone: false }
        });
        let proposal =
            annotations.tag(DRAW_OFFER_TAG).and_then(|it| Proposal::from_tag(it, end.sides()));
        annotations.remove_tags(&[DRAW_OFFER_TAG]);
        let line = Line::new(seed, (!is_usual).then(|| start.clone()));
        let line = Line { plies: ids.len(), ids, annotations, conceded, proposal, ..line };
        let mut session = Self { warnings, ..Self::of(variant, game, line) };
        session.pose_puzzle().map(|()| session)
    }

    pub(super) fn from_line(variant: Variant, mut line: Line) -> Result<(Self, Replayed)> {
        let (game, replayed) = line.replay(&variant)?;
        Ok((Self::of(variant, game, line), replayed))
    }

    fn of(variant: Variant, game: Game, line: Line) -> Self {
        let files = variant.files.clone();
        let (others, seating, dormant, thinking, warnings) = Default::default();
        Self { variant, files, game, line, others, seating, dormant, thinking, warnings }
    }

    /// The game as a record, with its annotations and any actions that changed rules no longer
    /// allow.
    pub fn saved(&self) -> SavedGame {
        let mut saved = SavedGame::new(self.variant.clone(), self.seed(), self.game.clone());
        saved.annotations = self.line.annotations.clone();
        saved.set_aside = self.set_aside().to_vec();
        let (ids, end) = (&self.line.ids[..self.line.plies], self.now().position());
        if let Some(Conceded { how, .. }) = self.line.conceded.filter(|it| it.holds_at(ids.len())) {
            let (result, cause) = (how.outcome(end).to_string(), how.termination(end.board()));
            saved.annotations.conclude(ids, &result, &cause);
        }
        if let Some(offer) = self.proposal().filter(|_| self.is_draw_offered()) {
            saved.annotations.set_tag(DRAW_OFFER_TAG, offer.to_tag(end.sides()));
        }
        for side in self.sides().iter().filter(|&side| self.player_name(side).is_none()) {
            if let Seat::Engine(player) = self.seat(side) {
                saved.annotations.set_player(side, &format!("Heterodox {}", player.strength()));
            }
        }
        saved
    }

    /// As [`saved`](Self::saved). A guest does not get the seed, which may serve in other games.
    pub fn saved_for(&self, viewer: Viewer) -> SavedGame {
        let saved = self.saved();
        if viewer.is_guest() { SavedGame { seed: 0, ..saved } } else { saved }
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

    /// Why the first of the actions that are set aside cannot be played, if it cannot.
    pub fn obstacle(&self) -> Option<Fault> {
        self.set_aside().first()?;
        self.line.clone().play_next(&mut self.game.clone()).err()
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
        let side = action.side();
        let due = self.now().turn();
        let time_left =
            self.time_left(side).filter(|_| self.now().turn() == Some(Turn::Side(side)));
        opening::play(&mut self.game, action)?;
        if self.line.ids.is_empty() && self.annotations().known_tag("Date").is_none() {
            host::today().into_iter().for_each(|date| self.line.annotations.set_tag("Date", date));
        }
        if self.line.ids.get(ply) != Some(&id) {
            self.line.ids.truncate(ply);
            self.line.ids.push(id);
            self.line.conceded = None;
        }
        self.others.branch();
        self.line.plies = ply + 1;
        self.line.proposal.take_if(|it| !it.outlasts_action_by(side));
        // A side may withdraw while another's clock runs.
        if time_left.is_some() || self.now().turn() != due {
            self.thinking = Duration::ZERO;
        }
        time_left.into_iter().for_each(|left| self.press_clock(side, left));
        Ok(())
    }

    /// Runs `work`, which only plays actions. If it fails, they are all taken back.
    pub(super) fn atomically(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (ply, line, thinking) = (self.ply(), self.line.clone(), self.thinking);
        work(self).or_else(|fault| {
            (self.line, self.thinking) = (line, thinking);
            self.recover(ply, fault)
        })
    }

    /// Goes to the position after so many actions, or as near as the game reaches.
    pub fn seek(&mut self, ply: usize) -> Result<()> {
        let from = self.ply();
        self.step_to(ply).or_else(|fault| self.recover(from, fault))?;
        self.line.plies = self.ply();
        if ply != from {
            self.line.conceded.iter_mut().for_each(|it| it.is_undone = true);
            (self.line.proposal, self.thinking) = (None, Duration::ZERO);
        }
        Ok(())
    }

    fn step_to(&mut self, ply: usize) -> Result<()> {
        while self.ply() > ply {
            self.game.undo()?;
        }
        while self.ply() < ply.min(self.line.ids.len()) {
            self.line.play_next(&mut self.game)?;
        }
        Ok(())
    }

    /// Returns to where a failed step began, and hands on its fault.
    fn recover(&mut self, ply: usize, fault: Fault) -> Result<()> {
        // Stepping there replays actions, which would fail while Ctrl-C is still raised.
        interrupt::clear();
        self.step_to(ply).and(Err(fault))
    }

    /// What chance does, if it is to act. The seed decides, so undoing a roll does not change it.
    /// But once others have the game, or a link to it, each roll is fresh, so that nobody can foretell it.
    pub fn chance(&self) -> Option<Action> {
        let now = Some(self.now()).filter(|now| now.turn() == Some(Turn::Chance));
        let now = now.filter(|_| self.concession().is_none())?;
        let mut actions = now.actions().to_vec();
        actions.sort_by_cached_key(|&action| now.id(action));
        let seed = if self.is_shared() || self.identity().is_some() {
            host::entropy()
        } else {
            self.seed()
        };
        Dice::new(seed, self.ply() as u64).pick(&actions)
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
}
