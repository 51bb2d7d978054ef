//! A game as it is stored: on disk by the server, and in the browser by the studio.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::kernel::{Fault, Result};
use crate::session::Bookmark;

/// The newest version of the stored form that this release reads, and the one that it writes.
const FORMAT: u64 = 1;

/// All that is needed to bring a game back. Users keep these, so the names of the fields are fixed.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Kept {
    /// The command line that began the game, for as long as nobody has done anything in it.
    pub command: Option<String>,
    pub summary: Summary,
    /// The level at which the engine plays a side, by the side's name.
    pub engines: BTreeMap<String, usize>,
    pub session: Bookmark,
}

/// What the list of games shows. It is stored so that making the list runs no script.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub title: String,
    pub details: Vec<String>,
    /// Whether there is nothing in the game to lose.
    pub is_empty: bool,
}

#[derive(Serialize)]
struct Versioned<'a> {
    format: u64,
    #[serde(flatten)]
    kept: &'a Kept,
}

impl Kept {
    /// Reads a stored game, which errors call `name`.
    pub fn parse(name: impl Display, json: &str) -> Result<Self> {
        let note = "the file is left as it is";
        let damaged = |error| Fault::new(format!("{name} is damaged: {error}")).with_note(note);
        let value: Value = serde_json::from_str(json).map_err(damaged)?;
        if let Some(format) = value["format"].as_u64().filter(|&format| format > FORMAT) {
            let cause =
                format!("{name} is in format {format}, and this Heterodox reads format {FORMAT}");
            return Err(Fault::new(cause).with_note(note).with_help("install a newer Heterodox"));
        }
        serde_json::from_value(value).map_err(damaged)
    }

    pub fn to_json(&self) -> Result<String> {
        let json = serde_json::to_string(&Versioned { format: FORMAT, kept: self });
        json.map_err(|error| Fault::new(error.to_string()))
    }
}
