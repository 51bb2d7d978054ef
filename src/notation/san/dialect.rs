//! Lists of actions as other programs write them.

use super::Error;
use super::pattern::tidy;
use super::read::{candidates, read, read_as};
use crate::game::NULL_MOVE;
use crate::kernel::{Action, Fault, Node};
use crate::notation::declared::{self, Translator};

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
