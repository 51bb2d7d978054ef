//! What stands on the squares: pieces, with their loads and marks, and mounds.

use std::f32::consts::TAU;

use super::canvas::{Canvas, Paint, centred, draw};
use super::layout::{CELL, Layout};
use super::legend::{is_slight, is_timer, piece_marks, square_marks};
use crate::kernel::{Piece, Position, Slot, Square};

const DIRT: &str = "#c98a45";
const ACCENT: &str = "#1f5fa8";

pub fn draw(canvas: &mut Canvas, layout: &Layout, position: &Position) {
    for square in layout.board.squares() {
        let corner = layout.corner(square);
        draw_shadow(canvas, corner, position, square);
        let (top, buried) = (position.piece(square), position.buried(square));
        if let Some(piece) = &top {
            let side = piece.side.map_or("neutral", |side| layout.board.side_id(side));
            let is_out = piece.side.is_some_and(|side| !position.sides().contains(side));
            let faint = if is_out { r#" opacity=".35""# } else { "" };
            // A piece on a mound makes room for it.
            let size = if buried.is_empty() { CELL } else { 72 };
            draw!(
                canvas,
                r#"<g data-piece="{}" data-side="{side}"{faint}>"#,
                layout.board.coord(square)
            );
            canvas.piece(piece.side, piece.kind, (corner.0 + CELL - size, corner.1), size);
            draw_load(canvas, corner, &piece.load);
            draw_piece_marks(canvas, corner, position, piece);
            draw!(canvas, "</g>");
        }
        draw_mound(canvas, corner, buried, top.is_some());
        draw_square_marks(canvas, corner, position, square);
    }
    draw_links(canvas, layout, position);
}

/// Where layers share their squares' names, an empty square shows faintly what is on its twin.
fn draw_shadow(canvas: &mut Canvas, corner: (i32, i32), position: &Position, square: Square) {
    let board = position.board();
    if board.flat_ids
        && position.is_open(square)
        && let Some(piece) = position.piece(board.twin(square))
    {
        draw!(canvas, r#"<g class="shadow" opacity=".16">"#);
        canvas.piece(piece.side, piece.kind, (corner.0 + 20, corner.1 + 20), 60);
        draw!(canvas, "</g>");
    }
}

fn draw_mound(canvas: &mut Canvas, (x, y): (i32, i32), buried: &[Piece], is_topped: bool) {
    let Some(piece) = buried.last() else { return };
    let dirt = |canvas: &mut Canvas, outline: &str, fill: &str| {
        draw!(
            canvas,
            r##"<path d="M{} {}{outline}z" fill="{fill}" stroke="#4a2f16" stroke-width="3" stroke-linejoin="round"/>"##,
            x + 3,
            y + 96
        );
    };
    draw!(canvas, r#"<g class="mound">"#);
    if is_topped {
        dirt(canvas, "c1-22 8-42 22-42 9 0 13 9 24 9h32q14 6 16 33", DIRT);
        canvas.piece(piece.side, piece.kind, (x + 6, y + 53), 45);
    } else {
        dirt(canvas, "c3-44 20-76 47-76s44 32 47 76", DIRT);
        canvas.piece(piece.side, piece.kind, (x + 18, y + 27), 64);
        dirt(canvas, "q4-16 16-15 8-7 17-2 12-7 24-1 10-5 19 2 14-1 18 16", "#7d5028");
    }
    let hidden = buried.iter().map(|piece| 1 + piece.load.len()).sum::<usize>() - 1;
    if hidden > 0 {
        canvas.badge(&format!("+{hidden}"), (x + 76, y + 82), 28, "#4a2f16", "#fff");
    }
    draw!(canvas, "</g>");
}

fn draw_load(canvas: &mut Canvas, (x, y): (i32, i32), load: &[Piece]) {
    const SIZE: i32 = 46;
    let pitch = (CELL - SIZE - 4) / (load.len() as i32 - 1).max(1);
    for (index, piece) in (0..).zip(load) {
        let (x, y) = (x + 2 + index * pitch, y + CELL - SIZE - 2);
        draw!(
            canvas,
            r##"<rect class="load" x="{x}" y="{y}" width="{SIZE}" height="{SIZE}" rx="8" fill="#f5c542" stroke="#26221f" stroke-width="2"/>"##
        );
        canvas.piece(piece.side, piece.kind, (x + 1, y + 1), SIZE - 2);
    }
}

fn draw_piece_marks(canvas: &mut Canvas, (x, y): (i32, i32), position: &Position, piece: &Piece) {
    let mut row = 0;
    for (field, value, max) in piece_marks(position, piece) {
        if is_timer(position, field, max) {
            const RADIUS: f32 = 44.0;
            let (x, y, arc) =
                (x + CELL / 2, y + CELL / 2, TAU * RADIUS * value as f32 / max as f32);
            draw!(
                canvas,
                r##"<circle class="timer" cx="{x}" cy="{y}" r="{RADIUS}" fill="#fff" fill-opacity=".35" stroke="{ACCENT}" stroke-width="9" stroke-dasharray="{arc:.0} 999" transform="rotate(-90 {x} {y})"/>"##
            );
            canvas.badge(&format!("{}s", value.div_ceil(10)), (x + 24, y + 34), 30, ACCENT, "#fff");
        } else if let Some(symbol) = field.symbol {
            let text = if max > 1 { format!("{symbol}{value}") } else { symbol.to_string() };
            let middle = (x + 88 - 6 * text.chars().count() as i32, y + 17 + 22 * row.min(3));
            canvas.badge(&text, middle, 30, ACCENT, "#fff");
            row += 1;
        }
    }
}

/// Alone on its square a mark is large; beside a piece it keeps to a corner.
fn draw_square_marks(canvas: &mut Canvas, (x, y): (i32, i32), position: &Position, square: Square) {
    let marks: Vec<_> = square_marks(position, square)
        .filter_map(|(field, side)| Some((field.symbol?, side)))
        .collect();
    let (slight, marks): (Vec<_>, Vec<_>) = marks.into_iter().partition(|mark| is_slight(mark.0));
    if !slight.is_empty() {
        draw!(canvas, r#"<path class="mark" d="M{x} {y}h24L{x} {}z" fill="{ACCENT}"/>"#, y + 24);
    }
    let is_alone = marks.len() == 1 && position.is_open(square);
    for (row, (symbol, side)) in (0..).zip(marks) {
        let ((x, y), radius) = if is_alone {
            ((x + 50, y + 50), 27)
        } else {
            ((x + 18, y + 18 + 22 * row.min(3)), 15)
        };
        let Paint { fill, detail, .. } = Paint::of(position.board(), side);
        let ring = if side.is_some() { "#d9381e" } else { detail };
        draw!(
            canvas,
            r#"<g class="mark"><circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{ring}" stroke-width="{}"/>{}</g>"#,
            radius / 5,
            centred(&symbol.to_string(), (x, y), radius * 7 / 5, detail)
        );
    }
}

fn draw_links(canvas: &mut Canvas, layout: &Layout, position: &Position) {
    for (field, slot) in position.schema().fields() {
        let (Slot::Link(kind), Some(symbol)) = (slot, field.symbol) else { continue };
        for link in position.links(kind) {
            let ((x1, y1), (x2, y2)) = (layout.middle(link.from), layout.middle(link.to));
            draw!(
                canvas,
                r#"<path class="link" d="M{x1} {y1}L{x2} {y2}" stroke="{ACCENT}" stroke-width="6" stroke-dasharray="2 11" stroke-linecap="round"/>"#
            );
            canvas.badge(&symbol.to_string(), ((x1 + x2) / 2, (y1 + y2) / 2), 30, ACCENT, "#fff");
        }
    }
}
