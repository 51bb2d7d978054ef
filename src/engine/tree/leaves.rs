//! Where the search ends: exchanges are played out, and chance is averaged.

use super::{ANY, MAX_LEAD, Path, Search, Value, WON, Window};
use crate::engine::order::{self, GAINFUL};
use crate::kernel::{Action, Node, Result, Side};

/// How much more than its victim a capture might bring.
const WINDFALL: i32 = 200;
/// The most captures that are tried in one position.
const CAPTURES: u32 = 5;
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
    pub const SLIGHT: i32 = 10;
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
    pub(super) fn evaluate(&self, node: &Node, path: Path) -> Value {
        let position = node.position();
        let (lead, is_own) = match position.board().has_two_sides() {
            true => {
                (self.judge.lead(&self.terrain, position, path.mobility)?, path.side == Side::White)
            }
            false => (
                self.judge.lead_of(self.team, &self.terrain, position, path.mobility)?,
                self.team.contains(path.side),
            ),
        };
        let value = self.noise.at(node) + if is_own { lead } else { -lead };
        Ok(value.clamp(-MAX_LEAD, MAX_LEAD))
    }

    pub(super) fn average(&mut self, node: &Node, path: Path, depth: i32) -> Value {
        let static_value = self.evaluate(node, path)?;
        if depth < 0 {
            return Ok(static_value);
        }
        let (rolls, mut frame) = (node.actions(), self.frame(node));
        let samples = rolls.len().min(ROLLS);
        // A roll costs no depth, unless it leads to roll after roll.
        let depth = depth - i32::from(path.ply as i32 > 2 * self.horizon);
        let (mut sum, mut least, mut most) = (0, WON, -WON);
        for sample in 0..samples {
            let roll = rolls[(2 * sample + 1) * rolls.len() / (2 * samples)];
            let next = self.play(node, roll, &mut frame.child, path)?;
            let value = self.value_for(path.side, &frame.child, next, depth, ANY)?;
            (least, most) = (least.min(value), most.max(value));
            sum += match value {
                _ if value > MAX_LEAD => static_value.max(0) + LUCKY_WIN,
                _ if value < -MAX_LEAD => static_value.min(0) - LUCKY_WIN,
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

    /// Plays gainful actions until the side would rather stop. `depth` is 0 or less.
    pub(super) fn settle(
        &mut self,
        node: &Node,
        path: Path,
        depth: i32,
        window: Window,
        in_check: bool,
    ) -> Value {
        // In a melee the captures never end, so after a few only one square is fought over.
        let narrowed = -depth > self.horizon.min(3);
        let forced = !narrowed && (in_check || node.actions().iter().all(|it| it.is_capture()));
        let static_value = self.evaluate(node, path)?;
        let mut best = if forced { -WON } else { static_value };
        if best >= window.beta {
            return Ok(best);
        }
        let mut frame = self.frame(node);
        if forced {
            self.list(node, path, None, &mut frame.untried);
        } else {
            for (index, &action) in (0..).zip(node.actions()) {
                let gain = self.gain(node, action);
                if gain > 0
                    && static_value + gain + WINDFALL > window.alpha
                    && path.may_take(node, action)
                    && (!narrowed || (action.to().is_some() && action.to() == path.target))
                {
                    frame.untried.push((order::rank_gain(&self.terrain, action, gain), index));
                }
            }
        }
        let mut tries = if narrowed { 1 } else { CAPTURES };
        while let Some((rank, index)) = order::take_best(&mut frame.untried) {
            let action = node.actions()[index];
            if !forced && self.is_losing(node, action)? {
                continue;
            }
            let next = self.play(node, action, &mut frame.child, path)?;
            let window = Window { alpha: window.alpha.max(best), ..window };
            best = best.max(self.value_for(path.side, &frame.child, next, depth - 1, window)?);
            tries = tries.saturating_sub(if rank < GAINFUL { 3 } else { 1 });
            if best >= window.beta || (tries == 0 && best > -MAX_LEAD) {
                break;
            }
        }
        self.spare.push(frame);
        Ok(if best == -WON { static_value } else { best })
    }

    /// Whether a piece takes a much lesser one where it can be taken in turn.
    fn is_losing(&self, node: &Node, action: Action) -> Result<bool> {
        let (Some(kind), Some(to)) = (action.kind(), action.to()) else { return Ok(false) };
        Ok(self.terrain.value(kind) > self.gain(node, action) + self.terrain.unit
            && node.position().flow().left == 1
            && node.context(action).is_attacked(to)?)
    }
}
