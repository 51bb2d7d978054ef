//! Spells the squares that a designer has picked in Betza's notation.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::kernel::{Fault, Result, Step};
use crate::notation::betza::{self, Moves};

/// The atoms within three squares, by their longer and their shorter side.
const ATOMS: [((i8, i8), &str); 9] = [
    ((1, 0), "W"),
    ((1, 1), "F"),
    ((2, 0), "D"),
    ((2, 1), "N"),
    ((2, 2), "A"),
    ((3, 0), "H"),
    ((3, 1), "C"),
    ((3, 2), "Z"),
    ((3, 3), "G"),
];
/// Ways to narrow an atom. Of two that cover the same leaps, the first is the usual one.
const DIRECTIONS: &str = " f b v s l r fh bh ff fs bb bs fr fl br bl rf lf rb lb";

/// A square that a piece reaches, as seen from the piece.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reach {
    files: i8,
    ranks: i8,
    /// Whether it goes on in the same direction.
    rides: bool,
    only: Option<Only>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Only {
    Moves,
    Captures,
}

pub fn spell(reaches: &[Reach]) -> Result<String> {
    let mut groups: BTreeMap<_, BTreeSet<(i8, i8)>> = BTreeMap::new();
    for &Reach { files, ranks, rides, only } in reaches {
        let (across, along) = (files.saturating_abs(), ranks.saturating_abs());
        let atom = ATOMS.iter().position(|it| it.0 == (across.max(along), across.min(along)));
        let atom = atom.ok_or_else(|| Fault::new("pick squares up to three away"))?;
        groups.entry((only, !rides, atom)).or_default().insert((files, ranks));
    }
    let mut terms = Vec::new();
    for ((only, leaps, atom), mut left) in groups {
        let mode = only.map_or("", |only| if only == Only::Moves { "m" } else { "c" });
        let atom = ATOMS[atom].1;
        let written = match (leaps, atom) {
            (true, _) => atom.to_owned(),
            (false, "W") => "R".into(),
            (false, "F") => "B".into(),
            (false, _) => atom.repeat(2),
        };
        let mut narrowed: Vec<_> =
            DIRECTIONS.split(' ').map(|it| (it, leaps_of(&format!("{it}{atom}")))).collect();
        narrowed.sort_by_key(|(_, steps)| std::cmp::Reverse(steps.len()));
        for (direction, steps) in narrowed {
            if !steps.is_empty() && steps.is_subset(&left) {
                left = &left - &steps;
                terms.push(format!("{direction}{mode}{written}"));
            }
        }
    }
    if terms.is_empty() {
        return Err(Fault::new("pick the squares that the piece reaches"));
    }
    // Spaces keep `W` and a narrowed `W` from reading as a rider, and are easier on the eye.
    let is_plain = terms.iter().all(|term| term.len() == 1);
    Ok(terms.join(if is_plain { "" } else { " " }))
}

/// The leaps within three squares that a Betza string has.
fn leaps_of(text: &str) -> BTreeSet<(i8, i8)> {
    let Ok(Moves { gait, .. }) = betza::parse(text) else { return BTreeSet::new() };
    let has = |&(files, ranks): &(i8, i8)| {
        let leap = Moves::leap(Step::flat(files, ranks));
        leap.is_ok_and(|leap| leap.gait.paths.iter().any(|path| gait.paths.contains(path)))
    };
    let steps = (-3..=3).flat_map(|files| (-3..=3).map(move |ranks| (files, ranks)));
    steps.filter(|&step| step != (0, 0)).filter(has).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reaches(steps: &BTreeSet<(i8, i8)>, rides: bool, only: Option<Only>) -> Vec<Reach> {
        steps.iter().map(|&(files, ranks)| Reach { files, ranks, rides, only }).collect()
    }

    #[test]
    fn any_choice_among_an_atoms_leaps_is_spelt_so_that_it_reads_back() {
        for atom in ["W", "F", "N", "Z"] {
            let all = leaps_of(atom);
            for choice in (1..1_u32 << all.len()).filter(|it| all.len() == 4 || it % 7 == 1) {
                let chosen = all.iter().zip(0..).filter(|(_, index)| choice >> index & 1 == 1);
                let steps = chosen.map(|(&step, _)| step).collect();
                assert_eq!(leaps_of(&spell(&reaches(&steps, false, None)).unwrap()), steps);
            }
        }
    }

    #[test]
    fn familiar_pieces_get_their_usual_spelling() {
        let archbishop =
            [reaches(&leaps_of("F"), true, None), reaches(&leaps_of("N"), false, None)];
        assert_eq!(spell(&archbishop.concat()).unwrap(), "BN");
        let pawn = [
            reaches(&leaps_of("fW"), false, Some(Only::Moves)),
            reaches(&leaps_of("fF"), false, Some(Only::Captures)),
        ];
        assert_eq!(spell(&pawn.concat()).unwrap(), "fmW fcF");
    }
}
