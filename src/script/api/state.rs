//! Declaring what a position remembers.

use std::sync::Arc;

use rhai::{Dynamic, Engine, INT};

use super::args::Args;
use super::define::Define;
use super::options::Options;
use crate::game::{Class, Field, Role};
use crate::kernel::{Body, Fault, Region, Result};
use crate::notation::declared::{self, Spelling};
use crate::notation::values::{Holds, Names};
use crate::script::Document;
use crate::script::load::Draft;

/// The most cards that the hands and rows of a game can hold, counting each side's once.
const MOST_CARDS: u16 = 500;

/// Declares a field from the settings that all have. `complete` sets the rest.
fn field(
    a: &mut Args<'_, '_>,
    keys: &[&str],
    class: Class,
    complete: fn(&mut Field, &mut Options, &mut Args<'_, '_>) -> Result<()>,
) -> Result<Dynamic> {
    let (name, mut settings) = (a.take()?, a.options(keys)?);
    let symbol =
        settings.get::<String>("symbol", a)?.map(
            |text| match text.chars().collect::<Vec<_>>()[..] {
                [symbol] if !symbol.is_control() && !symbol.is_whitespace() => Ok(symbol),
                _ => Err(Fault::new(format!("a symbol is one character, not \"{text}\""))),
            },
        );
    let roles = [("state", Role::State), ("counter", Role::Counter), ("history", Role::History)];
    let spelling = if matches!(class, Class::Variable { .. }) {
        ("clock", Spelling::Clock)
    } else {
        ("~", Spelling::Tilde)
    };
    let mut field = Field {
        name,
        place: a.place(),
        class,
        per_side: settings.flag("per_side", a)?,
        role: settings.word("role", &roles, a)?.unwrap_or_default(),
        symbol: symbol.transpose()?,
        places: 1,
        is_secret: settings.flag("secret", a)?,
        label: settings.get("label", a)?,
        notation: settings.word("fen", &[spelling], a)?.map(|spelling| Arc::new(spelling) as _),
    };
    complete(&mut field, &mut settings, a)?;
    declared::check_field_name(&field.name)?;
    a.edit(|game| {
        if field.is_secret {
            declare_secret(game, &field)?;
        }
        game.add_field(field)?;
        match game.fields.iter().map(|it| it.places - 1).sum::<u16>() < MOST_CARDS {
            true => Ok(()),
            false => Err(too_many_cards()),
        }
    })
}

fn too_many_cards() -> Fault {
    Fault::new(format!("a game's hands and rows may hold from 1 to {MOST_CARDS} cards in all"))
}

/// A rule that hides no piece, and so only gives each side a view of its own.
fn declare_secret(game: &mut Draft, field: &Field) -> Result<()> {
    let (rule, shown) = (format!("secret: {}", field.name), field.label.as_ref());
    let nowhere = Region::Not(Region::All.into());
    game.declare(&rule, field.place.clone(), Body::Disguise(nowhere, None))?;
    let who = if field.per_side { "a side sees only its own" } else { "nobody sees the" };
    game.describe(&rule, &format!("{who} {}", shown.unwrap_or(&field.name)))
}

fn variable(field: &mut Field, settings: &mut Options, a: &mut Args<'_, '_>) -> Result<()> {
    let Some(names) = settings.get("values", a)? else {
        field.class = Class::Variable { start: narrowed(settings.get("start", a)?.unwrap_or(0))? };
        return Ok(());
    };
    if field.notation.is_some() {
        return Err(Fault::new("FEN's clock is a number, so it cannot have `values`"));
    }
    let names = Names::new(names, Holds::OneValue)?;
    let start = settings.get::<String>("start", a)?.map_or(Ok(1), |name| names.number(&name))?;
    (field.class, field.notation) = (Class::Variable { start }, Some(Arc::new(names) as _));
    Ok(())
}

fn cards(field: &mut Field, settings: &mut Options, a: &mut Args<'_, '_>) -> Result<()> {
    let holds = if settings.flag("row", a)? { Holds::Row } else { Holds::Hand };
    let names = Names::new(settings.need("names", a)?, holds)?;
    let max = settings.get("max", a)?.unwrap_or(names.all().len() as INT);
    let places = u16::try_from(max).ok().filter(|it| (1..=MOST_CARDS).contains(it));
    (field.places, field.notation) =
        (places.ok_or_else(too_many_cards)?, Some(Arc::new(names) as _));
    Ok(())
}

fn narrowed<T: TryFrom<INT>>(number: INT) -> Result<T> {
    number.try_into().map_err(|_| Fault::new(format!("{number} is out of range here")))
}

pub fn register(engine: &mut Engine) {
    engine.topic(
        "State",
        "All that changes in a game lives in the position, so undo, FEN and repetition cover it. A `label` names it on the \
         screen, and a mark's `symbol` draws it. With `per_side`, each side has its own. With `role: \"counter\"`, positions \
         that differ by it alone are the same for repetition; `role: \"history\"` also keeps it out of FEN.",
    );
    engine.define(
        "Game.variable(name: string)
         Game.variable(name: string, settings: map)",
        "Declares a whole number, or with `values` a choice among those names. Settings: `start` (default 0, or the first \
         name), `values`, `per_side`, `label`, `role`, `secret` to show it only to the side that owns it, and \
         `fen: \"clock\"` for the one that is FEN's first counter.",
        r#"game.variable("weather", #{ values: ["sun", "rain"], label: "weather" });
game.on("after", "storm", capturing("Q"), set("weather", "rain"));
game.forbid("mud", moving("R") & variable("weather") == "rain");"#,
        |a| {
            let keys = ["start", "values", "per_side", "label", "role", "secret", "fen"];
            field(a, &keys, Class::Variable { start: 0 }, variable)
        },
    );
    engine.define(
        "Game.cards(name: string, settings: map)",
        "Declares a hand of cards, which starts empty. Settings: `names`, the cards that it can hold; `max`, how many at \
         once (default: as many as there are names); `row: true` to keep them in the order in which they came, as a deck \
         does; and `per_side`, `label` and `secret`, as for a variable. `set` fills it, and `pos.value` lists it.",
        r#"game.cards("market", #{ names: ["wheat", "wool", "ore"], row: true, label: "for sale" });
game.on("setup", "stock", set("market", ["ore", "wheat", "ore"]));"#,
        |a| {
            let keys = ["names", "max", "row", "per_side", "label", "secret"];
            field(a, &keys, Class::Variable { start: 0 }, cards)
        },
    );
    engine.define(
        "Game.piece_mark(name: string)
         Game.piece_mark(name: string, settings: map)",
        "Declares a mark that travels with a piece: a number from 0 to `max` (default 1). Settings: `max`, `symbol`, `label`, \
         `role`, and `fen: \"~\"` for the one that FEN writes after the letter.",
        r#"game.piece_mark("veteran", #{ symbol: "*", label: "has captured" });"#,
        |a| {
            field(a, &["max", "symbol", "label", "role", "fen"], Class::PieceMark { max: 1 }, |field, settings, a| {
                field.class = Class::PieceMark { max: narrowed(settings.get("max", a)?.unwrap_or(1))? };
                Ok(())
            })
        },
    );
    engine.define(
        "Game.square_mark(name: string)
         Game.square_mark(name: string, settings: map)",
        "Declares a mark that stays on a square. Settings: `per_side`, `symbol`, `label` and `role`.",
        r#"game.square_mark("mine", #{ per_side: true, symbol: "x", label: "mine" });"#,
        |a| field(a, &["per_side", "symbol", "label", "role"], Class::SquareMark, |_, _, _| Ok(())),
    );
    engine.define(
        "Game.link(name: string)
         Game.link(name: string, settings: map)",
        "Declares a tie from one square to another, which breaks when a piece leaves, reaches or changes on either. A \
         `fleeting` one lasts for the next action, and only if a move to its start could capture on its end.",
        r#"game.link("bodyguard");
game.on("ready", "bodyguard", link("bodyguard", own("K"), own("Q")));"#,
        |a| {
            field(a, &["fleeting"], Class::Link { fleeting: false }, |field, settings, a| {
                field.class = Class::Link { fleeting: settings.flag("fleeting", a)? };
                Ok(())
            })
        },
    );
    engine.define(
        "Game.name_holes(name: string)",
        "Says what the game calls a hole. If a piece's picture has that name, each hole is drawn as that picture.",
        r#"game.name_holes("duck");"#,
        |a| {
            let name = a.take()?;
            a.edit(|game| {
                game.hole_name = Some(name);
                Ok(())
            })
        },
    );
    engine.define(
        "Game.hands(label: string)",
        "Gives each side a hand of pieces off the board, and says what the game calls it.",
        r#"game.hands("reserve");"#,
        |a| {
            let label = a.take()?;
            a.edit(|game| {
                game.hands = Some(label);
                Ok(())
            })
        },
    );
}
