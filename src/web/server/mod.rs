//! The back end of `heterodox serve`.
//!
//! Each game has a thread of its own. The server's one thread runs no script, so nothing that a game
//! does can keep it from answering. Guests come in at an address of their own, behind which there is
//! nothing but the page and their seats.

mod assets;
mod guard;
mod invitations;
mod lobby;
mod named;
mod socket;
pub mod store;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::ops::RangeInclusive;
use std::sync::Arc;

use axum::routing::{MethodRouter, get};
use axum::{Router, middleware};

use super::Origin;
use crate::kernel::{Fault, Result, Side};
use lobby::Lobby;

/// Tried in order, so that tabs which are still open find a server that was started again.
const USUAL_PORTS: RangeInclusive<u16> = 8064..=8073;

/// A server that has its port, and has yet to answer.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    guests: Option<TcpListener>,
    lobby: Arc<Lobby>,
}

impl Server {
    /// Listens on 127.0.0.1, with a first game. Port 0 is any that is free.
    pub fn bind(first: impl Into<Origin>, port: Option<u16>) -> Result<Self> {
        let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port {
            None => USUAL_PORTS
                .into_iter()
                .find_map(|port| listen(port).ok())
                .map_or_else(|| listen(0), Ok)
                .map_err(failure)?,
            Some(port) => listen(port).map_err(|error| {
                Fault::new(format!("cannot listen on port {port}: {error}"))
                    .with_help("choose another, or leave out `--port`")
            })?,
        };
        let address = listener.local_addr().map_err(failure)?;
        Ok(Self { listener, address, guests: None, lobby: Arc::new(Lobby::new(first.into())?) })
    }

    /// Lets guests in at an address, and gives a link to each of these seats of the first game.
    pub fn listen(&mut self, address: SocketAddr, sides: &[Side]) -> Result<Vec<String>> {
        let listener = TcpListener::bind(address).map_err(|error| {
            Fault::new(format!("cannot listen on {address}: {error}"))
                .with_help("give an address of this computer, and a free port or none")
        })?;
        self.lobby.invitations.open_at(listener.local_addr().map_err(failure)?);
        self.guests = Some(listener);
        sides.iter().map(|&side| self.lobby.invitations.link(self.lobby.first, side)).collect()
    }

    /// Where a browser finds it.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// How many games of earlier runs can be played on.
    pub fn kept(&self) -> usize {
        self.lobby.kept()
    }

    /// What keeps a game of an earlier run from coming back, or this run's from being kept.
    pub fn warnings(&self) -> Vec<Fault> {
        self.lobby.warnings()
    }

    /// Answers until the process ends.
    pub fn run(self) -> Result<()> {
        let serve = async {
            let host = answer(self.listener, get(socket::upgrade), self.lobby.clone());
            match self.guests {
                None => host.await,
                Some(guests) => {
                    tokio::try_join!(host, answer(guests, get(socket::admit), self.lobby)).map(drop)
                }
            }
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.and_then(|runtime| runtime.block_on(serve)).map_err(failure)
    }
}

async fn answer(
    listener: TcpListener,
    socket: MethodRouter<Arc<Lobby>>,
    lobby: Arc<Lobby>,
) -> io::Result<()> {
    let routes = Router::new()
        .route("/socket", socket)
        .fallback(get(assets::serve))
        .layer(middleware::from_fn_with_state(listener.local_addr()?, guard::guard))
        .with_state(lobby);
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?;
    // Without this, a move could wait for the packet before it to be acknowledged.
    let listener = axum::serve::ListenerExt::tap_io(listener, |tcp| drop(tcp.set_nodelay(true)));
    axum::serve(listener, routes).await
}

fn failure(error: io::Error) -> Fault {
    Fault::new(format!("cannot run the server: {error}"))
}
