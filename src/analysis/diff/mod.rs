//! Finds a short game after which two sets of rules differ.

mod pair;

use std::collections::VecDeque;

use super::playout::{Effort, Playout, Start};
use crate::kernel::{Node, Result};
use crate::script::interrupt;
use pair::Pair;

/// The exhaustive search stops once it has compared so many actions.
const EXHAUSTIVE_WORK: usize = 1_000_000;
const DEEPEST: usize = 12;
/// Shortening a game stops once it has played so many actions.
const SHORTENING_WORK: usize = 100_000;

/// A game that is legal under both sets of rules, and where it leads under each.
#[derive(Clone)]
pub struct Difference {
    pub seed: u64,
    pub ids: Vec<String>,
    pub nodes: [Node; 2],
}

impl Difference {
    /// The ids that only the first or only the second of the two allows, sorted.
    pub fn only(&self, index: usize) -> Vec<String> {
        let [own, other] = [index, 1 - index].map(|index| pair::ids(&self.nodes[index]));
        own.into_iter().filter(|id| other.binary_search(id).is_err()).collect()
    }

    pub fn has_same_pieces(&self) -> bool {
        pair::has_same_pieces(&self.nodes)
    }
}

/// What was found, and how far the search went.
#[derive(Clone, Default)]
pub struct Comparison {
    /// A game after which the actions, the turn or the result differ, or else only the pieces.
    pub difference: Option<Difference>,
    /// Every game of up to so many actions was compared.
    pub depth: usize,
    /// The random games, and the longest of them.
    pub games: usize,
    pub longest: usize,
    pub positions: usize,
}

/// `progress` is told what share of the search is done. The exhaustive part counts as the first half.
pub fn diff(starts: [Start; 2], effort: Effort, progress: &dyn Fn(f64)) -> Result<Comparison> {
    let mut search =
        Search { starts, progress, work: 0, pieces_only: None, found: Comparison::default() };
    let difference = match search.exhaustively(effort.seed)? {
        Some(shortest) => Some(shortest),
        None => search.at_random(effort)?.map(|game| shortened(starts, game)).transpose()?,
    };
    Ok(Comparison { difference: difference.or(search.pieces_only), ..search.found })
}

struct Search<'a> {
    starts: [Start<'a>; 2],
    progress: &'a dyn Fn(f64),
    work: usize,
    pieces_only: Option<Difference>,
    found: Comparison,
}

impl Search<'_> {
    fn exhaustively(&mut self, seed: u64) -> Result<Option<Difference>> {
        let start = Pair::start(self.starts, seed)?;
        for depth in 0..=DEEPEST {
            let found = self.descend(&start, seed, &mut Vec::new(), depth)?;
            if found.is_some() || self.work > EXHAUSTIVE_WORK {
                return Ok(found);
            }
            self.found.depth = depth;
        }
        Ok(None)
    }

    fn descend(
        &mut self,
        pair: &Pair,
        seed: u64,
        ids: &mut Vec<String>,
        depth: usize,
    ) -> Result<Option<Difference>> {
        if depth == 0 {
            return self.compare(pair, seed, ids);
        }
        (self.progress)((self.work as f64 / EXHAUSTIVE_WORK as f64).min(1.0) / 2.0);
        for (id, actions) in pair.shared() {
            if self.work > EXHAUSTIVE_WORK {
                break;
            }
            ids.push(id.into());
            if let Some(found) = self.descend(&pair.play(actions)?, seed, ids, depth - 1)? {
                return Ok(Some(found));
            }
            ids.pop();
        }
        Ok(None)
    }

    fn compare(&mut self, pair: &Pair, seed: u64, ids: &[String]) -> Result<Option<Difference>> {
        interrupt::check()?;
        self.found.positions += 1;
        self.work += pair.nodes[0].actions().len() + 1;
        let here = || Difference { seed, ids: ids.to_vec(), nodes: pair.nodes.clone() };
        if self.pieces_only.is_none() && !pair::has_same_pieces(&pair.nodes) {
            self.pieces_only = Some(here());
        }
        Ok(pair.differs().then(here))
    }

    /// Each game is cut off before it gets as long as the best so far.
    fn at_random(&mut self, effort: Effort) -> Result<Option<Difference>> {
        let (mut best, mut length) = (None, effort.length);
        let usual = Pair::start(self.starts, effort.seed)?;
        for game in 0..effort.games {
            (self.progress)((1.0 + game as f64 / effort.games as f64) / 2.0);
            let mut playout = Playout::new(effort.seed, game);
            let mut seed = effort.seed.wrapping_add(game as u64);
            let (mut pair, mut ids) = (Pair::start(self.starts, seed)?, Vec::new());
            if pair.nodes.iter().zip(&usual.nodes).all(|(a, b)| a.position() == b.position()) {
                seed = effort.seed;
            }
            self.found.games += 1;
            loop {
                if let Some(found) = self.compare(&pair, seed, &ids)? {
                    (best, length) = (Some(found), ids.len().saturating_sub(1));
                    break;
                }
                let action = playout.pick(pair.nodes[0].actions()).filter(|_| ids.len() < length);
                let Some(id) = action.map(|action| pair.nodes[0].id(action)) else { break };
                pair = pair.play(pair.find(&id).expect("the two have the same actions"))?;
                ids.push(id);
            }
            self.found.longest = self.found.longest.max(ids.len());
        }
        Ok(best)
    }
}

/// Leaves out runs of actions, and then any two, for as long as a difference remains.
fn shortened(starts: [Start; 2], mut best: Difference) -> Result<Difference> {
    let (start, mut work) = (Pair::start(starts, best.seed)?, 0);
    'shorter: while work < SHORTENING_WORK {
        let length = best.ids.len();
        let runs = (1..length.min(9)).rev().map(|run| (run, 0));
        for (run, gap) in runs.chain((1..length).map(|gap| (1, gap))) {
            for first in (0..length.saturating_sub(run + gap) + 1).rev() {
                let is_kept = |index: usize| {
                    !(first..first + run).contains(&index)
                        && (gap == 0 || index != first + run + gap)
                };
                let ids = (0..length).filter(|&index| is_kept(index)).map(|index| &best.ids[index]);
                let (played, found) = follow(&start, best.seed, ids)?;
                work += played;
                if let Some(found) = found.filter(|found| found.ids.len() < length) {
                    best = found;
                    continue 'shorter;
                } else if work >= SHORTENING_WORK {
                    break 'shorter;
                }
            }
        }
        break;
    }
    Ok(best)
}

/// Plays the ids up to the first difference, and also tells how many it played. One that is not
/// legal waits a little, as it may be the other side's, and is then dropped.
fn follow<'a>(
    start: &Pair,
    seed: u64,
    wanted: impl Iterator<Item = &'a String>,
) -> Result<(usize, Option<Difference>)> {
    const WAITING: usize = 4;
    interrupt::check()?;
    let (mut pair, mut ids, mut wanted) = (start.clone(), Vec::new(), VecDeque::from_iter(wanted));
    while !wanted.is_empty() {
        let mut next = wanted.iter().take(WAITING).enumerate();
        let legal = next.find_map(|(index, id)| Some((index, pair.find(id)?)));
        let id = wanted.remove(legal.map_or(0, |(index, _)| index));
        let Some((_, actions)) = legal else { continue };
        pair = pair.play(actions)?;
        ids.extend(id.cloned());
        if pair.differs() {
            return Ok((ids.len(), Some(Difference { seed, ids, nodes: pair.nodes })));
        }
    }
    Ok((ids.len() + 1, None))
}
