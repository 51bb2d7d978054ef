//! Which of the search's short cuts a game's rules allow.

use super::evaluate::{Judge, is_peaceful};
use crate::kernel::{Body, Class, Condition, Kinds, Role, Side, Sided, Slot};
use crate::notation::declared;

pub struct Shortcuts {
    /// A side can nearly always keep what it has, so a position far from the window stays there.
    /// That fails where pieces are a burden, or a side can be made to capture.
    pub margins: bool,
    /// Besides, to act is better than to pass. That fails where all that can be won is room to move.
    pub null_move: bool,
    /// The attack tables tell what a run of captures on one square comes to.
    pub exchanges: bool,
    /// How many times its victim's value a capture can change the lead: twice, where it goes to a hand.
    pub swing: i32,
    /// The kinds of which a side needs two to be sure of a harmless move.
    pub officers: Kinds,
    /// The variable that counts quiet moves.
    pub clock: Option<Sided>,
    /// The other variables that are no part of a position's key, though a rule may read them.
    pub counters: Vec<(Sided, Side)>,
}

impl Shortcuts {
    pub fn of(judge: &Judge) -> Self {
        let (rules, board) = (&judge.rules, judge.rules.board());
        let compels = rules.iter().any(|(_, rule)| match &rule.body {
            Body::Compel(when) => !is_about_passing(when),
            _ => false,
        });
        let (margins, clock) = (!judge.aims.giveaway && !compels, declared::clock(rules.schema()));
        let counters =
            rules.schema().fields().filter_map(|(field, slot)| match (field.class, slot) {
                (Class::Variable { .. }, Slot::Variable(it))
                    if field.role != Role::State && Some(it) != clock =>
                {
                    Some(board.owners(field.per_side).iter().map(move |side| (it, side)))
                }
                _ => None,
            });
        Self {
            margins,
            null_move: margins && board.has_two_sides() && !is_peaceful(rules),
            exchanges: margins && rules.has_plain_captures(),
            swing: if rules.hands().is_some() || !rules.has_plain_captures() { 2 } else { 1 },
            officers: judge.chart(board).officers().collect(),
            counters: counters.flatten().collect(),
            clock,
        }
    }
}

/// A rule that compels any action but those of one rule only keeps that rule as a last resort.
fn is_about_passing(when: &Condition) -> bool {
    use Condition::{Not, Using};
    matches!(when, Not(inner) if matches!(**inner, Using(_)))
}
