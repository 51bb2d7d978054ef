//! Holds the tables to plain value iteration over every position, with no symmetry and no steps.

use std::collections::HashMap;

use super::*;
use crate::analysis::solve::tests::{named, scripted, small_chess};
use crate::kernel::{Phase, Piece, Position, Side};
use crate::notation::fen;

/// Every legal position of a material, with either side to move.
fn placings(rules: &Arc<Rules>, material: &Material) -> Vec<Node> {
    let turned = [Side::White, Side::Black].map(|side| {
        let mut empty = Position::empty(rules, *rules.board());
        empty.set_turn(side, Phase::MAIN).unwrap();
        empty
    });
    let all = material.0.iter().fold(turned.to_vec(), |all, &(side, kind)| {
        let with_piece = |position: &Position, square| {
            let mut next = position.is_open(square).then(|| position.clone())?;
            next.put(square, Piece::new(Some(side), kind)).ok().map(|()| next)
        };
        let each = all.iter().flat_map(|it| it.board().squares().map(move |square| (it, square)));
        each.filter_map(|(position, square)| with_piece(position, square)).collect()
    });
    let is_unpromoted = |position: &Position| {
        position.pieces().any(|(square, side, kind)| {
            let rank = position.board().seen_by(side.unwrap(), square).rank;
            kind.letter() == 'P' && rank + 1 == position.board().ranks()
        })
    };
    let legal =
        all.into_iter().filter(|it| it.flaws(rules).unwrap().is_empty() && !is_unpromoted(it));
    legal.map(|it| Node::new(it).unwrap().played_on().without_counting()).collect()
}

/// The values of some nodes, which come first among all that they lead to.
fn iterated(mut nodes: Vec<Node>) -> (Vec<Node>, Vec<Value>) {
    let key = |node: &Node| (node.position().key(), node.outcome().map(|it| it.scores.to_string()));
    let mut ids: HashMap<_, _> = nodes.iter().map(key).zip(0..).collect();
    let mut successors: Vec<Vec<(usize, u32)>> = Vec::new();
    while let Some(node) = nodes.get(successors.len()).cloned() {
        let edge = |&action: &Action| {
            let next = node.play(action).unwrap();
            let turns = u32::from(turns_between(&node, &next) > 0 || next.outcome().is_some());
            let id = *ids.entry(key(&next)).or_insert(nodes.len());
            nodes.extend((id == nodes.len()).then_some(next));
            (id, turns)
        };
        successors.push(node.actions().iter().map(edge).collect());
    }
    let draw = Value { margin: 0, turns: 0 };
    let mut values: Vec<_> =
        nodes.iter().map(|it| it.outcome().map_or(draw, won_or_lost)).collect();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (id, node) in nodes.iter().enumerate() {
            let all = successors[id].iter().map(|&(next, turns)| values[next].later(turns));
            if let Some(best) = all.max_by_key(|it| it.worth_to(node.position().flow().side, 0)) {
                let best = if best.margin == 0 { draw } else { best };
                has_changed |= std::mem::replace(&mut values[id], best) != best;
            }
        }
    }
    (nodes, values)
}

/// Compares every position, and gives the number of symmetries that were used.
fn agrees(script: &str, modifier: &str, pieces: &str) -> usize {
    let rules = scripted(script, modifier);
    let (material, mut tables) =
        (Material::parse(&rules, pieces).unwrap(), Tables::new(&rules).unwrap());
    let summary = tables.summary(&material, &|_| Ok(())).unwrap();
    let placings = placings(&rules, &material);
    let (count, (nodes, values)) = (placings.len(), iterated(placings));
    for (node, &value) in nodes.iter().zip(&values) {
        let fen = || fen::write(node.position()).unwrap();
        let found = tables.value(node).or_else(|| {
            let (_, best) = tables.best(node, &|_| Ok(())).unwrap()?;
            Some(Value { turns: if best.margin == 0 { 0 } else { best.turns }, ..best })
        });
        assert_eq!(found, Some(value), "{script}{modifier} {}", fen());
    }
    let white = (0..count).filter(|&id| nodes[id].position().flow().side == Side::White);
    let wins: Vec<u32> =
        white.map(|id| values[id]).filter(|it| it.margin > 0).map(|it| it.turns).collect();
    let wins: Vec<u32> = wins.into_iter().filter(|&turns| turns > 0).collect();
    let longest = wins.iter().max().map(|turns| turns.div_ceil(2));
    assert_eq!((summary.won, summary.longest.map(|it| it.moves)), (wins.len() as u64, longest));
    tables.table(&material).unwrap().index.symmetries.len()
}

#[test]
fn tables_agree_with_value_iteration_under_each_modifier() {
    let script = small_chess(4, 4, r#"game.armies(["KR.."]);"#);
    for modifier in [
        "",
        "+atomic",
        "+circe",
        "+anticirce",
        "+monster",
        "+extinction",
        "+take-and-make",
        "+plunder",
    ] {
        agrees(&script, modifier, "KR-K");
    }
    agrees(&small_chess(3, 3, ""), "+alice", "KQ-K");
    agrees(&small_chess(3, 4, ""), "+madrasi", "KR-KR");
}

#[test]
fn tables_follow_promotion_en_passant_hands_and_counts() {
    agrees(&small_chess(2, 5, ""), "", "KP-KP");
    agrees(&small_chess(3, 5, ""), "", "KP-K");
    let on_small_board = |game: &str| small_chess(3, 4, "").replace(r#""chess""#, game);
    agrees(&on_small_board(r#""three-check""#), "", "KR-K");
    agrees(&on_small_board(r#""crazyhouse""#), "", "KR-K");
    agrees(r#"game.extend("dobutsu");"#, "", "LC-L");
}

#[test]
fn only_the_symmetries_of_the_rules_are_used() {
    let piece = |gait: &str| format!(r#"game.piece("X", "novelty", "{gait}");"#);
    let rook = piece("R");
    for (more, symmetries) in [
        (rook.clone(), 8),
        (piece("vRB"), 4),
        (piece("fRbB"), 2),
        (piece("frRbN"), 1),
        (piece("mRcpR"), 8),
        (format!(r#"{rook} game.forbid("taboo", to("a1"));"#), 2),
        (format!(r#"{rook} game.forbid("shy", moving("X") & to(rank(-1)));"#), 2),
        (format!(r#"{rook} game.win("over", any(own("X").shifted(1, 0) & own("K")));"#), 2),
        (format!(r#"{rook} game.win("far", |pos| pos.any(own("X") & "b1"));"#), 1),
        (format!(r#"{rook} game.forbid("queen's taboo", moving("Q") & to("b1"));"#), 8),
    ] {
        assert_eq!(agrees(&small_chess(4, 4, &more), "", "KX-K"), symmetries, "{more}");
    }
}

#[test]
fn other_boards_have_their_own_symmetries() {
    let on = |board: &str| {
        format!(
            r#"import "lib/orthodox" as orthodox; game.board({board});
            game.piece("K", "king"); game.piece("Q", "queen"); orthodox::check(game, kind("K"));"#
        )
    };
    assert_eq!(agrees(&on(r#"#{ cells: "hexagons", side: 3 }"#), "", "KQ-K"), 12);
    assert_eq!(agrees(&on("5, 3, #{ wrap_files: true }"), "", "KQ-K"), 20);
}

#[test]
fn the_longest_mate_is_played_out_against_the_longest_defence() {
    let rules = scripted(&small_chess(5, 5, ""), "");
    let mut tables = Tables::new(&rules).unwrap();
    let material = Material::parse(&rules, "kr-k").unwrap();
    let longest = tables.summary(&material, &|_| Ok(())).unwrap().longest.unwrap();
    assert_eq!((longest.moves, longest.line.len()), (10, 19), "OEIS A225552");
    assert_eq!(
        tables.choose(&longest.node, &|_| Ok(())).unwrap().unwrap().score,
        Some(Score::Wins(19))
    );
}

#[test]
fn what_has_no_table_is_refused_with_the_reason() {
    for (game, pieces, reason) in [
        ("chess", "KQR-KR", "holds 4 at most"),
        ("chess", "KQ", "does not name an endgame"),
        ("chess", "KX-K", "`X`"),
        ("gardner", "Q-K", "no undecided position"),
        ("chu-shogi", "KQ-KG", "does not fit in"),
        ("chess+fog", "KQ-K", "hidden information"),
        ("ur", "KQ-K", "earlier positions"),
    ] {
        let rules = named(game);
        let summary = Tables::new(&rules)
            .and_then(|mut it| it.summary(&Material::parse(&rules, pieces)?, &|_| Ok(())));
        let fault = summary.err().unwrap();
        assert!(fault.cause().contains(reason), "{game} {pieces}: {fault}");
    }
}
