//! The ways in which a state can be changed. No rule is asked here.

use smallvec::{SmallVec, smallvec};

use super::data::{State, mix};
use super::kind::Kind;
use super::links::Link;
use super::occupant::Occupant;
use super::piece::Piece;
use super::schema::{Bits, Sided, Slot, set};
use crate::kernel::board::{Board, Coord, Side, Square};
use crate::kernel::fault::{Fault, Result};

impl State {
    /// The most pieces in a hand's slot, a load or a pile, and links in a position.
    pub const MAX_HEAP: usize = 4096;

    fn toggle(&mut self, index: usize, square: Square) {
        self.sets[index * self.words + square.index() / 64] ^= 1 << (square.index() % 64);
    }

    fn set_member(&mut self, index: usize, square: Square, member: bool) {
        if self.set_has(index, square) != member {
            self.toggle(index, square);
        }
    }

    /// Adds a piece to the sets and the key, or takes it out of them.
    #[inline(always)]
    fn toggle_piece(&mut self, square: Square, occupant: Occupant) {
        self.toggle(occupant.owner(), square);
        self.toggle(self.schema().kind_set(occupant.kind()), square);
        self.placement ^= occupant.key_on(square);
        if self.links.touch(square) {
            self.links.retain(|link| link.from != square && link.to != square);
        }
    }

    /// A square with no piece on top is a wall if it is a hole or has pieces buried on it.
    fn refresh_ground(&mut self, square: Square) {
        if !self.occupant(square).is_piece() {
            let blocked = self.set_has(set::COVERED, square) || self.is_hole(square);
            self.occupants[square.index()] = if blocked { Occupant::WALL } else { Occupant::EMPTY };
        }
    }

    /// Picks up the piece on top, without counting it as taken.
    pub fn lift(&mut self, square: Square) -> Option<Piece> {
        let occupant = Some(self.occupant(square)).filter(|occupant| occupant.is_piece())?;
        self.toggle_piece(square, occupant);
        self.occupants[square.index()] = Occupant::EMPTY;
        self.refresh_ground(square);
        Some(Piece {
            side: occupant.side(),
            kind: occupant.kind(),
            marks: self.marks.get_mut(square.index()).map_or(0, std::mem::take),
            load: if self.loads.is_empty() {
                Vec::new()
            } else {
                self.loads.remove(&square).unwrap_or_default()
            },
        })
    }

    /// Sets a piece down, taking any that stands there.
    pub fn put(&mut self, square: Square, piece: Piece) -> Result<()> {
        self.schema().check_kind(piece.kind)?;
        if !self.is_open(square) {
            self.refuse_hole(square)?;
            self.remove(square);
        }
        let occupant = Occupant::new(piece.side, piece.kind);
        self.occupants[square.index()] = occupant;
        self.toggle_piece(square, occupant);
        if let Some(marks) = self.marks.get_mut(square.index()) {
            *marks = piece.marks;
        }
        if !piece.load.is_empty() {
            check_heap(piece.load.len(), "carried pieces")?;
            self.loads.insert(square, piece.load);
        }
        Ok(())
    }

    fn refuse_hole(&self, square: Square) -> Result<()> {
        if self.is_hole(square) {
            return Err(Fault::new(format!(
                "{} is a hole, so no piece can go there",
                self.board().coord(square)
            )));
        }
        Ok(())
    }

    /// As [`put`](Self::put), and the piece counts as moved.
    pub fn land(&mut self, square: Square, piece: Piece) -> Result<()> {
        self.note_arrival(square);
        self.put(square, piece)
    }

    fn note_arrival(&mut self, square: Square) {
        if !self.effects.moved.contains(&square) {
            self.effects.moved.push(square);
        }
    }

    /// Picks up a piece that has to be there in order to move.
    pub fn depart(&mut self, square: Square) -> Result<Piece> {
        self.effects.moved.retain(|moved| *moved != square);
        self.lift(square).ok_or_else(|| {
            Fault::new(format!("there is no piece on {} to move", self.board().coord(square)))
        })
    }

    pub fn move_piece(&mut self, from: Square, to: Square) -> Result<()> {
        let (mover, is_flat) =
            (self.occupant(from), self.loads.is_empty() && self.buried.is_empty());
        if !(is_flat && mover.is_piece() && self.is_open(to) && self.effects.moved.is_empty()) {
            return self.depart(from).and_then(|piece| self.land(to, piece));
        }
        // Nearly every move is this simple, and need not handle a whole `Piece`.
        self.toggle_piece(from, mover);
        self.toggle_piece(to, mover);
        self.occupants.swap(from.index(), to.index());
        if !self.marks.is_empty() {
            self.marks.swap(from.index(), to.index());
        }
        self.effects.moved.push(to);
        Ok(())
    }

    /// Takes the piece on top off the board, with its load.
    pub fn remove(&mut self, square: Square) {
        if let Some(piece) = self.lift(square) {
            self.note_taken(piece);
        }
    }

    fn note_taken(&mut self, piece: Piece) {
        if self.effects.taken.len() < Self::MAX_HEAP {
            self.effects.taken.extend(piece.unloaded());
        }
    }

    /// Takes everything on a square off the board, and returns each piece by itself.
    pub fn clear(&mut self, square: Square) -> Vec<Piece> {
        let pile = self.lift(square).into_iter().chain(self.replace_buried(square, Vec::new()));
        let pieces: Vec<Piece> = pile.flat_map(Piece::unloaded).collect();
        pieces.iter().for_each(|piece| self.note_taken(piece.clone()));
        pieces
    }

    fn replace_buried(&mut self, square: Square, pile: Vec<Piece>) -> Vec<Piece> {
        self.set_member(set::COVERED, square, !pile.is_empty());
        self.refresh_ground(square);
        let old = if pile.is_empty() {
            self.buried.remove(&square)
        } else {
            self.buried.insert(square, pile)
        };
        old.unwrap_or_default()
    }

    /// Adds a piece to the top of those buried on a square.
    pub fn bury(&mut self, square: Square, piece: Piece) -> Result<()> {
        self.refuse_hole(square)?;
        self.schema().check_kind(piece.kind)?;
        check_heap(self.buried(square).len() + 1, "buried pieces")?;
        let mut pile = self.replace_buried(square, Vec::new());
        pile.push(piece);
        self.replace_buried(square, pile);
        Ok(())
    }

    /// Adds a piece, and all that it carries, to the load of the piece on a square.
    pub fn load(&mut self, square: Square, piece: Piece) -> Result<()> {
        if !self.occupant(square).is_piece() {
            let at = self.board().coord(square);
            return Err(Fault::new(format!("there is no piece on {at} to carry a load")));
        }
        self.schema().check_kind(piece.kind)?;
        let load = self.loads.entry(square).or_default();
        load.extend(piece.unloaded());
        check_heap(load.len(), "carried pieces").map(drop)
    }

    /// Picks up the piece that was added last to the load of the piece on a square.
    pub fn unload(&mut self, square: Square) -> Option<Piece> {
        let mut carrier = self.lift(square)?;
        let piece = carrier.load.pop();
        self.put(square, carrier).ok().and(piece)
    }

    /// Picks up the highest of the pieces buried on a square.
    pub fn dig(&mut self, square: Square) -> Option<Piece> {
        let mut pile = self.replace_buried(square, Vec::new());
        let piece = pile.pop();
        self.replace_buried(square, pile);
        piece
    }

    /// Moves everything on a square as it lies, taking all that was on the other.
    pub fn move_pile(&mut self, from: Square, to: Square) -> Result<()> {
        self.refuse_hole(to)?;
        let (top, pile) = (self.lift(from), self.replace_buried(from, Vec::new()));
        self.effects.moved.retain(|moved| *moved != from);
        self.clear(to);
        if top.is_some() || !pile.is_empty() {
            self.note_arrival(to);
        }
        self.replace_buried(to, pile);
        top.map_or(Ok(()), |piece| self.put(to, piece))
    }

    /// Moves a piece, and buries the one that stands on its target.
    pub fn stack(&mut self, from: Square, to: Square) -> Result<()> {
        let piece = self.depart(from)?;
        self.lift(to).map_or(Ok(()), |under| self.bury(to, under))?;
        self.land(to, piece)
    }

    /// Moves a piece, which loads the piece on its target, or else the highest one buried there.
    pub fn pick_up(&mut self, from: Square, to: Square) -> Result<()> {
        let piece = self.depart(from)?;
        let cargo = self.lift(to).or_else(|| self.dig(to));
        self.land(to, piece)?;
        cargo.map_or(Ok(()), |cargo| self.load(to, cargo))
    }

    /// Moves a pile, and each in its way one step further. One that has nowhere to go is taken.
    pub fn push_line(&mut self, from: Square, to: Square) -> Result<()> {
        self.refuse_hole(to)?;
        let mut line: SmallVec<[Square; 8]> = smallvec![from];
        let ahead = self.board().line(from, self.board().direction(from, to));
        for square in ahead.skip_while(|&it| it != to).take_while(|&it| !self.is_hole(it)) {
            line.push(square);
            if self.is_open(square) {
                break;
            }
        }
        line.windows(2).rev().try_for_each(|pair| self.move_pile(pair[0], pair[1]))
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
        self.set_member(set::HOLES, square, hole);
        self.refresh_ground(square);
    }

    #[inline]
    pub fn set_value(&mut self, variable: Sided, side: Side, value: i64) -> Result<()> {
        self.values[variable.index(side)] = i32::try_from(value).map_err(|_| {
            Fault::new(format!(
                "{value} is too large for a variable, which holds up to {}",
                i32::MAX
            ))
        })?;
        Ok(())
    }

    /// Sets a mark on a square or its piece. Zero takes it off, or undoes the links from there.
    pub fn set_mark(&mut self, mark: Slot, side: Side, square: Square, value: i64) -> Result<()> {
        match mark {
            Slot::SquareMark(mark) => self.set_member(mark.index(side), square, value != 0),
            Slot::PieceMark(bits) => self.set_piece_mark(bits, square, value)?,
            Slot::Link(kind) if value == 0 => {
                self.links.retain(|link| (link.kind, link.from) != (kind, square))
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
            self.marks[square.index()] = bits.with(self.marks_at(square), value)?;
        }
        Ok(())
    }

    pub fn add_link(&mut self, link: Link) -> Result<()> {
        check_heap(self.links.len() + 1, "links")?;
        self.links.insert(link);
        Ok(())
    }

    /// Adds pieces to a hand, or with a negative `count` takes them out.
    pub fn add_to_hand(&mut self, side: Side, kind: Kind, count: i64) -> Result<()> {
        let index = self.schema().hand(side, self.schema().check_kind(kind)?);
        let held = *self.values.get(index).ok_or_else(|| {
            Fault::new("this game has no hands")
                .with_help("declare them with `game.hands(\"hand\")`")
        })?;
        let total = usize::try_from(count.saturating_add(held.into()))
            .map_err(|_| self.short_hand(side, kind))?;
        self.values[index] = check_heap(total, "pieces of a kind in hand")? as i32;
        Ok(())
    }

    /// The fault of taking more pieces from a hand than it has.
    pub(in crate::kernel) fn short_hand(&self, side: Side, kind: Kind) -> Fault {
        Fault::new(format!("{side} has only {} of `{kind}` in hand", self.in_hand(side, kind)))
    }

    /// Moves everything onto a board of another size, `files` and `ranks` further from a1.
    /// What no longer fits is lost.
    pub(in crate::kernel) fn move_onto(
        &mut self,
        board: Board,
        files: i64,
        ranks: i64,
    ) -> Result<()> {
        if !board.grows {
            return Err(Fault::new("this board has a fixed size")
                .with_help("declare it as in `game.board(8, 8, #{ grows: true })`"));
        }
        let old = std::mem::replace(self, Self::new(&self.schema, board, 0));
        let shifted = |square| {
            let at = old.board().coord(square);
            let along = |at: u8, by: i64| u8::try_from(by.saturating_add(at.into())).ok();
            board.square(Coord { file: along(at.file, files)?, rank: along(at.rank, ranks)?, ..at })
        };
        for (from, to) in old.board().squares().filter_map(|from| Some((from, shifted(from)?))) {
            self.replace_buried(to, old.buried(from).to_vec());
            old.piece(from).map_or(Ok(()), |piece| self.put(to, piece))?;
            self.set_hole(to, old.is_hole(from));
            for index in set::FIRST_KIND + old.schema().kinds.len()..old.schema().sets {
                self.set_member(index, to, old.set_has(index, from));
            }
        }
        let relinked =
            |link: &Link| Some(Link { from: shifted(link.from)?, to: shifted(link.to)?, ..*link });
        old.links.iter().filter_map(relinked).for_each(|link| self.links.insert(link));
        let moved = old.effects.moved.iter().filter_map(|&square| shifted(square)).collect();
        (self.values, self.flow, self.history) = (old.values, old.flow, old.history);
        (self.checkpoint, self.effects) = (old.checkpoint, old.effects);
        // The action's squares were numbered for the old board.
        (self.effects.action, self.effects.moved) = (None, moved);
        Ok(())
    }

    /// A number below `bound`, from the game's seed.
    pub fn random(&mut self, bound: u64) -> Result<u64> {
        let state = self.effects.chance.as_mut().ok_or_else(|| {
            Fault::new("the seed only decides the set-up")
                .with_help("for chance in play, declare a phase with `by: \"chance\"` and an action with `choices`")
        })?;
        *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        Ok(((u128::from(mix(*state)) * u128::from(bound)) >> 64) as u64)
    }
}

fn check_heap(count: usize, what: &str) -> Result<usize> {
    if count > State::MAX_HEAP {
        return Err(Fault::new(format!("there may be {} {what} at most", State::MAX_HEAP)));
    }
    Ok(count)
}
