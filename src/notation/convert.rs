//! Converts a position from one set of rules to another.

use std::sync::Arc;

use crate::kernel::{
    Board, Fault, Link, Outcome, Piece, Position, Result, Rules, Side, Slot, Square,
};
use crate::notation::values::Variable;

/// State that the new rules lack is dropped, and state that they add gets its initial value.
pub fn convert(old: &Position, rules: &Arc<Rules>) -> Result<Position> {
    if Arc::ptr_eq(old.rules(), rules) {
        return Ok(old.clone());
    }
    let (was, mut board) = (*old.board(), *rules.board());
    let has_same_teams = was.sides().iter().all(|side| was.team(side) == board.team(side));
    if was.sides() != board.sides() || !(has_same_teams || old.flow().out.is_empty()) {
        return Err(Fault::new("the position was set up for other sides"));
    }
    if board.grows {
        board = board.resized(was.files().into(), was.ranks().into())?;
    }
    let mut new = Position::empty(rules, board);
    let shared = shared_fields(old, rules);
    for square in was.squares().filter(|&square| !old.is_open(square)) {
        let target = moved(square, &was, &board)?;
        new.set_hole(target, old.is_hole(square));
        for piece in old.buried(square) {
            new.bury(target, remarked(piece, &shared)?)?;
        }
        if let Some(piece) = old.piece(square) {
            new.put(target, remarked(&piece, &shared)?)?;
        }
    }
    for side in board.sides().iter() {
        for (kind, count) in old.hand(side) {
            new.add_to_hand(side, kind, count.into())?;
        }
        shared.iter().try_for_each(|&slots| copy_field(old, &mut new, slots, side))?;
    }
    let flow = old.flow();
    new.set_out(flow.out);
    if new.set_turn(flow.side, &old.phase().name).is_err() {
        new.set_turn(flow.side, &new.phase().name.clone())?;
    }
    let left = if flow.made == 0 { new.flow().left } else { flow.left };
    let outcome = flow.outcome.map(|outcome| Outcome { rule: None, ..outcome });
    new.set_progress(flow.made, left, flow.number, outcome);
    Ok(new)
}

/// Where the old and the new rules keep each field that both have.
fn shared_fields(old: &Position, rules: &Rules) -> Vec<(Slot, Slot)> {
    let pairs = old.schema().fields().filter_map(|(field, slot)| {
        let (_, new) = rules.schema().fields().find(|(other, _)| other.name == field.name)?;
        Some((slot, new))
    });
    pairs.collect()
}

fn moved(square: Square, from: &Board, to: &Board) -> Result<Square> {
    to.locate(from.coord(square))
}

fn remarked(piece: &Piece, shared: &[(Slot, Slot)]) -> Result<Piece> {
    let mut marks = 0;
    for slots in shared {
        if let (Slot::PieceMark(old), Slot::PieceMark(new)) = slots {
            marks = new.with(marks, old.get(piece.marks).min(new.max).into())?;
        }
    }
    let load = piece.load.iter().map(|piece| remarked(piece, shared)).collect::<Result<_>>()?;
    Ok(Piece { marks, load, ..*piece })
}

fn copy_field(old: &Position, new: &mut Position, slots: (Slot, Slot), side: Side) -> Result<()> {
    let board = *new.board();
    let moved = |square| moved(square, old.board(), &board);
    match slots {
        (Slot::Variable(was), Slot::Variable(now)) => {
            let rules = new.rules().clone();
            let find = |schema, slot| Variable::all(schema).find(|it| it.slot == slot);
            match find(old.schema(), was).zip(find(rules.schema(), now)) {
                // A name keeps its meaning wherever it now stands in the list.
                Some((was, now)) if was.names().is_some() && now.names().is_some() => {
                    now.set_texts(new, side, &was.texts(old, side))
                }
                _ => new.set_value(now, side, old.value(was, side).into()),
            }
        }
        (Slot::SquareMark(was), now @ Slot::SquareMark(_)) => {
            old.members(was.index(side)).try_for_each(|it| new.set_mark(now, side, moved(it)?, 1))
        }
        (Slot::Link(was), Slot::Link(kind)) => old.links(was).try_for_each(|link| {
            new.add_link(Link { kind, from: moved(link.from)?, to: moved(link.to)? })
        }),
        _ => Ok(()),
    }
}
