//! Where the time goes in random games of a variant, rule by rule.

use std::sync::LazyLock;
use std::time::Duration;

use super::playout::Playout;
use crate::host::Instant;
use crate::kernel::{Fault, Node, Result, RuleId};
use crate::script::interrupt;

/// A game that has not ended by then starts again, so that openings count too.
const LONGEST_GAME: usize = 200;

/// The moment from which the profiler's clock counts.
static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);

pub struct Profile {
    /// The time that the actions took when no rule was being timed.
    pub untimed: Duration,
    /// The slowest first. Rules that were never asked are left out.
    pub costs: Vec<Cost>,
    /// The timed run's time outside any rule: the tables' moves, copying and history.
    pub rest: Duration,
}

pub struct Cost {
    pub rule: RuleId,
    pub calls: u64,
    /// Without the time of other rules that it set off.
    pub time: Duration,
}

impl Profile {
    /// Plays the same `actions` three times: to build the tables, for speed, and rule by rule.
    pub fn measure(start: &Node, actions: usize, seed: u64) -> Result<Self> {
        if start.outcome().is_some() {
            return Err(Fault::new("the game is over, so there is nothing to time"));
        }
        let profiler = start.rules().profiler();
        play(start, actions, seed)?;
        let untimed = play(start, actions, seed)?;
        let timed = profiler.during(|| EPOCH.elapsed(), || play(start, actions, seed));
        let cost = |(rule, _)| {
            let (calls, time) = profiler.reading(rule);
            (calls > 0).then_some(Cost { rule, calls, time })
        };
        let mut costs: Vec<Cost> = start.rules().iter().filter_map(cost).collect();
        costs.sort_by_key(|cost| std::cmp::Reverse(cost.time));
        let rest = timed?.saturating_sub(costs.iter().map(|cost| cost.time).sum());
        Ok(Self { untimed, costs, rest })
    }

    pub fn timed(&self) -> Duration {
        self.rest + self.costs.iter().map(|cost| cost.time).sum::<Duration>()
    }
}

fn play(start: &Node, mut actions: usize, seed: u64) -> Result<Duration> {
    let (began, mut next, mut game) = (Instant::now(), start.clone(), 0);
    while actions > 0 {
        let (mut node, mut playout) = (start.clone(), Playout::new(seed, game));
        for _ in 0..LONGEST_GAME.min(actions) {
            let Some(action) = playout.pick(node.actions()) else { break };
            interrupt::check()?;
            node.play_into(action, &mut next)?;
            std::mem::swap(&mut node, &mut next);
            actions -= 1;
        }
        game += 1;
    }
    Ok(began.elapsed())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::{Spec, Variant};

    #[test]
    fn a_rule_is_counted_each_time_that_it_is_asked() {
        let script = r#"game.extend("chess"); game.on("after", "slow", |pos| { pos.actions(); });"#;
        let rules = Variant::load(&Spec::from_source("slow.rhai", script)).unwrap().rules;
        let profile = Profile::measure(&Node::start(&rules, 0).unwrap(), 300, 1).unwrap();
        let slow = profile.costs.iter().find(|cost| rules.rule(cost.rule).name == "slow");
        assert_eq!(slow.map(|cost| cost.calls), Some(300));
    }
}
