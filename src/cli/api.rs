use std::fs;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use super::output;
use crate::host::{FileKind, Output, file};
use crate::kernel::Result;
use crate::script::reference;
use crate::view::fault::printable;
use crate::view::markdown::rendered;

/// Show the functions that scripts can call
#[derive(clap::Args)]
pub struct Args {
    /// One function, such as `extend`
    name: Option<String>,
    /// Write .d.rhai files for an editor into this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "name")]
    definitions: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        match (self.name, self.definitions) {
            (_, Some(folder)) => {
                fs::create_dir_all(&folder)
                    .map_err(|error| file::failure("create", folder.display(), &error))?;
                for (name, definitions) in reference::definitions() {
                    let path = folder.join(name);
                    Output::new(&path, FileKind::Definitions).write(&definitions)?;
                    output::note(printable(&format!("wrote {}", path.display())));
                }
            }
            (Some(name), None) if io::stdout().is_terminal() => {
                output::line(rendered(&reference::describe(&name)?, output::size().0));
            }
            (Some(name), None) => output::raw(&reference::describe(&name)?),
            (None, None) => output::raw(&reference::page()),
        }
        Ok(ExitCode::SUCCESS)
    }
}
