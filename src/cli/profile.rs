use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::Duration;

use serde_json::json;

use super::args::{Format, GameArgs};
use super::output;
use crate::analysis::profile::Profile;
use crate::kernel::Result;
use crate::view::text::inline;

/// Play random games, and show the time and calls of each rule
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many actions to play
    #[arg(long, value_name = "N", default_value = "10000")]
    actions: NonZeroUsize,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let ((variant, game), actions) = (self.game.load()?, self.actions.get());
        let profile = Profile::measure(game.now(), actions, self.game.start.seed.unwrap_or(0))?;
        let share = |time: Duration| 100.0 * time.div_duration_f64(profile.timed());
        if !self.format.json {
            output::line(format_args!("{:>6} {:>9} {:>9}  rule", "time", "calls", "µs a call"));
        }
        for cost in &profile.costs {
            let rule = variant.rules.rule(cost.rule);
            let (place, seconds) =
                (rule.place.as_ref().map(ToString::to_string), cost.time.as_secs_f64());
            let detour = variant.rules.detour(cost.rule);
            if self.format.json {
                output::json(
                    &json!({ "rule": rule.name, "place": place, "calls": cost.calls, "seconds": seconds, "slow_path": detour }),
                );
            } else {
                let (share, calls, each) =
                    (share(cost.time), cost.calls, 1e6 * seconds / cost.calls as f64);
                let (name, place) = (inline(&rule.name), place.unwrap_or_default());
                output::line(format_args!(
                    "{share:>5.1}% {calls:>9} {each:>9.2}  {name} ({})",
                    inline(&place)
                ));
            }
        }
        let seconds = profile.untimed.as_secs_f64();
        if self.format.json {
            output::json(&json!({ "actions": actions, "seconds": seconds }));
        } else {
            output::line(format_args!(
                "{:>5.1}% {:19}  moves from tables, copying and history",
                share(profile.rest),
                ""
            ));
            let detours = profile.costs.iter().filter_map(|cost| {
                let (name, why) =
                    (&variant.rules.rule(cost.rule).name, variant.rules.detour(cost.rule)?);
                Some(format!("\n  `{}` {why}", inline(name)))
            });
            let detours: String = detours.collect();
            if !detours.is_empty() {
                output::line(format_args!("\nOff the fast path:{detours}"));
            }
            output::line(format_args!(
                "\n{:.0} actions a second, when no rule is being timed",
                actions as f64 / seconds
            ));
        }
        Ok(ExitCode::SUCCESS)
    }
}
