//! The names that rules may use, and the binding of each to the index that stands for it.

use std::sync::Arc;

use crate::fault::{Fault, Result};
use crate::kernel::board::Board;
use crate::kernel::referee::rules::{
    Body, Definition, Gait, PartMut, Phase, Stage, check_tag, in_group,
};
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

    /// Gives each name in a part of a rule its meaning.
    pub fn bind(&self, mut part: PartMut<'_>) -> Result<()> {
        match &mut part {
            PartMut::Region(region) => region.bind(self),
            PartMut::Condition(condition) => condition.bind(self),
            PartMut::Number(number) => number.bind(self),
            PartMut::Edit(edit) => edit.bind(self),
        }?;
        part.children().into_iter().try_for_each(|child| self.bind(child))
    }

    /// Checks a whole rule, binds it, and leaves out the kinds that were removed.
    pub fn bind_rule(&self, body: &mut Body) -> Result<()> {
        match body {
            Body::Action(rule) => {
                rule.gait.iter_mut().try_for_each(|gait| self.fit(gait))?;
                rule.validate()?;
                self.check_kinds(rule.pieces)?;
                rule.pieces = rule.pieces & self.schema.kinds;
                rule.phase.bind(|name| self.phase(name))?;
            }
            Body::Transform(transform) => {
                self.check_kinds(transform.pieces | transform.into.iter().copied().collect())?;
                transform.into.retain(|&kind| self.schema.kinds.contains(kind));
            }
            Body::Variation { tag, .. } => check_tag(tag)?,
            Body::Disguise(_, Some(kind)) => drop(self.schema.check_kind(*kind)?),
            _ => {}
        }
        PartMut::of_rule(body).into_iter().try_for_each(|part| self.bind(part))
    }

    pub fn check_kinds(&self, kinds: Kinds) -> Result<()> {
        match (kinds & !(self.schema.kinds | self.retired)).iter().next() {
            Some(kind) if kinds != Kinds::ALL => Err(kind.unknown(self.schema.kinds)),
            _ => Ok(()),
        }
    }

    /// The gait as it is on this board, if that makes a difference.
    pub fn fitted(&self, gait: &Gait) -> Result<Option<Gait>> {
        gait.on(&self.board)
    }

    pub fn fit(&self, gait: &mut Gait) -> Result<()> {
        self.fitted(gait)?.into_iter().for_each(|fitted| *gait = fitted);
        Ok(())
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
