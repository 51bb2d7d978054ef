//! Text files as editors really save them, turned into clean text with LF line ends.

use std::io::{self, Cursor, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::host::file;
pub use crate::host::file::failure;
use crate::kernel::{Fault, Result};

/// The largest file that [`read`] takes. Bigger ones must be streamed through a [`Decoder`].
const MAX_FILE_BYTES: u64 = 16 << 20;
const CHUNK_BYTES: u64 = 16 << 10;
const BYTE_ORDER_MARK: char = '\u{feff}';
const DOS_END_OF_FILE: char = '\u{1a}';

/// Decodes UTF-8, UTF-16 or Windows-1252 (and so Latin-1), whichever `bytes` holds.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    let mut decoder = Decoder::new(bytes).expect("reading memory cannot fail");
    while let Ok(true) = decoder.read_into(&mut text) {}
    text
}

/// Reads and decodes a whole file.
pub fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    file::open(path)?
        .take(MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| failure("read", path.display(), &error))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Fault::new(format!(
            "cannot read {}: it is larger than {} MiB",
            path.display(),
            MAX_FILE_BYTES >> 20
        )));
    }
    Ok(decode(&bytes))
}

/// Decodes a stream piece by piece, in constant memory.
pub struct Decoder<'a> {
    /// UTF-16 has already been turned into UTF-8 here; any other bytes are untouched.
    input: Box<dyn Read + 'a>,
    /// The start of a character whose end has not been read yet.
    pending: Vec<u8>,
    after_return: bool,
}

impl<'a> Decoder<'a> {
    pub fn new(mut input: impl Read + 'a) -> io::Result<Self> {
        let mut head = Vec::new();
        input.by_ref().take(256).read_to_end(&mut head)?;
        let input = DecodeReaderBytesBuilder::new()
            .encoding(unmarked_utf16(&head))
            .bom_override(true)
            .utf8_passthru(true)
            .build(Cursor::new(head).chain(input));
        Ok(Self { input: Box::new(input), pending: Vec::new(), after_return: false })
    }

    /// Appends the next piece to `text`, and tells whether more may follow.
    pub fn read_into(&mut self, text: &mut String) -> io::Result<bool> {
        let mut bytes = std::mem::take(&mut self.pending);
        let mut chunk = self.input.by_ref().take(CHUNK_BYTES);
        let more = chunk.read_to_end(&mut bytes)? as u64 == CHUNK_BYTES;
        let mut runs = bytes.utf8_chunks().peekable();
        while let Some(run) = runs.next() {
            self.append(run.valid(), text);
            if more && runs.peek().is_none() {
                self.pending = run.invalid().to_vec();
            } else {
                // Byte by byte, because collections of games mix files of both encodings.
                let (legacy, _) = WINDOWS_1252.decode_without_bom_handling(run.invalid());
                self.append(&legacy, text);
            }
        }
        Ok(more)
    }

    fn append(&mut self, piece: &str, text: &mut String) {
        for c in piece.chars() {
            match c {
                '\r' => text.push('\n'),
                '\n' if self.after_return => {}
                // Files joined end to end have these marks in the middle too.
                BYTE_ORDER_MARK | DOS_END_OF_FILE => {}
                _ => text.push(c),
            }
            self.after_return = c == '\r';
        }
    }
}

/// Recognises UTF-16 with no byte-order mark by the zero half of each ASCII character.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let zeros = |first| {
        let halves = head.iter().skip(first).step_by(2);
        halves.filter(|&&byte| byte == 0).count()
    };
    let (even, odd) = (zeros(0), zeros(1));
    (even.abs_diff(odd) * 16 > head.len()).then_some(if odd > even { UTF_16LE } else { UTF_16BE })
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "// Équipe “blanche”\nlet x = 1;\n";

    fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(unit).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = CLEAN.replace('\n', line_end);
            let marked = format!("\u{feff}{text}");
            let saved = [
                text.as_bytes().to_vec(),
                marked.as_bytes().to_vec(),
                format!("{text}\u{1a}").into_bytes(),
                WINDOWS_1252.encode(&text).0.into_owned(),
                utf16(&text, u16::to_le_bytes),
                utf16(&text, u16::to_be_bytes),
                utf16(&marked, u16::to_le_bytes),
                utf16(&marked, u16::to_be_bytes),
            ];
            for bytes in saved {
                assert_eq!(decode(&bytes), CLEAN, "{bytes:?}");
            }
        }
    }

    #[test]
    fn encodings_may_be_mixed() {
        assert_eq!(decode(b"\xc9quipe \xc3\x89quipe \xe9"), "Équipe Équipe é");
    }

    #[test]
    fn characters_and_line_ends_survive_the_edge_of_a_chunk() {
        for shift in 0..8 {
            let padding = "x".repeat(CHUNK_BYTES as usize - shift);
            let text = format!("{padding}♘\r\n🨀");
            assert_eq!(decode(text.as_bytes()), format!("{padding}♘\n🨀"));
        }
    }

    #[test]
    fn failures_name_the_file_and_the_reason() {
        let folder = tempfile::tempdir().unwrap();
        let lost = folder.path().join("no/game.pgn");
        let reason = "game.pgn: there is no such file or folder";
        assert!(read(&lost).unwrap_err().cause().ends_with(reason));
        let huge = folder.path().join("huge");
        let file = std::fs::File::create(&huge).unwrap();
        file.set_len(MAX_FILE_BYTES + 1).unwrap();
        assert!(read(&huge).unwrap_err().cause().ends_with("than 16 MiB"));
    }
}
