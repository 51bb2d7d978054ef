//! An action's way through its stages.

use std::sync::Arc;

use super::action::Action;
use super::context::Context;
use super::edit::Edit;
use super::effort::Nested;
use super::fault::Result;
use super::history::Entry;
use super::piece::{Piece, Side};
use super::plan::Plan;
use super::position::Position;
use super::rule::Stage;
use super::rules::{Clause, Rules};

impl Position {
    /// Plays an action up to and including `last`, and leaves the turn as it is.
    pub(super) fn perform(
        &mut self,
        rules: &Rules,
        action: Action,
        choice: Option<Arc<str>>,
        last: Stage,
    ) -> Result<()> {
        self.effects.clear();
        (self.effects.action, self.effects.choice) = (Some(action), choice);
        if action.is_capture() {
            self.note_victims(rules, action)?;
        }
        self.effects.fired.push(rules.rule_of(action));
        self.links.retain(|link| !link.kind.fleeting);
        let plan = rules.plan(action);
        let mut moved = false;
        for (stage, trigger) in plan.triggers.iter().take_while(|(stage, _)| *stage <= last) {
            if *stage > Stage::Before && !std::mem::replace(&mut moved, true) {
                self.make(rules, plan, action)?;
            }
            self.fire(rules, trigger, action.side)?;
        }
        if !moved && last > Stage::Before { self.make(rules, plan, action) } else { Ok(()) }
    }

    /// Lists the victims before anything moves, beginning with the one that the action holds.
    #[inline]
    fn note_victims(&mut self, rules: &Rules, action: Action) -> Result<()> {
        self.effects.victims.extend(self.piece(action.victim).map(|piece| (action.victim, piece)));
        if rules.action_rule(action).takes.is_some() {
            let context = Context::new(self, action.side).considering(action);
            let victims = rules.under(rules.rule_of(action), || context.victims())?;
            for square in victims.iter().filter(|&square| square != action.victim) {
                self.effects.victims.extend(self.piece(square).map(|piece| (square, piece)));
            }
        }
        Ok(())
    }

    /// Plays an action and goes on to the next decision, without judging whether the game is over.
    pub(super) fn foresee(
        &mut self,
        rules: &Rules,
        action: Action,
        choice: Option<Arc<str>>,
    ) -> Result<()> {
        self.history.push(Entry { key: self.key(), placement: self.placement, action });
        self.perform(rules, action, choice, Stage::After)?;
        self.count_action(rules)?;
        self.prepare(rules)?;
        if self.cut_short(rules, &rules.book.cuts.early, None)? {
            self.prepare(rules)?;
        }
        Ok(())
    }

    /// The heart of an action: its own effect, or its piece's going to the target.
    #[inline]
    fn make(&mut self, rules: &Rules, plan: &Plan, action: Action) -> Result<()> {
        let (route, side) = (rules.route(action), action.side);
        // A trigger has changed the board, for which the action's squares mean nothing.
        if self.effects.action.is_none() {
            return Ok(());
        }
        for instead in &plan.insteads {
            if self.fire(rules, instead, side)? {
                return Ok(());
            }
        }
        rules.under(route.rule, || {
            if action.is_drop() {
                self.add_to_hand(side, action.kind, -1)?;
            }
            match &route.action_rule.effect {
                Some(effect) => effect.apply(self, side)?,
                None => {
                    for index in 0..self.effects.victims.len() {
                        self.remove(self.effects.victims[index].0);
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
    #[inline]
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

    #[inline]
    pub(super) fn run(&mut self, rules: &Rules, stage: Stage, side: Side) -> Result<()> {
        rules
            .triggers(stage)
            .iter()
            .try_for_each(|trigger| self.fire(rules, trigger, side).map(drop))
    }

    /// Runs the triggers that wait for an event, on behalf of a side.
    pub fn announce(&mut self, event: &str, side: Side) -> Result<()> {
        let (rules, _nested) = (self.rules.clone(), Nested::enter()?);
        let triggers = &rules.book.triggers[rules.words.event(event)?];
        triggers.iter().try_for_each(|trigger| self.fire(&rules, trigger, side).map(drop))
    }
}
