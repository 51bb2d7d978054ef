use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use super::args::{Format, GameArgs, Threads};
use super::runs::{PlayArgs, RunArgs, Stages, parse};
use super::{output, share};
use crate::analysis::pool::finish;
use crate::analysis::puzzles::{Found, Hunt, Wish};
use crate::engine::Player;
use crate::host::{FileKind, Output};
use crate::kernel::Result;
use crate::record::link;
use crate::script::{Spec, Variant};
use crate::view::report::puzzles;
use crate::view::text;

/// Find positions with one proved winning line in the engine's games, each with a link to solve it
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The moves that the win takes
    #[arg(long, value_name = "N", default_value_t = 2)]
    mate: u32,
    /// Only puzzles in which the winner plays this piece, given by its letter or its name
    #[arg(long)]
    piece: Option<String>,
    /// Only puzzles whose solution would be another without this rule
    #[arg(long)]
    rule: Option<String>,
    /// How many puzzles to find
    #[arg(long, value_name = "N", default_value_t = Hunt::USUAL_COUNT)]
    count: NonZeroUsize,
    /// Give up after so many games
    #[arg(long, value_name = "N", default_value_t = Hunt::USUAL_GAMES, value_parser = RunArgs::games())]
    games: u64,
    /// Who plays the games: random, nodes=N, time=SECONDS or level=N
    #[arg(long, value_name = "PLAYER", default_value = "level=2", value_parser = parse::<Player>)]
    player: Player,
    /// Also save the puzzles, with their solutions
    #[arg(long, value_name = "FILE.pgn")]
    pgn: Option<PathBuf>,
    /// The address of the studio that the links open in [default: $HETERODOX_STUDIO]
    #[arg(long, value_name = "URL")]
    studio: Option<String>,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let spec = self.game.variant.named()?;
        self.run_on(spec)
    }

    pub fn run_on(self, spec: Spec) -> Result<ExitCode> {
        let variant = Variant::load(&self.game.variant.with_settings(spec)?)?;
        output::warnings(&variant.warnings);
        let file = self.pgn.as_ref().map(|path| Output::new(path, FileKind::Record));
        file.iter().try_for_each(Output::check)?;
        let plan = self.play.plan(&variant, &self.game.start, self.player)?;
        let wish = Wish { moves: self.mate, piece: self.piece, rule: self.rule };
        let hunt = Hunt::new(&variant, plan, &wish)?;
        let (studio, limits) = (self.studio.unwrap_or_else(link::studio), (self.count, self.games));
        super::catch_interrupts();
        let (found, ran) = self.threads.run(|| {
            let mut stages = Stages::default();
            finish(hunt.run(limits, &studio, &mut |event| stages.follow(&event)))
        })?;
        for (number, puzzle) in (1..).zip(&found) {
            match self.format.json {
                true => output::json(puzzle),
                false => output::line(describe(number, puzzle)),
            }
        }
        if let Some(first) = found.first() {
            let pgn: String = found.iter().map(|puzzle| &*puzzle.pgn).collect();
            file.iter().try_for_each(|file| file.write(&pgn).map(output::warnings))?;
            share::explain(&first.link);
        }
        ran?;
        puzzles::shortfall(found.len(), self.count.get(), self.games)
            .into_iter()
            .for_each(output::note);
        Ok(ExitCode::SUCCESS)
    }
}

fn describe(number: usize, puzzle: &Found) -> String {
    let heading = text::bold(&format!("Puzzle {number}: {}", puzzles::task(puzzle)));
    let (board, solution) = (text::board(puzzle.start.position()), puzzle.san.join(" "));
    format!("{heading}\n{board}\nSolution: {}\n{}\n", text::inline(&solution), puzzle.link)
}
