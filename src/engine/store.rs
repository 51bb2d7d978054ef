//! The files in the state folder that keep what has been learnt, one for each game.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Engine, Learnt};
use crate::host::{file, state};
use crate::kernel::{Fault, Result, Rules};

/// The newest version of the file that this release reads, and the one that it writes.
const VERSION: u32 = 2;
const FOLDER: &str = "learnt";
const MAX_BYTES: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
pub struct LearntFile {
    heterodox_learnt: u32,
    title: String,
    /// What learning goes on from, however it plays.
    #[serde(flatten)]
    pub latest: Learnt,
    /// What the engine plays with. Only weights that have won their trial come here.
    pub used: Option<Learnt>,
}

impl LearntFile {
    pub fn new(title: &str, latest: Learnt, used: Option<Learnt>) -> Self {
        Self { heterodox_learnt: VERSION, title: title.into(), latest, used }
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
        let path = location(&engine.judge.rules, false).filter(|path| file::is_file(path));
        path.map(|path| Self::read(&path, engine)).transpose()
    }

    /// The weights of a file of version 1 that may be this game's, since it has the title and fits.
    /// Such a file's name cannot be worked out. Of several, one that did not lose its trial comes
    /// first, and then the one with the most games.
    pub fn inherit(engine: &Engine, title: &str) -> Option<Learnt> {
        const NAME_BYTES: usize = "0123456789abcdef.json".len();
        let mut paths = file::list(&state::subfolder(FOLDER, false)?).ok()?;
        paths.retain(|it| it.file_name().is_some_and(|name| name.len() == NAME_BYTES));
        paths.retain(|path| file::is_file(path));
        paths.sort();
        let files = paths.iter().filter_map(|path| Self::read(path, engine).ok());
        let fitting = files.filter(|it| it.heterodox_learnt == 1 && it.title == title);
        fitting.map(|it| it.latest).max_by_key(|it| (!it.has_lost(), it.games))
    }

    fn read(path: &Path, engine: &Engine) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = file::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes);
        read.map_err(|error| file::failure("read", path.display(), &error))?;
        Self::parse(&bytes, engine).map_err(|fault| {
            Fault::new(format!("cannot use the learnt file {}: {}", path.display(), fault.cause()))
                .with_help("delete it, or learn the game again with `heterodox learn --afresh`")
        })
    }

    fn parse(bytes: &[u8], engine: &Engine) -> Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            heterodox_learnt: u32,
        }
        let broken = |error: serde_json::Error| Fault::new(error.to_string());
        let version = serde_json::from_slice::<Head>(bytes).map_err(broken)?.heterodox_learnt;
        if version > VERSION {
            let cause = format!("it has version {version}, and this release reads {VERSION}");
            return Err(Fault::new(cause));
        }
        let stored: Self = serde_json::from_slice(bytes).map_err(broken)?;
        for learnt in stored.used.iter().chain([&stored.latest]) {
            learnt.weights(&engine.judge.layout)?;
        }
        Ok(stored)
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        file::write(path, &(serde_json::to_string(self).expect("every key is a string") + "\n"))
    }
}

fn location(rules: &Rules, make: bool) -> Option<PathBuf> {
    Some(state::subfolder(FOLDER, make)?.join(rules.key()?).with_extension("json"))
}
