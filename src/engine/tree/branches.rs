//! Searching a node above the horizon: principal variation search, with its pruning and reductions.

use super::order::{GAINFUL, KILLER, KNOWN, LOSING, take_best};
use super::{Frame, Halt, MAX_LEAD, Mark, Path, Search, Value, Visit, WON, Window};
use crate::kernel::{Action, Node};
use crate::script::interrupt;

/// What a quiet action could gain, for each ply of depth.
const MARGIN: i32 = 85;
/// The merit for which an action is searched one ply deeper than it would be.
const MERIT_PER_PLY: i32 = 7000;

/// An action whose turn has come.
#[derive(Clone, Copy)]
struct Try {
    action: Action,
    /// How many came before it.
    number: i32,
    is_quiet: bool,
    checks: bool,
    merit: i32,
}

impl Search<'_> {
    pub(super) fn expand(
        &mut self,
        node: &mut Node,
        path: Path,
        mut depth: i32,
        at: Window,
        visit: Visit,
    ) -> Value {
        let earlier = path.ply.checked_sub(2).and_then(|ply| self.plies[ply].evaluation);
        let improves = !visit.in_check && earlier.is_none_or(|it| visit.evaluation > it);
        self.plies[path.ply + 2].killers = [None; 2];
        if at.is_narrow() && !visit.in_check && at.beta.abs() < MAX_LEAD && self.shortcuts.margins {
            let estimate = visit.estimate();
            if depth <= 7 && estimate - MARGIN * (depth - i32::from(improves)) - 20 >= at.beta {
                return Ok((estimate + at.beta) / 2);
            }
            if let Some(value) = self.pass(node, path, depth, at, estimate)? {
                return Ok(value);
            }
        }
        if let Some(value) = self.list(node, path)? {
            return Ok(value);
        }
        let node = &*node;
        let is_own =
            |&it: &usize| node.actions().get(it).is_some_and(|&it| path.may_take(node, it));
        let first = visit.known.and_then(|it| it.best).map(usize::from).filter(is_own);
        // With no hint of what to try first, the node is probably of little account.
        depth -= i32::from(first.is_none() && depth >= 4);
        let (mut frame, checks) = (self.frame(node), self.checks(node, path)?);
        let (mut alpha, mut best, mut best_index, mut number) = (at.alpha, -WON, None, 0);
        // The others are only ranked if the table's action does not refute the one before.
        frame.untried.extend(first.map(|index| (KNOWN, index as u32)));
        let (mut is_ranked, mut wants_quiet) = (false, true);
        loop {
            if frame.untried.is_empty() && !std::mem::replace(&mut is_ranked, true) {
                self.rank_all(node, path, first, &mut frame.untried)?;
            }
            let Some((rank, index)) = take_best(&mut frame.untried) else { break };
            let action = node.actions()[index];
            if (GAINFUL..KNOWN).contains(&rank)
                && !self.exchange(node, action, -self.chart.unit() / 2)?
            {
                frame.untried.push((LOSING, index as u32));
                continue;
            }
            let is_quiet = self.gain(node, action) <= 0;
            let merit = if is_quiet { self.history.merit(action, path.before) } else { 0 };
            let this = Try { action, number, is_quiet, checks: checks.has(action), merit };
            number += 1;
            if best > -MAX_LEAD && self.shortcuts.margins {
                if wants_quiet
                    && number
                        > (3 + depth * depth)
                            * (2 + 2 * i32::from(improves) + i32::from(!at.is_narrow()))
                            / 3
                {
                    wants_quiet = false;
                    frame.untried.retain(|&(rank, index)| {
                        let action = node.actions()[index as usize];
                        rank >= KILLER || rank == LOSING || checks.has(action)
                    });
                }
                if self.is_futile(node, this, depth, alpha, &visit)? {
                    continue;
                }
            }
            let next = self.play(node, action, &mut frame.child, path)?;
            let is_forcing =
                node.actions().len() == 1 || (this.checks && self.exchange(node, action, 0)?);
            let deeper = depth - 1 + i32::from(is_forcing && (path.ply as i32) < 2 * self.horizon);
            let reduced = match is_quiet || rank == LOSING {
                true if depth >= 2 && this.number > i32::from(!at.is_narrow()) => {
                    let signs = i32::from(!improves) + i32::from(path.expects_cut)
                        - i32::from(!at.is_narrow())
                        - i32::from(this.checks || visit.in_check)
                        - i32::from(rank >= KILLER);
                    (reduction(depth, number) + signs - merit / MERIT_PER_PLY)
                        .min(deeper - 1)
                        .max(0)
                }
                _ => 0,
            };
            let window = Window { alpha, ..at };
            let value = self.probe(
                path,
                (&mut frame, next),
                deeper,
                window,
                (this.number > 0).then_some(reduced),
            )?;
            best = best.max(value);
            if value > alpha {
                (alpha, best_index) = (value, Some(index));
                if !at.is_narrow() {
                    self.keep_line(node, action, path.ply);
                }
                if value >= at.beta {
                    if is_quiet {
                        self.reward(action, &frame.tried, path, depth);
                    }
                    break;
                }
            }
            frame.tried.extend(is_quiet.then_some(action));
        }
        self.spare.push(frame);
        if number == 0 {
            return Ok(visit.evaluation);
        }
        self.store(&visit, path, depth, (best, at.bound(best)), best_index);
        Ok(best)
    }

    /// Null move pruning: gives a value if the side would stand well enough even after a pass.
    fn pass(
        &mut self,
        node: &Node,
        path: Path,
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
        let depth = depth - 3 - depth / 4 - ((estimate - at.beta) / 200).min(2);
        let value = self.play(node, null, &mut frame.child, path).and_then(|next| {
            let next =
                Path { passed_at: next.ply, before: [Mark::default(), path.before[0]], ..next };
            self.value_for(path.side, &mut frame.child, next, depth.max(0), at)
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
    fn is_futile(
        &self,
        node: &Node,
        this: Try,
        depth: i32,
        alpha: i32,
        visit: &Visit,
    ) -> Result<bool, Halt> {
        if !this.is_quiet || this.checks {
            return Ok(depth <= 6 && !self.exchange(node, this.action, -110 * depth)?);
        }
        let left =
            (depth - 1 - reduction(depth, this.number + 1) + this.merit / MERIT_PER_PLY).max(0);
        Ok((left <= 6 && !visit.in_check && visit.evaluation + 120 + MARGIN * left <= alpha)
            || (left <= 6 && !self.exchange(node, this.action, -30 * left * left - 10)?))
    }

    /// Any action but the first is only asked whether it is better, and in `reduced` less depth.
    #[inline]
    pub(super) fn probe(
        &mut self,
        path: Path,
        (frame, next): (&mut Frame, Path),
        depth: i32,
        at: Window,
        reduced: Option<i32>,
    ) -> Value {
        let child = &mut frame.child;
        if let Some(reduced) = reduced {
            let narrow = Window::above(at.alpha);
            let doubted = Path { expects_cut: !self.are_allies(path.side, next.side), ..next };
            if reduced > 0 {
                let value = self.value_for(path.side, child, doubted, depth - reduced, narrow)?;
                if value <= at.alpha {
                    return Ok(value);
                }
            }
            let value = self.value_for(path.side, child, next, depth, narrow)?;
            if value <= at.alpha || at.is_narrow() {
                return Ok(value);
            }
        }
        let next = Path { expects_cut: next.expects_cut && at.is_narrow(), ..next };
        self.value_for(path.side, child, next, depth, at)
    }
}

/// The plies by which a late action's search is cut short. It grows with both logarithms.
pub fn reduction(depth: i32, number: i32) -> i32 {
    let log_16ths = |number: i32| {
        let whole = number.max(1).ilog2() as i32;
        whole * 16 + ((number.max(1) << 4) >> whole) - 16
    };
    (log_16ths(depth) * log_16ths(number) + 500) / 1200
}
