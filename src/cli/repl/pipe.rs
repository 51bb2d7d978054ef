//! The REPL on lines from a pipe or a file.

use std::io::{self, BufRead, Read};
use std::process::ExitCode;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::state::KeptGames;
use super::{print_news, run_line};
use crate::cli::output;
use crate::host::file;
use crate::kernel::{Fault, Result};
use crate::notation::text;
use crate::session::{Gatherer, Prompt};

/// Once nobody reads the output, the remaining lines still run, since one of them may fail. But
/// the next is only awaited for so long, and an input that has no end is given up after so long.
const LONGEST_SILENCE: Duration = Duration::from_secs(1);
const LONGEST_UNREAD: Duration = Duration::from_secs(10);
/// What a shell reports for a program that a closed pipe has ended.
const CUT_OFF: u8 = 141;

pub fn run(mut prompt: Prompt) -> Result<ExitCode> {
    let (sender, pieces) = mpsc::sync_channel(1);
    thread::spawn(move || {
        std::iter::from_fn(|| read_piece().transpose()).try_for_each(|piece| sender.send(piece))
    });
    let (mut gatherer, mut kept) = (Gatherer::default(), KeptGames::new(false));
    let (mut passed, mut closed_at) = (true, None);
    print_news(&mut prompt);
    while !prompt.has_quit() {
        let piece = match output::is_closed() {
            false => pieces.recv().ok(),
            true => pieces.recv_timeout(LONGEST_SILENCE).ok(),
        };
        let piece = piece.transpose().map_err(|it| file::failure("read", "standard input", &it))?;
        if output::is_closed()
            && closed_at.get_or_insert_with(Instant::now).elapsed() > LONGEST_UNREAD
            && piece.is_some()
        {
            return Ok(if passed { ExitCode::from(CUT_OFF) } else { ExitCode::FAILURE });
        }
        let lines = piece.iter().flat_map(|piece| piece.lines()).map(Some);
        for line in lines.chain(piece.is_none().then_some(None)) {
            if !prompt.has_quit()
                && let Some((number, input)) = gatherer.feed(&prompt, line)
            {
                let blame =
                    |fault: Fault| fault.with_note(format!("in line {number} of the input"));
                passed &= run_line(&mut prompt, &mut kept, &input, blame);
            }
        }
        if piece.is_none() {
            break;
        }
    }
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// A line as soon as it is there, so that a program can converse; but UTF-16 only as a whole.
fn read_piece() -> io::Result<Option<String>> {
    const LONGEST: u64 = 16 << 20;
    let (mut input, mut bytes) = (io::stdin().lock().take(LONGEST), Vec::new());
    input.read_until(b'\n', &mut bytes)?;
    if matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        input.read_to_end(&mut bytes)?;
    }
    if input.limit() == 0 {
        return Err(io::Error::other("a line is longer than 16 MiB"));
    }
    Ok((!bytes.is_empty()).then(|| text::decode(&bytes)))
}
