//! Runs a `.test` file in the studio, which has no other way to.

use std::path::Path;

use crate::host::memory;
use crate::kernel::{Result, Source};
use crate::script::{Variant, unwrapped};
use crate::session::scenario;
use crate::web::notice::explain;
use crate::web::tools::Found;

/// Runs lines that can `load` the game's script by `name`.
pub fn test(
    variant: &Variant,
    name: &str,
    text: String,
    snapshot: Option<String>,
) -> Result<Found> {
    let run = || scenario::run(Source { name: "test".into(), text }, Path::new(""));
    let transcript = memory::with_file(name, &unwrapped(&variant.pack()), run)?;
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
