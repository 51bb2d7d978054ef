//! Chess problems: their stipulations, and the search for those in which both sides cooperate.
//!
//! As problemists do, this ignores counted endings.

use std::fmt;
use std::str::FromStr;

use super::identity::fold;
use super::memo::Bounds;
use super::prover::{
    Answer, Goal, Path, Prover, Search, each_first_action, is_for_want_of_actions,
};
use super::variations::Variation;
use super::{Key, Progress, decider, starter, turns_between};
use crate::engine::verdict;
use crate::kernel::{Action, Fault, Node, Result};

pub const MAX_MOVES: u32 = 100;
/// The most solutions of a helpmate or a series that are listed.
pub const MAX_LINES: usize = 10_000;

/// What the side to move is to bring about, as in `#2`, `s=3` or `ser-h#5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stipulation {
    /// The other side stands still until the last move.
    is_series: bool,
    genre: Genre,
    pub is_stalemate: bool,
    pub moves: u32,
    /// In `h#2.5`, the side that mates has one more move, and starts.
    pub has_half_move: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Genre {
    Direct,
    /// The other side is forced to give the mate.
    Selfmate,
    Helpmate,
}

impl FromStr for Stipulation {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self> {
        let plain = text.to_lowercase().replace([' ', '\'', '"'], "");
        let unknown = || {
            Fault::new(format!("`{text}` is not a stipulation")).with_help(
                "write `#2`, `s#2`, `h#3` or `h#2.5`, with `=` for stalemate, or `ser-` before it",
            )
        };
        let rest = plain.strip_prefix("ser").map(|rest| rest.trim_start_matches(['-', '.']));
        let (genre, count) = rest.unwrap_or(&plain).split_once(['#', '=']).ok_or_else(unknown)?;
        let genre = match genre {
            "" => Genre::Direct,
            "s" => Genre::Selfmate,
            "h" => Genre::Helpmate,
            _ => return Err(unknown()),
        };
        let whole = count.strip_suffix(".5").filter(|_| genre == Genre::Helpmate && rest.is_none());
        let moves: u32 = whole.unwrap_or(count).parse().map_err(|_| unknown())?;
        if moves > MAX_MOVES || moves == 0 && whole.is_none() {
            return Err(Fault::new(format!("a problem has from 1 to {MAX_MOVES} moves")));
        }
        let (is_series, has_half_move) = (rest.is_some(), whole.is_some());
        Ok(Self { is_series, genre, is_stalemate: plain.contains('='), moves, has_half_move })
    }
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let series = if self.is_series { "ser-" } else { "" };
        let genre = ["", "s", "h"][self.genre as usize];
        let goal = if self.is_stalemate { '=' } else { '#' };
        let half = if self.has_half_move { ".5" } else { "" };
        write!(f, "{series}{genre}{goal}{}{half}", self.moves)
    }
}

pub enum Solutions {
    /// Each key of a direct mate or a selfmate, with the play after it.
    Keys(Vec<(Key, Variation)>),
    /// Each whole solution, the shortest first. In a series the other side makes null moves.
    Lines(Vec<Line>),
}

pub struct Line {
    pub actions: Vec<Action>,
    /// It takes fewer moves than were stipulated.
    pub is_short: bool,
}

impl Stipulation {
    /// The node as a problem has it: going on past a draw by the count of moves or of material.
    pub fn setting(node: &Node) -> Node {
        node.clone().played_on().without_counting()
    }

    /// Solves it in a node that has this [`setting`](Self::setting), on all threads.
    pub fn solve(self, node: &Node, progress: Progress<'_>) -> Result<Solutions> {
        let side = starter(node)?;
        let (turns, victim) = match self.genre {
            Genre::Direct => (2 * self.moves - 1, side.other()),
            _ if self.has_half_move => (2 * self.moves + 1, side.other()),
            _ => (2 * self.moves, side),
        };
        let goal =
            if self.is_stalemate { Goal::Stalemate(victim) } else { Goal::Win(victim.other()) };
        let search = Search::new(node, side, goal, turns, false);
        if self.is_series || self.genre == Genre::Helpmate {
            return self.lines(&search, node, turns, progress).map(Solutions::Lines);
        }
        let mut prover = Prover::new(&search, &|_| false);
        let keys = search.keys(node, turns, progress)?.into_iter();
        let with_play = |key: Key| Ok((key, prover.variation(node, key.action, turns)?));
        keys.map(with_play).collect::<Result<_>>().map(Solutions::Keys)
    }

    fn lines(
        self,
        search: &Search,
        node: &Node,
        most: u32,
        progress: Progress<'_>,
    ) -> Result<Vec<Line>> {
        let mut lines = Vec::new();
        for turns in (2 - most % 2..=most).step_by(2) {
            let share = |share| progress(if turns == most { share } else { 0.0 });
            let found = each_first_action(search, node, &share, |prover, action| {
                let mut helper = Helper { stipulation: self, line: Vec::new(), found: Vec::new() };
                helper.after(prover, node, action, Path::new(node, turns)).map(|_| helper.found)
            })?;
            let found = found.into_iter().flatten();
            lines.extend(found.map(|actions| Line { actions, is_short: turns < most }));
            if lines.len() >= MAX_LINES {
                lines.truncate(MAX_LINES);
                break;
            }
        }
        Ok(lines)
    }
}

/// Finds the lines that reach the goal in just so many turns.
struct Helper {
    stipulation: Stipulation,
    line: Vec<Action>,
    found: Vec<Vec<Action>>,
}

impl Helper {
    /// Whether a solution goes on with this action.
    fn after(
        &mut self,
        prover: &mut Prover<'_>,
        node: &Node,
        action: Action,
        path: Path,
    ) -> Result<bool> {
        self.line.push(action);
        let is_solved = prover.playing(node, action, |prover, next| {
            let turns = path.turns.saturating_sub(turns_between(node, next));
            self.arrive(prover, next, Path { turns, ply: path.ply + 1, ..path }, path.turns == 1)
        });
        self.line.pop();
        is_solved
    }

    fn arrive(
        &mut self,
        prover: &mut Prover<'_>,
        node: &mut Node,
        path: Path,
        is_last_turn: bool,
    ) -> Result<bool> {
        let search = prover.search;
        if is_last_turn && search.is_met_in(node)? {
            self.found.push(self.line.clone());
            return Ok(true);
        } else if path.turns == 0 {
            return Ok(false);
        }
        let side = node.position().flow().side;
        if self.stipulation.is_series && side != search.attacker && path.turns > 1 {
            let is_over = verdict(node).is_some_and(|it| !is_for_want_of_actions(node, it));
            if is_over || node.position().in_check(side)? {
                return Ok(false);
            }
            let pass = node.position().null_move();
            let pass = pass.ok_or_else(|| Fault::new("in this game a side cannot stand still"))?;
            node.skip_history();
            return self.after(prover, node, pass, path);
        } else if search.identity.needs_actions {
            search.open(node)?;
        }
        let key = search.key(node, path.key);
        let entry = fold(key, path.turns.into());
        if verdict(node).is_some() || search.memo.get(entry).more_than > 0 {
            return Ok(false);
        }
        search.open(node)?;
        let is_solved =
            verdict(node).is_none() && self.go_on(prover, node, Path { key, ..path })?;
        if !is_solved {
            search.memo.put(entry, Bounds { more_than: path.turns as u8, at_most: u8::MAX });
        }
        Ok(is_solved)
    }

    fn go_on(&mut self, prover: &mut Prover<'_>, node: &Node, path: Path) -> Result<bool> {
        prover.go_on(path)?;
        let search = prover.search;
        let resists =
            decider(node)? != search.attacker && self.stipulation.genre != Genre::Helpmate;
        if resists {
            let is_forced = prover.answer(node, path)? == Answer::Forced;
            if is_forced {
                self.found
                    .push([self.line.clone(), prover.main_line(node, node.actions(), 1)?].concat());
            }
            return Ok(is_forced);
        }
        let mut sieve = if path.turns == 1 { search.last_sieve(node) } else { None };
        let mut is_solved = self.found.len() >= MAX_LINES;
        for &action in node.actions() {
            if self.found.len() < MAX_LINES && sieve.as_mut().is_none_or(|it| it.may_mate(action)) {
                is_solved |= self.after(prover, node, action, path)?;
            }
        }
        Ok(is_solved)
    }
}
