//! The terms of the handcrafted evaluation, counted on bitboards of one width.

use std::sync::{Arc, OnceLock};

use multiversion::multiversion;
use smallvec::SmallVec;

use super::BySide;
use super::guesses::{Guesses, Type};
use super::scope::{Scope, Targets};
use super::tapered::Tapered;
use super::territory::{Troop, territory};
use crate::engine::aims::Aims;
use crate::kernel::{Bitboard, Piece, Position, Rules, Side, Square, Squares};

const TEMPO: Tapered = Tapered::new(14, 8);
/// By the squares that an officer can go to. Each further one is worth less.
const MOBILITY: [i8; 26] = [
    -24, -18, -12, -6, 0, 5, 8, 11, 14, 17, 20, 22, 24, 26, 28, 30, 31, 32, 34, 35, 36, 37, 38, 39,
    40, 42,
];
/// Shared among the pieces of a kind that a side must not run out of.
const SCARCITY: i32 = 900;
/// For a piece that a lesser one attacks.
const THREAT: Tapered = Tapered::flat(-30);
/// For each attacked square in the enemy's king zone.
const KING_ZONE_ATTACK: Tapered = Tapered::new(6, 1);
/// For each pawn in front of the king, once more if it is next to it, and for each other piece there.
const SHELTER: [Tapered; 2] = [Tapered::new(9, 0), Tapered::new(4, 0)];
/// For each step from an officer to the enemy's king.
const KING_DISTANCE: Tapered = Tapered::flat(-2);
const DOUBLED_OR_ISOLATED: Tapered = Tapered::new(-8, -12);
const DEFENDED_PAWN: Tapered = Tapered::flat(8);
/// For each winning square that a piece could safely move to.
const GOAL: Tapered = Tapered::flat(150);
/// For each square that a side gets to first by its moves, and by single steps.
const TERRITORY: [i32; 2] = [16, 12];

pub trait Terms: Send + Sync {
    fn count(&self, position: &Position) -> Count;
    /// By side: the points for territory, in a game without captures.
    fn territory(&self, position: &Position) -> BySide<i32>;
}

pub struct Count {
    pub points: BySide<Tapered>,
    /// The value of all the officers that are left.
    pub force: i32,
}

pub struct Handcrafted<const N: usize> {
    guesses: Arc<Guesses>,
    empty: Position,
    all: Bitboard<N>,
    /// The rows from the most valuable kind down, each with the index of its plane in a position.
    order: Vec<(usize, usize)>,
    /// By side, row and square.
    scopes: BySide<Vec<OnceLock<Vec<Scope<N>>>>>,
    /// By side and square.
    masks: Vec<Vec<Masks<N>>>,
    /// By square: the steps to the nearest corner.
    inland: Vec<i32>,
    goals: BySide<Bitboard<N>>,
    is_peaceful: bool,
    is_giveaway: bool,
    seeks_mate: bool,
}

#[derive(Clone, Copy, Default)]
struct Masks<const N: usize> {
    around: Bitboard<N>,
    /// The two ranks in front, on its file and those beside it.
    shelter: Bitboard<N>,
    file: Bitboard<N>,
    /// The two files beside it.
    beside: Bitboard<N>,
    /// The ranks in front.
    ahead: Bitboard<N>,
}

/// What is known of one side so far.
#[derive(Clone, Copy, Default)]
struct Army<const N: usize> {
    points: Tapered,
    pieces: Bitboard<N>,
    pawns: Bitboard<N>,
    king: Option<Square>,
    /// The squares that it attacks: at all, with a pawn, and with a piece other than its king.
    attacks: Bitboard<N>,
    pawn_attacks: Bitboard<N>,
    guards: Bitboard<N>,
    /// The pieces that it attacks with lesser ones.
    threats: Bitboard<N>,
    /// The winning squares that its pieces could move to.
    goals: Bitboard<N>,
    /// How many of its officers attack the enemy's king zone.
    king_attackers: i32,
    in_hand: i32,
    force: i32,
}

impl<const N: usize> Terms for Handcrafted<N> {
    fn count(&self, position: &Position) -> Count {
        count_with_popcnt(self, position)
    }

    fn territory(&self, position: &Position) -> BySide<i32> {
        if self.is_peaceful { self.count_territory(position) } else { BySide::default() }
    }
}

#[multiversion(targets("x86_64+popcnt+bmi1+lzcnt"))]
fn count_with_popcnt<const N: usize>(terms: &Handcrafted<N>, position: &Position) -> Count {
    terms.count_all(position)
}

impl<const N: usize> Handcrafted<N> {
    #[inline(always)]
    fn count_all(&self, position: &Position) -> Count {
        let (sides, filled) = (position.sides(), position.filled::<N>());
        let mut armies = BySide::<Army<N>>::default();
        for side in sides.iter() {
            self.count_material(position, side, &mut armies[side.index()]);
        }
        for side in sides.iter() {
            let enemy = self.enemy(position, &armies, side);
            self.count_officers(position, side, &mut armies[side.index()], &enemy, filled);
        }
        let mut count = Count { points: Default::default(), force: 0 };
        for side in sides.iter() {
            let (own, enemy) = (&armies[side.index()], &self.enemy(position, &armies, side));
            count.force += own.force;
            count.points[side.index()] = match self {
                Self { is_giveaway: true, .. } => own.points,
                Self { seeks_mate: true, .. } => own.points + self.selfmate(side, own, enemy),
                _ => own.points + self.pawns(side, own, enemy) + self.attack(side, own, enemy),
            };
        }
        count.points[position.flow().side.index()] += TEMPO;
        position.each_stowed(|piece: &Piece, carrier: Option<Option<Side>>| {
            if let Some(side) = piece.side {
                let points = self.guesses.stowed(piece.kind, carrier.map(|it| it == piece.side));
                count.points[side.index()] += Tapered::flat(points);
            }
        });
        count
    }

    fn count_territory(&self, position: &Position) -> BySide<i32> {
        let filled = position.filled::<N>();
        let moves =
            |side, row, from: Square| self.scopes(side, row)[from.index()].targets(filled)[0];
        let mut troops = SmallVec::<[Troop<N>; 4]>::new();
        for side in position.sides().iter() {
            for &(row, plane) in self.order.iter().filter(|it| self.guesses.types[it.0].can_move) {
                let pieces = position.bitboard(side.index()) & position.bitboard(plane);
                troops.push((side, row, pieces));
            }
        }
        let by_moves = territory(&troops, self.all - filled, 4, moves);
        // Single steps tell better who will hold a square once long moves are blocked.
        let steps = |_, _, from: Square| self.masks[0][from.index()].around;
        let by_steps = territory(&troops, self.all - filled, 6, steps);
        std::array::from_fn(|side| TERRITORY[0] * by_moves[side] + TERRITORY[1] * by_steps[side])
    }

    pub fn new(rules: &Arc<Rules>, guesses: Arc<Guesses>, aims: &Aims) -> Self {
        let board = guesses.board;
        let masks = |spots: &Vec<[i32; 2]>| {
            let of = |&[file, rank]: &[i32; 2]| {
                let set = |holds: &dyn Fn(i32, i32) -> bool| {
                    let fits = |[x, y]: [i32; 2]| holds((x - file).abs(), y - rank);
                    board.squares().filter(|it| fits(spots[it.index()])).collect()
                };
                Masks {
                    around: set(&|files, ranks| files <= 1 && ranks.abs() <= 1),
                    shelter: set(&|files, ranks| files <= 1 && (1..=2).contains(&ranks)),
                    file: set(&|files, _| files == 0),
                    beside: set(&|files, _| files == 1),
                    ahead: set(&|_, ranks| ranks > 0),
                }
            };
            spots.iter().map(of).collect()
        };
        let goals = |side| {
            let goals = aims.goals.iter().filter(|it| it.side == side && board == *rules.board());
            goals.fold(Squares::EMPTY, |all, goal| all | goal.squares).resized()
        };
        let planes = guesses.types.iter().map(|it| rules.schema().kind_plane(it.kind));
        let mut order: Vec<_> = planes.enumerate().collect();
        order.sort_by_key(|&(row, _)| -guesses.types[row].value);
        Self {
            empty: Position::empty(rules, board),
            all: board.squares().collect(),
            order,
            scopes: Side::ALL.map(|_| guesses.types.iter().map(|_| OnceLock::new()).collect()),
            masks: guesses.spots.iter().map(masks).collect(),
            inland: guesses.inland().map(|[files, ranks]| files + ranks).collect(),
            goals: Side::ALL.map(goals),
            is_peaceful: super::is_peaceful(rules),
            is_giveaway: aims.giveaway,
            seeks_mate: aims.selfmate,
            guesses,
        }
    }

    /// By square: where a side's piece could go.
    #[inline(always)]
    fn scopes(&self, side: Side, row: usize) -> &[Scope<N>] {
        let of = |from| Scope::new(&self.empty, (side, self.guesses.types[row].kind, from));
        self.scopes[side.index()][row]
            .get_or_init(|| self.guesses.board.squares().map(of).collect())
    }

    /// All of a side's opponents as one army, with the king of the next.
    #[inline(always)]
    fn enemy(&self, position: &Position, armies: &BySide<Army<N>>, side: Side) -> Army<N> {
        if position.board().sides().len() == 2 {
            return armies[side.index() ^ 1];
        }
        let next = armies[position.next_opponent(side).index()];
        position.opponents(side).iter().map(|it| &armies[it.index()]).fold(next, |all, it| Army {
            pieces: all.pieces | it.pieces,
            attacks: all.attacks | it.attacks,
            pawn_attacks: all.pawn_attacks | it.pawn_attacks,
            threats: all.threats | it.threats,
            ..all
        })
    }

    /// Counts the piece-square tables and the hand, and finds the king and the pawns' attacks.
    #[inline(always)]
    fn count_material(&self, position: &Position, side: Side, own: &mut Army<N>) {
        let has_hands = position.schema().has_hands;
        own.pieces = position.bitboard(side.index());
        for &(row, plane) in &self.order {
            let Type { kind, value, is_pawn, is_king, is_vital, .. } = self.guesses.types[row];
            let (pieces, table) =
                (own.pieces & position.bitboard(plane), self.guesses.table(side, row));
            let mut number = 0;
            for square in pieces.iter() {
                (own.points, number) = (own.points + table[square.index()], number + 1);
            }
            if is_vital && number > 1 && !self.is_giveaway {
                own.points += Tapered::flat(SCARCITY - SCARCITY / number.min(4));
            }
            if has_hands {
                let held = position.in_hand(side, kind).min(100) as i32;
                own.points += Tapered::flat(self.guesses.in_hand(kind)) * held;
                (own.in_hand, number) = (own.in_hand + held, number + held);
            }
            if is_king {
                own.king = own.king.or(pieces.iter().next());
            } else if is_pawn {
                let scopes = self.scopes(side, row);
                let attacks = pieces.iter().map(|from| scopes[from.index()].sure_attacks());
                own.pawn_attacks = attacks.fold(own.pawn_attacks, |all, it| all | it);
                own.pawns = own.pawns | pieces;
            } else {
                own.force += value * number;
            }
        }
    }

    /// Counts mobility, and finds the attacks of all but the pawns.
    #[inline(always)]
    fn count_officers(
        &self,
        position: &Position,
        side: Side,
        own: &mut Army<N>,
        enemy: &Army<N>,
        filled: Bitboard<N>,
    ) {
        let (types, spots) = (&self.guesses.types, &self.guesses.spots[0]);
        let (masks, goals) = (&self.masks[side.index()], self.goals[side.index()]);
        let zone = enemy.king.map_or(Bitboard::EMPTY, |king| masks[king.index()].around);
        (own.attacks, own.guards) = (own.pawn_attacks, own.pawn_attacks);
        own.threats = own.pawn_attacks - enemy.pawns;
        // The pieces that are worth clearly more than the kind at hand, and how far down they go.
        let (mut greater, mut passed) = (Bitboard::EMPTY, 0);
        for &(row, plane) in &self.order {
            let Type { value, is_pawn, is_king, .. } = types[row];
            let pieces = own.pieces & position.bitboard(plane);
            if pieces.is_empty() || (is_pawn && goals.is_empty()) {
                continue;
            }
            while types[self.order[passed].0].value * 4 > value.abs() * 5 {
                greater = greater | position.bitboard(self.order[passed].1);
                passed += 1;
            }
            let scopes = self.scopes(side, row);
            for from in pieces.iter() {
                let [moves, takes]: Targets<N> = scopes[from.index()].targets(filled);
                let reach = (moves - filled) | (takes & enemy.pieces);
                (own.attacks, own.goals) = (own.attacks | takes, own.goals | (reach & goals));
                if is_pawn || is_king {
                    continue;
                }
                (own.guards, own.threats) = (own.guards | takes, own.threats | (takes & greater));
                let mobility = MOBILITY[(reach - enemy.pawn_attacks).len().min(MOBILITY.len() - 1)];
                own.points += Tapered::flat(1) * mobility.into();
                own.king_attackers += i32::from(!(takes & zone).is_empty());
                if let Some(king) = enemy.king {
                    let ([file, rank], [x, y]) = (spots[from.index()], spots[king.index()]);
                    own.points += KING_DISTANCE * ((file - x).abs().max((rank - y).abs()) - 3);
                }
            }
        }
    }

    /// Pawn structure, for any weak piece that only goes forward.
    #[inline(always)]
    fn pawns(&self, side: Side, own: &Army<N>, enemy: &Army<N>) -> Tapered {
        let (spots, masks) = (&self.guesses.spots[side.index()], &self.masks[side.index()]);
        let mut points = DEFENDED_PAWN * (own.pawns & own.pawn_attacks).len() as i32;
        for pawn in own.pawns.iter() {
            let Masks { file, beside, ahead, around, .. } = masks[pawn.index()];
            let is_doubled = !(own.pawns & file & ahead).is_empty();
            let is_isolated = (own.pawns & beside).is_empty();
            points += DOUBLED_OR_ISOLATED * (i32::from(is_doubled) + i32::from(is_isolated));
            if is_doubled || !(enemy.pawns & (file | beside) & ahead).is_empty() {
                continue;
            }
            let [x, y] = spots[pawn.index()];
            let left = (self.guesses.size[1] - y - 2).clamp(0, 7);
            let is_free = (around & file & ahead & (enemy.pieces | enemy.attacks)).is_empty();
            points += Tapered::new(48 >> left, 128 >> left) * (1 + i32::from(is_free));
            for (king, weight) in [(own.king, -1), (enemy.king, 3)] {
                let Some([file, rank]) = king.map(|it| spots[it.index()]) else { continue };
                let steps = (file - x).abs().max((rank - y - 1).abs()).min(5);
                points += Tapered::new(0, weight) * ((steps - 2) * (4 - left).max(0));
            }
        }
        points
    }

    /// King safety, threats, and what it takes to finish a won game.
    #[inline(always)]
    fn attack(&self, side: Side, own: &Army<N>, enemy: &Army<N>) -> Tapered {
        let masks = &self.masks[side.index()];
        let mut points = Tapered::default();
        let threatened = own.pieces & (enemy.threats | (enemy.attacks - own.attacks));
        if !threatened.is_empty() {
            points += THREAT * (threatened - own.pawns).len() as i32;
        }
        if !own.goals.is_empty() {
            points += GOAL * (own.goals - enemy.attacks).len() as i32;
        }
        if let Some(king) = own.king {
            let shelter = masks[king.index()].shelter & own.pieces;
            let (pawns, around) = (shelter & own.pawns, masks[king.index()].around);
            points += SHELTER[0] * (pawns.len() + (pawns & around).len()) as i32;
            points += SHELTER[1] * (shelter - own.pawns).len() as i32;
        }
        let attacked = enemy.king.map(|king| masks[king.index()].around & own.attacks);
        if let Some(attacked) = attacked.filter(|it| !it.is_empty()) {
            let (weak, attackers) =
                ((attacked - enemy.guards).len().min(7) as i32, own.king_attackers.min(7));
            points += KING_ZONE_ATTACK * attacked.len() as i32;
            points += Tapered::new(4, 0) * (attackers * attackers) + Tapered::new(10, 2) * weak;
            points += Tapered::new(3, 1) * (weak * (attackers + own.in_hand.min(6)));
        }
        let lead = own.force - enemy.force;
        if lead > 0 {
            let mop_up = if enemy.force * 3 <= own.force { self.mop_up(own, enemy) } else { 0 };
            points += Tapered::new(0, 10) * (lead.min(1000) / 50 + mop_up);
        }
        points
    }

    /// How near the enemy's king, or else its first piece, is to a corner and to the side's pieces.
    fn mop_up(&self, own: &Army<N>, enemy: &Army<N>) -> i32 {
        let Some(quarry) = enemy.king.or(enemy.pieces.iter().next()) else { return 0 };
        let hunters = own.pieces - own.pawns;
        let [files, ranks] = self.guesses.size;
        let steps = |square| self.steps(square, quarry);
        let mean = hunters.iter().map(steps).sum::<i32>() / hunters.len().max(1) as i32;
        2 * (files + ranks)
            - 2 * self.inland[quarry.index()]
            - own.king.map_or(mean, steps)
            - mean / 2
    }

    /// For a side that wins by being mated: its king goes among the enemy, and gives up its flights.
    fn selfmate(&self, side: Side, own: &Army<N>, enemy: &Army<N>) -> Tapered {
        let Some(king) = own.king else { return Tapered::default() };
        let flights = self.masks[side.index()][king.index()].around - own.pieces - enemy.attacks;
        let officers = enemy.pieces - enemy.pawns;
        let near: i32 = officers.iter().map(|it| (8 - self.steps(it, king)).max(0)).sum();
        Tapered::flat(8 * near - 60 * flights.len() as i32)
    }

    /// The files and the ranks between two squares.
    fn steps(&self, one: Square, other: Square) -> i32 {
        let [[file, rank], [x, y]] = [one, other].map(|it| self.guesses.spots[0][it.index()]);
        (file - x).abs() + (rank - y).abs()
    }
}
