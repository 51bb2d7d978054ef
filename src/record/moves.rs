//! Playing a record's moves, as far as the rules allow.

use std::mem;

use super::{SET_ASIDE_TAG, is_ours};
use crate::controls::is_control;
use crate::game::Game;
use crate::kernel::{Body, Fault, Node, Result, Rules};
use crate::notation::pgn::{self, Move, Record};
use crate::notation::san::{Dialect, Reading};
use crate::script::interrupt;

pub struct Played {
    pub game: Game,
    /// Why a move of the main line could not be played.
    pub refusal: Option<Fault>,
}

/// Plays the main line and then what was set aside, and turns each played move's text into its id.
pub fn play(start: Node, record: &mut Record, warnings: &mut Vec<Fault>) -> Result<Played> {
    let dialect = dialect(&start, record, warnings);
    join_spaced_spellings(record, start.rules());
    take_draughts_result(record);
    let main_line = record.moves.len();
    take_up_set_aside(record)?;
    // What was set aside along with its start means nothing after another one.
    let end = if record.tags.get("OriginalFEN").is_some() { main_line } else { record.moves.len() };
    let (texts, lines): (Vec<String>, Vec<usize>) =
        record.moves[..end].iter().map(|it| (it.text.clone(), it.line)).unzip();

    let (mut game, mut refusal) = (Game::new(start), None);
    let mut unplayed = mem::take(&mut record.moves).into_iter();
    let mut index = 0;
    while index < end {
        interrupt::check()?;
        let flow = *game.now().position().flow();
        let read = match is_ours(record) {
            true => dialect.read(game.now(), &texts[index]).map(|action| Reading {
                action,
                words: 1,
                doubt: None,
            }),
            false => dialect.read_first(game.now(), &texts[index..]),
        };
        let played = read.map_err(Fault::from).and_then(|Reading { action, words, doubt }| {
            warnings.extend(doubt.map(|it| it.at(record.place_of(lines[index]))));
            let id = game.now().id(action);
            game.play(action).map(|()| (id, words))
        });
        match played {
            Ok((text, length)) => {
                let notes = unplayed.by_ref().take(length).flat_map(|it| it.notes).collect();
                let line = lines[index];
                record.moves.push(Move { text, notes, line, turn: None });
                index += length;
            }
            Err(fault) => {
                let note = format!("at move {} for {}", flow.number, flow.side);
                let fault = fault.at(record.place_of(lines[index])).with_note(note);
                refusal = (index < main_line).then_some(fault);
                break;
            }
        }
    }
    record.moves.extend(unplayed);
    Ok(Played { game, refusal })
}

fn dialect(start: &Node, record: &mut Record, warnings: &mut Vec<Fault>) -> Dialect {
    match record.tags.known("Format").and_then(|it| Dialect::named(start, it)) {
        _ if is_ours(record) => Dialect::default(),
        Some(named) => {
            // The game is saved in the usual notation.
            record.tags.remove(&["Format"]);
            named
        }
        None => {
            let texts: Vec<&str> = record.moves.iter().map(|played| &*played.text).collect();
            let guessed = Dialect::guess(start, &texts);
            warnings.extend(guessed.warning());
            guessed
        }
    }
}

/// PDN, whose moves are numbers as in `32-28`, may score a game out of two points.
fn take_draughts_result(record: &mut Record) {
    let usual = |text: &str| {
        let results = [("2-0", "1-0"), ("0-2", "0-1"), ("1-1", "1/2-1/2")];
        results.into_iter().find(|&(doubled, _)| doubled == text).map(|(_, usual)| usual)
    };
    let is_numbered = |it: &Move| it.text.split(['-', 'x']).all(|part| part.parse::<u8>().is_ok());
    if is_ours(record) || !record.moves.first().is_some_and(is_numbered) {
        return;
    }
    let last = record.moves.pop_if(|last| usual(&last.text).is_some());
    let written = last.as_ref().map(|last| &*last.text).or(record.tags.get("Result"));
    written.and_then(usual).into_iter().for_each(|result| record.tags.set("Result", result));
    let notes = record.moves.last_mut().map_or(&mut record.preface, |it| &mut it.notes);
    notes.extend(last.into_iter().flat_map(|last| last.notes));
}

/// A rule's own spelling may be several words, which stored records hold after a colon.
fn join_spaced_spellings(record: &mut Record, rules: &Rules) {
    let spellings: Vec<String> = (rules.iter())
        .filter_map(|(_, rule)| match &rule.body {
            Body::Action(action_rule) => action_rule.san.as_ref().filter(|san| san.contains(' ')),
            _ => None,
        })
        .map(|spelling| format!(":{spelling} "))
        .collect();
    record.moves.dedup_by(|next, start| {
        let goes_on = spellings.iter().any(|spelling| {
            spelling.starts_with(&format!(
                "{} {} ",
                start.text,
                next.text.trim_end_matches(['+', '#'])
            ))
        });
        if goes_on {
            start.text += &format!(" {}", next.text);
            start.notes.append(&mut next.notes);
        }
        goes_on
    });
}

/// Puts the actions that were set aside back at the end of the record, with their result.
pub fn take_up_set_aside(record: &mut Record) -> Result<()> {
    if let Some(text) = record.tags.get(SET_ASIDE_TAG).filter(|_| is_ours(record)) {
        let mut rest = pgn::read_movetext(text)?;
        record.tags.set("Result", rest.tags.result());
        record.moves.append(&mut rest.moves);
    }
    Ok(())
}

/// The moves after the first `plies`, by the names that their annotations go by too.
pub fn set_aside(record: &mut Record, plies: usize) -> Vec<String> {
    let unguard = |played: &mut Move| {
        // A tag cannot hold a control character.
        played.text = pgn::unguarded(&played.text).replace(is_control, "\u{fffd}");
        played.text.clone()
    };
    record.moves[plies..].iter_mut().map(unguard).collect()
}
