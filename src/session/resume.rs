//! A whole session as data, so that a later run can take it up.

use serde::{Deserialize, Deserializer, Serialize, de};

use super::line::{Line, Replayed};
use super::replaced::OtherGames;
use super::seats::Seating;
use super::{Seat, Session, correspondence};
use crate::kernel::{Result, Side};
use crate::script::{Spec, Variant};

/// The version of the format that is written. Version 1 had no annotations, file or other games,
/// and version 2 no seats.
const FORMAT: u32 = 3;

/// A stored session. Unlike a saved game, it refers to the user's scripts by name, so later edits
/// to them still apply.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    #[serde(deserialize_with = "known_format")]
    format: u32,
    #[serde(flatten)]
    spec: Spec,
    #[serde(flatten)]
    line: Line,
    #[serde(flatten)]
    others: OtherGames,
    #[serde(default)]
    pub(super) seating: Seating,
    #[serde(default)]
    dormant: Vec<(String, String)>,
}

fn known_format<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    let format = Some(u32::deserialize(input)?).filter(|&format| format <= FORMAT);
    format.ok_or_else(|| de::Error::custom("it was written by a later release"))
}

impl Bookmark {
    pub fn of(session: &Session) -> Result<Self> {
        let mut others = session.others.clone();
        others.all_mut().try_for_each(|game| game.line.stored().map(|it| game.line = it))?;
        let (spec, line) = (session.variant().spec.clone(), session.line.stored()?);
        let (seating, dormant) = (session.seating.clone(), session.dormant.clone());
        Ok(Self { format: FORMAT, spec, line, others, seating, dormant })
    }

    /// A game that has not begun, under rules that need not load yet.
    pub fn unplayed(spec: Spec, seed: u64) -> Self {
        let (line, (others, seating, dormant)) = (Line::new(seed, None), Default::default());
        Self { format: FORMAT, spec, line, others, seating, dormant }
    }

    /// Whether nothing has been done in the session, so that there is nothing to lose.
    pub fn is_blank(&self) -> bool {
        let mut lines = self.others.all().map(|game| &game.line).chain([&self.line]);
        self.spec.typed.is_empty()
            && self.spec.source.is_none()
            && lines.all(|line| !line.is_begun() && !line.is_set_up())
    }

    pub fn identity(&self) -> Option<&str> {
        correspondence::identity(&self.line.annotations)
    }

    pub fn has_guest(&self, side: Side) -> bool {
        self.seating.seats.get(&side) == Some(&Seat::Guest)
    }

    /// The rules of its present game.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// A short description, such as `mine.rhai+atomic, 12 actions`.
    pub fn summary(&self) -> String {
        let Spec { base, modifiers, .. } = self.spec();
        let names = [std::slice::from_ref(base), modifiers].concat().join("+");
        format!("{names}, {}", crate::view::text::counted(self.line.plies, "action"))
    }

    /// Its present game alone, under rules that are loaded already.
    pub fn open_under(&self, variant: Variant) -> Result<Session> {
        Session::from_line(variant, self.line.clone()).map(|(session, _)| session)
    }

    /// The session, under its scripts as they are by now. It fails if they do not load.
    pub fn open(&self) -> Result<(Session, Replayed)> {
        let former = (self.format == 1).then(|| Variant::load(&self.spec)).transpose()?;
        let spec = former.map_or_else(|| self.spec.clone(), |variant| variant.as_formerly());
        self.open_as(&spec)
    }

    /// The session under other scripts. Its own are not run.
    pub fn open_as(&self, spec: &Spec) -> Result<(Session, Replayed)> {
        let (mut session, replayed) =
            Session::take_up(spec, self.dormant.clone(), self.line.clone())?;
        session.others.earlier.splice(..0, self.others.earlier.clone());
        session.others.later.clone_from(&self.others.later);
        session.seating.clone_from(&self.seating);
        Ok((session, replayed))
    }

    /// The session at its start, with every action set aside, for rules that are too slow to replay.
    pub fn open_at_start(&self) -> Result<Session> {
        let rewound = Self { line: Line { plies: 0, ..self.line.clone() }, ..self.clone() };
        let (mut session, _) = rewound.open()?;
        session.line.plies = self.line.plies.min(session.line.ids.len());
        Ok(session)
    }
}
