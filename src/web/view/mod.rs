//! One position as the page shows it, with the actions that it offers.

mod offer;
#[cfg(test)]
mod samples;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::game::Turn;
use crate::kernel::{Body, Context, Node, Position, Side, Square, Timing, Verdict};
use crate::notation::values::{UNKNOWN, Variable};
use crate::session::ticks;
use crate::view::{svg, text};
use offer::{Offer, offers};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    ply: usize,
    pictures: Pictures,
    interim: Option<Interim>,
    pub status: String,
    #[cfg_attr(test, ts(type = r#"Side | "chance" | "both" | null"#))]
    turn: Option<&'static str>,
    /// Whether the decision is the turn's move, and no placement or the like before or after it.
    is_main_phase: bool,
    legend: Vec<svg::Note>,
    cards: Vec<Cards>,
    /// What the script has told the viewer of late.
    messages: Vec<String>,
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

/// A hand or a row that has a label.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Cards {
    title: String,
    side: Option<Side>,
    /// Each card, or else one text such as `none` or `3 unseen`.
    names: Vec<String>,
}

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

pub fn view(node: &Node, ply: usize, messages: Vec<String>) -> View {
    let position = node.position();
    let interim = node.set_aside().zip(text::set_aside(node)).filter(|_| node.turn().is_some());
    let time_passes = ticks::passing(node, 1).is_some();
    let actions = node.actions().iter().filter(|&&action| !(time_passes && node.is_clock(action)));
    let actions: Vec<_> = actions.copied().collect();
    let last = position.effects().action.and_then(|action| action.from().zip(action.to()));
    View {
        ply,
        pictures: pictures(position),
        interim: interim.map(|((_, ended), text)| Interim { text, pictures: pictures(ended) }),
        status: status(node),
        is_main_phase: position.phase().timing == Timing::Main,
        turn: node.turn().map(Turn::name),
        legend: svg::legend(position).into_iter().filter(|note| !note.has_cards).collect(),
        cards: cards(position),
        messages,
        offers: offers(node, &actions),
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

/// The caption, with the sides that are out, or the points that a result rests on or gives.
fn status(node: &Node) -> String {
    let (position, rules) = (node.position(), node.rules());
    let (sides, mut parts) = (position.board().sides(), vec![text::caption(node)]);
    let Some(outcome) = node.outcome() else {
        let out = (sides - position.sides()).iter();
        parts.extend(out.map(|side| format!("{} is out", rules.side_name(side))));
        return parts.join("; ");
    };
    let list = |title: &str, points: Vec<String>| {
        let each =
            sides.iter().zip(points).map(|(it, own)| format!("{} {own}", rules.side_name(it)));
        format!("{title}: {}", each.collect::<Vec<_>>().join(", "))
    };
    let is_draw =
        |id| matches!(&rules.rule(id).body, Body::Ending(it) if it.verdict == Verdict::Draw);
    let is_seen = position.board().squares().all(|square| !position.is_unseen(square));
    for (_, rule) in rules.iter().filter(|_| is_seen && outcome.rule.is_none_or(is_draw)) {
        let Body::TieBreak(number) = &rule.body else { continue };
        let points = |side| Some(number.value(&Context::new(position, side)).ok()?.to_string());
        let points: Option<Vec<_>> = sides.iter().map(points).collect();
        parts.extend(points.map(|points| list(&text::inline(&rule.name), points)));
    }
    if sides.len() > 2 {
        parts.push(list("points", outcome.to_string().split('-').map(Into::into).collect()));
    }
    parts.join("; ")
}

fn cards(position: &Position) -> Vec<Cards> {
    let mut all = Vec::new();
    for pile in Variable::all(position.schema()).filter(|it| it.has_cards()) {
        let (Some(label), per_side) = (&pile.field.label, pile.field.per_side) else { continue };
        for side in position.board().owners(per_side).iter() {
            let owner = position.rules().side_name(side);
            let title = if per_side { format!("{owner}'s {label}") } else { label.clone() };
            let mut names = pile.texts(position, side);
            if names.iter().all(|name| name == UNKNOWN) {
                names = vec![pile.shown(position, side)];
            }
            all.push(Cards { title, side: per_side.then_some(side), names });
        }
    }
    all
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
