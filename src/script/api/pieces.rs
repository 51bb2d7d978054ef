//! Declaring kinds of piece.

use rhai::{Dynamic, Engine};

use super::actions::{ACTION_KEYS, read_action_rule};
use super::args::Args;
use super::define::Define;
use super::equipment::look;
use super::values::{KindValue, letter};
use crate::game::{Class, Field, PieceType, Role};
use crate::kernel::{
    ActionRule, Body, Condition, Edit, Fault, Kind, Kinds, Mover, Name, Number, Place, Point,
    Region, Result,
};
use crate::notation::betza::{self, Moves};
use crate::notation::fairy;
use crate::script::GameHandle;
use crate::script::load::Draft;

/// The mark of a piece that has come to a square where its kind starts.
const HAS_MOVED: &str = "has_moved";
/// The link by which `lib/orthodox` ties the squares that a long step has passed to its piece.
const PASSED: &str = "passed";

/// The names of the rules that Betza's `i` and `e` add for a piece. One that takes en passant can be
/// taken so too, which is why its first move joins the library's group.
fn extra_rules(piece: &str) -> [String; 4] {
    [
        format!("{piece}: first move"),
        format!("long step: {piece}"),
        format!("en passant: {piece}"),
        format!("{piece}: has moved"),
    ]
}

fn piece(a: &mut Args<'_, '_>) -> Result<Dynamic> {
    let (kind, name): (Kind, String) = (a.take()?, a.take()?);
    let has_gait = a.left() > 0 && !a.next_is(Dynamic::is_map);
    let given: Option<Moves> = if has_gait { Some(a.take()?) } else { None };
    let mut settings =
        a.options(&[ACTION_KEYS, &["glyph", "value", "unlettered", "other_letters"]].concat())?;
    let moves = given.map_or_else(|| from_catalogue(&name), Ok)?;
    let old = GameHandle.read(|game| Ok(game.piece(kind).ok().cloned()))?;
    let (unlettered, other_letters) =
        old.as_ref().map_or((false, Kinds::NONE), |old| (old.unlettered, old.other_letters));
    let piece = PieceType {
        kind,
        name: name.clone(),
        place: a.place(),
        gait: moves.gait.clone(),
        glyph: settings.get("glyph", a)?,
        pictures: Vec::new(),
        value: settings.get("value", a)?,
        unlettered: settings.get("unlettered", a)?.unwrap_or(unlettered),
        id_suffix: if kind.has_plus() { "+".into() } else { kind.small_letter() },
        other_letters: settings.get("other_letters", a)?.unwrap_or(other_letters),
    };
    let plain =
        ActionRule { gait: Some(moves.gait.clone()), ..ActionRule::new(Mover::Own, kind.into()) };
    let action_rule = read_action_rule(plain, settings, a)?;
    a.edit(|game| {
        // Only the rules that were declared along with the old piece go with it.
        if let Some(old) = old {
            game.remove_rules(|rule| {
                rule.place == old.place && extra_rules(&old.name).contains(&rule.name)
            });
        }
        game.add_piece(piece, action_rule.clone())?;
        declare_extra_rules(game, &name, moves, &action_rule, a.place())
    })
    .map(|_| Dynamic::from(KindValue(kind)))
}

fn from_catalogue(name: &str) -> Result<Moves> {
    let entry = fairy::find(name).map_err(|fault| match betza::parse(name) {
        Ok(_) => fault.with_help(format!("give a name before the gait, as in `game.piece(\"X\", \"a name\", \"{name}\")`")),
        Err(_) => fault.with_note("for a piece of your own, give its gait after its name: `game.piece(\"A\", \"archer\", \"BN\")`"),
    })?;
    betza::parse(&entry.betza)
}

/// Declares a piece's first move and its capture en passant, with the settings of its plain moves.
fn declare_extra_rules(
    game: &mut Draft,
    piece: &str,
    moves: Moves,
    plain: &ActionRule,
    place: Option<Place>,
) -> Result<()> {
    let [first_move, long_step, en_passant, has_moved] = extra_rules(piece);
    let marked = |name| Region::Marked(Name::new(name));
    let takes_en_passant = !moves.en_passant.paths.is_empty();
    if !moves.initial.paths.is_empty() {
        // A piece that stands anywhere but at home has moved, so only one at home needs the mark.
        game.add_field(Field {
            name: HAS_MOVED.into(),
            place: place.clone(),
            class: Class::PieceMark { max: 1 },
            per_side: false,
            role: Role::State,
            places: 1,
            is_secret: false,
            symbol: None,
            label: None,
            notation: None,
        })?;
        let arrived = Region::Moved.and(Region::Kinds(plain.pieces)).and(Region::Home);
        let edit = Edit::Mark(Name::new(HAS_MOVED), arrived, Number::Constant(1));
        game.declare(
            &has_moved,
            place.clone(),
            Body::Trigger { event: "after".into(), when: Condition::ALWAYS, edit },
        )?;
        game.describe(
            &has_moved,
            &format!("a {piece} that has moved has lost its first move, wherever it stands"),
        )?;
        let from = plain.from.clone().and(Region::Home).and(Region::Not(marked(HAS_MOVED).into()));
        let rule = ActionRule { gait: Some(moves.initial), from, ..plain.clone() };
        game.declare(
            if takes_en_passant { &long_step } else { &first_move },
            place.clone(),
            Body::Action(rule.into()),
        )?;
    }
    if takes_en_passant {
        if !game.has_rule("en passant: chance") {
            return Err(Fault::new("`e` (en passant) needs the library's rules for it")
                .with_help("extend chess, or call `orthodox::pawns(game, #{})` before this"));
        }
        let runner = Region::Linked(Name::new(PASSED), Region::Point(Point::Target).into());
        let rule = ActionRule {
            gait: Some(moves.en_passant),
            to: Some(plain.to.iter().cloned().fold(marked(PASSED), Region::and)),
            takes: Some(runner.and(Region::Enemy)),
            when: Condition::Any(marked(PASSED)).and(plain.when.clone()),
            attacks: Some(false),
            ..plain.clone()
        };
        game.declare(&en_passant, place, Body::Action(rule.into()))?;
    }
    Ok(())
}

pub fn register(engine: &mut Engine) {
    engine.define(
        "Game.piece(letter: string, name: string) -> Kind
         Game.piece(letter: string, name: string, settings: map) -> Kind
         Game.piece(letter: string, name: string, gait: Gait) -> Kind
         Game.piece(letter: string, name: string, gait: Gait, settings: map) -> Kind",
        "Declares a kind of piece, or replaces the one with this letter: `A` to `Z`, with a `+` before it or a `'` after it if you need more. \
         Without a gait, the name is looked up in the catalogue that `heterodox pieces` lists. Its moves are a rule \
         of its name, and take the settings of `game.action`, but for `piece`, `gait` and `mover`. Further settings: `glyph`, a piece's name or a few characters \
         to draw it with; `value`, a hint for the engine, with 100 for a pawn; `unlettered`, which leaves its letter out of SAN; \
         and `other_letters`, which FEN and SAN read for it too. A kind that replaces another keeps those last two.",
        r#"game.piece("Q", "griffon");
game.piece("N", "sprinter", "NN", #{ value: 500 });"#,
        piece,
    );
    engine.define(
        "Game.picture(letter: string, image: string)
         Game.picture(letter: string, image: string, side: string)",
        "Draws a kind with a picture of your own: an `.svg` or `.png` file in the script's folder, or a `data:` URL in base 64, \
         of up to 128 KiB. Without a side, it stands on a disc of its owner's colour.",
        r#"game.picture("Q", "data:image/svg+xml;base64,PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciLz4=");"#,
        |a| {
            let (kind, image): (Kind, String) = (a.take()?, a.take()?);
            let side = if a.left() > 0 { Some(a.take()?) } else { None };
            let url = GameHandle.picture(&image)?;
            a.edit(|game| game.set_picture(kind, side, &url))
        },
    );
    engine.define(
        "Game.remove_piece(letter: string)",
        "Takes a kind out of the game, and out of the rules that name it.",
        r#"game.remove_piece("Q");
game.armies(["RNB.KBNR", "PPPPPPPP"]);"#,
        |a| {
            let kind = a.take()?;
            a.edit(|game| game.remove_piece(kind))
        },
    );
    engine.define(
        "Game.pieces -> array",
        "The letters of the kinds declared so far.",
        "let kinds = game.pieces.len();",
        |_| {
            look(|game| {
                Ok(Dynamic::from_array(
                    game.pieces().iter().map(|piece| letter(Some(piece.kind))).collect(),
                ))
            })
        },
    );
    engine.define(
        "Game.royals -> array",
        "The letters of the kinds that can be in check.",
        "let kings = own(game.royals);",
        |_| {
            look(|game| {
                Ok(Dynamic::from_array(game.royal_kinds().iter().map(Some).map(letter).collect()))
            })
        },
    );
    engine.define(
        "Game.name_of(letter: string) -> string",
        "A kind's name.",
        r#"let name = game.name_of("N");"#,
        |a| {
            let kind = a.take()?;
            look(|game| Ok(game.piece(kind)?.name.clone().into()))
        },
    );
    engine.define(
        "Game.gait_of(letter: string) -> Gait",
        "The gait with which a kind was declared, without a first move or a capture en passant.",
        r#"game.piece("Q", "amazon", game.gait_of("Q") + "N");"#,
        |a| {
            let kind = a.take()?;
            look(|game| Ok(Dynamic::from(Moves::from(game.piece(kind)?.gait.clone()))))
        },
    );
}
