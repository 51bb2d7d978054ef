//! Finding puzzles, and solving them from their links.

use serde_json::Value;

use crate::support::{Folder, heterodox};

/// A small game with two ways to win.
const RAID: &str = r#"
    game.board(4, 5);
    game.piece("P", "runner", "fmWfF");
    game.piece("N", "horse", "N");
    game.armies(["PNPP"]);
    game.win("home", reaches("P", rank(-1)));
    game.lose("unhorsed", none(own("N")));
    game.lose("no move", stuck());
"#;

fn raid() -> Folder {
    let folder = Folder::new();
    folder.write("raid.rhai", RAID);
    folder
}

fn puzzles(folder: &Folder, line: &str) -> Vec<Value> {
    let line = format!("puzzles --json --player random {line}");
    folder.run(&line.split(' ').collect::<Vec<_>>()).json()
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect()
}

/// The actions that win in so many moves, after the first `plies` of a puzzle's solution.
fn keys(folder: &Folder, variant: &str, puzzle: &Value, plies: usize, moves: usize) -> String {
    let (fen, played) =
        (puzzle["fen"].as_str().unwrap(), texts(&puzzle["line"])[..plies].join(" "));
    let mate = moves.to_string();
    folder.run(&["solve", variant, "--fen", fen, "--moves", &played, "--mate", &mate]).ok()
}

#[test]
fn each_move_of_a_solution_is_the_only_one_that_wins_in_time() {
    let folder = raid();
    for (variant, moves) in [("raid.rhai", 3), ("raid.rhai", 1), ("chess+atomic", 2)] {
        let line = format!("{variant} --mate {moves} --count 2");
        let found = puzzles(&folder, &format!("{line} --threads 1 --pgn {moves}.pgn"));
        assert_eq!((found.len(), &found), (2, &puzzles(&folder, &format!("{line} --threads 3"))));
        for puzzle in &found {
            for (done, key) in texts(&puzzle["line"]).into_iter().step_by(2).enumerate() {
                assert_eq!(keys(&folder, variant, puzzle, 2 * done, moves - done).trim(), key);
            }
            assert!(moves == 1 || keys(&folder, variant, puzzle, 0, moves - 1).is_empty());
        }
        let replayed = folder.run(&["replay", &format!("{moves}.pgn"), "--json"]).json();
        assert!(replayed.len() == 2 && replayed.iter().all(|it| it["plies"] == 2 * moves - 1));
    }
}

#[test]
fn a_puzzle_can_be_asked_to_turn_on_a_piece_or_a_rule() {
    let folder = raid();
    folder.write("plain.rhai", format!(r#"{RAID} game.remove("unhorsed");"#));
    let by_rule = puzzles(&folder, "raid.rhai --rule unhorsed --count 3");
    for puzzle in &by_rule {
        let line = texts(&puzzle["line"]);
        let holds = |plies: usize| {
            keys(&folder, "plain.rhai", puzzle, plies, 2 - plies / 2).trim() == line[plies]
        };
        assert!(!(holds(0) && holds(2)), "{puzzle}");
    }
    let by_piece = puzzles(&folder, "raid.rhai --piece Horse --count 3");
    let has_horse = |it: &Value| texts(&it["san"]).iter().step_by(2).any(|it| it.starts_with('N'));
    assert!(by_piece.iter().all(has_horse), "{by_piece:?}");
    assert_eq!([by_rule.len(), by_piece.len()], [3, 3]);
}

#[test]
fn a_link_is_solved_against_the_proofs_defence_and_holds_no_solution() {
    let folder = raid();
    for puzzle in puzzles(&folder, "raid.rhai --mate 3 --count 2") {
        let (link, line) = (puzzle["link"].as_str().unwrap(), texts(&puzzle["line"]));
        let start = folder.run(&["actions", link, "--json"]).json().remove(0);
        assert_eq!(start["fen"], puzzle["fen"]);
        let wrong = texts(&start["actions"]).into_iter().find(|it| *it != line[0]).unwrap();
        let (first, second, third) = (line[0], line[2], line[4]);
        let typed = format!("open {link}\n{wrong}\nhint\ngo\n{first}\n{second}\n{third}\nshare\n");
        let run = folder.repl(&typed);
        assert_eq!(run.err.matches("does not win in 3").count(), 1, "{run:?}");
        assert_eq!(run.err.matches("give the puzzle away").count(), 2, "{run:?}");
        let said: Vec<&str> = run.out.lines().collect();
        assert_eq!([said[0], said[1], said[3]], [line[1], line[3], link], "{run:?}");
        assert!(said[2].contains(&format!("{} wins", puzzle["turn"].as_str().unwrap())));
        folder.repl(&format!("open {link}\nplay off\nhint 1\n{wrong}\n")).ok();
    }
}

#[test]
fn a_win_that_has_to_outlast_the_reply_makes_a_puzzle_too() {
    let folder = Folder::new();
    folder.write("late.rhai", RAID.replace("rank(-1))", "rank(-1)) & to_act()"));
    let found = puzzles(&folder, "late.rhai --rule home --count 1");
    let (link, line) = (found[0]["link"].as_str().unwrap(), texts(&found[0]["line"]));
    let said = folder.repl(&format!("open {link}\n{}\n{}\n", line[0], line[2])).ok();
    assert!(said.starts_with(&format!("{}\n{}\n", line[1], line[3])), "{said}");
    assert!(said.ends_with(" wins: home\n"), "{said}");
}

#[test]
fn a_released_puzzle_still_opens() {
    let link = include_str!("../released/4/puzzle-link.txt").trim();
    let run = Folder::new().repl(&format!("open {link}\nRaa2\nRa1\nRxb1\n"));
    assert!(run.err.contains("does not win in 2") && run.out.contains(" wins"), "{run:?}");
    heterodox(&["replay", "tests/released/4/puzzle.pgn"]).ok();
}

#[test]
fn what_cannot_be_found_is_said() {
    let folder = raid();
    for (line, cause) in [
        ("chess+fog", "hidden information"),
        ("four-player", "more than two sides"),
        ("raid.rhai --piece hose", "did you mean `horse`"),
        ("raid.rhai --rule hone", "did you mean `home`"),
        ("raid.rhai --mate 0", "1 to 20 moves"),
    ] {
        let error = folder.run(&format!("puzzles {line}").split(' ').collect::<Vec<_>>()).failed();
        assert!(error.contains(cause), "{line}: {error}");
    }
    let none = folder.repl("puzzles 2 --max-plies 2 --mate 1 --pgn none.pgn\n");
    assert!(none.err.contains("no such puzzle in 2 games") && none.out.is_empty(), "{none:?}");
    assert!(!folder.path("none.pgn").exists());
}
