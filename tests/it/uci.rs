//! `heterodox uci`, over both protocols.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{Folder, feed, root};

fn talk(folder: &Folder, lines: &str) -> String {
    feed(folder.command(&["uci"]), lines.as_bytes()).ok()
}

/// The moves that `go perft 1` lists after some commands.
fn moves(lines: &str) -> Vec<String> {
    let output = talk(&Folder::new(), &format!("{lines}\ngo perft 1\n"));
    output
        .lines()
        .filter_map(|line| line.strip_suffix(": 1"))
        .filter(|it| !it.contains(' '))
        .map(Into::into)
        .collect()
}

fn variant(name: &str) -> String {
    format!("setoption name UCI_Variant value {name}\n")
}

#[test]
fn each_game_of_fairy_stockfish_has_its_moves_and_its_result() {
    let text = std::fs::read_to_string(root().join("tests/data/uci.jsonl")).unwrap();
    for game in text.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
        let [name, moves, result] =
            ["variant", "moves", "result"].map(|key| game[key].as_str().unwrap());
        let moves: Vec<&str> = moves.split_whitespace().collect();
        let plies = (0..=moves.len())
            .map(|ply| format!("position startpos moves {}\ngo perft 1\n", moves[..ply].join(" ")));
        let output =
            talk(&Folder::new(), &format!("{}{}d\n", variant(name), plies.collect::<String>()));
        let counts = output
            .lines()
            .filter_map(|line| line.strip_prefix("Nodes searched: ")?.parse::<u64>().ok());
        assert_eq!(serde_json::Value::from_iter(counts), game["legal"], "{name}");
        assert!(output.ends_with(&format!("Result: {result}\n")), "{name}");
    }
}

#[test]
fn special_moves_have_fairy_stockfishs_spelling() {
    let castles = "position fen r3k2r/8/8/8/8/8/8/R3K2R";
    let cases = [
        ("chess", format!("{castles} w KQkq - 0 1"), "e1g1"),
        (
            "chess",
            format!("setoption name UCI_Chess960 value true\n{castles} w HAha - 0 1"),
            "e1h1",
        ),
        (
            "chess",
            "setoption name UCI_Chess960 value true\nposition fen 4k3/8/8/8/8/8/8/RK6 w A - 0 1"
                .into(),
            "b1a1",
        ),
        ("seirawan", format!("{castles}[HE] w KQkq - 0 1"), "e1g1h"),
        ("seirawan", format!("{castles}[HE] w KQkq - 0 1"), "h1e1e"),
        ("duck", format!("{castles} w KQkq - 0 1"), "e1g1,g1e1"),
        ("janggi", "position startpos".into(), "e2e2"),
        ("kyotoshogi", "position fen k4/5/5/5/4K[P] w 0 1".into(), "+P@c3"),
        ("kyotoshogi", "position startpos".into(), "a1a2-"),
        ("3check", "position fen 4k3/8/8/8/8/8/8/4K2R w 1+3 0 1".into(), "h1h8"),
    ];
    for (name, position, expected) in cases {
        let listed = moves(&format!("{}{position}", variant(name)));
        assert!(
            listed.iter().any(|it| it == expected),
            "{name}: {expected} is not among {listed:?}"
        );
    }
}

#[test]
fn a_name_that_both_have_means_fairy_stockfishs_rules() {
    let mate = "position fen k4/2G2/1K3/5/5[P] w 0 1";
    let output = talk(&Folder::new(), &format!("{}{mate} moves P@a4\nd\n", variant("minishogi")));
    assert!(output.ends_with("Result: 0-1\n"), "{output}");
    let ours = Folder::new().run(&["actions", "minishogi", "--fen", "k4/2G2/1K3/5/5[P] w"]).ok();
    assert!(ours.contains("P@a3") && !ours.contains("P@a4"));
}

#[test]
fn what_is_learnt_for_our_game_serves_for_fairy_stockfishs() {
    let folder = Folder::new();
    let search = || talk(&folder, &format!("{}go depth 1\n", variant("minishogi")));
    assert!(!search().contains("heterodox learn"));
    let file = folder.run(&["learn", "minishogi", "--games", "1", "--json"]).json().remove(0);
    let file = file["file"].as_str().unwrap();
    // The file is used only if it did not lose its trial, which one game cannot promise.
    let mut learnt: serde_json::Value =
        serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    learnt["trial"] = serde_json::json!([1, 0, 0]);
    std::fs::write(file, learnt.to_string()).unwrap();
    assert!(search().contains("heterodox learn"));
}

#[test]
fn the_count_of_an_endgame_goes_through_fen() {
    let fen = "3k4/8/8/8/8/8/8/R2K4 b - 32 32 40";
    let output = talk(
        &Folder::new(),
        &format!("{}position fen {fen}\nd\nposition fen {fen} moves d8e8\nd\n", variant("makruk")),
    );
    assert!(
        output.contains(&format!("Fen: {fen}\nResult: *")) && output.ends_with("Result: 1/2-1/2\n"),
        "{output}"
    );
}

#[test]
fn a_search_reports_its_lines_and_finds_the_mate() {
    let output = talk(
        &Folder::new(),
        "setoption name MultiPV value 2\nposition fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\ngo depth 3\n",
    );
    assert!(
        output.contains("multipv 1 score mate 1 ") && output.ends_with("bestmove a1a8\n"),
        "{output}"
    );
    for limit in ["nodes 500", "movetime 20", "wtime 300 btime 300 winc 0 binc 0 movestogo 5"] {
        let output = talk(&Folder::new(), &format!("{}go {limit}\n", variant("amazons")));
        let best = output.lines().last().unwrap().strip_prefix("bestmove ").unwrap();
        assert!(moves(&variant("amazons")).iter().any(|it| it == best), "{limit}: {best}");
    }
}

#[test]
fn an_endless_search_answers_while_it_thinks_and_moves_when_stopped() {
    let folder = Folder::new();
    let mut child =
        folder.command(&["uci"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers =
        BufReader::new(output).lines().map(Result::unwrap).filter(|it| !it.starts_with("info"));
    writeln!(input, "go infinite\nisready").unwrap();
    assert_eq!(answers.next().unwrap(), "readyok");
    writeln!(input, "stop").unwrap();
    assert!(answers.next().unwrap().starts_with("bestmove "));
    writeln!(input, "quit").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn it_plays_on_past_a_draw_that_the_gui_has_not_claimed() {
    let output = talk(
        &Folder::new(),
        "position startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8\nd\ngo nodes 100\n",
    );
    assert!(output.contains("Result: 1/2-1/2") && !output.contains("(none)"), "{output}");
}

#[test]
fn bad_input_gets_an_error_and_no_moves() {
    let refused = [
        variant("bughouse"),
        variant("chses"),
        variant("four-player"),
        "position fen 8/8\n".into(),
        "position startpos moves e2e5\n".into(),
    ];
    for lines in refused {
        let output = talk(&Folder::new(), &format!("{lines}go perft 1\ngo depth 1\n"));
        assert!(output.starts_with("info string error") && !output.contains(": 1\n"), "{output}");
        assert!(
            output.contains("Nodes searched: 0") && output.contains("bestmove (none)"),
            "{output}"
        );
    }
    let output = talk(
        &Folder::new(),
        "setoption name Hsah value 1\nsetoption name Hash value x\ngo dpeth 1\nisredy\n",
    );
    for hint in [
        "did you mean `Hash`?",
        "Hash is from 1 to",
        "did you mean `depth`?",
        "did you mean `isready`?",
    ] {
        assert!(output.contains(hint), "{output}");
    }
}

#[test]
fn variant_path_takes_an_ini_file_or_a_script() {
    let folder = Folder::new();
    folder.write("mine.ini", "[short:chess]\ndoubleStep = false\n");
    folder.write("my game.rhai", r#"game.extend("chess"); game.piece("N", "wazir");"#);
    let path = "setoption name VariantPath value";
    let output = talk(
        &folder,
        &format!(
            "{path} mine.ini\nuci\n{}go perft 1\n{path} my game.rhai\ngo perft 1\n",
            variant("short")
        ),
    );
    assert!(
        output.contains(" var short ")
            && output.contains("Nodes searched: 12")
            && output.ends_with("Nodes searched: 16\n"),
        "{output}"
    );
}

#[test]
fn xboard_is_told_how_to_show_a_script() {
    let folder = Folder::new();
    folder.write(
        "mine.rhai",
        r#"game.extend("chess"); game.piece("N", "nightrider"); game.piece("Q", "griffon");"#,
    );
    let output =
        feed(folder.command(&["uci", "mine.rhai"]), b"xboard\nprotover 2\nnew\nvariant mine\n")
            .ok();
    let expected = [
        "feature variants=\"mine,normal,",
        "setup (P.BR.Q......N........Kp.br.q......n........k) 8x8+0_fairy rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\n",
        "piece N& N0\n",
        "piece Q& FyafsF\n",
        "piece P& fmWfcFifmnDfeF\n",
        "piece K& WFisO2\n",
    ];
    expected.iter().for_each(|line| assert!(output.contains(line), "{line} is not in\n{output}"));
}

#[test]
fn a_game_with_xboard_runs_to_its_result() {
    let lines = "xboard\nnew\nforce\nusermove e2e5\nusermove f2f3\nusermove e7e5\nusermove a2a3\nundo\nlift g2\nusermove g2g4\nnopost\nsd 2\ngo\nping 7\n";
    assert_eq!(
        talk(&Folder::new(), lines),
        "Illegal move: e2e5\nhighlight 8/8/8/8/6Y1/6Y1/8/8\nmove d8h4\n0-1 {black wins: checkmate}\npong 7\n"
    );
    // XBoard counts the ranks of a board of ten from 0.
    assert_eq!(
        talk(
            &Folder::new(),
            "xboard\nnew\nvariant xiangqi\nforce\nusermove h2e2\nusermove h9g7\nping 1\n"
        ),
        "pong 1\n"
    );
}
