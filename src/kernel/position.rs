//! All that changes in a game, and how to read it.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use smallvec::SmallVec;

use super::action::Action;
use super::board::{Board, Square};
use super::flow::Flow;
use super::history::{History, share};
use super::outcome::Outcome;
use super::piece::{Code, Kind, Kinds, Piece, Side};
use super::rule::RuleId;
use super::rules::Rules;
use super::schema::{LinkKind, Schema, Sided, set};
use super::squares::members;
use super::tables::Tables;

/// A tie from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Link {
    pub kind: LinkKind,
    pub from: Square,
    pub to: Square,
}

/// What the latest action has done so far. It is no part of the state.
#[derive(Clone, Default)]
pub struct Effects {
    pub action: Option<Action>,
    /// The text of the action's choice.
    pub choice: Option<Arc<str>>,
    /// The pieces that the action set out to capture, each with its square.
    pub victims: Vec<(Square, Piece)>,
    /// The squares to which it brought pieces.
    pub moved: SmallVec<[Square; 8]>,
    /// The pieces that it took off the board.
    pub taken: Vec<Piece>,
    /// The rules that have had an effect, in order.
    pub fired: SmallVec<[RuleId; 8]>,
    /// The outcome that triggers may still set aside.
    pub outcome: Option<Outcome>,
    /// An outcome that they did set aside.
    pub set_aside: Option<Outcome>,
    /// The position in which that outcome was reached.
    pub(super) ended_in: Option<Arc<Position>>,
    /// Where play goes on, if a script has said so: a side, and a phase or else a whole turn.
    pub(super) next: Option<(Side, Option<u8>)>,
    pub(super) wants_checkpoint: bool,
    /// The state of the seeded generator, during set-up only.
    pub(super) chance: Option<u64>,
}

impl Effects {
    pub(super) fn clear(&mut self) {
        (self.action, self.outcome, self.next, self.chance) = (None, None, None, None);
        (self.choice, self.wants_checkpoint) = (None, false);
        (self.set_aside, self.ended_in) = (None, None);
        self.victims.clear();
        self.moved.clear();
        self.taken.clear();
        self.fired.clear();
    }
}

/// The state of a game at one moment.
#[derive(Clone)]
pub struct Position {
    pub(super) rules: Arc<Rules>,
    pub(super) tables: Arc<Tables>,
    pub(super) codes: Vec<Code>,
    /// Sets of squares, `words` long each: see [`set`].
    pub(super) sets: Vec<u64>,
    pub(super) words: usize,
    /// By square; empty if the game has no piece marks.
    pub(super) marks: Vec<u64>,
    /// Variables, then hands.
    pub(super) values: Vec<i32>,
    /// Sorted.
    pub(super) links: Vec<Link>,
    pub(super) loads: BTreeMap<Square, Vec<Piece>>,
    /// Lowest first.
    pub(super) buried: BTreeMap<Square, Vec<Piece>>,
    pub(super) flow: Flow,
    /// A key of `codes`.
    pub(super) placement: u64,
    pub(super) history: History,
    pub(super) checkpoint: Option<Arc<Position>>,
    pub(super) effects: Effects,
}

/// The finaliser of SplitMix64. Set-ups from a seed depend on it, so it never changes.
pub(super) fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// What a piece on a square adds to the placement key.
pub(super) fn placement_key(square: Square, code: Code) -> u64 {
    if code.is_piece() { mix((square.index() << 8 | code.index()) as u64) } else { 0 }
}

impl Position {
    /// An empty board, with White to move and every variable at its first value.
    pub fn empty(rules: &Arc<Rules>, board: Board) -> Self {
        let (schema, cells) = (rules.schema(), board.cells());
        let words = cells.div_ceil(64);
        Self {
            rules: rules.clone(),
            tables: rules.tables(board),
            codes: vec![Code::EMPTY; cells],
            sets: vec![0; schema.sets * words],
            words,
            marks: vec![0; if schema.has_piece_marks { cells } else { 0 }],
            values: schema.start_values.clone(),
            links: Vec::new(),
            loads: BTreeMap::new(),
            buried: BTreeMap::new(),
            flow: Flow::new(rules.main_phase),
            placement: 0,
            history: History::default(),
            checkpoint: None,
            effects: Effects::default(),
        }
    }

    /// Becomes a copy of `other`, but for its [`Effects`], without allocating.
    pub(super) fn copy_state(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.tables, &other.tables) {
            self.rules = other.rules.clone();
            self.tables = other.tables.clone();
        }
        self.codes.clone_from(&other.codes);
        self.sets.clone_from(&other.sets);
        self.words = other.words;
        if !(self.marks.is_empty() && other.marks.is_empty()) {
            self.marks.clone_from(&other.marks);
        }
        self.values.clone_from(&other.values);
        self.links.clone_from(&other.links);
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

    /// Becomes a copy of `other`, in the memory that it already has.
    pub fn copy_from(&mut self, other: &Self) {
        self.copy_state(other);
        self.effects.clone_from(&other.effects);
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn schema(&self) -> &Schema {
        self.rules.schema()
    }

    /// The board now in play.
    pub fn board(&self) -> &Board {
        &self.tables.board
    }

    pub fn effects(&self) -> &Effects {
        &self.effects
    }

    pub(super) fn code(&self, square: Square) -> Code {
        self.codes[square.index()]
    }

    pub(super) fn set(&self, index: usize) -> &[u64] {
        &self.sets[index * self.words..][..self.words]
    }

    pub(super) fn set_has(&self, index: usize, square: Square) -> bool {
        self.sets[index * self.words + square.index() / 64] >> (square.index() % 64) & 1 != 0
    }

    /// One word of the set of all pieces of these kinds.
    pub(super) fn kinds_word(&self, kinds: Kinds, word: usize) -> u64 {
        let schema = self.schema();
        (kinds & schema.kinds)
            .iter()
            .fold(0, |all, kind| all | self.sets[schema.kind_set(kind) * self.words + word])
    }

    /// Where a side's pieces of these kinds stand.
    pub fn squares_of(&self, side: Side, kinds: Kinds) -> impl Iterator<Item = Square> {
        let own = self.set(side.index()).iter().enumerate();
        members(own.map(move |(word, own)| own & self.kinds_word(kinds, word)))
    }

    /// The square, owner and kind of each piece on top of a square.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Option<Side>, Kind)> {
        let occupied = (0..self.words).map(|word| self.occupied_word(word));
        members(occupied).map(|square| (square, self.code(square).side(), self.code(square).kind()))
    }

    pub(super) fn occupied_word(&self, word: usize) -> u64 {
        (0..=set::NEUTRAL).fold(0, |all, owner| all | self.sets[owner * self.words + word])
    }

    /// The piece on top.
    pub fn piece(&self, square: Square) -> Option<Piece> {
        let code = self.code(square);
        code.is_piece().then(|| Piece {
            side: code.side(),
            kind: code.kind(),
            marks: self.marks_at(square),
            load: self.loads.get(&square).cloned().unwrap_or_default(),
        })
    }

    pub(super) fn marks_at(&self, square: Square) -> u64 {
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

    /// How many pieces of these kinds a side has on the board, with those buried or carried.
    pub(super) fn count_of(&self, side: Side, kinds: Kinds) -> usize {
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
        self.code(square) == Code::EMPTY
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
        self.links.iter().copied().filter(move |link| link.kind == kind)
    }

    pub fn in_hand(&self, side: Side, kind: Kind) -> u32 {
        let count = self
            .values
            .get(self.schema().hand(side, kind))
            .filter(|_| self.schema().kinds.contains(kind));
        count.map_or(0, |&count| count.unsigned_abs())
    }

    /// A side's hand, as each kind in it and how many, in the order that the kinds were declared.
    pub fn hand(&self, side: Side) -> impl Iterator<Item = (Kind, u32)> {
        let counts = self
            .rules
            .pieces()
            .iter()
            .map(move |piece| (piece.kind, self.in_hand(side, piece.kind)));
        counts.filter(|&(_, count)| count > 0)
    }

    /// Equal for positions that are the same for repetition: counters and clocks stay out of it.
    pub fn key(&self) -> u64 {
        let schema = self.schema();
        let fold =
            |key: u64, part: u64| (key.rotate_left(23) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut key = fold(self.flow.key(), self.codes.len() as u64);
        for &index in &schema.keyed_values {
            key = fold(key, self.values[index] as u64);
        }
        for &index in &schema.keyed_sets {
            key = self.set(index).iter().fold(key, |key, &word| mix(key ^ word));
        }
        for link in &self.links {
            key = fold(
                key,
                (link.kind.index() << 32 | link.from.index() << 16 | link.to.index()) as u64,
            );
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

/// Positions are equal when their state is, whatever led to them.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (self.board(), &self.codes, &self.sets, &self.marks)
            == (other.board(), &other.codes, &other.sets, &other.marks)
            && (&self.values, &self.links, &self.loads, &self.buried, self.flow)
                == (&other.values, &other.links, &other.loads, &other.buried, other.flow)
    }
}
