//! `check`, `diff`, `rules` and `replay`.

use serde_json::{Value, json};

use crate::support::{Folder, Run, heterodox};

/// Runs a command in a folder where `mine.rhai` is chess with these lines added.
fn with_rules(lines: &str, args: &[&str]) -> Run {
    Folder::new().write("mine.rhai", format!("game.extend(\"chess\");\n{lines}")).run(args)
}

/// Each finding as `level line: message`.
fn findings(lines: &str) -> Vec<String> {
    let run = with_rules(lines, &["check", "mine.rhai", "--games", "6", "--json"]);
    let rows: Vec<Value> =
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let (summary, found) = rows.split_last().expect(&run.err);
    assert_eq!(run.code, Some((summary["errors"] != 0).into()));
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    found
        .iter()
        .map(|it| format!("{} {}: {}", text(&it["level"]), it["line"], text(&it["message"])))
        .collect()
}

#[test]
fn check_has_nothing_to_say_of_a_sound_game() {
    let script = r#"game.win("king in the centre", reaches("K", "d4 d5 e4 e5"));"#;
    assert!(
        with_rules(script, &["check", "mine.rhai"]).ok().ends_with("mine: nothing wrong found\n")
    );
}

#[test]
fn check_finds_mistyped_names_in_a_closure_that_never_runs() {
    let script = r#"game.variable("score");
        game.on("after", "never", from("a1") & to("h7"), |pos| {
            pos.remvoe("e4");
            pos.add("scroe", 1);
            pos.put("Z", "e4");
            pos.remove("e9");
            let notes = #{ e9: 1 };
            notes.remove("e9");
        });"#;
    insta::assert_snapshot!(findings(script).join("\n"), @r"
    error 4: there is no function `remvoe`
    error 5: there is no variable `scroe`
    error 6: there is no piece `Z`
    error 7: `e9` is off the board, which runs from a1 to h8
    warning 3: the rule `never` never fired in 6 random games
    ");
}

#[test]
fn check_finds_what_a_designer_would_miss() {
    let scripts = [
        r#"game.piece("N", "knight", "(9,9)");"#,
        r#"game.piece("Z", "zebra", "Z");"#,
        r#"game.win("nine kings", count(own("K")) > 8);"#,
        r#"game.forbid("no castle in the air", moving("R") & from("a1") & to("b2"));"#,
        r#"game.win("home", reaches("K", "e1"));"#,
        r#"game.win("division", |pos| 1 / (pos.count(occupied()) - 31) == 7);"#,
    ];
    insta::assert_snapshot!(scripts.map(|script| findings(script).join("\n")).join("\n"), @r"
    warning 2: the knight (N) could never move in 6 random games
    warning 2: the zebra (Z) never came on the board in 6 random games
    warning 2: the rule `nine kings` never ended a game in 6 random games
    warning 2: the rule `no castle in the air` never ruled an action out in 6 random games
    error 2: the game is over at the start: 1-0 by `home`
    error 2: this divides by zero
    ");
}

#[test]
fn check_finds_a_game_that_never_ends() {
    let script = r#"game.piece("K", "king", "mK"); game.armies(["K......."]);"#;
    let run = Folder::new().write("mine.rhai", script).run(&["check", "mine.rhai", "--games", "2"]);
    assert!(run.err.contains("the game may never end"), "{run:?}");
}

#[test]
fn diff_shows_the_shortest_game_that_tells_an_edit() {
    let script = r#"game.forbid("shy queen", moving("Q") & to("h5"));"#;
    insta::assert_snapshot!(with_rules(script, &["diff", "chess", "mine.rhai"]).ok(), @r"
    A: chess
    B: mine.rhai

    They differ after 2 actions:
      e2e3 a7a5

    8 r n b q k b n r
    7 . p p p p p p p
    6 . . . . . . . .
    5 p . . . . . . .
    4 . . . . . . . .
    3 . . . . P . . .
    2 P P P P . P P P
    1 R N B Q K B N R
      a b c d e f g h

    A: white to move
    B: white to move
    only in A: d1h5
    ");
}

#[test]
fn diff_finds_and_shortens_a_difference_that_lies_deep() {
    let found = &heterodox(&["diff", "chess", "king-of-the-hill", "--json"]).json()[0];
    let moves: Vec<&str> =
        found["moves"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    assert!(moves.len() <= 16, "{found}");
    let result = |game| heterodox(&["actions", game, "--json", "--moves", &moves.join(" ")]).json();
    assert_eq!((&found["a"]["result"], &result("chess")[0]["result"]), (&json!("*"), &json!("*")));
    assert_eq!(found["b"]["result"], result("king-of-the-hill")[0]["result"]);
    assert_ne!(found["b"]["result"], "*");
}

#[test]
fn diff_and_check_start_from_a_given_position() {
    let fen = "--fen=7k/8/8/8/8/3K4/P7/8 w - - 0 1";
    let found = &heterodox(&["diff", "chess", "king-of-the-hill", fen, "--json"]).json()[0];
    assert_eq!((&found["moves"], &found["b"]["result"]), (&json!(["d3d4"]), &json!("1-0")));
    let mated = heterodox(&["check", "chess", "--fen=7k/6Q1/6K1/8/8/8/8/8 b - - 0 1"]);
    assert!(mated.failed().contains("over at the start"));
}

#[test]
fn diff_says_how_far_it_looked() {
    let script = r#"game.option("idle", false, "Does nothing");"#;
    let out = with_rules(script, &["diff", "mine.rhai", "--b", "idle=true", "--games", "3"]).ok();
    assert!(out.contains("every game of up to 3 actions, and 3 random games"), "{out}");
}

#[test]
fn rules_show_the_text_the_start_and_each_piece() {
    let script = r#"//! Duel: a cannon against a horse.
        //! Take the
        //! horse.
        //! - One
        //! - Two
        //! @by Anonymous
        game.board(4, 4);
        game.piece("C", "cannon", "mRcpR");
        game.piece("H", "horse", game.option("horse", "nN", "How the horse moves"));
        game.army("white", ["C..."]);
        game.army("black", ["...H"]);
        game.lose("bare", none(own()));"#;
    insta::assert_snapshot!(
        Folder::new().write("duel.rhai", script).run(&["rules", "duel.rhai"]).ok()
    );
}

#[test]
fn a_sheet_keeps_a_scripts_text_as_text() {
    const NASTY: &str = "<script>\u{1b}[2J</script>";
    let script = format!(
        "//! {NASTY}: `{NASTY}`.\n//! {NASTY}\n//! @by {NASTY}\ngame.extend(\"chess\");\n\
         game.piece(\"N\", \"{NASTY}\", \"C\");\ngame.option(\"o\", \"{NASTY}\", \"{NASTY}\");\n\
         game.win(\"{NASTY}!\", false);"
    );
    let folder = Folder::new();
    let page = folder.write("mine.rhai", script).run(&["rules", "mine.rhai", "--html"]).ok();
    assert!(page.starts_with("<!DOCTYPE html>") && page.contains("Use a knight."));
    assert!(page.matches("&lt;script&gt;").count() >= 9);
    assert!(!page.contains("<script") && !page.contains('\u{1b}') && !page.contains("src="));
    assert!(!folder.run(&["rules", "mine.rhai"]).ok().contains('\u{1b}'));
}

#[test]
fn replay_reports_a_bad_game_with_its_line_and_reads_the_rest() {
    let games = "1. e4 1-0\n\n[Event \"?\"]\n1. e4 e5\n2. e5 *\n\n[Variant \"Atomic\"]\n1. d4 d5 *";
    let run = Folder::new().write("games.pgn", games).run(&["replay", "games.pgn", "--json"]);
    insta::assert_snapshot!(run.out, @r#"
    {"variant":"chess","plies":1,"fen":"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1","result":"1-0"}
    {"error":"games.pgn:5: `e5` is not legal here","line":5}
    {"variant":"atomic","plies":2,"fen":"rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 0 2","result":"*"}
    "#);
    assert!(run.failed().contains("this is game 2 of the file"));
}

#[test]
fn replay_can_impose_a_variant() {
    let folder = Folder::new();
    folder.write("games.pgn", "1. e4 d5 2. exd5 Qxd5 3. @e4 *");
    folder.run(&["replay", "games.pgn"]).failed();
    assert!(
        folder.run(&["replay", "games.pgn", "--variant", "crazyhouse"]).ok().contains("all legal")
    );
}
