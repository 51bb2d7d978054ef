//! Lists of actions as other programs write them.

use super::Error;
use super::pattern::{tidy, without_signs};
use super::read::{candidates, read, read_as};
use crate::kernel::{Action, Fault, NULL_MOVE, Node};
use crate::notation::declared::{self, Translator};
use crate::notation::uci::goes_on;

/// How PGN writers, ChessBase, UCI and XBoard spell the null move.
const NULL_MOVES: [&str; 6] = [NULL_MOVE, "Z0", "0000", "@@@@", "null", "pass"];

/// The notation of a record or a list of actions.
///
/// In some notations an action looks like a different action in the usual one, as when ranks count
/// from 0. So the notation is chosen once for the whole list.
#[derive(Clone, Default)]
pub struct Dialect(Option<(String, Translator)>);

impl Dialect {
    fn all(node: &Node) -> impl Iterator<Item = Self> {
        let ambiguous = declared::foreign(node.rules()).filter(|(_, it)| it.ambiguous);
        ambiguous.filter_map(|(name, it)| Some(Self(Some((name.into(), it.action.clone()?)))))
    }

    /// The game's notation of this name.
    pub fn named(node: &Node, name: &str) -> Option<Self> {
        Self::all(node).find(|it| it.name().is_some_and(|own| own.eq_ignore_ascii_case(name)))
    }

    /// The usual notation, unless more of the list can be played in another.
    pub fn guess(start: &Node, texts: &[impl AsRef<str>]) -> Self {
        let mut others = Self::all(start).peekable();
        if others.peek().is_none() {
            return Self::default();
        }
        let usual = Self::default().reach(start, texts);
        let others = others.take_while(|_| usual < texts.len());
        let reaches = others.map(|other| (other.reach(start, texts), other));
        let best = reaches.filter(|(reach, _)| *reach > usual).max_by_key(|(reach, _)| *reach);
        best.map(|(_, dialect)| dialect).unwrap_or_default()
    }

    /// How many of the actions can be played.
    fn reach(&self, start: &Node, texts: &[impl AsRef<str>]) -> usize {
        let play = |node: &mut Node, text: &_| {
            *node = node.play(self.read(node, AsRef::as_ref(text)).ok()?).ok()?;
            Some(())
        };
        texts.iter().scan(start.clone().without_counting(), play).count()
    }

    fn name(&self) -> Option<&str> {
        self.0.as_ref().map(|(name, _)| name.as_str())
    }

    /// What to tell someone whose list was guessed to be in another notation than the usual one.
    pub fn warning(&self) -> Option<Fault> {
        let name = self.name()?;
        Some(Fault::new(format!(
            "the actions are not legal as they stand, so they are read as {name}"
        )))
    }

    /// As [`read`], in this notation, and with null moves. After a colon comes an exact id.
    pub fn read(&self, node: &Node, text: &str) -> Result<Action, Error> {
        if let Some(action) = text.strip_prefix(':').and_then(|id| node.find(id)) {
            return Ok(action);
        }
        let action = match &self.0 {
            None => read(node, text),
            Some((_, translator)) => {
                let usual = translator(node.position(), &tidy(text)).map_err(Error::Invalid)?;
                read_as(node, text, usual.as_deref().unwrap_or(text))
            }
        };
        // A null move is saved as its id, so no action of the game may answer to that.
        let is_null = action.is_err()
            && NULL_MOVES.iter().any(|it| it.eq_ignore_ascii_case(text))
            && candidates(node, NULL_MOVE).is_empty();
        if !is_null {
            return action;
        }
        let cause = "a null move needs a side that is to move and is not in check";
        node.find(NULL_MOVE).ok_or_else(|| {
            Error::Illegal(Fault::new(format!("`{text}` cannot be played here")).with_note(cause))
        })
    }

    /// The action that a list begins with, and how many of its words that takes.
    pub fn read_first(&self, node: &Node, words: &[String]) -> Result<(Action, usize), Error> {
        let action =
            self.read(node, &words[0]).or_else(|error| self.settle(node, words).ok_or(error))?;
        // Fairy-Stockfish writes the wall that a piece leaves behind as a word, as in `Nc2,d4`.
        let is_trail = |from| {
            let origin = node.position().board().label(from).to_string();
            words.get(1).is_some_and(|next| without_signs(next) == origin)
                && node.play(action).is_ok_and(|after| after.position().is_hole(from))
        };
        Ok((action, 1 + usize::from(action.from().is_some_and(is_trail))))
    }

    /// Of the actions that the first word leaves open, the one after which the rest can be played.
    fn settle(&self, node: &Node, words: &[String]) -> Option<Action> {
        const MOST_LINES: usize = 32;
        let mut lines = self.readings(node, &words[0]);
        for word in &words[1..] {
            if lines.len() > MOST_LINES || lines.iter().all(|line| line.0 == lines[0].0) {
                break;
            }
            let go_on = |&(first, ref node): &(Action, Node)| {
                self.readings(node, word).into_iter().map(move |(_, next)| (first, next))
            };
            lines = lines.iter().flat_map(go_on).collect();
            lines.sort_by_key(|(_, node)| node.key());
            lines.dedup_by_key(|(_, node)| node.key());
        }
        let (first, _) = *lines.first()?;
        lines.iter().all(|line| line.0 == first).then_some(first)
    }

    /// Each action that a word may mean, with the node after it. Fairy-Stockfish's SAN leaves two
    /// things open: which piece moves, if the rest of the turn tells, as the arrow of `Qf3,g4` may;
    /// and which piece is dropped, as the gold of `G@c3` is the back of two in Kyoto shogi.
    fn readings(&self, node: &Node, word: &str) -> Vec<(Action, Node)> {
        let play = |action| Some((action, node.play(action).ok()?));
        match self.read(node, word) {
            Ok(action) => Vec::from_iter(play(action)),
            Err(Error::Ambiguous(_)) => {
                let open = candidates(node, &tidy(word)).into_iter().map(|action| {
                    play(action).filter(|(_, next)| action.is_drop() || goes_on(action, next))
                });
                open.collect::<Option<_>>().unwrap_or_default()
            }
            Err(_) => Vec::new(),
        }
    }

    /// A hint for an action that is not legal, but would be in another notation.
    pub(super) fn hint(node: &Node, text: &str) -> Option<String> {
        Self::all(node).find_map(|Self(dialect)| {
            let (name, translator) = dialect?;
            let usual = translator(node.position(), text).ok()??;
            let [action] = candidates(node, &usual)[..] else { return None };
            Some(format!("if that is {name}, write `{}`", super::write::unsigned(node, action)))
        })
    }
}
