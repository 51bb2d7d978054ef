//! The turns and reflections of a board that an endgame's rules cannot tell apart.
//!
//! Each is proved from the rules that its pieces can meet. A closure might do anything, so one leaves
//! no symmetry but the identity.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::analysis::solve::identity::{Identity, fold};
use crate::analysis::solve::reading::{closure, has_part, in_play};
use crate::kernel::{
    Board, Body, Contents, Context, Edit, Gait, Kinds, Line, Part, Position, Region, Result, Rule,
    Rules, Shape, Side, Slot, Square, Step,
};
use crate::script::inventory::{Facts, kinds_arising};

/// The image of each square.
pub type Symmetry = Vec<Square>;

/// They form a group, of which the identity is the first. `blank` has no pieces.
pub fn symmetries(blank: &Position, identity: &Identity, kinds: Kinds) -> Result<Vec<Symmetry>> {
    let rules = blank.rules();
    let facts = Facts::new(rules, kinds_arising(rules, kinds));
    let mut sieve = Sieve { blank, facts, left: candidates(blank.board()) };
    sieve.keep_terrain();
    let acting: Vec<&Rule> = in_play(rules, false)
        .filter(|rule| facts.can_apply(rule) && !identity.only_counts(rule))
        .collect();
    let flaws = rules.iter().map(|it| it.1).filter(|it| matches!(it.body, Body::Impossible(_)));
    for rule in acting.iter().copied().filter(|it| !lacks_link(rules, &acting, it)).chain(flaws) {
        if let Body::Action(action) = &rule.body {
            sieve.left.truncate(if action.choices.is_some() { 1 } else { usize::MAX });
            action.gait.iter().try_for_each(|gait| sieve.keep_gait(gait))?;
        }
        Part::of_rule(&rule.body).into_iter().try_for_each(|part| sieve.keep(part))?;
    }
    Ok(closed(sieve.left))
}

/// Whether an action needs a link that nothing makes in play, as castling does.
fn lacks_link(rules: &Arc<Rules>, acting: &[&Rule], rule: &Rule) -> bool {
    let Body::Action(action) = &rule.body else { return false };
    let is_made = |name: &str| {
        let makes = |part: Part<'_>| match part {
            Part::Edit(Edit::Link(made, _)) => *made.text == *name,
            _ => matches!(part, Part::Edit(Edit::Script(_))),
        };
        rules.schema().link(name).is_err() || acting.iter().any(|rule| has_part(rule, makes))
    };
    let needed = [&action.to, &action.onto, &action.partner, &action.takes].into_iter().flatten();
    needed.chain([&action.from]).flat_map(Region::factors).any(|region| match region {
        Region::Linked(link, _) => !is_made(&link.text),
        Region::Marked(mark) => !is_made(&mark.text),
        _ => false,
    })
}

/// The maps of the board onto itself that turn or reflect every step alike, among squares or hexagons.
fn candidates(board: &Board) -> Vec<Symmetry> {
    let mut found = BTreeSet::new();
    for code in 0..2 * 81_i16 {
        let [a, b, c, d, up] = [1, 3, 9, 27, 81].map(|place| (code / place % 3 - 1) as i8);
        // The square of a step's length is x² + y² among squares, and x² - xy + y² among hexagons.
        let keeps_lengths = |skew: i8| {
            let length = |x: i8, y: i8| x * x - skew * x * y + y * y;
            [length(a, c), length(b, d), length(a + b, c + d)] == [1, 1, 2 - skew]
        };
        let turn = |Step { files, ranks, layers }| Step {
            files: a * files + b * ranks,
            ranks: c * files + d * ranks,
            layers: if up == 0 { -layers } else { layers },
        };
        if keeps_lengths(0) || keeps_lengths(1) {
            found.extend(board.squares().filter_map(|first| spread(board, first, turn)));
        }
    }
    found.insert(board.squares().map(Square::index).collect());
    found.into_iter().map(|map| map.into_iter().map(Square::new).collect()).collect()
}

/// The map that takes the first square to `first`, and follows each step by its image, if there is one.
fn spread(board: &Board, first: Square, turn: impl Fn(Step) -> Step) -> Option<Vec<usize>> {
    let next = |from, step| board.step(board.turned(Side::White, from), step).next();
    let (mut images, mut due) = (vec![None; board.cells()], vec![(Square::new(0), first)]);
    images[0] = Some(first.index());
    while let Some((square, image)) = due.pop() {
        for code in 0..27 {
            let [files, ranks, layers] = [1, 3, 9].map(|place| code / place % 3 - 1);
            let step = Step { files, ranks, layers };
            match (next(square, step), next(image, turn(step))) {
                (None, None) => {}
                (Some(to), Some(image)) => match images[to.index()].replace(image.index()) {
                    None => due.push((to, image)),
                    Some(known) if known == image.index() => {}
                    Some(_) => return None,
                },
                _ => return None,
            }
        }
    }
    let images: Vec<usize> = images.into_iter().collect::<Option<_>>()?;
    (images.iter().collect::<BTreeSet<_>>().len() == images.len()).then_some(images)
}

/// The same symmetries, unless a product of two is missing. Then only the identity is left.
fn closed(mut group: Vec<Symmetry>) -> Vec<Symmetry> {
    let known: BTreeSet<&Symmetry> = group.iter().collect();
    let has_product = |one: &Symmetry, other: &Symmetry| {
        known.contains(&one.iter().map(|it| other[it.index()]).collect::<Symmetry>())
    };
    if !group.iter().all(|one| group.iter().all(|other| has_product(one, other))) {
        group.truncate(1);
    }
    group
}

/// Drops each candidate that some part of the rules tells from the identity.
struct Sieve<'a> {
    blank: &'a Position,
    facts: Facts<'a>,
    left: Vec<Symmetry>,
}

/// Squares in a row, each with a number that says what it is there for.
type Trace = Vec<(Square, u64)>;

fn traces(squares: impl IntoIterator<Item = Square>) -> Vec<Trace> {
    squares.into_iter().map(|square| vec![(square, 0)]).collect()
}

impl Sieve<'_> {
    /// Keeps the candidates that map a set of traces onto itself.
    fn keep_traces(&mut self, traces: &[Trace]) {
        let digest = |map: &Symmetry| {
            let one = |trace: &Trace| {
                trace.iter().fold(0, |key, &(at, role)| {
                    fold(key, role << 16 | map[at.index()].index() as u64)
                })
            };
            traces.iter().map(one).fold(0, u64::wrapping_add)
        };
        let own = digest(&self.left[0]);
        self.left.retain(|map| digest(map) == own);
    }

    /// As [`keep_traces`](Self::keep_traces), for those that start from each square, for each side.
    fn keep_each(&mut self, from: impl Fn(Side, Square) -> Result<Vec<Trace>>) -> Result<()> {
        for side in [Side::White, Side::Black] {
            let mut all = Vec::new();
            for square in self.blank.board().squares() {
                let started = |trace: Trace| [vec![(square, 0)], trace].concat();
                all.extend(from(side, square)?.into_iter().map(started));
            }
            self.keep_traces(&all);
        }
        Ok(())
    }

    fn keep_terrain(&mut self) {
        let blank = self.blank;
        self.keep_traces(&traces(blank.board().squares().filter(|&it| blank.is_hole(it))));
        for (_, slot) in blank.schema().fields() {
            if let Slot::SquareMark(mark) = slot {
                for side in [Side::White, Side::Black] {
                    self.keep_traces(&traces(blank.members(mark.index(side))));
                }
            }
        }
    }

    fn keep_gait(&mut self, gait: &Gait) -> Result<()> {
        let role = |holds: Contents, captures: bool| {
            let all = [Contents::EMPTY, Contents::ENEMY, Contents::FRIEND, Contents::OBSTACLE];
            all.into_iter()
                .fold(u64::from(captures), |bits, it| bits << 1 | u64::from(holds.intersects(it)))
        };
        let trace = |line: Line| {
            let gates = line.gates.iter().map(|it| (it.at, role(it.holds, it.captures)));
            gates.chain([(line.to, role(line.ends, false))]).collect()
        };
        let board = self.blank.board();
        self.keep_each(|side, from| {
            Ok(Line::all(board, side, from, &gait.paths)?.into_iter().map(trace).collect())
        })
    }

    fn keep(&mut self, part: Part<'_>) -> Result<()> {
        let (blank, board) = (self.blank, self.blank.board());
        let squares = |region: &Region, side| region.list(&Context::new(blank, side)).map(traces);
        match part {
            _ if self.left.len() == 1 => return Ok(()),
            Part::Condition(it) if self.facts.decide(it).is_some() => return Ok(()),
            Part::Edit(Edit::If(when, _)) if !self.facts.may_hold(when) => return Ok(()),
            Part::Region(it) if (it.possible_kinds() & self.facts.present).is_empty() => {
                return Ok(());
            }
            _ if closure(part).is_some() => self.left.truncate(1),
            Part::Region(region) if part.is_fixed() => {
                self.keep_traces(&squares(region, Side::White)?);
                self.keep_traces(&squares(region, Side::Black)?);
                return Ok(());
            }
            Part::Region(Region::Home) => self.left.truncate(1),
            Part::Region(Region::Reach(_, gait) | Region::Flood(_, gait)) => {
                self.keep_gait(gait)?
            }
            Part::Region(Region::Between(_) | Region::Beyond(_)) => self.keep_each(|_, from| {
                let line = |to| {
                    let between = board.between(from, to).map(|it| (it, 1));
                    let beyond = board.beyond(from, to).map(|it| (it, 2));
                    [(to, 0)].into_iter().chain(between).chain(beyond).collect()
                };
                Ok(board.squares().map(line).collect())
            })?,
            Part::Region(region) if with_inner(region, Region::All).is_some() => {
                self.keep_each(|side, from| {
                    let only = Region::Shape(Shape::Cells(vec![board.coord(from)]));
                    with_inner(region, only).map_or(Ok(Vec::new()), |it| squares(&it, side))
                })?
            }
            _ => {}
        }
        part.children().into_iter().try_for_each(|child| self.keep(child))
    }
}

/// A region that steps over the board from another, with that other replaced.
fn with_inner(region: &Region, inner: Region) -> Option<Region> {
    Some(match *region {
        Region::Shifted(_, step) => Region::Shifted(inner.into(), step),
        Region::Ray(_, step) => Region::Ray(inner.into(), step),
        Region::Sharing(_, axis) => Region::Sharing(inner.into(), axis),
        Region::Twin(_) => Region::Twin(inner.into()),
        _ => return None,
    })
}
