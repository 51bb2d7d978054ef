//! Figures in rows and columns, for either view to lay out.

use serde::Serialize;

use crate::analysis::stats::Estimate;

#[derive(Default, Serialize)]
pub struct Section {
    pub title: String,
    /// Empty where one column needs no heading.
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Row {
    pub label: String,
    pub cells: Vec<Cell>,
    /// Its bars have a mark at 50%.
    pub is_score: bool,
}

#[derive(Clone, Default, Serialize)]
pub struct Cell {
    pub value: String,
    pub interval: String,
    /// The value and the interval's ends, in percent of a bar's full length.
    pub bar: Option<[f32; 3]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Share,
    /// With so many decimals.
    Number(usize),
}

impl Unit {
    fn digits(self, number: f64) -> String {
        let (number, decimals) = match self {
            Self::Share => (number * 100.0, 1),
            Self::Number(decimals) => (number, decimals),
        };
        let text = format!("{number:.decimals$}");
        if text.contains(|c| matches!(c, '1'..='9')) { text } else { text.replace('-', "") }
    }

    pub fn write(self, number: f64) -> String {
        self.digits(number) + if self == Self::Share { "%" } else { "" }
    }
}

impl Cell {
    pub fn plain(value: impl ToString) -> Self {
        Self { value: value.to_string(), ..Self::default() }
    }

    /// A figure whose bar is full at `full`.
    pub fn new(estimate: Option<Estimate>, unit: Unit, full: Option<f64>) -> Self {
        let Some(Estimate { value, interval, .. }) = estimate else { return Self::plain("-") };
        let [low, high] = interval.unwrap_or([value; 2]);
        let percent = |full: f64| {
            [value, low, high].map(|it| ((it / full).clamp(0.0, 1.0) * 1e3).round() as f32 / 10.0)
        };
        Self {
            value: unit.write(value),
            interval: match low < high {
                true => format!("({} to {})", unit.digits(low), unit.digits(high)),
                false => String::new(),
            },
            bar: full.filter(|&full| full > 0.0).map(percent),
        }
    }
}

impl Row {
    pub fn new(label: impl Into<String>, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { label: label.into(), cells: cells.into_iter().collect(), is_score: false }
    }

    pub fn marking_half(self) -> Self {
        Self { is_score: true, ..self }
    }
}

/// The length of a bar that holds all of these.
pub fn span(estimates: impl IntoIterator<Item = Option<Estimate>>) -> Option<f64> {
    let ends = estimates.into_iter().flatten().map(|it| it.interval.map_or(it.value, |it| it[1]));
    ends.reduce(f64::max)
}
