//! The games of a PGN stream, each played through under its own rules.

use std::io::Read;
use std::mem;
use std::num::NonZeroUsize;
use std::path::Path;

use super::rulebooks::Rulebooks;
use super::{
    Annotations, FORMAT, FORMAT_TAG, SEED_TAG, SET_ASIDE_TAG, SavedGame, is_ours, keep_as_foreign,
};
use crate::host::file;
use crate::kernel::{Body, Fault, Game, Node, Place, Result, Rules};
use crate::notation::fen;
use crate::notation::pgn::{self, Reader, Record, UNFINISHED};
use crate::notation::san::Dialect;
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
        let (start, doubts) = start(&variant, seed, &record)?;
        warnings.extend(doubts);
        let game = play_through(start, &mut record, &mut warnings)?;
        warnings.extend(contradiction(&record, game.now()));
        let warnings = warnings.into_iter().map(|it| located(it, record.place.clone())).collect();
        let set_aside = take_up_set_aside(&mut record)?;
        let annotations = Annotations::new(record);
        Ok(SavedGame { variant, seed, game, annotations, set_aside, warnings })
    }
}

/// Plays a record's moves, and turns the text of each into its id.
fn play_through(start: Node, record: &mut Record, warnings: &mut Vec<Fault>) -> Result<Game> {
    let dialect = match record.tags.known("Format").and_then(|it| Dialect::named(&start, it)) {
        _ if is_ours(record) => Dialect::default(),
        Some(named) => {
            // The game is saved in the usual notation.
            record.tags.remove(&["Format"]);
            named
        }
        None => {
            let texts: Vec<&str> = record.moves.iter().map(|played| &*played.text).collect();
            let guessed = Dialect::guess(&start, &texts);
            warnings.extend(guessed.warning());
            guessed
        }
    };
    join_spaced_spellings(record, start.rules());
    let mut game = Game::new(start);
    for index in 0..record.moves.len() {
        interrupt::check()?;
        let (played, flow) = (&record.moves[index], *game.now().position().flow());
        let locate = |fault: Fault| {
            let fault = fault.at(record.place_of(played.line));
            fault.with_note(format!("at move {} for {}", flow.number, flow.side))
        };
        let action = dialect.read(game.now(), &played.text).map_err(|it| locate(it.into()))?;
        let id = game.now().id(action);
        game.play(action).map_err(locate)?;
        record.moves[index].text = id;
    }
    Ok(game)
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

/// Puts the actions that were set aside back at the end of the record, and gives their ids.
fn take_up_set_aside(record: &mut Record) -> Result<Vec<String>> {
    let text = record.tags.get(SET_ASIDE_TAG).filter(|_| is_ours(record));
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

fn seed(record: &mut Record) -> Result<u64> {
    match record.tags.get(SEED_TAG).map(|seed| (seed, seed.trim().parse())) {
        None => Ok(0),
        Some((_, Ok(seed))) => Ok(seed),
        Some((seed, Err(_))) if is_ours(record) => {
            Err(Fault::new(format!("the seed `{seed}` is not a whole number")))
        }
        Some(_) => {
            keep_as_foreign(record, SEED_TAG);
            Ok(0)
        }
    }
}

fn start(variant: &Variant, seed: u64, record: &Record) -> Result<(Node, Vec<Fault>)> {
    let (rules, usual) = (&variant.rules, Node::start(&variant.rules, seed)?);
    let text = match record.tags.known("FEN") {
        // Another program cannot mean a start that our seed draws.
        None if record.tags.get(SEED_TAG).is_none() => fen::translated(rules, "startpos")?,
        text => text.map(str::to_owned),
    };
    match text {
        // The set-up may hold more than its FEN does.
        Some(text) if text != fen::write(usual.position())? => {
            fen::read_with_warnings(rules, &text)
        }
        _ => Ok((usual, Vec::new())),
    }
}
