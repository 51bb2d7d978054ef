//! The headline of a playtest: whether the game is fair, and between which players.

use super::figures::games;
use crate::analysis::playtest::{Plan, Purpose, Report, SeatResults, Summary};
use crate::engine::Player;

/// A game is fair enough if neither side can be expected to score more than this.
const FAIR: f64 = 0.6;

/// A few sentences for each arm.
pub fn verdicts(plan: &Plan, report: &Report) -> Vec<String> {
    let verdict = |arm: &Summary| {
        let label = arm.label.as_ref().map(|it| format!("With {it}: ")).unwrap_or_default();
        let finding =
            if arm.seats.is_empty() { of_two_sides(plan, arm) } else { of_seats(plan, arm) };
        format!("{label}{finding}")
    };
    report.arms.iter().filter(|_| plan.purpose == Purpose::Playtest).map(verdict).collect()
}

/// As in "at nodes=2000 (level 2 to 3 of 5), with nothing learnt".
fn strength(plan: &Plan) -> String {
    let ranked = |player: Player| match player.rank() {
        Some(rank) => format!("{player} ({rank})"),
        None => player.to_string(),
    };
    let learning = match plan.learnt.first().map(|it| it.weights()) {
        None => "with nothing learnt".into(),
        Some([]) => "after learning".into(),
        Some([first, ..]) => format!("after learning from {}", games(first.games)),
    };
    match (plan.white, plan.black) {
        (Player::Random, Player::Random) => "in random play".into(),
        (white, black) if white == black => format!("at {}, {learning}", ranked(white)),
        (white, black) => format!("at {} against {}, {learning}", ranked(white), ranked(black)),
    }
}

/// What an interval of White's score settles.
fn fairness([low, high]: [f64; 2]) -> Option<&'static str> {
    match () {
        () if low > 0.5 => Some("The game favours White"),
        () if high < 0.5 => Some("The game favours Black"),
        () if high <= FAIR && low >= 1.0 - FAIR => Some("The game looks fair"),
        () => None,
    }
}

fn of_two_sides(plan: &Plan, arm: &Summary) -> String {
    let strength = strength(plan);
    let (Some(score), Some(bounds)) = (arm.white_score, arm.white_bounds) else {
        return format!(
            "No game finished {strength}, so this run cannot tell whether the game is fair."
        );
    };
    let judgement = match bounds.interval().and_then(fairness) {
        _ if plan.white != plan.black && !plan.swap => {
            "The players differ, so without --swap a run cannot tell whether the game is fair"
        }
        Some(judgement) => judgement,
        None if score.interval.and_then(fairness).is_some() => {
            "Too many games are unfinished to tell whether the game is fair"
        }
        None => "These games are too few to tell whether the game is fair",
    };
    let percent = |share: f64| format!("{:.0}%", share * 100.0);
    let span = |[low, high]: [f64; 2]| format!("{} to {}", percent(low), percent(high));
    let likely = score.interval.map(|it| format!(" (likely {})", span(it))).unwrap_or_default();
    let rest = match arm.counts.unfinished {
        0 => String::new(),
        count => format!(
            " That leaves out {} unfinished, with which it could be {}.",
            games(count),
            span([bounds.worst.value, bounds.best.value])
        ),
    };
    let score = percent(score.value);
    format!("{judgement} {strength}: White scored {score}{likely}, where 50% is even.{rest}")
}

fn of_seats(plan: &Plan, arm: &Summary) -> String {
    let interval = |seat: &SeatResults| seat.bounds?.interval();
    let is_ahead = |seat: &&SeatResults| {
        let mut highs = arm.seats.iter().filter_map(interval).map(|[_, high]| high);
        interval(seat).is_some_and(|[low, _]| highs.any(|high| low > high))
    };
    let ahead: Vec<_> = arm.seats.iter().filter(is_ahead).map(|seat| seat.side).collect();
    let finding = match ahead[..] {
        [] => "no side is clearly ahead of another".into(),
        _ => format!("{} scored clearly more than another side", ahead.join(" and ")),
    };
    let rest = match arm.counts.unfinished {
        0 => String::new(),
        count => format!(" That allows for any result in {} left unfinished.", games(count)),
    };
    format!("In these games {}, {finding}.{rest}", strength(plan))
}
