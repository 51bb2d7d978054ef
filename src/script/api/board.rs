//! Declaring the board.

use rhai::{Dynamic, Engine, INT};

use super::args::Args;
use super::define::Define;
use super::equipment::look;
use super::options::Options;
use crate::kernel::{Board, Coord, Fault, Lattice, Result};
use crate::script::GameHandle;

const LATTICES: [(&str, Lattice); 4] = [
    ("squares", Lattice::Squares),
    ("hexagons", Lattice::HexagonsInFiles),
    ("hexagons in ranks", Lattice::HexagonsInRanks),
    ("cubes", Lattice::Cubes),
];
const SETTINGS: [&str; 8] =
    ["cells", "side", "skip", "layers", "wrap_files", "wrap_ranks", "grows", "flat_ids"];

type Cells = Vec<(i32, i32)>;

/// The cells of a regular hexagon with so many along each side.
fn hexagon(lattice: Lattice, side: INT) -> Result<Cells> {
    if !lattice.is_hexagonal() || !(1..=13).contains(&side) {
        return Err(Fault::new("`side` is for a board of hexagons, with 1 to 13 along each side")
            .with_help(r#"write `game.board(#{ cells: "hexagons", side: 6 })`"#));
    }
    let span = || 1 - side as i32..side as i32;
    Ok(span()
        .flat_map(|file| span().map(move |rank| (file, rank)))
        .filter(|(file, rank)| span().contains(&(file - rank)))
        .collect())
}

/// The cells that a picture has its dots on. They may be spaced out, as long as that is done evenly.
fn pictured(lattice: Lattice, lines: &[String]) -> Result<Cells> {
    let mut dots = Vec::new();
    for (up, line) in (0..).zip(lines.iter().rev()) {
        for (right, sign) in (0..).zip(line.chars()).filter(|(_, sign)| *sign != ' ') {
            if sign != '.' || dots.len() == Board::MAX_CELLS {
                let (number, most) = (lines.len() - up as usize, Board::MAX_CELLS);
                return Err(Fault::new(format!(
                    "line {number} of the picture has a `{sign}` too many"
                ))
                .with_help(format!(
                    "write a `.` for each of up to {most} cells, and spaces elsewhere"
                )));
            }
            dots.push((right, up));
        }
    }
    let Some(&(left, bottom)) = dots.first() else { return Ok(dots) };
    let spacing =
        (1..=8).rfind(|spacing| dots.iter().all(|dot| (dot.0 - left) % spacing == 0)).unwrap_or(1);
    let cell = |&(right, up): &(i32, i32)| {
        let (right, up) = ((right - left) / spacing, up - bottom);
        match lattice {
            Lattice::Squares | Lattice::Cubes => Ok((right, up)),
            _ if (right + up) % 2 != 0 => Err(Fault::new(format!(
                "line {} of the picture has a cell that is out of step with the others",
                lines.len() - (up + bottom) as usize
            ))
            .with_help(
                "hexagons are staggered: the cells of each line stand between those of the next",
            )),
            Lattice::HexagonsInFiles => Ok((right, (right + up) / 2)),
            Lattice::HexagonsInRanks => Ok(((right + up) / 2, up)),
        }
    };
    dots.iter().map(cell).collect()
}

/// Gives a board the cells that the arguments ask for, if they ask for any.
fn shaped(
    old: Board,
    size: Option<(INT, INT)>,
    picture: Option<Vec<String>>,
    settings: &mut Options,
    a: &mut Args<'_, '_>,
) -> Result<Board> {
    let (lattice, side) = (settings.word("cells", &LATTICES, a)?, settings.get::<INT>("side", a)?);
    let skipped: Option<String> = settings.get("skip", a)?;
    let layers = settings.get("layers", a)?.unwrap_or(old.layers().into());
    let (files, ranks) = size.unwrap_or((old.files().into(), old.ranks().into()));
    if side.is_some() && (size.is_some() || picture.is_some()) {
        return Err(Fault::new("a board has a `side`, a size or a picture, but only one of them"));
    }
    if skipped.iter().any(|letters| !letters.bytes().all(|it| it.is_ascii_lowercase())) {
        return Err(
            Fault::new("`skip` takes the small letters of files").with_help(r#"write `skip: "j"`"#)
        );
    }
    if size.is_none()
        && picture.is_none()
        && side.is_none()
        && lattice.is_none()
        && skipped.is_none()
    {
        return old.resized(files, ranks, layers);
    }
    let lattice = lattice.unwrap_or(old.lattice());
    let cells = match (picture, side) {
        (Some(lines), _) => pictured(lattice, &lines)?,
        (_, Some(side)) => hexagon(lattice, side)?,
        _ => {
            let full = old.filled(lattice).resized(files, ranks, layers)?;
            if lattice != Lattice::HexagonsInFiles && skipped.is_none() {
                return Ok(full);
            }
            // Upright files of hexagons take turns at starting half a cell higher.
            let rise =
                |file: i32| if lattice == Lattice::HexagonsInFiles { (file + 1) / 2 } else { 0 };
            let cell = |at: Coord| (at.file.into(), i32::from(at.rank) + rise(at.file.into()));
            full.squares().map(|square| cell(full.coord(square))).collect()
        }
    };
    old.resized(1, 1, layers)?.outlined(lattice, &cells, &skipped.unwrap_or_default())
}

fn board(a: &mut Args<'_, '_>) -> Result<Dynamic> {
    let picture = if a.next_is(Dynamic::is_array) { Some(a.take()?) } else { None };
    let size = if a.left() > 1 { Some((a.take()?, a.take()?)) } else { None };
    let mut settings = a.options(&SETTINGS)?;
    let mut board =
        shaped(GameHandle.read(|game| Ok(game.board))?, size, picture, &mut settings, a)?;
    board.wraps_files = settings.get("wrap_files", a)?.unwrap_or(board.wraps_files);
    board.wraps_ranks = settings.get("wrap_ranks", a)?.unwrap_or(board.wraps_ranks);
    board.grows = settings.get("grows", a)?.unwrap_or(board.grows);
    board.flat_ids = settings.get("flat_ids", a)?.unwrap_or(board.flat_ids);
    let is_full = board == board.filled(board.lattice());
    if (board.wraps_files || board.wraps_ranks) && !is_full {
        return Err(Fault::new("only a board with straight edges can wrap"));
    }
    if board.grows && !board.is_plain() {
        return Err(Fault::new("only a rectangle of squares can grow"));
    }
    if board.flat_ids && board.lattice() == Lattice::Cubes {
        return Err(Fault::new(
            "the ids of moves among cubes need their levels, so they cannot be flat",
        ));
    }
    a.edit(|game| {
        game.set_board(board, a.place());
        Ok(())
    })
}

pub fn register(engine: &mut Engine) {
    engine.define(
        "Game.board(files: int, ranks: int)
         Game.board(files: int, ranks: int, settings: map)
         Game.board(picture: array)
         Game.board(picture: array, settings: map)
         Game.board(settings: map)",
        "Changes the board; what is not named stays as it was. A picture is a list of lines with a `.` for each cell.\n\n\
         | Setting | Meaning |\n|---|---|\n\
         | `cells` | `squares`, `hexagons` (in upright files), `hexagons in ranks` or `cubes` |\n\
         | `side` | makes a regular hexagon with so many cells along each side |\n\
         | `skip` | letters that no file has, such as \"j\" |\n\
         | `layers` | the number of boards, or of levels of cubes |\n\
         | `wrap_files`, `wrap_ranks` | joins opposite edges |\n\
         | `grows` | allows `pos.resize` |\n\
         | `flat_ids` | leaves the layer out of action ids |",
        "game.board(8, 8, #{ wrap_files: true });",
        board,
    );
    engine.define(
        "Game.cells -> string",
        "The board's setting `cells`, as declared so far.",
        r#"let is_flat = game.cells != "cubes";"#,
        |_| {
            look(|game| {
                let found = LATTICES.iter().find(|(_, lattice)| *lattice == game.board.lattice());
                Ok(found.map_or(Dynamic::UNIT, |&(name, _)| name.into()))
            })
        },
    );
    engine.define(
        "Game.files -> int",
        "The number of files as declared so far.",
        "let width = game.files;",
        |_| look(|game| Ok(INT::from(game.board.files()).into())),
    );
    engine.define(
        "Game.ranks -> int",
        "The number of ranks as declared so far.",
        "let height = game.ranks;",
        |_| look(|game| Ok(INT::from(game.board.ranks()).into())),
    );
    engine.define(
        "Game.layers -> int",
        "The number of layers as declared so far.",
        "let boards = game.layers;",
        |_| look(|game| Ok(INT::from(game.board.layers()).into())),
    );
}
