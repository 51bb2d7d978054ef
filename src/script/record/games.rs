//! The games of a PGN stream, each played through under its own rules.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::Path;

use super::{Annotations, FORMAT, FORMAT_TAG, SEED_TAG, SET_ASIDE_TAG, SavedGame, naming};
use crate::kernel::{Fault, Game, Node, Result};
use crate::notation::fen;
use crate::notation::pgn::{self, Reader, Record};
use crate::notation::{san, text};
use crate::script::{Spec, Variant, interrupt};

/// How many sets of rules are kept loaded.
const KEPT: usize = 32;

/// Reads one game at a time. After a bad game it goes on with the next.
pub struct SavedGames<'a> {
    reader: Reader<'a>,
    imposed: Option<Variant>,
    loaded: VecDeque<(Spec, Result<Variant>)>,
}

impl<'a> SavedGames<'a> {
    /// The games in a file. No other file is read, whatever they name.
    pub fn open(path: &Path) -> Result<Self> {
        let file =
            File::open(path).map_err(|error| text::failure("read", path.display(), &error))?;
        Self::new(&path.display().to_string(), file)
    }

    /// The games in a stream, which errors call `name`.
    pub fn new(name: &str, stream: impl Read + 'a) -> Result<Self> {
        Ok(Self { reader: Reader::new(name, stream)?, imposed: None, loaded: VecDeque::new() })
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

    fn variant(&mut self, record: &Record) -> Result<Variant> {
        if let Some(variant) = &self.imposed {
            return Ok(variant.clone());
        }
        let spec = naming::spec(record)?;
        if let Some((_, variant)) = self.loaded.iter().find(|(known, _)| *known == spec) {
            return variant.clone();
        }
        let variant = Variant::load(&spec);
        self.loaded.truncate(KEPT - 1);
        self.loaded.push_front((spec, variant.clone()));
        variant
    }

    fn play(&mut self, mut record: Record) -> Result<SavedGame> {
        check_format(&record)?;
        let (variant, seed) = (self.variant(&record)?, seed(&record)?);
        let (start, warnings) = start(&variant, seed, &record)?;
        let mut game = Game::new(start);
        for index in 0..record.moves.len() {
            interrupt::check()?;
            let (played, flow) = (&record.moves[index], *game.now().position().flow());
            let locate = |fault: Fault| {
                let fault = fault.at(record.place_of(played.line));
                fault.with_note(format!("at move {} for {}", flow.number, flow.side))
            };
            let action = san::read(game.now(), &played.text).map_err(|it| locate(it.into()))?;
            let id = game.now().id(action);
            game.play(action).map_err(locate)?;
            record.moves[index].text = id;
        }
        let set_aside = take_up_set_aside(&mut record)?;
        let annotations = Annotations::new(record);
        Ok(SavedGame { variant, seed, game, annotations, set_aside, warnings })
    }
}

impl Iterator for SavedGames<'_> {
    type Item = Result<SavedGame>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.reader.next()?.and_then(|record| {
            let begins = record.place.clone();
            self.play(record).map_err(|fault| match (fault.place(), begins) {
                (Some(place), Some(begins)) if place.source != begins.source => {
                    fault.with_note(format!("in the game that begins at {begins}"))
                }
                (_, begins) => fault.at(begins),
            })
        }))
    }
}

/// Puts the actions that were set aside back at the end of the record, and gives their ids.
fn take_up_set_aside(record: &mut Record) -> Result<Vec<String>> {
    let text = record.tags.get(FORMAT_TAG).and(record.tags.get(SET_ASIDE_TAG));
    let Some(text) = text else { return Ok(Vec::new()) };
    let mut rest = pgn::read_movetext(text)?;
    for played in &mut rest.moves {
        played.text = pgn::unguarded(&played.text).into();
    }
    let ids = rest.moves.iter().map(|played| played.text.clone()).collect();
    record.tags.set("Result", rest.tags.result());
    record.moves.append(&mut rest.moves);
    Ok(ids)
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

fn seed(record: &Record) -> Result<u64> {
    match record.tags.get(SEED_TAG).map(|seed| (seed, seed.trim().parse())) {
        Some((_, Ok(seed))) => Ok(seed),
        Some((seed, Err(_))) if record.tags.get(FORMAT_TAG).is_some() => {
            Err(Fault::new(format!("the seed `{seed}` is not a whole number")))
        }
        _ => Ok(0),
    }
}

fn start(variant: &Variant, seed: u64, record: &Record) -> Result<(Node, Vec<Fault>)> {
    let usual = Node::start(&variant.rules, seed)?;
    match record.tags.get("FEN").map(str::trim).filter(|text| !matches!(*text, "" | "?")) {
        // The set-up may hold more than its FEN does.
        Some(text) if text != fen::write(usual.position())? => {
            fen::read_with_warnings(&variant.rules, text)
        }
        _ => Ok((usual, Vec::new())),
    }
}
