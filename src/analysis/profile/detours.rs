//! Tells which declared rules the tables cannot answer for, and why.

use crate::kernel::{
    Body, Condition, Offer, Part, Region, RuleId, Rules, SideEffects, Stage, exposed_kinds,
};

impl Rules {
    /// Why a rule is off the fast path, as the end of a sentence about it.
    pub fn detour(&self, id: RuleId) -> Option<&'static str> {
        let has_check = !self.royal_kinds().is_empty();
        let compiled = self.sorted.actions.iter().find(|it| it.rule == id);
        let is_irregular =
            self.irregular_attacks.iter().any(|it| self.sorted.actions[it.0].rule == id);
        let doubts_all = |offer: &Offer| matches!(offer.doubtful[0], Region::All);
        let looks_ahead = |part: Part<'_>| matches!(part, Part::Condition(it @ Condition::After(..)) if exposed_kinds(it).is_none());
        let is_early = |event| Stage::of_action(event).is_ok_and(|it| it <= Stage::Transfer);
        let uncovers = "could uncover a royal piece, so its actions are played out to judge check";
        Some(match &self.rule(id).body {
            _ if is_irregular && has_check => {
                "has no attack table, so its actions are generated to tell whether it gives check"
            }
            Body::Action(_) if compiled?.aims_per_piece => {
                "has its targets worked out for each piece"
            }
            Body::Action(it) if it.has_target() && compiled?.offers.iter().any(doubts_all) => {
                "has each of its moves judged by itself"
            }
            Body::Forbid(when) if Part::Condition(when).any(&looks_ahead) => {
                "plays an action out to judge it"
            }
            Body::Instead { .. } if has_check => uncovers,
            Body::Trigger { event, edit, .. }
                if has_check && is_early(event) && SideEffects::of(edit, 0) == SideEffects::Any =>
            {
                uncovers
            }
            _ => return None,
        })
    }
}
