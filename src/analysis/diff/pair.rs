//! One game under two sets of rules.

use crate::analysis::playout::Start;
use crate::kernel::{Action, Node, Result};

#[derive(Clone)]
pub struct Pair {
    pub nodes: [Node; 2],
    /// Each node's actions, in order of id.
    action_lists: [Vec<(String, Action)>; 2],
}

impl Pair {
    pub fn start([a, b]: [Start; 2], seed: u64) -> Result<Self> {
        Ok(Self::new([a(seed)?, b(seed)?]))
    }

    fn new(nodes: [Node; 2]) -> Self {
        Self { action_lists: nodes.each_ref().map(action_list), nodes }
    }

    /// Whether the actions, the turn or the result differ.
    pub fn differs(&self) -> bool {
        let [a, b] = self.action_lists.each_ref().map(|list| list.iter().map(|(id, _)| id));
        let [state_a, state_b] =
            self.nodes.each_ref().map(|node| (node.turn(), node.outcome().map(|it| it.scores)));
        state_a != state_b || a.ne(b)
    }

    /// Each id with its action under both rules, where the two do not differ.
    pub fn shared(&self) -> impl Iterator<Item = (&str, [Action; 2])> {
        self.action_lists[0]
            .iter()
            .zip(&self.action_lists[1])
            .map(|((id, a), (_, b))| (id.as_str(), [*a, *b]))
    }

    pub fn play(&self, [a, b]: [Action; 2]) -> Result<Self> {
        Ok(Self::new([self.nodes[0].play(a)?, self.nodes[1].play(b)?]))
    }

    pub fn find(&self, id: &str) -> Option<[Action; 2]> {
        self.shared().find(|&(known, _)| known == id).map(|(_, actions)| actions)
    }
}

fn action_list(node: &Node) -> Vec<(String, Action)> {
    let mut list: Vec<_> = node.actions().iter().map(|&action| (node.id(action), action)).collect();
    list.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    list
}

pub fn ids(node: &Node) -> Vec<String> {
    action_list(node).into_iter().map(|(id, _)| id).collect()
}

pub fn has_same_pieces(nodes: &[Node; 2]) -> bool {
    let [a, b] = nodes.each_ref().map(|node| {
        let position = node.position();
        position.pieces().map(|(square, side, kind)| (position.board().coord(square), side, kind))
    });
    a.eq(b)
}
