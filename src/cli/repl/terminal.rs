//! The REPL on a terminal: line editing, history, Ctrl-C, and scripts that are saved meanwhile.

use std::io;
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;

use anstream::{AutoStream, ColorChoice};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Config, Context, Editor, ExternalPrinter};

use super::state::KeptGames;
use super::{print_news, run_line};
use crate::cli::{catch_interrupts, output};
use crate::host::state;
use crate::host::thread::spawn;
use crate::kernel::{Fault, Result};
use crate::script::interrupt;
use crate::session::{Gatherer, Mode, Prompt, Watcher};
use crate::view::fault;
use crate::view::text::{Screen, dim, inline};

const HISTORY_LINES: usize = 2_000;

/// The prompt, which the line editor and the thread that watches scripts take turns at.
#[derive(Clone)]
struct Shared(Arc<Mutex<Prompt>>);

impl Shared {
    /// Also tells the prompt the size that the terminal has by now.
    fn lock(&self) -> MutexGuard<'_, Prompt> {
        let mut prompt = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (columns, rows) = output::size();
        let screen = Screen { columns, rows, has_colour: has_colour(), flipped: false };
        prompt.set_mode(Mode::Interactive(screen));
        prompt
    }
}

fn has_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

pub fn converse(prompt: Prompt) -> Result<ExitCode> {
    let failure = |error| Fault::new(format!("cannot use the terminal: {error}"));
    let (shared, mut kept) = (Shared(Arc::new(Mutex::new(prompt))), KeptGames::new(true));
    let history = state::folder().map(|folder| folder.join("history"));
    catch_interrupts();
    let mut editor = editor(&shared, history.as_deref()).map_err(failure)?;
    // A terminal that cannot be interrupted hears of a saved script after the next line.
    if let Ok(printer) = editor.create_external_printer() {
        let prompt = Arc::downgrade(&shared.0);
        spawn("watcher", move || watch(&prompt, printer))?;
    }
    shared.lock().greet(&kept.list());
    // An empty comment, which only lets chance act if it is to begin.
    let mut line = String::from("#");
    loop {
        let mut prompt = shared.lock();
        follow_edits(&mut prompt).into_iter().for_each(output::line);
        run_lines(&mut prompt, &mut kept, &line);
        interrupt::clear();
        if prompt.has_quit() {
            return Ok(ExitCode::SUCCESS);
        }
        prompt.refresh();
        print_news(&mut prompt);
        let label = format!("{}> ", inline(&prompt.session().variant().name));
        drop(prompt);
        line = match editor.readline(&label) {
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => {
                output::line(dim("Your game is as it was. `quit` or Ctrl-D leaves."));
                String::new()
            }
            Err(ReadlineError::Eof) => return Ok(ExitCode::SUCCESS),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                output::error(&Fault::new("that line is not UTF-8"));
                String::new()
            }
            Err(error) => return Err(failure(error)),
        };
        if let Some(path) = &history {
            // The history is a convenience, so a full disk should not stop the game.
            let _ = editor.append_history(path);
        }
        interrupt::clear();
        line = line.replace("\r\n", "\n").replace('\r', "\n");
    }
}

/// Runs what was typed or pasted, up to the first line that fails.
fn run_lines(prompt: &mut Prompt, kept: &mut KeptGames, text: &str) {
    let mut gatherer = Gatherer::default();
    for line in text.lines().map(Some).chain([None]) {
        if let Some((_, input)) = gatherer.feed(prompt, line)
            && (!run_line(prompt, kept, &input, |fault| fault) || prompt.has_quit())
        {
            return;
        }
    }
}

fn editor(
    shared: &Shared,
    history: Option<&Path>,
) -> rustyline::Result<Editor<Shared, FileHistory>> {
    let config = Config::builder().auto_add_history(true).max_history_size(HISTORY_LINES)?;
    let mut editor = Editor::with_config(config.completion_type(CompletionType::List).build())?;
    editor.set_helper(Some(shared.clone()));
    if let Some(path) = history {
        // There is none on the first run.
        let _ = editor.load_history(path);
    }
    Ok(editor)
}

/// Reloads if a script has been saved, and gives what there is to say about it.
fn follow_edits(prompt: &mut Prompt) -> Option<String> {
    let followed = prompt.follow_edits();
    if followed == Ok(false) {
        return None;
    }
    let mut news: Vec<String> = prompt.take_output().into_iter().collect();
    news.extend(prompt.take_warnings().iter().map(fault::warning));
    match followed {
        Ok(_) => {
            prompt.refresh();
            news.extend(prompt.take_output());
        }
        Err(error) => news.push(fault::render(&error)),
    }
    Some(news.join("\n"))
}

fn watch(prompt: &Weak<Mutex<Prompt>>, mut printer: impl ExternalPrinter) {
    while let Some(shared) = prompt.upgrade().map(Shared) {
        let news = follow_edits(&mut shared.lock());
        let news = news.map(|news| match has_colour() {
            true => format!("{news}\n"),
            false => format!("{}\n", anstream::adapter::strip_str(&news)),
        });
        if news.is_some_and(|news| printer.print(news).is_err()) {
            return;
        }
        drop(shared);
        thread::sleep(Watcher::PERIOD);
    }
}

impl rustyline::Helper for Shared {}
impl Highlighter for Shared {}

impl Hinter for Shared {
    type Hint = String;
}

impl Completer for Shared {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.lock().complete(&line[..at]))
    }
}

impl Validator for Shared {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        // Two empty lines give up on a bracket that will not close, and get the error.
        let text = context.input();
        Ok(match Gatherer::is_left_open(&self.lock(), text) && !text.ends_with("\n\n") {
            true => ValidationResult::Incomplete,
            false => ValidationResult::Valid(None),
        })
    }
}
