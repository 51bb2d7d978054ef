//! The page's tools. They change no game, so they can be stopped at any time.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anstream::adapter::strip_str;
use serde::{Deserialize, Serialize};

use crate::analysis::check::check;
use crate::analysis::learn::{Budget, Course, champion};
use crate::analysis::playout::Effort;
use crate::analysis::playtest::{Balance, Event, Plan, Playtest, Results, Shard, versions};
use crate::analysis::puzzles::{self, Hunt, Wish};
use crate::engine::{Engine, Learnt, LearntFile, Player};
use crate::kernel::{Fault, Node, Result};
use crate::record::link;
use crate::script::Variant;
use crate::session::{Kept, endgames};
use crate::view::report::puzzles::{shortfall, task};
use crate::view::{check, learnt, proofs, report, sheet, svg};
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
    /// With no number of games, it plays until the verdict is clear.
    Playtest {
        games: Option<u64>,
        level: usize,
        vary: Option<String>,
        without: Vec<String>,
    },
    Balance {
        games: u64,
        level: usize,
        vary: Vec<String>,
    },
    Puzzles {
        games: Option<u64>,
        level: usize,
        wish: Wish,
    },
    /// The game's present position. With no stipulation, for the result of perfect play.
    Solve {
        stipulation: String,
    },
    Endgame {
        pieces: String,
    },
    Learn {
        seconds: u16,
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
    Balance(String),
    Puzzles {
        puzzles: Vec<Posed>,
        pgn: String,
        shortfall: Option<String>,
    },
    Solve(String),
    /// `practice` has a task and the lines that set it up, if White can win.
    Endgame {
        text: String,
        practice: Option<(String, [String; 2])>,
    },
    Learn(String),
    Sheet(String),
}

/// A puzzle without its solution.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Posed {
    task: String,
    link: String,
}

/// How far the running tool has come in the present stage of its work.
#[derive(Clone, Copy, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    done: usize,
    total: usize,
    /// What is counted, as in `games by stronger players`.
    words: &'static str,
}

/// Runs one tool at a time: starting another stops it. Clones share it.
#[derive(Clone, Default)]
pub struct Tools(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// Counts the starts and the stops.
    runs: u64,
    progress: Progress,
}

/// One use of a tool.
struct Run {
    tools: Tools,
    number: u64,
}

/// The width of a report in the page.
const COLUMNS: usize = 72;

impl Tools {
    fn with<T>(&self, work: impl FnOnce(&mut State) -> T) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn stop(&self) {
        self.with(|it| *it = State { runs: it.runs + 1, ..State::default() });
    }

    pub fn progress(&self) -> Progress {
        self.with(|it| it.progress)
    }

    /// It waits for the [pool](crate::analysis::pool).
    pub async fn run(self, tool: Tool, kept: Kept) -> Result<Found> {
        self.stop();
        let run = Run { number: self.with(|it| it.runs), tools: self };
        let variant = Variant::load(kept.session.spec())?;
        match tool {
            Tool::Check { games } => findings(&variant, games, &run),
            #[cfg(studio)]
            Tool::Test { name, text, snapshot } => {
                super::studio::test(&variant, &name, text, snapshot)
            }
            #[cfg(not(studio))]
            Tool::Test { .. } => {
                Err(Fault::new("a test names files, so run it with `heterodox test`"))
            }
            Tool::Playtest { games, level, vary, without } => {
                let plan = Plan::new(&variant, Player::level(level)?);
                let plan = Plan { until_clear: games.is_none(), ..plan };
                let versions = versions(&variant, vary.as_deref(), &without)?;
                let games = games.unwrap_or(Plan::MOST_UNTIL_CLEAR);
                playtest(Playtest::comparing(plan, versions), games, script(&variant, kept)?, &run)
                    .await
            }
            Tool::Balance { games, level, vary } => {
                let (plan, games) = (Plan::new(&variant, Player::level(level)?), games.max(1));
                let balance = Balance::new(&variant, &vary, plan, games, Balance::USUAL_MAX_DRAWS)?;
                let found = balance.run(&mut |event| run.follow(&event)).await?;
                Ok(Found::Balance(strip_str(&report::balance(&found, COLUMNS)).to_string()))
            }
            Tool::Puzzles { games, level, wish } => {
                let hunt = Hunt::new(&variant, Plan::new(&variant, Player::level(level)?), &wish)?;
                puzzles(&hunt, games.unwrap_or(Hunt::USUAL_GAMES), &run).await
            }
            Tool::Solve { .. } if variant.rules.has_secrets() => {
                Err(Fault::new("a page does not solve a game that has hidden information"))
            }
            Tool::Solve { stipulation } => {
                let session = kept.session.open_under(variant)?;
                session.check_no_puzzle()?;
                let progress = |share| run.follow(&Event::Proving(share));
                proofs::answer(session.now(), stipulation.trim(), &progress).map(Found::Solve)
            }
            Tool::Endgame { pieces } => {
                let summary = endgames::summary(&variant.rules, &pieces, &|share| {
                    run.follow(&Event::Proving(share))
                })?;
                let text = proofs::endgame(&variant.rules, &summary)?;
                Ok(Found::Endgame { text, practice: proofs::practice(&summary).ok() })
            }
            Tool::Learn { seconds } => {
                learn(&variant, Duration::from_secs(seconds.into()), &run).await
            }
            Tool::Sheet => {
                sheet::html(&variant, &Node::start(&variant.rules, 0)?).map(Found::Sheet)
            }
        }
    }
}

impl Run {
    /// Fails if the tool has been stopped.
    fn update(&self, change: impl FnOnce(&mut Progress)) -> Result<()> {
        let is_current =
            self.tools.with(|it| (it.runs == self.number).then(|| change(&mut it.progress)));
        is_current.ok_or_else(|| Fault::new("Stopped."))
    }

    fn follow(&self, event: &Event<'_>) -> Result<()> {
        self.update(|progress| match *event {
            Event::Stage(total, words) => *progress = Progress { done: 0, total, words },
            Event::Proving(share) => {
                let (done, words) = ((100.0 * share) as usize, "of the search for a proof");
                let _before = std::mem::replace(progress, Progress { done, total: 100, words });
                // The studio's worker cannot be asked while it proves.
                #[cfg(studio)]
                if _before.done != done {
                    crate::host::browser::send(
                        &serde_json::json!({ "progress": progress }).to_string(),
                    );
                }
            }
            Event::Played(..) | Event::Searched => progress.done += 1,
        })
    }
}

/// The text of the rules that are in use, as the editor would show it.
fn script(variant: &Variant, kept: Kept) -> Result<String> {
    if let Some(source) = &variant.spec.source {
        return Ok(source.text.clone());
    }
    let scripts = scripts::editable(&Kept { draft: None, ..kept })?;
    Ok(scripts.into_iter().next().map(|it| it.text).unwrap_or_default())
}

fn findings(variant: &Variant, games: usize, run: &Run) -> Result<Found> {
    let effort = Effort { games, length: check::LENGTH, seed: 0 };
    let start = |seed| run.update(|_| ()).and_then(|()| Node::start(&variant.rules, seed));
    let mut report = check(variant, &start, effort)?;
    // A stop has ended the games, and is no finding.
    run.update(|_| ())?;
    report.warnings.extend(svg::unknown_glyphs(&variant.rules));
    let errors = report.errors.iter().map(|fault| Notice::error(fault.cause(), fault));
    let notices: Vec<_> = errors.chain(report.warnings.iter().map(Notice::warning)).collect();
    Ok(Found::Check { notices, summary: check::summary(&variant.title, &report) })
}

async fn learn(variant: &Variant, time: Duration, run: &Run) -> Result<Found> {
    let novice = &Engine::new(&variant.rules)?;
    let lock =
        LearntFile::lock(&variant.rules, || Err(Fault::new("another run is learning this game")))?;
    let stored = LearntFile::find(novice)?.or_else(|| LearntFile::inherit(novice, variant));
    let (earlier, used) =
        (stored.as_ref().map(|it| &it.latest), stored.as_ref().and_then(LearntFile::used));
    let progress = &|share: f64| {
        let done = (100.0 * share.min(1.0)) as usize;
        run.update(|it| *it = Progress { done, total: 100, words: "of the time to learn" })
    };
    let course = Course { variant, novice, used, seed: 0, budget: Budget::Time(time), progress };
    let keep =
        |latest: &Learnt| LearntFile::new(variant, latest, champion(used, latest)).write(&lock);
    let lesson = course.run(earlier.unwrap_or(&Learnt::default()), keep).await?;
    let text = learnt::text(&variant.title, novice, &lesson, used, COLUMNS);
    Ok(Found::Learn(strip_str(&text).to_string()))
}

async fn playtest(mut playtest: Playtest, games: u64, script: String, run: &Run) -> Result<Found> {
    // In a comparison, one engine's habits would pass for differences between the rules.
    if playtest.variants.len() == 1
        && let Some(used) =
            LearntFile::find(playtest.novice(0)?)?.as_ref().and_then(LearntFile::used)
    {
        playtest.use_learnt(vec![vec![used.clone()]])?;
    }
    let mut results = Results::new(&playtest, games);
    playtest.run(Shard::WHOLE, &mut results, &mut |event| run.follow(&event)).await?;
    let found = results.report(&playtest);
    Ok(Found::Playtest {
        text: strip_str(&report::text(&playtest.plan, &found, COLUMNS)).to_string(),
        page: report::html(&playtest, &results, &found)?,
        script,
    })
}

async fn puzzles(hunt: &Hunt, games: u64, run: &Run) -> Result<Found> {
    let limits = (Hunt::USUAL_COUNT, games);
    let (found, ran) = hunt.run(limits, &link::studio(), &mut |event| run.follow(&event)).await?;
    ran?;
    let pose = |it: &puzzles::Found| Posed { task: task(it), link: it.link.clone() };
    Ok(Found::Puzzles {
        puzzles: found.iter().map(pose).collect(),
        pgn: found.iter().map(|it| &*it.pgn).collect(),
        shortfall: shortfall(found.len(), Hunt::USUAL_COUNT.get(), games),
    })
}
