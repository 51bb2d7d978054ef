//! Each limit that `docs/limits.md` states: a script at the limit works, and one past it is refused.

use crate::support::{Folder, Run};

const MIB: usize = 1 << 20;

fn run(script: &str) -> Run {
    let folder = Folder::new();
    folder.write("empty.rhai", "").write("game.rhai", script);
    folder.run(&["actions", "game.rhai"])
}

#[track_caller]
fn assert_between(within: &str, past: &str, cause: &str) {
    let [within, past] = [within, past].map(run);
    let first_error = |run: &Run| {
        run.err.lines().find(|line| line.starts_with("error")).unwrap_or_default().to_owned()
    };
    assert_eq!(within.code, Some(0), "within `{cause}`: {}", first_error(&within));
    assert_eq!(past.code, Some(1), "past `{cause}`");
    assert!(first_error(&past).contains(cause), "{cause}: {}", first_error(&past));
}

#[track_caller]
fn assert_edge(limit: usize, cause: &str, script: impl Fn(usize) -> String) {
    assert_between(&script(limit), &script(limit + 1), cause);
}

/// As [`assert_edge`], for a script in which `SIZE` stands for the number.
#[track_caller]
fn assert_size(limit: usize, cause: &str, script: &str) {
    assert_edge(limit, cause, |size| script.replace("SIZE", &size.to_string()));
}

/// `text` so many times, with each `#` as the number of the copy.
fn numbered(text: &str, times: usize) -> String {
    (0..times).map(|index| text.replace('#', &index.to_string())).collect()
}

fn in_closure(body: &str) -> String {
    format!(r#"game.action("pass", #{{ when: |pos| {{ {body} true }} }});"#)
}

#[test]
fn steps_and_memory_run_out_at_the_stated_figures() {
    // An empty loop takes one step for each turn.
    let steps = |thousands: usize| format!("for i in 0..{thousands}000 {{}}");
    assert_between(&steps(9_990), &steps(10_001), "10 million steps");
    assert_between(&in_closure(&steps(1_990)), &in_closure(&steps(2_001)), "2 million steps");
    // An item takes 16 bytes.
    let memory =
        |mib: usize| format!("let a = []; a.pad(65536, 0); {}", numbered("let b# = a;", mib));
    assert_between(&memory(124), &memory(130), "128 MiB");
    assert_between(&in_closure(&memory(29)), &in_closure(&memory(34)), "32 MiB");
}

#[test]
fn scripts_may_be_as_long_as_stated() {
    let comment = |bytes: usize| format!("//{}", "x".repeat(bytes - 2));
    assert_edge(MIB, "larger than 1 MiB", comment);
    let part = "//// file: unused.rhai\n";
    assert_edge(8 * MIB, "larger than 8 MiB", |n| format!("{part}{}", comment(n - part.len())));
    assert_edge(60_000, "60000 lines", |n| "\n".repeat(n));
    assert_edge(200, "200 times", |n| numbered(r#"import "empty" as file#;"#, n));
    assert_edge(2_000, "2000 functions", |n| numbered("fn f#() {}", n - 1) + "let f = || 0;");
    assert_edge(2_000, "2000 variables", |n| numbered("let v# = 0;", n));
}

#[test]
fn every_kind_of_bracket_nests_as_deep_as_stated() {
    for (open, close) in [
        ("(", ")"),
        ("[", "]"),
        ("{", "}"),
        ("#{ a: ", "}"),
        ("abs(", ")"),
        ("x.max(", ")"),
        ("1 + (", ")"),
        ("`${", "}`"),
        ("|| {", "}"),
        ("if true {", "}"),
        ("let y = 1 + if true {", "}; y"),
        ("for i in 0..1 {", "}"),
        ("switch x { _ => ", "}"),
    ] {
        let nest = |n: usize| format!("let x = 1; {}x{}", open.repeat(n), close.repeat(n));
        assert_edge(200, "nested more than 200 deep", nest);
    }
    assert_edge(1_000, "1000 operators", |n| format!("let x = 1; x{};", " + x".repeat(n)));
    run(&"if 1 + 1 == 2 {}\n".repeat(2_000)).ok();
}

#[test]
fn calls_go_as_deep_as_stated() {
    let down = "fn down(n) { if n > 1 { abs(abs(abs(abs(down(n - 1))))) } else { 0 } }";
    assert_size(100, "more than 100 deep", &format!("{down} down(SIZE);"));
    assert_size(100, "more than 100 deep", &format!("{down} {}", in_closure("down(SIZE);")));
    let closures = r#"
        game.action("pass", #{});
        game.variable("depth");
        game.on("after", "deeper", |pos| {
            pos.add("depth", 1);
            if pos.value("depth") < SIZE - 1 { pos.after("pass"); }
        });
        game.on("setup", "first", |pos| { pos.after("pass"); });"#;
    assert_size(32, "more than 32 deep", closures);
    let waiting = r#"
        game.action("pass", #{});
        let asks = in_check();
        for i in 0..SIZE { asks = can(asks); }
        game.win("never", asks);"#;
    assert_size(100, "depends on its own answer", waiting);
}

/// A growing operation that went through the whole value each time would run out of time.
#[test]
fn values_grow_to_the_stated_size() {
    for grow in [
        "a.push(i)",
        "a += i",
        "a += [i]",
        "a.append([i])",
        "a.insert(a.len(), i)",
        "outer.inner.push(i)",
        "m[`${i}`] = i",
        "m.set(`${i}`, i)",
    ] {
        let start = "let a = []; let m = #{}; let outer = #{ inner: [] };";
        assert_size(100_000, "100000 items", &format!("{start} for i in 0..SIZE {{ {grow}; }}"));
    }
    assert_size(99_998, "100000 items", "let a = []; a.pad(SIZE, 0); let both = [a, 0];");
    for grow in [r#"s += "four""#, r#"s.append("four")"#] {
        assert_size(MIB / 4, "1 MiB", &format!(r#"let s = ""; for i in 0..SIZE {{ {grow}; }}"#));
    }
    let nested = "let a = 0; for i in 0..SIZE { a = [a]; } game.finally(|| a);";
    assert_size(200, "nested more than 200 deep", nested);
}

#[test]
fn boards_and_pieces_reach_the_stated_limits() {
    assert_size(26, "26 files", "game.board(SIZE, 8);");
    assert_size(99, "99 ranks", "game.board(8, SIZE);");
    assert_size(16, "16 layers", "game.board(4, 4, #{ layers: SIZE });");
    assert_between("game.board(16, 64);", "game.board(25, 41);", "the most is 1024");
    let letters = ('A'..='Z')
        .flat_map(|it| [format!("{it}"), format!("+{it}"), format!("{it}'"), format!("+{it}'")]);
    let kinds: String = letters.map(|it| format!(r#"game.piece("{it}", "{it}", "W");"#)).collect();
    assert_between(&kinds, r#"game.piece("++A", "one more", "W");"#, "not a piece's letter");
    let leaper = r#"
        let rows = [];
        for i in 0..SIZE {
            let one = leap(i % 64, i / 64 + 1);
            if i % 64 == 0 { rows.push(one); } else { rows[-1] = rows[-1] + one; }
        }
        game.piece("A", "leaper", rows.reduce(|all, row| if all == () { row } else { all + row }));"#;
    assert_size(4096, "4096 paths", leaper);
    for heap in [
        r#"pos.add_to_hand("A")"#,
        r#"pos.bury(pos.piece("a1"), "d4")"#,
        r#"pos.load(pos.piece("b1"), "a1")"#,
    ] {
        let script = format!(
            r#"game.piece("A", "wazir", "W"); game.armies(["AA......"]); game.hands("hand");
            game.on("setup", "heap", side_is("white"), |pos| for i in 0..SIZE {{ {heap}; }});"#
        );
        assert_size(4_096, "4096", &script);
    }
}

#[test]
fn rules_reach_the_stated_limits() {
    let many = |declare: &str| format!("for i in 0..SIZE {{ let name = `n_${{i}}`; {declare}; }}");
    assert_size(200, "200 options", &many(r#"game.option(name, 1, "")"#));
    assert_size(2_000, "2000 rules", &many("game.forbid(name, capturing())"));
    assert_size(200, "200 variables and marks", &many("game.variable(name)"));
    assert_size(64, "64 bits", &many("game.piece_mark(name)"));
    assert_size(31, "32 phases", &many(r#"game.phase(name, #{ timing: "interlude" })"#));
    assert_size(2_000, "2000 parts", "let r = own(); for i in 0..SIZE { r = !r; }");
    let actions =
        r#"let all = []; for i in 0..SIZE { all.push(i); } game.action("say", #{ choices: all });"#;
    assert_size(60_000, "60000 actions", actions);
    let parts = r#"
        fn of_parts(n) { let r = own(); for i in 2..n { r = r.around(); } any(r) }
        for i in 0..145 { game.win(`rule ${i}`, of_parts(200)); }
        game.win("last", of_parts(SIZE - 145 * 200));"#;
    assert_between(&parts.replace("SIZE", "29700"), &parts.replace("SIZE", "30100"), "too large");
    let ahead = |depth: usize| {
        let moves = "for i in 0..100 { game.action(`pass ${i}`, #{}); }";
        let asks = format!("{}in_check(){}", "can(".repeat(depth), ")".repeat(depth));
        format!(r#"{moves} game.win("never", {asks});"#)
    };
    assert_between(&ahead(3), &ahead(4), "takes too long");
}

#[test]
fn the_deepest_rules_and_scripts_together_fit_the_stack() {
    let circular = r#"
        game.extend("chess");
        let deep = attacked();
        for i in 0..1990 { deep = deep.around(); }
        game.piece("N", "knight", "N", #{ from: deep });"#;
    assert!(run(circular).failed().contains("depends on its own answer"));
    // The script comes close to its own share of the stack, and then sets off rules that use theirs.
    let (open, close) = ("abs(".repeat(190), ")".repeat(190));
    for calls in 10..20 {
        let script = format!(
            r#"{circular}
            fn down(n, pos) {{ if n == 0 {{ pos.count(attacked()) }} else {{ {open} down(n - 1, pos) {close} }} }}
            game.on("setup", "dive", |pos| {{ down({calls}, pos); }});"#
        );
        let error = run(&script).failed();
        assert!(error.contains("its own answer") || error.contains("nested too deeply"), "{error}");
    }
}
