//! The REPL from a pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{Folder, feed};

const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\n";
const HILL: &str = r#"game.extend("chess");
let hill = game.option("hill", "e3", "Where a king wins");
game.win("king on the hill", reaches("K", hill));
"#;

#[test]
fn a_failed_line_changes_nothing_and_the_rest_still_run() {
    let lines = [
        "e4",
        "e5 Nf3 Ke6",
        "put Q d4 Z d5",
        "undo 2",
        "fen 9/9 w",
        "set no_such 1",
        "load no-such-game",
        "open missing.pgn",
        r#"pos.remove("a1"); game.remove_piece("N"); throw "no""#,
        "fen",
    ];
    let run = Folder::new().repl(&lines.join("\n"));
    assert_eq!(run.out, AFTER_E4);
    let errors = run.failed();
    (2..=9).for_each(|line| assert!(errors.contains(&format!("in line {line} of")), "{errors}"));
}

#[test]
fn slips_are_told_from_rhai() {
    for (line, advice) in [
        ("laod chess", "did you mean `load`?"),
        ("construction", "write `load construction`"),
        ("mine.rhai", "write `load mine.rhai`"),
        ("Bc4", "blocked on e2"),
        ("put K", "`put PIECE SQUARE ...`"),
        ("perft deep", "takes a whole number"),
        ("load double-domination\nclear\nactions", "finish the position"),
        ("board now", "stands alone"),
        ("save mine.rhai", "`export mine.rhai`"),
        ("expect illegal nonsense", "not an action"),
        ("find castlnig", "did you mean `castling"),
        ("let x = [1,", "error"),
    ] {
        let errors = Folder::new().repl(line).failed();
        assert!(errors.contains(advice), "{line}: {errors}");
    }
}

#[test]
fn lines_may_come_in_any_encoding() {
    let text = "\u{feff}e2-e4\r\n\tfen\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16, b"E2E4 # caf\xe9\nfen"] {
        assert_eq!(feed(Folder::new().command(&[]), bytes).ok(), AFTER_E4);
    }
}

#[test]
fn a_program_gets_each_answer_before_it_sends_the_next_line() {
    let folder = Folder::new();
    let mut command = folder.command(&["repl", "chess", "--moves", "e4"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut answer) = (child.stdin.take().unwrap(), String::new());
    input.write_all(b"fen\n").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(answer, AFTER_E4);
    // Nobody reads this answer, which must not count as a failure.
    input.write_all(b"board\n").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_saved_game_opens_where_its_script_is_unknown() {
    let (here, there) = (Folder::new(), Folder::new());
    here.write("hill.rhai", HILL).repl("load hill.rhai\nset hill f3\ne4 e5 Ke2\nsave game").ok();
    there.write("game.pgn", here.read("game.pgn"));
    assert_eq!(there.repl("open game\nd6 Kf3").ok(), "1-0, white wins: king on the hill\n");
}

#[test]
fn any_game_of_a_file_opens_by_its_number() {
    let folder = Folder::new();
    let game = |moves| format!("[Event \"?\"]\n\n{moves} *\n\n");
    folder.write("club night.pgn", ["1. d4", "1. e5", "1. e4"].map(game).concat());
    folder.write("round.pgn", game("1. d4")).write("round 2.pgn", game("1. e4"));
    for line in ["open club night 3", "open \"club night.pgn\"  3", "open round 2"] {
        assert_eq!(folder.repl(&format!("{line}\nfen")).ok(), AFTER_E4, "{line}");
    }
    for (number, complaint) in [(0, "from 1"), (2, "e5"), (4, "no game 4: its last is game 3")] {
        let error = folder.repl(&format!("open club night.pgn {number}")).failed();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn an_exported_script_is_the_game_that_was_typed() {
    let folder = Folder::new();
    folder.write("hill.rhai", HILL).write("below/keep", "");
    let typed = "load hill.rhai+atomic\nset hill f3\nlet gait = \"BN\"\nlet unused = 1\n\
                 game.piece(\"A\", \"archbishop\", gait)\n";
    let probe = "put A d4\nperft 2\nset\n";
    let before = folder.repl(&format!("{typed}export mine\nexport below/mine\n{probe}")).ok();
    assert!(!folder.read("mine.rhai").contains("unused"));
    for script in ["mine.rhai", "below/mine.rhai"] {
        assert_eq!(folder.repl(&format!("load {script}\n{probe}")).ok(), before);
    }
    folder.repl("game.remove(\"castling\")\nexport plain").ok();
    let plain = "game.extend(\"chess\");\ngame.remove(\"castling\");\n";
    assert!(folder.read("plain.rhai").ends_with(plain));
    assert!(folder.repl("export hill.rhai").failed().contains("exists already"));
    assert_eq!(folder.read("hill.rhai"), HILL);
}

#[test]
fn a_recorded_test_passes_from_any_folder() {
    let folder = Folder::new();
    folder.write("hill.rhai", HILL).write("tests/keep", "");
    let run =
        folder.repl("load hill.rhai\ne4 e5\nKe3\nnonsense\nhint\nKe2 d6 Ke3\nrecord tests/hill");
    assert_eq!(run.code, Some(1));
    let lines = "load ../hill.rhai\ne2e4 e7e5\nexpect illegal Ke3\ne1e2 d7d6 e2e3\nboard\n";
    assert_eq!(folder.read("tests/hill.test"), lines);
    assert!(folder.read("tests/hill.snap").ends_with("1-0, white wins: king on the hill\n"));
    assert_eq!(folder.run(&["test"]).ok(), "1 test: 1 passed\n");
}

#[test]
fn find_reaches_a_rule_that_acts_ends_the_game_or_forbids() {
    let folder = Folder::new();
    let found = folder.repl("e4 a6\nfind en passant\nwhy").ok();
    assert!(found.contains("legal: en passant"), "{found}");
    assert!(folder.repl("f3 e5\nfind checkmate").ok().ends_with("wins: checkmate\n"));
    assert!(folder.repl("e4 e5\nfind check").ok().ends_with("illegal: check\n"));
}

#[test]
fn the_engine_takes_a_mate_and_answers_for_its_side() {
    let folder = Folder::new();
    let mate = "d8h4\nd8h4\n0-1, black wins: checkmate\n";
    assert_eq!(folder.repl("f3 e5 g4\nhint\ngo").ok(), mate);
    let game = folder.repl("play white 1\ne4\nundo\nfen").ok();
    assert_eq!(game.lines().count(), 2);
    assert!(game.ends_with("RNBQKBNR w KQkq - 0 1\n"), "{game}");
}

#[test]
fn a_failing_closure_shows_the_position_and_the_way_there() {
    let folder = Folder::new();
    let script = r#"game.extend("chess");
game.win("faulty", |pos| pos.piece("e5") != () && 1 / 0 == 1);"#;
    folder.write("faulty.rhai", script);
    let runs = [
        folder.repl("load faulty.rhai\nNf3 Nf6 Ne5"),
        folder.run(&["actions", "faulty.rhai", "--moves", "Nf3 Nf6 Ne5"]),
    ];
    for errors in runs.map(|run| run.failed()) {
        for part in ["faulty.rhai:2", "on playing f3e5", "3 . . . . . N . .", "after g1f3 g8f6"] {
            assert!(errors.contains(part), "{part}: {errors}");
        }
    }
}

#[test]
fn perft_shows_the_line_in_which_a_closure_fails() {
    let script = r#"game.extend("chess");
game.win("faulty", |pos| pos.any(own("Q") & "h5") && 1 / 0 == 1);"#;
    let errors =
        Folder::new().write("faulty.rhai", script).run(&["perft", "faulty.rhai", "4"]).failed();
    assert!(errors.contains("on playing d1h5") && errors.contains("after e2e"), "{errors}");
}

#[test]
fn an_endless_loop_ends_only_its_line() {
    let run = Folder::new().repl("e4\nloop {}\nfen");
    assert_eq!((run.code, &*run.out), (Some(1), AFTER_E4));
}

#[test]
fn a_file_on_the_command_line_or_at_the_prompt_opens_as_what_it_is() {
    let folder = Folder::new();
    folder.write("tom.pgn", "1. e4 *\n").write("tom.txt", "1. e4").write("hill.rhai", HILL);
    for args in [
        &["tom.pgn"][..],
        &["repl", "tom"],
        &["repl", "tom.txt"],
        &["hill.rhai", "--moves", "e4"],
        &["chess", "--moves", "e4"],
    ] {
        assert_eq!(feed(folder.command(args), b"fen").ok(), AFTER_E4, "{args:?}");
    }
    for lines in ["load tom.pgn", "load tom 1", "open hill.rhai\ne4", "open king of the hill\ne4"] {
        assert_eq!(folder.repl(&format!("{lines}\nfen")).ok(), AFTER_E4, "{lines}");
    }
    folder.write("hill.rhai.txt", HILL);
    assert!(folder.run(&["hill.rhai.txt"]).failed().contains("ends in `.rhai`"));
    assert!(folder.run(&["lost.pgn"]).failed().contains("no such file"));
}

#[test]
fn players_can_end_a_game_themselves_and_take_that_back() {
    let folder = Folder::new();
    let lines = "e4\nresign\nexpect result 1-0 resignation\nexpect illegal e5\nactions\nsave lost\n\
                 record lost\nback\nexpect result *\ne5\ndraw\nsave drawn";
    let printed = "1-0, white wins: resignation\nnone\n1/2-1/2, drawn: agreement\n";
    assert_eq!(folder.repl(lines).ok(), printed);
    assert!(folder.read("lost.pgn").contains("1. e4 1-0"));
    folder.repl("open drawn\nexpect result 1/2-1/2 agreement\nundo\nNf3\nexpect result *").ok();
    assert_eq!(folder.run(&["test"]).ok(), "1 test: 1 passed\n");
    assert!(folder.repl("load chess+kungfu\nresign").failed().contains("needs a side"));
}

#[test]
fn an_action_wins_over_a_word_of_its_name_unless_that_has_a_slash() {
    let folder = Folder::new();
    let script = r#"game.extend("chess");
game.action("draw", #{});
game.action("skip", #{ san: "resign" });"#;
    folder.write("mine.rhai", script);
    let lines = "load mine.rhai\ndraw e5\nresign\nexpect result *\nlet back = 3\n(back + 1)\n/draw";
    assert_eq!(folder.repl(lines).ok(), "4\n1/2-1/2, drawn: agreement\n");
}

#[test]
fn check_and_playtest_take_the_rules_as_they_stand() {
    let typed = "game.piece(\"N\", \"statue\", \"\")\ngame.win(\"any move\", reaches(\"P\", rank(3) | rank(4)))";
    let run =
        Folder::new().repl(&format!("{typed}\ncheck 2\nplaytest 2 --white random --black random"));
    assert!(
        run.out.contains("2 random games") && run.out.matches("any move").count() > 1,
        "{run:?}"
    );
    run.ok();
    assert!(Folder::new().repl("check --quickly").failed().contains("`check --help`"));
}

#[cfg(unix)]
#[test]
fn edit_runs_the_editor_and_takes_up_what_it_saved() {
    let folder = Folder::new();
    folder.write("my game.rhai", "game.extend(\"chess\");").write("hill.rhai", HILL);
    let mut command = folder.command(&["my game.rhai"]);
    command.env("VISUAL", "").env("EDITOR", "cp hill.rhai");
    assert_eq!(
        feed(command, b"e4\nedit\noptions\nfen").ok(),
        format!("quiet_moves -1\nhill e3\n{AFTER_E4}")
    );
    assert!(folder.repl("edit").failed().contains("`export mine`"));
}

#[test]
fn serve_shows_a_page_while_the_prompt_goes_on() {
    let folder = Folder::new();
    let mut command = folder.command(&[]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"e4\nserve 0\nfen\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let url = lines.next().unwrap();
    assert_eq!(lines.next().unwrap(), AFTER_E4.trim_end());
    let host = url.split('/').nth(2).unwrap();
    let mut page = std::net::TcpStream::connect(host).unwrap();
    write!(page, "GET / HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
    assert!(BufReader::new(page).lines().next().unwrap().unwrap().contains("200"));
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_test_starts_nothing_and_writes_nothing() {
    let folder = Folder::new();
    folder.write("hill.rhai", HILL).write("tom.pgn", "1. e4 *\n");
    for line in ["edit", "serve 0", "check", "playtest 1 --pgn a.pgn", "resume", "open tom\nsave"] {
        folder.write("a.test", format!("load hill.rhai\n{line}"));
        assert!(folder.run(&["test"]).failed().contains("a test cannot"), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn what_an_edit_drops_is_said_on_standard_error() {
    let folder = Folder::new();
    let script = format!("{HILL}game.option(\"spare\", 1, \"\");");
    folder.write("hill.rhai", script).write("plain.txt", HILL);
    let mut command = folder.command(&["hill.rhai", "--set", "spare=2"]);
    command.env("VISUAL", "cp plain.txt");
    let run = feed(command, b"edit\nset");
    assert!(run.err.contains("warning: the setting `spare=2` is dropped"), "{run:?}");
    assert_eq!(run.ok(), "quiet_moves -1\nhill e3\n");
}
