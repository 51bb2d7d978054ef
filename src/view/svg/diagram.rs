//! How a piece moves, as a small board with the piece in the middle.

use super::canvas::{Canvas, draw};
use super::layout::CELL;
use crate::kernel::{Kind, Rules, Side};
use crate::view::moves::{Diagram, Mark};

/// What the signs in a diagram mean.
pub const DIAGRAM_KEY: &str = "● moves or captures, ○ only moves, ✕ only captures, ◆ acts on";

/// A diagram as one `<svg>` element.
pub fn diagram(rules: &Rules, diagram: &Diagram) -> String {
    // Short steps look best with room around them.
    let radius = i32::from(diagram.radius).max(2);
    let (span, mut canvas) = (2 * radius + 1, Canvas::new(rules, false));
    let dark = (0..span * span).step_by(2).map(|index| (index % span * CELL, index / span * CELL));
    let dark: String = dark.map(|(x, y)| format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z")).collect();
    let size = span * CELL;
    draw!(canvas, r##"<rect width="{size}" height="{size}" fill="#f3e6cd"/>"##);
    draw!(canvas, r##"<path d="{dark}" fill="#dcc29a"/>"##);
    let centre = |(files, ranks): (i8, i8)| {
        (
            (radius + i32::from(files)) * CELL + CELL / 2,
            (radius - i32::from(ranks)) * CELL + CELL / 2,
        )
    };
    for bend in &diagram.bends {
        let points = [(0, 0)].iter().chain(bend).map(|&square| centre(square));
        let points: String = points.map(|(x, y)| format!("{x},{y} ")).collect();
        draw!(
            canvas,
            r##"<polyline points="{points}" fill="none" stroke="#1d6b45" stroke-opacity=".45" stroke-width="8" stroke-linejoin="round"/>"##
        );
    }
    for cell in &diagram.cells {
        let (x, y) = centre((cell.files, cell.ranks));
        let sign = match cell.mark {
            Mark::Both => r##"<circle r="27" fill="#1d6b45"/>"##,
            Mark::Move => r##"<circle r="22" fill="#fffdf7" stroke="#1d6b45" stroke-width="11"/>"##,
            Mark::Capture => {
                r##"<path d="M-22-22l44 44m0-44l-44 44" stroke="#b3261e" stroke-width="14"/>"##
            }
            Mark::Act => r##"<path d="M0-32L32 0 0 32-32 0z" fill="#1f5fa8"/>"##,
        };
        draw!(canvas, r#"<g transform="translate({x} {y})">{sign}</g>"#);
    }
    if let Ok(kind) = Kind::parse(&diagram.kind) {
        const OVERHANG: i32 = 12;
        let corner = radius * CELL - OVERHANG;
        canvas.piece(Some(Side::White), kind, (corner, corner), CELL + 2 * OVERHANG);
    }
    canvas.finish(size, size, true)
}
