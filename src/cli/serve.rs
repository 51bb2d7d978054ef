use std::net::{IpAddr, SocketAddr};
use std::process::ExitCode;

use super::args::GameArgs;
use super::output;
use crate::kernel::{Result, Side};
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
    /// Also let guests play, at this computer's address on the network: IP or IP:PORT
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    listen: Option<SocketAddr>,
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let parsed = text.parse().or_else(|_| text.parse().map(|ip: IpAddr| (ip, 0).into()));
    let address: Option<SocketAddr> = parsed.ok();
    address.filter(|address| !address.ip().is_unspecified()).ok_or(
        "give the address at which friends reach this computer, such as 192.168.1.20 or 192.168.1.20:8080",
    )
}

const VARIANT: &str = "A built-in name or a .rhai file, then any modifiers; or a saved game";

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let (origin, sides) = origin(self.game)?;
        let mut server = Server::bind(origin, self.port)?;
        let invitations = self.listen.map(|address| server.listen(address, &sides)).transpose()?;
        output::line(server.url());
        output::note("Open this address in a browser. Ctrl-C stops the server.");
        if let Some(invitations) = invitations {
            for (side, link) in sides.iter().zip(invitations) {
                output::line(format!("{}: {link}", side.name()));
            }
            output::note("Send a guest the link to one seat. It lasts until the server stops.");
        }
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

/// The first game, and its sides if it loads.
fn origin(game: GameArgs) -> Result<(Origin, Vec<Side>)> {
    let (named, start) = (&game.variant, &game.start);
    let command =
        serde_json::json!([named.variant, named.settings, start.seed, start.fen, start.moves]);
    let mut sides = Vec::new();
    let mut origin = match game.session(fresh_seed()) {
        Ok(session) => {
            session.variant().warnings.iter().for_each(output::warning);
            sides.extend(session.now().position().board().sides().iter());
            Origin::from(session)
        }
        Err(error) => {
            let spec = named.spec().ok().filter(awaits_mending).ok_or(error.fault.clone())?;
            output::note(crate::view::fault::render(&error.fault));
            Origin::new(spec, move || game.session(fresh_seed()))
        }
    };
    origin.command = Some(command.to_string());
    Ok((origin, sides))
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
