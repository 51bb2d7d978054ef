//! Finds what a side may attempt: the actions that could be legal, for all that it sees.

use std::collections::HashSet;

use crate::kernel::{
    Action, Body, Contents, Context, Details, Line, Piece, Position, Result, Square,
};

/// The actions that are legal in the side's view, as it is or with enemy pieces supposed where it
/// cannot see them, but for those already refused. No legal action is left out.
pub fn list(truth: &Context<'_>) -> Result<Vec<(Action, Option<Details>)>> {
    let (rules, side) = (truth.position.rules(), truth.side);
    let (view, refused) = (truth.position.seen_by(side)?, &truth.position.effects().refused);
    let (mut attempts, mut met) = (Vec::new(), HashSet::from_iter(refused.iter().cloned()));
    let mut add = |position: &Position, met: &mut HashSet<String>| -> Result<()> {
        // Actions of one position may share an id, which the list then tells apart.
        let mut fresh = Vec::new();
        Context::new(position, side).any_legal(|it| {
            let action = it.action.expect("the context has a legal action");
            let id = rules.id(view.board(), action, it.details).to_string();
            if !met.contains(&id) {
                fresh.push(id);
                attempts.push((action, it.details.cloned()));
            }
            Ok(false)
        })?;
        met.extend(fresh);
        Ok(())
    };
    add(&view, &mut met)?;
    if let Some(plain) = rules.pieces().iter().find(|it| !rules.royal_kinds().contains(it.kind)) {
        let enemy = Piece::new(Some(view.next_opponent(side)), plain.kind);
        for squares in suppositions(&Context::new(&view, side))? {
            let mut supposed = view.clone();
            squares.iter().try_for_each(|&square| supposed.put(square, enemy.clone()))?;
            add(&supposed, &mut met)?;
        }
    }
    // A rule may have made a refused attempt legal since.
    met.retain(|id| !refused.contains(id));
    add(truth.position, &mut met)?;
    Ok(attempts)
}

/// Where to suppose enemy pieces: on each square that could hide one, and on the squares that a move
/// needs filled all at once, such as a cannon's screen and its target.
fn suppositions(view: &Context<'_>) -> Result<Vec<Vec<Square>>> {
    let (position, board) = (view.position, view.position.board());
    let bodies = || position.rules().iter().map(|(_, rule)| &rule.body);
    let has_ghosts = bodies().any(|body| matches!(body, Body::Disguise(_, None)));
    let could_hide = |&it: &Square| position.is_open(it) && (has_ghosts || position.is_unseen(it));
    let mut all: Vec<Vec<Square>> = board.squares().filter(could_hide).map(|it| vec![it]).collect();
    for body in bodies() {
        let Body::Action(rule) = body else { continue };
        let Some(gait) = &rule.gait else { continue };
        for from in position.squares_of(view.side, rule.pieces) {
            for line in Line::all(board, view.side, from, &gait.paths)? {
                let filled =
                    line.gates.iter().filter(|gate| !gate.holds.intersects(Contents::EMPTY));
                let target = (!line.ends.intersects(Contents::EMPTY)).then_some(line.to);
                let squares: Vec<_> =
                    filled.map(|it| it.at).chain(target).filter(could_hide).collect();
                all.extend((squares.len() > 1).then_some(squares));
            }
        }
    }
    Ok(all)
}
