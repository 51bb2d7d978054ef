use std::path::PathBuf;
use std::process::ExitCode;

use super::args::VariantArgs;
use super::output;
use crate::host::{FileKind, Output};
use crate::kernel::Result;
use crate::script::{Spec, Variant, sandbox};
use crate::view::fault::printable;

/// Write one script that holds a game with its modifiers, its options and every file that it needs
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// The .rhai file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let variant = self.variant.load()?;
        let name = self.output.display().to_string();
        let file = Output::new(&self.output, FileKind::Packed)
            .apart_from(&variant.files, "one of the files to be packed")?;
        let packed = variant.pack();
        // Better to fail here than on a friend's machine.
        sandbox::capture(|| Variant::load(&Spec::from_source(&name, &packed))).0?;
        output::warnings(file.write(&packed)?);
        output::note(printable(&format!("wrote {name}")));
        Ok(ExitCode::SUCCESS)
    }
}
