//! Sorts a game's rules by the moment at which they apply.

use std::sync::Arc;

use super::action::CompiledAction;
use super::bind::Binder;
use super::ending::CompiledEnding;
use super::watch::collect_watches;
use crate::kernel::fault::Result;
use crate::kernel::rules::{
    Body, Condition, Edit, Impossible, Number, Point, Reads, Region, Rule, Score, Transform,
    check_tag,
};
use crate::kernel::state::{Kind, RuleId};

/// A rule that does `then` where its condition holds.
#[derive(Clone)]
pub struct Clause<T = ()> {
    pub rule: RuleId,
    pub when: Condition,
    /// Its condition names a phase, so it applies in interludes too.
    pub names_phase: bool,
    pub then: T,
}

/// Rules of one sort, parted by whether they ask about the legal actions.
pub struct Staged<T> {
    /// These are judged before the actions are generated.
    pub early: Vec<T>,
    pub late: Vec<T>,
}

impl<T> Default for Staged<T> {
    fn default() -> Self {
        Self { early: Vec::new(), late: Vec::new() }
    }
}

impl<T> Staged<T> {
    fn push(&mut self, reads: Reads, item: T) {
        if reads.has(Reads::LEGAL_ACTIONS) { &mut self.late } else { &mut self.early }.push(item);
    }
}

/// The rules by sort, each in the order declared.
#[derive(Default)]
pub struct Sorted {
    pub actions: Vec<CompiledAction>,
    pub forbids: Vec<Clause>,
    /// The regions that `forbids` ask about an origin or a target: see [`super::watch`].
    pub watches: Vec<(Point, Region)>,
    pub compels: Vec<Clause>,
    pub transforms: Vec<(RuleId, Transform)>,
    pub variations: Vec<Clause<u8>>,
    pub insteads: Vec<Clause<Arc<Edit>>>,
    /// A list for each event of the vocabulary.
    pub triggers: Vec<Vec<Clause<Arc<Edit>>>>,
    pub endings: Staged<CompiledEnding>,
    pub counted_endings: Vec<CompiledEnding>,
    pub cuts: Staged<Clause>,
    pub extras: Vec<(RuleId, Number)>,
    pub tie_breaks: Vec<(RuleId, Number)>,
    pub shelters: Vec<Region>,
    pub sights: Vec<(RuleId, Region)>,
    pub disguises: Vec<(RuleId, Region, Option<Kind>)>,
    pub hints: Vec<Number>,
    /// Whether a rule other than a counted ending asks about earlier positions.
    pub needs_history: bool,
}

impl Sorted {
    /// Binds the names in a rule, and adds it to the list of its sort.
    pub fn add(&mut self, id: RuleId, rule: &mut Rule, binder: &mut Binder<'_>) -> Result<()> {
        fn clause<T>(rule: RuleId, when: &Condition, reads: Reads, then: T) -> Clause<T> {
            Clause { rule, when: when.clone(), names_phase: reads.has(Reads::PHASE), then }
        }
        let mut reads = bind_condition(&mut rule.body, binder)?;
        let vocabulary = binder.vocabulary;
        match &mut rule.body {
            Body::Action(action_rule) => {
                self.actions.push(CompiledAction::new(id, action_rule, binder, &mut reads)?)
            }
            Body::Forbid(when) => {
                collect_watches(when, &mut self.watches);
                self.forbids.push(clause(id, when, reads, ()));
            }
            Body::Compel(when) => self.compels.push(clause(id, when, reads, ())),
            Body::Cut(when) => self.cuts.push(reads, clause(id, when, reads, ())),
            Body::Variation { tag, when } => {
                check_tag(tag)?;
                self.variations.push(clause(id, when, reads, vocabulary.variation(tag)?));
            }
            Body::Instead { when, edit } => {
                reads |= binder.edit(edit)?;
                self.insteads.push(clause(id, when, reads, Arc::new(edit.clone())));
            }
            Body::Trigger { event, when, edit } => {
                let edit_reads = binder.edit(edit)?;
                let trigger = clause(id, when, reads, Arc::new(edit.clone()));
                match vocabulary.event(event) {
                    Ok(index) => self.triggers[index].push(trigger),
                    // A modifier may wait for an event that only some bases have.
                    Err(_) if rule.modifier.is_some() => return Ok(()),
                    Err(fault) => return Err(fault),
                }
                reads |= edit_reads;
            }
            Body::Transform(transform) => {
                binder.kinds(transform.pieces | transform.into.iter().copied().collect())?;
                transform.into.retain(|&kind| vocabulary.schema.kinds.contains(kind));
                self.transforms.push((id, transform.clone()));
            }
            Body::Ending(ending) if ending.counted => {
                self.counted_endings.push(CompiledEnding::new(id, ending, reads, vocabulary)?);
                return Ok(());
            }
            Body::Ending(ending) => {
                self.endings.push(reads, CompiledEnding::new(id, ending, reads, vocabulary)?)
            }
            Body::Shelter(region) => self.shelters.push(region.clone()),
            Body::Sight(region) => self.sights.push((id, region.clone())),
            Body::Disguise(pieces, kind) => {
                kind.map(|kind| vocabulary.schema.check_kind(kind)).transpose()?;
                self.disguises.push((id, pieces.clone(), *kind));
            }
            Body::Extra(number) => self.extras.push((id, number.clone())),
            Body::TieBreak(number) => self.tie_breaks.push((id, number.clone())),
            Body::Hint(number) => {
                self.hints.push(number.clone());
                return Ok(());
            }
            Body::Impossible(Impossible { pieces, .. }) => {
                return pieces.iter_mut().try_for_each(|pieces| binder.region(pieces).map(drop));
            }
            Body::Royal(_) | Body::Except { .. } | Body::Notation(_) => {}
        }
        self.needs_history |= reads.has(Reads::HISTORY);
        Ok(())
    }
}

/// Binds the part of a rule that says where it applies.
fn bind_condition(body: &mut Body, binder: &mut Binder<'_>) -> Result<Reads> {
    use Body::*;
    match body {
        Forbid(when) | Compel(when) | Cut(when) | Except { when, .. } => binder.condition(when),
        Variation { when, .. } | Instead { when, .. } | Trigger { when, .. } => {
            binder.condition(when)
        }
        Ending(ending) => {
            if let Some(Score::Points(points)) = &mut ending.score {
                binder.number(points)?;
            }
            binder.condition(&mut ending.when)
        }
        Impossible(impossible) => binder.condition(&mut impossible.when),
        Transform(it) => Ok(binder.condition(&mut it.may)? | binder.condition(&mut it.must)?),
        Royal(region) | Shelter(region) | Sight(region) | Disguise(region, _) => {
            binder.region(region)
        }
        Extra(number) | TieBreak(number) | Hint(number) => binder.number(number),
        Action(_) | Notation(_) => Ok(Reads::NOTHING),
    }
}
