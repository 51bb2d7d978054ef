//! The `expect` command, whose claims can fail a test whatever its snapshot holds.

use super::Prompt;
use super::input::{split_word, unquoted};
use super::words::misuse;
use crate::kernel::{Fault, Result, Scores};
use crate::notation::san;

pub const CLAIMS: [&str; 3] = ["legal", "illegal", "result"];
pub const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

impl Prompt {
    pub(super) fn expect(&mut self, claim: &str) -> Result<()> {
        let (claim, rest) = split_word(claim);
        let mut texts = rest.split_whitespace();
        match claim {
            _ if !CLAIMS.contains(&claim) => Err(Fault::unknown("expectation", claim, CLAIMS)),
            _ if rest.is_empty() => Err(misuse("expect", "needs more")),
            "legal" => texts.try_for_each(|text| self.session.read(text).map(drop)),
            "illegal" => texts.try_for_each(|text| self.expect_illegal(text)),
            _ => self.expect_result(rest),
        }?;
        self.hint("It is so.");
        Ok(())
    }

    /// A text that names no action at all fails too, so that a typing error cannot pass the test.
    fn expect_illegal(&self, text: &str) -> Result<()> {
        let now = self.session.now();
        match san::read(now, text) {
            Ok(action) if self.session.outcome().is_none() => {
                let rule = now.rules().rule(now.rules().rule_of(action));
                let place = rule.place.as_ref().map(|place| format!(" ({place})"));
                Err(Fault::new(format!("`{text}` is legal here")).with_note(format!(
                    "by the rule `{}`{}",
                    rule.name,
                    place.unwrap_or_default()
                )))
            }
            Ok(_) | Err(san::Error::Illegal(_)) => Ok(()),
            Err(other) => Err(other.into()),
        }
    }

    fn expect_result(&self, claim: &str) -> Result<()> {
        let ((result, name), now) = (split_word(claim), self.session.now());
        if !RESULTS.contains(&result) && Scores::parse(result).is_none() {
            return Err(Fault::new(format!("`{result}` is not a result"))
                .with_help(format!("choose from: {}", RESULTS.join(", "))));
        }
        let rule = now.outcome().and_then(|outcome| outcome.rule).map(|it| now.rules().rule(it));
        let (outcome, name) = (self.session.outcome(), unquoted(name));
        let is_named = rule.is_some_and(|it| it.answers_to(name))
            || self.session.concession().is_some_and(|it| it.reason() == name);
        if outcome.map_or("*".into(), |it| it.to_string()) == result
            && (name.is_empty() || is_named)
        {
            return Ok(());
        }
        let state = if outcome.is_some() { "the result is" } else { "the game goes on, with" };
        Err(Fault::new(format!("expected {claim}, but {state} {}", self.session.status())))
    }
}
