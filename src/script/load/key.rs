//! The key that tells one game from another, as `docs/formats.md` specifies it.
//!
//! It is made from what the user wrote and chose, never from the compiled rules. So it covers all
//! that a closure can capture, and stays the same when the kernel or a built-in script is rewritten.

use rhai::{Engine, Token};
use sha2::{Digest, Sha256};

use super::state::Loading;
use crate::script::language;
use crate::script::source::{GameOption, Script, header};

/// The SHA-256 of the game's [`description`], in hexadecimal.
pub(super) fn key(state: &Loading, options: &[GameOption]) -> String {
    Sha256::digest(description(state, options)).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn description(state: &Loading, options: &[GameOption]) -> String {
    let base = state.lineage.first().filter(|base| base.built_in);
    let mut lines = Vec::from_iter(base.map(|base| format!("base {}", base.name)));
    let modifiers = state.modifiers.iter().filter(|modifier| modifier.is_named);
    lines.extend(modifiers.map(|modifier| format!("modifier {}", quoted(&modifier.script.name))));

    let mut options: Vec<_> = options.iter().filter(|it| it.value != it.declared).collect();
    options.sort_by_key(|option| &option.name);
    let setting = |it: &GameOption| format!("option {} {}", it.name, quoted(&it.value.to_string()));
    lines.extend(options.into_iter().map(setting));

    let program = state.linker.program();
    for script in state.linker.scripts().iter().filter(|script| !script.is_built_in()) {
        let tokens = tokens(&program.language().engine, &script.text);
        if !is_wrapper(script, &tokens) {
            lines.push(format!("script {}", tokens.join(" ")));
        }
    }
    lines.join("\n") + "\n"
}

/// Whether this is the one statement that `pack` puts on top of a game's own scripts.
fn is_wrapper(script: &Script, tokens: &[String]) -> bool {
    header::is_packed(&script.text)
        && tokens.iter().take(3).eq(["game", ".", "extend"])
        && tokens.iter().position(|token| token == ";") == Some(tokens.len() - 1)
}

/// A script's tokens, each as the description spells it.
fn tokens(engine: &Engine, text: &str) -> Vec<String> {
    let spell = |(token, _)| match token {
        Token::Unit => "( )".into(),
        Token::StringConstant(text) => quoted(&text),
        Token::InterpolatedString(text) => quoted(&text) + " $",
        Token::CharConstant(letter) => format!("'{letter}'"),
        other => other.to_string(),
    };
    language::tokens(engine, text).into_iter().map(spell).collect()
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::fs;

    use crate::script::catalog::{self, Kind};
    use crate::script::{Console, Spec, Variant};

    const MARCH: &str = r#"//! March: a king wins by going far.
import "ranks" as ranks;
game.extend("chess");
let far = game.option("far", 5, "The rank on which a king wins");
game.win("march", |pos| pos.count(own("K") & rank(far + ranks::extra())) > 0);
"#;
    const RANKS: &str = "fn extra() { 0 }";

    fn load(spec: &str, files: &[(&str, &str)]) -> Variant {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let spec = spec.replace("./", &format!("{}/", folder.path().display()));
        Variant::load(&spec.parse().unwrap()).unwrap()
    }

    fn key(variant: &Variant) -> String {
        variant.rules.key().unwrap().into()
    }

    fn march(rest: &str, script: &str, ranks: &str) -> Variant {
        let files = [("g.rhai", script), ("ranks.rhai", ranks), ("one.rhai", ""), ("two.rhai", "")];
        load(&format!("./g.rhai{rest}"), &files)
    }

    /// Each is what `sha256sum` gives for the text that `docs/formats.md` specifies. Files that users
    /// have stored bear such names, so these never change.
    #[test]
    fn the_key_is_as_specified() {
        assert_eq!(
            key(&load("chess", &[])),
            "3106e7f7f53a6b9ee3cf4ec1a507dcb60ea847b449910d64fca9b5bc51f6c349"
        );
        assert_eq!(
            key(&march("+atomic --set far=8", MARCH, RANKS)),
            "770e00b54626fe5e3473e5a00ae982f41a4bd87bbe1cae38470377c9f58fc57c"
        );
        let script = "game.extend(\"chess\"); let a = [0x10, -1, 0.5, 'c', `x ${1 - 2} \"y\"`];";
        assert_eq!(
            key(&load("./g.rhai", &[("g.rhai", script)])),
            "fb664a7abfbf57a3704758350e6b7fbca0de0f10065f4da0f2a81b71711940c9"
        );
    }

    #[test]
    fn comments_layout_titles_and_file_names_leave_the_key_alone() {
        let usual = key(&march("", MARCH, RANKS));
        for script in [
            MARCH.replace("March: a king", "Trek: the king"),
            MARCH.replace(";\n", "; // Why \"not\"?\r\n\n\t"),
            MARCH.replace("let far = ", "/// Far.\nlet /* so /* very */ */ far="),
        ] {
            assert_eq!(key(&march("", &script, RANKS)), usual, "{script}");
        }
        assert_eq!(key(&march(" --set far=5", MARCH, "// None.\nfn extra(){0}")), usual);
        assert_eq!(key(&load("./h.rhai", &[("h.rhai", MARCH), ("ranks.rhai", RANKS)])), usual);
        assert_eq!(
            key(&load("koth+fog+alice", &[])),
            key(&load("king-of-the-hill+alice+fog", &[]))
        );
    }

    #[test]
    fn any_change_of_rule_changes_the_key() {
        let mut games = vec![march("", MARCH, "fn extra() { 1 }")];
        let rests =
            ["", " --set far=8", " --set quiet_moves=9", "+atomic", "+./one.rhai", "+./two.rhai"];
        games.extend(rests.map(|rest| march(rest, MARCH, RANKS)));
        let lines = [
            r#"let a = "b // c";"#,
            r#"let a = "b // d";"#,
            r#"let a = "b  // d";"#,
            "let a = `${`b // c`} /* d */`;",
            "let a = `${`b // e`} /* d */`;",
            "let a = `${`b // c`} /* e */`;",
            "let a = `${#{ b: 1 }.b} // c`; let d = 1;",
            "let a = `${#{ b: 1 }.b} // c`; let d = 2;",
            r#"let a = '"'; let b = "// c";"#,
            r#"let a = '"'; let b = "// d";"#,
        ];
        games.extend(lines.map(|line| march("", &format!("{MARCH}{line}"), RANKS)));
        let edited = games[1].pack().replacen(";\n", ";\ngame.remove(\"march\");\n", 1);
        games.push(Variant::load(&Spec::from_source("packed", &edited)).unwrap());
        assert_eq!(games.iter().map(key).collect::<BTreeSet<_>>().len(), games.len());
    }

    #[test]
    fn a_packed_game_has_the_key_of_the_original() {
        let preset = MARCH.replace("\"chess\"", "\"chess\", #{ quiet_moves: 30 }");
        let mut games = vec![
            march("+atomic+./one.rhai --set far=8", MARCH, RANKS),
            march(" --set quiet_moves=50", &preset, RANKS),
        ];
        games.extend(catalog::list(Kind::Variant).iter().map(|about| load(&about.name, &[])));
        for game in &games {
            let packed = Variant::load(&Spec::from_source("packed", &game.pack())).unwrap();
            assert_eq!(key(&packed), key(game), "{}", game.name);
        }
        assert_eq!(games.iter().map(key).collect::<BTreeSet<_>>().len(), games.len());
    }

    #[test]
    fn a_rule_typed_at_the_prompt_leaves_no_key() {
        let chess = load("chess", &[]);
        let typed = Console::new(&chess).eval(&chess, r#"game.remove("checkmate");"#, &mut []);
        assert_eq!(typed.unwrap().variant.unwrap().rules.key(), None);
    }
}
