use super::English;
use crate::script::catalog::{self, Kind};
use crate::script::{Spec, Variant};
use crate::view::sheet::rulings;

#[test]
fn each_sort_of_rule_is_put_into_words() {
    let script = r#"game.extend("chess");
        game.variable("points", #{ per_side: true });
        game.piece_mark("tired");
        game.forbid("homebody", moving("Q") & to(rank(5)));
        game.forbid("shy", moving("RB") & capturing() & from(!own_half()) | moving("K") & in_check());
        game.forbid("no checks", after("transfer", opponent(in_check())));
        game.forbid("guarded", capturing("P") & any(victim() & enemy("K").around()));
        game.forbid("rest", from(marked("tired")) & !capturing());
        game.compel("greed", capturing());
        game.win("hill", reaches("K", "d4 d5 e4 e5"));
        game.win("hunt", capturing("Q"));
        game.win("rich", variable("points") >= 10 & count(own("P")) > count(enemy("P")));
        game.lose("bare", none(own() - kind("K")));
        game.draw("again", repetitions() >= 2);
        game.on("aftermath", "blast", moving("N") & capturing(), remove(target().around() - kind("K")));
        game.on("after", "score", capturing(), [add("points", taken()), mark("tired", moved())]);
        game.on("setup", "lake", make_holes("d4 e5"));
        game.instead("rifle", capturing(), remove(victim()));
        game.transform("knighted", #{ piece: "P", into: "NB", may: to(ranks(-3, -1)) });
        game.action("sidestep", #{ piece: "P", gait: "msW", from: !own_half() });
        game.action("trample", #{ piece: "R", gait: "mH", takes: between(origin(), target()) & enemy() });
        game.action("inspired", #{ from: own("N").around(), gait: "N", when: !in_check() });
        game.action("pass", #{});
        game.except("tied", "castling", side_is("black"));
        game.extra_actions("twice", 1);
        game.shelter("sanctuary", "a1 h1");
        game.forbid("odd", moving("N") & |pos| true);
        game.forbid("told", |pos| true);
        game.describe("told", "the script's own words.");"#;
    let rules = Variant::load(&Spec::from_source("mine.rhai", script)).unwrap().rules;
    let own = rules.iter().filter(|(_, rule)| rule.generation == 0);
    let lines: Vec<_> =
        own.map(|(_, it)| format!("{}: {}", it.name, English::new(&rules).rule(it))).collect();
    insta::assert_snapshot!(lines.join("\n"), @r"
    homebody: a queen may not move to its fifth rank
    shy: a rook or bishop may not capture from a square outside its half of the board; a king may not move if its side is in check
    no checks: a side may not give check
    guarded: a side may not capture a pawn if the victim is next to an enemy king
    rest: a piece that is marked `tired` may not move without capturing
    greed: a side must capture if it can
    hill: a side wins if it has a king on d4, d5, e4 or e5
    hunt: a side wins if it captures a queen
    rich: a side wins if its `points` is at least 10 and it has more pawns than the opponent
    bare: a side loses if it has no piece other than a king
    again: the game is drawn if the position has stood at least 2 times
    blast: when a knight captures, remove each piece other than a king that is next to the target square
    score: when a side captures, add the number of pieces just taken to its `points`, then put the mark `tired` on the piece that moved
    lake: at the start, cut d4 and e5 out of the board
    rifle: when a side captures, remove the victim in place of the usual move
    knighted: a pawn may become a knight or bishop when it moves to its last 3 ranks
    sidestep: a pawn that is outside its half of the board may move 1 square sideways
    trample: a rook may move by a leap of 3 squares orthogonally, capturing each enemy piece between the starting square and the target square
    inspired: a piece that is next to a friendly knight may move or capture by a leap of 2 by 1 in any direction, if its side is not in check
    pass: a side may pass
    tied: `castling` does not apply to black
    twice: a side has one extra move in each turn
    sanctuary: a royal piece is not in check while it is on a1 or h1
    odd: a knight may not move if a test in the script holds
    told: the script's own words
    ");
}

/// What `rules` lists for a script.
fn sheet(script: &str) -> Vec<String> {
    let rules = Variant::load(&Spec::from_source("mine.rhai", script)).unwrap().rules;
    rulings(&rules).into_iter().map(|it| format!("{}: {}", it.name, it.words)).collect()
}

#[test]
fn an_exception_has_its_own_sentence_and_stays_out_of_the_others() {
    let script = r#"game.extend("chess");
        let frozen = from(squares("") | enemy("N").around() | enemy("Q").around());
        for rule in ["rook", "check", "promotion"] { game.except(`frozen ${rule}`, rule, frozen); }"#;
    let (sheet, plain) = (sheet(script), sheet(r#"game.extend("chess");"#));
    assert_eq!(sheet[3..], plain);
    insta::assert_snapshot!(sheet[0], @"frozen rook: `rook` does not apply when a piece moves from a square next to an enemy knight or a square next to an enemy queen");
}

#[test]
fn every_shipped_rule_is_fit_to_print() {
    let variants =
        catalog::list(Kind::Variant).into_iter().map(|it| format!("game.extend({:?});", it.name));
    for script in variants.chain(crate::script::samples().map(String::from)) {
        let sheet = sheet(&script);
        let has_drops = sheet.iter().any(|line| line.contains("hand") || line.starts_with("drop"));
        for line in sheet {
            let slips = [
                "no square",
                "nothing moves",
                "the script",
                "if never",
                " to to ",
                "  ",
                " ,",
                "at least 1 ",
            ];
            assert!(!slips.iter().any(|slip| line.contains(slip)), "{line}");
            assert!(has_drops || !line.contains("dropped"), "{line}");
            assert!(line.len() < 280, "{line}");
        }
    }
}
