//! What has been learnt about one game, as a file in the state folder.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dice::Dice;
use super::evaluate::{Layout, Pair, Term};
use crate::host::{file, state};
use crate::kernel::{Body, Fault, Node, Result, Rules, Verdict};

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 64 << 20;
/// No weight is larger, either way.
pub const MAX_WEIGHT: i32 = 20_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Learnt {
    heterodox_learnt: u32,
    /// The game's name when it was last learnt. It is for people, and nothing goes by it.
    pub title: String,
    /// The games of self-play so far.
    pub games: u64,
    /// Its wins, draws and losses against the engine that has learnt nothing.
    pub trial: Option<[u64; 3]>,
    /// By the name of a term, what is added to each of its weights.
    weights: BTreeMap<String, Vec<Pair>>,
}

impl Learnt {
    pub fn new(title: &str, games: u64, layout: &Layout, weights: &[Pair]) -> Self {
        let terms = Term::ALL
            .iter()
            .map(|&term| (term.name().into(), weights[layout.range(term)].to_vec()));
        let weights =
            terms.filter(|(_, it): &(_, Vec<Pair>)| it.iter().any(|&it| it != [0; 2])).collect();
        Self { heterodox_learnt: VERSION, title: title.into(), games, trial: None, weights }
    }

    /// Whether its trial did not show it to play worse than the first guesses.
    pub fn is_fit(&self) -> bool {
        self.trial.is_none_or(|[wins, _, losses]| wins >= losses)
    }

    /// Tells these weights from any others.
    pub fn digest(&self) -> String {
        let mut digest = Digest::default();
        digest.add(&self.weights);
        digest.to_string()
    }

    /// Without the terms that have another size in a layout.
    pub(super) fn fitted_to(mut self, layout: &Layout) -> Self {
        let size = |name: &str| {
            Term::ALL.iter().find(|it| it.name() == name).map(|&it| layout.range(it).len())
        };
        self.weights.retain(|name, weights| size(name) == Some(weights.len()));
        self
    }

    pub(super) fn weights(&self, layout: &Layout) -> Result<Vec<Pair>> {
        let mut all = vec![[0; 2]; layout.len()];
        for (name, weights) in &self.weights {
            let term = Term::ALL.iter().find(|term| term.name() == name);
            let term = term.ok_or_else(|| Fault::new(format!("there is no term `{name}`")))?;
            let (range, count) = (layout.range(*term), weights.len());
            if count != range.len() {
                let due = range.len();
                return Err(Fault::new(format!("`{name}` has {count} weights, and needs {due}")));
            }
            if weights.iter().flatten().any(|it| !(-MAX_WEIGHT..=MAX_WEIGHT).contains(it)) {
                return Err(Fault::new(format!("`{name}` has a weight beyond {MAX_WEIGHT}")));
            }
            all[range].copy_from_slice(weights);
        }
        Ok(all)
    }

    /// `None` if there is no such file.
    pub(super) fn read(path: &Path, layout: &Layout) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Head {
            heterodox_learnt: u32,
        }
        if !file::is_file(path) {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        let read = file::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes);
        read.map_err(|error| file::failure("read", path.display(), &error))?;
        let parse = || {
            let broken = |error: serde_json::Error| Fault::new(error.to_string());
            let version = serde_json::from_slice::<Head>(&bytes).map_err(broken)?.heterodox_learnt;
            if version != VERSION {
                return Err(Fault::new(format!(
                    "it has version {version}, and this release reads {VERSION}"
                )));
            }
            let learnt: Self = serde_json::from_slice(&bytes).map_err(broken)?;
            learnt.weights(layout).map(|_| Some(learnt))
        };
        parse().map_err(|fault| {
            Fault::new(format!("cannot use the learnt file {}: {}", path.display(), fault.cause()))
                .with_help("delete it, or learn the game again with `heterodox learn --afresh`")
        })
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        file::write(path, &(serde_json::to_string(self).expect("every key is a string") + "\n"))
    }
}

/// The folder of the learnt files, if any has been stored or `make` is set.
pub fn folder(make: bool) -> Option<PathBuf> {
    state::subfolder("learnt", make)
}

/// Stands for a game's rules, whatever its scripts are called and however they are laid out.
///
/// Counted draws are left out, since a game drops one of them when another extends it.
pub fn key(rules: &Arc<Rules>, hinted: bool) -> String {
    let mut digest = Digest::default();
    digest.add(&(rules.board(), rules.hands().is_some()));
    for piece in rules.pieces() {
        digest.add(&(piece.kind, piece.value.filter(|_| hinted)));
    }
    rules.board().sides().iter().for_each(|side| digest.add(&rules.army(side).rows));
    for (field, _) in rules.schema().fields() {
        digest.add(&(&field.name, field.class, field.per_side, field.role));
    }
    for phase in rules.phases() {
        digest.add(&(&phase.name, phase.timing, phase.decider, phase.optional, phase.has_endings));
    }
    for rule in rules.declared() {
        match &rule.body {
            Body::Notation(_) | Body::Impossible(_) => continue,
            Body::Hint(_) if !hinted => continue,
            Body::Ending(ending) if ending.counted && ending.verdict == Verdict::Draw => continue,
            body => {
                let text = format!("{body:?}");
                digest.add(&text);
                // A closure shows nothing of itself, so the text of its script stands in.
                if text.contains("closure") {
                    digest.add(&rule.place.as_ref().map(|place| &place.source.text));
                }
            }
        }
    }
    // The values that a closure has captured only show in play.
    for seed in 0..3 {
        let (mut node, mut dice) =
            (Node::start(rules, seed).map(Node::without_counting).ok(), Dice::new(seed, 0));
        for _ in 0..80 {
            let Some(now) = node else { break };
            digest.add(&(now.position().key(), now.playable().len()));
            node = dice.pick(now.playable()).and_then(|action| now.play(action).ok());
        }
    }
    digest.to_string()
}

/// FNV-1a, which is the same on every machine.
struct Digest(u64);

impl Default for Digest {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Digest {
    fn add(&mut self, part: &impl fmt::Debug) {
        write!(self, "{part:?};").expect("a digest takes any text");
    }
}

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = text
            .bytes()
            .fold(self.0, |key, byte| (key ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        Ok(())
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
