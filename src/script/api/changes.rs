//! Changing a position in a closure, beyond what edits say.

use rhai::{Dynamic, Engine, INT};

use super::args::Args;
use super::define::Define;
use super::values::{PieceValue, piece_value};
use crate::kernel::{Coord, Edit, Fault, Piece, Position, Result, Side, Square, State};
use crate::script::Document;

pub fn register(engine: &mut Engine) {
    engine.topic(
        "Changing a position",
        "A closure that is an effect or a trigger can make any edit on `pos`, and these changes too. So can the prompt.",
    );
    engine.define(
        "Position.apply(edit: Edit)",
        "Makes an edit, or a list of them.",
        r#"pos.apply([remove("a2"), opponent(put("N", "a3"))])"#,
        |a| a.build(Args::take::<Edit>),
    );
    register_pieces(engine);
    register_flow(engine);
    register_chance(engine);
}

fn change(
    a: &Args<'_, '_>,
    change: impl FnOnce(&mut Position, Side) -> Result<()>,
) -> Result<Dynamic> {
    a.pos()?.write(change).map(|()| Dynamic::UNIT)
}

fn pick_up(a: &mut Args<'_, '_>, pick: fn(&mut State, Square) -> Option<Piece>) -> Result<Dynamic> {
    let at: Coord = a.take()?;
    a.pos()?.write(|position, _| {
        let square = position.board().locate(at)?;
        let piece = pick(position, square);
        Ok(piece_value(position, piece))
    })
}

fn set_down(
    a: &mut Args<'_, '_>,
    set: fn(&mut State, Square, Piece) -> Result<()>,
) -> Result<Dynamic> {
    let (piece, at): (PieceValue, Coord) = (a.take()?, a.take()?);
    change(a, |position, _| {
        let (square, piece) = (position.board().locate(at)?, piece.for_use_in(position)?);
        set(position, square, piece)
    })
}

fn register_pieces(engine: &mut Engine) {
    engine.define(
        "Position.lift(square: Square) -> Piece",
        "Picks up the top piece of a square, or else its highest buried one. It does not count as taken.",
        r#"pos.lift("a2")"#,
        |a| pick_up(a, |position, square| position.lift(square).or_else(|| position.dig(square))),
    );
    engine.define(
        "Position.place(piece: Piece, square: Square)",
        "Sets a piece down, taking any that stands there.",
        r#"pos.place(pos.lift("b1"), "d4")"#,
        |a| set_down(a, State::land),
    );
    engine.define(
        "Position.bury(piece: Piece, square: Square)",
        "Buries a piece on a square, under any that stands there.",
        r#"pos.bury(pos.lift("a2"), "a3")"#,
        |a| set_down(a, State::bury),
    );
    engine.define(
        "Position.load(piece: Piece, carrier: Square)",
        "Adds a piece, and all that it carries, to the load of the piece on a square.",
        r#"pos.load(pos.lift("a2"), "a1")"#,
        |a| set_down(a, State::load),
    );
    engine.define(
        "Position.unload(carrier: Square) -> Piece",
        "Picks up the piece that was added last to the load of the piece on a square.",
        r#"pos.load(pos.lift("a2"), "a1"); pos.place(pos.unload("a1"), "a4")"#,
        |a| pick_up(a, super::ways::unload),
    );
    engine.define(
        "Position.resize(files: int, ranks: int)
         Position.resize(files: int, ranks: int, shift_files: int, shift_ranks: int)",
        "Changes the size of a board that `grows`, and shifts all that is on it away from a1. What no longer fits is lost.",
        r#"game.board(#{ grows: true });
game.on("after", "elbow room", capturing("Q"), |pos| pos.resize(pos.files + 2, pos.ranks, 1, 0));"#,
        |a| {
            let (files, ranks, across, up) = (a.take()?, a.take()?, a.take_or(0)?, a.take_or(0)?);
            change(a, |position, _| position.reframe(position.board().resized(files, ranks)?, across, up))
        },
    );
}

fn at_once(a: &Args<'_, '_>, step: fn(&mut Position)) -> Result<Dynamic> {
    change(a, |position, _| {
        step(position);
        Ok(())
    })
}

fn register_flow(engine: &mut Engine) {
    engine.define(
        "Position.begin()\nPosition.begin(phase: string)",
        "Has play go on with a new turn for the side, or with this phase of its own, once the running rules are done.",
        r#"game.on("after", "capture and go again", capturing() & !opponent(in_check()), |pos| pos.begin());"#,
        |a| {
            let phase: Option<String> = if a.left() > 0 { Some(a.take()?) } else { None };
            change(a, |position, side| position.begin(side, phase.as_deref()))
        },
    );
    engine.define(
        "Position.announce(event: string)",
        "Runs the triggers of an event or a stage, for the side.",
        r#"pos.announce("ready")"#,
        |a| {
            let event: String = a.take()?;
            change(a, |position, side| position.announce(&event, side))
        },
    );
    engine.define(
        "Position.play_on()",
        "At the stage `outcome`, sets the result aside. The closure has to change what brought it about.",
        r#"game.on("outcome", "no draws", |pos| if pos.winner == () { pos.play_on(); pos.restore(); });"#,
        |a| at_once(a, Position::play_on),
    );
    engine.define(
        "Position.checkpoint()",
        "Keeps the position at the next decision for `pos.restore`. Repetition is counted afresh from there.",
        r#"game.on("after", "milestone", capturing("Q"), |pos| pos.checkpoint());"#,
        |a| at_once(a, Position::keep_checkpoint),
    );
    engine.define(
        "Position.restore()",
        "Returns to the last checkpoint, or else to the start.",
        "pos.restore()",
        |a| at_once(a, Position::restore),
    );
}

fn register_chance(engine: &mut Engine) {
    engine.define(
        "Position.random(bound: int) -> int",
        "During the set-up, a number from 0 to just under `bound`. The game's seed decides it, the same in every release.",
        r#"game.on("setup", "toss", |pos| if pos.random(2) == 0 { pos.opponent.begin(); });"#,
        |a| {
            let bound = u64::try_from(a.take::<INT>()?).ok().filter(|&bound| bound > 0);
            let bound = bound.ok_or_else(|| Fault::new("the bound of a random number is at least 1"))?;
            a.pos()?.write(|position, _| Ok((position.random(bound)? as INT).into()))
        },
    );
    engine.define(
        "Position.shuffled(items: array) -> array",
        "During the set-up, a list in an order that the game's seed decides.",
        r#"game.on("setup", "odds", |pos| pos.remove(pos.shuffled(pos.squares(own("P")))[0]));"#,
        |a| {
            let mut items: Vec<Dynamic> = a.take()?;
            a.pos()?.write(|position, _| {
                for last in (1..items.len()).rev() {
                    items.swap(last, position.random(last as u64 + 1)? as usize);
                }
                Ok(Dynamic::from_array(items))
            })
        },
    );
}

impl Position {
    /// Has play go on with a side's phase, or its whole turn, once the running rules are done.
    pub fn begin(&mut self, side: Side, phase: Option<&str>) -> Result<()> {
        let phase = phase.map(|name| self.rules().vocabulary.phase(name)).transpose()?;
        self.effects_mut().next = Some((side, phase));
        Ok(())
    }

    /// Sets aside the outcome that has just been reached.
    pub fn play_on(&mut self) {
        let effects = self.effects_mut();
        effects.set_aside = effects.outcome.take().or(effects.set_aside);
    }
}
