//! Plays random games, and notes which pieces and rules come into them.

use std::sync::Arc;

use super::counts::Count;
use super::{Report, over_at_the_start};
use crate::analysis::playout::{Playout, Start};
use crate::engine::dice::Dice;
use crate::game::Refusal;
use crate::kernel::{
    Action, Body, Context, Fault, Kinds, Node, Number, Position, Result, Rule, RuleId, Rules, Side,
};
use crate::notation::fen;
use crate::script::{interrupt, unguarded};

/// While some rule has not been seen, so many actions are tried for each one that is played.
const TRIES: usize = 8;
/// Refusals are slow to list. An odd spacing gives both sides their turn.
const REFUSAL_SPACING: usize = 3;
/// How many endgames are played while some rule has not been seen, and for how many actions each.
const ENDGAMES: usize = 600;
const ENDGAME_LENGTH: usize = 60;

pub struct Survey<'a> {
    rules: &'a Arc<Rules>,
    start: Start<'a>,
    seed: u64,
    /// The watched rules that have not been seen at work.
    unseen: Vec<RuleId>,
    /// The comparisons in those rules that have never held.
    pub counts: Vec<Count>,
    pub appeared: Kinds,
    /// The kinds that stood on the board for a player.
    pub stood: Kinds,
    pub moved: Kinds,
    /// A game that ended with no rule to say how.
    pub stuck: Option<Fault>,
    /// A game that went on after a side had lost its last royal piece.
    pub kingless: Option<Fault>,
    /// A few positions from each game, in which to look for rare rules afterwards.
    samples: Vec<Position>,
    pub report: Report,
}

impl<'a> Survey<'a> {
    pub fn new(rules: &'a Arc<Rules>, watched: Vec<bool>, start: Start<'a>, seed: u64) -> Self {
        let watched = || rules.iter().filter(|(id, _)| watched[id.index()]);
        Self {
            rules,
            start,
            seed,
            unseen: watched().map(|(id, _)| id).collect(),
            counts: watched().flat_map(|(id, rule)| Count::all_of(id, rule)).collect(),
            appeared: Kinds::NONE,
            stood: Kinds::NONE,
            moved: Kinds::NONE,
            stuck: None,
            kingless: None,
            samples: Vec::new(),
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
        let mut playout = Playout::new(self.seed, self.report.games);
        let mut node = (self.start)(seed)?;
        over_at_the_start(&node).map_or(Ok(()), |fault| Err(retraced(fault, &node, seed, &[])))?;
        self.report.games += 1;
        let mut ids = Vec::new();
        self.see_fired(&node);
        while node.outcome().is_none() && ids.len() < length {
            interrupt::check()?;
            let stepped = self.step(&node, &mut playout, &mut ids);
            let next = stepped.map_err(|fault| retraced(fault, &node, seed, &ids))?;
            if self.kingless.is_none() {
                self.kingless = lost_royal(&node, &next).map(|it| retraced(it, &next, seed, &ids));
            }
            if ids.len().is_power_of_two() && self.samples.len() < ENDGAMES {
                self.samples.push(node.position().clone());
            }
            node = next;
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

    /// Whole games seldom reach an endgame, where many rules first matter. So this takes pieces off
    /// positions that were reached, and plays on from there, until every rule has been seen.
    pub fn play_endgames(&mut self) -> Result<()> {
        let samples = std::mem::take(&mut self.samples);
        for (index, sample) in samples.iter().cycle().take(ENDGAMES).enumerate() {
            if self.unseen.is_empty() {
                break;
            }
            interrupt::check()?;
            // No game may be able to reach such a position, so a rule that fails there is not at fault.
            let Ok(mut node) = Node::new(thinned(sample, Dice::new(self.seed, index as u64)))
            else {
                continue;
            };
            let (mut playout, mut ids) = (Playout::new(self.seed, index), Vec::new());
            while node.outcome().is_none() && ids.len() < ENDGAME_LENGTH {
                let Ok(next) = self.step(&node, &mut playout, &mut ids) else { break };
                node = next;
            }
        }
        Ok(())
    }

    /// Plays one action and adds its id, also if it fails.
    fn step(&mut self, node: &Node, playout: &mut Playout, ids: &mut Vec<String>) -> Result<Node> {
        self.see_offers(node);
        let refuses = |rule: &Rule| matches!(rule.body, Body::Forbid(_) | Body::Compel(..));
        let offers = |rule: &Rule| matches!(rule.body, Body::Action(_));
        if ids.len().is_multiple_of(REFUSAL_SPACING)
            && self.unseen().any(|it| refuses(it) || offers(it))
        {
            node.refusals()?.iter().for_each(|refusal| self.see_refusal(node, refusal));
        }
        let mut tries = if self.unseen().all(refuses) { 1 } else { TRIES };
        loop {
            let action = playout.pick(node.actions()).expect("a game that goes on has an action");
            ids.push(node.id(action));
            let (next, unseen) = (node.play(action)?, self.unseen.len());
            self.see_fired(&next);
            self.counts.retain_mut(|count| {
                self.unseen.contains(&count.rule) && count.falls_short(node, action, &next)
            });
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

    fn see_refusal(&mut self, node: &Node, refusal: &Refusal) {
        let offered_by = self.rules.rule_of(refusal.action);
        match self.rules.rule(refusal.rule).body {
            // An action that only gives way to compulsory ones is a last resort, such as a pass.
            Body::Compel(..) => {
                [refusal.rule, offered_by].into_iter().for_each(|rule| self.see(rule))
            }
            // A rule may be there only to give check, so that it shows in the replies to illegal moves.
            Body::Forbid(_) => {
                self.see(refusal.rule);
                let has_way = self.unseen().any(|rule| matches!(rule.body, Body::Action(_)));
                if has_way
                    && refusal.details.choice.is_none()
                    && let Ok(after) = node.play(refusal.action)
                {
                    after.playable().iter().for_each(|&reply| self.see(self.rules.rule_of(reply)));
                }
            }
            _ => {}
        }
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

/// A position with a random share of each side's pieces left. One of each royal kind always stays.
fn thinned(position: &Position, mut dice: Dice) -> Position {
    const SHARES: [usize; 4] = [1, 3, 10, 30];
    let mut thinned = position.clone();
    for side in position.sides().iter() {
        let (one_in, mut spared) = (SHARES[dice.below(SHARES.len())], Kinds::NONE);
        // A side may need one of every kind to go on.
        let mut needed =
            if dice.below(2) == 0 { Kinds::ALL } else { position.rules().royal_kinds() };
        for (square, _, kind) in position.pieces().filter(|&(_, owner, _)| owner == Some(side)) {
            if !needed.contains(kind) && !spared.is_empty() && dice.below(one_in) > 0 {
                thinned.lift(square);
            }
            (needed, spared) = (needed & !Kinds::from(kind), spared | kind.into());
        }
    }
    thinned
}

/// A warning if a side has just lost its last royal piece, and the game goes on.
fn lost_royal(before: &Node, after: &Node) -> Option<Fault> {
    let (rules, royal) = (before.rules(), before.rules().royal_kinds());
    let goes_on = after.outcome().is_none() && after.set_aside().is_none();
    let count =
        |node: &Node, side| Number::Total(royal).value(&Context::new(node.position(), side));
    let has_lost = |&side: &Side| count(after, side) == Ok(0) && count(before, side) != Ok(0);
    after.position().sides().iter().find(|side| goes_on && has_lost(side))?;
    let effects = after.position().effects();
    let taken = effects.taken.iter().map(|piece| piece.kind).find(|&kind| royal.contains(kind));
    let fired = || effects.fired.iter().map(|&rule| rules.rule(rule));
    let rule = fired().rfind(|rule| rule.generation == 0).or(fired().next())?;
    let fault = unguarded(
        rules,
        taken.or(royal.iter().next())?,
        &format!("the rule `{}` can remove", rule.name),
    );
    Some(fault.at(rule.author().cloned()))
}

/// Adds the position and the way there, in the form that the other commands take.
fn retraced(fault: Fault, node: &Node, seed: u64, ids: &[String]) -> Fault {
    let mut flags = Vec::new();
    flags.extend((seed != 0).then(|| format!("--seed {seed}")));
    flags.extend((!ids.is_empty()).then(|| format!("--moves \"{}\"", ids.join(" "))));
    let position = fen::write(node.position()).map(|fen| format!("in the position {fen}"));
    let action_rule = (!flags.is_empty()).then(|| format!("to see it, add {}", flags.join(" ")));
    position.into_iter().chain(action_rule).fold(fault, Fault::with_note)
}
