//! Checks what a rule names, and gives each name its meaning. That waits until every script has run,
//! so a rule may name what a later script declares.

use std::sync::Arc;

use super::exceptions::with_exceptions;
use crate::game::{Declarations, Definition, check_tag, in_group};
use crate::kernel::{
    ActionRule, Board, Body, Condition, Edit, Fault, Gait, Kinds, Mover, Number, Part, PartMut,
    Region, Result, Rule, Rules, Schema, Stage, Touch, Uses, Vocabulary,
};

pub fn compile(definition: &Definition) -> Result<Arc<Rules>> {
    let vocabulary = vocabulary(definition)?;
    let (binder, mut list) =
        (Binder { definition, vocabulary: &vocabulary }, with_exceptions(definition)?);
    for rule in &mut list {
        binder.bind_rule(&mut rule.body).map_err(|fault| fault.at(rule.place.clone()))?;
    }
    let mut definition = definition.clone();
    for piece in &mut definition.pieces {
        fit(&mut piece.gait, &vocabulary.board).map_err(|fault| fault.at(piece.place.clone()))?;
    }
    finish(Arc::new(definition), vocabulary, list)
}

fn finish(
    definition: Arc<Definition>,
    vocabulary: Vocabulary,
    mut list: Vec<Rule>,
) -> Result<Arc<Rules>> {
    let mut null_move = Rule::null_move();
    if let Body::Action(rule) = &mut null_move.body {
        rule.phase.bind(|name| vocabulary.phase(name))?;
    }
    list.push(null_move);
    let source = Arc::new(Declarations { definition, bound: list.clone() });
    for rule in &mut list {
        if let Body::Ending(ending) = &mut rule.body {
            ending.when = ending.when.as_ending();
        }
    }
    Rules::compile(source, vocabulary, list)
}

fn vocabulary(definition: &Definition) -> Result<Vocabulary> {
    let kinds = definition.pieces.iter().map(|piece| piece.kind).collect();
    let mut phases = definition.phases.clone();
    phases.sort_by_key(|phase| phase.timing);
    let mut variations = Vec::new();
    for rule in &definition.rules {
        if let Body::Variation { tag, .. } = &rule.body
            && !variations.contains(tag)
        {
            variations.push(tag.clone());
        }
    }
    if variations.len() >= u8::MAX.into() {
        return Err(Fault::new(format!("a game may have {} variations at most", u8::MAX - 1)));
    }
    let schema =
        Schema::new(&definition.board, &definition.fields, kinds, definition.hands.is_some())?;
    let armies = definition.armies.clone();
    // A modifier's declared edit is written without knowing the armies, so it leaves them be.
    let rearranges = |rule: &Rule| {
        matches!(&rule.body, Body::Trigger { event, edit, .. } if event == Stage::NAMES[Stage::Setup as usize]
            && (rule.modifier.is_none() || matches!(edit, Edit::Script(_))))
    };
    Ok(Vocabulary {
        homes: Arc::new(move |board, side, kind| {
            let placed = armies[side.index()].placed(board, side);
            placed.filter(|it| it.1 == kind).map(|it| it.0).collect()
        }),
        is_rearranged: definition.rules.iter().any(rearranges),
        board: definition.board,
        schema: schema.into(),
        phases,
        events: Stage::NAMES
            .map(str::to_owned)
            .into_iter()
            .chain(definition.events.clone())
            .collect(),
        variations,
    })
}

impl Rules {
    fn binder(&self) -> Binder<'_> {
        Binder { definition: self.definition(), vocabulary: &self.vocabulary }
    }

    /// The same game without some rules, of which none may offer actions.
    pub fn without(&self, is_left_out: impl Fn(&Rule) -> bool) -> Result<Arc<Self>> {
        let list = self.iter().map(|(_, rule)| rule).filter(|rule| !is_left_out(rule));
        finish(
            self.declarations().definition.clone(),
            self.vocabulary.clone(),
            list.cloned().collect(),
        )
    }

    /// A rule with its names bound, but without the exceptions to it.
    pub fn without_exceptions(&self, rule: &Rule) -> Rule {
        let mut declared =
            self.declared().iter().find(|it| it.name == rule.name).unwrap_or(rule).clone();
        self.binder().bind_rule(&mut declared.body).expect("it was bound with its exceptions");
        declared
    }

    /// Binds the names in a region that a closure has put together during play. The other `bind_`
    /// methods do the same for the other parts of a rule.
    pub fn bind_region(&self, mut region: Region) -> Result<Region> {
        self.binder().bind(PartMut::Region(&mut region)).map(|()| region)
    }

    pub fn bind_condition(&self, mut condition: Condition) -> Result<Condition> {
        self.binder().bind(PartMut::Condition(&mut condition)).map(|()| condition)
    }

    pub fn bind_number(&self, mut number: Number) -> Result<Number> {
        self.binder().bind(PartMut::Number(&mut number)).map(|()| number)
    }

    pub fn bind_edit(&self, mut edit: Edit) -> Result<Edit> {
        self.binder().bind(PartMut::Edit(&mut edit)).map(|()| edit)
    }
}

struct Binder<'a> {
    definition: &'a Definition,
    vocabulary: &'a Vocabulary,
}

impl Binder<'_> {
    /// Checks a whole rule, binds it, and leaves out the kinds that were removed.
    fn bind_rule(&self, body: &mut Body) -> Result<()> {
        match body {
            Body::Action(rule) => {
                rule.gait.iter_mut().try_for_each(|gait| fit(gait, &self.vocabulary.board))?;
                validate(rule)?;
                self.check_kinds(rule.pieces)?;
                rule.pieces = rule.pieces & self.vocabulary.schema.kinds;
                rule.phase.bind(|name| self.vocabulary.phase(name))?;
            }
            Body::Transform(transform) => {
                self.check_kinds(transform.pieces | transform.into.iter().copied().collect())?;
                transform.into.retain(|&kind| self.vocabulary.schema.kinds.contains(kind));
                let asked = [&transform.may, &transform.must].map(Uses::of);
                transform.action_rules = self.each_action_rule(|name, rule| {
                    rule.mover == Mover::Own && rule.has_target()
                        || asked.iter().any(|it| it.singles_out(name, rule))
                });
            }
            Body::Variation { tag, .. } => check_tag(tag)?,
            Body::Disguise(_, Some(kind)) => drop(self.vocabulary.schema.check_kind(*kind)?),
            _ => {}
        }
        PartMut::of_rule(body).into_iter().try_for_each(|part| self.bind(part))
    }

    fn check_kinds(&self, kinds: Kinds) -> Result<()> {
        match (kinds & !(self.vocabulary.schema.kinds | self.definition.retired)).iter().next() {
            Some(kind) if kinds != Kinds::ALL => Err(kind.unknown(self.vocabulary.schema.kinds)),
            _ => Ok(()),
        }
    }

    fn bind(&self, mut part: PartMut<'_>) -> Result<()> {
        match &mut part {
            PartMut::Region(region) => self.bind_region(region),
            PartMut::Condition(condition) => self.bind_condition(condition),
            PartMut::Number(number) => self.bind_number(number),
            PartMut::Edit(edit) => self.bind_edit(edit),
        }?;
        part.children().into_iter().try_for_each(|child| self.bind(child))
    }

    fn bind_region(&self, region: &mut Region) -> Result<()> {
        match region {
            Region::Kinds(kinds) => self.check_kinds(*kinds),
            Region::Marked(mark) => mark.bind(|name| self.vocabulary.schema.mark(name)),
            Region::Linked(link, _) => link.bind(|name| self.vocabulary.schema.link(name)),
            Region::Reach(_, gait) | Region::Flood(_, gait) => {
                let fitted = gait.on(&self.vocabulary.board)?;
                fitted.into_iter().for_each(|fitted| *gait = fitted.into());
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn bind_condition(&self, condition: &mut Condition) -> Result<()> {
        use Condition::*;
        match condition {
            IsSide(side) => side.bind(|name| self.vocabulary.board.side_named(name)),
            During(phase) => phase.bind(|name| self.vocabulary.phase(name)),
            Using(action_rules) => action_rules.bind(|name| self.action_rules_named(name)),
            Varied(tag) => tag.bind(|name| self.vocabulary.variation(name)),
            Moving(kinds) | Capturing(kinds) | Becoming(kinds) => self.check_kinds(*kinds),
            After(Some(stage), then) if stage.bears_on_check() && matches!(**then, InCheck) => {
                *condition = Exposes(*stage);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn bind_number(&self, number: &mut Number) -> Result<()> {
        match number {
            Number::Variable(variable) => {
                variable.bind(|name| self.vocabulary.schema.variable(name))
            }
            Number::InHand(kinds) | Number::Total(kinds) | Number::Taken(kinds) => {
                self.check_kinds(*kinds)
            }
            _ => Ok(()),
        }
    }

    fn bind_edit(&self, edit: &mut Edit) -> Result<()> {
        let schema = &self.vocabulary.schema;
        match edit {
            Edit::Each(_, Touch::Put(kind) | Touch::Change(kind)) | Edit::Give(kind, _) => {
                self.check_kinds((*kind).into())
            }
            Edit::Mark(mark, ..) => mark.bind(|name| schema.mark(name)),
            Edit::CountDown(mark, ..) => mark.bind(|name| schema.piece_mark(name)),
            Edit::Link(link, _) => link.bind(|name| schema.link(name)),
            Edit::Set(variable, _) => variable.bind(|name| schema.variable(name)),
            _ => Ok(()),
        }
    }

    /// For each action rule, whether it passes a test with its name. The null move, which is last, never does.
    fn each_action_rule(&self, test: impl Fn(&str, &ActionRule) -> bool) -> Vec<bool> {
        let answers = self.definition.rules.iter().filter_map(|rule| match &rule.body {
            Body::Action(action_rule) => Some(test(&rule.name, action_rule)),
            _ => None,
        });
        answers.chain([false]).collect()
    }

    /// For each action rule, whether this is its name or that of its group.
    fn action_rules_named(&self, name: &str) -> Result<Vec<bool>> {
        let Definition { rules, mentioned, .. } = self.definition;
        let names = rules.iter().filter(|it| matches!(it.body, Body::Action(_))).map(|it| &it.name);
        let covered = self.each_action_rule(|it, _| in_group(it, name));
        // The rules that remain may still name one that is gone.
        let is_gone = |it: &String| in_group(it, name) && !self.definition.has_rule(it);
        if !covered.contains(&true) && !mentioned.iter().any(is_gone) {
            return Err(Fault::unknown("action", name, names));
        }
        Ok(covered)
    }
}

fn fit(gait: &mut Gait, board: &Board) -> Result<()> {
    gait.on(board)?.into_iter().for_each(|fitted| *gait = fitted);
    Ok(())
}

fn validate(rule: &ActionRule) -> Result<()> {
    if rule.gait.is_some() && !rule.starts_on_board() {
        return Err(Fault::new("a gait needs a piece on the board to start from")
            .with_help("name it with `piece`"));
    }
    if rule.chain.is_some() && !rule.gait.as_ref().is_some_and(Gait::captures) {
        return Err(Fault::new("a `chain` needs a gait that captures")
            .with_help("a jump over an enemy is `[cF-mF]`"));
    }
    let has_stops = rule.chain.is_some() || rule.gait.iter().any(Gait::captures_on_the_way);
    if rule.takes_amount && has_stops {
        return Err(Fault::new("a move that captures on its way cannot have an `amount`"));
    }
    if rule.takes_amount && rule.choices.is_some() {
        return Err(Fault::new("an action has `choices` or an `amount`, but not both"));
    }
    rule.tag.iter().try_for_each(|tag| check_tag(&tag.replace("{partner}", "a1")))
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
        self.reads |= Part::Condition(question).reads();
        self.add_sorts(question);
    }

    /// Whether it asks for the actions of a rule, as drops or by that rule's name.
    fn singles_out(&self, name: &str, rule: &ActionRule) -> bool {
        self.drops && rule.mover == Mover::Hand || self.rules.iter().any(|it| in_group(name, it))
    }

    fn add_sorts(&mut self, question: &Condition) {
        match question {
            Condition::All(parts) | Condition::Either(parts) => {
                parts.iter().for_each(|part| self.add_sorts(part))
            }
            Condition::Dropping => self.drops = true,
            Condition::Using(rule) => self.rules.extend([rule.text.clone()]),
            Condition::Script(hook) => {
                self.drops |= hook.uses.drops;
                self.rules.extend(hook.uses.rules.iter().cloned());
            }
            _ => {}
        }
    }
}
