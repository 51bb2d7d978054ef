//! A game's rules as the page shows them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::menu::{Choice, choice};
use crate::kernel::{Rules, Side};
use crate::script::{GameOption, Variant};
use crate::view::moves::{self, Diagram};
use crate::view::sheet::{self, Passage, Ruling};
use crate::view::svg;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Sheet {
    title: String,
    /// Whether its script is kept with the game, and follows no file on disk.
    is_copy: bool,
    sides: Vec<Named>,
    choice: Choice,
    passages: Vec<Passage>,
    rulings: Vec<Ruling>,
    options: Vec<GameOption>,
    pieces: Vec<PieceCard>,
    /// What the signs in a diagram mean.
    key: &'static str,
}

/// A side, and what its game calls it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Named {
    side: Side,
    name: String,
    /// What the prompt calls it.
    id: &'static str,
    colour: Option<[u8; 3]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PieceCard {
    kind: String,
    #[cfg_attr(test, ts(type = "Record<Side, string>"))]
    icons: BTreeMap<Side, String>,
    diagrams: Vec<Figure>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Figure {
    name: String,
    pub svg: String,
    notes: Vec<String>,
}

/// The sheet of a kept game's variant.
pub fn sheet(variant: &Variant, game: u32) -> Sheet {
    let (rules, sides) = (&variant.rules, variant.rules.board().sides());
    let pieces = sheet::pieces(rules).zip(moves::diagrams(rules)).map(|(piece, diagram)| {
        let diagrams = [&diagram].into_iter().chain(&diagram.special);
        PieceCard {
            kind: piece.kind.to_string(),
            icons: sides.iter().map(|it| (it, svg::piece(rules, Some(it), piece.kind))).collect(),
            diagrams: diagrams.map(|diagram| figure(rules, diagram)).collect(),
        }
    });
    let named = |side| Named {
        side,
        name: rules.side_name(side).into(),
        id: rules.board().side_id(side),
        colour: rules.board().seat(side).map(|seat| seat.colour),
    };
    Sheet {
        title: variant.title.clone(),
        is_copy: variant.spec.source.is_some(),
        sides: sides.iter().map(named).collect(),
        choice: choice(variant, game),
        passages: sheet::passages(variant),
        rulings: sheet::rulings(rules),
        options: variant.options.clone(),
        pieces: pieces.collect(),
        key: svg::DIAGRAM_KEY,
    }
}

pub fn figure(rules: &Rules, diagram: &Diagram) -> Figure {
    let (name, notes) = (diagram.name.clone(), diagram.notes.clone());
    Figure { name, svg: svg::diagram(rules, diagram), notes }
}
