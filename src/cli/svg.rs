use std::path::PathBuf;
use std::process::ExitCode;

use super::args::{GameArgs, Viewer};
use super::output;
use crate::host::{FileKind, Output};
use crate::kernel::Result;
use crate::view::svg;

/// Draw a position as an SVG picture
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    viewer: Viewer,
    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,
    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let (variant, game) = self.game.load()?;
        output::warnings(svg::unknown_glyphs(&variant.rules));
        let style = svg::Style { flipped: self.flip, ..svg::Style::default() };
        let picture =
            format!("{}\n", svg::position(self.viewer.view(game.now())?.position(), &style));
        match self.output {
            Some(path) => output::warnings(Output::new(&path, FileKind::Picture).write(&picture)?),
            None => output::raw(&picture),
        }
        Ok(ExitCode::SUCCESS)
    }
}
