//! The words for a run and for its main figures.

use super::table::Unit;
use crate::analysis::playtest::{Figure, Plan, Purpose, Report};

pub fn name(figure: Figure) -> &'static str {
    match figure {
        Figure::WhiteScore => "White's score",
        Figure::DrawShare => "Drawn",
        Figure::UnfinishedShare => "Unfinished",
        Figure::Length => "Actions in a finished game",
        Figure::Branching => "Actions to choose from",
        Figure::Checks => "Actions that give check",
        Figure::Captures => "Actions that capture",
    }
}

pub fn unit(figure: Figure) -> Unit {
    match figure {
        Figure::Length | Figure::Branching => Unit::Number(1),
        _ => Unit::Share,
    }
}

pub fn games(count: u64) -> String {
    format!("{count} game{}", if count == 1 { "" } else { "s" })
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

pub fn title(plan: &Plan) -> String {
    match plan.purpose {
        Purpose::Playtest => format!("Playtest of {}", plan.title),
        Purpose::Values => format!("Piece values in {}", plan.title),
    }
}

/// What was played, and how to read the figures.
pub fn preface(plan: &Plan, report: &Report) -> Vec<String> {
    let (white, black, seed) = (plan.white, plan.black, plan.seed);
    let players = match plan.swap {
        _ if white == black => format!("{white} on both sides"),
        true => format!("{white} against {black}, changing sides"),
        false => format!("{white} as White against {black}"),
    };
    let mut lines = vec![format!("{}, {players}, seed {seed}.", games(report.counts.games))];
    let is_shared = |setting: &_| plan.arms.iter().all(|arm| arm.settings.contains(setting));
    let shared = plan.arms[0].settings.iter().filter(|setting| is_shared(setting));
    let settings: Vec<String> = shared.map(|(name, value)| format!("{name}={value}")).collect();
    if !settings.is_empty() {
        lines.push(format!("Options: {}.", settings.join(", ")));
    }
    lines.extend(plan.learnt.first().map(|learnt| match learnt.weights() {
        all @ [first, _, ..] => format!(
            "{} engines took turns, and each had learnt the game by itself from {}. The intervals \
             allow for how they differ.",
            all.len(),
            games(first.games)
        ),
        _ => "The engine had learnt the game, and the figures show its habits too.".into(),
    }));
    lines.extend(plan.fen.iter().map(|fen| format!("From {fen}")));
    if !plan.moves.is_empty() {
        lines.push(format!("After {}.", plan.moves.join(" ")));
    }
    if report.missing > 0 {
        let all = games(report.counts.games.saturating_add(report.missing));
        lines.push(format!("This is part of a run of {all}."));
    }
    let repeats: u64 = report.arms.iter().map(|arm| arm.counts.games - arm.distinct).sum();
    if repeats > 0 {
        let (repeats, verb) = (games(repeats), if repeats == 1 { "is" } else { "are" });
        lines.push(format!(
            "{repeats} {verb} the same as another, and the intervals count each only once."
        ));
        lines.push("A larger --opening varies them.".into());
    }
    let reason = report.arms.iter().find_map(|arm| arm.verdict.as_ref()?.unproved.as_ref());
    let which = if report.arms.len() > 1 { "A version" } else { "The game" };
    lines.extend(reason.map(|reason| format!("{which} has no proof, as {reason}.")));
    if plan.until_clear {
        lines.push(
            "The run could stop at any time, and the scores' intervals allow for that.".into(),
        );
    }
    lines.push("Brackets hold 95% intervals.".into());
    lines
}
