//! The games that a GUI can ask for by name.

use std::path::Path;

use super::send;
use crate::engine::{Engine, LearntFile};
use crate::kernel::{Decider, Fault, Result, Rules};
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

    /// Our game of this name, if the name means one of Fairy-Stockfish's own.
    fn namesake(&self, name: &str) -> Result<Option<Variant>> {
        let is_it = |other: &str| other.eq_ignore_ascii_case(name);
        let is_users = self.scripts.iter().any(|it| is_it(&it.0))
            || self.files.iter().flat_map(Ini::names).any(is_it);
        let is_theirs = !is_users && Ini::built_in().names().any(is_it);
        let ours = catalog::find(Kind::Variant, name).filter(|_| is_theirs);
        ours.map(|about| Variant::load(&about.name.parse()?)).transpose()
    }

    /// A name that Fairy-Stockfish has means its rules, even where our game of that name differs.
    fn spec(&self, name: &str, namesake: Option<&Variant>, dialect: &mut Dialect) -> Result<Spec> {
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
        let order = namesake.map(|ours| letters(&ours.rules)).unwrap_or_default();
        let translation = table.translate_for_gui(name, dialect.is_960, order)?;
        *dialect = Dialect { is_xboard: dialect.is_xboard, ..translation.dialect };
        translation
            .same_as
            .map_or_else(|| Ok(Spec::from_source(name, &translation.text)), |ours| ours.parse())
    }

    /// One of Fairy-Stockfish's games also sets how its moves are spelt.
    pub fn load(&self, name: &str, dialect: &mut Dialect) -> Result<Game> {
        let namesake = self.namesake(name)?;
        let variant = Variant::load(&self.spec(name, namesake.as_ref(), dialect)?)?;
        let takes_turns =
            variant.rules.phases().iter().all(|phase| phase.decider == Decider::Player);
        if !takes_turns || !variant.rules.board().has_two_sides() {
            return Err(Fault::new(format!(
                "`{name}` cannot be played here: the protocol is for two sides that take turns, without chance"
            )));
        }
        Ok(Game { variant, namesake })
    }
}

fn letters(rules: &Rules) -> Vec<String> {
    rules.pieces().iter().map(|piece| piece.kind.to_string()).collect()
}

/// A game that a GUI has asked for.
pub struct Game {
    pub variant: Variant,
    namesake: Option<Variant>,
}

impl Game {
    /// Its engine, with what it has learnt. What was learnt for our game of the same name serves
    /// for Fairy-Stockfish's too, whose rules differ little if at all.
    pub fn engine(&self, is_xboard: bool) -> Result<Engine> {
        let mut engine = Engine::load(&self.variant.rules)?;
        if let (None, Some(ours)) = (engine.network(), &self.namesake)
            && let Some(file) = LearntFile::find(&Engine::new(&ours.rules)?)?
            && let Some(learnt) = file.used()
        {
            engine = engine.knowing(learnt)?;
        }
        if engine.network().is_some() && !is_xboard {
            send("info string using what `heterodox learn` has stored for this game");
        }
        Ok(engine)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A network knows its inputs by the letters of the kinds.
    #[test]
    fn each_game_has_the_kinds_of_our_game_of_its_name_in_their_order() {
        let games = Games::default();
        for name in Ini::built_in().names().filter(|it| catalog::find(Kind::Variant, it).is_some())
        {
            let Game { variant, namesake } = games.load(name, &mut Dialect::default()).unwrap();
            assert_eq!(letters(&variant.rules), letters(&namesake.unwrap().rules), "{name}");
        }
    }
}
