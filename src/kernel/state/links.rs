//! The ties between squares that a position has.

use std::ops::Deref;

use super::schema::LinkKind;
use crate::kernel::board::Square;

/// A tie from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Link {
    pub kind: LinkKind,
    pub from: Square,
    pub to: Square,
}

/// They are kept sorted, so that equal states have equal lists.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Links {
    list: Vec<Link>,
    summary: Summary,
}

/// Every action asks after links, and few concern any. This answers most of them without a search.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Summary {
    /// A [`bit`] for each square that a link starts or ends on, and for each kind.
    squares: u64,
    kinds: u64,
    has_fleeting: bool,
}

fn bit(index: usize) -> u64 {
    1 << (index % 64)
}

impl Summary {
    fn with(self, link: &Link) -> Self {
        Self {
            squares: self.squares | bit(link.from.index()) | bit(link.to.index()),
            kinds: self.kinds | bit(link.kind.index()),
            has_fleeting: self.has_fleeting || link.kind.fleeting,
        }
    }
}

impl Deref for Links {
    type Target = [Link];
    fn deref(&self) -> &[Link] {
        &self.list
    }
}

impl Links {
    #[inline]
    pub fn of_kind(&self, kind: LinkKind) -> impl Iterator<Item = Link> {
        let some = if self.summary.kinds & bit(kind.index()) == 0 { &[] } else { &self.list[..] };
        some.iter().copied().filter(move |link| link.kind == kind)
    }

    /// Whether any starts or ends on a square.
    #[inline]
    pub fn touch(&self, square: Square) -> bool {
        self.summary.squares & bit(square.index()) != 0
            && self.iter().any(|link| link.from == square || link.to == square)
    }

    pub fn has_fleeting(&self) -> bool {
        self.summary.has_fleeting
    }

    pub fn insert(&mut self, link: Link) {
        if let Err(index) = self.list.binary_search(&link) {
            self.list.insert(index, link);
            self.summary = self.summary.with(&link);
        }
    }

    #[inline(never)]
    pub fn retain(&mut self, keep: impl FnMut(&Link) -> bool) {
        self.list.retain(keep);
        self.summary = self.iter().fold(Summary::default(), Summary::with);
    }

    #[inline]
    pub fn end_fleeting(&mut self) {
        if self.has_fleeting() {
            self.retain(|link| !link.kind.fleeting);
        }
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.list.clone_from(&other.list);
        self.summary = other.summary;
    }
}
