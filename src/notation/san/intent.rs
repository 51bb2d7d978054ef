//! What someone meant by an action that is not legal.

use super::pattern::{Origin, Pattern, is_implied, tidy, without_signs};
use super::read::{is_spelt, translation};
use crate::game::Refusal;
use crate::kernel::{Body, Coord, Kind, Node, Result, Square};
use crate::notation::{declared, obstacle};

/// What a text asks for, whether or not the rules allow it.
#[derive(Clone, Debug, Default)]
pub struct Intent {
    /// The actions that it fits, which one rule offers and another refuses.
    pub refusals: Vec<Refusal>,
    /// The kind of piece that it names.
    pub kind: Option<Kind>,
    /// Whether the piece is to come from a hand.
    pub is_drop: bool,
    /// Where the piece may stand. Of several, only those whose gait leads to the target, if any
    /// does. A square that is given in full is here even if it is empty.
    pub origins: Vec<Square>,
    /// Its target, if it has one on the board.
    pub target: Option<Square>,
}

/// The piece and the squares that a typed action points at.
pub fn intent(node: &Node, text: &str) -> Result<Intent> {
    let text = tidy(text);
    let (text, refusals) = (translation(node, &text)?.unwrap_or(text), node.refusals()?);
    let bare = without_signs(&text);
    let named: Vec<Refusal> = (refusals.iter())
        .filter(|it| it.id.eq_ignore_ascii_case(&text) || is_spelt(node.rules(), it.action, bare))
        // A move that leaves out its promotion is about every form of that move.
        .filter(|it| !matches!(node.rules().rule(it.rule).body, Body::Transform(_)))
        .cloned()
        .collect();
    let mut intents = Vec::new();
    for pattern in Pattern::readings(bare, node.rules()) {
        intents.push(interpret(node, &pattern, &refusals)?);
    }
    let best = intents.iter().position(|(_, plausible)| *plausible).unwrap_or(0);
    let intent = intents.into_iter().nth(best).unwrap_or_default().0;
    Ok(if named.is_empty() { intent } else { Intent { refusals: named, ..intent } })
}

/// Whether some rule comes near to offering what a pattern describes.
pub(super) fn is_attempt(node: &Node, pattern: &Pattern) -> bool {
    let found = node.refusals().and_then(|refusals| interpret(node, pattern, &refusals));
    found.is_ok_and(|(_, plausible)| plausible)
}

/// Also tells whether it is plausible: see [`is_attempt`].
fn interpret(node: &Node, pattern: &Pattern, refusals: &[Refusal]) -> Result<(Intent, bool)> {
    let (position, board) = (node.position(), node.position().board());
    let fits = |refusal: &&Refusal| {
        let tags = refusal.id.split_once(':').map_or("", |(_, tags)| tags);
        pattern.fits_squares(position, refusal.action)
            && (pattern.becomes.is_none() || pattern.fits_promotion(node.rules(), refusal.action))
            && (pattern.tags.is_empty() || tags.eq_ignore_ascii_case(pattern.tags))
    };
    let refusals: Vec<Refusal> = refusals.iter().filter(fits).cloned().collect();

    let is_exact = matches!(pattern.origin, Origin::Square(_));
    let mut origins: Vec<Square> = (position.pieces())
        .filter(|&(_, side, _)| is_exact || side.is_none_or(|side| position.may_act(side)))
        .filter(|&(at, _, kind)| pattern.fits_piece(node.rules(), kind, Some(board.label(at))))
        .map(|(at, ..)| at)
        .collect();
    if let (Origin::Square(at), true) = (pattern.origin, origins.is_empty()) {
        origins.extend(board.square(at));
    }
    // Where ids leave out the layer, a move stays on its own.
    let target_from = |from: Option<Square>| {
        let from = from.filter(|_| board.flat_ids);
        let layer = from.map_or(pattern.to.layer, |from| board.coord(from).layer);
        board.square(Coord { layer, ..pattern.to })
    };
    let mut likely = Vec::new();
    for &from in &origins {
        let Some(to) = target_from(Some(from)).filter(|_| position.piece(from).is_some()) else {
            continue;
        };
        if refusals.iter().any(|refusal| refusal.action.from() == Some(from))
            || !obstacle::find(position, from, to)?.is_empty()
        {
            likely.push(from);
        }
    }
    let plausible = !likely.is_empty() || !refusals.is_empty();
    let origins = if likely.is_empty() { origins } else { likely };
    let implied = node
        .rules()
        .pieces()
        .iter()
        .find(|piece| is_implied(node.rules(), piece.kind) && !is_exact);
    let intent = Intent {
        refusals,
        kind: pattern
            .kind
            .and_then(|kind| declared::kind_called(node.rules(), kind))
            .or(implied.map(|piece| piece.kind)),
        is_drop: pattern.origin == Origin::Hand,
        target: target_from(origins.first().copied()),
        origins,
    };
    Ok((intent, plausible))
}
