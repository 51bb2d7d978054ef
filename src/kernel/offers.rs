//! The actions that a way offers, before any condition is asked.

use std::sync::Arc;

use super::action::Action;
use super::action_rule::{Mover, check_tag};
use super::board::Square;
use super::context::Context;
use super::fault::{Fault, Result};
use super::piece::{Code, Kind};
use super::route::Route;
use super::schema::set;
use super::squares::Squares;
use super::walks::{Look, Offer};

/// Takes an action, a context that considers it, and whether the same may have come before.
pub(super) type Visit<'v> = dyn FnMut(&Context<'_>, Action, bool) -> Result<()> + 'v;

/// The most actions that a position may have.
pub const MAX_ACTIONS: usize = 60_000;

pub(super) fn too_many_actions() -> Fault {
    Fault::new(format!("a position may have {MAX_ACTIONS} actions at most"))
}

impl Context<'_> {
    pub(super) fn each_offer(&self, index: usize, visit: &mut Visit<'_>) -> Result<()> {
        let position = self.position;
        let route = &position.rules.book.routes[index];
        let action_rule = &route.action_rule;
        let start = |kind, from| Action::new(index, self.side, kind, from);
        let owner = match action_rule.mover {
            Mover::Own => self.side.index(),
            Mover::Enemy => self.side.opponent().index(),
            Mover::Neutral => set::NEUTRAL,
            Mover::Player | Mover::Clock => {
                return self.each_target(route, start(Kind::NONE, Square::NONE), &mut None, visit);
            }
            Mover::Hand => {
                let mut aim = None;
                let mut held =
                    action_rule.pieces.iter().filter(|&kind| position.in_hand(self.side, kind) > 0);
                return held.try_for_each(|kind| {
                    self.each_target(route, start(kind, Square::NONE), &mut aim, visit)
                });
            }
        };
        let (mut origins, owned) = (position.tables.all, position.set(owner));
        origins.mask(|word| owned[word] & position.kinds_word(action_rule.pieces, word));
        if origins.is_empty() {
            return Ok(());
        }
        action_rule.from.narrow(self, &mut origins)?;
        if action_rule.gait.is_some() && !route.aims_per_piece && !self.plain && !origins.is_empty()
        {
            let mut aim = position.tables.all;
            action_rule
                .to
                .iter()
                .chain(&action_rule.onto)
                .try_for_each(|region| region.narrow(self, &mut aim))?;
            let Some((lowest, highest)) = aim.bounds() else { return Ok(()) };
            let walks = position.tables.separate(&position.rules, self.side, index)?;
            let in_range = lowest.saturating_sub(walks.span)..=highest + walks.span;
            return origins.iter().filter(|from| in_range.contains(&from.index())).try_for_each(
                |from| {
                    self.each_look(
                        route,
                        start(position.code(from).kind(), from),
                        walks.from(from),
                        &aim,
                        visit,
                    )
                },
            );
        }
        let mut aim = None;
        origins.iter().try_for_each(|from| {
            self.each_target(route, start(position.code(from).kind(), from), &mut aim, visit)
        })
    }

    /// `aim` keeps the regions' squares for the next piece, where they are the same for all.
    fn each_target(
        &self,
        route: &Route,
        action: Action,
        aim: &mut Option<Squares>,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        let (position, action_rule) = (self.position, &route.action_rule);
        if !action_rule.has_target() {
            return self.complete(route, action, false, visit);
        }
        if route.aims_per_piece || aim.is_none() {
            let squares = aim.insert(position.tables.all);
            for region in action_rule.to.iter().chain(&action_rule.onto) {
                region.narrow(&self.considering(action), squares)?;
            }
        }
        let Some(aim) = aim.as_ref().filter(|aim| !aim.is_empty()) else { return Ok(()) };
        let mut land = |to: Square, moves: bool, captures: bool, again: bool| match aim.contains(to)
        {
            true => self.land(route, Action { to, ..action }, [moves, captures], again, visit),
            false => Ok(()),
        };
        match &action_rule.gait {
            None => {
                aim.iter().try_for_each(|to| land(to, true, action_rule.starts_on_board(), false))
            }
            Some(gait) if self.plain => gait.strides.iter().try_for_each(|stride| {
                let mut stops = Vec::new();
                stride.walk(
                    position.board(),
                    action_rule.facing(self.side),
                    action.from,
                    |at| position.is_open(at),
                    |to| stops.push(to),
                );
                stops.into_iter().try_for_each(|to| land(to, stride.moves, stride.captures, true))
            }),
            Some(_) => {
                let walks = position.tables.separate(
                    &position.rules,
                    self.side,
                    action.action_rule.into(),
                )?;
                self.each_look(route, action, walks.from(action.from), aim, visit)
            }
        }
    }

    #[inline]
    fn each_look(
        &self,
        route: &Route,
        action: Action,
        looks: &[Look],
        aim: &Squares,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        let mut next = 0;
        while let Some(look) = looks.get(next) {
            let open = self.position.is_open(look.at);
            next += if open { 1 } else { look.skip.into() };
            let offer = if open { look.if_empty } else { look.if_enemy };
            if aim.contains(look.at) && offer != Offer::No {
                self.land(
                    route,
                    Action { to: look.at, ..action },
                    [true, true],
                    offer == Offer::Again,
                    visit,
                )?;
            }
        }
        Ok(())
    }

    /// Goes on with an action if what stands on its target allows.
    #[inline(never)]
    fn land(
        &self,
        route: &Route,
        action: Action,
        [moves, captures]: [bool; 2],
        again: bool,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        let code = self.position.code(action.to);
        if route.action_rule.onto.is_some() || (code == Code::EMPTY && moves) {
            self.complete(route, action, again, visit)
        } else if code.belongs_to(route.action_rule.facing(self.side).opponent()) && captures {
            self.complete(route, Action { victim: action.to, ..action }, again, visit)
        } else {
            Ok(())
        }
    }

    /// Adds the partner, the victim and the choice to an action whose squares are known.
    pub(super) fn complete(
        &self,
        route: &Route,
        action: Action,
        again: bool,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        let Some(partners) = &route.action_rule.partner else {
            return self.add_victim(route, action, again, visit);
        };
        let partners = partners.squares(&self.considering(action))?;
        partners.iter().try_for_each(|partner| {
            self.add_victim(route, Action { partner, ..action }, again, visit)
        })
    }

    fn add_victim(
        &self,
        route: &Route,
        mut action: Action,
        again: bool,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        if let Some(takes) = &route.action_rule.takes {
            let Some(victim) = self.taken_in(takes, action)?.iter().next() else { return Ok(()) };
            action.victim = victim;
        }
        let Some(choices) = &route.action_rule.choices else {
            let action = action.with_argument(route.action_rule.takes_amount.into());
            return visit(&self.considering(action), action, again);
        };
        let texts: Vec<Arc<str>> = (choices.call)(&self.considering(action))?;
        if texts.len() > MAX_ACTIONS {
            return Err(too_many_actions());
        }
        // A move is offered once, even if its list has the same choice twice.
        let again = again || action.to().is_some();
        (0..).zip(&texts).try_for_each(|(index, text)| {
            check_tag(text)?;
            let action = action.with_argument(index);
            visit(&self.considering(action).with_choices(&texts), action, again)
        })
    }
}
