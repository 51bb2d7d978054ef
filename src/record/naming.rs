//! How a record names its rules.

use percent_encoding::percent_decode_str;

use super::{foreign, is_ours};
use crate::kernel::{Fault, Result};
use crate::notation::pgn::{self, Record};
use crate::script::catalog::{self, Kind};
use crate::script::is_path;
use crate::script::{GameOption, Spec, Variant};

pub const VARIANT_TAG: &str = "Variant";
pub const OPTIONS_TAG: &str = "Options";
/// What PGN means where it names no variant.
pub const ORTHODOX: &str = "chess";

/// Writes the variant's name and options, and its script unless that is built in.
pub fn describe(variant: &Variant, record: &mut Record) {
    // Other programs know a game by its title.
    let by_title = catalog::find(Kind::Variant, &variant.title);
    match by_title.filter(|about| about.name == variant.name) {
        _ if !variant.is_built_in() => {
            record.tags.set(VARIANT_TAG, &variant.name);
            record.script = Some(variant.pack());
        }
        _ if variant.name == ORTHODOX => {}
        Some(about) => record.tags.set(VARIANT_TAG, about.title),
        None => record.tags.set(VARIANT_TAG, &variant.name),
    }
    // A packed script holds its own settings.
    let is_named = |option: &&GameOption| {
        (variant.is_built_in() && option.value != option.default)
            || variant.added_options().any(|(added, _)| added == *option)
    };
    let settings: Vec<String> = (variant.options.iter().filter(is_named))
        .map(|option| format!("{}={}", escape(&option.name), escape(&option.value.to_string())))
        .collect();
    if !settings.is_empty() {
        record.tags.set(OPTIONS_TAG, settings.join(" "));
    }
}

/// What to load for a record, but for its options. It names no file, as the record may be a stranger's.
pub fn spec(record: &Record) -> Result<Spec> {
    let name = record.tags.known(VARIANT_TAG);
    match &record.script {
        Some(script) => Ok(Spec::from_source(name.unwrap_or("saved"), script)),
        None if is_ours(record) => built_in(name.unwrap_or(ORTHODOX)),
        None => foreign::spec(record),
    }
}

/// Each `NAME=VALUE` of a record's options.
pub fn settings(record: &Record) -> Vec<String> {
    record.tags.get(OPTIONS_TAG).unwrap_or_default().split_whitespace().map(unescape).collect()
}

pub fn built_in(name: &str) -> Result<Spec> {
    let spec = Spec::from_names(name, |_| false)?;
    if let Some(path) = spec.modifiers.iter().chain([&spec.base]).find(|name| is_path(name)) {
        let help = "a record may not open files: save the game again, so that it holds its script";
        return Err(Fault::new(format!("this game names the file `{path}`")).with_help(help));
    }
    Ok(spec)
}

/// Spaces separate the settings, so a space within one is percent-encoded, as in a URL.
fn escape(text: &str) -> String {
    pgn::encoded(text, |c| c == '\u{feff}' || c.is_whitespace())
}

fn unescape(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_setting_survives_as_one_word() {
        for text in ["plain", "two words", "100% \t\n\u{a0}é %20", "%"] {
            assert!(!escape(text).contains(char::is_whitespace));
            assert_eq!(unescape(&escape(text)), text);
        }
        assert_eq!(unescape("5%é%z"), "5%é%z");
    }
}
