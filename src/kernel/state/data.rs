//! The state of a game, and how to read it.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use super::action::Action;
use super::effects::Effects;
use super::flow::Flow;
use super::history::{History, share};
use super::kind::{Kind, Kinds};
use super::links::{Link, Links};
use super::occupant::{Occupant, Viewpoint};
use super::piece::Piece;
use super::schema::{LinkKind, Schema, Sided, set};
use crate::kernel::board::{Bitboard, Board, Side, Sides, Square, members};

/// All that changes in a game, at one moment. It knows no rules.
#[derive(Clone)]
pub struct State {
    pub(super) schema: Arc<Schema>,
    pub(super) board: Board,
    /// What is on top of each square.
    pub(in crate::kernel) occupants: Vec<Occupant>,
    /// The bitboards that [`set`] lists, each of them `words` long.
    pub(in crate::kernel) sets: Vec<u64>,
    pub(in crate::kernel) words: usize,
    /// The marks of the piece on each square. It is empty if the game has no piece marks.
    pub(in crate::kernel) marks: Vec<u64>,
    /// The variables, and then the number of each kind in each hand.
    pub(in crate::kernel) values: Vec<i32>,
    pub(in crate::kernel) links: Links,
    pub(in crate::kernel) loads: BTreeMap<Square, Vec<Piece>>,
    /// Each pile has its lowest piece first.
    pub(in crate::kernel) buried: BTreeMap<Square, Vec<Piece>>,
    pub(in crate::kernel) flow: Flow,
    /// A key of `occupants` alone, kept up to date with each change.
    pub(in crate::kernel) placement: u64,
    pub(in crate::kernel) history: History,
    pub(in crate::kernel) checkpoint: Option<Arc<State>>,
    pub(in crate::kernel) effects: Effects,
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
        let (cells, words) = (board.cells(), board.cells().div_ceil(64));
        Self {
            schema: schema.clone(),
            board,
            occupants: vec![Occupant::EMPTY; cells],
            sets: vec![0; schema.sets * words],
            words,
            marks: vec![0; if schema.has_piece_marks { cells } else { 0 }],
            values: schema.start_values.clone(),
            links: Links::default(),
            loads: BTreeMap::new(),
            buried: BTreeMap::new(),
            flow: Flow::new(phase),
            placement: 0,
            history: History::default(),
            checkpoint: None,
            effects: Effects::default(),
        }
    }

    /// Becomes a copy of `other`, but for its [`Effects`], without allocating.
    #[inline(always)]
    pub(in crate::kernel) fn overwrite(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.schema, &other.schema) {
            self.schema = other.schema.clone();
        }
        self.board = other.board;
        self.occupants.clone_from(&other.occupants);
        self.sets.clone_from(&other.sets);
        self.words = other.words;
        if !(self.marks.is_empty() && other.marks.is_empty()) {
            self.marks.clone_from(&other.marks);
        }
        self.values.clone_from(&other.values);
        self.links.copy_from(&other.links);
        for (mine, theirs) in [(&mut self.loads, &other.loads), (&mut self.buried, &other.buried)] {
            if !(mine.is_empty() && theirs.is_empty()) {
                mine.clone_from(theirs);
            }
        }
        self.flow = other.flow;
        self.placement = other.placement;
        self.history.copy_from(&other.history);
        share(&mut self.checkpoint, &other.checkpoint);
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The board now in play.
    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn flow(&self) -> &Flow {
        &self.flow
    }

    pub fn effects(&self) -> &Effects {
        &self.effects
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

    /// One word of the set of all the pieces of these sides.
    #[inline]
    pub fn sides_word(&self, sides: Sides, word: usize) -> u64 {
        sides.iter().fold(0, |all, side| all | self.sets[side.index() * self.words + word])
    }

    pub fn viewpoint(&self, side: Side) -> Viewpoint {
        self.schema.viewpoints[side.index()]
    }

    pub fn occupant(&self, square: Square) -> Occupant {
        self.occupants[square.index()]
    }

    pub fn set(&self, index: usize) -> &[u64] {
        &self.sets[index * self.words..][..self.words]
    }

    /// One of the sets that [`set`] lists.
    #[inline]
    pub fn bitboard<const WORDS: usize>(&self, index: usize) -> Bitboard<WORDS> {
        let set = self.set(index);
        Bitboard::from_words(set.len(), |word| set[word])
    }

    pub fn set_has(&self, index: usize, square: Square) -> bool {
        self.sets[index * self.words + square.index() / 64] >> (square.index() % 64) & 1 != 0
    }

    /// One word of the set of all pieces of these kinds.
    #[inline(always)]
    pub fn kinds_word(&self, kinds: Kinds, word: usize) -> u64 {
        let of_kind = |kind| self.sets[self.schema.kind_set(kind) * self.words + word];
        (kinds & self.schema.kinds).iter().fold(0, |all, kind| all | of_kind(kind))
    }

    /// Where the pieces of these kinds stand, whoever owns them.
    #[inline]
    pub fn of_kinds<const WORDS: usize>(&self, kinds: Kinds) -> Bitboard<WORDS> {
        Bitboard::from_words(self.words, |word| self.kinds_word(kinds, word))
    }

    /// Where a side's pieces of these kinds stand.
    pub fn squares_of(&self, side: Side, kinds: Kinds) -> impl Iterator<Item = Square> {
        let own = self.set(side.index()).iter().enumerate();
        members(own.map(move |(word, own)| own & self.kinds_word(kinds, word)))
    }

    /// The square, owner and kind of each piece on top of a square.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Option<Side>, Kind)> {
        let occupied = (0..self.words).map(|word| self.occupied_word(word));
        members(occupied)
            .map(|square| (square, self.occupant(square).side(), self.occupant(square).kind()))
    }

    pub fn occupied_word(&self, word: usize) -> u64 {
        (0..=set::NEUTRAL).fold(0, |all, owner| all | self.sets[owner * self.words + word])
    }

    /// The piece on top.
    pub fn piece(&self, square: Square) -> Option<Piece> {
        let occupant = self.occupant(square);
        occupant.is_piece().then(|| Piece {
            side: occupant.side(),
            kind: occupant.kind(),
            marks: self.marks_at(square),
            load: self.loads.get(&square).cloned().unwrap_or_default(),
        })
    }

    pub fn marks_at(&self, square: Square) -> u64 {
        self.marks.get(square.index()).copied().unwrap_or(0)
    }

    /// The pieces buried on a square, lowest first.
    pub fn buried(&self, square: Square) -> &[Piece] {
        self.buried.get(&square).map_or(&[], Vec::as_slice)
    }

    /// The pieces on the board that are buried or carried.
    pub fn stowed(&self) -> impl Iterator<Item = &Piece> {
        let direct = self.buried.values().chain(self.loads.values()).flatten();
        direct.flat_map(|piece| std::iter::once(piece).chain(&piece.load))
    }

    /// Visits each piece that is buried or carried, the latter with the owner of its carrier.
    #[inline]
    pub fn each_stowed(&self, mut visit: impl FnMut(&Piece, Option<Option<Side>>)) {
        for (&square, load) in &self.loads {
            load.iter().for_each(|piece| visit(piece, Some(self.occupant(square).side())));
        }
        for carrier in self.buried.values().flatten() {
            visit(carrier, None);
            carrier.load.iter().for_each(|piece| visit(piece, Some(carrier.side)));
        }
    }

    /// The squares that are not [open](Self::is_open).
    #[inline]
    pub fn filled<const WORDS: usize>(&self) -> Bitboard<WORDS> {
        (0..set::FIRST_KIND).fold(Bitboard::EMPTY, |all, index| all | self.bitboard(index))
    }

    /// How many pieces of these kinds a side has on the board, with those buried or carried.
    pub fn count_of(&self, side: Side, kinds: Kinds) -> usize {
        let on_top = self.squares_of(side, kinds).count();
        if self.loads.is_empty() && self.buried.is_empty() {
            return on_top;
        }
        on_top
            + self
                .stowed()
                .filter(|piece| piece.side == Some(side) && kinds.contains(piece.kind))
                .count()
    }

    /// Whether a piece could pass through or stop here.
    pub fn is_open(&self, square: Square) -> bool {
        self.occupant(square) == Occupant::EMPTY
    }

    pub fn is_hole(&self, square: Square) -> bool {
        self.set_has(set::HOLES, square)
    }

    pub fn value(&self, variable: Sided, side: Side) -> i32 {
        self.values[variable.index(side)]
    }

    pub fn marked_squares(&self, mark: Sided, side: Side) -> impl Iterator<Item = Square> {
        members(self.set(mark.index(side)).iter().copied())
    }

    pub fn links(&self, kind: LinkKind) -> impl Iterator<Item = Link> {
        self.links.of_kind(kind)
    }

    /// Whether any link starts or ends on a square.
    pub fn is_linked(&self, square: Square) -> bool {
        self.links.touch(square)
    }

    pub fn in_hand(&self, side: Side, kind: Kind) -> u32 {
        let count = self
            .values
            .get(self.schema().hand(side, kind))
            .filter(|_| self.schema().kinds.contains(kind));
        count.map_or(0, |&count| count.unsigned_abs())
    }

    /// A hash that is equal for positions that count as a repetition. Counters stay out of it.
    pub fn key(&self) -> u64 {
        let schema = self.schema();
        let fold =
            |key: u64, part: u64| (key.rotate_left(23) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut key = fold(self.flow.key(), self.occupants.len() as u64);
        for &index in &schema.keyed_values {
            key = fold(key, self.values[index] as u64);
        }
        for &index in &schema.keyed_sets {
            key = self.set(index).iter().fold(key, |key, &word| mix(key ^ word));
        }
        for link in self.links.iter() {
            let parts = [link.kind.index(), link.from.index(), link.to.index()];
            key = fold(key, parts.iter().fold(0, |all, &part| all << 16 | part as u64));
        }
        for (square, &marks) in
            self.marks.iter().enumerate().filter(|&(_, &marks)| marks & schema.keyed_marks != 0)
        {
            key = fold(mix(key ^ marks & schema.keyed_marks), square as u64);
        }
        if !(self.loads.is_empty() && self.buried.is_empty()) {
            key = fold(
                key,
                BuildHasherDefault::<DefaultHasher>::default()
                    .hash_one((&self.loads, &self.buried)),
            );
        }
        mix(key) ^ self.placement
    }

    /// How often this position has stood, now included, and how many actions ago it first did.
    pub fn repetitions(&self) -> (usize, usize) {
        self.history.repetitions(self.placement, || self.key())
    }

    /// The actions that were played since this position first stood, in their order.
    pub fn cycle(&self) -> Vec<Action> {
        let mut actions: Vec<Action> = self.history.actions().take(self.repetitions().1).collect();
        actions.reverse();
        actions
    }
}

/// States are equal when their state is, whatever led to them.
impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        (self.board(), &self.occupants, &self.sets, &self.marks)
            == (other.board(), &other.occupants, &other.sets, &other.marks)
            && (&self.values, &self.links, &self.loads, &self.buried, self.flow)
                == (&other.values, &other.links, &other.loads, &other.buried, other.flow)
    }
}
