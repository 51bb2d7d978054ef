//! What the games of one arm say about its fairness.
//!
//! A proof settles the matter. Without one, a lead may be the players' doing: weak ones lose Fox and Hounds with the side that wins it by
//! force. So a game favours a side only if stronger players keep that side ahead.

use std::collections::BTreeMap;

use serde::Serialize;

use super::plan::Plan;
use super::proof::{Attempt, Proof};
use super::scores::{Bounds, Scoring};
use super::tally::Tally;
use crate::analysis::stats::{Estimate, RISK};
use crate::engine::Player;
use crate::kernel::{Board, Side, Sides};

/// A game is fair if the intervals of all its sides lie within so wide a band: 40% to 60% for two.
const FAIR_BAND: f64 = 0.2;
/// No estimate of the games that a verdict needs goes past this.
const MOST_GAMES: f64 = 1e6;
/// Fewer games than these do not show that more would be of no use.
const GAMES_TO_GIVE_UP: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    /// The result of perfect play is known. Its side is the winner, if there is one.
    Proved,
    /// Some sides are ahead, and stay so among stronger players.
    Favours,
    Fair,
    /// Some sides are ahead, and stronger players have not shown whether they stay so.
    Ahead,
    /// Some sides are ahead, and their lead shrinks among stronger players.
    Fades,
    /// The games are too few.
    Unclear,
    /// The unfinished games could overturn what the others say.
    Unfinished,
    /// The sides had different players.
    Unequal,
}

#[derive(Serialize)]
pub struct Verdict {
    pub finding: Finding,
    /// Those that the finding is about.
    pub sides: Vec<&'static str>,
    /// About how long a run would settle an open finding, if the scores stayed as they are.
    pub games_needed: Option<u64>,
    pub proof: Option<Proof>,
    /// Why a proof was tried in vain, as a clause.
    pub unproved: Option<String>,
}

#[derive(Serialize)]
pub struct Strength {
    pub player: Player,
    /// As [`Fixture::strength`](super::Fixture::strength).
    #[serde(skip)]
    pub steps: i8,
    pub games: u64,
    /// In the order of play.
    pub scores: Vec<Option<Estimate>>,
}

pub(super) struct Evidence<'a> {
    pub plan: &'a Plan,
    pub board: &'a Board,
    pub attempt: Option<&'a Attempt>,
    /// By strength.
    pub tallies: BTreeMap<i8, &'a Tally>,
}

/// The interval of each side's score. It is empty if there are too few games for one.
struct Standing(Vec<(Side, [f64; 2])>);

impl Standing {
    fn new(board: &Board, interval: impl Fn(Side) -> Option<[f64; 2]>) -> Self {
        Self(board.sides().iter().filter_map(|side| Some((side, interval(side)?))).collect())
    }

    /// The sides that are clearly ahead of another.
    fn leaders(&self) -> Sides {
        let is_ahead = |low: f64| self.0.iter().any(|&(_, [_, high])| low > high);
        self.0.iter().filter(|(_, [low, _])| is_ahead(*low)).map(|&(side, _)| side).collect()
    }

    fn is_settled(&self) -> bool {
        let ends = || self.0.iter().flat_map(|&(_, interval)| interval);
        let band = ends().reduce(f64::max).zip(ends().reduce(f64::min));
        !self.leaders().is_empty() || band.is_some_and(|(high, low)| high - low <= FAIR_BAND)
    }
}

impl Evidence<'_> {
    pub fn scoring(&self) -> Scoring {
        Scoring { is_sequential: self.plan.until_clear, factor: 1.0 }
    }

    pub fn proof(&self) -> Option<&Proof> {
        self.attempt?.as_ref().ok()
    }

    /// It holds whoever would have won the unfinished games.
    fn standing(&self, tally: &Tally, scoring: Scoring) -> Standing {
        Standing::new(self.board, |side| scoring.bounds(tally, self.board, side)?.interval())
    }

    pub fn has_lead(&self) -> bool {
        !self.standing(self.tallies[&0], self.scoring()).leaders().is_empty()
    }

    /// The stronger players' games. Those of a lead that has since gone are left out, so that a run
    /// has one report however it was split up.
    fn stronger(&self) -> Option<&Tally> {
        self.tallies.get(&1).copied().filter(|_| self.has_lead())
    }

    fn judge(&self, scoring: Scoring) -> (Finding, Sides) {
        if let Some(proof) = self.proof() {
            return (Finding::Proved, proof.winner.into_iter().collect());
        }
        let tally = self.tallies[&0];
        let standing = self.standing(tally, scoring);
        let finished = |side| scoring.of_side(tally, self.board, side)?.interval;
        let finding = match standing.leaders() {
            _ if self.plan.white != self.plan.black && !self.plan.swap => Finding::Unequal,
            leaders if !leaders.is_empty() => return self.judge_lead(leaders, scoring),
            _ if standing.is_settled() => Finding::Fair,
            _ if tally.counts.unfinished == tally.counts.games => Finding::Unfinished,
            _ if Standing::new(self.board, finished).is_settled() => Finding::Unfinished,
            _ => Finding::Unclear,
        };
        (finding, Sides::default())
    }

    fn judge_lead(&self, leaders: Sides, scoring: Scoring) -> (Finding, Sides) {
        let Some(stronger) = self.stronger() else { return (Finding::Ahead, leaders) };
        let shrinks = |side| {
            let bounds = |tally| scoring.bounds(tally, self.board, side);
            let falls = |(before, after): (Bounds, Bounds)| {
                after.best.value < before.worst.value && after.p_value(before) < RISK
            };
            bounds(self.tallies[&0]).zip(bounds(stronger)).is_some_and(falls)
        };
        let standing = self.standing(stronger, scoring);
        let steady: Sides = leaders.iter().filter(|&side| !shrinks(side)).collect();
        match steady.iter().filter(|&side| standing.leaders().contains(side)).collect::<Sides>() {
            favoured if !favoured.is_empty() => (Finding::Favours, favoured),
            _ if steady.is_empty() || standing.is_settled() => (Finding::Fades, leaders),
            _ => (Finding::Ahead, leaders),
        }
    }

    /// Whether more games of the same players could change the finding.
    fn is_open(&self, scoring: Scoring) -> bool {
        match self.judge(scoring).0 {
            Finding::Unclear | Finding::Unfinished => true,
            Finding::Ahead => self.stronger().is_some(),
            _ => false,
        }
    }

    fn games_needed(&self) -> Option<u64> {
        let tally = self.tallies[&0];
        let games = tally.counts.games as f64;
        // More games are of no use if most of them repeat others.
        let is_varied = 2 * tally.distinct.len() as u64 > tally.counts.games;
        if !is_varied || !self.is_open(self.scoring()) {
            return None;
        }
        let factor = (1..)
            .map(|step| 1.1_f64.powi(step))
            .take_while(|factor| factor * games <= MOST_GAMES)
            .find(|&factor| !self.is_open(Scoring { factor, ..self.scoring() }))?;
        let needed = (factor * games).ceil() as u64;
        Some(needed.next_multiple_of(10_u64.pow(needed.ilog10().saturating_sub(1))))
    }

    /// Whether the verdict is clear, or never will be.
    pub fn is_final(&self) -> bool {
        !self.is_open(self.scoring())
            || self.tallies[&0].counts.games >= GAMES_TO_GIVE_UP && self.games_needed().is_none()
    }

    pub fn verdict(&self) -> Verdict {
        let (finding, sides) = self.judge(self.scoring());
        let sides = sides.iter().map(|side| self.board.side_id(side)).collect();
        let (proof, unproved) =
            (self.proof().cloned(), self.attempt.cloned().and_then(Result::err));
        Verdict { finding, sides, games_needed: self.games_needed(), proof, unproved }
    }

    pub fn strengths(&self) -> Vec<Strength> {
        let strength = |(&steps, &tally): (&i8, &&Tally)| {
            let score = |side| self.scoring().of_side(tally, self.board, side);
            Strength {
                player: self.plan.player_at(steps).unwrap_or(self.plan.white),
                steps,
                games: tally.counts.games,
                scores: self.board.sides().iter().map(score).collect(),
            }
        };
        let is_shown = |&(&steps, _): &(&i8, _)| steps <= 0 || self.stronger().is_some();
        let shown = self.tallies.iter().filter(is_shown);
        shown.filter(|_| self.plan.white == self.plan.black).map(strength).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::dice::Dice;
    use crate::kernel::{Outcome, Scores};
    use crate::script::Variant;

    /// Simulated players, with whom White wins so many games in a hundred.
    struct Players {
        plan: Plan,
        board: Board,
        dice: Dice,
    }

    impl Players {
        fn new(until_clear: bool) -> Self {
            let chess = Variant::load(&"chess".parse().unwrap()).unwrap();
            let plan = Plan { until_clear, ..Plan::new(&chess, Player::Nodes(2000)) };
            Self { plan, board: *chess.rules.board(), dice: Dice::new(0, 0) }
        }

        fn play(&mut self, tally: &mut Tally, percent: usize, games: u64) {
            for game in tally.counts.games..games {
                let result = if self.dice.below(100) < percent { "1-0" } else { "0-1" };
                let outcome = Outcome { scores: Scores::parse(result).unwrap(), rule: None };
                tally.add_result(game, Some(outcome), false);
            }
        }

        /// Looks at a run after each of these numbers of games, until its verdict is final.
        fn verdict(&mut self, [usual, stronger]: [usize; 2], looks: &[u64]) -> Verdict {
            let (mut tallies, mut verdict) = ([Tally::default(), Tally::default()], None);
            for &games in looks {
                self.play(&mut tallies[0], usual, games);
                self.play(&mut tallies[1], stronger, Plan::games_at(1, games));
                let tallies = (0..).zip(&tallies).collect();
                let evidence =
                    Evidence { plan: &self.plan, board: &self.board, attempt: None, tallies };
                verdict = Some(evidence.verdict());
                if evidence.is_final() {
                    break;
                }
            }
            verdict.unwrap()
        }

        /// In how many of a hundred runs it comes to a finding.
        fn count(&mut self, percents: [usize; 2], looks: &[u64], finding: Finding) -> usize {
            (0..100).filter(|_| self.verdict(percents, looks).finding == finding).count()
        }
    }

    #[test]
    fn a_game_favours_a_side_only_if_stronger_players_agree() {
        let mut players = Players::new(false);
        assert!(players.count([90, 90], &[100], Finding::Favours) >= 90);
        assert!(players.count([95, 50], &[100], Finding::Fades) >= 95);
        assert!(players.count([99, 80], &[400], Finding::Fades) >= 95);
        assert!(players.count([65, 50], &[100], Finding::Favours) <= 5);
        assert_eq!(players.count([70, 30], &[100], Finding::Favours), 0);
    }

    #[test]
    fn stopping_when_it_is_clear_does_not_invent_a_lead() {
        let (mut players, looks) = (Players::new(true), Vec::from_iter((1..=30).map(|it| 50 * it)));
        assert!(players.count([50, 50], &looks, Finding::Fair) >= 95);
        assert!(players.count([75, 75], &looks, Finding::Favours) >= 95);
    }

    #[test]
    fn an_open_verdict_says_how_many_games_would_settle_it() {
        let mut players = Players::new(false);
        let verdicts = (0..50).map(|_| players.verdict([50, 50], &[40]));
        let open: Vec<_> = verdicts.filter(|it| it.finding == Finding::Unclear).collect();
        // An interval of 5 points either way shows a lead or fairness, and takes 384 games.
        let is_right = |it: &Verdict| it.games_needed.is_some_and(|it| (41..=430).contains(&it));
        assert!(open.len() > 40 && open.iter().all(is_right));
    }
}
