use std::net::{IpAddr, SocketAddr};
use std::process::ExitCode;

use super::args::GameArgs;
use super::output;
use crate::kernel::{Fault, Result, Side};
use crate::script::catalog::{self, Kind};
use crate::script::{Spec, file_of, is_path};
use crate::session::{Opening, Session, fresh_seed};
use crate::view::text::{counted, inline};
use crate::web::{FirstGame, Guests, PublicAddress, Server};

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
    listen: Option<(IpAddr, Option<u16>)>,
    /// Begin guests' links with this, the address of a tunnel or a proxy that leads to --listen
    #[arg(long, value_name = "URL", requires = "listen")]
    public_address: Option<PublicAddress>,
}

const WHICH_ADDRESS: &str = "give the address at which friends reach this computer, such as 192.168.1.20 or 192.168.1.20:8080";

fn address(text: &str) -> Result<(IpAddr, Option<u16>), &'static str> {
    let with_port = text.parse().map(|address: SocketAddr| (address.ip(), Some(address.port())));
    with_port.or_else(|_| text.parse().map(|ip| (ip, None))).or(Err(WHICH_ADDRESS))
}

const VARIANT: &str = "A built-in name or a .rhai file, then any modifiers; or a saved game";

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        if self.listen.is_some_and(|(ip, _)| ip.is_unspecified()) && self.public_address.is_none() {
            let cause = "`--listen` has no address to put in a link";
            return Err(Fault::new(cause).with_help(WHICH_ADDRESS));
        }
        let (first, sides) = first_game(self.game)?;
        let (sides, names): (Vec<Side>, Vec<String>) = sides.into_iter().unzip();
        let public = self.public_address;
        let guests = self.listen.map(|(ip, port)| Guests { ip, port, public, sides });
        let server = Server::bind(first, self.port, guests)?;
        output::line(&server.url);
        output::note("Open this address in a browser. Ctrl-C stops the server.");
        for (name, link) in names.iter().zip(&server.links) {
            output::line(format!("{}: {link}", inline(name)));
        }
        if !server.links.is_empty() {
            output::note("Send a guest the link to one seat. It still works after a restart.");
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

/// The first game, and if it loads its sides with their names.
fn first_game(game: GameArgs) -> Result<(FirstGame, Vec<(Side, String)>)> {
    let (named, start) = (&game.variant, &game.start);
    let command =
        serde_json::json!([named.variant, named.settings, start.seed, start.fen, start.moves]);
    let command = Some(command.to_string());
    match game.session(fresh_seed()) {
        Ok(session) => {
            session.variant().warnings.iter().for_each(output::warning);
            let sides =
                session.sides().iter().map(|it| (it, session.side_name(it).into())).collect();
            Ok((FirstGame { command, ..session.into() }, sides))
        }
        Err(error) => {
            let spec = named.spec().ok().filter(awaits_mending).ok_or(error.fault.clone())?;
            output::note(crate::view::fault::render(&error.fault));
            let opener = Box::new(move || game.session(fresh_seed()));
            Ok((FirstGame { spec, command, opener }, Vec::new()))
        }
    }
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
