//! The words for a run and for its main figures.

use super::table::Unit;
use crate::analysis::playtest::{Figure, Plan, Purpose, Report, Summary};
use crate::analysis::stats::Estimate;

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

pub fn title(plan: &Plan) -> String {
    match plan.purpose {
        Purpose::Playtest => format!("Playtest of {}", plan.title),
        Purpose::Values => format!("Piece values in {}", plan.title),
    }
}

/// Whether the game is fair, in a sentence for each arm.
pub fn verdicts(plan: &Plan, report: &Report) -> Vec<String> {
    let labelled = |arm: &Summary| match &arm.label {
        Some(label) => format!("With {label}: {}", verdict(plan, arm)),
        None => verdict(plan, arm),
    };
    report.arms.iter().filter(|_| plan.purpose == Purpose::Playtest).map(labelled).collect()
}

fn verdict(plan: &Plan, arm: &Summary) -> String {
    /// A game is fair enough if neither side can be expected to score more than this.
    const FAIR: f64 = 0.6;
    let bounds: Vec<_> =
        arm.seats.iter().filter_map(|it| Some((it.side, it.score?.interval?))).collect();
    if !bounds.is_empty() {
        let is_ahead =
            |&&(_, [low, _]): &&(&str, [f64; 2])| bounds.iter().any(|(_, [_, high])| low > *high);
        return match bounds.iter().filter(is_ahead).map(|it| it.0).collect::<Vec<_>>() {
            ahead if ahead.is_empty() => {
                "These games show no side to be clearly ahead of another.".into()
            }
            ahead => format!(
                "In these games, {} scored clearly more than another side.",
                ahead.join(" and ")
            ),
        };
    }
    let Some(Estimate { value, interval: Some([low, high]), .. }) = arm.white_score else {
        return "No game finished, so this run cannot tell whether the game is fair.".into();
    };
    let [score, least, most] = [value, low, high].map(|it| format!("{:.0}%", it * 100.0));
    let score = format!("White scored {score} (likely {least} to {most}), where 50% is even.");
    let judgement = match () {
        _ if plan.white != plan.black && !plan.swap => {
            "The players differ, so only a run with --swap can tell whether the game is fair"
        }
        _ if low > 0.5 => "The game favours White",
        _ if high < 0.5 => "The game favours Black",
        _ if high <= FAIR && low >= 1.0 - FAIR => "The game looks fair between these players",
        _ => "These games are too few to tell whether the game is fair",
    };
    format!("{judgement}: {score}")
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
    if !plan.learnt.is_empty() {
        lines.push("The engine had learnt the game.".into());
    }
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
    lines.push("Brackets hold 95% intervals.".into());
    lines
}
