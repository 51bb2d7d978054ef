//! How a record names its rules.

use crate::kernel::{Fault, Result};
use crate::notation::pgn::Record;
use crate::script::catalog::{self, Kind};
use crate::script::files::is_path;
use crate::script::{Spec, Variant};

pub const VARIANT_TAG: &str = "Variant";
pub const OPTIONS_TAG: &str = "Options";
/// What PGN means where it names no variant.
const ORTHODOX: &str = "chess";
const SHUFFLED: &str = "chess960";

/// Writes the variant's name, and its options or else its script.
pub fn describe(variant: &Variant, record: &mut Record) {
    if !variant.is_built_in() {
        record.tags.set(VARIANT_TAG, &variant.name);
        record.script = Some(variant.pack());
        return;
    }
    // Other programs know a game by its title.
    let by_title = catalog::find(Kind::Variant, &variant.title);
    match by_title.filter(|about| about.name == variant.name) {
        _ if variant.name == ORTHODOX => {}
        Some(about) => record.tags.set(VARIANT_TAG, about.title),
        None => record.tags.set(VARIANT_TAG, &variant.name),
    }
    let settings: Vec<String> = (variant.changed_options())
        .map(|option| format!("{}={}", escape(&option.name), escape(&option.value.to_string())))
        .collect();
    if !settings.is_empty() {
        record.tags.set(OPTIONS_TAG, settings.join(" "));
    }
}

/// What to load for a record. It names no file, as the record may be a stranger's.
pub fn spec(record: &Record) -> Result<Spec> {
    let name =
        record.tags.get(VARIANT_TAG).map(str::trim).filter(|name| !matches!(*name, "" | "?"));
    let mut spec = match (&record.script, name) {
        (Some(script), _) => Spec::from_source(name.unwrap_or("saved"), script),
        (None, Some(name)) => built_in(name)?,
        (None, None) if names_rook_files(record) => built_in(SHUFFLED)?,
        (None, None) => built_in(ORTHODOX)?,
    };
    // Another program's tag of this name means something else.
    let settings = record.tags.get(OPTIONS_TAG).unwrap_or_default();
    if record.tags.get(super::FORMAT_TAG).is_some() || settings.contains('=') {
        settings.split_whitespace().try_for_each(|setting| spec.assign(&unescape(setting)))?;
    }
    Ok(spec)
}

fn built_in(name: &str) -> Result<Spec> {
    let spec = Spec::from_names(name, |_| false)?;
    if let Some(path) = spec.modifiers.iter().chain([&spec.base]).find(|name| is_path(name)) {
        let help = "a record may not open files: save the game again, so that it holds its script";
        return Err(Fault::new(format!("this game names the file `{path}`")).with_help(help));
    }
    Ok(spec)
}

/// Some programs mark Chess960 only by a castling field such as `HAha`.
fn names_rook_files(record: &Record) -> bool {
    let rights = record.tags.get("FEN").and_then(|fen| fen.split_whitespace().nth(2));
    rights.is_some_and(|rights| rights.contains(|c: char| matches!(c, 'A'..='H' | 'a'..='h')))
}

/// Settings are parted by spaces, so within one they are written as in a URL.
fn escape(text: &str) -> String {
    let escape = |c: char| match c == '%' || c.is_whitespace() || c.is_control() {
        true => c.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect(),
        false => c.to_string(),
    };
    text.chars().map(escape).collect()
}

fn unescape(text: &str) -> String {
    let mut parts = text.split('%');
    let mut bytes = parts.next().unwrap_or_default().as_bytes().to_vec();
    for part in parts {
        match part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(part[2..].bytes())),
            None => bytes.extend("%".bytes().chain(part.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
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
