//! Searches for a short line of play in which a given rule fires.

use std::time::Duration;

use super::opening::{self, situate};
use crate::engine::dice::Dice;
use crate::game::{Game, group_of};
use crate::host::Instant;
use crate::kernel::{Action, Body, Fault, Node, Result, Rule, RuleId, Rules};
use crate::script::interrupt;

/// How many actions are tried before giving up. Unlike a time limit, this gives the same answer on
/// every run.
const BUDGET: usize = 1_000_000;
/// How many more actions are tried after each find, in the hope of a shorter line.
const EXTRA_BUDGET: usize = 40_000;
const LONGEST: usize = 400;

pub struct Found {
    pub actions: Vec<Action>,
    /// The action that the rule refuses at the end, if refusing is what it does.
    pub refused: Option<String>,
}

struct Search {
    rules: Vec<RuleId>,
    /// Whether one of the rules refuses actions. Listing refusals is slow, so it is done only then.
    refuses: bool,
    dice: Dice,
    tried: usize,
    deadline: Option<Instant>,
}

/// Plays seeded random games from the present position, and tries every legal action on the way.
pub fn find(game: &Game, name: &str, patience: Option<Duration>) -> Result<Found> {
    find_within(game, name, BUDGET, patience.map(|time| Instant::now() + time))
}

fn find_within(game: &Game, name: &str, most: usize, deadline: Option<Instant>) -> Result<Found> {
    let rules = game.now().rules();
    let wanted = named(rules, name)?;
    let refuses = |&id: &RuleId| matches!(rules.rule(id).body, Body::Forbid(_) | Body::Compel(..));
    let (refuses, dice) = (wanted.iter().any(refuses), Dice::new(0, 0));
    let mut search = Search { rules: wanted, refuses, dice, tried: 0, deadline };
    let (mut best, mut budget, mut games) = (None::<Found>, most, 0);
    while search.tried < budget
        && !search.is_late()
        && best.as_ref().is_none_or(|best| best.actions.len() > 1)
    {
        let longest = best.as_ref().map_or(LONGEST, |best| best.actions.len() - 1);
        if let Some(found) = search.play_out(game, longest, games)? {
            (best, budget) = (Some(found), most.min(search.tried + EXTRA_BUDGET));
        }
        games += 1;
    }
    best.ok_or_else(|| {
        Fault::new(format!("`{name}` never fired in {games} random games from here"))
            .with_help("set up a position that is nearer to it, with `put` or `fen`")
    })
}

/// The rule of that name, or else the rules of that group.
fn named(rules: &Rules, name: &str) -> Result<Vec<RuleId>> {
    let exact = rules.iter().find(|(_, rule)| rule.name.eq_ignore_ascii_case(name));
    let group = || rules.iter().filter(|(_, rule)| rule.answers_to(name)).collect();
    let mut named: Vec<_> = exact.map_or_else(group, |rule| vec![rule]);
    if named.is_empty() {
        let names = rules.iter().flat_map(|(_, rule)| [&*rule.name, group_of(&rule.name)]);
        let fault = Fault::unknown("rule", name, names);
        let help = fault.help().unwrap_or("`find` alone lists them").to_owned();
        return Err(fault.with_help(help));
    }
    // A group is usually an action rule with its bookkeeping, and the user means the action.
    let is_action = |(_, rule): &(_, &Rule)| matches!(rule.body, Body::Action(_));
    let has_action = named.iter().any(is_action);
    named.retain(|it| if has_action { is_action(it) } else { can_fire(&it.1.body) });
    if named.is_empty() {
        return Err(Fault::new(format!("`{name}` holds all the time, so it never fires")));
    }
    Ok(named.into_iter().map(|(id, _)| id).collect())
}

pub fn can_fire(body: &Body) -> bool {
    use Body::{Disguise, Except, Hint, Impossible, Notation, Royal, Shelter, Sight};
    !matches!(
        body,
        Royal(_)
            | Shelter(_)
            | Sight(_)
            | Disguise(..)
            | Except { .. }
            | Body::TieBreak(_)
            | Hint(_)
            | Impossible(_)
            | Notation(_)
    )
}

impl Search {
    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }

    fn play_out(&mut self, start: &Game, longest: usize, style: usize) -> Result<Option<Found>> {
        let mut game = start.clone();
        let mut next = game.now().clone();
        loop {
            interrupt::check()?;
            let (node, path) = (game.now(), &game.actions()[start.actions().len()..]);
            self.tried += 1 + node.actions().len();
            if let Some(id) = self.refusal(node).map_err(|fault| situate(fault, &game, None))? {
                return Ok(Some(Found { actions: path.into(), refused: Some(id) }));
            }
            if path.len() >= longest || self.is_late() || node.actions().is_empty() {
                return Ok(None);
            }
            for &action in node.actions().iter().filter(|_| !self.refuses || self.rules.len() > 1) {
                let played = node.play_into(action, &mut next);
                played.map_err(|fault| situate(fault, &game, Some(action)))?;
                if self.fires(node, action, &next) {
                    return Ok(Some(Found { actions: [path, &[action]].concat(), refused: None }));
                }
            }
            let action = self.choose(node, style);
            opening::play(&mut game, action)?;
        }
    }

    fn refusal(&self, node: &Node) -> Result<Option<String>> {
        if !self.refuses || node.outcome().is_some() {
            return Ok(None);
        }
        let rules = node.rules();
        let mut refusals = node.refusals()?.into_iter();
        let found = refusals
            .find(|it| it.rule != rules.rule_of(it.action) && self.rules.contains(&it.rule));
        Ok(found.map(|refusal| refusal.id))
    }

    fn fires(&self, before: &Node, action: Action, after: &Node) -> bool {
        self.rules.iter().any(|&rule| match &before.rules().rule(rule).body {
            Body::Variation { tag, .. } => before.id(action).split(':').skip(1).any(|it| it == tag),
            Body::Extra(_) => after.position().flow().left > 1,
            _ => after.position().effects().fired.contains(&rule),
        })
    }

    /// Picks the next action in one of several styles, because some rules wait for captures, some
    /// for a long run by one piece, and some for nothing to happen.
    fn choose(&mut self, node: &Node, style: usize) -> Action {
        let pieces = node.rules().pieces();
        let favourite = pieces.get(style / 4 % pieces.len().max(1)).map(|piece| piece.kind);
        let suits = |action: &Action| match style % 4 {
            0 => true,
            1 => action.is_capture(),
            2 => action.kind() == favourite,
            _ => action.kind() == favourite && !action.is_capture(),
        };
        let suited: Vec<Action> = node.actions().iter().copied().filter(suits).collect();
        let strays = style % 4 != 3 && self.dice.below(4) == 0;
        let actions = if suited.is_empty() || strays { node.actions() } else { &suited };
        actions[self.dice.below(actions.len())]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::Variant;
    use crate::session::Opening;

    #[test]
    fn it_says_why_it_finds_nothing() {
        let chess = Variant::load(&"chess".parse().unwrap()).unwrap();
        let fen = Some("7k/8/8/8/8/8/P7/K7 w - - 0 1".into());
        let game = Opening { fen, ..Opening::default() }.play(&chess.rules).unwrap();
        let failure = |name| find_within(&game, name, 1_000, None).err().unwrap().to_string();
        assert!(failure("castling").contains("never fired in"));
        assert!(failure("royalty").contains("holds all the time"));
    }
}
