//! The part of Rhai's standard library that scripts get. Functions that could run away are
//! replaced.

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage, BasicMathPackage,
    BasicStringPackage, LogicPackage, MoreStringPackage, Package,
};
use rhai::{Array, Dynamic, Engine, FnPtr, FuncRegistration, Map, NativeCallContext};

use super::values::Writer;
use super::{Raised, raise};
use crate::kernel::Fault;

/// This leaves out the clock, `sleep`, `exit`, reflection, JSON, blobs and bit fields.
pub fn register(engine: &mut Engine) {
    ArithmeticPackage::new().register_into_engine(engine);
    LogicPackage::new().register_into_engine(engine);
    BasicMathPackage::new().register_into_engine(engine);
    BasicIteratorPackage::new().register_into_engine(engine);
    BasicStringPackage::new().register_into_engine(engine);
    MoreStringPackage::new().register_into_engine(engine);
    BasicArrayPackage::new().register_into_engine(engine);
    BasicMapPackage::new().register_into_engine(engine);

    changing("dedup").register_into_engine(engine, dedup);
    register_sorting(engine);
    register_printing(engine);
}

/// Registers a function that changes its first argument, and so refuses a constant.
pub(super) fn changing(name: &str) -> FuncRegistration {
    FuncRegistration::new(name).with_purity(false)
}

fn register_sorting(engine: &mut Engine) {
    type Context<'a> = NativeCallContext<'a>;
    for (sort, order) in [("sort", "order"), ("sort_by", "order_by")] {
        changing(sort).register_into_engine(
            engine,
            |ctx: Context, array: &mut Array, by: FnPtr| {
                sorted_by(&ctx, array, &by).map(|sorted| *array = sorted)
            },
        );
        engine.register_fn(order, |ctx: Context, array: &mut Array, by: FnPtr| {
            sorted_by(&ctx, array, &by)
        });
    }
    for (sort, order, operator) in [("sort", "order", "<"), ("sort_desc", "order_desc", ">")] {
        let plainly = move |ctx: Context, array: &mut Array| -> Raised<Array> {
            sorted(array, &|a, b| ctx.call_native_fn(operator, (a.clone(), b.clone())))
        };
        changing(sort).register_into_engine(engine, move |ctx: Context, array: &mut Array| {
            plainly(ctx, array).map(|sorted| *array = sorted)
        });
        engine.register_fn(order, plainly);
    }
}

fn register_printing(engine: &mut Engine) {
    for name in ["print", "debug", "to_string", "to_debug"] {
        engine.register_fn(name, |ctx: NativeCallContext, array: &mut Array| {
            Writer::array(&ctx, array)
        });
        engine.register_fn(name, |ctx: NativeCallContext, map: &mut Map| Writer::map(&ctx, map));
        // Rhai's name for a closure differs from run to run, which would be a source of chance.
        engine.register_fn(name, |_: &mut FnPtr| "closure");
    }
    engine.register_fn("to_json", |_: &mut Map| -> Raised<()> {
        Err(raise(Fault::new("scripts cannot use `to_json`")))
    });
}

/// This replaces Rhai's version, which swallows the callback's errors.
fn dedup(ctx: NativeCallContext, array: &mut Array, same: FnPtr) -> Raised<()> {
    let mut kept = Array::new();
    for item in array.iter() {
        match kept.last() {
            Some(last) if same.call_within_context(&ctx, (last.clone(), item.clone()))? => {}
            _ => kept.push(item.clone()),
        }
    }
    *array = kept;
    Ok(())
}

fn sorted_by(ctx: &NativeCallContext, items: &[Dynamic], order: &FnPtr) -> Raised<Array> {
    sorted(items, &|a, b| {
        let answer = order.call_raw(ctx, None, [a.clone(), b.clone()])?;
        answer.as_int().map(|sign| sign < 0).or(answer.as_bool()).map_err(|_| {
            let fault = Fault::new("a closure that sorts must give a number, `true` or `false`");
            raise(fault.with_help("for rising order, write `|a, b| a - b`"))
        })
    })
}

/// A stable merge sort. Rhai's own swallows errors, and panics if the order contradicts itself.
fn sorted(
    items: &[Dynamic],
    precedes: &impl Fn(&Dynamic, &Dynamic) -> Raised<bool>,
) -> Raised<Array> {
    if items.len() <= 1 {
        return Ok(items.to_vec());
    }
    let (left, right) = items.split_at(items.len() / 2);
    let mut left = sorted(left, precedes)?.into_iter().peekable();
    let mut right = sorted(right, precedes)?.into_iter().peekable();
    let mut merged = Array::with_capacity(items.len());
    while let (Some(a), Some(b)) = (left.peek(), right.peek()) {
        merged.extend(if precedes(b, a)? { right.next() } else { left.next() });
    }
    merged.extend(left.chain(right));
    Ok(merged)
}
