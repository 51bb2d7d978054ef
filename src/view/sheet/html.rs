//! The rules as one page to print or send.

use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde_json::json;

use super::{chess_set, diagrams, passages, pieces, rulings};
use crate::kernel::{Fault, Node, Result};
use crate::script::Variant;
use crate::view::fault::printable;
use crate::view::svg;

/// A page that loads nothing and runs nothing.
pub fn html(variant: &Variant, start: &Node) -> Result<String> {
    let rules = &variant.rules;
    let pieces: Vec<_> = (pieces(rules).zip(diagrams(variant)))
        .map(|(piece, diagram)| {
            let figures = [&diagram].into_iter().chain(&diagram.special).map(|it| {
                let squares = it.radius.max(2) * 2 + 1;
                json!({ "name": it.name, "squares": squares, "svg": svg::diagram(rules, it) })
            });
            json!({
                "name": piece.name,
                "letter": diagram.kind,
                "figures": figures.collect::<Vec<_>>(),
                "notes": diagram.notes,
                "advice": chess_set::advice(rules, piece),
            })
        })
        .collect();
    let sheet = json!({
        "title": variant.title,
        "scripts": passages(variant),
        "options": variant.options,
        "start": svg::position(start.position(), &svg::Style::default()),
        "equipment": chess_set::equipment(start.position()),
        "key": svg::DIAGRAM_KEY,
        "pieces": pieces,
        "rules": rulings(rules),
    });
    // The name's ending has the template escape all that is not marked safe.
    let page = Environment::new().render_named_str(
        "sheet.html",
        include_str!("sheet.html"),
        context! { sheet => Serde(sheet) },
    );
    let page = page.map_err(|error| Fault::new(format!("cannot write the page: {error}")))?;
    Ok(printable(&page).into())
}
