//! `cargo bench -- baseline`: perft in every built-in game and in the scripts of the cookbook and of
//! `tests/published`, against another build.

use std::path::{Path, PathBuf};

use crate::run::{Result, built_in, in_turn, perft, perft_by};

/// Names the program of the other build.
pub const BASELINE: &str = "HETERODOX_BASELINE";
/// A shorter run would mostly time the loading of the script.
const LEAST_SECONDS: f64 = 0.3;

/// The other build.
pub fn program() -> Result<PathBuf> {
    Ok(std::env::var_os(BASELINE).ok_or(format!("Set {BASELINE} to another build."))?.into())
}

pub fn table() -> Result<()> {
    let (baseline, mut rows) = (&*program()?, Vec::new());
    let folder = tempfile::tempdir()?;
    for variant in built_in("chess")?.into_iter().chain(scripts(folder.path())?) {
        let Some(depth) = depth_for(baseline, &variant) else { continue };
        let [ours, other] =
            in_turn([&|| perft(&variant, depth, 1), &|| perft_by(baseline, &variant, depth, 1)])?;
        crate::agree(&variant, ours, other)?;
        rows.push((other.seconds / ours.seconds, variant, depth));
    }
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    println!("| Perft | Times as fast |\n|---|--:|");
    for (ratio, variant, depth) in &rows {
        let name = variant.rsplit(std::path::is_separator).next().unwrap_or(variant);
        println!("| `{name}` {depth} | {ratio:.2} |");
    }
    let mean = rows.iter().map(|row| row.0.ln()).sum::<f64>() / rows.len() as f64;
    println!("| geometric mean | {:.2} |", mean.exp());
    Ok(())
}

/// The paths of the published scripts, and of the cookbook's, which it writes into a folder.
fn scripts(folder: &Path) -> Result<Vec<String>> {
    let published =
        std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/published"))?;
    let mut paths = published.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|it| it == "rhai"));
    let blocks = include_str!("../../docs/cookbook.md").split("```rhai").skip(1);
    let recipes = blocks.filter_map(|block| Some(block.split_once('\n')?.1.split_once("```")?.0));
    for (number, recipe) in (1..).zip(recipes) {
        std::fs::write(paths.push_mut(folder.join(format!("recipe-{number}.rhai"))), recipe)?;
    }
    Ok(paths.iter().map(|path| path.display().to_string()).collect())
}

/// The first depth that takes the other build long enough, unless it lacks the game.
fn depth_for(baseline: &Path, variant: &str) -> Option<u32> {
    let runs = (1..).map_while(|depth| Some((depth, perft_by(baseline, variant, depth, 1).ok()?)));
    let mut runs = runs.take_while(|(_, run)| run.count > 0);
    runs.find(|(_, run)| run.seconds >= LEAST_SECONDS).map(|(depth, _)| depth)
}
