//! A guess at the pieces that a side cannot see, so that there is a position to search.

use super::dice::Dice;
use crate::kernel::{Kinds, Node, Piece, Result, Side, Square};

/// Fills in another side's part of a view. Its missing pieces are taken to stand where they started, if
/// that is out of sight. Its `vital` kinds must be somewhere, since the game is not over.
pub fn fill_in(mut view: Node, owner: Side, vital: Kinds, dice: &mut Dice) -> Result<Node> {
    let board = *view.position().board();
    let army: Vec<_> = view.rules().army(owner).placed(&board, owner).collect();
    for &(home, kind) in &army {
        let at_start = army.iter().filter(|(_, other)| *other == kind).count();
        let position = view.position();
        if is_free(&view, home) && position.count_of(owner, kind.into()) < at_start {
            view.suppose(home, Piece::new(Some(owner), kind))?;
        }
    }
    for kind in vital.iter() {
        let position = view.position();
        if position.count_of(owner, kind.into()) == 0 {
            let mut places: Vec<Square> =
                board.squares().filter(|&it| is_free(&view, it)).collect();
            if places.is_empty() {
                // With every square in sight, it may be in disguise.
                places.extend(position.squares_of(owner, Kinds::ALL));
            }
            if let Some(square) = dice.pick(&places) {
                view.suppose(square, Piece::new(Some(owner), kind))?;
            }
        }
    }
    Ok(view)
}

fn is_free(view: &Node, square: Square) -> bool {
    view.position().is_unseen(square) && view.position().is_open(square)
}
