//! Gaits and steps, as in `up to 2 squares diagonally forward`.

use super::{English, listed};
use crate::kernel::{Gait, Path, Step, Stride};
use crate::view::text::counted;

/// The lengths of a step along its longer and its shorter axis, and across layers.
fn shape(step: Step) -> (u8, u8, u8) {
    let (files, ranks) = (step.files.unsigned_abs(), step.ranks.unsigned_abs());
    (files.max(ranks), files.min(ranks), step.layers.unsigned_abs())
}

/// Strides that differ only in their direction share a phrase, and so do all the lines of a queen.
fn is_alike(one: &Stride, other: &Stride) -> bool {
    let family = |stride: &Stride| match shape(stride.step) {
        (long, short, 0) if short == long => (long, 0, 0),
        shape => shape,
    };
    family(one) == family(other) && *one == Stride { step: one.step, ..*other }
}

fn directions(steps: &[Step]) -> String {
    let among = |fits: fn(&Step) -> bool| steps.iter().filter(|step| fits(step)).count();
    let (long, short, layers) = shape(steps[0]);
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

fn distance(stride: &Stride) -> String {
    let unit = match shape(stride.step) {
        (0 | 1, ..) => None,
        (long, short, _) if short == 0 || short == long => Some(format!(" of {long} squares")),
        (long, short, _) => Some(format!(" of {long} by {short}")),
    };
    let many = |count: u8| match &unit {
        Some(unit) => format!("{}{unit}", counted(count.into(), "leap")),
        None => counted(count.into(), "square"),
    };
    match (stride.min.max(1), stride.max) {
        (min, max) if min == max => many(max),
        (1, Stride::ENDLESS) => {
            unit.as_ref().map_or("any distance".into(), |unit| format!("by leaps{unit}"))
        }
        (min, Stride::ENDLESS) => format!("{} or more", many(min)),
        (1, max) => format!("up to {}", many(max)),
        (min, max) => format!("{min} to {}", many(max)),
    }
}

impl English<'_> {
    pub(super) fn gait(gait: &Gait) -> String {
        let mut groups: Vec<(Stride, Vec<Step>)> = Vec::new();
        for stride in &gait.strides {
            match groups.iter_mut().find(|(first, _)| is_alike(first, stride)) {
                Some((_, steps)) if steps.contains(&stride.step) => {}
                Some((_, steps)) => steps.push(stride.step),
                None => groups.push((*stride, vec![stride.step])),
            }
        }
        let is_mixed = groups
            .iter()
            .any(|(it, _)| (it.moves, it.captures) != (groups[0].0.moves, groups[0].0.captures));
        let phrase = |(stride, steps): &(Stride, Vec<Step>)| {
            let path = match stride.path {
                Path::Clear => "",
                Path::Blockable => " if the way is clear",
                Path::Hop => " over exactly one piece",
                Path::ShortHop => " to just beyond one piece",
            };
            let purpose = match (is_mixed, stride.moves, stride.captures) {
                (true, true, false) => " without capturing",
                (true, false, true) => " to capture",
                _ => "",
            };
            format!("{} {}{path}{purpose}", distance(stride), directions(steps))
        };
        match groups.is_empty() {
            true => "nowhere".into(),
            false => groups.iter().map(phrase).collect::<Vec<_>>().join(", or "),
        }
    }

    /// As in `2 squares ahead of`.
    pub(super) fn offset(step: Step) -> String {
        Self::along_axes(step, |length| format!("{} ", counted(length.into(), "square")))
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
