//! What the page asks, and what it is told. `page/protocol.d.ts` is generated from these types.
//!
//! The page comes from the same binary, so none of this is a promise to anyone else.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::buttons::{Amended, Amendment, Idea};
use super::library::Reference;
use super::lobby::{Listed, Opened};
use super::menu::{Catalog, Choice, Description};
use super::notice::{Notice, explain};
use super::scripts::Script;
use super::sheet::Sheet;
use super::table::{Arranged, Arrangement, Clocks, Moves, Pace, Players};
use super::tools::{Found, Progress, Tool};
use super::view::View;
use crate::kernel::{Fault, Result, Side};
use crate::session::ExternalCommand;

#[derive(Deserialize)]
pub struct Envelope {
    /// Comes back as the answer's `reply`.
    pub id: u64,
    pub request: Value,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Request {
    Command(Command),
    Question(Question),
}

/// A request to the table of the tab's game. Whatever has a word in the REPL comes as a `Line`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Command {
    Line {
        text: String,
        /// The width of the answer.
        columns: usize,
        /// The state of the game for which the line is meant, if that matters.
        revision: Option<u64>,
        /// The earlier position that the tab shows, if it shows one.
        ply: Option<usize>,
    },
    /// From now on the tab plays this side alone, or else the host's sides.
    Sit {
        side: Option<Side>,
    },
    /// Keeps a side for a guest, and gives the secret of the link to it.
    Invite {
        side: Side,
    },
    /// Why the piece on one spot cannot go to another.
    Explain {
        from: String,
        to: Option<String>,
    },
    Preview {
        action: String,
    },
    Look {
        ply: usize,
    },
    Picture {
        ply: usize,
        near: Side,
    },
    Run {
        running: bool,
    },
    Arrange(Arrangement),
    Save,
    Share,
    /// Takes up the scripts as they are by now, and tells whether they load.
    Settle,
    /// Has the game listed even if nothing is done in it.
    Keep,
}

/// A request to the lobby, which answers however busy a table is. A guest has no lobby.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Question {
    Games,
    /// What a new game can be made from, seen from this one.
    Catalog {
        game: Option<u32>,
    },
    Describe(Choice),
    Start(Choice),
    /// Opens a link, or starts a game that is named as at the prompt.
    Load {
        name: String,
    },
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
    Delete {
        game: u32,
    },
    /// What the editor shows for a game.
    Scripts {
        game: u32,
    },
    /// Replaces a script if that still has the text `was`, and tells whether it had.
    Write {
        game: u32,
        name: String,
        text: String,
        was: String,
    },
    /// Saves a game without playing its actions again.
    Rescue {
        game: u32,
    },
    Use {
        game: u32,
        tool: Tool,
    },
    /// How far the tool that is running has come.
    Progress,
    /// Stops the tool that is running.
    Stop,
    /// The script API and the catalogue of pieces.
    Reference,
    /// What one of the editor's buttons makes of a script's text. Nothing is written.
    Amend {
        game: u32,
        name: String,
        text: String,
        amendment: Amendment,
    },
    /// The rules that could be added to a script's text.
    Ideas {
        game: u32,
        name: String,
        text: String,
    },
}

impl Question {
    /// Whether it carries a script, a link or a file, and so may be far longer than a command.
    #[cfg(feature = "web")]
    pub fn may_hold_script(&self) -> bool {
        use Question::*;
        match self {
            Load { .. } | Open { .. } | Write { .. } | Amend { .. } | Ideas { .. } => true,
            Use { tool, .. } => matches!(tool, Tool::Test { .. }),
            Games
            | Catalog { .. }
            | Describe(_)
            | Start(_)
            | Close { .. }
            | Reopen { .. }
            | Delete { .. }
            | Scripts { .. }
            | Rescue { .. }
            | Progress
            | Stop
            | Reference => false,
        }
    }
}

/// The answer to the request of the same name. The others are `Done`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", content = "value", rename_all = "lowercase")]
pub enum Answer {
    Line { output: String, request: Option<ExternalCommand> },
    Invite(String),
    Explain(Option<String>),
    Preview(View),
    Look(View),
    Picture(Download),
    Arrange(Arranged),
    Save(Download),
    Share(String),
    Settle(bool),
    Games(Vec<Listed>),
    Catalog(Catalog),
    Describe(Description),
    Start(u32),
    Load(u32),
    Open(Opened),
    Scripts(Vec<Script>),
    Write(bool),
    Rescue(Download),
    Use(Found),
    Progress(Progress),
    Reference(Reference),
    Amend(Amended),
    Ideas(Vec<Idea>),
    Done,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    pub name: String,
    pub text: String,
}

/// A part of what a tab shows. Each is sent when it changes.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "part", content = "value", rename_all = "camelCase")]
pub enum Part {
    Game(u32),
    /// Tells the server's folder from any other.
    Folder(String),
    /// The side, if the tab is a guest's, or nothing if its link leads to no seat.
    Guest(Option<Side>),
    /// What the links of guests begin with, if the server takes any.
    GuestAddress(String),
    IsClosed(bool),
    Notices(Vec<Notice>),
    /// Changes whenever the game's scripts may have.
    Edition(u64),
    /// Without it there is no game to show, and the parts after it are missing or stale.
    View(Option<View>),
    Sheet(Sheet),
    History(Moves),
    Play(Pace),
    Players(Players),
    Clocks(Option<Clocks>),
    /// The time played, in a game without turns.
    Ticks(Option<u64>),
}

impl Part {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }
}

/// The message that carries these parts, each of which is JSON already.
pub fn update(parts: &[impl AsRef<str>]) -> String {
    let parts: Vec<&str> = parts.iter().map(AsRef::as_ref).collect();
    format!("{{\"parts\":[{}]}}", parts.join(","))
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

    pub fn send(mut self, answer: Result<impl Serialize>) {
        self.deliver(answer);
    }

    pub fn refuse(self, fault: Fault) {
        self.send(Err::<(), _>(fault));
    }

    fn deliver(&mut self, answer: Result<impl Serialize>) {
        let Some(deliver) = self.deliver.take() else { return };
        deliver(match answer {
            Ok(answer) => json!({ "reply": self.id, "answer": answer }).to_string(),
            Err(fault) => json!({ "reply": self.id, "error": explain(&fault) }).to_string(),
        });
    }
}

impl Drop for Reply {
    fn drop(&mut self) {
        self.deliver(Err::<(), _>(Fault::new("the server could not answer")));
    }
}
