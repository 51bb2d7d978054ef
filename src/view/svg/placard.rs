//! The picture of a piece that has no other: a small diagram of its moves, on a base with its letter.

use super::canvas::{Paint, centred};
use super::layout::{CELL, pixels};
use crate::kernel::Step;
use crate::view::moves::{Diagram, Mark};

/// The side of the diagram, and its middle.
const SIDE: f32 = 58.0;
const MIDDLE: (i32, i32) = (50, 36);

/// The diagram is turned by so many degrees, so that ahead is where the piece's side is heading.
pub fn placard(diagram: &Diagram, degrees: u16, paint: &Paint) -> String {
    let (lattice, Paint { fill, detail, .. }) = (diagram.lattice, paint);
    let radius = diagram.radius.max(2);
    let offset = |(files, ranks)| pixels(lattice, lattice.grid(Step::flat(files, ranks)));
    let extent = diagram.places(radius).map(offset).map(|(x, y)| x.max(y)).max().unwrap_or(0);
    let sign = |place| {
        let (x, y) = offset(place);
        let dot =
            |radius, paint: &str| format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#);
        match diagram.at(place.0, place.1).map(|cell| cell.mark) {
            Some(Mark::Both | Mark::Act) => dot(44, ""),
            Some(Mark::Move) => {
                dot(35, &format!(r#"fill="{fill}" stroke="{detail}" stroke-width="20""#))
            }
            Some(Mark::Capture) => format!(
                r#"<path d="M{x} {y}m-32-32l64 64m0-64l-64 64" stroke="{detail}" stroke-width="24"/>"#
            ),
            None if place == (0, 0) => r##"<path d="M0-56L48 42H-48z" fill="#e0662a"/>"##.into(),
            None => dot(12, r#"opacity=".35""#),
        }
    };
    let signs: String = diagram.places(radius).map(sign).collect();
    let (scale, (x, y)) = (SIDE / (2 * extent + CELL) as f32, MIDDLE);
    format!(
        r#"<path d="M25 3h50q8 0 8 8v52q0 7-10 8 6 10 6 25H21q0-15 6-25-10-1-10-8V11q0-8 8-8z"/><g class="moves" transform="translate({x} {y}) rotate({degrees}) scale({scale:.3})" fill="{detail}" stroke="none">{signs}</g>{}"#,
        centred(&diagram.kind, (x, 81), 30, detail)
    )
}
