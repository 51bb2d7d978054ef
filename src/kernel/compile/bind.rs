//! Gives the names in a rule their meanings, and finds out what the rule depends on.

use std::sync::{Arc, LazyLock};

use super::vocabulary::Vocabulary;
use crate::kernel::board::Shape;
use crate::kernel::fault::{Fault, Result};
use crate::kernel::rules::{
    Condition, Definition, Edit, Gait, Name, Number, Reads, Region, Stage, Touch, Uses,
};
use crate::kernel::state::Kinds;

/// The parts of regions that do not depend on the position.
#[derive(Default)]
pub struct Fixed {
    pub shapes: Vec<Shape>,
    /// The gaits that only leap.
    pub leaps: Vec<Arc<Gait>>,
}

/// The index of an item in a list, to which it is added if it is new and there is room.
fn index_in<T: Clone + PartialEq>(list: &mut Vec<T>, item: &T) -> Option<usize> {
    const ROOM: usize = 1024;
    if !list.contains(item) && list.len() < ROOM {
        list.push(item.clone());
    }
    list.iter().position(|known| known == item)
}

/// Goes through the parts of a rule. Each method binds one sort of part, and gives what it reads.
pub struct Binder<'a> {
    pub vocabulary: &'a Vocabulary,
    /// Collects what each board can work out in advance. Without it, that is worked out each time.
    pub fixed: Option<&'a mut Fixed>,
    /// How many regions, conditions, numbers and edits it has been through.
    pub parts: usize,
    /// Whether it leaves the names unbound, and so accepts those of any game.
    pub is_lenient: bool,
}

impl Uses {
    /// Those of a closure that asks only this question.
    pub fn of(question: &Condition) -> Self {
        let mut uses = Self::default();
        uses.add(question);
        uses
    }

    /// Notes that the closure may ask this question.
    pub fn add(&mut self, question: &Condition) {
        static ANY_GAME: LazyLock<Vocabulary> = LazyLock::new(|| {
            Vocabulary::new(&Definition::default()).expect("a game may declare nothing")
        });
        let mut binder = Binder { is_lenient: true, ..Binder::new(&ANY_GAME) };
        // Only a gait for another lattice can fail here, and it may be about the action.
        self.reads |= binder.condition(&mut question.clone()).unwrap_or(Reads::ACTION);
        self.add_sorts(question);
    }

    fn add_sorts(&mut self, question: &Condition) {
        if let Condition::All(parts) | Condition::Either(parts) = question {
            parts.iter().for_each(|part| self.add_sorts(part));
        } else if let Condition::Using(rule) = question {
            self.rules.insert(rule.text.clone());
        } else if let Condition::Script(hook) = question {
            self.drops |= hook.uses.drops;
            self.rules.extend(hook.uses.rules.iter().cloned());
        } else {
            self.drops |= matches!(question, Condition::Dropping);
        }
    }
}

impl<'a> Binder<'a> {
    /// A binder for a rule that is used once, and so has nothing worked out in advance.
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, fixed: None, parts: 0, is_lenient: false }
    }

    fn resolve<T>(
        &self,
        name: &mut Name<T>,
        find: impl FnOnce(&str) -> Result<T>,
    ) -> Result<Reads> {
        if !self.is_lenient {
            name.meaning = Some(find(&name.text)?);
        }
        Ok(Reads::NOTHING)
    }

    pub fn kinds(&self, kinds: Kinds) -> Result<Reads> {
        let known = self.vocabulary.schema.kinds;
        match (kinds & !(known | self.vocabulary.retired)).iter().next() {
            Some(kind) if kinds != Kinds::ALL && !self.is_lenient => Err(kind.unknown(known)),
            _ => Ok(Reads::NOTHING),
        }
    }

    pub fn gait(&self, gait: &mut Gait) -> Result<()> {
        gait.on(self.vocabulary.board.lattice())?.into_iter().for_each(|adapted| *gait = adapted);
        Ok(())
    }

    pub fn phase(&self, phase: &mut Name<u8>) -> Result<Reads> {
        Ok(self.resolve(phase, |name| self.vocabulary.phase(name))? | Reads::PHASE)
    }

    fn shape(&mut self, shape: &Shape) -> Result<Option<usize>> {
        let Some(fixed) = &mut self.fixed else { return Ok(None) };
        if let (Shape::Columns(squares) | Shape::Cells(squares), false) =
            (shape, self.vocabulary.board.grows)
        {
            squares.iter().try_for_each(|&at| self.vocabulary.board.locate(at).map(drop))?;
        }
        Ok(index_in(&mut fixed.shapes, shape))
    }

    fn regions(&mut self, regions: &mut [Region]) -> Result<Reads> {
        regions.iter_mut().try_fold(Reads::NOTHING, |all, region| Ok(all | self.region(region)?))
    }

    pub fn region(&mut self, region: &mut Region) -> Result<Reads> {
        use Region::*;
        self.parts += 1;
        let schema = &self.vocabulary.schema;
        Ok(match region {
            All | Own | Enemy | Neutral | Occupied | Open | Covered | Holes | Carrying(_)
            | Home | Royal | Attacked | Threatened => Reads::NOTHING,
            Reachable => Reads::LEGAL_ACTIONS,
            Shape(shape, index) => {
                *index = self.shape(shape)?;
                Reads::NOTHING
            }
            Kinds(kinds) => self.kinds(*kinds)?,
            Marked(mark) => self.resolve(mark, |name| schema.mark(name))?,
            Point(_) | Victims | Moved => Reads::ACTION,
            Linked(link, inner) => {
                self.resolve(link, |name| schema.link(name))? | self.region(inner)?
            }
            Between(pair) | Beyond(pair) | And(pair) | Or(pair) => self.regions(&mut **pair)?,
            Reach(inner, gait, index) => {
                self.tabulate(gait, index).and_then(|()| self.region(inner))?
            }
            Flood(pair, gait, index) => {
                self.tabulate(gait, index).and_then(|()| self.regions(&mut **pair))?
            }
            Shifted(inner, _) | Ray(inner, _) | Sharing(inner, _) => self.region(inner)?,
            Twin(inner) | Beneath(inner) | Opponent(inner) | Not(inner) => self.region(inner)?,
            If(condition, inner) => self.condition(condition)? | self.region(inner)?,
            Script(hook) => hook.uses.reads | Reads::HISTORY,
        })
    }

    /// Fits a region's gait to the board, and finds it a table if it only leaps.
    fn tabulate(&mut self, gait: &mut Arc<Gait>, index: &mut Option<usize>) -> Result<()> {
        if let Some(adapted) = gait.on(self.vocabulary.board.lattice())? {
            *gait = adapted.into();
        }
        let fixed = self.fixed.as_mut().filter(|_| gait.only_leaps());
        *index = fixed.and_then(|fixed| index_in(&mut fixed.leaps, gait));
        Ok(())
    }

    pub fn condition(&mut self, condition: &mut Condition) -> Result<Reads> {
        use Condition::*;
        self.parts += 1;
        Ok(match condition {
            Constant(_) | ToAct | InCheck => Reads::NOTHING,
            IsSide(side) => self.resolve(side, |name| self.vocabulary.board.side_named(name))?,
            Any(region) => self.region(region)?,
            Compare(pair, _) => self.number(&mut pair[0])? | self.number(&mut pair[1])?,
            During(phase) => self.phase(phase)?,
            Stuck => Reads::LEGAL_ACTIONS,
            Can(sort) => self.condition(sort)?.only(Reads::HISTORY) | Reads::LEGAL_ACTIONS,
            Moving(kinds) | Capturing(kinds) | Becoming(kinds) => {
                self.kinds(*kinds)? | Reads::ACTION
            }
            Acted | Dropping | Ordinary | Exposes(_) => Reads::ACTION,
            Using(action_rules) => {
                self.resolve(action_rules, |name| self.vocabulary.action_rules_named(name))?
                    | Reads::ACTION
            }
            Varied(tag) => {
                self.resolve(tag, |name| self.vocabulary.variation(name))? | Reads::ACTION
            }
            At(_, region) => self.region(region)? | Reads::ACTION,
            Repeats => Reads::ACTION | Reads::HISTORY,
            After(Some(stage @ (Stage::Move | Stage::Aftermath | Stage::Transfer)), then)
                if matches!(**then, InCheck) =>
            {
                *condition = Exposes(*stage);
                Reads::ACTION
            }
            After(_, then) => self.condition(then)?.only(Reads::HISTORY) | Reads::ACTION,
            Opponent(inner) | Not(inner) => self.condition(inner)?,
            All(parts) | Either(parts) => {
                parts.iter_mut().try_fold(Reads::NOTHING, |all, part| {
                    Ok::<_, Fault>(all | self.condition(part)?)
                })?
            }
            Script(hook) => hook.uses.reads | Reads::HISTORY,
        })
    }

    pub fn number(&mut self, number: &mut Number) -> Result<Reads> {
        use Number::*;
        self.parts += 1;
        Ok(match number {
            Constant(_) | ActionsMade | ActionsLeft => Reads::NOTHING,
            Count(region) => self.region(region)?,
            Variable(variable) => {
                self.resolve(variable, |name| self.vocabulary.schema.variable(name))?
            }
            InHand(kinds) | Total(kinds) => self.kinds(*kinds)?,
            Repetitions | RepetitionSpan => Reads::HISTORY,
            Amount => Reads::ACTION,
            Taken(kinds) => self.kinds(*kinds)? | Reads::ACTION,
            Sum(pair) | Product(pair) => self.number(&mut pair[0])? | self.number(&mut pair[1])?,
            If(condition, inner) => self.condition(condition)? | self.number(inner)?,
            Opponent(inner) => self.number(inner)?,
            Script(hook) => hook.uses.reads | Reads::HISTORY,
        })
    }

    pub fn edit(&mut self, edit: &mut Edit) -> Result<Reads> {
        use Edit::*;
        self.parts += 1;
        let schema = &self.vocabulary.schema;
        Ok(match edit {
            Each(region, Touch::Put(kind) | Touch::Change(kind)) => {
                self.kinds((*kind).into())? | self.region(region)?
            }
            Each(region, _) | Transfer(region) => self.region(region)?,
            Move(trips) => self.regions(trips.as_flattened_mut())?,
            Go(_, ends) => self.regions(&mut **ends)?,
            Mark(mark, region, value) => {
                self.resolve(mark, |name| schema.mark(name))?
                    | self.region(region)?
                    | self.number(value)?
            }
            CountDown(mark, region, amount) => {
                self.resolve(mark, |name| schema.piece_mark(name))?
                    | self.region(region)?
                    | self.number(amount)?
            }
            Link(link, ends) => {
                self.resolve(link, |name| schema.link(name))? | self.regions(&mut **ends)?
            }
            Set(variable, value) => {
                self.resolve(variable, |name| schema.variable(name))? | self.number(value)?
            }
            Give(kind, count) => self.kinds((*kind).into())? | self.number(count)?,
            If(condition, inner) => self.condition(condition)? | self.edit(inner)?,
            Opponent(inner) => self.edit(inner)?,
            All(edits) => edits
                .iter_mut()
                .try_fold(Reads::NOTHING, |all, edit| Ok::<_, Fault>(all | self.edit(edit)?))?,
            Script(hook) => hook.uses.reads | Reads::HISTORY,
        })
    }
}
