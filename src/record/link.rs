//! A saved game as a link: `ADDRESS#v1.DIGITS`, where the digits are its PGN, compressed with zlib
//! and written in URL-safe base 64. A browser sends the part after `#` to no server.

use std::num::NonZeroUsize;
use std::path::Path;

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::{SavedGame, SavedGames, readable};
use crate::host::{self, file};
use crate::kernel::{Fault, Result};
use crate::notation::pgn::MAX_BYTES;
use crate::script::unwrapped;

const VERSION: u64 = 1;
/// Firefox opens no longer address.
const MAX_DIGITS: usize = 1_000_000;
const DIGITS: GeneralPurpose =
    GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));
/// Where `heterodox serve` usually is. Its page opens links too.
pub const LOCAL: &str = "http://127.0.0.1:8064/";

/// The page that links lead to. A release has its own studio's address compiled in.
pub fn studio() -> String {
    let chosen = host::variable("HETERODOX_STUDIO").and_then(|it| it.into_string().ok());
    let known = chosen.or(option_env!("HETERODOX_STUDIO").map(Into::into));
    known.filter(|it| !it.is_empty()).unwrap_or(LOCAL.into())
}

/// Whether this is meant as a link, and not as the name of a game or a file.
pub fn is_link(text: &str) -> bool {
    ["http://", "https://", "file://", "#v"].iter().any(|start| text.trim().starts_with(start))
        && !file::exists(Path::new(text.split('+').next().unwrap_or(text)))
}

/// The link to a game, for the page at `studio`.
pub fn write(saved: &SavedGame, studio: &str) -> Result<String> {
    let mut record = saved.to_record()?;
    record.script = record.script.as_deref().map(unwrapped);
    let pgn = readable(&record)?;
    let digits = DIGITS.encode(compress_to_vec_zlib(pgn.as_bytes(), 9));
    if digits.len() > MAX_DIGITS {
        return Err(Fault::new("this game is too large for a link")
            .with_help("use smaller pictures, or save the game and send the file"));
    }
    Ok(format!("{}#v{VERSION}.{digits}", studio.split('#').next().unwrap_or(studio)))
}

/// The game in a link. Like any saved game, it can read no file.
pub fn read(link: &str) -> Result<SavedGame> {
    SavedGames::new("the link", &pgn(link)?[..])?.pick(NonZeroUsize::MIN)
}

fn pgn(link: &str) -> Result<Vec<u8>> {
    let resend = "copy the whole link again, or ask for the game as a file";
    let cut_short = || Fault::new("this link is cut short").with_help(resend);
    let damaged = || Fault::new("this link is damaged").with_help(resend);
    let too_large = || Fault::new("this link is too large to open");
    let Some((_, fragment)) = link.split_once("#v") else {
        return Err(Fault::new("this link holds no game")
            .with_help("a link to a game has `#v1.` in it, and comes from Share"));
    };
    let (version, digits) = fragment.split_once('.').ok_or_else(cut_short)?;
    match version.parse() {
        Ok(VERSION) => {}
        Ok(later) if later > VERSION => {
            let cause = format!("this link is of version {later}, from a later Heterodox");
            return Err(Fault::new(cause).with_help("open it in a newer one"));
        }
        _ => return Err(damaged()),
    }
    // Mail breaks long lines, and a link at the end of a sentence takes its full stop along.
    let mut digits = digits.replace(char::is_whitespace, "");
    digits.truncate(digits.trim_end_matches(['.', ',', ')', '>']).len());
    if digits.len() > MAX_DIGITS {
        return Err(too_large());
    }
    if digits.len() % 4 == 1 {
        return Err(cut_short());
    }
    let bytes = DIGITS.decode(digits).map_err(|_| damaged())?;
    decompress_to_vec_zlib_with_limit(&bytes, MAX_BYTES).map_err(|error| match error.status {
        TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => cut_short(),
        TINFLStatus::HasMoreOutput => too_large(),
        _ => damaged(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link_to(text: &[u8]) -> String {
        format!("#v1.{}", DIGITS.encode(compress_to_vec_zlib(text, 1)))
    }

    #[test]
    fn a_link_that_ends_anywhere_but_at_its_end_is_cut_short() {
        let link = link_to(b"1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *");
        assert_eq!(read(&link).unwrap().game.actions().len(), 6);
        for end in 2..link.len() {
            assert_eq!(pgn(&link[..end]).unwrap_err().cause(), "this link is cut short", "{end}");
        }
    }

    #[test]
    fn what_mail_does_to_a_link_is_forgiven() {
        let link = link_to(b"1. e4 *");
        let mailed = format!("{}\r\n {}.", &link[..9], &link[9..]);
        assert_eq!(pgn(&mailed), pgn(&link));
    }

    #[test]
    fn bad_links_are_told_apart() {
        let cause = |link: &str| pgn(link).unwrap_err().cause().to_owned();
        assert!(cause("#v2.AAAA").contains("later Heterodox"));
        assert!(cause("#v1.AA%A").contains("damaged"));
        assert!(cause("#v1.AAAAAAAA").contains("damaged"));
        assert!(cause("http://127.0.0.1/").contains("no game"));
        assert!(cause(&link_to(&vec![b' '; MAX_BYTES + 1])).contains("too large"));
        assert!(cause(&format!("#v1.{}", "A".repeat(MAX_DIGITS + 4))).contains("too large"));
    }
}
