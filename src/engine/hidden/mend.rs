//! When no particle fits a view, one is made that does, from a particle that nearly did.

use crate::engine::Engine;
use crate::engine::dice::Dice;
use crate::game::{Class, HIDDEN};
use crate::kernel::{Kind, Node, Piece, Position, Result, Side, Square};
use crate::notation::values::Variable;

/// One of the donor's pieces that the side does not own.
struct Loose {
    square: Square,
    piece: Piece,
    /// The kind that it shows as, which differs if it is in disguise.
    looks: Kind,
    /// It cannot be seen even on a square that can.
    is_invisible: bool,
}

/// A side's view, with all that is hidden taken from `donor`, as near to where it was as the view
/// allows. If the side itself `has_acted` since, it has captured the pieces whose squares it holds.
/// Play may not be able to reach the result, so it is dropped if a rule fails in it.
pub fn mend(
    engine: &Engine,
    view: &Position,
    side: Side,
    donor: &Position,
    has_acted: bool,
    dice: &mut Dice,
) -> Option<Node> {
    let donor = Some(donor).filter(|it| it.board() == view.board())?;
    let (mut position, seen) = (view.supposed(), donor.seen_by(side).ok()?);
    let loose = |(square, _, kind)| {
        let shown = Some(seen.occupant(square)).filter(|it| it.is_piece());
        let is_invisible = shown.is_none() && !seen.is_unseen(square);
        let looks = shown.map_or(kind, |it| it.kind());
        Some(Loose { square, piece: donor.piece(square)?, looks, is_invisible })
    };
    let mut loose: Vec<Loose> =
        donor.pieces().filter(|it| it.1 != Some(side)).filter_map(loose).collect();
    dice.shuffle(&mut loose);
    identify(&mut position, side, &mut loose).ok()?;
    let is_vital =
        |it: &Loose| it.piece.side.is_some_and(|owner| engine.needs(owner, it.piece.kind));
    loose.retain(|it| !(has_acted && view.occupant(it.square).belongs_to(side)) || is_vital(it));
    // An umpire names the square of another's capture, so one of that side's pieces is there.
    let named = view.effects().messages.iter().flat_map(|it| it.squares.iter());
    for square in named.filter(|&it| view.is_unseen(it) && view.is_open(it)) {
        let spare = loose.iter_mut().filter(|it| !is_vital(it));
        if let Some(nearest) = spare.min_by_key(|it| distance(view, it.square, square)) {
            nearest.square = square;
        }
    }
    hide(&mut position, view, loose, dice).ok()?;
    take_secrets(&mut position, side, donor, dice).ok()?;
    Node::new(position).ok().filter(|node| node.outcome().is_none())
}

/// Takes each piece in sight to be the nearest loose one that looks like it.
fn identify(position: &mut Position, side: Side, loose: &mut Vec<Loose>) -> Result<()> {
    let mut shown: Vec<_> = position.pieces().filter(|it| it.1 != Some(side)).collect();
    shown.sort_by_key(|&(square, ..)| loose.iter().all(|it| it.square != square));
    for (square, owner, kind) in shown {
        let alike =
            (0..loose.len()).filter(|&it| (loose[it].piece.side, loose[it].looks) == (owner, kind));
        if let Some(nearest) = alike.min_by_key(|&it| distance(position, loose[it].square, square))
        {
            let Loose { piece, .. } = loose.swap_remove(nearest);
            if piece.kind != kind {
                position.lift(square);
                position.put(square, piece)?;
            }
        }
    }
    Ok(())
}

/// Puts each piece where it was, or else on the nearest square where it could go unseen.
fn hide(
    position: &mut Position,
    view: &Position,
    mut loose: Vec<Loose>,
    dice: &mut Dice,
) -> Result<()> {
    let may_hide = |it: &Loose, square| it.is_invisible || view.is_unseen(square);
    loose.sort_by_key(|it| !may_hide(it, it.square));
    let mut squares: Vec<Square> = view.board().squares().collect();
    dice.shuffle(&mut squares);
    for piece in loose {
        let free = squares.iter().filter(|&&it| position.is_open(it) && may_hide(&piece, it));
        if let Some(&square) = free.min_by_key(|&&it| distance(view, piece.square, it)) {
            position.put(square, piece.piece)?;
        }
    }
    Ok(())
}

/// Gives the others the donor's hands and secrets. A secret that the donor lacks gets one of its
/// names by chance, or else its first value.
fn take_secrets(
    position: &mut Position,
    side: Side,
    donor: &Position,
    dice: &mut Dice,
) -> Result<()> {
    let rules = donor.rules();
    for other in (rules.board().sides() - side.into()).iter() {
        donor
            .hand(other)
            .try_for_each(|(kind, count)| position.add_to_hand(other, kind, count.into()))?;
    }
    for variable in Variable::all(rules.schema()).filter(|it| it.field.is_secret) {
        for owner in rules.board().sides().iter() {
            for place in variable.slot.places() {
                if position.value(place, owner) == HIDDEN {
                    let value =
                        match (donor.value(place, owner), variable.names(), variable.field.class) {
                            (0, Some(names), _) => dice.below(names.all().len()) as i32 + 1,
                            (0, None, Class::Variable { start }) => start,
                            (value, ..) => value,
                        };
                    position.set_value(place, owner, value.into())?;
                }
            }
        }
    }
    Ok(())
}

/// The files, ranks and layers between two squares.
fn distance(position: &Position, one: Square, other: Square) -> u32 {
    let [one, other] = [one, other].map(|it| position.board().coord(it));
    let parts = [(one.file, other.file), (one.rank, other.rank), (one.layer, other.layer)];
    parts.into_iter().map(|(one, other)| u32::from(one.abs_diff(other))).sum()
}
