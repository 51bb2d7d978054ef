//! "Add a rule". A rule comes with no text: the rule sheet words it from its parts, so what players
//! read follows when the designer changes or deletes the line.

use std::collections::BTreeSet;

use serde::Serialize;

use super::text::Text;
use super::{Amended, Workbench, check_playable, removal_of_dead_draw};
use crate::game::PieceType;
use crate::geometry::Lattice;
use crate::kernel::{Board, Kind, Kinds, Node, Phase, Piece, Position, Result, Square};
use crate::script::{Variant, catalog, quote};

/// A rule about one piece. In `sentence`, `NAME` stands for its name. In `line`, `RULE` stands for
/// the rule's name, `PIECE` for the letter, `CENTRE` for the middle squares and `SPARED` for the royals.
struct Pattern {
    rule: &'static str,
    /// The letter of the piece that it is offered for, besides the designer's latest.
    usual: &'static str,
    sentence: &'static str,
    line: &'static str,
}

const PATTERNS: [Pattern; 6] = [
    Pattern {
        rule: "centre",
        usual: "K",
        sentence: "The NAME wins by reaching the centre.",
        line: "game.win(RULE, reaches(PIECE, CENTRE));",
    },
    Pattern {
        rule: "race",
        usual: "P",
        sentence: "The NAME wins by reaching the last rank but one.",
        line: "game.win(RULE, reaches(PIECE, rank(-2)));",
    },
    Pattern {
        rule: "eruption",
        usual: "N",
        sentence: "When the NAME captures, its neighbours blow up, unless they are royal.",
        line: "game.on(\"aftermath\", RULE, moving(PIECE) & capturing(), remove(target().around()SPARED));",
    },
    Pattern {
        rule: "no retreat",
        usual: "Q",
        sentence: "The NAME may not move to its first rank.",
        line: "game.forbid(RULE, moving(PIECE) & to(rank(1)));",
    },
    Pattern {
        rule: "pacifism",
        usual: "B",
        sentence: "The NAME may not capture.",
        line: "game.forbid(RULE, moving(PIECE) & capturing());",
    },
    Pattern {
        rule: "ram",
        usual: "R",
        sentence: "When the NAME captures, it is lost too.",
        line: "game.on(\"aftermath\", RULE, moving(PIECE) & capturing(), remove(target()));",
    },
];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Idea {
    pub(super) sentence: String,
    pub(super) amended: Amended,
}

impl Workbench<'_> {
    /// The rules that this game lacks, and that would make a difference in it.
    pub fn ideas(&self) -> Result<Vec<Idea>> {
        let before = self.present()?;
        let (rules, start) = (&before.rules, Node::start(&before.rules, 0)?);
        let on_board: Kinds = start.position().pieces().map(|(.., kind)| kind).collect();
        let pieces = || rules.pieces().iter().filter(|piece| on_board.contains(piece.kind));
        let own_line = |piece: &PieceType| {
            piece
                .place
                .as_ref()
                .filter(|it| catalog::kind_of(&it.source).is_none())
                .map(|it| it.line)
        };
        let own = pieces().filter(|piece| own_line(piece).is_some());
        let latest = own.max_by_key(|piece| own_line(piece)).map(|piece| piece.kind);
        let is_missing = |it: &&Pattern| !rules.iter().any(|(_, rule)| rule.answers_to(it.rule));
        let mut ideas = Vec::new();
        for pattern in PATTERNS.iter().filter(is_missing) {
            let kinds = [Kind::parse(pattern.usual).ok(), latest];
            let tried = pieces().filter(|piece| kinds.contains(&Some(piece.kind)));
            ideas.extend(tried.filter_map(|piece| self.idea(pattern, piece, &before, &start)));
        }
        Ok(ideas)
    }

    fn idea(
        &self,
        pattern: &Pattern,
        piece: &PieceType,
        before: &Variant,
        old: &Node,
    ) -> Option<Idea> {
        let royals: String = before.rules.royal_kinds().iter().map(|it| it.to_string()).collect();
        let spared =
            if royals.is_empty() { royals } else { format!(" - kind({})", quote(&royals)) };
        let mut lines = (pattern.line.replace("RULE", &quote(pattern.rule)))
            .replace("PIECE", &quote(&piece.kind.to_string()))
            .replace("CENTRE", &quote(&centre(before.rules.board())))
            .replace("SPARED", &spared);
        if let Some(removal) = removal_of_dead_draw(&before.rules)
            && pattern.line.starts_with("game.win")
        {
            lines = format!("{lines}\n{removal}");
        }
        let text = Text::new(self.text).append(&lines).finish();
        let after =
            self.load(&text).ok().filter(|it| it.warnings.len() <= before.warnings.len())?;
        let new = Node::start(&after.rules, 0).ok()?;
        check_playable(&new).ok()?;
        makes_a_difference([old, &new], piece.kind).ok()?.then(|| Idea {
            sentence: pattern.sentence.replace("NAME", &piece.name),
            amended: Amended { text, lines, ..Amended::default() },
        })
    }
}

/// The squares that lie nearest to the middle of the board.
fn centre(board: &Board) -> String {
    let lattice = board.lattice();
    let point = |square: Square| {
        if let Some(drawing) = board.drawing() {
            let [x, y] = drawing.tiles[square.index()].middle;
            return [x, y, 0.0];
        }
        let (place, (width, height)) = (board.place(square), lattice.unit());
        let (x, y) = lattice.grid(place);
        [f64::from(x) * width, f64::from(y) * height, f64::from(place.layers)]
    };
    let is_counted = |&square: &Square| lattice == Lattice::Cubes || board.coord(square).layer == 0;
    let squares: Vec<Square> = board.squares().filter(is_counted).collect();
    let mean = |axis: usize| {
        squares.iter().map(|&square| point(square)[axis]).sum::<f64>() / squares.len() as f64
    };
    let middle = [0, 1, 2].map(mean);
    let distance = |square| {
        let squared = point(square).into_iter().zip(middle).map(|(at, mid)| (at - mid).powi(2));
        (squared.sum::<f64>() * 100.0).round() as i64
    };
    let least = squares.iter().map(|&square| distance(square)).min();
    let nearest = squares.iter().filter(|&&square| Some(distance(square)) == least);
    nearest.map(|&square| board.coord(square).to_string()).collect::<Vec<_>>().join(" ")
}

/// Whether two games treat a piece differently anywhere that it can get to while the others stand
/// still. A general that is kept in its palace, say, never gets to where a rule about the centre applies.
fn makes_a_difference(starts: [&Node; 2], kind: Kind) -> Result<bool> {
    let side = starts[0].position().flow().side;
    let Some(home) = starts[0].position().squares_of(side, kind.into()).next() else {
        return Ok(false);
    };
    let [old_scene, new_scene] = thinned(starts, home);
    let (mut seen, mut waiting) = (BTreeSet::from([home]), vec![home]);
    while let Some(square) = waiting.pop() {
        let visit = |scene: &Position| {
            let mut position = scene.clone();
            position.clear(home);
            position.clear(square);
            position.put(square, Piece::new(Some(side), kind))?;
            position.set_turn(side, Phase::MAIN)?;
            Node::new(position)
        };
        let (old, new) = (visit(&old_scene)?, visit(&new_scene)?);
        for &action in old.actions().iter().filter(|action| action.from() == Some(square)) {
            let Some(twin) = new.find(&old.id(action)) else { return Ok(true) };
            if !action.is_capture() && action.to().is_some_and(|to| seen.contains(&to)) {
                continue;
            }
            let (old, new) = (old.play(action)?, new.play(twin)?);
            let has_same_pieces = old.position().pieces().eq(new.position().pieces());
            if !has_same_pieces || old.outcome().is_some() != new.outcome().is_some() {
                return Ok(true);
            }
            waiting
                .extend(old.position().squares_of(side, kind.into()).filter(|&it| seen.insert(it)));
        }
    }
    Ok(false)
}

/// Both starts without the friends of the piece at `home`, which would hem it in. Those that the
/// game cannot go on without are left.
fn thinned(starts: [&Node; 2], home: Square) -> [Position; 2] {
    let mut scenes = starts.map(|start| start.position().clone());
    let side = Some(scenes[0].flow().side);
    for (square, ..) in starts[0].position().pieces().filter(|it| it.0 != home && it.1 == side) {
        let mut fewer = scenes.clone();
        fewer.iter_mut().for_each(|scene| drop(scene.clear(square)));
        if Node::new(fewer[0].clone()).is_ok_and(|node| node.outcome().is_none()) {
            scenes = fewer;
        }
    }
    scenes
}
