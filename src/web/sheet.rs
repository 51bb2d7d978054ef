//! A game's rules as the page shows them.

use serde_json::{Value, json};

use super::menu::choice;
use super::message::by_side;
use crate::kernel::{Rules, Side};
use crate::script::Variant;
use crate::view::moves::{self, Diagram};
use crate::view::{sheet, svg};

pub fn sheet(variant: &Variant) -> Value {
    let rules = &variant.rules;
    let pieces = sheet::pieces(rules).zip(moves::diagrams(rules)).map(|(piece, diagram)| {
        let diagrams = [&diagram].into_iter().chain(&diagram.special);
        json!({
            "kind": diagram.kind,
            "icons": by_side(rules.board(), |side| svg::piece(rules, Some(side), piece.kind)),
            "diagrams": diagrams.map(|diagram| figure(rules, diagram)).collect::<Value>(),
        })
    });
    let named = |side: Side| {
        let colour = rules.board().seat(side).map(|seat| seat.colour);
        json!({ "side": side.name(), "name": rules.side_name(side), "colour": colour })
    };
    json!({
        "title": variant.title,
        "isCopy": variant.spec.source.is_some(),
        "sides": rules.board().sides().iter().map(named).collect::<Value>(),
        "choice": choice(variant),
        "lineage": variant.lineage,
        "modifiers": variant.modifiers,
        "passages": sheet::passages(variant),
        "rulings": sheet::rulings(rules),
        "options": variant.options,
        "pieces": pieces.collect::<Value>(),
        "key": svg::DIAGRAM_KEY,
    })
}

pub fn figure(rules: &Rules, diagram: &Diagram) -> Value {
    json!({ "name": diagram.name, "svg": svg::diagram(rules, diagram), "notes": diagram.notes })
}
