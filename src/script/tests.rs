//! Loading, packing and the prompt.

use std::fs;

use tempfile::TempDir;

use super::{Console, Spec, Value, Variant, sandbox};
use crate::kernel::Result;

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    /// Each `./` stands for this folder.
    fn spec(&self, text: &str) -> Spec {
        text.replace("./", &format!("{}/", self.0.path().display())).parse().unwrap()
    }

    fn prints(&self, text: &str) -> Result<String> {
        prints(&self.spec(text))
    }

    fn cause(&self, text: &str) -> String {
        self.prints(text).unwrap_err().cause().to_owned()
    }
}

fn prints(spec: &Spec) -> Result<String> {
    let (variant, lines) = sandbox::capture(|| Variant::load(spec));
    variant.map(|_| lines.join(" "))
}

fn family() -> Folder {
    Folder::with(&[
        (
            "parent.rhai",
            r#"//! Parent: the first.
            print(game.option("size", 1, 1..=9, "")); game.finally(|| print("last"));"#,
        ),
        (
            "child.rhai",
            r#"//! Child: the second.
            import "lib/words" as words;
            game.extend("parent.rhai+mods/b.rhai", #{ size: 2 }); print(words::child());"#,
        ),
        ("lib/words.rhai", r#"import "more" as more; fn child() { more::word() }"#),
        ("lib/more.rhai", r#"fn word() { "child" }"#),
        (
            "mods/a.rhai",
            r#"print(`a${game.option("n", ["x", "y-z"], "")}`); print(game.has_modifier("b"));"#,
        ),
        (
            "mods/b.rhai",
            r#"print(`b${game.option("size", 0, "")}${game.option("n", false, "")}`);"#,
        ),
    ])
}

#[test]
fn modifiers_run_after_the_base_once_each_in_order_of_name() {
    let folder = family();
    for spec in
        ["./child.rhai+./mods/a.rhai", "./child.rhai+./mods/b.rhai+./mods/a.rhai+./mods/a.rhai"]
    {
        assert_eq!(folder.prints(spec).unwrap(), "2 child ax true b0false last");
        let variant = Variant::load(&folder.spec(spec)).unwrap();
        assert_eq!((&*variant.name, &*variant.title), ("child+a", "Child + a"));
        assert_eq!(
            (variant.lineage.len(), variant.modifiers.len(), variant.files.len()),
            (2, 2, 6)
        );
    }
}

#[test]
fn a_setting_beats_a_preset_and_a_prefix_tells_namesakes_apart() {
    let folder = family();
    let spec = "./child.rhai+./mods/a.rhai --set size=3 --set b.size=4 --set a.n=Y_Z --set b.n=on";
    assert_eq!(folder.prints(spec).unwrap(), "3 child ay-z true b4true last");
    let options = Variant::load(&folder.spec(spec)).unwrap().options;
    let names: Vec<_> = options.iter().map(|option| &*option.name).collect();
    assert_eq!(names, ["size", "a.n", "b.size", "b.n"]);
    assert_eq!((&options[0].default, &options[0].value), (&Value::Int(2), &Value::Int(3)));
}

#[test]
fn a_bad_setting_blames_no_script() {
    let folder = family();
    for (setting, message) in [
        ("size=10", "option `size` is a whole number from 1 to 9, so it cannot be `10`"),
        ("n=3", "option `n` is `true` or `false`, so it cannot be `3`"),
        ("sise=1", "there is no option `sise` (did you mean `size`?)"),
    ] {
        assert_eq!(
            folder.prints(&format!("./child.rhai --set {setting}")).unwrap_err().to_string(),
            message
        );
    }
}

#[test]
fn a_packed_game_is_the_same_game_and_needs_no_file() {
    let folder = family();
    let spec = folder.spec("./child.rhai+./mods/a.rhai --set size=3 --set a.n=y-z");
    let (mut variant, printed) = (Variant::load(&spec).unwrap(), prints(&spec));
    drop(folder);
    for setting in [None, None, Some("true"), None] {
        let mut spec = Spec::from_source("packed", &variant.pack());
        let expected = match setting.inspect(|value| spec.set("b.n", value)) {
            None if !variant.pack().contains("b.n") => printed.clone(),
            _ => printed.clone().map(|text| text.replace("false", "true")),
        };
        assert_eq!(prints(&spec), expected);
        variant = Variant::load(&spec).unwrap();
        assert_eq!((&*variant.name, &*variant.title), ("child+a", "Child + a"));
    }
}

#[test]
fn a_script_reads_nothing_outside_its_folder() {
    let folder = Folder::with(&[
        ("secret.rhai", "fn f() {}"),
        ("game/up.rhai", r#"import "../secret" as s;"#),
        ("game/around.rhai", r#"game.extend("x/../../secret.rhai");"#),
        ("game/linked.rhai", r#"import "link" as s;"#),
    ]);
    let secret = folder.0.path().join("secret.rhai");
    fs::write(folder.0.path().join("game/absolute.rhai"), format!("import {secret:?} as s;"))
        .unwrap();
    for script in ["up", "around", "absolute"] {
        assert!(
            folder
                .cause(&format!("./game/{script}.rhai"))
                .ends_with("outside this script's folder")
        );
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(secret, folder.0.path().join("game/link.rhai")).unwrap();
        assert!(folder.cause("./game/linked.rhai").ends_with("outside this script's folder"));
    }
    let given = Spec::from_source("given", r#"import "examples/any" as s;"#);
    assert!(prints(&given).unwrap_err().cause().ends_with("did not come with this script"));
}

#[test]
fn circles_are_found() {
    let folder = Folder::with(&[
        ("a.rhai", r#"game.extend("b.rhai");"#),
        ("b.rhai", r#"game.extend("a.rhai");"#),
        ("c.rhai", r#"import "c" as c;"#),
    ]);
    assert!(folder.cause("./a.rhai").starts_with("a extends itself"));
    assert!(folder.cause("./c.rhai").starts_with("`c` imports itself"));
}

#[test]
fn a_refusal_differs_from_a_fault_and_both_name_their_files() {
    let folder = Folder::with(&[
        ("a.rhai", ""),
        ("no.rhai", r#"game.refuse("it is silly");"#),
        ("bad.rhai", r#"throw "no";"#),
    ]);
    let refused = Variant::try_load(&folder.spec("./a.rhai+./no.rhai")).unwrap_err();
    assert_eq!(refused.refusal.as_deref(), Some("it is silly"));
    let broken = Variant::try_load(&folder.spec("./a.rhai+./bad.rhai")).unwrap_err();
    assert_eq!((broken.refusal, broken.fault.cause(), broken.files.len()), (None, "no", 2));
}

#[test]
fn closures_keep_their_imports_and_a_copy_of_each_variable() {
    let folder = Folder::with(&[
        ("lib.rhai", "fn twice(n) { 2 * n }\nfn later(n) { game.finally(|| print(twice(n))); }"),
        (
            "main.rhai",
            r#"import "lib" as lib; fn twice(n) { 0 }
            /// A comment like any other.
            let base = 10;
            for n in 1..3 { game.finally(|| print(lib::twice(n) + base + twice(n))); }
            lib::later(4); base = 0;"#,
        ),
    ]);
    assert_eq!(folder.prints("./main.rhai").unwrap(), "12 14 8");
}

#[test]
fn the_console_remembers_and_a_failed_line_changes_nothing() {
    let variant = Variant::load(&Spec::from_source("game", "")).unwrap();
    let mut console = Console::new(&variant);
    let mut eval =
        |text| console.eval(&variant, text, &mut [("pos", 5.into())]).map(|line| line.shown).ok();
    assert_eq!(eval("let a = [1]; fn f(x) { x + 1 }").as_deref(), Some(""));
    assert_eq!(eval("let g = |x| f(x) + a[0]").as_deref(), Some(""));
    assert_eq!(eval("a.push(2); fn f(x) { 0 } oops()"), None);
    assert_eq!(eval("[a, f(pos), g.call(1), `s`]").as_deref(), Some(r#"[[1], 6, 3, "s"]"#));
}

#[test]
fn the_console_knows_when_more_must_follow() {
    for text in ["fn f() {", "f(1,", "[1, #{", "let a =", "1 +", "`a", "f(`${1}`", "if a { // }"] {
        assert!(Console::is_incomplete(text), "{text}");
    }
    for text in
        ["", "e4", "f(1)", r#"f("(")"#, "f(1))", r#""open"#, "`a ${1}`", "1 // (", "let a = 1;"]
    {
        assert!(!Console::is_incomplete(text), "{text}");
    }
}

#[test]
fn a_child_overrules_the_modifiers_that_it_extends_and_no_others() {
    let rules = |text: &str, more: &[&str]| {
        let modifiers = more.iter().map(|&name| name.into()).collect();
        let variant =
            Variant::load(&Spec { modifiers, ..Spec::from_source("child", text) }).unwrap();
        let owner = |name| {
            variant
                .rules
                .iter()
                .find(|(_, rule)| rule.name == name)
                .map(|(_, rule)| rule.modifier.is_some())
        };
        ["blast", "kings touch", "king captures"].map(owner)
    };
    let blast =
        r#"game.board(8, 10); game.on("aftermath", "blast", capturing(), remove(target()));"#;
    let child = format!(r#"game.extend("chess+atomic"); game.remove("kings touch"); {blast}"#);
    assert_eq!(rules(&child, &[]), [Some(false), None, Some(true)]);
    assert_eq!(rules(&format!(r#"game.extend("chess"); {blast}"#), &["atomic"]), [Some(true); 3]);
}

#[test]
fn typed_rules_are_kept_with_the_lines_that_they_depend_on() {
    let mut variant = Variant::load(&"chess".parse().unwrap()).unwrap();
    let mut console = Console::new(&variant);
    let mut eval = |text: &str| -> Result<Variant> {
        let line = console.eval(&variant, text, &mut [("pos", 1.into())])?;
        variant = line.variant.unwrap_or_else(|| variant.clone());
        Ok(variant.clone())
    };
    for text in [
        r#"let goal = "a1""#,
        "let unused = 1",
        r#"let goal = "e4""#,
        r#"goal += " d4""#,
        "game.files",
        "let now = pos",
    ] {
        assert!(eval(text).unwrap().is_built_in());
    }
    eval(r#"fn hill(goal) { reaches("K", goal) }"#).unwrap();
    assert!(eval("game.board(8, 8 + now)").unwrap_err().cause().contains("`pos` of this moment"));
    assert!(eval(r#"game.win("off", reaches("K", "e9"))"#).is_err());
    let typed = eval(r#"game.win("hill", hill(goal))"#).unwrap();
    assert_eq!(
        typed.spec.typed.join(" "),
        r#"let goal = "e4"; goal += " d4"; fn hill(goal) { reaches("K", goal) } game.win("hill", hill(goal));"#
    );
    for spec in [typed.spec.clone(), Spec::from_source("packed", &typed.pack())] {
        assert!(Variant::load(&spec).unwrap().definition.has_rule("hill"));
    }
}

#[test]
fn a_scan_finds_mistakes_in_closures_that_have_not_run() {
    let text = r#"game.extend("chess");
        let worth = #{ queen: 9 };
        game.on("after", "late", capturing("Q"), |pos| pos.add("scor", worth.queen + pos.cuont(own()) + pos.flies));"#;
    let scan = Variant::load(&Spec::from_source("late", text)).unwrap().scan();
    let faults: Vec<String> = scan.faults.iter().map(ToString::to_string).collect();
    let expected = [
        "late.rhai:3: there is no function `cuont` (did you mean `count`?)",
        "late.rhai:3: there is no property `flies` (did you mean `files`?)",
    ];
    assert_eq!(faults, expected);
    let names: Vec<_> =
        scan.names.iter().map(|name| (&*name.function, name.index, &*name.text)).collect();
    assert_eq!(names, [("add", 0, "scor")]);
}

#[test]
fn a_library_may_declare_its_option_again_but_a_child_may_not_hide_one() {
    let child = |text| {
        Spec::from_source(
            "child",
            &format!(r#"import "lib/draws" as draws; game.extend("chess"); {text}"#),
        )
    };
    let mut again = child("draws::quiet_moves(game, 30, capturing());");
    again.set("quiet_moves", "7");
    let options = Variant::load(&again).unwrap().options;
    let values: Vec<_> = options
        .iter()
        .filter(|it| it.name == "quiet_moves")
        .map(|it| (&it.default, &it.value))
        .collect();
    assert_eq!(values, [(&Value::Int(30), &Value::Int(7))]);
    let hiding = Variant::load(&child(r#"game.option("quiet_moves", 30, "Mine");"#));
    assert_eq!(hiding.unwrap_err().cause(), "chess has declared the option `quiet_moves` already");
}

/// Scripts as users write them: the cookbook's recipes, and some published games.
pub fn samples() -> impl Iterator<Item = &'static str> {
    let recipes = include_str!("../../docs/cookbook.md").split("```rhai").skip(1);
    recipes.filter_map(|rest| rest.split("```").next()).chain([
        include_str!("../../tests/published/circe.rhai"),
        include_str!("../../tests/published/duck.rhai"),
        include_str!("../../tests/published/ultima.rhai"),
    ])
}
