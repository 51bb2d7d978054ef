//! Plays random games, and notes which pieces and rules come into them.

use std::sync::Arc;

use super::{Report, over_at_the_start};
use crate::analysis::wander::{Start, Wanderer};
use crate::kernel::{Action, Body, Fault, Kinds, Node, Result, Rule, RuleId, Rules};
use crate::notation::fen;
use crate::script::interrupt;

/// While some rule has not been seen, so many actions are tried for each one that is played.
const TRIES: usize = 8;
/// Refusals are slow to list. An odd spacing gives both sides their turn.
const REFUSAL_SPACING: usize = 3;

pub struct Survey<'a> {
    rules: &'a Arc<Rules>,
    start: Start<'a>,
    seed: u64,
    /// The watched rules that have not been seen at work.
    unseen: Vec<RuleId>,
    pub appeared: Kinds,
    /// The kinds that stood on the board for a player.
    pub stood: Kinds,
    pub moved: Kinds,
    /// A game that ended with no rule to say how.
    pub stuck: Option<Fault>,
    pub report: Report,
}

impl<'a> Survey<'a> {
    pub fn new(rules: &'a Arc<Rules>, watched: Vec<bool>, start: Start<'a>, seed: u64) -> Self {
        Self {
            rules,
            start,
            seed,
            unseen: rules.iter().map(|(id, _)| id).filter(|id| watched[id.index()]).collect(),
            appeared: Kinds::NONE,
            stood: Kinds::NONE,
            moved: Kinds::NONE,
            stuck: None,
            report: Report::default(),
        }
    }

    pub fn unseen(&self) -> impl Iterator<Item = &Rule> {
        self.unseen.iter().map(|&id| self.rules.rule(id))
    }

    pub fn play(&mut self, games: usize, length: usize) -> Result<()> {
        (0..games).try_for_each(|_| self.play_one(length))
    }

    fn play_one(&mut self, length: usize) -> Result<()> {
        let seed = self.seed.wrapping_add(self.report.games as u64);
        let mut wanderer = Wanderer::new(self.seed, self.report.games);
        let mut node = (self.start)(seed)?;
        over_at_the_start(&node).map_or(Ok(()), |fault| Err(retraced(fault, &node, seed, &[])))?;
        self.report.games += 1;
        let mut ids = Vec::new();
        self.see_fired(&node);
        while node.outcome().is_none() && ids.len() < length {
            interrupt::check()?;
            let stepped = self.step(&node, &mut wanderer, &mut ids);
            node = stepped.map_err(|fault| retraced(fault, &node, seed, &ids))?;
            self.report.actions += 1;
        }
        let Some(outcome) = node.outcome() else { return Ok(()) };
        let reason = outcome.rule.map_or("no legal action", |rule| &self.rules.rule(rule).name);
        match self.report.endings.iter_mut().find(|(known, _)| known == reason) {
            Some((_, count)) => *count += 1,
            None => self.report.endings.push((reason.into(), 1)),
        }
        if outcome.rule.is_none() && self.stuck.is_none() {
            let fault = Fault::new("a side had no legal action, and no rule says what that means")
                .with_help("it counts as a draw; say so with `game.draw`, or use `game.lose`");
            self.stuck = Some(retraced(fault, &node, seed, &ids));
        }
        Ok(())
    }

    /// Plays one action and adds its id, also if it fails.
    fn step(
        &mut self,
        node: &Node,
        wanderer: &mut Wanderer,
        ids: &mut Vec<String>,
    ) -> Result<Node> {
        self.see_offers(node);
        let refuses = |rule: &Rule| matches!(rule.body, Body::Forbid(_) | Body::Compel(_));
        if ids.len().is_multiple_of(REFUSAL_SPACING) && self.unseen().any(refuses) {
            node.refusals()?.iter().for_each(|refusal| self.see(refusal.rule));
        }
        let mut tries = if self.unseen().all(refuses) { 1 } else { TRIES };
        loop {
            let action = wanderer.pick(node.actions()).expect("a game that goes on has an action");
            ids.push(node.id(action));
            let (next, unseen) = (node.play(action)?, self.unseen.len());
            self.see_fired(&next);
            tries -= 1;
            if tries == 0 || self.unseen.len() < unseen {
                return Ok(next);
            }
            ids.pop();
        }
    }

    fn see(&mut self, rule: RuleId) {
        self.unseen.retain(|&other| other != rule);
    }

    fn see_fired(&mut self, node: &Node) {
        node.position().effects().fired.iter().for_each(|&rule| self.see(rule));
    }

    fn see_offers(&mut self, node: &Node) {
        for (_, side, kind) in node.position().pieces() {
            self.appeared = self.appeared | kind.into();
            self.stood = self.stood | side.map_or(Kinds::NONE, |_| kind.into());
        }
        for &action in node.actions() {
            self.see(self.rules.rule_of(action));
            self.moved = self.moved | action.from().and(action.kind()).into_iter().collect();
        }
        let has_tag = |action: &Action, tag| node.tags(*action).contains(tag);
        self.unseen.retain(|&rule| match &self.rules.rule(rule).body {
            Body::Variation { tag, .. } => !node.actions().iter().any(|it| has_tag(it, tag)),
            _ => true,
        });
    }
}

/// Adds the position and the way there, in the form that the other commands take.
fn retraced(fault: Fault, node: &Node, seed: u64, ids: &[String]) -> Fault {
    let mut flags = Vec::new();
    flags.extend((seed != 0).then(|| format!("--seed {seed}")));
    flags.extend((!ids.is_empty()).then(|| format!("--moves \"{}\"", ids.join(" "))));
    let position = fen::write(node.position()).map(|fen| format!("in the position {fen}"));
    let way = (!flags.is_empty()).then(|| format!("to see it, add {}", flags.join(" ")));
    position.into_iter().chain(way).fold(fault, Fault::with_note)
}
