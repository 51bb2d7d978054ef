//! Sorts a game's rules by the moment at which they apply.

use std::sync::Arc;

use super::action::CompiledAction;
use super::ending::CompiledEnding;
use super::vocabulary::Vocabulary;
use crate::fault::Result;
use crate::kernel::referee::rules::{
    Body, Condition, Edit, Number, Part, Reads, Region, Rule, Transform,
};
use crate::kernel::state::{Kind, RuleId};

/// A rule that does `then` where its condition holds.
#[derive(Clone)]
pub struct Clause<T = ()> {
    pub rule: RuleId,
    pub when: Condition,
    pub then: T,
}

/// The rules that can take a decision away from a side.
#[derive(Default)]
pub struct Stops {
    pub endings: Vec<CompiledEnding>,
    pub cuts: Vec<Clause>,
}

/// The rules by sort, folded, each in the order declared.
#[derive(Default)]
pub struct Sorted {
    pub actions: Vec<CompiledAction>,
    pub forbids: Vec<Clause>,
    pub compels: Vec<Clause<Option<Number>>>,
    pub transforms: Vec<(RuleId, Transform)>,
    pub variations: Vec<Clause<u8>>,
    pub insteads: Vec<Clause<Arc<Edit>>>,
    /// A list for each event of the vocabulary.
    pub triggers: Vec<Vec<Clause<Arc<Edit>>>>,
    /// Those that are judged before the actions are generated, and those that ask about them.
    pub early: Stops,
    pub late: Stops,
    pub counted_endings: Vec<CompiledEnding>,
    pub extras: Vec<(RuleId, Number)>,
    pub tie_breaks: Vec<(RuleId, Number)>,
    pub royals: Vec<Region>,
    pub shelters: Vec<Region>,
    pub sights: Vec<(RuleId, Region)>,
    pub disguises: Vec<(RuleId, Region, Option<Kind>)>,
    pub hints: Vec<Number>,
    /// Whether a rule other than a counted ending asks about earlier positions.
    pub needs_history: bool,
}

impl Sorted {
    fn stops(&mut self, reads: Reads) -> &mut Stops {
        if reads.contains(Reads::LEGAL_ACTIONS) { &mut self.late } else { &mut self.early }
    }

    /// Adds a rule to the list of its sort. `folded` is its body with tables in it.
    pub fn add(
        &mut self,
        id: RuleId,
        rule: &Rule,
        folded: Body,
        vocabulary: &Vocabulary,
    ) -> Result<()> {
        let parts = Part::of_rule(&rule.body).into_iter();
        let mut reads = parts.fold(Reads::NOTHING, |all, part| all | part.reads());
        match folded {
            Body::Action(it) => {
                reads |= if it.choices.is_some() { Reads::HISTORY } else { Reads::NOTHING };
                self.actions.push(CompiledAction::new(id, self.actions.len(), *it))
            }
            Body::Forbid(when) => self.forbids.push(Clause { rule: id, when, then: () }),
            Body::Compel(when, score) => self.compels.push(Clause { rule: id, when, then: score }),
            Body::Cut(when) => self.stops(reads).cuts.push(Clause { rule: id, when, then: () }),
            Body::Variation { tag, when } => {
                self.variations.push(Clause { rule: id, when, then: vocabulary.variation(&tag)? })
            }
            Body::Instead { when, edit } => {
                self.insteads.push(Clause { rule: id, when, then: edit.into() })
            }
            Body::Trigger { event, when, edit } => match vocabulary.event(&event) {
                Ok(index) => {
                    self.triggers[index].push(Clause { rule: id, when, then: edit.into() })
                }
                // A modifier may wait for an event that only some bases have.
                Err(_) if rule.modifier.is_some() => return Ok(()),
                Err(fault) => return Err(fault),
            },
            Body::Transform(transform) => self.transforms.push((id, transform)),
            Body::Ending(ending) => {
                let reads = Part::of_rule(&rule.body)[0].reads();
                let compiled = CompiledEnding::new(id, ending, reads);
                if compiled.ending.counted {
                    self.counted_endings.push(compiled);
                    return Ok(());
                }
                self.stops(reads).endings.push(compiled)
            }
            Body::Royal(region) => self.royals.push(region),
            Body::Shelter(region) => self.shelters.push(region),
            Body::Sight(region) => self.sights.push((id, region)),
            Body::Disguise(pieces, kind) => self.disguises.push((id, pieces, kind)),
            Body::Extra(number) => self.extras.push((id, number)),
            Body::TieBreak(number) => self.tie_breaks.push((id, number)),
            Body::Hint(number) => {
                self.hints.push(number);
                return Ok(());
            }
            Body::Impossible(_) => return Ok(()),
            Body::Except { .. } | Body::Notation(_) => {}
        }
        self.needs_history |= reads.intersects(Reads::HISTORY);
        Ok(())
    }
}
