//! The words for telling the players something.

use rhai::{Dynamic, Engine};

use super::args::Args;
use super::define::Define;
use super::uses::described;
use crate::kernel::{Command, Context, Edit, Fault, Message, Region, Result, Squares};

const LONGEST: usize = 500;
/// The most messages that one action may send.
const MOST: usize = 100;
const SIDE: &str = "{side}";
const SQUARES: &str = "{squares}";

fn check_text(text: &str, has_squares: bool) -> Result<()> {
    if text.trim().is_empty() || text.chars().count() > LONGEST {
        return Err(Fault::new(format!("a message has from 1 to {LONGEST} characters")));
    }
    if text.contains(SQUARES) && !has_squares {
        return Err(Fault::new(format!("this message has no region for `{SQUARES}`"))
            .with_help(format!("write `say(\"a capture on {SQUARES}\", victim())`")));
    }
    Ok(())
}

fn send(a: &mut Args<'_, '_>, is_private: bool) -> Result<Dynamic> {
    let text: String = a.take()?;
    let region: Option<Region> = (a.left() > 0).then(|| a.take()).transpose()?;
    check_text(&text, region.is_some())?;
    let quoted = text.replace(SIDE, "SIDE").replace(SQUARES, "SQUARES");
    let words = format!("tell {} “{quoted}”", if is_private { "that side" } else { "everyone" });
    a.give(Edit::Script(Command::new(described(words), move |position, side| {
        let (rules, board) = (position.rules(), position.board());
        if is_private && !rules.has_secrets() {
            return Err(Fault::new("this game hides nothing, so it cannot tell one side alone")
                .with_help("use `say`, or give the game secrets with `game.sight(everywhere())`"));
        }
        if position.effects().messages.len() >= MOST {
            return Err(Fault::new(format!("an action may send {MOST} messages at most")));
        }
        let squares = match region.clone() {
            Some(region) => rules.bind_region(region)?.squares(&Context::new(position, side))?,
            None => Squares::default(),
        };
        let names: Vec<_> = squares.iter().map(|it| board.coord(it).to_string()).collect();
        let names = if names.is_empty() { "no square".into() } else { names.join(", ") };
        let text = text.replace(SQUARES, &names).replace(SIDE, rules.side_name(side));
        position.effects_mut().messages.push(Message {
            text,
            to: is_private.then_some(side),
            squares,
        });
        Ok(())
    })))
}

pub fn register(engine: &mut Engine) {
    engine.define(
        "say(text: string) -> Edit
         say(text: string, squares: Region) -> Edit
         Position.say(text: string)
         Position.say(text: string, squares: Region)",
        "Sends a message to everyone. In the text, `{side}` stands for the side's name, and `{squares}` for the \
         region's squares, which the board also marks.",
        r#"game.on("after", "alarm", capturing("Q"), say("{side} takes a queen on {squares}", victim()));"#,
        |a| send(a, false),
    );
    engine.define(
        "tell(text: string) -> Edit
         tell(text: string, squares: Region) -> Edit
         Position.tell(text: string)
         Position.tell(text: string, squares: Region)",
        "As `say`, to the side alone. It is an error in a game that hides nothing.",
        r#"game.sight(own_half());
game.on("turn start", "spy", tell("the enemy king is on {squares}", enemy("K")));"#,
        |a| send(a, true),
    );
}
