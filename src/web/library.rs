//! What the editor knows without a game: the script API, the catalogue and the built-in scripts.

use serde::Serialize;

use crate::kernel::Result;
use crate::notation::fairy::CATALOGUE;
use crate::script::catalog::{self, Kind};
use crate::script::reference::{self, Shape};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reference {
    functions: Vec<ApiFunction>,
    ideas: Vec<(&'static str, &'static str)>,
    pieces: Vec<String>,
    variants: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct ApiFunction {
    /// What stands before its name: `game.`, `pos.`, any other `.`, or a library.
    after: String,
    name: String,
    is_called: bool,
    forms: Vec<String>,
    about: String,
    example: String,
}

pub fn reference() -> Reference {
    Reference {
        functions: functions(),
        ideas: ideas().collect(),
        pieces: CATALOGUE.iter().map(|entry| entry.name.to_string()).collect(),
        variants: catalog::list(Kind::Variant).into_iter().map(|about| about.name).collect(),
    }
}

pub fn source(name: &str) -> Result<String> {
    let source = catalog::source(Kind::Variant, name);
    Ok(source.ok_or_else(|| catalog::unknown(Kind::Variant, name))?.text)
}

/// Rules that a newcomer can add with a click, each with what it does.
fn ideas() -> impl Iterator<Item = (&'static str, &'static str)> {
    let blocks = include_str!("ideas.rhai").split("\n\n").skip(1).map(str::trim);
    blocks.filter_map(|block| Some((block.lines().next()?.strip_prefix("// ")?, block)))
}

fn functions() -> Vec<ApiFunction> {
    let mut functions = Vec::new();
    for entry in reference::topics().iter().flat_map(|topic| &topic.entries) {
        let forms: Vec<String> = entry.signatures.iter().map(|form| form.usage()).collect();
        let named = entry
            .signatures
            .iter()
            .filter(|it| !matches!(it.shape, Shape::Index | Shape::Operator));
        let mut heads: Vec<_> =
            named.map(|it| (it.receiver, it.name, it.shape != Shape::Property)).collect();
        heads.dedup();
        functions.extend(heads.into_iter().map(|(receiver, name, is_called)| {
            let after = match receiver {
                None => "",
                Some("Game") => "game.",
                Some("Position") => "pos.",
                Some(_) => ".",
            };
            ApiFunction {
                after: after.into(),
                name: name.into(),
                is_called,
                forms: forms.clone(),
                about: entry.about.to_string(),
                example: entry.example.to_string(),
            }
        }));
    }
    for library in reference::libraries() {
        let after = format!("{}::", library.alias());
        functions.extend(library.functions.iter().map(|function| {
            let name = function.name;
            let forms: Vec<_> =
                function.forms.iter().map(|it| format!("{after}{name}({it})")).collect();
            let example = format!("{}\n{}", library.import(), function.example);
            ApiFunction {
                after: after.clone(),
                name: name.into(),
                is_called: true,
                forms,
                about: function.about.to_string(),
                example,
            }
        }));
    }
    functions
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::{Spec, Variant};

    #[test]
    fn the_ideas_load_on_top_of_chess_alone_and_together() {
        let all: Vec<_> = ideas().map(|(_, lines)| lines).collect();
        assert!(all.len() > 5);
        for lines in all.iter().copied().chain([all.join("\n").as_str()]) {
            let script = format!("game.extend(\"chess\");\n{lines}");
            let variant = Variant::load(&Spec::from_source("idea", &script)).expect(lines);
            assert_eq!(variant.warnings, [], "{lines}");
        }
    }
}
