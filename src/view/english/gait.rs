//! Gaits and steps, as in `up to 2 squares diagonally forward`.

use super::{English, listed};
use crate::geometry::Lattice;
use crate::kernel::{Contents, Gait, Leg, Path, Step};
use crate::notation::betza::{self, heading, leap_of, turn};
use crate::view::text::counted;

/// The lengths of a step along its longer and its shorter axis, and across layers. Among cubes, the
/// layers are an axis like the others.
fn shape(lattice: Lattice, step: Step) -> (i8, i8, i8) {
    match lattice {
        Lattice::Squares => {
            let (long, short, _) = leap_of(lattice, Step { layers: 0, ..step });
            (long, short, step.layers.saturating_abs())
        }
        _ => leap_of(lattice, step),
    }
}

/// The directions of steps on another lattice than squares, if they are all that their leaps have.
fn every_way(lattice: Lattice, steps: &[Step]) -> Option<String> {
    let mut leaps: Vec<_> = steps.iter().map(|&step| leap_of(lattice, step)).collect();
    leaps.sort_unstable();
    leaps.dedup();
    let is_cube = lattice == Lattice::Cubes;
    let word = |&(long, short, least): &(i8, i8, i8)| match (short, least) {
        (0, _) => Some(if is_cube { "faces" } else { "sides" }),
        (_, 0) if short == long => Some(if is_cube { "edges" } else { "corners" }),
        _ => (least == long).then_some("corners"),
    };
    let count: usize = leaps.iter().map(|&leap| betza::steps(lattice, leap).len()).sum();
    (count == steps.len()).then(|| match leaps.iter().map(word).collect::<Option<Vec<_>>>() {
        Some(words) if words.len() < 2 + usize::from(is_cube) => {
            format!("through the cell's {}", words.join(" or "))
        }
        _ => "in any direction".into(),
    })
}

/// Paths that differ only in their directions share a phrase, and so do all the lines of a queen.
fn is_alike(lattice: Lattice, one: &Path, other: &Path) -> bool {
    let family = |leg: &Leg| match shape(lattice, leg.step) {
        (long, short, 0) if short == long => (long, 0, 0),
        (long, _, least) if lattice == Lattice::Cubes && least == long => (long, 0, 0),
        shape => shape,
    };
    let is_alike =
        |(a, b): (&Leg, &Leg)| family(a) == family(b) && *a == Leg { step: a.step, ..*b };
    one.legs.len() == other.legs.len() && one.legs.iter().zip(&other.legs).all(is_alike)
}

/// How the leg with this index turns from the one before it, in any of some paths.
fn turns(lattice: Lattice, paths: &[&Path], index: usize) -> String {
    const WORDS: [&str; 5] =
        ["straight on", "slanting onward", "at a right angle", "slanting back", "straight back"];
    let turns: Vec<u8> = paths
        .iter()
        .map(|it| turn(lattice, it.legs[index - 1].step, it.legs[index].step))
        .collect();
    let word = |eighths: u8| match (turns.contains(&eighths), turns.contains(&((8 - eighths) % 8)))
    {
        (false, false) => None,
        (true, true) => Some(WORDS[usize::from(eighths)].to_owned()),
        (right, _) => Some(format!(
            "{} to the {}",
            WORDS[usize::from(eighths)],
            if right { "right" } else { "left" }
        )),
    };
    match (0..=4).filter_map(word).collect::<Vec<_>>() {
        words if words.len() == 5 => "in any direction".into(),
        words if words.len() == 4 && !turns.contains(&4) => "any way but back".into(),
        words => listed(&words, "or"),
    }
}

/// What has to stand on the square where the next leg starts.
fn stop(leg: &Leg) -> &'static str {
    match leg.continues {
        Contents::EMPTY => "",
        Contents::ANY => " whatever stands there",
        Contents::ENEMY => " to capture",
        Contents::FRIEND => " to capture a friend",
        _ if leg.captures_on_the_way => " to capture friend or enemy",
        _ => " onto a piece that it leaves there",
    }
}

/// The phrase for paths that are alike.
fn phrase(lattice: Lattice, paths: &[&Path]) -> String {
    let (legs, mut steps) = (&paths[0].legs, Vec::new());
    for step in paths.iter().map(|path| path.legs[0].step) {
        steps.extend((!steps.contains(&step)).then_some(step));
    }
    let jumps = |leg: &Leg| match leg.jumps {
        Contents::ANY => "",
        Contents::EMPTY => " if the way is clear",
        _ => " over a piece",
    };
    let start = |leg: &Leg| {
        format!("{} {}{}", distance(lattice, leg), directions(lattice, &steps), jumps(leg))
    };
    match legs[..] {
        [first, second]
            if first.continues == Contents::OCCUPIED && paths.iter().all(|it| it.is_straight()) =>
        {
            let min =
                Some(first.min.saturating_add(second.min)).filter(|&min| min > 2).unwrap_or(1);
            let whole = Leg { min, max: first.max.saturating_add(second.max), ..first };
            let how =
                if second.max == 1 { "to just beyond one piece" } else { "over exactly one piece" };
            format!("{} {how}", start(&whole))
        }
        [first, second]
            if (first.continues, first.max, second.max) == (Contents::ENEMY, 1, 1)
                && first.ends == Contents::NONE
                && first.step.length() == 1
                && paths.iter().all(|it| it.is_straight()) =>
        {
            format!("{} over an adjacent enemy, which it captures,", directions(lattice, &steps))
        }
        [first, second, third, ..]
            if legs.iter().all(|leg| leg.max == 1 && leg.ends != Contents::NONE)
                && first.continues == Contents::EMPTY =>
        {
            let max = if legs.len() > 8 { Leg::ENDLESS } else { legs.len() as u8 };
            let is_crooked =
                turn(lattice, first.step, second.step) != turn(lattice, second.step, third.step);
            let how = if is_crooked { "left and right by turns" } else { "the same way each time" };
            format!("{} turning {how}", start(&Leg { max, ..first }))
        }
        _ => legs.iter().enumerate().skip(1).fold(start(&legs[0]), |text, (index, leg)| {
            let before = &legs[index - 1];
            let then =
                if before.ends == Contents::NONE { "and then" } else { "and then, if it likes," };
            format!(
                "{text}{} {then} {} {}{}",
                stop(before),
                distance(lattice, leg),
                turns(lattice, paths, index),
                jumps(leg)
            )
        }),
    }
}

fn directions(lattice: Lattice, steps: &[Step]) -> String {
    if lattice != Lattice::Squares {
        let sign = |part: f64| i8::from(part > 0.0) - i8::from(part < 0.0);
        let mut seen = Vec::new();
        for (right, ahead) in steps.iter().map(|&step| heading(lattice, step)) {
            let step = Step::flat(sign(right), sign(ahead));
            seen.extend((step.length() > 0 && !seen.contains(&step)).then_some(step));
        }
        let roughly = || {
            if seen.is_empty() { "up or down".into() } else { directions(Lattice::Squares, &seen) }
        };
        return every_way(lattice, steps).unwrap_or_else(roughly);
    }
    let among = |fits: fn(&Step) -> bool| steps.iter().filter(|step| fits(step)).count();
    let (long, short, layers) = shape(lattice, steps[0]);
    if layers > 0 {
        return "to another layer".into();
    }
    let is_oblique = short != 0 && short != long;
    match (steps.len(), among(|it| it.files == 0 || it.ranks == 0)) {
        (8, _) => return "in any direction".into(),
        (4, 4) => return "orthogonally".into(),
        (4, 0) if !is_oblique => return "diagonally".into(),
        _ => {}
    }
    let mut words = Vec::new();
    for step in steps {
        let is_paired = steps.contains(&Step { files: -step.files, ..*step });
        let ahead = if step.ranks > 0 { "forward" } else { "backward" };
        let aside = if step.files > 0 { "to the right" } else { "to the left" };
        let word = match (step.files, step.ranks) {
            (0, _) => ahead.into(),
            (_, 0) if is_paired => "sideways".into(),
            (_, 0) => aside.into(),
            _ if is_paired && is_oblique => ahead.into(),
            _ if is_paired => format!("diagonally {ahead}"),
            _ => format!("{ahead} and {aside}"),
        };
        if !words.contains(&word) {
            words.push(word);
        }
    }
    listed(&words, "or")
}

fn distance(lattice: Lattice, leg: &Leg) -> String {
    let unit = match shape(lattice, leg.step) {
        (0 | 1, ..) => None,
        (long, short, _) if short == 0 || short == long => Some(format!(" of {long} squares")),
        (long, short, _) => Some(format!(" of {long} by {short}")),
    };
    let many = |count: u8| match &unit {
        Some(unit) => format!("{}{unit}", counted(count.into(), "leap")),
        None => counted(count.into(), "square"),
    };
    match (leg.min.max(1), leg.max) {
        (1, 1) if let Some(unit) = &unit => match unit.strip_prefix(" of ") {
            // A straight leap that can be blocked is no leap to a player.
            Some(squares) if leg.jumps == Contents::EMPTY && squares.ends_with("squares") => {
                squares.into()
            }
            _ => format!("by a leap{unit}"),
        },
        (min, max) if min == max => many(max),
        (1, Leg::ENDLESS) => {
            unit.as_ref().map_or("any distance".into(), |unit| format!("by leaps{unit}"))
        }
        (min, Leg::ENDLESS) => format!("{} or more", many(min)),
        (1, max) => format!("up to {}", many(max)),
        (min, max) => format!("{min} to {}", many(max)),
    }
}

impl English<'_> {
    pub fn gait(lattice: Lattice, gait: &Gait) -> String {
        let mut groups: Vec<Vec<&Path>> = Vec::new();
        for path in &gait.paths {
            match groups.iter_mut().find(|group| is_alike(lattice, group[0], path)) {
                Some(group) => group.push(path),
                None => groups.push(vec![path]),
            }
        }
        let ends = |paths: &[&Path]| paths[0].legs[paths[0].legs.len() - 1].ends;
        let is_mixed = groups.iter().any(|group| ends(group) != ends(&groups[0]));
        let phrase = |paths: &Vec<&Path>| {
            let purpose = match ends(paths) {
                Contents::EMPTY if paths[0].legs.iter().any(|leg| leg.captures_on_the_way) => {
                    " to an empty square"
                }
                Contents::EMPTY if is_mixed => " without capturing",
                Contents::ENEMY if is_mixed => " to capture",
                Contents::FRIEND => " to capture a friend",
                ends if ends.intersects(Contents::FRIEND) => ", capturing friends too",
                _ => "",
            };
            format!("{}{purpose}", phrase(lattice, paths)).trim_end_matches(',').replace(",,", ",")
        };
        match groups.is_empty() {
            true => "nowhere".into(),
            false => groups.iter().map(phrase).collect::<Vec<_>>().join(", or "),
        }
    }

    /// As in `2 squares ahead of`.
    pub(super) fn offset(step: Step) -> String {
        let is_adjacent = step.files.unsigned_abs() + step.ranks.unsigned_abs() == 1;
        Self::along_axes(step, |length| match is_adjacent {
            true => "just ".into(),
            false => format!("{} ", counted(length.into(), "square")),
        })
    }

    /// As in `ahead of`.
    pub(super) fn bearing(step: Step) -> String {
        Self::along_axes(step, |_| String::new())
    }

    fn along_axes(step: Step, length: impl Fn(u8) -> String) -> String {
        let axes =
            [(step.ranks, "ahead of", "behind"), (step.files, "to the right of", "to the left of")];
        let parts = axes.into_iter().filter(|&(by, ..)| by != 0).map(|(by, more, less)| {
            format!("{}{}", length(by.unsigned_abs()), if by > 0 { more } else { less })
        });
        Some(parts.collect::<Vec<_>>().join(" and "))
            .filter(|it| !it.is_empty())
            .unwrap_or("on".into())
    }
}
