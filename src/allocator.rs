//! Counts the memory that each thread holds, so that a script's share can be limited.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;

/// The bytes that a thread has ever allocated and freed. Either may wrap around.
struct Tally {
    allocated: Cell<isize>,
    freed: Cell<isize>,
    /// What it may hold before it is refused more.
    cap: Cell<isize>,
}

thread_local! {
    static TALLY: Tally = const {
        Tally { allocated: Cell::new(0), freed: Cell::new(0), cap: Cell::new(isize::MAX) }
    };
}

/// The system allocator, with a count for each thread.
///
/// A program that runs scripts it does not trust should make this its `#[global_allocator]`.
/// Without it, steps, time and the size of each value are still limited, but a script's total
/// memory is not.
pub struct CountingAllocator;

impl CountingAllocator {
    /// Has threads share a few heaps. Otherwise glibc reserves 64 MiB of addresses for each thread,
    /// and a server has one for each game. It must come before the first thread.
    pub(crate) fn share_heaps() {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: this sets a number in the allocator, under the allocator's own lock.
        unsafe {
            libc::mallopt(libc::M_ARENA_MAX, 16);
        }
    }
}

/// The bytes that this thread has allocated, less those it has freed.
#[inline]
pub fn held() -> isize {
    TALLY.with(|tally| tally.allocated.get().wrapping_sub(tally.freed.get()))
}

/// The bytes that this thread has ever allocated, which measures how much it has copied.
#[inline]
pub fn allocated() -> isize {
    TALLY.with(|tally| tally.allocated.get())
}

/// Refuses this thread any memory with which it would hold more than `cap`.
///
/// A refusal ends the program, as running out of memory does. It keeps native code that checks no
/// limit from taking all the machine's memory first.
#[inline]
pub fn set_cap(cap: isize) {
    TALLY.with(|tally| tally.cap.set(cap));
}

/// Counts a change in what this thread holds, or returns false if that would pass its cap.
#[inline]
fn count(allocated: usize, freed: usize) -> bool {
    TALLY.with(|tally| {
        let allocated_in_all = tally.allocated.get().wrapping_add_unsigned(allocated);
        let freed_in_all = tally.freed.get().wrapping_add_unsigned(freed);
        if allocated > freed && allocated_in_all.wrapping_sub(freed_in_all) > tally.cap.get() {
            return false;
        }
        tally.allocated.set(allocated_in_all);
        tally.freed.set(freed_in_all);
        true
    })
}

// SAFETY: every call goes to `System` unchanged, or fails with a null pointer. The tally needs no
// initialiser and has no destructor, so using it neither allocates nor fails while a thread exits.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if count(layout.size(), 0) { unsafe { System.alloc(layout) } } else { ptr::null_mut() }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if count(layout.size(), 0) {
            unsafe { System.alloc_zeroed(layout) }
        } else {
            ptr::null_mut()
        }
    }

    #[inline]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(0, layout.size());
        unsafe { System.dealloc(pointer, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if count(size, layout.size()) {
            unsafe { System.realloc(pointer, layout, size) }
        } else {
            ptr::null_mut()
        }
    }
}

#[cfg(test)]
#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;
