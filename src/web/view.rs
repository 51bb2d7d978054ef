//! One position as the page shows it, with the actions that it offers.

use serde::Serialize;
use serde_json::{Value, json};

use super::message::by_side;
use super::table::clock;
use crate::kernel::{Action, Node, PASS, Position, Square, Turn};
use crate::view::{svg, text};

/// A legal action, by the spots that a player would point at.
#[derive(Serialize)]
struct Offer {
    id: String,
    side: &'static str,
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

pub fn view(node: &Node, ply: usize) -> Value {
    let position = node.position();
    let interim = node.set_aside().zip(text::set_aside(node)).filter(|_| node.turn().is_some());
    let time_passes = clock::passing(node, 1).is_some();
    let actions = node.actions().iter().filter(|&&action| !(time_passes && node.is_clock(action)));
    let last = position.effects().action.and_then(|action| action.from().zip(action.to()));
    json!({
        "ply": ply,
        "pictures": pictures(position),
        "interim": interim.map(|((_, ended), text)| json!({ "text": text, "pictures": pictures(ended) })),
        "status": text::caption(node),
        "turn": node.turn().map(Turn::name),
        "legend": svg::legend(position),
        "offers": actions.map(|&action| offer(node, action)).collect::<Vec<_>>(),
        "last": last.map(|(from, to)| json!({ "from": name(node, from), "to": name(node, to) })),
        "twins": position.board().flat_ids,
    })
}

/// A position from each side. Several boards come side by side and stacked, for the page to choose.
fn pictures(position: &Position) -> Value {
    let shapes = if position.board().layers() > 1 { &[false, true][..] } else { &[false] };
    by_side(position.board(), |side| {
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
        shapes.iter().map(picture).collect::<Vec<_>>()
    })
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
        side: action.side().name(),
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
