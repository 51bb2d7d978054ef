//! The games that a GUI can ask for by name.

use std::path::Path;

use super::send;
use crate::engine::Engine;
use crate::kernel::{Decider, Fault, Result};
use crate::notation::ini::{self, Ini};
use crate::notation::uci::Dialect;
use crate::script::catalog::{self, Kind};
use crate::script::{Spec, Variant, is_path};

#[derive(Default)]
pub struct Games {
    files: Vec<Ini>,
    /// The name and the path of each script.
    scripts: Vec<(String, String)>,
}

impl Games {
    /// Offers a file's games, and gives the name of the one to play if the path picks one.
    pub fn add(&mut self, path: &Path) -> Result<Option<String>> {
        let text = path.display().to_string();
        if is_path(&text) && ini::split(&text).is_none() {
            let name =
                path.file_stem().unwrap_or_default().to_string_lossy().replace([' ', ','], "-");
            self.scripts.insert(0, (name.clone(), text));
            return Ok(Some(name));
        }
        let (file, game) = ini::split(&text).unwrap_or((&text, ""));
        self.files.insert(0, Ini::open(file.as_ref())?);
        Ok(Some(game.to_owned()).filter(|game| !game.is_empty()))
    }

    fn tables(&self) -> impl Iterator<Item = &Ini> {
        self.files.iter().chain([Ini::built_in()])
    }

    /// The user's own come first, then Fairy-Stockfish's, and then those of ours that it lacks.
    pub fn names(&self) -> Vec<String> {
        let theirs = self.tables().flat_map(Ini::names);
        let mut names: Vec<String> =
            self.scripts.iter().map(|it| &*it.0).chain(theirs).map(Into::into).collect();
        for ours in catalog::list(Kind::Variant) {
            if !names.iter().any(|name| catalog::same_name(name, &ours.name)) {
                names.push(ours.name);
            }
        }
        names
    }

    /// A name that Fairy-Stockfish has means its rules, even where our game of that name differs.
    fn spec(&self, name: &str, dialect: &mut Dialect) -> Result<Spec> {
        if let Some((_, path)) = self.scripts.iter().find(|it| it.0.eq_ignore_ascii_case(name)) {
            return Ok(Spec { base: path.clone(), ..Spec::default() });
        }
        let Some(table) =
            self.tables().find(|it| it.names().any(|known| known.eq_ignore_ascii_case(name)))
        else {
            let base = name.split('+').next().unwrap_or(name);
            let is_known = is_path(base) || catalog::find(Kind::Variant, base).is_some();
            return if is_known {
                name.parse()
            } else {
                Err(Fault::unknown("variant", name, self.names()))
            };
        };
        let translation = table.translate(name, &[], dialect.is_960)?;
        *dialect = Dialect { is_xboard: dialect.is_xboard, ..translation.dialect };
        translation
            .same_as
            .map_or_else(|| Ok(Spec::from_source(name, &translation.text)), |ours| ours.parse())
    }

    /// One of Fairy-Stockfish's games also sets how its moves are spelt.
    pub fn load(&self, name: &str, dialect: &mut Dialect) -> Result<Variant> {
        let variant = Variant::load(&self.spec(name, dialect)?)?;
        let takes_turns =
            variant.rules.phases().iter().all(|phase| phase.decider == Decider::Player);
        if !takes_turns || !variant.rules.board().has_two_sides() {
            return Err(Fault::new(format!(
                "`{name}` cannot be played here: the protocol is for two sides that take turns, without chance"
            )));
        }
        Ok(variant)
    }
}

/// The engine for a game, with what it has learnt. Where Fairy-Stockfish's rules differ a little
/// from those of our game of the same name, what was learnt for ours serves too.
pub fn engine(variant: &Variant, is_xboard: bool) -> Result<Engine> {
    let mut engine = Engine::load(&variant.rules)?;
    if let (None, [theirs, ours, ..]) = (engine.learnt(), &variant.lineage[..])
        && variant.spec.source.is_some()
        && catalog::same_name(&theirs.name, &ours.name)
        && let Some(learnt) = Engine::load(&Variant::load(&ours.name.parse()?)?.rules)?.learnt()
    {
        engine = engine.borrowing(learnt.clone())?;
    }
    if engine.learnt().is_some() && !is_xboard {
        send("info string using what `heterodox learn` has stored for this game");
    }
    Ok(engine)
}
