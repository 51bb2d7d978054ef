//! The built-in scripts.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use rust_embed::Embed;

use super::header::About;
use crate::host::{self, file};
use crate::kernel::{Fault, Source};
use crate::notation::text;

#[derive(Embed)]
#[folder = "scripts"]
#[include = "*.rhai"]
struct Embedded;

/// The folder, the name, the family's folder within that one, and the text of each script.
type Entry = (&'static str, &'static str, &'static str, &'static str);

/// Names a folder to read in place of the scripts that are compiled in, for those who work on them.
const OVERRIDE: &str = "HETERODOX_SCRIPTS";
/// What the name of a built-in [`Source`] starts with.
const PREFIX: &str = "built-in:";

/// What a script is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A whole game.
    Variant,
    /// A change that goes on top of any game that suits it.
    Modifier,
    /// Functions for other scripts to import.
    Library,
}

impl Kind {
    const ALL: [Self; 3] = [Self::Variant, Self::Modifier, Self::Library];

    fn folder(self) -> &'static str {
        match self {
            Self::Variant => "variants",
            Self::Modifier => "modifiers",
            Self::Library => "lib",
        }
    }
}

fn entries(kind: Kind) -> impl Iterator<Item = &'static Entry> {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let mut entries = match host::variable(OVERRIDE) {
            Some(root) if !root.is_empty() => read_folder(root.as_ref()),
            _ => Embedded::iter().filter_map(embedded).collect(),
        };
        entries.sort();
        entries
    });
    ENTRIES.iter().filter(move |entry| entry.0 == kind.folder())
}

/// The name and the text of each script of a kind, in order of name.
pub(in crate::script) fn scripts(kind: Kind) -> impl Iterator<Item = (&'static str, &'static str)> {
    entries(kind).map(|&(_, name, _, text)| (name, text))
}

/// The script at a path such as `variants/chess/legan.rhai` or `lib/draws.rhai`.
fn embedded(path: Cow<'static, str>) -> Option<Entry> {
    let (Cow::Borrowed(bytes), Cow::Borrowed(path)) = (Embedded::get(&path)?.data, path) else {
        unreachable!("with `debug-embed`, every build holds the files")
    };
    let (folder, rest) = path.strip_suffix(".rhai")?.split_once('/')?;
    let (family, name) = rest.split_once('/').unwrap_or(("", rest));
    Some((folder, name, family, str::from_utf8(bytes).expect("the built-in scripts are UTF-8")))
}

fn read_folder(root: &Path) -> Vec<Entry> {
    let name =
        |path: &Path| &*path.file_name().unwrap_or_default().to_string_lossy().into_owned().leak();
    let list = |folder: &Path| file::list(folder).unwrap_or_default();
    let mut entries = Vec::new();
    for folder in Kind::ALL.map(Kind::folder) {
        for item in list(&root.join(folder)) {
            let (family, paths) =
                if file::is_folder(&item) { (name(&item), list(&item)) } else { ("", vec![item]) };
            for path in paths {
                if let Some(name) = name(&path).strip_suffix(".rhai")
                    && let Ok(text) = text::read(&path)
                {
                    entries.push((folder, name, family, &*text.leak()));
                }
            }
        }
    }
    entries
}

/// The family of a built-in variant, such as "Large boards".
pub fn family(name: &str) -> String {
    let folder = entries(Kind::Variant).find(|entry| entry.1 == name).map_or("", |entry| entry.2);
    let mut title = folder.replace('-', " ");
    title.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    title
}

/// Some built-in variants by family, in order of its name.
pub fn by_family(variants: Vec<About>) -> BTreeMap<String, Vec<About>> {
    let mut families = BTreeMap::<_, Vec<_>>::new();
    variants
        .into_iter()
        .for_each(|about| families.entry(family(&about.name)).or_default().push(about));
    families
}

/// Every built-in script of a kind, in order of name.
pub fn list(kind: Kind) -> Vec<About> {
    scripts(kind).map(|(name, text)| About::read(name, text, true)).collect()
}

/// The built-in scripts of a kind whose names or rules text hold these words, in any case. Names
/// come first: the text is only searched if no name of any script fits.
pub fn search(kind: Kind, words: &str) -> Vec<About> {
    let names = |about: &About| {
        let forms = about.forms.iter().map(|(name, _)| name);
        let all = [&about.name, &about.title].into_iter().chain(&about.aliases).chain(forms);
        all.map(|name| format!("{name}\n")).collect::<String>()
    };
    let holds = |text: &str| {
        let text: String = letters(text).collect();
        words
            .split_whitespace()
            .all(|word| text.contains(&letters(word.trim_start_matches('+')).collect::<String>()))
    };
    let mut everything = [Kind::Variant, Kind::Modifier].into_iter().flat_map(list);
    let by_name = everything.any(|about| holds(&names(&about)));
    let mut found = list(kind);
    found.retain(|it| match by_name {
        true => holds(&names(it)),
        false => holds(
            &[
                &names(it),
                &family(&it.name),
                &*it.summary,
                &it.text,
                it.by.as_deref().unwrap_or(""),
            ]
            .join("\n"),
        ),
    });
    found
}

/// The built-in script with this name, title or alias, whatever its case, spaces and hyphens.
pub fn find(kind: Kind, name: &str) -> Option<About> {
    lookup(kind, name).map(|(name, text)| About::read(name, text, true))
}

fn lookup(kind: Kind, wanted: &str) -> Option<(&'static str, &'static str)> {
    let fits = |name: &str| same_name(name, wanted);
    scripts(kind).find(|(name, _)| fits(name)).or_else(|| {
        scripts(kind).find(|(name, text)| {
            let about = About::read(name, text, true);
            fits(&about.title) || about.aliases.iter().any(|alias| fits(alias))
        })
    })
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !matches!(c, ' ' | '-' | '_')).flat_map(char::to_lowercase)
}

pub fn same_name(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

pub fn source(kind: Kind, name: &str) -> Option<Source> {
    let (name, text) = lookup(kind, name)?;
    Some(Source { name: format!("{PREFIX}{}/{name}.rhai", kind.folder()), text: text.into() })
}

/// The kind of a script, if it is built in.
pub fn kind_of(source: &Source) -> Option<Kind> {
    let path = source.name.strip_prefix(PREFIX)?;
    Kind::ALL.into_iter().find(|kind| path.starts_with(kind.folder()))
}

/// Says that no script of this kind is built in under this name.
pub fn unknown(kind: Kind, name: &str) -> Fault {
    let names = scripts(kind).map(|(name, _)| name);
    let (fault, other_use) = match kind {
        Kind::Variant => (
            Fault::unknown("variant", name, names),
            lookup(Kind::Modifier, name)
                .map(|(name, _)| format!("that is a modifier: write `chess+{name}`")),
        ),
        Kind::Modifier => (
            Fault::unknown("modifier", name, names),
            lookup(Kind::Variant, name).map(|_| "that is a variant, so it must come first".into()),
        ),
        Kind::Library => (
            Fault::unknown("library", name, names.map(|name| format!("lib/{name}"))),
            lookup(Kind::Variant, name)
                .map(|(name, _)| format!("to build on a variant, write `game.extend({name:?});`")),
        ),
    };
    let mut forms = list(Kind::Variant).into_iter().flat_map(|about| about.forms);
    let form = forms.find(|(known, _)| same_name(known, name));
    match form.map(|(_, spec)| format!("write `{spec}`")).or(other_use) {
        Some(help) => fault.with_help(help),
        None if fault.help().is_some() => fault,
        None => fault.with_help(
            "`heterodox list` shows what is built in; the name of a file ends in `.rhai`",
        ),
    }
}
