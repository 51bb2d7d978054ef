//! The scripts that the page's editor shows for a game.

use serde::Serialize;

use crate::host::file;
use crate::notation::text;
use crate::script::{API_VERSION, Spec, Variant, is_path};
use crate::view::fault::printable;

/// What a built-in game is called once it has been edited.
const OWN_NAME: &str = "my-game.rhai";

#[derive(Serialize)]
pub struct Script {
    pub name: String,
    pub text: String,
    home: Home,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Home {
    /// It is a file, which the editor writes.
    Disk,
    /// It is kept with the game.
    Game,
    /// It does not exist yet: it is what a script of one's own would begin with.
    Nowhere,
}

/// The files that the spec names, as they are by now.
pub fn files(spec: &Spec) -> impl Iterator<Item = &String> {
    let base = [&spec.base].into_iter().filter(|_| spec.source.is_none());
    base.chain(&spec.modifiers).filter(|name| is_path(name))
}

/// The user's own scripts among those that the spec names.
pub fn own(spec: &Spec) -> Vec<Script> {
    let copy = spec.source.iter().map(|source| {
        let name = source.name.rsplit(['/', '\\', ':']).next().unwrap_or_default();
        let name = if is_path(name) { name.into() } else { format!("{name}.rhai") };
        Script { name, text: source.text.clone(), home: Home::Game }
    });
    let on_disk = files(spec).filter(|name| file::is_file(name.as_ref())).filter_map(|name| {
        Some(Script { name: name.clone(), text: text::read(name.as_ref()).ok()?, home: Home::Disk })
    });
    copy.chain(on_disk).collect()
}

/// A game's own scripts, or for a built-in game the start of one.
pub fn editable(variant: &Variant) -> Vec<Script> {
    if variant.spec.source.is_some() || files(&variant.spec).next().is_some() {
        return own(&variant.spec);
    }
    let text = format!(
        "//! My game: a variant of {}.\n//! @api {API_VERSION}\n// Players see the lines above. Name your game there, and tell its rules.\n\n{}\n",
        printable(&variant.title),
        variant.extension(&variant.name),
    );
    vec![Script { name: OWN_NAME.into(), text, home: Home::Nowhere }]
}

/// The rules with this text in the editor. `None` if the game's scripts are files.
pub fn edited(spec: &Spec, text: &str) -> Option<Spec> {
    let typed = spec.typed.clone();
    match spec.source {
        Some(_) => {
            Some(Spec { source: Spec::from_source(&spec.base, text).source, ..spec.clone() })
        }
        // The text names the modifiers and the options itself.
        None => files(spec)
            .next()
            .is_none()
            .then(|| Spec { typed, ..Spec::from_source(OWN_NAME, text) }),
    }
}
