//! Searching a node above the horizon: principal variation search, with its pruning, reductions
//! and extensions.

use super::picker::Pick;
use super::{
    ActionKey, Bound, Frame, Halt, Hint, MAX_LEAD, Path, Search, Value, Visit, WON, Window,
};
use crate::kernel::Node;
use crate::script::interrupt;

/// What a quiet action could gain, for each ply of depth.
const FUTILITY_MARGIN: i32 = 68;
/// Razoring: so far below `alpha` for each ply of depth, only captures are worth a look.
const RAZOR_MARGIN: i32 = 280;
/// History pruning: a quiet action with less than this for each ply of depth is left out.
const LEAST_HISTORY: i32 = -5000;
/// The history score for which an action is searched one ply deeper than it would be.
const HISTORY_PER_PLY: i32 = 7000;

/// A node whose actions are being tried.
#[derive(Clone, Copy)]
struct Branch<'a> {
    node: &'a Node,
    path: &'a Path,
    visit: &'a Visit,
    depth: i32,
    /// The side's evaluation is better than at its last turn.
    is_improving: bool,
    /// The index of an action to leave out.
    excluded: Option<u32>,
}

impl Branch<'_> {
    /// Futility pruning: whether no quiet action with so much depth left is likely to beat `alpha`.
    #[inline]
    fn is_hopeless(&self, left: i32, alpha: i32) -> bool {
        left <= 6
            && !self.path.in_check
            && self.visit.evaluation + 80 + FUTILITY_MARGIN * left.max(0) <= alpha
    }
}

impl Search<'_> {
    pub(super) fn expand(
        &mut self,
        node: &mut Node,
        path: &Path,
        depth: i32,
        at: Window,
        visit: &Visit,
    ) -> Value {
        let earlier = path.ply.checked_sub(2).and_then(|ply| self.plies[ply].evaluation);
        let is_improving = !path.in_check && earlier.is_none_or(|it| visit.evaluation > it);
        self.plies[path.ply + 2].killer = None;
        if let Some(then) =
            self.plies[path.ply - 1].evaluation.filter(|_| !path.in_check && visit.known.is_none())
        {
            self.credit_last_action(path, (-4 * (then + visit.evaluation - 30)).clamp(-1000, 1000));
        }
        self.plies[path.ply].quiet = None;
        if at.is_narrow() && !path.in_check && at.beta.abs() < MAX_LEAD && self.shortcuts.margins {
            // Reverse futility pruning.
            let estimate = visit.estimate();
            let margin = FUTILITY_MARGIN * (depth - i32::from(is_improving)) + 25;
            if depth <= 7 && estimate - margin >= at.beta {
                return Ok((estimate + at.beta) / 2);
            }
            if depth <= 3 && estimate + RAZOR_MARGIN * depth < at.alpha && self.shortcuts.exchanges
            {
                let value = self.quiesce(node, path, 0, at, visit)?;
                if value <= at.alpha {
                    return Ok(value);
                }
            }
            if let Some(value) = self.pass(node, path, depth, at, estimate)? {
                return Ok(value);
            }
        }
        if let Some(value) = self.list(node, path)? {
            return Ok(value);
        }
        // With no hint of what to try first, the node is probably of little account.
        let depth = depth - i32::from(visit.known.is_none_or(|it| it.best.is_none()) && depth >= 4);
        let branch = &Branch { node, path, visit, depth, is_improving, excluded: None };
        let Some((value, best)) = self.try_actions(branch, at)? else {
            return Ok(visit.evaluation);
        };
        let (bound, error) = (at.bound(value), value - visit.evaluation);
        let is_telling = bound != if error > 0 { Bound::Upper } else { Bound::Lower };
        if is_telling
            && !path.in_check
            && value.abs() < MAX_LEAD
            && best.is_none_or(|it| it.is_quiet())
        {
            self.corrections.learn(visit.slots, error, depth);
        }
        if bound == Bound::Upper {
            self.credit_last_action(path, (180 * depth).min(1600));
        }
        self.store(visit, path, depth, (value, bound), best.map(|it| it.action));
        Ok(value)
    }

    /// The node's value, and the action that raised `alpha` last. `None` if it had none to try.
    fn try_actions(
        &mut self,
        branch: &Branch<'_>,
        at: Window,
    ) -> Result<Option<(i32, Option<Pick>)>, Halt> {
        let Branch { node, path, visit, mut depth, is_improving, excluded } = *branch;
        let mut frame = self.frame(node);
        frame.picker.start(node, path, visit.known.and_then(|it| it.best));
        let (mut alpha, mut value, mut best, mut number) = (at.alpha, -WON, None, 0);
        // Late move pruning: quiet actions are left out after so many.
        let late = (3 + depth * depth)
            * (2 + 2 * i32::from(is_improving) + i32::from(!at.is_narrow()))
            * 2
            / 3;
        while let Some(mut pick) = frame.picker.next(self, node, path)? {
            if Some(pick.index) == excluded {
                continue;
            }
            number += 1;
            if value > -MAX_LEAD && path.is_answered && !path.in_check {
                break;
            }
            // The depth that is left after the usual reduction.
            let left = depth - 1 - reduction(depth, number);
            if value > -MAX_LEAD && self.shortcuts.margins {
                let is_hopeless = branch.is_hopeless(left, alpha);
                if number >= late || is_hopeless {
                    frame.picker.skip_quiet_actions();
                }
                if self.is_futile(branch, &pick, left, is_hopeless)? {
                    continue;
                }
            }
            let mut deeper = depth - 1;
            if number == 1 && excluded.is_none() {
                match self.singular(branch, &pick, at)? {
                    Singular::Extend(plies) => deeper += plies,
                    Singular::MultiCut(bound) => {
                        (value, best) = (bound, Some(pick));
                        break;
                    }
                }
            }
            self.plies[path.ply].quiet = pick.is_quiet().then_some((pick.action, path.before));
            let mut next = self.play(node, pick.action, &mut frame.child, path, left + 1)?;
            pick.checks |= next.in_check && !self.are_allies(path.side, next.side);
            if deeper < depth && (path.ply as i32) < 2 * self.horizon {
                let is_only = matches!(node.groups(), [it] if it.targets.is_power_of_two());
                deeper += i32::from(
                    is_only || (pick.checks && self.exchange(node, pick.action, pick.gain, 0)?),
                );
            }
            // The replies of all the opponents together take one ply of depth.
            if next.side != path.side
                && !self.team.contains(path.side)
                && !self.team.contains(next.side)
            {
                (next.is_answered, deeper) = (next.is_answered || number > 1, depth);
            }
            let reduced = (number > 1)
                .then(|| self.reduction(branch, &pick, number, at).min(deeper - 1).max(0));
            let found =
                self.probe(path, (&mut frame, &next), deeper, Window { alpha, ..at }, reduced)?;
            value = value.max(found);
            if found > alpha {
                (alpha, best) = (found, Some(pick));
                if !at.is_narrow() {
                    self.keep_line(node, pick.action, path.ply);
                }
                if found >= at.beta {
                    self.reward(pick, &frame.tried, path, depth);
                    break;
                }
                // Once one action has raised `alpha`, the rest are less likely to.
                depth -= i32::from(depth > 2 && found.abs() < MAX_LEAD);
            }
            frame.tried.push(pick);
        }
        self.spare.push(frame);
        Ok((number > 0).then_some((value, best)))
    }

    /// Singular extension: the table's action is searched deeper if no other comes near its value.
    #[inline]
    fn singular(&mut self, branch: &Branch<'_>, pick: &Pick, at: Window) -> Result<Singular, Halt> {
        let Branch { path, depth, .. } = *branch;
        let known = branch.visit.known.filter(|it| {
            depth >= 6
                && pick.is_known()
                && it.depth >= depth - 3
                && it.decides(it.value)
                && it.value.abs() < MAX_LEAD
                && (path.ply as i32) < 2 * self.horizon
                && !path.is_answered
        });
        let Some(known) = known else { return Ok(Singular::Extend(0)) };
        let bar = known.value - 2 * depth;
        let others = &Branch { depth: (depth - 1) / 2, excluded: Some(pick.index), ..*branch };
        Ok(match self.try_actions(others, Window::above(bar - 1))?.map_or(-WON, |it| it.0) {
            second if second < bar - 40 && at.is_narrow() => Singular::Extend(2),
            second if second < bar => Singular::Extend(1),
            _ if bar >= at.beta => Singular::MultiCut(bar),
            _ => Singular::Extend(-i32::from(known.value >= at.beta)),
        })
    }

    /// Late move reduction: the plies by which an action's first search is cut short.
    #[inline]
    fn reduction(&self, branch: &Branch<'_>, pick: &Pick, number: i32, at: Window) -> i32 {
        let is_main_line = i32::from(!at.is_narrow());
        if pick.is_gainful() || branch.depth < 2 || number <= 1 + is_main_line {
            return 0;
        }
        let has_hint = branch.visit.known.is_some_and(|it| it.best.is_some());
        let signs = i32::from(!branch.is_improving)
            + i32::from(branch.path.expects_cut) * (2 - i32::from(has_hint))
            - is_main_line
            - i32::from(pick.checks || branch.path.in_check)
            - i32::from(pick.is_killer());
        reduction(branch.depth, number) + signs - pick.history / HISTORY_PER_PLY
    }

    /// Credits the action that refuted the one before, at the cost of those tried in vain. A capture
    /// that does so says nothing against the quiet actions.
    fn reward(&mut self, best: Pick, in_vain: &[Pick], path: &Path, depth: i32) {
        if best.is_quiet() {
            self.plies[path.ply].killer = Some(Hint::of(best.action));
        }
        let bonus = (450 * depth - 100).min(2400);
        let losers = in_vain.iter().filter(|it| best.is_quiet() || !it.is_quiet());
        for (pick, bonus) in losers.map(|it| (it, -bonus)).chain([(&best, bonus)]) {
            match pick.is_quiet() {
                true => self.history.reward(pick.action, path.before, bonus),
                false => self.history.reward_capture(pick.action, pick.gain, bonus),
            }
        }
    }

    /// Changes the history of the opponent's action that led here, if it was quiet. That action gains
    /// by raising the evaluation, and by having no refutation.
    fn credit_last_action(&mut self, path: &Path, bonus: i32) {
        let quiet =
            self.plies[path.ply - 1].quiet.filter(|(it, _)| !self.are_allies(it.side(), path.side));
        quiet.into_iter().for_each(|(action, before)| self.history.reward(action, before, bonus));
    }

    /// Null move pruning: gives a value if the side would stand well enough even after a pass.
    fn pass(
        &mut self,
        node: &Node,
        path: &Path,
        depth: i32,
        at: Window,
        estimate: i32,
    ) -> Result<Option<i32>, Halt> {
        let (position, flow) = (node.position(), node.position().flow());
        let may_pass = self.shortcuts.null_move
            && depth >= 2
            && estimate >= at.beta
            && path.passed_at != path.ply
            && (flow.made, flow.left) == (0, 1)
            && position.squares_of(path.side, self.shortcuts.officers).nth(1).is_some();
        let Some(null) = position.null_move().filter(|_| may_pass) else { return Ok(None) };
        let mut frame = self.frame(node);
        let depth = depth - 4 - depth / 4 - ((estimate - at.beta) / 200).min(2);
        let value = self.play(node, null, &mut frame.child, path, depth).and_then(|next| {
            let next = Path {
                passed_at: next.ply,
                before: [ActionKey::default(), path.before[0]],
                ..next
            };
            self.value_for(path.side, &mut frame.child, &next, depth.max(0), at)
        });
        self.spare.push(frame);
        match value {
            Ok(value) => {
                Ok((value >= at.beta).then_some(if value > MAX_LEAD { at.beta } else { value }))
            }
            // A script need not cope with a pass, or with a position that only a pass leads to.
            Err(Halt::Failed(_)) if !interrupt::is_raised() => Ok(None),
            Err(halt) => Err(halt),
        }
    }

    /// Whether an action is so unlikely to beat `alpha` that it need not be played.
    #[inline]
    fn is_futile(
        &self,
        branch: &Branch<'_>,
        pick: &Pick,
        left: i32,
        is_hopeless: bool,
    ) -> Result<bool, Halt> {
        let Branch { node, depth, .. } = *branch;
        if !pick.is_quiet() || pick.checks {
            let may_lose = !pick.is_gainful() && depth <= 6;
            let most = depth * if pick.is_quiet() { 110 } else { 170 };
            return Ok(may_lose && !self.exchange(node, pick.action, pick.gain, -most)?);
        }
        let left = (left + pick.history / HISTORY_PER_PLY).max(0);
        Ok(is_hopeless
            || (depth <= 4 && pick.history < LEAST_HISTORY * depth)
            || (left <= 6
                && !self.exchange(node, pick.action, pick.gain, -35 * left * left - 10)?))
    }

    /// Any action but the first is only asked whether it is better, and in `reduced` less depth.
    #[inline]
    pub(super) fn probe(
        &mut self,
        path: &Path,
        (frame, next): (&mut Frame, &Path),
        depth: i32,
        at: Window,
        reduced: Option<i32>,
    ) -> Value {
        let child = &mut frame.child;
        if let Some(reduced) = reduced {
            let narrow = Window::above(at.alpha);
            let doubted = Path { expects_cut: !self.are_allies(path.side, next.side), ..*next };
            if reduced > 0 {
                let value = self.value_for(path.side, child, &doubted, depth - reduced, narrow)?;
                if value <= at.alpha {
                    return Ok(value);
                }
            }
            let value = self.value_for(path.side, child, next, depth, narrow)?;
            if value <= at.alpha || at.is_narrow() {
                return Ok(value);
            }
        }
        let next = Path { expects_cut: next.expects_cut && at.is_narrow(), ..*next };
        self.value_for(path.side, child, &next, depth, at)
    }
}

/// What a search of all but the table's action has shown.
enum Singular {
    /// That action is to be searched so many plies deeper.
    Extend(i32),
    /// Another action, too, refutes the one before, so the node has at least this value.
    MultiCut(i32),
}

/// The plies by which a late action's search is cut short. It grows with both logarithms.
#[inline]
pub fn reduction(depth: i32, number: i32) -> i32 {
    let log_16ths = |number: i32| {
        let whole = number.max(1).ilog2() as i32;
        whole * 16 + ((number.max(1) << 4) >> whole) - 16
    };
    (log_16ths(depth) * log_16ths(number) + 500) / 1000
}
