//! Works out which pieces and rules can come into a game, as far as its declarations show.
//!
//! A child inherits every kind of piece from its parent, even if no army has it and no rule brings
//! it in. Start with [`kinds_in_play`].

use std::sync::Arc;

use crate::kernel::{Body, Condition, Edit, Kinds, Mover, Part, Rule, Rules, Slot, Touch};

/// The kinds that start the game, and those that a rule can bring in.
pub fn kinds_in_play(rules: &Arc<Rules>) -> Kinds {
    let armies =
        rules.board().sides().iter().flat_map(|side| rules.army(side).rows.iter().flatten());
    kinds_arising(rules, armies.flatten().copied().collect())
}

/// Some kinds, and those that a rule can bring in where they are.
pub fn kinds_arising(rules: &Arc<Rules>, kinds: Kinds) -> Kinds {
    let mut facts = Facts::new(rules, kinds);
    loop {
        let bodies = rules.iter().filter(|(_, rule)| facts.can_apply(rule));
        let present = bodies.fold(facts.present, |all, (_, rule)| all | facts.added_by(&rule.body));
        if std::mem::replace(&mut facts.present, present) == present {
            return present & rules.pieces().iter().map(|piece| piece.kind).collect();
        }
    }
}

/// Whether a rule only keeps count for others: its script describes it with no words, or it is a
/// trigger that changes nothing which a player sees.
pub fn is_bookkeeping(rules: &Rules, rule: &Rule) -> bool {
    rule.words.as_deref() == Some("")
        || matches!(&rule.body, Body::Trigger { edit, .. } if is_unseen(rules, edit))
}

fn is_unseen(rules: &Rules, edit: &Edit) -> bool {
    let is_hidden = |name: &str| {
        rules.schema().fields().any(|(field, slot)| match slot {
            Slot::Variable(_) => field.name == name && field.label.is_none(),
            _ => field.name == name && field.symbol.is_none(),
        })
    };
    let is_seen = |part: Part<'_>| match part {
        Part::Edit(Edit::Set(variable, _)) => !is_hidden(&variable.text),
        Part::Edit(Edit::Mark(mark, ..)) => !is_hidden(&mark.text),
        Part::Edit(Edit::CountDown(mark, ..)) => !is_hidden(&mark.text),
        Part::Edit(Edit::Link(link, _)) => !is_hidden(&link.text),
        Part::Edit(Edit::If(..) | Edit::Opponent(_) | Edit::All(_)) => false,
        _ => matches!(part, Part::Edit(_)),
    };
    !Part::Edit(edit).any(&is_seen)
}

/// What is known of a position and an action, which is enough to decide some conditions.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub rules: &'a Arc<Rules>,
    /// The kinds that may be in play.
    pub present: Kinds,
    /// The acting piece stands on the board and is of one of these kinds, if that is known.
    pub mover: Option<Kinds>,
    /// The victims are of these kinds, if that is known. With no kind, the action captures nothing.
    pub victims: Option<Kinds>,
}

impl<'a> Facts<'a> {
    pub fn new(rules: &'a Arc<Rules>, present: Kinds) -> Self {
        Self { rules, present, mover: None, victims: None }
    }

    /// Whether a rule could have any effect.
    pub fn can_apply(&self, rule: &Rule) -> bool {
        match &rule.body {
            Body::Action(action_rule) => {
                let has_piece = action_rule.starts_on_board() || action_rule.mover == Mover::Hand;
                let partners =
                    action_rule.partner.as_ref().map_or(Kinds::ALL, |it| it.possible_kinds());
                (!has_piece || self.has(action_rule.pieces))
                    && (partners == Kinds::ALL || self.has(partners))
                    && self.may_hold(&action_rule.when)
            }
            Body::Transform(transform) => self.has(transform.pieces),
            Body::Royal(region) => self.has(region.possible_kinds()),
            Body::Impossible(_) => true,
            body => Part::of_rule(body).into_iter().all(|part| match part {
                Part::Condition(when) => self.may_hold(when),
                _ => true,
            }),
        }
    }

    pub fn may_hold(&self, condition: &Condition) -> bool {
        self.decide(condition) != Some(false)
    }

    /// A condition's answer, if these facts are enough to tell.
    pub fn decide(&self, condition: &Condition) -> Option<bool> {
        condition.simplified(&|part| self.tell(part)).constant()
    }

    fn tell(&self, condition: &Condition) -> Option<bool> {
        let among = |known: Option<Kinds>, wanted: Kinds| match known {
            _ if (known.unwrap_or(self.present) & wanted).is_empty() => Some(false),
            Some(known) if (known & !wanted).is_empty() => Some(true),
            _ => None,
        };
        let only_if = |is_possible: bool| (!is_possible).then_some(false);
        let movers = self.mover.unwrap_or(self.present);
        let any_rule = |fits: &dyn Fn(&Rule) -> bool| self.rules.iter().any(|(_, rule)| fits(rule));
        match condition {
            &Condition::Moving(kinds) => among(self.mover, kinds),
            &Condition::Capturing(kinds) => among(self.victims, kinds),
            Condition::Dropping => only_if(
                self.mover.is_none()
                    && any_rule(
                        &|rule| matches!(&rule.body, Body::Action(it) if it.mover == Mover::Hand),
                    ),
            ),
            Condition::Becoming(_) => only_if(any_rule(
                &|rule| matches!(&rule.body, Body::Transform(it) if !(it.pieces & movers).is_empty()),
            )),
            Condition::Using(name) => only_if(any_rule(&|rule| match &rule.body {
                Body::Action(action_rule) if rule.answers_to(&name.text) => {
                    match action_rule.starts_on_board() {
                        true => !(action_rule.pieces & movers).is_empty(),
                        false => self.mover.is_none(),
                    }
                }
                _ => false,
            })),
            Condition::Any(region) => {
                let kinds = region.possible_kinds();
                only_if(kinds == Kinds::ALL || self.has(kinds))
            }
            _ => None,
        }
    }

    fn has(&self, kinds: Kinds) -> bool {
        !(self.present & kinds).is_empty()
    }

    fn added_by(&self, body: &Body) -> Kinds {
        match body {
            Body::Transform(transform) => transform.into.iter().copied().collect(),
            _ => self.brought_in(&Part::of_rule(body)),
        }
    }

    fn brought_in(&self, parts: &[Part<'_>]) -> Kinds {
        let kinds = |&part: &Part<'_>| match part {
            Part::Edit(
                Edit::Each(_, Touch::Put(kind) | Touch::Change(kind)) | Edit::Give(kind, _),
            ) => (*kind).into(),
            Part::Edit(Edit::If(condition, _)) if !self.may_hold(condition) => Kinds::NONE,
            Part::Edit(Edit::Script(command)) if command.uses.adds_pieces => Kinds::ALL,
            _ => self.brought_in(&part.children()),
        };
        parts.iter().map(kinds).fold(Kinds::NONE, |all, more| all | more)
    }
}
