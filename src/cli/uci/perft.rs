//! `go perft`, which counts whole moves where `heterodox perft` counts actions.

use crate::analysis::perft::{perft, prepared};
use crate::cli::output;
use crate::kernel::{Body, Node, Result};
use crate::notation::uci::Dialect;

/// Sends the count for each first move, and gives their sum.
pub fn divide(dialect: Dialect, node: &Node, depth: u8) -> Result<u64> {
    let (mut lines, mut sum) = (String::new(), 0);
    dialect.each_move(&prepared(node, depth.into())?, &mut |text, next| {
        let nodes = count(dialect, &next, depth.saturating_sub(1))?;
        lines += &format!("{text}: {nodes}\n");
        sum += nodes;
        Ok(())
    })?;
    output::raw(&format!("{}\n", crate::view::fault::printable(&lines)));
    Ok(sum)
}

fn count(dialect: Dialect, node: &Node, depth: u8) -> Result<u64> {
    let has_extra_actions =
        node.rules().iter().any(|(_, rule)| matches!(rule.body, Body::Extra(_)));
    if depth == 0 || node.rules().phases().len() == 1 && !has_extra_actions {
        return perft(node, depth.into());
    }
    let mut sum = 0;
    dialect.each_move(node, &mut |_, next| {
        count(dialect, &next, depth - 1).map(|nodes| sum += nodes)
    })?;
    Ok(sum)
}
