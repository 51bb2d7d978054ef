//! How a game ends.

use std::fmt;

use super::action::Menu;
use super::context::Context;
use super::fault::Result;
use super::piece::Side;
use super::position::Position;
use super::rule::{RuleId, Verdict};
use super::rules::{Judgement, Rules};

/// The result of a game. It is written `1-0`, `0-1` or `1/2-1/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// `None` where a FEN gave the result, or no rule said what having no action means.
    pub rule: Option<RuleId>,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.winner {
            Some(Side::White) => "1-0",
            Some(Side::Black) => "0-1",
            None => "1/2-1/2",
        })
    }
}

impl Position {
    /// The first of `endings` that holds. One that holds for both sides is a draw.
    #[inline]
    pub(super) fn judge<'r>(
        &self,
        rules: &Rules,
        endings: &'r [Judgement],
        menu: Option<&Menu>,
    ) -> Result<Option<(Outcome, &'r Judgement)>> {
        for judgement in endings {
            if judgement.needs_stuck && menu.is_some_and(|menu| !menu.actions.is_empty()) {
                continue;
            }
            let holds = |side| {
                let (legal, choices) = (
                    menu.map(|menu| &menu.actions[..]),
                    menu.map_or(&[][..], |menu| &menu.choices),
                );
                judgement.ending.when.holds(&Context { legal, choices, ..Context::new(self, side) })
            };
            let side = match rules
                .under(judgement.rule, || Ok((holds(Side::White)?, holds(Side::Black)?)))?
            {
                (false, false) => continue,
                (true, true) => None,
                (true, false) => Some(Side::White),
                (false, true) => Some(Side::Black),
            };
            let winner = match judgement.ending.verdict {
                Verdict::Win => side,
                Verdict::Lose => side.map(Side::opponent),
                Verdict::Draw => None,
            };
            return Ok(Some((Outcome { winner, rule: Some(judgement.rule) }, judgement)));
        }
        Ok(None)
    }

    /// Sets aside the outcome that has just been reached.
    pub fn play_on(&mut self) {
        self.effects.set_aside = self.effects.outcome.take().or(self.effects.set_aside);
    }
}
