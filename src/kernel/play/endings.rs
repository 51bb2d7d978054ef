//! Judging whether the game is over.

use crate::kernel::board::Side;
use crate::kernel::compile::{CompiledEnding, Rules};
use crate::kernel::fault::{Fault, Result};
use crate::kernel::movegen::{ActionList, Context, Position};
use crate::kernel::rules::{Number, Score, Verdict};
use crate::kernel::state::{Outcome, Scores};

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
            let scores = match (&compiled.ending.score, compiled.ending.verdict) {
                (Some(Score::Points(points)), _) => {
                    rules.under(compiled.rule, || self.points(points))?
                }
                (&Some(Score::Share(parts)), _) => Scores::shared(side, parts),
                (None, Verdict::Win) => Scores::shared(side, Scores::POINT),
                (None, Verdict::Lose) => Scores::shared(side, 0),
                (None, Verdict::Draw) => Scores::shared(None, 0),
            };
            return Ok(Some((Outcome { scores, rule: Some(compiled.rule) }, compiled)));
        }
        Ok(None)
    }

    #[cold]
    fn points(&self, points: &Number) -> Result<Scores> {
        const MOST: i32 = 1_000_000;
        let mut scores = Scores::shared(None, 0);
        for side in Side::ALL {
            let value = points.value(&Context::new(self, side))?;
            let whole = i32::try_from(value).ok().filter(|it| (0..=MOST).contains(it));
            let whole = whole
                .ok_or_else(|| Fault::new(format!("a score is from 0 to {MOST}, not {value}")))?;
            scores.0[side.index()] = whole * Scores::POINT;
        }
        Ok(scores)
    }

    /// Sets aside the outcome that has just been reached.
    pub fn play_on(&mut self) {
        self.effects.set_aside = self.effects.outcome.take().or(self.effects.set_aside);
    }
}
