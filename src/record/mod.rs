//! Saved games: PGN that says which rules it was played under.

mod annotations;
mod foreign;
mod games;
pub mod link;
mod moves;
mod naming;
mod rulebooks;

use std::num::NonZeroUsize;

pub use annotations::Annotations;
pub use games::SavedGames;

use crate::game::Game;
use crate::kernel::{Body, Fault, Node, Result, Side, Stage};
use crate::notation::fen;
use crate::notation::pgn::{self, Record, Turn, UNFINISHED};
use crate::notation::san;
use crate::script::Variant;

/// The newest version of the saved form that this release reads, and the one that it writes.
const FORMAT: u32 = 1;
const FORMAT_TAG: &str = "Heterodox";
const SEED_TAG: &str = "Seed";
/// Holds movetext, so that the actions keep their notes and their result.
const SET_ASIDE_TAG: &str = "SetAside";

/// A game with all that is needed to go on with it elsewhere.
#[derive(Clone)]
pub struct SavedGame {
    /// Its rules.
    pub variant: Variant,
    /// What its set-up was drawn from.
    pub seed: u64,
    /// Its start and its actions.
    pub game: Game,
    /// Its tags and comments.
    pub annotations: Annotations,
    /// The actions that came next, and that a change of the rules has made illegal. Each is an id,
    /// or the SAN that it was saved as.
    pub set_aside: Vec<String>,
    /// What was doubtful in the record that it was read from.
    pub warnings: Vec<Fault>,
}

impl SavedGame {
    /// A game with no tags or comments yet.
    pub fn new(variant: Variant, seed: u64, game: Game) -> Self {
        let annotations = Annotations::default();
        Self { variant, seed, game, annotations, set_aside: Vec::new(), warnings: Vec::new() }
    }

    /// The first game of a PGN text, which errors call `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        SavedGames::new(name, text.as_bytes())?.pick(NonZeroUsize::MIN)
    }

    /// It as PGN, ending in a blank line, so that games can be joined.
    pub fn to_pgn(&self) -> Result<String> {
        readable(&self.to_record()?)
    }

    fn to_record(&self) -> Result<Record> {
        let (mut ids, mut moves) = (Vec::new(), Vec::new());
        self.game.replay(|before, action, after| {
            let flow = before.position().flow();
            let second_side = flow.side == Side::Black && before.position().board().has_two_sides();
            let turn = Turn { number: flow.number, second_side };
            moves.push((san::write_recorded(before, action, after)?, turn));
            ids.push(before.id(action));
            Ok(())
        })?;
        ids.extend_from_slice(&self.set_aside);
        let mut record = self.annotations.record(&ids);
        let plies = moves.len();
        for (played, (text, turn)) in record.moves.iter_mut().zip(moves) {
            (played.text, played.turn) = (text, Some(turn));
        }
        for played in &mut record.moves[plies..] {
            played.text = pgn::guarded(std::mem::take(&mut played.text));
        }
        if !self.set_aside.is_empty() {
            set_aside(&mut record, plies);
        }
        // A player may resign where a draw could have been claimed.
        let (last, result) = (self.game.now(), record.tags.result().to_owned());
        let outcome = last.outcome().filter(|_| last.playable().is_empty() || result == UNFINISHED);
        if let Some(outcome) = outcome {
            record.tags.set("Result", outcome.to_string());
        } else if result != UNFINISHED {
            record.tags.set("Result", result);
        }
        naming::describe(&self.variant, &mut record);
        if self.needs_fen()? {
            record.tags.set("SetUp", "1");
            record.tags.set("FEN", fen::write(self.game.start().position())?);
        }
        record.tags.set(SEED_TAG, self.seed.to_string());
        record.tags.set(FORMAT_TAG, FORMAT.to_string());
        Ok(record)
    }

    /// Other programs cannot repeat a script's set-up, so that is spelt out too.
    fn needs_fen(&self) -> Result<bool> {
        let (rules, setup) = (&self.variant.rules, Stage::NAMES[Stage::Setup as usize]);
        let sets_up = |body: &Body| matches!(body, Body::Trigger { event, .. } if event == setup);
        Ok(rules.iter().any(|(_, rule)| sets_up(&rule.body))
            || Node::start(rules, self.seed)?.position() != self.game.start().position())
    }
}

/// A record's text, unless it is too large to be opened again.
fn readable(record: &Record) -> Result<String> {
    let text = record.to_string();
    if text.len() >= pgn::MAX_GAME_BYTES
        && let Some(Err(fault)) = pgn::Reader::new("", text.as_bytes())?.next()
    {
        return Err(Fault::new(format!("{}, so it could not be opened again", fault.cause()))
            .with_help("use smaller pictures, or fewer comments"));
    }
    Ok(text)
}

/// Whether Heterodox wrote a record.
fn is_ours(record: &Record) -> bool {
    record.tags.get(FORMAT_TAG).is_some()
}

/// Renames a tag that cannot be followed, so that saving does not replace it.
fn keep_as_original(record: &mut Record, name: &str) {
    if let Some(value) = record.tags.get(name).map(str::to_owned) {
        record.tags.remove(&[name]);
        record.tags.set(&format!("Original{name}"), value);
    }
}

/// Moves all after the first `plies` actions into a tag, where other programs will not play it.
fn set_aside(record: &mut Record, plies: usize) {
    let mut rest = Record { moves: record.moves.split_off(plies), ..Record::default() };
    rest.tags.set("Result", record.tags.result());
    record.tags.set("Result", UNFINISHED);
    record.tags.remove(&["PlyCount"]);
    // Movetext cannot end in scores such as `3/4-1/4`.
    let (moves, result) = (rest.movetext(), rest.tags.result());
    let tag =
        if moves.ends_with(result) { String::new() } else { format!("[Result \"{result}\"] ") };
    record.tags.set(SET_ASIDE_TAG, tag + moves.as_str());
}
