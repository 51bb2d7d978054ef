//! The one Rhai engine that runs every script, and the limits that contain it.

mod budget;
mod growth;
pub mod limits;
mod memory;
mod output;
mod parsing;
mod standard;
#[cfg(test)]
mod tests;
mod values;
mod watchdog;

use std::sync::LazyLock;
use std::thread::{self, JoinHandle};

use rhai::{Dynamic, Engine, OptimizationLevel};

pub use budget::charge;
pub(super) use budget::{Stop, depth, metered, refund};
pub use memory::CountingAllocator;
use output::print;
pub use output::{capture, on_print};
pub(super) use parsing::{Unparsed, compile};
pub(super) use values::{check_length, check_size, weigh};
pub(super) use watchdog::supervised;
pub use watchdog::watch;

use super::{GameHandle, api, link, load};
use crate::kernel::{Fault, Result};

/// The stack that a thread needs to run any script.
///
/// It has room for [`limits::STACK_BYTES`], for the kernel's own rules that wait for one another, and
/// for one walk through the deepest value or expression at the bottom of both.
pub const STACK_SIZE: usize = 16 << 20;

/// Starts a thread that may run scripts.
pub fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>> {
    let thread = thread::Builder::new().name(name.into()).stack_size(STACK_SIZE);
    thread.spawn(work).map_err(|error| Fault::new(format!("cannot start a thread: {error}")))
}

/// Runs `work` on a stack that is large enough for any script, and waits for it.
pub fn with_big_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_SIZE);
        let running = thread.spawn_scoped(scope, work).expect("the system can start a thread");
        running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// The engine holds no state: what a load or a call needs belongs to its thread.
pub(super) fn engine() -> &'static Engine {
    static ENGINE: LazyLock<Engine> = LazyLock::new(build);
    &ENGINE
}

pub(super) fn build() -> Engine {
    // A raw engine has no module resolver; `link` deals with every `import` before a script runs.
    let mut engine = Engine::new_raw();
    engine
        // The optimizer runs outside every limit, and does not speed up closures.
        .set_optimization_level(OptimizationLevel::None)
        .set_strict_variables(true)
        .set_fail_on_invalid_map_property(true)
        .set_max_expr_depths(parsing::LEVELS, parsing::LEVELS)
        .set_max_call_levels(limits::CALL_DEPTH)
        .set_max_variables(limits::VARIABLES)
        .set_max_functions(limits::FUNCTIONS)
        // The cache of strings is behind a lock that threads would fight over.
        .set_max_strings_interned(0)
        .disable_symbol("eval")
        // A caught error would leave a rule half declared, or an action half played.
        .disable_symbol("try")
        .on_progress(|_| budget::spend(1).map(Dynamic::from))
        .on_print(print)
        .on_debug(|text, _, _| print(text));
    #[expect(deprecated, reason = "Rhai marks its less stable API so; the version is pinned")]
    engine.on_var(|name, index, _| {
        Ok((index == 0 && name == "game").then(|| Dynamic::from(GameHandle)))
    });
    #[expect(deprecated, reason = "as above")]
    engine.on_parse_token(|token, position, _| parsing::admit(token, position));
    standard::register(&mut engine);
    growth::register(&mut engine);
    link::register(&mut engine);
    load::register(&mut engine);
    api::register(&mut engine);
    engine
}
