//! Where a kind of piece can go on a board that is partly full, as its declared rules tell.

use std::collections::BTreeMap;

use crate::kernel::{
    ActionRule, Body, Condition, Contents, Context, Kind, Line, Mover, Path, Point, Position,
    Region, Side, Square,
};

/// The chance that a square in a piece's way is empty.
const OPEN: f64 = 0.68;
/// How much of a piece's strength lies in its captures, and not in its other moves.
const CAPTURES: f64 = 2.0 / 3.0;
/// What an action counts for, in squares, if no gait says where it goes.
const WITHOUT_GAIT: f64 = 1.5;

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
        let action_rules: Vec<&ActionRule> = action_rules(empty, kind).collect();
        let mut reach = Self { squares: Vec::new(), steps: Vec::new() };
        for from in board.squares() {
            reach.squares.resize(from.index(), 0.0);
            let stay = Trip { empty, side, from, to: from };
            let (mut targets, mut without_gait) = (BTreeMap::<Square, [f64; 2]>::new(), 0.0);
            for action_rule in action_rules
                .iter()
                .filter(|action_rule| stay.within(&action_rule.from, from) != Some(false))
            {
                if action_rule.also_takes.is_some() {
                    without_gait = WITHOUT_GAIT;
                }
                let Some(gait) = &action_rule.gait else {
                    without_gait = WITHOUT_GAIT;
                    continue;
                };
                for path in &gait.paths {
                    for (to, chances) in stay.chances(action_rule, path) {
                        for (best, chance) in targets.entry(to).or_default().iter_mut().zip(chances)
                        {
                            *best = best.max(chance);
                        }
                    }
                }
            }
            let weigh = |[moves, takes]: &[f64; 2]| moves * (1.0 - CAPTURES) + takes * CAPTURES;
            reach.squares.push(targets.values().map(weigh).sum::<f64>() + without_gait);
            let quiet = targets.iter().filter(|(_, [moves, _])| *moves > 0.0);
            reach.steps.extend(quiet.map(|(&to, _)| (from, to)));
        }
        reach.squares.resize(board.cells(), 0.0);
        reach
    }

    /// The mean over the squares from which it can move at all.
    pub fn mean(&self) -> f64 {
        let live = self.squares.iter().filter(|&&reach| reach > 0.0);
        live.clone().sum::<f64>() / live.count().max(1) as f64
    }

    /// Whether it has moves, and `holds` is true of each.
    pub fn always(&self, holds: impl Fn(Square, Square) -> bool) -> bool {
        !self.steps.is_empty() && self.steps.iter().all(|&(from, to)| holds(from, to))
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

fn action_rules(empty: &Position, kind: Kind) -> impl Iterator<Item = &ActionRule> {
    empty.rules().iter().filter_map(move |(_, rule)| match &rule.body {
        Body::Action(it) if it.mover == Mover::Own && it.pieces.contains(kind) => Some(&**it),
        _ => None,
    })
}

/// Visits each line that a piece could take from a square, with its rule.
pub fn each_line(
    empty: &Position,
    (side, kind, from): (Side, Kind, Square),
    mut visit: impl FnMut(&ActionRule, &Line),
) {
    let stay = Trip { empty, side, from, to: from };
    for rule in action_rules(empty, kind).filter(|it| stay.within(&it.from, from) != Some(false)) {
        let paths = rule.gait.as_ref().map_or(&[][..], |gait| &gait.paths);
        let lines = Line::all(empty.board(), side, from, paths).unwrap_or_default();
        let allowed = lines.iter().filter(|line| Trip { to: line.to, ..stay }.is_allowed(rule));
        allowed.for_each(|line| visit(rule, line));
    }
}

/// Whether a condition could hold for a move between two squares.
pub fn may_hold(when: &Condition, empty: &Position, side: Side, from: Square, to: Square) -> bool {
    Trip { empty, side, from, to }.meets(when) != Some(false)
}

impl Trip<'_> {
    /// For each square, the chance that a path leads there to move, and to capture.
    fn chances(self, action_rule: &ActionRule, path: &Path) -> BTreeMap<Square, [f64; 2]> {
        let mut chances = BTreeMap::<Square, [f64; 2]>::new();
        // A path with too many lines stops the game itself, with the reason.
        let lines = Line::all(self.empty.board(), self.side, self.from, std::slice::from_ref(path));
        for line in lines
            .iter()
            .flatten()
            .filter(|line| Self { to: line.to, ..self }.is_allowed(action_rule))
        {
            let others = line.gates.iter().filter(|gate| !gate.captures);
            let open =
                |holds: Contents| if holds.intersects(Contents::EMPTY) { OPEN } else { 1.0 - OPEN };
            let chance: f64 = others.map(|gate| open(gate.holds)).product();
            let onto = action_rule.onto.is_some();
            let mut victims = line.captures().peekable();
            if line.to != self.from && victims.peek().is_none() {
                let uses = [
                    line.ends.intersects(Contents::EMPTY) && !onto,
                    line.ends.intersects(Contents::ENEMY) || onto,
                ];
                for (sum, used) in chances.entry(line.to).or_default().iter_mut().zip(uses) {
                    *sum = (*sum + if used { chance } else { 0.0 }).min(1.0);
                }
            }
            for victim in victims {
                let [_, best] = chances.entry(victim).or_default();
                *best = best.max(chance * OPEN);
            }
        }
        chances
    }
}

/// The answers are `None` where the squares alone do not tell.
impl Trip<'_> {
    fn is_allowed(self, action_rule: &ActionRule) -> bool {
        let mut regions = action_rule.to.iter().chain(&action_rule.onto);
        regions.all(|region| self.within(region, self.to) != Some(false))
            && self.meets(&action_rule.when) != Some(false)
    }

    fn opposed(self) -> Self {
        Self { side: self.empty.next_opponent(self.side), ..self }
    }

    fn within(self, region: &Region, square: Square) -> Option<bool> {
        match region {
            Region::All => Some(true),
            Region::Shape(..) => region.contains(&Context::new(self.empty, self.side), square).ok(),
            Region::Marked(_) | Region::Linked(..) | Region::Carrying(1..) => Some(false),
            Region::Opponent(inner) => self.opposed().within(inner, square),
            Region::Not(inner) => self.within(inner, square).map(|inside| !inside),
            Region::And(pair) | Region::Or(pair) => {
                let decisive = Some(matches!(region, Region::Or(_)));
                let [one, other] = pair.each_ref().map(|part| self.within(part, square));
                if one == decisive || other == decisive { decisive } else { one.and(other) }
            }
            _ => None,
        }
    }

    fn meets(self, condition: &Condition) -> Option<bool> {
        let known = |part: &Condition| match part {
            Condition::IsSide(side) => Some(*side.get() == self.side),
            Condition::At(Point::Origin, region) => self.within(region, self.from),
            Condition::At(Point::Target, region) => self.within(region, self.to),
            Condition::Opponent(inner) => self.opposed().meets(inner),
            _ => None,
        };
        condition.simplified(&known).constant()
    }
}
