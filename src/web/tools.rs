//! The page's tools. They change no game, so they can be stopped at any time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anstream::adapter::strip_str;
use serde::{Deserialize, Serialize};

use crate::analysis::check::check;
use crate::analysis::playout::Effort;
use crate::analysis::playtest::{Arm, Plan, Playtest, Purpose, Results, Shard};
use crate::engine::Player;
use crate::host::thread::in_pool;
use crate::kernel::{Fault, Node, Result};
use crate::script::Variant;
use crate::session::Kept;
use crate::view::{check, report, sheet, svg};
use crate::web::notice::Notice;
use crate::web::scripts;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Tool {
    Check {
        games: usize,
    },
    /// The lines of a `.test` file, which can `load` the game's script by `name`.
    #[cfg_attr(not(studio), expect(dead_code, reason = "a server runs no test"))]
    Test {
        name: String,
        text: String,
        snapshot: Option<String>,
    },
    Playtest {
        games: u64,
        level: usize,
    },
    /// The rules as a page to print.
    Sheet,
}

/// What the tool of the same name gives.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", content = "value", rename_all = "lowercase")]
pub enum Found {
    Check {
        notices: Vec<Notice>,
        summary: String,
    },
    #[cfg_attr(not(studio), expect(dead_code, reason = "a server runs no test"))]
    Test {
        printed: String,
        file: String,
        errors: Vec<String>,
        difference: Option<String>,
    },
    /// `script` is the text that was tested, as the editor would show it.
    Playtest {
        text: String,
        page: String,
        script: String,
    },
    Sheet(String),
}

/// Runs one tool at a time: starting another stops it.
#[derive(Default)]
pub struct Tools {
    /// Counts the starts and the stops.
    runs: AtomicU64,
}

/// Is told how many games have been played, and fails if the tool has been stopped.
type Progress<'a> = &'a (dyn Fn(u64) -> Result<()> + Sync);

impl Tools {
    pub fn stop(&self) {
        self.runs.fetch_add(1, Relaxed);
    }

    pub fn run(&self, tool: Tool, kept: &Kept) -> Result<Found> {
        let run = self.runs.fetch_add(1, Relaxed) + 1;
        let progress = |_played| {
            #[cfg(studio)]
            crate::host::browser::send(&serde_json::json!({ "progress": _played }).to_string());
            if self.runs.load(Relaxed) == run { Ok(()) } else { Err(Fault::new("Stopped.")) }
        };
        let variant = Variant::load(kept.session.spec())?;
        match tool {
            Tool::Check { games } => findings(&variant, games, &progress),
            #[cfg(studio)]
            Tool::Test { name, text, snapshot } => {
                super::studio::test(&variant, &name, text, snapshot)
            }
            #[cfg(not(studio))]
            Tool::Test { .. } => {
                Err(Fault::new("a test names files, so run it with `heterodox test`"))
            }
            Tool::Playtest { games, level } => {
                let script = match &variant.spec.source {
                    Some(source) => source.text.clone(),
                    None => {
                        let scripts = scripts::editable(&Kept { draft: None, ..kept.clone() })?;
                        scripts.into_iter().next().map(|it| it.text).unwrap_or_default()
                    }
                };
                in_pool(None, || playtest(variant, script, games, Player::level(level)?, &progress))
            }
            Tool::Sheet => {
                sheet::html(&variant, &Node::start(&variant.rules, 0)?).map(Found::Sheet)
            }
        }
    }
}

fn findings(variant: &Variant, games: usize, progress: Progress<'_>) -> Result<Found> {
    let effort = Effort { games, length: check::LENGTH, seed: 0 };
    let start = |seed| progress(0).and_then(|()| Node::start(&variant.rules, seed));
    let mut report = check(variant, &start, effort)?;
    // A stop has ended the games, and is no finding.
    progress(0)?;
    report.warnings.extend(svg::unknown_glyphs(&variant.rules));
    let errors = report.errors.iter().map(|fault| Notice::error(fault.cause(), fault));
    let notices: Vec<_> = errors.chain(report.warnings.iter().map(Notice::warning)).collect();
    Ok(Found::Check { notices, summary: check::summary(&variant.title, &report) })
}

fn playtest(
    variant: Variant,
    script: String,
    games: u64,
    player: Player,
    progress: Progress<'_>,
) -> Result<Found> {
    let plan = Plan {
        release: Plan::RELEASE.into(),
        purpose: Purpose::Playtest,
        title: variant.title.clone(),
        arms: vec![Arm::new(&variant, None)],
        seed: 0,
        fen: None,
        moves: Vec::new(),
        white: player,
        black: player,
        swap: false,
        opening: 8,
        learnt: Vec::new(),
        max_plies: Plan::usual_max_plies(variant.rules.board()),
    };
    let playtest = Playtest::new(plan, vec![variant]);
    let (mut results, mut played) = (Results::new(&playtest, games), 0);
    playtest.run(Shard::WHOLE, &mut results, |_| {
        played += 1;
        progress(played)
    })?;
    let found = results.report(&playtest);
    Ok(Found::Playtest {
        text: strip_str(&report::text(&playtest.plan, &found, 72)).to_string(),
        page: report::html(&playtest, &results, &found)?,
        script,
    })
}
