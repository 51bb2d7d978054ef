//! `serve --listen`, on the loopback range.

use serde_json::json;

use super::client::{MINE, Server, open, start};
use crate::support::Folder;

/// A server, and the link to Black's seat that it prints.
fn listening(folder: &Folder, variant: &str) -> (Server, String) {
    let mut server = Server::start(folder, &[variant, "--listen", "127.0.0.1"]);
    let line = server.printed.nth(1).unwrap().unwrap();
    (server, line.strip_prefix("black: ").unwrap().into())
}

#[test]
fn a_guest_plays_one_seat_and_nothing_else() {
    let folder = Folder::new();
    let (server, link) = listening(folder.write("mine.rhai", MINE), "mine.rhai");
    let mut host = server.tab(1);
    host.ask(start("shogi", &[]));
    let mut guest = Server::guest(&format!("{link}&game=2&side=white"));
    assert_eq!((&guest.shared["game"], &guest.shared["guest"]), (&json!(1), &json!("black")));
    assert!(guest.shared["scripts"].is_null() && guest.shared["folder"].is_null());
    assert!(
        guest.refusal(json!({ "do": "play", "action": "e4" })).contains("this tab plays black")
    );
    host.play("e4");
    guest.play("e5");

    for request in [
        json!({ "do": "sit", "seat": "white" }),
        json!({ "do": "seek", "ply": 0 }),
        json!({ "do": "redo" }),
        json!({ "do": "restart" }),
        json!({ "do": "run", "running": false }),
        json!({ "do": "set", "name": "quiet_moves", "value": "1" }),
        json!({ "do": "setup", "fen": "k7/8/8/8/8/8/8/K6q w - - 0 1" }),
        json!({ "do": "arrange", "cleared": true, "changes": [], "begin": true }),
        json!({ "do": "engine", "side": "white", "level": 1 }),
        json!({ "do": "edit", "text": "" }),
        json!({ "do": "write", "name": "mine.rhai", "text": "", "was": MINE }),
        json!({ "do": "invite", "game": 1, "side": "white" }),
        json!({ "do": "catalog" }),
        json!({ "do": "close", "game": 1 }),
        json!({ "do": "follow", "link": "#v1.A" }),
        start("mine.rhai", &[]),
        open("1. e4 *"),
    ] {
        assert_eq!(guest.refusal(request.clone()), "only the host can do that", "{request}");
    }
    assert!(guest.refusal(json!({ "do": "undo" })).contains("the host has been asked"));
    host.until(|shared| shared["notices"].to_string().contains("Black asks"));
    assert_eq!((host.history(), folder.read("mine.rhai")), (vec!["e4", "e5"], MINE.into()));
}

#[test]
fn without_the_secret_there_is_no_seat() {
    let (_server, link) = listening(&Folder::new(), "chess");
    let (page, secret) = link.split_once("seat=").unwrap();
    for query in ["game=1".into(), "seat=".into(), format!("seat={}", &secret[..31])] {
        let stranger = Server::guest(&format!("{page}{query}"));
        assert!(stranger.notices().contains("no seat") && stranger.shared["view"].is_null());
    }
}

#[test]
fn a_guest_learns_nothing_that_is_hidden() {
    let (server, link) = listening(&Folder::new(), "chess+fog");
    let mut guest = Server::guest(&link);
    server.tab(1).play("e4");
    guest.until(|shared| shared["view"]["ply"] == 1);
    assert_eq!(guest.history(), ["?"]);
    for word in ["save", "share"] {
        guest.refusal(json!({ "do": word }));
    }
}

#[test]
fn guests_come_only_when_asked_for_and_at_a_real_address() {
    let folder = Folder::new();
    let refusal = Server::start(&folder, &[])
        .tab(1)
        .refusal(json!({ "do": "invite", "game": 1, "side": "black" }));
    assert!(refusal.contains("--listen"));
    let run = folder.run(&["serve", "--listen", "nowhere"]);
    assert!(run.code == Some(2) && run.err.contains("friends reach this computer"));
}
