//! Attacks as tables: for one square, each place from which a piece could capture there.

use std::ops::Range;

use super::board::Square;
use super::fault::Result;
use super::gait::{Path, passed};
use super::piece::{Kinds, Side};
use super::rules::Rules;
use super::squares::Squares;
use super::tables::Tables;

/// One line of attack from one square.
pub(super) struct Probe {
    pub kinds: Kinds,
    /// See [`Route::mark`](super::route::Route::mark).
    pub mark: u64,
    pub route: u16,
    pub certain: bool,
    pub path: Path,
    gates: Range<u32>,
}

#[derive(Clone, Default)]
pub(super) struct Source {
    pub kinds: Kinds,
    probes: Range<u32>,
}

pub(super) struct Probes {
    /// The squares that have any probe, as words.
    pub reach: Vec<u64>,
    /// By square.
    pub sources: Vec<Source>,
    probes: Vec<Probe>,
    gates: Vec<Square>,
}

impl Probes {
    pub fn new(rules: &Rules, tables: &Tables, attacker: Side, target: Square) -> Result<Self> {
        let board = &tables.board;
        let (mut found, mut gates) = (Vec::new(), Vec::new());
        for (index, route) in rules.book.routes.iter().enumerate().filter(|(_, route)| route.probed)
        {
            let action_rule = &route.action_rule;
            if action_rule
                .to
                .as_ref()
                .is_some_and(|region| region.decide(board, attacker, target) == Some(false))
            {
                continue;
            }
            for stride in action_rule
                .gait
                .iter()
                .flat_map(|gait| &gait.strides)
                .filter(|stride| stride.captures)
            {
                let step = stride.step.turned_for(attacker);
                let first = gates.len() as u32;
                // Going backwards, each source has the gates of the one before it, and more.
                for (repeats, source) in (1..=stride.max).zip(board.line(target, step.reversed())) {
                    if stride.path == Path::Blockable {
                        gates.extend(passed(board, source, step));
                    }
                    if repeats >= stride.min
                        && action_rule.from.decide(board, attacker, source) != Some(false)
                    {
                        let (kinds, gates) = (action_rule.pieces, first..gates.len() as u32);
                        let (mark, certain) = (route.mark, route.certain);
                        found.push((
                            source,
                            Probe {
                                kinds,
                                mark,
                                route: index as u16,
                                certain,
                                path: stride.path,
                                gates,
                            },
                        ));
                    }
                    gates.push(source);
                }
                tables.reserve((gates.len() - first as usize) * 2)?;
            }
        }
        found.sort_by_key(|&(source, _)| source);
        let mut sources = vec![Source::default(); board.cells()];
        for (index, (square, probe)) in (0..).zip(&found) {
            let source = &mut sources[square.index()];
            let first = if source.probes.is_empty() { index } else { source.probes.start };
            *source = Source { kinds: source.kinds | probe.kinds, probes: first..index + 1 };
        }
        let mut reach =
            found.iter().map(|&(source, _)| source).collect::<Squares>().words().to_vec();
        reach.resize(board.cells().div_ceil(64), 0);
        Ok(Self {
            reach,
            sources,
            probes: found.into_iter().map(|(_, probe)| probe).collect(),
            gates,
        })
    }

    pub fn from(&self, source: &Source) -> &[Probe] {
        &self.probes[source.probes.start as usize..source.probes.end as usize]
    }

    /// The squares on a probe's way, the nearest to the target first.
    pub fn gates(&self, probe: &Probe) -> &[Square] {
        &self.gates[probe.gates.start as usize..probe.gates.end as usize]
    }
}

impl Probe {
    /// Whether the attack gets through, given which squares are taken.
    #[inline]
    pub fn passes(&self, gates: &[Square], is_taken: impl Fn(Square) -> bool) -> bool {
        let mut taken = gates.iter().filter(|&&gate| is_taken(gate));
        match self.path {
            Path::Clear | Path::Blockable => taken.next().is_none(),
            Path::Hop => taken.next().is_some() && taken.next().is_none(),
            Path::ShortHop => {
                taken.next().is_some_and(|hurdle| *hurdle == gates[0]) && taken.next().is_none()
            }
        }
    }
}
