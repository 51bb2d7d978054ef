//! The starting position, read as leniently as Fairy-Stockfish reads it.

use super::area::{Area, Sided};
use super::config::Config;
use super::pieces::Type;
use crate::kernel::{Fault, Result, Side};

/// A piece in the starting position.
#[derive(Clone, Copy)]
pub struct Man {
    pub side: Side,
    /// For a piece with a `+`, this is the type that it has been turned over from.
    pub of: Type,
    pub has_plus: bool,
    pub has_tilde: bool,
    /// Its file and rank, unless it is in hand.
    pub square: Option<(i32, i32)>,
}

#[derive(Default)]
pub struct Start {
    pub men: Vec<Man>,
    pub holes: Area,
    pub black_begins: bool,
    /// The letters of the castling field.
    pub rights: String,
    pub checks: Option<Sided<i32>>,
}

impl Start {
    pub fn read(config: &Config) -> Result<Self> {
        let mut fields = config.start_fen.split_whitespace();
        let placement =
            fields.next().ok_or_else(|| Fault::new("the starting position is empty"))?;
        let (board, hands) = placement.split_once('[').unwrap_or((placement, ""));
        let (mut start, size) = (Self::default(), config.size());
        let mut rows: Vec<&str> = board.split('/').collect();
        let hands = if rows.len() == size.ranks as usize + 1 && hands.is_empty() {
            rows.pop().unwrap_or(hands)
        } else {
            hands
        };
        if rows.len() != size.ranks as usize {
            return Err(Fault::new(format!(
                "the starting position has {} ranks, and the board has {}",
                rows.len(),
                size.ranks
            ))
            .with_help("change `startFen` or `maxRank`"));
        }
        for (row, rank) in rows.iter().rev().zip(1..) {
            let files = start.read_row(config, row, Some(rank))?;
            if files != size.files {
                return Err(Fault::new(format!("rank {rank} of the starting position has {files} squares, and the board has {} files", size.files))
                    .with_help("change `startFen` or `maxFile`"));
            }
        }
        start.read_row(config, &hands.replace([']', '-'], ""), None)?;
        start.black_begins = fields.next() == Some("b");
        for (index, field) in fields.enumerate().filter(|&(_, field)| field != "-") {
            if let Some((white, black)) = field.trim_start_matches('+').split_once('+') {
                let left = |text: &str| {
                    text.parse()
                        .ok()
                        .map(|it: i32| if field.starts_with('+') { 3 - it } else { it })
                };
                let checks = left(white).zip(left(black)).map(Sided::from);
                let checks = checks.filter(|checks| checks.iter().all(|it| (1..=9).contains(it)));
                start.checks = Some(checks.ok_or_else(|| {
                    Fault::new(format!("`{field}` is not a count of checks, such as `3+3`"))
                })?);
            } else if index == 0 && field.chars().all(|it| it.is_ascii_alphabetic()) {
                start.rights = field.into();
            } else if field.parse::<u32>().is_err() {
                return Err(Fault::new(format!("a script cannot start with the field `{field}`")));
            }
        }
        Ok(start)
    }

    /// Reads a rank, or else the hands, and gives the number of its squares.
    fn read_row(&mut self, config: &Config, row: &str, rank: Option<i32>) -> Result<i32> {
        let (mut file, mut gap, mut has_plus) = (0_i32, 0_i32, false);
        for sign in row.chars() {
            if let Some(digit) = sign.to_digit(10) {
                gap = (gap * 10 + digit as i32).min(99);
                continue;
            }
            file += std::mem::take(&mut gap);
            match sign {
                '+' => has_plus = true,
                '~' => self.men.last_mut().into_iter().for_each(|man| man.has_tilde = true),
                '*' => {
                    file += 1;
                    self.holes = self.holes | Area::square(file, rank.unwrap_or_default());
                }
                letter => {
                    let of = config
                        .pieces
                        .in_fen(letter)
                        .map_err(|fault| fault.with_note("in the starting position"))?;
                    if has_plus && config.promoted(of).is_none() {
                        return Err(Fault::new(format!(
                            "`+{letter}` needs a `promotedPieceType` for `{letter}`"
                        )));
                    }
                    file += 1;
                    let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
                    let (has_plus, square) =
                        (std::mem::take(&mut has_plus), rank.map(|rank| (file, rank)));
                    self.men.push(Man { side, of, has_plus, has_tilde: false, square });
                }
            }
        }
        Ok(file + gap)
    }

    pub fn at(&self, file: i32, rank: i32) -> Option<&Man> {
        self.men.iter().find(|man| man.square == Some((file, rank)))
    }

    pub fn in_hand(&self) -> impl Iterator<Item = &Man> {
        self.men.iter().filter(|man| man.square.is_none())
    }
}
