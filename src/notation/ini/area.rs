//! Sets of squares on Fairy-Stockfish's largest board, and how a script says them.

use std::ops::{BitAnd, BitOr, Sub};

use crate::kernel::Side;

pub const SIDES: [Side; 2] = [Side::White, Side::Black];

/// A value for White and one for Black.
pub type Sided<T> = [T; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area(u128);

/// A board's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub files: i32,
    pub ranks: i32,
}

impl Area {
    pub const NONE: Self = Self(0);

    /// The squares whose file and rank, both from 1, pass a test.
    pub fn of(test: impl Fn(i32, i32) -> bool) -> Self {
        let squares = Size::LARGEST.squares().enumerate();
        Self(
            squares
                .filter(|&(_, (file, rank))| test(file, rank))
                .fold(0, |all, (bit, _)| all | 1 << bit),
        )
    }

    pub fn square(file: i32, rank: i32) -> Self {
        Self::of(|f, r| (f, r) == (file, rank))
    }

    pub fn has(self, file: i32, rank: i32) -> bool {
        Size::LARGEST.has(file, rank)
            && self.0 >> ((rank - 1) * Size::LARGEST.files + file - 1) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    fn squares(self) -> impl Iterator<Item = (i32, i32)> {
        Size::LARGEST.squares().filter(move |&(file, rank)| self.has(file, rank))
    }

    /// The names of its squares, as a region.
    pub fn names(self) -> String {
        let names = self.squares().map(|(file, rank)| format!("{}{rank}", file_letter(file)));
        format!("squares({:?})", names.collect::<Vec<_>>().join(" "))
    }
}

impl BitAnd for Area {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Area {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Area {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

pub fn file_letter(file: i32) -> char {
    char::from(b'a' + (file - 1) as u8)
}

/// An expression that is fit to stand beside `&` or `-`.
pub fn tight(text: &str) -> String {
    if text.contains(" | ") { format!("({text})") } else { text.into() }
}

/// A region or an edit that is one thing for White and another for Black. Either may be missing.
pub fn by_side(texts: Sided<Option<String>>, separator: &str) -> String {
    if let [Some(white), Some(black)] = &texts
        && white == black
    {
        return white.clone();
    }
    let when = |(side, text): (Side, Option<String>)| {
        Some(format!("when(side_is({:?}), {})", side.name(), text?))
    };
    SIDES.into_iter().zip(texts).filter_map(when).collect::<Vec<_>>().join(separator)
}

impl Size {
    pub const LARGEST: Self = Self { files: 12, ranks: 10 };

    pub fn squares(self) -> impl Iterator<Item = (i32, i32)> {
        (1..=self.ranks).flat_map(move |rank| (1..=self.files).map(move |file| (file, rank)))
    }

    pub fn has(self, file: i32, rank: i32) -> bool {
        (1..=self.files).contains(&file) && (1..=self.ranks).contains(&rank)
    }

    pub fn all(self) -> Area {
        Area::of(|file, rank| self.has(file, rank))
    }

    /// Turns a rank as White counts it into the rank as a side counts it, and back.
    pub fn seen_by(self, side: Side, rank: i32) -> i32 {
        if side == Side::White { rank } else { self.ranks + 1 - rank }
    }

    /// Each side's own ranks from `first` to `last`.
    pub fn own_ranks(self, first: i32, last: i32) -> Sided<Area> {
        SIDES.map(|side| {
            self.all() & Area::of(|_, rank| (first..=last).contains(&self.seen_by(side, rank)))
        })
    }

    /// The shortest way that a script has to say these squares of White's and of Black's.
    pub fn region(self, areas: Sided<Area>) -> String {
        let areas = areas.map(|area| area & self.all());
        let texts = SIDES.map(|side| self.said_by(side, areas[side.index()]));
        let is_shorter = |text: &String| text.len() <= areas[0].names().len();
        if areas[0] == areas[1]
            && (texts[0] != texts[1] || !texts[0].as_ref().is_some_and(is_shorter))
        {
            return areas[0].names();
        }
        by_side(texts, " | ")
    }

    /// Some squares as one side sees them, unless there are none.
    pub fn said_by(self, side: Side, area: Area) -> Option<String> {
        if area == self.all() {
            return Some("everywhere()".into());
        }
        let is_whole = |rank| (1..=self.files).all(|file| area.has(file, rank));
        let rest = Area::of(|file, rank| area.has(file, rank) && !is_whole(rank));
        if let Some(block) = self.block(side, area).filter(|_| !rest.is_empty()) {
            return Some(block);
        }
        let gaps = self.all() - area;
        if !rest.is_empty() && gaps.squares().count() < rest.squares().count() {
            return Some(format!("!{}", gaps.names()));
        }
        let whole: Vec<i32> =
            (1..=self.ranks).filter(|&rank| is_whole(self.seen_by(side, rank))).collect();
        let runs = whole
            .chunk_by(|a, b| a + 1 == *b)
            .map(|run| self.rank_range(run[0], run[run.len() - 1]));
        let rest =
            (!rest.is_empty()).then(|| self.part_of_a_rank(side, rest).unwrap_or(rest.names()));
        let parts: Vec<String> = runs.chain(rest).collect();
        (!parts.is_empty()).then(|| parts.join(" | "))
    }

    fn part_of_a_rank(self, side: Side, area: Area) -> Option<String> {
        let rank = area.squares().next()?.1;
        let files: Vec<String> =
            area.squares().map(|(file, _)| format!("file(\"{}\")", file_letter(file))).collect();
        let own = self.seen_by(side, rank);
        area.squares()
            .all(|square| square.1 == rank)
            .then(|| format!("{} & {}", self.rank_range(own, own), tight(&files.join(" | "))))
    }

    fn block(self, side: Side, area: Area) -> Option<String> {
        let ((left, low), (right, high)) = (area.squares().next()?, area.squares().last()?);
        let block =
            Area::of(|file, rank| (left..=right).contains(&file) && (low..=high).contains(&rank));
        let files = match (file_letter(left), file_letter(right)) {
            (left, right) if left == right => format!("file(\"{left}\")"),
            (left, right) => format!("files(\"{left}\", \"{right}\")"),
        };
        let (low, high) = (self.seen_by(side, low), self.seen_by(side, high));
        (block == area).then(|| match (high - low).abs() + 1 == self.ranks {
            true => files,
            false => format!("{files} & {}", self.rank_range(low.min(high), low.max(high))),
        })
    }

    /// Ranks in the far half count from the far edge, so that they stay right when the board is resized.
    fn rank_range(self, first: i32, last: i32) -> String {
        let number = |rank| {
            if rank * 2 > self.ranks + 1 && first > 1 { rank - self.ranks - 1 } else { rank }
        };
        match first == last {
            true => format!("rank({})", number(first)),
            false => format!("ranks({}, {})", number(first), number(last)),
        }
    }
}
