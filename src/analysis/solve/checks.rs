//! Tells from the attack tables that a move gives no check, so that it need not be played in search of a mate.

use super::reading::{consequences, has_one_phase};
use crate::kernel::{
    Action, Attacks, Body, Contents, Edit, Kinds, Leg, Mover, Node, Part, Result, Rule, Rules,
    Square,
};

pub struct Checks {
    /// By rule: whether its quiet moves, and its captures, change nothing on the board but their two squares.
    is_plain: Vec<[bool; 2]>,
    /// The kinds that may need a piece on their way, so that any move could open their line.
    hoppers: Kinds,
}

impl Checks {
    pub fn new(rules: &Rules) -> Option<Self> {
        let changes_board = |part: Part<'_>| {
            use Edit::{All, Give, If, Link, Opponent, Set};
            matches!(part, Part::Edit(edit) if !matches!(edit, Link(..) | Set(..) | Give(..) | If(..) | Opponent(_) | All(_)))
        };
        let is_plain = |rule: &Rule, captures| match &rule.body {
            Body::Action(it) if matches!(it.mover, Mover::Own | Mover::Hand) => {
                let mut edits = consequences(rules, (rule, it.pieces), captures);
                it.is_ordinary() && !edits.any(|edit| Part::Edit(edit).any(&changes_board))
            }
            _ => false,
        };
        let hops = |leg: &Leg| {
            let open = [Contents::NONE, Contents::EMPTY, Contents::ANY];
            !(open.contains(&leg.jumps) && open.contains(&leg.continues))
        };
        let hoppers = rules.iter().filter_map(|(_, rule)| match &rule.body {
            Body::Action(it) => {
                let mut legs = it.gait.iter().flat_map(|it| &it.paths).flat_map(|it| &it.legs);
                legs.any(hops).then_some(it.pieces)
            }
            _ => None,
        });
        (has_one_phase(rules) && rules.has_only_tabled_attacks()).then(|| Self {
            hoppers: hoppers.flat_map(Kinds::iter).collect(),
            is_plain: rules
                .iter()
                .map(|(_, it)| [is_plain(it, false), is_plain(it, true)])
                .collect(),
        })
    }

    /// There is none unless the side's next action ends its turn, against one royal piece.
    #[inline]
    pub fn sieve<'a>(&'a self, node: &'a Node) -> Result<Option<Sieve<'a>>> {
        let (position, side) = (node.position(), node.position().flow().side);
        let mut royals = position.squares_of(side.other(), node.rules().royal_kinds());
        let (Some(king), None) = (royals.next(), royals.next()) else { return Ok(None) };
        if position.flow().left > 1
            || !self.hoppers.is_empty() && position.count_of(side, self.hoppers) > 0
        {
            return Ok(None);
        }
        let attacks = position.attacks_on(side, king)?;
        Ok(Some(Sieve { checks: self, rules: node.rules(), attacks, uncovers: None }))
    }
}

pub struct Sieve<'a> {
    checks: &'a Checks,
    rules: &'a Rules,
    attacks: Attacks<'a>,
    /// The last origin that was asked about, and whether a line to the king is open without its piece.
    uncovers: Option<(Square, bool)>,
}

impl Sieve<'_> {
    /// Whether an action checks with its own piece, as far as its gait shows.
    #[inline]
    pub fn is_direct_check(&self, action: Action) -> bool {
        self.attacks.follow(action)
    }

    #[inline]
    pub fn may_check(&mut self, action: Action) -> bool {
        let is_plain = self.checks.is_plain[self.rules.rule_of(action).index()];
        if !is_plain[usize::from(action.is_capture())] || action.captures_elsewhere() {
            return true;
        }
        let from = action.from().unwrap_or(Square::NONE);
        let uncovers = match self.uncovers {
            Some((known, uncovers)) if known == from => uncovers,
            _ => self.attacks.cheapest(&[from], |_| 0).is_some(),
        };
        self.uncovers = Some((from, uncovers));
        uncovers || self.is_direct_check(action)
    }
}
