//! The material that an action wins, as far as that can be told without playing it.

use super::Search;
use crate::engine::evaluate::Guesses;
use crate::engine::shortcuts::Shortcuts;
use crate::kernel::{Action, Bitboard, Node, Position, Result, Square, with_width};

/// A guess at the material that an action wins.
#[inline(always)]
pub(super) fn gain(guesses: &Guesses, node: &Node, action: Action) -> i32 {
    let is_plain = action.becomes().is_none() && action.argument() == 0;
    match action.victim().map(|it| node.position().occupant(it)) {
        None if is_plain && action.to().is_some_and(|to| node.position().is_open(to)) => 0,
        Some(prey) if is_plain && prey.side().is_some_and(|it| it != action.side()) => {
            guesses.price(prey.kind())
        }
        _ => spoils(guesses, node, action),
    }
}

fn spoils(guesses: &Guesses, node: &Node, action: Action) -> i32 {
    let position = node.position();
    let prey = |square: Square| {
        let (top, own) = (position.occupant(square), Some(action.side()));
        let buried = || position.buried(square).last().map(|it| (it.side, it.kind));
        let piece = top.is_piece().then(|| (top.side(), top.kind())).or_else(buried);
        piece.filter(|it| it.0 != own).map_or(0, |(_, kind)| guesses.price(kind))
    };
    let taken = match (action.victim(), action.to()) {
        (Some(victim), _) if node.details(action).is_none() => prey(victim),
        (Some(_), _) => node.victims(action).map(prey).sum(),
        // An effect of the script's own, aimed at a piece.
        (None, Some(target)) if !position.is_open(target) => prey(target) / 2,
        (None, Some(_)) => 0,
        // An effect with no target could be anything.
        (None, None) => action.partner().map_or(guesses.unit, prey),
    };
    let change = action.becomes().zip(action.kind());
    taken + change.map_or(0, |(new, old)| guesses.value(new) - guesses.value(old))
}

impl Shortcuts {
    /// As [`gain`]. Where captures are not played out, they count as quiet actions.
    #[inline(always)]
    pub fn gain(&self, guesses: &Guesses, node: &Node, action: Action) -> i32 {
        if self.quiescence { gain(guesses, node, action) } else { 0 }
    }
}

impl Search<'_> {
    /// Static exchange evaluation: whether the captures on an action's target come to at least `least`
    /// for its side, if the action itself has this `gain`. It is true where the rules give it no meaning.
    #[inline(always)]
    pub(super) fn exchange(
        &self,
        node: &Node,
        action: Action,
        gain: i32,
        least: i32,
    ) -> Result<bool> {
        let (position, guesses) = (node.position(), &*self.tables.guesses);
        let (Some(kind), Some(to)) = (action.becomes().or(action.kind()), action.to()) else {
            return Ok(true);
        };
        let balance = gain - least - guesses.price(kind);
        if balance >= 0
            || !self.shortcuts.exchanges
            || position.is_simultaneous()
            || !node.rules().compiled(action).action_rule.is_ordinary()
        {
            return Ok(true);
        }
        with_width!(position.width(), N => Ok(gain >= least && survives::<N>(guesses, position, action, to, balance)?))
    }
}

/// Whether an action's side has the last word on a square. `balance` is what the side that has just
/// moved there has to spare if it then loses that piece, so the other captures while it is below 0.
#[inline(never)]
fn survives<const N: usize>(
    guesses: &Guesses,
    position: &Position,
    action: Action,
    to: Square,
    mut balance: i32,
) -> Result<bool> {
    let left = |square: Option<Square>| Bitboard::<N>::of(square.unwrap_or(Square::NONE));
    let mut gone = Bitboard::of(to) | left(action.from()) | left(action.victim());
    let mut side = action.side();
    while balance < 0 {
        let next = side.other();
        let attackers = position.attack_table(next, to)?.attackers(position, next, gone) - gone;
        let priced = attackers.iter().map(|it| (guesses.price(position.occupant(it).kind()), it));
        let Some((price, from)) = priced.min() else { break };
        gone.insert(from);
        (balance, side) = (-balance - 1 - price, next);
    }
    Ok(side == action.side())
}
