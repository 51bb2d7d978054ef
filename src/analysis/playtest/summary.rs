//! One arm's figures, as `--json` prints them.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::Serialize;

use super::plan::Plan;
use super::tally::{PieceUse, Tally, Tempo};
use crate::analysis::stats::{Estimate, Weight};
use crate::engine::Player;
use crate::kernel::{Body, PieceType, Rules, Scores, Side};
use crate::script::inventory::kinds_in_play;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub games: u64,
    /// White's wins.
    pub white: u64,
    /// Black's wins, or with more sides, those of any but the first.
    pub black: u64,
    pub draws: u64,
    /// Games that reached the cap.
    pub unfinished: u64,
    /// The parts of a point that each side, in the games that it won, left to the loser.
    #[serde(skip)]
    conceded: [u64; 2],
}

#[derive(Serialize)]
pub struct Summary {
    pub label: Option<String>,
    #[serde(flatten)]
    pub counts: Counts,
    /// The games that differ from each other. The intervals are those of so many games.
    pub distinct: u64,
    /// Points per finished game.
    pub white_score: Option<Estimate>,
    pub black_score: Option<Estimate>,
    /// With more than two sides: how each did. There is then no score for White or Black.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub seats: Vec<SeatResults>,
    /// Where the players change sides: how each did.
    pub players: Vec<PlayerResults>,
    pub draw_share: Option<Estimate>,
    pub unfinished_share: Option<Estimate>,
    /// Actions per finished game.
    pub length: Option<Estimate>,
    #[serde(flatten)]
    pub pace: Pace,
    /// By tenths of a game.
    pub stages: Vec<Pace>,
    pub endings: Vec<Ending>,
    pub pieces: Vec<Piece>,
    pub rules: Vec<RuleUse>,
    /// The commonest, if they differ from game to game.
    pub armies: Vec<Army>,
}

#[derive(Serialize)]
pub struct SeatResults {
    pub side: &'static str,
    pub wins: u64,
    pub score: Option<Estimate>,
}

#[derive(Serialize)]
pub struct PlayerResults {
    pub player: Player,
    pub wins: u64,
    pub score: Option<Estimate>,
}

/// For each action that a player chose.
#[derive(Serialize)]
pub struct Pace {
    pub branching: Option<Estimate>,
    pub checks: Option<Estimate>,
    pub captures: Option<Estimate>,
}

#[derive(Serialize)]
pub struct Ending {
    pub rule: Option<String>,
    pub result: String,
    pub games: u64,
    pub share: Option<Estimate>,
}

#[derive(Serialize)]
pub struct Piece {
    pub letter: String,
    pub name: String,
    /// How many a side begins with.
    pub at_start: Option<Estimate>,
    /// Its share of the actions.
    pub actions: Option<Estimate>,
    /// The pieces that it takes in a game.
    pub takes: Option<Estimate>,
    pub lost: Option<Estimate>,
}

#[derive(Serialize)]
pub struct RuleUse {
    pub name: String,
    /// The share of games in which it had an effect.
    pub games: Option<Estimate>,
    pub per_game: Option<Estimate>,
}

#[derive(Serialize)]
pub struct Army {
    /// As in `K Q 2R 2B 2N 8P`.
    pub pieces: String,
    pub share: Option<Estimate>,
}

impl Counts {
    /// `result` holds the winner of a game that finished.
    pub(super) fn add(&mut self, result: Option<Option<Side>>) {
        self.games += 1;
        *match result {
            Some(Some(Side::White)) => &mut self.white,
            Some(Some(_)) => &mut self.black,
            Some(None) => &mut self.draws,
            None => &mut self.unfinished,
        } += 1;
    }

    /// Notes what a winner left to the loser, if they shared one point.
    pub(super) fn concede(&mut self, winner: Side, scores: Scores) {
        if scores.iter().count() == 2 && scores.iter().sum::<i32>() == Scores::POINT {
            self.conceded[winner.index()] +=
                scores.iter().min().map_or(0, |parts| u64::from(parts.unsigned_abs()));
        }
    }

    pub(super) fn join(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            white: self.white + other.white,
            black: self.black + other.black,
            draws: self.draws + other.draws,
            unfinished: self.unfinished + other.unfinished,
            conceded: [0, 1].map(|side| self.conceded[side] + other.conceded[side]),
        }
    }

    fn scores(self, weight: Weight) -> [Option<Estimate>; 2] {
        // A result of 3/4 counts as half a win and half a draw.
        let drawn = self.conceded.map(|parts| 2.0 * parts as f64 / f64::from(Scores::POINT));
        let (draws, games) =
            (self.draws as f64 + drawn[0] + drawn[1], self.games - self.unfinished);
        [self.white as f64 - drawn[0], self.black as f64 - drawn[1]]
            .map(|wins| weight.score(wins, draws, games))
    }
}

impl Summary {
    pub(super) fn new(plan: &Plan, arm: usize, rules: &Arc<Rules>, tally: &Tally) -> Self {
        let (counts, by_player) = (tally.counts, tally.by_player);
        let (board, finished) = (rules.board(), counts.games - counts.unfinished);
        let [white_score, black_score] =
            counts.scores(tally.weight()).map(|it| it.filter(|_| board.has_two_sides()));
        let seats = board.sides().iter().zip(tally.seats).filter(|_| !board.has_two_sides());
        let seats = seats.map(|(side, [wins, draws])| SeatResults {
            side: board.side_id(side),
            wins,
            score: tally.weight().score(wins as f64, draws as f64, finished),
        });
        let players = [(plan.white, by_player.white), (plan.black, by_player.black)];
        let players =
            players.into_iter().zip(by_player.scores(tally.weight())).filter(|_| plan.swap);
        Self {
            label: plan.arms[arm].label.clone(),
            counts,
            distinct: tally.distinct.len() as u64,
            white_score,
            black_score,
            seats: seats.collect(),
            players: players
                .map(|((player, wins), score)| PlayerResults { player, wins, score })
                .collect(),
            draw_share: tally.weight().share(counts.draws, counts.games),
            unfinished_share: tally.weight().share(counts.unfinished, counts.games),
            length: tally.weight().ratio(&tally.length),
            pace: Pace::new(&tally.tempo, tally.weight()),
            stages: tally.stages.iter().map(|it| Pace::new(it, tally.weight())).collect(),
            endings: endings(rules, tally),
            pieces: pieces(rules, tally),
            rules: rule_uses(rules, tally),
            armies: armies(rules, tally),
        }
    }
}

impl Pace {
    fn new(tempo: &Tempo, weight: Weight) -> Self {
        let Tempo { branching, checks, captures } = tempo;
        Self {
            branching: weight.ratio(branching),
            checks: weight.portion(checks),
            captures: weight.portion(captures),
        }
    }
}

fn endings(rules: &Rules, tally: &Tally) -> Vec<Ending> {
    let endings = tally.endings.iter().map(|(&(rule, _, scores), &games)| Ending {
        rule: rule.map(|rule| rules.rule(rule).name.clone()),
        result: scores.to_string(),
        games,
        share: tally.weight().share(games, tally.counts.games),
    });
    let mut endings: Vec<Ending> = endings.collect();
    endings.sort_by_key(|ending| Reverse(ending.games));
    endings
}

fn pieces(rules: &Arc<Rules>, tally: &Tally) -> Vec<Piece> {
    let in_play = kinds_in_play(rules);
    let pieces = rules.pieces().iter().zip(&tally.pieces);
    let is_seen =
        |(piece, sums): &(&PieceType, &PieceUse)| in_play.contains(piece.kind) || sums.is_seen;
    let pieces = pieces.filter(is_seen).map(|(piece, sums)| Piece {
        letter: piece.kind.to_string(),
        name: piece.name.clone(),
        at_start: tally.weight().ratio(&sums.at_start),
        actions: tally.weight().portion(&sums.actions),
        takes: tally.weight().ratio(&sums.takes),
        lost: tally.weight().ratio(&sums.lost),
    });
    pieces.collect()
}

/// Those that can be seen to act, but for the pieces' plain moves. The author's own come first.
fn rule_uses(rules: &Rules, tally: &Tally) -> Vec<RuleUse> {
    let listed = rules.iter().zip(&tally.rules).filter(|((_, rule), _)| match rule.body {
        Body::Action(_) => rules.pieces().iter().all(|piece| piece.name != rule.name),
        Body::Forbid(_) | Body::Compel(_) | Body::Transform(_) | Body::Instead { .. } => true,
        Body::Trigger { .. } | Body::Ending(_) | Body::Cut(_) => true,
        _ => false,
    });
    let mut listed: Vec<_> = listed.collect();
    listed.sort_by_key(|((_, rule), _)| rule.generation);
    let uses = listed.into_iter().map(|((_, rule), (games, uses))| RuleUse {
        name: rule.name.clone(),
        games: tally.weight().share(*games, tally.counts.games),
        per_game: tally.weight().ratio(uses),
    });
    uses.collect()
}

fn armies(rules: &Rules, tally: &Tally) -> Vec<Army> {
    const LISTED: usize = 8;
    let sorts = |side: usize| tally.armies.values().filter(|counts| counts[side] > 0).count();
    let varied = tally.armies.iter().filter(|_| sorts(0) > 1 || sorts(1) > 1);
    let mut armies: Vec<_> = varied.map(|(army, [white, black])| (army, white + black)).collect();
    let all = armies.iter().map(|(_, count)| count).sum();
    armies.sort_by_key(|&(_, count)| Reverse(count));
    let describe = |army: &[u32]| {
        let parts = rules.pieces().iter().zip(army).filter_map(|(piece, count)| match count {
            0 => None,
            1 => Some(piece.kind.to_string()),
            _ => Some(format!("{count}{}", piece.kind)),
        });
        parts.collect::<Vec<_>>().join(" ")
    };
    let listed = armies.into_iter().take(LISTED);
    listed
        .map(|(army, count)| Army {
            pieces: describe(army),
            share: tally.weight().share(count, all),
        })
        .collect()
}
