//! What the layers above ask about rules and positions, and the referee never does.

use std::cmp::Ordering;
use std::sync::Arc;

use super::PieceType;
use crate::kernel::{
    Action, ActionList, ActionRule, Condition, Context, Decider, Kind, Kinds, Mover, Node, Number,
    Occupant, Position, Region, Result, RuleId, Rules, Side, Square, State, Timing, plane,
    with_width,
};

/// Who takes the next action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turn {
    /// One player.
    Side(Side),
    /// Chance: each action is as likely as any other.
    Chance,
    /// Whichever player is quicker.
    Both,
}

impl Rules {
    pub fn pieces(&self) -> &[PieceType] {
        &self.definition().pieces
    }

    pub fn piece(&self, kind: Kind) -> Option<&PieceType> {
        self.pieces().iter().find(|piece| piece.kind == kind)
    }

    /// Whether a side may be kept from seeing a part of the position.
    pub fn has_secrets(&self) -> bool {
        !(self.sorted.sights.is_empty() && self.sorted.disguises.is_empty())
    }

    /// Whether a rule other than a counted ending may ask about earlier positions.
    pub fn reads_history(&self) -> bool {
        self.sorted.needs_history
    }

    /// Whether the attack tables have every way to capture.
    pub fn has_only_tabled_attacks(&self) -> bool {
        self.irregular_attacks.is_empty()
    }

    pub fn hints(&self) -> &[Number] {
        &self.sorted.hints
    }

    pub fn variation_tag(&self, action: Action) -> Option<&str> {
        Some(&self.vocabulary.variations[usize::from(action.variation().checked_sub(1)?)])
    }

    /// The start of an action by this rule, if it is one that offers actions.
    pub fn begin_action(
        &self,
        rule: RuleId,
        side: Side,
        kind: Kind,
        from: Square,
    ) -> Option<Action> {
        let index = self.sorted.actions.iter().position(|compiled| compiled.rule == rule)?;
        Some(Action::new(index, side, kind, from))
    }
}

impl State {
    /// Where a side's pieces of these kinds stand.
    pub fn squares_of(&self, side: Side, kinds: Kinds) -> impl Iterator<Item = Square> {
        self.members(side.index()).filter(move |&it| kinds.contains(self.occupant(it).kind()))
    }

    /// The square, owner and kind of each piece on top of a square.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Option<Side>, Kind)> {
        self.members(plane::OCCUPIED)
            .map(|square| (square, self.occupant(square).side(), self.occupant(square).kind()))
    }
}

impl Position {
    #[inline]
    pub fn in_check(&self, side: Side) -> Result<bool> {
        Context::new(self, side).in_check()
    }

    /// The null move, if it is one side's turn to move.
    pub fn null_move(&self) -> Option<Action> {
        let Turn::Side(side) = self.turn() else { return None };
        (self.phase().timing == Timing::Main).then(|| self.rules().null_move(side))
    }

    pub fn turn(&self) -> Turn {
        match self.phase().decider {
            Decider::Player => Turn::Side(self.flow.side),
            Decider::Chance => Turn::Chance,
            Decider::Both => Turn::Both,
        }
    }

    /// As `==`, and also under the same load of the rules.
    pub fn is_identical_to(&self, other: &Self) -> bool {
        Arc::ptr_eq(self.rules(), other.rules()) && self == other
    }

    /// Whether this is one side's view, in which the square is hidden.
    pub fn is_unseen(&self, square: Square) -> bool {
        self.unseen.as_ref().is_some_and(|unseen| unseen.contains(square))
    }

    /// A side's hand, as each kind in it and how many, in the order that the kinds were declared.
    pub fn hand(&self, side: Side) -> impl Iterator<Item = (Kind, u32)> {
        let kinds = self.rules().pieces().iter().map(|piece| piece.kind);
        kinds.map(move |kind| (kind, self.in_hand(side, kind))).filter(|&(_, count)| count > 0)
    }

    /// Whether any of a side's opponents is in check.
    pub fn gives_check(&self, side: Side) -> Result<bool> {
        Context::new(self, side).any_opponent(Context::in_check)
    }
}

impl ActionRule {
    /// Whether its gait says all about it.
    pub fn is_gait_alone(&self) -> bool {
        let is_anywhere = matches!(self.from, Region::All) && self.to.is_none();
        let is_unconditional = self.when.constant() == Some(true);
        self.is_ordinary() && is_anywhere && is_unconditional && !self.captures_further()
    }
}

impl Side {
    /// The sides of a game of two.
    pub(crate) const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// The other side, where there can be only two.
    pub(crate) fn other(self) -> Self {
        if self == Self::White { Self::Black } else { Self::White }
    }
}

impl Node {
    /// Who decides next, unless the game is over.
    pub fn turn(&self) -> Option<Turn> {
        self.outcome().is_none().then(|| self.position().turn())
    }

    /// Whether an action is the passing of time, which either player may ask for.
    pub fn is_clock(&self, action: Action) -> bool {
        self.rules().compiled(action).action_rule.mover == Mover::Clock
    }

    /// The point of view from which rules judge one of the playable actions.
    pub fn context(&self, action: Action) -> Context<'_> {
        Context::new(self.position(), action.side()).considering(action, self.details(action))
    }

    /// The squares of all the pieces that an action captures.
    pub fn victims(&self, action: Action) -> impl Iterator<Item = Square> {
        self.context(action).victims()
    }

    /// The squares that an action's id names between its origin and its target.
    pub fn via(&self, action: Action) -> &[Square] {
        self.details(action).map_or(&[], |details| &details.via)
    }
}

impl ActionList {
    pub fn retain(&mut self, keep: impl Fn(Action) -> bool) {
        self.groups.retain_mut(|group| {
            group.targets = group.filter(group.targets, |it| Ok(keep(it))).unwrap_or(0);
            group.targets != 0
        });
        self.expand();
    }
}

impl Context<'_> {
    /// The square of some enemy that attacks a square. A piece that is about to move shields nothing.
    pub fn attacker_of(&self, square: Square) -> Result<Option<Square>> {
        let leaving = self
            .action
            .filter(|_| self.is_pending())
            .and_then(Action::from)
            .unwrap_or(Square::NONE);
        with_width!(self.position.width(), N => Ok(self.attack_without::<N>(square, leaving)?.and_then(Square::some)))
    }
}

impl Number {
    pub fn equals_zero(self) -> Condition {
        Condition::Compare(Box::new([self, Self::Constant(0)]), Ordering::Equal)
    }
}

impl Occupant {
    pub fn belongs_to(self, side: Side) -> bool {
        self.owner() == side.index()
    }
}
