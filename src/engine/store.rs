//! The files that keep what has been learnt, one for each game.

use serde::{Deserialize, Serialize};

use super::{Engine, Learnt};
use crate::host::learnt::{self as shelf, Lock};
use crate::kernel::{Fault, Result, Rules};
use crate::script::Variant;

/// The newest version of the file that this release reads, and the one that it writes.
const VERSION: u32 = 3;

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
    used: Option<Used>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Used {
    IsLatest(bool),
    Earlier(Learnt),
}

impl LearntFile {
    pub fn new(variant: &Variant, latest: &Learnt, used: Option<&Learnt>) -> Self {
        let (title, variant) = (variant.title.clone(), variant.name.clone());
        let used = used
            .map(|it| if it == latest { Used::IsLatest(true) } else { Used::Earlier(it.clone()) });
        Self { heterodox_learnt: VERSION, title, variant, latest: latest.clone(), used }
    }

    pub fn used(&self) -> Option<&Learnt> {
        let used = match self.used.as_ref()? {
            Used::IsLatest(is_latest) => is_latest.then_some(&self.latest)?,
            Used::Earlier(earlier) => earlier,
        };
        // Linear weights won their trial together with terms that a network has no inputs for.
        used.has_network().then_some(used)
    }

    /// Takes the sole right to write a game's file. `may_wait` is called if another has it.
    pub fn lock(rules: &Rules, may_wait: impl FnOnce() -> Result<()>) -> Result<Lock> {
        Lock::take(rules.key().unwrap_or_default(), may_wait)
    }

    pub fn place(rules: &Rules) -> String {
        shelf::place(rules.key().unwrap_or_default())
    }

    /// The file for an engine's game, if there is one.
    pub fn find(engine: &Engine) -> Result<Option<Self>> {
        let Some(key) = engine.evaluator.rules.key() else { return Ok(None) };
        let checked =
            |bytes: Vec<u8>| Self::parse(&bytes).and_then(|it| it.check(engine).map(|()| it));
        shelf::read(key)?.map(checked).transpose().map_err(|fault| {
            Fault::new(format!(
                "cannot use the learnt file {}: {}",
                shelf::place(key),
                fault.cause()
            ))
            .with_help("delete it, or learn the game again with `heterodox learn --afresh`")
        })
    }

    /// A file to go on from, for a game that has none of its own. It has the game's title or name, as
    /// before an edit, or else it is for the game that this one is built on. Of several, it is the
    /// nearest, and then the one that has learnt most.
    pub fn inherit(engine: &Engine, variant: &Variant) -> Option<Self> {
        let mut keys = shelf::keys();
        keys.sort();
        let files = keys.iter().filter_map(|key| Self::parse(&shelf::read(key).ok()??).ok());
        let mut kin: Vec<_> = files.filter_map(|it| Some((it.distance(variant)?, it))).collect();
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

    fn parse(bytes: &[u8]) -> Result<Self> {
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
        serde_json::from_slice(bytes).map_err(broken)
    }

    fn check(&self, engine: &Engine) -> Result<()> {
        let earlier = self.used().filter(|&used| *used != self.latest);
        earlier.into_iter().chain([&self.latest]).try_for_each(|it| engine.knowing(it).map(drop))
    }

    pub fn write(&self, lock: &Lock) -> Result<()> {
        lock.write(&(serde_json::to_string(self).expect("every key is a string") + "\n"))
    }
}
