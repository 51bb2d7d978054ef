//! Counts the terms of the evaluation in a position. Playing and learning both go through here.

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::scope::{Scope, Targets};
use super::tally::Tally;
use super::terms::{NEAR, Term, bucket};
use super::terrain::{Terrain, Type};
use crate::kernel::{Bitboard, Class, Kind, Piece, Position, Rules, Side, Slot, Square};

const SIDES: usize = Side::ALL.len();

/// The masks of one board, in so many words.
pub struct Survey<const N: usize> {
    terrain: Arc<Terrain>,
    empty: Position,
    all: Bitboard<N>,
    /// The rows from the most valuable kind down, each with the index of its plane in a position.
    order: Vec<(usize, usize)>,
    rows: [u8; Kind::COUNT],
    /// By side, row and square.
    scopes: [Vec<OnceLock<Vec<Scope<N>>>>; SIDES],
    /// By side and square.
    masks: Vec<Vec<Masks<N>>>,
    /// By square: the steps to the nearest corner.
    inland: Vec<i32>,
    /// By side: the far half of the board, and the squares that win.
    far: [Bitboard<N>; SIDES],
    goals: [Bitboard<N>; SIDES],
    /// No piece captures by its gait, so that room to move is all that can be won.
    is_peaceful: bool,
}

#[derive(Clone, Copy, Default)]
struct Masks<const N: usize> {
    around: Bitboard<N>,
    file: Bitboard<N>,
    /// The two files beside it.
    beside: Bitboard<N>,
    /// The ranks in front.
    ahead: Bitboard<N>,
}

/// What is known of one side so far.
#[derive(Clone, Copy, Default)]
struct Army<const N: usize> {
    pieces: Bitboard<N>,
    pawns: Bitboard<N>,
    /// The squares that it attacks: at all, with a pawn, and with a piece other than its king.
    attacks: Bitboard<N>,
    pawn_attacks: Bitboard<N>,
    guards: Bitboard<N>,
    /// The pieces that it attacks with lesser ones.
    threats: Bitboard<N>,
    king: Option<Square>,
    flights: Bitboard<N>,
    besiegers: usize,
    force: i32,
}

/// All of a side's pieces of one kind, and the squares that they could go to.
type Troop<const N: usize> = (Side, usize, Bitboard<N>, Bitboard<N>);

impl<const N: usize> Survey<N> {
    pub fn new(rules: &Arc<Rules>, terrain: Arc<Terrain>, goals: [Bitboard<N>; SIDES]) -> Self {
        let board = terrain.board;
        let masks = |spots: &Vec<[i32; 2]>| {
            let of = |&[file, rank]: &[i32; 2]| {
                let set = |holds: &dyn Fn(i32, i32) -> bool| {
                    let fits = |[x, y]: [i32; 2]| holds((x - file).abs(), y - rank);
                    board.squares().filter(|it| fits(spots[it.index()])).collect()
                };
                Masks {
                    around: set(&|files, ranks| files <= 1 && ranks.abs() <= 1),
                    file: set(&|files, _| files == 0),
                    beside: set(&|files, _| files == 1),
                    ahead: set(&|_, ranks| ranks > 0),
                }
            };
            spots.iter().map(of).collect()
        };
        let far = |side: Side| {
            let spots = terrain.spots.get(side.index());
            let is_far =
                |it: &Square| spots.is_some_and(|s| 2 * s[it.index()][1] >= terrain.size()[1]);
            board.squares().filter(is_far).collect()
        };
        let sets = terrain.types.iter().map(|it| rules.schema().kind_plane(it.kind));
        let mut order: Vec<_> = sets.enumerate().collect();
        order.sort_by_key(|&(row, _)| -terrain.types[row].value);
        let mut rows = [0; Kind::COUNT];
        (0..).zip(&terrain.types).for_each(|(row, it)| rows[it.kind.index()] = row);
        Self {
            empty: Position::empty(rules, board),
            all: board.squares().collect(),
            order,
            rows,
            scopes: Side::ALL.map(|_| terrain.types.iter().map(|_| OnceLock::new()).collect()),
            masks: terrain.spots.iter().map(masks).collect(),
            inland: terrain.inland().map(|[files, ranks]| files + ranks).collect(),
            far: Side::ALL.map(far),
            goals,
            is_peaceful: super::is_peaceful(rules),
            terrain,
        }
    }

    /// By square: the lines of a side's piece.
    #[inline(always)]
    fn scopes(&self, side: Side, row: usize) -> &[Scope<N>] {
        let of = |from| Scope::new(&self.empty, (side, self.terrain.types[row].kind, from));
        self.scopes[side.index()][row]
            .get_or_init(|| self.terrain.board.squares().map(of).collect())
    }

    /// Counts every term, and gives the value of all the officers that are left.
    #[inline]
    pub fn count(&self, position: &Position, tally: &mut impl Tally) -> i32 {
        let (types, sides, filled) =
            (&self.terrain.types, position.sides(), position.filled::<N>());
        let mut armies = [Army::<N>::default(); SIDES];
        for side in sides.iter() {
            let army = &mut armies[side.index()];
            army.pieces = position.bitboard(side.index());
            for &(row, set) in &self.order {
                if types[row].is_king {
                    army.king = army.king.or((army.pieces & position.bitboard(set)).iter().next());
                } else if types[row].is_pawn {
                    let (pawns, scopes) =
                        (army.pieces & position.bitboard(set), self.scopes(side, row));
                    army.pawns = army.pawns | pawns;
                    for from in pawns.iter() {
                        army.pawn_attacks =
                            army.pawn_attacks | scopes[from.index()].targets(filled)[1];
                    }
                }
            }
        }
        let mut troops = SmallVec::<[Troop<N>; 16]>::new();
        for side in sides.iter() {
            let (mut own, enemy) = (armies[side.index()], self.enemy(position, &armies, side));
            // The pieces that are worth clearly more than the kind at hand, and how far down they go.
            let (mut greater, mut passed) = (Bitboard::EMPTY, 0);
            for &(row, set) in &self.order {
                let pieces = own.pieces & position.bitboard(set);
                if pieces.is_empty() {
                    continue;
                }
                while types[self.order[passed].0].value * 4 > types[row].value.abs() * 5 {
                    greater = greater | position.bitboard(self.order[passed].1);
                    passed += 1;
                }
                let [reach, takes] =
                    self.count_pieces((side, row, pieces), &mut own, &enemy, filled, tally);
                own.threats = own.threats | (takes & greater);
                own.attacks = own.attacks | takes;
                match types[row].is_king {
                    true => own.flights = reach,
                    false => own.guards = own.guards | takes,
                }
                troops.push((side, row, pieces, reach));
            }
            armies[side.index()] = own;
        }
        let mut force = 0;
        for side in sides.iter() {
            let (own, enemy) = (&armies[side.index()], &self.enemy(position, &armies, side));
            for troop in troops.iter().filter(|troop| troop.0 == side) {
                self.count_troop(position, troop, own, enemy, filled, tally);
            }
            self.count_pawns(side, own, enemy, filled, tally);
            force += own.force + self.count_army(position, side, own, enemy, filled, tally);
        }
        if self.is_peaceful {
            let moves =
                |side, row, from: Square| self.scopes(side, row)[from.index()].targets(filled)[0];
            self.count_territory(&troops, filled, (2, 4), moves, tally);
            // Single steps tell better who will hold a square once long moves are blocked.
            let steps = |_, _, from: Square| self.masks[0][from.index()].around;
            self.count_territory(&troops, filled, (3, 6), steps, tally);
        }
        self.count_state(position, &armies, filled, tally);
        force
    }

    /// All of a side's opponents as one army, with the king of the next.
    #[inline(always)]
    fn enemy(&self, position: &Position, armies: &[Army<N>; SIDES], side: Side) -> Army<N> {
        if position.board().has_two_sides() {
            return armies[side.other().index()];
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

    /// Counts what each piece of a kind tells by itself. Gives where they could go, and their attacks.
    #[inline(always)]
    fn count_pieces(
        &self,
        (side, row, pieces): (Side, usize, Bitboard<N>),
        own: &mut Army<N>,
        enemy: &Army<N>,
        filled: Bitboard<N>,
        tally: &mut impl Tally,
    ) -> Targets<N> {
        let Type { value, is_pawn, is_king, .. } = self.terrain.types[row];
        let (spots, masks) = (&self.terrain.spots[side.index()], &self.masks[side.index()]);
        let zone = enemy.king.map_or(Bitboard::EMPTY, |king| masks[king.index()].around);
        let kings =
            [own.king.filter(|_| !is_king), enemy.king].map(|it| it.map(|it| spots[it.index()]));
        let ([mut all_reach, mut all_takes], mut number) = ([Bitboard::EMPTY; 2], 0);
        let (scopes, first_slot) = (self.scopes(side, row), self.terrain.slot(side, row, 0));
        for from in pieces.iter() {
            tally.piece(side, row, from, first_slot + from.index());
            number += 1;
            let [file, rank] = spots[from.index()];
            for (column, term) in [Term::NearOwn, Term::NearEnemy].into_iter().enumerate() {
                let Some(king) = kings[column] else { continue };
                let (files, ranks) = ((file - king[0]).abs(), rank - king[1]);
                let steps = files.max(ranks.abs());
                tally.add(side, Term::Distance, row, column, steps - NEAR);
                if steps <= NEAR {
                    tally.add(side, term, row, (files * (2 * NEAR + 1) + ranks + NEAR) as usize, 1);
                }
            }
            let [moves, takes] = scopes[from.index()].targets(filled);
            let reach = (moves - filled) | (takes & enemy.pieces);
            (all_reach, all_takes) = (all_reach | reach, all_takes | takes);
            if is_pawn {
                continue;
            }
            let mobility = bucket((reach - enemy.pawn_attacks).len());
            tally.add(side, Term::Mobility, row, 0, mobility as i32 - 4);
            tally.add(side, Term::MobilityBucket, row, mobility, 1);
            if !(takes & zone).is_empty() {
                tally.add(side, Term::Siege, row, 1, 1);
                own.besiegers += usize::from(!is_king);
            }
            let masks = &masks[from.index()];
            if (masks.file & own.pawns).is_empty() {
                tally.add(
                    side,
                    Term::Open,
                    row,
                    usize::from((masks.file & enemy.pawns).is_empty()),
                    1,
                );
            }
            if own.pawn_attacks.contains(from)
                && (masks.beside & masks.ahead & enemy.pawns).is_empty()
            {
                tally.add(side, Term::Open, row, 2, 1);
            }
        }
        tally.add(side, Term::Number, row, number.min(4) - 1, 1);
        tally.add_each(side, (Term::Siege, row, 0), all_takes & zone);
        own.force += if is_pawn || is_king { 0 } else { value * number as i32 };
        [all_reach, all_takes]
    }

    /// Counts what a kind's pieces tell once all attacks are known.
    #[inline(always)]
    fn count_troop(
        &self,
        position: &Position,
        &(side, row, pieces, reach): &Troop<N>,
        own: &Army<N>,
        enemy: &Army<N>,
        filled: Bitboard<N>,
        tally: &mut impl Tally,
    ) {
        let (waits, attacked) = (usize::from(position.flow().side != side), pieces & enemy.attacks);
        if !attacked.is_empty() {
            let sets = [attacked - own.attacks, pieces & enemy.threats, attacked];
            for (column, set) in sets.into_iter().enumerate() {
                tally.add_each(side, (Term::Threatened, row, 3 * waits + column), set);
            }
        }
        tally.add_each(side, (Term::Defended, row, 0), pieces & own.attacks);
        tally.add_each(side, (Term::Defended, row, 1), pieces & own.pawn_attacks);
        if let Some(king) = enemy.king.filter(|_| !self.terrain.types[row].is_king) {
            let checks = reach & self.checks(position, side, row, king, filled);
            if !checks.is_empty() {
                tally.add(
                    side,
                    Term::Check,
                    row,
                    usize::from((checks - enemy.attacks).is_empty()),
                    1,
                );
            }
        }
        if !self.goals[side.index()].is_empty() {
            let moves = |it: Square| self.terrain.goals[self.terrain.slot(side, row, it.index())];
            if let Some(moves) = pieces.iter().filter_map(moves).min() {
                tally.add(side, Term::Race, 0, 8 * waits + usize::from(moves.min(7)), 1);
                let goals = reach & self.goals[side.index()];
                tally.add_each(side, (Term::Goal, 0, 2 * waits), goals - enemy.attacks);
                tally.add_each(side, (Term::Goal, 0, 2 * waits + 1), goals);
            }
        }
    }

    /// The squares from which a kind would attack a king, taken to be those that it would attack from there.
    #[inline(always)]
    fn checks(
        &self,
        position: &Position,
        side: Side,
        row: usize,
        king: Square,
        filled: Bitboard<N>,
    ) -> Bitboard<N> {
        let owner = position.occupant(king).side().unwrap_or(side);
        self.scopes(owner, row)[king.index()].targets(filled)[1]
    }

    #[inline(always)]
    fn count_pawns(
        &self,
        side: Side,
        own: &Army<N>,
        enemy: &Army<N>,
        filled: Bitboard<N>,
        tally: &mut impl Tally,
    ) {
        let (spots, masks) = (&self.terrain.spots[side.index()], &self.masks[side.index()]);
        let last = self.terrain.size()[1] - 1;
        for pawn in own.pawns.iter() {
            let Masks { around, file, beside, ahead } = masks[pawn.index()];
            let stop = around & file & ahead;
            let flags = [
                !(own.pawns & file & ahead).is_empty(),
                (own.pawns & beside).is_empty(),
                !((own.pawns & beside & around) - ahead).is_empty(),
                !(stop & filled).is_empty(),
            ];
            for (column, flag) in flags.into_iter().enumerate() {
                tally.add(side, Term::Pawns, 0, column, flag.into());
            }
            if !flags[0] && (enemy.pawns & (file | beside) & ahead).is_empty() {
                let [file, rank] = spots[pawn.index()];
                let left = (last - rank - 1).clamp(0, 7);
                tally.add(side, Term::Passed, 0, left as usize, 1);
                if (stop & (filled | enemy.attacks)).is_empty() {
                    tally.add(side, Term::Passed, 0, 8 + left as usize, 1);
                }
                for (column, king) in [own.king, enemy.king].into_iter().enumerate() {
                    let Some([x, y]) = king.map(|king| spots[king.index()]) else { continue };
                    let steps = (x - file).abs().max((y - rank - 1).abs()).min(5);
                    tally.add(side, Term::Escort, 0, column, (steps - 2) * (4 - left).max(0));
                }
            }
        }
    }

    /// Counts what concerns a side as a whole, and gives the value of the officers in its hand.
    #[inline(always)]
    fn count_army(
        &self,
        position: &Position,
        side: Side,
        own: &Army<N>,
        enemy: &Army<N>,
        filled: Bitboard<N>,
        tally: &mut impl Tally,
    ) -> i32 {
        let (mut held, mut force) = (0, 0);
        if position.rules().hands().is_some() {
            for (row, piece) in self.terrain.types.iter().enumerate() {
                let count = position.in_hand(side, piece.kind).min(100) as i32;
                if count > 0 {
                    tally.add(side, Term::Hand, row, 0, count);
                    tally.add(side, Term::Hand, row, 1, 1);
                    (held, force) =
                        (held + count, force + if piece.is_pawn { 0 } else { piece.value * count });
                    let checks =
                        enemy.king.map(|king| self.checks(position, side, row, king, filled));
                    let unsafe_squares = enemy.guards | (enemy.attacks - own.attacks);
                    if checks.is_some_and(|checks| !(checks - filled - unsafe_squares).is_empty()) {
                        tally.add(side, Term::Check, row, 2, 1);
                    }
                }
            }
        }
        let (held_squares, far) = (own.attacks - enemy.attacks, self.far[side.index()]);
        tally.add_each(side, (Term::Territory, 0, 0), held_squares - far);
        tally.add_each(side, (Term::Territory, 0, 1), held_squares & far);
        if let Some(king) = enemy.king {
            let zone = self.masks[side.index()][king.index()].around;
            let (breaches, besiegers) =
                (((zone & own.attacks) - enemy.guards).len().min(7), own.besiegers.min(7));
            tally.add(side, Term::Besiegers, 0, besiegers, 1);
            tally.add(side, Term::Breaches, 0, breaches, 1);
            tally.add(side, Term::Assault, 0, 0, (breaches * besiegers) as i32);
            tally.add(side, Term::Assault, 0, 1, breaches as i32 * held.min(6));
            tally.add(side, Term::Flights, 0, (enemy.flights - own.attacks).len().min(5), 1);
        }
        let lead = own.force - enemy.force;
        if lead > 0 {
            tally.add(side, Term::Lead, 0, 0, lead.min(1000) / 50);
            if own.pawns.is_empty() && lead < 4 * self.terrain.unit {
                tally.add(side, Term::Lead, 0, 1, lead / 8);
            }
            if enemy.force * 3 <= own.force {
                tally.add(side, Term::Lead, 0, 2, self.cornering(own, enemy));
            }
        }
        let flow = position.flow();
        if flow.side == side {
            let has_begun = flow.made > 0 || position.null_move().is_none();
            tally.add(side, Term::Turn, 0, has_begun.into(), 1);
        }
        tally.add(side, Term::Turn, 0, 2, (side == Side::White).into());
        force
    }

    /// How near the enemy's king, or else its first piece, is to a corner and to the side's pieces.
    fn cornering(&self, own: &Army<N>, enemy: &Army<N>) -> i32 {
        let Some(quarry) = enemy.king.or(enemy.pieces.iter().next()) else { return 0 };
        let (spots, [files, ranks]) = (&self.terrain.spots[0], self.terrain.size());
        let steps = |square: Square| {
            let ([file, rank], [x, y]) = (spots[quarry.index()], spots[square.index()]);
            (file - x).abs() + (rank - y).abs()
        };
        let hunters = own.pieces - own.pawns;
        let mean = hunters.iter().map(steps).sum::<i32>() / hunters.len().max(1) as i32;
        2 * (files + ranks)
            - 2 * self.inland[quarry.index()]
            - own.king.map_or(mean, steps)
            - mean / 2
    }

    /// Counts the open squares that each side could get to in fewer `moves` than any other.
    #[inline(never)]
    fn count_territory(
        &self,
        troops: &[Troop<N>],
        filled: Bitboard<N>,
        (column, most_moves): (usize, usize),
        moves: impl Fn(Side, usize, Square) -> Bitboard<N>,
        tally: &mut impl Tally,
    ) {
        let mobile = troops.iter().filter(|it| !it.3.is_empty());
        let mut waves: SmallVec<[_; 4]> = mobile.map(|it| (it.0, it.1, it.2)).collect();
        let mut unclaimed = self.all - filled;
        for _ in 0..most_moves {
            let mut reached = [Bitboard::EMPTY; SIDES];
            for (side, row, wave) in &mut waves {
                let onward = wave.iter().map(|from| moves(*side, *row, from));
                *wave = onward.fold(Bitboard::EMPTY, |all, set| all | set) & unclaimed;
                reached[side.index()] = reached[side.index()] | *wave;
            }
            let (mut any, mut shared) = (Bitboard::EMPTY, Bitboard::EMPTY);
            reached.iter().for_each(|&set| (any, shared) = (any | set, shared | (any & set)));
            for (side, set) in Side::ALL.into_iter().zip(reached) {
                tally.add_each(side, (Term::Territory, 0, column), set - shared);
            }
            unclaimed = unclaimed - any;
            if any.is_empty() || unclaimed.is_empty() {
                break;
            }
        }
    }

    /// Counts variables, marks, links and the pieces that are buried or carried.
    fn count_state(
        &self,
        position: &Position,
        armies: &[Army<N>; SIDES],
        filled: Bitboard<N>,
        tally: &mut impl Tally,
    ) {
        let kinds = self.terrain.types.len();
        let row_of = |kind: Kind| usize::from(self.rows[kind.index()]);
        for (row, (field, slot)) in position.schema().fields().enumerate() {
            // What belongs to no side counts for the one that is to move.
            let owners =
                if field.per_side { position.sides() } else { position.flow().side.into() };
            let mut mark = |square: Square, owner: Option<Side>| {
                let occupant = position.occupant(square);
                if let Some(side) = occupant.side() {
                    let column = usize::from(owner.is_some_and(|owner| owner != side)) * kinds;
                    tally.add(side, Term::Marked, row, column + row_of(occupant.kind()), 1);
                }
            };
            match (slot, field.class) {
                (Slot::Link(link), _) => position.links(link).for_each(|it| mark(it.to, None)),
                (Slot::PieceMark(bits), _) => {
                    let is_marked = |it: &Square| position.marks_at(*it) & bits.mask() != 0;
                    filled.iter().filter(is_marked).for_each(|square| mark(square, None));
                }
                (Slot::SquareMark(set), _) => {
                    for side in owners.iter() {
                        for square in position.marked_squares(set, side) {
                            let around = self.masks[0][square.index()].around;
                            let near = if filled.contains(square) {
                                [square].into_iter().collect()
                            } else {
                                around & filled
                            };
                            near.iter().for_each(|it| mark(it, field.per_side.then_some(side)));
                        }
                    }
                    for side in owners.iter() {
                        let marked = position.bitboard::<N>(set.index(side));
                        tally.add_each(side, (Term::Field, row, 0), marked);
                        tally.add_each(
                            side,
                            (Term::Field, row, 1),
                            marked & armies[side.index()].attacks,
                        );
                    }
                }
                (Slot::Variable(variable), Class::Variable { start }) => {
                    for side in owners.iter() {
                        let gone = position.value(variable, side).abs_diff(start) as usize;
                        if gone > 0 {
                            tally.add(side, Term::Field, row, bucket(gone), 1);
                        }
                    }
                }
                (Slot::Variable(_), _) => {}
            }
        }
        position.each_stowed(|piece: &Piece, carrier: Option<Option<Side>>| {
            if let Some(side) = piece.side {
                let column = carrier.map_or(0, |owner| if owner == piece.side { 1 } else { 2 });
                tally.add(side, Term::Stowed, row_of(piece.kind), column, 1);
            }
        });
    }
}
