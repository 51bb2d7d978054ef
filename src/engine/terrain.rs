//! What each piece is worth on each square of one board.

use std::sync::Arc;

use super::aims::Aims;
use super::reach::{Reach, may_hold};
use crate::kernel::{Board, Body, Kind, Position, Rules, Side, Square};

/// Points for each square that a piece can expect to reach.
const POINTS_PER_SQUARE: f64 = 64.0;
/// Even a piece that cannot move is in the way.
const LEAST_VALUE: i32 = 40;
/// For one value or hint, so that a full board's sum fits in 32 bits.
const MAX_POINTS: i64 = 50_000;
/// Points for standing where a piece reaches twice as much as usual.
const ACTIVITY: f64 = 45.0;
/// Points for holding the very centre with a weak piece, which nothing can cheaply drive away.
const CENTRE: i32 = 48;

pub struct Terrain {
    pub board: Board,
    /// By kind.
    pub values: [i32; Kind::COUNT],
    /// The weakest piece's value.
    pub unit: i32,
    /// By kind, side and square.
    bonuses: Vec<Bonus>,
    cells: usize,
    /// By square: its file and rank.
    spots: Vec<[i32; 2]>,
}

/// What standing on a square adds to a piece's value.
#[derive(Clone, Copy, Default)]
pub struct Bonus {
    pub now: i32,
    /// For being near to becoming a better piece, which counts as the board empties.
    pub prospect: i32,
}

impl Terrain {
    pub fn new(rules: &Arc<Rules>, board: Board, aims: &Aims, hinted: bool) -> Self {
        let (empty, cells) = (Position::empty(rules, board), board.cells());
        let spot = |square| [board.coord(square).file.into(), board.coord(square).rank.into()];
        let mut terrain = Self {
            board,
            values: [0; Kind::COUNT],
            unit: 0,
            bonuses: vec![Bonus::default(); Kind::COUNT * board.sides().len() * cells],
            cells,
            spots: board.indices().map(spot).collect(),
        };
        let reaches: Vec<_> = (rules.pieces().iter())
            .map(|piece| {
                (
                    piece.kind,
                    board
                        .sides()
                        .iter()
                        .map(|side| Reach::new(&empty, side, piece.kind))
                        .collect::<Vec<_>>(),
                )
            })
            .collect();
        for (kind, sides) in &reaches {
            let value = sides.iter().map(Reach::mean).fold(0.0, f64::max) * POINTS_PER_SQUARE;
            terrain.values[kind.index()] = (value as i32).max(LEAST_VALUE);
        }
        terrain.unit = reaches.iter().map(|(kind, _)| terrain.value(*kind)).min().unwrap_or(100);
        for piece in rules.pieces().iter().filter(|_| hinted) {
            if let Some(value) = piece.value {
                terrain.values[piece.kind.index()] = terrain.points(value);
            }
        }
        for (kind, sides) in &reaches {
            for (side, reach) in Side::ALL.into_iter().zip(sides) {
                if !aims.giveaway && !aims.vital[side.index()].contains(*kind) {
                    terrain.reward_activity(side, *kind, reach);
                }
                if !aims.giveaway {
                    terrain.reward_transforming(&empty, side, *kind, reach);
                }
                let goal = aims.goals.iter().find(|goal| (goal.side, goal.kind) == (side, *kind));
                if let Some(goal) = goal.filter(|_| board == *rules.board()) {
                    let distances = reach.distances(|_, to| goal.squares.contains(to));
                    let row = terrain.row(side, *kind).iter_mut();
                    row.zip(nearness(&distances, 300, 30))
                        .for_each(|(it, points)| it.now += points);
                }
            }
        }
        terrain
    }

    /// Turns a script's hundredths of the weakest piece into points.
    pub fn points(&self, hundredths: i64) -> i32 {
        let points = hundredths.saturating_mul(self.unit.into()) / 100;
        points.clamp(-MAX_POINTS, MAX_POINTS) as i32
    }

    fn row(&mut self, side: Side, kind: Kind) -> &mut [Bonus] {
        &mut self.bonuses[(side.index() * Kind::COUNT + kind.index()) * self.cells..][..self.cells]
    }

    fn reward_activity(&mut self, side: Side, kind: Kind, reach: &Reach) {
        let mean = reach.mean().max(1.0);
        let ([files, ranks], is_weak) = (self.size(), self.value(kind) < self.unit * 3 / 2);
        let central = |&[file, rank]: &[i32; 2]| {
            let inland = file.min(files - 1 - file) * rank.min(ranks - 1 - rank);
            if is_weak { CENTRE * 4 * inland / (files * ranks) } else { 0 }
        };
        let centrality: Vec<i32> = self.spots.iter().map(central).collect();
        for (index, bonus) in self.row(side, kind).iter_mut().enumerate() {
            bonus.now +=
                (ACTIVITY * (reach.squares[index] / mean - 1.0)) as i32 + centrality[index];
        }
    }

    fn reward_transforming(&mut self, empty: &Position, side: Side, kind: Kind, reach: &Reach) {
        let transforms = empty.rules().iter().filter_map(|(_, rule)| match &rule.body {
            Body::Transform(transform) if transform.pieces.contains(kind) => {
                Some((transform, transform.into.iter().map(|&into| self.value(into)).max()?))
            }
            _ => None,
        });
        if let Some((transform, value)) = transforms.max_by_key(|&(_, value)| value)
            && value > self.value(kind)
        {
            let distances = reach.distances(|from, to| {
                let action_rules = [&transform.may, &transform.must];
                action_rules.into_iter().any(|when| may_hold(when, empty, side, from, to))
            });
            let points = nearness(&distances, (value - self.value(kind)) / 6, 8);
            self.row(side, kind)
                .iter_mut()
                .zip(points)
                .for_each(|(it, points)| it.prospect = points);
        }
    }

    #[inline]
    pub fn value(&self, kind: Kind) -> i32 {
        self.values[kind.index()]
    }

    #[inline]
    pub fn bonus(&self, side: Side, kind: Kind, square: Square) -> Bonus {
        self.bonuses[(side.index() * Kind::COUNT + kind.index()) * self.cells + square.index()]
    }

    /// The square's file and rank.
    #[inline]
    pub fn spot(&self, square: Square) -> [i32; 2] {
        self.spots[square.index()]
    }

    /// The board's files and ranks.
    pub fn size(&self) -> [i32; 2] {
        [self.board.files().into(), self.board.ranks().into()]
    }
}

/// By square: a `prize` that halves with each further move, and a `slope` that is felt from afar.
fn nearness(distances: &[Option<u16>], prize: i32, slope: i32) -> impl Iterator<Item = i32> {
    let farthest = distances.iter().flatten().max().map_or(0, |&far| i32::from(far));
    let points = move |moves: i32| (prize >> (moves - 1).min(30)) + slope * (farthest - moves);
    distances.iter().map(move |distance| distance.map_or(0, |moves| points(moves.into())))
}
