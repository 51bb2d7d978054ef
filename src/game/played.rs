//! A game: its start, and the actions that have been played from there.

use crate::kernel::{Action, Node, Result};

#[derive(Clone)]
pub struct Game {
    actions: Vec<Action>,
    /// The node at every `SPACING`th ply, from the start. Those between are played again.
    milestones: Vec<Node>,
    /// The nodes just before the present one, as far as an undo has played them again. The next undo
    /// is then spared that work.
    replayed: Vec<Node>,
    now: Node,
}

const SPACING: usize = 32;

impl Game {
    pub fn new(start: Node) -> Self {
        Self {
            actions: Vec::new(),
            milestones: vec![start.clone()],
            replayed: Vec::new(),
            now: start,
        }
    }

    pub fn start(&self) -> &Node {
        &self.milestones[0]
    }

    pub fn now(&self) -> &Node {
        &self.now
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// Plays one of the present node's playable actions. A failure changes nothing.
    pub fn play(&mut self, action: Action) -> Result<()> {
        self.now = self.now.play(action)?;
        self.actions.push(action);
        self.replayed.clear();
        if self.actions.len().is_multiple_of(SPACING) {
            self.milestones.push(self.now.clone());
        }
        Ok(())
    }

    /// The node after the first `plies` actions.
    pub fn node_at(&self, plies: usize) -> Result<Node> {
        let plies = plies.min(self.actions.len());
        let rest = &self.actions[plies - plies % SPACING..plies];
        rest.iter()
            .try_fold(self.milestones[plies / SPACING].clone(), |node, &action| node.play(action))
    }

    /// Takes back the last action, and gives it.
    pub fn undo(&mut self) -> Result<Option<Action>> {
        let Some(plies) = self.actions.len().checked_sub(1) else { return Ok(None) };
        self.now = match self.replayed.pop() {
            Some(node) => node,
            None => {
                let (mut node, mut passed) = (self.milestones[plies / SPACING].clone(), Vec::new());
                for &action in &self.actions[plies - plies % SPACING..plies] {
                    let next = node.play(action)?;
                    passed.push(std::mem::replace(&mut node, next));
                }
                self.replayed = passed;
                node
            }
        };
        self.milestones.truncate(plies / SPACING + 1);
        Ok(self.actions.pop())
    }

    pub fn ids(&self) -> Result<Vec<String>> {
        let mut ids = Vec::new();
        self.replay(|before, action, _| {
            ids.push(before.id(action));
            Ok(())
        })?;
        Ok(ids)
    }

    /// Visits each action with the nodes before and after it.
    pub fn replay(&self, mut visit: impl FnMut(&Node, Action, &Node) -> Result<()>) -> Result<()> {
        let mut node = self.start().clone();
        for &action in &self.actions {
            let next = node.play(action)?;
            visit(&node, action, &next)?;
            node = next;
        }
        Ok(())
    }
}
