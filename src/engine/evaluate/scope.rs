//! The squares that a piece bears on, as bitboards. It goes by the gaits, and so ignores check.

use super::reach::each_line;
use crate::kernel::{
    Bitboard, Contents, Gate, Kind, Line, Moves, Occupancy, Position, Side, Square,
};

/// Where a piece could move, and where it could capture, whatever stands there.
pub type Targets<const N: usize> = [Bitboard<N>; 2];

/// One move table for all the rules of a piece on a square, in which a gate is only open or filled.
pub struct Scope<const N: usize> {
    /// Where it could move on an empty board, and capture on a full one.
    leaps: Targets<N>,
    /// `None` for a leaper, whose targets are the same on any board.
    moves: Option<Moves<N>>,
}

impl<const N: usize> Scope<N> {
    pub fn new(empty: &Position, piece @ (_, _, from): (Side, Kind, Square)) -> Self {
        let mut lines = Vec::new();
        each_line(empty, piece, |rule, line| {
            let gate = |at, is_open| Gate {
                at,
                holds: if is_open { Contents::EMPTY } else { Contents::OCCUPIED },
                captures: false,
            };
            let gates = line.gates.iter().filter(|it| !it.captures);
            let gates: Vec<Gate> =
                gates.map(|it| gate(it.at, it.holds.intersects(Contents::EMPTY))).collect();
            // A piece bears on a square that it could jump, whether or not a victim is there.
            for to in line.captures() {
                let gates = gates.iter().copied().chain([gate(line.to, true)]).collect();
                lines.push(Line { gates, to, ends: Contents::ENEMY });
            }
            // A move that needs both a partner and a condition, as castling does, is too rare to count.
            let is_rare = rule.partner.is_some() && rule.when.constant().is_none();
            if line.captures().next().is_none() && line.to != from && !is_rare {
                let ends = match (&rule.onto, &rule.takes) {
                    (Some(_), _) => Contents::ENEMY,
                    (None, Some(_)) => line.ends & Contents::ENEMY,
                    (None, None) => line.ends & (Contents::EMPTY | Contents::ENEMY),
                };
                lines.push(Line { gates, to: line.to, ends });
            }
        });
        // A gait with too many lines stops the game itself, with the reason.
        let moves = Moves::new(from, &lines).unwrap_or_default();
        let is_leaper = lines.iter().all(|line| line.gates.is_empty());
        let leaps = [targets(&moves, Bitboard::EMPTY)[0], targets(&moves, Bitboard::FULL)[1]];
        Self { leaps, moves: (!is_leaper).then_some(moves) }
    }

    /// The squares that it attacks however full the board is.
    #[inline(always)]
    pub fn sure_attacks(&self) -> Bitboard<N> {
        self.leaps[1]
    }

    #[inline(always)]
    pub fn targets(&self, filled: Bitboard<N>) -> Targets<N> {
        self.moves.as_ref().map_or(self.leaps, |moves| targets(moves, filled))
    }
}

#[inline(always)]
fn targets<const N: usize>(moves: &Moves<N>, filled: Bitboard<N>) -> Targets<N> {
    let occupancy =
        Occupancy { empty: Bitboard::FULL - filled, enemies: filled, friends: Bitboard::EMPTY };
    let reach = moves.reach(&occupancy, |_| {});
    [reach.quiet, reach.captures]
}
