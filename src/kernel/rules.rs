//! A game's rules, checked and sorted by the moment at which they apply.

use std::sync::{Arc, Mutex, PoisonError};

use super::action::Action;
use super::action_rule::ActionRule;
use super::bind::Binder;
use super::board::Board;
use super::condition::{Condition, Number};
use super::definition::{Army, PieceType};
use super::edit::Edit;
use super::fault::{Fault, Result};
use super::flow::Phase;
use super::meter::Meter;
use super::piece::{Kinds, Side};
use super::region::{Point, Region};
use super::route::Route;
use super::rule::{Ending, Rule, RuleId, Stage, Transform, in_group};
use super::schema::Schema;
use super::shape::Shape;
use super::tables::Tables;

/// The names that rules may use.
pub(super) struct Vocabulary {
    pub board: Board,
    pub schema: Schema,
    pub retired: Kinds,
    /// Those of a turn in their order, then the interludes.
    pub phases: Vec<Phase>,
    /// The stages, then the scripts' own events.
    pub events: Vec<String>,
    pub action_rules: Vec<String>,
    /// Rules that are gone, which those that remain may still name.
    pub removed: Vec<String>,
    pub variations: Vec<String>,
}

fn index_of<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a String> + Clone,
) -> Result<usize> {
    known.clone().position(|known| known == name).ok_or_else(|| Fault::unknown(what, name, known))
}

impl Vocabulary {
    pub fn phase(&self, name: &str) -> Result<u8> {
        Ok(index_of("phase", name, self.phases.iter().map(|phase| &phase.name))? as u8)
    }

    pub fn event(&self, name: &str) -> Result<usize> {
        index_of("stage or event", name, self.events.iter())
    }

    pub fn variation(&self, tag: &str) -> Result<u8> {
        Ok(index_of("variation", tag, self.variations.iter())? as u8 + 1)
    }

    pub fn ways_named(&self, name: &str) -> Result<Vec<bool>> {
        // No name covers the null move, which comes last.
        let covered: Vec<bool> = self
            .action_rules
            .iter()
            .map(|action_rule| in_group(action_rule, name))
            .chain([false])
            .collect();
        if !covered.contains(&true) && !self.removed.iter().any(|rule| in_group(rule, name)) {
            return Err(Fault::unknown("action", name, &self.action_rules));
        }
        Ok(covered)
    }
}

/// A rule that applies where its condition holds.
#[derive(Clone)]
pub(super) struct Clause<T = ()> {
    pub rule: RuleId,
    pub when: Condition,
    /// Its condition names a phase, so it is not kept out of interludes.
    pub anywhere: bool,
    pub then: T,
}

/// Rules that can be judged before the actions are generated, and those that cannot.
pub(super) struct Staged<T> {
    pub early: Vec<T>,
    pub late: Vec<T>,
}

impl<T> Default for Staged<T> {
    fn default() -> Self {
        Self { early: Vec::new(), late: Vec::new() }
    }
}

#[derive(Clone)]
pub(super) struct Judgement {
    pub rule: RuleId,
    pub ending: Ending,
    /// It only fires on a side with no action.
    pub needs_stuck: bool,
    /// It cannot be told from the position alone.
    pub reads_action: bool,
}

/// The rules by sort, each in the order declared.
#[derive(Default)]
pub(super) struct Book {
    pub routes: Vec<Route>,
    pub forbids: Vec<Clause>,
    pub watches: Vec<(Point, Region)>,
    pub compels: Vec<Clause>,
    pub transforms: Vec<(RuleId, Transform)>,
    pub variations: Vec<Clause<u8>>,
    pub insteads: Vec<Clause<Arc<Edit>>>,
    /// By event.
    pub triggers: Vec<Vec<Clause<Arc<Edit>>>>,
    pub endings: Staged<Judgement>,
    pub counted: Vec<Judgement>,
    pub cuts: Staged<Clause>,
    pub extras: Vec<(RuleId, Number)>,
    pub shelters: Vec<Region>,
    pub hints: Vec<Number>,
    pub shapes: Vec<Shape>,
    /// Whether a rule other than a counted ending can tell what went before.
    pub needs_history: bool,
}

/// All that stays the same throughout a game.
pub struct Rules {
    pub(super) words: Vocabulary,
    pub(super) book: Book,
    pub(super) list: Vec<Rule>,
    pub(super) pieces: Vec<PieceType>,
    pub(super) armies: [Army; 2],
    pub(super) side_names: [String; 2],
    pub(super) superseded: Vec<Rule>,
    pub(super) hands: Option<String>,
    pub(super) main_phase: u8,
    pub(super) royal: Region,
    pub(super) royal_kinds: Kinds,
    /// The routes that each phase tries one by one, by index.
    pub(super) separate_routes: Vec<Vec<usize>>,
    /// The routes that give check and that no table describes.
    pub(super) irregular_attacks: Vec<usize>,
    pub(super) meter: Meter,
    pub(super) tables: Mutex<Vec<Arc<Tables>>>,
}

impl Rules {
    /// The board at the start.
    pub fn board(&self) -> &Board {
        &self.words.board
    }

    pub fn schema(&self) -> &Schema {
        &self.words.schema
    }

    pub fn pieces(&self) -> &[PieceType] {
        &self.pieces
    }

    pub fn piece(&self, kind: super::Kind) -> Option<&PieceType> {
        self.pieces.iter().find(|piece| piece.kind == kind)
    }

    /// What people call a side in this game. Programs use [`Side::name`].
    pub fn side_name(&self, side: Side) -> &str {
        &self.side_names[side.index()]
    }

    pub fn army(&self, side: Side) -> &Army {
        &self.armies[side.index()]
    }

    /// The rules that one script declared and a later one removed or replaced.
    pub fn superseded(&self) -> &[Rule] {
        &self.superseded
    }

    /// What the game calls a side's hand, if it has hands.
    pub fn hands(&self) -> Option<&str> {
        self.hands.as_deref()
    }

    pub fn phases(&self) -> &[Phase] {
        &self.words.phases
    }

    /// The kinds that can be in check.
    pub fn royal_kinds(&self) -> Kinds {
        self.royal_kinds
    }

    /// Every rule, in the order declared, with its names bound and its exceptions worked in.
    pub fn iter(&self) -> impl Iterator<Item = (RuleId, &Rule)> {
        // The last is the null move, which is no rule of the game.
        (0..).map(RuleId).zip(&self.list[..self.list.len() - 1])
    }

    pub fn rule(&self, id: RuleId) -> &Rule {
        &self.list[id.index()]
    }

    pub fn action_rule(&self, action: Action) -> &ActionRule {
        &self.route(action).action_rule
    }

    /// The rule that offers an action.
    pub fn rule_of(&self, action: Action) -> RuleId {
        self.route(action).rule
    }

    pub fn hints(&self) -> &[Number] {
        &self.book.hints
    }

    pub fn meter(&self) -> &Meter {
        &self.meter
    }

    pub(super) fn route(&self, action: Action) -> &Route {
        &self.book.routes[usize::from(action.action_rule)]
    }

    pub(super) fn triggers(&self, stage: Stage) -> &[Clause<Arc<Edit>>] {
        &self.book.triggers[stage as usize]
    }

    pub(super) fn variation_tag(&self, action: Action) -> Option<&str> {
        Some(&self.words.variations[usize::from(action.variation.checked_sub(1)?)])
    }

    pub(super) fn tables(&self, board: Board) -> Arc<Tables> {
        const KEPT: usize = 8;
        let mut known = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(tables) = known.iter().find(|tables| tables.board == board) {
            return tables.clone();
        }
        known.truncate(KEPT);
        let tables = Arc::new(Tables::new(self, board));
        known.push(tables.clone());
        tables
    }

    /// Runs a part of a rule, so that a failure has its place and a profile its time.
    #[inline]
    pub(super) fn under<T>(&self, rule: RuleId, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let timer = self.meter.start();
        let result = work();
        if let Some(timer) = timer {
            self.meter.stop(rule, timer);
        }
        result.map_err(|fault| self.blame(rule, fault))
    }

    #[cold]
    fn blame(&self, rule: RuleId, fault: Fault) -> Fault {
        let rule = self.rule(rule);
        if fault.notes().is_empty() {
            fault.with_note(format!("in the rule `{}`", rule.name))
        } else {
            fault
        }
        .at(rule.place.clone())
    }

    fn binder(&self) -> Binder<'_> {
        Binder { words: &self.words, shapes: None, parts: 0 }
    }

    /// Readies a region that was put together during play. Likewise the next three.
    pub fn bind_region(&self, mut region: Region) -> Result<Region> {
        self.binder().region(&mut region).map(|_| region)
    }

    pub fn bind_condition(&self, mut condition: Condition) -> Result<Condition> {
        self.binder().condition(&mut condition).map(|_| condition)
    }

    pub fn bind_number(&self, mut number: Number) -> Result<Number> {
        self.binder().number(&mut number).map(|_| number)
    }

    pub fn bind_edit(&self, mut edit: Edit) -> Result<Edit> {
        self.binder().edit(&mut edit).map(|_| edit)
    }
}
