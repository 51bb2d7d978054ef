use std::io::{Read, repeat};

use super::*;

fn read(text: &str) -> Vec<Result<Record>> {
    Reader::new("test.pgn", text.as_bytes()).unwrap().collect()
}

fn only(text: &str) -> Record {
    let [game] = <[_; 1]>::try_from(read(text)).unwrap();
    game.unwrap()
}

/// Each game as its moves and result, or its error.
fn outline(text: &str) -> Vec<String> {
    let line = |game: Record| {
        let moves = game.moves.iter().map(|played| played.text.as_str());
        moves.chain([game.tags.result()]).collect::<Vec<_>>().join(" ")
    };
    let games = read(text).into_iter();
    games.map(|game| game.map_or_else(|fault| fault.to_string(), line)).collect()
}

#[test]
fn scores_that_pgn_does_not_know_are_kept_in_the_tag() {
    let mut record = read_movetext("e4").unwrap();
    record.tags.set("Result", "3/4-1/4");
    assert_eq!(record.tags.result(), "3/4-1/4");
    assert!(record.to_string().trim_end().ends_with("e4 *"), "{record}");
}

#[test]
fn moves_are_found_however_they_are_numbered_and_annotated() {
    for text in [
        "1. e4 e5 2. Nf3 1-0",
        "1.e4 1...e5 2.Nf3 1–0",
        "1 e4, e5 2 Nf3 1:0 {resigns}",
        "1. e4 {(; 1-0} 1. … e5!? $14 (1... c5 {)} (1... e6 0-1)) 2.\nNf3 +- 1-0",
        "% a note\n[Result \"1-0\"]\n\n[Site \"?\"]\ne4 ; best {by test\ne5 e.p. Nf3 +",
    ] {
        assert_eq!(outline(text), ["e4 e5 Nf3 1-0"], "{text}");
    }
}

#[test]
fn odd_moves_stay_whole() {
    let moves = "0-0 0-0-0+ e8(Q)+ @a3 +Pxc10 e4e5:tow:e3 setup:RNBK/PPPP wait:10";
    assert_eq!(split_moves(moves).unwrap().join(" "), moves);
    assert_eq!(split_moves("1.0-0 ½-½").unwrap(), ["0-0"]);
    assert!(split_moves("").unwrap().is_empty());
    assert!(split_moves("e4 1-0 e5").is_err());
}

#[test]
fn games_need_no_blank_line_or_result_between_them() {
    let text = "[Event \"a\"]\n[Event \"b\"]\ne4\n[White \"c\"]\nd4 0-1 c4 *\n{the end}";
    assert_eq!(outline(text), ["*", "e4 *", "d4 0-1", "c4 *"]);
}

#[test]
fn a_game_with_no_moves_ends_where_the_tags_start_over() {
    for text in [
        "[White \"a\"]\n[Result \"1-0\"]\n\n[White \"b\"]\n\nd4 *",
        "[White \"a\"]\n[Result \"1-0\"]\n[White \"b\"]\nd4 *",
        "[Result \"1-0\"]\n[White \"a\"]\n\n{forfeit}\n\n[Site \"c\"]\n[White \"b\"]\n\nd4 *",
    ] {
        assert_eq!(outline(text), ["1-0", "d4 *"], "{text}");
        let games: Vec<Record> = read(text).into_iter().flatten().collect();
        assert_eq!([0, 1].map(|it| games[it].tags.get("White")), [Some("a"), Some("b")]);
        assert_eq!(games[0].tags.get("Site"), None);
    }
    assert_eq!(outline("[Event \"a\"]\n[Date \"?\"]\n[Date \"?\"]\n\nd4 *"), ["d4 *"]);
}

#[test]
fn a_bad_game_is_reported_with_its_line_and_the_rest_are_read() {
    for (bad, error) in [
        ("e4 {oops\ne5 1-0", "this comment has no closing `}`"),
        ("e4 (d4 (c4)\ne5 1-0", "this variation has no closing `)`"),
        ("e4 ) e5 1-0", "this `)` closes nothing"),
        ("e4 $999 1-0", "`$` takes a number from 0 to 255"),
        ("[White \"x]\ne4 1-0", "a tag is written `[Name \"value\"]`"),
    ] {
        let text = format!("c4 *\n[Event \"bad\"]\n{bad}\n\n[Event \"good\"]\nd4 *");
        let error = format!("test.pgn:3: {error}");
        assert_eq!(outline(&text), ["c4 *", &error, "d4 *"]);
    }
}

#[test]
fn tags_are_read_as_programs_really_write_them() {
    let game = only("[A \"x \\\"y\\\" \\\\\"][ B “z” ]\n[C \"The \"Open\"\"]\n[D \"C:\\\"]\n*");
    let values = ["a", "b", "c", "d"].map(|name| game.tags.get(name).unwrap());
    assert_eq!(values, ["x \"y\" \\", "z", "The \"Open\"", "C:\\"]);
}

#[test]
fn an_endless_game_is_refused_and_not_kept() {
    let filler = repeat(b'x').take(9 << 20);
    let stream = b"e4 {".chain(filler).chain(&b"} *\n[Event \"?\"] d4 *"[..]);
    let games: Vec<_> = Reader::new("big", stream).unwrap().collect();
    let fault = games[0].as_ref().unwrap_err();
    assert_eq!(fault.cause(), "this game is longer than 8 MiB");
    assert_eq!(games[1].as_ref().unwrap().moves[0].text, "d4");
}

fn numbered(mut game: Record, turns: &[(u32, bool)]) -> String {
    for (played, &(number, second_side)) in game.moves.iter_mut().zip(turns) {
        played.turn = Some(Turn { number, second_side });
    }
    game.to_string()
}

#[test]
fn tags_annotations_and_the_script_are_written_back() {
    let text = r#"[Event "a \"b\"] \\"]
[Result "1-0"]
%| if x {
%|
%|     y }

{First} 1. e4 $1 e5 2. Nf3 {Best} (2. f4 {Bold} (2. d4)) 2... Nc6 1-0

"#;
    let game = only(text);
    assert_eq!(game.script.as_deref(), Some("if x {\n\n    y }\n"));
    let turns = [(1, false), (1, true), (2, false), (2, true)];
    assert_eq!(numbered(game, &turns), text);
}

#[test]
fn a_turn_of_several_actions_has_one_number() {
    let (white, black) = (|n| (n, false), |n| (n, true));
    let turns = [white(1), black(1), black(1), white(2), white(2), black(2)];
    let text = numbered(only("e4 e5 d5 d4 c4 c5"), &turns);
    assert_eq!(text.trim(), "1. e4 1... e5 d5 2. d4 c4 2... c5 *");
}

#[test]
fn text_cannot_break_out_of_a_tag_or_a_comment() {
    let mut game = Record::default();
    game.tags.set("White", "x\"]\n[FEN \"y");
    let padding = "x".repeat(77);
    game.preface = vec![Note::Comment(format!("{padding} [Event \"z\"] }} e4"))];
    let again = only(&game.to_string());
    assert_eq!(again.tags.get("White"), Some("x\"] [FEN \"y"));
    assert_eq!((again.tags.get("FEN"), again.moves.len()), (None, 0));
}
