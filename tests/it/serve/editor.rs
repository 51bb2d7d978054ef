//! What the page's editor may write.

use serde_json::{Value, json};

use super::client::{MINE, Server};
use crate::support::Folder;

fn write(name: &str, text: &str, was: &str) -> Value {
    json!({ "do": "write", "name": name, "text": text, "was": was })
}

#[test]
fn only_a_named_script_is_written_and_only_as_it_was_read() {
    let folder = Folder::new();
    let mine = "game.extend(\"parent.rhai\");\n";
    folder.write("mine.rhai", mine.replace('\n', "\r\n")).write("parent.rhai", MINE);
    let server = Server::start(&folder, &["mine.rhai"]);
    let mut tab = server.tab(1);
    assert_eq!(
        tab.shared["scripts"],
        json!([{ "name": "mine.rhai", "text": mine, "home": "disk" }])
    );
    for name in ["parent.rhai", "./mine.rhai", "new.rhai"] {
        assert!(tab.refusal(write(name, "", MINE)).contains("may not write"));
    }
    assert_eq!(tab.ask(write("mine.rhai", "", "an older text")), false);
    assert_eq!(tab.ask(write("mine.rhai", MINE, mine)), true);
    assert_eq!(folder.read("mine.rhai"), MINE.replace('\n', "\r\n"));
}

#[test]
fn an_edited_built_in_game_outlasts_the_server_and_reads_no_file() {
    let folder = Folder::new();
    let edit = |text: &str| json!({ "do": "edit", "text": text });
    {
        let server = Server::start(folder.write("parent.rhai", MINE), &[]);
        let mut tab = server.tab(1);
        tab.play("e4");
        assert_eq!(tab.ask(edit("game.extend(\"parent.rhai\");")), false);
        assert_eq!(tab.shared["notices"][0]["mark"]["line"], 1);
        assert_eq!(tab.ask(edit(MINE)), true);
    }
    let server = Server::start(&folder, &[]);
    let tab = server.tab(1);
    assert_eq!((tab.history(), &tab.shared["scripts"][0]["text"]), (vec!["e4"], &json!(MINE)));
}
