//! Games that the players end themselves, by resigning, agreeing to a draw or running out of time.

use serde::{Deserialize, Serialize};

use super::Session;
use crate::kernel::{Fault, Outcome, Result, Scores, Side};
use crate::notation::pgn::UNFINISHED;
use crate::record::Annotations;
use crate::view::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Concession {
    WhiteResigns,
    BlackResigns,
    DrawAgreed,
    WhiteLosesOnTime,
    BlackLosesOnTime,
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
    const ALL: [Self; 5] = [
        Self::WhiteResigns,
        Self::BlackResigns,
        Self::DrawAgreed,
        Self::WhiteLosesOnTime,
        Self::BlackLosesOnTime,
    ];

    pub fn time_forfeit(side: Side) -> Self {
        if side == Side::White { Self::WhiteLosesOnTime } else { Self::BlackLosesOnTime }
    }

    pub fn resignation(side: Side) -> Self {
        if side == Side::White { Self::WhiteResigns } else { Self::BlackResigns }
    }

    pub fn outcome(self) -> Outcome {
        let white = match self {
            Self::WhiteResigns | Self::WhiteLosesOnTime => 0,
            Self::BlackResigns | Self::BlackLosesOnTime => Scores::POINT,
            Self::DrawAgreed => Scores::POINT / 2,
        };
        Outcome { scores: Scores::new([white, Scores::POINT - white]), rule: None }
    }

    /// The word that takes the place of a rule's name, in the status and in `expect result`.
    pub fn reason(self) -> &'static str {
        match self {
            Self::WhiteResigns | Self::BlackResigns => "resignation",
            Self::DrawAgreed => "agreement",
            Self::WhiteLosesOnTime | Self::BlackLosesOnTime => "time",
        }
    }

    /// The line that gives a test the same result.
    pub(super) fn line(self) -> &'static str {
        match self {
            Self::WhiteResigns | Self::WhiteLosesOnTime => "resign white",
            Self::BlackResigns | Self::BlackLosesOnTime => "resign black",
            Self::DrawAgreed => "draw",
        }
    }

    /// The value of a record's `Termination` tag.
    pub(super) fn termination(self) -> &'static str {
        match self {
            Self::WhiteResigns => "White resigns",
            Self::BlackResigns => "Black resigns",
            Self::DrawAgreed => "Draw agreed",
            Self::WhiteLosesOnTime => "White loses on time",
            Self::BlackLosesOnTime => "Black loses on time",
        }
    }

    /// The concession that a record ends with. A result alone does not count, so that one can play
    /// on.
    pub(super) fn in_record(annotations: &Annotations) -> Option<Self> {
        Self::ALL.into_iter().find(|it| {
            annotations.tag("Termination") == Some(it.termination())
                && annotations.result() == it.outcome().to_string()
        })
    }
}

impl Session {
    /// Ends the game in the present position. [`undo`](Self::undo) takes that back.
    pub fn concede(&mut self, how: Concession) -> Result<()> {
        self.check_can_concede()?;
        self.line.conceded = Some(Conceded { how, ply: self.ply(), is_undone: false });
        self.line.proposal = None;
        Ok(())
    }

    pub fn check_can_concede(&self) -> Result<()> {
        self.check_not_over()?;
        match self.now().position().board().has_two_sides() {
            true => Ok(()),
            false => Err(Fault::new("only a game of two sides can be resigned or agreed drawn")),
        }
    }

    /// How the players have ended the game, if they have.
    pub fn concession(&self) -> Option<Concession> {
        let conceded = self.line.conceded.filter(|it| it.holds_at(self.ply()))?;
        self.now().outcome().is_none().then_some(conceded.how)
    }

    /// The result, whether the rules or the players have decided it.
    pub fn outcome(&self) -> Option<Outcome> {
        self.now().outcome().or(self.concession().map(Concession::outcome))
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
                format!("{}: {}", text::ending(self.now().rules(), it.outcome()), it.reason())
            }
            None => text::status(self.now()),
        }
    }

    /// As [`status`](Self::status), for people: the sides have the names that the script gives them.
    pub fn caption(&self) -> String {
        let Some(it) = self.concession() else { return text::caption(self.now()) };
        let outcome = it.outcome();
        format!("{outcome}, {}: {}", text::verdict(self.now().rules(), outcome), it.reason())
    }
}
