//! The actions that one rule offers, before any condition is asked.
//!
//! An action is built up in steps, each of which may branch: its piece, its target, the rest of a
//! chain, its partner, its victims and its choice.

use smallvec::SmallVec;

use super::context::Context;
use super::list::{MAX_ACTIONS, too_many_actions};
use super::walk::Walk;
use crate::fault::Result;
use crate::kernel::board::{Bitboard, Square, with_width};
use crate::kernel::effort;
use crate::kernel::referee::compile::{CompiledAction, Landing, Offer, Reach};
use crate::kernel::referee::rules::{ActionRule, Chain, Mover, Region, check_tag};
use crate::kernel::state::{Action, Details, Occupancy, RuleId};

/// Takes a context that considers an action, the action, and whether the same may have come before.
pub type Visit<'v> = dyn FnMut(&Context<'_>, Action, bool) -> Result<()> + 'v;

/// An action with a target, and with the piece there as its victim if it captures that.
pub(super) fn arrival<const N: usize>(
    compiled: &CompiledAction,
    start: Action,
    to: Square,
    occupancy: &Occupancy<N>,
) -> Action {
    // A piece that has come back to its square is not its own victim.
    start.going(
        to,
        compiled.action_rule.onto.is_none() && to != start.from && !occupancy.empty.contains(to),
    )
}

impl Context<'_> {
    /// The actions that a rule offers the side, with their details.
    pub fn candidates_of(&self, rule: RuleId) -> Result<Vec<(Action, Details)>> {
        let mut all = Vec::new();
        for compiled in self.position.rules.sorted.actions.iter().filter(|it| it.rule == rule) {
            self.without_action().each_candidate(compiled, &mut |context, action, _| {
                all.push((action, context.details.cloned().unwrap_or_default()));
                if all.len() > MAX_ACTIONS { Err(too_many_actions()) } else { Ok(()) }
            })?;
        }
        Ok(all)
    }

    pub(super) fn each_candidate(
        &self,
        compiled: &CompiledAction,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        let (position, rule) = (self.position, &compiled.action_rule);
        let owner = match rule.mover {
            Mover::Own => Region::Own,
            Mover::Enemy => Region::Enemy,
            Mover::Neutral => Region::Neutral,
            Mover::Hand | Mover::Player | Mover::Clock => Region::NOWHERE,
        };
        with_width!(position.width(), N => {
            let origins = rule.from.among::<N>(self, owner.among(self, position.of_kinds(rule.pieces))?)?;
            let offers = compiled.offers.iter().filter(|offer| offer.is_at_hand(self, rule));
            let mut starts = offers.flat_map(|it| self.starts(compiled, it, origins & position.bitboard(it.plane)));
            starts.try_for_each(|start| self.each_from(compiled, start, visit))
        })
    }

    /// An offer's actions without their targets: one for each origin, or one alone if it needs none.
    pub(super) fn starts<const N: usize>(
        &self,
        compiled: &CompiledAction,
        offer: &Offer,
        origins: Bitboard<N>,
    ) -> impl Iterator<Item = Action> + use<N> {
        let start = Action::new(compiled.index, self.side, offer.kind, Square::NONE);
        let off_board = (!compiled.action_rule.starts_on_board()).then_some(start);
        origins.iter().map(move |from| Action { from, ..start }).chain(off_board)
    }

    /// Visits the candidates of one piece, or those of the side itself.
    pub(super) fn each_from(
        &self,
        compiled: &CompiledAction,
        start: Action,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        match compiled.action_rule.has_target() {
            true => self.each_move(compiled, start, visit).map(drop),
            false => self.complete(compiled, start, false, visit),
        }
    }

    /// Visits the moves of one piece, and tells whether there were any. In the middle of a chain, the
    /// context's details hold the jumps so far, and only a capture can follow.
    fn each_move(
        &self,
        compiled: &CompiledAction,
        start: Action,
        visit: &mut Visit<'_>,
    ) -> Result<bool> {
        with_width!(self.position.width(), N => self.each_move_in::<N>(compiled, start, visit))
    }

    fn each_move_in<const N: usize>(
        &self,
        compiled: &CompiledAction,
        start: Action,
        visit: &mut Visit<'_>,
    ) -> Result<bool> {
        let (position, rule) = (self.position, &compiled.action_rule);
        let facing = position.facing(rule, self.side, start.from);
        let (mut occupancy, mut at) = (position.occupancy::<N>(facing), start.from);
        if let Some(Details { via, victims, .. }) = self.details {
            // The squares that it has left are empty, and the pieces that it has jumped are obstacles.
            let left: Bitboard<N> = via.iter().copied().chain([start.from]).collect();
            let changed = left | victims.iter().copied().collect();
            let Occupancy { empty, enemies, friends } = occupancy;
            occupancy = Occupancy {
                empty: empty | left,
                enemies: enemies - changed,
                friends: friends - changed,
            };
            at = via.last().copied().unwrap_or(at);
        }
        let (mut reach, mut landings) = (Reach::default(), Vec::new());
        match &rule.gait {
            None if rule.starts_on_board() => {
                reach = Reach { quiet: Bitboard::FULL, captures: Bitboard::FULL }
            }
            None => reach.quiet = Bitboard::FULL,
            Some(gait) if self.is_reference => {
                let contents = |square| occupancy.at(square);
                for path in &gait.paths {
                    Walk::new(position.board(), facing, at, &contents).along(
                        path,
                        &mut |stop| {
                            if rule.onto.is_some() || stop.ends.has(stop.contents) {
                                landings.push(Landing {
                                    to: stop.to,
                                    on_the_way: stop.captured.into(),
                                });
                            }
                        },
                    )?;
                }
            }
            Some(_) => {
                reach = self.moves(compiled, facing, at)?.reach(at, &occupancy, &mut landings)
            }
        }
        let quiet = if rule.onto.is_some() { reach.quiet } else { reach.quiet & occupancy.empty };
        let quiet = if self.details.is_some() { Bitboard::EMPTY } else { quiet };
        let plain = (quiet | reach.captures & occupancy.enemies) & position.tables.all.resized();
        let targets = plain | landings.iter().map(|landing| landing.to).collect();
        let (aim, mut has_moved) =
            (compiled.aim.among(&self.considering(start, None), targets)?, false);
        let may_repeat = self.is_reference || !(landings.is_empty() && compiled.rivals.is_empty());
        let plain = plain.iter().map(|to| Landing { to, on_the_way: SmallVec::new() });
        for Landing { to, on_the_way } in plain.chain(landings).filter(|it| aim.contains(it.to)) {
            let action = arrival(compiled, start, to, &occupancy);
            if self.details.is_none() || action.is_capture() || !on_the_way.is_empty() {
                has_moved = true;
                self.arrive(compiled, action, &on_the_way, may_repeat, visit)?;
            }
        }
        Ok(has_moved)
    }

    /// Goes on with a move whose target is known.
    #[inline]
    pub(super) fn arrive(
        &self,
        compiled: &CompiledAction,
        action: Action,
        on_the_way: &[Square],
        may_repeat: bool,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        match on_the_way.is_empty()
            && (compiled.action_rule.chain.is_none() || !action.is_capture())
        {
            true => self.complete(compiled, action, may_repeat, visit),
            false => self.go_on(compiled, action, on_the_way, visit),
        }
    }

    /// Notes what a move has captured, and follows its chain if it has one.
    #[inline(never)]
    fn go_on(
        &self,
        compiled: &CompiledAction,
        action: Action,
        on_the_way: &[Square],
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        let mut details = self.details.cloned().unwrap_or_default();
        details.add_victims(on_the_way.iter().copied().chain(action.victim()));
        if let Some(chain) = compiled.action_rule.chain {
            effort::spend(200)?;
            details.via.push(action.to);
            if let Some(onward) = &compiled.action_rule.onward {
                // The region is judged once the piece has left its square.
                let position = &mut self.position.clone();
                position.lift(action.from);
                let context = Context { position, ..self.with(action) };
                return onward
                    .list(&context)?
                    .into_iter()
                    .filter(|&it| position.is_open(it))
                    .try_for_each(|to| {
                        let action = Action { to, ..action }.capturing(&details.victims);
                        self.considering(action, Some(&details))
                            .complete(compiled, action, true, visit)
                    });
            }
            let start = Action { to: Square::NONE, victim: Square::NONE, ..action };
            let can_go_on =
                self.considering(start, Some(&details)).each_move(compiled, start, visit)?;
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
    fn complete(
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
        let choices = choices.ask(&self.with(action))?;
        if choices.len() > MAX_ACTIONS {
            return Err(too_many_actions());
        }
        for choice in choices {
            check_tag(&choice)?;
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
}
