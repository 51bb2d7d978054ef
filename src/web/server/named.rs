//! The scripts that the command line names, which are the only files that a page may write.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::host::file;
use crate::kernel::{Fault, Result};
use crate::notation::text;
use crate::script::Spec;
use crate::script::sandbox::limits;
use crate::web::scripts;

/// The lock keeps two tabs from both finding a file unchanged.
pub struct NamedScripts(Mutex<Vec<String>>);

impl NamedScripts {
    pub fn new(spec: &Spec) -> Self {
        Self(Mutex::new(scripts::files(spec).cloned().collect()))
    }

    /// Replaces a script that still has the text `was`, and tells whether it had.
    pub fn write(&self, name: &str, text: &str, was: &str) -> Result<bool> {
        let names = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !names.iter().any(|named| named == name) {
            return Err(Fault::new(format!("the page may not write {name}"))
                .with_help(format!("to edit it here, run `heterodox serve {name}`")));
        }
        if text.len() > limits::PACKED_BYTES {
            return Err(Fault::new("that is too long for a script"));
        }
        let path = Path::new(name);
        if !file::is_file(path) {
            return Err(Fault::new(format!("{name} is no longer there")));
        }
        let now = text::read(path)?;
        if now != was {
            return Ok(now == text);
        }
        // A file from Windows keeps its line ends, so that a diff shows only the edit.
        let is_crlf = std::fs::read(path).is_ok_and(|old| old.windows(2).any(|it| it == b"\r\n"));
        file::write(path, &text.replace('\n', if is_crlf { "\r\n" } else { "\n" })).map(|()| true)
    }
}
