//! A position that is ready for a decision, with its legal actions or its outcome.

use std::sync::Arc;

use super::history::Entry;
use super::resolve::{Need, end_idle_links};
use crate::fault::Result;
use crate::kernel::effort;
use crate::kernel::referee::compile::Rules;
use crate::kernel::referee::movegen::{ActionList, Group, Position, Wanted};
use crate::kernel::referee::rules::Stage;
use crate::kernel::state::{Action, Details, Outcome};

/// The unit of play and of search. Playing an action gives a new node, and leaves this one as it is.
#[derive(Clone)]
pub struct Node {
    pub(super) position: Position,
    pub(super) list: ActionList,
    pub(super) outcome: Option<Outcome>,
    /// Whether counted endings are judged.
    pub(super) counts: bool,
    /// The position's key, where history is kept.
    pub(super) key: Option<u64>,
    /// The position in which an ending was reached, if a rule has set that ending aside.
    pub(super) ended_in: Option<Arc<Position>>,
    /// Its actions have yet to be [listed](Self::list_actions).
    pub(super) is_deferred: bool,
}

impl Node {
    /// The node of a position at which history begins.
    pub fn first(mut position: Position) -> Result<Self> {
        position.forget_history();
        position.keep_checkpoint();
        let list = ActionList::default();
        let (outcome, key, ended_in) = (None, None, None);
        Self { position, list, outcome, counts: true, key, ended_in, is_deferred: false }.resolved()
    }

    /// The node once the actions and the outcome of its position have been worked out afresh.
    pub fn resolved(mut self) -> Result<Self> {
        effort::reset();
        self.resolve(&self.rules().clone(), Need::All)?;
        self.list.expand();
        Ok(self)
    }

    /// A node with the same outcome that shows another position and other actions, as a view does.
    pub fn showing(&self, position: Position, list: ActionList) -> Self {
        Self { position, list, key: None, ended_in: None, ..*self }
    }

    /// Takes actions away. If none is left, the game is drawn.
    pub fn retain(&mut self, keep: impl Fn(Action) -> bool) {
        self.list.retain(keep);
        self.outcome = self.outcome.or(self.list.is_empty().then(|| self.position.drawn()));
    }

    /// The same node, in a game that goes on past counted endings, as perft does.
    pub fn without_counting(mut self) -> Self {
        self.counts = self.rules().always_counts();
        self.key = self.key.filter(|_| self.counts || self.rules().sorted.needs_history);
        self
    }

    /// The same node, with a history that costs less to copy.
    pub fn sealed(mut self) -> Self {
        self.position.history.seal();
        self
    }

    /// Becomes the node of a position that a program has set up, in the memory that it already has.
    pub fn set_up(&mut self, position: &Position) -> Result<()> {
        self.position.copy_state(position);
        self.position.effects.clear();
        effort::reset();
        self.resolve(&position.rules, Need::All).map(|()| self.list.expand())
    }

    /// Stays out of the history of the nodes that follow, for a search that merges transpositions.
    pub fn skip_history(&mut self) {
        self.key = None;
    }

    /// The same node, with a counted ending that it has reached set aside.
    pub fn played_on(mut self) -> Self {
        self.outcome = self.outcome.filter(|_| self.list.actions.is_empty());
        self
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The actions and the outcome stay as they are until it is [`resolved`](Self::resolved).
    pub fn position_mut(&mut self) -> &mut Position {
        &mut self.position
    }

    pub fn list(&self) -> &ActionList {
        &self.list
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.position.rules
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The legal actions. There is at least one until the game is over, and then none.
    pub fn actions(&self) -> &[Action] {
        if self.outcome.is_some() { &[] } else { &self.list.actions }
    }

    /// As [`actions`](Self::actions), but a counted ending does not stop them: for records and perft.
    pub fn playable(&self) -> &[Action] {
        &self.list.actions
    }

    /// See [`Position::key`].
    pub fn key(&self) -> u64 {
        self.key.unwrap_or_else(|| self.position.key())
    }

    pub fn details(&self, action: Action) -> Option<&Details> {
        self.list.details(self.rules(), action)
    }

    /// An ending that the last action reached and a rule set aside, with the position that it was
    /// reached in.
    pub fn set_aside(&self) -> Option<(Outcome, &Position)> {
        self.position.effects.set_aside.zip(self.ended_in.as_deref())
    }

    /// The node after one of its playable actions, or after the null move.
    pub fn after(&self, action: Action) -> Result<Self> {
        let mut next = self.showing(self.position.clone(), ActionList::default());
        self.play_into(action, &mut next).map(|()| next)
    }

    /// As [`after`](Self::after), in the memory of a node that is no longer needed.
    pub fn play_into(&self, action: Action, next: &mut Self) -> Result<()> {
        next.follow(self, action, self.counts, Need::All).map(|()| next.list.expand())
    }

    /// As [`play_into`](Self::play_into), but `next` has no actions until they are
    /// [listed](Self::list_actions). Until then it may also lack an outcome that is for want of one.
    #[inline]
    pub fn play_lazily(&self, action: Action, next: &mut Self) -> Result<()> {
        next.follow(self, action, self.counts, Need::Lazy)
    }

    /// As [`play_lazily`](Self::play_lazily), [without counting](Self::without_counting). Until its
    /// actions are listed, `next` may also keep a fleeting link that none of them uses.
    #[inline]
    pub fn play_uncounted(&self, action: Action, next: &mut Self) -> Result<()> {
        next.follow(self, action, self.rules().always_counts(), Need::Lazy)
    }

    /// The number of playable actions after an action. They are not spelt out, so `spare` is left unfit for use.
    #[inline]
    pub fn count_after(&self, action: Action, spare: &mut Self) -> Result<usize> {
        spare.follow(self, action, self.counts, Need::Count).map(|()| spare.list.len())
    }

    /// Finishes a node that was played lazily.
    pub fn list_actions(&mut self, rules: &Rules) -> Result<()> {
        self.list_groups(rules).map(|()| self.list.expand())
    }

    /// The playable actions in groups, for a search that will spell out only a few.
    pub fn groups(&self) -> &[Group] {
        &self.list.groups
    }

    /// As [`list_groups`](Self::list_groups), but it may leave out actions that neither capture nor
    /// change a piece, and it finds no outcome.
    #[inline]
    pub fn list_captures(&mut self) -> Result<()> {
        if self.is_deferred {
            effort::reset();
            self.list.clear();
            self.position.generate(&mut self.list, Wanted::Captures)?;
        }
        Ok(())
    }

    /// As [`list_actions`](Self::list_actions), but for [`groups`](Self::groups) alone.
    #[inline]
    pub fn list_groups(&mut self, rules: &Rules) -> Result<()> {
        if std::mem::take(&mut self.is_deferred) {
            effort::reset();
            self.list.clear();
            self.position.generate(&mut self.list, Wanted::All)?;
            if self.list.is_empty() {
                self.key = None;
                self.judge_actions(rules, rules.phase(self.position.flow.phase), Need::All)?;
            } else if self.position.has_fleeting_links() {
                end_idle_links(&mut self.position, &self.list);
                self.key = Some(self.position.key());
            }
        }
        Ok(())
    }

    /// Becomes the node after an action.
    #[inline(never)]
    fn follow(&mut self, parent: &Self, action: Action, counts: bool, need: Need) -> Result<()> {
        let rules = &*parent.position.rules;
        self.position.copy_state(&parent.position);
        (self.counts, self.ended_in) = (counts, None);
        effort::reset();
        if let Some(key) = parent.key {
            self.position.history.push(Entry { key, placement: parent.position.placement, action });
        }
        self.position.make(rules, action, parent.details(action), Stage::After)?;
        self.position.count_action(rules)?;
        if self.try_to_resolve(rules, need)? { Ok(()) } else { self.resolve(rules, need) }
    }
}
