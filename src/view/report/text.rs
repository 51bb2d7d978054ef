//! A report for the terminal.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::table::{Row, Section};
use super::{figures, sections, verdict};
use crate::analysis::playtest::{Plan, Report};
use crate::view::text::{inline, wrapped};

const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const GAP: usize = 3;

/// Tables that are too wide for `width` go on below. It is safe to print.
pub fn text(plan: &Plan, report: &Report, width: usize) -> String {
    let mut paragraphs = verdict::verdicts(plan, report);
    paragraphs.push(figures::preface(plan, report).join(" "));
    lay_out(&figures::title(plan), &paragraphs, &sections::sections(plan, report), width)
}

pub(super) fn lay_out(
    title: &str,
    paragraphs: &[String],
    sections: &[Section],
    width: usize,
) -> String {
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}", inline(title))];
    lines.extend(paragraphs.iter().map(|it| wrapped("", it.split_whitespace(), 0, width)));
    for section in sections {
        lines.push(format!("\n{BOLD}{}{BOLD:#}", inline(&section.title)));
        lines.extend(table(section, width));
        lines.extend(section.notes.iter().map(|it| wrapped("  ", it.split_whitespace(), 2, width)));
    }
    lines.join("\n")
}

/// One column's lines, all as wide as it.
struct Column {
    width: usize,
    lines: Vec<String>,
}

fn table(section: &Section, width: usize) -> Vec<String> {
    let Some(first) = section.rows.first() else { return Vec::new() };
    let headed = !section.columns.is_empty();
    let labels = section.rows.iter().map(|row| inline(&row.label));
    let labels: Vec<_> = headed.then_some("".into()).into_iter().chain(labels).collect();
    let margin = labels.iter().map(|label| label.width()).max().unwrap_or(0);
    let start = || labels.iter().map(|it| format!("  {it}{}", spaces(margin - it.width())));

    let (mut lines, mut block, mut used) = (Vec::new(), start().collect::<Vec<_>>(), 2 + margin);
    for index in 0..first.cells.len() {
        let column = Column::new(section.columns.get(index), &section.rows, index);
        if index > 0 && used + GAP + column.width > width {
            lines.extend(std::mem::replace(&mut block, start().collect()));
            used = 2 + margin;
        }
        used += GAP + column.width;
        block
            .iter_mut()
            .zip(&column.lines)
            .for_each(|(line, it)| *line += &format!("{:GAP$}{it}", ""));
    }
    lines.into_iter().chain(block).map(|line| line.trim_end().to_owned()).collect()
}

impl Column {
    fn new(heading: Option<&String>, rows: &[Row], index: usize) -> Self {
        let cells = || rows.iter().map(|row| &row.cells[index]);
        let values = cells().map(|cell| cell.value.len()).max().unwrap_or(0);
        let intervals = cells().map(|cell| cell.interval.len()).max().unwrap_or(0);
        let heading = heading.map(|heading| inline(heading));
        let width = heading.as_ref().map_or(0, |it| it.width()).max(values + 1 + intervals);
        let heading = heading.map(|it| format!("{it}{}", spaces(width - it.width())));
        let lines = cells().map(|cell| {
            let rest = spaces(width - values - 1 - cell.interval.len());
            match &*cell.interval {
                "" => format!("{:>values$} {rest}", cell.value),
                interval => format!("{:>values$} {FAINT}{interval}{FAINT:#}{rest}", cell.value),
            }
        });
        Self { width, lines: heading.into_iter().chain(lines).collect() }
    }
}

fn spaces(count: usize) -> String {
    " ".repeat(count)
}
