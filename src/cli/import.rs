use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::output;
use crate::host::{FileKind, Output, file};
use crate::kernel::{Fault, Node, Result};
use crate::notation::ini::Ini;
use crate::script::{Spec, Variant};
use crate::view::fault::printable;
use crate::view::text::counted;

/// Write the games of a Fairy-Stockfish variants.ini as scripts
#[derive(clap::Args)]
pub struct Args {
    /// The INI file
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,
    /// The games to write [default: all]
    names: Vec<String>,
    /// Where to write each NAME.rhai. No file is overwritten
    #[arg(short, long, value_name = "FOLDER", default_value = ".")]
    output: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let ini = Ini::open(&self.file)?;
        if let Some(name) =
            self.names.iter().find(|&name| !ini.names().any(|it| it.eq_ignore_ascii_case(name)))
        {
            return Err(Fault::unknown("game", name, ini.names())
                .with_note(format!("in {}", self.file.display())));
        }
        let is_wanted = |name: &&str| {
            self.names.is_empty() || self.names.iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        let wanted: Vec<&str> = ini.names().filter(is_wanted).collect();
        if wanted.is_empty() {
            return Err(Fault::new(format!("{} has no game", self.file.display()))
                .with_help("a game begins with a heading, such as `[mygame:chess]`"));
        }
        fs::create_dir_all(&self.output)
            .map_err(|error| file::failure("create", self.output.display(), &error))?;

        // A game extends its parent's file only if this run has written that.
        let (mut written, mut left_out) = (Vec::new(), Vec::new());
        for name in wanted {
            match write(&ini, name, &written, &self.output.join(format!("{name}.rhai"))) {
                Ok(()) => written.push(name),
                Err(fault) => {
                    output::error(&fault);
                    left_out.push(name);
                }
            }
        }
        let display_keys = ini.display_keys().collect::<Vec<_>>().join(", ");
        if !display_keys.is_empty() {
            output::note(format!(
                "note: the scripts have no use for the keys that choose XBoard's pictures: {display_keys}"
            ));
        }
        output::note(printable(&format!(
            "wrote {} to {}",
            counted(written.len(), "script"),
            self.output.display()
        )));
        if left_out.is_empty() {
            return Ok(ExitCode::SUCCESS);
        }
        output::note(printable(&format!("left out: {}", left_out.join(", "))));
        Ok(ExitCode::FAILURE)
    }
}

fn write(ini: &Ini, name: &str, beside: &[&str], path: &Path) -> Result<()> {
    if path.symlink_metadata().is_ok() {
        return Err(Fault::new(format!("{} exists already", path.display()))
            .with_help("move it away, or choose another folder with `-o`"));
    }
    let translation = ini.translate(name, beside, false)?;
    output::warnings(translation.warnings);
    output::warnings(Output::new(path, FileKind::Script).write(&translation.text)?);
    let spec = Spec { base: path.display().to_string(), ..Spec::default() };
    let start = Variant::load(&spec).and_then(|variant| Node::start(&variant.rules, 0));
    start.map(drop).inspect_err(|_| drop(fs::remove_file(path)))
}
