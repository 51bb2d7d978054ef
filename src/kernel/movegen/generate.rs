//! The legal actions, found with the tables.
//!
//! The shared move table gives most moves, and most of those are known to be legal. Each other action
//! rule gives its [candidates](super::candidates). What is not yet known to be legal then goes through
//! `consider`, which asks its rule's condition and finds its promotions, and `add_if_legal`.

use std::convert::Infallible;

use smallvec::SmallVec;

use super::context::Context;
use super::list::{ActionList, MAX_ACTIONS, too_many_actions};
use super::position::Position;
use super::safety::Safety;
use crate::kernel::board::{Side, Square, members_of_word};
use crate::kernel::compile::{Legality, Moves};
use crate::kernel::fault::Result;
use crate::kernel::rules::{ActionRule, Mover};
use crate::kernel::state::{Action, Contents, Kinds};

impl Position {
    /// Adds the legal actions of each side that may act.
    pub(in crate::kernel) fn generate(&self, list: &mut ActionList) -> Result<()> {
        if self.is_simultaneous() {
            return Side::BOTH
                .into_iter()
                .try_for_each(|side| self.generate_for(side, list, Wanted::All));
        }
        self.generate_for(self.flow.side, list, Wanted::All)
    }

    pub(super) fn generate_for(
        &self,
        side: Side,
        list: &mut ActionList,
        wanted: Wanted,
    ) -> Result<()> {
        let (rules, context) = (&*self.rules, Context::new(self, side).without_action());
        let mut safety = Safety::default();
        safety.survey(&context)?;
        let mut generator = Generator { first: list.actions.len(), list, wanted, safety: &safety };
        if self.flow.phase == rules.main_phase {
            generator.add_table_moves(self, side)?;
            generator.judge_table_moves(&context)?;
        }
        for &index in &rules.separate_rules[usize::from(self.flow.phase)] {
            let compiled = &rules.sorted.actions[index];
            let ActionRule { mover, pieces, .. } = compiled.action_rule;
            // The clock's actions are listed once, with those of the side whose turn it is.
            if (mover == Mover::Clock && side != self.flow.side)
                || (mover == Mover::Hand && pieces.iter().all(|kind| self.in_hand(side, kind) == 0))
            {
                continue;
            }
            rules.under(compiled.rule, || {
                match compiled.position_condition.holds(&context)? {
                    true => context.each_candidate(index, &mut |context, action, may_repeat| {
                        generator.consider(context, action, may_repeat || compiled.overlaps)
                    }),
                    false => Ok(()),
                }
            })?;
        }
        (0..rules.sorted.compels.len()).try_for_each(|index| generator.compel(&context, index))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    All,
    /// Once there is an action, no rule need be asked about another.
    One,
    /// As `One`, and it may not be a variation.
    OnePlain,
}

struct Generator<'a> {
    wanted: Wanted,
    list: &'a mut ActionList,
    /// Where this side's actions start in the list.
    first: usize,
    safety: &'a Safety,
}

/// Parts the moves of one piece into those that are known to be legal, and the others.
#[inline(never)]
fn sort_moves(
    list: &mut ActionList,
    safety: &Safety,
    (moves, start): (&Moves, Action),
    armies: [u64; 2],
    contents: impl Fn(Square) -> Contents,
) {
    let may_leave = safety.may_leave(start.from);
    let Ok(()) = moves.each(start, armies, contents, |action, legality| {
        match legality == Legality::Legal && may_leave && safety.may_enter(action.to) {
            true => list.actions.push(*action),
            false => list.unchecked.push((*action, legality)),
        }
        Ok::<_, Infallible>(())
    });
}

impl Generator<'_> {
    /// Adds the moves of the table that are known to be legal, and sets the others aside.
    #[inline(never)]
    fn add_table_moves(&mut self, position: &Position, side: Side) -> Result<()> {
        let moves_of = position.tables.moves_by_kind(&position.rules, side);
        let (occupants, viewpoint) = (position.occupants.as_slice(), position.viewpoint(side));
        let contents = move |square: Square| viewpoint.sees(occupants[square.index()]);
        let (list, safety) = (&mut *self.list, self.safety);
        list.unchecked.clear();
        for (word, &friends) in position.set(side.index()).iter().enumerate() {
            let armies = [friends, position.sides_word(position.board().enemies(side), word)];
            let [origins, targets] = safety.doubts(word, position.words);
            for from in members_of_word(word, friends) {
                let kind = occupants[from.index()].kind();
                let moves = moves_of(kind, from)?;
                if moves.is_hemmed_in(armies[0], armies[1]) {
                    continue;
                }
                let start = Action::new(0, side, kind, from);
                // The usual case has a loop of its own, which asks nothing about each move.
                if moves.is_plain
                    && (origins >> (from.index() % 64) & 1) | (targets & moves.targets) == 0
                {
                    let Ok(()) = moves.each(start, armies, contents, |action, _| {
                        list.actions.push(*action);
                        Ok::<_, Infallible>(())
                    });
                } else {
                    sort_moves(list, safety, (moves, start), armies, contents);
                }
            }
            if list.actions.len() + list.unchecked.len() > MAX_ACTIONS {
                return Err(too_many_actions());
            }
        }
        Ok(())
    }

    /// Asks the rules about the moves that were set aside.
    fn judge_table_moves(&mut self, context: &Context<'_>) -> Result<()> {
        let position = context.position;
        for index in 0..self.list.unchecked.len() {
            let (action, legality) = self.list.unchecked[index];
            match legality {
                Legality::Legal | Legality::PseudoLegal => {
                    self.add_if_legal(context, action, false)?
                }
                Legality::Candidate | Legality::MayRepeat => {
                    let moves_of = position.tables.moves_by_kind(&position.rules, context.side);
                    let moves = moves_of(action.kind, action.from)?;
                    self.complete(context, action, moves, legality == Legality::MayRepeat)?
                }
                Legality::None => {}
            }
        }
        Ok(())
    }

    /// Asks a move of the table's own rule about it.
    fn complete(
        &mut self,
        context: &Context<'_>,
        action: Action,
        moves: &Moves,
        may_repeat: bool,
    ) -> Result<()> {
        let rules = &*context.position.rules;
        let compiled = rules.compiled(action);
        rules.under(compiled.rule, || {
            if let Some(region) =
                compiled.action_rule.to.as_ref().filter(|_| compiled.aims_per_piece)
            {
                let start =
                    Action { to: Square::NONE, victim: Square::NONE, argument: 0, ..action };
                if !region.contains(&context.with(start), action.to)? {
                    return Ok(());
                }
            }
            context.arrive(
                moves,
                action,
                &context.position.tables.all,
                may_repeat,
                &mut |context, action, may_repeat| self.consider(context, action, may_repeat),
            )
        })
    }

    /// Adds each legal form of a candidate: as it is, with its piece changed, and as a variation.
    #[inline]
    fn consider(&mut self, context: &Context<'_>, action: Action, may_repeat: bool) -> Result<()> {
        let rules = &*context.position.rules;
        if !rules.compiled(action).action_condition.holds(context)? {
            return Ok(());
        }
        let (plan, mut must_change, mut offered) = (rules.plan(action), false, Kinds::NONE);
        for (rule, transform) in &plan.transforms {
            let must = rules.under(*rule, || transform.must.holds(context))?;
            must_change |= must;
            if must || rules.under(*rule, || transform.may.holds(context))? {
                for &becomes in &transform.into {
                    if !offered.contains(becomes) {
                        offered = offered | becomes.into();
                        self.add_with_variations(
                            context,
                            Action { becomes, ..action },
                            may_repeat,
                        )?;
                    }
                }
            }
        }
        match (must_change, plan.variations.is_empty()) {
            (true, _) => Ok(()),
            (false, true) => self.add_if_legal(context, action, may_repeat),
            (false, false) => self.add_with_variations(context, action, may_repeat),
        }
    }

    fn add_with_variations(
        &mut self,
        context: &Context<'_>,
        action: Action,
        may_repeat: bool,
    ) -> Result<()> {
        let rules = &*context.position.rules;
        self.add_if_legal(context, action, may_repeat)?;
        for variation in &rules.plan(action).variations {
            if rules.under(variation.rule, || variation.when.holds(&context.with(action)))? {
                self.add_if_legal(
                    context,
                    Action { variation: variation.then, ..action },
                    may_repeat,
                )?;
            }
        }
        Ok(())
    }

    /// Adds an action unless a rule forbids it, or it is in the list already.
    #[inline(always)]
    fn add_if_legal(
        &mut self,
        context: &Context<'_>,
        action: Action,
        may_repeat: bool,
    ) -> Result<()> {
        let rules = &*context.position.rules;
        if self.wanted != Wanted::All
            && (self.list.actions.len() > self.first
                || (self.wanted == Wanted::OnePlain && action.variation != 0))
        {
            return Ok(());
        }
        let (context, plan) = (&context.with(action), rules.plan(action));
        let is_safe = plan.is_simple
            && self.safety.may_leave(action.from)
            && self.safety.may_enter(action.to);
        for forbid in if is_safe { &plan.forbids_if_safe } else { &plan.forbids } {
            if rules.under(forbid.rule, || forbid.when.holds(context))? {
                return Ok(());
            }
        }
        if may_repeat && self.has_already(context, action) {
            return Ok(());
        }
        self.list.push(rules, action, context.details)
    }

    /// Whether the list has the same action. Of two ways there, it keeps the one whose stops sort first.
    #[inline(never)]
    fn has_already(&mut self, context: &Context<'_>, action: Action) -> bool {
        let (rules, list) = (&*context.position.rules, &mut *self.list);
        let is_near = |it: &Action| it.to == action.to || it.to == it.from;
        let is_same = |it: &Action| {
            is_near(it) && rules.repeats((*it, list.details(rules, *it)), (action, context.details))
        };
        let Some(index) = list.actions[self.first..].iter().position(is_same) else { return false };
        let listed = list.actions[self.first + index];
        let is_better = listed.action_rule == action.action_rule
            && context
                .details
                .zip(list.details(rules, listed))
                .is_some_and(|(new, old)| new.via < old.via);
        if is_better {
            list.actions.remove(self.first + index);
        }
        !is_better
    }

    /// If some of the actions fit a rule that compels, takes away the others that it covers.
    fn compel(&mut self, context: &Context<'_>, index: usize) -> Result<()> {
        let (rules, list) = (&*context.position.rules, &mut *self.list);
        let (mut misfits, mut is_in_force) = (SmallVec::<[usize; 64]>::new(), false);
        rules.under(rules.sorted.compels[index].rule, || {
            for (place, &action) in list.actions.iter().enumerate().skip(self.first) {
                let Some(when) = &rules.plan(action).compels[index] else { continue };
                let ask = || when.holds(&context.considering(action, list.details(rules, action)));
                match when.constant().map_or_else(ask, Ok)? {
                    true => is_in_force = true,
                    false => misfits.push(place),
                }
            }
            Ok(())
        })?;
        if is_in_force {
            let (mut places, mut misfits) = (0.., misfits.into_iter().peekable());
            list.actions.retain(|_| places.next().and_then(|it| misfits.next_if_eq(&it)).is_none());
        }
        Ok(())
    }
}
