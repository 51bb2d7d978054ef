//! How each piece moves, as data for a diagram.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::{sheet, text};
use crate::game::{PieceType, group_of};
use crate::geometry::{Blueprint, Lattice};
use crate::kernel::{
    ActionRule, Board, Body, Chain, Contents, Gait, Leg, Line, Mover, Path, Region, Rules, Side,
    Square,
};
use crate::notation::betza::{self, Moves};
use crate::script::inventory::{Facts, kinds_in_play};

/// How far a diagram follows a line that has no end.
const RIDE: i8 = 3;
/// How far a diagram reaches at most.
const WIDEST: i8 = 8;
/// More bent ways than this would only be a tangle, so they are not drawn.
const MOST_BENDS: usize = 32;

/// The squares that a piece reaches from the middle of an empty board, as White sees them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagram {
    /// The piece's letter.
    pub kind: String,
    /// The name of the piece, or of its special move.
    pub name: String,
    /// How many files and ranks it shows on each side of the piece.
    pub radius: i8,
    /// Among hexagons, the cells' files and ranks are those of this lattice.
    #[serde(skip)]
    pub lattice: Lattice,
    pub cells: Vec<Cell>,
    /// The longest ways that bend, each as the files and ranks of its squares.
    pub bends: Vec<Vec<(i8, i8)>>,
    /// What the cells cannot show.
    pub notes: Vec<String>,
    /// The piece's other ways of moving.
    pub special: Vec<Diagram>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Cell {
    /// To the right of the piece.
    pub files: i8,
    /// Ahead of the piece.
    pub ranks: i8,
    pub mark: Mark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Both,
    Move,
    Capture,
    /// A target of a special action, whatever stands there.
    Act,
}

/// A diagram for each of [`sheet::pieces`].
pub fn diagrams(rules: &Arc<Rules>) -> Vec<Diagram> {
    let facts = Facts::new(rules, kinds_in_play(rules));
    sheet::pieces(rules).map(|piece| of_piece(&facts, piece)).collect()
}

/// The diagram of a piece that a game declares, even if it has yet to come into play.
pub fn diagram_in(rules: &Arc<Rules>, piece: &PieceType) -> Diagram {
    of_piece(&Facts::new(rules, kinds_in_play(rules) | piece.kind.into()), piece)
}

/// A diagram for a piece that is in no game.
pub fn diagram(letter: &str, name: &str, moves: &Moves) -> Diagram {
    let mut diagram = of_gait(Lattice::Squares, letter, name, &moves.gait);
    for (name, gait) in [("first move", &moves.initial), ("en passant", &moves.en_passant)] {
        diagram.special.extend(
            (!gait.paths.is_empty())
                .then(|| Diagram::new(Lattice::Squares, letter, name, &gait.paths)),
        );
    }
    diagram
}

fn of_piece(facts: &Facts<'_>, piece: &PieceType) -> Diagram {
    let rules = facts.rules;
    let mut diagram =
        of_gait(rules.board().lattice(), &piece.kind.to_string(), &piece.name, &piece.gait);
    let mut others: Vec<&str> = Vec::new();
    for (_, rule) in rules.iter().filter(|(_, rule)| facts.can_apply(rule)) {
        match &rule.body {
            Body::Action(action_rule) if rule.name == piece.name => {
                diagram.notes.extend(remarks(action_rule))
            }
            Body::Action(action_rule)
                if action_rule.starts_on_board() && action_rule.pieces.contains(piece.kind) =>
            {
                let is_its_own = action_rule.mover != Mover::Enemy && rule.modifier.is_none();
                match action_rule.gait.as_ref().filter(|_| is_its_own) {
                    Some(gait) => diagram.add(special(
                        rules.board().lattice(),
                        piece,
                        &rule.name,
                        action_rule,
                        gait,
                    )),
                    None if is_its_own => others.push(&rule.name),
                    None => {}
                }
            }
            Body::Transform(change) if change.pieces.contains(piece.kind) => {
                let kinds = change.into.iter().filter_map(|&kind| rules.piece(kind));
                let names: Vec<&str> = kinds.map(|piece| piece.name.as_str()).collect();
                diagram.notes.push(format!("Can become: {}.", names.join(", ")));
            }
            _ => {}
        }
    }
    if !others.is_empty() {
        diagram.notes.push(format!("Also: {}.", others.join("; ")));
    }
    if rules.royal_kinds().contains(piece.kind) {
        diagram.notes.push("Royal: it can be in check.".into());
    }
    if piece.gait.paths.is_empty() {
        diagram.notes.insert(0, "It has no plain move.".into());
    }
    diagram
}

/// The plain moves of a gait. Hops and captures on the way would hide them, so each sort gets a
/// diagram of its own.
fn of_gait(lattice: Lattice, kind: &str, name: &str, gait: &Gait) -> Diagram {
    let sort = |path: &Path| match path.legs.iter().any(|leg| leg.captures_on_the_way) {
        true => "capturing on the way",
        false if path.legs.iter().any(|leg| leg.continues == Contents::OCCUPIED) => {
            "over one piece"
        }
        false => name,
    };
    let mut diagrams =
        [name, "over one piece", "capturing on the way"].into_iter().filter_map(|wanted| {
            let paths: Vec<Path> =
                gait.paths.iter().filter(|path| sort(path) == wanted).cloned().collect();
            (!paths.is_empty()).then(|| Diagram::new(lattice, kind, wanted, &paths))
        });
    let first = diagrams.next().unwrap_or_else(|| Diagram::new(lattice, kind, name, &[]));
    let mut diagram = Diagram { name: name.into(), ..first };
    diagram.special.extend(diagrams);
    diagram
}

fn special(
    lattice: Lattice,
    piece: &PieceType,
    name: &str,
    action_rule: &ActionRule,
    gait: &Gait,
) -> Diagram {
    let mut diagram = Diagram::new(lattice, &piece.kind.to_string(), name, &gait.paths);
    for cell in &mut diagram.cells {
        if action_rule.takes.is_some() {
            cell.mark = Mark::Capture;
        } else if action_rule.onto.is_some() || action_rule.effect.is_some() {
            cell.mark = Mark::Act;
        }
    }
    diagram
}

fn remarks(action_rule: &ActionRule) -> impl Iterator<Item = String> {
    let is_confined = action_rule.to.is_some() || !matches!(action_rule.from, Region::All);
    let remarks = [
        (is_confined, "Only from or to certain squares."),
        (action_rule.chain == Some(Chain::May), "After a capture, it may go on capturing."),
        (
            action_rule.chain == Some(Chain::Must) && action_rule.onward.is_none(),
            "After a capture, it goes on while it can capture.",
        ),
        (action_rule.onward.is_some(), "After a capture, it must go on to another square."),
        (action_rule.also_takes.is_some(), "It captures pieces that it does not land on."),
    ];
    remarks.into_iter().filter(|&(holds, _)| holds).map(|(_, remark)| remark.into())
}

/// A diagram of hexagons is a hexagon itself.
fn is_within(lattice: Lattice, radius: i8, files: i8, ranks: i8) -> bool {
    !lattice.is_hexagonal() || (files - ranks).abs() <= radius
}

fn is_endless(path: &Path) -> bool {
    path.legs.len() > WIDEST as usize || path.legs.iter().any(|leg| leg.max == Leg::ENDLESS)
}

/// An empty board with so many files and ranks on each side of its middle square.
struct Field {
    board: Board,
    radius: i8,
}

impl Field {
    fn new(lattice: Lattice, reach: i8) -> Self {
        // Each level is a diagram of its own, so few are shown.
        let radius = reach.clamp(1, if lattice == Lattice::Cubes { 2 } else { WIDEST });
        let span = 2 * i64::from(radius) + 1;
        let board = Blueprint::default().filled(lattice).resized(
            span,
            span,
            if lattice == Lattice::Cubes { span } else { 1 },
        );
        Self {
            board: board.and_then(Blueprint::build).expect("a diagram is a small board"),
            radius,
        }
    }

    fn middle(&self) -> Square {
        Square::new(self.board.cells() / 2)
    }

    fn levels_up(&self, square: Square) -> i8 {
        self.board.place(square).layers - self.board.place(self.middle()).layers
    }

    /// The lines from the middle. A path with too many to draw stops the game too, with the reason.
    fn lines(&self, path: &Path) -> Vec<Line> {
        Line::all(&self.board, Side::White, self.middle(), std::slice::from_ref(path))
            .unwrap_or_default()
    }

    fn offset(&self, square: Square) -> (i8, i8) {
        let at = self.board.coord(square);
        (at.file as i8 - self.radius, at.rank as i8 - self.radius)
    }
}

/// How many files or ranks a diagram needs for a path. It may be more than a diagram shows.
fn reach(path: &Path) -> i8 {
    let times = |leg: &Leg, repeats: u8| {
        leg.step.length().saturating_mul(repeats.min(WIDEST as u8 + 1) as i8)
    };
    if is_endless(path) {
        let least = RIDE + i8::from(!path.is_straight());
        return path.legs.iter().map(|leg| times(leg, leg.min.max(2))).fold(least, i8::max);
    }
    let (mut files, mut ranks, mut furthest) = (0_i8, 0_i8, 0);
    for leg in &path.legs {
        let repeats = leg.max.min(WIDEST as u8 + 1) as i8;
        files = files.saturating_add(leg.step.files.saturating_mul(repeats));
        ranks = ranks.saturating_add(leg.step.ranks.saturating_mul(repeats));
        furthest = files.saturating_abs().max(ranks.saturating_abs()).max(furthest);
    }
    furthest
}

impl Diagram {
    /// Among cubes, the levels above have diagrams of their own, and so do those below if they differ.
    pub fn new(lattice: Lattice, kind: &str, name: &str, paths: &[Path]) -> Self {
        let field = Field::new(lattice, paths.iter().map(reach).max().unwrap_or(0));
        let level = |up, name: &str| Self::of_level(&field, up, kind, name, paths);
        let mut diagram = level(0, name);
        for count in (1..=field.radius).filter(|_| lattice == Lattice::Cubes) {
            let levels = text::counted(count as usize, "level");
            let (up, down) =
                (level(count, &format!("{levels} up")), level(-count, &format!("{levels} down")));
            let shown = match up.cells == down.cells {
                true => vec![Self { name: format!("{levels} up or down"), ..up }],
                false => vec![up, down],
            };
            let shown = shown.into_iter().filter(|it| !it.cells.is_empty());
            diagram.special.extend(shown.map(|it| Self { notes: Vec::new(), ..it }));
        }
        diagram
    }

    fn of_level(field: &Field, up: i8, kind: &str, name: &str, paths: &[Path]) -> Self {
        let (lattice, radius, mut cells, mut bends) =
            (field.board.lattice(), field.radius, BTreeMap::new(), Vec::<Vec<_>>::new());
        for path in paths {
            for line in field.lines(path) {
                let mark = match (
                    line.ends.intersects(Contents::EMPTY),
                    line.ends.intersects(Contents::OCCUPIED),
                ) {
                    (true, true) => Mark::Both,
                    (true, false) => Mark::Move,
                    (false, _) => Mark::Capture,
                };
                let marks = line.captures().map(|it| (it, Mark::Capture)).chain([(line.to, mark)]);
                for (square, mark) in marks.filter(|&(it, _)| field.levels_up(it) == up) {
                    let (files, ranks) = field.offset(square);
                    let old = cells.entry((-ranks, files)).or_insert(Cell { files, ranks, mark });
                    old.mark = if old.mark == mark { mark } else { Mark::Both };
                }
                let squares = line.gates.iter().map(|gate| gate.at).chain([line.to]);
                let way: Vec<_> = squares.map(|square| field.offset(square)).collect();
                if !path.is_straight() && way.len() > 1 && lattice != Lattice::Cubes {
                    bends.pop_if(|shorter| way.starts_with(shorter));
                    bends.push(way);
                }
            }
        }
        cells.retain(|_, it| {
            (up, it.files, it.ranks) != (0, 0, 0) && is_within(lattice, radius, it.files, it.ranks)
        });
        bends
            .iter_mut()
            .for_each(|way| way.retain(|&(files, ranks)| is_within(lattice, radius, files, ranks)));
        Self {
            kind: kind.into(),
            name: name.into(),
            radius,
            lattice,
            cells: cells.into_values().collect(),
            bends: if bends.len() > MOST_BENDS { Vec::new() } else { bends },
            notes: notes(field, paths),
            special: Vec::new(),
        }
    }

    /// Rules of one group with the same cells share a diagram.
    fn add(&mut self, special: Self) {
        let group = group_of(&special.name);
        let is_twin = |old: &&mut Self| old.cells == special.cells && group_of(&old.name) == group;
        match self.special.iter_mut().find(is_twin) {
            Some(twin) => twin.name = group.into(),
            None => self.special.push(special),
        }
    }

    /// The files and ranks of every cell that a diagram of this radius has, line by line from the top.
    pub fn places(&self, radius: i8) -> impl Iterator<Item = (i8, i8)> {
        let places = (-radius..=radius)
            .rev()
            .flat_map(move |ranks| (-radius..=radius).map(move |files| (files, ranks)));
        places.filter(move |&(files, ranks)| is_within(self.lattice, radius, files, ranks))
    }

    /// The cell so far to the right of the piece and ahead of it.
    pub fn at(&self, files: i8, ranks: i8) -> Option<&Cell> {
        self.cells.iter().find(|cell| (cell.files, cell.ranks) == (files, ranks))
    }
}

fn notes(field: &Field, paths: &[Path]) -> Vec<String> {
    let radius = field.radius;
    let any = |test: &dyn Fn(&Path) -> bool| paths.iter().any(test);
    let is_hop = |path: &Path| path.legs.iter().any(|leg| leg.continues == Contents::OCCUPIED);
    let any_leg =
        |test: &dyn Fn(&Leg) -> bool| any(&|path| !is_hop(path) && path.legs.iter().any(test));
    let leaps = |leg: &Leg, jumps| {
        leg.jumps == jumps && betza::leap_of(field.board.lattice(), leg.step).0 > 1
    };
    let hops = |is_short| {
        any(&|path| is_hop(path) && (path.legs[path.legs.len() - 1].max == 1) == is_short)
    };
    let comes_back = |path: &Path| field.lines(path).iter().any(|line| line.to == field.middle());
    let notes = [
        (
            any(&|path| is_endless(path) && !is_hop(path)),
            "Its lines go on until something is in the way.",
        ),
        (any_leg(&|leg| leg.max > 1 && leg.max < Leg::ENDLESS), "A piece on its line stops it."),
        (any_leg(&|leg| leaps(leg, Contents::ANY)), "Its leaps pass over anything."),
        (any_leg(&|leg| leaps(leg, Contents::EMPTY)), "A piece on the way blocks its leap."),
        (any_leg(&|leg| leaps(leg, Contents::OCCUPIED)), "It has to leap over a piece."),
        (
            any_leg(&|leg| leg.continues == Contents::ANY),
            "It skips a square, whatever stands there.",
        ),
        (
            any(&|path| {
                !path.is_straight()
                    && path.legs.iter().any(|leg| leg.continues == Contents::EMPTY)
                    && !comes_back(path)
            }),
            "Its way bends, and a piece on the way blocks it.",
        ),
        (hops(false), "It passes exactly one piece, and stops anywhere beyond."),
        (hops(true), "It passes one piece, and stops right behind it."),
        (any_leg(&|leg| leg.captures_on_the_way), "It captures a piece, and goes on from there."),
        (any(&comes_back), "It can end its move where it began."),
        (any_leg(&|leg| leg.ends.intersects(Contents::FRIEND)), "It can capture a friend."),
        (
            field.board.layers() == 1 && any_leg(&|leg| leg.step.layers != 0),
            "It also moves from one layer to another.",
        ),
        (any(&|path| !is_endless(path) && reach(path) > radius), "It reaches further than shown."),
    ];
    notes.into_iter().filter(|&(holds, _)| holds).map(|(_, note)| note.into()).collect()
}
