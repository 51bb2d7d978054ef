//! A game as the [`Store`](super::Store) holds it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Bookmark, History, Seat, Session, Sight};
use crate::controls::printable_json;
use crate::engine::Player;
use crate::host;
use crate::kernel::{Fault, Result, Side};
use crate::view::text;

/// The newest version of the stored form that this release reads, and the one that it writes.
const FORMAT: u64 = 2;

/// All that is needed to bring a game back. Users keep these, so the names of the fields are fixed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    /// The command line that began the game, for as long as nobody has done anything in it.
    pub command: Option<String>,
    pub summary: Summary,
    pub session: Bookmark,
    /// The editor's text, until the game is played under it.
    #[serde(default)]
    pub draft: Option<String>,
    /// The secret of each link by which a guest may come.
    #[serde(default)]
    pub invitations: BTreeMap<Side, String>,
    /// What to tell the player about how the game came here. It goes once the game changes.
    #[serde(default)]
    pub news: Vec<String>,
}

/// What the list of games shows. It is stored so that making the list runs no script.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    /// A game that has yet to be opened, and so is listed by the name of its rules.
    pub fn unopened(session: Bookmark) -> Self {
        let title = session.spec().to_string();
        let summary = Summary { title, details: Vec::new(), is_empty: session.is_blank() };
        let (invitations, news) = Default::default();
        Self { command: None, summary, session, draft: None, invitations, news }
    }

    pub fn of(session: &Session) -> Result<Self> {
        let mut history = History::default();
        history.follow(session)?;
        let mut kept = Self::unopened(Bookmark::of(session)?);
        kept.summary = Summary::of(session, &history, kept.summary.is_empty);
        Ok(kept)
    }

    /// Reads a stored game, which errors call `name`.
    pub fn parse(name: &str, json: &str) -> Result<Self> {
        let note = "the file is left as it is";
        let damaged = |error| Fault::new(format!("{name} is damaged: {error}")).with_note(note);
        let value: Value = serde_json::from_str(json).map_err(damaged)?;
        // The REPL once stored the bookmark alone.
        if value.get("base").is_some() {
            return serde_json::from_value(value).map(Self::unopened).map_err(damaged);
        }
        if let Some(format) = value["format"].as_u64().filter(|&format| format > FORMAT) {
            let cause =
                format!("{name} is in format {format}, and this Heterodox reads format {FORMAT}");
            return Err(Fault::new(cause).with_note(note).with_help("install a newer Heterodox"));
        }
        // Format 1 had the engine's levels beside the bookmark.
        let levels = Option::<BTreeMap<Side, usize>>::deserialize(&value["engines"]);
        let mut kept: Self = serde_json::from_value(value).map_err(damaged)?;
        for (side, level) in levels.map_err(damaged)?.unwrap_or_default() {
            kept.session.seating.seats.insert(side, Seat::Engine(Player::level(level)?));
        }
        Ok(kept)
    }

    /// The secret of the link to a side's seat, which is the same each time.
    pub fn invite(&mut self, side: Side) -> Result<String> {
        let secret = self.invitations.get(&side).cloned().map_or_else(host::secret, Ok)?;
        self.invitations.insert(side, secret.clone());
        Ok(secret)
    }

    /// The side to which a secret leads.
    pub fn invited(&self, secret: &str) -> Option<Side> {
        self.invitations.iter().find(|(_, own)| *own == secret).map(|(&side, _)| side)
    }

    pub fn to_json(&self) -> String {
        let versioned = Versioned { format: FORMAT, kept: self };
        printable_json(&serde_json::to_string(&versioned).expect("every key is a string"))
    }
}

impl Summary {
    /// It is made from what anyone may see, since the list does not know who reads it.
    pub fn of(session: &Session, history: &History, is_empty: bool) -> Self {
        let variant = session.variant();
        let player = |side: Side| match (session.seat(side), session.player_name(side)) {
            (Seat::Engine(player), _) => Some(format!("engine {}", player.strength())),
            (_, Some(name)) => Some(name.into()),
            (Seat::Guest, None) => Some("a guest".into()),
            (Seat::Friend, None) => Some("a friend".into()),
            (Seat::Here | Seat::Tab, None) => None,
        };
        let named = |side| Some(format!("{}: {}", session.side_name(side), player(side)?));
        let script = match (&variant.spec.source, variant.files.is_empty()) {
            (Some(_), _) => Some("own script".to_owned()),
            (None, false) => Some(variant.spec.to_string()),
            (None, true) => None,
        };
        let (sight, status) = match session.has_secrets() {
            true => (Sight::Nothing, text::caption(&session.now().unseen())),
            false => (Sight::All, session.recorded_result().unwrap_or(session.caption())),
        };
        let players = session.sides().iter().filter_map(named);
        let details = script.into_iter().chain(players).chain([history.outline(sight), status]);
        Self { title: variant.title.clone(), details: details.collect(), is_empty }
    }
}
