//! Why an action is not legal, what a legal one does, and how a game ended.

mod reasons;

use std::collections::BTreeMap;

use super::opening::situate;
use crate::kernel::{Action, Fault, Game, Node, Outcome, Result, RuleId};
use crate::notation::san;
use crate::view::text::{self, inline};
use reasons::{Reason, reasons};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// What snapshots hold: no prose, and no line of a script.
    Plain,
    Full,
}

impl Reason {
    fn brief(&self, node: &Node) -> String {
        let rule = self.rule.map(|rule| name(node, rule));
        rule.into_iter().chain(self.fact.clone()).collect::<Vec<_>>().join(": ")
    }

    fn full(&self, node: &Node) -> String {
        let (rule, what) = (self.rule.map(|it| cite(node, it)), self.prose.as_ref());
        rule.iter().chain(what.or(self.fact.as_ref())).cloned().collect::<Vec<_>>().join(": ")
    }
}

fn name(node: &Node, rule: RuleId) -> String {
    inline(&node.rules().rule(rule).name).into()
}

fn cite(node: &Node, rule: RuleId) -> String {
    let place = node.rules().rule(rule).place.as_ref();
    let place = place.map(|place| format!(" ({})", inline(&place.to_string())));
    format!("the rule `{}`{}", name(node, rule), place.unwrap_or_default())
}

/// The lines of the script that declare a rule, as far as its brackets stay open.
fn quote(node: &Node, rule: RuleId) -> Vec<String> {
    const WIDEST: usize = 120;
    const LONGEST: usize = 6;
    let Some(place) = &node.rules().rule(rule).place else { return Vec::new() };
    let lines = (1..).zip(place.source.text.lines()).skip(place.line.saturating_sub(1));
    let (mut quoted, mut open) = (Vec::new(), 0);
    for (number, line) in lines.take(LONGEST) {
        let shown: String = line.replace('\t', "    ").chars().take(WIDEST).collect();
        quoted.push(format!("{number:>5} | {}", inline(&shown)));
        open = (open + line.matches('(').count()).saturating_sub(line.matches(')').count());
        if open == 0 {
            break;
        }
    }
    quoted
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
    reasons.iter().fold(fault, |fault, reason| fault.with_note(reason.full(node)))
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
    for reason in &reasons {
        lines.push(format!("- {}", reason.full(node)));
        lines.extend(reason.rule.iter().flat_map(|&rule| quote(node, rule)));
    }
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
    let mut lines = vec![text::ending(node.rules(), outcome)];
    if detail == Detail::Plain {
        return lines.remove(0);
    }
    match outcome.rule {
        Some(rule) => {
            lines.push(format!("- {} ended the game", cite(node, rule)));
            lines.extend(quote(node, rule));
        }
        None if node.position().flow().outcome.is_some() => {}
        None => lines.push("- no action is legal, and no rule says what that means".into()),
    }
    let side = node.position().flow().side;
    if node.position().in_check(side) == Ok(true) {
        lines.push(format!("- {side} is in check"));
        // The rules need not make sense once the game is over, so a failure only leaves this out.
        let refusals = node.refusals().unwrap_or_default();
        let forbidden = refusals.iter().filter(|it| it.rule != node.rules().rule_of(it.action));
        let mut counts = BTreeMap::new();
        forbidden.for_each(|refusal| *counts.entry(refusal.rule).or_insert(0) += 1);
        for (rule, count) in counts {
            lines.push(format!(
                "- {} refuses {}",
                cite(node, rule),
                text::counted(count, "action")
            ));
        }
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
    lines.push(format!("{} is legal, by {}", inline(&before.id(action)), cite(before, own)));
    let mut cited = vec![own];
    for &rule in &after.position().effects().fired {
        if !cited.contains(&rule) {
            cited.push(rule);
            lines.push(format!("- {} fires", cite(before, rule)));
        }
    }
    lines.extend(changes.iter().map(|change| format!("    {change}")));
    lines.extend(interim(after));
    lines.push(format!("then {}", text::status(after)));
    lines.join("\n")
}
