//! What a new game may be made from: the built-in scripts, and those of the games that are kept.

use serde::{Deserialize, Serialize};

use super::sheet::{Sheet, sheet};
use crate::kernel::{Fault, Result};
use crate::script::catalog::{self, Kind};
use crate::script::{Spec, Variant};
use crate::session::{Opening, Session, fresh_seed};
use crate::view::svg;

/// A game as the page names it.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    pub base: String,
    pub modifiers: Vec<String>,
    pub settings: Vec<(String, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalog {
    variants: Vec<Item>,
    modifiers: Vec<Item>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Item {
    name: String,
    title: String,
    summary: String,
    family: String,
    aliases: Vec<String>,
}

/// The rules and the start of a game that might be chosen.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Description {
    sheet: Sheet,
    svg: String,
}

impl Choice {
    /// The game whose own script is the base, if one's is.
    pub fn game(&self) -> Option<u32> {
        self.base.strip_prefix("game:")?.parse().ok()
    }
}

/// The number, the title and the rules of each kept game. A page can name no file but theirs.
pub struct Menu(pub Vec<(u32, String, Spec)>);

/// How a page names the base of a game. A script that is kept with a game goes by that game.
fn base_name(spec: &Spec, game: u32) -> String {
    match spec.source {
        Some(_) => format!("game:{game}"),
        None => listed(Kind::Variant, &spec.base),
    }
}

/// A built-in script goes by the name that the catalog has, however it was typed.
fn listed(kind: Kind, name: &str) -> String {
    catalog::find(kind, name).map_or(name.into(), |about| about.name)
}

/// The choice that starts another game under the rules of this one.
pub fn choice(variant: &Variant, game: u32) -> Choice {
    let settings = variant.changed_options().map(|it| (it.name.clone(), it.value.to_string()));
    Choice {
        base: base_name(&variant.spec, game),
        modifiers: variant.spec.modifiers.iter().map(|name| listed(Kind::Modifier, name)).collect(),
        settings: settings.collect(),
    }
}

impl Menu {
    /// The user's own scripts of a kind, each with its name and its title. Of several with one text,
    /// only the first is given.
    fn own(&self, kind: Kind) -> Vec<(String, String)> {
        let mut own = Vec::new();
        for (index, (game, title, spec)) in self.0.iter().enumerate() {
            let is_repeated = || self.0[..index].iter().any(|(.., it)| it.source == spec.source);
            let scripts = match (kind, &spec.source) {
                (Kind::Variant, Some(_)) if is_repeated() => Vec::new(),
                (Kind::Variant, Some(_)) => {
                    vec![(base_name(spec, *game), format!("{title} (game {game})"))]
                }
                (Kind::Variant, None) => vec![(base_name(spec, *game), spec.base.clone())],
                _ => spec.modifiers.iter().map(|name| (name.clone(), name.clone())).collect(),
            };
            for script in scripts {
                if catalog::find(kind, &script.0).is_none() && !own.contains(&script) {
                    own.push(script);
                }
            }
        }
        own
    }

    pub fn catalog(&self) -> Catalog {
        Catalog { variants: self.items(Kind::Variant), modifiers: self.items(Kind::Modifier) }
    }

    fn items(&self, kind: Kind) -> Vec<Item> {
        let families = match kind {
            Kind::Variant => catalog::by_family(catalog::list(kind)),
            _ => [(String::new(), catalog::list(kind))].into(),
        };
        let own = self.own(kind).into_iter().map(|(name, title)| {
            let (summary, aliases) = Default::default();
            Item { name, title, summary, family: "Your own".into(), aliases }
        });
        let built_in = families.into_iter().flat_map(|(family, scripts)| {
            scripts.into_iter().map(move |it| Item {
                name: it.name,
                title: it.title,
                summary: it.summary,
                family: family.clone(),
                aliases: it.aliases,
            })
        });
        own.chain(built_in).collect()
    }

    pub fn describe(&self, choice: Choice) -> Result<Description> {
        let session = self.start(choice)?;
        let style = svg::Style { bare: true, ..svg::Style::default() };
        let svg = svg::position(session.now().position(), &style);
        Ok(Description { sheet: sheet(session.variant(), 0), svg })
    }

    pub fn start(&self, Choice { base, modifiers, settings }: Choice) -> Result<Session> {
        let unknown = |name: &str| {
            Fault::new(format!("`{name}` is not built in, and no game here is played with it"))
        };
        let modifier = |name: String| match catalog::find(Kind::Modifier, &name) {
            Some(about) => Ok(about.name),
            None if self.own(Kind::Modifier).iter().any(|(own, _)| *own == name) => Ok(name),
            None => Err(unknown(&name)),
        };
        let modifiers = modifiers.into_iter().map(modifier).collect::<Result<_>>()?;
        let own = self.0.iter().find(|(game, _, spec)| base_name(spec, *game) == base);
        let (base, source) = match (catalog::find(Kind::Variant, &base), own) {
            (Some(about), _) => (about.name, None),
            (None, Some((.., spec))) => (spec.base.clone(), spec.source.clone()),
            (None, None) => return Err(unknown(&base)),
        };
        let spec = Spec { base, modifiers, settings, source, typed: Vec::new() };
        let opening = Opening { seed: fresh_seed(), ..Opening::default() };
        // A refusal is no mistake in a script, so it needs no line of one.
        Session::new(&spec, &opening).map_err(|error| match error.refusal {
            Some(_) => Fault::new(error.fault.cause()),
            None => error.fault,
        })
    }
}
