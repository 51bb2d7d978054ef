//! Explains why an action is not legal, what a legal one does, and how a game ended.
//!
//! Start with [`action`], below. `reasons.rs` finds what forbids an action.

mod reasons;
#[cfg(test)]
mod tests;

use super::opening::situate;
use crate::game::Game;
use crate::kernel::{
    Action, Condition, Context, Fault, Node, Outcome, Place, Result, Rule, RuleId,
};
use crate::notation::san;
use crate::script::catalog;
use crate::script::inventory::is_bookkeeping;
use crate::view::english::English;
use crate::view::sheet;
use crate::view::text::{self, inline};
use reasons::{Reason, reasons};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// The form that snapshots hold, which has no prose and cites no line of a script.
    Plain,
    Full,
}

impl Reason {
    fn brief(&self, node: &Node) -> String {
        let rule = self.rule.map(|rule| name(node, rule));
        rule.into_iter().chain(self.fact.clone()).collect::<Vec<_>>().join(": ")
    }

    fn full(&self, node: &Node) -> String {
        let Some(rule) = self.rule else {
            return self.fact.clone().map_or_else(String::new, |it| renamed(node, &it));
        };
        let here = self.prose.as_ref().or(self.fact.as_ref());
        let here = here.map(|here| format!(". Here {}.", inline(here)));
        cite(node, rule) + here.as_deref().unwrap_or_default()
    }
}

/// The reasons as a person reads them. Each comes once, and far-fetched ones only if there is no
/// other.
fn told(node: &Node, reasons: &[Reason]) -> Vec<String> {
    let has_better = reasons.iter().any(|reason| !reason.is_far_fetched);
    let mut lines: Vec<String> = Vec::new();
    for line in
        reasons.iter().filter(|it| !(has_better && it.is_far_fetched)).map(|it| it.full(node))
    {
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines
}

/// Replaces `white` and `black` in a text with the names that the script gives the sides.
fn renamed(node: &Node, text: &str) -> String {
    let rename = |word: &str| {
        let (name, rest) = word.split_at(word.find('\'').unwrap_or(word.len()));
        node.position()
            .board()
            .side_named(name)
            .map_or(word.into(), |side| format!("{}{rest}", node.rules().side_name(side)))
    };
    text.split(' ').map(rename).collect::<Vec<_>>().join(" ")
}

fn name(node: &Node, rule: RuleId) -> String {
    inline(&node.rules().rule(rule).name).into()
}

fn users_line(rule: &Rule) -> Option<&Place> {
    rule.author().filter(|place| catalog::kind_of(&place.source).is_none())
}

/// A rule's name and what it says, and its line if the user wrote it.
fn cite(node: &Node, rule: RuleId) -> String {
    let (rules, rule) = (node.rules(), node.rules().rule(rule));
    let place = users_line(rule).map(|place| format!(" ({place})")).unwrap_or_default();
    inline(&format!(
        "{}{place}: {}",
        sheet::heading_of(rules, rule),
        English::new(rules).rule(rule)
    ))
    .into()
}

/// As [`san::read`], with the reasons added to the fault for an illegal action.
pub fn read(node: &Node, text: &str) -> Result<Action, san::Error> {
    san::read(node, text).map_err(|error| match error {
        san::Error::Illegal(fault) => san::Error::Illegal(explained(node, text, fault)),
        other => other,
    })
}

/// Adds what stands against an action, as far as that can be found.
pub fn explained(node: &Node, text: &str, fault: Fault) -> Fault {
    let reasons = reasons(node, text).unwrap_or_default();
    told(node, &reasons).into_iter().fold(fault, Fault::with_note)
}

pub fn action(game: &Game, text: &str, detail: Detail) -> Result<String> {
    let node = game.now();
    let advice = match san::read(node, text) {
        Ok(action) if node.outcome().is_none() => {
            let after = node.play(action).map_err(|fault| situate(fault, game, Some(action)))?;
            return Ok(effects(node, action, &after, detail));
        }
        Ok(_) => None,
        Err(san::Error::Illegal(fault)) => fault.help().map(|help| inline(help).into_owned()),
        Err(other) => return Err(other.into()),
    };
    let reasons = reasons(node, text).map_err(|fault| situate(fault, game, None))?;
    let mut lines = Vec::new();
    if detail == Detail::Plain {
        lines.extend(reasons.iter().map(|reason| format!("illegal: {}", reason.brief(node))));
        lines.sort();
        lines.dedup();
        return Ok(lines.join("\n"));
    }
    lines.push(format!("{} is not legal", inline(text)));
    lines.extend(told(node, &reasons).iter().map(|reason| format!("- {reason}")));
    lines.extend(advice);
    Ok(lines.join("\n"))
}

/// How the game ended, or else what its last action did.
pub fn latest(game: &Game, detail: Detail) -> Result<String> {
    match (game.now().outcome(), game.actions().split_last()) {
        (Some(outcome), _) => Ok(ending(game.now(), outcome, detail)),
        (None, Some((&action, rest))) => {
            Ok(effects(&game.node_at(rest.len())?, action, game.now(), detail))
        }
        (None, None) => Err(Fault::new("nothing has been played yet")
            .with_help("ask about an action, as in `why e2e5`")),
    }
}

fn ending(node: &Node, outcome: Outcome, detail: Detail) -> String {
    if detail == Detail::Plain {
        return text::ending(node.rules(), outcome);
    }
    let mut lines = vec![text::caption(node)];
    match outcome.rule {
        Some(rule) => lines.push(format!("- {}", cite(node, rule))),
        None if node.position().flow().outcome.is_some() => {}
        None => lines.push("- no action is legal, and no rule says what that means".into()),
    }
    let context = Context::new(node.position(), node.position().flow().side);
    // A script may fail once the game is over. If it does, the check is simply not described.
    if context.in_check() == Ok(true) {
        let check = English::new(node.rules()).evidence(&Condition::InCheck, &context);
        lines.extend(check.ok().flatten().map(|check| format!("- {}", inline(&check))));
    }
    lines.join("\n")
}

/// An outcome that the last action reached and that a rule set aside, as at the end of a round.
pub fn interim(node: &Node) -> Option<String> {
    text::set_aside(node)
}

fn effects(before: &Node, action: Action, after: &Node, detail: Detail) -> String {
    let own = before.rules().rule_of(action);
    let changes = text::changes(before.position(), after.position(), detail == Detail::Full);
    let mut lines = Vec::new();
    if detail == Detail::Plain {
        lines.push(format!("legal: {}", name(before, own)));
        lines.extend(changes);
        lines.extend(after.outcome().map(|_| text::status(after)));
        return lines.join("\n");
    }
    lines.push(format!("{} is legal", inline(&before.id(action))));
    let rules = before.rules();
    let is_told = |&&it: &&RuleId| {
        let rule = rules.rule(it);
        it == own
            || !is_bookkeeping(rules, rule)
            || rule.words.is_none() && users_line(rule).is_some()
    };
    for &rule in after.position().effects().fired.iter().filter(is_told) {
        let line = format!("- {}", cite(before, rule));
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines.extend(changes.iter().map(|change| format!("    {change}")));
    lines.extend(interim(after));
    lines.push(format!("then {}", text::caption(after)));
    lines.join("\n")
}
