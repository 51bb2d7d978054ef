//! What the editor knows without a game: the script API, the catalogue and the built-in scripts.

use serde::Serialize;

use crate::notation::fairy::CATALOGUE;
use crate::script::catalog::{self, Kind};
use crate::script::reference::{self, Shape};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reference {
    functions: Vec<ApiFunction>,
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
        pieces: CATALOGUE.iter().map(|entry| entry.name.to_string()).collect(),
        variants: catalog::list(Kind::Variant).into_iter().map(|about| about.name).collect(),
    }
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
