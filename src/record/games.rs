//! The games of a PGN stream, each played through under its own rules.

use std::io::Read;
use std::mem;
use std::num::NonZeroUsize;
use std::path::Path;

use super::moves::{self, Played};
use super::rulebooks::Rulebooks;
use super::{Annotations, FORMAT, FORMAT_TAG, SEED_TAG, SavedGame, is_ours, keep_as_original};
use crate::game::Game;
use crate::host::file;
use crate::kernel::{Fault, Node, Place, Result};
use crate::notation::fen;
use crate::notation::pgn::{Reader, Record, UNFINISHED};
use crate::script::{Variant, interrupt};

/// Reads one game at a time. After a bad game it goes on with the next.
pub struct SavedGames<'a> {
    reader: Reader<'a>,
    imposed: Option<Variant>,
    rulebooks: Rulebooks,
}

impl<'a> SavedGames<'a> {
    /// The games in a file. No other file is read, whatever they name.
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(&path.display().to_string(), file::open(path)?)
    }

    /// The games in a stream, which errors call `name`.
    pub fn new(name: &str, stream: impl Read + 'a) -> Result<Self> {
        Ok(Self {
            reader: Reader::new(name, stream)?,
            imposed: None,
            rulebooks: Rulebooks::default(),
        })
    }

    /// Plays every game under these rules, whichever it names.
    pub fn under(self, variant: Variant) -> Self {
        Self { imposed: Some(variant), ..self }
    }

    /// The game of this number, counted from 1. Those before it are not played, and may be bad.
    pub fn pick(&mut self, number: NonZeroUsize) -> Result<SavedGame> {
        let mut passed = 0;
        while passed + 1 < number.get() && self.pass() {
            interrupt::check()?;
            passed += 1;
        }
        self.next().unwrap_or_else(|| {
            let held = match passed {
                0 => "no game".into(),
                last => format!("no game {number}: its last is game {last}"),
            };
            Err(Fault::new(format!("{} holds {held}", self.reader.name())))
        })
    }

    /// The games that are left, as text. No rules are loaded and nothing is played.
    #[allow(dead_code)]
    pub fn records(self) -> impl Iterator<Item = Result<Record>> + 'a {
        self.reader
    }

    /// Passes over the next game, and tells whether there was one.
    pub fn pass(&mut self) -> bool {
        self.reader.next().is_some()
    }

    fn play(&mut self, mut record: Record) -> Result<SavedGame> {
        check_format(&record)?;
        let mut warnings = mem::take(&mut record.warnings);
        let variant = match &self.imposed {
            Some(variant) => variant.clone(),
            None => self.rulebooks.of(&mut record, &mut warnings)?,
        };
        let seed = seed(&mut record)?;
        // A game that we stored always opens, unless it is being held to other rules.
        let must_open = is_ours(&record) && self.imposed.is_none();
        let (game, refusal) = match start(&variant, seed, &mut record, &mut warnings) {
            Ok(start) => {
                let Played { game, refusal } = moves::play(start, &mut record, &mut warnings)?;
                (game, refusal)
            }
            Err(fault) if must_open => {
                keep_as_original(&mut record, "FEN");
                moves::take_up_set_aside(&mut record)?;
                let note = "the game opens at its usual start, and the tag OriginalFEN keeps this";
                (Game::new(Node::start(&variant.rules, seed)?), Some(fault.with_note(note)))
            }
            Err(fault) => return Err(fault),
        };
        interrupt::check()?;
        let set_aside = moves::set_aside(&mut record, game.actions().len());
        match refusal {
            Some(fault) if must_open => warnings.push(fault.with_note(format!(
                "a rule may have changed since this game was saved, so it stops here; \
                 actions set aside, which saving keeps: {}",
                set_aside.len()
            ))),
            Some(fault) => return Err(fault),
            None if set_aside.is_empty() => warnings.extend(contradiction(&record, game.now())),
            None => {}
        }
        let warnings = warnings.into_iter().map(|it| located(it, record.place.clone())).collect();
        let annotations = Annotations::new(record);
        Ok(SavedGame { variant, seed, game, annotations, set_aside, warnings })
    }
}

/// A warning if the rules have ended the game for good, and not as the record says.
fn contradiction(record: &Record, last: &Node) -> Option<Fault> {
    let (outcome, recorded) = (last.outcome()?, record.tags.result());
    let by = outcome.rule.map(|rule| format!(" ({})", last.rules().rule(rule).name));
    let cause = format!(
        "the record gives the result {recorded}, but its moves end in {outcome}{}",
        by.unwrap_or_default()
    );
    (last.playable().is_empty() && recorded != UNFINISHED && recorded != outcome.to_string())
        .then(|| Fault::new(cause).at(record.moves.last().and_then(|it| record.place_of(it.line))))
}

/// Makes sure that a fault leads to the game that begins at this place.
fn located(fault: Fault, begins: Option<Place>) -> Fault {
    match (fault.place(), begins) {
        (Some(place), Some(begins)) if place.source != begins.source => {
            fault.with_note(format!("in the game that begins at {begins}"))
        }
        (_, begins) => fault.at(begins),
    }
}

impl Iterator for SavedGames<'_> {
    type Item = Result<SavedGame>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.reader.next()?.and_then(|record| {
            let begins = record.place.clone();
            self.play(record).map_err(|fault| located(fault, begins))
        }))
    }
}

fn check_format(record: &Record) -> Result<()> {
    match record.tags.get(FORMAT_TAG).map(|version| (version, version.trim().parse::<u32>())) {
        None | Some((_, Ok(1..=FORMAT))) => Ok(()),
        Some((version, _)) => Err(Fault::new(format!(
            "this game was saved in format {version}, and this Heterodox reads format {FORMAT}"
        ))
        .with_help("install a newer Heterodox")),
    }
}

fn seed(record: &mut Record) -> Result<u64> {
    match record.tags.get(SEED_TAG).map(|seed| (seed, seed.trim().parse())) {
        None => Ok(0),
        Some((_, Ok(seed))) => Ok(seed),
        Some((seed, Err(_))) if is_ours(record) => {
            Err(Fault::new(format!("the seed `{seed}` is not a whole number")))
        }
        Some(_) => {
            keep_as_original(record, SEED_TAG);
            Ok(0)
        }
    }
}

fn start(
    variant: &Variant,
    seed: u64,
    record: &mut Record,
    warnings: &mut Vec<Fault>,
) -> Result<Node> {
    let (rules, usual) = (&variant.rules, Node::start(&variant.rules, seed)?);
    let text = match record.tags.known("FEN") {
        // Another program cannot mean a start that our seed draws.
        None if record.tags.get(SEED_TAG).is_none() => fen::translated(rules, "startpos")?,
        text => text.map(str::to_owned),
    };
    match text {
        // The set-up may hold more than its FEN does.
        Some(text) if text != fen::write(usual.position())? => {
            let (start, doubts) = fen::read_with_warnings(rules, &text)?;
            if is_ours(record) && !doubts.is_empty() && text != fen::write(start.position())? {
                keep_as_original(record, "FEN");
            }
            warnings.extend(doubts);
            Ok(start)
        }
        _ => Ok(usual),
    }
}
