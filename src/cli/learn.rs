use std::process::ExitCode;
use std::time::Duration;

use serde_json::json;

use super::args::{Format, Threads, VariantArgs};
use super::progress::Progress;
use super::runs::RunArgs;
use super::{INTERRUPTED, output};
use crate::analysis::learn::{Budget, Course, Lesson, score};
use crate::engine::{Engine, Learnt};
use crate::kernel::{Node, Result};
use crate::script::{Variant, interrupt};
use crate::view::learnt;
use crate::view::text::counted;

/// Have the engine learn a game by playing against itself
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// How long to learn
    #[arg(long, value_name = "N", default_value = "2", value_parser = minutes)]
    minutes: Duration,
    /// Play this many games instead, which gives the same result each time
    #[arg(long, value_name = "N", conflicts_with = "minutes", value_parser = RunArgs::games())]
    games: Option<u64>,
    /// Seed the games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Start again, and replace what was learnt before
    #[arg(long)]
    afresh: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    format: Format,
}

fn minutes(text: &str) -> Result<Duration, String> {
    let time = text.parse::<f64>().ok().and_then(|it| Duration::try_from_secs_f64(it * 60.0).ok());
    time.filter(|time| !time.is_zero())
        .ok_or_else(|| "give a number above 0, such as 10 or 0.5".into())
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let variant = self.variant.load()?;
        let novice = Engine::new(&variant.rules)?;
        let earlier = if self.afresh { None } else { novice.stored()? };
        if let Some(earlier) = &earlier {
            output::note(format_args!(
                "Going on from {}.",
                counted(earlier.games as usize, "game")
            ));
        }
        let budget = self.games.map_or(Budget::Time(self.minutes), Budget::Games);
        let lesson =
            match learn(&variant, &novice, earlier, (budget, self.seed), self.threads, true) {
                Err(_) if interrupt::is_raised() => {
                    output::note(
                        "Interrupted. What was learnt is kept, and `learn` goes on from there.",
                    );
                    return Ok(ExitCode::from(INTERRUPTED));
                }
                lesson => lesson?,
            };
        let (learnt, file) = (lesson.engine.learnt().expect("it has learnt"), novice.file()?);
        if lesson.games == 0 {
            output::note("No game was finished in that time, so nothing was learnt.");
        } else if lesson.decisive == 0 {
            output::note("No game had a winner, so there was little to learn from.");
        }
        if self.format.json {
            let [wins, draws, losses] = learnt.trial.unwrap_or_default();
            output::json(&json!({
                "variant": variant.name,
                "file": file.to_string_lossy(),
                "games": learnt.games,
                "trial": { "wins": wins, "draws": draws, "losses": losses },
                "score": learnt.trial.and_then(score),
                "used": learnt.is_fit(),
                "pieces": learnt::pieces(&novice, &lesson),
            }));
        } else {
            output::line(learnt::text(&novice, &lesson, learnt, output::size().0));
            output::note(format_args!("\nIt is kept in {}", file.display()));
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Learns with a progress bar, and stores the result. With `keeps_rounds` it does so after each round,
/// which is of no use to a run that has to get the same engine however it was interrupted.
pub fn learn(
    variant: &Variant,
    novice: &Engine,
    earlier: Option<Learnt>,
    (budget, seed): (Budget, u64),
    threads: Threads,
    keeps_rounds: bool,
) -> Result<Lesson> {
    let (file, rules) = (novice.file()?, &variant.rules);
    let progress = Progress::doing("learning");
    let course = Course {
        novice,
        title: &variant.title,
        start: &|seed| Node::start(rules, seed),
        seed,
        budget,
        progress: &|share| progress.reach(share),
    };
    super::catch_interrupts();
    let keep = |learnt: &Learnt| match keeps_rounds || learnt.trial.is_some() {
        true => learnt.write(&file),
        false => Ok(()),
    };
    threads.run(|| course.run(earlier, keep))
}
