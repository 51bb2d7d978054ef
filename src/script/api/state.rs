//! Declaring what a position remembers.

use std::sync::Arc;

use rhai::{Dynamic, Engine, INT};

use super::args::Args;
use super::define::Define;
use super::options::Options;
use crate::kernel::{Class, Fault, Field, Result, Role};
use crate::notation::declared::{self, Spelling};
use crate::script::Document;

fn field(
    a: &mut Args<'_, '_>,
    keys: &[&str],
    class: fn(&mut Options, &mut Args<'_, '_>) -> Result<Class>,
) -> Result<Dynamic> {
    let (name, mut settings) = (a.take()?, a.options(keys)?);
    let class = class(&mut settings, a)?;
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
    let field = Field {
        name,
        place: a.place(),
        class,
        per_side: settings.flag("per_side", a)?,
        role: settings.word("role", &roles, a)?.unwrap_or_default(),
        symbol: symbol.transpose()?,
        label: settings.get("label", a)?,
        notation: settings.word("fen", &[spelling], a)?.map(|spelling| Arc::new(spelling) as _),
    };
    declared::check_field_name(&field.name)?;
    a.edit(|game| game.add_field(field))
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
        "Declares a whole number. Settings: `start` (default 0), `per_side`, `label`, `role`, and `fen: \"clock\"` for the \
         one that is FEN's first counter.",
        r#"game.variable("captures", #{ per_side: true, label: "captures" });"#,
        |a| {
            field(a, &["start", "per_side", "label", "role", "fen"], |settings, a| {
                Ok(Class::Variable { start: narrowed(settings.get("start", a)?.unwrap_or(0))? })
            })
        },
    );
    engine.define(
        "Game.piece_mark(name: string)
         Game.piece_mark(name: string, settings: map)",
        "Declares a mark that travels with a piece: a number from 0 to `max` (default 1). Settings: `max`, `symbol`, `label`, \
         `role`, and `fen: \"~\"` for the one that FEN writes after the letter.",
        r#"game.piece_mark("veteran", #{ symbol: "*", label: "has captured" });"#,
        |a| {
            field(a, &["max", "symbol", "label", "role", "fen"], |settings, a| {
                Ok(Class::PieceMark { max: narrowed(settings.get("max", a)?.unwrap_or(1))? })
            })
        },
    );
    engine.define(
        "Game.square_mark(name: string)
         Game.square_mark(name: string, settings: map)",
        "Declares a mark that stays on a square. Settings: `per_side`, `symbol`, `label` and `role`.",
        r#"game.square_mark("mine", #{ per_side: true, symbol: "x", label: "mine" });"#,
        |a| field(a, &["per_side", "symbol", "label", "role"], |_, _| Ok(Class::SquareMark)),
    );
    engine.define(
        "Game.link(name: string)
         Game.link(name: string, settings: map)",
        "Declares a tie from one square to another, which breaks when a piece leaves, reaches or changes on either. A \
         `fleeting` one lasts for the next action, and only if a move to its start could capture on its end.",
        r#"game.link("bodyguard");
game.on("ready", "bodyguard", link("bodyguard", own("K"), own("Q")));"#,
        |a| field(a, &["fleeting"], |settings, a| Ok(Class::Link { fleeting: settings.flag("fleeting", a)? })),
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
