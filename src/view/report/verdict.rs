//! The headline of a playtest: whether the game is fair, and between which players.

use super::figures::{games, percent};
use crate::analysis::playtest::{Finding, Plan, Proof, Report, Summary, Verdict};
use crate::analysis::stats::Estimate;
use crate::engine::Player;
use crate::view::svg::capital;
use crate::view::text::counted;

/// A few sentences for each arm.
pub fn verdicts(plan: &Plan, report: &Report) -> Vec<String> {
    let paragraph = |arm: &Summary| {
        let verdict = arm.verdict.as_ref()?;
        let sentences = [
            arm.label.as_ref().map(|it| format!("With {it}:")),
            verdict.proof.as_ref().map(|it| proof(it, verdict)),
            Some(headline(plan, arm, verdict)),
            unfinished(arm),
            stronger_players(arm, verdict),
            games_needed(verdict),
        ];
        Some(sentences.into_iter().flatten().collect::<Vec<_>>().join(" "))
    };
    report.arms.iter().filter_map(paragraph).collect()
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

fn span([low, high]: [f64; 2]) -> String {
    format!("{} to {}", percent(low), percent(high))
}

/// As in "55% (likely 46% to 64%)".
fn score(score: Estimate) -> String {
    let likely = score.interval.map(|it| format!(" (likely {})", span(it)));
    format!("{}{}", percent(score.value), likely.unwrap_or_default())
}

fn proof(proof: &Proof, verdict: &Verdict) -> String {
    let result = &proof.result;
    match verdict.sides[..] {
        [winner] => format!(
            "{} wins by force ({result}), in {} against the best defence. That is proved.",
            capital(winner),
            counted(proof.moves as usize, "move")
        ),
        _ => format!("With perfect play the game is a draw ({result}). That is proved."),
    }
}

fn headline(plan: &Plan, arm: &Summary, verdict: &Verdict) -> String {
    let strength = strength(plan);
    if arm.counts.unfinished == arm.counts.games {
        let doubt = ", so this run cannot tell whether the game is fair";
        return format!(
            "No game finished {strength}{}.",
            if verdict.proof.is_none() { doubt } else { "" }
        );
    }
    let sides = verdict.sides.iter().map(|it| capital(it)).collect::<Vec<_>>().join(" and ");
    let verb = if verdict.sides.len() == 1 { "is" } else { "are" };
    let judgement = match verdict.finding {
        Finding::Proved => "The games below were played without the proof,",
        Finding::Favours => &format!("The game favours {sides}"),
        Finding::Ahead | Finding::Fades => &format!("{sides} {verb} ahead"),
        Finding::Fair => "The game looks fair",
        Finding::Unclear => "These games are too few to tell whether the game is fair",
        Finding::Unfinished => "Too many games are unfinished to tell whether the game is fair",
        Finding::Unequal => {
            "The players differ, so without --swap a run cannot tell whether the game is fair"
        }
    };
    match arm.white_score.map(score) {
        Some(score) => format!("{judgement} {strength}: White scored {score}, where 50% is even."),
        None => format!("{judgement} {strength}."),
    }
}

fn unfinished(arm: &Summary) -> Option<String> {
    let count = Some(arm.counts.unfinished).filter(|it| (1..arm.counts.games).contains(it))?;
    Some(match arm.white_bounds {
        Some(bounds) => format!(
            "That leaves out {} unfinished, with which it could be {}.",
            games(count),
            span([bounds.worst.value, bounds.best.value])
        ),
        None => format!("That allows for any result in {} left unfinished.", games(count)),
    })
}

fn stronger_players(arm: &Summary, verdict: &Verdict) -> Option<String> {
    let Some(stronger) = arm.strengths.iter().find(|it| it.steps > 0) else {
        let doubt = "Stronger players were not tried, and the lead may not last among them.";
        return (verdict.finding == Finding::Ahead).then(|| doubt.into());
    };
    let white = stronger.scores[0].filter(|_| arm.seats.is_empty());
    let scored = white.map(|it| format!(", where White scored {}", score(it))).unwrap_or_default();
    let at = format!("at {}{scored}", stronger.player);
    Some(match verdict.finding {
        Finding::Favours => format!("That holds up {at}."),
        Finding::Fades => format!(
            "That does not hold up {at}. So the lead may be the players' doing and not the game's."
        ),
        _ => format!("It is not yet clear whether that holds up {at}."),
    })
}

fn games_needed(verdict: &Verdict) -> Option<String> {
    Some(format!("At these scores it would take about {} to tell.", games(verdict.games_needed?)))
}
