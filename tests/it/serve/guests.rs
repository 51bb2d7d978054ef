//! `serve --listen`, on the loopback range.

use serde_json::json;

use super::client::{MINE, Server, line, open, start};
use crate::support::Folder;

/// A server, and the link to Black's seat that it prints.
fn listening(folder: &Folder, variant: &str) -> (Server, String) {
    let mut server = Server::start(folder, &[variant, "--listen", "127.0.0.1:0"]);
    let line = server.printed.nth(1).unwrap().unwrap();
    (server, line.split_once(": ").unwrap().1.into())
}

#[test]
fn a_guest_plays_one_seat_and_nothing_else() {
    let folder = Folder::new();
    let (server, link) = listening(folder.write("mine.rhai", MINE), "mine.rhai");
    let mut host = server.tab(1);
    host.ask(start("shogi", &[]));
    let mut guest = Server::guest(&format!("{link}&game=2&side=white"));
    assert_eq!((&guest.shared["game"], &guest.shared["guest"]), (&json!(1), &json!("black")));
    assert!(guest.shared["folder"].is_null());
    assert!(guest.refusal(line("e4")).contains("the host plays white"));
    host.play("e4");
    guest.play("e5");

    for request in [
        line("branch 0"),
        line("undo 1"),
        line("go"),
        line("clock 1"),
        line("seed"),
        line("player white Bo"),
        line("print(1)"),
        json!({ "do": "scripts", "game": 1 }),
        json!({ "do": "rescue", "game": 1 }),
        line("redo"),
        line("restart"),
        json!({ "do": "run", "running": false }),
        line("set quiet_moves 1"),
        line("fen k7/8/8/8/8/8/8/K6q w - - 0 1"),
        json!({ "do": "arrange", "cleared": true, "changes": [], "begin": true }),
        line("seat white 1"),
        json!({ "do": "write", "game": 1, "name": "mine.rhai", "text": "", "was": MINE }),
        json!({ "do": "invite", "side": "white" }),
        json!({ "do": "games" }),
        json!({ "do": "close", "game": 1 }),
        json!({ "do": "load", "name": "#v1.A" }),
        start("mine.rhai", &[]),
        open("1. e4 *"),
    ] {
        assert_eq!(guest.refusal(request.clone()), "only the host can do that", "{request}");
    }
    guest.ask(json!({ "do": "sit", "side": "white" }));
    assert!(guest.refusal(line("resign white")).contains("the host plays white"));
    assert_eq!((host.history(), folder.read("mine.rhai")), (vec!["e4"], MINE.into()));
}

#[test]
fn a_side_that_a_guest_takes_is_no_longer_the_hosts_and_the_host_is_told() {
    let folder = Folder::new();
    let (server, link) = listening(&folder, "chess+fog");
    let mut host = server.tab(1);
    let revision = host.shared["history"]["revision"].clone();
    let mut guest = Server::guest(&link);
    host.until(|shared| shared["notices"].to_string().contains("A guest has joined as Black"));
    host.ask(json!({ "do": "line", "text": "e4", "columns": 80, "revision": revision }));
    for taking_over in ["e5", "seat black here", "play black", "view black"] {
        host.refusal(line(taking_over));
    }
    guest.run("player Bo");
    guest.play("e5");
    let returning = server.tab("1&side=black");
    assert_eq!(returning.history(), ["e4", "?"]);
    assert_eq!(returning.shared["players"]["seats"][1]["name"], "Bo");

    guest.run("undo");
    host.until(|shared| shared["players"]["proposal"] == "Bo asks to take a move back");
    host.run("accept");
    assert_eq!(host.history(), ["e4"]);
}

#[test]
fn a_link_outlasts_a_restart_but_not_the_loss_of_its_seat() {
    let folder = Folder::new();
    let (server, link) = listening(&folder, "chess");
    let (page, secret) = link.split_once('?').unwrap();
    server.tab(1).play("e4");
    drop(server);
    let (server, other) = listening(&folder, "shogi");
    assert!(!other.contains(secret));
    let link = link.replace(page, other.split_once('?').unwrap().0);
    let mut guest = Server::guest(&link);
    guest.play("e5");
    server.tab(1).run("seat black here");
    assert!(guest.is_cut_off() && Server::guest(&link).notices().contains("no seat"));
}

#[test]
fn the_links_are_printed_with_the_names_of_the_sides() {
    let server = &mut Server::fresh(&["four-player", "--listen", "127.0.0.1:0"]);
    let lines = server.printed.by_ref().take(4).map(Result::unwrap);
    let names: Vec<_> = lines.map(|line| line.split(':').next().unwrap().to_owned()).collect();
    assert_eq!(names, ["red", "blue", "yellow", "green"]);
}

#[test]
fn without_the_secret_there_is_no_seat() {
    let folder = Folder::new();
    let (_server, link) = listening(&folder, "chess");
    let (page, secret) = link.split_once("seat=").unwrap();
    for query in ["game=1".into(), "seat=".into(), format!("seat={}", &secret[..31])] {
        let stranger = Server::guest(&format!("{page}{query}"));
        assert!(stranger.notices().contains("no seat") && stranger.shared["view"].is_null());
    }
}

#[test]
fn a_guest_learns_nothing_that_is_hidden() {
    let folder = Folder::new();
    let (server, link) = listening(&folder, "chess+fog");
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
    assert!(Server::start(&folder, &[]).tab(1).shared["guestAddress"].is_null());
    assert!(folder.run(&["serve", "--listen", "0.0.0.0"]).failed().contains("friends reach"));
    let run = folder.run(&["serve", "--listen", "nowhere"]);
    assert!(run.code == Some(2) && run.err.contains("friends reach this computer"));
}

#[test]
fn a_public_address_opens_the_guests_port_and_never_the_hosts() {
    let folder = Folder::new();
    let flags = ["--listen", "127.0.0.1:0", "--public-address", "https://chess.test/a"];
    let mut server = Server::start(&folder, &flags);
    let link = server.printed.next().unwrap().unwrap();
    assert!(link.starts_with("white: https://chess.test/a/?seat="), "{link}");
    let own = server.host();
    for relayed in ["Origin: https://chess.test", "X-Forwarded-For: 127.0.0.2", "Via: proxy"] {
        assert_eq!(server.status("/", &[&own, relayed]), 403, "{relayed}");
    }
    assert_eq!(server.status("/", &["Host: chess.test"]), 403);
    assert_eq!(folder.run(&["serve", "--public-address", "https://chess.test"]).code, Some(2));
}
