//! What the layers above ask about rules and positions, and the referee never does.

use std::sync::Arc;

use crate::kernel::{
    Action, ActionRule, Context, Kind, Number, PieceType, Position, Region, Result, RuleId, Rules,
    Side, Square,
};

impl Rules {
    pub fn pieces(&self) -> &[PieceType] {
        &self.definition.pieces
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

impl Position {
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
    /// The other side, where there can be only two.
    pub(crate) fn other(self) -> Self {
        if self == Self::White { Self::Black } else { Self::White }
    }
}
