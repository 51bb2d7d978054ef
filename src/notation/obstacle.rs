//! Why a move that someone has typed is not on offer.

use crate::kernel::{
    ActionRule, Body, Contents, Context, Line, Link, Mover, Position, Result, RuleId, Side, Slot,
    Square, plane,
};

/// What keeps a rule from offering a move that its gait has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// Something stands in the way, or on the target, that it cannot pass or capture.
    Blocked(Square),
    /// It has to pass exactly one piece.
    NoHurdle,
    OnlyMoves,
    /// It has to capture on this square, at its end or on its way.
    NoVictim(Square),
    /// The rule is not for a piece on that square.
    WrongOrigin,
    /// The rule does not lead to that square.
    WrongTarget,
    /// It finds no partner, victim or choice, or its chain has to go on.
    Incomplete,
}

/// The side that would act with the piece on a square.
fn actor(position: &Position, from: Square) -> Side {
    position
        .occupant(from)
        .side()
        .filter(|&side| position.may_act(side))
        .unwrap_or(position.flow().side)
}

fn action_rule(position: &Position, rule: RuleId) -> Option<&ActionRule> {
    let Body::Action(action_rule) = &position.rules().rule(rule).body else { return None };
    Some(action_rule)
}

/// Each rule of this phase whose gait would take the piece on `from` to `to`, and what stops it.
/// Where a rule does offer the move, see [`Node::refusals`](crate::kernel::Node::refusals).
pub fn find(position: &Position, from: Square, to: Square) -> Result<Vec<(RuleId, Obstacle)>> {
    let (occupant, side) = (position.occupant(from), actor(position, from));
    let context = Context::new(position, side).without_action();
    let mover = match occupant.side() {
        Some(owner) if owner == side => Mover::Own,
        Some(_) => Mover::Enemy,
        None => Mover::Neutral,
    };
    let mut found = Vec::new();
    for (rule, _) in position.rules().iter() {
        let applies = |it: &&ActionRule| {
            it.mover == mover
                && it.pieces.contains(occupant.kind())
                && *it.phase.get() == position.flow().phase
        };
        let Some(action_rule) = action_rule(position, rule).filter(applies) else { continue };
        let facing = position.facing(action_rule, side, from);
        let paths = action_rule.gait.as_ref().map_or(&[][..], |it| &it.paths);
        let lines = Line::all(position.board(), facing, from, paths)?;
        let leading_there = lines.iter().filter(|line| line.to == to);
        let tries: Vec<_> =
            leading_there.map(|line| on_line(position, action_rule, facing, line)).collect();
        let (Some(&first), Some(aiming)) = (tries.first(), aiming(position, rule, from)) else {
            continue;
        };
        let mut is_aimed = true;
        for region in action_rule.to.iter().chain(&action_rule.onto) {
            is_aimed &= region.contains(&aiming, to)?;
        }
        let offers = context.candidates_of(rule)?;
        if offers.iter().any(|(it, _)| (it.from(), it.to()) == (Some(from), Some(to))) {
            continue;
        }
        let obstacle = match first.filter(|_| !tries.contains(&None)) {
            _ if !action_rule.from.contains(&context, from)? => Obstacle::WrongOrigin,
            Some(obstacle) => obstacle,
            None if is_aimed => Obstacle::Incomplete,
            None => Obstacle::WrongTarget,
        };
        found.push((rule, obstacle));
    }
    // A rule that is not for this piece here only adds noise beside one that is.
    if found.iter().any(|&(_, obstacle)| obstacle != Obstacle::WrongOrigin) {
        found.retain(|&(_, obstacle)| obstacle != Obstacle::WrongOrigin);
    }
    Ok(found)
}

fn on_line(
    position: &Position,
    action_rule: &ActionRule,
    facing: Side,
    line: &Line,
) -> Option<Obstacle> {
    let contents = |square| position.contents(facing, square);
    if let Some(gate) = line.gates.iter().find(|gate| !gate.holds.intersects(contents(gate.at))) {
        return Some(match gate.captures {
            true => Obstacle::NoVictim(gate.at),
            false if line.gates.iter().any(|it| it.holds == Contents::OCCUPIED) => {
                Obstacle::NoHurdle
            }
            false => Obstacle::Blocked(gate.at),
        });
    }
    match contents(line.to) {
        there if action_rule.onto.is_some() || line.ends.intersects(there) => None,
        Contents::EMPTY => Some(Obstacle::NoVictim(line.to)),
        Contents::ENEMY => Some(Obstacle::OnlyMoves),
        _ => Some(Obstacle::Blocked(line.to)),
    }
}

/// The view from which a rule picks the targets of the piece on a square.
pub fn aiming(position: &Position, rule: RuleId, from: Square) -> Option<Context<'_>> {
    let (side, kind) = (actor(position, from), position.occupant(from).kind());
    Some(
        Context::new(position, side)
            .considering(position.rules().begin_action(rule, side, kind, from)?, None),
    )
}

/// Pieces without which a rule that offers nothing would offer something, and no more than that takes.
pub fn blockers(position: &Position, rule: RuleId) -> Vec<Square> {
    let mut blockers = bystanders(position, rule);
    if !has_offer(&without(position, &blockers), rule) {
        return Vec::new();
    }
    for place in (0..blockers.len()).rev() {
        let square = blockers.remove(place);
        if !has_offer(&without(position, &blockers), rule) {
            blockers.insert(place, square);
        }
    }
    blockers
}

/// The name of a link that a rule's pieces lack, and without which no clear way would help them.
pub fn missing_link(position: &Position, rule: RuleId) -> Option<&str> {
    let (pieces, cleared) =
        (action_rule(position, rule)?.pieces, without(position, &bystanders(position, rule)));
    if has_offer(&cleared, rule) {
        return None;
    }
    let would_help = |kind, from| {
        let mut linked = cleared.clone();
        let mut ends = position.board().squares();
        ends.all(|to| linked.add_link(Link { kind, from, to }).is_ok()) && has_offer(&linked, rule)
    };
    position.schema().fields().find_map(|(field, slot)| {
        let Slot::Link(kind) = slot else { return None };
        let mut starts = position.squares_of(position.flow().side, pieces);
        starts.any(|from| would_help(kind, from)).then_some(field.name.as_str())
    })
}

/// The pieces that a rule is not for, and that no link ties.
fn bystanders(position: &Position, rule: RuleId) -> Vec<Square> {
    let takes_part = |square, kind| {
        action_rule(position, rule).is_some_and(|it| it.pieces.contains(kind))
            || position.has(plane::LINKED, square)
    };
    let bystanders = position.pieces().filter(|&(square, _, kind)| !takes_part(square, kind));
    bystanders.map(|(square, ..)| square).collect()
}

fn without(position: &Position, squares: &[Square]) -> Position {
    let mut position = position.clone();
    squares.iter().for_each(|&square| drop(position.lift(square)));
    position
}

/// A rule need not make sense of a position that cannot arise, so a failure is no offer.
fn has_offer(position: &Position, rule: RuleId) -> bool {
    Context::new(position, position.flow().side).candidates_of(rule).is_ok_and(|it| !it.is_empty())
}
