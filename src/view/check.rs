//! What `check` has done, in a line or two.

use super::text::{counted, inline};
use crate::analysis::check::Report;

/// `check` gives a game up after so many actions.
pub const LENGTH: usize = 1000;

pub fn summary(name: &str, report: &Report) -> String {
    let mut lines = Vec::new();
    let mut endings: Vec<String> =
        report.endings.iter().map(|(reason, count)| format!("{count} {reason}")).collect();
    endings
        .extend((report.unfinished() > 0).then(|| format!("{} unfinished", report.unfinished())));
    if report.actions > 0 {
        let (games, actions) =
            (counted(report.games, "random game"), counted(report.actions, "action"));
        lines.push(inline(&format!("played {games}, {actions}: {}", endings.join(", "))).into());
    }
    let verdict = match (report.errors.len(), report.warnings.len()) {
        (0, 0) => "nothing wrong found".into(),
        (errors, warnings) => {
            format!("{}, {}", counted(errors, "error"), counted(warnings, "warning"))
        }
    };
    lines.push(format!("{}: {verdict}", inline(name)));
    lines.join("\n")
}
