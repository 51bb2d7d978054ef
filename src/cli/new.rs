use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::args::VariantArgs;
use super::output;
use crate::host::{FileKind, Output, file};
use crate::kernel::{Fault, Node, Result};
use crate::script::{API_VERSION, Spec, Variant, file_of, is_path, unwrapped};
use crate::session::scenario;
use crate::view::fault::printable;

/// Start a variant of your own: NAME.rhai, with NAME.test and its snapshot
#[derive(clap::Args)]
pub struct Args {
    /// Its name, which may have a folder before it
    name: PathBuf,
    /// The game that it starts from
    #[arg(long, value_name = "VARIANT", default_value = scenario::FIRST_VARIANT)]
    from: String,
    /// Give one of that game's options a new default (repeatable)
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
}

const IDEAS: &str = r#"// Say how your game differs. To try one of these, take away its `//`:
// game.piece("N", "nightrider", "NN");
// game.forbid("no retreat", moving("Q") & to(rank(1)));
// game.win("king in the centre", reaches("K", "d4 d5 e4 e5"));
// `heterodox api` describes every function.
"#;

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let name = plain_name(&self.name)?;
        let files =
            ["rhai", "test", "snap"].map(|kind| self.name.with_file_name(format!("{name}.{kind}")));
        if let Some(file) = files.iter().find(|file| file.symlink_metadata().is_ok()) {
            return Err(Fault::new(format!("{} exists already", file.display()))
                .with_help("choose another name"));
        }
        let parent = VariantArgs { variant: self.from, settings: self.settings }.load()?;
        let folder = Path::new(".").join(self.name.with_file_name(""));
        fs::create_dir_all(&folder)
            .map_err(|error| file::failure("create", folder.display(), &error))?;
        let script = script(name, &parent, &folder)?;
        write(&files, &script, &test(name, &parent)?).inspect_err(|_| {
            files.iter().for_each(|file| drop(fs::remove_file(file)));
        })?;

        let [script, test, snapshot] = files.each_ref().map(|file| file.display());
        output::note(printable(&format!(
            "wrote {script}, {test} and {snapshot}\n\
             Play it with `heterodox repl {script}`, and edit it as you play. `heterodox test` runs its test."
        )));
        Ok(ExitCode::SUCCESS)
    }
}

fn plain_name(path: &Path) -> Result<&str> {
    let file = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let name = file.strip_suffix(".rhai").unwrap_or(file);
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | '.');
    if name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain) {
        return Ok(name);
    }
    Err(Fault::new(format!("`{}` cannot name a variant", path.display())).with_help(
        "use letters, digits and hyphens, as in `my-game`; its title goes in the script",
    ))
}

fn script(name: &str, parent: &Variant, folder: &Path) -> Result<String> {
    let Spec { base, modifiers, source, .. } = &parent.spec;
    // A script that came in a link is in no file to extend, so the new one is a copy of it.
    if source.is_some() {
        return Ok(unwrapped(&parent.pack()));
    }
    let names = [base].into_iter().chain(modifiers).map(|name| seen_from(folder, name));
    let extension = parent.extension(&names.collect::<Result<Vec<_>>>()?.join("+"));
    let mut title = name.replace(['-', '_'], " ");
    if let Some(first) = title.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    Ok(format!(
        "//! {title}: a variant of {}.\n//!\n//! Tell its rules here; `heterodox rules` shows them to players.\n//!\n\
         //! @api {API_VERSION}\n{extension}\n\n{IDEAS}",
        printable(&parent.title)
    ))
}

/// What a script in `folder` must call something that the user has named.
fn seen_from(folder: &Path, name: &str) -> Result<String> {
    if !is_path(name) {
        return Ok(name.into());
    }
    let both = fs::canonicalize(file_of(name)).ok().zip(fs::canonicalize(folder).ok());
    let path =
        both.and_then(|(file, folder)| Some(file.strip_prefix(folder).ok()?.display().to_string()));
    let game = &name[file_of(name).as_os_str().len()..];
    path.map(|path| path.replace('\\', "/") + game).ok_or_else(|| {
        Fault::new(format!("{name} is outside the new script's folder, so that could not read it"))
            .with_help("start the new script in the same folder")
    })
}

fn test(name: &str, parent: &Variant) -> Result<String> {
    let mut test = format!(
        "// Lines for the REPL. `heterodox test` compares what they print with {name}.snap,\n\
         // and `heterodox test --accept` updates that when a change is what you meant.\n\
         load {name}.rhai\nboard\nactions\n"
    );
    let start = Node::start(&parent.rules, 0)?;
    if let Some(first) = start.actions().iter().map(|&action| start.id(action)).min() {
        test += &*format!("expect legal {first}\n{first}\nboard\n");
    }
    Ok(test)
}

fn write(
    [script_file, test_file, snapshot]: &[PathBuf; 3],
    script: &str,
    test: &str,
) -> Result<()> {
    Output::new(script_file, FileKind::Script).write(script)?;
    Output::new(test_file, FileKind::Test).write(test)?;
    let transcript = scenario::run_file(test_file)?;
    transcript.faults.into_iter().next().map_or(Ok(()), Err)?;
    scenario::write_snapshot(snapshot, &transcript.printed)
}
