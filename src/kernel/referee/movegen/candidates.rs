//! The actions that one rule offers, before any condition is asked.
//!
//! An action is built up in steps, each of which may branch: its piece, its target, the rest of a
//! chain, its partner, its victims and its choice.

use smallvec::SmallVec;

use super::context::Context;
use super::list::{MAX_ACTIONS, too_many_actions};
use crate::fault::Result;
use crate::kernel::board::{Bitboard, Square, with_width};
use crate::kernel::effort;
use crate::kernel::referee::compile::{CompiledAction, Landing, Reach};
use crate::kernel::referee::rules::{ActionRule, Chain, Mover, Region};
use crate::kernel::state::{Action, Details, Occupancy, State, plane};

/// Takes a context that considers an action, and the action.
type Visit<'v> = dyn FnMut(&Context<'_>, Action) -> Result<()> + 'v;

/// Visits the candidates of one rule.
pub struct Candidates<'a> {
    compiled: &'a CompiledAction,
    visit: &'a mut Visit<'a>,
}

/// Where one piece can go.
pub struct Stops<'a, const N: usize> {
    /// Its targets in a set, and the other moves.
    pub plain: Bitboard<N>,
    pub landings: SmallVec<[&'a Landing; 4]>,
    /// The targets on which it would capture.
    prey: Bitboard<N>,
}

impl Mover {
    /// Whether an action's side has what it needs off the board: the piece in hand, or the turn for the clock.
    #[inline(always)]
    pub(in crate::kernel) fn is_at_hand(self, state: &State, start: Action) -> bool {
        match self {
            Self::Hand => state.in_hand(start.side, start.kind) > 0,
            Self::Clock => start.side == state.flow.side,
            _ => true,
        }
    }
}

impl<'a> Context<'a> {
    /// The pieces on the board that a rule with this mover can move.
    #[inline(always)]
    pub(super) fn movers<const N: usize>(&self, mover: Mover) -> Bitboard<N> {
        match mover {
            Mover::Own => self.position.bitboard(self.side.index()),
            Mover::Enemy => self.position.enemies(self.side),
            Mover::Neutral => self.position.bitboard(plane::NEUTRAL),
            Mover::Hand | Mover::Player | Mover::Clock => Bitboard::EMPTY,
        }
    }

    /// Where a rule lets a piece go. In the middle of a chain, the context's details hold the jumps so far.
    #[inline(always)]
    pub fn stops<const N: usize>(
        &self,
        compiled: &CompiledAction,
        start: Action,
    ) -> Result<Stops<'a, N>> {
        let (position, rule) = (self.position, &compiled.action_rule);
        let facing = position.facing(rule, self.side, start.from);
        let (mut occupancy, mut at) = (position.occupancy::<N>(facing), start.from);
        if let Some(Details { via, victims, .. }) = self.details {
            // The squares that it has left are empty, and the pieces that it has jumped are obstacles.
            let left: Bitboard<N> = Bitboard::of(start.from) | via.iter().copied().collect();
            let changed = left | victims.iter().copied().collect();
            let Occupancy { empty, enemies, friends } = occupancy;
            occupancy = Occupancy {
                empty: empty | left,
                enemies: enemies - changed,
                friends: friends - changed,
            };
            at = via.last().copied().unwrap_or(at);
        }
        let (all, mut landings) = (position.tables.all.resized(), SmallVec::<[&Landing; 4]>::new());
        let reach = match rule.gait {
            None => Reach {
                quiet: all,
                captures: if rule.starts_on_board() { all } else { Bitboard::EMPTY },
            },
            Some(_) => {
                let table = self.move_table(compiled.index, facing)?;
                self.moves(table, &Action { side: facing, ..start }, at)?
                    .reach(&occupancy, |it| landings.push(it))
            }
        };
        // With `onto`, nothing is captured for standing on the target.
        let free = if rule.onto.is_some() { all } else { occupancy.empty };
        let plain = reach.among(free, occupancy.enemies);
        let targets = plain | landings.iter().map(|landing| landing.to).collect();
        let aim = compiled.aim.among(&self.considering(start, None), targets)?;
        landings.retain(|landing| aim.contains(landing.to));
        // A piece that has come back to its square is not its own victim.
        Ok(Stops { plain: plain & aim, landings, prey: all - free - Bitboard::of(start.from) })
    }
}

impl<'a> Candidates<'a> {
    pub fn new(compiled: &'a CompiledAction, visit: &'a mut Visit<'a>) -> Self {
        Self { compiled, visit }
    }

    /// Visits all that the rule offers the context's side.
    pub fn all(&mut self, context: &Context<'_>) -> Result<()> {
        let (position, rule) = (context.position, &self.compiled.action_rule);
        with_width!(position.width(), N => {
            let origins = rule.from.among::<N>(context, context.movers(rule.mover) & position.of_kinds(rule.pieces))?;
            let start = |kind| Action::new(self.compiled.index, context.side, kind, Square::NONE);
            for start in self.compiled.kinds().map(start).filter(|&it| rule.mover.is_at_hand(position, it)) {
                let origins = (origins & position.of_kinds(start.kind.into())).iter();
                for from in origins.chain((!rule.starts_on_board()).then_some(Square::NONE)) {
                    self.of(context, Action { from, ..start })?;
                }
            }
        });
        Ok(())
    }

    /// Visits those of one piece, or those of the side itself.
    pub(super) fn of(&mut self, context: &Context<'_>, start: Action) -> Result<()> {
        match self.compiled.action_rule.has_target() {
            true => {
                with_width!(context.position.width(), N => self.moves::<N>(context, start, true).map(drop))
            }
            false => self.add_partner(context, start),
        }
    }

    /// Visits the landings of one piece, with its plain moves if these are wanted, and tells whether
    /// there were any. In the middle of a chain, only a capture can follow.
    pub(super) fn moves<const N: usize>(
        &mut self,
        context: &Context<'_>,
        start: Action,
        with_plain: bool,
    ) -> Result<bool> {
        let Stops { plain, landings, prey } = context.stops::<N>(self.compiled, start)?;
        let plain = if with_plain { plain } else { Bitboard::EMPTY }.iter().map(|to| (to, &[][..]));
        let mut has_moved = false;
        for (to, on_the_way) in plain.chain(landings.iter().map(|it| (it.to, &it.on_the_way[..]))) {
            if context.details.is_none() || prey.contains(to) || !on_the_way.is_empty() {
                has_moved = true;
                self.arrive(context, start.going(to, prey.contains(to)), on_the_way)?;
            }
        }
        Ok(has_moved)
    }

    /// Goes on with a move whose target is known: notes what it has captured, and follows its chain.
    pub(super) fn arrive(
        &mut self,
        context: &Context<'_>,
        action: Action,
        on_the_way: &[Square],
    ) -> Result<()> {
        let ActionRule { chain, onward, .. } = &self.compiled.action_rule;
        if on_the_way.is_empty() && (chain.is_none() || !action.is_capture()) {
            return self.add_partner(context, action);
        }
        let mut details = context.details.cloned().unwrap_or_default();
        details.add_victims(on_the_way.iter().copied().chain(action.victim()));
        if chain.is_some() {
            effort::spend(200)?;
            details.via.push(action.to);
            if let Some(onward) = onward {
                return self.go_onward(context, action, &details, onward);
            }
            let start = Action { to: Square::NONE, victim: Square::NONE, ..action };
            let further = &context.considering(start, Some(&details));
            let can_go_on =
                with_width!(context.position.width(), N => self.moves::<N>(further, start, true)?);
            if can_go_on && *chain == Some(Chain::Must) {
                return Ok(());
            }
            details.via.pop();
        } else if self.compiled.names_captures {
            details.via.extend_from_slice(on_the_way);
        }
        let action = action.capturing(&details.victims);
        self.add_partner(&context.considering(action, Some(&details)), action)
    }

    /// Ends a capture with a step into a region, which is judged once the piece has left its square.
    fn go_onward(
        &mut self,
        context: &Context<'_>,
        action: Action,
        details: &Details,
        onward: &Region,
    ) -> Result<()> {
        let position = &mut context.position.clone();
        position.lift(action.from);
        let targets = onward
            .list(&Context::new(position, context.side).considering(action, context.details))?;
        targets.into_iter().filter(|&to| position.is_open(to)).try_for_each(|to| {
            let action = Action { to, ..action }.capturing(&details.victims);
            self.add_partner(&context.considering(action, Some(details)), action)
        })
    }

    #[inline]
    fn add_partner(&mut self, context: &Context<'_>, action: Action) -> Result<()> {
        let Some(partners) = &self.compiled.action_rule.partner else {
            return self.add_victims(context, action);
        };
        let mut partners = partners.list(&context.with(action))?.into_iter();
        partners.try_for_each(|partner| self.add_victims(context, Action { partner, ..action }))
    }

    fn add_victims(&mut self, context: &Context<'_>, action: Action) -> Result<()> {
        let ActionRule { takes, also_takes, effect, .. } = &self.compiled.action_rule;
        let mut taken = SmallVec::<[Square; 8]>::new();
        for region in takes.iter().chain(also_takes) {
            // A piece that moves has left its square by the time that it captures.
            let leaves = action.to().is_some_and(|to| to != action.from) && effect.is_none();
            let is_there = |&it: &Square| {
                context.position.occupant(it).is_piece() && !(leaves && it == action.from)
            };
            // The region does not see the action's victims.
            let squares = region.list(&context.considering(action.capturing(&[]), None))?;
            taken.extend(squares.iter().copied().filter(is_there));
            if taken.is_empty() && takes.is_some() {
                return Ok(());
            }
        }
        if taken.is_empty() {
            return self.add_choice(context, action);
        }
        let mut details = context.details.cloned().unwrap_or_default();
        details.add_victims(taken.into_iter().chain(action.victim()));
        let action = action.capturing(&details.victims);
        self.add_choice(&context.considering(action, Some(&details)), action)
    }

    #[inline]
    fn add_choice(&mut self, context: &Context<'_>, action: Action) -> Result<()> {
        let Some(choices) = &self.compiled.action_rule.choices else {
            let action = action.with_argument(self.compiled.action_rule.takes_amount.into());
            return (self.visit)(&context.with(action), action);
        };
        let mut details = context.details.cloned().unwrap_or_default();
        let choices = choices.ask(&context.with(action))?;
        if choices.len() > MAX_ACTIONS {
            return Err(too_many_actions());
        }
        for choice in choices {
            details.choice = Some(choice);
            (self.visit)(&context.considering(action, Some(&details)), action)?;
        }
        Ok(())
    }
}
