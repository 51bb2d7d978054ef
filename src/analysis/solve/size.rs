//! How many positions a game has, roughly, so that a hopeless proof is never begun.

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::playout::Playout;
use crate::kernel::{Node, Position, Result, Square};

const GAMES: usize = 12;
const PLIES: usize = 160;

/// A side and a kind, or with no kind a hole.
type Sort = (Option<usize>, Option<usize>);

/// The most ways to place the pieces of any one position from some random games, each piece on the
/// squares where its like was seen.
pub fn estimate(root: &Node) -> Result<f64> {
    let (mut squares, mut armies) = (BTreeMap::<Sort, BTreeSet<usize>>::new(), BTreeSet::new());
    for game in 0..GAMES {
        let (mut node, mut playout) = (root.clone(), Playout::new(0, game));
        for _ in 0..PLIES {
            let mut army = BTreeMap::<Sort, usize>::new();
            for (sort, square) in contents(node.position()) {
                squares.entry(sort).or_default().insert(square.index());
                *army.entry(sort).or_default() += 1;
            }
            armies.insert(army);
            let Some(action) = playout.pick(node.actions()) else { break };
            node = node.play(action)?;
        }
    }
    let used = squares.values().flatten().collect::<BTreeSet<_>>().len();
    let placings = |army: &BTreeMap<Sort, usize>| {
        let mut sorts: Vec<_> =
            army.iter().map(|(it, &count)| (squares[it].len(), count)).collect();
        sorts.sort_unstable();
        let (mut free, mut ways) = (used, 2.0);
        for (seen, count) in sorts {
            ways *= statrs::function::factorial::binomial(seen.min(free) as u64, count as u64);
            free = free.saturating_sub(count);
        }
        ways
    };
    Ok(armies.iter().map(placings).fold(1.0, f64::max))
}

fn contents(position: &Position) -> impl Iterator<Item = (Sort, Square)> {
    let pieces = position
        .pieces()
        .map(|(square, side, kind)| ((side.map(|side| side.index()), Some(kind.index())), square));
    let holes = position.board().squares().filter(|&square| position.is_hole(square));
    pieces.chain(holes.map(|square| ((None, None), square)))
}

/// A large number as people say it: `895,280`, `34 million` or `10^43`.
pub fn roughly(count: f64) -> String {
    match count {
        ..1e3 => format!("{count:.0}"),
        ..1e6 => format!("{},{:03}", count as u32 / 1000, count as u32 % 1000),
        ..1e7 => format!("{:.1} million", count / 1e6).replace(".0", ""),
        ..1e9 => format!("{:.0} million", count / 1e6),
        ..1e12 => format!("{:.0} billion", count / 1e9),
        _ => format!("10^{:.0}", count.min(f64::MAX).log10()),
    }
}
