//! What makes a condition true or false in one position, such as `f1 is attacked by the rook on f8`.

use std::cmp::Ordering;

use super::region::{conjuncts, is_intricate};
use super::{English, listed};
use crate::kernel::{ActionRule, Condition, Context, Number, Position, Region, Result, Square};

/// So many squares are enough to show what is meant.
const SHOWN: usize = 4;

/// As in `the knight on g1`.
pub fn standing(position: &Position, square: Square) -> String {
    let piece = position.piece(square).and_then(|piece| position.rules().piece(piece.kind));
    let name = piece.map_or("piece", |piece| &piece.name);
    format!("the {name} on {}", position.board().coord(square))
}

/// Whether a condition only says what sort of action this is, which the person who asks knows.
fn is_evident(condition: &Condition) -> bool {
    use Condition::*;
    match condition {
        Not(inner) => is_evident(inner),
        Constant(_) | Moving(_) | Becoming(_) | Dropping | Ordinary | Using(_) | Varied(_) => true,
        _ => false,
    }
}

impl English<'_> {
    /// The part of a condition that decides it here. There is none if the action itself shows that,
    /// or if it would take too long to tell.
    pub fn evidence(self, condition: &Condition, context: &Context<'_>) -> Result<Option<String>> {
        let english = self.calling_the_side(self.rules.side_name(context.side));
        Ok(Some(english.decisive(condition, context)?)
            .filter(|text| !text.is_empty() && !is_intricate(text)))
    }

    fn decisive(self, condition: &Condition, context: &Context<'_>) -> Result<String> {
        let (holds, position) = (condition.holds(context)?, context.position);
        Ok(match condition {
            Condition::Not(inner) => self.decisive(inner, context)?,
            Condition::Opponent(inner) => {
                let decides = |it: &Context<'_>| inner.holds(it) == Ok(holds);
                self.opposed()
                    .decisive(inner, &context.opposed().find(decides).unwrap_or(*context))?
            }
            Condition::All(parts) | Condition::Either(parts) => {
                let needs_every_part = holds == matches!(condition, Condition::All(_));
                let mut facts = Vec::new();
                for part in parts.iter().filter(|part| !(needs_every_part && is_evident(part))) {
                    if needs_every_part {
                        facts.push(self.decisive(part, context)?);
                    } else if part.holds(context)? == holds {
                        return self.decisive(part, context);
                    }
                }
                facts.retain(|fact| !fact.is_empty());
                facts.join(" and ")
            }
            Condition::Moving(_) if holds => String::new(),
            Condition::Constant(_) => String::new(),
            Condition::InCheck if holds => self.check(context, "attacks")?,
            &Condition::Exposes(stage) if holds => {
                context.look_ahead(Some(stage), |after| self.check(after, "would attack"))?
            }
            Condition::After(stage, then) => {
                format!(
                    "afterwards {}",
                    context.look_ahead(*stage, |after| self.decisive(then, after))?
                )
            }
            Condition::Capturing(_) if holds && context.is_pending() => {
                let victims: Vec<_> = context.victims().map(|it| standing(position, it)).collect();
                format!("it captures {}", listed(&victims, "and"))
            }
            Condition::At(point, region) => match Region::Point(*point).first(context)? {
                Some(square) => self.about(square, region, context)?,
                None => self.statement(condition, holds),
            },
            Condition::Any(region) if holds => self.witnesses(region, context)?,
            Condition::Compare(pair, _) => {
                let mut values = Vec::new();
                for number in pair.iter().filter(|number| !matches!(number, Number::Constant(_))) {
                    let fact = [number.clone(), Number::Constant(number.value(context)?)];
                    values.push(self.comparison(&fact, Ordering::Equal, true));
                }
                values.join(" and ")
            }
            _ => self.statement(condition, holds),
        })
    }

    fn check(self, context: &Context<'_>, verb: &str) -> Result<String> {
        let Some(royal) = context.checked_royal()? else { return Ok(String::new()) };
        let attacker = context.attacker_of(royal)?.map(|it| standing(context.position, it));
        let attacker = attacker.unwrap_or(self.opposed().side().into());
        Ok(format!("{attacker} {verb} {}", standing(context.position, royal)))
    }

    fn witnesses(self, region: &Region, context: &Context<'_>) -> Result<String> {
        let squares = region.squares(context)?;
        let attack = conjuncts(region)
            .into_iter()
            .find(|it| matches!(it, Region::Attacked | Region::Threatened));
        if let Some((attack, square)) = attack.zip(squares.iter().next()) {
            return self.about(square, attack, context);
        }
        let (position, statement) =
            (context.position, self.statement(&Condition::Any(region.clone()), true));
        let names = |name: &dyn Fn(Square) -> String| {
            let more = (squares.len() > SHOWN).then(|| "more".into());
            listed(&squares.iter().take(SHOWN).map(name).chain(more).collect::<Vec<_>>(), "and")
        };
        Ok(
            match is_intricate(&statement) && squares.iter().all(|it| position.piece(it).is_some())
            {
                true => format!("that is because of {}", names(&|it| standing(position, it))),
                false => {
                    format!("{statement} ({})", names(&|it| position.board().coord(it).to_string()))
                }
            },
        )
    }

    /// Why a rule is not for the piece on a square. Failing a plain reason, it names the pieces
    /// that the rule is for.
    pub fn wrong_origin(
        self,
        from: Square,
        rule: &ActionRule,
        context: &Context<'_>,
    ) -> Result<String> {
        let position = context.position;
        if let Some(reason) = self.outside(from, &rule.from, context)? {
            return Ok(reason);
        }
        let origins = rule.from.squares(context)?;
        let able =
            position.squares_of(context.side, rule.pieces).filter(|&it| origins.contains(it));
        Ok(match able.map(|it| standing(position, it)).collect::<Vec<_>>() {
            able if (1..=SHOWN).contains(&able.len()) => {
                format!("only {} can do so", listed(&able, "or"))
            }
            _ => format!("{} cannot do so", standing(position, from)),
        })
    }

    /// Why a square is no target of a rule.
    pub fn wrong_target(
        self,
        to: Square,
        region: &Region,
        context: &Context<'_>,
    ) -> Result<String> {
        let unreached = || format!("that does not lead to {}", context.position.board().coord(to));
        Ok(self.outside(to, region, context)?.unwrap_or_else(unreached))
    }

    /// There is no reason to give if it rests on the script's own marks and links, which mean little to a player.
    fn outside(
        self,
        square: Square,
        region: &Region,
        context: &Context<'_>,
    ) -> Result<Option<String>> {
        let english = self.calling_the_side(self.rules.side_name(context.side));
        Ok(Some(english.about(square, region, context)?)
            .filter(|it| !is_intricate(it) && !it.contains('`')))
    }

    /// Why a square is in a region, or the first part of the region that it is not in.
    fn about(self, square: Square, region: &Region, context: &Context<'_>) -> Result<String> {
        let at = context.position.board().coord(square);
        let subject = |part| match self.is_trait(part) && context.position.piece(square).is_some() {
            true => standing(context.position, square),
            false => at.to_string(),
        };
        for part in conjuncts(region) {
            if !part.contains(context, square)? {
                return Ok(format!("{} is {}", subject(part), self.denial(part)));
            }
        }
        let is_attack = matches!(region, Region::Attacked | Region::Threatened);
        Ok(match is_attack.then(|| context.attacker_of(square)).transpose()?.flatten() {
            Some(attacker) => {
                format!("{at} is attacked by {}", standing(context.position, attacker))
            }
            None => format!("{} is {}", subject(region), self.phrase(region)),
        })
    }
}
