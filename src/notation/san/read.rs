//! From a text to the action that it names.

use smallvec::SmallVec;

use super::pattern::{
    Origin, Pattern, is_implied, is_shouted, is_spelling, leading_square, own_spelling, remark,
    tidy, without_signs,
};
use super::{Dialect, Error, intent, write};
use crate::game::{NULL_MOVE, OUT, PASS, REFUSED};
use crate::kernel::{Action, Body, Coord, Fault, Node, Rules, nearest};
use crate::notation::declared;
use crate::notation::pgn;

pub(super) type Actions = SmallVec<[Action; 2]>;

/// The playable action that a text names, by its id or in SAN, however loosely typed.
pub fn read(node: &Node, text: &str) -> Result<Action, Error> {
    let tidied = tidy(text);
    let found = candidates(node, &tidied);
    if found.is_empty()
        && let Some(usual) = translation(node, &tidied).map_err(Error::Invalid)?
    {
        return read_as(node, text, &usual);
    }
    the_only(node, text, &tidied, &found).map_err(|error| match error {
        Error::Illegal(fault) => Error::Illegal(match Dialect::hint(node, &tidied) {
            Some(hint) if fault.help().is_none() => fault.with_help(hint),
            _ => fault,
        }),
        other => other,
    })
}

/// The refusal of the attempt that a text names, if it names one that is not legal.
pub fn read_refusal(node: &Node, text: &str) -> Option<Action> {
    let sides =
        node.position().sides().iter().filter(|_| node.position().phase().attempts.is_some());
    let mut views = sides.filter_map(|side| node.seen_by(side).ok());
    let id = views.find_map(|view| Some(view.id(read(&view, text).ok()?)))?;
    node.attempt(&id).filter(|&action| node.is_refusal(action))
}

/// Reads `usual`, which is `typed` in the usual notation.
pub(super) fn read_as(node: &Node, typed: &str, usual: &str) -> Result<Action, Error> {
    let tidied = tidy(usual);
    the_only(node, typed, &tidied, &candidates(node, &tidied))
}

fn the_only(node: &Node, typed: &str, tidied: &str, found: &[Action]) -> Result<Action, Error> {
    // A plain `O-O` is none of its variations, such as those that gate a piece.
    let plain: Actions = (found.iter().copied())
        .filter(|&action| node.rules().variation_tag(action).is_none())
        .collect();
    match if plain.len() == 1 { &plain } else { found } {
        &[action] => Ok(action),
        [] => Err(refusal(node, typed.trim(), without_signs(tidied))),
        several => Err(Error::Ambiguous(
            Fault::new(format!("`{}` could mean more than one action", typed.trim()))
                .with_help(format!("choose from: {}", listed(node, several))),
        )),
    }
}

/// A text in the usual notation, if it is in a foreign one that cannot be mistaken for it.
pub(super) fn translation(node: &Node, text: &str) -> Result<Option<String>, Fault> {
    let notations = declared::foreign(node.rules()).filter(|(_, it)| !it.ambiguous);
    let mut translations =
        notations.filter_map(|(_, it)| it.action.as_ref()?(node.position(), text).transpose());
    translations.next().transpose()
}

/// The playable actions that a tidied text fits best.
pub(super) fn candidates(node: &Node, text: &str) -> Actions {
    let text = pgn::unguarded(text);
    let bare = without_signs(text);
    if let Some(refusal) = bare.strip_suffix(REFUSED).and_then(|it| read_refusal(node, it)) {
        return Actions::from_slice(&[refusal]);
    }
    if let Some(id) = promotion_id(node.rules(), text, bare) {
        return by_id(node, &id).into_iter().collect();
    }
    let exact = by_id(node, text).or_else(|| (bare != text).then(|| by_id(node, bare))?);
    if let Some(action) = exact.or_else(|| by_shouted_id(node, text)) {
        return Actions::from_slice(&[action]);
    }
    let is_spelt_with_tags = |action| {
        bare.split_once(':').is_some_and(|(spelling, typed)| {
            is_spelt(node.rules(), action, spelling)
                && tags(node, action).eq_ignore_ascii_case(typed)
        })
    };
    let mut found = playable(node, |it| is_spelt(node.rules(), it, bare) || is_spelt_with_tags(it));
    if !found.is_empty() {
        return found;
    }
    let mut readings = Pattern::readings(bare, node.rules());
    let Some(first) = readings.next() else { return found };
    found = matching(node, &first);
    if text[bare.len()..].starts_with('+') && !bare.ends_with('=') {
        found = with_plus_as_promotion(node, &first, found);
    }
    // An illegal `bxc3` stays illegal where that piece was meant, whatever `Bxc3` could do.
    if let Some(second) = readings.next()
        && (is_shouted(bare) || (found.is_empty() && !intent::is_attempt(node, &first)))
    {
        found.extend(matching(node, &second));
        found.dedup();
    }
    match first.tags {
        // The colon of `e4:d5`, which some write for a capture.
        tags if found.is_empty() && leading_square(tags).is_some_and(|at| !at.is_level) => {
            let capture = bare.replacen(':', "x", 1);
            let mut readings = Pattern::readings(&capture, node.rules());
            readings.next().map_or(found, |pattern| matching(node, &pattern))
        }
        _ => found,
    }
}

/// Where kinds have a plus, two squares and a `+` are a promotion, and never a move with check.
fn promotion_id(rules: &Rules, text: &str, bare: &str) -> Option<String> {
    let has_plus_kinds = || rules.pieces().iter().any(|piece| piece.kind.has_plus());
    let bare = (text[bare.len()..].starts_with('+') && has_plus_kinds()).then_some(bare)?;
    match Pattern::readings(bare, rules).find(|it| it.kind.is_none() || !is_shouted(bare))? {
        Pattern {
            kind: None,
            origin: Origin::Square(from),
            via,
            to,
            becomes: None,
            tags: "",
            ..
        } => Some(format!("{from}{}{to}+", via.iter().map(Coord::to_string).collect::<String>())),
        _ => None,
    }
}

/// After a move that gives no check, or has to promote, a `+` promotes to the kind with a plus.
fn with_plus_as_promotion(node: &Node, pattern: &Pattern, found: Actions) -> Actions {
    let gains_plus = |action: Action| {
        action.becomes().is_some_and(|kind| kind.has_plus())
            && pattern.fits_squares(node.position(), action)
    };
    let Some(promotion) = playable(node, gains_plus).pop().filter(|_| pattern.becomes.is_none())
    else {
        return found;
    };
    let gives_check = |&action: &Action| {
        let after = node.play(action);
        after.and_then(|it| it.position().gives_check(action.side())) == Ok(true)
    };
    if found.iter().any(gives_check) {
        return found;
    }
    matching(node, &Pattern { becomes: promotion.becomes(), ..pattern.clone() })
}

fn playable(node: &Node, wanted: impl Fn(Action) -> bool) -> Actions {
    node.playable().iter().copied().filter(|&action| wanted(action)).collect()
}

pub(super) fn is_spelt(rules: &Rules, action: Action, text: &str) -> bool {
    own_spelling(rules, action).is_some_and(|spelling| is_spelling(text, spelling))
}

/// As [`Node::find`], but most SAN is turned away before any id is written.
fn by_id(node: &Node, text: &str) -> Option<Action> {
    let (board, origin) = (node.position().board(), leading_square(text));
    let has_two_parts = text.len() > "a10".len() || text.contains(':');
    let possible = |action: &Action| match action.from() {
        Some(from) if !node.rules().is_pass(*action) => {
            (has_two_parts || action.to().is_none())
                && origin.is_some_and(|origin| origin == board.label(from))
        }
        _ => !action.is_drop() || text.contains('@'),
    };
    let found =
        (text.starts_with(OUT) || node.playable().iter().any(possible)).then(|| node.find(text))?;
    found.filter(|action| text != NULL_MOVE || node.playable().contains(action))
}

fn by_shouted_id(node: &Node, text: &str) -> Option<Action> {
    let is_word = !text.bytes().any(|b| b.is_ascii_digit());
    (is_shouted(text) || is_word).then(|| by_id(node, &text.to_lowercase()))?
}

fn matching(node: &Node, pattern: &Pattern) -> Actions {
    let position = node.position();
    let stops =
        |action| node.via(action).iter().map(|&it| position.board().label(it)).collect::<Vec<_>>();
    // A chain may be typed by its ends. Any other move without its stops is a different move.
    let is_chain = |action| node.rules().action_rule(action).chain.is_some();
    let fits_tags = |action| {
        let tags = tags(node, action);
        let remarked = remark(node.rules(), action).map(|remark| format!("{tags}{remark}"));
        tags.eq_ignore_ascii_case(pattern.tags)
            || remarked
                .is_some_and(|it| it.trim_start_matches(':').eq_ignore_ascii_case(pattern.tags))
    };
    let takes = |action, named| {
        let mut victims = node.victims(action).filter_map(|square| position.piece(square));
        victims.any(|victim| declared::is_called(node.rules(), victim.kind, named))
    };
    let mut found = playable(node, |action| {
        pattern.fits_squares(position, action)
            && pattern.victim.is_none_or(|named| takes(action, named))
            && pattern.fits_promotion(node.rules(), action)
            && fits_tags(action)
            && (stops(action) == pattern.via || (pattern.via.is_empty() && is_chain(action)))
    });
    if found.is_empty() {
        return playable(node, |it| is_other_name(node, pattern, it) || is_face(node, pattern, it));
    }
    let mut prefer = |wanted: &dyn Fn(Action) -> bool| {
        if found.len() > 1 && found.iter().any(|&action| wanted(action)) {
            found.retain(|action| wanted(*action));
        }
    };
    prefer(&|action| stops(action) == pattern.via);
    prefer(&|action| tags(node, action) == pattern.tags);
    prefer(&|action| action.kind() == pattern.kind);
    prefer(&|action| action.becomes() == pattern.becomes);
    prefer(&|action| own_spelling(node.rules(), action).is_none());
    if (pattern.kind, pattern.origin) == (None, Origin::Unsaid) {
        let file = |square| position.board().coord(square).file;
        let implied = |action: Action| action.kind().is_some_and(|it| is_implied(node.rules(), it));
        prefer(&implied);
        prefer(&|action| implied(action) && action.from().map(file) == Some(pattern.to.file));
    }
    found
}

pub(super) fn tags(node: &Node, action: Action) -> String {
    node.tags(action).join(":")
}

/// An action with a spelling of its own may be typed as a move onto its partner, or to where its
/// piece ends up: programs differ on which of the two is castling.
fn is_other_name(node: &Node, pattern: &Pattern, action: Action) -> bool {
    let label = |square| node.position().board().label(square);
    let (Some(kind), Some(from)) = (action.kind(), action.from()) else { return false };
    let ends_there = |after: Node| {
        let position = after.position();
        position.squares_of(action.side(), kind.into()).any(|square| {
            position.effects().moved.contains(&square)
                && position.board().label(square) == pattern.to
        })
    };
    own_spelling(node.rules(), action).is_some()
        && pattern.origin == Origin::Square(label(from))
        && pattern.to != label(from)
        && pattern.fits_piece(node.rules(), kind, Some(label(from)))
        && (pattern.becomes, pattern.tags) == (None, "")
        && (action.partner().map(label) == Some(pattern.to)
            || node.play(action).is_ok_and(ends_there))
}

/// A piece that is dropped with its other face up may be named by that face, as in `+P@c3`.
fn is_face(node: &Node, pattern: &Pattern, action: Action) -> bool {
    action.is_drop()
        && action.to().map(|to| node.position().board().label(to)) == Some(pattern.to)
        && (pattern.becomes, pattern.tags) == (None, &*tags(node, action))
        && pattern.kind.is_some()
        && action.becomes().is_some_and(|face| pattern.fits_piece(node.rules(), face, None))
}

#[cold]
fn refusal(node: &Node, typed: &str, bare: &str) -> Error {
    let patterns: Vec<Pattern> = Pattern::readings(bare, node.rules()).collect();
    let word = bare.split(':').next().unwrap_or_default();
    let is_declared = node.rules().iter().any(|(_, rule)| match &rule.body {
        Body::Action(action_rule) => {
            action_rule.san.as_ref().is_some_and(|spelling| is_spelling(bare, spelling))
                || action_rule.tag.as_ref().is_some_and(|tag| tag.eq_ignore_ascii_case(word))
                || (word == PASS
                    && action_rule.gait.iter().flat_map(|it| &it.paths).any(|it| !it.is_straight()))
        }
        _ => false,
    });
    if patterns.is_empty() && !is_declared {
        return Error::Invalid(invalid(node, typed, bare));
    }
    if let Some(outcome) = node.outcome().filter(|_| node.playable().is_empty()) {
        let cause = format!("`{typed}` cannot be played: the game is over, {outcome}");
        return Error::Illegal(Fault::new(cause));
    }
    let fault = Fault::new(format!("`{typed}` is not legal here"));
    let near = playable(node, |action| {
        patterns.iter().any(|pattern| pattern.fits_squares(node.position(), action))
            || node.id(action).split(':').next() == Some(word)
    });
    let off_board = patterns.first().and_then(|it| node.position().board().locate(it.to).err());
    Error::Illegal(match (near.len(), off_board) {
        (0, Some(off_board)) => fault.with_help(off_board.cause()),
        (0, None) => fault,
        (1, _) => fault.with_help(format!("did you mean `{}`?", listed(node, &near))),
        _ => fault.with_help(format!("choose from: {}", listed(node, &near))),
    })
}

fn invalid(node: &Node, typed: &str, bare: &str) -> Fault {
    let fault = Fault::new(format!("`{typed}` is not an action"));
    let ids: Vec<String> = node.playable().iter().map(|&action| node.id(action)).collect();
    if let Some(kind) =
        Pattern::parse(bare, true, node.position().board()).and_then(|pattern| pattern.kind)
    {
        fault.with_help(format!("this game has no piece `{kind}`"))
    } else if let Some(near) = (bare.len() < 256).then(|| nearest(bare, &ids)).flatten() {
        fault.with_help(format!("did you mean `{near}`?"))
    } else if let Some(id) = ids.first() {
        fault.with_help(format!("give its id, such as `{id}`, or write it in SAN"))
    } else {
        fault
    }
}

fn listed(node: &Node, actions: &[Action]) -> String {
    const SHOWN: usize = 12;
    let mut names: Vec<String> =
        actions.iter().take(SHOWN).map(|&action| write::unsigned(node, action)).collect();
    names.sort();
    names.extend((actions.len() > SHOWN).then(|| format!("and {} more", actions.len() - SHOWN)));
    names.join(", ")
}
