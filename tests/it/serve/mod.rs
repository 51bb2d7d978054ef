//! The server, as a page or a foreign site would reach it. The page itself is in `tests/browser`.

mod client;
mod editor;
mod guests;
mod kept;
mod links;

use serde_json::{Value, json};
use tungstenite::Message;

use crate::support::{Folder, root};
use client::{MINE, Server, line, open, start};

#[test]
fn only_its_own_host_and_origin_are_answered() {
    let server = Server::fresh(&[]);
    let (host, port) = (server.host(), server.address.strip_prefix("127.0.0.1:").unwrap());
    assert_eq!(server.status("/", &[&host]), 200);
    assert_eq!(server.status("/", &[&format!("Host: localhost:{port}")]), 200);
    for foreign in ["site.test:PORT", "127.0.0.1.site.test:PORT", "127.0.0.1:1", "localhost", ""] {
        let foreign = format!("Host: {}", foreign.replace("PORT", port));
        assert_eq!(server.status("/", &[&foreign]), 403, "{foreign}");
    }
    assert_eq!(server.status("/", &[]), 403);

    let upgrade = |origin: &str| {
        let origin = format!("Origin: {}", origin.replace("PORT", port));
        let key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
        let asks = ["Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13", key];
        server.status("/socket", &[&asks[..], &[&host, &origin]].concat())
    };
    assert_eq!(upgrade("http://127.0.0.1:PORT"), 101);
    for foreign in ["http://site.test:PORT", "http://127.0.0.1:1", "https://127.0.0.1:PORT", "null"]
    {
        assert_eq!(upgrade(foreign), 403, "{foreign}");
    }
}

#[test]
fn no_file_is_served_but_the_page() {
    let folder = Folder::new();
    let server = Server::start(folder.write("mine.rhai", MINE), &["mine.rhai"]);
    let head = server.get("/main.js", &[&server.host()]);
    assert!(head.contains("text/javascript") && head.contains("default-src 'self'"), "{head}");
    for path in ["/mine.rhai", "/../mine.rhai", "/%2e%2e/mine.rhai", "//main.js", "/page/main.js"] {
        assert_eq!(server.status(path, &[&server.host()]), 404, "{path}");
    }
}

#[test]
fn a_page_can_name_only_the_scripts_that_the_server_was_started_with() {
    let folder = Folder::new();
    folder.write("mine.rhai", MINE).write("other.rhai", "game.extend(\"chess\"); secret");
    let server = Server::start(&folder, &["mine.rhai"]);
    let mut tab = server.tab(1);
    assert_eq!(tab.ask(start("mine.rhai", &["atomic"])), 2);
    let others = [
        start("other.rhai", &[]),
        start("chess", &["other.rhai"]),
        start("chess+other.rhai", &[]),
        open("[Variant \"other.rhai\"]\n\n1. e4 *"),
        open("[Variant \"chess+other.rhai\"]\n\n1. e4 *"),
        json!({ "do": "load", "name": "other.rhai" }),
        line("import \"other\" as other;"),
        json!({ "do": "use", "game": 1, "tool": { "do": "test", "name": "", "text": "load other.rhai" } }),
        line("open other.rhai"),
        line("save other.pgn"),
        line("edit other.rhai"),
        line("export new.rhai"),
        line("record new.test"),
    ];
    for request in others {
        let refusal = tab.refusal(request);
        assert!(!refusal.contains("secret"), "{refusal}");
    }
}

#[test]
fn bad_messages_cost_a_connection_at_most() {
    let server = Server::fresh(&["--moves", "e4"]);
    let mut tab = server.tab(1);
    assert!(tab.refusal(json!({ "do": "dance" })).contains("does not know"));
    assert!(tab.refusal(line(&"e".repeat(100_000))).contains("too long"));
    assert!(tab.refusal(line("seat white 0")).contains("levels"));
    assert!(server.tab(1).is_cut_off_by(Message::text("{")));
    assert!(server.tab(1).is_cut_off_by(Message::binary(vec![0])));
    let huge = format!(r#"{{"id":1,"request":"{}"}}"#, " ".repeat(48 << 20));
    assert!(server.tab(1).is_cut_off_by(Message::text(huge)));
    assert_eq!(server.tab(1).history(), ["e4"]);
}

#[test]
fn the_server_answers_while_a_script_is_stuck_and_the_game_goes_on_after() {
    let folder = Folder::new();
    // Few steps and slow ones last until the time limit. An empty loop is stopped in a moment.
    let stall = "let a = []; a.pad(90000, 0); loop { let b = a; }";
    folder.write(
        "slow.rhai",
        format!("{MINE}if game.option(\"stall\", false, \"\") {{\n{stall}\n}}"),
    );
    let server = Server::start(&folder, &["slow.rhai"]);
    let mut tab = server.tab(1);
    let slow = tab.send(line("set stall true"));
    let quick = tab.send(json!({ "do": "games" }));
    assert_eq!(tab.answer()["reply"], quick);
    let failure = tab.answer();
    assert_eq!(failure["reply"], slow);
    assert!(failure["error"].as_str().unwrap().contains(stall), "{failure}");
    tab.play("e4");
}

#[test]
fn a_tab_moves_only_for_its_seat_and_never_for_the_engine() {
    let server = Server::fresh(&[]);
    let mut tab = server.tab(1);
    tab.ask(json!({ "do": "sit", "side": "black" }));
    let refusal = tab.refusal(line("e4"));
    assert!(refusal.contains("another tab plays white"), "{refusal}");
    tab.ask(json!({ "do": "run", "running": false }));
    tab.ask(line("seat white 1"));
    assert!(tab.refusal(line("e4")).contains("engine plays white"));
}

#[test]
fn undo_and_redo_take_the_answer_of_the_engine_along() {
    let server = Server::fresh(&[]);
    let mut tab = server.tab(1);
    tab.ask(line("seat black 1"));
    tab.play("e4");
    tab.until(|shared| shared["view"]["ply"] == 2);
    let played = tab.history().join(" ");
    tab.ask(line("undo"));
    assert_eq!(tab.shared["view"]["ply"], 0);
    tab.ask(line("redo"));
    assert_eq!(tab.history().join(" "), played);
}

#[test]
fn a_game_that_was_begun_outlasts_its_tabs_and_a_restart() {
    let server = Server::fresh(&[]);
    server.tab(1).play("e4 e5");
    assert_eq!(server.tab(1).ask(start("chess", &[])), 2);
    assert!(server.tab(99).notices().contains("there is no game 99"));
    let mut tab = server.tab(1);
    tab.ask(line("restart"));
    assert!(tab.history().is_empty());
    tab.ask(line("undo"));
    assert_eq!(tab.history(), ["e4", "e5"]);
}

#[test]
fn real_time_goes_into_the_record_and_replays_exactly() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["chess+kungfu", "--set", "cooldown=1"]);
    let mut tab = server.tab(1);
    tab.play("e2e4 d7d5");
    tab.ask(json!({ "do": "sit", "side": "white" }));
    let hurried = tab.refusal(line("wait:5"));
    tab.run("seat white here");
    tab.ask(json!({ "do": "sit", "side": null }));
    assert!(hurried.contains("only the clock"), "{hurried}");
    let offered = |shared: &Value| shared["view"]["offers"].to_string().contains("e4d5");
    tab.until(offered);
    tab.play("e4d5");
    tab.until(|shared| shared["ticks"].as_u64() > Some(12));
    tab.ask(json!({ "do": "run", "running": false }));
    let fen = tab.run("fen");
    folder.write("game.pgn", tab.ask(json!({ "do": "save" }))["text"].as_str().unwrap());
    assert_eq!(folder.run(&["replay", "game.pgn", "--json"]).json()[0]["fen"], fen);
    assert_eq!(tab.history().len(), 3);
}

#[test]
fn chance_rolls_by_itself_and_undo_goes_back_past_the_roll() {
    let script = root().join("examples/short-leash.rhai");
    let server = Server::fresh(&[script.to_str().unwrap()]);
    let mut tab = server.tab(1);
    tab.until(|shared| shared["view"]["turn"] == "white");
    tab.play("e2e3");
    tab.until(|shared| shared["view"]["turn"] == "black");
    tab.ask(line("undo"));
    assert_eq!((&tab.shared["view"]["turn"], tab.history().len()), (&json!("white"), 1));
}

#[test]
fn a_rule_that_fails_under_the_engine_stops_the_game_and_shows_its_line() {
    let folder = Folder::new();
    let rule = r#"game.on("after", "broken", |pos| if pos.side == "black" { throw "oops" });"#;
    let server = Server::start(folder.write("mine.rhai", format!("{MINE}{rule}")), &["mine.rhai"]);
    let mut tab = server.tab(1);
    tab.ask(line("seat white 3"));
    tab.ask(line("seat black 3"));
    tab.until(|shared| shared["notices"][0].is_object());
    assert!(tab.notices().contains("mine.rhai:3"));
    assert_eq!(tab.shared["play"]["isRunning"], false);
    folder.write("mine.rhai", MINE);
    tab.until(|shared| shared["notices"][0]["tone"] == "news");
}

#[test]
fn an_action_that_was_meant_for_an_earlier_position_is_not_played() {
    let laid = "d2d3 d7d6 d1d2:charge d8d7:charge";
    let server = Server::fresh(&["construction", "--moves", laid]);
    let mut tab = server.tab(1);
    let revision = &tab.shared["history"]["revision"];
    let detonate = json!({ "do": "line", "text": "detonate", "columns": 80, "revision": revision });
    tab.ask(detonate.clone());
    assert!(tab.refusal(detonate).contains("had moved on"));
}

#[test]
fn a_record_on_the_command_line_is_served_with_its_end() {
    let folder = Folder::new();
    folder.write("game.pgn", "[White \"Ann\"]\n[Termination \"Black resigns\"]\n\n1. e4 e5 1-0\n");
    let server = Server::start(&folder, &["game.pgn"]);
    let mut tab = server.tab(1);
    assert_eq!(tab.shared["players"]["seats"][0]["name"], "Ann");
    assert_eq!(tab.shared["view"]["status"], "1-0, white wins: resignation");
    tab.ask(line("undo"));
    tab.play("Nf3");
    assert_eq!(tab.history(), ["e4", "e5", "Nf3"]);
}

#[test]
fn a_mistake_in_the_command_line_is_an_error_and_is_not_waited_out() {
    let folder = Folder::new();
    folder.write("mine.rhai", MINE);
    let mistakes = [
        "chss",
        "lost.rhai",
        "lost.pgn",
        "mine.rhai+atomc",
        "mine.rhai --set a=1",
        "mine.rhai --moves e5",
    ];
    for line in mistakes {
        let args: Vec<_> = ["serve", "--port", "0"].into_iter().chain(line.split(' ')).collect();
        assert!(folder.run(&args).failed().contains("error"), "{line}");
    }
}

/// The allocator is told to act as on a machine with many cores.
#[cfg(target_os = "linux")]
#[test]
fn a_hundred_tables_fit_in_six_gigabytes_of_address_space() {
    let folder = Folder::new();
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "ulimit -v 6000000 && exec \"$0\" serve --port 0",
        env!("CARGO_BIN_EXE_heterodox"),
    ]);
    limited.env("HETERODOX_STATE", folder.path("state")).env("MALLOC_ARENA_MAX", "512");
    let server = Server::run(limited);
    let mut tabs = vec![server.tab(1)];
    for game in 2..=100 {
        assert_eq!(tabs[0].ask(start("chess", &[])), game);
        tabs.push(server.tab(game));
    }
    for tab in &mut tabs {
        tab.ask(line("seat black 1"));
        tab.play("e4");
    }
    tabs.iter_mut().for_each(|tab| tab.until(|shared| shared["view"]["ply"] == 2));
    assert_eq!(tabs[0].ask(start("chess", &[])), 101);
    assert!(server.tab(101).notices().contains("100 games"));
}

#[test]
fn the_prompt_has_the_words_of_the_repl() {
    let server = Server::fresh(&["--moves", "e4 e5 Nf3"]);
    let mut tab = server.tab(1);
    assert_eq!((&*tab.run("moves"), &*tab.run("perft 1")), ("1. e4 e5 2. Nf3", "29"));
    assert_eq!(["let six = 6;", "six * 7"].map(|it| tab.run(it)), ["", "42"]);
    assert!(tab.refusal(line("perft 30")).contains("only to depth"));
    let typed = tab.ask(line("game.piece(\"N\", \"camel\")"));
    assert_eq!(
        typed["request"],
        json!({ "do": "append", "with": "game.piece(\"N\", \"camel\");" })
    );
    tab.run("resign");
    assert_eq!(tab.shared["view"]["status"], "1-0, white wins: resignation");
}

#[test]
fn playing_on_from_the_past_against_the_engine_keeps_the_rest() {
    let server = Server::fresh(&["--moves", "e4 h5 d4 a5"]);
    let mut tab = server.tab(1);
    tab.run("seat black 1");
    tab.run("branch 1");
    tab.until(|shared| shared["view"]["ply"] == 2);
    tab.run("undo");
    assert_eq!(tab.history(), ["e4", "h5", "d4", "a5"]);
}

#[test]
fn a_flag_falls_by_itself() {
    let server = Server::fresh(&["--moves", "e4"]);
    let mut tab = server.tab(1);
    tab.run("clock 0.02");
    tab.until(|shared| shared["view"]["status"] == "1-0, white wins: time");
}

#[test]
fn a_port_in_use_is_an_error() {
    let folder = Folder::new();
    let server = Server::start(&folder, &[]);
    let port = server.address.rsplit(':').next().unwrap();
    assert!(folder.run(&["serve", "--port", port]).failed().contains("cannot listen on port"));
}
