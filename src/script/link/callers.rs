//! Remembers which line of a script made a library declare something.
//!
//! Most mistakes are found only after every script has run. One that a built-in library passed on
//! should still be shown at the designer's own line.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use rhai::NativeCallContext;

use crate::kernel::{Fault, Place};
use crate::script::explain;
use crate::script::language::Program;
use crate::script::source::catalog;

#[derive(Default)]
struct Callers {
    latest: Option<Place>,
    by_library_line: HashMap<(usize, usize), Place>,
}

thread_local! {
    static CALLERS: RefCell<Callers> = RefCell::default();
}

/// Forgets an earlier load, which in a browser has run on this same thread.
pub fn forget_callers() {
    CALLERS.take();
}

/// Notes that a library is being called from here.
pub(super) fn note(ctx: &NativeCallContext) {
    set_caller(locate(ctx));
}

/// The line that last called a library.
pub fn latest_caller() -> Option<Place> {
    CALLERS.with_borrow(|callers| callers.latest.clone())
}

pub fn set_caller(caller: Option<Place>) {
    CALLERS.with_borrow_mut(|callers| callers.latest = caller);
}

/// If `place` is in a built-in library, the line that last made it run.
pub fn caller_of(place: &Place) -> Option<Place> {
    CALLERS.with_borrow(|all| all.by_library_line.get(&key(place)).cloned())
}

fn locate(ctx: &NativeCallContext) -> Option<Place> {
    Program::of(ctx)?.place(ctx.call_position())
}

fn key(place: &Place) -> (usize, usize) {
    (Arc::as_ptr(&place.source).addr(), place.line)
}

/// The file and line from which a native function was called.
pub fn place(ctx: &NativeCallContext) -> Option<Place> {
    let place = locate(ctx)?;
    if catalog::kind_of(&place.source) == Some(catalog::Kind::Library) {
        CALLERS.with_borrow_mut(|callers| {
            let caller = callers.latest.clone()?;
            callers.by_library_line.insert(key(&place), caller)
        });
    }
    Some(place)
}

/// Moves a fault in a built-in library to the designer's call, and on to the argument at fault.
pub fn blame_caller(fault: Fault) -> Fault {
    let caller = fault.place().and_then(caller_of);
    explain::pinpoint(explain::called_from(fault, caller))
}
