//! Searching ever deeper until the budget is spent.

use std::cmp::Reverse;

use super::{ANY, Halt, MAX_LEAD, MAX_PLY, Path, Search, WON, Window, reduction};
use crate::engine::{Choice, Score};
use crate::kernel::{Action, Fault, Node, Result, Side};
use crate::notation::fen;
use crate::script::interrupt;

impl Search<'_> {
    /// The best of `options`, of which there is at least one.
    pub fn best(mut self, node: &Node, side: Side, mut options: Vec<Action>) -> Result<Choice> {
        options.sort_by_cached_key(|&action| {
            Reverse(self.order.rank(&self.terrain, action, self.gain(node, action), 0))
        });
        let mut choice = Choice::unsearched(options[0]);
        let mut options: Vec<_> = options.into_iter().map(|action| (action, 0)).collect();
        let mobility = [node.actions().len() as u32; _];
        self.team = node.position().board().team(side);
        let path = Path { ply: 0, side, mobility, target: None, waiting: false };
        for depth in 1..=self.request.limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 / 2)
        {
            self.horizon = depth as i32;
            let ended = self.deepen(node, path, &mut options, &mut choice);
            if let (Ok(()), Some(report)) = (&ended, self.request.report) {
                report(&[Choice { nodes: self.nodes, ..choice.clone() }]);
            }
            match ended {
                Ok(()) if matches!(choice.score, Some(Score::Lead(_))) => {}
                Ok(()) | Err(Halt::Spent) => break,
                Err(Halt::Failed(fault)) => return Err(self.retraced(fault, node)),
            }
        }
        Ok(Choice { nodes: self.nodes, ..choice })
    }

    /// Adds to a rule's failure where the search had got to.
    fn retraced(&self, fault: Fault, root: &Node) -> Fault {
        let line: Vec<Action> = self.trail.iter().flatten().copied().collect();
        let Some((&last, before)) = line.split_last().filter(|_| !interrupt::is_raised()) else {
            return fault;
        };
        let (mut node, mut ids) = (root.clone(), Vec::new());
        for &action in before {
            ids.push(node.id(action));
            let Ok(next) = node.play(action) else { return fault };
            node = next;
        }
        ids.push(node.id(last));
        let position =
            fen::write(node.position()).map(|fen| format!(", the last of them in {fen}"));
        let position = position.ok().filter(|_| !before.is_empty()).unwrap_or_default();
        fault.with_note(format!("the engine was trying {}{position}", ids.join(" ")))
    }

    /// Searches to the horizon. The best so far comes first, so a search that is cut off still counts.
    fn deepen(
        &mut self,
        node: &Node,
        path: Path,
        options: &mut [(Action, i32)],
        choice: &mut Choice,
    ) -> Result<(), Halt> {
        let (mut frame, mut alpha) = (self.frame(node), -WON);
        for (tried, (action, merit)) in (0..).zip(options.iter_mut()) {
            let next = self.play(node, *action, &mut frame.child, path)?;
            let calm =
                self.gain(node, *action) <= 0 && !frame.child.position().in_check(next.side)?;
            let reduced = if calm { reduction(self.horizon - 1, tried) } else { 0 };
            let (window, depth) = (Window { alpha, ..ANY }, self.horizon - 1);
            let value = self.probe(path.side, &frame.child, next, depth, window, tried, reduced)?;
            // Only the first pass gives every action a value of its own.
            if self.horizon == 1 {
                *merit = value;
            }
            if value > alpha {
                (alpha, *merit) = (value, 2 * WON * self.horizon + value);
                self.keep_line(node, *action, 0);
                choice.action = *action;
                choice.line.clone_from(&self.lines[0]);
                (choice.score, choice.depth) = (Some(self.score(value)), self.horizon as u32);
            }
        }
        options.sort_by_key(|&(_, merit)| Reverse(merit));
        self.spare.push(frame);
        Ok(())
    }

    fn score(&self, value: i32) -> Score {
        let plies = (WON - value.abs()).unsigned_abs();
        match value {
            _ if value > MAX_LEAD => Score::Wins(plies),
            _ if value < -MAX_LEAD => Score::Loses(plies),
            _ => Score::Lead(value * 100 / self.terrain.unit),
        }
    }
}
