//! What the page asks, and how it is answered. `page/protocol.js` has the same shapes.
//!
//! The page comes from the same binary, so none of this is a promise to anyone else.

use std::num::NonZeroUsize;

use anstream::adapter::strip_str;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::{Value, json};

use super::designer::Reach;
use crate::kernel::{Board, Fault, Result, Side};
use crate::view::fault;

#[derive(Deserialize)]
pub struct Envelope {
    /// Comes back as the answer's `reply`.
    pub id: u64,
    pub request: Value,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Request {
    Catalog,
    Describe(Choice),
    Start(Choice),
    Open {
        name: String,
        /// The file, in base 64.
        bytes: String,
        /// Which of a record's games.
        number: Option<NonZeroUsize>,
    },
    /// Opens the game in a link.
    Follow {
        link: String,
    },
    /// Changes a script on disk, if that still has the text `was`.
    Write {
        name: String,
        text: String,
        was: String,
    },
    /// Gives a link with which a guest plays one side of the tab's game.
    Invite {
        game: u32,
        side: Seat,
    },
    Close {
        game: u32,
    },
    Reopen {
        game: u32,
    },
    /// From now on the tab plays this side alone, or else both.
    Sit {
        seat: Option<Seat>,
    },
    #[serde(untagged)]
    Command(Command),
    #[serde(untagged)]
    Question(Question),
}

/// A request that is about no game.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Question {
    /// The script API and the catalogue of pieces.
    Reference,
    /// The text of a built-in variant.
    Source { name: String },
    /// A piece's line of script, from the squares that it reaches or else from its name.
    Design { letter: String, name: String, reaches: Option<Vec<Reach>> },
}

/// A position that is being set up, as the changes made to the present one.
#[derive(Deserialize)]
pub struct Arrangement {
    /// Whether the changes are made to an empty board.
    pub cleared: bool,
    /// Each is a square, and the side and the kind that stand there from then on, if any do.
    pub changes: Vec<(String, Option<(Seat, String)>)>,
    pub turn: Option<Seat>,
    /// Whether to start a game from it, and not only to look at it.
    pub begin: bool,
}

/// A request about the tab's own game.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Command {
    Play { action: String, revision: Option<u64> },
    Explain { from: String, to: Option<String> },
    Why { action: String, ply: Option<usize> },
    Preview { action: String },
    Look { ply: usize },
    Seek { ply: usize },
    Undo,
    Redo,
    Restart,
    Set { name: String, value: String },
    Fen { ply: usize },
    Setup { fen: String },
    Engine { side: Seat, level: Option<usize> },
    Run { running: bool },
    Hint,
    Save,
    Picture { ply: usize, near: Seat },
    Share,
    Edit { text: String },
    Arrange(Arrangement),
}

/// A game as the page names it.
#[derive(Deserialize, Serialize)]
pub struct Choice {
    pub base: String,
    pub modifiers: Vec<String>,
    pub settings: Vec<(String, String)>,
}

/// A side, by its name.
#[derive(Clone, Copy)]
pub struct Seat(pub Side);

impl<'de> Deserialize<'de> for Seat {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Side::named(&String::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}

/// Something that every tab of a game shows.
#[derive(Clone, Serialize)]
pub struct Notice {
    headline: String,
    details: String,
    tone: &'static str,
    /// Where the editor marks it.
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<Mark>,
}

#[derive(Clone, Serialize)]
struct Mark {
    file: String,
    line: usize,
    column: usize,
    message: String,
}

impl Mark {
    fn of(fault: &Fault) -> Option<Self> {
        let (file, line, column) = fault.location()?;
        let lines: Vec<&str> = [fault.cause()].into_iter().chain(fault.help()).collect();
        Some(Self { file: file.into(), line, column, message: lines.join("\n") })
    }
}

impl Notice {
    /// A script has failed.
    pub fn error(headline: &str, fault: &Fault) -> Self {
        Self {
            headline: headline.into(),
            details: explain(fault),
            tone: "error",
            mark: Mark::of(fault),
        }
    }

    /// Nothing is broken, but the player has to know.
    pub fn halt(headline: &str, fault: &Fault) -> Self {
        Self { tone: "halt", ..Self::error(headline, fault) }
    }

    /// Something is probably not meant. The page shows the details on request.
    pub fn warning(fault: &Fault) -> Self {
        let place = fault.place().map(|place| format!(" ({place})")).unwrap_or_default();
        let headline = fault::printable(&format!("Warning: {}{place}", fault.cause())).into();
        let has_more =
            fault.place().is_some() || fault.help().is_some() || !fault.notes().is_empty();
        let details = has_more.then(|| strip_str(&fault::warning(fault)).to_string());
        Self {
            headline,
            details: details.unwrap_or_default(),
            tone: "warning",
            mark: Mark::of(fault),
        }
    }

    /// The same with no details, which may quote a position.
    pub fn headline_only(&self) -> Self {
        Self { tone: self.tone, ..Self::news(&self.headline) }
    }

    /// All went well.
    pub fn news(headline: &str) -> Self {
        Self { headline: headline.into(), details: String::new(), tone: "news", mark: None }
    }
}

/// Where the answer to a request goes.
pub struct Reply {
    id: u64,
    deliver: Option<Box<dyn FnOnce(String) + Send>>,
}

impl Reply {
    /// `deliver` gets the message for the page, even if the reply is dropped.
    pub fn new(id: u64, deliver: impl FnOnce(String) + Send + 'static) -> Self {
        Self { id, deliver: Some(Box::new(deliver)) }
    }

    pub fn send(mut self, answer: Result<Value>) {
        self.deliver(answer);
    }

    fn deliver(&mut self, answer: Result<Value>) {
        let Some(deliver) = self.deliver.take() else { return };
        deliver(match answer {
            Ok(value) => json!({ "reply": self.id, "value": value }).to_string(),
            Err(fault) => json!({ "reply": self.id, "error": explain(&fault) }).to_string(),
        });
    }
}

impl Drop for Reply {
    fn drop(&mut self) {
        self.deliver(Err(Fault::new("the server could not answer")));
    }
}

/// A fault with its line of script, or else as a few plain lines.
pub fn explain(fault: &Fault) -> String {
    if fault.place().is_some() {
        return fault::plain(fault);
    }
    let notes = fault.notes().iter().map(String::as_str);
    let lines: Vec<&str> = [fault.cause()].into_iter().chain(notes).chain(fault.help()).collect();
    fault::printable(&lines.join("\n")).into()
}

/// An object with a value for each side.
pub fn by_side<T: Serialize>(board: &Board, value: impl Fn(Side) -> T) -> Value {
    board.sides().iter().map(|side| (side.name(), json!(value(side)))).collect()
}
