//! Reads a piece's picture. A packed script holds it as a `data:` URL, broken into lines.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::script::Home;
use super::{Files, Script, UserFile, outside};
use crate::host::file;
use crate::kernel::{Fault, Result, Source};
use crate::script::sandbox::{self, limits};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";
const LINE: usize = 100;

impl Files {
    /// The `data:` URL of a picture that a script names, or spells out as one.
    pub fn picture(&mut self, image: &str, from: &Script) -> Result<String> {
        // Otherwise a loop could read files for longer than a script may run.
        sandbox::charge(10_000)?;
        if image.starts_with("data:") {
            return url("the picture", &decode(image)?);
        }
        if !is_picture(image.as_ref()) {
            return Err(Fault::new("a picture's name has to end in `.svg` or `.png`"));
        }
        let path = from.resolve(image)?;
        let absent = || Fault::new(format!("`{image}` did not come with this script"));
        match &from.home {
            Home::Nowhere => Err(absent()),
            Home::Packed(bundle) => {
                let part = bundle.parts.iter().find(|part| part.path == path).ok_or_else(absent)?;
                url(image, &decode(&part.text)?)
            }
            Home::Folder(root) => self.read_picture(root, &path),
        }
    }

    fn read_picture(&mut self, root: &Path, path: &str) -> Result<String> {
        let (file, root, real) = self.locate(root, path)?;
        if !real.starts_with(&root) || !is_picture(&real) || !file::is_file(&real) {
            return Err(outside(path));
        }
        let mut bytes = Vec::new();
        let read =
            file::open(&file)?.take(limits::PICTURE_BYTES as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| file::failure("read", file.display(), &error))?;
        let (url, root) = (url(path, &bytes)?, Some(root));
        if !self.read.iter().any(|known| known.root == root && known.path == path) {
            let lines: Vec<_> = url.as_bytes().chunks(LINE).map(String::from_utf8_lossy).collect();
            let source = Arc::new(Source { name: path.into(), text: lines.join("\n") });
            self.read.push(UserFile { root, path: path.into(), source });
        }
        Ok(url)
    }
}

fn is_picture(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("svg") || it.eq_ignore_ascii_case("png"))
}

fn decode(url: &str) -> Result<Vec<u8>> {
    let digits = url.split_once(";base64,").map(|(_, it)| it.replace(char::is_whitespace, ""));
    digits.and_then(|digits| BASE64_STANDARD.decode(digits).ok()).ok_or_else(|| {
        Fault::new("the picture's `data:` URL is damaged")
            .with_help("it has to be in base 64, as in `data:image/png;base64,iVBOR...`")
    })
}

/// The URL is written anew from the bytes, so it holds nothing that could end an attribute.
fn url(name: &str, bytes: &[u8]) -> Result<String> {
    if bytes.len() > limits::PICTURE_BYTES {
        let most = limits::PICTURE_BYTES >> 10;
        return Err(Fault::new(format!("{name} is larger than {most} KiB"))
            .with_help("a piece needs no more than 200 pixels a side"));
    }
    let holds = |word: &str| bytes.windows(word.len()).any(|it| it == word.as_bytes());
    let media_type = match () {
        () if bytes.starts_with(PNG) && holds("IEND") => "png",
        () if holds("<svg") && holds("http://www.w3.org/2000/svg") => "svg+xml",
        () => {
            return Err(Fault::new(format!("{name} is not a whole PNG or SVG image"))
                .with_help("an SVG image begins `<svg xmlns=\"http://www.w3.org/2000/svg\"`"));
        }
    };
    Ok(format!("data:image/{media_type};base64,{}", BASE64_STANDARD.encode(bytes)))
}
