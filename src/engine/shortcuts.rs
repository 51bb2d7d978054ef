//! Which of the search's short cuts a game's rules allow.

use super::evaluate::{Evaluator, is_peaceful};
use crate::game::{Class, Role};
use crate::kernel::{
    Body, Condition, Edit, Kinds, Part, Position, Rules, Side, Sided, Slot, Stage,
};
use crate::notation::declared;

/// See [`Shortcuts::fading`].
pub const WHOLE_LEAD: i32 = 400;

pub struct Shortcuts {
    /// A side can nearly always keep what it has, so a position far from the window stays there.
    /// That fails where pieces are a burden, a side can be made to capture, or pieces are flipped.
    pub margins: bool,
    /// Besides, to act is better than to pass. That fails where all that can be won is room to move.
    pub null_move: bool,
    /// Captures are played out before a position is evaluated. That fails where every move is one.
    pub quiescence: bool,
    /// They can be generated without the other actions. That fails where those bear on them.
    pub captures_alone: bool,
    /// The attack tables tell what a run of captures on one square comes to.
    pub exchanges: bool,
    /// How many times its victim's value a capture can change the lead: twice, where it goes to a hand.
    pub swing: i32,
    /// The kinds of which a side needs two to be sure of a harmless move.
    pub officers: Kinds,
    /// The plane of the pawns, or else of the weakest kind.
    pub structure: usize,
    /// The variable that counts quiet moves.
    pub clock: Option<Sided>,
    /// The other variables that are no part of a position's key, though a rule may read them.
    pub counters: Vec<(Sided, Side)>,
}

impl Shortcuts {
    pub fn of(evaluator: &Evaluator) -> Self {
        let (rules, board) = (&evaluator.rules, evaluator.rules.board());
        let (aims, types) = (&evaluator.aims, &evaluator.tables(board).guesses.types);
        let compels = rules.iter().any(|(_, rule)| match &rule.body {
            Body::Compel(when, _) => !is_about_passing(when),
            _ => false,
        });
        // With no capture to show for it, any action may turn or remove many pieces.
        let turns_pieces =
            is_peaceful(rules) && rules.phases().len() == 1 && !has_plain_captures(rules);
        let quiescence =
            types.iter().any(|it| it.can_move) || rules.hands().is_some() || is_peaceful(rules);
        let margins = !(aims.giveaway || aims.selfmate || compels || turns_pieces) && quiescence;
        let clock = declared::clock(rules.schema());
        let weakest = types.iter().min_by_key(|it| (!it.is_pawn, it.value));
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
            exchanges: margins && has_plain_captures(rules),
            swing: if rules.hands().is_some() || !has_plain_captures(rules) { 2 } else { 1 },
            quiescence: quiescence && !aims.selfmate,
            captures_alone: !rules.iter().any(|(_, rule)| matches!(rule.body, Body::Compel(..))),
            officers: types
                .iter()
                .filter(|it| !it.is_pawn && !it.is_king)
                .map(|it| it.kind)
                .collect(),
            structure: weakest.map_or(0, |it| rules.schema().kind_plane(it.kind)),
            counters: counters.flatten().collect(),
            clock,
        }
    }

    /// The quiet moves that have been made in a row, if the rules count them.
    #[inline(always)]
    pub fn quiet_moves(&self, position: &Position) -> i32 {
        self.clock.map_or(0, |it| position.value(it, Side::White))
    }

    /// A lead fades while nothing happens, so that the leader makes something happen. It has lost so
    /// many parts of [`WHOLE_LEAD`].
    #[inline(always)]
    pub fn fading(&self, position: &Position) -> i32 {
        self.quiet_moves(position).clamp(0, WHOLE_LEAD / 2)
    }
}

/// A rule that compels any action but those of one rule only keeps that rule as a last resort.
fn is_about_passing(when: &Condition) -> bool {
    use Condition::{Not, Using};
    matches!(when, Not(inner) if matches!(**inner, Using(_)))
}

/// Whether the sides take turns of one action, in which a capture takes one piece off the board and
/// moves no other. Only then can an exchange be worked out from the attack tables.
fn has_plain_captures(rules: &Rules) -> bool {
    use Edit::{Each, Go, Move, Script, Send};
    let moves_pieces = |part: Part<'_>| {
        matches!(part, Part::Edit(Each(..) | Move(_) | Go(..) | Send(_) | Script(_)))
    };
    let is_in_a_turn = |event| Stage::NAMES[..=Stage::TurnStart as usize].contains(&event);
    rules.board().has_two_sides()
        && rules.phases().iter().filter(|phase| !phase.is_interlude()).count() == 1
        && rules.has_only_tabled_attacks()
        && rules.iter().all(|(_, rule)| match &rule.body {
            Body::Trigger { event, edit, .. } => {
                !(is_in_a_turn(event) && Part::Edit(edit).any(&moves_pieces))
            }
            body => !matches!(body, Body::Instead { .. } | Body::Extra(_)),
        })
}
