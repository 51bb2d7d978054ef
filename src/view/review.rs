//! A reviewed game as text: a chart of how it went, and its mistakes.

use super::text::{bold, inline, table};
use crate::analysis::review::{Review, Slip};
use crate::kernel::{Result, Rules, Side};
use crate::notation::san;

const ROWS: usize = 6;
const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub fn text(rules: &Rules, reviews: &[Review], columns: usize) -> Result<String> {
    let mut rows = Vec::new();
    for review in reviews {
        let (Some(slip), Some((better, score))) = (review.slip(), review.better) else { continue };
        let (node, side) = (&review.before, rules.side_name(review.action.side()));
        let played = format!(
            "{}. {side} {}{}",
            number(review),
            san::write(node, review.action)?,
            mark(slip)
        );
        let remark = format!("{}; better is {} ({score})", review.score, san::write(node, better)?);
        rows.push((inline(&played).into_owned(), inline(&remark).into_owned()));
    }
    let title =
        bold(&inline(&format!("{}'s chance of winning, by move", rules.side_name(Side::White))));
    let mistakes = match rows.is_empty() {
        true => "The engine finds no mistake.".into(),
        false => {
            format!("{}\n{}", bold("Mistakes, each with its side's lead"), table(&rows, columns))
        }
    };
    Ok(format!("{title}\n{}\n\n{mistakes}", chart(reviews, columns.saturating_sub(6).max(20))))
}

fn mark(slip: Slip) -> &'static str {
    match slip {
        Slip::Inaccuracy => "?!",
        Slip::Mistake => "?",
        Slip::Blunder => "??",
    }
}

fn number(review: &Review) -> u32 {
    review.before.position().flow().number
}

/// A column for each decision, or for several if they would not fit.
fn chart(reviews: &[Review], width: usize) -> String {
    let columns: Vec<&Review> =
        reviews.chunks(reviews.len().div_ceil(width).max(1)).filter_map(<[_]>::last).collect();
    let row = |row: usize| {
        let block = |review: &&Review| {
            let eighths = (review.first_sides_chance() * (8 * ROWS) as f64).round() as usize;
            BLOCKS[eighths.saturating_sub(8 * row).min(8)]
        };
        let label = match row + 1 {
            ROWS => "100%",
            top if 2 * top == ROWS => "50%",
            _ => "",
        };
        format!("{label:>4} │{}", columns.iter().map(block).collect::<String>())
            .trim_end()
            .to_owned()
    };
    let numbers: String =
        columns.iter().step_by(10).map(|it| format!("{:<10}", number(it))).collect();
    let axis = format!("      {}", numbers.trim_end());
    (0..ROWS).rev().map(row).chain([axis]).collect::<Vec<_>>().join("\n")
}
