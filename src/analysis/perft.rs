//! Counts the sequences of actions of a given length.

use super::solve::Identity;
use crate::host::thread::parallel::*;
use crate::kernel::{Fault, Node, Result};
use crate::script::interrupt;

const MAX_DEPTH: u32 = 1000;
/// A subtree at least this deep is worth sharing among threads.
const SHARED_DEPTH: u32 = 4;
/// So many subtrees keep all threads busy.
const SHARES: usize = 2000;

/// Counted draws are ignored, as they are in published counts.
pub fn perft(node: &Node, depth: u32) -> Result<u64> {
    check_depth(depth)?;
    share(&prepared(node, depth)?, depth, SHARES)
}

/// The count for each first action, by id.
pub fn divide(node: &Node, depth: u32) -> Result<Vec<(String, u64)>> {
    check_depth(depth)?;
    let node = prepared(node, depth)?;
    let actions = if depth == 0 { &[] } else { node.playable() };
    let counts = actions.par_iter().map(|&action| {
        Ok((node.id(action), share(&node.play(action)?, depth - 1, SHARES / actions.len())?))
    });
    let mut counts = counts.collect::<Result<Vec<_>>>()?;
    counts.sort();
    Ok(counts)
}

/// The node in a game that goes on past counted endings. For a deep count, its rules also leave out the
/// triggers that only keep count for those endings, such as of the checks in a row.
pub fn prepared(node: &Node, depth: u32) -> Result<Node> {
    let (mut node, rules) = (node.clone().without_counting(), node.rules());
    let identity = (depth >= SHARED_DEPTH).then(|| Identity::new(rules, rules.always_counts()));
    if let Some(identity) = identity.filter(|it| rules.iter().any(|(_, rule)| it.only_counts(rule)))
    {
        let fewer = rules.without(|rule| identity.only_counts(rule))?;
        *node.position_mut() = node.position().clone().under(&fewer);
    }
    Ok(node)
}

fn check_depth(depth: u32) -> Result<()> {
    if depth > MAX_DEPTH {
        return Err(Fault::new(format!("perft goes to a depth of {MAX_DEPTH} at most")));
    }
    Ok(())
}

fn share(node: &Node, depth: u32, shares: usize) -> Result<u64> {
    interrupt::check()?;
    if depth < SHARED_DEPTH || shares == 0 {
        return count(node, depth, &mut vec![node.clone(); depth.saturating_sub(1) as usize]);
    }
    node.playable()
        .par_iter()
        .map(|&action| share(&node.play(action)?, depth - 1, shares / node.playable().len()))
        .try_reduce(|| 0, |a, b| Ok(a + b))
}

/// `spare` has a node to play into for each ply but the last, whose actions are only counted.
fn count(node: &Node, depth: u32, spare: &mut [Node]) -> Result<u64> {
    let Some((next, spare)) = spare.split_first_mut() else {
        return Ok(if depth == 0 { 1 } else { node.playable().len() as u64 });
    };
    interrupt::check()?;
    node.playable().iter().try_fold(0, |total, &action| {
        if spare.is_empty() {
            return Ok(total + node.count_after(action, next)? as u64);
        }
        node.play_into(action, next)?;
        Ok(total + count(next, depth - 1, spare)?)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::dice::Dice;
    use crate::script::{Spec, Variant, catalog};

    #[test]
    fn in_every_game_the_rules_that_are_left_out_change_no_count() {
        for about in catalog::list(catalog::Kind::Variant) {
            let rules = Variant::load(&about.name.parse().unwrap()).unwrap().rules;
            let (start, mut dice) = (Node::start(&rules, 0).unwrap(), Dice::new(2, 0));
            let mut nodes = [prepared(&start, SHARED_DEPTH).unwrap(), start.without_counting()];
            for _ in 0..60 {
                assert_eq!(nodes[0].playable(), nodes[1].playable(), "in {}", about.name);
                let Some(action) = dice.pick(nodes[0].playable()) else { break };
                nodes = nodes.map(|node| node.play(action).unwrap());
            }
        }
    }

    #[test]
    fn a_counter_that_a_rule_reads_is_kept() {
        let source = r#"game.extend("chess"); game.forbid("restless", variable("quiet") >= 2 & !moving("P"));"#;
        let rules = Variant::load(&Spec::from_source("restless.rhai", source)).unwrap().rules;
        let start = Node::start(&rules, 0).unwrap();
        let slowly = count(&start.clone().without_counting(), 4, &mut vec![start.clone(); 3]);
        assert!(perft(&start, 4) == slowly && slowly != Ok(197_281));
    }
}
