//! Fairy-Stockfish's `variants.ini`, and its translation into scripts.
//!
//! A file is cut into sections (`sections.rs`). A section and its ancestors give a `Config`
//! (`config.rs`), which `translate/` turns into the statements of a whole script. `inherit.rs` keeps
//! those that the parent's script lacks. Fairy-Stockfish's own games are the sections of
//! `built_in.ini`.

mod area;
mod config;
mod dialect;
mod inherit;
mod pieces;
mod sections;
mod start;
mod statement;
#[cfg(test)]
pub mod tests;
mod translate;
mod values;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::uci::Dialect;
use crate::kernel::{Fault, Kind, Kinds, Result, Source};
use config::Config;
use inherit::Parent;
use pieces::Type;
use sections::Section;

static BUILT_IN: LazyLock<Ini> = LazyLock::new(|| {
    let text = include_str!("built_in.ini").into();
    let source = Source { name: "Fairy-Stockfish's games".into(), text };
    Ini::read(source).expect("the tests read the table")
});

/// A file of games.
pub struct Ini {
    source: Arc<Source>,
    sections: Vec<Section>,
    /// The warning about lines that belong to no section.
    stray: Option<Fault>,
}

/// One game as a script.
pub struct Translation {
    pub text: String,
    /// The built-in script that plays just so, if there is one.
    pub same_as: Option<String>,
    /// How Fairy-Stockfish spells its moves.
    pub dialect: Dialect,
    /// What the script leaves out, none of which is a rule.
    pub warnings: Vec<Fault>,
}

/// A game with all that it inherits.
struct Resolved<'a> {
    own: &'a Section,
    config: Config,
    /// The scripts that it could extend, with the nearest last.
    parents: Vec<Parent>,
    warnings: Vec<Fault>,
}

/// The file and the game in a name such as `variants.ini:shogun`. The game may be missing.
pub fn split(name: &str) -> Option<(&str, &str)> {
    let is_ini = |file: &str| file.to_ascii_lowercase().ends_with(".ini");
    name.rsplit_once(':').filter(|(file, _)| is_ini(file)).or(is_ini(name).then_some((name, "")))
}

impl Ini {
    pub fn read(source: Source) -> Result<Self> {
        let source = Arc::new(source);
        let (sections, stray) = sections::read(&source)?;
        Ok(Self { source, sections, stray })
    }

    pub fn open(path: &Path) -> Result<Self> {
        Self::read(Source { name: path.display().to_string(), text: super::text::read(path)? })
    }

    /// The keys that it uses only to tell XBoard which pictures to draw.
    pub fn display_keys(&self) -> impl Iterator<Item = &str> {
        let is_used = |key: &&str| self.sections.iter().any(|it| it.values(key).next().is_some());
        config::DISPLAY_KEYS.into_iter().filter(is_used)
    }

    /// The games that Fairy-Stockfish has without a file.
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let sound = self.sections.iter().filter(|section| section.fault.is_none());
        sound.map(|section| section.name.as_str())
    }

    /// The name in each heading, whether or not the heading is sound.
    pub fn headings(&self) -> impl Iterator<Item = &str> {
        self.sections.iter().map(|section| section.name.as_str())
    }

    /// The section of the table that is the game with this built-in script.
    pub fn section_of(script: &str) -> Option<&'static str> {
        let is_it = |it: &&Section| it.values("@script").next().unwrap_or(&it.name) == script;
        BUILT_IN.sections.iter().find(is_it).map(|section| section.name.as_str())
    }

    /// Whether a FEN gives castling rights to pieces on other squares than a game's own start does.
    pub fn castles_from_elsewhere(&self, name: &str, fen: &str) -> Result<bool> {
        let mut config = Config::default();
        for (ini, section) in self.lineage(name)? {
            config.apply(section, std::ptr::eq(ini, Self::built_in()))?;
        }
        let usual = translate::castling_rights(&config)?;
        config.start_fen = fen.split_whitespace().take(3).collect::<Vec<_>>().join(" ");
        Ok(translate::castling_rights(&config)?.iter().any(|right| !usual.contains(right)))
    }

    /// Writes a game's script. It extends `NAME.rhai` if its parent is among the games `beside` it.
    /// With `any_array`, it castles as in Chess960.
    pub fn translate(&self, name: &str, beside: &[&str], any_array: bool) -> Result<Translation> {
        let Resolved { own, mut config, parents, warnings } = self.resolve(name, beside)?;
        config.chess960 |= any_array;
        let script = translate::script(&config).map_err(|fault| own.blame(fault))?;
        let king =
            config.pieces.0.get(&Type::KING).map(|king| Kind::parse(&king.letter.to_string()));
        let kings = Some(king.transpose()?.map_or(Kinds::NONE, Kinds::from));
        let dialect = Dialect { is_960: config.chess960, kings, ..Dialect::default() };
        let (body, same_as) = inherit::write(&script, &parents);
        Ok(Translation { text: format!("{}{body}", self.header(own)), same_as, dialect, warnings })
    }

    fn resolve(&self, name: &str, beside: &[&str]) -> Result<Resolved<'_>> {
        let lineage = self.lineage(name)?;
        let own = lineage[lineage.len() - 1].1;
        let (mut config, mut parents, mut warnings) =
            (Config::default(), Vec::new(), Vec::from_iter(self.stray.clone()));
        for (ini, section) in lineage {
            let is_built_in = std::ptr::eq(ini, Self::built_in());
            warnings.extend(config.apply(section, is_built_in)?);
            if is_built_in {
                parents.extend(Parent::built_in(section, &config, &parents));
            } else if !std::ptr::eq(section, own) && beside.contains(&section.name.as_str()) {
                parents.extend(Parent::written(
                    format!("{}.rhai", section.name),
                    &config,
                    &parents,
                ));
            }
        }
        Ok(Resolved { own, config, parents, warnings })
    }

    /// A game's section after those of its ancestors, each with its file.
    fn lineage(&self, name: &str) -> Result<Vec<(&Self, &Section)>> {
        let file = &self.source.name;
        // If a heading is repeated, the last one has the fault. A child goes by the first.
        let last = self.sections.iter().rposition(|it| it.name.eq_ignore_ascii_case(name));
        if name.is_empty() && last.is_none() {
            let example = self.names().next().unwrap_or("NAME");
            return Err(Fault::new(format!("which game of {file} do you mean?"))
                .with_help(format!("add its name, as in `{file}:{example}`")));
        }
        let mut index = last.ok_or_else(|| {
            Fault::unknown("game", name, self.names()).with_note(format!("in {file}"))
        })?;
        let (mut ini, mut lineage) = (self, vec![(self, &self.sections[index])]);
        while let Some(parent) = &ini.sections[index].parent {
            let (section, earlier) = (&ini.sections[index], ini.headings().take(index));
            let table = Self::built_in();
            let built_in = || Some((table, table.find(parent, table.sections.len())?));
            let found = ini.find(parent, index).map(|index| (ini, index)).or_else(built_in);
            (ini, index) = found.ok_or_else(|| {
                let fault = Fault::unknown("parent", parent, earlier.chain(table.names()));
                fault
                    .with_note("a parent is built in, or stands earlier in the file")
                    .at(section.place.clone())
            })?;
            lineage.push((ini, &ini.sections[index]));
        }
        lineage.reverse();
        Ok(lineage)
    }

    fn find(&self, name: &str, before: usize) -> Option<usize> {
        self.sections[..before].iter().position(|section| section.name.eq_ignore_ascii_case(name))
    }

    /// The comment above a section is the nearest thing that it has to a rules text.
    fn header(&self, section: &Section) -> String {
        let plain = |text: &str| text.replace(char::is_control, " ");
        let file = plain(self.source.name.rsplit(['/', '\\']).next().unwrap_or_default());
        let mut header = format!("//! {}: imported from {file}.\n", section.name);
        if !section.comment.is_empty() {
            header += "//!\n";
        }
        for line in &section.comment {
            header += &format!("//! {}\n", plain(line).trim_start_matches(['@', ' ']));
        }
        header
    }
}
