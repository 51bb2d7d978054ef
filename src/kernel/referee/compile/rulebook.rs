//! A game's rules, checked and ready for play.

use std::hint::cold_path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::action::CompiledAction;
use super::bounds::threat_zone;
use super::fold::Folded;
use super::offer::Offer;
use super::plan::Plans;
use super::side_effects::{exposed_kinds, keeps_its_pieces};
use super::sorting::{Clause, Sorted};
use super::tables::Tables;
use super::vocabulary::Vocabulary;
use crate::fault::{Fault, Place, Result};
use crate::kernel::board::{Board, Side, Square};
use crate::kernel::effort;
use crate::kernel::referee::rules::{
    ActionRule, Body, Condition, Edit, Part, PartMut, Phase, Region, Rule, Stage,
};
use crate::kernel::state::{Action, Kind, Kinds, Opaque, RuleId, Schema};

/// The most regions, conditions, numbers and edits in a game's rules.
const MAX_PARTS: usize = 30_000;
/// Each kind gets a [`Plan`] for each action rule that moves it, with its own copy of the rules.
const MAX_PLANNED_PARTS: usize = 2_000_000;

/// All that stays the same throughout a game.
pub struct Rules {
    /// What they were compiled from.
    pub source: Opaque,
    /// The name and the line of each rule, for a fault in it.
    origins: Vec<(String, Option<Place>)>,
    pub vocabulary: Vocabulary,
    pub sorted: Sorted,
    pub(in crate::kernel) folded: Folded,
    pub(in crate::kernel) main_phase: u8,
    /// For each phase, its action rules in the order in which they are asked.
    pub(in crate::kernel) by_phase: Vec<Vec<usize>>,
    /// For each action rule and kind.
    pub(super) plans: Vec<OnceLock<Box<Plans>>>,
    /// The pieces that can be in check.
    pub(in crate::kernel) royal: Region,
    pub(in crate::kernel) royal_kinds: Kinds,
    /// The pieces that the check and pin masks are about: all that are royal or that a move could
    /// make so, and those that a rule forbids leaving attacked.
    pub(in crate::kernel) guarded: Region,
    pub(super) guarded_kinds: Kinds,
    /// Whether an attack on a guarded piece is always check.
    pub(in crate::kernel) guards_exactly: bool,
    /// The action rules that attack in ways that no table describes, each with its [`threat_zone`].
    pub irregular_attacks: Vec<(usize, Region)>,
    /// Whether the legal actions bear on nothing but the end of a game that has none.
    pub(in crate::kernel) may_defer: bool,
    /// The tables for the sizes of board that have been used lately. The box tells the compiler that no
    /// other field changes behind a reference.
    tables: Box<Mutex<Vec<Arc<Tables>>>>,
}

impl Rules {
    /// `list` has the game's rules, each bound to the vocabulary and with the exceptions to it
    /// worked into its condition, and then the null move.
    pub fn compile(source: Opaque, vocabulary: Vocabulary, list: Vec<Rule>) -> Result<Arc<Self>> {
        let main_phase = vocabulary.phase(Phase::MAIN)?;
        let (mut sorted, mut folded) = fold_and_sort(&list, &vocabulary)?;
        let royal_kinds = Rule::royal_kinds(&list) & vocabulary.schema.kinds;
        let royal = sorted.royals.drain(..).reduce(Region::or).unwrap_or(Region::NOWHERE);
        let is_steady = keeps_its_pieces(&royal, royal_kinds, vocabulary.schema.has_hands);
        let watched = sorted
            .forbids
            .iter()
            .fold(Kinds::NONE, |all, it| all | watched_by(Part::Condition(&it.when)));
        let guards_royals_alone = is_steady && watched.is_empty();
        let guarded_kinds = royal_kinds | watched;
        let is_irregular = |it: &&CompiledAction| {
            it.action_rule.gives_check()
                && (!it.in_attack_table || it.action_rule.captures_further())
        };
        let irregular = sorted.actions.iter().filter(is_irregular);
        let mut irregular_attacks: Vec<_> =
            irregular.map(|it| (it.index, threat_zone(it, guarded_kinds))).collect();
        for (_, zone) in &mut irregular_attacks {
            folded.add(PartMut::Region(zone), &vocabulary.board)?;
        }
        let mut rules = Self {
            source,
            main_phase,
            by_phase: vec![Vec::new(); vocabulary.phases.len()],
            plans: (0..sorted.actions.len() * vocabulary.schema.kinds.len().max(1))
                .map(|_| OnceLock::new())
                .collect(),
            guarded: if guards_royals_alone {
                royal.clone()
            } else {
                royal.clone().or(Region::Kinds(guarded_kinds))
            },
            guards_exactly: guards_royals_alone && sorted.shelters.is_empty(),
            irregular_attacks,
            tables: Box::default(),
            may_defer: vocabulary.board.has_two_sides()
                && sorted.late.cuts.is_empty()
                && sorted.triggers[Stage::Outcome as usize].is_empty()
                && sorted.late.endings.iter().all(|ending| ending.needs_stuck),
            origins: list.into_iter().map(|rule| (rule.name, rule.place)).collect(),
            vocabulary,
            sorted,
            folded,
            royal,
            royal_kinds,
            guarded_kinds,
        };
        rules.make_offers()?;
        Ok(Arc::new(rules))
    }

    /// Puts the action rules of each phase in order, and gives each its rivals and its offers.
    fn make_offers(&mut self) -> Result<()> {
        // The last is the null move, which is never generated.
        let mut order: Vec<usize> = (0..self.sorted.actions.len() - 1).collect();
        order.sort_by_cached_key(|&index| !self.sorted.actions[index].is_standing());
        for index in order {
            let (actions, compiled) = (&self.sorted.actions, &self.sorted.actions[index]);
            let compels = self.compels_for(compiled);
            let mut offers: Vec<_> =
                compiled.kinds().map(|it| Offer::new(self, compiled, it)).collect();
            for region in offers.iter_mut().flat_map(Offer::regions) {
                self.folded.add(PartMut::Region(region), &self.vocabulary.board)?;
            }
            let earlier = &mut self.by_phase[usize::from(*compiled.action_rule.phase.get())];
            let rivals = earlier
                .iter()
                .copied()
                .filter(|&it| compiled.is_rivalled_by(&actions[it]))
                .collect();
            earlier.push(index);
            let compiled = &mut self.sorted.actions[index];
            compiled.is_compelled = compels.iter().all(|it| *it == Some([Condition::ALWAYS; 2]));
            (compiled.offers, compiled.rivals, compiled.compels) = (offers, rivals, compels);
        }
        Ok(())
    }

    /// The board at the start.
    pub fn board(&self) -> &Board {
        &self.vocabulary.board
    }

    pub fn schema(&self) -> &Schema {
        &self.vocabulary.schema
    }

    pub fn phases(&self) -> &[Phase] {
        &self.vocabulary.phases
    }

    pub(in crate::kernel) fn phase(&self, index: u8) -> &Phase {
        &self.phases()[usize::from(index)]
    }

    /// The kinds that can be in check.
    pub fn royal_kinds(&self) -> Kinds {
        self.royal_kinds
    }

    pub fn compiled(&self, action: Action) -> &CompiledAction {
        &self.sorted.actions[usize::from(action.action_rule)]
    }

    /// The rule that offers an action, folded.
    pub(in crate::kernel) fn offering(&self, action: Action) -> &ActionRule {
        &self.compiled(action).action_rule
    }

    /// The rule that offers an action.
    pub fn rule_of(&self, action: Action) -> RuleId {
        self.compiled(action).rule
    }

    pub fn null_move(&self, side: Side) -> Action {
        Action::new(self.sorted.actions.len() - 1, side, Kind::NONE, Square::NONE)
    }

    /// Whether an action is a move that comes back to its origin and changes nothing.
    pub fn is_pass(&self, action: Action) -> bool {
        action.from().is_some_and(|from| from == action.to)
            && !action.is_capture()
            && action.becomes().is_none()
            && self.offering(action).is_ordinary()
    }

    pub(in crate::kernel) fn triggers(&self, stage: Stage) -> &[Clause<Arc<Edit>>] {
        &self.sorted.triggers[stage as usize]
    }

    /// Whether a counted ending matters even to perft, as a trigger may have play go on from it.
    pub fn always_counts(&self) -> bool {
        !self.triggers(Stage::Outcome).is_empty()
    }

    pub(in crate::kernel) fn tables(&self, board: Board) -> Arc<Tables> {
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

    /// Runs a part of a rule, so that a failure gets the rule's line and a profile gets its time.
    #[inline(always)]
    pub fn under<T>(&self, rule: RuleId, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let stopwatch = effort::STOPWATCH.get();
        if let Some(stopwatch) = stopwatch {
            cold_path();
            (stopwatch.start)();
        }
        let result = work();
        if let Some(stopwatch) = stopwatch {
            cold_path();
            (stopwatch.stop)(rule.index());
        }
        result.map_err(|fault| self.blame(rule, fault))
    }

    #[cold]
    fn blame(&self, rule: RuleId, mut fault: Fault) -> Fault {
        let (name, place) = &self.origins[rule.index()];
        if fault.notes().is_empty() {
            fault = fault.with_note(format!("in the rule `{name}`"));
        }
        fault.at(place.clone())
    }
}

fn fold_and_sort(list: &[Rule], vocabulary: &Vocabulary) -> Result<(Sorted, Folded)> {
    let triggers = vec![Vec::new(); vocabulary.events.len()];
    let (mut sorted, mut folded) = (Sorted { triggers, ..Sorted::default() }, Folded::default());
    let (mut parts, mut plans) = (0, 0);
    for (id, rule) in (0..).map(RuleId).zip(list) {
        let mut add = || {
            parts += Part::of_rule(&rule.body).into_iter().map(Part::size).sum::<usize>();
            plans += if let Body::Action(it) = &rule.body { it.pieces.len() } else { 0 };
            if parts > MAX_PARTS || parts * plans > MAX_PLANNED_PARTS {
                return Err(too_many_parts());
            }
            let mut body = rule.body.clone();
            for part in PartMut::of_rule(&mut body) {
                folded.add(part, &vocabulary.board)?;
            }
            sorted.add(id, rule, body, vocabulary)
        };
        add().map_err(|fault| fault.at(rule.place.clone()))?;
    }
    Ok((sorted, folded))
}

/// The kinds that a part of a rule asks about being left attacked.
fn watched_by(part: Part<'_>) -> Kinds {
    let own = if let Part::Condition(it) = part { exposed_kinds(it) } else { None };
    part.children().into_iter().fold(own.unwrap_or_default(), |all, it| all | watched_by(it))
}

pub fn too_many_parts() -> Fault {
    Fault::new("with this rule, the game's rules are too large")
        .with_help("use fewer rules, or simpler ones")
}
