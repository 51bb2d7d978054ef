//! The state of a game, and how to read it.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use bytemuck::cast_slice;

use super::action::Action;
use super::contents::{Contents, Occupancy};
use super::effects::Effects;
use super::flow::Flow;
use super::kind::{Kind, Kinds};
use super::piece::{Occupant, Piece};
use super::schema::{Schema, Sided, Slot, plane};
use crate::kernel::board::{
    Bitboard, Board, Side, Sides, Square, bit_of, members, width, with_width, word_of,
};

/// All that changes in a game, at one moment. It knows no rules and no history.
#[derive(Clone)]
pub struct State {
    pub(super) schema: Arc<Schema>,
    pub(super) board: Board,
    pub(super) layout: Layout,
    /// Nearly everything, so that one copy does: see [`Layout`].
    pub(super) block: Vec<u64>,
    /// The pieces that are buried or carried, lowest first. Copies share them until one changes.
    pub(super) heaps: Option<Arc<Heaps>>,
    pub flow: Flow,
    /// The Zobrist key of the pieces on top.
    pub(in crate::kernel) placement: u64,
    /// The Zobrist key of the marks, links, variables and hands that tell positions apart.
    pub(super) fields_key: u64,
    pub(in crate::kernel) effects: Effects,
}

/// Where the parts of a state's block start. For chess they are:
///
/// | Words | Part |
/// |---|---|
/// | 17 | the [planes](plane), each a set of squares |
/// | 16 | the [`Occupant`] of each square, four to a word |
/// | 1 | the variables, and then the number of each kind in each hand |
/// | 0 to 5 | the links, in order |
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The words in each plane.
    pub width: usize,
    pub occupants: usize,
    pub values: usize,
    pub links: usize,
}

type Heaps = BTreeMap<(Heap, Square), Vec<Piece>>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Heap {
    /// Within the piece on top.
    Load,
    Buried,
}

/// The finaliser of SplitMix64. Set-ups from a seed depend on it, so it never changes.
pub fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

impl State {
    /// An empty board, with White to move and every variable at its first value.
    pub fn new(schema: &Arc<Schema>, board: Board, phase: u8) -> Self {
        let mut block = vec![0; schema.keyed_planes.len() * width(&board)];
        let occupants = block.len();
        let values = occupants + board.cells().div_ceil(4);
        block.resize(values, u64::from(Occupant::EMPTY.0) * 0x0001_0001_0001_0001);
        block.extend(schema.start_values.iter().map(|&value| value as u64));
        Self {
            schema: schema.clone(),
            board,
            layout: Layout { width: width(&board), occupants, values, links: block.len() },
            block,
            heaps: None,
            flow: Flow { phase, left: 1, number: 1, ..Flow::default() },
            placement: 0,
            fields_key: 0,
            effects: Effects::default(),
        }
    }

    /// Becomes a copy of another state of the same game and board, but for its [`Effects`].
    #[inline(always)]
    pub(in crate::kernel) fn overwrite(&mut self, other: &Self) {
        self.block.clone_from(&other.block);
        share(&mut self.heaps, &other.heaps);
        (self.flow, self.placement, self.fields_key) =
            (other.flow, other.placement, other.fields_key);
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The board now in play.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of words in each of its sets.
    pub fn width(&self) -> usize {
        self.layout.width
    }

    pub fn flow(&self) -> &Flow {
        &self.flow
    }

    pub fn effects(&self) -> &Effects {
        &self.effects
    }

    pub fn effects_mut(&mut self) -> &mut Effects {
        &mut self.effects
    }

    /// The sides that are not out.
    #[inline]
    pub fn sides(&self) -> Sides {
        self.board.sides() - self.flow.out
    }

    /// A side's enemies that are not out.
    #[inline]
    pub fn opponents(&self, side: Side) -> Sides {
        self.board.enemies(side) - self.flow.out
    }

    /// The one of a side's opponents that plays next after it.
    #[inline]
    pub fn next_opponent(&self, side: Side) -> Side {
        self.opponents(side).after(side)
    }

    /// One of the [planes](plane). `N` has to be the state's [width](Self::width).
    #[inline(always)]
    pub fn bitboard<const N: usize>(&self, plane: usize) -> Bitboard<N> {
        Bitboard::nth(&self.block, plane)
    }

    /// All the planes, one after another.
    pub fn planes(&self) -> &[u64] {
        &self.block[..self.layout.occupants]
    }

    #[inline(always)]
    pub fn has(&self, plane: usize, square: Square) -> bool {
        self.block[plane * self.width() + word_of(square)] & bit_of(square) != 0
    }

    /// Where the pieces of these kinds stand, whoever owns them.
    #[inline(always)]
    pub fn of_kinds<const N: usize>(&self, kinds: Kinds) -> Bitboard<N> {
        let mut squares = Bitboard::EMPTY;
        for kind in (kinds & self.schema.kinds).iter() {
            squares = squares | self.bitboard(self.schema.kind_plane(kind));
        }
        squares
    }

    /// Where a side's mark is on a square or its piece, or where links start.
    #[inline(always)]
    pub fn marked<const N: usize>(&self, mark: Slot, side: Side) -> Bitboard<N> {
        let planes = self.schema.planes_of_mark(mark, side);
        planes.fold(Bitboard::EMPTY, |all, plane| all | self.bitboard(plane))
    }

    /// The squares that are not [open](Self::is_open).
    #[inline(always)]
    pub fn filled<const N: usize>(&self) -> Bitboard<N> {
        self.bitboard(plane::COVERED) | self.bitboard(plane::HOLES) | self.bitboard(plane::OCCUPIED)
    }

    /// What a side finds on the squares.
    #[inline(always)]
    pub fn occupancy<const N: usize>(&self, side: Side) -> Occupancy<N> {
        let (empty, enemies) = (Bitboard::FULL - self.filled(), self.enemies(side));
        let friends = self.bitboard(plane::OCCUPIED) - enemies - self.bitboard(plane::NEUTRAL);
        Occupancy { empty, enemies, friends }
    }

    #[inline(always)]
    pub fn enemies<const N: usize>(&self, side: Side) -> Bitboard<N> {
        let mut others = self.bitboard(plane::OCCUPIED)
            - self.bitboard(plane::NEUTRAL)
            - self.bitboard(side.index());
        for partner in (self.board.team(side) - side.into()).iter() {
            others = others - self.bitboard(partner.index());
        }
        others
    }

    /// The same, once the pieces on some squares have left.
    #[inline(always)]
    pub fn occupancy_without<const N: usize>(&self, side: Side, gone: Bitboard<N>) -> Occupancy<N> {
        let Occupancy { enemies, friends, .. } = self.occupancy(side);
        Occupancy {
            empty: self.empty_without(gone),
            enemies: enemies - gone,
            friends: friends - gone,
        }
    }

    /// The open squares, once the pieces on some have left. Buried pieces stay in the way.
    #[inline(always)]
    pub fn empty_without<const N: usize>(&self, gone: Bitboard<N>) -> Bitboard<N> {
        let lasting = self.bitboard(plane::COVERED) | self.bitboard(plane::HOLES);
        Bitboard::FULL - lasting - (self.bitboard(plane::OCCUPIED) - gone)
    }

    /// What a side finds on a square.
    pub fn contents(&self, side: Side, square: Square) -> Contents {
        with_width!(self.width(), N => self.occupancy::<N>(side).at(square))
    }

    /// The squares of one of the [planes](plane).
    pub fn members(&self, plane: usize) -> impl Iterator<Item = Square> {
        members(self.block[plane * self.width()..][..self.width()].iter().copied())
    }

    #[inline(always)]
    pub fn occupant(&self, square: Square) -> Occupant {
        Occupant(cast_slice(&self.block)[4 * self.layout.occupants + square.index()])
    }

    /// The piece on top.
    #[inline]
    pub fn piece(&self, square: Square) -> Option<Piece> {
        let occupant = self.occupant(square);
        occupant.is_piece().then(|| Piece {
            side: occupant.side(),
            kind: occupant.kind(),
            marks: self.marks_at(square),
            load: if self.heaps.is_some() { self.carried(square).to_vec() } else { Vec::new() },
        })
    }

    /// The [marks](Piece::marks) of the piece on top. Each of their bits has a plane.
    #[inline(always)]
    pub fn marks_at(&self, square: Square) -> u64 {
        let mut marks = 0;
        for plane in self.schema.piece_mark_planes().rev() {
            marks = marks << 1 | u64::from(self.has(plane, square));
        }
        marks
    }

    #[inline(always)]
    fn heap(&self, heap: Heap, square: Square) -> &[Piece] {
        self.heaps.as_ref().and_then(|all| all.get(&(heap, square))).map_or(&[], Vec::as_slice)
    }

    /// The pieces buried on a square, lowest first.
    pub fn buried(&self, square: Square) -> &[Piece] {
        self.heap(Heap::Buried, square)
    }

    /// The load of the piece on top.
    #[inline(always)]
    pub fn carried(&self, square: Square) -> &[Piece] {
        self.heap(Heap::Load, square)
    }

    pub fn has_stowed(&self) -> bool {
        self.heaps.is_some()
    }

    /// Visits each piece that is buried or carried, the latter with the owner of its carrier.
    #[inline]
    pub fn each_stowed(&self, mut visit: impl FnMut(&Piece, Option<Option<Side>>)) {
        for (&(heap, square), pieces) in self.heaps.iter().flat_map(|all| all.iter()) {
            for piece in pieces {
                visit(piece, (heap == Heap::Load).then(|| self.occupant(square).side()));
                piece.load.iter().for_each(|carried| visit(carried, Some(piece.side)));
            }
        }
    }

    /// How many pieces of these kinds a side has on the board, with those buried or carried.
    #[inline(always)]
    pub fn count_of(&self, side: Side, kinds: Kinds) -> usize {
        let mut count = with_width!(self.width(), N => (self.bitboard::<N>(side.index()) & self.of_kinds(kinds)).len());
        self.each_stowed(|it, _| {
            count += usize::from(it.side == Some(side) && kinds.contains(it.kind))
        });
        count
    }

    /// Whether a piece could pass through or stop here.
    #[inline]
    pub fn is_open(&self, square: Square) -> bool {
        let is_covered = self.heaps.is_some() && self.has(plane::COVERED, square);
        !(self.occupant(square).is_piece() || self.is_hole(square) || is_covered)
    }

    pub fn is_hole(&self, square: Square) -> bool {
        self.has(plane::HOLES, square)
    }

    #[inline]
    pub fn value(&self, variable: Sided, side: Side) -> i32 {
        self.block[self.layout.values + variable.index(side)] as i32
    }

    #[inline]
    pub fn in_hand(&self, side: Side, kind: Kind) -> u32 {
        self.schema.hand(kind).map_or(0, |hand| self.value(hand, side).unsigned_abs())
    }

    /// What an action changes in the key, if its piece just goes to its target and takes its victim.
    #[inline(always)]
    pub fn placement_change(&self, action: Action) -> u64 {
        let arriving = Occupant::new(Some(action.side), action.becomes().unwrap_or(action.kind));
        let left = |square: Option<Square>| square.map_or(0, |it| self.occupant(it).key_on(it));
        arriving.key_on(action.to) ^ left(action.from()) ^ left(action.victim())
    }

    /// A hash that is equal for positions that count as a repetition. Counters stay out of it.
    pub fn key(&self) -> u64 {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let heaps = self.heaps.as_ref().map_or(0, |heaps| hasher.hash_one(heaps));
        let flow = mix(self.flow.key() ^ (self.board.cells() as u64) << 52);
        self.placement ^ self.fields_key ^ heaps ^ flow
    }
}

/// States are equal whatever their [`Effects`] are.
impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        (self.board, &self.block, &self.heaps, self.flow)
            == (other.board, &other.block, &other.heaps, other.flow)
    }
}

/// Copies a shared pointer without touching its count when it is already the same.
#[inline(always)]
pub fn share<T>(mine: &mut Option<Arc<T>>, theirs: &Option<Arc<T>>) {
    if mine.as_ref().map(Arc::as_ptr) != theirs.as_ref().map(Arc::as_ptr) {
        mine.clone_from(theirs);
    }
}
