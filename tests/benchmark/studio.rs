//! The studio's rows. They need a browser, so `tests/browser/benchmark.js` makes them.

use std::path::Path;
use std::process::Command;

use crate::run::Result;

pub fn rows() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    if !root.join("target/studio").exists() || !root.join("tests/browser/node_modules").exists() {
        eprintln!("The studio's rows are left out. Run `.ci/browser` first, which builds it.");
        return Ok(());
    }
    let mut node = Command::new("node");
    node.arg(root.join("tests/browser/benchmark.js"))
        .env("HETERODOX", env!("CARGO_BIN_EXE_heterodox"));
    node.status()?.success().then_some(()).ok_or("the studio's benchmark failed".into())
}
