//! Reading a position in a closure.

use rhai::{Dynamic, Engine, INT};

use super::args::Args;
use super::define::{Body, Define};
use super::handle::PositionHandle;
use super::names;
use super::values::{ActionValue, letter, piece_list, piece_value, side_value, square_value};
use crate::game::NULL_MOVE;
use crate::kernel::{
    Board, Condition, Context, Coord, Fault, Name, Number, Piece, Position, Region, Result, Square,
    Squares, Stage, Step,
};
use crate::script::{Document, sandbox};

/// What playing or listing one action counts for among a script's steps.
const ACTION_STEPS: u64 = 10;

pub fn register(engine: &mut Engine) {
    engine.topic(
        "Reading a position",
        "Where a declaration cannot say it, a rule takes a closure: `|pos|`, `|pos, action|` or `|pos, from, to|`. A description \
         means the same in it as in its place. A closure sees the variables around it as they were when it was \
         made, and cannot change them. At the prompt, `pos` is the position at hand.",
    );
    engine.kind::<PositionHandle>(
        "Position",
        "A position, on behalf of the side that the rule concerns.",
    );
    register_sides(engine);
    register_squares(engine);
    register_pieces(engine);
    register_actions(engine);
}

fn register_sides(engine: &mut Engine) {
    engine.define(
        "Position.side -> string",
        "The side on whose behalf it is seen.",
        "pos.side",
        |a| a.pos()?.read(|it| Ok(side_value(it.position.board(), Some(it.side)))),
    );
    engine.define(
        "Position.opponent -> Position",
        "The same position, on behalf of the opponent: of several, the one that plays next.",
        r#"pos.opponent.put("N", "d5")"#,
        |a| {
            let pos = a.pos()?;
            Ok(pos.on_behalf_of(pos.read(|it| Ok(it.position.next_opponent(it.side)))?).into())
        },
    );
    engine.define(
        "Position.as_side(side: string) -> Position",
        "The same position, on behalf of this side.",
        r#"pos.as_side("black").in_check()"#,
        |a| {
            let (pos, name): (_, String) = (a.pos()?, a.take()?);
            Ok(pos.on_behalf_of(pos.read(|it| it.position.board().side_named(&name))?).into())
        },
    );
    engine.define("Position.turn -> string", "The side whose turn it is.", "pos.turn", |a| {
        recall(a, |position| side_value(position.board(), Some(position.flow().side)))
    });
    engine.define(
        "Position.winner -> string",
        "At the stage `outcome`, the side that has won, or `()` for a draw.",
        "pos.winner",
        |a| {
            a.pos()?.read(|context| {
                Ok(side_value(
                    context.position.board(),
                    context.position.effects().outcome.and_then(|outcome| outcome.winner()),
                ))
            })
        },
    );
    engine.define(
        "Position.holds(condition: Condition) -> bool",
        "Whether a condition holds.",
        "pos.holds(can(capturing()))",
        |a| a.build(Args::take::<Condition>),
    );
    engine.define(
        "Position.value(of: Number | string) -> int | string | array",
        "What a number, or the variable of this name, comes to. A named value comes as its name, and cards as a list.",
        r#"pos.value("quiet")"#,
        |a| {
            let of: Dynamic = a.take()?;
            if let Some(pos) = a.pos().ok().filter(|_| of.is_string())
                && let Some(named) = pos.read(|it| Ok(names::read(it, &of.to_string())))?
            {
                return Ok(named);
            }
            a.build(|a| {
                if of.is_string() {
                    a.convert::<Name<_>>(of).map(Number::Variable)
                } else {
                    a.convert(of)
                }
            })
        },
    );
}

fn size(a: &Args<'_, '_>, part: fn(&Board) -> u8) -> Result<Dynamic> {
    a.pos()?.read(|context| Ok(INT::from(part(context.position.board())).into()))
}

fn square_list(context: &Context<'_>, squares: impl Iterator<Item = Square>) -> Dynamic {
    Dynamic::from_array(
        squares.map(|square| square_value(context.position, Some(square))).collect(),
    )
}

fn in_region(a: &mut Args<'_, '_>, give: fn(&Context<'_>, Squares) -> Dynamic) -> Result<Dynamic> {
    let region: Region = a.take()?;
    let pos = a.pos()?;
    pos.inquiry.iter().for_each(|inquiry| inquiry.note_region(&region));
    pos.read(|context| {
        Ok(give(context, context.position.rules().bind_region(region)?.squares(context)?))
    })
}

fn register_squares(engine: &mut Engine) {
    engine.define("Position.files -> int", "The number of files now in play.", "pos.files", |a| {
        size(a, |board| board.blueprint().files)
    });
    engine.define("Position.ranks -> int", "The number of ranks now in play.", "pos.ranks", |a| {
        size(a, |board| board.blueprint().ranks)
    });
    engine.define(
        "Position.squares(region: Region) -> array",
        "A region's squares, rank by rank from a1.",
        r#"pos.squares(own("N"))"#,
        |a| in_region(a, |context, squares| square_list(context, squares.iter())),
    );
    engine.define(
        "Position.square(region: Region) -> Square",
        "The first of them, or `()` if there is none.",
        r#"pos.square(own("K"))"#,
        |a| in_region(a, |context, squares| square_value(context.position, squares.iter().next())),
    );
    engine.define(
        "Position.square(file: int, rank: int) -> Square
         Position.square(file: int, rank: int, layer: int) -> Square",
        "The square with these numbers, which count from 1 at a1 for both sides, or `()` off the board.",
        r#"pos.square(5, 4) == pos.square("e4")"#,
        |a| {
            let (file, rank, layer): (INT, INT, INT) = (a.take()?, a.take()?, a.take_or(1)?);
            let index = |number: INT| i8::try_from(number).ok()?.checked_sub(1);
            let at = || Some(Step { files: index(file)?, ranks: index(rank)?, layers: index(layer)? });
            a.pos()?.read(|context| {
                let square = at().and_then(|at| context.position.board().at_site(at));
                Ok(square_value(context.position, square))
            })
        },
    );
    engine.define(
        "Position.line(from: Square, through: Square) -> array",
        "The squares from the second one onward to the edge, going away from the first.",
        r#"pos.line("c1", "d2")"#,
        |a| {
            let (from, through): (Coord, Coord) = (a.take()?, a.take()?);
            a.pos()?.read(|context| {
                let board = context.position.board();
                let (from, through) = (board.locate(from)?, board.locate(through)?);
                Ok(square_list(context, board.onward(from, through)))
            })
        },
    );
}

fn on_square(a: &mut Args<'_, '_>, give: fn(&Context<'_>, Square) -> Dynamic) -> Result<Dynamic> {
    let at: Coord = a.take()?;
    a.pos()?.read(|context| Ok(give(context, context.position.board().locate(at)?)))
}

fn register_pieces(engine: &mut Engine) {
    engine.define(
        "Position.is_empty(square: Square) -> bool",
        "Whether a square has no piece, nothing buried and no hole.",
        r#"pos.is_empty("e4")"#,
        |a| on_square(a, |context, square| context.position.is_open(square).into()),
    );
    engine.define(
        "Position.is_home(square: Square) -> bool",
        "Whether the piece on a square may have started the game there: its army has its kind there or nowhere, or a set-up rule rearranges the armies.",
        r#"pos.is_home("e1")"#,
        |a| on_square(a, |context, square| context.position.is_home(square).into()),
    );
    engine.define(
        "Position.hand -> array",
        "The letter of each piece in the side's hand.",
        "pos.hand",
        |a| {
            a.pos()?.read(|context| {
                let held = context.position.hand(context.side);
                Ok(Dynamic::from_array(
                    held.flat_map(|(kind, count)| (0..count).map(move |_| letter(Some(kind))))
                        .collect(),
                ))
            })
        },
    );
    engine.define(
        "Position.piece(square: Square) -> Piece",
        "The piece on top of a square.",
        r#"pos.piece("e1")"#,
        |a| {
            on_square(a, |context, square| {
                piece_value(context.position, context.position.piece(square))
            })
        },
    );
    engine.define(
        "Position.buried(square: Square) -> array",
        "The pieces buried on a square, lowest first.",
        r#"pos.buried("e4")"#,
        |a| {
            on_square(a, |context, square| {
                piece_list(context.position, context.position.buried(square).to_vec())
            })
        },
    );
    RECALLED.iter().for_each(|it| engine.define(it.signature, it.about, it.example, it.body));
}

/// A property that tells of the latest action, and that no description stands for.
pub struct Recalled {
    signature: &'static str,
    about: &'static str,
    example: &'static str,
    body: Body,
}

impl Recalled {
    pub fn name(&self) -> &'static str {
        self.example.trim_start_matches("pos.")
    }
}

pub const RECALLED: [Recalled; 3] = [
    Recalled {
        signature: "Position.victim -> Piece",
        about: "The piece that the latest action captured, or the first of several.",
        example: "pos.victim",
        body: |a| recall(a, |position| piece_value(position, victims(position).next())),
    },
    Recalled {
        signature: "Position.victims -> array",
        about: "All the pieces that the latest action captured.",
        example: "pos.victims",
        body: |a| recall(a, |position| piece_list(position, victims(position))),
    },
    Recalled {
        signature: "Position.taken -> array",
        about: "All the pieces that the latest action has taken off the board.",
        example: "pos.taken",
        body: |a| recall(a, |position| piece_list(position, position.effects().taken.clone())),
    },
];

fn victims(position: &Position) -> impl Iterator<Item = Piece> {
    position.effects().victims.iter().map(|(_, piece)| piece.clone())
}

/// Reads something from which a closure could tell which side has just acted.
fn recall(a: &Args<'_, '_>, give: fn(&Position) -> Dynamic) -> Result<Dynamic> {
    let pos = a.pos()?;
    pos.inquiry.iter().for_each(|inquiry| inquiry.note_pick());
    pos.read(|context| Ok(give(context.position)))
}

fn legal_actions(context: &Context<'_>) -> Result<Vec<ActionValue>> {
    let mut actions = Vec::new();
    if context.position.may_act(context.side) {
        context.any_legal(|context| {
            actions.extend(ActionValue::of(context));
            sandbox::charge(ACTION_STEPS).map(|()| false)
        })?;
    }
    Ok(actions)
}

fn after(a: &mut Args<'_, '_>) -> Result<Dynamic> {
    let action: Dynamic = a.take()?;
    let stage = if a.left() > 0 { Some(Stage::of_action(&a.take::<String>()?)?) } else { None };
    a.pos()?.read(|context| {
        let null_move = context.position.null_move().filter(|_| action.to_string() == NULL_MOVE);
        let action = if let Some(null_move) = null_move {
            ActionValue::of(&context.considering(null_move, None))
                .expect("the context has an action")
        } else if action.is_string() {
            let (id, legal) = (action.to_string(), legal_actions(context)?);
            let unknown = || Fault::unknown("legal action", &id, legal.iter().map(ActionValue::id));
            legal.iter().find(|action| action.id() == id).ok_or_else(unknown)?.clone()
        } else {
            a.convert(action)?
        };
        sandbox::charge(ACTION_STEPS)?;
        let considered =
            context.considering(action.for_use_in(context.position)?, action.details.as_ref());
        considered.look_ahead(stage, |after| {
            Ok(PositionHandle::new(after.position.clone(), context.side).into())
        })
    })
}

fn register_actions(engine: &mut Engine) {
    engine.define(
        "Position.actions() -> array",
        "The side's legal actions: none unless it is to act.",
        "pos.actions().len()",
        |a| {
            Ok(Dynamic::from_array(
                a.pos()?.read(legal_actions)?.into_iter().map(Dynamic::from).collect(),
            ))
        },
    );
    engine.define(
        "Position.cycle() -> array",
        "The actions played since this position first stood, without their choices. Playing them with `pos.after` leads back to it.",
        "pos.cycle().len()",
        |a| {
            a.pos()?.read(|context| {
                let actions = context.position.cycle();
                sandbox::charge(ACTION_STEPS * actions.len() as u64)?;
                let values = actions.into_iter().filter_map(|it| ActionValue::of(&context.considering(it, None)));
                Ok(Dynamic::from_array(values.map(Dynamic::from).collect()))
            })
        },
    );
    engine.define(
        "Position.after(action: Action | string) -> Position
         Position.after(action: Action | string, stage: string) -> Position",
        "Looks ahead: a copy of the position, for the same side, at the next decision or once the action has passed a stage. \
         The id \"--\" is a null move, which shows what the side that has just moved threatens.",
        r#"pos.after("e2e4").opponent.actions().len()"#,
        after,
    );
}
