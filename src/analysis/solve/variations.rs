//! The play after a key, as a problemist sets it out: the threat, and each defence with its answer.

use std::cmp::Reverse;

use super::prover::{Answer, Path, Prover};
use super::{decider, turns_between};
use crate::engine::verdict;
use crate::kernel::{Action, Node, Result};

/// Past so many actions of the attacker, only the longest defence is followed.
const BRANCHINGS: u32 = 2;

/// An action, and the play that follows it.
pub struct Variation {
    pub action: Action,
    /// The attacker's other actions that are as quick.
    pub duals: Vec<Action>,
    pub threat: Threat,
    /// The attacker's answer, or else the defences, the longest first. Where there is a threat, these
    /// are the ones that parry it.
    pub next: Vec<Variation>,
}

pub enum Threat {
    None,
    /// There is no threat, but every defence does harm.
    Zugzwang,
    /// What would follow these null moves of the defender.
    Play(Vec<Action>, Box<Variation>),
}

impl Prover<'_> {
    /// The play after an action that forces the goal in at most so many turns.
    pub fn variation(&mut self, node: &Node, action: Action, most: u32) -> Result<Variation> {
        let turns = self.quickest(node, &[action], most)?.map_or(most, |it| it.1);
        self.grow(node, action, turns, BRANCHINGS)
    }

    fn grow(&mut self, before: &Node, action: Action, turns: u32, forks: u32) -> Result<Variation> {
        let node = before.play(action)?;
        let turns = turns.saturating_sub(turns_between(before, &node));
        let mut variation =
            Variation { action, duals: Vec::new(), threat: Threat::None, next: Vec::new() };
        if verdict(&node).is_some() {
            return Ok(variation);
        } else if decider(&node)? == self.search.attacker {
            variation.next.extend(self.attack(&node, turns, forks)?.map(|it| it.0));
            return Ok(variation);
        }
        let mut threatened = (Vec::new(), 0);
        if forks > 0
            && turns > 1
            && action.side() == self.search.attacker
            && let Some((passes, passed)) = pass(&node)?
        {
            variation.threat = match self.attack(&passed, turns - 1, 0)? {
                Some((threat, turns)) => {
                    threatened = ([&[threat.action][..], &threat.duals].concat(), turns);
                    Threat::Play(passes, Box::new(threat))
                }
                None => Threat::Zugzwang,
            };
        }
        let mut defences = Vec::new();
        for &defence in node.actions() {
            if !self.goes_through(&node, defence, &threatened)? {
                defences.extend(self.quickest(&node, &[defence], turns)?);
            }
        }
        defences.sort_by_key(|&(_, turns)| Reverse(turns));
        defences.truncate(if forks == 0 { 1 } else { usize::MAX });
        for (defence, turns) in defences {
            variation.next.push(self.grow(&node, defence, turns, forks.saturating_sub(1))?);
        }
        Ok(variation)
    }

    /// The attacker's quickest play, with its turns.
    fn attack(&mut self, node: &Node, most: u32, forks: u32) -> Result<Option<(Variation, u32)>> {
        let Some((action, turns)) = self.quickest(node, node.actions(), most)? else {
            return Ok(None);
        };
        let mut variation = self.grow(node, action, turns, forks)?;
        for &dual in node.actions().iter().skip_while(|&&it| it != action).skip(1) {
            if self.after(node, dual, Path::new(node, turns))? == Answer::Forced {
                variation.duals.push(dual);
            }
        }
        Ok(Some((variation, turns)))
    }

    /// Whether one of the threats succeeds in its own time after a defence.
    fn goes_through(
        &mut self,
        node: &Node,
        defence: Action,
        (threats, turns): &(Vec<Action>, u32),
    ) -> Result<bool> {
        let next = node.play(defence)?;
        let still: Vec<Action> =
            threats.iter().copied().filter(|it| next.actions().contains(it)).collect();
        Ok(self.quickest(&next, &still, *turns)?.is_some())
    }
}

/// The null moves with which a side lets its turn go by, and the node after them. In check it cannot.
fn pass(node: &Node) -> Result<Option<(Vec<Action>, Node)>> {
    let (side, mut passes, mut node) = (node.position().flow().side, Vec::new(), node.clone());
    if node.position().in_check(side)? {
        return Ok(None);
    }
    for _ in 0..node.position().flow().left {
        let Some(pass) = node.position().null_move() else { return Ok(None) };
        passes.push(pass);
        node = node.play(pass)?;
    }
    Ok((node.position().flow().side != side && verdict(&node).is_none()).then_some((passes, node)))
}
