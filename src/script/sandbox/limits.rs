//! Every limit on a script. `docs/limits.md` states the same figures.

use std::time::Duration;

/// What a run of script code may use.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub steps: u64,
    pub bytes: usize,
}

/// For loading a variant, with all its parents and modifiers, or for a line at the prompt.
pub const LOAD: Budget = Budget { steps: 10_000_000, bytes: 128 << 20 };
/// For one call of a closure, with every closure that it sets off. Every thread may be in one.
pub const CALL: Budget = Budget { steps: 2_000_000, bytes: 32 << 20 };
/// A backstop for scripts whose steps are few but slow.
pub const TIME: Duration = Duration::from_secs(4);
/// When work that cannot be stopped is given up.
pub const LAST_RESORT: Duration = Duration::from_secs(9);
/// The memory that such work is refused, which ends the program.
pub const LAST_RESORT_BYTES: usize = 1 << 30;
/// The stack that a script may use. Calls and nesting multiply, so their own limits do not bound it.
pub const STACK_BYTES: usize = 6 << 20;

pub const FILE_BYTES: usize = 1 << 20;
pub const PACKED_BYTES: usize = 8 << 20;
pub const PICTURE_BYTES: usize = 128 << 10;
/// Times that one variant imports or extends a user's file.
pub const FILES: usize = 200;
/// Lines in one variant. Rhai counts to 65,535.
pub const LINES: usize = 60_000;

pub const OPTIONS: usize = 200;

pub const STRING_BYTES: usize = 1 << 20;
/// Items in an array or a map, with those of the arrays and maps inside it.
pub const ITEMS: usize = 100_000;
pub const VARIABLES: usize = 2_000;
/// Functions and closures in one file.
pub const FUNCTIONS: usize = 2_000;
/// Functions that call functions.
pub const CALL_DEPTH: usize = 100;
/// Closures that set off closures, as in looking ahead.
pub const CLOSURE_DEPTH: u32 = 32;
/// Brackets within brackets, and values within values.
pub const NESTING: usize = 200;
/// Operators in one expression, each of which makes its tree one level deeper.
pub const OPERATORS: usize = 1_000;
/// Lines of `print` that are kept from one load or one line at the prompt.
pub const PRINTED_LINES: usize = 1_000;
