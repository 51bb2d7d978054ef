use super::English;
use crate::script::{Spec, Variant};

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
    shy: a rook or bishop may not capture from a square not on its half of the board; a king may not move if its side is in check
    no checks: a side may not give check
    guarded: a side may not capture a pawn if the victim's square is next to an enemy king
    rest: a piece may not move from a square marked `tired` and not capture
    greed: a side must capture if it can
    hill: a side wins if it has a king on d4, d5, e4 or e5
    hunt: a side wins if it captures a queen
    rich: a side wins if its `points` is at least 10 and the number of friendly pawns is more than the number of enemy pawns
    bare: a side loses if it has no piece other than a king
    again: the game is drawn if the position has stood at least 2 times
    blast: when a knight captures, remove each piece other than a king next to the target square
    score: when a side captures, add the number of pieces just taken to its `points`, then mark the piece that moved `tired`
    lake: at the start, for the first side, cut d4 and e5 out of the board
    rifle: when a side captures, remove the victim instead
    knighted: a pawn may become a knight or bishop when it moves to its last 3 ranks
    sidestep: a pawn not on its half of the board may move 1 square sideways
    trample: a rook may move 1 leap of 3 squares orthogonally, capturing each enemy piece between the starting square and the target square
    inspired: a piece next to a friendly knight may move or capture 1 leap of 2 by 1 in any direction, if its side is not in check
    pass: a side may take this action
    tied: `castling` does not apply when the side is black
    twice: the actions of a turn go up by 1
    sanctuary: a royal piece is not in check while it is on a1 or h1
    odd: a knight may not move if the script's own test says so
    told: the script's own words
    ");
}
