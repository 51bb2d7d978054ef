//! Which of an atom's directions its prefixes pick. That depends on the atom's symmetry.

use std::collections::HashSet;

use crate::kernel::Step;

/// The longer and the shorter side of a leap.
pub type Leap = (i8, i8);

#[derive(Clone, Copy, PartialEq)]
enum Symmetry {
    Orthogonal,
    Diagonal,
    Oblique,
    /// K and Q: orthogonal and diagonal at once.
    Compass,
    /// A later leg, whose directions are turns whatever its atom.
    Turning,
}

/// One prefix, or two that are read together.
type Selector = (char, Option<char>);

/// The steps that `prefixes` pick; fails on an `h` that means nothing.
pub fn select(leaps: &[Leap], prefixes: &str) -> Result<Vec<Step>, ()> {
    let symmetry = match *leaps {
        [(_, 0)] => Symmetry::Orthogonal,
        [(long, short)] if long == short => Symmetry::Diagonal,
        [_] => Symmetry::Oblique,
        _ => Symmetry::Compass,
    };
    let selectors = selectors(prefixes, symmetry)?;
    let mut steps: Vec<Step> = leaps.iter().copied().flat_map(every_way).collect();
    if !selectors.is_empty() {
        steps.retain(|&step| selectors.iter().any(|&s| picks(s, step, symmetry)));
    }
    Ok(distinct(steps))
}

/// The steps of a later leg, whose letters say how it turns from the step before.
pub fn select_turns(
    leaps: &[Leap],
    letters: &str,
    before: Step,
    in_brackets: bool,
) -> Result<Vec<Step>, ()> {
    let own = ring(leaps);
    let selectors = selectors(letters, Symmetry::Turning)?;
    if selectors.is_empty() && !in_brackets {
        // An earlier turn may have swapped the atom for its twin.
        let steps = if own.contains(&before) { own } else { ring(&[leap_of(before)]) };
        return Ok(steps.into_iter().filter(|&step| turn(before, step) != 4).collect());
    }
    let twins = leaps.iter().map(|&(long, short)| match short {
        0 => (long, long),
        _ if short == long => (long, 0),
        _ => (long, short),
    });
    let steps = if in_brackets {
        own
    } else {
        ring(&leaps.iter().copied().chain(twins).collect::<Vec<_>>())
    };
    let angle = |step: Step| (bearing(step) - bearing(before) + 540.0).rem_euclid(360.0) - 180.0;
    let nearest = |wanted: f64, step: Step| {
        let gap = |step| (angle(step).abs() - wanted).abs();
        steps.iter().all(|&other| gap(step) < gap(other) + 1e-6)
    };
    let is_picked = |step: Step| match selectors[..] {
        [] if letters.contains('a') => turn(before, step) != 4,
        [] => nearest(0.0, step),
        _ => selectors.iter().any(|&selector| match selector {
            ('f', None) => nearest(0.0, step),
            ('b', None) => nearest(180.0, step),
            _ => turns_of(selector).contains(&turn(before, step)),
        }),
    };
    Ok(steps.iter().copied().filter(|&step| is_picked(step)).collect())
}

/// How one step turns from another, in eighths of a circle to the right. An odd number stands for any
/// angle between two right angles.
pub fn turn(before: Step, after: Step) -> u8 {
    let [x, y, next_x, next_y] =
        [before.files, before.ranks, after.files, after.ranks].map(i32::from);
    let (ahead, right) = ((x * next_x + y * next_y).signum(), (y * next_x - x * next_y).signum());
    let eighths = match (ahead, right) {
        (1, 0) => 0,
        (_, 0) => 4,
        _ => 2 - ahead,
    };
    (if right < 0 { 8 - eighths } else { eighths }) as u8
}

fn turns_of(selector: Selector) -> &'static [u8] {
    match selector {
        ('f', Some('r')) => &[1],
        ('f', Some('l')) => &[7],
        ('f', Some('s')) => &[1, 7],
        ('f', _) => &[7, 0, 1],
        ('b', Some('r')) => &[3],
        ('b', Some('l')) => &[5],
        ('b', Some('s')) => &[3, 5],
        ('b', _) => &[3, 4, 5],
        ('r', None) => &[2],
        ('r', _) => &[1, 2, 3],
        ('l', None) => &[6],
        ('l', _) => &[5, 6, 7],
        ('s', _) => &[2, 6],
        _ => &[0, 4],
    }
}

/// A step's direction in degrees, clockwise from straight ahead.
fn bearing(step: Step) -> f64 {
    f64::from(step.files).atan2(step.ranks.into()).to_degrees().rem_euclid(360.0)
}

/// All the steps of some leaps, in clockwise order.
pub fn ring(leaps: &[Leap]) -> Vec<Step> {
    let mut steps = distinct(leaps.iter().copied().flat_map(every_way).collect());
    steps.sort_by(|&one, &other| bearing(one).total_cmp(&bearing(other)));
    steps
}

pub fn leap_of(step: Step) -> Leap {
    (step.length(), step.files.abs().min(step.ranks.abs()))
}

fn distinct(mut steps: Vec<Step>) -> Vec<Step> {
    let mut seen = HashSet::new();
    steps.retain(|&step| seen.insert(step));
    steps
}

/// Every reflection of a leap. A symmetrical leap repeats some.
fn every_way((long, short): Leap) -> impl Iterator<Item = Step> {
    let signs = [(1, 1), (-1, 1), (1, -1), (-1, -1)];
    [(short, long), (long, short)].into_iter().flat_map(move |(files, ranks)| {
        signs.map(|(right, forward)| Step {
            files: files * right,
            ranks: ranks * forward,
            layers: 0,
        })
    })
}

fn selectors(prefixes: &str, symmetry: Symmetry) -> Result<Vec<Selector>, ()> {
    let mut letters = prefixes.chars().peekable();
    let mut selectors = Vec::new();
    while let Some(first) = letters.next() {
        if "fblrsvh".contains(first) {
            match (first, letters.next_if(|&next| pairs(first, next, symmetry))) {
                ('h', None) => return Err(()),
                (_, second) => selectors.push((first, second.filter(|&second| second != first))),
            }
        }
    }
    Ok(selectors)
}

fn pairs(first: char, second: char, symmetry: Symmetry) -> bool {
    use Symmetry::{Diagonal, Oblique, Orthogonal, Turning};
    match (first, second) {
        ('h', _) => symmetry == Oblique && matches!(second, 'l' | 'r'),
        ('f' | 'b' | 'l' | 'r', 'h') => true,
        ('f' | 'b', 'l' | 'r') => symmetry != Orthogonal,
        ('f' | 'b', 's') if symmetry == Turning => true,
        ('f' | 'b', 's') | ('l' | 'r', 'f' | 'b' | 'v') => matches!(symmetry, Diagonal | Oblique),
        _ => first == second,
    }
}

fn picks(selector: Selector, step: Step, symmetry: Symmetry) -> bool {
    let Step { files, ranks, .. } = step;
    let towards = |letter| match letter {
        'f' => ranks > 0,
        'b' => ranks < 0,
        'r' => files > 0,
        'l' => files < 0,
        _ => true,
    };
    // The step is longest along this letter's axis.
    let mainly = |letter| {
        towards(letter)
            && match letter {
                'f' | 'b' | 'v' => ranks.abs() >= files.abs(),
                _ => files.abs() >= ranks.abs(),
            }
    };
    match selector {
        // A right-handed leap goes straight, then turns right.
        ('h', Some(hand)) => {
            let turns_right = (files.signum() == ranks.signum()) == (ranks.abs() > files.abs());
            turns_right == (hand == 'r')
        }
        (side, Some('h')) => towards(side),
        (side, Some(axis)) => towards(side) && mainly(axis),
        // As in Betza's own `rlbK`, which has no forward move.
        (letter @ ('l' | 'r' | 's' | 'v'), None) if symmetry == Symmetry::Compass => {
            mainly(letter) && files.abs() != ranks.abs()
        }
        (letter, None) => mainly(letter),
    }
}
