//! The order in which a node's actions are tried. It comes in stages, so that a node which one of
//! its first actions decides never spells out the rest.

use super::{Path, Search, gain};
use crate::engine::table::Hint;
use crate::kernel::{
    Action, AttackTable, Group, Node, Position, Result, Square, members, plane, with_width,
};

/// The rank of the table's best action.
const KNOWN: i32 = i32::MAX;
/// Ranks above this are for actions that seem to win material.
const GAINFUL: i32 = 1 << 28;
const KILLER: i32 = GAINFUL - 2;
/// For a capture that loses the exchange. It comes after the quiet actions with a fair history.
const LOSING: i32 = -2000;
const CHECK: i32 = 6000;

/// An action whose turn has come.
#[derive(Clone, Copy)]
pub struct Pick {
    pub action: Action,
    /// Its group's index times 64, plus its bit in that group.
    pub index: u32,
    rank: i32,
    pub gain: i32,
    pub history: i32,
    pub checks: bool,
}

impl Pick {
    /// Whether it seems to win material, and to keep it.
    pub fn is_gainful(&self) -> bool {
        self.rank >= GAINFUL
    }

    pub fn is_known(&self) -> bool {
        self.rank == KNOWN
    }

    pub fn is_killer(&self) -> bool {
        (KILLER..GAINFUL).contains(&self.rank)
    }
}

/// The [`Pick::index`] of the action that a hint stands for, if the side has one.
#[inline]
fn find(node: &Node, path: Path, hint: Hint) -> Option<u32> {
    node.groups().iter().enumerate().find_map(|(number, group)| {
        let action = group
            .to(hint.target())
            .filter(|&it| Hint::of(it) == hint && path.may_take(node, it))?;
        let [to, first] = [action, group.first].map(|it| it.to().map_or(0, Square::index));
        Some((64 * number + to - first) as u32)
    })
}

/// Which actions are to be ranked next.
#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Gains,
    Killers,
    Quiet,
    Done,
}

#[derive(Default)]
pub struct Picker {
    stage: Stage,
    /// Whether it gives all actions, and not only those that win material.
    is_full: bool,
    /// Whether late move pruning has begun.
    skips_quiet: bool,
    /// The indices of the table's action and of the killers, which are not ranked again.
    early: [Option<u32>; 3],
    /// The best is last.
    untried: Vec<Entry>,
}

/// A rank, an index and whether the action checks, in one number that sorts by the rank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(i64);

impl Entry {
    fn new(rank: i32, index: u32, checks: bool) -> Self {
        Self(i64::from(rank) << 32 | i64::from(index) << 1 | i64::from(checks))
    }

    fn rank(self) -> i32 {
        (self.0 >> 32) as i32
    }

    fn index(self) -> u32 {
        self.0 as u32 >> 1
    }

    fn checks(self) -> bool {
        self.0 & 1 != 0
    }
}

impl Picker {
    /// Begins on all of a node's actions, the table's first.
    #[inline]
    pub fn start(&mut self, node: &Node, path: Path, known: Option<Hint>) {
        self.start_gains();
        (self.is_full, self.skips_quiet) = (true, false);
        let known = known.and_then(|hint| find(node, path, hint));
        self.early[0] = known;
        self.untried.extend(known.map(|index| Entry::new(KNOWN, index, false)));
    }

    /// Begins on the actions that win material.
    #[inline]
    pub fn start_gains(&mut self) {
        self.untried.clear();
        (self.stage, self.early, self.is_full) = (Stage::Gains, [None; _], false);
        self.skips_quiet = true;
    }

    /// Of the quiet actions that are left, keeps only the checks and the killers.
    #[inline]
    pub fn skip_quiet_actions(&mut self) {
        if !std::mem::replace(&mut self.skips_quiet, true) {
            self.untried.retain(|it| it.rank() >= KILLER || it.rank() == LOSING || it.checks());
        }
    }

    #[inline]
    pub fn next(&mut self, search: &Search<'_>, node: &Node, path: Path) -> Result<Option<Pick>> {
        loop {
            let least = match self.stage {
                Stage::Gains | Stage::Killers => GAINFUL,
                Stage::Quiet => KILLER,
                Stage::Done => i32::MIN,
            };
            let Some(entry) = self.untried.pop_if(|it| it.rank() >= least) else {
                match self.stage {
                    Stage::Gains => self.rank_gains(search, node, path),
                    Stage::Killers => self.find_killers(search, node, path),
                    Stage::Quiet => {
                        with_width!(node.position().width(), N => self.rank_quiet::<N>(search, node, path)?)
                    }
                    Stage::Done => return Ok(None),
                }
                continue;
            };
            let (rank, index) = (entry.rank(), entry.index());
            let (group, guesses) = (&node.groups()[index as usize / 64], &search.tables.guesses);
            let (action, mut checks) = (group.action(index as usize % 64), entry.checks());
            let gain = gain(guesses, node, action);
            if self.is_full && rank >= KILLER {
                checks = with_width!(node.position().width(), N => {
                    Checks::<N>::new(search, node, path)?.among(group, 1 << (index % 64)) != 0
                });
                if (GAINFUL..KNOWN).contains(&rank)
                    && !search.exchange(node, action, gain, -guesses.unit / 2)?
                {
                    self.untried.insert(0, Entry::new(LOSING, index, checks));
                    continue;
                }
            }
            let history = if gain <= 0 { search.history.score(action, path.before) } else { 0 };
            return Ok(Some(Pick { action, index, rank, gain, history, checks }));
        }
    }

    /// The largest gain comes first, and by the least valuable piece.
    fn rank_gains(&mut self, search: &Search<'_>, node: &Node, path: Path) {
        let guesses = &*search.tables.guesses;
        self.stage = if self.is_full { Stage::Killers } else { Stage::Done };
        for (number, group) in node.groups().iter().enumerate() {
            let bits = noisy(search, node.position(), group);
            if bits == 0 || !path.may_take(node, group.first) {
                continue;
            }
            for (index, action) in actions(number, group, self.without_early(number, bits)) {
                let rank = match gain(guesses, node, action) {
                    gain @ 1.. => {
                        let mover = action.kind().map_or(0, |kind| guesses.value(kind));
                        GAINFUL + (gain.min(1 << 20) * 16 - mover).max(1)
                    }
                    _ if self.skips_quiet => continue,
                    gain => search.history.score(action, path.before) + 12 * gain.max(-1000),
                };
                self.untried.push(Entry::new(rank, index, false));
            }
        }
        self.untried.sort_unstable();
    }

    fn find_killers(&mut self, search: &Search<'_>, node: &Node, path: Path) {
        self.stage = Stage::Quiet;
        for (age, killer) in search.plies[path.ply].killers.into_iter().enumerate().rev() {
            let Some(index) = killer.and_then(|hint| find(node, path, hint)) else { continue };
            let noisy = noisy(search, node.position(), &node.groups()[index as usize / 64]);
            if noisy >> (index % 64) & 1 == 0 && !self.early.contains(&Some(index)) {
                self.early[1 + age] = Some(index);
                self.untried.push(Entry::new(KILLER, index, false));
            }
        }
    }

    /// They go by their history, and by the piece-square tables.
    fn rank_quiet<const N: usize>(
        &mut self,
        search: &Search<'_>,
        node: &Node,
        path: Path,
    ) -> Result<()> {
        self.stage = Stage::Done;
        let (guesses, checks) = (&*search.tables.guesses, Checks::<N>::new(search, node, path)?);
        let wait = node.position().is_simultaneous().then(|| crate::engine::wait(node)).flatten();
        for (number, group) in node.groups().iter().enumerate() {
            let first = group.first;
            if !path.may_take(node, first) {
                let is_wait = Some(first) == wait;
                self.untried.extend(is_wait.then(|| Entry::new(0, 64 * number as u32, false)));
                continue;
            }
            let quiet = group.targets & !noisy(search, node.position(), group);
            let checking = checks.among(group, quiet);
            let bits = if self.skips_quiet { checking } else { quiet };
            if bits == 0 {
                continue;
            }
            let rows = search.history.rows(first, path.before);
            let worths = first.kind().map_or(&[][..], |kind| guesses.worths(first.side(), kind));
            let in_hand = first.kind().map_or(0, |kind| guesses.material(kind));
            let worth = |square: Option<Square>| {
                square.and_then(|it| worths.get(it.index())).map_or(in_hand, |it| *it)
            };
            for (index, action) in actions(number, group, self.without_early(number, bits)) {
                let checks = checking >> (index % 64) & 1 != 0;
                let step = (worth(action.to()) - worth(action.from())).clamp(-1000, 1000);
                let rank =
                    search.history.score_in(rows, action) + 12 * step + i32::from(checks) * CHECK;
                self.untried.push(Entry::new(rank, index, checks));
            }
        }
        self.untried.sort_unstable();
        Ok(())
    }

    /// Some bits of a group, but for those that have been tried early.
    #[inline(always)]
    fn without_early(&self, number: usize, bits: u64) -> u64 {
        let own = self.early.iter().flatten().filter(|&&index| index as usize / 64 == number);
        own.fold(bits, |bits, index| bits & !(1 << (index % 64)))
    }
}

/// The actions of some bits of a group, with their indices.
#[inline(always)]
fn actions(number: usize, group: &Group, bits: u64) -> impl Iterator<Item = (u32, Action)> {
    let of = move |bit: usize| ((64 * number + bit) as u32, group.action(bit));
    members([bits].into_iter()).map(move |bit| of(bit.index()))
}

/// The bits of a group's actions that may win material: all but plain moves to open squares.
#[inline(always)]
fn noisy(search: &Search<'_>, position: &Position, group: &Group) -> u64 {
    let first = group.first;
    match first.to().filter(|_| first.becomes().is_none() && !first.is_capture()) {
        _ if !search.shortcuts.quiescence => 0,
        Some(to) => {
            let word = |plane| position.planes()[plane * position.width() + to.index() / 64];
            let filled = word(plane::OCCUPIED) | word(plane::COVERED);
            group.targets & (group.captures | filled >> (to.index() % 64))
        }
        None => group.targets,
    }
}

/// The ways to attack the next opponent's royal piece, if it has one.
struct Checks<'a, const N: usize>(&'a Position, Option<&'a AttackTable<N>>);

impl<'a, const N: usize> Checks<'a, N> {
    #[inline(always)]
    fn new(search: &Search<'_>, node: &'a Node, path: Path) -> Result<Self> {
        let position = node.position();
        let enemy = position.bitboard::<N>(position.next_opponent(path.side).index());
        let king = (enemy & position.of_kinds(search.evaluator.rules.royal_kinds())).iter().next();
        Ok(Self(position, king.map(|king| position.attack_table(path.side, king)).transpose()?))
    }

    /// Those of some bits of a group whose piece would then attack it.
    #[inline(always)]
    fn among(&self, group: &Group, bits: u64) -> u64 {
        let (&Self(position, table), first) = (self, group.first);
        let (Some(table), Some(kind), Some(base)) =
            (table, first.becomes().or(first.kind()), first.to())
        else {
            return 0;
        };
        let bits = bits & table.origins(position, kind).0[base.index() / 64] >> (base.index() % 64);
        let checks = |(_, action): &(u32, Action)| {
            let left = action.from().into_iter().collect();
            action
                .to()
                .is_some_and(|to| table.is_open_from(position, (first.side(), kind, to), left))
        };
        actions(0, group, bits).filter(checks).fold(0, |all, (bit, _)| all | 1 << bit)
    }
}

impl Path {
    #[inline]
    pub(super) fn may_take(&self, node: &Node, action: Action) -> bool {
        !node.position().is_simultaneous() || (action.side() == self.side && !node.is_clock(action))
    }
}
