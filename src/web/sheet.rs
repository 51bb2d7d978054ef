//! A game's rules as the page shows them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::menu::{Choice, choice};
use crate::game::PieceType;
use crate::kernel::{Rules, Side};
use crate::script::inventory::kinds_in_play;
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
    /// How many of the first rulings are a script's own, if its header does not tell them.
    untold: usize,
    options: Vec<GameOption>,
    pieces: Vec<PieceCard>,
    /// The pieces that are declared, but that nothing brings into play.
    spare: Vec<PieceCard>,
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
    let card = |piece: &PieceType| {
        let diagram = moves::diagram_in(rules, piece);
        let diagrams = [&diagram].into_iter().chain(&diagram.special);
        PieceCard {
            kind: piece.kind.to_string(),
            icons: sides.iter().map(|it| (it, svg::piece(rules, Some(it), piece.kind))).collect(),
            diagrams: diagrams.map(|diagram| figure(rules, diagram)).collect(),
        }
    };
    let in_play = kinds_in_play(rules);
    let spare = rules.pieces().iter().filter(|piece| !in_play.contains(piece.kind));
    let rulings = sheet::rulings(rules);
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
        untold: untold(variant, &rulings),
        rulings,
        options: variant.options.clone(),
        pieces: sheet::pieces(rules).map(card).collect(),
        spare: spare.map(card).collect(),
        key: svg::DIAGRAM_KEY,
    }
}

fn untold(variant: &Variant, rulings: &[Ruling]) -> usize {
    let is_own = |ruling: &&Ruling| {
        let mut rules = variant.rules.iter().map(|(_, rule)| rule);
        rules.any(|it| it.answers_to(&ruling.name) && it.generation == 0 && it.modifier.is_none())
    };
    match &variant.lineage[..] {
        [base, _, ..] if !base.built_in && base.text.is_empty() => {
            rulings.iter().take_while(is_own).count()
        }
        _ => 0,
    }
}

pub fn figure(rules: &Rules, diagram: &Diagram) -> Figure {
    let (name, notes) = (diagram.name.clone(), diagram.notes.clone());
    Figure { name, svg: svg::diagram(rules, diagram), notes }
}
