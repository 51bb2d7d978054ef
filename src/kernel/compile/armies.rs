//! Checks the armies against the board and the pieces that the game has ended up with.

use super::vocabulary::Vocabulary;
use crate::kernel::fault::{Fault, Result};
use crate::kernel::rules::Definition;

pub fn check_armies(definition: &Definition, vocabulary: &Vocabulary) -> Result<()> {
    let (files, ranks) = (vocabulary.board.files(), vocabulary.board.ranks());
    for army in &definition.armies {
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
            if !row.is_empty() && row.len() != usize::from(files) {
                return unfit(format!(
                    "rank {rank} of the army has {} squares, but the board has {files} files",
                    row.len()
                ));
            }
            for &kind in row.iter().flatten() {
                let place = army.last_put.clone().or(army.place.clone());
                vocabulary.schema.check_kind(kind).map_err(|fault| fault.at(place))?;
            }
        }
    }
    Ok(())
}
