//! The rules for a terminal.

use anstyle::Style;

use super::{Passage, choices, passages, rulings};
use crate::kernel::{Node, Step};
use crate::script::{GameOption, Variant};
use crate::view::markdown;
use crate::view::moves::{Diagram, Mark};
use crate::view::text::{board, caption, hexagons, inline, table, wrapped};

/// Longer lines are hard to read.
const WIDEST: usize = 100;
const KEY: &str = "* moves or captures, o only moves, x only captures, ! acts; as White sees it";

/// Styled, to be printed through `anstream`.
pub fn text(variant: &Variant, start: &Node, diagrams: &[Diagram], columns: usize) -> String {
    let columns = columns.min(WIDEST);
    let mut parts: Vec<_> = passages(variant).iter().map(|it| passage(it, columns)).collect();
    if !variant.options.is_empty() {
        let rows: Vec<_> = variant.options.iter().map(option).collect();
        parts.push(format!("{}\n{}", heading("Options"), table(&rows, columns)));
    }
    parts.push(format!("{}\n{}\n{}", heading("Start"), board(start.position()), caption(start)));
    parts.push(format!("{}\n{}", heading("Pieces"), paragraph("", KEY, columns)));
    parts.extend(diagrams.iter().map(|diagram| piece(diagram, columns)));
    let rulings = rulings(&variant.rules).into_iter().map(|ruling| {
        let words = format!("{}: {}", ruling.name, ruling.words);
        wrapped("  ", words.split_whitespace(), 6, columns)
    });
    let rulings: Vec<String> = rulings.collect();
    if !rulings.is_empty() {
        parts.push(format!("{}\n{}", heading("Rules"), rulings.join("\n")));
    }
    parts.join("\n\n")
}

fn heading(text: &str) -> String {
    let bold = Style::new().bold();
    format!("{bold}{}{bold:#}", inline(text))
}

fn paragraph(bullet: &str, text: &str, columns: usize) -> String {
    wrapped(bullet, text.split_whitespace(), bullet.len(), columns)
}

fn passage(passage: &Passage, columns: usize) -> String {
    let mut lines = vec![heading(&passage.title)];
    lines.extend(passage.by.as_ref().map(|by| paragraph("", &format!("Credit: {by}"), columns)));
    format!("{}\n\n{}", lines.join("\n"), markdown::shown(&passage.blocks, columns))
        .trim_end()
        .into()
}

fn option(option: &GameOption) -> (String, String) {
    let mut remarks: Vec<String> = choices(option).into_iter().collect();
    remarks.extend((option.value != option.default).then(|| format!("default {}", option.default)));
    let remarks =
        if remarks.is_empty() { String::new() } else { format!("({})", remarks.join("; ")) };
    (format!("{}={}", option.name, option.value), format!("{} {remarks}", option.help))
}

/// One piece by itself, with what the signs mean.
pub fn piece_with_key(diagram: &Diagram, columns: usize) -> String {
    let columns = columns.min(WIDEST);
    format!("{}\n{}", piece(diagram, columns), paragraph("  ", KEY, columns))
}

/// Its name and notes, then its diagrams side by side in as many rows as they need.
fn piece(piece: &Diagram, columns: usize) -> String {
    let mut lines = vec![heading(&format!("{} {}", piece.kind, piece.name))];
    if !piece.notes.is_empty() {
        lines.push(paragraph("  ", &piece.notes.join(" "), columns));
    }
    let plain = Some(piece).filter(|piece| !piece.cells.is_empty()).map(|piece| grid(piece, ""));
    let special = piece.special.iter().map(|special| grid(special, &special.name));
    let mut row: Vec<String> = Vec::new();
    for grid in plain.into_iter().chain(special) {
        let width = |lines: &[String]| lines.iter().map(|it| it.chars().count()).max().unwrap_or(0);
        if !row.is_empty() && width(&row) + 4 + width(&grid) > columns {
            lines.append(&mut row);
        }
        let margin = if row.is_empty() { 2 } else { width(&row) + 4 };
        row.resize(row.len().max(grid.len()), String::new());
        for (line, part) in row.iter_mut().zip(&grid) {
            *line = format!("{line:margin$}{part}").trim_end().into();
        }
    }
    lines.extend(row);
    lines.join("\n")
}

fn grid(diagram: &Diagram, caption: &str) -> Vec<String> {
    let span = || -diagram.radius..=diagram.radius;
    let symbol = |files, ranks| match diagram.at(files, ranks).map(|cell| cell.mark) {
        None if (files, ranks) == (0, 0) => &diagram.kind,
        None => ".",
        Some(Mark::Both) => "*",
        Some(Mark::Move) => "o",
        Some(Mark::Capture) => "x",
        Some(Mark::Act) => "!",
    };
    let row = |ranks| span().map(|files| format!("{:2}", symbol(files, ranks))).collect::<String>();
    let cell = |(files, ranks)| {
        (diagram.lattice.grid(Step::flat(files, ranks)), format!("{:2}", symbol(files, ranks)))
    };
    let rows: Vec<String> = match diagram.lattice.is_hexagonal() {
        true => hexagons::staggered(diagram.lattice, 2, diagram.places(diagram.radius).map(cell)),
        false => span().rev().map(|ranks| row(ranks).trim_end().to_owned()).collect(),
    };
    rows.into_iter().chain((!caption.is_empty()).then(|| inline(caption).into())).collect()
}
