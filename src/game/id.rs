//! The ids of actions, such as `e2e4`, `c3e5g7`, `N@f3` and `c1d2:push`.
//!
//! An id is unique in its position. Where a script offers several actions that would be written
//! alike, each gets just enough more to tell it from the others.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use crate::controls::is_control;
use crate::kernel::{
    Action, Board, Decider, Details, Fault, Mover, Node, Position, Result, RuleId, Rules, Side,
};

/// The id of a move that changes nothing.
pub const PASS: &str = "pass";

/// An id in its two parts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Id {
    /// The squares, with the letter of a piece that is dropped or that the piece becomes.
    head: String,
    /// What follows, without the colons.
    pub tags: Vec<String>,
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.head)?;
        let mut colon = if self.head.is_empty() { "" } else { ":" };
        self.tags
            .iter()
            .try_for_each(|tag| write!(f, "{}{tag}", std::mem::replace(&mut colon, ":")))
    }
}

impl Rules {
    fn id_suffix(&self, action: Action) -> Option<&str> {
        Some(&self.piece(action.becomes()?)?.id_suffix)
    }

    /// An action's id, as it is if no other action in its position would have the same.
    pub fn id(&self, board: &Board, action: Action, details: Option<&Details>) -> Id {
        let action_rule = self.action_rule(action);
        let dropped = action.kind().filter(|_| action.is_drop());
        let mut head = dropped.map(|kind| format!("{kind}@")).unwrap_or_default();
        let via = details.into_iter().flat_map(|details| details.via.iter().copied());
        let squares = action.from().into_iter().chain(via).chain(action.to());
        for (index, at) in squares.map(|square| board.label(square)).enumerate() {
            // Without the dash, `117` could lead from 1 to 17 or from 11 to 7.
            head += &format!("{}{at}", if index > 0 && at.is_number() { "-" } else { "" });
        }
        head.extend(self.id_suffix(action));
        if self.is_pass(action) {
            head = PASS.into();
        }
        let partner = || action.partner().map(|it| board.label(it).to_string()).unwrap_or_default();
        let mut tags: Vec<String> =
            action_rule.tag.iter().map(|tag| tag.replace("{partner}", &partner())).collect();
        tags.extend(details.and_then(|details| details.choice.as_deref()).map(str::to_owned));
        tags.extend(action_rule.takes_amount.then(|| action.argument().to_string()));
        tags.extend(self.variation_tag(action).map(str::to_owned));
        // When both sides act at once, a piece of the mover's own on a square is what tells them apart.
        let at_once = self.phases()[usize::from(*action_rule.phase.get())].decider == Decider::Both;
        if at_once
            && !matches!(action_rule.mover, Mover::Own | Mover::Clock)
            && action.side() != Side::White
        {
            tags.push(board.side_id(action.side()).to_owned());
        }
        for tag in tags.iter_mut().filter(|tag| !tag.is_ascii()) {
            tag.retain(|c| !is_control(c));
        }
        Id { head, tags }
    }
}

/// What is added to the id of each action that would share it with another.
#[derive(Default)]
struct Clashes(HashMap<Action, Id>);

impl Node {
    /// The action's id: unique in this position, and the same in every release.
    pub fn id(&self, action: Action) -> String {
        self.unlisted_id(action).unwrap_or_else(|| self.listed_id(action).to_string())
    }

    /// What follows the squares in an action's id, without the colons.
    pub fn tags(&self, action: Action) -> Vec<String> {
        self.listed_id(action).tags
    }

    pub fn sorted_ids(&self, actions: &[Action]) -> Vec<String> {
        let mut ids: Vec<String> = actions.iter().map(|&action| self.id(action)).collect();
        ids.sort();
        ids
    }

    /// The playable action with this id. One that carries an amount is listed with 1, and takes any.
    pub fn find(&self, id: &str) -> Option<Action> {
        let amount = id
            .split(':')
            .filter_map(|part| part.parse::<u16>().ok())
            .next_back()
            .filter(|&amount| amount > 0);
        let with_amount = |&action: &Action| match self.position().amount(action).and(amount) {
            Some(amount) => action.with_argument(amount),
            None => action,
        };
        let found = self.playable().iter().map(with_amount).find(|&action| self.id(action) == id);
        found.or_else(|| self.find_unlisted(id))
    }

    /// The id of a playable action, which may carry any amount.
    fn listed_id(&self, action: Action) -> Id {
        let mut id = self.usual_id(action);
        let memo = self.list().memo.get_or_init(|| Arc::new(self.find_clashes()));
        let listed = self.position().amount(action).map_or(action, |_| action.with_argument(1));
        if let Some(addition) = memo.downcast_ref().and_then(|Clashes(all)| all.get(&listed)) {
            id.append(addition);
        }
        id
    }

    fn usual_id(&self, action: Action) -> Id {
        self.rules().id(self.position().board(), action, self.details(action))
    }

    fn find_clashes(&self) -> Clashes {
        let (rules, mut groups) = (self.rules(), HashMap::<String, Vec<Action>>::new());
        for &action in self.playable() {
            groups.entry(self.usual_id(action).to_string()).or_default().push(action);
        }
        let mut clashes = Clashes::default();
        if groups.len() == self.playable().len() {
            return clashes;
        }
        let mut taken: HashSet<String> = groups.keys().cloned().collect();
        let mut groups: Vec<_> = groups.into_iter().filter(|(_, group)| group.len() > 1).collect();
        // The outcome must not depend on the order in which a generator happened to find the actions.
        groups.sort_by(|(one, _), (other, _)| one.cmp(other));
        for (shared, mut group) in groups {
            group.sort_by_key(|&it| {
                let rank = (!rules.action_rule(it).is_ordinary(), rules.rule_of(it));
                let details = self.details(it).filter(|it| it.choice.is_none());
                (rank, it.order(), details, it.argument())
            });
            taken.remove(&shared);
            let (differences, mut number) = (Differences::among(rules, &group), 1);
            for action in group {
                let (usual, telling) =
                    (self.usual_id(action), differences.of(self.position(), action));
                let mut addition = telling.clone();
                while !taken.insert(usual.clone().append(&addition).to_string()) {
                    number += 1;
                    addition = telling.clone();
                    addition.tags.push(number.to_string());
                }
                clashes.0.insert(action, addition);
            }
        }
        clashes
    }
}

impl Id {
    fn append(&mut self, addition: &Self) -> &Self {
        self.head += &addition.head;
        self.tags.extend_from_slice(&addition.tags);
        self
    }
}

/// The ways in which actions with the same id differ.
struct Differences {
    /// The rule whose action needs no name: one that offers a plain move, or else the first declared.
    first_rule: RuleId,
    in_becomes: bool,
    /// The rules that offer it with several partners.
    with_partners: HashSet<RuleId>,
}

impl Differences {
    fn among(rules: &Rules, sorted: &[Action]) -> Self {
        let pairs = || sorted.iter().zip(&sorted[1..]);
        let partnered = pairs()
            .filter(|&(&a, &b)| rules.rule_of(a) == rules.rule_of(b) && a.partner() != b.partner());
        Self {
            first_rule: rules.rule_of(sorted[0]),
            in_becomes: pairs().any(|(a, b)| a.becomes() != b.becomes()),
            with_partners: partnered.map(|(&action, _)| rules.rule_of(action)).collect(),
        }
    }

    fn of(&self, position: &Position, action: Action) -> Id {
        let (rules, mut addition) = (position.rules(), Id::default());
        // A suffix that is no letter stands for the piece's own, so another letter has to be added.
        let letter = action.becomes().filter(|_| self.in_becomes).map(|it| it.small_letter());
        let is_implied = |it: &String| {
            action.kind().is_some_and(|kind| *it == kind.small_letter())
                || rules.id_suffix(action) == Some(it)
        };
        addition.head.extend(letter.filter(|letter| !is_implied(letter)));
        if rules.rule_of(action) != self.first_rule {
            addition.tags.push(as_tag(&rules.rule(rules.rule_of(action)).name));
        }
        let partner =
            action.partner().filter(|_| self.with_partners.contains(&rules.rule_of(action)));
        addition.tags.extend(partner.map(|square| position.board().coord(square).to_string()));
        addition
    }
}

/// A rule's name in a form that can be part of an id.
fn as_tag(name: &str) -> String {
    let words = name
        .split(|c| is_unfit(c) || is_control(c) || "+#:".contains(c))
        .filter(|word| !word.is_empty());
    Some(words.collect::<Vec<_>>().join("-")).filter(|tag| !tag.is_empty()).unwrap_or("rule".into())
}

/// Tags and choices become part of an id, which stands unquoted in records and on command lines.
const RESERVED: &str = "{}()[];,$%!?\"";

fn is_unfit(c: char) -> bool {
    c.is_whitespace() || c.is_control() || RESERVED.contains(c)
}

/// Fails unless a word can be part of an id.
pub fn check_tag(tag: &str) -> Result<()> {
    if tag.is_empty() || tag.len() > 200 || tag.contains(is_unfit) {
        return Err(Fault::new(format!("`{tag}` cannot be part of an action's id"))
            .with_help(format!("use a short word with no spaces and none of {RESERVED}")));
    }
    Ok(())
}
