//! Work that may take long. Each job brings its game along, so its worker can be ended at any time.

use std::path::Path;
use std::time::Duration;

use anstream::adapter::strip_str;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::analysis::check::check;
use crate::analysis::playout::Effort;
use crate::analysis::playtest::{Arm, Plan, Playtest, Purpose, Results, Shard};
use crate::engine::{Limits, Player, Request};
use crate::host::{browser, memory};
use crate::kernel::{Fault, Node, Result, Source};
use crate::script::{Variant, unwrapped};
use crate::session::{Bookmark, ExternalCommand, Mode, Prompt, scenario};
use crate::view::text::Screen;
use crate::view::{check, fault, report, sheet, svg};
use crate::web::kept::{Kept, Summary};
use crate::web::message::{Notice, Seat, explain};
use crate::web::table::Mind;

/// A game comes as text, as JavaScript would round a large seed.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Job {
    Search { session: String, side: Seat, player: Player, limit: Duration },
    Use { kept: String, tool: Tool },
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Tool {
    /// A line of the REPL's language.
    Line {
        text: String,
        columns: usize,
    },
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

#[derive(Default)]
pub struct Tools {
    /// The rules of the last job, and what the engine has worked out about them.
    loaded: Option<(Variant, Mind)>,
    /// It lasts from line to line, and so do its variables.
    prompt: Option<Prompt>,
}

impl Tools {
    pub fn run(&mut self, job: Job) -> Result<Value> {
        match job {
            Job::Search { session, side, player, limit } => {
                let session =
                    serde_json::from_str(&session).expect("the table has just written it");
                let (variant, mind) = self.load(&session)?;
                let session = session.open_under(variant)?;
                let limits = Limits { time: Some(limit), ..Limits::default() };
                let request =
                    Request { side: Some(side.0), limits, ..Request::new(player, session.seed()) };
                mind.decide(session.now(), &request).map(Value::from)
            }
            Job::Use { kept, tool } => self.apply(tool, Kept::parse("the stored game", &kept)?),
        }
    }

    fn apply(&mut self, tool: Tool, kept: Kept) -> Result<Value> {
        let (variant, _) = self.load(&kept.session)?;
        match tool {
            Tool::Line { text, columns } => self.line(kept, &text, columns),
            Tool::Check { games } => findings(&variant, games),
            Tool::Test { name, text, snapshot } => {
                memory::with_file(&name, &unwrapped(&variant.pack()), || test(text, snapshot))
            }
            Tool::Playtest { games, level } => playtest(variant, games, Player::level(level)?),
            Tool::Sheet => sheet::html(&variant, &Node::start(&variant.rules, 0)?).map(Value::from),
        }
    }

    fn load(&mut self, session: &Bookmark) -> Result<(Variant, Mind)> {
        let known = self.loaded.take().filter(|(variant, _)| variant.spec == *session.spec());
        let fresh = || Variant::load(session.spec()).map(|variant| (variant, Mind::default()));
        Ok(self.loaded.insert(known.map_or_else(fresh, Ok)?).clone())
    }

    fn line(&mut self, kept: Kept, text: &str, columns: usize) -> Result<Value> {
        let session = &kept.session;
        let is_current = |it: &Prompt| Bookmark::of(it.session()).is_ok_and(|it| it == *session);
        let mode =
            Mode::Interactive(Screen { columns, rows: 50, has_colour: false, flipped: false });
        let prompt = match self.prompt.take().filter(is_current) {
            Some(prompt) => self.prompt.insert(prompt),
            None => self.prompt.insert(Prompt::new(session.open()?.0, mode, Path::new(""))?),
        };
        let mut ran = prompt.run(text).map(|()| true);
        while ran == Ok(true) {
            ran = prompt.respond();
        }
        let tool = match prompt.take_external_command() {
            Some(ExternalCommand::Check(games)) => Some(("check", games)),
            Some(ExternalCommand::Playtest(games)) => Some(("playtest", games)),
            Some(_) => return Err(Fault::new("that word needs the `heterodox` program")),
            None => None,
        };
        let warnings: Vec<_> = prompt.take_warnings().iter().map(fault::warning).collect();
        let output: Vec<_> = prompt.take_output().into_iter().chain(warnings).collect();
        let after = Bookmark::of(prompt.session())?;
        let summary = Summary { is_empty: false, ..kept.summary };
        let changed =
            (after != *session).then(|| Kept { session: after, summary, ..kept }.to_json());
        Ok(json!({
            "output": strip_str(&output.join("\n")).to_string(),
            "error": ran.err().as_ref().map(explain),
            "tool": tool,
            "kept": changed.transpose()?,
        }))
    }
}

fn findings(variant: &Variant, games: usize) -> Result<Value> {
    let effort = Effort { games, length: check::LENGTH, seed: 0 };
    let mut report = check(variant, &|seed| Node::start(&variant.rules, seed), effort)?;
    report.warnings.extend(svg::unknown_glyphs(&variant.rules));
    let errors = report.errors.iter().map(|fault| Notice::error(fault.cause(), fault));
    let notices: Vec<_> = errors.chain(report.warnings.iter().map(Notice::warning)).collect();
    Ok(json!({ "notices": notices, "summary": check::summary(&variant.title, &report) }))
}

fn test(text: String, snapshot: Option<String>) -> Result<Value> {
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
    Ok(json!({
        "printed": printed,
        "file": scenario::snapshot_text(printed),
        "errors": transcript.faults.iter().map(explain).collect::<Vec<_>>(),
        "difference": difference,
    }))
}

fn playtest(variant: Variant, games: u64, player: Player) -> Result<Value> {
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
        browser::send(&json!({ "progress": played }).to_string());
        Ok(())
    })?;
    let found = results.report(&playtest);
    Ok(json!({
        "text": strip_str(&report::text(&playtest.plan, &found, 72)).to_string(),
        "page": report::html(&playtest, &results, &found)?,
    }))
}
