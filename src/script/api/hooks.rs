//! Closures as parts of rules.

use std::sync::Arc;

use rhai::Dynamic;
use smallvec::{SmallVec, smallvec};

use super::args::{Args, Declared, FromScript};
use super::handle::PositionHandle;
use super::inquiry::{self, Inquiry};
use super::uses;
use super::values::{ActionValue, square_value};
use crate::kernel::{
    Command, Condition, Context, Edit, Fault, Hook, Number, Position, Region, Result, Side,
    Squares, Uses,
};
use crate::notation::declared::{Reader, Reading, Translator};
use crate::script::Closure;

fn check_arity(closure: &Closure) -> Result<()> {
    if !(1..=3).contains(&closure.arity()) {
        return Err(Fault::new(format!(
            "a rule's closure has 1 to 3 parameters, not {}",
            closure.arity()
        ))
        .with_help("write `|pos|`, `|pos, action|` or `|pos, from, to|`")
        .at(closure.place()));
    }
    Ok(())
}

/// The arguments for a closure, with a gap where the position goes.
fn arguments(closure: &Closure, context: &Context<'_>) -> SmallVec<[Dynamic; 3]> {
    let square = |square| square_value(context.position, square);
    match closure.arity() {
        1 => smallvec![Dynamic::UNIT],
        2 => {
            smallvec![Dynamic::UNIT, ActionValue::of(context).map_or(Dynamic::UNIT, Dynamic::from)]
        }
        _ => smallvec![
            Dynamic::UNIT,
            square(context.action.and_then(|action| action.from())),
            square(context.action.and_then(|action| action.to())),
        ],
    }
}

fn call(
    closure: &Closure,
    handle: PositionHandle,
    mut arguments: SmallVec<[Dynamic; 3]>,
) -> Result<Dynamic> {
    arguments[0] = handle.into();
    closure.call(&mut arguments)
}

/// A closure that answers a question; `read` makes sense of its answer.
pub fn query<T: 'static>(
    closure: Closure,
    read: fn(Dynamic, &Context<'_>) -> Result<T>,
) -> Result<Hook<T>> {
    check_arity(&closure)?;
    Ok(Hook::question(uses::of(&closure), move |context| {
        let answer = ask(&closure, context, None)?;
        read(answer, context).map_err(|fault| fault.at(closure.place()))
    }))
}

/// A closure that stands for a condition.
pub fn condition(closure: Closure) -> Result<Hook<bool>> {
    let mut hook = query(closure.clone(), |answer, context| truth(answer, context, None))?;
    let in_ending = Some(Hook::question(Uses::clone(&hook.uses), move |context| {
        inquiry::judge(context, closure.arity() > 1, |context, inquiry| {
            let answer = ask(&closure, context, inquiry.clone())?;
            truth(answer, context, inquiry.as_deref()).map_err(|fault| fault.at(closure.place()))
        })
    }));
    Arc::make_mut(&mut hook.uses).in_ending = in_ending;
    Ok(hook)
}

fn ask(closure: &Closure, context: &Context<'_>, inquiry: Option<Arc<Inquiry>>) -> Result<Dynamic> {
    PositionHandle::showing(context, |handle| {
        let mut handle = handle.clone();
        handle.inquiry = inquiry;
        call(closure, handle, arguments(closure, context))
    })
}

pub fn command(closure: Closure) -> Result<Command> {
    check_arity(&closure)?;
    Ok(Command::new(uses::of(&closure), move |position, side| {
        let arguments = arguments(&closure, &Context::new(position, side));
        let answer = PositionHandle::changing(position, side, |handle| {
            call(&closure, handle.clone(), arguments)
        })?;
        // `|pos| remove(target())` would otherwise do nothing, and say nothing.
        let is_edit = Dynamic::is::<Declared<Edit>>;
        if is_edit(&answer) || answer.as_array_ref().is_ok_and(|list| list.iter().any(is_edit)) {
            position.rules().bind_edit(plain(answer)?)?.apply(position, side)?;
        }
        Ok(())
    }))
}

pub fn reader(closure: Closure) -> Reader {
    let read = move |position: &mut Position, text: &str| {
        let arguments = smallvec![Dynamic::UNIT, text.into()];
        let answer = PositionHandle::changing(position, Side::White, |handle| {
            call(&closure, handle.clone(), arguments)
        })?;
        if answer.is_string() {
            return Ok(Reading::Doubtful(answer.to_string()));
        }
        let understood = plain(answer).map_err(|fault| fault.at(closure.place()))?;
        Ok(if understood { Reading::Understood } else { Reading::NotUnderstood })
    };
    Box::new(read)
}

pub fn translator(closure: Closure) -> Translator {
    let translate = move |position: &Position, text: &str| {
        let context = Context::new(position, position.flow().side);
        let answer = PositionHandle::showing(&context, |handle| {
            call(&closure, handle.clone(), smallvec![Dynamic::UNIT, text.into()])
        })?;
        let text = (!answer.is_unit()).then(|| plain(answer)).transpose();
        text.map_err(|fault| fault.at(closure.place()))
    };
    Arc::new(translate)
}

/// Converts a value that is not the argument of a call.
pub fn plain<T: FromScript>(value: Dynamic) -> Result<T> {
    Args::new(None, &mut [], false).convert(value)
}

pub fn squares(value: Dynamic, context: &Context<'_>) -> Result<Squares> {
    if value.is_unit() {
        return Ok(Squares::default());
    }
    context.position.rules().bind_region(plain::<Region>(value)?)?.squares(context)
}

pub fn truth(value: Dynamic, context: &Context<'_>, inquiry: Option<&Inquiry>) -> Result<bool> {
    value.as_bool().or_else(|_| {
        let condition = context.position.rules().bind_condition(plain::<Condition>(value)?)?;
        let truth = condition.holds(context)?;
        inquiry.map_or(Ok(truth), |inquiry| inquiry.truth(condition, truth, context))
    })
}

pub fn number(value: Dynamic, context: &Context<'_>, inquiry: Option<&Inquiry>) -> Result<i64> {
    value.as_int().or_else(|_| {
        let number = context.position.rules().bind_number(plain::<Number>(value)?)?;
        let value = number.value(context)?;
        inquiry.map_or(Ok(value), |inquiry| inquiry.number(number, value, context))
    })
}
