//! What all positions of a game's tables have in common, and how one of them is set up.
//!
//! A position is plain if it has nothing but its pieces: no right to castle, no mark, an empty hand, and
//! each variable as at the start. Only plain positions have slots. The others that play leads to, as after
//! a long step or within a turn of two moves, are listed one by one.

use std::sync::Arc;

use super::index::Index;
use super::material::{Material, Placement};
use super::steps::Step;
use crate::analysis::solve::identity::Identity;
use crate::analysis::solve::reading::{consequences, has_one_phase, has_part, in_play};
use crate::engine::verdict;
use crate::kernel::{
    Action, Body, Condition, Context, Edit, Impossible, Kind, Kinds, Mover, Node, Part, Phase,
    Piece, Point, Position, Region, Result, Rule, Rules, Side, Slot, Square, Squares, Transform,
};

pub struct Setting {
    pub identity: Identity,
    /// The board without pieces, and its key, for each side to move.
    blanks: [(Position, u64); 2],
    /// By rule: its quiet moves are known to be steps without being played.
    is_stepping: Vec<bool>,
    /// By kind and side: where it cannot stand, as a pawn cannot on the first or the last rank.
    barred: Vec<[Squares; 2]>,
}

impl Setting {
    pub fn new(rules: &Arc<Rules>) -> Result<Self> {
        let identity = Identity::new(rules, false);
        let blank = |side| -> Result<_> {
            let position = blank(rules, side)?;
            let key = identity.key(&position);
            Ok((position, key))
        };
        let takes_turns = has_one_phase(rules)
            && identity.ignores_last_action()
            && !rules.iter().any(|(_, it)| matches!(it.body, Body::Extra(_) | Body::Cut(_)));
        let is_stepping = |rule: &Rule| match &rule.body {
            Body::Action(it) if takes_turns && it.mover == Mover::Own && it.is_ordinary() => {
                consequences(rules, (rule, it.pieces), false).all(|edit| identity.ignores(edit))
            }
            _ => false,
        };
        let is_stepping = rules.iter().map(|(_, rule)| is_stepping(rule)).collect();
        let blanks = [blank(Side::White)?, blank(Side::Black)?];
        let mut barred = vec![[Squares::EMPTY; 2]; rules.pieces().len()];
        for (kinds, factors) in rules.iter().filter_map(|(_, rule)| bar(rule)) {
            for side in [Side::White, Side::Black] {
                let region = factors.iter().copied().cloned().fold(Region::All, Region::and);
                let squares = region.list(&Context::new(&blanks[0].0, side))?;
                for piece in rules.pieces().iter().filter(|it| kinds.contains(it.kind)) {
                    barred[rules.schema().order(piece.kind)][side.index()].extend(squares.clone());
                }
            }
        }
        Ok(Self { identity, blanks, is_stepping, barred })
    }

    #[inline]
    pub fn is_barred(&self, (side, kind): (Side, Kind), square: Square) -> bool {
        self.barred[self.blank().schema().order(kind)][side.index()].contains(square)
    }

    pub fn blank(&self) -> &Position {
        &self.blanks[0].0
    }

    /// The material and the squares of a position, if it is plain.
    #[inline]
    pub fn plain(&self, position: &Position) -> Option<(Material, Placement)> {
        let (material, squares) = Material::of(position)?;
        let pieces = squares[..material.0.len()].iter();
        let key = pieces
            .fold(self.identity.key(position), |key, &it| key ^ position.occupant(it).key_on(it));
        let is_barred = material.0.iter().zip(squares).any(|(&it, at)| self.is_barred(it, at));
        (key == self.blanks[position.flow().side.index()].1 && !is_barred)
            .then_some((material, squares))
    }
}

/// The kinds that a rule keeps off a fixed part of the board, which is where these regions meet.
fn bar(rule: &Rule) -> Option<(Kinds, Vec<&Region>)> {
    let is_fixed = |region: &&Region| Part::Region(region).is_fixed();
    match &rule.body {
        Body::Transform(Transform { pieces, must: Condition::At(Point::Target, zone), .. }) => {
            is_fixed(&zone).then(|| (*pieces, vec![zone]))
        }
        Body::Impossible(Impossible {
            when: Condition::Constant(true), pieces: Some(it), ..
        }) => {
            let (fixed, rest): (Vec<_>, Vec<_>) = it.factors().into_iter().partition(is_fixed);
            let is_piece = |it: &&Region| matches!(it, Region::Own | Region::Kinds(_));
            rest.iter().all(is_piece).then(|| (it.possible_kinds(), fixed))
        }
        _ => None,
    }
}

/// The start of the game without its pieces, and without the marks that come and go in play.
fn blank(rules: &Arc<Rules>, side: Side) -> Result<Position> {
    let mut position = Node::start(rules, 0)?.position().clone();
    let is_terrain = |name: &str| {
        let writes =
            |it: Part<'_>| matches!(it, Part::Edit(Edit::Mark(mark, ..)) if *mark.text == *name);
        !in_play(rules, false).any(|rule| has_part(rule, writes))
    };
    let marks = rules.schema().fields().filter(|(_, slot)| !matches!(slot, Slot::Variable(_)));
    let marks: Vec<Slot> = marks.filter(|it| !is_terrain(&it.0.name)).map(|it| it.1).collect();
    for owner in [Side::White, Side::Black] {
        for square in position.board().squares() {
            position.clear(square);
            marks.iter().try_for_each(|&mark| position.set_mark(mark, owner, square, 0))?;
        }
        for (kind, count) in position.hand(owner).collect::<Vec<_>>() {
            position.add_to_hand(owner, kind, -i64::from(count))?;
        }
    }
    position.set_turn(side, Phase::MAIN).map(|()| position)
}

/// Sets up one slot after another, in the same memory.
pub struct Stage<'a> {
    setting: &'a Setting,
    index: &'a Index,
    position: Position,
    pub node: Node,
    squares: Placement,
    /// The key of the plain position with the other side to move.
    passed: u64,
    /// No rule has changed the position before its decision.
    is_plain: bool,
}

impl<'a> Stage<'a> {
    /// `spare` is any node of the game.
    pub fn new(setting: &'a Setting, index: &'a Index, spare: &Node) -> Self {
        let (position, node) = (setting.blank().clone(), spare.clone());
        Self {
            setting,
            index,
            position,
            node,
            squares: index.position(0).1,
            passed: 0,
            is_plain: false,
        }
    }

    /// The position of a slot, unless two pieces share a square or one is barred from its own.
    #[inline]
    pub fn place(&mut self, slot: usize) -> Result<Option<&Position>> {
        let side;
        (side, self.squares) = self.index.position(slot);
        self.position.copy_state(&self.setting.blanks[side.index()].0);
        for (&(owner, kind), &square) in self.index.material.0.iter().zip(&self.squares) {
            if !self.position.is_open(square) || self.setting.is_barred((owner, kind), square) {
                return Ok(None);
            }
            self.position.put(square, Piece::new(Some(owner), kind))?;
        }
        Ok(Some(&self.position))
    }

    /// Makes a slot's node, and tells whether play could lead there. It cannot leave a king to be taken.
    #[inline]
    pub fn set_up(&mut self, slot: usize) -> Result<bool> {
        let Some(position) = self.place(slot)? else { return Ok(false) };
        if !position.royals_left_in_check()?.is_empty() {
            return Ok(false);
        }
        self.node.set_up(&self.position)?;
        let [(_, white), (_, black)] = &self.setting.blanks;
        let key = self.setting.identity.key(&self.position);
        self.is_plain = self.setting.identity.key(self.node.position()) == key;
        self.passed = key ^ white ^ black;
        Ok(true)
    }

    /// The step that an action is sure to be.
    #[inline]
    pub fn foreseen(&self, action: Action) -> Option<Step> {
        let is_stepping = self.setting.is_stepping[self.node.rules().rule_of(action).index()];
        let is_quiet = !action.is_capture() && action.becomes().is_none();
        self.step(action, action.to()).filter(|_| is_stepping && is_quiet)
    }

    /// The step that an action has turned out to be.
    pub fn taken(&self, action: Action, next: &Node) -> Option<Step> {
        let step = self.step(action, next.position().effects().moved.last().copied())?;
        let mover = self.position.occupant(step.from);
        let key = self.passed ^ mover.key_on(step.from) ^ mover.key_on(step.to);
        let identity = &self.setting.identity;
        (!identity.needs_actions && verdict(next).is_none() && identity.key(next.position()) == key)
            .then_some(step)
    }

    #[inline]
    fn step(&self, action: Action, to: Option<Square>) -> Option<Step> {
        let (from, to) = (action.from()?, to?);
        let piece = self.squares.iter().position(|&square| square == from)?;
        let is_own = self.index.material.0[piece].0 == action.side();
        (self.is_plain && is_own && from != to).then_some(Step { piece, from, to })
    }
}
