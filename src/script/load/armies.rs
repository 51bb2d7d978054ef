//! Checks the sides and their armies against the board and the pieces that the game has ended up with.

use crate::game::Definition;
use crate::kernel::{Board, Fault, Result, Side};

pub fn check(definition: &Definition) -> Result<()> {
    let (board, ranks) = (&definition.board, definition.board.ranks());
    if let Some(misfit) = &board.misfit {
        return Err(misfit.clone().at(definition.seated_at.clone()));
    }
    for (side, army) in board.sides().iter().zip(&definition.armies) {
        let unfit = |cause: String| {
            let help = match army.resized_at {
                Some(_) => "follow this with `game.armies`; in its rows, `.` is an empty square",
                None => "make `game.armies` and `game.board` agree",
            };
            Err(Fault::new(cause)
                .with_help(help)
                .at(army.resized_at.clone())
                .at(army.place.clone()))
        };
        if army.rows.len() > ranks.into() {
            return unfit(format!(
                "the army has {} ranks, but the board has {ranks}",
                army.rows.len()
            ));
        }
        for (rank, row) in (1..).zip(&army.rows) {
            if !board.fits_row(side, rank - 1, row.len()) {
                let width = board.row_parts(side, rank - 1).first().map_or(0, Vec::len);
                let room = if width == usize::from(board.files()) { "files" } else { "there" };
                return unfit(format!(
                    "rank {rank} of the army has {} squares, but the board has {width} {room}",
                    row.len()
                ));
            }
            for &kind in row.iter().flatten() {
                let place = army.last_put.clone().or(army.place.clone());
                definition.piece(kind).map_err(|fault| fault.at(place))?;
            }
        }
    }
    Ok(())
}

impl Board {
    /// Whether a row of an army may have this length.
    pub fn fits_row(&self, side: Side, rank: u8, length: usize) -> bool {
        let parts = self.row_parts(side, rank);
        (0..=parts.len()).any(|used| parts[..used].iter().map(Vec::len).sum::<usize>() == length)
    }
}
