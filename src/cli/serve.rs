use std::process::ExitCode;

use super::args::GameArgs;
use super::output;
use crate::kernel::Result;
use crate::script::catalog::{self, Kind};
use crate::script::{Spec, file_of, is_path};
use crate::session::{Opening, Session, fresh_seed};
use crate::view::text::counted;
use crate::web::{Origin, Server};

/// Play on a board in the browser, served on 127.0.0.1
#[derive(clap::Args)]
#[command(mut_arg("variant", |variant| variant.required(false).default_value("chess").help(VARIANT)))]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Listen on this port; 0 is any free one [default: 8064 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

const VARIANT: &str = "A built-in name or a .rhai file, then any modifiers; or a saved game";

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let server = Server::bind(origin(self.game)?, self.port)?;
        output::line(server.url());
        output::note("Open this address in a browser. Ctrl-C stops the server.");
        if let kept @ 1.. = server.kept() {
            output::note(format!(
                "\"New game\" there lists {} from before.",
                counted(kept, "game")
            ));
        }
        server.warnings().iter().for_each(output::warning);
        server.run().map(|()| ExitCode::SUCCESS)
    }
}

fn origin(game: GameArgs) -> Result<Origin> {
    let (named, start) = (&game.variant, &game.start);
    let command =
        serde_json::json!([named.variant, named.settings, start.seed, start.fen, start.moves]);
    let mut origin = match game.session(fresh_seed()) {
        Ok(session) => {
            session.variant().warnings.iter().for_each(output::warning);
            Origin::from(session)
        }
        Err(error) => {
            let spec = named.spec().ok().filter(awaits_mending).ok_or(error.fault.clone())?;
            output::note(crate::view::fault::render(&error.fault));
            Origin::new(spec, move || game.session(fresh_seed()))
        }
    };
    origin.command = Some(command.to_string());
    Ok(origin)
}

/// Whether the fault is in a script of the user's, which an edit can mend, and not in the command line.
fn awaits_mending(spec: &Spec) -> bool {
    let modifiers = spec.modifiers.iter().map(|name| (Kind::Modifier, name));
    let mut names = modifiers.chain([(Kind::Variant, &spec.base)]);
    let is_file = |name: &str| is_path(name) && file_of(name).is_file();
    let unset = Spec { settings: Vec::new(), ..spec.clone() };
    names.clone().any(|(_, name)| is_file(name))
        && names.all(|(kind, name)| is_file(name) || catalog::find(kind, name).is_some())
        && Session::new(&unset, &Opening::default()).is_err()
}
