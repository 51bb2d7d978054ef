//! The browser board: a server on this machine alone, and the page that it serves.
//!
//! Each game has a thread of its own, a [`table`]. The server's one thread runs no script, so
//! nothing that a game does can keep it from answering.

mod assets;
mod guard;
mod lobby;
mod menu;
mod message;
mod sheet;
mod socket;
mod store;
mod table;
mod upload;
mod view;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::ops::RangeInclusive;
use std::sync::Arc;

use axum::routing::get;
use axum::{Router, middleware};

use crate::kernel::{Fault, Result};
use lobby::Lobby;
pub use table::Origin;

/// Tried in order, so that tabs which are still open find a server that was started again.
const USUAL_PORTS: RangeInclusive<u16> = 8064..=8073;

/// A server that has its port, and has yet to answer.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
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
        Ok(Self { listener, address, lobby: Arc::new(Lobby::new(first.into())?) })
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
        let routes = Router::new()
            .route("/socket", get(socket::upgrade))
            .fallback(get(assets::serve))
            .layer(middleware::from_fn_with_state(self.address.port(), guard::guard))
            .with_state(self.lobby);
        let serve = async {
            self.listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // Without this, a move could wait for the packet before it to be acknowledged.
            let listener =
                axum::serve::ListenerExt::tap_io(listener, |tcp| drop(tcp.set_nodelay(true)));
            axum::serve(listener, routes).await
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.and_then(|runtime| runtime.block_on(serve)).map_err(failure)
    }
}

fn failure(error: io::Error) -> Fault {
    Fault::new(format!("cannot run the server: {error}"))
}
