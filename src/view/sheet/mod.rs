//! A game's rules for people: its text, its start, its pieces and each of its rules in words.

mod chess_set;
mod html;
mod prose;
mod text;

use std::sync::Arc;

use serde::Serialize;

pub use html::html;
pub use text::{piece_with_key, text};

use super::english::English;
use super::markdown::Block;
use super::moves::{self, Diagram};
use super::proofs;
use crate::game::{PieceType, group_of};
use crate::kernel::{Body, Rule, Rules};
use crate::script::inventory::{Facts, kinds_in_play};
use crate::script::{About, GameOption, Variant};

/// What one script's header says.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Passage {
    pub title: String,
    pub by: Option<String>,
    /// The script is one that the base extends.
    pub is_inherited: bool,
    pub blocks: Vec<Block>,
}

/// The base, its modifiers and then its parents: the most particular first.
pub fn passages(variant: &Variant) -> Vec<Passage> {
    let passage = |prefix: &str, about: &About, still_holds: bool| {
        let text = match still_holds {
            true => format!("{}\n\n{}", sentence(&about.summary), about.text),
            false => "This game changes some of its rules. Those that hold are listed under Rules."
                .into(),
        };
        let (title, by) = (format!("{prefix}{}", about.title), about.by.clone());
        Passage { title, by, is_inherited: false, blocks: prose::blocks(&text) }
    };
    let mut lineage = variant.lineage.iter().enumerate();
    let base = lineage.next().map(|(_, about)| passage("", about, keeps_its_endings(variant)));
    let modifiers = variant.modifiers.iter().map(|about| passage("With ", about, true));
    let parents = lineage.map(|(generation, about)| Passage {
        is_inherited: true,
        ..passage("Otherwise as in ", about, is_unchanged(variant, generation))
    });
    base.into_iter().chain(modifiers).chain(parents).collect()
}

/// A built-in base's text says how the game is won, which a modifier may have changed.
fn keeps_its_endings(variant: &Variant) -> bool {
    let is_its_ending =
        |rule: &Rule| is_from(rule, 0) && matches!(&rule.body, Body::Ending(it) if !it.counted);
    variant.lineage.len() > 1
        || !variant.lineage[0].built_in
        || !variant.rules.superseded().iter().any(is_its_ending)
}

/// Whether later scripts have only added to a parent, so that all of its text is still true.
fn is_unchanged(variant: &Variant, generation: usize) -> bool {
    let rules = &variant.rules;
    // A parent's text may also speak of what it has inherited.
    let is_its_own = |rule: &Rule| rule.modifier.is_none() && rule.generation >= generation;
    let is_suspended =
        |name: &str| rules.iter().any(|(_, it)| it.answers_to(name) && is_its_own(it));
    let suspends = |rule: &Rule| matches!(&rule.body, Body::Except { rule: Some(rule), .. } if is_suspended(rule));
    let is_reset = |option: &GameOption| {
        option.script == variant.lineage[generation].name
            && (option.default != option.declared || option.value != option.default)
    };
    !rules.superseded().iter().any(|rule| is_from(rule, generation))
        && !rules.iter().any(|(_, rule)| !is_its_own(rule) && suspends(rule))
        && !variant.options.iter().any(is_reset)
        && rules.board().sides().iter().all(|side| rules.army(side).generation >= generation)
}

fn is_from(rule: &Rule, generation: usize) -> bool {
    rule.modifier.is_none() && rule.generation == generation
}

/// The pieces that the game can have, in the order declared.
pub fn pieces(rules: &Arc<Rules>) -> impl Iterator<Item = &PieceType> {
    let kinds = kinds_in_play(rules);
    rules.pieces().iter().filter(move |piece| kinds.contains(piece.kind))
}

/// A diagram for each of [`pieces`]. One that no built-in script has declared says whether it can mate.
pub fn diagrams(variant: &Variant) -> Vec<Diagram> {
    let rules = &variant.rules;
    let is_new = |piece: &&PieceType| {
        let is_own =
            |rule: &Rule| variant.lineage.get(rule.generation).is_some_and(|it| !it.built_in);
        rules.iter().any(|(_, it)| it.name == piece.name && it.modifier.is_none() && is_own(it))
    };
    let new: Vec<_> = pieces(rules).filter(is_new).map(|piece| piece.kind).collect();
    let mut diagrams = moves::diagrams(rules);
    for (kind, note) in proofs::against_bare_king(rules, &new) {
        let diagram = diagrams.iter_mut().find(|it| it.kind == kind.to_string());
        diagram.into_iter().for_each(|diagram| diagram.notes.push(note.clone()));
    }
    diagrams
}

/// A rule, or a group that the script describes as one.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ruling {
    pub name: String,
    pub words: String,
}

/// Each rule that bears on play, those of the base first. A piece's plain moves have a diagram instead.
pub fn rulings(rules: &Arc<Rules>) -> Vec<Ruling> {
    let english = English::new(rules);
    let facts = Facts::new(rules, english.kinds_in_play());
    let is_worth_listing = |rule: &&Rule| match &rule.body {
        _ if rule.words.as_deref() == Some("") => false,
        Body::Hint(_) | Body::Impossible(_) | Body::Notation(_) => false,
        Body::Action(_)
            if rules.pieces().iter().any(|it| it.name == rule.name)
                && matches!(rules.without_exceptions(rule).body, Body::Action(it) if it.is_gait_alone()) =>
        {
            false
        }
        _ => facts.can_apply(rule) && !english.is_idle(rule),
    };
    // A group's bookkeeping is idle if the action that it serves never comes up.
    let is_orphan = |rule: &Rule| {
        let group = rules.iter().map(|(_, it)| it).filter(|it| it.answers_to(group_of(&rule.name)));
        let action_rules: Vec<_> = group.filter(|it| matches!(it.body, Body::Action(_))).collect();
        !action_rules.is_empty()
            && !action_rules.iter().any(|action_rule| facts.can_apply(action_rule))
    };
    let mut listed: Vec<&Rule> =
        rules.iter().map(|(_, rule)| rule).filter(is_worth_listing).collect();
    listed.sort_by_key(|rule| (rule.generation > 0, rule.modifier.is_some(), rule.generation));
    let mut rulings = Vec::new();
    for rule in listed.into_iter().filter(|rule| !is_orphan(rule)) {
        let ruling = Ruling { name: heading_of(rules, rule).into(), words: english.rule(rule) };
        if !rulings.contains(&ruling) {
            rulings.push(ruling);
        }
    }
    rulings
}

/// A rule's name, or its group's if the script has described several of the group with the same words.
pub fn heading_of<'r>(rules: &Rules, rule: &'r Rule) -> &'r str {
    let group = group_of(&rule.name);
    let mut alike = rules.iter().filter(|(_, it)| it.answers_to(group) && it.words == rule.words);
    if rule.words.is_some() && alike.nth(1).is_some() { group } else { &rule.name }
}

/// A summary follows a colon in its script, and here it stands alone.
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The values that an option can have, if they are limited.
pub fn choices(option: &GameOption) -> Option<String> {
    let listed: Vec<String> = option.choices.iter().map(ToString::to_string).collect();
    match &option.range {
        Some(range) => Some(format!("{} to {}", range.start(), range.end())),
        None => (!listed.is_empty()).then(|| listed.join(", ")),
    }
}
