//! Declaring what players can do.

use std::sync::Arc;

use rhai::{Dynamic, Engine};

use super::args::{Args, FromScript};
use super::convert::Letters;
use super::define::Define;
use super::hooks;
use super::options::Options;
use super::rules::declare;
use crate::game::check_tag;
use crate::kernel::{
    ActionRule, Body, Chain, Condition, Fault, Hook, Kind, Kinds, Mover, Point, Result, Transform,
    Uses,
};
use crate::script::Document;

/// The settings of every action, whoever moves and however.
pub const ACTION_KEYS: &[&str] = &[
    "from",
    "to",
    "onto",
    "chain",
    "merge",
    "onward",
    "partner",
    "takes",
    "also_takes",
    "choices",
    "amount",
    "when",
    "effect",
    "tag",
    "san",
    "attacks",
    "phase",
];

type Choices = Hook<Vec<Arc<str>>>;

fn texts(list: Dynamic) -> Result<Vec<Arc<str>>> {
    let text = |item: Dynamic| {
        if item.is_int() { Ok(item.to_string()) } else { hooks::plain::<String>(item) }
    };
    hooks::plain::<Vec<Dynamic>>(list)?.into_iter().map(|item| Ok(text(item)?.into())).collect()
}

fn checked(choices: Vec<Arc<str>>) -> Result<Vec<Arc<str>>> {
    choices.iter().try_for_each(|choice| check_tag(choice)).map(|()| choices)
}

impl FromScript for Choices {
    fn from_script(value: Dynamic, args: &mut Args<'_, '_>) -> Result<Self> {
        if value.is_fnptr() {
            return hooks::query(args.convert(value)?, |list, _| checked(texts(list)?));
        }
        let texts = texts(value)?;
        Ok(Self::question(Uses::default(), move |_| checked(texts.clone())))
    }
}

pub fn read_action_rule(
    action_rule: ActionRule,
    mut settings: Options,
    a: &mut Args<'_, '_>,
) -> Result<ActionRule> {
    let chain = settings.word("chain", &[("may", Chain::May), ("must", Chain::Must)], a)?;
    let (merges_chains, onward) = (settings.flag("merge", a)?, settings.get("onward", a)?);
    if chain.is_some() && onward.is_some() {
        return Err(Fault::new(
            "after a capture, a piece has a `chain` or goes `onward`, but not both",
        ));
    }
    if chain.is_none() && merges_chains {
        return Err(Fault::new("`merge` needs a `chain`"));
    }
    Ok(ActionRule {
        from: settings.get("from", a)?.unwrap_or(action_rule.from),
        to: settings.get("to", a)?,
        onto: settings.get("onto", a)?,
        partner: settings.get("partner", a)?,
        chain: chain.or(onward.is_some().then_some(Chain::Must)),
        merges_chains,
        onward,
        takes: settings.get("takes", a)?,
        also_takes: settings.get("also_takes", a)?,
        choices: settings.get("choices", a)?,
        takes_amount: settings.flag("amount", a)?,
        when: settings.get("when", a)?.unwrap_or(action_rule.when),
        effect: settings.get("effect", a)?,
        tag: settings.get("tag", a)?.or(action_rule.tag),
        san: settings.get("san", a)?,
        attacks: settings.get("attacks", a)?,
        phase: settings.get("phase", a)?.unwrap_or(action_rule.phase),
        ..action_rule
    })
}

fn action(a: &mut Args<'_, '_>, kind: Option<Kind>) -> Result<Dynamic> {
    declare(a, |a, name| {
        let mut settings = a.options(&[&["piece", "gait", "mover"], ACTION_KEYS].concat())?;
        let pieces = settings.get("piece", a)?.or(kind.map(Kinds::from));
        let has_piece = pieces.is_some() || settings.has("gait") || settings.has("from");
        let movers = [
            ("own", Mover::Own),
            ("enemy", Mover::Enemy),
            ("neutral", Mover::Neutral),
            ("clock", Mover::Clock),
        ];
        let mover = settings.word("mover", &movers, a)?.unwrap_or(if has_piece {
            Mover::Own
        } else {
            Mover::Player
        });
        let has_target = ["gait", "to", "onto"].iter().any(|key| settings.has(key));
        let action_rule = ActionRule {
            gait: settings.get("gait", a)?,
            tag: (!has_target).then(|| name.replace(": ", "-").replace(' ', "-")),
            ..ActionRule::new(mover, pieces.unwrap_or(Kinds::ALL))
        };
        Ok(Body::Action(read_action_rule(action_rule, settings, a)?.into()))
    })
}

pub fn register(engine: &mut Engine) {
    engine.topic(
        "Actions",
        "Every rule has a name. Declaring a name again replaces that rule, and `castling: short` belongs to the group \
         `castling`. Where two rules offer the same plain move, it is listed once.",
    );
    engine.define(
        "Game.action(name: string, settings: map)",
        "Offers an action. Its parts are worked out in this order, and each region can use the squares before it.\n\n\
         | Setting | Meaning |\n|---|---|\n\
         | `piece` | the letters of the kinds that can take it; all if only `gait` or `from` is given, and with none of the three no piece acts |\n\
         | `mover` | whose piece: `own` (default), `enemy` or `neutral`; or `clock` for the passing of time, which no other rule touches |\n\
         | `phase` | the phase in which it is offered; default `move` |\n\
         | `from` | the region that the piece must stand in |\n\
         | `gait` | how it reaches its target |\n\
         | `to` | the region that the target must be in; with no gait, each empty or enemy square of it is a target |\n\
         | `onto` | as `to`, but whatever stands there, and it is no capture |\n\
         | `chain` | after a capture, the piece `\"may\"` or `\"must\"` go on capturing by its gait, all in one action such as `c3e5g7` |\n\
         | `merge` | `true` if chains with the same start, end and victims are one action |\n\
         | `onward` | a region; after a capture on `target()`, the piece must go on to an empty square of it. The square that it left counts as empty |\n\
         | `partner` | a region; there is an action for each of its squares |\n\
         | `takes` | a region; it captures every piece there, and is offered only if there is one |\n\
         | `also_takes` | as `takes`, but it is offered even if there is none |\n\
         | `choices` | a list of words or a closure that gives one; there is an action for each |\n\
         | `amount` | `true` if the player adds a number, as in `wait:20` |\n\
         | `when` | a condition |\n\
         | `effect` | what happens, in place of capturing and moving |\n\
         | `tag` | added to its id, as in `c1d2:push`; `{partner}` stands for that square. With no target, the default is its name |\n\
         | `san` | its own spelling in SAN; one that begins with a colon, such as `:bury`, is added to the usual one |\n\
         | `attacks` | whether it gives check; by default it does if it could capture |",
        r#"game.action("swap", #{
    piece: "K", gait: "K", onto: own("P"), tag: "swap",
    effect: move([origin(), target()], [target(), origin()]),
});"#,
        |a| action(a, None),
    );
    engine.define(
        "Kind.action(name: string, settings: map)",
        "As `game.action`, for this kind.",
        r#"let archer = game.piece("B", "archer", "mB");
archer.action("shoot", #{ gait: "cB2", effect: remove(target()) });"#,
        |a| {
            let kind = a.take()?;
            action(a, Some(kind))
        },
    );
    engine.define(
        "Game.drop(name: string)
         Game.drop(name: string, settings: map)",
        "Lets a player put a piece from the hand on an empty square. It takes the settings of `game.action`, but for `gait` and `mover`.",
        r#"game.hands("reserve");
game.on("ready", "reserve", |pos| pos.add_to_hand("N"));
game.drop("reinforce", #{ piece: "N", to: own_half() });"#,
        |a| {
            declare(a, |a, _| {
                let mut settings = a.options(&[&["piece"], &ACTION_KEYS[1..]].concat())?;
                let action_rule = ActionRule::new(Mover::Hand, settings.get("piece", a)?.unwrap_or(Kinds::ALL));
                Ok(Body::Action(read_action_rule(action_rule, settings, a)?.into()))
            })
        },
    );
    engine.define(
        "Game.transform(name: string, settings: map)",
        "Has a `piece` change `into` one of these letters as it moves. It `may` do so where that condition holds, and \
         `must` where that one does. It applies to a side's own moves, and to other actions if a condition asks for them \
         with `dropping` or `using`.",
        r#"game.transform("knighthood", #{ piece: "N", into: "BR", may: to(rank(-1)) });"#,
        |a| {
            declare(a, |a, _| {
                let mut settings = a.options(&["piece", "into", "may", "must"])?;
                if !settings.has("may") && !settings.has("must") {
                    return Err(Fault::new("this does not say when the piece changes").with_help("add `may` or `must`"));
                }
                Ok(Body::Transform(Transform {
 action_rules: Vec::new(),
                    pieces: settings.need("piece", a)?,
                    into: settings.need::<Letters>("into", a)?.0,
                    may: settings.get("may", a)?.unwrap_or(Condition::Constant(false)),
                    must: settings.get("must", a)?.unwrap_or(Condition::Constant(false)),
                }))
            })
        },
    );
    engine.define(
        "Game.variation(tag: string, when: Condition)",
        "Offers each action of this sort a second time, with the tag. Other rules tell the two apart by `varied`.",
        r#"game.variation("kamikaze", capturing() & moving("N"));
game.on("aftermath", "blast", varied("kamikaze"), remove(target() | target().around() & enemy("P")));"#,
        |a| declare(a, |a, tag| Ok(Body::Variation { tag: tag.into(), when: a.take()? })),
    );
    engine.define(
        "Game.forbid(name: string, when: Condition)",
        "Makes every action of this sort illegal. It does not change what is attacked.",
        r#"game.forbid("no retreat", moving("Q") & to(rank(1)));"#,
        |a| declare(a, |a, _| Ok(Body::Forbid(a.take()?))),
    );
    engine.define(
        "Game.compel(name: string, when: Condition)
         Game.compel(name: string, when: Condition, score: Number)",
        "While an action of this sort is legal, no other is. With a score, only those of them that score most are.",
        r#"game.compel("majority capture", capturing(), count(victim()));"#,
        |a| declare(a, |a, _| Ok(Body::Compel(a.take()?, (a.left() > 0).then(|| a.take()).transpose()?))),
    );
    engine.define(
        "Game.freeze(name: string, pieces: Region)",
        "The side's pieces in this region can neither act nor give check.",
        r#"game.freeze("frost", enemy("N").around());"#,
        |a| {
            declare(a, |a, _| {
                Ok(Body::Except { rule: None, when: Condition::At(Point::Origin, a.take()?) })
            })
        },
    );
    engine.define(
        "Game.instead(name: string, when: Condition, effect: Edit)",
        "Changes what happens when an action of this sort has no `effect` of its own.",
        r#"game.instead("rifle", capturing(), remove(victim()));"#,
        |a| declare(a, |a, _| Ok(Body::Instead { when: a.take()?, edit: a.take()? })),
    );
}
