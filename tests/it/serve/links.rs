//! A game by link is one game.

use serde_json::{Value, json};

use super::client::{Server, Tab};
use crate::support::{Folder, root};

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

#[test]
fn a_released_link_opens_with_its_clocks_its_offer_and_its_seat() {
    let (folder, link) = (Folder::new(), root().join("tests/released/3/link.txt"));
    let server = Server::start(&folder, &[]);
    let name = std::fs::read_to_string(link).unwrap();
    let [game, again] = [(); 2].map(|()| server.tab(1).ask(json!({ "do": "load", "name": name })));
    let tab = server.tab(&game);
    assert_eq!((game, tab.seats()), (again, vec!["friend", "here"]));
    assert_eq!(tab.shared["clocks"]["faces"][0][1], "5:03");
    assert_eq!(tab.shared["players"]["isAsked"], true);
}
