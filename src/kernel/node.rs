//! A position that is ready for a decision, with its legal actions or its outcome.

use std::sync::Arc;

use super::action::{Action, Menu};
use super::action_rule::Mover;
use super::board::Coord;
use super::context::Context;
use super::effort;
use super::fault::{Fault, Result};
use super::flow::{MAX_DETOURS, Turn, never_settles};
use super::history::{Entry, History};
use super::null_move::NULL_MOVE;
use super::outcome::Outcome;
use super::piece::{Piece, Side};
use super::position::Position;
use super::reference::Refusal;
use super::rule::Stage;
use super::rules::{Judgement, Rules};
use super::squares::Squares;

#[derive(Clone)]
pub struct Node {
    position: Position,
    menu: Menu,
    outcome: Option<Outcome>,
    /// Whether counted endings are judged.
    counts: bool,
    /// The position's key, where history is kept.
    key: Option<u64>,
}

impl Node {
    /// The start of a game.
    pub fn start(rules: &Arc<Rules>, seed: u64) -> Result<Self> {
        effort::rest();
        let board = *rules.board();
        let mut position = Position::empty(rules, board);
        for side in Side::ALL {
            for (row, kinds) in (0..).zip(&rules.armies[side.index()].rows) {
                let rank = if side == Side::White { row } else { board.ranks() - 1 - row };
                for (file, kind) in
                    (0..).zip(kinds).filter_map(|(file, kind)| Some((file, (*kind)?)))
                {
                    let at = Coord { file, rank, layer: 0 };
                    if !position.is_open(board.locate(at)?) {
                        return Err(Fault::new(format!("both armies have a piece on {at}"))
                            .at(rules.armies[1].place.clone()));
                    }
                    position.put(board.locate(at)?, Piece::new(Some(side), kind))?;
                }
            }
        }
        (position.effects.chance, position.effects.next) = (Some(seed), Some((Side::White, None)));
        position.run(rules, Stage::Setup, Side::White)?;
        Side::ALL.into_iter().try_for_each(|side| position.run(rules, Stage::Ready, side))?;
        let (next, fired) = (position.effects.next, std::mem::take(&mut position.effects.fired));
        position.effects.clear();
        (position.effects.next, position.effects.fired) = (next, fired);
        Self::settled(position)
    }

    /// A position that was read or set up by hand. It has no history. Where the rules say that a
    /// royal piece cannot have been left in check, no action captures it.
    pub fn new(mut position: Position) -> Result<Self> {
        let next = position.effects.next;
        position.effects.clear();
        position.effects.next = next;
        let mut node = Self::settled(position)?;
        let spared = node.position.royals_left_in_check()?;
        if !spared.is_empty() && !node.menu.actions.is_empty() {
            node.menu.actions.retain(|action| !spared.contains(&action.victim));
            let stuck = node.menu.actions.is_empty();
            node.outcome = node.outcome.or(stuck.then_some(Outcome { winner: None, rule: None }));
        }
        Ok(node)
    }

    fn settled(mut position: Position) -> Result<Self> {
        let rules = position.rules.clone();
        (position.history, position.checkpoint) = (History::default(), None);
        position.keep_checkpoint();
        effort::rest();
        let mut node =
            Self { position, menu: Menu::default(), outcome: None, counts: true, key: None };
        node.settle(&rules)?;
        Ok(node)
    }

    /// The same node, in a game that goes on past counted endings, as perft does.
    pub fn without_counting(mut self) -> Self {
        self.counts = !self.rules().triggers(Stage::Outcome).is_empty();
        self
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.position.rules
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Who decides next, unless the game is over.
    pub fn turn(&self) -> Option<Turn> {
        self.outcome.is_none().then(|| self.position.turn())
    }

    /// The legal actions. There is at least one until the game is over, and then none.
    pub fn actions(&self) -> &[Action] {
        if self.outcome.is_some() { &[] } else { &self.menu.actions }
    }

    /// As [`actions`](Self::actions), but a counted ending does not stop them: for records and perft.
    pub fn playable(&self) -> &[Action] {
        &self.menu.actions
    }

    /// See [`Position::key`].
    pub fn key(&self) -> u64 {
        self.key.unwrap_or_else(|| self.position.key())
    }

    /// The text of an action's choice.
    pub fn choice(&self, action: Action) -> Option<Arc<str>> {
        self.position.choice_among(&self.menu.choices, action)
    }

    /// The action's id: unique in this position, and the same in every release.
    pub fn id(&self, action: Action) -> String {
        self.menu.id(&self.position, action).to_string()
    }

    /// What follows the squares in an action's id, without the colons.
    pub fn tags(&self, action: Action) -> Vec<String> {
        self.menu.id(&self.position, action).tags
    }

    /// The squares of all the pieces that an action captures.
    pub fn victims(&self, action: Action) -> Result<Squares> {
        Context::new(&self.position, action.side).considering(action).victims()
    }

    /// An ending that the last action reached and a rule set aside, with the position that it was
    /// reached in.
    pub fn set_aside(&self) -> Option<(Outcome, &Position)> {
        let effects = &self.position.effects;
        effects.set_aside.zip(effects.ended_in.as_deref())
    }

    pub fn sorted_ids(&self, actions: &[Action]) -> Vec<String> {
        let mut ids: Vec<String> = actions.iter().map(|&action| self.id(action)).collect();
        ids.sort();
        ids
    }

    /// The playable action with this id. One that carries an amount is listed with 1, and takes any.
    pub fn find(&self, id: &str) -> Option<Action> {
        let amount = id
            .split(':')
            .filter_map(|part| part.parse::<u16>().ok())
            .next_back()
            .filter(|&amount| amount > 0);
        let with_amount = |&action: &Action| match self.position.amount(action).and(amount) {
            Some(amount) => action.with_argument(amount),
            None => action,
        };
        let found = self.playable().iter().map(with_amount).find(|&action| self.id(action) == id);
        found.or_else(|| (id == NULL_MOVE).then(|| self.null_move())?)
    }

    /// The null move, which records may hold although it is never among the playable actions.
    fn null_move(&self) -> Option<Action> {
        let is_safe = self.position.in_check(self.position.flow.side) == Ok(false);
        self.position.null_move().filter(|_| is_safe && !self.playable().is_empty())
    }

    /// Whether an action is the passing of time, which either player may ask for.
    pub fn is_clock(&self, action: Action) -> bool {
        self.rules().action_rule(action).mover == Mover::Clock
    }

    /// The actions that rules offer here and that are not legal, each with the rule that refuses it.
    pub fn refusals(&self) -> Result<Vec<Refusal>> {
        Ok(self.position.generate_plainly()?.1)
    }

    /// The ids of the playable actions, sorted, as found without tables or short cuts.
    #[cfg(test)]
    pub fn reference_ids(&self) -> Result<Vec<String>> {
        let (menu, _) = self.position.generate_plainly()?;
        let id = |&action| menu.id(&self.position, action).to_string();
        let mut ids: Vec<String> =
            menu.actions.iter().filter(|_| !self.menu.actions.is_empty()).map(id).collect();
        ids.sort();
        Ok(ids)
    }

    /// The node after one of its playable actions.
    pub fn play(&self, action: Action) -> Result<Self> {
        let mut next = Self { position: self.position.clone(), menu: Menu::default(), ..*self };
        next.advance(self, action)?;
        Ok(next)
    }

    /// As [`play`](Self::play), in the memory of a node that is no longer needed.
    pub fn play_into(&self, action: Action, next: &mut Self) -> Result<()> {
        next.position.copy_state(&self.position);
        next.counts = self.counts;
        next.advance(self, action)
    }

    #[inline]
    fn advance(&mut self, parent: &Self, action: Action) -> Result<()> {
        let rules = &*parent.position.rules;
        effort::rest();
        if let Some(key) = parent.key {
            self.position.history.push(Entry { key, placement: self.position.placement, action });
        }
        self.position.perform(rules, action, parent.choice(action), Stage::After)?;
        self.position.count_action(rules)?;
        self.settle(rules)
    }

    fn settle(&mut self, rules: &Rules) -> Result<()> {
        for _ in 0..MAX_DETOURS {
            if self.try_to_settle(rules)? {
                return Ok(());
            }
        }
        Err(never_settles())
    }

    /// Gives `false` if play has passed on, so that all has to be judged again.
    #[inline]
    fn try_to_settle(&mut self, rules: &Rules) -> Result<bool> {
        let (position, book) = (&mut self.position, &rules.book);
        self.menu.clear();
        (self.outcome, self.key) = (position.flow.outcome, None);
        if self.outcome.is_some() {
            return Ok(true);
        }
        position.prepare(rules)?;
        let (interlude, optional) = (position.phase().is_interlude(), position.phase().optional);
        if !interlude
            && let Some((outcome, by)) = position.judge(rules, &book.endings.early, None)?
        {
            return self.conclude(rules, outcome, Some(by));
        }
        if position.cut_short(rules, &book.cuts.early, None)? {
            return Ok(false);
        }
        position.generate(&mut self.menu)?;
        let actions = &self.menu.actions;
        if actions.is_empty() && (interlude || optional) {
            return position.end_phase(rules).map(|()| false);
        }
        if position.cut_short(rules, &book.cuts.late, Some(actions))? {
            return Ok(false);
        }
        if !interlude
            && let Some((outcome, by)) =
                position.judge(rules, &book.endings.late, Some(&self.menu))?
        {
            return self.conclude(rules, outcome, Some(by));
        }
        if actions.is_empty() {
            return self.conclude(rules, Outcome { winner: None, rule: None }, None);
        }
        position.drop_idle_links(actions)?;
        if std::mem::take(&mut position.effects.wants_checkpoint) {
            (position.history, position.checkpoint) = (History::default(), None);
            position.checkpoint = Some(Arc::new(position.clone()));
        }
        if self.counts || book.needs_history {
            self.key = Some(position.key());
        }
        if self.counts
            && !interlude
            && let Some((outcome, by)) = position.judge(rules, &book.counted, Some(&self.menu))?
        {
            return self.conclude(rules, outcome, Some(by));
        }
        Ok(true)
    }

    /// Ends the game, unless a trigger has it go on.
    #[cold]
    fn conclude(
        &mut self,
        rules: &Rules,
        outcome: Outcome,
        by: Option<&Judgement>,
    ) -> Result<bool> {
        let position = &mut self.position;
        position.effects.fired.extend(outcome.rule);
        position.effects.outcome = Some(outcome);
        let fired = position.effects.fired.len();
        let may_go_on = !rules.triggers(Stage::Outcome).is_empty();
        let reached = may_go_on.then(|| Arc::new(position.clone()));
        position.run(rules, Stage::Outcome, outcome.winner.unwrap_or(position.flow.side))?;
        self.outcome = position.effects.outcome.take();
        if self.outcome.is_none() {
            position.effects.ended_in = reached;
        }
        let intercepted = position.effects.fired.len() > fired;
        if self.outcome.is_some() && (intercepted || !by.is_some_and(|by| by.ending.counted)) {
            self.menu.clear();
            self.key = None;
            position.links.retain(|link| !link.kind.fleeting);
            if intercepted || by.is_some_and(|by| by.reads_action) {
                position.flow.outcome = self.outcome;
            }
        }
        Ok(self.outcome.is_some())
    }
}
