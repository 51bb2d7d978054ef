//! Works each exception into the conditions of the rules that it suspends.

use crate::game::{Definition, in_group};
use crate::kernel::{Body, Condition, Fault, Number, Region, Result, Rule, too_many_parts};

/// Each rule that an exception suspends gets a copy of its condition, so their number is limited.
const MAX_SUSPENSIONS: usize = 1000;

/// The rules, each with the exceptions to it worked into its condition.
pub fn with_exceptions(definition: &Definition) -> Result<Vec<Rule>> {
    let (mut list, mut suspensions) = (definition.rules.clone(), 0);
    for exception in &definition.rules {
        let Body::Except { rule: name, when } = &exception.body else { continue };
        if let Some(name) = name.as_ref().filter(|_| exception.modifier.is_none())
            && !definition.mentioned.iter().any(|known| in_group(known, name))
        {
            return Err(
                Fault::unknown("rule", name, definition.rule_names()).at(exception.place.clone())
            );
        }
        for rule in list.iter_mut().filter(|rule| rule.is_suspended_by(name.as_deref())) {
            suspensions += 1;
            if suspensions > MAX_SUSPENSIONS {
                return Err(too_many_parts().at(exception.place.clone()));
            }
            restrict(&mut rule.body, &when.clone().negated());
        }
    }
    Ok(list)
}

/// Has a rule apply only where a condition holds.
fn restrict(body: &mut Body, only: &Condition) {
    use Body::*;
    let add = |when: &mut Condition| *when = when.clone().and(only.clone());
    match body {
        Action(action_rule) => add(&mut action_rule.when),
        Forbid(when) | Compel(when, _) | Cut(when) => add(when),
        Variation { when, .. } | Instead { when, .. } | Trigger { when, .. } => add(when),
        Ending(ending) => add(&mut ending.when),
        Impossible(impossible) => add(&mut impossible.when),
        Transform(transform) => [&mut transform.may, &mut transform.must].into_iter().for_each(add),
        Royal(region) | Shelter(region) | Sight(region) | Disguise(region, _) => {
            *region = Region::If(only.clone().into(), region.clone().into())
        }
        Extra(number) | TieBreak(number) | Hint(number) => {
            *number = Number::If(only.clone().into(), number.clone().into())
        }
        Except { .. } | Notation(_) => {}
    }
}

impl Rule {
    /// Whether an [exception](Body::Except) that gives this name applies to it.
    pub fn is_suspended_by(&self, name: Option<&str>) -> bool {
        let moves_pieces = matches!(&self.body, Body::Action(it) if it.starts_on_board());
        name.map_or(moves_pieces, |name| self.answers_to(name))
    }
}
