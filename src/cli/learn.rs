use std::process::ExitCode;
use std::time::Duration;

use serde_json::json;

use super::args::{Format, Threads, VariantArgs};
use super::progress::Progress;
use super::runs::RunArgs;
use super::{INTERRUPTED, output};
use crate::analysis::learn::{Budget, Course, champion, score};
use crate::analysis::pool;
use crate::engine::{Engine, Learnt, LearntFile};
use crate::host::learnt::Lock;
use crate::kernel::{Result, Rules};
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
        let lock = lock(&variant.rules)?;
        let (earlier, used) = self.earlier(&novice, &variant)?;
        let keep = |latest: &Learnt| {
            LearntFile::new(&variant, latest, champion(used.as_ref(), latest)).write(&lock)
        };
        let (budget, seed) =
            (self.games.map_or(Budget::Time(self.minutes), Budget::Games), self.seed);
        let lesson = with_progress(self.threads, |progress| {
            let course = Course {
                variant: &variant,
                novice: &novice,
                used: used.as_ref(),
                seed,
                budget,
                progress,
            };
            pool::finish(course.run(&earlier, keep))
        });
        if lesson.is_err() && interrupt::is_raised() {
            output::note(
                "Interrupted. `learn` goes on from what was learnt, which is not used until it has \
                 won a trial.",
            );
            return Ok(ExitCode::from(INTERRUPTED));
        }
        let lesson = lesson?;
        let (learnt, file) = (&lesson.learnt, LearntFile::place(&variant.rules));
        let (holder, used) = (used.as_ref(), champion(used.as_ref(), learnt));
        if lesson.games == 0 {
            output::note("No game was finished in that time, so nothing was learnt.");
        } else if lesson.decisive == 0 {
            output::note("No game had a winner, so there was little to learn from.");
        }
        if self.format.json {
            let [wins, draws, losses] = learnt.trial.unwrap_or_default();
            output::json(&json!({
                "variant": variant.name,
                "file": file,
                "games": learnt.games,
                "trial": { "wins": wins, "draws": draws, "losses": losses },
                "score": learnt.trial.and_then(score),
                "used": used == Some(learnt),
                "games_in_use": used.map_or(0, |it| it.games),
                "pieces": learnt::pieces(&novice, &lesson),
            }));
        } else {
            output::line(learnt::text(&variant.title, &novice, &lesson, holder, output::size().0));
            output::note(format_args!("\nIt is kept in {file}"));
        }
        Ok(ExitCode::SUCCESS)
    }

    /// What to go on from, and what is in use.
    fn earlier(&self, novice: &Engine, variant: &Variant) -> Result<(Learnt, Option<Learnt>)> {
        let games = |learnt: &Learnt| counted(learnt.games as usize, "game");
        if self.afresh {
            Ok(Default::default())
        } else if let Some(file) = LearntFile::find(novice)? {
            output::note(format_args!("Going on from {}.", games(&file.latest)));
            Ok((file.latest.clone(), file.used().cloned()))
        } else if let Some(donor) = LearntFile::inherit(novice, variant) {
            output::note(learnt::inheritance(&donor));
            Ok((donor.latest, None))
        } else {
            Ok(Default::default())
        }
    }
}

/// Waits for the sole right to write a game's learnt file.
pub fn lock(rules: &Rules) -> Result<Lock> {
    LearntFile::lock(rules, || {
        output::note("Another run is learning this game. Waiting to go on from its result.");
        Ok(())
    })
}

/// Runs `work` on the threads, under a progress bar which it tells of the share that is done.
pub fn with_progress<T: Send>(
    threads: Threads,
    work: impl FnOnce(&(dyn Fn(f64) -> Result<()> + Sync)) -> Result<T> + Send,
) -> Result<T> {
    let progress = Progress::doing("learning");
    super::catch_interrupts();
    threads.run(|| {
        work(&|share| {
            progress.reach(share);
            Ok(())
        })
    })
}
