//! The squares that a piece bears on, as bitboards. It goes by the gaits, and so ignores check.

use std::collections::BTreeMap;

use super::reach::each_line;
use crate::kernel::{Bitboard, Contents, Kind, Position, Side, Square};

/// Where a piece could move, and where it could capture, whatever stands there.
pub type Targets<const N: usize> = [Bitboard<N>; 2];

/// The lines of one piece from one square.
pub struct Scope<const N: usize> {
    leaps: Targets<N>,
    /// Squares in rising or falling order, of which the first that is filled hides the rest.
    rising: Box<[Bitboard<N>]>,
    falling: Box<[Bitboard<N>]>,
    /// What the squares of those rays are good for.
    slides: Targets<N>,
    gated: Box<[Gated<N>]>,
}

/// Any other line, such as a hop.
struct Gated<const N: usize> {
    open: Bitboard<N>,
    filled: Bitboard<N>,
    targets: Targets<N>,
}

impl<const N: usize> Scope<N> {
    pub fn new(empty: &Position, piece: (Side, Kind, Square)) -> Self {
        // The key has the squares that must be open and then the target, and those that must be filled.
        let mut lines = BTreeMap::<(Vec<Square>, Vec<Square>), [bool; 2]>::new();
        each_line(empty, piece, |rule, line| {
            let squares = |are_open: bool| {
                let gates =
                    line.gates.iter().filter(|it| !it.captures && it.holds != Contents::ANY);
                gates.filter(move |it| it.holds.has(Contents::EMPTY) == are_open).map(|it| it.at)
            };
            let mut add = |way: Vec<Square>, uses: [bool; 2]| {
                let known = lines.entry((way, squares(false).collect())).or_default();
                *known = [known[0] | uses[0], known[1] | uses[1]];
            };
            for victim in line.captures() {
                add(squares(true).chain([line.to, victim]).collect(), [false, true]);
            }
            // A move that needs both a partner and a condition, as castling does, is too rare to count.
            let is_rare = rule.partner.is_some() && rule.when.constant().is_none();
            if line.captures().next().is_none() && line.to != piece.2 && !is_rare {
                let onto = rule.onto.is_some();
                let moves = line.ends.has(Contents::EMPTY) && !onto && rule.takes.is_none();
                let takes = line.ends.has(Contents::ENEMY) || onto;
                add(squares(true).chain([line.to]).collect(), [moves, takes]);
            }
        });
        let mut longest_first: Vec<_> = lines.iter().collect();
        longest_first.sort_by_key(|((way, _), _)| std::cmp::Reverse(way.len()));
        let (mut leaps, mut gated) = ([Bitboard::EMPTY; 2], Vec::new());
        let mut rays: Vec<(&[Square], [bool; 2])> = Vec::new();
        for ((way, filled), &uses) in longest_first {
            let Some((&to, open)) = way.split_last() else { continue };
            let targets = uses.map(|used| used.then_some(to).into_iter().collect());
            let is_line = |end| lines.get(&(way[..end].to_vec(), Vec::new())) == Some(&uses);
            let is_straight = way.is_sorted() || way.iter().rev().is_sorted();
            if filled.is_empty() && open.is_empty() {
                leaps = [leaps[0] | targets[0], leaps[1] | targets[1]];
            } else if filled.is_empty() && is_straight && (1..way.len()).all(is_line) {
                if !rays.iter().any(|(ray, _)| ray.starts_with(way)) {
                    rays.push((way, uses));
                }
            } else {
                let [open, filled] = [open, filled].map(|it| it.iter().copied().collect());
                gated.push(Gated { open, filled, targets });
            }
        }
        let set = |way: &[Square]| way.iter().copied().collect::<Bitboard<N>>();
        let those =
            |rises| rays.iter().filter(move |it| it.0.is_sorted() == rises).map(|it| set(it.0));
        let slides = [0, 1].map(|purpose| {
            rays.iter().filter(|it| it.1[purpose]).flat_map(|it| it.0).copied().collect()
        });
        let (rising, falling) = (those(true).collect(), those(false).collect());
        Self { leaps, rising, falling, slides, gated: gated.into() }
    }

    #[inline(always)]
    pub fn targets(&self, filled: Bitboard<N>) -> Targets<N> {
        let mut seen = Bitboard::EMPTY;
        for ray in &self.rising {
            seen = seen | ray.as_far_as(filled, true);
        }
        for ray in &self.falling {
            seen = seen | ray.as_far_as(filled, false);
        }
        let mut moves = self.leaps[0] | (seen & self.slides[0]);
        let mut takes = self.leaps[1] | (seen & self.slides[1]);
        for line in &self.gated {
            if ((line.open & filled) | (line.filled - filled)).is_empty() {
                (moves, takes) = (moves | line.targets[0], takes | line.targets[1]);
            }
        }
        [moves, takes]
    }
}
