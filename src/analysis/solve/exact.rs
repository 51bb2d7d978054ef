//! The result of perfect play.
//!
//! A short search for a forced win comes first. Then all positions are listed without their counters,
//! and a win that is found so is played through under the whole rules. Only if a counted ending
//! spoils it are they listed again with the counters. Where the way to a position decides, as under a
//! ban on repetition, the depth-first search has the last word.

use std::collections::{HashMap, HashSet};

use super::explore::{Explorer, Graph, Numbers, OnListed, Room, Stop};
use super::identity::Identity;
use super::prover::{Answer, Goal, MAX_TURNS, Path, Prover, REPORTS, Search};
use super::reading::{asks_history, decisive_repetition, endings, is_plain_draw, tie_breaks};
use super::retrograde::{MAX_MARGINS, Value, Values};
use super::size::{estimate, roughly};
use super::{MAX_MEMORY, Progress, moves_of, obstacle, turns_between};
use crate::kernel::{Action, Context, Fault, Node, Outcome, Part, Result, Scores, Side};
use crate::script::interrupt;

/// The most positions that fit in [`MAX_MEMORY`], if each has few actions.
const MAX_POSITIONS: u64 = MAX_MEMORY as u64 / 64 / 1_000_000 * 1_000_000;
/// The nodes of the short search.
const GLANCE: u64 = 100_000;
/// How many times too high the estimate of a game's size may be.
const SLACK: f64 = 300.0;
/// The longest line that is played through.
const MAX_LINE: usize = 2000;

pub enum Exact {
    Proved(Proof),
    /// It was not settled within the budget, as this clause says.
    TooLarge(String),
    /// See [`obstacle`].
    Refused(String),
}

pub struct Proof {
    pub scores: Scores,
    pub winner: Option<Side>,
    /// The quickest win against the longest defence. A draw goes to its end or its first repetition.
    pub line: Vec<Action>,
    /// The winner's turns in the line.
    pub moves: u32,
    pub positions: u64,
}

/// Proves the result from a node with all the room that there is, or fails with the reason.
pub fn exact(node: &Node, progress: Progress<'_>) -> Result<Proof> {
    match prove(node, MAX_POSITIONS, progress)? {
        Exact::Proved(proof) => Ok(proof),
        Exact::Refused(reason) => {
            Err(Fault::new(format!("this game cannot be solved, since {reason}")))
        }
        Exact::TooLarge(reason) => {
            Err(Fault::new(format!("this game is too large to solve: {reason}")).with_help(
                "try a smaller board or a later position, or have `playtest` estimate the result",
            ))
        }
    }
}

/// Proves the result from a node with at most `budget` positions. The answer is the same on any
/// number of threads.
pub fn prove(node: &Node, budget: u64, progress: Progress<'_>) -> Result<Exact> {
    let rules = node.rules();
    if let Some(reason) = obstacle(rules) {
        return Ok(Exact::Refused(reason.into()));
    } else if node.outcome().is_some() {
        return Proof::new(node, Vec::new(), 1).map(Exact::Proved);
    }
    let budget = budget.min(MAX_POSITIONS);
    if let Some(proof) = search(node, GLANCE.min(budget / 4), &|_| Ok(()))? {
        return Ok(Exact::Proved(proof));
    }
    let size = estimate(node)?;
    let limit = roughly(budget as f64);
    if size > SLACK * budget as f64 {
        let reason = format!("it has some {} positions, and the limit is {limit}", roughly(size));
        return Ok(Exact::TooLarge(reason));
    }
    let share = |listed| (f64::from(listed) / size.min(budget as f64)).min(0.95);
    let reason = match by_listing(node, budget, &|listed| progress(share(listed))) {
        Ok(Some(proof)) => return Ok(Exact::Proved(proof)),
        Ok(None) => {
            let rule = decisive_repetition(rules, true).map_or("repetition", |it| &it.name);
            format!("it turns on the rule `{rule}`, and {limit} positions did not settle it")
        }
        Err(Stop::Fault(fault)) => return Err(fault),
        Err(_) => {
            format!("its positions pass the limit of {limit}, or of {} MiB", MAX_MEMORY >> 20)
        }
    };
    Ok(search(node, budget, progress)?.map_or(Exact::TooLarge(reason), Exact::Proved))
}

/// There is no proof if the result turns on the way to a position.
pub fn by_listing(root: &Node, budget: u64, progress: OnListed<'_>) -> Result<Option<Proof>, Stop> {
    let (rules, draw) = (root.rules(), margin_of_draws(root)?);
    let counters_only_draw = endings(rules, true)
        .all(|(rule, it)| !it.counted || is_plain_draw(it) || asks_history(rule));
    let prove = |counts| {
        Listing { root, counts, draw, identity: Identity::new(rules, counts) }
            .prove(budget, progress)
    };
    match counters_only_draw.then(|| prove(false)).transpose()? {
        Some(Some(proof)) => Ok(Some(proof)),
        _ => prove(true),
    }
}

impl Proof {
    fn new(root: &Node, line: Vec<Action>, positions: u64) -> Result<Self> {
        let end = line.iter().try_fold(root.clone(), |node, &action| node.play(action))?;
        let drawn = Outcome { scores: Scores::new([Scores::POINT / 2; 2]), rule: None };
        let outcome = end.outcome().unwrap_or(drawn);
        let moves = outcome.winner().map_or(0, |side| moves_of(side, &line));
        Ok(Self { scores: outcome.scores, winner: outcome.winner(), line, moves, positions })
    }
}

/// Deepens a search for each side's win in turn. It only knows whole wins and draws.
fn search(root: &Node, budget: u64, progress: Progress<'_>) -> Result<Option<Proof>> {
    if endings(root.rules(), true).any(|(_, it)| it.score.is_some()) {
        return Ok(None);
    }
    let depth = budget.max(1).ilog2().saturating_sub(5) / 2;
    let sides = [Side::White, Side::Black];
    let searches = sides.map(|side| Search::new(root, side, Goal::Win(side), depth, true));
    let report = |nodes: u64| progress(2.0 * nodes as f64 / budget as f64);
    let is_spent =
        |nodes: u64| nodes > budget / 2 || nodes.is_multiple_of(REPORTS) && report(nodes).is_err();
    let mut provers = searches.each_ref().map(|search| Prover::new(search, &is_spent));
    let mut answers = [Some(Answer::NotYet); 2];
    for turns in 1..=MAX_TURNS {
        for side in 0..2 {
            let prover = &mut provers[side];
            if answers[side] == Some(Answer::NotYet) {
                let answer = prover.answer(root, Path::new(root, turns));
                answers[side] = prover.unless_spent(answer)?;
            }
            if answers[side] == Some(Answer::Forced) {
                let nodes = prover.nodes;
                let line = Prover::new(prover.search, &|_| false).main_line(
                    root,
                    root.actions(),
                    turns,
                )?;
                return Proof::new(root, line, nodes).map(Some);
            }
        }
        let nodes = provers[0].nodes + provers[1].nodes;
        report(nodes / 2)?;
        if answers == [Some(Answer::Never); 2] {
            return Proof::new(root, drawn_line(root, &searches, turns)?, nodes).map(Some);
        }
    }
    Ok(None)
}

/// A line in which no action loses, given that so many turns have shown that neither side can win.
fn drawn_line(root: &Node, searches: &[Search; 2], turns: u32) -> Result<Vec<Action>> {
    let (mut node, mut line) = (root.clone(), Vec::new());
    'line: while node.outcome().is_none() && line.len() < MAX_LINE {
        let enemy = node.position().flow().side.other();
        let mut prover = Prover::new(&searches[enemy.index()], &|_| false);
        for &action in node.actions() {
            if prover.quickest(&node, &[action], turns + 1)?.is_none() {
                line.push(action);
                node = node.play(action)?;
                continue 'line;
            }
        }
        break;
    }
    Ok(line)
}

/// What a draw by rule comes to, unless a tie-break makes that depend on the position.
fn margin_of_draws(node: &Node) -> Result<Option<i32>> {
    for number in tie_breaks(node.rules()) {
        if !Part::Number(number).is_fixed() {
            return Ok(None);
        }
        let of = |side| number.value(&Context::new(node.position(), side));
        if let sign @ (1 | -1) = of(Side::White)?.cmp(&of(Side::Black)?) as i32 {
            return Ok(Some(sign * Scores::POINT));
        }
    }
    Ok(Some(0))
}

/// A proof from the list of all positions.
struct Listing<'a> {
    root: &'a Node,
    counts: bool,
    draw: Option<i32>,
    identity: Identity,
}

impl Listing<'_> {
    /// There is no proof if the result turns on something that the list leaves out.
    fn prove(&self, budget: u64, progress: OnListed<'_>) -> Result<Option<Proof>, Stop> {
        let (root, rules) = (self.root, self.root.rules());
        let room = Room { first: 0, positions: budget as u32, bytes: MAX_MEMORY };
        let explorer = Explorer::new(rules, &self.identity, &(), room);
        let start = if self.counts { root.clone() } else { root.clone().without_counting() };
        explorer.explore(&start, progress)?;
        let positions = explorer.listed().into();
        let Graph { cells, edges, numbers } = explorer.finish();
        if edges.exits.len() > MAX_MARGINS {
            return Err(Stop::TooLarge);
        }
        let solve = |cells, draw| Values::new(cells, (&edges, &()), draw, &|_| Ok(()));
        let has_cycle_rule =
            endings(rules, true).any(|(rule, it)| it.counted || asks_history(rule));
        let draw = if has_cycle_rule { self.draw } else { Some(0) };
        let values = match draw.filter(|_| decisive_repetition(rules, true).is_none()) {
            Some(draw) => solve(cells, draw)?,
            None => {
                // The result stands if it is the same whichever side a cycle is given to.
                let [low, high] = [solve(cells.clone(), i32::MIN)?, solve(cells, i32::MAX)?];
                match low.of(0).margin {
                    margin if margin != high.of(0).margin => return Ok(None),
                    margin if margin >= draw.unwrap_or(0) => low,
                    _ => high,
                }
            }
        };
        let (identity, whole) = (&self.identity, Identity::new(rules, true));
        let mut guide = Guide { identity, whole, numbers, values, held: HashMap::new() };
        let margin = guide.values.of(0).margin;
        // A side whose result is no better than a draw loses nothing by a counted ending.
        let sides = [Side::White, Side::Black].into_iter();
        let is_at_risk = |&side: &Side| {
            let worst = if side == Side::White { -Scores::POINT } else { Scores::POINT };
            Value { margin, turns: 0 }.worth_to(side, draw.unwrap_or(worst)).0 > 0
        };
        let claims: Vec<Side> = sides.filter(is_at_risk).collect();
        for &side in &claims {
            if !guide.holds(root, (side, margin), 0)? {
                return Ok(None);
            }
        }
        Ok(Some(Proof::new(root, guide.line(root, &claims, margin)?, positions)?))
    }
}

/// Plays by the values of a list, under the whole rules.
struct Guide<'a> {
    identity: &'a Identity,
    /// This one knows the counters.
    whole: Identity,
    numbers: Numbers,
    values: Values,
    held: HashMap<(u64, Side), bool>,
}

impl Guide<'_> {
    /// The best actions by the list, each with the node after it.
    fn best(&self, node: &Node) -> Result<Vec<(Action, Node)>> {
        let (side, mut all) = (node.position().flow().side, Vec::new());
        for &action in node.actions() {
            let next = node.play(action)?;
            let listed = || self.numbers.get(self.identity.key(next.position()));
            let value = match next.outcome() {
                Some(outcome) => Some(Value::of(outcome).later(1)),
                None => {
                    listed().map(|id| self.values.of(id).later(turns_between(node, &next).min(1)))
                }
            };
            all.push((value.map(|it| it.worth_to(side, self.values.draw)), action, next));
        }
        let best = all.iter().map(|it| it.0).max();
        Ok(all.into_iter().filter(|it| Some(it.0) == best).map(|it| (it.1, it.2)).collect())
    }

    /// Whether a side gets a margin by its best actions, whatever the other does.
    fn holds(&mut self, node: &Node, claim: (Side, i32), ply: usize) -> Result<bool> {
        let (side, margin) = claim;
        if let Some(outcome) = node.outcome() {
            return Ok(Value::of(outcome).worth_to(side, margin).0 >= 0);
        }
        let key = (self.whole.key(node.position()), side);
        if let Some(&holds) = self.held.get(&key) {
            return Ok(holds);
        } else if ply == MAX_LINE || self.held.len() > MAX_POSITIONS as usize / 4 {
            return Ok(false);
        }
        interrupt::check()?;
        let is_own = node.position().flow().side == side;
        let actions = match is_own {
            true => self.best(node)?.into_iter().map(|it| it.0).collect(),
            false => node.actions().to_vec(),
        };
        let mut holds = !is_own;
        for action in actions {
            if self.holds(&Box::new(node.play(action)?), claim, ply + 1)? == is_own {
                holds = is_own;
                break;
            }
        }
        self.held.insert(key, holds);
        Ok(holds)
    }

    fn line(&mut self, root: &Node, claims: &[Side], margin: i32) -> Result<Vec<Action>> {
        let (mut node, mut line, mut seen) = (root.clone(), Vec::new(), HashSet::new());
        // Unless a draw is won by a tie-break, there is no need to see a repetition through.
        while (seen.insert(node.key()) || margin != 0) && line.len() < MAX_LINE {
            let (side, mut best) = (node.position().flow().side, self.best(&node)?);
            best.sort_by_key(|(_, next)| (next.outcome().is_none(), !seen.contains(&next.key())));
            let mut chosen = None;
            for (action, next) in best {
                if !claims.contains(&side) || self.holds(&next, (side, margin), 0)? {
                    chosen = Some((action, next));
                    break;
                }
            }
            let Some((action, next)) = chosen else { break };
            line.push(action);
            node = next;
        }
        Ok(line)
    }
}
