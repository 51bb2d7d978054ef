//! A report as tables.

use std::collections::BTreeMap;

use super::figures::{self, games};
use super::table::{Cell, Row, Section, Unit, span};
use crate::analysis::playtest::{
    Army, Difference, Ending, Figure, Piece, Plan, Report, RuleUse, SeatResults, Summary, Values,
};
use crate::analysis::stats::Estimate;
use crate::view::svg::capital;

/// A column of a list, or in a comparison a table of its own: its heading, unit and figure.
type Measure<T> = (&'static str, Unit, fn(&T) -> Option<Estimate>);

pub fn sections(plan: &Plan, report: &Report) -> Vec<Section> {
    let arms = &report.arms;
    if let Some(values) = &report.values {
        return vec![piece_values(plan, values), results(plan, arms)];
    }
    let mut sections = vec![results(plan, arms)];
    sections.extend(strengths(arms));
    sections.extend(report.differences.as_ref().map(|found| differences(report, found)));
    let each = |figure| arms.iter().map(move |arm| cell(arms, figure, arm));
    let play = [Figure::Length, Figure::Branching, Figure::Checks, Figure::Captures];
    let rows = play.map(|figure| Row::new(figures::name(figure), each(figure))).into();
    sections.push(Section { title: "Play".into(), columns: labels(arms), rows, notes: Vec::new() });
    sections.extend(list::<Ending, _>(
        "Endings",
        arms,
        |arm| &arm.endings,
        |it| format!("{}: {}", it.result, it.rule.as_deref().unwrap_or("no action left")),
        [("games", Unit::Share, |it| it.share)],
    ));
    sections.extend(list::<Piece, _>(
        "Pieces",
        arms,
        |arm| &arm.pieces,
        piece_label,
        [
            ("share of actions", Unit::Share, |it| it.actions),
            ("takes, a game", Unit::Number(1), |it| it.takes),
            ("is taken, a game", Unit::Number(1), |it| it.lost),
        ],
    ));
    sections.extend(list::<RuleUse, _>(
        "Rules",
        arms,
        |arm| &arm.rules,
        |it| it.name.clone(),
        [
            ("games with an effect", Unit::Share, |it| it.games),
            ("times a game", Unit::Number(1), |it| it.per_game),
        ],
    ));
    if arms.iter().any(|arm| !arm.armies.is_empty()) {
        sections.extend(list::<Piece, _>(
            "An army at the start",
            arms,
            |arm| &arm.pieces,
            piece_label,
            [("mean", Unit::Number(2), |it| it.at_start)],
        ));
        sections.extend(list::<Army, _>(
            "The commonest armies",
            arms,
            |arm| &arm.armies,
            |it| it.pieces.clone(),
            [("armies", Unit::Share, |it| it.share)],
        ));
    }
    sections.retain(|section| !(section.rows.is_empty() && section.notes.is_empty()));
    sections
}

fn piece_label(piece: &Piece) -> String {
    format!("{} {}", piece.letter, piece.name)
}

fn labels(arms: &[Summary]) -> Vec<String> {
    arms.iter().filter_map(|arm| arm.label.clone()).collect()
}

fn cell(arms: &[Summary], figure: Figure, arm: &Summary) -> Cell {
    let full = match figures::unit(figure) {
        Unit::Share => Some(1.0),
        Unit::Number(_) => span(arms.iter().map(|arm| figure.of(arm))).filter(|_| arms.len() > 1),
    };
    Cell::new(figure.of(arm), figures::unit(figure), full)
}

pub fn results(plan: &Plan, arms: &[Summary]) -> Section {
    let share = |estimate| Cell::new(estimate, Unit::Share, Some(1.0));
    let row = |label: &str, of: &dyn Fn(&Summary) -> Cell| Row::new(label, arms.iter().map(of));
    let figure = |figure| row(figures::name(figure), &|arm| cell(arms, figure, arm));
    let mut rows = vec![
        row("White wins", &|arm| Cell::plain(arm.counts.white)),
        row("Black wins", &|arm| Cell::plain(arm.counts.black)),
        row("Draws", &|arm| Cell::plain(arm.counts.draws)),
        figure(Figure::WhiteScore).marking_half(),
        row("Black's score", &|arm| share(arm.black_score)).marking_half(),
        figure(Figure::DrawShare),
        figure(Figure::UnfinishedShare),
    ];
    if !arms[0].seats.is_empty() {
        let of_seat = |(index, it): (usize, &SeatResults)| {
            let (name, seat) = (capital(it.side), move |arm: &Summary| {
                arm.seats.get(index).map(|it| (it.wins, it.score))
            });
            [
                row(&format!("{name} wins"), &|arm| Cell::plain(seat(arm).map_or(0, |it| it.0))),
                row(&format!("{name}'s score"), &|arm| share(seat(arm).and_then(|it| it.1))),
            ]
        };
        rows = arms[0].seats.iter().enumerate().flat_map(of_seat).collect();
        rows.extend([Figure::DrawShare, Figure::UnfinishedShare].map(figure));
    }
    for (index, it) in arms[0].players.iter().enumerate() {
        rows.push(row(&format!("{} wins", it.player), &|arm| Cell::plain(arm.players[index].wins)));
        rows.push(
            row(&format!("{} scores", it.player), &|arm| share(arm.players[index].score))
                .marking_half(),
        );
    }
    let unfinished: u64 = arms.iter().map(|arm| arm.counts.unfinished).sum();
    let note = format!(
        "The scores leave out {} that reached the cap of {} actions. --max-plies raises it.",
        games(unfinished),
        plan.max_plies
    );
    let notes = Vec::from_iter((unfinished > 0).then_some(note));
    Section { title: "Results".into(), columns: labels(arms), rows, notes }
}

/// How the scores move with the players' strength.
pub fn strengths(arms: &[Summary]) -> Option<Section> {
    let tried = arms.iter().flat_map(|arm| &arm.strengths).map(|it| (it.steps, it.player));
    let tried = Some(BTreeMap::from_iter(tried)).filter(|it| it.len() > 1)?;
    let seats = arms[0].seats.iter().map(|it| it.side);
    let mut rows = Vec::new();
    for (index, side) in seats.chain(arms[0].seats.is_empty().then_some("white")).enumerate() {
        for (&steps, player) in &tried {
            let cells = arms.iter().map(|arm| {
                let strength = arm.strengths.iter().find(|it| it.steps == steps);
                Cell::new(strength.and_then(|it| *it.scores.get(index)?), Unit::Share, Some(1.0))
            });
            rows.push(Row::new(format!("{} at {player}", capital(side)), cells).marking_half());
        }
    }
    let title = "The score by the players' strength".into();
    Some(Section { title, columns: labels(arms), rows, notes: Vec::new() })
}

fn differences(report: &Report, found: &[Difference]) -> Section {
    let describe = |difference: &Difference| {
        let [first, second] = [0, 1].map(|side| {
            let value = figures::unit(difference.figure).write(difference.values[side].value);
            let label = report.arms[difference.arms[side]].label.as_deref().unwrap_or_default();
            format!("{value} with {label}")
        });
        format!("{}: {first}, but {second}.", figures::name(difference.figure))
    };
    let last = match found {
        _ if report.identical == Some(true) => "None: every version played the very same games.",
        [] => "None. A real difference may be too small to show in so few games.",
        _ => "The other results and figures of play differ no more than chance could make them.",
    };
    let notes = found.iter().map(describe).chain([last.into()]).collect();
    Section { title: "Differences larger than chance".into(), notes, ..Section::default() }
}

/// A row for each name that any arm has.
fn list<T, const N: usize>(
    title: &str,
    arms: &[Summary],
    items: fn(&Summary) -> &Vec<T>,
    name: fn(&T) -> String,
    measures: [Measure<T>; N],
) -> Vec<Section> {
    let all = || arms.iter().flat_map(items);
    let mut names = Vec::new();
    for name in all().map(name) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let table = |title: String, headings: Vec<String>, columns: Vec<(&Summary, &Measure<T>)>| {
        let row = |label: &String| {
            let cells = columns.iter().map(|&(arm, &(_, unit, of))| {
                let item = items(arm).iter().find(|item| name(item) == *label);
                Cell::new(item.and_then(of), unit, span(all().map(of)))
            });
            Row::new(label, cells)
        };
        Section {
            title,
            columns: headings,
            rows: names.iter().map(row).collect(),
            notes: Vec::new(),
        }
    };
    if let [arm] = arms {
        let headings = measures.iter().map(|&(heading, ..)| heading.into()).collect();
        return vec![table(title.into(), headings, measures.iter().map(|it| (arm, it)).collect())];
    }
    let compared = measures.iter().map(|measure @ (heading, ..)| {
        let columns = arms.iter().map(|arm| (arm, measure)).collect();
        table(format!("{title}: {heading}"), labels(arms), columns)
    });
    compared.collect()
}

fn piece_values(plan: &Plan, values: &Values) -> Section {
    let full = span(values.pieces.iter().map(|piece| piece.value));
    let rows = values.pieces.iter().map(|piece| {
        let cells = [
            Cell::new(piece.value, Unit::Number(1), full),
            Cell::new(Some(piece.elo), Unit::Number(0), None),
            Cell::plain(if piece.above.is_empty() { "-".into() } else { piece.above.join(" ") }),
        ];
        Row::new(format!("{} {}", piece.letter, piece.name), cells)
    });
    let unit = values.pieces.iter().find(|piece| Some(&piece.letter) == values.unit.as_ref());
    let mut notes = vec![match unit {
        Some(unit) => format!(
            "A value of 1 is the best estimate for the {}. Elo is what one more such piece is \
             worth to a {} player.",
            unit.name, plan.white
        ),
        None => {
            "No piece is known well enough yet to measure the others by. Play more games.".into()
        }
    }];
    if !values.unmeasured.is_empty() {
        let letters = values.unmeasured.join(" ");
        notes.push(format!("Not measured, as the armies never differed in them: {letters}."));
    }
    let columns = ["value", "Elo", "clearly above"].map(String::from).into();
    Section { title: "Values".into(), columns, rows: rows.collect(), notes }
}
