//! Proves that one side can force a goal within so many turns, by trying every defence.
//!
//! Depth is counted in the turns of both sides, so a mate in two takes three.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::checks::{Checks, Sieve};
use super::identity::{Identity, fold};
use super::memo::Memo;
use super::reading::{decisive_repetition, is_won_by_mate, needs, tie_breaks};
use super::{Key, Progress, decider, turns_between};
use crate::engine::verdict;
use crate::host::thread::parallel::*;
use crate::kernel::{Action, Body, Condition, Fault, Node, Outcome, Result, Rules, Side, Square};
use crate::script::interrupt;

/// The most actions in a line, which bounds a turn that never ends.
const MAX_PLIES: usize = 400;
/// Progress is told about once in so many nodes.
pub const REPORTS: u64 = 1 << 14;
/// The deepest search, which an entry of the [`Memo`] can hold.
pub const MAX_TURNS: u32 = 250;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// This side wins the game, or its round.
    Win(Side),
    /// This side is to move, is not in check, and has no action.
    Stalemate(Side),
}

impl Goal {
    pub fn is_met(self, node: &Node, outcome: Outcome) -> Result<bool> {
        Ok(match self {
            Self::Win(side) => outcome.winner() == Some(side),
            Self::Stalemate(side) => {
                node.position().flow().side == side
                    && is_for_want_of_actions(node, outcome)
                    && !node.position().in_check(side)?
            }
        })
    }
}

pub fn is_for_want_of_actions(node: &Node, outcome: Outcome) -> bool {
    outcome.rule.is_none_or(|rule| {
        matches!(&node.rules().rule(rule).body, Body::Ending(it) if needs(it, &Condition::Stuck))
    })
}

/// All that the threads of one search share.
pub struct Search {
    pub rules: Arc<Rules>,
    pub attacker: Side,
    pub goal: Goal,
    pub memo: Memo,
    pub identity: Identity,
    checks: Option<Checks>,
    /// The goal is reached only with a check.
    needs_check: bool,
    /// Repetition may win, so the way to a position is a part of it. Otherwise the nodes of the
    /// search stay out of history: the quickest win repeats nothing.
    minds_path: bool,
}

impl Search {
    /// `turns` sizes the table. `counts` says whether counted endings are judged in `node`.
    pub fn new(node: &Node, attacker: Side, goal: Goal, turns: u32, counts: bool) -> Self {
        let rules = node.rules();
        Self {
            attacker,
            goal,
            memo: Memo::new(turns),
            identity: Identity::new(rules, counts),
            checks: Checks::new(rules),
            needs_check: matches!(goal, Goal::Win(_)) && is_won_by_mate(rules, counts),
            minds_path: decisive_repetition(rules, counts).is_some()
                || counts && tie_breaks(rules).next().is_some(),
            rules: rules.clone(),
        }
    }

    /// Every first action that reaches the goal in so many turns, found on all threads.
    pub fn keys(&self, node: &Node, turns: u32, progress: Progress<'_>) -> Result<Vec<Key>> {
        let keys =
            each_first_action(self, node, progress, |prover, it| prover.key(node, it, turns));
        Ok(keys?.into_iter().flatten().collect())
    }

    /// Passes the actions that might reach the goal at once, if the others can be told.
    #[inline]
    pub fn last_sieve<'a>(&'a self, node: &'a Node) -> Option<Sieve<'a>> {
        self.checks.as_ref().filter(|_| self.needs_check)?.sieve(node)
    }

    /// Whether a node at the horizon meets the goal. Its actions may have been put off.
    #[inline]
    pub fn is_met_in(&self, node: &mut Node) -> Result<bool> {
        if !self.needs_check || node.position().in_check(node.position().flow().side)? {
            node.list_groups(&self.rules)?;
        }
        verdict(node).map_or(Ok(false), |outcome| self.goal.is_met(node, outcome))
    }

    /// The key of a node that comes after the one with the key `before`.
    #[inline]
    pub fn key(&self, node: &Node, before: u64) -> u64 {
        let key = self.identity.key(node.position());
        if self.minds_path { fold(before, key) } else { key }
    }

    /// Lists a node's actions, to be searched.
    #[inline]
    pub fn open(&self, node: &mut Node) -> Result<()> {
        node.list_actions(&self.rules)?;
        if !self.minds_path {
            node.skip_history();
        }
        Ok(())
    }
}

/// Does some work for each of a node's actions, on all threads.
pub fn each_first_action<T: Send>(
    search: &Search,
    node: &Node,
    progress: Progress<'_>,
    work: impl Fn(&mut Prover<'_>, Action) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let done = AtomicUsize::new(0);
    let report = || progress(done.load(Relaxed) as f64 / node.actions().len() as f64);
    let is_stopped = |nodes: u64| nodes.is_multiple_of(REPORTS) && report().is_err();
    let work = |prover: &mut Prover<'_>, &action: &Action| {
        let result = work(prover, action);
        done.fetch_add(1, Relaxed);
        report().and(result)
    };
    node.actions().par_iter().map_init(|| Prover::new(search, &is_stopped), work).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    /// No depth would do: the defence reaches an ending that is not the goal.
    Never,
    NotYet,
    Forced,
}

/// How far a line has come.
#[derive(Clone, Copy)]
pub struct Path {
    /// The turns that are left, with any that is under way.
    pub turns: u32,
    pub ply: usize,
    pub key: u64,
}

impl Path {
    pub fn new(node: &Node, turns: u32) -> Self {
        // The move number tells a position from its own repetition.
        let key = fold(node.position().flow().number.into(), node.key());
        Self { turns: turns.min(MAX_TURNS), ply: 0, key }
    }
}

/// One thread's part in a search.
pub struct Prover<'a> {
    pub search: &'a Search,
    pub nodes: u64,
    is_spent: &'a dyn Fn(u64) -> bool,
    /// By ply: the action that last decided a node.
    killers: Vec<Option<Action>>,
    /// The history heuristic: how often, and how deep, each action has decided one.
    history: Vec<u32>,
    #[expect(clippy::vec_box, reason = "a node is moved out and back for every action")]
    spare: Vec<Box<Node>>,
    orders: Vec<Vec<(u32, Action)>>,
}

const HISTORY: usize = 1 << 13;

fn history_index(action: Action) -> usize {
    let index = |square: Option<Square>| square.map_or(0, Square::index);
    (index(action.from()) * 128 + index(action.to()) * 2 + action.side().index()) % HISTORY
}

impl<'a> Prover<'a> {
    pub fn new(search: &'a Search, is_spent: &'a dyn Fn(u64) -> bool) -> Self {
        let (killers, history) = (vec![None; MAX_PLIES + 1], vec![0; HISTORY]);
        Self { search, nodes: 0, is_spent, killers, history, spare: Vec::new(), orders: Vec::new() }
    }

    /// Takes the failure of a proof that was given up for no answer.
    pub fn unless_spent<T>(&self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(_) if (self.is_spent)(self.nodes) => Ok(None),
            result => result.map(Some),
        }
    }

    pub fn key(&mut self, node: &Node, action: Action, turns: u32) -> Result<Option<Key>> {
        let fewest = self.quickest(node, &[action], turns)?;
        Ok(fewest.map(|(action, turns)| Key { action, moves: turns.div_ceil(2) }))
    }

    /// Of these actions, the first after which the goal is forced soonest, with its turns. Those are
    /// fewer than `most` by whole moves.
    pub fn quickest(
        &mut self,
        node: &Node,
        actions: &[Action],
        most: u32,
    ) -> Result<Option<(Action, u32)>> {
        for turns in (2 - most % 2..=most.min(MAX_TURNS)).step_by(2) {
            let mut best = Answer::Never;
            for &action in actions {
                best = best.max(self.after(node, action, Path::new(node, turns))?);
                if best == Answer::Forced {
                    return Ok(Some((action, turns)));
                }
            }
            if best == Answer::Never {
                break;
            }
        }
        Ok(None)
    }

    /// The best play by both sides as far as the goal, or nothing if it cannot be forced.
    pub fn main_line(&mut self, root: &Node, first: &[Action], most: u32) -> Result<Vec<Action>> {
        let (mut node, mut line) = (root.clone(), Vec::new());
        let mut best = self.best(root, first, most)?;
        while let Some((action, turns)) = best.take() {
            let next = node.play(action)?;
            line.push(action);
            if verdict(&next).is_none() && line.len() < MAX_PLIES {
                let left = turns.saturating_sub(turns_between(&node, &next));
                best = self.best(&next, next.actions(), left)?;
            }
            node = next;
        }
        Ok(line)
    }

    /// The attacker's quickest action, or the defender's slowest.
    fn best(&mut self, node: &Node, all: &[Action], most: u32) -> Result<Option<(Action, u32)>> {
        if decider(node)? == self.search.attacker {
            return self.quickest(node, all, most);
        }
        let defences = all.iter().map(|&it| self.quickest(node, &[it], most));
        Ok(defences.collect::<Result<Vec<_>>>()?.into_iter().flatten().max_by_key(|it| it.1))
    }

    /// Lends `visit` the node after an action, whose own actions may have been put off.
    #[inline]
    pub fn playing<T>(
        &mut self,
        node: &Node,
        action: Action,
        visit: impl FnOnce(&mut Self, &mut Node) -> Result<T>,
    ) -> Result<T> {
        let mut next = self.spare.pop().unwrap_or_else(|| Box::new(node.clone()));
        node.play_lazily(action, &mut next)?;
        self.nodes += 1;
        let result = visit(self, &mut next);
        self.spare.push(next);
        result
    }

    /// Fails if the search has to stop.
    #[inline]
    pub fn go_on(&self, path: Path) -> Result<()> {
        if (self.is_spent)(self.nodes) {
            return Err(Fault::new("the proof was given up"));
        } else if path.ply >= MAX_PLIES {
            return Err(Fault::new(format!("a line runs to more than {MAX_PLIES} actions")));
        }
        interrupt::check()
    }

    pub fn after(&mut self, node: &Node, action: Action, path: Path) -> Result<Answer> {
        self.playing(node, action, |this, next| {
            let turns = path.turns.saturating_sub(turns_between(node, next));
            this.arrive(next, Path { turns, ply: path.ply + 1, ..path })
        })
    }

    #[inline]
    fn arrive(&mut self, node: &mut Node, path: Path) -> Result<Answer> {
        let search = self.search;
        if path.turns > 0 && search.identity.needs_actions {
            search.open(node)?;
        }
        if path.turns > 0 && verdict(node).is_none() {
            let (key, turns) = (search.key(node, path.key), path.turns as u8);
            let mut bounds = search.memo.get(key);
            match bounds.more_than {
                _ if bounds.at_most <= turns => return Ok(Answer::Forced),
                u8::MAX => return Ok(Answer::Never),
                more_than if more_than >= turns => return Ok(Answer::NotYet),
                _ => search.open(node)?,
            }
            if verdict(node).is_none() {
                let answer = self.answer(node, Path { key, ..path })?;
                match answer {
                    Answer::Forced => bounds.at_most = turns,
                    Answer::NotYet => bounds.more_than = turns,
                    Answer::Never => bounds.more_than = u8::MAX,
                }
                search.memo.put(key, bounds);
                return Ok(answer);
            }
        }
        Ok(match search.is_met_in(node)? {
            true => Answer::Forced,
            false if verdict(node).is_some() => Answer::Never,
            false => Answer::NotYet,
        })
    }

    /// The attacker needs one action that forces the goal, and the defender one that does not.
    pub fn answer(&mut self, node: &Node, path: Path) -> Result<Answer> {
        self.go_on(path)?;
        let (search, attacks) = (self.search, decider(node)? == self.search.attacker);
        let mut sieve = if path.turns == 1 { search.last_sieve(node) } else { None };
        let mut best = if attacks { Answer::Never } else { Answer::Forced };
        let mut decides = |this: &mut Self, action: Action| {
            let answer = match sieve.as_mut().is_none_or(|sieve| sieve.may_mate(action)) {
                true => this.after(node, action, path)?,
                false => Answer::NotYet,
            };
            best = if attacks { best.max(answer) } else { answer };
            Ok(attacks == (answer == Answer::Forced))
        };
        let decisive = match path.turns {
            1 => first(node.actions().iter().copied(), |action| decides(self, action))?,
            _ => self.first_in_order(node, path, decides)?,
        };
        if let Some(action) = decisive {
            self.killers[path.ply] = Some(action);
            let score = &mut self.history[history_index(action)];
            *score = (*score + path.turns * path.turns).min(1 << 28);
        }
        Ok(best)
    }

    /// Checks come first, since they leave the other side few replies.
    fn first_in_order(
        &mut self,
        node: &Node,
        path: Path,
        mut decides: impl FnMut(&mut Self, Action) -> Result<bool>,
    ) -> Result<Option<Action>> {
        let sieve = self.search.checks.as_ref().and_then(|checks| checks.sieve(node));
        let rank = |action: Action| {
            let checks = sieve.as_ref().is_some_and(|sieve| sieve.is_direct_check(action));
            u32::from(checks) << 31
                | u32::from(Some(action) == self.killers[path.ply]) << 30
                | u32::from(action.is_capture()) << 29
                | self.history[history_index(action)]
        };
        let mut order = self.orders.pop().unwrap_or_default();
        order.clear();
        order.extend(node.actions().iter().map(|&action| (rank(action), action)));
        // The first action mostly decides, so the rest are sorted only if it does not.
        let top = (0..order.len()).max_by_key(|&index| order[index].0).unwrap_or(0);
        let (_, top) = order.swap_remove(top);
        let mut decisive = decides(self, top)?.then_some(top);
        if decisive.is_none() {
            order.sort_unstable_by_key(|&(rank, _)| Reverse(rank));
            decisive = first(order.iter().map(|it| it.1), |action| decides(self, action))?;
        }
        self.orders.push(order);
        Ok(decisive)
    }
}

#[inline]
fn first(
    actions: impl Iterator<Item = Action>,
    mut test: impl FnMut(Action) -> Result<bool>,
) -> Result<Option<Action>> {
    for action in actions {
        if test(action)? {
            return Ok(Some(action));
        }
    }
    Ok(None)
}
