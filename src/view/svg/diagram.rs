//! How a piece moves, as a small board with the piece in the middle.

use super::canvas::{Canvas, draw};
use super::layout::{CELL, outline, pixels};
use crate::kernel::{Kind, Rules, Side, Step};
use crate::view::moves::{Diagram, Mark};

/// What the signs in a diagram mean.
pub const DIAGRAM_KEY: &str = "● moves or captures, ○ only moves, ✕ only captures, ◆ acts on";

/// A diagram as one `<svg>` element.
pub fn diagram(rules: &Rules, diagram: &Diagram) -> String {
    // Short steps look best with room around them.
    let radius = diagram.radius.max(2);
    let (lattice, mut canvas) = (diagram.lattice, Canvas::new(rules, 0));
    let offset = |(files, ranks)| pixels(lattice, lattice.grid(Step::flat(files, ranks)));
    let room = if lattice.is_hexagonal() { 65 } else { CELL / 2 };
    let middle =
        diagram.places(radius).map(offset).map(|(x, y)| x.max(y) + room).max().unwrap_or(room);
    let centre = |place| (middle + offset(place).0, middle + offset(place).1);
    let colours = if lattice.is_hexagonal() { 3 } else { 2 };
    for (colour, fill) in (0..colours).zip(["#dcc29a", "#f3e6cd", "#e9d5b4"]) {
        let places = diagram
            .places(radius)
            .filter(|(files, ranks)| (files + ranks).rem_euclid(colours) == colour);
        let cells: String = places.map(|place| outline(lattice, centre(place))).collect();
        draw!(canvas, r#"<path d="{cells}" fill="{fill}"/>"#);
    }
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
    if let (Ok(kind), None) = (Kind::parse(&diagram.kind), diagram.at(0, 0)) {
        const OVERHANG: i32 = 12;
        let corner = middle - CELL / 2 - OVERHANG;
        canvas.piece(Some(Side::White), kind, (corner, corner), CELL + 2 * OVERHANG);
    }
    canvas.finish(2 * middle, 2 * middle, true)
}
