//! What the rules say that play cannot have brought about, for a position that was set up by hand.

use crate::kernel::{Body, Context, Impossible, Position, Result, Rule, Rules, Side, Square};

/// Something impossible about a position.
pub struct Flaw<'r> {
    pub rule: &'r Rule,
    pub side: Side,
    /// Where the piece stands, if it is about one.
    pub square: Option<Square>,
    /// As [`Impossible::says`].
    pub says: &'r str,
}

impl Position {
    pub fn flaws<'r>(&self, rules: &'r Rules) -> Result<Vec<Flaw<'r>>> {
        let mut flaws = Vec::new();
        for context in self.sides().iter().map(|side| Context::new(self, side)) {
            for (id, rule) in rules.iter() {
                let Body::Impossible(Impossible { when, pieces, says }) = &rule.body else {
                    continue;
                };
                let squares: Vec<Option<Square>> = rules.under(id, || match pieces {
                    _ if !when.holds(&context)? => Ok(Vec::new()),
                    Some(pieces) => {
                        let is_own = |&it: &Square| self.occupant(it).belongs_to(context.side);
                        Ok(pieces.list(&context)?.into_iter().filter(is_own).map(Some).collect())
                    }
                    None => Ok(vec![None]),
                })?;
                flaws.extend(squares.into_iter().map(|square| Flaw {
                    rule,
                    side: context.side,
                    square,
                    says,
                }));
            }
        }
        Ok(flaws)
    }

    /// The royal pieces that the side to act could only capture because the position is impossible.
    pub fn royals_left_in_check(&self) -> Result<Vec<Square>> {
        let (rules, waiting) = (self.rules(), self.next_opponent(self.flow().side));
        // With more sides, one side's move can expose another's king to a third.
        if !self.board().has_two_sides() || !self.in_check(waiting)? {
            return Ok(Vec::new());
        }
        let flaws = self.flaws(rules)?.into_iter().filter(|flaw| flaw.side == waiting);
        let is_royal =
            |&square: &Square| rules.royal_kinds().contains(self.occupant(square).kind());
        Ok(flaws.filter_map(|flaw| flaw.square).filter(is_royal).collect())
    }
}
