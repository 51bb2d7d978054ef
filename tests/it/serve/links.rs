//! A game by link is one game.

use serde_json::{Value, json};

use super::client::{Server, Tab};
use crate::support::Folder;

/// Opens on one server the link that a tab of another gives.
fn send(from: &mut Tab, to: &Server) -> Tab {
    let link: Value = from.ask(json!({ "do": "share" }));
    let game = to.tab("").ask(json!({ "do": "load", "name": link }));
    let mut tab = to.tab(game);
    tab.ask(json!({ "do": "settle" }));
    tab
}

#[test]
fn a_returned_link_continues_its_game_and_one_that_differs_is_kept_beside_it() {
    let (here, there) = (Folder::new(), Folder::new());
    let (mine, theirs) = (Server::start(&here, &[]), Server::start(&there, &["shogi"]));
    let mut me = mine.tab(1);
    me.play("e4");
    let mut friend = send(&mut me, &theirs);
    assert_eq!(friend.seats(), ["friend", "here"]);
    friend.play("e5");
    assert!(send(&mut friend, &mine).notices().contains("continues this game with 1 action"));
    me.until(|shared| shared["view"]["ply"] == 2);
    assert_eq!((me.games(), me.seats()), (vec![1], vec!["here", "friend"]));
    assert!(send(&mut friend, &mine).notices().contains("adds nothing"));

    friend.run("undo");
    friend.play("c5");
    let beside = send(&mut friend, &mine);
    assert!(beside.notices().contains("earlier moves differ, from action 2"));
    friend.run("set quiet_moves 9");
    assert!(send(&mut friend, &mine).notices().contains("rules"));
    assert_eq!((me.games(), me.history()), (vec![3, 2, 1], vec!["e4", "e5"]));
}
