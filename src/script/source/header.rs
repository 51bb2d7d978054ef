//! The `//!` comment that opens a script: its title, rules text and credit.

use std::sync::Arc;

use serde::Serialize;

use crate::kernel::{Fault, Place, Result, Source};

/// The newest version of the script API that this release can run.
pub const API_VERSION: u32 = 1;

/// The tags that a header may have. Only the first three are meant for users' scripts.
const TAGS: [&str; 6] = ["@alias", "@api", "@by", "@formerly", "@form", "@packed"];

/// What a script says about itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct About {
    /// The name of its file, without `.rhai`.
    pub name: String,
    /// What the header says before its first colon, or else the name.
    pub title: String,
    /// The rest of the header's first sentence.
    pub summary: String,
    /// The rules, as the header goes on to give them.
    pub text: String,
    /// Its inventor, from `@by`.
    pub by: Option<String>,
    /// Other names for a built-in script, from `@alias`.
    pub aliases: Vec<String>,
    /// Names for it under modifiers or options, each with what to load, from `@form NAME: SPEC`.
    #[serde(skip)]
    pub forms: Vec<(String, String)>,
    /// Options that were added later, each with the value that gives the earlier rules, from
    /// `@formerly NAME=VALUE`.
    #[serde(skip)]
    pub formerly: Vec<(String, String)>,
    /// Whether it comes with Heterodox.
    pub built_in: bool,
}

/// The header's lines without their `//!`, each with its index. Other comments may stand between.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().map(str::trim).enumerate();
    let comments = lines.take_while(|(_, line)| line.is_empty() || line.starts_with("//"));
    comments.filter_map(|(index, line)| {
        let line = line.strip_prefix("//!")?;
        Some((index, line.strip_prefix(' ').unwrap_or(line)))
    })
}

fn tag(line: &str) -> Option<(&str, &str)> {
    let line = Some(line.trim()).filter(|line| line.starts_with('@'))?;
    let (tag, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    Some((tag, value.trim()))
}

fn values<'a>(text: &'a str, wanted: &'a str) -> impl Iterator<Item = &'a str> {
    let tags = lines(text).filter_map(|(_, line)| tag(line));
    tags.filter_map(move |(tag, value)| (tag == wanted).then_some(value))
}

/// Whether this script only stands for the game that was packed with it.
pub fn is_packed(text: &str) -> bool {
    values(text, "@packed").next().is_some()
}

impl About {
    pub(in crate::script) fn read(name: &str, text: &str, built_in: bool) -> Self {
        let prose = lines(text).map(|(_, line)| line).filter(|line| tag(line).is_none());
        let prose: Vec<&str> = prose.skip_while(|line| line.is_empty()).collect();
        let last = prose.iter().position(|line| line.is_empty() || line.ends_with(['.', '!', '?']));
        let (opening, rest) = prose.split_at(last.map_or(prose.len(), |last| last + 1));
        let opening = opening.join(" ");
        let (title, summary) = match opening.trim().split_once(':') {
            Some((title, summary)) if !title.is_empty() => (title, summary),
            _ => (name, &*opening),
        };
        let credits: Vec<&str> = values(text, "@by").collect();
        let aliases = values(text, "@alias").flat_map(|list| list.split(','));
        let pairs = |tag, between| {
            let pairs = values(text, tag).filter_map(|value| value.split_once(between));
            pairs.map(|(name, value)| (name.trim().into(), value.trim().into())).collect()
        };
        Self {
            name: name.into(),
            title: title.trim().into(),
            summary: summary.trim().into(),
            text: rest.join("\n").trim_start_matches('\n').trim_end().into(),
            by: (!credits.is_empty()).then(|| credits.join(" ")),
            aliases: aliases.map(|alias| alias.trim().into()).collect(),
            forms: pairs("@form", ':'),
            formerly: pairs("@formerly", '='),
            built_in,
        }
    }
}

/// Checks the tags of `text`, which starts after `skipped` lines of `source`.
pub fn check(text: &str, source: &Arc<Source>, skipped: usize) -> Result<()> {
    let mut tags: Vec<_> =
        lines(text).filter_map(|(index, line)| Some((index, tag(line)?))).collect();
    // A script from the future may well have tags that are unknown today.
    tags.sort_by_key(|&(_, (tag, _))| tag != "@api");
    tags.into_iter().try_for_each(|(index, (tag, value))| {
        check_tag(tag, value).map_err(|fault| {
            let line = text.lines().nth(index).unwrap_or_default();
            let column = line.chars().take_while(|&c| c != '@').count() + 1;
            fault.at(Place { source: source.clone(), line: skipped + index + 1, column })
        })
    })
}

fn check_tag(tag: &str, value: &str) -> Result<()> {
    match (tag, value.parse::<u32>()) {
        ("@api", Ok(1..=API_VERSION)) => Ok(()),
        ("@api", Ok(version @ 1..)) => Err(Fault::new(format!(
            "this script needs version {version} of the script API, and this Heterodox has version {API_VERSION}"
        ))
        .with_help("install a newer Heterodox")),
        ("@api", _) => Err(Fault::new(format!("`{value}` is not a version of the script API"))
            .with_help(format!("write `@api {API_VERSION}`"))),
        _ if TAGS.contains(&tag) => Ok(()),
        _ => Err(Fault::unknown("header tag", tag, &TAGS[..3])),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_has_a_title_a_summary_text_and_tags() {
        let text = "// Licence\n\n//! The Hill: reach\n//! the centre.\n//! One: this.\n//!\n//!   Two.\n\
                    //! @by A. Player\n//! @alias koth, hill\nlet x;\n//! Not the header.";
        let expected = About {
            name: "hill".into(),
            title: "The Hill".into(),
            summary: "reach the centre.".into(),
            text: "One: this.\n\n  Two.".into(),
            by: Some("A. Player".into()),
            aliases: vec!["koth".into(), "hill".into()],
            ..About::default()
        };
        assert_eq!(About::read("hill", text, false), expected);
    }

    #[test]
    fn without_a_title_the_name_stands_in() {
        let about = About::read("mine", "//! Chess with a twist\n//!\n//! More: this.", false);
        assert_eq!(
            [about.title, about.summary, about.text],
            ["mine", "Chess with a twist", "More: this."]
        );
        assert_eq!(About::read("mine", "", false).title, "mine");
    }
}
