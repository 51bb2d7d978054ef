//! What each piece is worth on each square of one board, as far as the rules alone tell.

use std::sync::Arc;

use super::reach::{Reach, may_hold};
use super::tapered::{Phase, Tapered};
use crate::engine::aims::Aims;
use crate::kernel::{Board, Body, Edit, Kind, Part, Position, Rules, Side, Square, Touch};

/// Points for each square that a piece can expect to reach.
const POINTS_PER_SQUARE: f64 = 64.0;
/// Even a piece that cannot move is in the way.
const LEAST_VALUE: i32 = 40;
/// For one value or hint, so that a full board's sum fits in 32 bits.
const MAX_POINTS: i64 = 50_000;
/// Points for standing where a piece reaches twice as much as usual.
const ACTIVITY: f64 = 30.0;
/// Points for holding the very centre with a weak piece, which nothing can cheaply drive away.
const CENTRE: i32 = 40;
/// How many pieces a corner is worth, where pieces are won by flanking them.
const CORNER: i32 = 8;
/// What taking a vital piece is worth besides the piece, since it may end the game.
const VITAL: i32 = 3000;

pub struct Guesses {
    pub board: Board,
    /// The kinds, in the order declared. A kind's place here is its row.
    pub types: Vec<Type>,
    /// The weakest piece's value.
    pub unit: i32,
    /// By side and square: the file and the rank, as the side sees them.
    pub spots: Vec<Vec<[i32; 2]>>,
    /// How many files and ranks a side sees.
    pub size: [i32; 2],
    /// The piece-square tables, by side, row and square. They include the piece's value.
    tables: Vec<Tapered>,
    /// The same, halfway between the middlegame and the endgame.
    halfway: Vec<i32>,
    /// By kind.
    rows: [u8; Kind::COUNT],
    prices: [i32; Kind::COUNT],
    /// The share of its value, in quarters, that a piece is worth having.
    quarters: i32,
}

pub struct Type {
    pub kind: Kind,
    pub value: i32,
    /// It is among the weakest, and only goes forward.
    pub is_pawn: bool,
    /// A side must not run out of it.
    pub is_vital: bool,
    /// It is a side's only vital kind.
    pub is_king: bool,
    /// It has a move that captures nothing.
    pub can_move: bool,
}

impl Guesses {
    pub fn new(rules: &Arc<Rules>, board: Board, aims: &Aims, hinted: bool) -> Self {
        let (empty, cells) = (Position::empty(rules, board), board.cells());
        let spots = |side| {
            let mut spots = vec![[0; 2]; cells];
            for square in board.squares() {
                let at = board.seen_by(side, square);
                spots[square.index()] = [at.file.into(), at.rank.into()];
            }
            spots
        };
        let slots = board.sides().len() * rules.pieces().len() * cells;
        let spots: Vec<Vec<[i32; 2]>> = board.sides().iter().map(spots).collect();
        let extent = |axis: usize| spots[0].iter().map(|it| it[axis] + 1).max().unwrap_or(1);
        let mut guesses = Self {
            board,
            types: Vec::new(),
            unit: 0,
            size: [0, 1].map(extent),
            spots,
            tables: vec![Tapered::default(); slots],
            halfway: Vec::new(),
            rows: [0; _],
            prices: [0; _],
            quarters: match aims {
                Aims { giveaway: true, .. } => -1,
                Aims { selfmate: true, .. } => 0,
                _ => 4,
            },
        };
        let of_kind = |kind| board.sides().iter().map(|it| Reach::new(&empty, it, kind)).collect();
        let reaches: Vec<Vec<Reach>> = rules.pieces().iter().map(|it| of_kind(it.kind)).collect();
        let value = |sides: &Vec<Reach>| {
            let value = sides.iter().map(Reach::mean).fold(0.0, f64::max) * POINTS_PER_SQUARE;
            (value as i32).max(LEAST_VALUE)
        };
        guesses.unit = reaches.iter().map(value).min().unwrap_or(100);
        for (piece, sides) in rules.pieces().iter().zip(&reaches) {
            let rank = |square: Square| guesses.spots[0][square.index()][1];
            let given = piece.value.filter(|_| hinted).map(|value| guesses.points(value));
            guesses.rows[piece.kind.index()] = guesses.types.len() as u8;
            guesses.types.push(Type {
                kind: piece.kind,
                value: given.unwrap_or(value(sides)),
                is_pawn: value(sides) < guesses.unit * 3 / 2
                    && sides[0].always(|from, to| rank(to) > rank(from)),
                is_vital: aims.vital.iter().any(|kinds| kinds.contains(piece.kind)),
                is_king: aims.vital.contains(&piece.kind.into()),
                can_move: sides.iter().any(|it| it.always(|_, _| true)),
            });
        }
        let is_flanked = super::is_peaceful(rules)
            && rules.iter().any(
                |(_, rule)| matches!(&rule.body, Body::Trigger { edit, .. } if converts(edit)),
            );
        for (row, sides) in reaches.iter().enumerate() {
            for (side, reach) in Side::ALL.into_iter().zip(sides) {
                let Type { kind, is_king, .. } = guesses.types[row];
                let goal = aims.goals.iter().find(|goal| (goal.side, goal.kind) == (side, kind));
                let goal = goal.filter(|_| board == *rules.board());
                guesses.add(side, row, std::iter::repeat([guesses.material(kind); 2]));
                if guesses.quarters > 0 {
                    match is_king {
                        true => guesses.reward_shelter(side, row, goal.is_none()),
                        false if is_flanked => guesses.reward_edges(side, row),
                        false => guesses.reward_activity(side, row, reach),
                    }
                    guesses.reward_transforming(&empty, side, row, reach);
                }
                if let Some(goal) = goal {
                    let distances = reach.distances(|_, to| goal.squares.contains(to));
                    guesses.add(side, row, nearness(&distances, 200, 25).map(|it| [it; 2]));
                }
            }
        }
        guesses.halfway = guesses.tables.iter().map(|it| it.at(Phase::HALFWAY)).collect();
        for &Type { kind, is_king, .. } in &guesses.types {
            guesses.prices[kind.index()] = guesses.value(kind) + if is_king { VITAL } else { 0 };
        }
        guesses
    }

    /// Turns a script's hundredths of the weakest piece into points.
    pub fn points(&self, hundredths: i64) -> i32 {
        let points = hundredths.saturating_mul(self.unit.into()) / 100;
        points.clamp(-MAX_POINTS, MAX_POINTS) as i32
    }

    #[inline(always)]
    fn of(&self, kind: Kind) -> &Type {
        &self.types[usize::from(self.rows[kind.index()])]
    }

    #[inline]
    pub fn value(&self, kind: Kind) -> i32 {
        self.of(kind).value.max(1)
    }

    /// What taking a piece is worth.
    #[inline]
    pub fn price(&self, kind: Kind) -> i32 {
        self.prices[kind.index()]
    }

    /// What it is worth to have a piece, wherever it stands. It is less than 0 where pieces are a burden.
    pub fn material(&self, kind: Kind) -> i32 {
        self.of(kind).value * self.quarters / 4
    }

    /// What a piece is worth in hand.
    #[inline]
    pub fn in_hand(&self, kind: Kind) -> i32 {
        (self.of(kind).value + 20) * self.quarters.max(0) / 4
    }

    /// What a piece is worth when it is buried, or else carried by a friend or by an enemy.
    pub fn stowed(&self, kind: Kind, is_with_friend: Option<bool>) -> i32 {
        /// For a vital piece, which cannot flee.
        const HELPLESS: i32 = 100;
        let Type { value, is_vital, .. } = *self.of(kind);
        let eighths = is_with_friend.map_or(3, |is_friend| if is_friend { 5 } else { 2 });
        (value * eighths / 8 - i32::from(is_vital) * HELPLESS * (8 - eighths))
            * self.quarters.max(0)
            / 4
    }

    /// A piece's worth on a square, apart from its bearing on other pieces.
    #[inline]
    pub fn worth(&self, side: Side, kind: Kind, square: Square) -> i32 {
        self.worths(side, kind)[square.index()]
    }

    /// The same by square.
    #[inline(always)]
    pub fn worths(&self, side: Side, kind: Kind) -> &[i32] {
        let (cells, row) = (self.spots[0].len(), usize::from(self.rows[kind.index()]));
        &self.halfway[(side.index() * self.types.len() + row) * cells..][..cells]
    }

    /// By square: what a side's piece is worth there.
    #[inline(always)]
    pub(super) fn table(&self, side: Side, row: usize) -> &[Tapered] {
        let cells = self.spots[0].len();
        &self.tables[(side.index() * self.types.len() + row) * cells..][..cells]
    }

    /// Adds to a table, by square, points for the middlegame and the endgame.
    fn add(&mut self, side: Side, row: usize, points: impl IntoIterator<Item = [i32; 2]>) {
        let cells = self.board.cells();
        let table = &mut self.tables[(side.index() * self.types.len() + row) * cells..][..cells];
        for (sum, [middlegame, endgame]) in table.iter_mut().zip(points) {
            *sum += Tapered::new(middlegame, endgame);
        }
    }

    /// By square: the files and the ranks to the nearest edges.
    pub fn inland(&self) -> impl Iterator<Item = [i32; 2]> + use<> {
        let ([files, ranks], spots) = (self.size, self.spots[0].clone());
        spots.into_iter().map(move |[file, rank]| {
            [file.min(files - 1 - file).max(0), rank.min(ranks - 1 - rank).max(0)]
        })
    }

    /// A king keeps back in the middlegame, unless it has a goal, and comes out in the endgame.
    fn reward_shelter(&mut self, side: Side, row: usize, keeps_back: bool) {
        let spots = self.spots[side.index()].clone();
        let points = self.inland().zip(spots).map(|([files, ranks], [_, advance])| {
            [-i32::from(keeps_back) * (18 * advance + 6 * files), 10 * (files + ranks)]
        });
        self.add(side, row, points);
    }

    /// A piece that its neighbours can turn is safer on an edge, and far safer in a corner.
    fn reward_edges(&mut self, side: Side, row: usize) {
        let value = self.types[row].value;
        let points = self.inland().map(|inland| match inland {
            [0, 0] => [CORNER * value; 2],
            [0, _] | [_, 0] => [value; 2],
            _ => [0; 2],
        });
        self.add(side, row, points);
    }

    fn reward_activity(&mut self, side: Side, row: usize, reach: &Reach) {
        let mean = reach.mean().max(1.0);
        let ([files, ranks], is_weak) = (self.size, self.types[row].value < self.unit * 3 / 2);
        let points = self.inland().zip(&reach.squares).map(|(inland, squares)| {
            let central = i32::from(is_weak) * CENTRE * 4 * inland[0] * inland[1] / (files * ranks);
            let active = (ACTIVITY * (squares / mean - 1.0)) as i32;
            [active + central, active]
        });
        self.add(side, row, points);
    }

    fn reward_transforming(&mut self, empty: &Position, side: Side, row: usize, reach: &Reach) {
        let Type { kind, value: own, .. } = self.types[row];
        let transforms = empty.rules().iter().filter_map(|(_, rule)| match &rule.body {
            Body::Transform(transform) if transform.pieces.contains(kind) => {
                let into = self.types.iter().filter(|it| transform.into.contains(&it.kind));
                Some((transform, into.map(|it| it.value).max()?))
            }
            _ => None,
        });
        if let Some((transform, value)) = transforms.max_by_key(|&(_, value)| value)
            && value > own
        {
            let distances = reach.distances(|from, to| {
                let action_rules = [&transform.may, &transform.must];
                action_rules.into_iter().any(|when| may_hold(when, empty, side, from, to))
            });
            let points = nearness(&distances, (value - own) / 10, 5);
            self.add(side, row, points.map(|points| [points / 4, points]));
        }
    }
}

fn converts(edit: &Edit) -> bool {
    Part::Edit(edit).any(&|it| matches!(it, Part::Edit(Edit::Each(_, Touch::Convert))))
}

/// By square: a `prize` that halves with each further move, and a `slope` that is felt from afar.
fn nearness(distances: &[Option<u16>], prize: i32, slope: i32) -> impl Iterator<Item = i32> {
    let farthest = distances.iter().flatten().max().map_or(0, |&far| i32::from(far));
    let points = move |moves: i32| (prize >> (moves - 1).min(30)) + slope * (farthest - moves);
    distances.iter().map(move |distance| distance.map_or(0, |moves| points(moves.into())))
}
