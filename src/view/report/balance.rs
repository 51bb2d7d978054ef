//! What a search of the options has found, for the terminal.

use super::figures::{self, games, percent};
use super::table::{Cell, Row, Section};
use super::text::lay_out;
use super::{sections, verdict};
use crate::analysis::playtest::{Balanced, Trial};
use crate::view::svg::capital;
use crate::view::text::counted;

/// The most settings in the table of the search.
const LISTED: usize = 8;

/// It is safe to print.
pub fn balance(found: &Balanced, width: usize) -> String {
    let (plan, report) = (&found.plan, &found.confirmation);
    let mut paragraphs = vec![headline(found)];
    paragraphs.extend(verdict::verdicts(plan, report));
    paragraphs.push(format!(
        "These figures come from fresh games, which had no part in the search. {}",
        figures::preface(plan, report).join(" ")
    ));
    let mut tables = vec![sections::results(plan, &report.arms)];
    tables.extend(sections::strengths(&report.arms));
    tables.push(search(found));
    lay_out(&format!("Balance of {}", plan.title), &paragraphs, &tables, width)
}

fn headline(found: &Balanced) -> String {
    let (label, counts) = (&found.trials[0].label, found.confirmation.arms[0].counts);
    let present = if found.is_present { ", which is the present one" } else { "" };
    let draws = (counts.draws + counts.unfinished) as f64 / counts.games as f64;
    let decisive = if draws <= found.max_draws { "It is decisive" } else { "It is not decisive" };
    format!(
        "The best setting found is {label}{present}. {decisive}: {} of its games were drawn or \
         unfinished, and the limit is {}.",
        percent(draws),
        percent(found.max_draws)
    )
}

fn search(found: &Balanced) -> Section {
    let seats = &found.confirmation.arms[0].seats;
    let sides = seats.iter().map(|it| it.side).chain(seats.is_empty().then_some("white"));
    let mut columns = Vec::from_iter(sides.map(capital));
    let row = |trial: &Trial| {
        let scores = (0..columns.len()).map(|side| trial.scores.get(side).map(|&it| percent(it)));
        let scores = scores.map(|score| score.unwrap_or("-".into()));
        let figures = scores.chain([percent(trial.draws), trial.games.to_string()]);
        Row::new(&trial.label, figures.map(Cell::plain))
    };
    let rows = found.trials.iter().take(LISTED).map(row).collect();
    columns.extend(["drawn", "games"].map(String::from));
    let mut notes = vec![format!(
        "It tried {} of {}, in {}. These figures flatter the best, which were picked by them.",
        found.trials.len(),
        counted(found.settings.try_into().unwrap_or(usize::MAX), "setting"),
        games(found.trials.iter().map(|it| it.games).sum()),
    )];
    if let Some((label, reason)) = found.refused.first() {
        let count = counted(found.refused.len(), "setting");
        notes.push(format!("{count} could not be played. With {label}, {reason}."));
    }
    if !found.left_alone.is_empty() {
        notes.push(format!("Not searched: {}. --vary names others.", found.left_alone.join(", ")));
    }
    Section { title: "The search".into(), columns, rows, notes }
}
