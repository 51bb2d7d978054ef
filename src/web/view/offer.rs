//! The legal actions, by the spots that a player would point at.

use serde::Serialize;

use crate::game::PASS;
use crate::kernel::{
    Action, Body, Context, Edit, Kind, Mover, Node, Part, Piece, Position, Side, Square, Stage,
    Touch,
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    id: String,
    side: Side,
    label: String,
    /// A square, or a kind in a hand as in `white@N`.
    from: Option<String>,
    to: Option<String>,
    partner: Option<String>,
    /// The squares on the way from `from` to `to` that a player points at too, in order.
    via: Vec<String>,
    /// For a drop, the like pieces that each allow it by themselves. It can be made from them too.
    sources: Vec<String>,
    /// The squares of the pieces that it captures, or that rules take off in its wake.
    victims: Vec<String>,
    /// The kind that it brings in, or else the kind that its piece has afterwards.
    piece: Option<String>,
    /// Whether the player gives a number, in place of the last 1 in its id.
    takes_amount: bool,
}

pub fn offers(node: &Node, actions: &[Action]) -> Vec<Offer> {
    let (position, rules) = (node.position(), node.rules());
    let name = |square| position.board().coord(square).to_string();
    let has_blasts =
        rules.iter().any(|(_, it)| matches!(&it.body, Body::Trigger { edit, .. } if removes(edit)));
    let sources = sources(node, actions);
    let offer = |&action: &Action| {
        let (action_rule, is_varied) = (rules.action_rule(action), rules.variation_tag(action));
        // Playing every action would multiply the cost of a slow rule.
        let is_plain = action_rule.is_ordinary() && !action.is_capture() && is_varied.is_none();
        let is_tried = (has_blasts || !is_plain) && action_rule.choices.is_none();
        let wake = is_tried.then(|| Wake::of(node, action)).flatten().unwrap_or_default();
        let mut victims: Vec<Square> = node.victims(action).chain(wake.victims).collect();
        victims.sort();
        victims.dedup();
        let newcomer = wake.newcomer.filter(|_| is_varied.is_some());
        // A pass belongs to no piece in particular, so the page gives it a button.
        let spot = |square: Option<Square>| square.filter(|_| !rules.is_pass(action)).map(name);
        let in_hand = action.kind().filter(|_| action.is_drop());
        let own_sources = sources.iter().filter(|(drop, _)| *drop == action);
        let piece = newcomer.map(|(_, kind)| kind).or(action.becomes()).or(action.kind());
        Offer {
            id: node.id(action),
            side: action.side(),
            label: label(node, action, newcomer),
            from: spot(action.from()).or(in_hand.map(|kind| format!("{}@{kind}", action.side()))),
            to: spot(action.to()),
            partner: spot(action.partner()),
            via: node.via(action).iter().copied().map(name).collect(),
            sources: own_sources.map(|&(_, square)| name(square)).collect(),
            victims: victims.into_iter().map(name).collect(),
            piece: piece.map(|kind| kind.to_string()),
            takes_amount: action_rule.takes_amount,
        }
    };
    actions.iter().map(offer).collect()
}

fn removes(edit: &Edit) -> bool {
    Part::Edit(edit)
        .any(&|it| matches!(it, Part::Edit(Edit::Each(_, Touch::Remove | Touch::Clear))))
}

/// What an action turns out to do to other pieces than its own.
#[derive(Default)]
struct Wake {
    victims: Vec<Square>,
    /// A piece that comes onto the board beside the one that moves.
    newcomer: Option<(Square, Kind)>,
}

impl Wake {
    /// There is none if a rule fails, which playing the action will report.
    fn of(node: &Node, action: Action) -> Option<Self> {
        let compare =
            |after: &Context<'_>| Ok(Self::between(node.position(), after.position, action));
        node.context(action).look_ahead(Some(Stage::After), compare).ok()
    }

    fn between(before: &Position, after: &Position, action: Action) -> Self {
        if before.board() != after.board() {
            return Self::default();
        }
        let (effects, is_alike) = (after.effects(), |one: &Piece, other: &Piece| {
            (one.side, one.kind) == (other.side, other.kind)
        });
        let is_victim = |&square: &Square| {
            let is_taken = |piece: Piece| effects.taken.iter().any(|it| is_alike(it, &piece));
            Some(square) != action.from()
                && after.piece(square).is_none()
                && before.piece(square).is_some_and(is_taken)
        };
        let count = |position: &Position, piece: &Piece| {
            let pieces = position.pieces().filter_map(|(square, ..)| position.piece(square));
            pieces.filter(|it| is_alike(it, piece)).count()
        };
        let newcomer = |&square: &Square| {
            let piece = after.piece(square).filter(|_| Some(square) != action.to())?;
            (count(after, &piece) > count(before, &piece)).then_some((square, piece.kind))
        };
        Self {
            victims: before.pieces().map(|(square, ..)| square).filter(is_victim).collect(),
            newcomer: effects.moved.iter().find_map(newcomer),
        }
    }
}

/// Each drop with each of its [`Offer::sources`]. Where a stone is dropped beside another of its
/// side, for example, players think of that one as growing.
fn sources(node: &Node, actions: &[Action]) -> Vec<(Action, Square)> {
    let (position, rules) = (node.position(), node.rules());
    let drops = actions.iter().filter(|&&it| rules.action_rule(it).mover == Mover::Hand);
    let drops: Vec<Action> = drops.copied().collect();
    let sort = |&drop: &Action| (rules.rule_of(drop), drop.side(), drop.kind());
    let mut found = Vec::new();
    for drops in drops.chunk_by(|one, other| sort(one) == sort(other)) {
        let (side, kind) = (drops[0].side(), drops[0].kind());
        let Some(region) = &rules.action_rule(drops[0]).to else { continue };
        let targets = |it: &Position| region.list(&Context::new(it, side)).unwrap_or_default();
        let mut bare = position.clone();
        let like: Vec<(Square, Piece)> = (position.pieces())
            .filter_map(|(square, ..)| Some((square, position.piece(square)?)))
            .filter(|(_, piece)| (piece.side, Some(piece.kind)) == (Some(side), kind))
            .collect();
        for &(square, _) in &like {
            bare.lift(square);
        }
        let anyway = targets(&bare);
        for (square, piece) in like {
            let allowed = bare.put(square, piece).map(|()| targets(&bare)).unwrap_or_default();
            bare.lift(square);
            let is_owed = |to| allowed.contains(&to) && !anyway.contains(&to);
            let owed = drops.iter().filter(|drop| drop.to().is_some_and(is_owed));
            found.extend(owed.map(|&drop| (drop, square)));
        }
    }
    found
}

/// What tells an action from others with the same squares.
fn label(node: &Node, action: Action, newcomer: Option<(Square, Kind)>) -> String {
    let rules = node.rules();
    let name = |kind| rules.piece(kind).map_or(kind.to_string(), |piece| piece.name.clone());
    let mut tags = node.tags(action);
    tags.retain(|tag| newcomer.is_none() || Some(&**tag) != rules.variation_tag(action));
    tags.retain(|tag| !rules.action_rule(action).takes_amount || tag != "1");
    let words: Vec<String> = action.becomes().map(name).into_iter().chain(tags).collect();
    let label = match (words.is_empty(), rules.action_rule(action).is_ordinary()) {
        _ if rules.is_pass(action) => PASS.into(),
        (false, _) => words.join(" ").replace(':', " "),
        (true, false) => rules.rule(rules.rule_of(action)).name.clone(),
        (true, true) if action.is_drop() => action.kind().map(name).unwrap_or_default(),
        (true, true) if action.is_capture() => "capture".into(),
        (true, true) => "move".into(),
    };
    match newcomer {
        Some((square, kind)) => {
            format!("{label}, with {} on {}", name(kind), node.position().board().coord(square))
        }
        None => label,
    }
}
