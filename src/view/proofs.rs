//! Solutions of problems, results of perfect play and endgame tables, as text.

use std::sync::Arc;

use super::english::{listed, plural, with_article};
use super::text::{board, counted, wrapped};
use crate::analysis::solve::endgame::{self, Summary};
use crate::analysis::solve::{
    self, Line, MAX_LINES, Progress, Proof, Solutions, Stipulation, Threat, Variation, roughly,
};
use crate::engine::Player;
use crate::game::NULL_MOVE;
use crate::host::thread::in_pool;
use crate::kernel::{Action, Fault, Kind, Node, Result, Rules, Side};
use crate::notation::{fen, san};

const WIDTH: usize = 80;
const INDENT: &str = "    ";

/// Numbers the moves of a line, as in `1.Kd2 e8=Q 2.Rd1`.
#[derive(Clone)]
struct Score {
    node: Node,
    /// The side whose moves have the numbers.
    numbered: Side,
    number: u32,
    /// Whose turn the last action was in, and the game's own number for it.
    turn: Option<(Side, u32)>,
    /// What marks the last action if the game ends with it.
    sign: &'static str,
}

impl Score {
    fn new(node: &Node, numbered: Side, sign: &'static str) -> Self {
        let number = u32::from(node.position().flow().side != numbered);
        Self { node: node.clone(), numbered, number, turn: None, sign }
    }

    /// Plays an action, and gives its number if it needs one, and its text. A null move has neither.
    fn play(&mut self, action: Action, starts_line: bool) -> Result<(String, String)> {
        let flow = self.node.position().flow();
        let is_new = self.turn.replace((flow.side, flow.number)) != Some((flow.side, flow.number));
        let is_numbered = flow.side == self.numbered;
        self.number += u32::from(is_new && is_numbered);
        let number = match (is_numbered, is_new) {
            (true, true) => format!("{}.", self.number),
            _ if starts_line => format!("{}...", self.number),
            (_, false) => "& ".into(),
            _ => String::new(),
        };
        let next = self.node.play(action)?;
        let sign = if next.outcome().is_some() { self.sign } else { "" };
        let written = match self.node.id(action) == NULL_MOVE {
            true => Default::default(),
            false => (number, san::write_played(&self.node, action, &next)?),
        };
        self.node = next;
        Ok((written.0, written.1 + sign))
    }

    fn line(mut self, actions: &[Action]) -> Result<String> {
        let mut words = Vec::new();
        for (index, &action) in actions.iter().enumerate() {
            // In a series the other side may be left with no move, which ends nothing.
            let sign = std::mem::take(&mut self.sign);
            self.sign = if index + 1 == actions.len() { sign } else { "" };
            let (number, text) = self.play(action, index == 0)?;
            words.extend((!text.is_empty()).then_some(format!("{number}{text}")));
            self.sign = sign;
        }
        Ok(wrapped("", words, INDENT.len(), WIDTH))
    }

    /// A variation as its number, its first action, the rest of its first line, and its further lines.
    fn variation(mut self, variation: &Variation, starts_line: bool) -> Result<Written> {
        let duals = variation.duals.iter().map(|&it| Ok(self.clone().play(it, false)?.1));
        let duals = duals.collect::<Result<Vec<_>>>()?;
        let (number, action) = self.play(variation.action, starts_line)?;
        let mut rest = match &duals[..] {
            [] => String::new(),
            _ if self.node.outcome().is_some() => format!("/{}", duals.join("/")),
            _ => format!(" (or {})", duals.join(", ")),
        };
        match &variation.threat {
            Threat::None => {}
            Threat::Zugzwang => rest += " zugzwang",
            Threat::Play(passes, threat) => {
                let mut passed = self.clone();
                passes.iter().try_for_each(|&pass| passed.play(pass, false).map(drop))?;
                rest += &format!(" threat: {}", passed.variation(threat, true)?.first_line());
            }
        }
        let mut below = Vec::new();
        if let ([only], Threat::None) = (&variation.next[..], &variation.threat) {
            let next = self.variation(only, false)?;
            rest += &format!(" {}", next.first_line());
            return Ok(Written { number, action, rest, below: next.below });
        }
        // Defences that have the same answer share a line.
        let mut groups = Vec::<Written>::new();
        for next in &variation.next {
            let next = self.clone().variation(next, true)?;
            match groups.iter_mut().find(|it| (&it.rest, &it.below) == (&next.rest, &next.below)) {
                Some(group) => group.action += &format!("/{}", next.action),
                None => groups.push(next),
            }
        }
        below.extend(groups.iter().flat_map(Written::lines).map(|line| format!("{INDENT}{line}")));
        Ok(Written { number, action, rest, below })
    }
}

struct Written {
    number: String,
    action: String,
    rest: String,
    below: Vec<String>,
}

impl Written {
    fn first_line(&self) -> String {
        format!("{}{}{}", self.number, self.action, self.rest)
    }

    fn lines(&self) -> Vec<String> {
        [&[self.first_line()], &self.below[..]].concat()
    }
}

/// Solves a node for a stipulation, or with none for the result of perfect play.
pub fn answer(node: &Node, stipulation: &str, progress: Progress<'_>) -> Result<String> {
    if stipulation.is_empty() {
        return exact(node, &solve::exact(node, progress)?);
    }
    let (stipulation, node) = (stipulation.parse::<Stipulation>()?, Stipulation::setting(node));
    problem(&node, stipulation, &stipulation.solve(&node, progress)?)
}

/// Every solution, and then a sentence that counts them.
pub fn problem(node: &Node, stipulation: Stipulation, solutions: &Solutions) -> Result<String> {
    let side = node.position().flow().side;
    let numbered = if stipulation.has_half_move { side.other() } else { side };
    let score = Score::new(node, numbered, if stipulation.is_stalemate { "=" } else { "" });
    let mut lines = Vec::new();
    let (count, short) = match solutions {
        Solutions::Keys(keys) => {
            for (_, variation) in keys {
                let mut written = score.clone().variation(variation, true)?;
                written.action.push('!');
                lines.extend(written.lines());
            }
            (keys.len(), keys.iter().filter(|(key, _)| key.moves < stipulation.moves).count())
        }
        Solutions::Lines(all) => {
            for Line { actions, .. } in all {
                lines.push(score.clone().line(actions)?);
            }
            (all.len(), all.iter().filter(|line| line.is_short).count())
        }
    };
    let count = match count {
        0 => "no solution".into(),
        MAX_LINES => {
            format!("at least {} solutions, and no more are listed", roughly(count as f64))
        }
        _ => counted(count, "solution"),
    };
    let short = if short > 0 { format!(", {short} of them in fewer moves") } else { String::new() };
    lines.push(format!("{stipulation} has {count}{short}."));
    Ok(lines.join("\n"))
}

/// The result of perfect play in a sentence, and a best line.
pub fn exact(node: &Node, proof: &Proof) -> Result<String> {
    let result = match proof.winner.map(|side| node.rules().side_name(side)) {
        Some(side) if proof.moves == 0 => format!("{side} wins"),
        Some(side) => format!("{side} wins in {}", counted(proof.moves as usize, "move")),
        None => "the game is a draw".into(),
    };
    let (scores, positions) = (proof.scores, roughly(proof.positions as f64));
    let sentence =
        format!("With perfect play {result}: {scores}. The proof took {positions} positions.");
    let line = Score::new(node, Side::White, "").line(&proof.line)?;
    Ok(format!("{}\n{line}", paragraph(&sentence)).trim_end().into())
}

/// Whether White can force mate and how slowly, and the longest mate.
pub fn endgame(rules: &Rules, summary: &Summary) -> Result<String> {
    let army = |side| {
        let kinds: Vec<_> = summary.material.of_side(side).collect();
        let name = |alike: &[_]| {
            let name = rules.piece(alike[0]).map_or("piece", |piece| &piece.name);
            match alike.len() {
                1 => with_article(name),
                count => format!("{} {}", if count == 2 { "two" } else { "three" }, plural(name)),
            }
        };
        let names: Vec<String> = kinds.chunk_by(|one, next| one == next).map(name).collect();
        match &kinds[..] {
            &[king] if rules.royal_kinds().contains(king) => {
                format!("a bare {}", rules.piece(king).map_or("king", |piece| &piece.name))
            }
            _ => listed(&names, "and"),
        }
    };
    let (white, black) = (army(Side::White), army(Side::Black));
    let [won, lost] = [summary.won, summary.lost].map(|count| share(count, summary.positions));
    let (side, positions) = (rules.side_name(Side::White), roughly(summary.positions as f64));
    let lost = if summary.lost > 0 { format!(", and loses {lost}") } else { String::new() };
    let mut parts = vec![paragraph(&format!(
        "Against {black}, {white} {}. Of {positions} positions with {side} to move, {side} wins {won}{lost}.",
        ability(summary)
    ))];
    if let Some(longest) = &summary.longest {
        let (position, win) =
            (longest.node.position(), if summary.is_by_mate { "mate" } else { "win" });
        parts.push(format!("The longest {win}: {}\n{}", fen::write(position)?, board(position)));
        parts.push(Score::new(&longest.node, Side::White, "").line(&longest.line)?);
    }
    Ok(parts.join("\n\n"))
}

/// What there is to do in an endgame's longest win, and the lines of the prompt that set it up.
pub fn practice(summary: &Summary) -> Result<(String, [String; 2])> {
    let Some(longest) = &summary.longest else {
        let (material, ability) = (&summary.material, ability(summary));
        return Err(Fault::new(format!(
            "in {material} White {ability}, so there is nothing to practise"
        )));
    };
    let (moves, level) = (counted(longest.moves as usize, "move"), Player::LEVELS);
    let win = if summary.is_by_mate { "Mate" } else { "Win" };
    let task = format!("{win} in {moves}. The defence is perfect, and so is `hint {level}`.");
    Ok((
        task,
        [format!("fen {}", fen::write(longest.node.position())?), format!("play white {level}")],
    ))
}

/// For each of some kinds, a note on whether it can mate a bare king, if that is quickly told.
pub fn against_bare_king(rules: &Arc<Rules>, kinds: &[Kind]) -> Vec<(Kind, String)> {
    let note = |it: &Summary| format!("With its king, against a bare king, it {}.", ability(it));
    let summaries = in_pool(None, || Ok(endgame::against_bare_king(rules, kinds)));
    summaries.iter().flatten().map(|(kind, summary)| (*kind, note(summary))).collect()
}

/// As in `can force mate, in 17 moves at most`.
fn ability(summary: &Summary) -> String {
    let win = if summary.is_by_mate { "mate" } else { "a win" };
    let Some(longest) = &summary.longest else { return format!("cannot force {win}") };
    let moves = counted(longest.moves as usize, "move");
    match summary.won * 10 / summary.positions {
        0 => format!("cannot force {win} in general, and the rare exceptions take {moves} at most"),
        9.. => format!("can force {win}, in {moves} at most"),
        _ => format!("can force {win} only from some positions, in {moves} at most"),
    }
}

/// It is never rounded to all or none.
fn share(part: u64, whole: u64) -> String {
    match 100.0 * part as f64 / whole as f64 {
        _ if part == 0 => "none".into(),
        _ if part == whole => "all".into(),
        ..0.1 => "less than 0.1%".into(),
        percent => format!("{:.1}%", percent.min(99.9)),
    }
}

fn paragraph(text: &str) -> String {
    wrapped("", text.split(' '), 0, WIDTH)
}
