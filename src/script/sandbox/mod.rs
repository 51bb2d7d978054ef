//! The one Rhai engine that runs every script, and the limits that contain it.

mod budget;
mod growth;
pub mod limits;
mod output;
mod parsing;
mod standard;
#[cfg(test)]
mod tests;
mod values;
mod watchdog;

use std::sync::LazyLock;

use rhai::{Dynamic, Engine, OptimizationLevel};

pub use budget::charge;
pub(super) use budget::{Stop, depth, metered, refund};
use output::print;
pub use output::{capture, on_print};
pub(super) use parsing::{Unparsed, compile};
pub(super) use values::{check_length, check_size, weigh};
pub(super) use watchdog::supervised;
pub use watchdog::watch;

use super::{GameHandle, api, link, load};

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
