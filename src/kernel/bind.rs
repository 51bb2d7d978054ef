//! Gives the names in a rule their meanings, and finds out what the rule depends on.

use std::ops::{BitOr, BitOrAssign};

use super::condition::{Condition, Number};
use super::context::{Hook, Name};
use super::edit::{Edit, Touch};
use super::fault::{Fault, Result};
use super::piece::Kinds;
use super::region::Region;
use super::rule::Stage;
use super::rules::Vocabulary;
use super::shape::Shape;

/// What a part of a rule reads, besides the pieces and the state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reads(u8);

impl Reads {
    pub const NOTHING: Self = Self(0);
    pub const ACTION: Self = Self(1);
    pub const LEGAL_ACTIONS: Self = Self(2);
    pub const HISTORY: Self = Self(4);
    pub const PHASE: Self = Self(8);
    /// The action that led to the position, even while another is being judged.
    pub const LAST_ACTION: Self = Self(16);

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    fn only(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    fn of<F: ?Sized>(hook: &Hook<F>) -> Self {
        let only_if = |holds, reads| if holds { reads } else { Self::NOTHING };
        Self::HISTORY
            | only_if(hook.uses.takes_action, Self::ACTION)
            | only_if(hook.uses.recalls_action, Self::LAST_ACTION)
    }
}

impl BitOr for Reads {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Reads {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

pub(super) struct Binder<'a> {
    pub words: &'a Vocabulary,
    /// Collects the shapes that each board works out once. Without it they are tested square by square.
    pub shapes: Option<&'a mut Vec<Shape>>,
    /// How many regions, conditions, numbers and edits it has been through.
    pub parts: usize,
}

fn resolve<T>(name: &mut Name<T>, find: impl FnOnce(&str) -> Result<T>) -> Result<Reads> {
    name.meaning = Some(find(&name.text)?);
    Ok(Reads::NOTHING)
}

impl Binder<'_> {
    const MAX_SHAPES: usize = 1024;

    pub fn kinds(&self, kinds: Kinds) -> Result<Reads> {
        let known = self.words.schema.kinds;
        match (kinds & !(known | self.words.retired)).iter().next() {
            Some(kind) if kinds != Kinds::ALL => Err(kind.unknown(known)),
            _ => Ok(Reads::NOTHING),
        }
    }

    pub fn phase(&self, phase: &mut Name<u8>) -> Result<Reads> {
        Ok(resolve(phase, |name| self.words.phase(name))? | Reads::PHASE)
    }

    fn shape(&mut self, shape: &Shape) -> Result<Option<usize>> {
        let Some(shapes) = &mut self.shapes else { return Ok(None) };
        if let (Shape::Columns(squares) | Shape::Cells(squares), false) =
            (shape, self.words.board.grows)
        {
            squares.iter().try_for_each(|&at| self.words.board.locate(at).map(drop))?;
        }
        if !shapes.contains(shape) && shapes.len() < Self::MAX_SHAPES {
            shapes.push(shape.clone());
        }
        Ok(shapes.iter().position(|known| known == shape))
    }

    fn regions(&mut self, regions: &mut [Region]) -> Result<Reads> {
        regions.iter_mut().try_fold(Reads::NOTHING, |all, region| Ok(all | self.region(region)?))
    }

    pub fn region(&mut self, region: &mut Region) -> Result<Reads> {
        use Region::*;
        self.parts += 1;
        let schema = &self.words.schema;
        Ok(match region {
            All | Own | Enemy | Neutral | Occupied | Open | Covered | Holes | Carrying(_)
            | Royal | Attacked | Threatened => Reads::NOTHING,
            Shape(shape, index) => {
                *index = self.shape(shape)?;
                Reads::NOTHING
            }
            Kinds(kinds) => self.kinds(*kinds)?,
            Marked(mark) => resolve(mark, |name| schema.mark(name))?,
            Point(_) | Victims | Moved => Reads::ACTION,
            Linked(link, inner) => resolve(link, |name| schema.link(name))? | self.region(inner)?,
            Between(pair) | Beyond(pair) | And(pair) | Or(pair) => self.regions(&mut **pair)?,
            Shifted(inner, _) | Ray(inner, _) | Reach(inner, _) | Sharing(inner, _) => {
                self.region(inner)?
            }
            Twin(inner) | Beneath(inner) | Opponent(inner) | Not(inner) => self.region(inner)?,
            If(condition, inner) => self.condition(condition)? | self.region(inner)?,
            Script(hook) => Reads::of(hook),
        })
    }

    pub fn condition(&mut self, condition: &mut Condition) -> Result<Reads> {
        use Condition::*;
        self.parts += 1;
        Ok(match condition {
            Constant(_) | IsSide(_) | ToAct | InCheck => Reads::NOTHING,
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
                resolve(action_rules, |name| self.words.ways_named(name))? | Reads::ACTION
            }
            Varied(tag) => resolve(tag, |name| self.words.variation(name))? | Reads::ACTION,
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
            Script(hook) => Reads::of(hook),
        })
    }

    pub fn number(&mut self, number: &mut Number) -> Result<Reads> {
        use Number::*;
        self.parts += 1;
        Ok(match number {
            Constant(_) | ActionsMade | ActionsLeft => Reads::NOTHING,
            Count(region) => self.region(region)?,
            Variable(variable) => resolve(variable, |name| self.words.schema.variable(name))?,
            InHand(kinds) | Total(kinds) => self.kinds(*kinds)?,
            Repetitions | RepetitionSpan => Reads::HISTORY,
            Amount => Reads::ACTION,
            Taken(kinds) => self.kinds(*kinds)? | Reads::ACTION,
            Sum(pair) | Product(pair) => self.number(&mut pair[0])? | self.number(&mut pair[1])?,
            If(condition, inner) => self.condition(condition)? | self.number(inner)?,
            Opponent(inner) => self.number(inner)?,
            Script(hook) => Reads::of(hook),
        })
    }

    pub fn edit(&mut self, edit: &mut Edit) -> Result<Reads> {
        use Edit::*;
        self.parts += 1;
        let schema = &self.words.schema;
        Ok(match edit {
            Each(region, Touch::Put(kind) | Touch::Change(kind)) => {
                self.kinds((*kind).into())? | self.region(region)?
            }
            Each(region, _) | Transfer(region) => self.region(region)?,
            Move(trips) => self.regions(trips.as_flattened_mut())?,
            Mark(mark, region, value) => {
                resolve(mark, |name| schema.mark(name))?
                    | self.region(region)?
                    | self.number(value)?
            }
            CountDown(mark, region, amount) => {
                resolve(mark, |name| schema.piece_mark(name))?
                    | self.region(region)?
                    | self.number(amount)?
            }
            Link(link, ends) => {
                resolve(link, |name| schema.link(name))? | self.regions(&mut **ends)?
            }
            Set(variable, value) => {
                resolve(variable, |name| schema.variable(name))? | self.number(value)?
            }
            Give(kind, count) => self.kinds((*kind).into())? | self.number(count)?,
            If(condition, inner) => self.condition(condition)? | self.edit(inner)?,
            Opponent(inner) => self.edit(inner)?,
            All(edits) => edits
                .iter_mut()
                .try_fold(Reads::NOTHING, |all, edit| Ok::<_, Fault>(all | self.edit(edit)?))?,
            Script(hook) => Reads::of(hook),
        })
    }
}
