//! The functions with which scripts build on one another.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, Engine, FnPtr, INT, Map, NativeCallContext};

use super::state::{GameHandle, Loading, Step, update, with};
use crate::kernel::{Fault, Result};
use crate::script::language::Document;
use crate::script::link::{Closure, place};
use crate::script::sandbox::{self, Raised, raise};
use crate::script::source::catalog::Kind;
use crate::script::source::{GameOption, Script, Spec, Value, header};

pub fn register(engine: &mut Engine) {
    engine.topic(
        "Scripts, options and modifiers",
        "A game is a base and any modifiers. The base runs first, with the scripts that it extends. \
         The modifiers follow in order of name, each once.",
    );
    engine.kind::<GameHandle>(
        "Game",
        "The rules that are being declared. `game` is there in every script and function.",
    );
    #[expect(deprecated, reason = "Rhai marks its less stable API so; the version is pinned")]
    engine.on_var(|name, index, _| {
        Ok((index == 0 && name == "game").then(|| Dynamic::from(GameHandle)))
    });
    register_extend(engine);
    register_option(engine);
    register_modifiers(engine);
}

fn register_extend(engine: &mut Engine) {
    engine
        .document(
            "Game.extend(parent: string)
             Game.extend(parent: string, presets: map)",
            "Starts from the rules of another game: a built-in name or a `.rhai` file in this script's \
             folder, with any modifiers. `presets` gives its options new defaults. It comes before \
             any other change to the rules.",
            r#"game.extend("chess+atomic", #{ pawns_immune: false });"#,
        )
        .is(|ctx: NativeCallContext, _: GameHandle, parent: &str| extend(&ctx, parent, &Map::new()).map_err(raise))
        .is(|ctx: NativeCallContext, _: GameHandle, parent: &str, presets: Map| {
            extend(&ctx, parent, &presets).map_err(raise)
        });
    engine
        .document(
            "Game.is_extended() -> bool",
            "Whether the running script is the parent of another, for a rule that children should not inherit.",
            r#"if !game.is_extended() { game.draw("bare kings", count(occupied()) == 2); }"#,
        )
        .is(|_: GameHandle| {
            let unpacked = |script: &&Script| !header::is_packed(&script.text);
            with(|state| Ok(state.running.iter().filter(unpacked).count() > 1)).map_err(raise)
        });
    engine
        .document(
            "Game.finally(work: closure)",
            "Runs `work` after the base and every modifier have run, when the board and the pieces are known.",
            r#"game.finally(|| print(`modified: ${game.is_modified()}`));"#,
        )
        .is(|ctx: NativeCallContext, _: GameHandle, work: FnPtr| -> Raised<()> {
            let closure = Closure::new(&ctx, work).map_err(raise)?;
            update(|state| state.defer(closure)).map_err(raise)
        });
}

/// The running script, or an error if it cannot call `game.extend` at this point.
fn extending_script(state: &Loading) -> Result<Script> {
    let no_variant = |help| ("only the script of a variant can extend a game", help);
    let (cause, help) = match (state.step, state.running.last()) {
        (Step::Base, Some(_)) if state.extensions >= state.running.len() => (
            "this script has extended a game already",
            "a script has one parent, to which it can add modifiers: `chess+atomic`",
        ),
        (Step::Base, Some(_)) if state.is_changed => (
            "`game.extend` would overwrite the rules that were declared before it",
            "move it to the top of the script",
        ),
        (Step::Base, Some(script)) => return Ok(script.clone()),
        (Step::Prompt, _) => no_variant("at the prompt, write `load NAME`"),
        (Step::Deferred, _) => {
            no_variant("move this out of `game.finally`, to the top of the script")
        }
        _ => no_variant("a modifier goes on top of whatever game it is given"),
    };
    Err(Fault::new(cause).with_help(help))
}

fn extend(ctx: &NativeCallContext, parent: &str, presets: &Map) -> Result<()> {
    let mut modifiers = Vec::new();
    let parent = with(|state| {
        let child = extending_script(state)?;
        state.extensions += 1;
        let spec = Spec::from_names(parent, |path| child.has(path))?;
        for name in &spec.modifiers {
            let modifier = state.files.related(Kind::Modifier, name, &child)?;
            modifiers.push(modifier.name.clone());
            state.add_modifier(
                modifier,
                state.lineage.is_empty() && header::is_packed(&child.text),
            )?;
        }
        for (name, value) in presets {
            state.options.preset(name, &Value::from_script(value)?, place(ctx));
        }
        state.files.related(Kind::Variant, &spec.base, &child)
    })?;
    super::run_base(&parent)?;
    GameHandle.edit(|game| {
        modifiers.iter().for_each(|name| game.await_modifier(name));
        Ok(())
    })
}

fn register_option(engine: &mut Engine) {
    engine
        .document(
            "Game.option(name: string, usual: bool | int | string, help: string) -> bool | int | string
             Game.option(name: string, choices: array, help: string) -> int | string
             Game.option(name: string, usual: int, range: range, help: string) -> int",
            "Declares an option and gives its value, which `--set NAME=VALUE` chooses. It has the type \
             of its default, `usual`. Of `choices`, the first is the default.",
            r#"let checks = game.option("checks", 3, 1..=9, "How many checks win");
let hill = game.option("hill", ["centre", "corners"], "Where a king wins");"#,
        )
        .is(|_: GameHandle, name: &str, default: Dynamic, help: &str| option(name, default, None, help))
        .is(|_: GameHandle, name: &str, default: INT, range: RangeInclusive<INT>, help: &str| {
            option(name, default.into(), Some(range), help)
        })
        .is(|_: GameHandle, name: &str, default: INT, range: Range<INT>, help: &str| {
            option(name, default.into(), Some(range.start..=range.end.saturating_sub(1)), help)
        });
}

fn option(
    name: &str,
    default: Dynamic,
    range: Option<RangeInclusive<INT>>,
    help: &str,
) -> Raised<Dynamic> {
    sandbox::weigh(&default).map_err(raise)?;
    let declared = with(|state| {
        let script = state.running.last().ok_or_else(|| {
            Fault::new("an option cannot be declared here")
                .with_help("declare it at the top of a script")
        })?;
        let (default, choices) = match default.try_cast_result::<Array>() {
            Ok(choices) => {
                let choices = choices.iter().map(Value::from_script).collect::<Result<Vec<_>>>()?;
                let first = choices
                    .first()
                    .ok_or_else(|| Fault::new("this option has nothing to choose from"))?;
                (first.clone(), choices)
            }
            Err(default) => (Value::from_script(&default)?, Vec::new()),
        };
        let option = GameOption {
            name: name.into(),
            script: script.name.clone(),
            help: help.into(),
            value: default.clone(),
            declared: default.clone(),
            default,
            choices,
            range,
        };
        let value = state.options.declare(option, state.step == Step::Modifiers)?;
        value.inspect_err(|fault| state.setting_fault = Some(fault.clone()))
    });
    declared.map(Value::into_script).map_err(raise)
}

fn register_modifiers(engine: &mut Engine) {
    engine
        .document(
            "Game.needs(rule: string, reason: string)",
            "Refuses to load, for this reason, unless the base has a rule of this name.",
            r#"game.needs("checkmate", "there must be a king to mate");"#,
        )
        .is(|_: GameHandle, rule: &str, reason: &str| {
            with(|state| if state.offers_rule(rule) { Ok(()) } else { Err(state.refuse(reason)) })
                .map_err(raise)
        });
    engine
        .document(
            "Game.refuse(reason: string)",
            "Stops loading because this combination of scripts or options makes no sense.",
            r#"if game.has_modifier("kungfu") { game.refuse("there are no turns to count"); }"#,
        )
        .is(|_: GameHandle, reason: &str| -> Raised<()> {
            with(|state| Err(state.refuse(reason))).map_err(raise)
        });
    engine
        .document(
            "Game.has_modifier(name: string) -> bool",
            "Whether the game has this modifier, be it one that has run or one that is still to run.",
            r#"let boards = if game.has_modifier("alice") { 2 } else { 1 };"#,
        )
        .is(|_: GameHandle, name: &str| {
            with(|state| Ok(state.has_modifier(name.trim_start_matches('+')))).map_err(raise)
        });
    engine
        .document(
            "Game.is_modified() -> bool",
            "Whether any modifier has been put on top of the game. Those that `extend` names do not count.",
            "let plain = !game.is_modified();",
        )
        .is(|_: GameHandle| with(|state| Ok(state.is_modified())).map_err(raise));
}
