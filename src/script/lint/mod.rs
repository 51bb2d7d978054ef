//! Warns of rules that load, but are probably not what the designer meant.
//!
//! The warnings come from the declarations alone, and so cost little. `heterodox check` plays the
//! game to find more. Start with [`warnings`], below.

mod royals;

use super::inventory::{Facts, kinds_in_play};
use super::load::Variant;
use super::source::catalog;
use crate::game::PieceType;
use crate::kernel::{
    Body, Condition, Fault, Kind, Kinds, Mover, Place, Point, Region, Rule, Rules, Shape, Transform,
};

pub use royals::unguarded;

pub fn warnings(variant: &Variant) -> Vec<Fault> {
    let facts = Facts::new(&variant.rules, kinds_in_play(&variant.rules));
    if facts.present.is_empty() {
        return vec![no_pieces(variant)];
    }
    let pieces = facts.rules.pieces().iter().filter(|piece| facts.present.contains(piece.kind));
    let mut found = royals::warnings(&facts);
    found.extend(pieces.clone().filter_map(|piece| unpromotable(&facts, piece)));
    found.extend(pieces.filter_map(|piece| stripped(variant, piece)));
    found
}

fn is_users(rule: &Rule) -> bool {
    rule.author().is_some_and(|place| catalog::kind_of(&place.source).is_none())
}

fn top(variant: &Variant) -> Option<Place> {
    variant.named.first().map(|(_, source)| Place { source: source.clone(), line: 1, column: 1 })
}

/// A piece's name is also that of its moves, so `game.remove` leaves it standing on the board.
fn stripped(variant: &Variant, piece: &PieceType) -> Option<Fault> {
    let moves_it = |rule: &Rule| matches!(&rule.body, Body::Action(action_rule) if action_rule.pieces.contains(piece.kind));
    let cause =
        format!("`game.remove({:?})` took away its moves, and left the piece itself", piece.name);
    let help = format!("to take it out of the game, write `game.remove_piece(\"{}\")`", piece.kind);
    let is_stripped = !variant.rules.iter().any(|(_, rule)| moves_it(rule));
    is_stripped.then(|| Fault::new(cause).with_help(help).at(top(variant)))
}

fn no_pieces(variant: &Variant) -> Fault {
    let top = top(variant);
    match variant.rules.pieces().first() {
        None => Fault::new("this game has no pieces")
            .with_help("start with `game.extend(\"chess\");`, or declare some with `game.piece`")
            .at(top),
        Some(_) => Fault::new("this game has no pieces on the board, and no rule brings any in")
            .with_help("set them up with `game.armies` or `game.put`")
            .at(top),
    }
}

/// A piece that the user has added, and that an inherited choice of promotions leaves out.
fn unpromotable(facts: &Facts<'_>, piece: &PieceType) -> Option<Fault> {
    let (rules, kinds) = (facts.rules, Kinds::from(piece.kind));
    let (_, declared) = rules.iter().find(|(_, rule)| rule.name == piece.name && is_users(rule))?;
    let was_there =
        |old: &Rule| matches!(&old.body, Body::Action(action_rule) if action_rule.pieces == kinds);
    let has_part = |(_, it): (&Rule, &Transform)| {
        it.pieces.contains(piece.kind) || it.into.contains(&piece.kind)
    };
    let is_neutral = |(_, rule): (_, &Rule)| matches!(&rule.body, Body::Action(action_rule) if action_rule.mover == Mover::Neutral && action_rule.pieces == kinds);
    if rules.royal_kinds().contains(piece.kind)
        || rules.iter().any(is_neutral)
        || rules.superseded().iter().any(was_there)
        || transforms(rules).any(has_part)
    {
        return None;
    }
    let (rule, promotion) = transforms(rules).find(|(rule, transform)| {
        let is_inherited = rule.modifier.is_none()
            && (rule.generation > declared.generation
                || declared.modifier.is_some()
                || !is_users(rule));
        is_inherited && transform.into.len() > 1 && facts.can_apply(rule)
    })?;
    let promoted = rules.piece((promotion.pieces & facts.present).iter().next()?)?;
    let cause = format!("the {} cannot be promoted to the new {}", promoted.name, piece.name);
    let help = format!("to allow it, or to say that this is meant, declare `{}` again", rule.name);
    let example =
        redeclared(rule, Some(piece.kind)).map(|line| format!(":\n{line}")).unwrap_or_default();
    Some(Fault::new(cause).with_help(help + example.as_str()).at(declared.author().cloned()))
}

fn transforms(rules: &Rules) -> impl Iterator<Item = (&Rule, &Transform)> {
    rules.iter().filter_map(|(_, rule)| match &rule.body {
        Body::Transform(transform) => Some((rule, transform)),
        _ => None,
    })
}

/// The line that declares a promotion again, with any `added` kind among its choices. Only one that
/// is due on a single rank has such a line.
pub fn redeclared(rule: &Rule, added: Option<Kind>) -> Option<String> {
    let Body::Transform(Transform { pieces, into, may, must, .. }) = &rule.body else {
        return None;
    };
    let &Condition::At(Point::Target, Region::Shape(Shape::Ranks(rank, last))) = must else {
        return None;
    };
    let from: String = pieces.iter().map(|kind| kind.to_string()).collect();
    let into: String = into.iter().chain(&added).map(ToString::to_string).collect();
    (rank == last && may.constant() == Some(false)).then(|| {
        format!(
            "game.transform({:?}, #{{ piece: {from:?}, into: {into:?}, must: to(rank({rank})) }});",
            rule.name
        )
    })
}

#[cfg(test)]
mod tests;
