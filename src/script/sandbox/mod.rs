//! Contains a script: it limits its steps, memory, stack and time, and gives it no way out.
//!
//! Start with `limits.rs` for the figures, and with [`engine`] for what is switched off in Rhai.
//! Whatever runs script code does so inside [`metered`], and a load also inside [`supervised`].

mod budget;
mod growth;
pub mod interrupt;
pub mod limits;
mod output;
mod parsing;
mod standard;
#[cfg(test)]
mod tests;
mod values;
mod watchdog;

use rhai::{Dynamic, Engine, EvalAltResult, OptimizationLevel, Position};

pub use budget::charge;
pub(super) use budget::{Stop, depth, metered, refund};
use output::print;
pub use output::{capture, on_print};
pub(super) use parsing::{Unparsed, compile};
pub(super) use values::{check_length, check_size, weigh};
pub(super) use watchdog::supervised;
pub use watchdog::watch;

use crate::kernel::Fault;

/// The result of a native function that a script calls.
pub type Raised<T> = Result<T, Box<EvalAltResult>>;

/// Carries a fault through Rhai. Unless it has a place, it gets that of the call.
pub fn raise(fault: Fault) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(Dynamic::from(fault), Position::NONE).into()
}

/// An engine with the limits, and with the safe part of Rhai's standard library.
pub(super) fn engine() -> Engine {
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
    engine.on_parse_token(|token, position, _| parsing::admit(token, position));
    standard::register(&mut engine);
    growth::register(&mut engine);
    engine
}
