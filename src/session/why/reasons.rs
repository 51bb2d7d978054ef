//! Finds the reasons why an action is not legal.

use crate::game::Refusal;
use crate::kernel::{
    Action, ActionRule, Body, Chain, Condition, Context, Node, Phase, Result, Rule, RuleId, Square,
};
use crate::notation::obstacle::{self, Obstacle};
use crate::notation::san::{self, Intent};
use crate::view::english::{self, English};
use crate::view::text::{self, inline};

#[derive(PartialEq)]
pub struct Reason {
    pub rule: Option<RuleId>,
    /// The reason in a few words, as snapshots hold it. A rule that simply forbids needs none.
    pub fact: Option<String>,
    /// The longer text for a person, which names the part of the rule that decides here.
    pub prose: Option<String>,
    /// Whether the user is unlikely to have meant this rule. It is then shown only if there is no
    /// better reason.
    pub is_far_fetched: bool,
}

impl Reason {
    fn bare(fact: impl Into<String>) -> Self {
        Self { rule: None, fact: Some(fact.into()), prose: None, is_far_fetched: false }
    }

    fn of(rule: RuleId, fact: Option<String>, prose: Option<String>) -> Self {
        Self { rule: Some(rule), fact, prose, is_far_fetched: false }
    }
}

pub fn reasons(node: &Node, text: &str) -> Result<Vec<Reason>> {
    const MOST: usize = 8;
    // In a mate, the question is why no action is legal.
    if node.outcome().is_some() && node.is_stuck() != Ok(true) {
        return Ok(vec![Reason::bare("the game is over")]);
    }
    let intent = san::intent(node, text)?;
    let refusals = intent.refusals.iter().filter(|it| is_decisive(node, it));
    let mut found: Vec<Reason> = refusals.take(MOST).flat_map(|it| refused(node, it)).collect();
    if found.is_empty() {
        found.extend(suspended_forms(node, &intent));
    }
    let named = named_rules(node, text);
    if let (true, Some(target)) = (found.is_empty(), intent.target) {
        for &origin in intent.origins.iter().filter(|_| !intent.is_drop) {
            found.extend(obstacles(node, origin, target)?);
        }
        found.retain(|it| named.is_empty() || named.iter().any(|&(rule, _)| it.rule == Some(rule)));
    }
    if found.is_empty() {
        for (rule, action_rule) in named {
            found.extend(unmet(node, rule, action_rule, &intent)?);
        }
    }
    if found.is_empty() {
        found.push(Reason::bare(unoffered(node, &intent)));
    }
    found.dedup();
    found.truncate(MOST);
    Ok(found)
}

/// Whether a refusal is worth reporting. A missing promotion is not, if the move would be illegal
/// with any promotion too.
fn is_decisive(node: &Node, refusal: &Refusal) -> bool {
    let squares = |action: &Action| (action.from(), action.to());
    let is_otherwise_refused = || {
        let others = node.refusals().unwrap_or_default();
        others
            .iter()
            .any(|it| it.rule != refusal.rule && squares(&it.action) == squares(&refusal.action))
    };
    !matches!(node.rules().rule(refusal.rule).body, Body::Transform(_))
        || node.actions().iter().any(|it| squares(it) == squares(&refusal.action))
        || !is_otherwise_refused()
}

/// The legal actions between the same squares.
fn other_forms<'a>(node: &'a Node, intent: &'a Intent) -> impl Iterator<Item = Action> {
    node.actions().iter().copied().filter(|it| {
        it.to() == intent.target && it.from().is_some_and(|from| intent.origins.contains(&from))
    })
}

/// This may evaluate a part of the condition that the rule skipped. If that fails, the explanation
/// is simply left out.
fn evidence(when: &Condition, context: &Context<'_>) -> Option<String> {
    English::new(context.position.rules()).evidence(when, context).ok().flatten()
}

/// The exceptions that suspend a rule for an action.
fn exceptions(suspended: &Rule, context: &Context<'_>) -> Vec<Reason> {
    let exceptions = context.position.rules().iter().filter_map(|(id, rule)| match &rule.body {
        Body::Except { rule, when } if suspended.is_suspended_by(rule.as_deref()) => {
            (when.holds(context) == Ok(true)).then(|| Reason::of(id, None, evidence(when, context)))
        }
        _ => None,
    });
    exceptions.collect()
}

/// The exceptions that keep a legal move from being a promotion or a variation.
fn suspended_forms(node: &Node, intent: &Intent) -> Vec<Reason> {
    let mut found = Vec::new();
    for action in other_forms(node, intent) {
        let context = node.context(action);
        let holds = |when: &Condition| when.holds(&context) == Ok(true);
        for (_, rule) in node.rules().iter() {
            let would_apply = match node.rules().without_exceptions(rule).body {
                Body::Transform(it) => {
                    action.kind().is_some_and(|kind| it.pieces.contains(kind))
                        && (holds(&it.may) || holds(&it.must))
                }
                Body::Variation { when, .. } => holds(&when),
                _ => false,
            };
            found.extend(would_apply.then(|| exceptions(rule, &context)).into_iter().flatten());
        }
    }
    found
}

fn refused(node: &Node, refusal: &Refusal) -> Vec<Reason> {
    const SHOWN: usize = 4;
    let context = Context::new(node.position(), refusal.action.side());
    let context = context.considering(refusal.action, Some(&refusal.details));
    let rule = node.rules().without_exceptions(node.rules().rule(refusal.rule));
    let prose = match &rule.body {
        Body::Action(action_rule) if action_rule.when.holds(&context) == Ok(true) => {
            return exceptions(&rule, &context);
        }
        Body::Action(action_rule) => evidence(&action_rule.when, &context),
        Body::Forbid(when) => evidence(when, &context),
        Body::Compel(..) => {
            let choices: Vec<String> =
                node.actions().iter().take(SHOWN).map(|&it| spelt(node, it)).collect();
            let more = if node.actions().len() > SHOWN { " and more" } else { "" };
            Some(format!("that leaves {}{more}", choices.join(", ")))
        }
        _ => Some("the move has to say what the piece becomes".into()),
    };
    // Where the script has its own words for a rule, the names inside it explain nothing.
    let prose = prose.filter(|prose| rule.words.is_none() || !prose.contains('`'));
    vec![Reason::of(refusal.rule, None, prose)]
}

fn spelt(node: &Node, action: Action) -> String {
    san::write(node, action).unwrap_or_else(|_| node.id(action))
}

/// Names the piece on a square, as in `the knight on g1`.
fn standing(node: &Node, square: Square) -> String {
    inline(&english::standing(node.position(), square)).into()
}

fn obstacles(node: &Node, from: Square, to: Square) -> Result<Vec<Reason>> {
    let position = node.position();
    if position.piece(from).is_none() {
        return Ok(Vec::new());
    }
    let obstacles = obstacle::find(position, from, to)?.into_iter();
    Ok(obstacles.map(|(rule, obstacle)| obstructed(node, rule, obstacle, from, to)).collect())
}

fn unlinked(node: &Node, rule: RuleId) -> Option<Reason> {
    let link = obstacle::missing_link(node.position(), rule)?;
    // An exception to a group also suspends the rule that would have made the link.
    let context = Context::new(node.position(), node.position().flow().side).without_action();
    if let Some(exception) = exceptions(node.rules().rule(rule), &context).pop() {
        return Some(exception);
    }
    let prose = format!(
        "the right `{link}` is lost, as it is once either of its two pieces has moved or been taken"
    );
    Some(Reason::of(rule, Some(format!("no link {link}")), Some(prose)))
}

fn obstructed(node: &Node, rule: RuleId, obstacle: Obstacle, from: Square, to: Square) -> Reason {
    if matches!(obstacle, Obstacle::Incomplete | Obstacle::WrongOrigin)
        && let Some(reason) = unlinked(node, rule)
    {
        return reason;
    }
    let at = |square| node.position().board().coord(square);
    let is_chain = matches!(&node.rules().rule(rule).body, Body::Action(it) if it.chain == Some(Chain::Must) && it.onward.is_none());
    let misfit = misplaced(node, rule, obstacle, from, to);
    let takes_it = |&&it: &&Action| it.from() == Some(from) && node.victims(it).any(|it| it == to);
    let capture = node.actions().iter().find(takes_it).map(|&it| spelt(node, it));
    let (piece, from, to) = (standing(node, from), at(from), at(to));
    let (fact, prose) = match obstacle {
        Obstacle::Blocked(square) => {
            let fact = format!("blocked on {}", at(square));
            (fact.clone(), Some(format!("{piece} is {fact}")))
        }
        Obstacle::NoHurdle => (
            "needs exactly one piece to hop".into(),
            Some(format!("{piece} needs exactly one piece to hop over")),
        ),
        Obstacle::OnlyMoves => (
            format!("cannot capture on {to}"),
            Some(match capture {
                Some(capture) => format!("{piece} captures on {to} by playing {capture}"),
                None => format!("{piece} cannot capture by landing on {to}"),
            }),
        ),
        Obstacle::NoVictim(square) => {
            let fact = format!("nothing to capture on {}", at(square));
            (fact.clone(), Some(format!("there is {fact}")))
        }
        Obstacle::Incomplete if is_chain => (
            "has to go on".into(),
            Some(format!("{piece} can capture again from {to}, and has to")),
        ),
        Obstacle::WrongOrigin => (format!("not from {from}"), misfit),
        Obstacle::WrongTarget => (format!("not to {to}"), misfit),
        Obstacle::Incomplete => ("nothing to act on".into(), Some(INCOMPLETE.into())),
    };
    let is_pieces_own =
        node.rules().pieces().iter().any(|it| it.name == node.rules().rule(rule).name);
    let is_far_fetched =
        !is_pieces_own && matches!(obstacle, Obstacle::WrongTarget | Obstacle::Incomplete);
    Reason { is_far_fetched, ..Reason::of(rule, Some(fact), prose) }
}

/// Describes the part of a rule's `from`, `to` or `onto` region that the move is outside of.
fn misplaced(
    node: &Node,
    rule: RuleId,
    obstacle: Obstacle,
    from: Square,
    to: Square,
) -> Option<String> {
    let Body::Action(action_rule) = &node.rules().rule(rule).body else { return None };
    let context = obstacle::aiming(node.position(), rule, from)?;
    let english = English::new(node.rules());
    if obstacle == Obstacle::WrongOrigin {
        return english.wrong_origin(from, action_rule, &context).ok();
    }
    let mut regions = action_rule.to.iter().chain(&action_rule.onto);
    english
        .wrong_target(to, regions.find(|it| it.contains(&context, to) == Ok(false))?, &context)
        .ok()
}

const INCOMPLETE: &str = "its way is blocked, or it finds nothing to act on";

/// The rules that a text names by their tag, or by their own spelling.
fn named_rules<'a>(node: &'a Node, text: &str) -> Vec<(RuleId, &'a ActionRule)> {
    let text = text.trim_end_matches(['+', '#', '!', '?']);
    let is_spelt =
        |san: &String| san.replace('0', "O").eq_ignore_ascii_case(&text.replace('0', "O"));
    let is_tagged = |tag: &String| text.split(':').any(|part| Some(part) == tag.split(':').next());
    let action_rules = node.rules().iter().filter_map(|(id, rule)| match &rule.body {
        Body::Action(action_rule) => Some((id, &**action_rule)),
        _ => None,
    });
    action_rules
        .filter(|(_, action_rule)| {
            action_rule.san.iter().any(is_spelt) || action_rule.tag.iter().any(is_tagged)
        })
        .collect()
}

/// Explains why a rule that the text names offers no such action. `None` if the rule is for another
/// piece or phase.
fn unmet(
    node: &Node,
    rule: RuleId,
    action_rule: &ActionRule,
    intent: &Intent,
) -> Result<Option<Reason>> {
    let position = node.position();
    if *action_rule.phase.text != *position.phase().name {
        return Ok(None);
    }
    let is_fit = |&from: &Square| {
        let piece = position.piece(from).filter(|piece| action_rule.pieces.contains(piece.kind));
        piece.is_some_and(|piece| piece.side.is_none_or(|side| position.may_act(side)))
    };
    let context = Context::new(position, position.flow().side);
    Ok(match intent.origins.iter().copied().find(is_fit) {
        None if !intent.origins.is_empty() => None,
        Some(from) if !action_rule.from.contains(&context, from)? => {
            Some(obstructed(node, rule, Obstacle::WrongOrigin, from, from))
        }
        _ => unlinked(node, rule).or_else(|| Some(idle(node, rule, intent))),
    })
}

/// Explains why a rule offers no action. Blocking pieces are named only if the text gives no
/// target.
fn idle(node: &Node, rule: RuleId, intent: &Intent) -> Reason {
    let position = node.position();
    let blockers =
        if intent.target.is_none() { obstacle::blockers(position, rule) } else { Vec::new() };
    let squares: Vec<_> =
        blockers.iter().map(|&it| position.board().coord(it).to_string()).collect();
    let (fact, prose) = match squares.is_empty() {
        true => ("not on offer".into(), Some(INCOMPLETE.into())),
        false => (
            format!("blocked on {}", squares.join(" ")),
            Some(format!("the way is blocked on {}", squares.join(" and "))),
        ),
    };
    Reason::of(rule, Some(fact), prose)
}

/// Says what is wrong with an action that resembles nothing that any rule offers.
fn unoffered(node: &Node, intent: &Intent) -> String {
    let (position, side) = (node.position(), node.position().flow().side);
    let at = |square| position.board().coord(square);
    let piece = intent.kind.and_then(|kind| node.rules().piece(kind));
    match (&intent.origins[..], piece, intent.target) {
        (_, Some(piece), Some(to)) if intent.is_drop => match position.in_hand(side, piece.kind) {
            0 => {
                format!("{} has no {} in hand", position.board().side_id(side), inline(&piece.name))
            }
            _ if !position.is_open(to) => format!("{} is not empty", at(to)),
            _ => format!("no rule puts the {} on {}", inline(&piece.name), at(to)),
        },
        (.., Some(_)) if other_forms(node, intent).next().is_some() => "not in this form".into(),
        _ if position.phase().name != Phase::MAIN => format!("not now: {}", text::status(node)),
        (&[from], ..) if position.piece(from).is_none() => match position.buried(from) {
            [] => format!("no piece on {}", at(from)),
            _ => format!("the piece on {} is buried", at(from)),
        },
        (&[from], ..)
            if position
                .piece(from)
                .and_then(|it| it.side)
                .is_some_and(|it| !position.may_act(it)) =>
        {
            let owner = position.occupant(from).side().unwrap_or(side);
            format!("{} is {}'s", standing(node, from), position.board().side_id(owner))
        }
        (&[from], _, Some(to)) => format!("no rule takes {} to {}", standing(node, from), at(to)),
        (_, Some(piece), Some(to)) => {
            format!("no {} can go to {}", inline(&piece.name), at(to))
        }
        ([], None, Some(to)) => format!("no piece can go to {}", at(to)),
        _ => "no rule offers it".into(),
    }
}
