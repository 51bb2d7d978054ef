//! `playtest`, `values` and `report`.

use serde_json::Value;

use crate::support::{Folder, Run, heterodox};

const QUICK: &str = "--quick --white nodes=30 --black nodes=30 --max-plies 120";

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn run(folder: &Folder, line: &str) -> Run {
    folder.run(&words(line))
}

fn report(run: Run) -> Value {
    run.json().pop().unwrap()
}

fn playtest(line: &str) -> Value {
    report(heterodox(&words(&format!("playtest --quick --json {line}"))))
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

/// The summary of the first player, who changes sides.
fn first_player(line: &str) -> Value {
    playtest(&format!("--swap {line}"))["arms"][0]["players"][0].clone()
}

#[test]
fn the_engine_beats_a_random_player() {
    let hard = "chess construction ur superknights crazyhouse chess+alice chess+progressive";
    let odd = "antichess racing-kings extinction chess+kungfu chess+avalanche";
    for variant in words(hard).into_iter().chain(words(odd)) {
        let engine = first_player(&format!("{variant} --games 4 --white nodes=500 --black random"));
        assert!(number(&engine["wins"]) >= 3.0, "{variant}: {engine}");
    }
}

#[test]
fn more_nodes_play_better() {
    let deeper = first_player("chess --games 12 --white nodes=800 --black nodes=100");
    assert!(number(&deeper["score"]["value"]) >= 0.65, "{deeper}");
}

#[test]
fn a_side_without_its_queen_loses_clearly() {
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1";
    let mut args =
        words("playtest chess --quick --games 20 --white nodes=200 --black nodes=200 --json --fen");
    args.push(fen);
    let score = report(heterodox(&args))["arms"][0]["white_score"].clone();
    assert!(number(&score["high"]) < 0.4, "{score}");
}

#[test]
fn values_put_the_chess_pieces_in_order() {
    let found = report(heterodox(&words("values chess --games 400 --player nodes=100 --json")));
    let pieces = found["values"]["pieces"].as_array().unwrap();
    let order: String = pieces.iter().map(|piece| piece["letter"].as_str().unwrap()).collect();
    assert!(["QRBNP", "QRNBP"].contains(&&*order), "{pieces:#?}");
    assert_eq!(found["values"]["unmeasured"][0], "K");
}

#[test]
fn values_are_measured_among_three_sides() {
    let folder = Folder::new();
    let script = r#"game.board(6, 6); game.sides(["red", "blue", "green"], #{ facings: [0, 90, 180] });
        game.piece("Q", "queen"); game.piece("D", "dabbaba"); game.armies([".QQDD."]);
        game.draw("time", to_act() & side_is("blue"));
        game.tie_break("points", count(own("Q")) * 3 + count(own("D")));"#;
    folder.write("three.rhai", script);
    let found = report(folder.run(&words("values three.rhai --games 300 --player random --json")));
    let strongest = &found["values"]["pieces"][0];
    assert_eq!([&strongest["letter"], &strongest["above"][0]], ["Q", "D"], "{found}");
}

#[test]
fn few_dice_armies_are_the_orthodox_one() {
    let found = playtest("dice-armies --games 400 --white random --black random --max-plies 2");
    let armies = found["arms"][0]["armies"].as_array().unwrap();
    let share = &armies.iter().find(|army| army["pieces"] == "K Q 2R 2B 2N 8P").unwrap()["share"];
    assert!((number(&share["low"])..number(&share["high"])).contains(&0.026), "{share}");
}

#[test]
fn only_an_option_that_does_something_makes_a_difference() {
    let folder = Folder::new();
    let script = r#"
        game.extend("chess");
        game.option("idle", false, "Does nothing");
        if game.option("odds", false, "Black has only a king") { game.army("black", ["....K..."]); }
    "#;
    folder.write("mine.rhai", script);
    let vary = |option| {
        report(run(
            &folder,
            &format!("playtest mine.rhai --games 20 {QUICK} --json --vary {option}"),
        ))
    };
    let idle = vary("idle=false,true");
    assert_eq!((&idle["games"], &idle["identical"]), (&40.into(), &true.into()));
    assert_eq!(idle["differences"], Value::Array(Vec::new()));
    let odds = vary("odds");
    assert_eq!(
        (&odds["arms"][1]["label"], &odds["identical"]),
        (&"odds=true".into(), &false.into())
    );
    assert!(odds["differences"].as_array().unwrap().iter().any(|it| it["figure"] == "captures"));
}

#[test]
fn a_capped_game_is_unfinished_and_never_drawn() {
    let found = playtest("chess --games 3 --max-plies 3 --white random --black random");
    assert_eq!([&found["games"], &found["unfinished"], &found["draws"]], [3, 3, 0]);
    assert!(found["arms"][0]["white_score"].is_null());
}

/// Black wins by taking the queen, and White by lasting out, which a cap of 12 actions hides.
const SIEGE: &str = r#"
    game.board(4, 4);
    game.piece("Q", "queen", "W");
    game.piece("R", "rook", "W");
    game.army("white", ["Q..."]);
    game.army("black", ["...R"]);
    game.variable("plies");
    game.on("after", "clock", add("plies", 1));
    game.win("queen hunt", side_is("black") & none(enemy("Q")));
    game.forbid("no fight", side_is("white") & capturing());
    game.win("survived", side_is("white") & variable("plies") > game.option("siege", 12, "Its length"));
"#;

#[test]
fn no_verdict_is_given_that_the_unfinished_games_could_reverse() {
    let folder = Folder::new();
    folder.write("siege.rhai", SIEGE);
    let text = |flags: &str| {
        let line = format!("playtest siege.rhai --quick --white random --black random {flags}");
        run(&folder, &line).ok().replace('\n', " ")
    };
    assert!(text("").contains("White is ahead in random play"), "{}", text(""));
    let capped = text("--max-plies 12");
    assert!(
        capped.contains("Too many games are unfinished") && !capped.contains("ahead"),
        "{capped}"
    );
    let compared = text("--max-plies 12 --vary siege=10,12");
    assert!(
        compared.contains("Unfinished: ") && !compared.contains("White's score: "),
        "{compared}"
    );
}

#[test]
fn the_headline_states_the_strength_of_the_players() {
    let mut args = words("playtest chess --quick --games 1 --moves");
    args.push("f3 e5 g4");
    let text = heterodox(&args).ok().replace('\n', " ");
    assert!(
        text.contains("at nodes=2000 (level 2 to 3 of 5), with nothing learnt: White"),
        "{text}"
    );
}

#[test]
fn the_figures_of_a_known_game_are_right() {
    let mut args = words("playtest chess --quick --games 2 --json --moves");
    args.push("e4 f5 exf5 g5");
    let arm = report(heterodox(&args))["arms"][0].clone();
    let figures =
        ["white_score", "length", "checks", "captures"].map(|it| number(&arm[it]["value"]));
    assert_eq!(figures, [1.0, 5.0, 0.2, 0.2]);
    assert_eq!(arm["endings"][0]["rule"], "checkmate");
    let named = |list: &str, name: &str| {
        arm[list].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap().clone()
    };
    let pawn = named("pieces", "pawn");
    assert_eq!(["actions", "takes", "lost"].map(|it| number(&pawn[it]["value"])), [0.8, 1.0, 1.0]);
    assert_eq!(named("rules", "long step")["per_game"]["value"], 3.0);
}

#[test]
fn threads_and_shards_play_the_same_games() {
    let folder = Folder::new();
    let command = format!("playtest chess960 --games 9 --seed 5 {QUICK} --vary quiet_moves=3,50");
    let outputs = |name: &str| format!("--pgn {name}.pgn --report {name}.html");
    let single = run(&folder, &format!("{command} --threads 1 {}", outputs("one"))).ok();
    let threaded = run(&folder, &format!("{command} --threads 3 {}", outputs("three"))).ok();
    for shard in 1..=3 {
        run(&folder, &format!("{command} --shard {shard}/3 --out {shard}.jsonl")).ok();
    }
    let files = "3.jsonl 1.jsonl 2.jsonl 1.jsonl";
    let merged = run(&folder, &format!("report {files} {}", outputs("merged"))).ok();
    assert_eq!([&threaded, &merged], [&single; 2]);
    for file in ["three.pgn", "merged.pgn", "three.html", "merged.html"] {
        let (_, extension) = file.split_once('.').unwrap();
        assert!(folder.read(file) == folder.read(&format!("one.{extension}")), "{file}");
    }
    assert_eq!(run(&folder, "replay one.pgn --json").json().len(), 18);
    assert_eq!(report(run(&folder, "report 1.jsonl --json"))["missing"], 12);
}

#[test]
fn a_killed_run_resumes_and_a_finished_one_grows() {
    let folder = Folder::new();
    let command = |games| format!("values chess --games {games} --player nodes=20 --max-plies 80");
    let whole = run(&folder, &command(8)).ok();
    run(&folder, &format!("{} --out run.jsonl", command(5))).ok();
    let text = folder.read("run.jsonl");
    folder.write("run.jsonl", &text[..text.len() - 20]);
    let resumed = run(&folder, &format!("{} --out run.jsonl", command(8)));
    assert!(resumed.err.contains("4 played, 4 to go"), "{}", resumed.err);
    assert_eq!([resumed.ok(), run(&folder, "report run.jsonl").ok()], [whole.clone(), whole]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_what_is_done() {
    use std::process::{Command, Stdio};

    let folder = Folder::new();
    let line = format!("playtest chess --games 1000000 {QUICK} --threads 1 --json --out run.jsonl");
    let child = folder.command(&words(&line)).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut child = child.unwrap();
    let games = || {
        std::fs::read_to_string(folder.path("run.jsonl")).map_or(0, |it| it.lines().skip(1).count())
    };
    while games() < 2 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let found: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &found["games"]), (Some(130), &games().into()));
}

#[test]
fn files_of_other_runs_are_refused_and_left_alone() {
    let folder = Folder::new();
    let command = "playtest chess --quick --games 2 --white random --black random --max-plies 9";
    run(&folder, &format!("{command} --out a.jsonl")).ok();
    run(&folder, &format!("{command} --out b.jsonl --seed 1")).ok();
    let results = folder.read("a.jsonl");
    folder.write("notes.txt", "my notes");
    folder.write("future.jsonl", results.replace("results\":3", "results\":4"));
    folder.write("elder.jsonl", results.replace(env!("CARGO_PKG_VERSION"), "0.1.0"));
    folder.write("build.jsonl", folder.read("b.jsonl").replace("\"seed\":1", "\"seed\":0"));
    folder.write("damaged.jsonl", results.replace("\"game\":2", "\"gam"));
    folder.write("forged.jsonl", results.replace("\"*\"", "\"1-0\""));
    folder.write("path.jsonl", results.replace("\"chess\"", "\"mine.rhai\""));
    for (line, cause) in [
        (format!("{command} --out b.jsonl"), "another --seed"),
        (format!("{command} --out elder.jsonl"), "another release's engine: that of 0.1.0"),
        (format!("{command} --out build.jsonl"), "this one plays them differently"),
        ("report a.jsonl elder.jsonl".into(), "another release's engine"),
        (format!("{command} --out notes.txt"), "not a results file"),
        (format!("{command} --report nowhere/page.html"), "cannot write"),
        (format!("{command} --vary quiet_moves=1"), "2 to 16 values"),
        ("report a.jsonl b.jsonl".into(), "another --seed"),
        ("report a.jsonl --pgn a.jsonl".into(), "written over"),
        ("report future.jsonl".into(), "format 4"),
        ("report damaged.jsonl".into(), "damaged"),
        ("report forged.jsonl".into(), "ends *, not 1-0"),
        ("report path.jsonl".into(), "no built-in `mine.rhai`"),
    ] {
        let error = run(&folder, &line).failed();
        assert!(error.contains(cause), "{line}: {error}");
    }
    assert_eq!([folder.read("notes.txt"), folder.read("a.jsonl")], ["my notes".into(), results]);
}

#[test]
fn released_results_still_open() {
    for (file, counts) in [
        ("1/playtest", [4, 1, 0, 3]),
        ("1/values", [3, 1, 1, 1]),
        ("2/playtest", [4, 0, 0, 0]),
        ("3/playtest", [18, 10, 8, 0]),
    ] {
        let path = format!("tests/released/{file}.jsonl");
        let found = report(heterodox(&["report", &path, "--json"]));
        let keys = ["games", "white", "black", "unfinished"];
        assert_eq!(keys.map(|key| found[key].as_u64().unwrap()), counts, "{file}");
    }
}

#[test]
fn a_failing_rule_is_reported_with_its_game() {
    let folder = Folder::new();
    let script =
        r#"game.extend("chess"); game.on("after", "bang", capturing(), |pos| { throw "bang"; });"#;
    folder.write("mine.rhai", script);
    let error = run(&folder, &format!("playtest mine.rhai {QUICK}")).failed();
    assert!(error.contains("mine.rhai:1") && error.contains("in game 1,"), "{error}");
}

#[test]
fn names_that_hold_html_stay_text_and_results_carry_their_script() {
    let folder = Folder::new();
    let script = r#"//! <h6>Title: <h6>summary
        game.extend("chess");
        game.option("mood", ["<h6>a", "</script><h6>b"], "<h6>help");
        game.piece("N", "<h6>horse\u001b[31m", "N", #{ glyph: "<h6" });
        game.win("</script><h6>\"'rule", capturing());
    "#;
    folder.write("mine.rhai", script);
    let line = format!("playtest mine.rhai --games 2 {QUICK} --vary mood --out run.jsonl");
    let text = run(&folder, &line).ok();
    assert!(text.contains("<h6>horse") && !text.contains('\u{1b}'), "{text}");
    std::fs::remove_file(folder.path("mine.rhai")).unwrap();
    assert_eq!(run(&folder, "report run.jsonl --report page.html").ok(), text);
    let page = folder.read("page.html");
    assert!(page.contains("&lt;h6&gt;horse") && !page.contains("<h6"));
    assert_eq!(page.matches("</script>").count(), 3);
}

/// The first arm of a short playtest of a game that the first pawn's move wins.
fn race(parent: &str, settings: &str) -> Value {
    let folder = Folder::new();
    let ending =
        format!(r#"game.win("race", reaches("P", rank(3) | rank(4)), #{{ {settings} }});"#);
    folder.write("race.rhai", format!("game.extend({parent:?});\n{ending}"));
    let line = format!("playtest race.rhai --json --games 4 --opening 0 {QUICK}");
    report(run(&folder, &line))["arms"][0].clone()
}

#[test]
fn a_part_of_a_point_counts_for_what_it_is() {
    let arm = race("chess", "score: 0.75");
    assert_eq!(["white_score", "black_score"].map(|it| number(&arm[it]["value"])), [0.75, 0.25]);
}

#[test]
fn each_of_four_seats_gets_its_teams_score() {
    let arm = race("four-player", "");
    assert_eq!(
        [0, 1, 2, 3].map(|it| number(&arm["seats"][it]["score"]["value"])),
        [1.0, 0.0, 1.0, 0.0]
    );
    assert_eq!(arm["seats"][1]["side"], "blue");
}

#[test]
fn a_report_leaves_out_the_rules_that_only_keep_count() {
    let line = "playtest chess --quick --games 1 --white random --black random --max-plies 4";
    let report = Folder::new().run(&line.split(' ').collect::<Vec<_>>()).ok();
    assert!(report.contains("castling: short"), "{report}");
    for rule in
        ["quiet moves: count", "quiet moves: restart", "castling: rights", "en passant: chance"]
    {
        assert!(!report.contains(rule), "{rule}");
    }
}
