//! One script, and where the files are that it can name.

use std::path::PathBuf;
use std::sync::Arc;

use super::{file_of, outside, stem};
use crate::host::file;
use crate::kernel::{Fault, Result, Source};
use crate::notation::pgn;
use crate::script::sandbox::limits;
use crate::script::source::header::{self, About};
use crate::script::source::{catalog, packed};

/// The text of one script, which is a whole file or a part of a packed one.
#[derive(Clone)]
pub struct Script {
    /// The same wherever the script is named from.
    pub id: String,
    pub name: String,
    pub source: Arc<Source>,
    pub text: String,
    /// Lines before `text` in `source`.
    pub skipped: usize,
    pub(super) home: Home,
    /// Its folder within `home`.
    folder: Vec<String>,
}

/// Where the files are that a script can name.
#[derive(Clone)]
pub(super) enum Home {
    Nowhere,
    Folder(PathBuf),
    Packed(Arc<Bundle>),
}

pub(super) struct Bundle {
    pub id: String,
    pub source: Arc<Source>,
    pub parts: Vec<packed::Part>,
}

impl Script {
    pub(super) fn new(
        id: String,
        path: &str,
        source: Arc<Source>,
        text: &str,
        skipped: usize,
        home: Home,
    ) -> Result<Self> {
        let mut folder: Vec<String> = path.split('/').map(Into::into).collect();
        let name = stem(&folder.pop().unwrap_or_default()).to_owned();
        let (own, parts) = packed::split(text, skipped);
        // Packing and saving add line ends and a header to what was within its limit as a file.
        let (size, most) = match (&home, parts.is_empty()) {
            (Home::Folder(_), true) => (text.len(), limits::FILE_BYTES),
            (Home::Folder(_), false) => (text.len(), limits::PACKED_BYTES),
            (_, true) => (text.trim_end().len(), limits::FILE_BYTES),
            (_, false) => (text.len(), pgn::MAX_SCRIPT_BYTES),
        };
        if size > most {
            return Err(Fault::new(format!("{} is larger than {} MiB", source.name, most >> 20)));
        }
        header::check(own, &source, skipped)?;
        let script = Self { id, name, source, text: own.into(), skipped, home, folder };
        if parts.is_empty() {
            return Ok(script);
        }
        let bundle = Bundle { id: script.id.clone(), source: script.source.clone(), parts };
        Ok(Self { home: Home::Packed(bundle.into()), folder: Vec::new(), ..script })
    }

    pub(super) fn whole(id: String, path: &str, source: Arc<Source>, home: Home) -> Result<Self> {
        Self::new(id, path, source.clone(), &source.text, 0, home)
    }

    /// Rhai from the prompt, which can import from the current folder.
    pub fn typed(text: &str) -> Self {
        Self {
            id: packed::TYPED.into(),
            name: packed::TYPED.into(),
            source: Source { name: packed::TYPED.into(), text: text.into() }.into(),
            text: text.into(),
            skipped: 0,
            home: Home::Folder(PathBuf::new()),
            folder: Vec::new(),
        }
    }

    /// What had been typed at the prompt when this script was packed.
    pub fn packed_typing(&self) -> Vec<Self> {
        let Home::Packed(bundle) = &self.home else {
            return Vec::new();
        };
        let typed =
            bundle.parts.iter().filter(|part| bundle.id == self.id && part.path == packed::TYPED);
        typed
            .map(|part| Self { text: part.text.clone(), skipped: part.skipped, ..self.clone() })
            .collect()
    }

    pub fn about(&self) -> About {
        About::read(&self.name, &self.text, self.is_built_in())
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.home, Home::Nowhere) && catalog::kind_of(&self.source).is_some()
    }

    /// The path within this script's home that it means by `name`.
    pub(super) fn resolve(&self, name: &str) -> Result<String> {
        let mut path: Vec<&str> = self.folder.iter().map(String::as_str).collect();
        if name.starts_with(['/', '\\', '~']) || file_of(name).to_string_lossy().contains(':') {
            return Err(outside(name));
        }
        for step in name.split(['/', '\\']) {
            match step {
                "" | "." => {}
                ".." => drop(path.pop().ok_or_else(|| outside(name))?),
                _ => path.push(step),
            }
        }
        Ok(path.join("/"))
    }

    pub fn has(&self, name: &str) -> bool {
        self.resolve(name).is_ok_and(|path| match &self.home {
            Home::Nowhere => false,
            Home::Folder(root) => file::exists(&root.join(file_of(&path))),
            Home::Packed(bundle) => bundle.parts.iter().any(|part| part.path == path),
        })
    }
}
