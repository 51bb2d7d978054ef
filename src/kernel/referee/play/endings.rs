//! Judging whether the game is over.

use crate::fault::{Fault, Result};
use crate::kernel::board::Sides;
use crate::kernel::referee::compile::{CompiledEnding, Rules};
use crate::kernel::referee::movegen::{ActionList, Context, Position};
use crate::kernel::referee::rules::{Number, Score, Stage, Verdict};
use crate::kernel::state::{Outcome, Scores};

/// What an ending brings about.
pub(super) enum Fate {
    Over(Outcome),
    /// These sides have lost, and the others play on.
    Out(Sides),
}

impl Position {
    /// The first of `endings` that holds.
    #[inline(always)]
    pub(super) fn find_ending<'r>(
        &self,
        rules: &Rules,
        endings: &'r [CompiledEnding],
        list: Option<&ActionList>,
    ) -> Result<Option<(Fate, &'r CompiledEnding)>> {
        for compiled in endings {
            if compiled.needs_stuck && list.is_some_and(|list| !list.is_empty()) {
                continue;
            }
            let sides = rules.under(compiled.rule, || self.sides_that_meet(compiled, list))?;
            if !sides.is_empty() {
                let fate = rules.under(compiled.rule, || self.fate(compiled, sides))?;
                return Ok(Some((fate, compiled)));
            }
        }
        Ok(None)
    }

    #[inline(never)]
    fn sides_that_meet(
        &self,
        compiled: &CompiledEnding,
        list: Option<&ActionList>,
    ) -> Result<Sides> {
        let mut sides = Sides::default();
        for side in self.sides().iter() {
            if compiled.ending.when.holds(&Context::new(self, side).knowing(list))? {
                sides = sides | side.into();
            } else if compiled.is_impartial {
                break;
            }
        }
        Ok(sides)
    }

    /// What follows from an ending that holds for these sides. If it tells no team from the rest, that is a draw.
    #[cold]
    fn fate(&self, compiled: &CompiledEnding, sides: Sides) -> Result<Fate> {
        let teams = sides.iter().fold(sides, |all, side| all | self.board().team(side));
        let rest = self.sides() - teams;
        let is_one_team = |sides: Sides| sides.iter().all(|side| self.board().team(side) == sides);
        let scores = match (&compiled.ending.score, compiled.ending.verdict) {
            (Some(Score::Points(points)), _) => self.points(points)?,
            _ if rest.is_empty() => self.drawn().scores,
            (&Some(Score::Share(parts)), _) => self.shared(teams, parts),
            (None, Verdict::Lose) if is_one_team(rest) => self.shared(rest, Scores::POINT),
            (None, Verdict::Lose) => return Ok(Fate::Out(teams)),
            (None, Verdict::Win) => self.shared(teams, Scores::POINT),
            (None, Verdict::Draw) => self.drawn().scores,
        };
        Ok(Fate::Over(Outcome { scores, rule: Some(compiled.rule) }))
    }

    /// These sides get so many parts of a point each, and the others the rest of it, unless they are out.
    fn shared(&self, sides: Sides, parts: i32) -> Scores {
        Scores::new(self.board().sides().iter().map(|side| {
            let share = if sides.contains(side) { parts } else { Scores::POINT - parts };
            if self.flow.out.contains(side) { 0 } else { share }
        }))
    }

    /// A draw that no rule stands behind.
    pub(super) fn drawn(&self) -> Outcome {
        Outcome { scores: self.shared(self.sides(), Scores::POINT / 2), rule: None }
    }

    /// The outcome, unless it is a draw that one of the tie-breaks decides.
    pub(super) fn break_tie(&self, rules: &Rules, outcome: Outcome) -> Result<Outcome> {
        if outcome.scores != self.drawn().scores {
            return Ok(outcome);
        }
        for (rule, number) in &rules.sorted.tie_breaks {
            let score = |side| rules.under(*rule, || number.value(&Context::new(self, side)));
            let scores =
                self.sides().iter().map(|side| Ok((score(side)?, self.board().team(side))));
            let scores = scores.collect::<Result<Vec<_>>>()?;
            if let Some(&(best, team)) = scores.iter().max_by_key(|(score, _)| score)
                && scores.iter().all(|&(score, other)| score < best || other == team)
            {
                return Ok(Outcome { scores: self.shared(team, Scores::POINT), ..outcome });
            }
        }
        Ok(outcome)
    }

    fn points(&self, points: &Number) -> Result<Scores> {
        const MOST: i32 = 1_000_000;
        let score = |side| {
            let value = points.value(&Context::new(self, side))?;
            let whole = i32::try_from(value).ok().filter(|it| (0..=MOST).contains(it));
            let whole = whole
                .ok_or_else(|| Fault::new(format!("a score is from 0 to {MOST}, not {value}")))?;
            Ok(whole * Scores::POINT)
        };
        self.board().sides().iter().map(score).collect::<Result<Vec<_>>>().map(Scores::new)
    }

    /// Takes sides out of the game, and passes the turn on if it was one of theirs.
    pub fn put_out(&mut self, rules: &Rules, sides: Sides) -> Result<()> {
        self.flow.out = self.flow.out | sides;
        sides.iter().try_for_each(|side| self.run(rules, Stage::SideOut, side))?;
        if sides.contains(self.flow.side) { self.pass_turn(rules) } else { Ok(()) }
    }
}
