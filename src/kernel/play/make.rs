//! Makes an action: takes it through its stages, and runs the triggers that wait at each.

use std::sync::Arc;

use crate::kernel::board::{Board, Side};
use crate::kernel::compile::{Clause, Plan, Rules};
use crate::kernel::effort::Nested;
use crate::kernel::fault::Result;
use crate::kernel::movegen::{Context, Position};
use crate::kernel::rules::{Edit, Stage};
use crate::kernel::state::{Action, Details, Entry, Piece};

impl Position {
    /// An empty board, with White to move and every variable at its first value.
    pub fn empty(rules: &Arc<Rules>, board: Board) -> Self {
        Self::new(rules, board, |position, rules, action, details, stage| match stage {
            Some(stage) => position.make(rules, action, details, stage),
            None => position.make_fully(rules, action, details),
        })
    }

    /// Plays an action up to and including `last`, and leaves the turn as it is.
    pub(super) fn make(
        &mut self,
        rules: &Rules,
        action: Action,
        details: Option<&Details>,
        last: Stage,
    ) -> Result<()> {
        self.effects.clear();
        (self.effects.action, self.effects.details) = (Some(action), details.cloned());
        if action.is_capture() {
            self.note_victims(action, details);
        }
        self.effects.fired.push(rules.rule_of(action));
        self.links.end_fleeting();
        let plan = rules.plan(action);
        let (mut triggers, side) = (plan.triggers.iter().peekable(), action.side);
        while let Some((_, trigger)) = triggers.next_if(|(stage, _)| *stage == Stage::Before) {
            self.fire_all(rules, std::slice::from_ref(trigger), side)?;
        }
        if last > Stage::Before {
            self.move_and_capture(rules, plan, action)?;
        }
        for (_, trigger) in triggers.take_while(|(stage, _)| *stage <= last) {
            self.fire(rules, trigger, side)?;
        }
        Ok(())
    }

    /// Lists the victims before anything moves, beginning with the one that the action holds.
    #[inline]
    fn note_victims(&mut self, action: Action, details: Option<&Details>) {
        let others = details.iter().flat_map(|it| &it.victims).filter(|&&it| it != action.victim);
        for &square in std::iter::once(&action.victim).chain(others) {
            let victim = self.piece(square).map(|piece| (square, piece));
            self.effects.victims.extend(victim);
        }
    }

    /// Plays an action and goes on to the next decision, without judging whether the game is over.
    fn make_fully(
        &mut self,
        rules: &Rules,
        action: Action,
        details: Option<&Details>,
    ) -> Result<()> {
        let entry = Entry { key: self.key(), placement: self.placement, action };
        self.history.push(entry);
        self.make(rules, action, details, Stage::After)?;
        self.count_action(rules)?;
        self.prepare(rules)?;
        if self.cut_short(rules, &rules.sorted.cuts.early, None)? {
            self.prepare(rules)?;
        }
        Ok(())
    }

    /// The heart of an action: its own effect, or its piece's going to the target.
    #[inline(always)]
    fn move_and_capture(&mut self, rules: &Rules, plan: &Plan, action: Action) -> Result<()> {
        let (compiled, side) = (rules.compiled(action), action.side);
        // A trigger has changed the board, for which the action's squares mean nothing.
        if self.effects.action.is_none() {
            return Ok(());
        }
        for instead in &plan.insteads {
            if self.fire(rules, instead, side)? {
                return Ok(());
            }
        }
        rules.under(compiled.rule, || {
            if action.is_drop() {
                self.add_to_hand(side, action.kind, -1)?;
            }
            match &compiled.action_rule.effect {
                Some(effect) => effect.apply(self, side)?,
                None => {
                    for index in 0..self.effects.victims.len() {
                        let (square, _) = self.effects.victims[index];
                        self.remove(square);
                    }
                    match (action.from(), action.to(), action.kind()) {
                        (Some(from), Some(to), _) if from != to => self.move_piece(from, to)?,
                        (None, Some(to), Some(kind)) => {
                            self.land(to, Piece::new(Some(side), kind))?
                        }
                        _ => {}
                    }
                }
            }
            let Some(becomes) = action.becomes().filter(|_| self.effects.action.is_some()) else {
                return Ok(());
            };
            let offering =
                plan.transforms.iter().find(|(_, transform)| transform.into.contains(&becomes));
            self.effects.fired.extend(offering.map(|(rule, _)| *rule));
            self.alter(action.to().unwrap_or(action.from), |piece| piece.kind = becomes)
        })
    }

    /// Makes a rule's edit if its condition holds, and tells whether it did.
    #[inline(always)]
    fn fire(&mut self, rules: &Rules, clause: &Clause<Arc<Edit>>, side: Side) -> Result<bool> {
        rules.under(clause.rule, || {
            let fires = clause.when.holds(&Context::new(self, side))?;
            if fires {
                self.effects.fired.push(clause.rule);
                clause.then.apply(self, side)?;
            }
            Ok(fires)
        })
    }

    /// Runs the triggers of a stage, on behalf of a side.
    #[inline(always)]
    pub(super) fn run(&mut self, rules: &Rules, stage: Stage, side: Side) -> Result<()> {
        match rules.triggers(stage) {
            [] => Ok(()),
            triggers => self.fire_all(rules, triggers, side),
        }
    }

    #[inline(never)]
    fn fire_all(&mut self, rules: &Rules, all: &[Clause<Arc<Edit>>], side: Side) -> Result<()> {
        all.iter().try_for_each(|trigger| self.fire(rules, trigger, side).map(drop))
    }

    /// Runs the triggers that wait for an event, on behalf of a side.
    pub fn announce(&mut self, event: &str, side: Side) -> Result<()> {
        let (rules, _nested) = (self.rules.clone(), Nested::enter()?);
        self.fire_all(&rules, &rules.sorted.triggers[rules.vocabulary.event(event)?], side)
    }
}
