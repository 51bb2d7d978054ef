//! The files in the state folder that keep what has been learnt, one for each game.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Engine, Learnt};
use crate::host::{file, state};
use crate::kernel::{Fault, Result, Rules};
use crate::script::Variant;

/// The newest version of the file that this release reads, and the one that it writes.
const VERSION: u32 = 3;
const FOLDER: &str = "learnt";
const MAX_BYTES: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
pub struct LearntFile {
    heterodox_learnt: u32,
    pub title: String,
    /// The base and its modifiers, as in `mine+atomic`.
    #[serde(default)]
    variant: String,
    /// What learning goes on from, however it plays.
    #[serde(flatten)]
    pub latest: Learnt,
    /// What the engine plays with. Only a network that has won its trial comes here.
    pub used: Option<Learnt>,
}

impl LearntFile {
    pub fn new(variant: &Variant, latest: Learnt, used: Option<Learnt>) -> Self {
        let (title, variant) = (variant.title.clone(), variant.name.clone());
        Self { heterodox_learnt: VERSION, title, variant, latest, used }
    }

    /// Where a game's file is to be written. The folder is made if need be.
    pub fn path(rules: &Rules) -> Result<PathBuf> {
        location(rules, true).ok_or_else(|| {
            Fault::new("there is no folder to keep what is learnt in")
                .with_help("name one that can be written to in HETERODOX_STATE")
        })
    }

    /// The file for an engine's game, if there is one.
    pub fn find(engine: &Engine) -> Result<Option<Self>> {
        let path = location(&engine.evaluator.rules, false).filter(|path| file::is_file(path));
        let checked = |path: PathBuf| {
            Self::read(&path).and_then(|it| it.check(engine).map(|()| it)).map_err(|fault| {
                let cause =
                    format!("cannot use the learnt file {}: {}", path.display(), fault.cause());
                Fault::new(cause)
                    .with_help("delete it, or learn the game again with `heterodox learn --afresh`")
            })
        };
        path.map(checked).transpose()
    }

    /// A file to go on from, for a game that has none of its own. It has the game's title or name, as
    /// before an edit, or else it is for the game that this one is built on. Of several, it is the
    /// nearest, and then the one that has learnt most.
    pub fn inherit(engine: &Engine, variant: &Variant) -> Option<Self> {
        let mut paths = file::list(&state::subfolder(FOLDER, false)?).ok()?;
        paths.retain(|path| path.extension().is_some_and(|it| it == "json") && file::is_file(path));
        paths.sort();
        let files = paths.iter().filter_map(|path| Self::read(path).ok());
        let kin = files.filter_map(|it| Some((it.distance(variant)?, it)));
        let mut kin: Vec<_> = kin.collect();
        kin.sort_by_key(|(distance, it)| (*distance, !it.latest.positions(), !it.latest.games));
        let (_, mut donor) = kin.into_iter().find(|(_, it)| it.check(engine).is_ok())?;
        // The name of a file of version 1 cannot be worked out, so it may well be this game's own.
        if donor.heterodox_learnt > 1 {
            donor.latest = donor.latest.under_other_rules();
        }
        Some(Self { used: None, ..donor })
    }

    /// How far its game is from a variant, if they are related at all.
    fn distance(&self, variant: &Variant) -> Option<usize> {
        let ancestor = variant.lineage.iter().position(|it| it.name == self.variant);
        let is_namesake = self.title == variant.title || self.variant == variant.name;
        if is_namesake { Some(0) } else { ancestor.map(|it| it + 1) }
    }

    fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            heterodox_learnt: u32,
        }
        let mut bytes = Vec::new();
        let read = file::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes);
        read.map_err(|error| file::failure("read", path.display(), &error))?;
        let broken = |error: serde_json::Error| Fault::new(error.to_string());
        let version = serde_json::from_slice::<Head>(&bytes).map_err(broken)?.heterodox_learnt;
        if version > VERSION {
            let cause = format!("it has version {version}, and this release reads {VERSION}");
            return Err(Fault::new(cause));
        }
        let stored: Self = serde_json::from_slice(&bytes).map_err(broken)?;
        // Linear weights won their trial together with terms that a network has no inputs for.
        Ok(Self { used: stored.used.filter(Learnt::has_network), ..stored })
    }

    fn check(&self, engine: &Engine) -> Result<()> {
        let others = self.used.iter().filter(|&used| *used != self.latest);
        others.chain([&self.latest]).try_for_each(|it| it.network(&engine.evaluator).map(drop))
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        file::write(path, &(serde_json::to_string(self).expect("every key is a string") + "\n"))
    }
}

fn location(rules: &Rules, make: bool) -> Option<PathBuf> {
    Some(state::subfolder(FOLDER, make)?.join(rules.key()?).with_extension("json"))
}
