//! How each piece moves, as data for a diagram.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::sheet;
use crate::kernel::{
    ActionRule, Body, Gait, Mover, Path, PieceType, Region, Rules, Stride, group_of,
};
use crate::script::inventory::{Facts, kinds_in_play};

/// How far a diagram follows a line that has no end.
const RIDE: i8 = 3;
/// How far a diagram reaches at most.
const WIDEST: i8 = 8;

/// The squares that a piece reaches from the middle of an empty board, as White sees them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagram {
    /// The piece's letter.
    pub kind: String,
    /// The name of the piece, or of its special move.
    pub name: String,
    /// How many files and ranks it shows on each side of the piece.
    pub radius: i8,
    pub cells: Vec<Cell>,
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

fn of_piece(facts: &Facts<'_>, piece: &PieceType) -> Diagram {
    let rules = facts.rules;
    let (hops, plain): (Vec<Stride>, Vec<Stride>) =
        piece.gait.strides.iter().partition(|stride| is_hop(stride));
    let mut diagram =
        Diagram::new(piece, &piece.name, if plain.is_empty() { &hops } else { &plain });
    if !plain.is_empty() && !hops.is_empty() {
        diagram.special.push(Diagram::new(piece, "over one piece", &hops));
    }
    let mut others: Vec<&str> = Vec::new();
    for (_, rule) in rules.iter().filter(|(_, rule)| facts.can_apply(rule)) {
        match &rule.body {
            Body::Action(action_rule) if rule.name == piece.name => {
                diagram.notes.extend(confinement(action_rule))
            }
            Body::Action(action_rule)
                if action_rule.starts_on_board() && action_rule.pieces.contains(piece.kind) =>
            {
                let is_its_own = action_rule.mover != Mover::Enemy && rule.modifier.is_none();
                match action_rule.gait.as_ref().filter(|_| is_its_own) {
                    Some(gait) => diagram.add(special(piece, &rule.name, action_rule, gait)),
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
    if piece.gait.strides.is_empty() {
        diagram.notes.insert(0, "It has no plain move.".into());
    }
    diagram
}

fn special(piece: &PieceType, name: &str, action_rule: &ActionRule, gait: &Gait) -> Diagram {
    let mut diagram = Diagram::new(piece, name, &gait.strides);
    for cell in &mut diagram.cells {
        if action_rule.takes.is_some() {
            cell.mark = Mark::Capture;
        } else if action_rule.onto.is_some() || action_rule.effect.is_some() {
            cell.mark = Mark::Act;
        }
    }
    diagram
}

fn confinement(action_rule: &ActionRule) -> Option<String> {
    let is_confined = action_rule.to.is_some() || !matches!(action_rule.from, Region::All);
    is_confined.then(|| "Only from or to certain squares.".into())
}

fn is_hop(stride: &Stride) -> bool {
    matches!(stride.path, Path::Hop | Path::ShortHop)
}

/// The files or ranks that one step crosses, whichever is more.
fn length(stride: &Stride) -> i8 {
    stride.step.files.saturating_abs().max(stride.step.ranks.saturating_abs())
}

fn reach(stride: &Stride) -> i8 {
    let times = |repeats: u8| length(stride).saturating_mul(repeats.min(WIDEST as u8) as i8);
    match stride.max {
        Stride::ENDLESS => times(stride.min.max(2)).max(RIDE),
        max => times(max),
    }
}

impl Diagram {
    fn new(piece: &PieceType, name: &str, strides: &[Stride]) -> Self {
        let flat = || strides.iter().filter(|stride| stride.step.layers == 0 && length(stride) > 0);
        let radius = flat().map(reach).max().unwrap_or(0).clamp(1, WIDEST);
        let mut cells = BTreeMap::new();
        for cell in flat().flat_map(|stride| cells_of(stride, radius)) {
            let old = cells.entry((-cell.ranks, cell.files)).or_insert(cell);
            old.mark = if old.mark == cell.mark { cell.mark } else { Mark::Both };
        }
        Self {
            kind: piece.kind.to_string(),
            name: name.into(),
            radius,
            cells: cells.into_values().collect(),
            notes: notes(strides, radius),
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

    /// The cell so far to the right of the piece and ahead of it.
    pub fn at(&self, files: i8, ranks: i8) -> Option<&Cell> {
        self.cells.iter().find(|cell| (cell.files, cell.ranks) == (files, ranks))
    }
}

fn cells_of(stride: &Stride, radius: i8) -> impl Iterator<Item = Cell> {
    let first = stride.min.max(if is_hop(stride) { 2 } else { 1 });
    let last = stride.max.min((radius / length(stride)) as u8);
    (first..=last).map(move |repeats| Cell {
        files: stride.step.files * repeats as i8,
        ranks: stride.step.ranks * repeats as i8,
        mark: match (stride.moves, stride.captures) {
            (true, true) => Mark::Both,
            (true, false) => Mark::Move,
            (false, _) => Mark::Capture,
        },
    })
}

fn notes(strides: &[Stride], radius: i8) -> Vec<String> {
    let any = |test: &dyn Fn(&Stride) -> bool| strides.iter().any(test);
    let leaps = |stride: &Stride, path| stride.path == path && length(stride) > 1;
    let notes = [
        (
            any(&|it| it.max == Stride::ENDLESS && it.path == Path::Clear),
            "Its lines go on until something is in the way.",
        ),
        (
            any(&|it| it.max > 1 && it.max < Stride::ENDLESS && it.path == Path::Clear),
            "A piece on its line stops it.",
        ),
        (any(&|it| leaps(it, Path::Clear)), "Its leaps pass over anything."),
        (any(&|it| leaps(it, Path::Blockable)), "A piece on the way blocks its leap."),
        (
            any(&|it| it.path == Path::Hop),
            "It passes exactly one piece, and stops anywhere beyond.",
        ),
        (any(&|it| it.path == Path::ShortHop), "It passes one piece, and stops right behind it."),
        (any(&|it| it.step.layers != 0), "It also moves from one layer to another."),
        (
            any(&|it| it.max < Stride::ENDLESS && reach(it) > radius),
            "It reaches further than shown.",
        ),
    ];
    notes.into_iter().filter(|&(holds, _)| holds).map(|(_, note)| note.into()).collect()
}
