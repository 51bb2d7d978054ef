//! The value of a line that has ended, or that goes round in a circle.

use super::{Halt, MAX_LEAD, Path, Search, WON};
use crate::engine::aims::verdict;
use crate::kernel::{Node, Scores};

const PART_OF_A_POINT: i32 = 20;
/// How often a cycle is played again to see what the rules make of it.
const ROUNDS: usize = 4;

impl Search<'_> {
    /// The value of a node in which the game, or the searching team's part in it, is over.
    #[inline(always)]
    pub(super) fn ending(&self, node: &Node, path: &Path) -> Option<i32> {
        let goes_on = verdict(node).is_none() && node.position().flow().out.is_empty();
        if goes_on { None } else { self.result(node, path) }
    }

    #[cold]
    fn result(&self, node: &Node, path: &Path) -> Option<i32> {
        let position = node.position();
        let (won, is_ours) = (WON - path.ply as i32, self.team.contains(path.side));
        if (self.team - position.flow().out).is_empty() {
            return Some(if is_ours { -won } else { won });
        }
        let outcome = verdict(node)?;
        let best = |ours| {
            let sides =
                position.board().sides().iter().filter(|&it| self.team.contains(it) == ours);
            sides.map(|side| outcome.scores.of(side)).max().unwrap_or(0)
        };
        Some(match best(is_ours) - best(!is_ours) {
            // A part of a point is worth as much as a large lead, and less than a sure win.
            margin if margin.abs() < Scores::POINT => margin * PART_OF_A_POINT,
            margin => margin.signum() * won,
        })
    }

    /// If the position has stood before on this line, the value of going round until the rules end
    /// the game. A side that could do better could have done so the first time.
    #[inline]
    pub(super) fn cycle(&mut self, node: &Node, path: &Path) -> Result<Option<i32>, Halt> {
        let (key, earlier) = (node.key(), path.passed_at..path.ply.saturating_sub(1));
        self.keys[path.ply] = key;
        match self.keys.get(earlier).and_then(|keys| keys.iter().rposition(|&it| it == key)) {
            Some(later) if self.patience > 0 && !path.waiting => {
                self.go_round(node, path, path.passed_at + later)
            }
            _ => Ok(None),
        }
    }

    #[cold]
    fn go_round(&mut self, node: &Node, path: &Path, first: usize) -> Result<Option<i32>, Halt> {
        let (mut one, mut other, mut value) = (self.frame(node), self.frame(node), None);
        one.child.clone_from(node);
        let cycle = self.plies[first..path.ply].iter().filter_map(|ply| ply.action);
        for action in std::iter::repeat_n(cycle, ROUNDS).flatten() {
            one.child.list_actions(&self.evaluator.rules)?;
            if !one.child.actions().contains(&action) {
                break;
            }
            one.child.play_into(action, &mut other.child)?;
            std::mem::swap(&mut one, &mut other);
            value = self.ending(&one.child, path);
            if value.is_some() {
                break;
            }
        }
        self.spare.extend([one, other]);
        self.patience = if value.is_some() { u32::MAX } else { self.patience - 1 };
        // It is no mate in so many moves, since the loser may yet choose another way to lose.
        Ok(value.map(|value| value.clamp(-MAX_LEAD / 100, MAX_LEAD / 100)))
    }
}
