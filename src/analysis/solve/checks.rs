//! Tells from the attack tables that a move does not mate, so that it need not be played: it gives no
//! check, or it leaves the king a flight square.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::reading::{consequences, has_one_phase};
use crate::kernel::{
    Action, Bitboard, Body, Condition, Contents, Edit, Gait, Kinds, Leg, Line, Mover, Node, Part,
    Position, Rule, Rules, Side, Square, with_width,
};

pub struct Checks {
    /// By rule: whether its quiet moves, and its captures, change nothing on the board but their two squares.
    is_plain: Vec<[bool; 2]>,
    /// The kinds that may need a piece on their way, so that any move could open their line.
    hoppers: Kinds,
    king: Option<King>,
}

/// The one royal kind, where nothing but check keeps it from any move of its gait.
struct King {
    gait: Gait,
    /// By square and side: where it leaps to, be that square empty or an enemy's.
    leaps: Vec<[OnceLock<Vec<Square>>; 2]>,
}

impl King {
    fn new(rules: &Rules, is_plain: &[[bool; 2]]) -> Option<Self> {
        let hinders = |rule: &Rule| match &rule.body {
            Body::Forbid(when) => !matches!(when, Condition::Exposes(_)),
            body => matches!(body, Body::Instead { .. }),
        };
        let (royals, board) = (rules.royal_kinds(), rules.board());
        let gait = rules.iter().find_map(|(id, rule)| match &rule.body {
            Body::Action(it) if it.mover == Mover::Own && it.pieces == royals => {
                it.gait.clone().filter(|_| it.is_gait_alone() && is_plain[id.index()] == [true; 2])
            }
            _ => None,
        })?;
        (royals.len() == 1 && !board.grows && !rules.iter().any(|(_, rule)| hinders(rule)))
            .then(|| Self { gait, leaps: vec![Default::default(); board.cells()] })
    }

    /// The squares that the king on a square could go to, were none attacked.
    fn flights(&self, position: &Position, king: Square) -> impl Iterator<Item = Square> {
        let side = position.flow().side.other();
        let leaps = self.leaps[king.index()][side.index()].get_or_init(|| {
            let lines = Line::all(position.board(), side, king, &self.gait.paths);
            let is_leap = |line: &Line| {
                line.gates.is_empty() && line.ends == Contents::EMPTY | Contents::ENEMY
            };
            lines.into_iter().flatten().filter(is_leap).map(|line| line.to).collect()
        });
        let is_free = move |&it: &Square| {
            position.is_open(it) || position.occupant(it).belongs_to(side.other())
        };
        leaps.iter().copied().filter(is_free)
    }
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
        let is_plain: Vec<_> =
            rules.iter().map(|(_, it)| [is_plain(it, false), is_plain(it, true)]).collect();
        (has_one_phase(rules) && rules.has_only_tabled_attacks()).then(|| Self {
            hoppers: hoppers.flat_map(|kinds| kinds.iter()).collect(),
            king: King::new(rules, &is_plain),
            is_plain,
        })
    }

    /// There is none unless the side's next action ends its turn, against one royal piece.
    #[inline]
    pub fn sieve<'a>(&'a self, node: &'a Node) -> Option<Sieve<'a>> {
        let (position, side) = (node.position(), node.position().flow().side);
        let mut royals = position.squares_of(side.other(), node.rules().royal_kinds());
        let (Some(king), None) = (royals.next(), royals.next()) else { return None };
        if position.flow().left > 1
            || !self.hoppers.is_empty() && position.count_of(side, self.hoppers) > 0
        {
            return None;
        }
        Some(Sieve { checks: self, position, side, king, uncovers: None, flights: None })
    }
}

pub struct Sieve<'a> {
    checks: &'a Checks,
    position: &'a Position,
    side: Side,
    king: Square,
    /// The last origin that was asked about, and whether a line to the king is open without its piece.
    uncovers: Option<(Square, bool)>,
    /// The king's flights, once a check has been met.
    flights: Option<SmallVec<[Square; 8]>>,
}

impl Sieve<'_> {
    /// Whether an action checks with its own piece, as far as its gait shows.
    #[inline]
    pub fn is_direct_check(&self, action: Action) -> bool {
        self.would_attack(action, self.king, &[action.from().unwrap_or(Square::NONE)])
    }

    #[inline]
    pub fn may_mate(&mut self, action: Action) -> bool {
        let is_plain = self.checks.is_plain[self.position.rules().rule_of(action).index()];
        if !is_plain[usize::from(action.is_capture())] || action.captures_elsewhere() {
            return true;
        }
        let from = action.from().unwrap_or(Square::NONE);
        let uncovers = match self.uncovers {
            Some((known, uncovers)) if known == from => uncovers,
            _ => self.attacks(self.king, &[from]),
        };
        self.uncovers = Some((from, uncovers));
        (uncovers || self.is_direct_check(action)) && !self.leaves_flight(action, from)
    }

    fn leaves_flight(&mut self, action: Action, from: Square) -> bool {
        let (position, king) = (self.position, self.king);
        let flights =
            || self.checks.king.iter().flat_map(|it| it.flights(position, king)).collect();
        self.flights.get_or_insert_with(flights);
        self.flights.iter().flatten().any(|&flight| {
            !self.would_attack(action, flight, &[from, king])
                && !self.attacks(flight, &[from, king])
        })
    }

    /// Whether an action's piece would attack a square from its target, once those on `gone` had left.
    /// Here and below, a rule's conditions are taken to hold, and so is an attack that has no table.
    #[inline(always)]
    fn would_attack(&self, action: Action, square: Square, gone: &[Square]) -> bool {
        let (Some(kind), Some(to)) = (action.becomes().or(action.kind()), action.to()) else {
            return false;
        };
        with_width!(self.position.width(), N => {
            let Ok(table) = self.position.attack_table::<N>(self.side, square) else { return true };
            table.is_open_from(self.position, (self.side, kind, to), set_of(gone))
        })
    }

    /// Whether one of the pieces that stay attacks a square, once those on `gone` have left.
    fn attacks(&self, square: Square, gone: &[Square]) -> bool {
        with_width!(self.position.width(), N => {
            let Ok(table) = self.position.attack_table::<N>(self.side, square) else { return true };
            !(table.attackers(self.position, self.side, set_of(gone)) - set_of(gone)).is_empty()
        })
    }
}

#[inline(always)]
fn set_of<const N: usize>(squares: &[Square]) -> Bitboard<N> {
    squares.iter().fold(Bitboard::EMPTY, |all, &it| all | Bitboard::of(it))
}
