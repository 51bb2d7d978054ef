//! One arm's figures, as `--json` prints them.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::Serialize;

use super::plan::Purpose;
use super::scores::{Bounds, Counts};
use super::tally::{STAGES, Tally, Tempo};
use super::verdict::{Evidence, Strength, Verdict};
use crate::analysis::stats::Estimate;
use crate::engine::Player;
use crate::kernel::{Body, Rules, Side};
use crate::script::inventory::{is_bookkeeping, kinds_in_play};

#[derive(Serialize)]
pub struct Summary {
    pub label: Option<String>,
    /// A run of `values` has none.
    pub verdict: Option<Verdict>,
    /// The scores of each strength of player that was tried, the weakest first.
    pub strengths: Vec<Strength>,
    #[serde(flatten)]
    pub counts: Counts,
    /// The games that differ from each other. The intervals are those of so many games.
    pub distinct: u64,
    /// Points per finished game.
    pub white_score: Option<Estimate>,
    pub black_score: Option<Estimate>,
    pub white_bounds: Option<Bounds>,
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
    pub bounds: Option<Bounds>,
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

impl Summary {
    pub(super) fn new(arm: usize, rules: &Arc<Rules>, evidence: &Evidence<'_>) -> Self {
        let (plan, tally, scoring) = (evidence.plan, evidence.tallies[&0], evidence.scoring());
        let (board, has_two) = (rules.board(), rules.board().has_two_sides());
        let [white_score, black_score] = [Side::White, Side::Black]
            .map(|side| scoring.of_side(tally, board, side).filter(|_| has_two));
        let seats = board.sides().iter().filter(|_| !has_two).map(|side| SeatResults {
            side: board.side_id(side),
            wins: tally.seats[side.index()][0],
            score: scoring.of_side(tally, board, side),
            bounds: scoring.bounds(tally, board, side),
        });
        let players = [(plan.white, tally.by_player.white), (plan.black, tally.by_player.black)];
        let players =
            players.into_iter().enumerate().map(|(index, (player, wins))| PlayerResults {
                player,
                wins,
                score: scoring.score(tally, |it| it.by_player.results(index)),
            });
        Self {
            label: plan.arms[arm].label.clone(),
            verdict: (plan.purpose == Purpose::Playtest).then(|| evidence.verdict()),
            strengths: evidence.strengths(),
            counts: tally.counts,
            distinct: tally.distinct.len() as u64,
            white_score,
            black_score,
            white_bounds: scoring.bounds(tally, board, Side::White).filter(|_| has_two),
            seats: seats.collect(),
            players: players.filter(|_| plan.swap).collect(),
            draw_share: tally.share(|it| it.counts.draws),
            unfinished_share: tally.share(|it| it.counts.unfinished),
            length: tally.ratio(|it| &it.length),
            pace: Pace::new(tally, |it| &it.tempo),
            stages: (0..STAGES).map(|stage| Pace::new(tally, |it| &it.stages[stage])).collect(),
            endings: endings(rules, tally),
            pieces: pieces(rules, tally),
            rules: rule_uses(rules, tally),
            armies: armies(rules, tally),
        }
    }
}

impl Pace {
    fn new(tally: &Tally, tempo: impl Fn(&Tally) -> &Tempo) -> Self {
        Self {
            branching: tally.ratio(|it| &tempo(it).branching),
            checks: tally.portion(|it| &tempo(it).checks),
            captures: tally.portion(|it| &tempo(it).captures),
        }
    }
}

fn endings(rules: &Rules, tally: &Tally) -> Vec<Ending> {
    let endings = tally.endings.iter().map(|(ending @ &(rule, _, scores), &games)| Ending {
        rule: rule.map(|rule| rules.rule(rule).name.clone()),
        result: scores.to_string(),
        games,
        share: tally.share(|it| it.endings.get(ending).copied().unwrap_or(0)),
    });
    let mut endings: Vec<Ending> = endings.collect();
    endings.sort_by_key(|ending| Reverse(ending.games));
    endings
}

fn pieces(rules: &Arc<Rules>, tally: &Tally) -> Vec<Piece> {
    let in_play = kinds_in_play(rules);
    let mut pieces: Vec<_> = rules.pieces().iter().enumerate().collect();
    pieces.retain(|&(index, piece)| in_play.contains(piece.kind) || tally.pieces[index].is_seen);
    let pieces = pieces.into_iter().map(|(index, piece)| Piece {
        letter: piece.kind.to_string(),
        name: piece.name.clone(),
        at_start: tally.ratio(|it| &it.pieces[index].at_start),
        actions: tally.portion(|it| &it.pieces[index].actions),
        takes: tally.ratio(|it| &it.pieces[index].takes),
        lost: tally.ratio(|it| &it.pieces[index].lost),
    });
    pieces.collect()
}

/// Those that can be seen to act, but for plain moves and bookkeeping. The author's own come first.
fn rule_uses(rules: &Rules, tally: &Tally) -> Vec<RuleUse> {
    let listed = rules.iter().filter(|(_, rule)| match rule.body {
        _ if is_bookkeeping(rules, rule) => false,
        Body::Action(_) => rules.pieces().iter().all(|piece| piece.name != rule.name),
        Body::Forbid(_) | Body::Compel(..) | Body::Transform(_) | Body::Instead { .. } => true,
        Body::Trigger { .. } | Body::Ending(_) | Body::Cut(_) => true,
        _ => false,
    });
    let mut listed: Vec<_> = listed.collect();
    listed.sort_by_key(|(_, rule)| rule.generation);
    let uses = listed.into_iter().map(|(id, rule)| RuleUse {
        name: rule.name.clone(),
        games: tally.share(|it| it.rules[id.index()].0),
        per_game: tally.ratio(|it| &it.rules[id.index()].1),
    });
    uses.collect()
}

fn armies(rules: &Rules, tally: &Tally) -> Vec<Army> {
    const LISTED: usize = 8;
    let sorts = |side: usize| tally.armies.values().filter(|counts| counts[side] > 0).count();
    let is_varied = (0..Side::ALL.len()).any(|side| sorts(side) > 1);
    let varied = tally.armies.iter().filter(|_| is_varied);
    let mut armies: Vec<_> =
        varied.map(|(army, sides)| (army, sides.iter().sum::<u64>())).collect();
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
        .map(|(army, _)| Army {
            pieces: describe(army),
            share: tally.estimate(|it, weight| {
                let count = it.armies.get(army).into_iter().flatten().sum();
                weight.share(count, it.armies.values().flatten().sum())
            }),
        })
        .collect()
}
