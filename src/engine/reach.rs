//! Where a kind of piece can go on a board that is partly full, as its declared rules tell.

use std::collections::BTreeMap;

use crate::kernel::{
    ActionRule, Board, Body, Condition, Context, Kind, Mover, Path, Point, Position, Region, Side,
    Square, Stride,
};

/// The chance that a square in a piece's way is empty.
const OPEN: f64 = 0.68;
/// How much of a piece's strength lies in its captures, and not in its other moves.
const CAPTURES: f64 = 2.0 / 3.0;
/// What an action counts for, in squares, if no gait says where it goes.
const UNCHARTED: f64 = 1.5;

/// One side's moves with one kind.
pub struct Reach {
    /// By square: how many others it can expect to reach.
    pub squares: Vec<f64>,
    /// Each move that needs no victim.
    steps: Vec<(Square, Square)>,
}

/// A move by an unmarked piece, of which only the squares are known.
#[derive(Clone, Copy)]
struct Trip<'a> {
    empty: &'a Position,
    side: Side,
    from: Square,
    to: Square,
}

impl Reach {
    pub fn new(empty: &Position, side: Side, kind: Kind) -> Self {
        let board = empty.board();
        let action_rules: Vec<&ActionRule> = (empty.rules().iter())
            .filter_map(|(_, rule)| match &rule.body {
                Body::Action(action_rule)
                    if action_rule.mover == Mover::Own && action_rule.pieces.contains(kind) =>
                {
                    Some(&**action_rule)
                }
                _ => None,
            })
            .collect();
        let mut reach = Self { squares: Vec::new(), steps: Vec::new() };
        for from in board.squares() {
            let stay = Trip { empty, side, from, to: from };
            let (mut targets, mut uncharted) = (BTreeMap::<Square, [f64; 2]>::new(), 0.0);
            for action_rule in action_rules
                .iter()
                .filter(|action_rule| stay.within(&action_rule.from, from) != Some(false))
            {
                let Some(gait) = &action_rule.gait else {
                    uncharted = UNCHARTED;
                    continue;
                };
                for stride in &gait.strides {
                    for (to, chance) in landings(board, side, from, stride) {
                        if (Trip { to, ..stay }).is_allowed(action_rule) {
                            let onto = action_rule.onto.is_some();
                            let uses = [stride.moves && !onto, stride.captures || onto];
                            for (best, used) in targets.entry(to).or_default().iter_mut().zip(uses)
                            {
                                *best = best.max(if used { chance } else { 0.0 });
                            }
                        }
                    }
                }
            }
            let weigh = |[moves, takes]: &[f64; 2]| moves * (1.0 - CAPTURES) + takes * CAPTURES;
            reach.squares.push(targets.values().map(weigh).sum::<f64>() + uncharted);
            let quiet = targets.iter().filter(|(_, [moves, _])| *moves > 0.0);
            reach.steps.extend(quiet.map(|(&to, _)| (from, to)));
        }
        reach
    }

    /// The mean over the squares from which it can move at all.
    pub fn mean(&self) -> f64 {
        let live = self.squares.iter().filter(|&&reach| reach > 0.0);
        live.clone().sum::<f64>() / live.count().max(1) as f64
    }

    /// By square: the fewest moves that end with one for which `arrives` holds.
    pub fn distances(&self, arrives: impl Fn(Square, Square) -> bool) -> Vec<Option<u16>> {
        let mut distances = vec![None; self.squares.len()];
        let mut sources = vec![Vec::new(); self.squares.len()];
        let mut wave = Vec::new();
        for &(from, to) in &self.steps {
            sources[to.index()].push(from);
            wave.extend(arrives(from, to).then_some(from));
        }
        for distance in 1.. {
            wave.retain(|square| {
                let known = &mut distances[square.index()];
                known.is_none() && known.replace(distance).is_none()
            });
            if wave.is_empty() {
                break;
            }
            wave = wave.iter().flat_map(|square| &sources[square.index()]).copied().collect();
        }
        distances
    }
}

/// Whether a condition could hold for a move between two squares.
pub fn may_hold(when: &Condition, empty: &Position, side: Side, from: Square, to: Square) -> bool {
    Trip { empty, side, from, to }.meets(when) != Some(false)
}

/// Each square on which a stride could end, with the chance that the way there is right.
fn landings(
    board: &Board,
    side: Side,
    from: Square,
    stride: &Stride,
) -> impl Iterator<Item = (Square, f64)> {
    let line = (1..=stride.max).zip(board.line(from, stride.step.turned_for(side)));
    // `powi` may round differently from one machine to the next.
    let all_open = |squares: usize| std::iter::repeat_n(OPEN, squares).product::<f64>();
    line.filter(|&(repeats, _)| repeats >= stride.min).map(move |(repeats, to)| {
        let between = usize::from(repeats) - 1;
        let one_hurdle = || (1.0 - OPEN) * all_open(between - 1);
        let chance = match stride.path {
            Path::Clear => all_open(between),
            Path::Blockable => all_open(between + (between + 1) * stride.step.passed().count()),
            _ if between == 0 => 0.0,
            Path::Hop => between as f64 * one_hurdle(),
            Path::ShortHop => one_hurdle(),
        };
        (to, chance)
    })
}

/// The answers are `None` where the squares alone do not tell.
impl Trip<'_> {
    fn is_allowed(self, action_rule: &ActionRule) -> bool {
        let mut regions = action_rule.to.iter().chain(&action_rule.onto);
        regions.all(|region| self.within(region, self.to) != Some(false))
            && self.meets(&action_rule.when) != Some(false)
    }

    fn opposed(self) -> Self {
        Self { side: self.side.opponent(), ..self }
    }

    fn within(self, region: &Region, square: Square) -> Option<bool> {
        match region {
            Region::All => Some(true),
            Region::Shape(..) => region.contains(&Context::new(self.empty, self.side), square).ok(),
            Region::Marked(_) | Region::Linked(..) | Region::Carrying(1..) => Some(false),
            Region::Opponent(inner) => self.opposed().within(inner, square),
            Region::Not(inner) => self.within(inner, square).map(|inside| !inside),
            Region::And(both) => settle(both.iter().map(|part| self.within(part, square)), false),
            Region::Or(either) => settle(either.iter().map(|part| self.within(part, square)), true),
            _ => None,
        }
    }

    fn meets(self, condition: &Condition) -> Option<bool> {
        match condition {
            &Condition::Constant(value) => Some(value),
            &Condition::IsSide(side) => Some(side == self.side),
            Condition::At(Point::Origin, region) => self.within(region, self.from),
            Condition::At(Point::Target, region) => self.within(region, self.to),
            Condition::Opponent(inner) => self.opposed().meets(inner),
            Condition::Not(inner) => self.meets(inner).map(|holds| !holds),
            Condition::All(parts) => settle(parts.iter().map(|part| self.meets(part)), false),
            Condition::Either(parts) => settle(parts.iter().map(|part| self.meets(part)), true),
            _ => None,
        }
    }
}

/// Joins answers of which one that is `decisive` settles the matter.
fn settle(answers: impl Iterator<Item = Option<bool>>, decisive: bool) -> Option<bool> {
    let mut joined = Some(!decisive);
    for answer in answers {
        match answer {
            Some(answer) if answer == decisive => return Some(decisive),
            Some(_) => {}
            None => joined = None,
        }
    }
    joined
}
