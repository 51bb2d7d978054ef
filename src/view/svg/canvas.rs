//! An SVG document being written.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::glyph::Glyphs;
use super::layout::CELL;
use crate::kernel::{Board, Kind, Rules, Side};
use crate::view::fault::printable;

/// Appends markup. Any text of a script's goes through [`Text`].
macro_rules! draw {
    ($canvas:expr, $($markup:tt)*) => { $canvas.body.push_str(&format!($($markup)*)) };
}
pub(super) use draw;

/// The colour of labels around the board.
pub const LABEL: &str = "#6f6557";

/// Text that stays text, in an element or an attribute.
pub struct Text<'a>(pub &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        printable(self.0).chars().try_for_each(|c| match c {
            '&' | '<' | '>' | '"' | '\'' => write!(f, "&#{};", u32::from(c)),
            // XML has no way to write these two.
            '\u{fffe}' | '\u{ffff}' => write!(f, "{}", char::REPLACEMENT_CHARACTER),
            _ => write!(f, "{c}"),
        })
    }
}

/// The colours of an owner's pieces.
pub struct Paint {
    pub fill: String,
    pub outline: &'static str,
    pub detail: &'static str,
}

impl Paint {
    pub fn of(board: &Board, side: Option<Side>) -> Self {
        let (colour, outline) = match side {
            Some(side) if let Some(seat) = board.seat(side) => (seat.colour, "#26221f"),
            Some(Side::White) => ([0xff, 0xfd, 0xf7], "#26221f"),
            Some(_) => ([0x38, 0x33, 0x2f], "#171412"),
            None => ([0x7f, 0xb8, 0xac], "#17332e"),
        };
        let ([red, green, blue], is_dark) = (colour, colour.iter().all(|&part| part < 0x70));
        let detail = if is_dark { "#e9e1d2" } else { outline };
        Self { fill: format!("#{red:02x}{green:02x}{blue:02x}"), outline, detail }
    }
}

pub struct Canvas {
    pub body: String,
    pub glyphs: Glyphs,
    board: Board,
    /// The way that the side at the bottom faces, in degrees.
    facing: u16,
    /// The id and the markup of each picture in use.
    pictures: BTreeMap<(Option<Side>, Kind), (String, String)>,
}

impl Canvas {
    pub fn new(rules: &Rules, facing: u16) -> Self {
        Self {
            body: String::new(),
            glyphs: Glyphs::new(rules),
            board: *rules.board(),
            facing,
            pictures: BTreeMap::new(),
        }
    }

    /// How far a side's way ahead is turned from straight up.
    fn degrees(&self, side: Option<Side>) -> u16 {
        (360 + self.board.facing(side.unwrap_or(Side::White)) - self.facing) % 360
    }

    /// Gives the picture's id, which follows from its content, so that boards can share a page.
    pub fn define(&mut self, side: Option<Side>, kind: Kind) -> &str {
        let degrees = self.degrees(side);
        let (id, _) = self.pictures.entry((side, kind)).or_insert_with(|| {
            let markup = self.glyphs.markup(&self.board, side, kind, degrees);
            let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&markup);
            (format!("p{:08x}", hash as u32), markup)
        });
        id
    }

    /// Draws a piece in the square of this size whose top left corner is at `(x, y)`.
    pub fn piece(&mut self, side: Option<Side>, kind: Kind, (x, y): (i32, i32), size: i32) {
        let id = self.define(side, kind).to_owned();
        let turned = side.is_some()
            && self.degrees(side) == 180
            && self.board.has_two_sides()
            && self.glyphs.is_pointed(kind);
        if size == CELL && !turned {
            return draw!(self, r##"<use href="#{id}" x="{x}" y="{y}"/>"##);
        }
        let (scale, turn) =
            (size as f32 / CELL as f32, if turned { " rotate(180 50 50)" } else { "" });
        draw!(self, r##"<use href="#{id}" transform="translate({x} {y}) scale({scale}){turn}"/>"##);
    }

    /// Draws a few characters on a rounded label whose middle is at `(x, y)`.
    pub fn badge(&mut self, text: &str, (x, y): (i32, i32), height: i32, fill: &str, ink: &str) {
        self.body.push_str(&badge(text, (x, y), height, fill, ink));
    }

    pub fn finish(self, width: i32, height: i32, with_pictures: bool) -> String {
        /// How many pixels a square takes unless the page says otherwise.
        const PIXELS: i32 = 50;
        let pictures = self.pictures.values().filter(|_| with_pictures);
        let pictures: String =
            pictures.map(|(id, markup)| format!(r#"<g id="{id}">{markup}</g>"#)).collect();
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{}" height="{}" font-family="system-ui,sans-serif"><defs>{pictures}</defs>{}</svg>"#,
            width * PIXELS / CELL,
            height * PIXELS / CELL,
            self.body
        )
    }
}

/// Bold text whose middle is at `(x, y)`.
pub fn centred(text: &str, (x, y): (i32, i32), size: i32, ink: &str) -> String {
    format!(
        r#"<text x="{x}" y="{}" font-size="{size}" font-weight="700" text-anchor="middle" fill="{ink}" stroke="none">{}</text>"#,
        y + size * 36 / 100,
        Text(text)
    )
}

pub fn badge(text: &str, (x, y): (i32, i32), height: i32, fill: &str, ink: &str) -> String {
    let width = height + (text.chars().count().max(1) as i32 - 1) * height * 2 / 5;
    format!(
        r#"<rect x="{}" y="{}" width="{width}" height="{height}" rx="{}" fill="{fill}" stroke="{ink}" stroke-width="2"/>{}"#,
        x - width / 2,
        y - height / 2,
        height / 2,
        centred(text, (x, y), height * 7 / 10, ink)
    )
}
