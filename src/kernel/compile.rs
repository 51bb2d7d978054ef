//! Turns a [`Definition`] into [`Rules`].

use std::sync::{Arc, Mutex};

use super::action_rule::check_tag;
use super::bind::{Binder, Reads};
use super::condition::{Condition, Number};
use super::definition::Definition;
use super::fault::{Fault, Result};
use super::flow::Phase;
use super::meter::Meter;
use super::notation::{Impossible, Notation};
use super::null_move;
use super::piece::Kinds;
use super::region::Region;
use super::route::Route;
use super::rule::{Body, Ending, Rule, RuleId, Stage, in_group};
use super::rules::{Book, Clause, Judgement, Rules, Staged, Vocabulary};
use super::schema::Schema;

const MAX_PARTS: usize = 30_000;
/// Each kind's share of each way gets its own copy of the rules.
const MAX_PLANNED_PARTS: usize = 2_000_000;
/// Each rule that an exception suspends gets a copy of its condition.
const MAX_SUSPENSIONS: usize = 1000;

fn too_large() -> Fault {
    Fault::new("with this rule, the game's rules are too large")
        .with_help("use fewer rules, or simpler ones")
}

impl Rules {
    pub(super) fn compile(definition: &Definition) -> Result<Self> {
        let words = vocabulary(definition)?;
        check_armies(definition, &words)?;
        let mut list = with_exceptions(definition)?;
        list.push(null_move::rule());
        let mut book = Book { triggers: vec![Vec::new(); words.events.len()], ..Book::default() };
        let (mut shapes, mut sorts) = (Vec::new(), 0);
        let mut binder = Binder { words: &words, shapes: Some(&mut shapes), parts: 0 };
        for (id, rule) in (0..).map(RuleId).zip(&mut list) {
            let reads =
                book.enter(id, rule, &mut binder).map_err(|fault| fault.at(rule.place.clone()))?;
            book.needs_history |= reads.has(Reads::HISTORY);
            sorts += if let Body::Action(action_rule) = &rule.body {
                action_rule.pieces.len()
            } else {
                0
            };
            if binder.parts > MAX_PARTS || binder.parts * sorts > MAX_PLANNED_PARTS {
                return Err(too_large().at(rule.place.clone()));
            }
        }
        book.shapes = shapes;
        let royals = list.iter().filter_map(|rule| match &rule.body {
            Body::Royal(region) => Some(region.clone()),
            _ => None,
        });
        let routes_where = |wanted: &dyn Fn(&Route) -> bool| -> Vec<usize> {
            // The null move comes last, and is never generated.
            (0..book.routes.len() - 1).filter(|&index| wanted(&book.routes[index])).collect()
        };
        let separate_in = |phase| {
            routes_where(&|route| {
                !route.merged && usize::from(*route.action_rule.phase.get()) == phase
            })
        };
        Ok(Self {
            main_phase: words.phase(Phase::MAIN)?,
            royal: royals.reduce(Region::or).unwrap_or(Region::Kinds(Kinds::NONE)),
            royal_kinds: definition.royal_kinds(),
            separate_routes: (0..words.phases.len()).map(separate_in).collect(),
            irregular_attacks: routes_where(&|route| {
                route.action_rule.gives_check() && !route.probed
            }),
            pieces: definition.pieces.clone(),
            armies: definition.armies.clone(),
            side_names: definition.side_names.clone(),
            superseded: definition.superseded.clone(),
            hands: definition.hands.clone(),
            meter: Meter::new(list.len()),
            tables: Mutex::default(),
            words,
            book,
            list,
        })
    }
}

fn vocabulary(definition: &Definition) -> Result<Vocabulary> {
    let kinds = definition.pieces.iter().map(|piece| piece.kind).collect();
    let mut phases = definition.phases.clone();
    phases.sort_by_key(|phase| phase.timing);
    let (mut action_rules, mut variations) = (Vec::new(), Vec::new());
    for rule in &definition.rules {
        match &rule.body {
            Body::Action(_) => action_rules.push(rule.name.clone()),
            Body::Variation { tag, .. } if !variations.contains(tag) => {
                variations.push(tag.clone())
            }
            _ => {}
        }
    }
    if variations.len() >= u8::MAX.into() {
        return Err(Fault::new(format!("a game may have {} variations at most", u8::MAX - 1)));
    }
    Ok(Vocabulary {
        board: definition.board,
        schema: Schema::new(&definition.fields, kinds, definition.hands.is_some())?,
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

fn check_armies(definition: &Definition, words: &Vocabulary) -> Result<()> {
    let (files, ranks) = (words.board.files(), words.board.ranks());
    for army in &definition.armies {
        let unfit = |cause: String| {
            let help = match army.resized_at {
                Some(_) => "follow this with `game.armies`; in its rows, `.` is an empty square",
                None => "make `game.armies` and `game.board` agree",
            };
            Err(Fault::new(cause)
                .with_help(help)
                .at(army.resized_at.clone())
                .at(army.place.clone()))
        };
        if army.rows.len() > ranks.into() {
            return unfit(format!(
                "the army has {} ranks, but the board has {ranks}",
                army.rows.len()
            ));
        }
        for (rank, row) in (1..).zip(&army.rows) {
            if !row.is_empty() && row.len() != usize::from(files) {
                return unfit(format!(
                    "rank {rank} of the army has {} squares, but the board has {files} files",
                    row.len()
                ));
            }
            for &kind in row.iter().flatten() {
                let place = army.last_put.clone().or(army.place.clone());
                words.schema.check_kind(kind).map_err(|fault| fault.at(place))?;
            }
        }
    }
    Ok(())
}

/// The rules, each with the exceptions to it worked into its condition.
fn with_exceptions(definition: &Definition) -> Result<Vec<Rule>> {
    let (mut list, mut suspensions) = (definition.rules.clone(), 0);
    for exception in &definition.rules {
        let Body::Except { rule: name, when } = &exception.body else { continue };
        if exception.modifier.is_none()
            && !definition.mentioned.iter().any(|known| in_group(known, name))
        {
            return Err(
                Fault::unknown("rule", name, definition.rule_names()).at(exception.place.clone())
            );
        }
        for rule in list.iter_mut().filter(|rule| rule.answers_to(name)) {
            suspensions += 1;
            if suspensions > MAX_SUSPENSIONS {
                return Err(too_large().at(exception.place.clone()));
            }
            rule.body.restrict(&when.clone().negated());
        }
    }
    Ok(list)
}

impl Body {
    fn restrict(&mut self, only: &Condition) {
        let add = |when: &mut Condition| *when = when.clone().and(only.clone());
        match self {
            Self::Action(action_rule) => add(&mut action_rule.when),
            Self::Forbid(when) | Self::Compel(when) | Self::Cut(when) => add(when),
            Self::Variation { when, .. }
            | Self::Instead { when, .. }
            | Self::Trigger { when, .. } => add(when),
            Self::Ending(ending) => add(&mut ending.when),
            Self::Transform(transform) => {
                [&mut transform.may, &mut transform.must].into_iter().for_each(add)
            }
            Self::Royal(region) | Self::Shelter(region) => {
                *region = Region::If(only.clone().into(), region.clone().into())
            }
            Self::Extra(number) | Self::Hint(number) => {
                *number = Number::If(only.clone().into(), number.clone().into())
            }
            Self::Notation(Notation::Impossible(impossible)) => add(&mut impossible.when),
            Self::Except { .. } | Self::Notation(_) => {}
        }
    }
}

impl<T> Staged<T> {
    fn push(&mut self, reads: Reads, item: T) {
        if reads.has(Reads::LEGAL_ACTIONS) { &mut self.late } else { &mut self.early }.push(item);
    }
}

fn clause<T>(rule: RuleId, when: &Condition, reads: Reads, then: T) -> Clause<T> {
    Clause { rule, when: when.clone(), anywhere: reads.has(Reads::PHASE), then }
}

/// An ending is judged for each side, but what it says of the last action is true only of the side
/// that made it. A part such as `stuck() & dropping()` names its side already, and stays as it is.
fn of_the_mover(condition: &Condition, binder: &mut Binder<'_>) -> Result<Condition> {
    use Condition::*;
    let opposite = |condition: &Condition| Opponent(condition.clone().into()).negated();
    let mut each = |parts: &[Condition]| -> Result<Vec<_>> {
        parts.iter().map(|part| of_the_mover(part, binder)).collect()
    };
    Ok(match condition {
        All(parts) if parts.iter().any(|it| matches!(it, ToAct | Stuck | Can(_) | InCheck)) => {
            condition.clone()
        }
        All(parts) => Condition::all(each(parts)?),
        Either(parts) => Condition::either(each(parts)?),
        Opponent(inner) => Opponent(of_the_mover(inner, binder)?.into()),
        _ if !binder.condition(&mut condition.clone())?.has(Reads::ACTION | Reads::LAST_ACTION) => {
            condition.clone()
        }
        // A closure may pick its side for itself, so the mover only settles a tie.
        Script(_) => {
            condition.clone().and(Condition::either([opposite(&Acted), opposite(condition)]))
        }
        _ => Acted.and(condition.clone()),
    })
}

impl Book {
    /// Binds a rule and files it. Gives what it reads, as far as that bears on the legal actions.
    fn enter(&mut self, id: RuleId, rule: &mut Rule, binder: &mut Binder<'_>) -> Result<Reads> {
        let mut reads = match &mut rule.body {
            Body::Forbid(when)
            | Body::Compel(when)
            | Body::Cut(when)
            | Body::Except { when, .. } => binder.condition(when)?,
            Body::Variation { when, .. }
            | Body::Instead { when, .. }
            | Body::Trigger { when, .. } => binder.condition(when)?,
            Body::Ending(ending) => binder.condition(&mut ending.when)?,
            Body::Transform(transform) => {
                binder.condition(&mut transform.may)? | binder.condition(&mut transform.must)?
            }
            Body::Royal(region) | Body::Shelter(region) => binder.region(region)?,
            Body::Extra(number) | Body::Hint(number) => binder.number(number)?,
            Body::Action(_) | Body::Notation(_) => Reads::NOTHING,
        };
        match &mut rule.body {
            Body::Action(action_rule) => {
                self.routes.push(Route::new(id, action_rule, &self.routes, binder, &mut reads)?)
            }
            Body::Forbid(when) => {
                when.collect_watches(&mut self.watches);
                self.forbids.push(clause(id, when, reads, ()));
            }
            Body::Compel(when) => self.compels.push(clause(id, when, reads, ())),
            Body::Cut(when) => self.cuts.push(reads, clause(id, when, reads, ())),
            Body::Variation { tag, when } => {
                check_tag(tag)?;
                self.variations.push(clause(id, when, reads, binder.words.variation(tag)?));
            }
            Body::Instead { when, edit } => {
                reads |= binder.edit(edit)?;
                self.insteads.push(clause(id, when, reads, Arc::new(edit.clone())));
            }
            Body::Trigger { event, when, edit } => {
                let edit_reads = binder.edit(edit)?;
                match binder.words.event(event) {
                    Ok(index) => {
                        self.triggers[index].push(clause(id, when, reads, Arc::new(edit.clone())))
                    }
                    // A modifier may wait for an event that only some bases have.
                    Err(_) if rule.modifier.is_some() => return Ok(Reads::NOTHING),
                    Err(fault) => return Err(fault),
                }
                reads |= edit_reads;
            }
            Body::Transform(transform) => {
                binder.kinds(transform.pieces | transform.into.iter().copied().collect())?;
                transform.into.retain(|&kind| binder.words.schema.kinds.contains(kind));
                self.transforms.push((id, transform.clone()));
            }
            Body::Ending(ending) => {
                let needs_stuck =
                    ending.when.parts().iter().any(|part| matches!(part, Condition::Stuck));
                // Its parts have been counted already.
                let recount = &mut Binder { words: binder.words, shapes: None, parts: 0 };
                let judgement = Judgement {
                    rule: id,
                    ending: Ending { when: of_the_mover(&ending.when, recount)?, ..ending.clone() },
                    needs_stuck,
                    reads_action: reads.has(Reads::ACTION | Reads::LAST_ACTION),
                };
                if ending.counted {
                    self.counted.push(judgement);
                    return Ok(Reads::NOTHING);
                }
                self.endings.push(reads, judgement);
            }
            Body::Shelter(region) => self.shelters.push(region.clone()),
            Body::Extra(number) => self.extras.push((id, number.clone())),
            Body::Hint(number) => {
                self.hints.push(number.clone());
                return Ok(Reads::NOTHING);
            }
            Body::Notation(Notation::Impossible(Impossible { when, pieces, .. })) => {
                binder.condition(when)?;
                pieces.iter_mut().try_for_each(|pieces| binder.region(pieces).map(drop))?;
            }
            Body::Royal(_) | Body::Except { .. } | Body::Notation(_) => {}
        }
        Ok(reads)
    }
}
