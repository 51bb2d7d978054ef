//! Verdicts, `--without` and `balance`, mostly in a game of dice whose true scores are known.

use serde_json::{Value, json};

use crate::support::{Folder, heterodox};

/// The first rolls make the games differ, and the third decides. Of 100 games `draws` are drawn, and
/// White wins `white + bonus` in 100 of the rest.
const LOTTERY: &str = r#"
    game.board(2, 4);
    game.piece("P", "stone", "sW");
    game.armies(["P."]);
    let white = game.option("white", 90, 0..=100, "White's chance");
    white += game.option("bonus", [0, 20], "A further chance");
    let draws = game.option("draws", [0, 90], "The chance of a draw");
    game.option("idle", false, "Does nothing");
    if white > 115 { throw "too much"; }

    for name in ["die", "last", "rolls"] { game.variable(name); }
    let faces = [];
    for face in 0..100 { faces.push(face); }
    game.phase("roll", #{ timing: "before", by: "chance" });
    game.action("roll", #{ phase: "roll", choices: faces, effect: |pos, roll| {
        pos.set("last", pos.value("die"));
        pos.set("die", parse_int(roll.choice));
        pos.set("rolls", pos.value("rolls") + 1);
    } });
    let is_over = variable("rolls") > 2;
    game.draw("dull", is_over & variable("last") < draws);
    game.win("luck", is_over & side_is("white") & variable("last") >= draws & variable("die") < white);
    game.win("ill fate", is_over & side_is("black") & variable("last") >= draws & variable("die") >= white);
"#;

fn lottery() -> Folder {
    let folder = Folder::new();
    folder.write("g.rhai", LOTTERY);
    folder
}

fn text(folder: &Folder, line: &str) -> String {
    folder.run(&line.split_whitespace().collect::<Vec<_>>()).ok().replace('\n', " ")
}

fn json(folder: &Folder, line: &str) -> Value {
    serde_json::from_str(&text(folder, &format!("{line} --json"))).unwrap()
}

fn is_near(estimate: &Value, truth: f64) -> bool {
    (estimate["value"].as_f64().unwrap() - truth).abs() < 0.15
}

#[test]
fn a_playtest_leads_with_a_proof_whatever_its_players_make_of_the_game() {
    let folder = Folder::new();
    let rules = r#"game.piece("P", "pawn", "fmWfcF"); game.armies(["PPP"]);
        game.win("goal", reaches("P", rank(-1)));"#;
    folder
        .write("won.rhai", format!(r#"game.board(3, 3); {rules} game.lose("no move", stuck());"#));
    folder.write(
        "drawn.rhai",
        format!(r#"game.board(3, 3); {rules} game.draw("no move", stuck());"#),
    );
    let line = "playtest won.rhai --white random --black random --until-clear --out run.jsonl";
    let said = text(&folder, line);
    assert!(said.starts_with("Playtest of won Black wins by force (0-1), in 3 moves"), "{said}");
    assert!(said.contains("32 games") && !said.contains("favours"), "{said}");
    assert_eq!(text(&folder, "report run.jsonl"), said);
    let verdict = |line: &str| json(&folder, line)["arms"][0]["verdict"].clone();
    assert_eq!(verdict("playtest drawn.rhai --games 2")["proof"]["result"], "1/2-1/2");
    assert_eq!(verdict("playtest won.rhai --games 2 --quick")["proof"], Value::Null);
    let random = verdict("playtest chess960 --games 1 --white random --black random --max-plies 2");
    assert_eq!(random["unproved"], "its set-up is random");
}

#[test]
fn released_results_keep_their_verdict() {
    let found = heterodox(&["report", "tests/released/4/playtest.jsonl", "--json"]).json();
    let arm = &found[0]["arms"][0];
    assert_eq!((&arm["verdict"]["finding"], &arm["games"]), (&json!("favours"), &json!(24)));
    let games = arm["strengths"].as_array().unwrap().iter().map(|it| it["games"].as_u64().unwrap());
    assert_eq!(Vec::from_iter(games), [12, 12, 24, 10]);
}

#[test]
fn a_lead_is_tested_by_stronger_players_however_the_run_is_split() {
    let folder = lottery();
    for (white, finding, players) in [(90, "favours", 4), (50, "unclear", 3)] {
        let line = format!("playtest g.rhai --set white={white} --games 60");
        let whole = json(&folder, &line);
        let arm = &whole["arms"][0];
        assert_eq!((&arm["verdict"]["finding"], &arm["games"]), (&json!(finding), &json!(60)));
        assert_eq!(arm["strengths"].as_array().unwrap().len(), players);
        assert_eq!(arm["verdict"]["games_needed"].is_u64(), finding == "unclear");
        for shard in 1..=2 {
            text(&folder, &format!("{line} --shard {shard}/2 --out {white}-{shard}.jsonl"));
        }
        assert_eq!(json(&folder, &format!("report {white}-2.jsonl {white}-1.jsonl")), whole);
    }
    let said = text(&folder, "playtest g.rhai --set white=10");
    assert!(said.contains("favours Black") && said.contains("holds up at nodes=16000"), "{said}");
    assert!(!text(&folder, "playtest g.rhai --quick").contains("favours"));
}

#[test]
fn a_run_stops_once_its_verdict_is_clear_and_resumes_on_the_way() {
    let folder = lottery();
    for (white, finding, most) in [(95, "favours", 250), (50, "fair", 1300)] {
        let line = format!("playtest g.rhai --set white={white} --until-clear");
        let whole = json(&folder, &format!("{line} --threads 1 --out {white}.jsonl"));
        assert_eq!(whole["arms"][0]["verdict"]["finding"], finding);
        assert!(whole["games"].as_u64().unwrap() <= most && whole["missing"] == 0, "{whole}");
        let journal = folder.read(&format!("{white}.jsonl"));
        folder.write("cut.jsonl", &journal[..journal.len() / 3]);
        assert_eq!(json(&folder, &format!("{line} --threads 3 --out cut.jsonl")), whole);
    }
}

#[test]
fn a_rule_is_measured_by_leaving_it_out() {
    let folder = lottery();
    let line = "playtest g.rhai --quick --games 40 --max-plies 5 --without LUCK --without dull";
    let found = json(&folder, &format!("{line} --out run.jsonl"));
    let labels = [0, 1, 2].map(|arm| found["arms"][arm]["label"].as_str().unwrap());
    assert_eq!(labels, ["every rule", "no luck", "no dull"]);
    assert!(found["arms"][0]["white"].as_u64() > Some(25) && found["arms"][1]["white"] == 0);
    let differences = found["differences"].as_array().unwrap();
    assert!(!differences.is_empty() && differences.iter().all(|it| it["arms"] != json!([0, 2])));
    assert_eq!(json(&folder, "report run.jsonl"), found);
    let error = folder.run(&["playtest", "g.rhai", "--without", "lock"]).failed();
    assert!(error.contains("no rule `lock`") && error.contains("`luck`"), "{error}");
    let typed =
        folder.repl("load g.rhai\nplaytest 2 --quick --max-plies 5 --without \"ill fate\"\n").ok();
    assert!(typed.contains("With no ill fate:"), "{typed}");
}

#[test]
fn balance_finds_fair_and_decisive_settings_among_several_options() {
    let folder = lottery();
    let found = json(&folder, "balance g.rhai --player random --games 128 --quick");
    let number = |name: &str| found["best"][name].as_f64().unwrap();
    let chance = (number("white") + number("bonus")) / 100.0;
    assert!((0.38..=0.62).contains(&chance) && number("draws") == 0.0, "{}", found["best"]);
    assert_eq!((&found["settings"], &found["refused"][0][1]), (&json!(808), &json!("too much")));
    let arms = &found["confirmation"]["arms"];
    assert!(is_near(&arms[0]["white_score"], chance) && is_near(&arms[1]["white_score"], 0.9));
    let trials = found["trials"].as_array().unwrap();
    let dropped = trials.iter().filter(|it| it["games"].as_u64() <= Some(16));
    assert!(2 * dropped.count() >= trials.len());
}

#[test]
fn balance_keeps_what_makes_no_difference_and_says_what_it_cannot_do() {
    let folder = lottery();
    let said = text(&folder, "balance g.rhai --games 30 --set draws=90 --vary idle");
    assert!(said.contains("idle=false, which is the present one. It is not decisive"), "{said}");
    let on = |threads| {
        text(
            &folder,
            &format!("balance g.rhai --games 16 --quick --vary white=40..45 --threads {threads}"),
        )
    };
    assert_eq!(on(1), on(3));
    folder.write(
        "plain.rhai",
        r#"game.board(2, 4); game.piece("P", "man", "W"); game.armies(["P."]);"#,
    );
    for (line, cause) in [
        ("plain.rhai", "no option to search"),
        ("g.rhai --vary wite", "did you mean `white`"),
        ("g.rhai --vary white=1..200", "from 0 to 100"),
        ("g.rhai --vary idle --vary idle", "twice"),
        ("g.rhai --set bonus=20 --vary white=99,100", "no other setting can be played"),
    ] {
        let words: Vec<&str> = ["balance"].into_iter().chain(line.split(' ')).collect();
        let error = folder.run(&words).failed();
        assert!(error.contains(cause), "{line}: {error}");
    }
}
