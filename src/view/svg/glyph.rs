//! Which picture each kind of piece gets.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::canvas::{Paint, badge, centred};
use super::placard::placard;
use crate::game::PieceType;
use crate::geometry::Lattice;
use crate::kernel::{Board, Fault, Gait, Kind, Rules, Side};
use crate::notation::betza::{self, Moves};
use crate::view::moves::Diagram;

/// The markup of each picture, by name.
static PICTURES: LazyLock<BTreeMap<&str, String>> = LazyLock::new(|| {
    let pictures = include_str!("pictures.svg").split("\n<g id=\"").skip(1);
    let named = pictures.filter_map(|picture| {
        let (name, rest) = picture.split_once("\">")?;
        Some((name, rest.rsplit_once("</g>")?.0.lines().map(str::trim).collect()))
    });
    named.collect()
});

/// Other names for the pictures.
const ALIASES: [(&str, &str); 10] = [
    ("marshal", "chancellor"),
    ("marshall", "chancellor"),
    ("empress", "chancellor"),
    ("cardinal", "archbishop"),
    ("princess", "archbishop"),
    ("horse", "knight"),
    ("commoner", "man"),
    ("mann", "man"),
    ("fers", "ferz"),
    ("alfil", "elephant"),
];

/// The picture for a gait, and whether it is only a near one, which needs the piece's letter too.
const BY_GAIT: [(&str, &str, bool); 20] = [
    ("K", "man", false),
    ("Q", "queen", false),
    ("R", "rook", false),
    ("B", "bishop", false),
    ("N", "knight", false),
    ("RN", "chancellor", false),
    ("BN", "archbishop", false),
    ("QN", "amazon", false),
    ("KN", "centaur", false),
    ("F", "ferz", false),
    ("W", "wazir", false),
    ("A", "elephant", false),
    ("C", "camel", false),
    ("mRcpR", "cannon", false),
    ("fmWfcF", "pawn", false),
    ("NF", "knight", true),
    ("NW", "knight", true),
    ("NN", "knight", true),
    ("RF", "rook", true),
    ("BW", "bishop", true),
];

const WEDGE: &str = "wedge:";
const MAX_CHARACTERS: usize = 3;
const RED_INK: &str = "#b3261e";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Glyph {
    Picture {
        name: &'static str,
        lettered: bool,
    },
    /// White's characters and Black's, on a round tile or one that points at the opponent.
    Tile {
        faces: [String; 2],
        pointed: bool,
    },
    /// A diagram of its moves, and its letter.
    Placard(Box<Diagram>),
}

impl Glyph {
    fn picture(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let name = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(&*name, |found| found.1);
        Some(Self::Picture { name: PICTURES.get_key_value(name)?.0, lettered: false })
    }

    fn tile(text: &str) -> Option<Self> {
        let (pointed, text) = text.strip_prefix(WEDGE).map_or((false, text), |text| (true, text));
        let faces: [&str; 2] = text.split_once('/').unwrap_or((text, text)).into();
        let fits = |face: &&str| (1..=MAX_CHARACTERS).contains(&face.chars().count());
        faces.iter().all(fits).then(|| Self::Tile { faces: faces.map(str::to_owned), pointed })
    }

    fn asked_for(piece: &PieceType) -> Option<Self> {
        let glyph = piece.glyph.as_deref()?;
        Self::picture(glyph).or_else(|| Self::tile(glyph))
    }

    fn by_gait(gait: &Gait, royal: bool) -> Option<Self> {
        static KNOWN: LazyLock<Vec<Moves>> = LazyLock::new(|| {
            BY_GAIT.map(|(text, ..)| betza::parse(text).unwrap_or_default()).into()
        });
        let moves = Moves::from(gait.clone());
        let index = KNOWN.iter().position(|known| known.is_same_as(&moves))?;
        let (_, name, lettered) = BY_GAIT[index];
        Some(Self::Picture { name: if royal && name == "man" { "king" } else { name }, lettered })
    }

    /// The glyph, after its rank: of two pieces with one picture, the lower rank keeps it plain.
    fn choose(piece: &PieceType, royal: bool, lattice: Lattice) -> (usize, Self) {
        let choices = [
            Self::asked_for(piece),
            Self::picture(&piece.name),
            Self::by_gait(&piece.gait, royal),
            piece.name.rsplit([' ', '-']).find_map(Self::picture),
        ];
        let found = choices.into_iter().enumerate().find_map(|(rank, glyph)| Some((rank, glyph?)));
        found.unwrap_or_else(|| (usize::MAX, Self::homemade(piece, lattice)))
    }

    /// One level of cubes would show only a part of a piece's moves.
    fn homemade(piece: &PieceType, lattice: Lattice) -> Self {
        if lattice == Lattice::Cubes || piece.gait.paths.is_empty() {
            return Self::lettered(piece.kind);
        }
        let letter = piece.kind.to_string();
        Self::Placard(Diagram::new(lattice, &letter, &piece.name, &piece.gait.paths).into())
    }

    fn lettered(kind: Kind) -> Self {
        Self::Tile { faces: [kind.to_string(), kind.to_string()], pointed: false }
    }

    /// Whether it is a tile of plain wood, whose owner shows in its ink or the way it points.
    fn is_wooden(&self) -> bool {
        let is_ideograph = |c| matches!(c, '\u{3040}'..='\u{9fff}');
        matches!(self, Self::Tile { faces, pointed } if *pointed || faces[0].contains(is_ideograph))
    }
}

/// The glyphs of one game. No two kinds look the same unless the script gave them one tile.
pub struct Glyphs(BTreeMap<Kind, Glyph>, Vec<(Kind, Option<Side>, Arc<str>)>);

impl Glyphs {
    pub fn new(rules: &Rules) -> Self {
        let choose = |piece: &PieceType| {
            let royal = rules.royal_kinds().contains(piece.kind);
            (Glyph::choose(piece, royal, rules.board().lattice()), piece.kind)
        };
        let mut chosen: Vec<_> = rules.pieces().iter().map(choose).collect();
        chosen.sort_by_key(|((rank, _), _)| *rank);
        let mut glyphs = BTreeMap::new();
        for ((_, mut glyph), kind) in chosen {
            let is_taken = glyphs.values().any(|other| *other == glyph);
            if let Glyph::Picture { lettered, .. } = &mut glyph {
                *lettered |= is_taken;
            }
            glyphs.insert(kind, glyph);
        }
        let own = rules.pieces().iter().flat_map(|piece| {
            piece.pictures.iter().map(|(side, url)| (piece.kind, *side, url.clone()))
        });
        Self(glyphs, own.collect())
    }

    pub fn of(&self, kind: Kind) -> Glyph {
        self.0.get(&kind).cloned().unwrap_or_else(|| Glyph::lettered(kind))
    }

    pub fn is_pointed(&self, kind: Kind) -> bool {
        matches!(self.0.get(&kind), Some(Glyph::Tile { pointed: true, .. }))
    }

    /// Whether most pieces are wooden tiles, pointed or round as asked.
    pub fn mostly_wooden(&self, pointed: bool) -> bool {
        let fits = |&&kind: &&Kind| self.0[&kind].is_wooden() && self.is_pointed(kind) == pointed;
        self.0.keys().filter(fits).count() * 2 > self.0.len()
    }

    /// A piece, in a square of 100. Its way ahead is turned by so many degrees from straight up.
    pub fn markup(&self, board: &Board, side: Option<Side>, kind: Kind, degrees: u16) -> String {
        let (glyph, paint) = (self.of(kind), Paint::of(board, side));
        let Paint { ref fill, outline, detail } = paint;
        let own = self.1.iter().rfind(|it| it.0 == kind && (it.1.is_none() || it.1 == side));
        // In an `<image>`, a browser runs none of an SVG's scripts and follows none of its links.
        let shapes = match &glyph {
            _ if let Some((_, Some(_), url)) = own => {
                format!(r#"<image x="4" y="4" width="92" height="92" href="{url}"/>"#)
            }
            _ if let Some((_, None, url)) = own => format!(
                r##"<circle cx="50" cy="50" r="45"/><circle cx="50" cy="50" r="35" fill="#fffdf7" stroke="none"/><image x="19" y="19" width="62" height="62" href="{url}"/>"##
            ),
            Glyph::Picture { name, lettered: false } => PICTURES[name].clone(),
            Glyph::Picture { name, lettered: true } => {
                format!(
                    "{}{}",
                    PICTURES[name],
                    badge(&kind.to_string(), (76, 77), 38, detail, fill)
                )
            }
            Glyph::Placard(diagram) => placard(diagram, degrees, &paint),
            Glyph::Tile { faces, pointed } => {
                let side = side.filter(|_| board.has_two_sides());
                let face = &faces[side.map_or(0, Side::index)];
                match side.filter(|_| glyph.is_wooden()) {
                    Some(_) if *pointed => {
                        wedge(face, if kind.has_plus() { RED_INK } else { outline })
                    }
                    Some(Side::White) => disc(face, "#fbf0d9", RED_INK),
                    Some(_) => disc(face, "#fbf0d9", outline),
                    None => disc(face, fill, detail),
                }
            }
        };
        painted(&shapes, &paint)
    }
}

/// The picture for a hole of this name, if there is one. Its colour is no side's.
pub fn hole(name: &str) -> Option<String> {
    let paint = Paint { fill: "#ffd93b".into(), outline: "#4a3606", detail: "#4a3606" };
    PICTURES.get(&*name.to_lowercase()).map(|shapes| painted(shapes, &paint))
}

fn painted(shapes: &str, Paint { fill, outline, detail }: &Paint) -> String {
    format!(
        r#"<g fill="{fill}" stroke="{outline}" color="{detail}" stroke-width="3" stroke-linejoin="round" stroke-linecap="round">{shapes}</g>"#
    )
}

fn disc(face: &str, fill: &str, ink: &str) -> String {
    format!(
        r#"<circle cx="50" cy="50" r="43" fill="{fill}"/><circle cx="50" cy="50" r="37" fill="none" stroke="{ink}" stroke-width="1.5"/>{}"#,
        characters(face, 50, 52, ink)
    )
}

fn wedge(face: &str, ink: &str) -> String {
    format!(
        r##"<path d="M50 5l29 11 9 77H12l9-77z" fill="#fcebc2" stroke="#5c4420" stroke-width="2.5"/>{}"##,
        characters(face, 54, 56, ink)
    )
}

/// Characters side by side around the height `y`: from their outlines if all have one.
fn characters(face: &str, y: i32, size: i32, ink: &str) -> String {
    /// The side of the box that an outline fills.
    const BOX: f32 = 200.0;
    let outline = |c| include_str!("outlines.txt").lines().find_map(|line| line.strip_prefix(c));
    let count = face.chars().count() as i32;
    let size = size * 5 / (2 + 3 * count);
    let Some(outlines) = face.chars().map(outline).collect::<Option<Vec<_>>>() else {
        return centred(face, (50, y), size, ink);
    };
    let paths = (0..).zip(outlines).map(|(index, path)| {
        let (x, scale) = (50 + (2 * index + 1 - count) * size / 2, size as f32 / BOX);
        format!(r#"<path transform="translate({x} {y}) scale({scale})" fill="{ink}" stroke="none" d="{}"/>"#, path.trim())
    });
    paths.collect()
}

/// A fault for each piece whose script asks for a picture that there is not.
pub fn unknown_glyphs(rules: &Rules) -> Vec<Fault> {
    let unknown = rules.pieces().iter().filter(|piece| Glyph::asked_for(piece).is_none());
    let fault = |piece: &PieceType| {
        let fault = Fault::unknown("picture", piece.glyph.as_deref()?, PICTURES.keys());
        let names: Vec<&str> = PICTURES.keys().copied().collect();
        let help =
            format!("give up to {MAX_CHARACTERS} characters, or one of: {}", names.join(", "));
        let fault = if fault.help().is_some() { fault } else { fault.with_help(help) };
        Some(fault.at(piece.place.clone()))
    };
    unknown.filter_map(fault).collect()
}
