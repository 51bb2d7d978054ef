//! Games outlast the server. Dropping a [`Server`] kills it, so it never gets to tidy up.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use super::client::{MINE, Server, line, open, start};
use crate::support::{Folder, root};

const CENTAURS: &str = "game.extend(\"chess\");\ngame.piece(\"N\", \"centaur\", \"KN\");\n";

/// Where a game of this folder is kept. A server must have run in it.
fn file(folder: &Folder, game: u32) -> PathBuf {
    let kept = fs::read_dir(folder.path(".state")).unwrap().next().unwrap().unwrap();
    kept.path().join(format!("{game}.json"))
}

#[test]
fn a_game_comes_back_with_its_engine_tags_and_undone_actions() {
    let folder = Folder::new();
    let server = Server::start(&folder, &[]);
    assert_eq!(server.tab(1).ask(open("[White \"Ann\"]\n\n1. e4 {Best.} e5 2. Nf3 Nc6 *")), 2);
    let mut tab = server.tab(2);
    tab.run("undo 2");
    tab.ask(line("seat black 2"));
    let before = tab.shared;
    drop(server);

    let server = Server::start(&folder, &["shogi"]);
    let mut tab = server.tab(2);
    for part in ["view", "players", "play"] {
        assert_eq!(tab.shared[part], before[part]);
    }
    assert_eq!(tab.shared["history"]["actions"][0]["comments"][0], "Best.");
    tab.ask(line("redo"));
    assert_eq!(tab.history(), ["e4", "e5", "Nf3", "Nc6"]);
}

#[test]
fn actions_that_an_edit_set_aside_are_saved_and_kept() {
    let folder = Folder::new();
    let server = Server::start(folder.write("mine.rhai", CENTAURS), &["mine.rhai"]);
    let mut tab = server.tab(1);
    tab.play("Nf3 e5 Nf4");
    folder.write("mine.rhai", MINE);
    tab.until(|shared| shared["view"]["ply"] == 2);
    assert!(tab.ask(json!({ "do": "save" }))["text"].as_str().unwrap().contains("f3f4"));
    drop(server);

    let server = Server::start(&folder, &[]);
    let mut tab = server.tab(1);
    assert!(tab.notices().contains("after 2 of its 3 actions"), "{}", tab.notices());
    folder.write("mine.rhai", CENTAURS);
    tab.until(|shared| shared["view"]["ply"] == 3);
}

#[test]
fn a_game_waits_for_a_script_that_is_missing_or_broken() {
    let folder = Folder::new();
    Server::start(folder.write("mine.rhai", MINE), &["mine.rhai"]).tab(1).play("e4");
    fs::remove_file(folder.path("mine.rhai")).unwrap();
    assert!(Server::start(&folder, &[]).tab(1).notices().contains("mine.rhai"));

    let server = Server::start(folder.write("mine.rhai", "game.peice();"), &["mine.rhai"]);
    let mut tab = server.tab(1);
    assert!(tab.notices().contains("peice"));
    folder.write("mine.rhai", MINE);
    tab.until(|shared| shared["view"].is_object());
    assert_eq!(tab.history(), ["e4"]);
}

#[test]
fn the_same_command_again_adds_no_game_until_one_is_played_in() {
    let folder = Folder::new();
    let games = || Server::start(&folder, &["chess960", "--moves", "e4"]).tab("").games();
    assert_eq!([games(), games()], [[1], [1]]);
    Server::start(&folder, &["chess960", "--moves", "e4"]).tab("").play("e5");
    assert_eq!([games(), games()], [[2, 1], [2, 1]]);
}

#[test]
fn only_the_latest_of_the_games_with_nothing_in_them_are_kept() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["--moves", "e4"]);
    let mut tab = server.tab(1);
    tab.ask(start("shogi", &[]));
    let _looking = server.tab(2);
    (0..30).for_each(|_| drop(tab.ask(start("chess", &[]))));
    let games = tab.games();
    assert!(games.len() < 25 && games.ends_with(&[2, 1]), "{games:?}");
}

#[test]
fn a_closed_game_keeps_its_tabs_and_can_be_reopened_or_deleted() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["--moves", "e4"]);
    let mut tab = server.tab(1);
    assert!(tab.refusal(json!({ "do": "delete", "game": 1 })).contains("only a closed game"));
    tab.ask(json!({ "do": "close", "game": 1 }));
    assert!(tab.refusal(line("e5")).contains("closed"));
    tab.ask(json!({ "do": "reopen", "game": 1 }));
    tab.play("e5");
    tab.ask(json!({ "do": "close", "game": 1 }));
    tab.until(|shared| shared["isClosed"] == true);
    tab.ask(json!({ "do": "delete", "game": 1 }));
    assert!(tab.refusal(line("Nf3")).contains("closed"));
    assert_eq!(tab.ask(json!({ "do": "games" })), json!([]));
}

#[test]
fn the_repl_takes_up_a_game_of_the_page_with_its_seats() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["chess+fog", "--moves", "e4 a6"]);
    server.tab(1).run("seat black 1");
    drop(server);
    assert_eq!(folder.repl("resume\nmoves\n").out, "1. e4 ?\n");
}

#[test]
fn the_files_in_which_the_repl_once_kept_its_games_are_taken_in() {
    let folder = Folder::new();
    Server::start(&folder, &[]).tab(1);
    let shelf = file(&folder, 1).with_file_name("");
    let name = shelf.file_name().unwrap().to_str().unwrap().replace("serve", "game");
    let old = |number| folder.path(&format!(".state/{name}.{number}.json"));
    fs::copy(root().join("tests/released/1/resume.json"), old(1)).unwrap();
    fs::write(old(2), "{ \"format\": 2, \"base\": \"che").unwrap();
    let run = folder.repl("resume\nmoves\n");
    assert_eq!(run.out, "1. e4 d5\n");
    assert!(run.err.contains("is damaged"), "{}", run.err);
}

#[test]
fn two_servers_in_one_folder_keep_their_games_apart() {
    let folder = Folder::new();
    let one = Server::start(&folder, &[]);
    let mut first = one.tab("");
    let other = Server::start(&folder, &[]);
    other.tab("").play("d4");
    first.play("e4");
    assert!(other.tab(1).notices().contains("another `heterodox`"));
    assert!(other.tab("").refusal(json!({ "do": "close", "game": 1 })).contains("another"));
    drop((one, other));

    let server = Server::start(&folder, &[]);
    assert_eq!([server.tab(1).history(), server.tab(2).history()], [["e4"], ["d4"]]);
}

#[test]
fn a_tab_is_not_seated_by_a_server_in_another_folder() {
    let (here, there) = (Folder::new(), Folder::new());
    let tab = Server::start(&here, &[]).tab(1);
    let address = format!("1&folder={}", tab.shared["folder"].as_str().unwrap());
    assert!(Server::start(&there, &[]).tab(&address).notices().contains("another folder"));
    assert!(Server::start(&here, &[]).tab(&address).shared["view"].is_object());
}

#[test]
fn a_file_that_cannot_be_read_is_reported_and_left_alone() {
    let folder = Folder::new();
    Server::start(&folder, &[]).tab(1).play("e4");
    let good = fs::read_to_string(file(&folder, 1)).unwrap();
    let mut later_session: serde_json::Value = serde_json::from_str(&good).unwrap();
    later_session["session"]["format"] = 99.into();
    let files = [
        (good[..good.len() / 2].to_owned(), "is damaged"),
        (r#"{"format":99}"#.to_owned(), "is in format 99"),
        (later_session.to_string(), "a later release"),
    ];
    for (text, report) in files {
        fs::write(file(&folder, 1), &text).unwrap();
        let server = Server::start(&folder, &[]);
        let mut tab = server.tab(1);
        assert!(tab.notices().contains(report), "{}", tab.notices());
        tab.ask(start("chess", &[]));
        assert!(tab.games().contains(&1));
        tab.ask(json!({ "do": "close", "game": 1 }));
        tab.ask(json!({ "do": "reopen", "game": 1 }));
        assert_eq!(fs::read_to_string(file(&folder, 1)).unwrap(), text);
    }
}

#[test]
fn a_game_that_cannot_be_kept_is_played_with_a_warning() {
    let folder = Folder::new();
    let server = Server::start(folder.write(".state", "a file, not a folder"), &[]);
    let mut tab = server.tab(1);
    tab.play("e4");
    assert!(tab.notices().contains("will not outlast the server"));
    assert!(tab.refusal(json!({ "do": "close", "game": 1 })).contains("would lose it"));
    assert_eq!(tab.ask(start("chess", &[])), 2);
}

#[test]
fn a_released_game_opens_whole() {
    let folder = Folder::new();
    Server::start(&folder, &[]).tab(1);
    fs::copy(root().join("tests/released/2/served-game.json"), file(&folder, 7)).unwrap();
    let server = Server::start(&folder, &[]);
    let mut tab = server.tab(7);
    assert_eq!(tab.shared["players"]["seats"][0]["name"], "Ann");
    assert_eq!(tab.seats(), ["here", "2"]);
    assert_eq!(tab.shared["history"]["actions"][0]["comments"][0], "Best.");
    tab.ask(line("redo"));
    assert_eq!(tab.history(), ["e4", "e5", "Nf3", "Nc6"]);
}

#[test]
fn a_released_game_with_a_guest_clocks_and_a_draft_opens_whole() {
    let folder = Folder::new();
    Server::start(&folder, &[]).tab(1);
    fs::copy(root().join("tests/released/3/served-game.json"), file(&folder, 7)).unwrap();
    let server = Server::start(&folder, &[]);
    let mut tab = server.tab(7);
    assert_eq!((tab.history(), tab.seats()), (vec!["e4", "e5"], vec!["here", "guest"]));
    assert_eq!(tab.shared["clocks"]["control"], "5+3");
    assert_eq!(tab.shared["players"]["proposal"], "Ann offers a draw");
    assert_eq!(tab.scripts()[0]["text"], "game.bord");
}

#[test]
fn a_state_folder_that_goes_bad_stops_no_game() {
    let folder = Folder::new();
    let server = Server::start(&folder, &[]);
    let (mut tab, shelf) = (server.tab(1), file(&folder, 1).with_file_name(""));
    fs::remove_dir_all(&shelf).unwrap();
    fs::write(shelf.components().as_path(), "not a folder").unwrap();
    let game = tab.ask(start("chess", &[]));
    tab.play("e4");
    assert!(tab.notices().contains("will not outlast"));
    server.tab(game).play("d4");
}
