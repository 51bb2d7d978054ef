//! One position as the page shows it, with the actions that it offers.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::kernel::{Action, Node, PASS, Position, Side, Square, Turn};
use crate::session::ticks;
use crate::view::{svg, text};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct View {
    ply: usize,
    pictures: Pictures,
    interim: Option<Interim>,
    status: String,
    #[cfg_attr(test, ts(type = r#"Side | "chance" | "both" | null"#))]
    turn: Option<&'static str>,
    legend: Vec<svg::Note>,
    offers: Vec<Offer>,
    /// The squares from and to which the last action went.
    last: Option<LastMove>,
    /// Whether a square's name leaves out its layer.
    twins: bool,
}

/// A position as SVG from each side, in one shape or several.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Pictures(#[cfg_attr(test, ts(type = "Record<Side, string[]>"))] BTreeMap<Side, Vec<String>>);

/// An ending that a rule set aside, and its position.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Interim {
    text: String,
    pictures: Pictures,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LastMove {
    from: String,
    to: String,
}

/// A legal action, by the spots that a player would point at.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Offer {
    id: String,
    side: Side,
    label: String,
    /// A square, or a kind in a hand as in `white@N`.
    from: Option<String>,
    to: Option<String>,
    partner: Option<String>,
    /// The squares on the way from `from` to `to` that a player points at too, in order.
    via: Vec<String>,
    victims: Vec<String>,
    /// The kind that the piece has afterwards.
    piece: Option<String>,
}

pub fn view(node: &Node, ply: usize) -> View {
    let position = node.position();
    let interim = node.set_aside().zip(text::set_aside(node)).filter(|_| node.turn().is_some());
    let time_passes = ticks::passing(node, 1).is_some();
    let actions = node.actions().iter().filter(|&&action| !(time_passes && node.is_clock(action)));
    let last = position.effects().action.and_then(|action| action.from().zip(action.to()));
    View {
        ply,
        pictures: pictures(position),
        interim: interim.map(|((_, ended), text)| Interim { text, pictures: pictures(ended) }),
        status: text::caption(node),
        turn: node.turn().map(Turn::name),
        legend: svg::legend(position),
        offers: actions.map(|&action| offer(node, action)).collect(),
        last: last.map(|(from, to)| LastMove { from: name(node, from), to: name(node, to) }),
        twins: position.board().flat_ids,
    }
}

impl View {
    /// The same position in a game that its players have ended.
    pub fn ended(self, status: String) -> Self {
        Self { status, turn: None, offers: Vec::new(), ..self }
    }
}

/// A position from each side. Several boards come side by side and stacked, for the page to choose.
fn pictures(position: &Position) -> Pictures {
    let shapes = if position.board().layers() > 1 { &[false, true][..] } else { &[false] };
    let from_side = |side| {
        let picture = |&tall| {
            svg::position(
                position,
                &svg::Style {
                    tall,
                    interactive: true,
                    ..svg::Style::seen_by(position.board(), side)
                },
            )
        };
        (side, shapes.iter().map(picture).collect())
    };
    Pictures(position.board().sides().iter().map(from_side).collect())
}

fn name(node: &Node, square: Square) -> String {
    node.position().board().coord(square).to_string()
}

fn offer(node: &Node, action: Action) -> Offer {
    // A pass belongs to no piece in particular, so the page gives it a button.
    let spot = |square: Option<Square>| {
        square.filter(|_| !node.rules().is_pass(action)).map(|it| name(node, it))
    };
    let in_hand = action.kind().filter(|_| action.is_drop());
    Offer {
        id: node.id(action),
        side: action.side(),
        label: label(node, action),
        from: spot(action.from()).or(in_hand.map(|kind| format!("{}@{kind}", action.side()))),
        to: spot(action.to()),
        partner: spot(action.partner()),
        via: node.via(action).iter().map(|&it| name(node, it)).collect(),
        victims: node.victims(action).map(|it| name(node, it)).collect(),
        piece: action.becomes().or(action.kind()).map(|kind| kind.to_string()),
    }
}

/// What tells an action from others with the same squares.
fn label(node: &Node, action: Action) -> String {
    let rules = node.rules();
    let becomes =
        action.becomes().and_then(|kind| rules.piece(kind)).map(|piece| piece.name.clone());
    let tags = node.tags(action);
    let words: Vec<String> = becomes.into_iter().chain(tags).collect();
    match (words.is_empty(), rules.action_rule(action).is_ordinary()) {
        _ if rules.is_pass(action) => PASS.into(),
        (false, _) => words.join(" ").replace(':', " "),
        (true, false) => rules.rule(rules.rule_of(action)).name.clone(),
        (true, true) if action.is_capture() => "capture".into(),
        (true, true) => "move".into(),
    }
}
