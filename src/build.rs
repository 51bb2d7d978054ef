//! Lists the built-in scripts, so that a new one is compiled in just by existing.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=scripts");
    // `include_dir!` does not tell Cargo to look out for a new file.
    println!("cargo::rerun-if-changed=src/web/page");
    let mut table = Vec::new();
    let families = fs::read_dir("scripts/variants")?.map(|entry| Ok(entry?.file_name()));
    let families = families.collect::<io::Result<Vec<_>>>()?;
    let families = families.iter().filter_map(|family| Some(("variants", family.to_str()?)));
    for (folder, family) in [("lib", ""), ("modifiers", "")].into_iter().chain(families) {
        let place = format!("scripts/{folder}/{family}");
        for entry in fs::read_dir(&place).into_iter().flatten() {
            let file = entry?.file_name();
            if let Some(name) = file.to_str().and_then(|file| file.strip_suffix(".rhai")) {
                let path = format!("/{place}/{name}.rhai");
                let text =
                    format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), {path:?}))"#);
                table.push(format!("({folder:?}, {name:?}, {family:?}, {text})"));
            }
        }
    }
    table.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("scripts.rs"), format!("&[{}]", table.join(",\n")))
}
