//! Judging whether the game is over.

use crate::kernel::board::Side;
use crate::kernel::compile::{CompiledEnding, Rules};
use crate::kernel::fault::Result;
use crate::kernel::movegen::{ActionList, Context, Position};
use crate::kernel::rules::Verdict;
use crate::kernel::state::Outcome;

impl Position {
    /// The first of `endings` that holds. One that holds for both sides is a draw.
    #[inline(always)]
    pub(super) fn find_ending<'r>(
        &self,
        rules: &Rules,
        endings: &'r [CompiledEnding],
        list: Option<&ActionList>,
    ) -> Result<Option<(Outcome, &'r CompiledEnding)>> {
        for compiled in endings {
            if compiled.needs_stuck && list.is_some_and(|list| !list.actions.is_empty()) {
                continue;
            }
            let holds = |side| compiled.ending.when.holds(&Context::new(self, side).knowing(list));
            let side = match rules
                .under(compiled.rule, || Ok((holds(Side::White)?, holds(Side::Black)?)))?
            {
                (false, false) => continue,
                (true, true) => None,
                (true, false) => Some(Side::White),
                (false, true) => Some(Side::Black),
            };
            let winner = match compiled.ending.verdict {
                Verdict::Win => side,
                Verdict::Lose => side.map(Side::opponent),
                Verdict::Draw => None,
            };
            return Ok(Some((Outcome { winner, rule: Some(compiled.rule) }, compiled)));
        }
        Ok(None)
    }

    /// Sets aside the outcome that has just been reached.
    pub fn play_on(&mut self) {
        self.effects.set_aside = self.effects.outcome.take().or(self.effects.set_aside);
    }
}
