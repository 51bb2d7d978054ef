//! Fairy-Stockfish's SAN, in which an action is not always told by its own word.
//!
//! It does not say which piece moves if the move gates, as in `Rd1/E`, or if the rest of the turn
//! tells, as the arrow of `Qf3,g4` may. Nor does it say which piece is dropped, if two have the
//! same face, as with `G@c3` in Kyoto shogi.

use super::pattern::{tidy, without_signs};
use super::read::{candidates, translation};
use super::{Dialect, Error};
use crate::kernel::{Action, Fault, Node};
use crate::notation::uci::goes_on;

/// How many ways to read a record are followed at once.
const MOST_LINES: usize = 64;

/// The action that another program's moves begin with.
pub struct Reading {
    pub action: Action,
    /// How many words it takes.
    pub words: usize,
    /// A warning if the whole record fits another action just as well.
    pub doubt: Option<Fault>,
}

impl Dialect {
    pub fn read_first(&self, node: &Node, words: &[String]) -> Result<Reading, Error> {
        let (action, doubt) = match self.read_word(node, &words[0]) {
            Ok(action) => (action, None),
            Err(error) => match self.settle(node, words)[..] {
                [] => return Err(error),
                [action] => (action, None),
                [action, other, ..] => {
                    let [taken, other] = [action, other].map(|it| node.id(it));
                    let cause = format!(
                        "`{}` could be `{taken}` or `{other}`, and no later move tells which",
                        words[0]
                    );
                    let help = format!("it is read as the first; for the other, write `:{other}`");
                    (action, Some(Fault::new(cause).with_help(help)))
                }
            },
        };
        // The wall that a piece leaves behind is written as a word, as in `Nc2,d4`.
        let is_trail = |from| {
            let origin = node.position().board().label(from).to_string();
            words.get(1).is_some_and(|next| without_signs(next) == origin)
                && node.play(action).is_ok_and(|after| after.position().is_hole(from))
        };
        Ok(Reading { action, words: 1 + usize::from(action.from().is_some_and(is_trail)), doubt })
    }

    /// `R@b1+` is a drop with check if it can be, and only otherwise the id of a drop of `+R`.
    fn read_word(&self, node: &Node, word: &str) -> Result<Action, Error> {
        let gives_check = |action: &Action| {
            let after = node.play(*action);
            after.and_then(|it| it.position().gives_check(action.side())) == Ok(true)
        };
        let unsigned = word.strip_suffix('+').filter(|it| it.contains('@'));
        let check = unsigned.and_then(|it| self.read(node, it).ok()).filter(gives_check);
        check.map_or_else(|| self.read(node, word), Ok)
    }

    /// Of the actions that the first word leaves open, those after which the most can be played.
    fn settle(&self, node: &Node, words: &[String]) -> Vec<Action> {
        let mut lines = self.readings(node, &words[0]);
        for word in &words[1..] {
            if lines.len() > MOST_LINES || lines.iter().all(|line| line.0 == lines[0].0) {
                break;
            }
            let go_on = |&(first, ref node): &(Action, Node)| {
                self.readings(node, word).into_iter().map(move |(_, next)| (first, next))
            };
            let mut longer: Vec<_> = lines.iter().flat_map(go_on).collect();
            if longer.is_empty() {
                break;
            }
            longer.sort_by_key(|(_, node)| node.key());
            longer.dedup_by_key(|(_, node)| node.key());
            lines = longer;
        }
        let mut actions: Vec<Action> = lines.into_iter().map(|(first, _)| first).collect();
        actions.sort_by_cached_key(|&action| node.id(action));
        actions.dedup();
        actions
    }

    /// Each action that a word may mean, with the node after it. One that is merely careless, such
    /// as `Nd2` for `Nbd2`, means none.
    fn readings(&self, node: &Node, word: &str) -> Vec<(Action, Node)> {
        let play = |action| Some((action, node.play(action).ok()?));
        let is_left_open = |&(action, ref next): &(Action, Node)| {
            action.is_drop()
                || node.rules().variation_tag(action).is_some()
                || goes_on(action, next)
        };
        match self.read_word(node, word) {
            Ok(action) => Vec::from_iter(play(action)),
            Err(Error::Ambiguous(_)) => {
                let tidied = tidy(word);
                let usual = translation(node, &tidied).ok().flatten().unwrap_or(tidied);
                let open =
                    candidates(node, &usual).into_iter().map(|it| play(it).filter(is_left_open));
                open.collect::<Option<_>>().unwrap_or_default()
            }
            Err(_) => Vec::new(),
        }
    }
}
