//! Errors, warnings and news, as the page shows them.

use anstream::adapter::strip_str;
use serde::Serialize;

use crate::kernel::Fault;
use crate::view::fault;

/// Something that every tab of a game shows.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Notice {
    headline: String,
    details: String,
    tone: Tone,
    /// Where the editor marks it.
    mark: Option<Mark>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Mark {
    file: String,
    line: usize,
    column: usize,
    message: String,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Tone {
    Error,
    Halt,
    Warning,
    News,
}

impl Mark {
    fn of(fault: &Fault) -> Option<Self> {
        let (file, line, column) = fault.location()?;
        let lines: Vec<&str> = [fault.cause()].into_iter().chain(fault.help()).collect();
        Some(Self { file: file.into(), line, column, message: lines.join("\n") })
    }
}

impl Notice {
    /// A script has failed.
    pub fn error(headline: &str, fault: &Fault) -> Self {
        Self {
            headline: headline.into(),
            details: explain(fault),
            tone: Tone::Error,
            mark: Mark::of(fault),
        }
    }

    /// Nothing is broken, but the player has to know.
    pub fn halt(headline: &str, fault: &Fault) -> Self {
        Self { tone: Tone::Halt, ..Self::error(headline, fault) }
    }

    /// Something is probably not meant. The page shows the details on request.
    pub fn warning(fault: &Fault) -> Self {
        let place = fault.place().map(|place| format!(" ({place})")).unwrap_or_default();
        let headline = fault::printable(&format!("Warning: {}{place}", fault.cause())).into();
        let has_more =
            fault.place().is_some() || fault.help().is_some() || !fault.notes().is_empty();
        let details = has_more.then(|| strip_str(&fault::warning(fault)).to_string());
        Self {
            headline,
            details: details.unwrap_or_default(),
            tone: Tone::Warning,
            mark: Mark::of(fault),
        }
    }

    /// The same with no details, which may quote a position.
    pub fn headline_only(&self) -> Self {
        Self { tone: self.tone, ..Self::news(&self.headline) }
    }

    /// A line of a kept game's news.
    pub fn kept(line: &str) -> Self {
        let tone = if line.starts_with("Warning:") { Tone::Warning } else { Tone::News };
        Self { tone, ..Self::news(line) }
    }

    /// All went well.
    pub fn news(headline: &str) -> Self {
        Self { headline: headline.into(), details: String::new(), tone: Tone::News, mark: None }
    }
}

/// A fault with its line of script, or else as a few plain lines.
pub fn explain(fault: &Fault) -> String {
    if fault.place().is_some() {
        return fault::plain(fault);
    }
    let notes = fault.notes().iter().map(String::as_str);
    let lines: Vec<&str> = [fault.cause()].into_iter().chain(notes).chain(fault.help()).collect();
    fault::printable(&lines.join("\n")).into()
}
