//! A whole session as data, so that a later run can take it up.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Session;
use super::line::{Line, Replayed};
use super::replaced::OtherGames;
use crate::kernel::{Fault, Result};
use crate::notation::text;
use crate::script::Spec;

/// The format that is written. The first had no annotations, no file and no other games.
const FORMAT: u32 = 2;

/// Unlike a saved game it names the user's scripts, so that editing them goes on as before.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    format: u32,
    #[serde(flatten)]
    spec: Spec,
    #[serde(flatten)]
    line: Line,
    #[serde(flatten)]
    others: OtherGames,
}

impl Bookmark {
    pub fn of(session: &Session) -> Result<Self> {
        let mut others = session.others.clone();
        others.all_mut().try_for_each(|game| game.line.stored().map(|it| game.line = it))?;
        let (spec, line) = (session.variant().spec.clone(), session.line.stored()?);
        Ok(Self { format: FORMAT, spec, line, others })
    }

    /// Whether nothing has been done in the session, so that there is nothing to lose.
    pub fn is_blank(&self) -> bool {
        let mut lines = self.others.all().map(|game| &game.line).chain([&self.line]);
        self.spec.typed.is_empty() && lines.all(|line| !line.is_begun() && !line.is_set_up())
    }

    /// `None` if the file is missing or damaged, or comes from a later release.
    pub fn read(path: &Path) -> Option<Self> {
        let bookmark: Self = serde_json::from_str(&text::read(path).ok()?).ok()?;
        (bookmark.format <= FORMAT).then_some(bookmark)
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let json = serde_json::to_string(self).map_err(|error| Fault::new(error.to_string()))?;
        text::write(path, &json)
    }

    /// The rules of its present game.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// As in `mine.rhai+atomic, 12 actions`.
    pub fn summary(&self) -> String {
        let Spec { base, modifiers, .. } = self.spec();
        let names = [std::slice::from_ref(base), modifiers].concat().join("+");
        format!("{names}, {}", crate::view::text::counted(self.line.plies, "action"))
    }

    /// The session, under its scripts as they are by now. It fails if they do not load.
    pub fn open(&self) -> Result<(Session, Replayed)> {
        let (mut session, replayed) = Session::take_up(&self.spec, self.line.clone())?;
        session.others.earlier.splice(..0, self.others.earlier.clone());
        session.others.later.clone_from(&self.others.later);
        Ok((session, replayed))
    }
}
