//! The order in which a node's actions are tried. It comes in stages, so that a node which one of
//! its first actions decides never spells out the rest.

use super::exchange::gain;
use super::{Path, Search};
use crate::engine::table::Hint;
use crate::kernel::{
    Action, AttackTable, Bitboard, Group, Node, Position, Result, Square, plane, with_width,
};

/// The rank of the table's best action.
const KNOWN: i32 = i32::MAX;
/// Ranks above this are for actions that seem to win material.
const GAINFUL: i32 = 1 << 28;
const KILLER: i32 = GAINFUL - 1;
/// For a capture that loses the exchange. It comes after the quiet actions with a fair history.
const LOSING: i32 = -2000;
const CHECK: i32 = 3000;

/// An action whose turn has come.
#[derive(Clone, Copy)]
pub struct Pick {
    pub action: Action,
    /// Its group's index times 64, plus its bit in that group.
    pub index: u32,
    rank: i32,
    pub gain: i32,
    pub history: i32,
    /// It may be `false` for one that is tried before the quiet actions are ranked.
    pub checks: bool,
}

impl Pick {
    /// Whether it wins no material.
    pub fn is_quiet(&self) -> bool {
        self.gain <= 0
    }

    /// Whether it seems to win material, and to keep it.
    pub fn is_gainful(&self) -> bool {
        self.rank >= GAINFUL
    }

    pub fn is_known(&self) -> bool {
        self.rank == KNOWN
    }

    pub fn is_killer(&self) -> bool {
        self.rank == KILLER
    }
}

/// The [`Pick::index`] of the action that a hint stands for, if the side has one.
#[inline]
fn find(node: &Node, path: &Path, hint: Hint) -> Option<u32> {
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
    Killer,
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
    /// The index of the table's action, which is not ranked again.
    known: Option<u32>,
    /// By group: the bits of the actions that have yet to be ranked.
    unranked: Vec<u64>,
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
    pub fn start(&mut self, node: &Node, path: &Path, known: Option<Hint>) {
        self.start_gains();
        (self.is_full, self.skips_quiet) = (true, false);
        self.known = known.and_then(|hint| find(node, path, hint));
        self.untried.extend(self.known.map(|index| Entry::new(KNOWN, index, false)));
    }

    /// Begins on the actions that win material.
    #[inline]
    pub fn start_gains(&mut self) {
        self.untried.clear();
        (self.stage, self.known, self.is_full) = (Stage::Gains, None, false);
        self.skips_quiet = true;
    }

    /// Of the quiet actions that are left, keeps only the checks and the killer.
    #[inline]
    pub fn skip_quiet_actions(&mut self) {
        if !std::mem::replace(&mut self.skips_quiet, true) {
            self.untried.retain(|it| it.rank() >= KILLER || it.rank() == LOSING || it.checks());
        }
    }

    #[inline(always)]
    pub fn next(&mut self, search: &Search<'_>, node: &Node, path: &Path) -> Result<Option<Pick>> {
        loop {
            let least = match self.stage {
                Stage::Gains | Stage::Killer => GAINFUL,
                Stage::Quiet => KILLER,
                Stage::Done => i32::MIN,
            };
            let Some(entry) = self.untried.pop_if(|it| it.rank() >= least) else {
                match self.stage {
                    Stage::Gains => self.rank_gains(search, node, path),
                    Stage::Killer => self.find_killer(search, node, path),
                    Stage::Quiet => {
                        with_width!(node.position().width(), N => self.rank_quiet::<N>(search, node, path)?)
                    }
                    Stage::Done => return Ok(None),
                }
                continue;
            };
            let (rank, index, guesses) = (entry.rank(), entry.index(), &search.tables.guesses);
            let action = node.groups()[index as usize / 64].action(index as usize % 64);
            let gain = search.shortcuts.gain(guesses, node, action);
            if self.is_full
                && (GAINFUL..KNOWN).contains(&rank)
                && !search.exchange(node, action, gain, -guesses.unit * 3 / 4)?
            {
                self.untried.insert(0, Entry::new(LOSING, index, false));
                continue;
            }
            let has_history = gain <= 0 && rank != KNOWN;
            let history = if has_history { search.history.score(action, path.before) } else { 0 };
            return Ok(Some(Pick { action, index, rank, gain, history, checks: entry.checks() }));
        }
    }

    /// The largest gain comes first, by the least valuable piece, unless capture history speaks against it.
    #[inline(never)]
    fn rank_gains(&mut self, search: &Search<'_>, node: &Node, path: &Path) {
        let (guesses, position) = (&*search.tables.guesses, node.position());
        self.stage = if self.is_full { Stage::Killer } else { Stage::Done };
        self.unranked.clear();
        self.unranked.extend(node.groups().iter().map(|group| group.targets));
        self.known.inspect(|&index| self.unranked[index as usize / 64] ^= 1 << (index % 64));
        if !search.shortcuts.quiescence {
            return;
        }
        let filled =
            [plane::OCCUPIED, plane::COVERED].map(|it| &position.planes()[it * position.width()..]);
        for (number, (group, unranked)) in node.groups().iter().zip(&mut self.unranked).enumerate()
        {
            let bits = *unranked & noisy(filled, group);
            if bits == 0 || !path.may_take(node, group.first) {
                continue;
            }
            *unranked ^= bits;
            for bit in each_bit(bits) {
                let action = group.action(bit);
                let rank = match gain(guesses, node, action) {
                    gain @ 1.. => {
                        let mover = action.kind().map_or(0, |kind| guesses.value(kind));
                        let history = search.history.capture_score(action, gain) / 8;
                        GAINFUL + (gain.min(1 << 20) * 16 - mover + history).max(1)
                    }
                    _ if self.skips_quiet => continue,
                    gain => search.history.score(action, path.before) + 12 * gain.max(-1000),
                };
                self.untried.push(Entry::new(rank, (64 * number + bit) as u32, false));
            }
        }
        self.untried.sort_unstable();
    }

    #[inline(never)]
    fn find_killer(&mut self, search: &Search<'_>, node: &Node, path: &Path) {
        self.stage = Stage::Quiet;
        if let Some(index) = search.plies[path.ply].killer.and_then(|it| find(node, path, it)) {
            let (unranked, bit) = (&mut self.unranked[index as usize / 64], 1 << (index % 64));
            if *unranked & bit != 0 {
                *unranked ^= bit;
                self.untried.push(Entry::new(KILLER, index, false));
            }
        }
    }

    /// They go by their history, and by the piece-square tables.
    #[inline(never)]
    fn rank_quiet<const N: usize>(
        &mut self,
        search: &Search<'_>,
        node: &Node,
        path: &Path,
    ) -> Result<()> {
        self.stage = Stage::Done;
        let (guesses, checks) = (&*search.tables.guesses, Checks::<N>::new(search, node, path)?);
        let is_race = node.position().is_simultaneous();
        let wait = is_race.then(|| crate::engine::wait(node)).flatten();
        for (number, (group, &quiet)) in node.groups().iter().zip(&self.unranked).enumerate() {
            let (first, index) = (group.first, |bit: usize| (64 * number + bit) as u32);
            if is_race && !path.may_take(node, first) {
                self.untried.extend((Some(first) == wait).then(|| Entry::new(0, index(0), false)));
                continue;
            }
            let checking = checks.among(group, quiet);
            let bits = if self.skips_quiet { checking } else { quiet };
            if bits == 0 {
                continue;
            }
            let history = search.history.scores(group, path.before);
            let worths = first.kind().map_or(&[][..], |kind| guesses.worths(first.side(), kind));
            let in_hand = first.kind().map_or(0, |kind| guesses.material(kind));
            // The index of a square that an action lacks is past the board.
            let worth = |index: usize| worths.get(index).map_or(in_hand, |it| *it);
            let [from, to] =
                [first.from(), first.to()].map(|it| it.unwrap_or(Square::NONE).index());
            for bit in each_bit(bits) {
                let from = usize::from((from + bit * usize::from(group.is_parallel)) as u16);
                let (step, checks) = (worth(to + bit) - worth(from), checking >> bit & 1 != 0);
                let rank = history(bit) + 12 * step.clamp(-1000, 1000) + i32::from(checks) * CHECK;
                self.untried.push(Entry::new(rank, index(bit), checks));
            }
        }
        self.untried.sort_unstable();
        Ok(())
    }
}

#[inline(always)]
fn each_bit(bits: u64) -> impl Iterator<Item = usize> {
    Bitboard::from_words([bits]).iter().map(Square::index)
}

/// The bits of a group's actions that may win material: all but plain moves to open squares.
#[inline(always)]
fn noisy([occupied, covered]: [&[u64]; 2], group: &Group) -> u64 {
    let first = group.first;
    match first.to().filter(|_| first.becomes().is_none() && !first.is_capture()) {
        Some(to) => {
            group.captures
                | (occupied[to.index() / 64] | covered[to.index() / 64]) >> (to.index() % 64)
        }
        None => u64::MAX,
    }
}

/// The ways to attack the next opponent's royal piece, if it has one.
struct Checks<'a, const N: usize>(&'a Position, Option<&'a AttackTable<N>>);

impl<'a, const N: usize> Checks<'a, N> {
    #[inline(always)]
    fn new(search: &Search<'_>, node: &'a Node, path: &Path) -> Result<Self> {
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
        let bits =
            bits & table.origins(position, kind).0[base.index() / 64 % N] >> (base.index() % 64);
        let mut checking = 0;
        for (bit, action) in each_bit(bits).map(|bit| (bit, group.action(bit))) {
            let (to, left) = (Square::new(base.index() + bit), action.from().into_iter().collect());
            checking |=
                u64::from(table.is_open_from(position, (first.side(), kind, to), left)) << bit;
        }
        checking
    }
}

impl Path {
    #[inline]
    pub(super) fn may_take(&self, node: &Node, action: Action) -> bool {
        !node.position().is_simultaneous() || (action.side() == self.side && !node.is_clock(action))
    }
}
