//! What makes a condition true or false in one position, such as `f1 is attacked by the rook on f8`.

use super::region::conjuncts;
use super::{English, listed};
use crate::kernel::{Condition, Context, Number, Position, Region, Result, Square};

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
    /// The part of a condition that decides it here. There is none if the action itself shows that.
    pub fn evidence(self, condition: &Condition, context: &Context<'_>) -> Result<Option<String>> {
        let english = self.calling_the_side(self.rules.side_name(context.side));
        Ok(Some(english.decisive(condition, context)?).filter(|text| !text.is_empty()))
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
                    values.push(format!("{} is {}", self.number(number), number.value(context)?));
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
        let board = context.position.board();
        let mut names: Vec<String> =
            squares.iter().take(SHOWN).map(|it| board.coord(it).to_string()).collect();
        names.extend((squares.len() > SHOWN).then(|| "more".into()));
        Ok(format!(
            "{} ({})",
            self.statement(&Condition::Any(region.clone()), true),
            listed(&names, "and")
        ))
    }

    /// Why a square is in a region, or the first part of the region that it is not in.
    pub fn about(self, square: Square, region: &Region, context: &Context<'_>) -> Result<String> {
        let at = context.position.board().coord(square);
        for part in conjuncts(region) {
            if !part.contains(context, square)? {
                return Ok(format!("{at} is {}", self.denial(part)));
            }
        }
        let is_attack = matches!(region, Region::Attacked | Region::Threatened);
        Ok(match is_attack.then(|| context.attacker_of(square)).transpose()?.flatten() {
            Some(attacker) => {
                format!("{at} is attacked by {}", standing(context.position, attacker))
            }
            None => format!("{at} is {}", self.phrase(region)),
        })
    }
}
