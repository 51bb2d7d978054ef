//! Counts the sequences of actions of a given length.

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
    share(&node.clone().without_counting(), depth, SHARES)
}

/// The count for each first action, by id.
pub fn divide(node: &Node, depth: u32) -> Result<Vec<(String, u64)>> {
    check_depth(depth)?;
    let node = node.clone().without_counting();
    let actions = if depth == 0 { &[] } else { node.playable() };
    let counts = actions.par_iter().map(|&action| {
        Ok((node.id(action), share(&node.play(action)?, depth - 1, SHARES / actions.len())?))
    });
    let mut counts = counts.collect::<Result<Vec<_>>>()?;
    counts.sort();
    Ok(counts)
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
