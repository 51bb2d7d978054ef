//! What is impossible about a position that was read.

use super::Text;
use crate::game::Flaw;
use crate::kernel::{
    Body, Condition, Context, Fault, Kinds, Link, Mover, Node, Part, Phase, Point, Position,
    Result, Rules, Square, Stage,
};

/// What the rules say that play cannot bring about.
pub(super) fn flaws(position: &Position, text: Text<'_>) -> Result<Vec<Fault>> {
    let rules = position.rules();
    let mut flaws = all_flaws(position, rules)?;
    if !flaws.is_empty() {
        // A game inherits these rules, and its own start may show that one no longer holds.
        let start = Node::start(rules, 0).and_then(|start| all_flaws(start.position(), rules));
        let usual = start.unwrap_or_default();
        flaws.retain(|it| {
            !usual.iter().any(|at| (&at.rule.name, at.side) == (&it.rule.name, it.side))
        });
    }
    let warning = |flaw: &Flaw<'_>| {
        let side = position.board().side_id(flaw.side);
        let piece = flaw.square.and_then(|square| {
            let name = &rules.piece(position.piece(square)?.kind)?.name;
            Some(format!("{side}'s {name} on {}", position.board().coord(square)))
        });
        let cause = format!("{} {}", piece.as_deref().unwrap_or(side), flaw.says);
        let note = format!("by the rule `{}`, play cannot reach this position", flaw.rule.name);
        text.blame(text.0, Fault::new(cause).with_note(note))
    };
    Ok(flaws.iter().map(warning).collect())
}

/// The flaws that the rules declare, and the pieces that stand where they would have had to promote.
fn all_flaws<'r>(position: &Position, rules: &'r Rules) -> Result<Vec<Flaw<'r>>> {
    let mut flaws = position.flaws(rules)?;
    // Another phase may be about to make the change, and a board that grows moves its zones.
    if position.phase().name != Phase::MAIN || position.board() != rules.board() {
        return Ok(flaws);
    }
    // A piece that the opponent moves can come to its zone without promoting.
    let pushed = rules.iter().fold(Kinds::NONE, |pushed, (_, rule)| match &rule.body {
        Body::Action(action) if action.mover == Mover::Enemy => pushed | action.pieces,
        _ => pushed,
    });
    for (side, (_, rule)) in
        position.sides().iter().flat_map(|side| rules.iter().map(move |it| (side, it)))
    {
        if let Body::Transform(transform) = &rule.body
            && let Condition::At(Point::Target, zone) = &transform.must
            && Part::Region(zone).is_fixed()
            && (transform.pieces & pushed).is_empty()
        {
            let pieces = position.squares_of(side, transform.pieces);
            let stranded =
                pieces.filter(|&it| zone.contains(&Context::new(position, side), it) == Ok(true));
            let says = "would have had to promote on arriving there";
            flaws.extend(stranded.map(|square| Flaw { rule, side, square: Some(square), says }));
        }
    }
    Ok(flaws)
}

/// Whether the piece at the end of a link can have just made it, by passing over its start.
pub(super) fn can_have_been_made(position: &Position, link: Link) -> Result<bool> {
    let board = position.board();
    let line = board.between(link.to, link.from).chain(board.onward(link.to, link.from));
    for origin in line.take_while(|&square| position.piece(square).is_none()) {
        let mut before = position.clone();
        let Some((side, piece)) = before.lift(link.to).and_then(|it| Some((it.side?, it))) else {
            break;
        };
        before.put(origin, piece)?;
        before.set_turn(side, Phase::MAIN)?;
        if makes(Node::new(before)?, origin, link)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// An action that another rule forbids counts too, as composed positions are often careless of that.
fn makes(before: Node, origin: Square, link: Link) -> Result<bool> {
    let context = Context::new(before.position(), before.position().flow().side);
    let makes_it = |context: &Context<'_>| {
        let has_link =
            |after: &Context<'_>| Ok(after.position.links(link.kind).any(|it| it == link));
        Ok(context.action.is_some_and(|it| (it.from(), it.to()) == (Some(origin), Some(link.to)))
            && context.look_ahead(Some(Stage::After), has_link)?)
    };
    if context.any_legal(makes_it)? {
        return Ok(true);
    }
    for refusal in before.refusals()? {
        if refusal.rule != before.rules().rule_of(refusal.action)
            && makes_it(&context.considering(refusal.action, Some(&refusal.details)))?
        {
            return Ok(true);
        }
    }
    Ok(false)
}
