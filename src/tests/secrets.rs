//! Attempts, messages, named values and cards.

use super::{load, play};
use crate::engine::dice::Dice;
use crate::engine::{Engine, Player, Request};
use crate::game::Game;
use crate::kernel::{Node, Side};
use crate::notation::fen;
use crate::record::SavedGame;
use crate::script::{Spec, Variant};
use crate::view::sheet::rulings;
use crate::view::text;

fn view(node: &Node) -> Node {
    node.seen_by(node.position().flow().side).unwrap()
}

fn heard(node: &Node, side: Side) -> Vec<String> {
    let view = node.seen_by(side).unwrap();
    view.position().effects().messages.iter().map(|it| it.text.clone()).collect()
}

/// A game in which each side tries what it is offered, at random.
fn blind_game(variant: &Variant, seed: u64, plies: usize) -> Game {
    let (mut game, mut dice) = (play(variant, "", ""), Dice::new(seed, 0));
    while game.actions().len() < plies && game.now().outcome().is_none() {
        let view = view(game.now());
        let attempt = view.id(dice.pick(view.actions()).unwrap());
        game.play(game.now().attempt(&attempt).unwrap()).unwrap();
    }
    game
}

#[test]
fn attempts_follow_from_a_sides_own_pieces_and_hold_every_legal_move() {
    let variant = load("kriegspiel");
    let (mut refusals, mut in_a_row) = (0, 0);
    let check = |before: &Node, action, _: &Node| {
        let (seen, side) = (view(before), before.position().flow().side);
        let offered = seen.sorted_ids(seen.actions());
        assert!(before.actions().iter().all(|&it| offered.contains(&before.id(it))));
        if in_a_row == 0 {
            // The same pieces against a lone king give the same list, in the same order.
            let mut other = before.position().clone();
            let enemies: Vec<_> = other.pieces().filter(|it| it.1 != Some(side)).collect();
            for (square, _, kind) in enemies {
                if !variant.rules.royal_kinds().contains(kind) {
                    other.clear(square);
                }
            }
            let other = view(&Node::new(other)?.played_on());
            assert!(other.playable().is_empty() || other.playable() == seen.actions());
        }
        in_a_row = if before.is_refusal(action) { in_a_row + 1 } else { 0 };
        refusals += usize::from(in_a_row > 0);
        Ok(())
    };
    blind_game(&variant, 1, 150).replay(check).unwrap();
    assert!(refusals > 20, "{refusals}");
}

#[test]
fn a_hopper_may_try_a_capture_over_a_screen_that_it_cannot_see() {
    let variant = load(r#"game.extend("kriegspiel"); game.piece("R", "hopper", "pcR");"#);
    let seen = view(play(&variant, "4k3/8/8/8/8/8/8/R3K3 w", "").now());
    assert!(seen.find("a1a7").is_some() && seen.find("a1a2").is_none());
}

#[test]
fn a_record_keeps_refused_attempts() {
    for name in [
        "kriegspiel",
        r#"game.extend("crazyhouse"); game.sight(own()); game.phase("move", #{ attempts: true });"#,
    ] {
        let variant = load(name);
        let game = blind_game(&variant, 2, 60);
        let text = SavedGame::new(variant, 0, game.clone()).to_pgn().unwrap();
        assert!(text.contains(":refused"), "{text}");
        assert_eq!(SavedGame::parse("saved.pgn", &text).unwrap().game.ids(), game.ids());
    }
}

#[test]
fn refusals_do_not_repeat_the_position_or_end_the_chance_of_en_passant() {
    let game = play(&load("kriegspiel"), "", "e4 a6 e5 d5 exf6:refused axb3:refused bxa3:refused");
    assert!(game.now().outcome().is_none() && game.now().find("e5d6").is_some());
    assert!(view(game.now()).find("e5f6").is_none() && game.now().find("e5d6:refused").is_none());
}

#[test]
fn a_trigger_can_make_a_refusal_cost_the_turn() {
    let script = r#"game.extend("kriegspiel"); game.on("refused", "forfeit", moving("P"), |pos| pos.opponent.begin());"#;
    let game = play(&load(script), "", "exd3:refused");
    assert_eq!(game.now().position().flow().side, Side::Black);
}

#[test]
fn the_engine_tries_the_same_whatever_is_hidden_and_gets_to_a_legal_move() {
    let rules = load("kriegspiel").rules;
    let engine = Engine::new(&rules).unwrap();
    let request = Request::new(Player::Nodes(100), 0);
    let attempts = |hidden: &str| {
        let mut node = fen::read(&rules, &format!("{hidden}/8/PP6/R3K3 w Q")).unwrap();
        let mut ids = Vec::new();
        while node.position().flow().side == Side::White {
            let action = engine.choose(&node, &request).unwrap().action;
            ids.push(node.id(action).replace(":refused", ""));
            node = node.play(action).unwrap();
        }
        ids
    };
    let (free, checked) = (attempts("k7/8/8/8/8"), attempts("k2rr3/8/8/8/8"));
    assert_eq!(free[0], checked[0]);
    assert!(["e1f1", "e1f2"].contains(&&**checked.last().unwrap()), "{checked:?}");
}

#[test]
fn a_private_message_reaches_one_side() {
    let script = r#"game.extend("chess"); game.sight(own());
        game.on("ready", "welcome", tell("you are {side}"));
        game.on("after", "news", [say("{side} has moved"), opponent(tell("look at {squares}", target()))]);"#;
    let game = play(&load(script), "", "e4");
    assert_eq!(heard(game.start(), Side::Black), ["you are black"]);
    assert_eq!(heard(game.now(), Side::White), ["white has moved"]);
    assert_eq!(heard(game.now(), Side::Black), ["white has moved", "look at e4"]);
}

#[test]
fn a_secret_order_shows_nothing_even_if_it_promotes() {
    let script = r#"import "lib/turns" as turns; game.extend("chess");
        turns::at_once(game, |pos, orders| for order in orders {
            pos.lift(order.from);
            pos.as_side(order.side).put(order.kind, order.to);
        });"#;
    let (variant, start) = (load(script), "4k3/P7/8/8/8/8/8/4K3 w");
    let [one, other] = ["a8=N", "Kd1"].map(|order| view(play(&variant, start, order).now()));
    assert!(one.position() == other.position());
    let written = fen::write(play(&variant, start, "a8=N Kd7").now().position()).unwrap();
    assert!(written.starts_with("N7/3k4/8/8/8/8/8/4K3 w"), "{written}");
}

#[test]
fn each_of_four_sides_sets_up_until_it_is_done() {
    let script = r#"import "lib/turns" as turns; game.extend("four-player");
        turns::set_up(game, count(own("N")) < 2);
        game.action("retire", #{ phase: "set-up", piece: "N", effect: remove(origin()) });"#;
    let mut node = play(&load(script), "", "").now().clone();
    for side in Side::ALL {
        assert!(node.position().flow().side == side && node.find("done").is_none());
        node = node.play(node.actions()[0]).unwrap();
        assert_eq!(node.actions().len(), 2);
        node = node.play(node.find("done").unwrap()).unwrap();
    }
    assert_eq!(
        (node.position().flow().side, &*node.position().phase().name),
        (Side::White, "move")
    );
}

const CARDS: &str = r#"game.extend("chess");
    let names = ["sun", "moon", "star"];
    game.variable("weather", #{ values: ["dry", "wet"], label: "weather" });
    game.variable("bid", #{ per_side: true, secret: true, label: "bid" });
    game.cards("deck", #{ names: names, max: 4, row: true, secret: true, label: "deck" });
    game.cards("hand", #{ names: names, per_side: true, secret: true, label: "hand" });
    game.on("setup", "stack", set("deck", ["star", "moon", "sun", "sun"]));
    game.on("turn start", "draw", deal("deck", "hand"));
    game.on("after", "rain", moving("N"), set("weather", "wet"));
    game.forbid("mud", moving("P") & variable("weather") == "wet" & !has_card("hand", "moon"));"#;

#[test]
fn values_and_cards_go_by_name_and_secrets_stay_out_of_a_view() {
    let variant = load(CARDS);
    let game = play(&variant, "", "Nf3 e5");
    let (now, seen) = (game.now(), view(game.now()));
    assert!(now.find("e2e4").is_none());
    let written = fen::write(now.position()).unwrap();
    assert!(written.ends_with("v1:weather=wet;deck=sun;hand=sun,star/moon"), "{written}");
    assert!(fen::read(&variant.rules, &written).unwrap().position() == now.position());
    let legend =
        "weather: wet\nbid: white 0, black ?\ndeck: 1 unseen\nhand: white sun star, black 1 unseen";
    assert!(text::board(seen.position()).ends_with(legend), "{}", text::board(seen.position()));
    let written = fen::write(seen.position()).unwrap();
    assert!(written.ends_with("bid=0/?;deck=?;hand=sun,star/?"), "{written}");
    assert!(fen::read(&variant.rules, &written).is_err());
    Engine::new(&variant.rules).unwrap().choose(now, &Request::new(Player::Nodes(300), 0)).unwrap();

    let words =
        |name| rulings(&variant.rules).into_iter().find(|it| it.name == name).unwrap().words;
    assert!(words("mud").ends_with("`weather` is `wet` and the card `moon` is not in `hand`"));
    assert!(words("rain").ends_with("set `weather` to `wet`"));
}

#[test]
fn a_mistake_with_names_or_messages_is_an_error_with_its_line() {
    for (line, cause) in [
        (r#"game.win("x", variable("weather") == "damp");"#, "damp"),
        (r#"game.win("x", variable("bid") == "high");"#, "is a number"),
        (r#"game.win("x", variable("hand") == "sun");"#, "holds cards"),
        (r#"game.win("x", has_card("hand", "comet"));"#, "comet"),
        (r#"game.win("x", has_card("weather", "wet"));"#, "holds no cards"),
        (r#"game.win("x", has_card("hnad", "sun"));"#, "hnad"),
        (r#"game.on("ready", "x", deal("hand", "deck", "sun"));"#, "is not in `hand`"),
        (r#"game.on("ready", "x", set("hand", ["sun", "sun", "sun", "sun"]));"#, "no room"),
        (r#"game.cards("x", #{ names: ["a", "a"] });"#, "twice"),
        (r#"game.cards("x", #{ names: ["a;b"] });"#, "cannot name"),
        (r#"game.cards("x", #{ names: ["a"], max: 100000 });"#, "500"),
        (r#"game.on("ready", "x", say("on {squares}"));"#, "no region"),
        (r#"game.on("ready", "x", |pos| for n in 0..999 { pos.say("a"); });"#, "at most"),
        (r#"game.remove("secret"); game.on("ready", "x", tell("psst"));"#, "hides nothing"),
    ] {
        let spec = Spec::from_source("mine.rhai", &format!("{CARDS}\n{line}"));
        let started = Variant::load(&spec).and_then(|it| Node::start(&it.rules, 0));
        let fault = started.err().unwrap_or_else(|| panic!("{line} is accepted"));
        assert!(fault.cause().contains(cause), "{line}: {fault}");
        assert_eq!(fault.place().map(|it| it.line), Some(CARDS.lines().count() + 1), "{line}");
    }
}
