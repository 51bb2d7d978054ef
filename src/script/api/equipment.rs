//! Declaring the starting array.

use rhai::{Dynamic, Engine};

use super::args::Args;
use super::define::Define;
use super::values::{KindValue, letter};
use crate::game::Army;
use crate::kernel::{Coord, Fault, Kind, Result, Side, Square};
use crate::script::load::Draft;
use crate::script::{Document, GameHandle, packed};

pub fn register(engine: &mut Engine) {
    engine.topic(
        "Board and pieces",
        "Without a parent, a game starts as an empty board of 8x8 with no pieces and no rules.",
    );
    engine.kind::<KindValue>(
        "Kind",
        "A kind of piece, as `game.piece` gives it. It can stand wherever its letter can.",
    );
    super::board::register(engine);
    super::pieces::register(engine);
    super::gaits::register(engine);
    super::sides::register(engine);
    register_armies(engine);
}

pub fn look(look: impl FnOnce(&Draft) -> Result<Dynamic>) -> Result<Dynamic> {
    GameHandle.read(look)
}

fn read_row(text: &str) -> Result<Vec<Option<Kind>>> {
    let mut row = Vec::new();
    for (index, letters) in text.replace('|', "").split('.').enumerate() {
        row.extend((index > 0).then_some(None));
        let unfit = |fault: Fault| {
            fault
                .with_help("write capital letters for either side, and a `.` for each empty square")
        };
        row.extend(Kind::parse_list(letters).map_err(unfit)?.into_iter().map(Some));
    }
    Ok(row)
}

fn set_armies(a: &mut Args<'_, '_>, sides: &[Side]) -> Result<Dynamic> {
    let rows = a.take::<Vec<String>>()?.iter().map(|row| read_row(row)).collect::<Result<_>>()?;
    let army = Army { rows, place: a.place(), ..Army::default() };
    a.edit(|game| {
        let mut puts = sides.iter().filter_map(|&side| game.army(side).last_put.as_ref());
        if let Some(put) = puts.find(|put| army.place.iter().any(|it| packed::in_one_file(it, put)))
        {
            return Err(Fault::new(format!("this would undo the `game.put` of line {}", put.line))
                .with_help("set the armies first, and put single pieces afterwards"));
        }
        sides.iter().for_each(|&side| game.set_army(side, army.clone()));
        Ok(())
    })
}

fn put(a: &mut Args<'_, '_>) -> Result<Dynamic> {
    let (kind, names): (Kind, String) = (a.take()?, a.take()?);
    let side: Option<Side> = if a.left() > 0 { Some(a.take()?) } else { None };
    let names = names.split([' ', ',']).filter(|name| !name.is_empty());
    let squares = names.map(|name| a.convert::<Coord>(name.into())).collect::<Result<Vec<_>>>()?;
    if squares.is_empty() {
        return Err(Fault::new("this names no square").with_help("give one such as \"g1\""));
    }
    a.edit(|game| {
        squares.into_iter().try_for_each(|at| {
            if let Some(side) = side {
                return game.put(side, kind, at, a.place());
            }
            let (board, square) = (game.board, game.board.locate(at)?);
            // With three or four sides, a name means the square that a side facing straight up has there.
            let upright =
                |it: &Square| board.seen_by(Side::White, *it) == board.cell(square).address;
            let is_turned = board.facing(Side::White) != 0;
            let square = board.squares().find(|it| is_turned && upright(it)).unwrap_or(square);
            let rank = board.seen_by(Side::White, square).rank;
            // A square in no row is on another layer, which `put` explains.
            let Some(index) = board.row(Side::White, rank).iter().position(|&it| it == square)
            else {
                return game.put(Side::White, kind, at, a.place());
            };
            let image = |side| {
                board.row(side, rank).get(index).copied().ok_or_else(|| {
                    Fault::new(format!("the other half of the board has no square to match {at}"))
                        .with_help("say whose piece it is, with the side's name after the square")
                })
            };
            if !board.has_two_sides() {
                return board.sides().iter().try_for_each(|side| {
                    game.put(side, kind, board.coord(image(side)?), a.place())
                });
            }
            let mirrored = image(Side::Black)?;
            if mirrored == square {
                return Err(Fault::new(format!(
                    "{at} is on the middle rank, so it is in neither side's half"
                ))
                .with_help("say whose piece it is, with \"white\" or \"black\" after the square"));
            }
            game.put(Side::White, kind, board.coord(square.min(mirrored)), a.place())?;
            game.put(Side::Black, kind, board.coord(square.max(mirrored)), a.place())
        })
    })
}

fn register_armies(engine: &mut Engine) {
    engine.define(
        "Game.armies(ranks: array)",
        "Sets both sides' starting pieces, rank by rank from each one's own edge and from the a-file. A `.` is an empty \
         square, and \"\" an empty rank. A rank has only the cells that the board has. Among cubes, a `|` leads on to the next level.",
        r#"game.armies(["RNBQKBNR", "", "PPP..PPP"]);"#,
        |a| set_armies(a, &Side::ALL),
    );
    engine.define(
        "Game.army(side: string, ranks: array)",
        "As `game.armies`, for one side.",
        r#"game.army("white", ["RNB.KBNR", "PPPPPPPP"]);"#,
        |a| {
            let side = a.take()?;
            set_armies(a, &[side])
        },
    );
    engine.define(
        "Game.put(letter: string, squares: string)
         Game.put(letter: string, squares: string, side: string)",
        "Has a piece start on each of these squares, in place of any that is there. Without a side, both get one, on the \
         square and on its mirror image in the other half.",
        r#"game.put("Q", "g1");
game.put("N", "d4 e4", "black");"#,
        put,
    );
    engine.define(
        "Game.army_of(side: string) -> array",
        "The letters of a side's starting pieces, as declared so far.",
        r#"let has_king = "K" in game.army_of("white");"#,
        |a| {
            let side = a.take()?;
            look(|game| {
                Ok(Dynamic::from_array(
                    game.army(side)
                        .rows
                        .iter()
                        .flatten()
                        .filter(|kind| kind.is_some())
                        .map(|&kind| letter(kind))
                        .collect(),
                ))
            })
        },
    );
}
