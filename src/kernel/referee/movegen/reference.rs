//! The legal actions, found the slow and obvious way.
//!
//! It walks each gait over the position, asks every rule in full about every action, and plays an
//! action out whenever a rule looks ahead. It uses no table and no mask. So the tests can hold the
//! fast generator to it, and `why` can learn which rule refuses an action.

use super::context::Context;
use super::list::{ActionList, Group};
use super::position::Position;
use super::sieve::{Refusal, Sieve, Wanted};
use super::walk::Walk;
use crate::fault::Result;
use crate::kernel::board::{Square, Squares};
use crate::kernel::effort;
use crate::kernel::state::{Contents, plane};

impl Position {
    pub(in crate::kernel) fn generate_by_reference(&self) -> Result<(ActionList, Vec<Refusal>)> {
        effort::reset();
        let (mut list, mut refusals) = (ActionList::default(), Vec::new());
        for side in self.sides().iter().filter(|&side| self.may_act(side)) {
            let context =
                Context { is_reference: true, ..Context::new(self, side).without_action() };
            let mut sieve = Sieve::new(&mut list, Wanted::All);
            sieve.refusals = Some(&mut refusals);
            for compiled in self.action_rules() {
                self.rules.under(compiled.rule, || {
                    let is_open = compiled.position_condition.holds(&context)?;
                    let result =
                        context.each_candidate(compiled, &mut |context, action, _| match is_open {
                            true => sieve.visitor()(context, action, action.to().is_some()),
                            false => {
                                sieve.refuse(context, &Group::single(action), 1, compiled.rule)
                            }
                        });
                    // A rule's regions need not make sense while its condition fails.
                    if is_open { result } else { Ok(()) }
                })?;
            }
            sieve.finish(&context)?;
        }
        list.expand();
        Ok((list, refusals))
    }
}

impl Context<'_> {
    /// Finds one of the side's pieces whose gait attacks a square, once the piece on `leaving` has left.
    pub(super) fn reference_attack(
        &self,
        square: Square,
        leaving: Square,
    ) -> Result<Option<Square>> {
        let position = self.position;
        let contents = |at| match at {
            _ if at == square => Contents::ENEMY,
            _ if at == leaving && position.has(plane::COVERED, at) => Contents::OBSTACLE,
            _ if at == leaving => Contents::EMPTY,
            _ => position.contents(self.side, at),
        };
        for compiled in position.rules.sorted.actions.iter().filter(|it| it.in_attack_table) {
            for from in position.squares_of(self.side, compiled.action_rule.pieces) {
                let mut captures = Vec::<(Square, Squares)>::new();
                for path in compiled.action_rule.gait.iter().flat_map(|gait| &gait.paths) {
                    Walk::new(position.board(), self.side, from, &contents).along(
                        path,
                        &mut |stop| {
                            let there = (stop.contents != Contents::EMPTY).then_some(stop.to);
                            let victims: Squares =
                                stop.captured.iter().copied().chain(there).collect();
                            if stop.ends.has(stop.contents) && victims.contains(square) {
                                captures.push((stop.to, victims));
                            }
                        },
                    )?;
                }
                for (to, victims) in captures {
                    if self.may_attack(compiled, from, to, victims)? {
                        return Ok(Some(from));
                    }
                }
            }
        }
        Ok(None)
    }
}
