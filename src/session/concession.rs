//! Games that the players end themselves, by resigning or by agreeing to a draw.

use serde::{Deserialize, Serialize};

use super::Session;
use crate::kernel::{Fault, Outcome, Result, Scores, Side};
use crate::record::Annotations;
use crate::view::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Concession {
    WhiteResigns,
    BlackResigns,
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
}

impl Concession {
    pub fn resignation(side: Side) -> Self {
        if side == Side::White { Self::WhiteResigns } else { Self::BlackResigns }
    }

    pub fn outcome(self) -> Outcome {
        let white = match self {
            Self::WhiteResigns => 0,
            Self::BlackResigns => Scores::POINT,
            Self::DrawAgreed => Scores::POINT / 2,
        };
        Outcome { scores: Scores::new([white, Scores::POINT - white]), rule: None }
    }

    /// The word that takes the place of a rule's name, in the status and in `expect result`.
    pub fn reason(self) -> &'static str {
        if self == Self::DrawAgreed { "agreement" } else { "resignation" }
    }

    /// The line that makes it at the prompt.
    pub(super) fn line(self) -> &'static str {
        match self {
            Self::WhiteResigns => "resign white",
            Self::BlackResigns => "resign black",
            Self::DrawAgreed => "draw",
        }
    }

    /// The value of a record's `Termination` tag.
    pub(super) fn termination(self) -> &'static str {
        match self {
            Self::WhiteResigns => "White resigns",
            Self::BlackResigns => "Black resigns",
            Self::DrawAgreed => "Draw agreed",
        }
    }

    /// The concession that a record ends with. A result alone does not count, so that one can play
    /// on.
    pub(super) fn in_record(annotations: &Annotations) -> Option<Self> {
        [Self::WhiteResigns, Self::BlackResigns, Self::DrawAgreed].into_iter().find(|it| {
            annotations.tag("Termination") == Some(it.termination())
                && annotations.result() == it.outcome().to_string()
        })
    }
}

impl Session {
    /// Ends the game in the present position. [`undo`](Self::undo) takes that back.
    pub fn concede(&mut self, how: Concession) -> Result<()> {
        self.check_not_over()?;
        if !self.now().position().board().has_two_sides() {
            return Err(Fault::new("only a game of two sides can be resigned or agreed drawn"));
        }
        self.line.conceded = Some(Conceded { how, ply: self.ply(), is_undone: false });
        Ok(())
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
