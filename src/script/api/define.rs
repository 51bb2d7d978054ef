//! Registers a function under each of its documented signatures.
//!
//! Every argument arrives as it is, so that [`Args`] can convert it or say what was expected.

use std::any::TypeId;

use rhai::{Dynamic, Engine};

use super::args::{Args, Declared};
use super::handle::PositionHandle;
use super::uses;
use super::values::{ActionValue, KindValue, PieceValue, SquareValue};
use crate::kernel::{Condition, Number, Region, Result};
use crate::notation::betza::Moves;
use crate::script::{Document, GameHandle, raise};

pub type Body = fn(&mut Args<'_, '_>) -> Result<Dynamic>;

pub trait Define {
    /// See [`Document::document`]. Called on `pos`, a declaration is worked out there and then.
    fn define(
        &mut self,
        signatures: &'static str,
        about: &'static str,
        example: &'static str,
        body: Body,
    );
}

impl Define for Engine {
    fn define(
        &mut self,
        signatures: &'static str,
        about: &'static str,
        example: &'static str,
        body: Body,
    ) {
        self.document(signatures, about, example);
        signatures.lines().for_each(|signature| uses::note_function(signature.trim(), body));
        for (name, types) in signatures.lines().flat_map(forms) {
            let on_handle = [type_of("Game"), type_of("Position")]
                .iter()
                .any(|handle| types.first() == Some(handle));
            self.register_raw_fn(name, types, move |ctx, values| {
                let mut args = Args::new(Some(&ctx), values, on_handle);
                body(&mut args).and_then(|value| args.worked_out(value)).map_err(raise)
            });
        }
    }
}

fn type_of(name: &str) -> TypeId {
    match name {
        "Game" => TypeId::of::<GameHandle>(),
        "Position" => TypeId::of::<PositionHandle>(),
        "Kind" => TypeId::of::<KindValue>(),
        "Gait" => TypeId::of::<Moves>(),
        "Square" => TypeId::of::<SquareValue>(),
        "Piece" => TypeId::of::<PieceValue>(),
        "Action" => TypeId::of::<ActionValue>(),
        "Region" => TypeId::of::<Declared<Region>>(),
        "Condition" => TypeId::of::<Declared<Condition>>(),
        "Number" => TypeId::of::<Declared<Number>>(),
        _ => TypeId::of::<Dynamic>(),
    }
}

/// The names and parameter types under which Rhai has to know a signature.
fn forms(signature: &str) -> Vec<(String, Vec<TypeId>)> {
    let any = TypeId::of::<Dynamic>();
    let call = signature.trim().split(" -> ").next().unwrap_or_default();
    if let Some(operand) = call.strip_prefix('!') {
        return vec![("!".into(), vec![type_of(operand)])];
    }
    let (head, parameters) = call.split_once('(').unwrap_or((call, ""));
    if let [operand, operator, _] = head.split(' ').collect::<Vec<_>>()[..] {
        let operand = type_of(operand);
        return vec![(operator.into(), vec![operand, any]), (operator.into(), vec![any, operand])];
    }
    let rest = std::iter::repeat_n(any, parameters.matches(':').count());
    vec![match head.split_once('.') {
        None => (head.into(), rest.collect()),
        Some((receiver, name)) if parameters.is_empty() => {
            (format!("get${name}"), vec![type_of(receiver)])
        }
        // A square's name is a region too.
        Some(("Region", name)) => (name.into(), [any].into_iter().chain(rest).collect()),
        Some((receiver, name)) => {
            (name.into(), [type_of(receiver)].into_iter().chain(rest).collect())
        }
    }]
}
