use crate::script::catalog::{self, Kind};
use crate::script::{Spec, Variant};

/// Each warning as `line: cause`.
#[track_caller]
fn warnings(script: &str) -> Vec<String> {
    let variant = Variant::load(&Spec::from_source("mine.rhai", script)).unwrap();
    let line = |fault: &crate::Fault| fault.place().map_or(0, |place| place.line);
    variant.warnings.iter().map(|fault| format!("{}: {}", line(fault), fault.cause())).collect()
}

#[track_caller]
fn in_chess(lines: &str) -> Vec<String> {
    warnings(&format!("import \"lib/draws\" as draws; game.extend(\"chess\");\n{lines}"))
}

#[test]
fn a_value_that_is_never_used_is_reported_at_its_line() {
    let discarded = |noun| format!("2: this builds {noun} that nothing uses, so it has no effect");
    for (line, expected) in [
        (r#"make_holes("d4");"#, discarded("an edit")),
        (r#"if true { for file in 1..3 { remove(rank(2)); } }"#, discarded("an edit")),
        (r#"[remove("a1"), remove("a2")];"#, discarded("an edit")),
        (r#"fn dig() { make_holes("d4") } dig();"#, discarded("an edit")),
        (
            r#"game.on("after", "x", |pos| { unmark("passed"); pos.set("quiet", 0); });"#,
            discarded("an edit"),
        ),
        (r#"moving("Q") & capturing();"#, discarded("a condition")),
        ("count(own()) > 3;", discarded("a condition")),
        ("draws::no_mating_force();", discarded("a condition")),
        (r#"own("K").around();"#, discarded("a region")),
        (r#"moves_only("N");"#, discarded("a gait")),
        ("game.files;", discarded("a value")),
        ("let n = 1; |pos| n;", discarded("a value")),
        (
            r#"let hill = squares("d4");"#,
            "2: `hill` is never used, so this line has no effect".into(),
        ),
        (
            r#"let n = game.option("n", 1, "");"#,
            "2: `n` is never used, so this option changes nothing".into(),
        ),
    ] {
        assert_eq!(in_chess(line), [expected], "{line}");
    }
}

#[test]
fn a_value_that_is_only_used_sometimes_or_in_play_is_not_reported() {
    let script = r#"
        let hill = squares("d4");
        if false { game.win("hill", reaches("K", hill)); }
        let home = rank(1);
        game.win("home", |pos| pos.none(own() & home));
        let _spare = own();
        let knight = game.piece("N", "knight", "NW");
        fn declare(game) { let name = "x"; game.win(name, false); name }
        declare(game);
        let list = []; list.push(1); push(list, 2);
        game.on("after", "tidy", |pos| if pos.in_check() { unmark("passed") });"#;
    assert_eq!(in_chess(script), [""; 0]);
}

#[test]
fn a_game_with_no_pieces_is_reported() {
    assert_eq!(warnings("// To do."), ["1: this game has no pieces"]);
    let unplaced = warnings(r#"game.piece("K", "king", "K");"#);
    assert_eq!(unplaced, ["1: this game has no pieces on the board, and no rule brings any in"]);
    let sown = r#"game.piece("S", "stone", ""); game.action("sow", #{ to: empty(), effect: put("S", target()) });"#;
    assert_eq!(warnings(sown), [""; 0]);
}

#[test]
fn a_royal_piece_that_can_be_lost_with_no_ending_is_reported() {
    for rule in [
        r#"game.on("aftermath", "x", capturing(), remove(target().around()));"#,
        r#"game.on("aftermath", "x", capturing("Q"), remove(target()));"#,
        r#"game.on("aftermath", "x", moving("N"), convert(target().around() & enemy()));"#,
        r#"game.on("aftermath", "x", moving("N"), remove(target().around() - own("K")));"#,
        r#"game.on("turn end", "x", make_holes(edge()));"#,
        r#"game.action("x", #{ piece: "B", gait: "K", onto: enemy(), effect: remove(target()), tag: "x" });"#,
    ] {
        let expected = "2: the rule `x` can remove the royal king, and no rule ends the game then";
        assert_eq!(in_chess(rule), [expected], "{rule}");
        assert_eq!(in_chess(&format!(r#"{rule} game.lose("lost", none(own("K")));"#)), [""; 0]);
    }
    assert!(
        in_chess(r#"game.remove("check");"#)[0].contains("so a piece can capture the royal king")
    );
    assert!(
        in_chess(r#"game.extra_actions("twice", 1);"#)[0].contains("give check and then capture")
    );
}

#[test]
fn a_rule_that_spares_the_royal_piece_is_not_reported() {
    for rule in [
        r#"game.on("aftermath", "x", capturing(), remove(target().around() - kind("K")));"#,
        r#"game.on("aftermath", "x", capturing() & !moving("K"), remove(target()));"#,
        r#"game.on("aftermath", "x", capturing(), remove(moved())); game.forbid("y", moving("K") & capturing());"#,
        r#"game.on("aftermath", "x", moving("N"), remove(target().around() & enemy("P")));"#,
        r#"game.on("aftermath", "x", capturing("Q"), opponent(when(any("d1" & empty()), put("Q", "d1"))));"#,
        r#"game.on("aftermath", "x", capturing() & none("d4" & kind("K")), remove("d4"));"#,
        r#"game.on("turn end", "x", count("d4" & occupied()) == 0, make_holes("d4"));"#,
        r#"game.on("turn end", "x", |pos| pos.is_empty("d4"), put("P", "d4"));"#,
        r#"game.on("move", "x", make_holes(origin()));"#,
        r#"game.on("setup", "x", make_holes("d4"));"#,
        r#"game.instead("x", capturing(), remove(victim()));"#,
        r#"game.action("x", #{ gait: "W", effect: [move(origin(), target()), put("P", origin())], tag: "x" });"#,
        r#"game.remove("check"); game.win("regicide", capturing("K"));"#,
    ] {
        assert_eq!(in_chess(rule), [""; 0], "{rule}");
    }
}

#[test]
fn a_new_piece_that_pawns_cannot_promote_to_is_reported() {
    let camel = r#"game.piece("C", "camel", "C"); game.put("C", "b1");"#;
    assert_eq!(in_chess(camel), ["2: the pawn cannot be promoted to the new camel"]);
    for sequel in [
        r#"game.transform("promotion", #{ piece: "P", into: "QRBNC", must: to(rank(-1)) });"#,
        r#"game.transform("promotion", #{ piece: "P", into: "QR", must: to(rank(-1)) });"#,
        r#"game.royal("royalty", kind("KC"));"#,
    ] {
        assert_eq!(in_chess(&format!("{camel}{sequel}")), [""; 0], "{sequel}");
    }
    assert_eq!(in_chess(r#"game.piece("N", "camel", "C");"#), [""; 0]);
    assert_eq!(in_chess(r#"game.piece("C", "camel", "C"); game.armies(["RCBQKBNR"]);"#), [""; 0]);
}

#[test]
fn a_piece_that_has_lost_only_its_moves_is_reported() {
    let found = in_chess(r#"game.remove("queen");"#);
    assert_eq!(
        found,
        ["1: `game.remove(\"queen\")` took away its moves, and left the piece itself"]
    );
}

#[test]
fn a_copy_of_a_built_in_game_draws_no_warning() {
    for (name, text) in catalog::scripts(Kind::Variant) {
        assert_eq!(warnings(text), [""; 0], "{name}");
    }
}

#[test]
fn no_recipe_or_published_game_draws_a_warning() {
    for script in crate::script::samples() {
        assert_eq!(warnings(script), [""; 0], "{script}");
    }
}
