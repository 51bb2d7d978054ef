//! An engine for other programs' boards. It speaks UCI (`protocol.rs`), or XBoard's protocol
//! (`xboard.rs`) once it is sent `xboard`. Both play at a `Table`.
//!
//! One thread reads the input and another searches. The main thread hears from both, and alone
//! obeys and answers.

mod clock;
mod games;
mod perft;
mod protocol;
mod table;
mod thinking;
mod xboard;

use std::collections::VecDeque;
use std::io::{self, Read};
use std::mem;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};

use super::output;
use crate::host::thread;
use crate::kernel::{Fault, Result};
use crate::notation::text;
use crate::view::fault::printable;
use table::Table;
use thinking::{BestMove, Line};

/// Be an engine for a chess GUI, by UCI or XBoard's protocol on standard input and output
#[derive(clap::Args)]
pub struct Args {
    /// A script to play, or a variants.ini whose games to offer
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
}

trait Protocol {
    /// When a line is obeyed if it comes during a search.
    fn timing(&self, table: &Table, line: &str) -> Timing;
    fn obey(&mut self, table: &mut Table, line: &str) -> Result<()>;
    fn is_quit(&self, line: &str) -> bool;
    fn show(&self, line: &Line);
    /// Answers for a search that has ended. It has no move if the game is over or a script failed.
    fn conclude(&mut self, table: &mut Table, best: Option<BestMove>) -> Result<()>;
    fn complain(&self, fault: &Fault);
}

enum Timing {
    /// At once, ahead of any lines that are waiting.
    Now,
    /// After the move.
    Later,
    /// After the move. It may start a search, so the lines that follow are meant for that one.
    NextSearch,
    /// The search is no longer wanted.
    Cancel,
}

enum Event {
    Line(String),
    EndOfInput,
    Progress,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        const READ_AHEAD: usize = 64;
        let (sender, events) = mpsc::sync_channel(READ_AHEAD);
        let waker = sender.clone();
        // If the channel is full, the main thread is about to wake anyway.
        let mut table = Table::new(Arc::new(move || drop(waker.try_send(Event::Progress))));
        if let Some(file) = &self.file {
            table.add_file(file)?;
        }
        thread::spawn("input", move || read_lines(&sender))?;
        let protocol = Box::new(protocol::Uci::default());
        Dialogue { table, protocol, waiting: VecDeque::new(), has_ended: false }.run(&events);
        Ok(ExitCode::SUCCESS)
    }
}

/// UCI lets a line end with either a carriage return or a line feed.
fn read_lines(events: &SyncSender<Event>) {
    let mut line = Vec::new();
    for byte in io::stdin().lock().bytes().map_while(io::Result::ok).chain([b'\n']) {
        if !matches!(byte, b'\n' | b'\r') {
            line.push(byte);
        } else if !line.is_empty() {
            drop(events.send(Event::Line(text::decode(&mem::take(&mut line)).trim().into())));
        }
    }
    drop(events.send(Event::EndOfInput));
}

struct Dialogue {
    table: Table,
    protocol: Box<dyn Protocol>,
    /// The lines that have been read and not yet obeyed.
    waiting: VecDeque<String>,
    /// No more lines are wanted, or none will come.
    has_ended: bool,
}

impl Dialogue {
    fn run(mut self, events: &Receiver<Event>) {
        loop {
            self.follow_search().unwrap_or_else(|fault| self.protocol.complain(&fault));
            if let Some(line) = self.next_line() {
                self.obey(&line).unwrap_or_else(|fault| self.protocol.complain(&fault));
                continue;
            }
            match &mut self.table.thinking {
                None if self.has_ended => return,
                Some(thinking) if self.has_ended && thinking.is_endless() => thinking.stop(),
                _ => {}
            }
            match events.recv() {
                Ok(Event::Line(line)) if !self.has_ended => self.waiting.push_back(line),
                Ok(Event::Line(_) | Event::Progress) => {}
                Ok(Event::EndOfInput) | Err(_) => self.has_ended = true,
            }
        }
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        if self.protocol.is_quit(line) {
            (self.waiting, self.has_ended) = (VecDeque::new(), true);
        }
        if line == "xboard" && self.table.thinking.is_none() {
            self.table.speak_xboard();
            self.protocol = Box::new(xboard::XBoard::default());
            return Ok(());
        }
        self.protocol.obey(&mut self.table, line)
    }

    fn follow_search(&mut self) -> Result<()> {
        let Some(thinking) = &mut self.table.thinking else { return Ok(()) };
        let best = match thinking.poll(|line| self.protocol.show(line)) {
            Ok(false) => return Ok(()),
            polled => polled.and_then(|_| thinking.best_move()),
        };
        self.table.thinking = None;
        let best = best.inspect_err(|fault| self.protocol.complain(fault)).unwrap_or(None);
        self.protocol.conclude(&mut self.table, best)
    }

    /// The line to obey now, if any. A search is stopped if a waiting line calls for that.
    fn next_line(&mut self) -> Option<String> {
        if self.table.thinking.is_none() {
            return self.waiting.pop_front();
        }
        let timings = self.waiting.iter().map(|line| self.protocol.timing(&self.table, line));
        let (index, timing) = timings.enumerate().find(|it| !matches!(it.1, Timing::Later))?;
        let thinking = self.table.thinking.as_mut().filter(|it| !it.is_stopped())?;
        match timing {
            Timing::Now => return self.waiting.remove(index),
            Timing::Cancel if index == 0 => return self.waiting.pop_front(),
            // The lines in between need the move. A script that pipes in `sd 5`, `go`, `ping 1` and
            // `quit` is waiting for that depth, too.
            Timing::Cancel if !thinking.has_depth() => thinking.stop(),
            _ if thinking.is_endless() => thinking.stop(),
            _ => {}
        }
        None
    }
}

fn first_word(line: &str) -> (&str, &str) {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (word, rest.trim())
}

/// Sends one line, whatever a script has put into it.
fn send(line: impl AsRef<str>) {
    output::raw(&format!("{}\n", printable(&line.as_ref().replace(['\n', '\r'], " "))));
}

fn one_line(fault: &Fault) -> String {
    let place = fault.location().map(|(file, line, _)| format!(" ({file}, line {line})"));
    let help = fault.help().map(|help| format!("; {help}"));
    format!("{}{}{}", fault.cause(), place.unwrap_or_default(), help.unwrap_or_default())
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| Fault::new(format!("`{text}` is not a number that fits here")))
}
