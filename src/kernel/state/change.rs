//! The ways in which a state can be changed. No rule is asked here.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::cast_slice_mut;

use super::data::{Heap, State, mix};
use super::kind::Kind;
use super::piece::{Occupant, Piece};
use super::schema::{Bits, Sided, Slot, plane};
use crate::fault::{Fault, Result};
use crate::kernel::board::{Bitboard, Side, Square, bit_of, with_width, word_of};

impl State {
    /// The most pieces in a hand's slot, a load or a pile, and links in a position.
    pub const MAX_HEAP: usize = 4096;

    pub(super) fn check_heap(count: usize, what: &str) -> Result<usize> {
        if count > Self::MAX_HEAP {
            return Err(Fault::new(format!("there may be {} {what} at most", Self::MAX_HEAP)));
        }
        Ok(count)
    }

    /// Sets a bit of a plane that has no part in the key.
    #[inline(always)]
    pub(super) fn set_bit(&mut self, plane: usize, square: Square, is_set: bool) {
        let word = &mut self.block[plane * self.layout.width + word_of(square)];
        *word = if is_set { *word | bit_of(square) } else { *word & !bit_of(square) };
    }

    fn set_member(&mut self, plane: usize, square: Square, is_member: bool) {
        if self.has(plane, square) != is_member && self.schema.keyed_planes[plane] {
            self.fields_key ^= mix(2 << 32 | (plane << 16 | square.index()) as u64);
        }
        self.set_bit(plane, square, is_member);
    }

    #[inline(always)]
    fn set_bits(&mut self, planes: Range<usize>, square: Square, bits: u64) {
        for (bit, plane) in planes.enumerate() {
            self.set_member(plane, square, bits >> bit & 1 != 0);
        }
    }

    /// Puts a bare piece on a square that has none, or takes that piece off again. With two squares,
    /// it does one and the other.
    #[inline(always)]
    fn toggle_piece<const N: usize>(&mut self, squares: &[Square], occupant: Occupant) {
        let changed: Bitboard<N> = squares.iter().copied().collect();
        let planes = self.block.as_chunks_mut::<N>().0;
        for plane in [self.schema.kind_plane(occupant.kind()), occupant.owner(), plane::OCCUPIED] {
            planes[plane] = std::array::from_fn(|word| planes[plane][word] ^ changed.0[word]);
        }
        for square in squares {
            cast_slice_mut::<_, u16>(&mut self.block)
                [4 * self.layout.occupants + square.index()] ^= occupant.0 ^ Occupant::EMPTY.0;
            self.placement ^= occupant.key_on(*square);
        }
        if !(changed & self.bitboard(plane::LINKED)).is_empty() {
            self.remove_links(move |link| changed.contains(link.from) || changed.contains(link.to));
        }
    }

    /// Exchanges the pieces of a heap for others.
    fn replace_heap(&mut self, heap: Heap, square: Square, pieces: Vec<Piece>) -> Vec<Piece> {
        if heap == Heap::Buried {
            self.set_bit(plane::COVERED, square, !pieces.is_empty());
        }
        let key = (heap, square);
        if pieces.is_empty() && self.heaps.as_ref().is_none_or(|all| !all.contains_key(&key)) {
            return pieces;
        }
        let all = Arc::make_mut(self.heaps.get_or_insert_default());
        let old = if pieces.is_empty() { all.remove(&key) } else { all.insert(key, pieces) };
        self.heaps.take_if(|all| all.is_empty());
        old.unwrap_or_default()
    }

    fn change_heap<T>(
        &mut self,
        heap: Heap,
        at: Square,
        change: impl FnOnce(&mut Vec<Piece>) -> T,
    ) -> T {
        let mut pieces = self.replace_heap(heap, at, Vec::new());
        let result = change(&mut pieces);
        self.replace_heap(heap, at, pieces);
        result
    }

    /// Picks up the piece on top, without counting it as taken.
    #[inline]
    pub fn lift(&mut self, square: Square) -> Option<Piece> {
        let piece = self.piece(square)?;
        with_width!(self.width(), N => self.toggle_piece::<N>(&[square], self.occupant(square)));
        if piece.marks != 0 {
            self.set_bits(self.schema.piece_mark_planes(), square, 0);
        }
        if !piece.load.is_empty() {
            self.replace_heap(Heap::Load, square, Vec::new());
        }
        Some(piece)
    }

    /// Sets a piece down, taking any that stands there.
    pub fn put(&mut self, square: Square, piece: Piece) -> Result<()> {
        self.schema().check_kind(piece.kind)?;
        if !self.is_open(square) {
            self.refuse_hole(square)?;
            self.remove(square);
        }
        let occupant = Occupant::new(piece.side, piece.kind);
        with_width!(self.width(), N => self.toggle_piece::<N>(&[square], occupant));
        if piece.marks != 0 {
            self.set_bits(self.schema.piece_mark_planes(), square, piece.marks);
        }
        if !piece.load.is_empty() {
            Self::check_heap(piece.load.len(), "carried pieces")?;
            self.replace_heap(Heap::Load, square, piece.load);
        }
        Ok(())
    }

    pub fn refuse_hole(&self, square: Square) -> Result<()> {
        if self.is_hole(square) {
            return Err(Fault::new(format!(
                "{} is a hole, so no piece can go there",
                self.board().coord(square)
            )));
        }
        Ok(())
    }

    /// As [`put`](Self::put), and the piece counts as moved.
    #[inline(never)]
    pub fn land(&mut self, square: Square, piece: Piece) -> Result<()> {
        self.note_arrival(square);
        self.put(square, piece)
    }

    pub fn note_arrival(&mut self, square: Square) {
        if !self.effects.moved.contains(&square) {
            self.effects.moved.push(square);
        }
    }

    /// Picks up a piece that has to be there in order to move.
    #[inline(never)]
    pub fn depart(&mut self, square: Square) -> Result<Piece> {
        self.effects.moved.retain(|moved| *moved != square);
        self.lift(square).ok_or_else(|| {
            Fault::new(format!("there is no piece on {} to move", self.board().coord(square)))
        })
    }

    #[inline(always)]
    pub fn move_piece(&mut self, from: Square, to: Square) -> Result<()> {
        with_width!(self.width(), N => self.move_within::<N>(from, to))
    }

    #[inline(never)]
    fn move_within<const N: usize>(&mut self, from: Square, to: Square) -> Result<()> {
        let mover = self.occupant(from);
        let is_bare = mover.is_piece() && self.heaps.is_none() && self.marks_at(from) == 0;
        if !is_bare || self.filled::<N>().contains(to) {
            return self.carry(from, to);
        }
        // Nearly every move is this simple, and need not handle a whole `Piece`.
        self.toggle_piece::<N>(&[from, to], mover);
        self.effects.moved.retain(|&moved| moved != from && moved != to);
        self.effects.moved.push(to);
        Ok(())
    }

    #[inline(never)]
    fn carry(&mut self, from: Square, to: Square) -> Result<()> {
        self.depart(from).and_then(|piece| self.land(to, piece))
    }

    /// Takes the piece on top off the board, with its load.
    pub fn remove(&mut self, square: Square) {
        if let Some(piece) = self.lift(square) {
            self.note_taken(piece);
        }
    }

    fn note_taken(&mut self, mut piece: Piece) {
        if self.effects.taken.len() < Self::MAX_HEAP {
            let load = std::mem::take(&mut piece.load);
            self.effects.taken.push(piece);
            if !load.is_empty() {
                self.effects.taken.extend(load);
            }
        }
    }

    /// Takes everything on a square off the board, and returns each piece by itself.
    pub fn clear(&mut self, square: Square) -> Vec<Piece> {
        let pile = self.lift(square).into_iter().chain(self.replace_heap(
            Heap::Buried,
            square,
            Vec::new(),
        ));
        let pieces: Vec<Piece> = pile.flat_map(Piece::unloaded).collect();
        pieces.iter().for_each(|piece| self.note_taken(piece.clone()));
        pieces
    }

    /// Adds a piece to the top of those buried on a square.
    pub fn bury(&mut self, square: Square, piece: Piece) -> Result<()> {
        self.refuse_hole(square)?;
        self.schema().check_kind(piece.kind)?;
        Self::check_heap(self.buried(square).len() + 1, "buried pieces")?;
        self.change_heap(Heap::Buried, square, |pile| pile.push(piece));
        Ok(())
    }

    /// Picks up the highest of the pieces buried on a square.
    pub fn dig(&mut self, square: Square) -> Option<Piece> {
        self.change_heap(Heap::Buried, square, Vec::pop)
    }

    /// Adds a piece, and all that it carries, to the load of the piece on a square.
    pub fn load(&mut self, square: Square, piece: Piece) -> Result<()> {
        if !self.occupant(square).is_piece() {
            let at = self.board().coord(square);
            return Err(Fault::new(format!("there is no piece on {at} to carry a load")));
        }
        self.schema().check_kind(piece.kind)?;
        self.change_heap(Heap::Load, square, |load| load.extend(piece.unloaded()));
        Self::check_heap(self.carried(square).len(), "carried pieces").map(drop)
    }

    /// Changes the piece on top where it stands.
    pub fn alter(&mut self, square: Square, change: impl FnOnce(&mut Piece)) -> Result<()> {
        let Some(mut piece) = self.lift(square) else { return Ok(()) };
        change(&mut piece);
        self.put(square, piece)
    }

    /// Makes or fills a hole. What stood there is taken.
    pub fn set_hole(&mut self, square: Square, hole: bool) {
        if hole {
            self.clear(square);
        }
        self.set_member(plane::HOLES, square, hole);
    }

    #[inline(always)]
    pub fn set_value(&mut self, variable: Sided, side: Side, value: i64) -> Result<()> {
        let value = i32::try_from(value).map_err(|_| {
            Fault::new(format!(
                "{value} is too large for a variable, which holds up to {}",
                i32::MAX
            ))
        })?;
        self.write_value(variable.index(side), value);
        Ok(())
    }

    #[inline(always)]
    fn write_value(&mut self, index: usize, value: i32) {
        let old = std::mem::replace(&mut self.block[self.layout.values + index], value as u64);
        if self.schema.keyed_values[index] {
            let key = |value: u64| mix((3 + index as u64) << 32 | u64::from(value as u32));
            self.fields_key ^= key(old) ^ key(value as u64);
        }
    }

    /// Sets a mark on a square or its piece. Zero takes it off, or undoes the links from there.
    pub fn set_mark(&mut self, mark: Slot, side: Side, square: Square, value: i64) -> Result<()> {
        match mark {
            Slot::SquareMark(mark) => self.set_member(mark.index(side), square, value != 0),
            Slot::PieceMark(bits) => self.set_piece_mark(bits, square, value)?,
            Slot::Link(kind) if value == 0 => {
                self.remove_links(|link| (link.kind, link.from) == (kind, square))
            }
            Slot::Link(_) | Slot::Variable(_) => {
                return Err(Fault::new("a link needs two squares")
                    .with_help("make it with `link(name, from, to)`"));
            }
        }
        Ok(())
    }

    pub fn set_piece_mark(&mut self, bits: Bits, square: Square, value: i64) -> Result<()> {
        if self.occupant(square).is_piece() {
            let value = bits.get(bits.with(0, value)?);
            self.set_bits(self.schema.planes_of(bits), square, value.into());
        }
        Ok(())
    }

    /// Adds pieces to a hand, or with a negative `count` takes them out.
    pub fn add_to_hand(&mut self, side: Side, kind: Kind, count: i64) -> Result<()> {
        let hand = self.schema().hand(self.schema().check_kind(kind)?).ok_or_else(|| {
            Fault::new("this game has no hands")
                .with_help("declare them with `game.hands(\"hand\")`")
        })?;
        let total = usize::try_from(count.saturating_add(self.value(hand, side).into()))
            .map_err(|_| self.short_hand(side, kind))?;
        self.set_value(hand, side, Self::check_heap(total, "pieces of a kind in hand")? as i64)
    }

    /// The fault of taking more pieces from a hand than it has.
    #[cold]
    fn short_hand(&self, side: Side, kind: Kind) -> Fault {
        let cause = format!("{side} has only {} of `{kind}` in hand", self.in_hand(side, kind));
        match self.effects.action.filter(|it| it.is_drop() && (it.side, it.kind) == (side, kind)) {
            Some(_) => Fault::new(format!(
                "the drop has already taken the piece from the hand, and {cause}"
            ))
            .with_help("its `effect` only has to put the piece on the board"),
            None => Fault::new(cause),
        }
    }
}
