//! What a game's rules say that bears on a proof.

use crate::kernel::{
    Body, Condition, Decider, Edit, Ending, Kinds, Number, Part, Reads, Region, Rule, Rules, Stage,
    Uses, Verdict,
};

/// Why perfect play has no one result in a game, as a clause.
pub fn obstacle(rules: &Rules) -> Option<&'static str> {
    let any_phase_by = |decider| rules.phases().iter().any(|phase| phase.decider == decider);
    let takes_amount = |rule: &Rule| matches!(&rule.body, Body::Action(it) if it.takes_amount);
    Some(if !rules.board().has_two_sides() {
        "it has more than two sides"
    } else if any_phase_by(Decider::Both) {
        "both sides act at once"
    } else if rules.has_secrets() || rules.schema().fields().any(|(field, _)| field.is_secret) {
        "it has hidden information"
    } else if any_phase_by(Decider::Chance) {
        "chance takes a part"
    } else if plays_on(rules) {
        "play may go on after an ending"
    } else if rules.iter().any(|(_, rule)| takes_amount(rule)) {
        "an action may carry any number"
    } else {
        return None;
    })
}

/// Whether a rule may set an ending aside, as in a game of rounds.
fn plays_on(rules: &Rules) -> bool {
    let outcome = Stage::NAMES[Stage::Outcome as usize];
    rules.iter().any(|(_, it)| matches!(&it.body, Body::Trigger { event, .. } if event == outcome))
}

/// The rules that bear on play, with or without the counted endings.
pub fn in_play(rules: &Rules, counts: bool) -> impl Iterator<Item = &Rule> + Clone {
    let at_start = &Stage::NAMES[Stage::Setup as usize..=Stage::Ready as usize];
    let bears = |rule: &&Rule| match &rule.body {
        Body::Ending(ending) => counts || !ending.counted,
        Body::Trigger { event, .. } => !at_start.contains(&event.as_str()),
        Body::Hint(_) | Body::Impossible(_) | Body::Notation(_) | Body::Except { .. } => false,
        _ => true,
    };
    rules.iter().map(|(_, rule)| rule).filter(bears).collect::<Vec<_>>().into_iter()
}

pub fn endings(rules: &Rules, counts: bool) -> impl Iterator<Item = (&Rule, &Ending)> {
    in_play(rules, counts).filter_map(|rule| match &rule.body {
        Body::Ending(ending) => Some((rule, ending)),
        _ => None,
    })
}

pub fn is_plain_draw(ending: &Ending) -> bool {
    ending.verdict == Verdict::Draw && ending.score.is_none()
}

pub fn tie_breaks(rules: &Rules) -> impl Iterator<Item = &Number> {
    rules.iter().filter_map(|(_, rule)| match &rule.body {
        Body::TieBreak(number) => Some(number),
        _ => None,
    })
}

/// Whether an ending holds only where this condition does.
pub fn needs(ending: &Ending, condition: &Condition) -> bool {
    ending.when.parts().contains(condition)
}

/// Whether checkmate is the only way to win.
pub fn is_won_by_mate(rules: &Rules, counts: bool) -> bool {
    let is_mate = |it| needs(it, &Condition::Stuck) && needs(it, &Condition::InCheck);
    endings(rules, counts)
        .all(|(_, it)| is_plain_draw(it) || it.verdict == Verdict::Lose && is_mate(it))
        && tie_breaks(rules).next().is_none()
        && !plays_on(rules)
}

/// Whether any part of a rule passes a test.
pub fn has_part(rule: &Rule, test: impl Fn(Part<'_>) -> bool) -> bool {
    Part::of_rule(&rule.body).into_iter().any(|part| part.any(&test))
}

/// What a part may do, if it is a closure.
pub fn closure<'a>(part: Part<'a>) -> Option<&'a Uses> {
    match part {
        Part::Region(Region::Script(it)) => Some(&it.uses),
        Part::Condition(Condition::Script(it)) => Some(&it.uses),
        Part::Number(Number::Script(it)) => Some(&it.uses),
        Part::Edit(Edit::Script(it)) => Some(&it.uses),
        _ => None,
    }
}

pub fn asks_history(rule: &Rule) -> bool {
    has_part(rule, |part| match part {
        Part::Condition(Condition::Repeats)
        | Part::Number(Number::Repetitions | Number::RepetitionSpan) => true,
        _ => closure(part).is_some_and(|uses| uses.reads.intersects(Reads::HISTORY)),
    })
}

/// A rule by which repetition does something else than draw, such as a ban or a loss by perpetual check.
pub fn decisive_repetition(rules: &Rules, counts: bool) -> Option<&Rule> {
    let only_draws = |rule: &Rule| matches!(&rule.body, Body::Ending(it) if is_plain_draw(it));
    in_play(rules, counts).find(|rule| asks_history(rule) && !only_draws(rule))
}

/// Whether an ending asks about the action that led to the position.
pub fn has_ending_by_action(rules: &Rules, counts: bool) -> bool {
    let reads_action = |it: Part<'_>| it.reads().intersects(Reads::ACTION | Reads::LAST_ACTION);
    endings(rules, counts).any(|(_, it)| reads_action(Part::Condition(&it.when)))
}

/// Whether the sides take turns of one decision each, or of several of one sort.
pub fn has_one_phase(rules: &Rules) -> bool {
    matches!(rules.phases(), [phase] if !phase.may_be_skipped())
}

/// The edits that may follow when a rule's piece goes to a square, up to the next decision.
pub fn consequences<'r>(
    rules: &'r Rules,
    (rule, pieces): (&Rule, Kinds),
    captures: bool,
) -> impl Iterator<Item = &'r Edit> {
    let is_drop = matches!(&rule.body, Body::Action(it) if !it.starts_on_board());
    let known = move |part: &Condition| match part {
        Condition::Capturing(_) if !captures => Some(false),
        Condition::Moving(kinds) if (*kinds & pieces).is_empty() => Some(false),
        Condition::Using(name) => Some(rule.answers_to(&name.text)),
        Condition::Dropping => Some(is_drop),
        _ => None,
    };
    let in_a_turn = &Stage::NAMES[..=Stage::Decision as usize];
    let edits = rules.iter().filter_map(|(_, rule)| match &rule.body {
        Body::Trigger { event, when, edit } if in_a_turn.contains(&event.as_str()) => {
            Some((when, edit))
        }
        Body::Instead { when, edit } => Some((when, edit)),
        _ => None,
    });
    edits.filter(move |(when, _)| when.simplified(&known).constant() != Some(false)).map(|it| it.1)
}
