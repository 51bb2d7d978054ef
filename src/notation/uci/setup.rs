//! The `setup` and `piece` lines with which XBoard learns to show a game that it does not know.

use std::collections::HashSet;

use super::fen;
use crate::kernel::{Body, Fault, Kind, Node, Path, Result, Rules};
use crate::notation::betza;

/// XBoard's pictures in its order, each with the pieces that it suits. The king's comes last.
const PICTURES: [&[&str]; 21] = [
    &["pawn", "soldier", "shogi pawn"],
    &["knight", "horse"],
    &["bishop"],
    &["rook", "chariot"],
    &["queen"],
    &["ferz", "met", "advisor", "silver general"],
    &["alfil", "elephant", "modern elephant"],
    &["archbishop"],
    &["chancellor"],
    &["wazir", "gold general"],
    &["man"],
    &["cannon"],
    &["nightrider"],
    &["dragon horse"],
    &["dragon king"],
    &["grasshopper"],
    &["khon"],
    &["hawk", "falcon"],
    &["lance"],
    &["snake"],
    &["unicorn", "centaur"],
];
/// XBoard promotes whatever has one of these pictures, so no other piece is lent them.
const PAWN_PICTURES: [usize; 2] = [0, 18];
const MOST_FILES: u8 = 16;

pub fn lines(start: &Node) -> Result<Vec<String>> {
    let (rules, board) = (start.rules(), start.position().board());
    let has_letters = rules.pieces().iter().all(|piece| !piece.kind.to_string().contains('\''));
    if !board.is_plain()
        || board.layers() > 1
        || board.files().max(board.ranks()) > MOST_FILES
        || !has_letters
    {
        return Err(Fault::new(
            "XBoard shows only a flat board of up to 16 by 16 squares, with a letter for each piece",
        ));
    }
    let table = picture_table(rules);
    let last_plain =
        table.iter().rposition(|it| it.len() == 1 && it != "." && *it != table[table.len() - 1]);
    let hands = if rules.hands().is_some() { last_plain.map_or(1, |last| last + 1) } else { 0 };
    let (white, fen) = (table.concat(), fen::write(start.position())?);
    let size = format!("{}x{}+{hands}", board.files(), board.ranks());
    let mut lines = vec![format!("setup ({white}{}) {size}_fairy {fen}", white.to_lowercase())];
    lines.extend(
        rules
            .pieces()
            .iter()
            .map(|piece| format!("piece {}& {}", piece.kind, moves(rules, piece.kind))),
    );
    Ok(lines)
}

/// The letter for each picture. XBoard has a place in the hand for each, so those of a hand come first.
fn picture_table(rules: &Rules) -> Vec<String> {
    let mut pieces: Vec<_> = rules.pieces().iter().collect();
    let king =
        pieces.iter().position(|it| rules.royal_kinds().contains(it.kind) && !it.kind.has_plus());
    let king = king
        .or_else(|| pieces.iter().position(|it| it.name == "king"))
        .map(|index| pieces.remove(index));
    let picture = |names: [Option<&String>; 2]| {
        PICTURES
            .iter()
            .position(|it| names.iter().flatten().any(|name| it.contains(&name.as_str())))
    };
    pieces.sort_by_key(|piece| {
        (piece.kind.has_plus(), picture([Some(&piece.name), piece.glyph.as_ref()]).is_none())
    });
    let mut table = vec![None; PICTURES.len()];
    for piece in pieces {
        let is_free = |index: &usize| table[*index].is_none();
        let suited = picture([Some(&piece.name), piece.glyph.as_ref()])
            .filter(|it| is_free(it) && !piece.kind.has_plus());
        let spare = || (0..table.len()).filter(|it| !PAWN_PICTURES.contains(it)).find(is_free);
        let letter = Some(piece.kind.to_string().replace('+', "^"));
        match suited.or_else(spare) {
            Some(index) => table[index] = letter,
            None => table.push(letter),
        }
    }
    table.push(king.map(|king| king.kind.to_string()));
    table.into_iter().map(|letter| letter.unwrap_or(".".into())).collect()
}

/// All that a kind can ever do. Where it may not, the engine refuses the move.
fn moves(rules: &Rules, kind: Kind) -> String {
    let mut text = String::new();
    for (_, rule) in rules.iter() {
        let Body::Action(action) = &rule.body else { continue };
        if !action.pieces.contains(kind)
            || !action.starts_on_board()
            || rule.name.contains("facing")
        {
            continue;
        }
        let paths = action.gait.iter().flat_map(|gait| &gait.paths);
        let term = match paths.clone().next().map(|path| path.legs[0]) {
            Some(leg) if rule.answers_to("castling") => format!("isO{}", leg.min),
            None if rule.answers_to("castling") => "isO2isO3".into(),
            Some(leg)
                if rule.answers_to("long step")
                    && leg.step.files == 0
                    && leg.min == 2
                    && leg.max == 2 =>
            {
                "ifmnD".into()
            }
            _ if rule.answers_to("en passant") => spelt(paths.cloned().collect()).replace('m', "e"),
            None => "U".into(),
            Some(_) => spelt(paths.cloned().collect()),
        };
        if !text.ends_with(&term) {
            text += &term;
        }
    }
    text
}

/// Paths in Betza's notation. For any that it cannot say, the piece may go anywhere.
fn spelt(mut left: HashSet<Path>) -> String {
    let paths = |text: &str| betza::parse(text).map(|it| it.gait.paths).unwrap_or_default();
    let mut text = String::new();
    for atom in "WFNDAHCZG".chars() {
        for way in ["", "m", "c", "n", "mn", "cn", "p", "mp", "cp", "g", "mg", "cg"] {
            for range in ["", "0", "2", "3", "4", "5", "6", "7"] {
                let body = format!("{way}{atom}{range}");
                if left.is_empty() || !paths(&body).iter().any(|path| left.contains(path)) {
                    continue;
                }
                for term in betza::HEADINGS.map(|heading| format!("{heading}{body}")) {
                    let meant = paths(&term);
                    if !meant.is_empty() && meant.iter().all(|path| left.contains(path)) {
                        left.retain(|path| !meant.contains(path));
                        text += &term;
                    }
                }
            }
        }
    }
    if left.is_empty() { text } else { text + "U" }
}
