//! SAN as it is written, and actions as people type them.

use super::{load, play};
use crate::kernel::{Node, Square};
use crate::notation::san::{self, Error};

const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
const PROMOTION: &str = "3r3k/4P3/8/8/8/8/8/K7 w - - 0 1";
const THREE_QUEENS: &str = "8/7k/8/8/Q7/8/8/Q2Q3K w - - 0 1";
/// A pawn and a bishop can both capture on c3.
const PAWN_OR_BISHOP: &str = "7k/8/8/8/8/2n5/1P6/K3B3 w - - 0 1";

fn node(game: &str, fen: &str, moves: &str) -> Node {
    play(&load(game), fen, moves).now().clone()
}

#[track_caller]
fn assert_reads(node: &Node, id: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(san::read(node, text).map(|action| node.id(action)), Ok(id.into()), "{text}");
    }
}

#[test]
fn an_action_is_written_as_briefly_as_it_can_be() {
    let cases = [
        ("chess", "", "", "e2e4", "e4"),
        ("chess", "", "e4 a6 e5 d5", "e5d6", "exd6"),
        ("chess", "", "d4 d5 Nf3 Nf6", "b1d2", "Nbd2"),
        ("chess", "", "f3 e5 g4", "d8h4", "Qh4#"),
        ("chess", CASTLING, "", "e1c1", "O-O-O"),
        ("chess", PROMOTION, "", "e7d8q", "exd8=Q+"),
        ("chess", THREE_QUEENS, "", "a4d4", "Q4d4"),
        ("chess", THREE_QUEENS, "", "d1d4", "Qdd4"),
        ("chess", THREE_QUEENS, "", "a1d4", "Qa1d4"),
        // The other knight is pinned.
        ("chess", "4r2k/8/8/8/8/8/4N3/1N2K3 w - - 0 1", "", "b1c3", "Nc3"),
        ("chess960", CASTLING, "", "e1h1", "O-O"),
        ("crazyhouse", "", "e4 d5 exd5 Qxd5", "P@a3", "P@a3"),
        ("grand", "", "c4", "a10b10", "Rab10"),
        ("shogi", "", "c3c4 g7g6", "b2h8+", "Bxh8=+B"),
        ("shogi", "", "c3c4 g7g6", "b2h8", "Bxh8"),
        ("chess+alice+monster", "", "", "g1f3:stay", "Nf3:stay"),
    ];
    for (game, fen, moves, id, expected) in cases {
        let node = node(game, fen, moves);
        assert_eq!(san::write(&node, node.find(id).expect(id)).unwrap(), expected);
    }
}

#[test]
fn a_move_is_read_however_it_is_typed() {
    let start = node("chess", "", "");
    assert_reads(
        &start,
        "e2e4",
        &["e4", "E4", "E2E4", "e2-e4", "e2–e4", " e2 e4 ", "Pe4", "♙e4", "e4!?"],
    );
    assert_reads(&start, "g1f3", &["Nf3", "nf3", "NF3", "♘f3", "♞f3", "Ngf3", "N1f3", "Ng1-f3"]);
    assert_reads(&start, "b2b4", &["b4", "B4", "B2B4", "B2-B4"]);
    let passing = node("chess", "", "e4 a6 e5 d5");
    assert_reads(
        &passing,
        "e5d6",
        &["exd6", "ed6", "Exd6", "e5xd6", "e5:d6", "exd6 e.p.", "e×d6ep"],
    );
    let promoting = node("chess", PROMOTION, "");
    assert_reads(&promoting, "e7e8q", &["e8=Q", "e8Q", "e8q", "e8(Q)", "e8/Q+", "E7E8Q", "e8♕"]);
    let dropping = node("crazyhouse", "", "e4 d5 exd5 Qxd5");
    assert_reads(&dropping, "P@a3", &["@a3", "P@a3", "p@a3", "P@A3", "P*a3"]);
}

#[test]
fn castling_is_read_in_every_convention() {
    let texts = ["O-O", "0-0", "o-o", "OO", "0–0", "O-O+", "e1g1", "e1h1"];
    assert_reads(&node("chess", CASTLING, ""), "e1g1", &texts);
    assert_reads(&node("chess960", CASTLING, ""), "e1h1", &texts);
    // Here the king's own step goes to the same square.
    let beside = node("chess960", "4k3/8/8/8/8/8/8/5K1R w H - 0 1", "");
    assert_reads(&beside, "f1g1", &["f1g1", "f1-g1", "Kg1"]);
    assert_reads(&beside, "f1h1", &["O-O"]);
}

#[test]
fn case_tells_a_bishop_from_the_b_file() {
    let both = node("chess", PAWN_OR_BISHOP, "");
    assert_reads(&both, "b2c3", &["bxc3"]);
    assert_reads(&both, "e1c3", &["Bxc3"]);
    assert!(matches!(san::read(&both, "BXC3"), Err(Error::Ambiguous(_))));
    assert_reads(&node("chess", "", "e4 e5"), "f1c4", &["bc4"]);
    let pinned = node("chess", "7k/8/8/8/8/2n5/KP5r/4B3 w - - 0 1", "");
    assert!(matches!(san::read(&pinned, "bxc3"), Err(Error::Illegal(_))));
}

#[test]
fn where_every_piece_has_a_letter_a_bare_square_still_names_a_move() {
    let start = node("construction", "", "");
    assert_reads(&start, "f2f3", &["f3", "Pf3"]);
    assert!(matches!(san::read(&start, "e4"), Err(Error::Illegal(_))));
    assert_reads(&node("construction", "", "e3 e6"), "f1c4", &["c4"]);
    assert!(matches!(san::read(&node("xiangqi", "", ""), "e3"), Err(Error::Ambiguous(_))));
}

#[test]
fn a_plus_after_two_squares_is_a_promotion_where_kinds_have_one() {
    let open = node("shogi", "", "c3c4 g7g6");
    assert_reads(
        &open,
        "b2h8+",
        &["b2h8+", "b2-h8+", "B2H8+", "Bxh8=+B", "Bxh8=H", "Bxh8+", "8h2b+"],
    );
    assert_reads(&open, "b2h8", &["b2h8", "Bxh8", "8h2b", "Bx2b="]);
    assert!(matches!(san::read(&open, "b2f6+"), Err(Error::Illegal(_))));
    assert_reads(&node("chess", "", "e4 f5"), "d1h5", &["d1h5+"]);
}

#[test]
fn invalid_illegal_and_ambiguous_are_three_errors() {
    let error = |node: &Node, text| match san::read(node, text).unwrap_err() {
        Error::Invalid(fault) => format!("invalid: {fault}"),
        Error::Illegal(fault) => format!("illegal: {fault}"),
        Error::Ambiguous(fault) => format!("ambiguous: {fault}"),
    };
    let (open, mated) = (node("chess", "", "e4 d5"), node("chess", "", "f3 e5 g4 Qh4"));
    let errors = [
        error(&open, "Zg1f3"),
        error(&open, "d5"),
        error(&open, "O-O"),
        error(&open, "Nf9"),
        error(&mated, "e4"),
        error(&node("chess", PROMOTION, ""), "e8"),
        error(&node("chess", THREE_QUEENS, ""), "Qd4"),
    ];
    insta::assert_snapshot!(errors.join("\n"), @r"
    invalid: `Zg1f3` is not an action (this game has no piece `Z`)
    illegal: `d5` is not legal here
    illegal: `O-O` is not legal here
    illegal: `Nf9` is not legal here (`f9` is off the board, which runs from a1 to h8)
    illegal: `e4` cannot be played: the game is over, 0-1
    illegal: `e8` is not legal here (choose from: e8=B, e8=N, e8=Q, e8=R)
    ambiguous: `Qd4` could mean more than one action (choose from: Q4d4, Qa1d4, Qdd4)
    ");
}

#[test]
fn an_illegal_move_still_points_at_its_squares() {
    let start = node("chess", "", "");
    let name = |square: &Square| start.position().board().coord(*square).to_string();
    for (text, squares) in [("Bc4", "f1 c4"), ("Nd4", "b1 g1 d4"), ("e4e5", "e4 e5")] {
        let intent = san::intent(&start, text).unwrap();
        let names: Vec<String> = intent.origins.iter().chain(&intent.target).map(name).collect();
        assert_eq!(names.join(" "), squares);
    }
    let pinned = node("chess", "4r2k/8/8/8/8/8/4N3/4K3 w - - 0 1", "");
    let refusals = san::intent(&pinned, "Nc3").unwrap().refusals;
    assert_eq!(refusals.iter().map(|refusal| &refusal.id).collect::<Vec<_>>(), ["e2c3"]);
}
