//! What wins a game. It is found by experiment, so it makes no difference how a script says it.

use std::sync::Arc;

use crate::game::Class;
use crate::kernel::{
    Kind, Kinds, Node, Outcome, Piece, Position, Result, Rules, Side, Sided, Slot, Squares,
};
use crate::script::interrupt;

#[derive(Default)]
pub struct Aims {
    /// By side: the kinds that it must not run out of.
    pub vital: [Kinds; Side::ALL.len()],
    /// A side wins by losing its pieces.
    pub giveaway: bool,
    /// A side wins by being mated.
    pub selfmate: bool,
    pub goals: Vec<Goal>,
    pub counts: Vec<Count>,
}

/// A side wins by bringing a piece of this kind to one of these squares.
pub struct Goal {
    pub side: Side,
    pub kind: Kind,
    pub squares: Squares,
}

/// A side wins when a variable has gone from `start` to `end`.
pub struct Count {
    pub variable: Sided,
    pub owner: Side,
    pub start: i32,
    pub end: i32,
    pub winner: Side,
}

/// The result that the latest action brought about: the game's, or that of a part of it.
pub fn verdict(node: &Node) -> Option<Outcome> {
    node.outcome().or(node.position().effects().set_aside)
}

/// The first position of ordinary play, and changes to it.
struct Trial {
    start: Position,
    /// A script may fail in a position that play never reaches, and failing can be slow.
    faults_left: u32,
}

impl Aims {
    pub fn discover(rules: &Arc<Rules>) -> Result<Self> {
        let mut aims = Self { vital: [rules.royal_kinds(); _], ..Self::default() };
        if let Some(mut trial) = Trial::new(rules) {
            rules.board().sides().iter().for_each(|side| aims.study_losses(&mut trial, side));
            rules.board().sides().iter().for_each(|side| aims.study_squares(&mut trial, side));
            aims.study_variables(&mut trial);
            aims.selfmate = !aims.giveaway && wins_when_mated(&mut trial);
        }
        interrupt::check().map(|()| aims)
    }

    fn study_losses(&mut self, trial: &mut Trial, side: Side) {
        let mut winner_without = |kinds: Kinds| {
            trial.winner(side, |position| {
                let squares: Vec<_> = position.squares_of(side, kinds).collect();
                squares.into_iter().for_each(|square| drop(position.lift(square)));
                Ok(())
            })
        };
        let royal = self.vital[side.index()];
        self.giveaway |= winner_without(!royal) == Some(side);
        for kind in Kinds::ALL.iter() {
            if winner_without(kind.into()).is_some_and(|winner| winner != side) {
                self.vital[side.index()] = self.vital[side.index()] | kind.into();
            }
        }
        // An army of one kind is lost with its last piece, which makes no one piece precious.
        let army: Kinds = (trial.start.pieces())
            .filter_map(|(_, owner, kind)| (owner == Some(side)).then_some(kind))
            .collect();
        if army.len() == 1 {
            self.vital[side.index()] = royal;
        }
    }

    fn study_squares(&mut self, trial: &mut Trial, side: Side) {
        let start = trial.start.clone();
        let is_spare = |square| {
            let vital = |piece: Piece| self.vital.iter().any(|kinds| kinds.contains(piece.kind));
            !start.is_hole(square) && !start.piece(square).is_some_and(vital)
        };
        for kind in start.rules().pieces().iter().map(|piece| piece.kind) {
            let home = start.squares_of(side, kind.into()).next();
            let wins = |&square: &_| {
                let winner = trial.winner(side, |position| {
                    let piece = home.and_then(|home| position.lift(home));
                    position.lift(square);
                    position.put(square, piece.unwrap_or(Piece::new(Some(side), kind)))
                });
                winner == Some(side)
            };
            let squares: Squares =
                start.board().squares().filter(|&square| is_spare(square)).filter(wins).collect();
            if !squares.is_empty() {
                self.goals.push(Goal { side, kind, squares });
            }
        }
    }

    fn study_variables(&mut self, trial: &mut Trial) {
        let rules = trial.start.rules().clone();
        for (field, slot) in rules.schema().fields() {
            let (Class::Variable { start }, Slot::Variable(variable)) = (field.class, slot) else {
                continue;
            };
            for owner in rules.board().owners(field.per_side).iter() {
                for direction in [1, -1] {
                    let steps = (1..=20).chain([25, 30, 40, 50, 75, 100, 200, 500, 1000]);
                    let mut ends = steps.filter_map(|steps| start.checked_add(direction * steps));
                    self.counts.extend(ends.find_map(|end| {
                        let set = |it: &mut Position| it.set_value(variable, owner, end.into());
                        Some(Count {
                            variable,
                            owner,
                            start,
                            end,
                            winner: trial.winner(owner, set)?,
                        })
                    }));
                }
            }
        }
    }
}

/// Whether the first side wins when its royal pieces stand alone on a board that is full of the
/// enemy's, of some kind that gives them check.
fn wins_when_mated(trial: &mut Trial) -> bool {
    let (side, rules) = (Side::White, trial.start.rules().clone());
    let (royal, enemy) = (rules.royal_kinds(), trial.start.next_opponent(side));
    let mut kinds = rules.pieces().iter().map(|it| it.kind).filter(|&it| !royal.contains(it));
    !royal.is_empty()
        && kinds.any(|kind| {
            let mut is_check = false;
            let winner = trial.winner(side, |position| {
                let royals: Vec<_> = position.pieces().filter(|it| royal.contains(it.2)).collect();
                let (board, king) = (*position.board(), position.squares_of(side, royal).next());
                for square in board.squares().filter(|&it| royals.iter().all(|royal| royal.0 != it))
                {
                    if !position.is_hole(square) {
                        position.clear(square);
                        position.put(square, Piece::new(Some(enemy), kind))?;
                    }
                }
                is_check = king.is_some() && position.in_check(side)?;
                Ok(())
            });
            is_check && winner == Some(side)
        })
}

impl Trial {
    fn new(rules: &Arc<Rules>) -> Option<Self> {
        const LONGEST_SET_UP: usize = 500;
        let mut node = Node::start(rules, 0).ok()?;
        for _ in 0..LONGEST_SET_UP {
            if !node.position().phase().is_interlude() {
                break;
            }
            node = node.play(*node.actions().first()?).ok()?;
        }
        node.turn().map(|_| Self { start: node.position().clone(), faults_left: 3 })
    }

    /// Who has won once `change` is made, with `side` to act.
    fn winner(
        &mut self,
        side: Side,
        change: impl FnOnce(&mut Position) -> Result<()>,
    ) -> Option<Side> {
        if self.faults_left == 0 || interrupt::is_raised() {
            return None;
        }
        let mut position = self.start.clone();
        change(&mut position).ok()?;
        if position == self.start {
            return None;
        }
        let judged = (|| {
            position.set_turn(side, &self.start.phase().name)?;
            // A win that rests on a check is an accident of the position.
            if position.gives_check(side)? {
                return Ok(None);
            }
            Node::new(position).map(|node| match verdict(&node) {
                Some(outcome) if outcome.winners().contains(side) => Some(side),
                Some(outcome) => outcome.winner(),
                // To be out is as bad as to have lost.
                None => node
                    .position()
                    .opponents(side)
                    .iter()
                    .find(|_| node.position().flow().out.contains(side)),
            })
        })();
        judged.inspect_err(|_| self.faults_left -= 1).ok()?
    }
}
