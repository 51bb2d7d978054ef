//! Standard output and standard error: colour only on a terminal, and silence once a pipe closes.

use std::borrow::Borrow;
use std::fmt::Display;
use std::io::{self, Write};
use std::process;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use crate::controls::printable_json;
use crate::host::file;
use crate::kernel::Fault;
use crate::view::fault;

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Prints a line of the result. Text from a script or a file must have passed [`fault::printable`].
pub fn line(text: impl Display) {
    finish(anstream::stdout().write_all(format!("{text}\n").as_bytes()));
}

/// Prints text as it is, with no line end and no colour to take out.
pub fn raw(text: &str) {
    let mut out = io::stdout().lock();
    finish(out.write_all(text.as_bytes()).and_then(|()| out.flush()));
}

/// Prints a value as one line of JSON.
pub fn json(value: &impl Serialize) {
    let text = serde_json::to_string(value).expect("every key is a string");
    raw(&format!("{}\n", printable_json(&text)));
}

/// Prints a line of progress or advice on standard error.
pub fn note(text: impl Display) {
    // There is nowhere left to report a failure.
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn error(error: &Fault) {
    note(fault::render(error));
}

pub fn warning(warning: &Fault) {
    note(fault::warning(warning));
}

pub fn warnings(warnings: impl IntoIterator<Item = impl Borrow<Fault>>) {
    warnings.into_iter().for_each(|each| warning(each.borrow()));
}

/// Whether nobody reads standard output any more. Work goes on, so that the exit status is true.
pub fn is_closed() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
}

fn finish(written: io::Result<()>) {
    match written {
        Ok(()) => {}
        Err(failure) if failure.kind() == io::ErrorKind::BrokenPipe => {
            IS_CLOSED.store(true, Ordering::Relaxed)
        }
        Err(failure) => {
            error(&file::failure("write", "standard output", &failure));
            process::exit(1);
        }
    }
}

/// The columns and rows of the terminal, or a page that suits a pipe.
pub fn size() -> (usize, usize) {
    let size = terminal_size::terminal_size_of(io::stdout());
    size.map_or((100, usize::MAX), |(columns, rows)| (columns.0.into(), rows.0.into()))
}
