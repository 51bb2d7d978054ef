//! What the page asks, and how it is answered. `page/protocol.js` has the same shapes.
//!
//! The page comes from the same binary, so none of this is a promise to anyone else.

use std::num::NonZeroUsize;

use anstream::adapter::strip_str;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::{Value, json};
use tokio::sync::oneshot;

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
}

impl Notice {
    /// A script has failed.
    pub fn error(headline: &str, fault: &Fault) -> Self {
        Self { headline: headline.into(), details: explain(fault), tone: "error" }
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
        Self { headline, details: details.unwrap_or_default(), tone: "warning" }
    }

    /// The same with no details, which may quote a position.
    pub fn headline_only(&self) -> Self {
        Self { headline: self.headline.clone(), details: String::new(), tone: self.tone }
    }

    /// All went well.
    pub fn news(headline: &str) -> Self {
        Self { headline: headline.into(), details: String::new(), tone: "news" }
    }
}

/// Where the answer to a request goes.
pub struct Reply(oneshot::Sender<Result<Value>>);

impl Reply {
    /// A reply, and the message that it will make.
    pub fn new(id: u64) -> (Self, impl Future<Output = String>) {
        let (sender, receiver) = oneshot::channel();
        let message = async move {
            let lost = |_| Err(Fault::new("the server could not answer"));
            match receiver.await.unwrap_or_else(lost) {
                Ok(value) => json!({ "reply": id, "value": value }).to_string(),
                Err(fault) => json!({ "reply": id, "error": explain(&fault) }).to_string(),
            }
        };
        (Self(sender), message)
    }

    pub fn send(self, answer: Result<Value>) {
        // The tab may have been closed.
        drop(self.0.send(answer));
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
