//! Where the time goes in random games of a variant, rule by rule.

mod detours;

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Duration;

use super::playout::Playout;
use crate::host::Instant;
use crate::kernel::effort::{STOPWATCH, Stopwatch};
use crate::kernel::{Fault, Node, Result, RuleId};
use crate::script::interrupt;

/// A game that has not ended by then starts again, so that openings count too.
const LONGEST_GAME: usize = 200;

thread_local! {
    /// For each rule that is running: when it began, and the time since put down to the rules that it set off.
    static RUNNING: RefCell<Vec<(Instant, Duration)>> = RefCell::default();
    /// The calls and the time of each rule, by its index.
    static READINGS: RefCell<HashMap<usize, (u64, Duration)>> = RefCell::default();
}

fn start_rule() {
    RUNNING.with_borrow_mut(|running| running.push((Instant::now(), Duration::ZERO)));
}

fn stop_rule(index: usize) {
    let Some((began, nested)) = RUNNING.with_borrow_mut(Vec::pop) else { return };
    let whole = began.elapsed();
    RUNNING.with_borrow_mut(|running| running.last_mut().map(|(_, of_outer)| *of_outer += whole));
    READINGS.with_borrow_mut(|readings| {
        let (calls, time) = readings.entry(index).or_default();
        (*calls, *time) = (*calls + 1, *time + whole.saturating_sub(nested));
    });
}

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
        play(start, actions, seed)?;
        let untimed = play(start, actions, seed)?;
        STOPWATCH.set(Some(&Stopwatch { start: start_rule, stop: stop_rule }));
        let timed = play(start, actions, seed);
        STOPWATCH.set(None);
        let readings = READINGS.take();
        let cost = |(rule, _): (RuleId, _)| {
            readings.get(&rule.index()).map(|&(calls, time)| Cost { rule, calls, time })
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
