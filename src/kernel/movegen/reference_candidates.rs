//! What one rule offers and what it attacks, for the [reference generator](super::reference).

use super::attack::Overlay;
use super::context::Context;
use super::list::{MAX_ACTIONS, too_many_actions};
use super::reference::Candidate;
use super::walk::Walk;
use crate::kernel::board::{Square, Squares};
use crate::kernel::compile::CompiledAction;
use crate::kernel::fault::Result;
use crate::kernel::rules::{ActionRule, Chain, Mover, Region};
use crate::kernel::state::{Action, Contents, Details, Kind, RuleId};

impl Context<'_> {
    /// The actions that a rule offers the side, before any condition is asked.
    pub fn candidates_of(&self, rule: RuleId) -> Result<Vec<Candidate>> {
        let index =
            self.position.rules.sorted.actions.iter().position(|compiled| compiled.rule == rule);
        index.map_or(Ok(Vec::new()), |index| self.without_action().reference_candidates(index))
    }

    pub(super) fn reference_candidates(&self, index: usize) -> Result<Vec<Candidate>> {
        let action_rule = &self.position.rules.sorted.actions[index].action_rule;
        let mut candidates = Vec::new();
        for (kind, from) in self.movers(action_rule)? {
            let action = Action::new(index, self.side, kind, from)
                .with_argument(action_rule.takes_amount.into());
            for moved in self.moves(Candidate { action, details: Details::default() })? {
                candidates.extend(self.completions(moved)?);
            }
            if candidates.len() > MAX_ACTIONS {
                return Err(too_many_actions());
            }
        }
        Ok(candidates)
    }

    /// The kind and the square of each piece that the rule lets act.
    fn movers(&self, action_rule: &ActionRule) -> Result<Vec<(Kind, Square)>> {
        let owner = match action_rule.mover {
            Mover::Own => Region::Own,
            Mover::Enemy => Region::Enemy,
            Mover::Neutral => Region::Neutral,
            Mover::Player | Mover::Clock => return Ok(vec![(Kind::NONE, Square::NONE)]),
            Mover::Hand => {
                let held = action_rule
                    .pieces
                    .iter()
                    .filter(|&it| self.position.in_hand(self.side, it) > 0);
                return Ok(held.map(|kind| (kind, Square::NONE)).collect());
            }
        };
        let pieces = owner.and(Region::Kinds(action_rule.pieces)).squares(self)?;
        let origins = action_rule.from.among(self, &pieces)?;
        Ok(origins.iter().map(|from| (self.position.occupant(from).kind(), from)).collect())
    }

    /// The candidate with each target that it can have, and all that it captures on getting there.
    fn moves(&self, start: Candidate) -> Result<Vec<Candidate>> {
        let (position, action_rule) =
            (self.position, self.position.rules.action_rule(start.action));
        let mut aim = position.tables.all;
        for region in action_rule.to.iter().chain(&action_rule.onto) {
            aim = region.among(&self.considering(start.action, None), &aim)?;
        }
        let mut moves = Vec::new();
        if action_rule.gait.is_some() {
            self.add_gait_moves(&start, &aim, &mut moves)?;
            moves.sort_by(|one, other| one.details.via.cmp(&other.details.via));
        } else if action_rule.has_target() {
            let viewpoint = position.viewpoint(action_rule.facing(self.side));
            for to in aim.iter() {
                let is_free = action_rule.onto.is_some() || position.is_open(to);
                if is_free
                    || (action_rule.starts_on_board()
                        && viewpoint.sees(position.occupant(to)) == Contents::ENEMY)
                {
                    moves.push(start.moved_to(to, (!is_free).then_some(to)));
                }
            }
        } else {
            moves.push(start);
        }
        Ok(moves)
    }

    /// Adds the moves from the origin, or the captures that continue a chain.
    fn add_gait_moves(
        &self,
        so_far: &Candidate,
        aim: &Squares,
        moves: &mut Vec<Candidate>,
    ) -> Result<()> {
        let (position, Candidate { action, details }) = (self.position, so_far);
        let CompiledAction { action_rule, names_captures, .. } = position.rules.compiled(*action);
        let (facing, at) =
            (action_rule.facing(self.side), *details.via.last().unwrap_or(&action.from));
        let contents = |square| match square == action.from || details.via.contains(&square) {
            true => Contents::EMPTY,
            false if details.victims.contains(&square) => Contents::OBSTACLE,
            false => position.viewpoint(facing).sees(position.occupant(square)),
        };
        let mut steps = Vec::new();
        for path in action_rule.gait.iter().flat_map(|gait| &gait.paths) {
            Walk::new(position.board(), facing, at, &contents).along(path, &mut |stop| {
                if aim.contains(stop.to)
                    && (action_rule.onto.is_some() || stop.ends.has(stop.contents))
                {
                    let is_capture = action_rule.onto.is_none() && stop.contents != Contents::EMPTY;
                    let victims =
                        stop.captured.iter().copied().chain(is_capture.then_some(stop.to));
                    let mut step = so_far.moved_to(stop.to, victims);
                    step.details
                        .via
                        .extend(stop.captured.iter().copied().filter(|_| *names_captures));
                    steps.push(step);
                }
            })?;
        }
        for step in steps {
            let (captures, before) =
                (step.details.victims.len() > details.victims.len(), moves.len());
            if captures && action_rule.chain.is_some() {
                let mut onward = step.clone();
                onward.details.via.push(step.action.to);
                self.add_gait_moves(&onward, aim, moves)?;
            }
            let must_go_on = moves.len() > before && action_rule.chain == Some(Chain::Must);
            if (captures || details.via.is_empty()) && !must_go_on {
                moves.push(step);
            }
            if moves.len() > MAX_ACTIONS {
                return Err(too_many_actions());
            }
        }
        Ok(())
    }

    /// The candidate with each partner and each choice, and with the pieces that its rule takes.
    fn completions(&self, moved: Candidate) -> Result<Vec<Candidate>> {
        let (action_rule, mut complete) =
            (self.position.rules.action_rule(moved.action), Vec::new());
        let partners: Vec<Square> = match &action_rule.partner {
            Some(region) => region
                .squares(&self.considering(moved.action, Some(&moved.details)))?
                .iter()
                .collect(),
            None => vec![Square::NONE],
        };
        for partner in partners {
            let action = Action { partner, ..moved.action };
            let pieces_in = |region: &Option<Region>| -> Result<Vec<Square>> {
                let context = self.considering(action.capturing(&[]), None);
                let squares =
                    region.as_ref().map_or(Ok(Squares::EMPTY), |it| it.squares(&context))?;
                let has_left = |it| {
                    action_rule.effect.is_none()
                        && it == action.from
                        && action.to().is_some_and(|to| to != it)
                };
                Ok(squares
                    .iter()
                    .filter(|&it| self.position.occupant(it).is_piece() && !has_left(it))
                    .collect())
            };
            let needed = pieces_in(&action_rule.takes)?;
            if action_rule.takes.is_some() && needed.is_empty() {
                continue;
            }
            let taken = needed.into_iter().chain(pieces_in(&action_rule.also_takes)?);
            let whole = Candidate { action, ..moved.clone() }.moved_to(action.to, taken);
            let Some(hook) = &action_rule.choices else {
                complete.push(whole);
                continue;
            };
            for choice in self.considering(whole.action, Some(&whole.details)).choices(hook)? {
                let details = Details { choice: Some(choice), ..whole.details.clone() };
                complete.push(Candidate { details, ..whole });
            }
        }
        Ok(complete)
    }

    /// Finds one of the side's pieces whose gait attacks a square.
    pub(super) fn reference_attack(
        &self,
        square: Square,
        overlay: &Overlay<'_>,
    ) -> Result<Option<Square>> {
        let (position, contents) = (self.position, |square| overlay.contents(square));
        let action_rules = position.rules.sorted.actions.iter().enumerate();
        for (index, compiled) in action_rules.filter(|(_, it)| it.in_attack_table) {
            for from in position.squares_of(self.side, compiled.action_rule.pieces) {
                let mut captures = Vec::new();
                for path in compiled.action_rule.gait.iter().flat_map(|gait| &gait.paths) {
                    Walk::new(position.board(), self.side, from, &contents).along(
                        path,
                        &mut |stop| {
                            let there = (stop.contents != Contents::EMPTY).then_some(stop.to);
                            if stop.ends.has(stop.contents)
                                && (there == Some(square) || stop.captured.contains(&square))
                            {
                                captures.push((
                                    stop.to,
                                    stop.captured.iter().copied().chain(there).collect(),
                                ));
                            }
                        },
                    )?;
                }
                for (to, victims) in captures {
                    if self.may_attack(index, from, to, victims)? {
                        return Ok(Some(from));
                    }
                }
            }
        }
        Ok(None)
    }
}

impl Candidate {
    /// The candidate with this target, and with these victims added.
    fn moved_to(&self, to: Square, victims: impl IntoIterator<Item = Square>) -> Self {
        let mut details = self.details.clone();
        details.add_victims(victims);
        Self { action: Action { to, ..self.action }.capturing(&details.victims), details }
    }
}
