//! The folder that holds what is kept between runs: the REPL's history, games in progress and what is learnt.

use std::path::PathBuf;
use std::{env, fs};

/// The environment variable that names another folder.
const OVERRIDE: &str = "HETERODOX_STATE";

/// The state folder, which is made if need be. `None` if there can be none.
pub fn folder() -> Option<PathBuf> {
    location().filter(|folder| fs::create_dir_all(folder).is_ok())
}

fn location() -> Option<PathBuf> {
    let usual = || Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("heterodox"));
    let chosen = env::var_os(OVERRIDE).filter(|name| !name.is_empty());
    chosen.map(PathBuf::from).or_else(usual)
}

/// A folder in the state folder, if it is there or `make` is set.
pub fn subfolder(name: &str, make: bool) -> Option<PathBuf> {
    let path = location()?.join(name);
    (if make { fs::create_dir_all(&path).is_ok() } else { path.is_dir() }).then_some(path)
}

/// A path in the state folder, `PREFIX-KEY`, whose key stands for the current folder.
///
/// Games name their scripts by relative paths, so each working folder keeps its own.
pub fn for_current_folder(prefix: &str) -> Option<PathBuf> {
    // This is FNV-1a, because the name has to be the same in the next release.
    let here = env::current_dir().unwrap_or_default().into_os_string().into_encoded_bytes();
    let step = |key: u64, byte| (key ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let key = here.into_iter().fold(0xcbf2_9ce4_8422_2325, step);
    Some(folder()?.join(format!("{prefix}-{key:016x}")))
}
