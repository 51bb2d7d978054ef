//! Why a piece has no move to a square.

use super::action::Action;
use super::action_rule::{ActionRule, Mover};
use super::board::Square;
use super::context::Context;
use super::fault::Result;
use super::gait::{Path, Stride, passed};
use super::piece::Side;
use super::position::{Link, Position};
use super::rule::RuleId;
use super::schema::Slot;

/// What keeps a rule from offering a move that its gait has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// Something stands in the way, or on the target, that it cannot pass or capture.
    Blocked(Square),
    /// It has to pass exactly one piece.
    NoHurdle,
    OnlyMoves,
    OnlyCaptures,
    /// The rule is not for a piece on that square.
    WrongOrigin,
    /// The rule does not lead to that square.
    WrongTarget,
    /// It finds no partner, victim or choice.
    Incomplete,
}

impl Position {
    /// Each rule of this phase whose gait would take the piece on `from` to `to`, and what stops it.
    /// Where a rule does offer the move, see [`Node::refusals`](super::Node::refusals).
    pub fn obstacles(&self, from: Square, to: Square) -> Result<Vec<(RuleId, Obstacle)>> {
        let code = self.code(from);
        let side = code.side().filter(|&side| self.may_act(side)).unwrap_or(self.flow.side);
        let context = Context { action: None, ..Context::new(self, side) };
        let (mover, facing) = match code.side() {
            Some(owner) if owner == side => (Mover::Own, side),
            Some(owner) => (Mover::Enemy, owner),
            None => (Mover::Neutral, side),
        };
        let mut found = Vec::new();
        for (index, route) in self.rules.book.routes.iter().enumerate() {
            let action_rule = &route.action_rule;
            if action_rule.mover != mover
                || !action_rule.pieces.contains(code.kind())
                || *action_rule.phase.get() != self.flow.phase
            {
                continue;
            }
            let strides = action_rule.gait.iter().flat_map(|gait| &gait.strides);
            let tries: Vec<_> = strides
                .filter_map(|stride| self.stop_on_the_way(action_rule, stride, facing, from, to))
                .collect();
            let Some(&first) = tries.first() else { continue };
            let aiming = context.considering(Action::new(index, side, code.kind(), from));
            let mut aimed = true;
            for region in action_rule.to.iter().chain(&action_rule.onto) {
                aimed &= region.contains(&aiming, to)?;
            }
            let mut offered = false;
            context.each_offer(index, &mut |_, action, _| {
                offered |= (action.from, action.to) == (from, to);
                Ok(())
            })?;
            let obstacle = match first.filter(|_| !tries.contains(&None)) {
                _ if offered => continue,
                _ if !action_rule.from.contains(&context, from)? => Obstacle::WrongOrigin,
                Some(obstacle) => obstacle,
                None if aimed => Obstacle::Incomplete,
                None => Obstacle::WrongTarget,
            };
            found.push((route.rule, obstacle));
        }
        // A rule that is not for this piece here only adds noise beside one that is.
        if found.iter().any(|&(_, obstacle)| obstacle != Obstacle::WrongOrigin) {
            found.retain(|&(_, obstacle)| obstacle != Obstacle::WrongOrigin);
        }
        Ok(found)
    }

    /// The view from which a rule picks the targets of the piece on a square.
    pub fn aiming(&self, rule: RuleId, from: Square) -> Option<Context<'_>> {
        let code = self.code(from);
        let side = code.side().filter(|&side| self.may_act(side)).unwrap_or(self.flow.side);
        Some(Context::new(self, side).considering(Action::new(
            self.route_of(rule)?,
            side,
            code.kind(),
            from,
        )))
    }

    /// Pieces without which a rule that offers nothing would offer something, and no more than that takes.
    pub fn blockers(&self, rule: RuleId) -> Vec<Square> {
        let Some(route) = self.route_of(rule) else { return Vec::new() };
        let mut blockers = self.bystanders(route);
        if !self.without(&blockers).has_offer(route) {
            return Vec::new();
        }
        for place in (0..blockers.len()).rev() {
            let square = blockers.remove(place);
            if !self.without(&blockers).has_offer(route) {
                blockers.insert(place, square);
            }
        }
        blockers
    }

    /// The name of a link that a rule's pieces lack, and without which no clear way would help them.
    pub fn missing_link(&self, rule: RuleId) -> Option<&str> {
        let route = self.route_of(rule)?;
        let cleared = self.without(&self.bystanders(route));
        if cleared.has_offer(route) {
            return None;
        }
        let pieces = self.rules.book.routes[route].action_rule.pieces;
        let would_help = |kind, from| {
            let mut linked = cleared.clone();
            let mut ends = self.tables.all.iter();
            ends.all(|to| linked.add_link(Link { kind, from, to }).is_ok())
                && linked.has_offer(route)
        };
        self.schema().fields().find_map(|(field, slot)| {
            let Slot::Link(kind) = slot else { return None };
            let mut starts = self.squares_of(self.flow.side, pieces);
            starts.any(|from| would_help(kind, from)).then_some(field.name.as_str())
        })
    }

    fn route_of(&self, rule: RuleId) -> Option<usize> {
        self.rules.book.routes.iter().position(|route| route.rule == rule)
    }

    /// The pieces that a route is not for, and that no link ties.
    fn bystanders(&self, route: usize) -> Vec<Square> {
        let takes_part = |square, kind| {
            self.rules.book.routes[route].action_rule.pieces.contains(kind)
                || self.links.iter().any(|link| link.from == square || link.to == square)
        };
        let bystanders = self.pieces().filter(|&(square, _, kind)| !takes_part(square, kind));
        bystanders.map(|(square, ..)| square).collect()
    }

    fn without(&self, squares: &[Square]) -> Self {
        let mut position = self.clone();
        squares.iter().for_each(|&square| drop(position.lift(square)));
        position
    }

    /// A rule need not make sense of a position that cannot arise, so a failure is no offer.
    fn has_offer(&self, route: usize) -> bool {
        let mut offered = false;
        let listed = Context::new(self, self.flow.side).each_offer(route, &mut |_, _, _| {
            offered = true;
            Ok(())
        });
        listed.is_ok() && offered
    }

    /// `None` if the stride does not lead there even on an empty board.
    fn stop_on_the_way(
        &self,
        action_rule: &ActionRule,
        stride: &Stride,
        facing: Side,
        from: Square,
        to: Square,
    ) -> Option<Option<Obstacle>> {
        let board = self.board();
        let landings: Vec<Square> =
            stride.landings(board, facing, from).map(|(_, square)| square).collect();
        let repeats = landings.iter().position(|&square| square == to)? + 1;
        if repeats < stride.min.into() {
            return None;
        }
        let mut reaches = false;
        stride.walk(
            board,
            facing,
            from,
            |square| self.is_open(square),
            |square| reaches |= square == to,
        );
        let starts = std::iter::once(from).chain(landings).take(repeats);
        let mut gates = starts.flat_map(|start| {
            let beside = passed(board, start, stride.step.turned_for(facing))
                .filter(|_| stride.path == Path::Blockable);
            (start != from).then_some(start).into_iter().chain(beside)
        });
        Some(match stride.path {
            Path::Hop | Path::ShortHop if !reaches => Some(Obstacle::NoHurdle),
            _ if !reaches => gates.find(|&gate| !self.is_open(gate)).map(Obstacle::Blocked),
            _ if action_rule.onto.is_some() => None,
            _ if self.is_open(to) => (!stride.moves).then_some(Obstacle::OnlyCaptures),
            _ if self.code(to).belongs_to(facing.opponent()) => {
                (!stride.captures).then_some(Obstacle::OnlyMoves)
            }
            _ => Some(Obstacle::Blocked(to)),
        })
    }
}
