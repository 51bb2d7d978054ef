//! Calls of native functions that the linker puts into a script.

use std::sync::LazyLock;

use rhai::{Dynamic, Engine, Expr, FnCallExpr, NativeCallContext, Position, Stmt, StmtBlock};

use super::callers;
use crate::script::sandbox::{self, Raised, raise};

const ENTERING_LIBRARY: &str = "_entering_library";
const WEIGHED: &str = "_weighed";
const CHECKED: &str = "_checked";
const GROWN: &str = "_grown";

/// The steps that Rhai counts for what [`check_size`] and [`check_length_after`] put in.
const CHECKED_STEPS: u64 = 2;
const GROWN_STEPS: u64 = 5;

pub fn register(engine: &mut Engine) {
    engine.register_fn(ENTERING_LIBRARY, |ctx: NativeCallContext| callers::note(&ctx));
    engine.register_fn(WEIGHED, |value: Dynamic| -> Raised<Dynamic> {
        sandbox::weigh(&value).map_err(raise)?;
        Ok(value)
    });
    engine.register_fn(CHECKED, |value: Dynamic| -> Raised<Dynamic> {
        sandbox::refund(CHECKED_STEPS);
        sandbox::check_size(&value).map_err(raise)?;
        Ok(value)
    });
    engine.register_fn(GROWN, |value: &mut Dynamic| {
        sandbox::refund(GROWN_STEPS);
        sandbox::check_length(value).map_err(raise)
    });
}

/// A call of one of these functions. Only Rhai's parser can work out the hash by which it is found.
fn call_of(name: &str, argument: Option<Expr>) -> Box<FnCallExpr> {
    static CALLS: LazyLock<Vec<Stmt>> = LazyLock::new(|| {
        let text = format!("{ENTERING_LIBRARY}(); {WEIGHED}(0); {CHECKED}(0); {GROWN}(0)");
        // The sandbox's engine may be out of budget.
        Engine::new_raw().compile(text).expect("these are plain calls").statements().to_vec()
    });
    let call = CALLS.iter().find_map(|statement| match statement {
        Stmt::FnCall(call, _) if call.name == name => Some(call.clone()),
        _ => None,
    });
    let mut call = call.expect("each function is called above");
    call.args = argument.into_iter().collect();
    call
}

/// A statement that notes `position` as the caller of the library function that follows it.
pub(super) fn entering_library(position: Position) -> Stmt {
    Stmt::FnCall(call_of(ENTERING_LIBRARY, None), position)
}

/// Has a value weighed before Rhai does something with it that checks no limit.
pub(super) fn weigh(expr: &mut Expr) {
    wrap(expr, WEIGHED);
}

/// Has the size of a value checked, because it is newly built or is about to be put into another.
pub(super) fn check_size(expr: &mut Expr) {
    wrap(expr, CHECKED);
}

fn wrap(expr: &mut Expr, function: &str) {
    match expr {
        Expr::StringConstant(..) | Expr::IntegerConstant(..) | Expr::BoolConstant(..) => {}
        Expr::FnCall(call, _) if call.name == function => {}
        _ => {
            let position = expr.start_position();
            *expr = Expr::FnCall(call_of(function, Some(expr.take())), position);
        }
    }
}

/// Has the length of `variable` checked after an assignment that may have made it longer.
pub(super) fn check_length_after(assignment: &mut Stmt, variable: Expr) {
    let position = variable.position();
    let both = [assignment.take(), Stmt::FnCall(call_of(GROWN, Some(variable)), position)];
    *assignment = Stmt::Expr(Expr::Stmt(StmtBlock::new(both, position, position).into()).into());
}
