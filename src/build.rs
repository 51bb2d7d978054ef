//! Lists the built-in scripts, so that a new one is compiled in just by existing.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=scripts");
    // `include_dir!` does not tell Cargo to look out for a new file.
    println!("cargo::rerun-if-changed=src/web/page");
    let mut table = Vec::new();
    for folder in ["lib", "modifiers", "variants"] {
        for entry in fs::read_dir(format!("scripts/{folder}")).into_iter().flatten() {
            let file = entry?.file_name();
            if let Some(name) = file.to_str().and_then(|file| file.strip_suffix(".rhai")) {
                let path = format!("/scripts/{folder}/{name}.rhai");
                let text =
                    format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), {path:?}))"#);
                table.push(format!("({folder:?}, {name:?}, {text})"));
            }
        }
    }
    table.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("scripts.rs"), format!("&[{}]", table.join(",\n")))
}
