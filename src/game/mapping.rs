//! Carries a position over to other squares: those of another board, or of its own mirror image.

use crate::kernel::{Board, Coord, Fault, Link, Piece, Position, Result, Side, Slot, Square};

impl Position {
    /// All that it has on the board and in its variables, with each square and each side exchanged for
    /// its image. What has no image is lost. The turn is that of an empty board.
    pub fn mapped(
        &self,
        board: Board,
        square: impl Fn(Square) -> Option<Square>,
        side: impl Fn(Side) -> Side,
    ) -> Result<Self> {
        let mut image = Self::empty(self.rules(), board);
        let owned = |piece: &Piece| Piece { side: piece.side.map(&side), ..piece.clone() };
        let piece = |it: &Piece| Piece { load: it.load.iter().map(owned).collect(), ..owned(it) };
        for (from, to) in self.board().squares().filter_map(|from| Some((from, square(from)?))) {
            image.set_hole(to, self.is_hole(from));
            self.buried(from).iter().try_for_each(|it| image.bury(to, piece(it)))?;
            self.piece(from).iter().try_for_each(|it| image.put(to, piece(it)))?;
        }
        for (from, to) in board.sides().iter().map(|from| (from, side(from))) {
            for (kind, count) in self.hand(from) {
                image.add_to_hand(to, kind, count.into())?;
            }
            for (_, slot) in self.schema().fields() {
                match slot {
                    Slot::Variable(variable) => (variable.places())
                        .try_for_each(|it| image.set_value(it, to, self.value(it, from).into()))?,
                    Slot::SquareMark(mark) => (self.members(mark.index(from)).filter_map(&square))
                        .try_for_each(|it| image.set_mark(slot, to, it, 1))?,
                    Slot::PieceMark(_) | Slot::Link(_) => {}
                }
            }
        }
        let link = |it: Link| Some(Link { from: square(it.from)?, to: square(it.to)?, ..it });
        self.all_links().filter_map(link).try_for_each(|link| image.add_link(link))?;
        Ok(image)
    }

    /// Moves everything onto a board of another size, `files` and `ranks` further from a1.
    pub fn reframe(&mut self, board: Board, files: i64, ranks: i64) -> Result<()> {
        if !board.grows {
            return Err(Fault::new("this board has a fixed size")
                .with_help("declare it as in `game.board(8, 8, #{ grows: true })`"));
        }
        let old = *self.board();
        let shifted = |square| {
            let at = old.cell(square).address;
            let along = |at: u8, by: i64| u8::try_from(by.saturating_add(at.into())).ok();
            board.at(Coord { file: along(at.file, files)?, rank: along(at.rank, ranks)?, ..at })
        };
        let mut image = self.mapped(board, shifted, |side| side)?;
        image.flow = self.flow;
        self.replace_state(&image);
        // The action's squares were numbered for the old board.
        let effects = self.effects_mut();
        effects.action = None;
        effects.moved = effects.moved.iter().copied().filter_map(shifted).collect();
        Ok(())
    }
}
