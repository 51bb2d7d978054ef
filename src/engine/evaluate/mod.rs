//! How good a position looks by what the rules alone suggest. It is in points, of which the weakest
//! piece of most games has about 100, and all in whole numbers, so that every machine agrees.

mod guesses;
mod handcrafted;
mod reach;
mod scope;
mod tapered;
mod territory;

use std::sync::{Arc, Mutex, PoisonError};

use super::aims::Aims;
use crate::kernel::{
    Board, Body, Context, Node, Position, Result, Rules, Side, Sides, width, with_width,
};
pub use guesses::Guesses;
use handcrafted::{Handcrafted, Terms};
use tapered::Phase;

/// No position looks better than this without being won.
pub const MAX_LEAD: i32 = 500_000;

type BySide<T> = [T; Side::ALL.len()];

/// The evaluator that needs no learning.
pub struct Evaluator {
    pub rules: Arc<Rules>,
    pub aims: Aims,
    /// Whether the script's own hints and values count.
    is_hinted: bool,
    /// Whether [`bonus`](Self::bonus) can be anything but 0.
    has_bonus: bool,
    /// The value of all the officers at the start.
    full_force: i32,
    tables: Mutex<Vec<Arc<Tables>>>,
}

/// What the evaluator has worked out for one board. Only a board that grows has several.
pub struct Tables {
    pub guesses: Arc<Guesses>,
    terms: Box<dyn Terms>,
}

/// Whether no rule takes a piece or lands on one.
pub fn is_peaceful(rules: &Rules) -> bool {
    rules.iter().all(|(_, rule)| match &rule.body {
        Body::Action(it) => !it.gives_check() && it.onto.is_none(),
        _ => true,
    })
}

impl Evaluator {
    pub fn new(rules: &Arc<Rules>, is_hinted: bool) -> Result<Self> {
        let aims = Aims::discover(rules)?;
        let has_hints = is_hinted && !rules.hints().is_empty();
        let evaluator = Self {
            rules: rules.clone(),
            has_bonus: has_hints || !aims.counts.is_empty() || is_peaceful(rules),
            aims,
            is_hinted,
            full_force: 1,
            tables: Mutex::default(),
        };
        let force = |start: Node| {
            let position = start.position();
            evaluator.tables(position.board()).terms.count(position).force
        };
        // An army that is placed in play has yet to show its size.
        let least = 16 * evaluator.tables(rules.board()).guesses.unit;
        Ok(Self { full_force: Node::start(rules, 0).map_or(0, force).max(least), ..evaluator })
    }

    pub fn tables(&self, board: &Board) -> Arc<Tables> {
        const KEPT: usize = 8;
        let mut known = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        known.iter().find(|it| it.guesses.board == *board).cloned().unwrap_or_else(|| {
            let (rules, aims) = (&self.rules, &self.aims);
            let guesses = Arc::new(Guesses::new(rules, *board, aims, self.is_hinted));
            let terms: Box<dyn Terms> = with_width!(width(board), N => {
                Box::new(Handcrafted::<N>::new(rules, guesses.clone(), aims))
            });
            let tables = Arc::new(Tables { guesses, terms });
            known.truncate(KEPT);
            known.push(tables.clone());
            tables
        })
    }

    /// A team's lead by the handcrafted terms. The [`bonus`](Self::bonus) comes on top.
    #[inline]
    pub fn lead(&self, tables: &Tables, position: &Position, team: Sides) -> i32 {
        let count = tables.terms.count(position);
        let phase = Phase::new(count.force, self.full_force);
        lead(count.points.map(|it| it.at(phase).into()), position.board(), team)
    }

    /// The part of a team's lead that holds with or without a network: the script's hints, the
    /// progress of counts that win the game, and territory.
    #[inline]
    pub fn bonus(&self, tables: &Tables, position: &Position, team: Sides) -> Result<i32> {
        if self.has_bonus { self.count_bonus(tables, position, team) } else { Ok(0) }
    }

    fn count_bonus(&self, tables: &Tables, position: &Position, team: Sides) -> Result<i32> {
        let mut points = tables.terms.territory(position).map(i64::from);
        for hint in self.rules.hints().iter().filter(|_| self.is_hinted) {
            for side in position.sides().iter() {
                let hundredths = hint.value(&Context::new(position, side))?;
                points[side.index()] += i64::from(tables.guesses.points(hundredths));
            }
        }
        for count in &self.aims.counts {
            let way = (i64::from(count.end) - i64::from(count.start)).abs();
            let value = position.value(count.variable, count.owner);
            let left = (i64::from(count.end) - i64::from(value)).abs().max(1);
            points[count.winner.index()] += 700 / left - 700 / way + 400 * (way - left) / way;
        }
        Ok(lead(points, position.board(), team))
    }
}

/// A team's lead over the rest, who are weighed as if they were no more than the team.
#[inline]
fn lead(points: BySide<i64>, board: &Board, team: Sides) -> i32 {
    let rest = board.sides() - team;
    let total = |sides: Sides| sides.iter().map(|side| points[side.index()]).sum::<i64>();
    let against = match rest.len() {
        others if others == team.len() => total(rest),
        others => total(rest) * team.len() as i64 / others.max(1) as i64,
    };
    (total(team) - against).clamp((-MAX_LEAD).into(), MAX_LEAD.into()) as i32
}
