//! The moves of a piece from one square, as a tree of squares to look at.
//!
//! Lines that start alike share their first branches, so a blocked rider costs one look. The tree is
//! stored depth first: a branch is followed by those that lie beyond it, and knows how many they are.

use std::collections::BTreeMap;

use super::legality::Legality;
use super::lines::{Gate, Line, too_many_moves};
use super::rulebook::Rules;
use crate::kernel::board::{Board, Square, members_of_word};
use crate::kernel::effort;
use crate::kernel::fault::Result;
use crate::kernel::state::{Action, Contents};

/// One square to look at.
#[derive(Clone, Copy)]
struct Branch {
    /// The move to that square. Its argument is an index into [`Moves::captures_on_the_way`].
    action: Action,
    /// The size of its part of the tree, which is skipped if the piece cannot pass.
    size: u32,
    passes: Contents,
    /// What the piece may capture here.
    captures: Contents,
    if_empty: Legality,
    if_capture: Legality,
}

/// The moves of one piece on one square.
///
/// Most pieces are hemmed in most of the time. Two masks, for the word of the board that holds the
/// piece, show that without looking at any branch.
#[derive(Default)]
pub struct Moves {
    branches: Box<[Branch]>,
    /// The first so many branches find nothing while friends stand on all the `exits`.
    near: u32,
    exits: u64,
    /// Leaps that can only capture, and that are then legal. They have no branches.
    capture_leaps: u64,
    capture_rule: u16,
    /// Each of its moves is [`Legality::Legal`].
    pub is_plain: bool,
    /// Every target, with all the words of the board laid over each other.
    pub targets: u64,
    /// Each list of squares that some move has captured on at some point. The first is empty.
    captures_on_the_way: Box<[Vec<Square>]>,
}

impl Moves {
    /// Lays out the gait of each action's rule, from the action's origin.
    pub(super) fn new(
        rules: &Rules,
        board: &Board,
        from: Square,
        starts: impl Iterator<Item = Action>,
        legality: impl Fn(Action) -> Legality,
    ) -> Result<Self> {
        let (mut lines, mut by_target) = (Vec::new(), BTreeMap::<Square, Vec<usize>>::new());
        for start in starts {
            let action_rule = rules.action_rule(start);
            let paths = action_rule.gait.as_ref().map_or(&[][..], |gait| &gait.paths);
            for line in Line::all(board, action_rule.facing(start.side), from, paths)? {
                if action_rule
                    .to
                    .iter()
                    .all(|it| it.decide(board, start.side, line.to) != Some(false))
                {
                    let ends = if action_rule.onto.is_some() { Contents::ANY } else { line.ends };
                    by_target.entry(line.to).or_default().push(lines.len());
                    lines.push((Action { to: line.to, ..start }, Line { ends, ..line }));
                }
            }
        }
        let mut tree = Tree { branches: Vec::new(), captures: vec![Vec::new()] };
        for (action, line) in &lines {
            effort::spend(
                by_target[&line.to].len() + tree.captures.len() + tree.branches.len() / 8,
            )?;
            let rivals = by_target[&line.to].iter().map(|&other| &lines[other]);
            let rivals = rivals.filter(|(other, it)| {
                (other, &it.gates) != (action, &line.gates) && it.is_compatible(line)
            });
            // A pass is the same action whichever piece makes it.
            let of_passes = if line.to == from { Contents::ANY } else { Contents::NONE };
            let repeats_on = rivals.fold(of_passes, |all, (_, it)| all | it.ends);
            let legality = |known, ends, victim| match line.captures().next() {
                _ if repeats_on.has(ends) || known == Legality::MayRepeat => Legality::MayRepeat,
                Some(_) => Legality::Candidate,
                None => legality(Action { victim, ..*action }),
            };
            let end = tree.insert(*action, line, repeats_on == Contents::NONE)?;
            if line.ends.has(Contents::EMPTY) {
                end.if_empty = legality(end.if_empty, Contents::EMPTY, Square::NONE);
            }
            if line.ends.has(Contents::OCCUPIED) {
                end.if_capture = legality(end.if_capture, Contents::OCCUPIED, line.to);
                end.captures = end.captures | (line.ends & Contents::OCCUPIED);
            }
        }
        let targets = by_target.keys().fold(0, |all, to| all | 1 << (to.index() % 64));
        Ok(Self { targets, ..tree.arranged(from) })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.branches) + size_of_val(&*self.captures_on_the_way)
    }

    /// Whether the friends and enemies in its word show that the piece has no move.
    #[inline(always)]
    pub fn is_hemmed_in(&self, friends: u64, enemies: u64) -> bool {
        let far = self.branches.len() as u64 - u64::from(self.near);
        (self.exits & !friends) | (self.capture_leaps & enemies) | far == 0
    }

    /// Visits each move of the piece that `start` has, given the friends and the enemies in its word.
    #[inline(always)]
    pub fn each<E>(
        &self,
        start: Action,
        [friends, enemies]: [u64; 2],
        contents: impl Fn(Square) -> Contents,
        mut visit: impl FnMut(&Action, Legality) -> Result<(), E>,
    ) -> Result<(), E> {
        for to in members_of_word(start.from.index() / 64, self.capture_leaps & enemies) {
            visit(
                &Action { action_rule: self.capture_rule, to, victim: to, ..start },
                Legality::Legal,
            )?;
        }
        let mut rest =
            &self.branches[if self.exits & !friends == 0 { self.near as usize } else { 0 }..];
        while let [branch, beyond @ ..] = rest {
            let contents = contents(branch.action.to);
            if branch.passes.has(contents) {
                rest = beyond;
                if branch.if_empty != Legality::None {
                    visit(&branch.action, branch.if_empty)?;
                }
            } else {
                rest = &rest[branch.size as usize..];
                if branch.captures.has(contents) {
                    visit(
                        &Action { victim: branch.action.to, ..branch.action },
                        branch.if_capture,
                    )?;
                }
            }
        }
        Ok(())
    }

    /// The squares on which one of its moves captures before it gets to its target.
    pub fn captures_on_the_way(&self, action: Action) -> &[Square] {
        &self.captures_on_the_way[usize::from(action.argument)]
    }
}

struct Tree {
    branches: Vec<Branch>,
    captures: Vec<Vec<Square>>,
}

impl Tree {
    /// Adds the branches that a line does not share with an earlier one, and gives its last. With
    /// `joins_others`, it may share the way of another rule, and so be found before that rule's moves.
    fn insert(
        &mut self,
        mut action: Action,
        line: &Line,
        joins_others: bool,
    ) -> Result<&mut Branch> {
        let (mut next, mut end, mut ancestors) = (0, self.branches.len(), Vec::<usize>::new());
        // A move ends on a branch that only passes an empty square, so that other lines can go on there.
        let last = Gate { at: line.to, holds: Contents::EMPTY, captures: false };
        for (index, gate) in line.gates.iter().chain([&last]).enumerate() {
            action.to = gate.at;
            if gate.captures {
                action.argument = self.number(
                    [&self.captures[usize::from(action.argument)][..], &[gate.at]].concat(),
                )?;
            }
            let is_same = |it: &Branch| {
                let joins = joins_others && index < line.gates.len();
                let action_rule = if joins { it.action.action_rule } else { action.action_rule };
                (it.action, it.passes) == (Action { action_rule, ..action }, gate.holds)
            };
            while let Some(other) = self.branches[..end].get(next).filter(|it| !is_same(it)) {
                next += other.size as usize;
            }
            if next == end {
                let (captures, if_empty, if_capture) =
                    (Contents::NONE, Legality::None, Legality::None);
                self.branches.insert(
                    next,
                    Branch { action, size: 1, passes: gate.holds, captures, if_empty, if_capture },
                );
                ancestors.iter().for_each(|&ancestor| self.branches[ancestor].size += 1);
            }
            ancestors.push(next);
            (next, end) = (next + 1, next + self.branches[next].size as usize);
        }
        Ok(&mut self.branches[next - 1])
    }

    fn number(&mut self, captures: Vec<Square>) -> Result<u16> {
        let index =
            self.captures.iter().position(|known| *known == captures).unwrap_or_else(|| {
                self.captures.push(captures);
                self.captures.len() - 1
            });
        index.try_into().map_err(|_| too_many_moves())
    }

    /// Sorts the roots into those that the masks of [`Moves`] can speak for, and the others.
    fn arranged(self, from: Square) -> Moves {
        let (mut moves, mut near, mut far) = (Moves::default(), Vec::new(), Vec::new());
        let mut rest = &self.branches[..];
        while let Some(root) = rest.first() {
            let part;
            (part, rest) = rest.split_at(root.size as usize);
            let bit = 1 << (root.action.to.index() % 64);
            // Of two rules that offer one move the first has it, so moves that may repeat keep their order.
            if part.iter().any(|it| [it.if_empty, it.if_capture].contains(&Legality::MayRepeat))
                || root.action.to.index() / 64 != from.index() / 64
                || (root.passes | root.captures).has(Contents::FRIEND)
            {
                far.extend(part);
            } else if (root.size, root.if_empty, root.if_capture)
                == (1, Legality::None, Legality::Legal)
                && (moves.capture_leaps == 0 || moves.capture_rule == root.action.action_rule)
            {
                (moves.capture_leaps, moves.capture_rule) =
                    (moves.capture_leaps | bit, root.action.action_rule);
            } else {
                moves.exits |= bit;
                near.extend(part);
            }
        }
        Moves {
            is_plain: (self.branches.iter().flat_map(|it| [it.if_empty, it.if_capture]))
                .all(|it| matches!(it, Legality::None | Legality::Legal)),
            near: near.len() as u32,
            branches: near.into_iter().chain(far).collect(),
            captures_on_the_way: self.captures.into(),
            ..moves
        }
    }
}
