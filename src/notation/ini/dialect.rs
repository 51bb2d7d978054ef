//! Fairy-Stockfish's dialect of Betza's notation, and the same moves in ours.

use std::collections::BTreeSet;

use crate::kernel::{Fault, Result};
use crate::notation::betza;

/// Files to the right and ranks forward.
pub type Leap = (i32, i32);

/// Each atom that is one leap, with its longer side first.
const ATOMS: [(char, Leap); 11] = [
    ('W', (1, 0)),
    ('F', (1, 1)),
    ('D', (2, 0)),
    ('N', (2, 1)),
    ('A', (2, 2)),
    ('H', (3, 0)),
    ('C', (3, 1)),
    ('L', (3, 1)),
    ('Z', (3, 2)),
    ('J', (3, 2)),
    ('G', (3, 3)),
];
const MODIFIERS: &str = "mcpgnie";
const VERTICAL: &str = "fbvh";
const HORIZONTAL: &str = "rlsh";

/// One atom with its modifiers.
pub struct Term {
    written: String,
    modifiers: String,
    /// The letters of its directions.
    heading: String,
    /// `K`, or one of [`ATOMS`].
    atom: char,
    /// The most leaps in a line, with 0 for no limit.
    range: u32,
    pub leaps: BTreeSet<Leap>,
}

pub fn check_spelling(text: &str) -> Result<()> {
    split(text).map(drop)
}

/// The terms of a string, unless one is beyond what Fairy-Stockfish plays.
pub fn read(text: &str) -> Result<Vec<Term>> {
    let terms = split(text)?;
    for (index, term) in terms.iter().enumerate() {
        if let Some(other) = terms[..index].iter().find(|other| other.is_mixed_up_with(term)) {
            let (one, other) = (&other.written, &term.written);
            return Err(Fault::new(format!(
                "Fairy-Stockfish mixes up the moves `{one}` and `{other}` of one piece"
            )));
        }
    }
    match terms.iter().find(|term| !term.is_played()) {
        Some(term) => {
            Err(Fault::new(format!("Fairy-Stockfish has no rule for the move `{}`", term.written))
                .with_help("a script can have it: see `game.piece`"))
        }
        None => Ok(terms),
    }
}

fn split(text: &str) -> Result<Vec<Term>> {
    let (mut terms, mut prefix) = (Vec::new(), String::new());
    let mut signs = text.chars().filter(|sign| !sign.is_whitespace()).peekable();
    while let Some(sign) = signs.next() {
        if [MODIFIERS, VERTICAL, HORIZONTAL].concat().contains(sign) {
            prefix.push(sign);
            continue;
        }
        let (atom, usual) = match sign {
            'R' => ('W', 0),
            'B' => ('F', 0),
            'Q' => ('K', 0),
            _ if sign == 'K' || ATOMS.iter().any(|&(atom, _)| atom == sign) => (sign, 1),
            _ => return Err(Fault::new(format!("`{sign}` has no meaning in the moves `{text}`"))),
        };
        let suffix = signs.next_if(|&next| next == sign || next.is_ascii_digit());
        let range = suffix.map_or(usual, |suffix| suffix.to_digit(10).unwrap_or(0));
        let written = prefix.chars().chain([sign]).chain(suffix).collect();
        let leaps = leaps(atom, &pair_up(&prefix));
        let (modifiers, heading) =
            std::mem::take(&mut prefix).chars().partition(|&it| MODIFIERS.contains(it));
        terms.push(Term { written, modifiers, heading, atom, range, leaps });
    }
    match prefix.is_empty() {
        true => Ok(terms),
        false => Err(Fault::new(format!(
            "the moves `{text}` end in `{prefix}`, which needs a capital letter after it"
        ))),
    }
}

/// The directions of a prefix as pairs of letters. One that stands alone counts as doubled.
fn pair_up(prefix: &str) -> Vec<[char; 2]> {
    let (mut pairs, mut signs) = (Vec::new(), prefix.chars().peekable());
    while let Some(first) = signs.find(|&sign| !MODIFIERS.contains(sign)) {
        let crosses = |a, b| VERTICAL.contains(a) && HORIZONTAL.contains(b);
        let second =
            signs.next_if(|&next| next == first || crosses(first, next) || crosses(next, first));
        pairs.push([first, second.unwrap_or(first)]);
    }
    pairs
}

fn parts(atom: char) -> impl Iterator<Item = (char, Leap)> {
    ATOMS
        .into_iter()
        .filter(move |&(letter, _)| letter == atom || atom == 'K' && "WF".contains(letter))
}

fn leaps(atom: char, directions: &[[char; 2]]) -> BTreeSet<Leap> {
    let mut leaps = BTreeSet::new();
    for (_, (long, short)) in parts(atom) {
        // On a rank or a file, `fs` is forward and sideways, and not something between the two.
        let is_split = atom != 'K' && short == 0;
        let pairs = directions
            .iter()
            .flat_map(|&[a, b]| if is_split { [[a, a], [b, b]] } else { [[a, b]; 2] });
        let pairs: Vec<[char; 2]> = pairs.collect();
        for (right, forward) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let (across, along) =
                (if right > 0 { 'r' } else { 'l' }, if forward > 0 { 'f' } else { 'b' });
            let (narrow_hand, wide_hand) = if right == forward { ('r', 'l') } else { ('l', 'r') };
            let narrow =
                [[along, along], ['v', 'v'], [across, along], [across, 'v'], ['h', narrow_hand]];
            let wide =
                [[across, across], ['s', 's'], [along, across], [along, 's'], ['h', wide_hand]];
            for (names, leap) in
                [(narrow, (short * right, long * forward)), (wide, (long * right, short * forward))]
            {
                let is_named = |pair: &[char; 2]| {
                    names.contains(pair) || [[along, 'h'], [across, 'h']].contains(pair)
                };
                if pairs.is_empty() || pairs.iter().any(is_named) {
                    leaps.insert(leap);
                }
            }
        }
    }
    leaps
}

/// The leaps that our own notation means by a string.
fn our_leaps(text: &str) -> BTreeSet<Leap> {
    let paths = betza::parse(text).map(|moves| moves.gait.paths).unwrap_or_default();
    paths
        .iter()
        .map(|path| (path.legs[0].step.files.into(), path.legs[0].step.ranks.into()))
        .collect()
}

impl Term {
    fn has(&self, modifier: char) -> bool {
        self.modifiers.contains(modifier)
    }

    pub fn moves(&self) -> bool {
        self.has('m') || !self.has('c')
    }

    pub fn captures(&self) -> bool {
        self.has('c') || !self.has('m')
    }

    pub fn is_initial(&self) -> bool {
        self.has('i')
    }

    pub fn hops(&self) -> bool {
        self.has('p') || self.has('g')
    }

    /// Fairy-Stockfish keeps one range for each direction, and one set of lines for slides and hops together.
    fn is_mixed_up_with(&self, other: &Self) -> bool {
        let rides = |term: &Self| term.hops() || term.range != 1;
        let share_a_use = self.moves() && other.moves() || self.captures() && other.captures();
        if !rides(self) || !rides(other) || !share_a_use || self.is_initial() != other.is_initial()
        {
            return false;
        } else if self.hops() == other.hops() {
            let is_alike = (self.range, self.has('g')) == (other.range, other.has('g'));
            return !is_alike && !self.leaps.is_disjoint(&other.leaps);
        }
        let lines = |term: &Self| {
            term.leaps
                .iter()
                .flat_map(|&(a, b)| [(a, b), (-a, -b), (a, -b), (-a, b)])
                .collect::<BTreeSet<_>>()
        };
        let is_limited = self.range > 1 || other.range > 1;
        let mut shared = lines(self).into_iter().filter(|leap| lines(other).contains(leap));
        shared.any(|leap| is_limited || self.leaps.contains(&leap) != other.leaps.contains(&leap))
    }

    fn is_played(&self) -> bool {
        match (self.hops(), self.range, self.has('n')) {
            (true, range, is_lame) => "WFK".contains(self.atom) && range <= 2 && !is_lame,
            (false, 1, true) => "NADZJ".contains(self.atom),
            (false, 1, false) => true,
            (false, _, is_lame) => "WFKN".contains(self.atom) && !is_lame,
        }
    }

    /// The term in our notation, for some of its leaps. `only` is `m`, `c` or nothing.
    pub fn spell(&self, leaps: &BTreeSet<Leap>, only: &str) -> String {
        let is_adjacent_hop = self.hops() && self.range == 2;
        let is_grasshopper = self.has('g') || self.written.ends_with('1');
        let way = match (self.hops(), self.has('n')) {
            (true, _) if is_adjacent_hop => "j",
            (true, _) if is_grasshopper => "g",
            (true, _) => "p",
            (false, true) => "n",
            (false, false) => "",
        };
        let word = |heading: &str, atom: char| {
            let slider = match atom {
                'W' => "R".into(),
                'F' => "B".into(),
                'K' => "Q".into(),
                _ => format!("{atom}{atom}"),
            };
            let body = match self.range {
                _ if is_adjacent_hop => if atom == 'W' { "D" } else { "A" }.into(),
                range if range == 0 || self.hops() => slider,
                1 => atom.into(),
                range => format!("{atom}{range}"),
            };
            format!("{heading}{only}{way}{body}")
        };
        if our_leaps(&format!("{}{}", self.heading, self.atom)) == *leaps
            && !(is_adjacent_hop && self.atom == 'K')
        {
            return word(&self.heading, self.atom);
        }
        let (mut left, mut text) = (leaps.clone(), String::new());
        for (atom, _) in parts(self.atom) {
            for heading in betza::HEADINGS {
                let meant = our_leaps(&format!("{heading}{atom}"));
                if !meant.is_empty() && meant.is_subset(&left) {
                    text += &word(heading, atom);
                    left = &left - &meant;
                }
            }
        }
        text
    }

    /// The whole term in our notation.
    pub fn ours(&self) -> String {
        self.spell(
            &self.leaps,
            if !self.captures() {
                "m"
            } else if !self.moves() {
                "c"
            } else {
                ""
            },
        )
    }
}
