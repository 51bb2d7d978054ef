//! Text files as editors really save them, turned into clean text with LF line ends.

use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::host::file;
pub use crate::host::file::failure;
use crate::kernel::{Fault, Result};

/// The largest file that [`read`] takes. Bigger ones must be streamed through a [`Decoder`].
const MAX_FILE_BYTES: u64 = 16 << 20;
const CHUNK_BYTES: u64 = 64 << 10;
const BYTE_ORDER_MARK: char = '\u{feff}';
const DOS_END_OF_FILE: char = '\u{1a}';

/// Decodes text in any common encoding.
pub fn decode(bytes: &[u8]) -> String {
    let (mut text, mut decoder) = (String::with_capacity(bytes.len()), Decoder::new(bytes));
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
    input: Box<dyn Read + 'a>,
    /// Chosen at the first piece that is not ASCII, which in a database may come very late.
    decoder: Option<encoding_rs::Decoder>,
    after_return: bool,
}

impl<'a> Decoder<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Self { input: Box::new(input), decoder: None, after_return: false }
    }

    /// Appends the next piece to `text`, and tells whether more may follow.
    pub fn read_into(&mut self, text: &mut String) -> io::Result<bool> {
        let mut bytes = Vec::new();
        let mut more = self.read_chunk(&mut bytes)?;
        if self.decoder.is_none() && !bytes.is_ascii() {
            // The telling bytes may lie at the very end of the chunk.
            more = more && self.read_chunk(&mut bytes)?;
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes, !more);
            self.decoder = Some(detector.guess(None, Utf8Detection::Allow).new_decoder());
        }
        let mut ascii = encoding_rs::UTF_8.new_decoder();
        let decoder = self.decoder.as_mut().unwrap_or(&mut ascii);
        let room = decoder.max_utf8_buffer_length(bytes.len()).expect("a chunk is small");
        let mut piece = String::with_capacity(room);
        _ = decoder.decode_to_string(&bytes, &mut piece, !more);
        self.append(&piece, text);
        Ok(more)
    }

    fn read_chunk(&mut self, bytes: &mut Vec<u8>) -> io::Result<bool> {
        Ok(self.input.by_ref().take(CHUNK_BYTES).read_to_end(bytes)? as u64 == CHUNK_BYTES)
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

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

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
                utf16(&marked, u16::to_le_bytes),
                utf16(&marked, u16::to_be_bytes),
            ];
            for bytes in saved {
                assert_eq!(decode(&bytes), CLEAN, "{bytes:?}");
            }
        }
    }

    #[test]
    fn names_survive_in_the_encodings_of_their_countries() {
        for (encoding, name) in [
            (WINDOWS_1251, "Карпов, Анатолий"),
            (WINDOWS_1252, "Réti, Richard"),
            (WINDOWS_1252, "Hübner, Robert"),
            (WINDOWS_1250, "Gliński, Władysław"),
            (SHIFT_JIS, "羽生善治の将棋"),
            (GBK, "全国象棋个人赛"),
        ] {
            let text = format!("[White \"{name}\"]\n");
            assert_eq!(decode(&encoding.encode(&text).0), text);
        }
    }

    #[test]
    fn characters_and_line_ends_survive_the_edge_of_a_chunk() {
        for shift in 0..8 {
            let padding = "x".repeat(CHUNK_BYTES as usize - shift);
            for (encoding, word) in [(UTF_8, "♘🨀"), (WINDOWS_1251, "Карпов, Анатолий")]
            {
                let text = format!("{padding}\r\n{word} {padding}{word}");
                assert!(decode(&encoding.encode(&text).0) == text.replace('\r', ""), "{shift}");
            }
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
