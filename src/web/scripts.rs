//! The scripts that the page's editor shows for a game, and where each has its home.

use std::path::Path;

use serde::Serialize;

use crate::host::file;
use crate::kernel::{Fault, Result};
use crate::notation::text;
use crate::script::{API_VERSION, Spec, Variant, is_path};
use crate::session::Kept;
use crate::view::fault::printable;

/// What a built-in game is called once it has been edited.
const OWN_NAME: &str = "my-game.rhai";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Script {
    pub name: String,
    pub text: String,
    home: Home,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Home {
    /// It is a file, which the editor writes.
    Disk,
    /// It is kept with the game.
    Game,
    /// It does not exist yet: it is what a script of one's own would begin with.
    Nowhere,
}

/// The files that the spec names.
pub fn files(spec: &Spec) -> impl Iterator<Item = &String> {
    let base = [&spec.base].into_iter().filter(|_| spec.source.is_none());
    base.chain(&spec.modifiers).filter(|name| is_path(name))
}

/// The text of the script that is kept with a game, if it has one.
pub fn kept_text(kept: &Kept) -> Option<String> {
    let spec = kept.session.spec();
    kept.draft.clone().or_else(|| Some(with_typed(&spec.source.as_ref()?.text, spec)))
}

/// A script with the rules that were typed at the REPL's prompt, before any files packed after it.
fn with_typed(text: &str, spec: &Spec) -> String {
    let (own, packed) = text.split_at(text.find("\n//// file: ").unwrap_or(text.len()));
    let typed: String = spec.typed.iter().map(|line| format!("\n{line}\n")).collect();
    [own, &typed, packed].concat()
}

/// A game's own scripts as they are by now, or for a built-in game the start of one.
pub fn editable(kept: &Kept) -> Result<Vec<Script>> {
    let spec = kept.session.spec();
    let name = match spec.source.as_ref().and_then(|it| it.name.rsplit(['/', '\\', ':']).next()) {
        Some(name) if is_path(name) => name.into(),
        Some(name) => format!("{name}.rhai"),
        None => OWN_NAME.to_owned(),
    };
    let own = kept_text(kept).map(|text| Script { name, text, home: Home::Game });
    if own.is_none() && files(spec).next().is_none() {
        return Ok(vec![Script {
            name: OWN_NAME.into(),
            text: starter(spec)?,
            home: Home::Nowhere,
        }]);
    }
    let on_disk = files(spec).filter(|name| file::is_file(name.as_ref())).filter_map(|name| {
        Some(Script { name: name.clone(), text: text::read(name.as_ref()).ok()?, home: Home::Disk })
    });
    Ok(own.into_iter().chain(on_disk).collect())
}

fn starter(spec: &Spec) -> Result<String> {
    let variant = Variant::load(&Spec { typed: Vec::new(), ..spec.clone() })?;
    let text = format!(
        "//! My game: a variant of {}.\n//! @api {API_VERSION}\n// Players see the lines above. Name your game there, and tell its rules.\n\n{}\n",
        printable(&variant.title),
        variant.extension(&variant.name),
    );
    Ok(with_typed(&text, spec))
}

/// The rules with this text in the editor. `None` if the game's scripts are files.
pub fn edited(spec: &Spec, text: &str) -> Option<Spec> {
    match spec.source {
        Some(_) => {
            let source = Spec::from_source(&spec.base, text).source;
            Some(Spec { source, typed: Vec::new(), ..spec.clone() })
        }
        // The text names the modifiers and the options itself.
        None => files(spec).next().is_none().then(|| Spec::from_source(OWN_NAME, text)),
    }
}

/// Replaces a file that still has the text `was`, and tells whether it has the new one.
pub fn write_file(path: &Path, text: &str, was: &str) -> Result<bool> {
    if !file::is_file(path) {
        return Err(Fault::new(format!("{} is no longer there", path.display())));
    }
    let now = text::read(path)?;
    if now != was {
        return Ok(now == text);
    }
    // A file from Windows keeps its line ends, so that a diff shows only the edit.
    let is_crlf = std::fs::read(path).is_ok_and(|old| old.windows(2).any(|it| it == b"\r\n"));
    file::write(path, &text.replace('\n', if is_crlf { "\r\n" } else { "\n" })).map(|()| true)
}
