//! Where the search ends: captures are played out, and chance is averaged.

use super::{ANY, Bound, MAX_LEAD, Path, Search, Value, Visit, WON, Window};
use crate::engine::shortcuts::WHOLE_LEAD;
use crate::kernel::Node;

/// How much more than its victim a capture might bring.
const DELTA_MARGIN: i32 = 180;
/// The most captures that are tried in one position.
const CAPTURES: u32 = 6;
/// The most outcomes of chance that are looked at.
const ROLLS: usize = 8;
/// What a win that takes luck adds to a lead: much, but not so much that any gamble is worth it.
const LUCKY_WIN: i32 = 3000;

/// Seeded points that are added to each position's value, so that games differ.
#[derive(Clone, Copy)]
pub struct Noise {
    pub salt: u64,
    pub loudness: i32,
}

impl Noise {
    pub const NONE: Self = Self { salt: 0, loudness: 0 };
    pub const SLIGHT: i32 = 8;
    pub const MILD: i32 = 32;
    pub const LOUD: i32 = 120;

    #[inline]
    fn at(self, node: &Node) -> i32 {
        let byte = (node.key() ^ self.salt).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56;
        (byte as i32 - 128) * self.loudness / 256
    }
}

impl Search<'_> {
    /// The position's value as it stands.
    #[inline]
    pub(super) fn evaluate(&mut self, node: &Node, path: &Path) -> Value {
        let position = node.position();
        let lead = match &mut self.accumulator {
            Some(accumulator) => accumulator.lead(position, self.side),
            None => self.evaluator.lead(&self.tables, position, self.team),
        };
        let lead = lead + self.evaluator.bonus(&self.tables, position, self.team)?;
        let lead = lead.clamp(-MAX_LEAD, MAX_LEAD);
        Ok(if self.team.contains(path.side) { lead } else { -lead })
    }

    /// An evaluation, [faded](crate::engine::shortcuts::Shortcuts::fading) and with the noise.
    #[inline(always)]
    pub(super) fn adjusted(&self, node: &Node, value: i32) -> i32 {
        let faded = value - value * self.shortcuts.fading(node.position()) / WHOLE_LEAD;
        (faded + self.shared.noise.at(node)).clamp(1 - MAX_LEAD, MAX_LEAD - 1)
    }

    pub(super) fn average(
        &mut self,
        node: &Node,
        path: &Path,
        depth: i32,
        evaluation: i32,
    ) -> Value {
        if depth < 0 {
            return Ok(evaluation);
        }
        let (rolls, mut frame) = (node.actions(), self.frame(node));
        let samples = rolls.len().min(ROLLS);
        // A roll costs no depth, unless it leads to roll after roll.
        let depth = depth - i32::from(path.ply as i32 > 2 * self.horizon);
        self.plies[path.ply].quiet = None;
        let (mut sum, mut least, mut most) = (0, WON, -WON);
        for sample in 0..samples {
            let roll = rolls[(2 * sample + 1) * rolls.len() / (2 * samples)];
            let next = self.play(node, roll, &mut frame.child, path, depth)?;
            // No side can choose to go round a cycle that has a roll in it.
            let next = Path { passed_at: next.ply, ..next };
            let value = self.value_for(path.side, &mut frame.child, &next, depth, ANY)?;
            (least, most) = (least.min(value), most.max(value));
            sum += match value {
                _ if value > MAX_LEAD => evaluation.max(0) + LUCKY_WIN,
                _ if value < -MAX_LEAD => evaluation.min(0) - LUCKY_WIN,
                _ => value,
            };
        }
        self.spare.push(frame);
        Ok(match samples == rolls.len() {
            true if least > MAX_LEAD => least,
            true if most < -MAX_LEAD => most,
            _ => (sum / samples as i32).clamp(-MAX_LEAD, MAX_LEAD),
        })
    }

    /// Quiescence search: plays gainful actions until the side would rather stop. `depth` is 0 or less.
    pub(super) fn quiesce(
        &mut self,
        node: &mut Node,
        path: &Path,
        depth: i32,
        at: Window,
        visit: &Visit,
    ) -> Value {
        // In a melee the captures never end, so after a few only one square is fought over.
        let narrowed = -depth > (self.horizon + 1).min(4);
        let must_capture = || {
            !self.shortcuts.margins
                && node.groups().iter().all(|it| it.first.is_capture() || it.sorts()[0] == 0)
        };
        let forced = !narrowed && (path.in_check || must_capture());
        let standing = if at.is_narrow() { visit.estimate() } else { visit.evaluation };
        let mut best = if forced { -WON } else { standing };
        if best >= at.beta {
            if visit.known.is_none() {
                self.store(visit, path, -2, (best, Bound::None), None);
            }
            return Ok(best);
        }
        if self.shortcuts.captures_alone && !node.position().is_simultaneous() {
            node.list_captures()?;
        } else if let Some(value) = self.list(node, path)? {
            return Ok(value);
        }
        let (node, mut frame) = (&*node, self.frame(node));
        let known = visit.known.and_then(|it| it.best);
        match forced {
            true => frame.picker.start(node, path, known),
            false => frame.picker.start_gains(),
        }
        let (mut tries, mut best_action) = (if narrowed { 1 } else { CAPTURES }, None);
        while let Some(pick) = frame.picker.next(self, node, path)? {
            let action = pick.action;
            if !forced && !pick.is_quiet() {
                let hope = standing + pick.gain * self.shortcuts.swing + DELTA_MARGIN;
                if narrowed && action.to().is_none_or(|to| Some(to) != path.target) {
                    continue;
                } else if hope <= at.alpha {
                    best = best.max(hope);
                    continue;
                }
            }
            if best > -MAX_LEAD && !self.exchange(node, action, pick.gain, 0)? {
                continue;
            }
            let next = self.play(node, action, &mut frame.child, path, depth)?;
            let window = Window { alpha: at.alpha.max(best), ..at };
            let value = self.value_for(path.side, &mut frame.child, &next, depth - 1, window)?;
            if value > window.alpha {
                best_action = Some(action);
                if !at.is_narrow() {
                    self.keep_line(node, action, path.ply);
                }
            }
            best = best.max(value);
            tries = tries.saturating_sub(if pick.is_quiet() { 2 } else { 1 });
            if best >= at.beta || (tries == 0 && best > -MAX_LEAD) {
                break;
            }
        }
        self.spare.push(frame);
        let best = if best == -WON { standing } else { best };
        if !narrowed {
            self.store(visit, path, depth.max(-1), (best, at.bound(best)), best_action);
        }
        Ok(best)
    }
}
