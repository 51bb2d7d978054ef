//! The actions that one rule offers, before any condition is asked.
//!
//! An action is built up in steps, each of which may branch: its piece, its target, the rest of a
//! chain, its partner, its victims and its choice.

use std::sync::Arc;

use smallvec::SmallVec;

use super::context::Context;
use super::list::{MAX_ACTIONS, too_many_actions};
use crate::kernel::board::{Square, Squares, members, members_of_word};
use crate::kernel::compile::{CompiledAction, Legality, Moves};
use crate::kernel::effort;
use crate::kernel::fault::Result;
use crate::kernel::rules::{ActionRule, Chain, Hook, Mover, Region, check_tag};
use crate::kernel::state::{Action, Contents, Kind, set};

/// Takes a context that considers an action, the action, and whether the same may have come before.
pub type Visit<'v> = dyn FnMut(&Context<'_>, Action, bool) -> Result<()> + 'v;

impl Context<'_> {
    /// Visits the candidates of the action rule with this index.
    pub(super) fn each_candidate(&self, index: usize, visit: &mut Visit<'_>) -> Result<()> {
        let (position, side) = (self.position, self.side);
        let compiled = &position.rules.sorted.actions[index];
        let ActionRule { mover, pieces, from, gait, .. } = &compiled.action_rule;
        let (start, mut aim) = (|kind, from| Action::new(index, side, kind, from), None);
        let owner = match mover {
            Mover::Own => side.index(),
            Mover::Enemy => side.other().index(),
            Mover::Neutral => set::NEUTRAL,
            Mover::Player | Mover::Clock => {
                return self.each_target(
                    compiled,
                    start(Kind::NONE, Square::NONE),
                    &mut aim,
                    visit,
                );
            }
            Mover::Hand => {
                let mut held = pieces.iter().filter(|&kind| position.in_hand(side, kind) > 0);
                return held.try_for_each(|kind| {
                    self.each_target(compiled, start(kind, Square::NONE), &mut aim, visit)
                });
            }
        };
        let owned = position.set(owner);
        let pieces_in = |word| owned[word] & position.kinds_word(*pieces, word);
        let mut allowed = None;
        if !matches!(from, Region::All) {
            allowed = Some(from.among(self, &Squares::from_words(owned.len(), pieces_in))?);
        }
        let mut aimed_at = u64::MAX;
        for (word, &owned) in owned.iter().enumerate() {
            let origins =
                allowed.as_ref().map_or_else(|| pieces_in(word), |allowed| allowed.word(word));
            for from in members_of_word(word, origins) {
                if gait.is_some() && *mover != Mover::Neutral {
                    let moves =
                        position.tables.moves_of_rule(&position.rules, side, index, from)?;
                    if moves.is_hemmed_in(owned, 0) || moves.targets & aimed_at == 0 {
                        continue;
                    }
                }
                self.each_target(
                    compiled,
                    start(position.occupant(from).kind(), from),
                    &mut aim,
                    visit,
                )?;
                if let Some(aim) = aim.as_ref().filter(|_| !compiled.aims_per_piece) {
                    aimed_at = (0..position.words).fold(0, |all, word| all | aim.word(word));
                }
            }
        }
        Ok(())
    }

    /// `aim` keeps the squares that the rule allows as targets, for the next piece to use.
    fn each_target(
        &self,
        compiled: &CompiledAction,
        start: Action,
        aim: &mut Option<Squares>,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        let (position, action_rule) = (self.position, &compiled.action_rule);
        if !action_rule.has_target() {
            return self.complete(compiled, start, false, visit);
        }
        if compiled.aims_per_piece || aim.is_none() {
            *aim = None;
            for region in action_rule.to.iter().chain(&action_rule.onto) {
                *aim = Some(
                    region
                        .among(&self.with(start), aim.as_ref().unwrap_or(&position.tables.all))?,
                );
            }
        }
        let aim = aim.as_ref().unwrap_or(&position.tables.all);
        if action_rule.gait.is_some() {
            return self.each_move(compiled, start, aim, visit).map(drop);
        }
        let viewpoint = position.viewpoint(action_rule.facing(self.side));
        for to in members((0..position.words).map(|word| aim.word(word))) {
            let contents = viewpoint.sees(position.occupant(to));
            if action_rule.onto.is_some() || contents == Contents::EMPTY {
                self.complete(compiled, Action { to, ..start }, false, visit)?;
            } else if contents == Contents::ENEMY && action_rule.starts_on_board() {
                self.complete(compiled, Action { to, victim: to, ..start }, false, visit)?;
            }
        }
        Ok(())
    }

    /// Visits the moves of a rule's gait, and tells whether there were any. In the middle of a chain,
    /// the context's details hold the jumps so far, and only a capture can follow.
    fn each_move(
        &self,
        compiled: &CompiledAction,
        start: Action,
        aim: &Squares,
        visit: &mut Visit<'_>,
    ) -> Result<bool> {
        let (position, action_rule, so_far) = (self.position, &compiled.action_rule, self.details);
        let at = so_far.and_then(|it| it.via.last().copied()).unwrap_or(start.from);
        let moves = position.tables.moves_of_rule(
            &position.rules,
            self.side,
            start.action_rule.into(),
            at,
        )?;
        let viewpoint = position.viewpoint(action_rule.facing(self.side));
        let contents = |square| match so_far {
            Some(it) if square == start.from || it.via.contains(&square) => Contents::EMPTY,
            Some(it) if it.victims.contains(&square) => Contents::OBSTACLE,
            _ => viewpoint.sees(position.occupant(square)),
        };
        let mut has_moved = false;
        moves.each(start, [0, 0], contents, |found, legality| {
            let action = Action { kind: start.kind, from: start.from, ..*found };
            let captures = action.is_capture() || !moves.captures_on_the_way(action).is_empty();
            if !aim.contains(action.to) || (so_far.is_some() && !captures) {
                return Ok(());
            }
            has_moved = true;
            self.arrive(moves, action, aim, legality == Legality::MayRepeat, visit)
        })?;
        Ok(has_moved)
    }

    /// Goes on with a move that a table has found.
    #[inline]
    pub(super) fn arrive(
        &self,
        moves: &Moves,
        action: Action,
        aim: &Squares,
        may_repeat: bool,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        let (compiled, on_the_way) =
            (self.position.rules.compiled(action), moves.captures_on_the_way(action));
        let mut action = action.with_argument(0);
        // A piece that has come back to its square is not its own victim.
        if action.to == action.from || compiled.action_rule.onto.is_some() {
            action.victim = Square::NONE;
        }
        match on_the_way.is_empty()
            && (compiled.action_rule.chain.is_none() || !action.is_capture())
        {
            true => self.complete(compiled, action, may_repeat, visit),
            false => self.go_on(compiled, action, on_the_way, aim, visit),
        }
    }

    /// Notes what a move has captured, and follows its chain if it has one.
    #[inline(never)]
    fn go_on(
        &self,
        compiled: &CompiledAction,
        action: Action,
        on_the_way: &[Square],
        aim: &Squares,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        let mut details = self.details.cloned().unwrap_or_default();
        details.add_victims(on_the_way.iter().copied().chain(action.victim()));
        if let Some(chain) = compiled.action_rule.chain {
            effort::spend(200)?;
            details.via.push(action.to);
            let start = Action { to: Square::NONE, victim: Square::NONE, ..action };
            let can_go_on =
                self.considering(start, Some(&details)).each_move(compiled, start, aim, visit)?;
            if can_go_on && chain == Chain::Must {
                return Ok(());
            }
            details.via.pop();
        } else if compiled.names_captures {
            details.via.extend_from_slice(on_the_way);
        }
        let action = action.capturing(&details.victims);
        self.considering(action, Some(&details)).complete(compiled, action, true, visit)
    }

    /// Adds the partner, the victims and the choice to an action whose squares are known.
    #[inline]
    pub(super) fn complete(
        &self,
        compiled: &CompiledAction,
        action: Action,
        may_repeat: bool,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        let Some(partners) = &compiled.action_rule.partner else {
            return self.add_victims(compiled, action, may_repeat, visit);
        };
        let partners = partners.list(&self.with(action))?;
        partners.into_iter().try_for_each(|partner| {
            self.add_victims(compiled, Action { partner, ..action }, may_repeat, visit)
        })
    }

    fn add_victims(
        &self,
        compiled: &CompiledAction,
        action: Action,
        may_repeat: bool,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        let ActionRule { takes, also_takes, .. } = &compiled.action_rule;
        let mut taken = SmallVec::new();
        if let Some(takes) = takes {
            taken = self.pieces_in(takes, action)?;
            if taken.is_empty() {
                return Ok(());
            }
        }
        if let Some(also_takes) = also_takes {
            taken.append(&mut self.pieces_in(also_takes, action)?);
        }
        if taken.is_empty() {
            return self.add_choice(compiled, action, may_repeat, visit);
        }
        let mut details = self.details.cloned().unwrap_or_default();
        details.add_victims(taken.into_iter().chain(action.victim()));
        let action = action.capturing(&details.victims);
        self.considering(action, Some(&details)).add_choice(compiled, action, may_repeat, visit)
    }

    /// The pieces in a region that the action's rule takes. The region does not see its victims.
    #[inline]
    fn pieces_in(&self, region: &Region, action: Action) -> Result<SmallVec<[Square; 8]>> {
        let (position, mut squares) =
            (self.position, region.list(&self.considering(action.capturing(&[]), None))?);
        // A piece that moves has left its square by the time that it captures.
        let leaves = || {
            action.to().is_some_and(|to| to != action.from)
                && position.rules.action_rule(action).effect.is_none()
        };
        squares
            .retain(|&mut it| position.occupant(it).is_piece() && !(it == action.from && leaves()));
        Ok(squares)
    }

    #[inline]
    fn add_choice(
        &self,
        compiled: &CompiledAction,
        action: Action,
        may_repeat: bool,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        let Some(choices) = &compiled.action_rule.choices else {
            let action = action.with_argument(compiled.action_rule.takes_amount.into());
            return visit(&self.with(action), action, may_repeat);
        };
        let mut details = self.details.cloned().unwrap_or_default();
        for choice in self.with(action).choices(choices)? {
            details.choice = Some(choice);
            // A move is offered once, even if its list has the same choice twice.
            visit(
                &self.considering(action, Some(&details)),
                action,
                may_repeat || action.to().is_some(),
            )?;
        }
        Ok(())
    }

    /// Asks a script for an action's choices, and checks that they can stand in ids.
    pub(super) fn choices(&self, hook: &Hook<Vec<Arc<str>>>) -> Result<Vec<Arc<str>>> {
        let choices = hook.ask(self)?;
        if choices.len() > MAX_ACTIONS {
            return Err(too_many_actions());
        }
        choices.iter().try_for_each(|choice| check_tag(choice))?;
        Ok(choices)
    }
}
