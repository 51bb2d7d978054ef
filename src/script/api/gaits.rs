//! Gaits as values in a script.

use rhai::{Dynamic, Engine};

use super::args::{Args, FromScript};
use super::convert::{cast, expected};
use super::define::Define;
use crate::kernel::{Fault, Gait, Result, Step};
use crate::notation::betza::{self, Moves, Only};
use crate::script::Document;
use crate::script::explain::guesses;

impl FromScript for Moves {
    fn from_script(value: Dynamic, _: &mut Args<'_, '_>) -> Result<Self> {
        if value.is_string() {
            let text = value.to_string();
            betza::parse(&text).map_err(|fault| guesses::english_gait(&text).unwrap_or(fault))
        } else if value.is_map() {
            Err(expected("a gait, such as \"RN\"", &value).with_help(guesses::gait_as_map()))
        } else {
            cast(value, "a gait, such as \"RN\"")
        }
    }
}

impl FromScript for Gait {
    fn from_script(value: Dynamic, args: &mut Args<'_, '_>) -> Result<Self> {
        let Moves { gait, initial, en_passant, .. } = args.convert(value)?;
        if initial.paths.is_empty() && en_passant.paths.is_empty() {
            return Ok(gait);
        }
        Err(Fault::new("the letters `i` and `e` can only stand in the gait of `game.piece`")
            .with_help("limit an action to some squares with `from`, as in `from: rank(2)`"))
    }
}

pub fn register(engine: &mut Engine) {
    engine.kind::<Moves>(
        "Gait",
        "How a piece moves. A Betza string can stand wherever a gait can. Forward and right are as its owner sees them.",
    );
    engine.define(
        "moves_only(gait: Gait) -> Gait",
        "The gait without its captures.",
        r#"game.piece("N", "pacifist", moves_only("N"));"#,
        |a| Ok(Dynamic::from(a.take::<Moves>()?.only(Only::Moves))),
    );
    engine.define(
        "captures_only(gait: Gait) -> Gait",
        "The gait's captures alone.",
        r#"game.piece("N", "hunter", captures_only("Q") + "mN");"#,
        |a| Ok(Dynamic::from(a.take::<Moves>()?.only(Only::Captures))),
    );
    engine.define(
        "leap(files: int, ranks: int) -> Gait
         leap(files: int, ranks: int, layers: int) -> Gait",
        "One leap, in just this direction. Black's is reversed, but for its layers.",
        r#"game.board(#{ layers: 2 });
game.piece("R", "lift", leap(0, 0, 1) + leap(0, 0, -1) + "R");"#,
        |a| {
            let step = Some(a.step()?).filter(|&step| step != Step::flat(0, 0));
            let step = step.ok_or_else(|| Fault::new("a leap has to lead to another square"))?;
            Moves::leap(step).map(Dynamic::from)
        },
    );
    engine.define(
        "Gait + Gait -> Gait",
        "The moves of both.",
        r#"game.piece("B", "archbishop", game.gait_of("B") + game.gait_of("N"));"#,
        |a| a.take::<Moves>()?.join(a.take()?).map(Dynamic::from),
    );
    // Rhai would otherwise add any value to a string as text, which is only right for a message.
    engine.register_fn("+", |text: &str, moves: Moves| {
        let joined = betza::parse(text).and_then(|first| first.join(moves));
        joined.map_or_else(|_| format!("{text}Gait").into(), Dynamic::from)
    });
    engine.define(
        "Gait.captures -> bool",
        "Whether it has any capture.",
        r#"let armed = game.gait_of("N").captures;"#,
        |a| {
            let Moves { gait, initial, en_passant, .. } = a.take()?;
            Ok((gait.captures() || initial.captures() || !en_passant.paths.is_empty()).into())
        },
    );
}
