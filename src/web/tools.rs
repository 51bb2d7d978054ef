//! The studio's tools. They change no game, so their worker can be ended at any time.

#![cfg_attr(test, allow(dead_code, reason = "outside the studio, only the types are used"))]

use std::path::Path;

use anstream::adapter::strip_str;
use serde::{Deserialize, Serialize};

use crate::analysis::check::check;
use crate::analysis::playout::Effort;
use crate::analysis::playtest::{Arm, Plan, Playtest, Purpose, Results, Shard};
use crate::engine::Player;
use crate::host::memory;
use crate::kernel::{Node, Result, Source};
use crate::script::{Variant, unwrapped};
use crate::session::scenario;
use crate::view::{check, report, sheet, svg};
use crate::web::notice::{Notice, explain};
use crate::web::scripts;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Tool {
    Check {
        games: usize,
    },
    /// The lines of a `.test` file, which can `load` the game's script by `name`.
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

/// `progress` is told how many games have been played.
pub fn run(tool: Tool, variant: Variant, progress: fn(u64)) -> Result<Found> {
    match tool {
        Tool::Check { games } => findings(&variant, games),
        Tool::Test { name, text, snapshot } => {
            memory::with_file(&name, &unwrapped(&variant.pack()), || test(text, snapshot))
        }
        Tool::Playtest { games, level } => {
            playtest(variant, games, Player::level(level)?, progress)
        }
        Tool::Sheet => sheet::html(&variant, &Node::start(&variant.rules, 0)?).map(Found::Sheet),
    }
}

fn findings(variant: &Variant, games: usize) -> Result<Found> {
    let effort = Effort { games, length: check::LENGTH, seed: 0 };
    let mut report = check(variant, &|seed| Node::start(&variant.rules, seed), effort)?;
    report.warnings.extend(svg::unknown_glyphs(&variant.rules));
    let errors = report.errors.iter().map(|fault| Notice::error(fault.cause(), fault));
    let notices: Vec<_> = errors.chain(report.warnings.iter().map(Notice::warning)).collect();
    Ok(Found::Check { notices, summary: check::summary(&variant.title, &report) })
}

fn test(text: String, snapshot: Option<String>) -> Result<Found> {
    let transcript = scenario::run(Source { name: "test".into(), text }, Path::new(""))?;
    let printed = &transcript.printed;
    // A whole diff would add a twentieth to the download.
    let difference = snapshot.filter(|it| !scenario::agrees(it, printed)).map(|snapshot| {
        let same =
            snapshot.lines().zip(printed.lines()).take_while(|(old, new)| old == new).count();
        let [old, new] =
            [&snapshot, printed].map(|text| text.lines().nth(same).unwrap_or("nothing"));
        format!("Line {} of the output differs.\naccepted: {old}\nnow:      {new}", same + 1)
    });
    let errors = transcript.faults.iter().map(explain).collect();
    Ok(Found::Test {
        printed: printed.clone(),
        file: scenario::snapshot_text(printed),
        errors,
        difference,
    })
}

fn playtest(variant: Variant, games: u64, player: Player, progress: fn(u64)) -> Result<Found> {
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
    let script = match &variant.spec.source {
        Some(source) => source.text.clone(),
        None => scripts::starter(&variant.spec)?,
    };
    let playtest = Playtest::new(plan, vec![variant]);
    let (mut results, mut played) = (Results::new(&playtest, games), 0);
    playtest.run(Shard::WHOLE, &mut results, |_| {
        played += 1;
        progress(played);
        Ok(())
    })?;
    let found = results.report(&playtest);
    Ok(Found::Playtest {
        text: strip_str(&report::text(&playtest.plan, &found, 72)).to_string(),
        page: report::html(&playtest, &results, &found)?,
        script,
    })
}
