//! A script's control characters reach no report and no saved game raw.

use crate::support::Folder;

const CONTROLS: [char; 5] = ['\u{1b}', '\u{9b}', '\u{202e}', '\u{2067}', '\u{200f}'];

/// A game with all of them in each name and text, and those that reorder text in a tag.
fn script() -> String {
    let script = r#"//! Ti^tle: sum^mary 100%41.
        //! @by So^meone
        game.extend("chess");
        game.option("word", "a^b", "he^lp");
        game.piece("N", "kni^ght", "N");
        game.action("re^st", #{ tag: "re~st", san: "z^z" });
        game.win(`go^al ${"^".len()}`, using("re^st"));
    "#;
    script
        .replace('^', &String::from_iter(CONTROLS))
        .replace('~', &String::from_iter(&CONTROLS[2..]))
}

#[test]
fn no_report_holds_one() {
    let folder = Folder::new();
    folder.write("mine.rhai", script());
    let playtest = "playtest mine.rhai --games 2 --white random --black random --threads 1";
    let with_files = format!("{playtest} --report r.html --pgn r.pgn --out r.jsonl");
    for line in
        [&with_files, &format!("{playtest} --json"), "rules mine.rhai", "rules mine.rhai --html"]
    {
        let out = folder.run(&line.split(' ').collect::<Vec<_>>()).ok();
        assert!(!out.contains(CONTROLS), "{line}: {out:?}");
    }
    for file in ["r.html", "r.pgn", "r.jsonl"] {
        assert!(!folder.read(file).contains(CONTROLS), "{file}");
    }
}

#[test]
fn a_saved_game_holds_none_and_its_script_is_unchanged() {
    let folder = Folder::new();
    folder.write("mine.rhai", script());
    let played = folder.repl("load mine.rhai\ne4 rest\nsave a.pgn\n").ok();
    assert!(!folder.read("a.pgn").contains(CONTROLS));
    let ending = played.lines().next().unwrap();
    assert!(ending.ends_with("al 5"), "{played}");
    assert!(folder.repl("open a.pgn\nwhy\nsave b.pgn\n").ok().contains(ending));
    assert_eq!(folder.read("a.pgn"), folder.read("b.pgn"));
}
