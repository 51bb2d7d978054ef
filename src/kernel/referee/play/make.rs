//! Makes an action: takes it through its stages, and runs the triggers that wait at each.

use std::hint::cold_path;
use std::sync::Arc;

use super::history::Entry;
use crate::fault::Result;
use crate::kernel::board::Side;
use crate::kernel::effort::Nested;
use crate::kernel::referee::compile::{Clause, Plan, Rules};
use crate::kernel::referee::movegen::{Context, Position};
use crate::kernel::referee::rules::{Edit, Stage};
use crate::kernel::state::{Action, Details, Occupant, Piece};

impl Position {
    /// Plays an action up to and including `last`, and leaves the turn as it is.
    pub(in crate::kernel) fn make(
        &mut self,
        rules: &Rules,
        action: Action,
        details: Option<&Details>,
        last: Stage,
    ) -> Result<()> {
        self.effects.clear();
        self.effects.action = Some(action);
        if details.is_some() {
            cold_path();
            self.effects.details = details.cloned();
        }
        if action.is_capture() {
            self.note_victims(action, details);
        }
        let plan = rules.plan(action);
        self.effects.fired.push(plan.rule);
        self.end_fleeting_links();
        self.fire_all(rules, &plan.before, action.side)?;
        // A trigger may have changed the board, for which the action's squares then mean nothing.
        if last > Stage::Before && self.effects.action.is_some() {
            self.move_and_capture(rules, plan, action)?;
        }
        for (stage, trigger) in &plan.triggers {
            if *stage <= last {
                self.fire(rules, trigger, action.side)?;
            }
        }
        Ok(())
    }

    /// Lists the victims before anything moves, beginning with the one that the action holds.
    #[inline(never)]
    fn note_victims(&mut self, action: Action, details: Option<&Details>) {
        let others = details.iter().flat_map(|it| &it.victims).filter(|&&it| it != action.victim);
        for &square in std::iter::once(&action.victim).chain(others) {
            let victim = self.piece(square).map(|piece| (square, piece));
            self.effects.victims.extend(victim);
        }
    }

    /// Plays an action and goes on to the next decision, without judging whether the game is over.
    pub(in crate::kernel) fn make_fully(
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
        if self.cut_short(rules, &rules.sorted.early.cuts, None)? {
            self.prepare(rules)?;
        }
        Ok(())
    }

    /// The heart of an action: its own effect, or its piece's going to the target.
    #[inline(always)]
    fn move_and_capture(&mut self, rules: &Rules, plan: &Plan, action: Action) -> Result<()> {
        let side = action.side;
        let mover = action.becomes().map(|_| match action.from() {
            Some(from) => self.occupant(from),
            None => Occupant::new(Some(side), action.kind),
        });
        let mut is_replaced = false;
        for instead in &plan.insteads {
            cold_path();
            is_replaced = is_replaced || self.fire(rules, instead, side)?;
        }
        rules.under(
            plan.rule,
            #[inline(always)]
            || {
                if !is_replaced {
                    self.take_effect(action, plan.effect.as_ref())?;
                }
                match mover {
                    Some(mover) => self.promote(plan, action, mover),
                    None => Ok(()),
                }
            },
        )
    }

    #[inline(always)]
    fn take_effect(&mut self, action: Action, effect: Option<&Edit>) -> Result<()> {
        let side = action.side;
        if action.is_drop() {
            cold_path();
            self.add_to_hand(side, action.kind, -1)?;
        }
        if let Some(effect) = effect {
            cold_path();
            return effect.apply(self, side);
        }
        for index in 0..self.effects.victims.len() {
            let (square, _) = self.effects.victims[index];
            self.remove(square);
        }
        match (action.from(), action.to(), action.kind()) {
            (Some(from), Some(to), _) if from != to => self.move_piece(from, to),
            (None, Some(to), Some(kind)) => self.land(to, Piece::new(Some(side), kind)),
            _ => Ok(()),
        }
    }

    /// Changes the kind of the piece that has acted, wherever an effect has left it. It stood as
    /// `mover` before the action.
    #[inline(never)]
    fn promote(&mut self, plan: &Plan, action: Action, mover: Occupant) -> Result<()> {
        // Once an effect has changed the board, the action's squares mean nothing.
        let ends = self.effects.action.map_or([None; 2], |it| [it.to(), it.from()]);
        let moved = &self.effects.moved;
        let target = ends[0].filter(|to| moved.contains(to));
        let mut places = target.into_iter().chain(ends[1]).chain(moved.iter().copied());
        let place = places.find(|&square| self.occupant(square) == mover).or(target);
        let offering = plan.transforms.iter().find(|(_, it)| it.into.contains(&action.becomes));
        self.effects.fired.extend(offering.map(|(rule, _)| *rule));
        place.map_or(Ok(()), |square| self.alter(square, |piece| piece.kind = action.becomes))
    }

    /// Makes a rule's edit if its condition holds, and tells whether it did.
    #[inline(always)]
    fn fire(&mut self, rules: &Rules, clause: &Clause<Arc<Edit>>, side: Side) -> Result<bool> {
        rules.under(
            clause.rule,
            #[inline(always)]
            || {
                let fires = clause.when.constant() == Some(true)
                    || clause.when.holds(&Context::new(self, side))?;
                if fires {
                    self.effects.fired.push(clause.rule);
                    clause.then.apply(self, side)?;
                }
                Ok(fires)
            },
        )
    }

    /// Runs the triggers of a stage, on behalf of a side.
    #[inline(always)]
    pub fn run(&mut self, rules: &Rules, stage: Stage, side: Side) -> Result<()> {
        self.fire_all(rules, rules.triggers(stage), side)
    }

    #[inline(always)]
    fn fire_all(&mut self, rules: &Rules, all: &[Clause<Arc<Edit>>], side: Side) -> Result<()> {
        for trigger in all {
            self.fire(rules, trigger, side)?;
        }
        Ok(())
    }

    /// Runs the triggers that wait for an event, on behalf of a side.
    pub fn announce(&mut self, event: &str, side: Side) -> Result<()> {
        let (rules, _nested) = (self.rules.clone(), Nested::enter()?);
        self.fire_all(&rules, &rules.sorted.triggers[rules.vocabulary.event(event)?], side)
    }
}
