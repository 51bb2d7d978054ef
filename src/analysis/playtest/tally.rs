//! The sums of one arm's games. It comes out the same in any order.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::facts::{Decision, Facts};
use super::journal::Record;
use super::odds;
use super::play::Played;
use super::scores::Counts;
use crate::analysis::stats::{Estimate, Sums, Weight};
use crate::kernel::{Board, Kind, Outcome, RuleId, Rules, Scores, Side};

/// The parts into which the course of a game is divided.
pub const STAGES: usize = 10;

#[derive(Default)]
pub struct Tally {
    pub(super) counts: Counts,
    /// As `counts`, with the first player in White's place.
    pub(super) by_player: Counts,
    /// By side: the games that it won, and those in which it shared a draw.
    pub(super) seats: [[u64; 2]; Side::ALL.len()],
    pub(super) nodes: u64,
    /// Equal for arms whose games are the same.
    pub(super) fingerprint: u64,
    /// A hash of each game's start and actions.
    pub(super) distinct: HashSet<u64>,
    pub(super) length: Sums,
    /// How many finished games had each length.
    pub lengths: BTreeMap<u64, u64>,
    pub(super) tempo: Tempo,
    pub(super) stages: [Tempo; STAGES],
    pub(super) endings: BTreeMap<(Option<RuleId>, Option<Side>, Scores), u64>,
    pub(super) pieces: Vec<PieceUse>,
    /// By rule: the games in which it had an effect, and how often it did.
    pub(super) rules: Vec<(u64, Sums)>,
    /// How many times a side began with each army.
    pub(super) armies: BTreeMap<Vec<u32>, [u64; Side::ALL.len()]>,
    /// The results by the [surplus](odds::surplus) of each piece.
    pub(super) odds: BTreeMap<Vec<i64>, Counts>,
    /// By the number of squares, and then of files.
    pub heat: BTreeMap<(usize, u8, u8), Heat>,
    /// The first game with each result.
    pub samples: BTreeMap<String, Record>,
    /// The same games again by the replicate that played them, if the arm has several.
    pub(super) replicates: BTreeMap<usize, Tally>,
}

/// Figures for each decision.
#[derive(Default)]
pub(super) struct Tempo {
    pub branching: Sums,
    pub checks: Sums,
    pub captures: Sums,
}

#[derive(Clone, Default)]
pub(super) struct PieceUse {
    /// A game that was set up by hand may have a kind that the rules never bring in.
    pub is_seen: bool,
    pub at_start: Sums,
    pub actions: Sums,
    pub takes: Sums,
    pub lost: Sums,
}

/// How often actions ended on each square of one board.
pub struct Heat {
    pub board: Board,
    pub sides: [Vec<u64>; Side::ALL.len()],
    pub captures: Vec<u64>,
    pub kinds: BTreeMap<Kind, Vec<u64>>,
}

impl Tally {
    pub(super) fn new(rules: &Rules) -> Self {
        Self {
            pieces: vec![PieceUse::default(); rules.pieces().len()],
            rules: vec![Default::default(); rules.iter().count()],
            ..Self::default()
        }
    }

    /// A figure of all the games, with an interval that allows for how the replicates differ in it.
    pub(super) fn estimate(
        &self,
        figure: impl Fn(&Self, Weight) -> Option<Estimate>,
    ) -> Option<Estimate> {
        let of = |it: &Self| figure(it, Weight::new(it.distinct.len() as u64, it.counts.games));
        let replicates: Vec<f64> =
            self.replicates.values().filter_map(of).map(|it| it.value).collect();
        of(self).map(|all| if self.replicates.is_empty() { all } else { all.across(&replicates) })
    }

    /// The share of the games that are of some sort.
    pub(super) fn share(&self, count: impl Fn(&Self) -> u64) -> Option<Estimate> {
        self.estimate(|it, weight| weight.share(count(it), it.counts.games))
    }

    pub(super) fn ratio(&self, sums: impl Fn(&Self) -> &Sums) -> Option<Estimate> {
        self.estimate(|it, weight| weight.ratio(sums(it)))
    }

    pub(super) fn portion(&self, sums: impl Fn(&Self) -> &Sums) -> Option<Estimate> {
        self.estimate(|it, weight| weight.portion(sums(it)))
    }

    /// Counts a game's result. `game` is a hash of its start and its actions.
    pub(super) fn add_result(&mut self, game: u64, outcome: Option<Outcome>, swapped: bool) {
        let winner = outcome.map(|outcome| outcome.winner());
        self.counts.add(winner);
        let player =
            |side| if (side == Side::White) == swapped { Side::Black } else { Side::White };
        self.by_player.add(winner.map(|it| it.map(player)));
        self.distinct.insert(game);
        let Some(outcome) = outcome else { return };
        for (side, [wins, draws]) in Side::ALL.into_iter().zip(&mut self.seats) {
            *wins += u64::from(outcome.winners().contains(side));
            *draws += u64::from(
                outcome.winner().is_none()
                    && Some(outcome.scores.of(side)) == outcome.scores.iter().max(),
            );
        }
        if let Some(winner) = outcome.winner() {
            self.counts.concede(winner, outcome.scores);
            self.by_player.concede(player(winner), outcome.scores);
        }
    }

    pub(super) fn add(&mut self, played: &Played, swapped: bool, at_odds: bool) {
        let (record, outcome) = (&played.record, played.game.now().outcome());
        let print = BuildHasherDefault::<DefaultHasher>::default();
        let start = played.game.start().position().key();
        self.add_result(print.hash_one((start, &record.actions)), outcome, swapped);
        let Some(facts) = &played.facts else { return };
        self.nodes = self.nodes.saturating_add(record.nodes);
        self.fingerprint ^= print.hash_one((record.fixture.game, &record.actions, &record.result));
        if let Some(outcome) = outcome {
            self.length.add(facts.plies, 1);
            *self.lengths.entry(facts.plies).or_default() += 1;
            *self.endings.entry((outcome.rule, outcome.winner(), outcome.scores)).or_default() += 1;
        }
        let decisions = &facts.decisions;
        self.tempo.add(decisions);
        for (stage, tempo) in self.stages.iter_mut().enumerate() {
            let bound = |stage: usize| (stage * decisions.len()).div_ceil(STAGES);
            tempo.add(&decisions[bound(stage)..bound(stage + 1)]);
        }
        for ((games, uses), &count) in self.rules.iter_mut().zip(&facts.rules) {
            *games += u64::from(count > 0);
            uses.add(count, 1);
        }
        self.add_pieces(played.game.start().rules(), facts);
        decisions.iter().for_each(|decision| self.add_heat(decision));
        if at_odds {
            let surplus = odds::surplus(played.game.start().rules().board(), &facts.armies);
            self.odds.entry(surplus).or_default().add(outcome.map(|it| it.winner()));
        } else {
            for (side, army) in facts.armies.iter().enumerate() {
                self.armies.entry(army.clone()).or_default()[side] += 1;
            }
        }
        if self.samples.get(&record.result).is_none_or(|sample| sample.fixture > record.fixture) {
            self.samples.insert(record.result.clone(), record.clone());
        }
    }

    fn add_pieces(&mut self, rules: &Rules, facts: &Facts) {
        let decisions = &facts.decisions;
        for (index, (piece, sums)) in rules.pieces().iter().zip(&mut self.pieces).enumerate() {
            let own = decisions.iter().filter(|decision| decision.kind == Some(piece.kind));
            sums.actions.add(own.clone().count() as u64, decisions.len() as u64);
            sums.takes.add(own.map(|decision| decision.taken.len() as u64).sum(), 1);
            let taken = decisions.iter().flat_map(|decision| &decision.taken);
            sums.lost.add(taken.filter(|&&kind| kind == piece.kind).count() as u64, 1);
            let counts = facts.armies.iter().filter_map(|army| army.get(index));
            sums.is_seen |= counts.clone().any(|&count| count > 0);
            sums.at_start.add(counts.clone().map(|&it| u64::from(it)).sum(), counts.count() as u64);
        }
    }

    fn add_heat(&mut self, decision: &Decision) {
        let (Some(square), board) = (decision.to, decision.board) else { return };
        let cold = || vec![0; board.cells()];
        let heat = self.heat.entry((board.cells(), board.files(), board.ranks()));
        let heat = heat.or_insert_with(|| Heat {
            board,
            sides: Side::ALL.map(|_| cold()),
            captures: cold(),
            kinds: BTreeMap::new(),
        });
        heat.sides[decision.side.index()][square.index()] += 1;
        heat.captures[square.index()] += u64::from(!decision.taken.is_empty());
        if let Some(kind) = decision.kind {
            heat.kinds.entry(kind).or_insert_with(cold)[square.index()] += 1;
        }
    }
}

impl Tempo {
    fn add(&mut self, decisions: &[Decision]) {
        let sum = |figure: fn(&Decision) -> u64| decisions.iter().map(figure).sum();
        let all = decisions.len() as u64;
        self.branching.add(sum(|decision| decision.options), all);
        self.checks.add(sum(|decision| decision.is_check.into()), all);
        self.captures.add(sum(|decision| (!decision.taken.is_empty()).into()), all);
    }
}
