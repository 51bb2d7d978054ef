//! Games that the players end themselves, by resigning, agreeing to a draw or running out of time.

use serde::{Deserialize, Serialize};

use super::Session;
use crate::kernel::{Board, Fault, Outcome, Position, Result, Scores, Side};
use crate::notation::pgn::UNFINISHED;
use crate::record::Annotations;
use crate::view::{svg, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Concession {
    Resigns(Side),
    LosesOnTime(Side),
    DrawAgreed,
}

/// A concession at its place in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Conceded {
    pub how: Concession,
    pub ply: usize,
    /// It has been taken back, and `redo` would make it again.
    pub is_undone: bool,
}

impl Conceded {
    pub fn holds_at(&self, ply: usize) -> bool {
        !self.is_undone && self.ply == ply
    }

    pub fn is_undone_at(&self, ply: usize) -> bool {
        self.is_undone && self.ply == ply
    }
}

impl Concession {
    fn all() -> impl Iterator<Item = Self> {
        let losses =
            Side::ALL.into_iter().flat_map(|it| [Self::Resigns(it), Self::LosesOnTime(it)]);
        losses.chain([Self::DrawAgreed])
    }

    fn loser(self) -> Option<Side> {
        match self {
            Self::Resigns(side) | Self::LosesOnTime(side) => Some(side),
            Self::DrawAgreed => None,
        }
    }

    /// A side loses for its whole team. The sides that are out get nothing.
    pub fn outcome(self, position: &Position) -> Outcome {
        let board = position.board();
        let (scorers, parts) = match self.loser() {
            Some(side) => (position.sides() - board.team(side), Scores::POINT),
            None => (position.sides(), Scores::POINT / 2),
        };
        let score = |side| if scorers.contains(side) { parts } else { 0 };
        Outcome { scores: Scores::new(board.sides().iter().map(score)), rule: None }
    }

    /// The word that takes the place of a rule's name, in the status and in `expect result`.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Resigns(_) => "resignation",
            Self::LosesOnTime(_) => "time",
            Self::DrawAgreed => "agreement",
        }
    }

    /// The line that gives a test the same result.
    pub(super) fn line(self, board: &Board) -> String {
        self.loser().map_or("draw".into(), |side| format!("resign {}", board.side_id(side)))
    }

    fn words(self, name: impl Fn(Side) -> &'static str) -> String {
        match self {
            Self::Resigns(side) => format!("{} resigns", name(side)),
            Self::LosesOnTime(side) => format!("{} loses on time", name(side)),
            Self::DrawAgreed => "draw agreed".into(),
        }
    }

    /// The value of a record's `Termination` tag, as in `White resigns`.
    pub(super) fn termination(self, board: &Board) -> String {
        svg::capital(&self.words(|side| board.side_id(side)))
    }

    /// The concession that a record ends with. A result alone does not count, so that one can play
    /// on.
    pub(super) fn in_record(annotations: &Annotations, end: &Position) -> Option<Self> {
        Self::all().filter(|it| it.loser().is_none_or(|side| end.sides().contains(side))).find(
            |it| {
                annotations.tag("Termination") == Some(&it.termination(end.board()))
                    && annotations.result() == it.outcome(end).to_string()
            },
        )
    }
}

/// As it is stored: `white_resigns`.
impl From<Concession> for String {
    fn from(how: Concession) -> Self {
        how.words(Side::name).replace(' ', "_")
    }
}

impl TryFrom<String> for Concession {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::all().find(|&it| String::from(it) == text).ok_or(format!("unknown ending `{text}`"))
    }
}

impl Session {
    /// Ends the game, or only the loser's part in it if several teams are left.
    /// [`undo`](Self::undo) takes that back.
    pub fn concede(&mut self, how: Concession) -> Result<()> {
        self.check_not_over()?;
        if let Some(side) = how.loser() {
            if !self.now().position().sides().contains(side) {
                return Err(Fault::new(format!("{} is out already", self.side_name(side))));
            }
            if let Some(withdrawal) = self.now().withdrawal(side) {
                return self.play(withdrawal);
            }
        }
        self.line.conceded = Some(Conceded { how, ply: self.ply(), is_undone: false });
        self.line.proposal = None;
        Ok(())
    }

    /// How the players have ended the game, if they have.
    pub fn concession(&self) -> Option<Concession> {
        let conceded = self.line.conceded.filter(|it| it.holds_at(self.ply()))?;
        self.now().outcome().is_none().then_some(conceded.how)
    }

    /// The result, whether the rules or the players have decided it.
    pub fn outcome(&self) -> Option<Outcome> {
        self.now().outcome().or(self.concession().map(|it| it.outcome(self.now().position())))
    }

    /// The result that a record gives, where the position does not.
    pub fn recorded_result(&self) -> Option<String> {
        let result = self.annotations().result_after(self.played());
        let cause = self.annotations().known_tag("Termination").map(|cause| format!(" ({cause})"));
        (result != UNFINISHED && self.outcome().is_none())
            .then(|| format!("{result}{}", cause.unwrap_or_default()))
    }

    /// Whether a side may still be kept from seeing something, which ends with the game.
    pub fn has_secrets(&self) -> bool {
        self.now().rules().has_secrets() && self.outcome().is_none()
    }

    /// Whose turn it is or how the game ended, as in `1-0, white wins: resignation`.
    pub fn status(&self) -> String {
        match self.concession() {
            Some(it) => {
                let outcome = it.outcome(self.now().position());
                format!("{}: {}", text::ending(self.now().rules(), outcome), it.reason())
            }
            None => text::status(self.now()),
        }
    }

    /// As [`status`](Self::status), for people: the sides have the names that the script gives them.
    pub fn caption(&self) -> String {
        let Some(it) = self.concession() else {
            return self.puzzle_caption(text::caption(self.now()));
        };
        let outcome = it.outcome(self.now().position());
        format!("{outcome}, {}: {}", text::verdict(self.now().rules(), outcome), it.reason())
    }
}
