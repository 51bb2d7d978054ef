//! A game while its scripts declare it. A later script may add to it, or replace parts by name.

use std::collections::BTreeMap;
use std::sync::Arc;

use derive_more::{Deref, DerefMut};

use super::{armies, binding};
use crate::game::{Army, Definition, Field, PieceType, check_tag, group_of, in_group};
use crate::kernel::{
    ActionRule, Board, Body, Coord, Fault, Kind, Phase, Place, Result, Rule, Rules, Side,
};

/// Which script is declaring.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Layer {
    #[default]
    Base,
    Modifier(String),
}

/// A definition, with what is needed to settle which script has the last word on a rule.
#[derive(Clone, Debug, Default, Deref, DerefMut)]
pub struct Draft {
    #[deref]
    #[deref_mut]
    definition: Definition,
    /// The line that has called a library, while that library is declaring.
    pub caller: Option<Place>,
    /// The [`Rule::generation`] of the script that is declaring.
    pub generation: usize,
    /// Each rule that a modifier has removed, with that modifier. No other modifier brings it back.
    banned: BTreeMap<String, String>,
    modifier: Option<String>,
    /// The modifiers that a parent named, which run later but yield to its children.
    awaited: Vec<String>,
    rulings: Vec<Ruling>,
}

/// What the base said of a rule while it awaited modifiers.
#[derive(Clone, Debug)]
struct Ruling {
    rule: String,
    place: Option<Place>,
    is_removal: bool,
    /// It overrules this many of the awaited modifiers.
    over: usize,
}

impl Draft {
    pub const MAX_RULES: usize = 2000;
    pub const MAX_FIELDS: usize = 200;
    pub const MAX_PHASES: usize = 32;

    pub fn enter(&mut self, layer: Layer) {
        self.modifier = match layer {
            Layer::Base => None,
            Layer::Modifier(name) => Some(name),
        };
    }

    /// From now on, a rule that the base declares or removes stays so when this modifier runs.
    pub fn await_modifier(&mut self, name: &str) {
        self.awaited.push(name.to_owned());
    }

    fn rule_on(&mut self, rule: &str, place: Option<Place>, is_removal: bool) -> Result<()> {
        if self.modifier.is_none() && !self.awaited.is_empty() {
            check_room(&self.rulings, Self::MAX_RULES, "rules")?;
            self.rulings.push(Ruling {
                rule: rule.to_owned(),
                place,
                is_removal,
                over: self.awaited.len(),
            });
        }
        Ok(())
    }

    fn is_overruled(&self, name: &str) -> bool {
        let Some(modifier) = &self.modifier else { return false };
        self.rulings.iter().any(|Ruling { rule, is_removal, over, .. }| {
            let covers = if *is_removal { in_group(name, rule) } else { name == rule };
            covers && self.awaited[..*over].contains(modifier)
        })
    }

    pub fn check_known(&self, name: &str) -> Result<()> {
        if self.mentioned.iter().any(|known| in_group(known, name)) {
            return Ok(());
        }
        let groups = self.rule_names().map(group_of);
        Err(Fault::unknown("rule", name, groups.chain(self.rule_names())))
    }

    /// Fails if the base has named a rule that none of its modifiers turned out to declare.
    fn check_rulings(&self) -> Result<()> {
        self.rulings.iter().try_for_each(|Ruling { rule, place, .. }| {
            self.check_known(rule).map_err(|fault| fault.at(place.clone()))
        })
    }

    pub fn compile(&self) -> Result<Arc<Rules>> {
        self.check_rulings()?;
        armies::check(&self.definition)?;
        binding::compile(&self.definition)
    }

    /// Adds a rule, or replaces the one of that name where it stands.
    pub fn declare(&mut self, name: &str, place: Option<Place>, body: Body) -> Result<()> {
        if name.trim().is_empty() {
            return Err(Fault::new("a rule needs a name"));
        }
        self.mention(name)?;
        self.rule_on(name, None, false)?;
        if self.is_overruled(name) {
            return Ok(());
        }
        let by_other = |other: &String| self.modifier.as_ref().is_some_and(|own| own != other);
        if self.banned.iter().any(|(group, modifier)| in_group(name, group) && by_other(modifier)) {
            return Ok(());
        }
        let rule = Rule {
            name: name.to_owned(),
            place,
            caller: self.caller.clone(),
            generation: self.generation,
            modifier: self.modifier.clone(),
            words: None,
            body,
        };
        match self.rules.iter().position(|old| old.name == name) {
            Some(index) => {
                if let (Some(other), Some(own)) = (
                    self.rules[index].modifier.as_ref().filter(|other| by_other(other)),
                    &self.modifier,
                ) {
                    return Err(Fault::new(format!(
                        "+{other} and +{own} both decide the rule `{name}`, so they cannot be combined"
                    )));
                }
                let old = std::mem::replace(&mut self.rules[index], rule);
                self.supersede(old);
            }
            None => self.rules.push(rule),
        }
        Ok(())
    }

    fn supersede(&mut self, old: Rule) {
        let is_inherited = (old.generation, &old.modifier) != (self.generation, &self.modifier);
        if is_inherited && !matches!(old.body, Body::Notation(_) | Body::Impossible(_)) {
            self.superseded.push(old);
        }
    }

    pub fn remove_rules(&mut self, is_gone: impl Fn(&Rule) -> bool) {
        for old in self.rules.extract_if(.., |rule| is_gone(rule)).collect::<Vec<_>>() {
            self.supersede(old);
        }
    }

    /// Gives a rule, or each rule of a group, the script's own words for what it does.
    pub fn describe(&mut self, name: &str, words: &str) -> Result<()> {
        self.check_known(name)?;
        let rules = self.rules.iter_mut().filter(|rule| rule.answers_to(name));
        rules.for_each(|rule| rule.words = Some(words.into()));
        Ok(())
    }

    fn mention(&mut self, name: &str) -> Result<()> {
        if !self.mentioned.iter().any(|known| known == name) {
            check_room(&self.mentioned, Self::MAX_RULES, "rules")?;
            self.mentioned.push(name.to_owned());
        }
        Ok(())
    }

    /// Removes a rule or a group. A modifier may name one that its base lacks.
    pub fn remove(&mut self, name: &str, place: Option<Place>) -> Result<()> {
        match &self.modifier {
            Some(modifier) => {
                self.banned.insert(name.to_owned(), modifier.clone());
                self.mention(name)?;
            }
            None if self.awaited.is_empty() => self.check_known(name)?,
            None => self.rule_on(name, place, true)?,
        }
        self.remove_rules(|rule| rule.answers_to(name));
        Ok(())
    }

    /// Gives a kind a picture, for one side or for all.
    pub fn set_picture(&mut self, kind: Kind, side: Option<Side>, url: &str) -> Result<()> {
        self.piece(kind)?;
        for piece in self.pieces.iter_mut().filter(|piece| piece.kind == kind) {
            piece.pictures.retain(|&(owner, _)| side.is_some() && owner != side);
            piece.pictures.push((side, url.into()));
        }
        Ok(())
    }

    /// Adds a kind, or replaces the one with its letter. Its plain moves are a rule of its name.
    pub fn add_piece(&mut self, piece: PieceType, action_rule: ActionRule) -> Result<()> {
        if let Some(other) =
            self.pieces.iter().find(|other| other.name == piece.name && other.kind != piece.kind)
        {
            return Err(Fault::new(format!(
                "`{}` is already the name of the piece {}",
                piece.name, other.kind
            )));
        }
        let (name, place) = (piece.name.clone(), piece.place.clone());
        match self.pieces.iter_mut().find(|old| old.kind == piece.kind) {
            Some(old) => {
                let old = std::mem::replace(old, piece).name;
                self.remove_rules(|rule| rule.name == old && old != name);
            }
            None => self.pieces.push(piece),
        }
        self.declare(&name, place, Body::Action(Box::new(action_rule)))
    }

    pub fn remove_piece(&mut self, kind: Kind) -> Result<()> {
        let name = self.piece(kind)?.name.clone();
        self.remove_rules(|rule| rule.name == name);
        self.pieces.retain(|piece| piece.kind != kind);
        self.retired = self.retired | kind.into();
        Ok(())
    }

    pub fn set_board(&mut self, board: Board, place: Option<Place>) {
        if board.rows[0] != self.board.rows[0] {
            self.definition.armies.iter_mut().for_each(|army| army.resized_at.clone_from(&place));
        }
        self.board = board;
    }

    pub fn set_army(&mut self, side: Side, army: Army) {
        self.definition.armies[side.index()] = Army { generation: self.generation, ..army };
    }

    /// Puts a piece on one square at the start, in place of any that an army has there.
    pub fn put(&mut self, side: Side, kind: Kind, at: Coord, place: Option<Place>) -> Result<()> {
        let (board, square) = (self.board, self.board.locate(at)?);
        for (owner, army) in board.sides().iter().zip(&mut self.definition.armies) {
            let rank = board.seen_by(owner, square).rank;
            let fits = |row: &[_]| board.fits_row(owner, rank, row.len());
            let (squares, rank) = (board.row(owner, rank), usize::from(rank));
            let index = squares.iter().position(|&it| it == square).ok_or_else(|| {
                Fault::new("the armies start on the first layer")
                    .with_help("put a piece on another with `game.on(\"setup\", ...)`")
            })?;
            if owner == side {
                army.rows.resize(army.rows.len().max(rank + 1), Vec::new());
                if fits(&army.rows[rank]) {
                    army.rows[rank].resize(squares.len(), None);
                }
                (army.last_put, army.generation) = (place.clone(), self.generation);
            }
            if let Some(piece) = army.rows.get_mut(rank).and_then(|row| row.get_mut(index)) {
                *piece = (owner == side).then_some(kind);
            }
        }
        Ok(())
    }

    /// Gives the game three or four sides. Each starts with the first side's army.
    pub fn seat(&mut self, board: Board, place: Option<Place>) {
        self.armies = Side::ALL.map(|_| self.armies[0].clone());
        (self.board, self.seated_at) = (board, place);
    }

    pub fn name_side(&mut self, side: Side, name: String) {
        self.side_names[side.index()] = name;
    }

    /// Adds a variable, a mark or a link, or replaces the one of that name.
    pub fn add_field(&mut self, field: Field) -> Result<()> {
        match self.fields.iter().position(|old| old.name == field.name) {
            Some(index) => self.fields[index] = field,
            None => {
                check_room(&self.fields, Self::MAX_FIELDS, "variables and marks")?;
                self.fields.push(field);
            }
        }
        Ok(())
    }

    /// Adds a phase, or replaces the one of that name.
    pub fn add_phase(&mut self, phase: Phase) -> Result<()> {
        check_tag(&phase.name)?;
        match self.phases.iter().position(|old| old.name == phase.name) {
            Some(index) => self.phases[index] = phase,
            None => {
                check_room(&self.phases, Self::MAX_PHASES, "phases")?;
                self.phases.push(phase);
            }
        }
        Ok(())
    }

    pub fn add_event(&mut self, name: &str) -> Result<()> {
        if !self.events.iter().any(|event| event == name) {
            check_room(&self.events, Self::MAX_RULES, "events")?;
            self.events.push(name.to_owned());
        }
        Ok(())
    }
}

fn check_room<T>(list: &[T], most: usize, what: &str) -> Result<()> {
    if list.len() >= most {
        return Err(Fault::new(format!("a game may have {most} {what} at most")));
    }
    Ok(())
}
