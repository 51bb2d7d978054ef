//! The names that rules may use, each with the index that stands for it.

use std::sync::Arc;

use crate::kernel::board::Board;
use crate::kernel::fault::{Fault, Result};
use crate::kernel::rules::{Body, Definition, Phase, Stage, in_group};
use crate::kernel::state::{Kinds, Schema};

/// The names that rules may use.
pub struct Vocabulary {
    pub board: Board,
    pub schema: Arc<Schema>,
    /// The kinds that were removed, which inherited rules may still name.
    pub retired: Kinds,
    /// Those of a turn in their order, then the interludes.
    pub phases: Vec<Phase>,
    /// The stages, then the scripts' own events.
    pub events: Vec<String>,
    pub action_rules: Vec<String>,
    /// Rules that are gone, which those that remain may still name.
    pub removed: Vec<String>,
    pub variations: Vec<String>,
}

fn index_of<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a String> + Clone,
) -> Result<usize> {
    known.clone().position(|known| known == name).ok_or_else(|| Fault::unknown(what, name, known))
}

impl Vocabulary {
    pub fn new(definition: &Definition) -> Result<Self> {
        let kinds = definition.pieces.iter().map(|piece| piece.kind).collect();
        let mut phases = definition.phases.clone();
        phases.sort_by_key(|phase| phase.timing);
        let (mut action_rules, mut variations) = (Vec::new(), Vec::new());
        for rule in &definition.rules {
            if let Body::Action(_) = rule.body {
                action_rules.push(rule.name.clone());
            } else if let Body::Variation { tag, .. } = &rule.body
                && !variations.contains(tag)
            {
                variations.push(tag.clone());
            }
        }
        if variations.len() >= u8::MAX.into() {
            return Err(Fault::new(format!("a game may have {} variations at most", u8::MAX - 1)));
        }
        Ok(Self {
            board: definition.board,
            schema: Schema::new(
                &definition.board,
                &definition.fields,
                kinds,
                definition.hands.is_some(),
            )?
            .into(),
            retired: definition.retired,
            phases,
            events: Stage::NAMES
                .map(str::to_owned)
                .into_iter()
                .chain(definition.events.clone())
                .collect(),
            action_rules,
            removed: definition
                .mentioned
                .iter()
                .filter(|name| !definition.has_rule(name))
                .cloned()
                .collect(),
            variations,
        })
    }

    pub fn phase(&self, name: &str) -> Result<u8> {
        Ok(index_of("phase", name, self.phases.iter().map(|phase| &phase.name))? as u8)
    }

    pub fn event(&self, name: &str) -> Result<usize> {
        index_of("stage or event", name, self.events.iter())
    }

    pub fn variation(&self, tag: &str) -> Result<u8> {
        Ok(index_of("variation", tag, self.variations.iter())? as u8 + 1)
    }

    /// For each action rule, whether this is its name or that of its group.
    pub fn action_rules_named(&self, name: &str) -> Result<Vec<bool>> {
        // No name covers the null move, which comes last.
        let covered: Vec<bool> = self
            .action_rules
            .iter()
            .map(|action_rule| in_group(action_rule, name))
            .chain([false])
            .collect();
        if !covered.contains(&true) && !self.removed.iter().any(|rule| in_group(rule, name)) {
            return Err(Fault::unknown("action", name, &self.action_rules));
        }
        Ok(covered)
    }
}
