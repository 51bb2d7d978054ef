//! Recognises the kind of a file by its first lines and its name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::file::open_with;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Script,
    /// A script that `pack` has made of others.
    Packed,
    /// The script API, described for an editor.
    Definitions,
    Test,
    Snapshot,
    /// One or more games in PGN.
    Record,
    /// The games of a playtest, as `--out` keeps them.
    Results,
    Picture,
    Page,
    Unknown,
}

impl FileKind {
    /// The name of the kind with its article, as in "a script".
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Script => "a script",
            Self::Packed => "a packed script",
            Self::Definitions => "a file of definitions",
            Self::Test => "a test",
            Self::Snapshot => "a snapshot",
            Self::Record => "a saved game",
            Self::Results => "a results file",
            Self::Picture => "an SVG picture",
            Self::Page => "a web page",
            Self::Unknown => "a file of another kind",
        }
    }

    pub(super) fn is_rhai(self) -> bool {
        matches!(self, Self::Script | Self::Packed | Self::Definitions)
    }

    /// `None` for a file that holds nothing.
    pub(super) fn of(path: &Path) -> io::Result<Option<Self>> {
        const HEAD_BYTES: u64 = 64 << 10;
        let mut bytes = Vec::new();
        let length = open_with(path, File::options().read(true))?
            .take(HEAD_BYTES)
            .read_to_end(&mut bytes)?;
        if bytes.trim_ascii().is_empty() && (length as u64) < HEAD_BYTES {
            return Ok(None);
        }
        // Every marker is ASCII, so dropping all other bytes also copes with UTF-16 and byte-order
        // marks.
        let is_plain = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
        let head: String = bytes.into_iter().filter(is_plain).map(char::from).collect();
        Ok(Some(Self::from_head(head.trim_start(), path)))
    }

    fn from_head(head: &str, path: &Path) -> Self {
        let lines = || head.split(['\n', '\r']).map(str::trim);
        let has_tags = lines().any(|line| line.starts_with('[') && line.ends_with("\"]"));
        let is_call = |rest: &str| rest.starts_with(char::is_alphabetic);
        let has_rules = lines().any(|line| line.strip_prefix("game.").is_some_and(is_call));
        let mut header = lines().take_while(|line| line.is_empty() || line.starts_with("//!"));
        match () {
            _ if header.any(|line| line == "//! @packed") => Self::Packed,
            _ if head.starts_with("module ") && ends_in(path, ".d.rhai") => Self::Definitions,
            _ if ends_in(path, ".rhai") => Self::Script,
            _ if ends_in(path, ".test") => Self::Test,
            _ if head.starts_with('<') && head.to_lowercase().contains("<html") => Self::Page,
            _ if head.starts_with('<') && head.contains("<svg") => Self::Picture,
            _ if head.starts_with('{') && head.contains("\"heterodox_results\"") => Self::Results,
            _ if has_tags && head.starts_with(['[', '%', '{', ';']) => Self::Record,
            _ if ends_in(path, ".snap") && head.starts_with(['-', '>']) => Self::Snapshot,
            _ if has_rules => Self::Script,
            _ if ends_in(path, ".snap") => Self::Snapshot,
            _ if ends_in(path, ".pgn") => Self::Record,
            _ => Self::Unknown,
        }
    }
}

pub(super) fn ends_in(path: &Path, ending: &str) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(ending)
}
