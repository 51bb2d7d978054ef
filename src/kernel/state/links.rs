//! The ties between squares that a position has.

use super::data::{State, mix};
use super::schema::{LinkKind, plane};
use crate::fault::Result;
use crate::kernel::board::Square;

/// A tie from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Link {
    pub kind: LinkKind,
    pub from: Square,
    pub to: Square,
}

impl Link {
    /// The link as one word of a state's block. Fleeting ones sort last.
    fn packed(self) -> u64 {
        let (from, to) = (self.from.index() as u64, self.to.index() as u64);
        u64::from(self.kind.fleeting) << 48 | u64::from(self.kind.plane) << 32 | from << 16 | to
    }

    fn unpacked(word: u64) -> Self {
        let square = |shift: u32| Square::new(usize::from((word >> shift) as u16));
        let kind = LinkKind { plane: (word >> 32) as u16, fleeting: word >> 48 != 0 };
        Self { kind, from: square(16), to: square(0) }
    }
}

impl State {
    #[inline]
    pub fn all_links(&self) -> impl DoubleEndedIterator<Item = Link> + ExactSizeIterator {
        self.block[self.layout.links..].iter().map(|&word| Link::unpacked(word))
    }

    pub fn links(&self, kind: LinkKind) -> impl Iterator<Item = Link> {
        self.all_links().filter(move |link| link.kind == kind)
    }

    pub fn add_link(&mut self, link: Link) -> Result<()> {
        Self::check_heap(self.all_links().len() + 1, "links")?;
        if let Err(index) = self.block[self.layout.links..].binary_search(&link.packed()) {
            self.block.insert(self.layout.links + index, link.packed());
            self.fields_key ^= mix(!link.packed());
            self.show_link(link, true);
        }
        Ok(())
    }

    #[inline(never)]
    pub fn remove_links(&mut self, is_gone: impl Fn(Link) -> bool) {
        for index in (self.layout.links..self.block.len()).rev() {
            if is_gone(Link::unpacked(self.block[index])) {
                let word = self.block.remove(index);
                self.fields_key ^= mix(!word);
                self.show_link(Link::unpacked(word), false);
            }
        }
        // One that is left may share a square with one that is gone.
        for index in self.layout.links..self.block.len() {
            self.show_link(Link::unpacked(self.block[index]), true);
        }
    }

    #[inline(always)]
    fn show_link(&mut self, Link { kind, from, to }: Link, is_there: bool) {
        self.set_bit(kind.plane.into(), from, is_there);
        self.set_bit(plane::LINKED, from, is_there);
        self.set_bit(plane::LINKED, to, is_there);
    }

    #[inline(always)]
    pub(in crate::kernel) fn has_fleeting_links(&self) -> bool {
        self.all_links().next_back().is_some_and(|link| link.kind.fleeting)
    }

    #[inline(always)]
    pub(in crate::kernel) fn end_fleeting_links(&mut self) {
        if self.has_fleeting_links() {
            self.remove_links(|link| link.kind.fleeting);
        }
    }
}
