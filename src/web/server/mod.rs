//! The back end of `heterodox serve`.
//!
//! Each game has a thread of its own. The server's one thread runs no script, so nothing that a game
//! does can keep it from answering. Guests come in at an address of their own, behind which there is
//! nothing but the page and their seats.

mod address;
mod assets;
mod guard;
mod handle;
mod socket;
mod tables;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::ops::RangeInclusive;
use std::sync::Arc;

use axum::routing::{MethodRouter, get};
use axum::{Router, middleware};

use super::lobby::Lobby;
use super::table::{Opener, Table};
use crate::kernel::{Fault, Result, Side};
use crate::script::Spec;
use crate::session::{Bookmark, Kept, Session, Slot, Store};
pub use address::PublicAddress;
use guard::Own;
use tables::Tables;

/// These are tried in order, so that open tabs and guests' links find a server that was started again.
const USUAL_PORTS: RangeInclusive<u16> = 8064..=8073;
const USUAL_GUEST_PORTS: RangeInclusive<u16> = 8164..=8173;

/// The game that the command line asks for, whose script may not load yet.
pub struct FirstGame {
    pub spec: Spec,
    /// That command line. The game that it began before is replaced, if nobody did anything in it.
    pub command: Option<String>,
    pub opener: Opener,
}

/// Where guests come in.
pub struct Guests {
    pub ip: IpAddr,
    pub port: Option<u16>,
    /// Where they find it, if not at that address.
    pub public: Option<PublicAddress>,
    /// The sides of the first game to make links for.
    pub sides: Vec<Side>,
}

/// A server that has its ports, and has yet to answer.
pub struct Server {
    host: TcpListener,
    guests: Option<(TcpListener, Option<PublicAddress>)>,
    tables: Arc<Tables>,
    /// Where a browser on this computer finds it.
    pub url: String,
    /// A link to each of the guests' sides.
    pub links: Vec<String>,
}

impl From<Session> for FirstGame {
    fn from(session: Session) -> Self {
        let spec = session.variant().spec.clone();
        Self { spec, command: None, opener: Box::new(move || Ok(session.clone())) }
    }
}

/// Port 0 is any that is free.
fn listen(
    ip: IpAddr,
    port: Option<u16>,
    mut usual: RangeInclusive<u16>,
) -> io::Result<TcpListener> {
    let bind = |port| TcpListener::bind((ip, port));
    match port {
        Some(port) => bind(port),
        None => usual.find_map(|port| bind(port).ok()).map_or_else(|| bind(0), Ok),
    }
}

/// The place of the first game in the store, and what it holds.
fn place_first(store: &Store, first: &FirstGame) -> (Slot, Kept) {
    let mut kept = Kept::unopened(Bookmark::unplayed(first.spec.clone(), 0));
    kept.command.clone_from(&first.command);
    let reuse = |id| {
        let is_same = |old: &Kept| old.command.is_some() && old.command == kept.command;
        store.read(id).ok().filter(|old| is_same(old) && !store.is_closed(id))?;
        let mut slot = store.claim(id).ok()?;
        let old = slot.reread()?.ok().filter(is_same)?;
        Some((slot, Kept { invitations: old.invitations, ..kept.clone() }))
    };
    store.ids().into_iter().find_map(reuse).unwrap_or_else(|| (store.add(&kept), kept))
}

impl Server {
    /// Listens on 127.0.0.1, and for guests if there are to be any.
    pub fn bind(first: FirstGame, port: Option<u16>, guests: Option<Guests>) -> Result<Self> {
        let host = listen(Ipv4Addr::LOCALHOST.into(), port, USUAL_PORTS).map_err(|error| {
            Fault::new(format!("cannot listen on port {}: {error}", port.unwrap_or(0)))
                .with_help("choose another, or leave out `--port`")
        })?;
        let (mut door, mut address, mut sides) = (None, None, Vec::new());
        if let Some(Guests { ip, port, public, sides: invited }) = guests {
            let listener = listen(ip, port, USUAL_GUEST_PORTS).map_err(|error| {
                Fault::new(format!(
                    "cannot listen on {}: {error}",
                    SocketAddr::new(ip, port.unwrap_or(0))
                ))
                .with_help("give an address of this computer, and a free port or none")
            })?;
            let direct = format!("http://{}/", listener.local_addr().map_err(failure)?);
            address = Some(public.as_ref().map_or(direct, ToString::to_string));
            (door, sides) = (Some((listener, public)), invited);
        }
        let store = Store::open();
        let (mut slot, mut kept) = place_first(&store, &first);
        let (id, start) = (slot.id(), address.as_deref().unwrap_or_default());
        let link = |side| Ok(format!("{start}?seat={id}-{}", kept.invite(side)?));
        let links = sides.into_iter().map(link).collect::<Result<_>>()?;
        slot.write(&kept);
        let mut table = Table::of(&store, id)?;
        table.opener = Some(first.opener);
        let tables = Tables::new(Lobby::new(store, &first.spec), id, table, address)?;
        let url = format!("http://{}/", host.local_addr().map_err(failure)?);
        Ok(Self { host, guests: door, tables: Arc::new(tables), url, links })
    }

    /// The games of earlier runs that are not closed, each with whether there is anything in it.
    fn earlier_games(&self) -> impl Iterator<Item = Result<bool>> {
        let store = &self.tables.lobby.store;
        let ids =
            store.ids().into_iter().filter(|&id| id != self.tables.first && !store.is_closed(id));
        ids.map(|id| store.read(id).map(|kept| !kept.summary.is_empty))
    }

    /// How many games of earlier runs can be played on.
    pub fn kept(&self) -> usize {
        self.earlier_games().filter(|is_begun| *is_begun == Ok(true)).count()
    }

    /// What keeps a game of an earlier run from coming back, or this run's from being kept.
    pub fn warnings(&self) -> Vec<Fault> {
        let unreadable = self.earlier_games().filter_map(Result::err);
        self.tables.lobby.store.name().err().into_iter().chain(unreadable).collect()
    }

    /// Answers until the process ends.
    pub fn run(self) -> Result<()> {
        let serve = async {
            let host = answer(self.host, None, false, get(socket::upgrade), self.tables.clone());
            let Some((listener, public)) = self.guests else { return host.await };
            let guests = answer(listener, public, true, get(socket::admit), self.tables);
            tokio::try_join!(host, guests).map(drop)
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.and_then(|runtime| runtime.block_on(serve)).map_err(failure)
    }
}

async fn answer(
    listener: TcpListener,
    public: Option<PublicAddress>,
    is_for_guests: bool,
    socket: MethodRouter<Arc<Tables>>,
    tables: Arc<Tables>,
) -> io::Result<()> {
    let own = Arc::new(Own { address: listener.local_addr()?, public, is_for_guests });
    let routes =
        Router::new().route("/socket", socket).fallback(get(assets::serve)).with_state(tables);
    // The guard may shorten the path, so it has to run before a route is chosen.
    let routes = Router::new()
        .fallback_service(routes)
        .layer(middleware::from_fn_with_state(own, guard::guard));
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?;
    // Without this, a move could wait for the packet before it to be acknowledged.
    let listener = axum::serve::ListenerExt::tap_io(listener, |tcp| drop(tcp.set_nodelay(true)));
    axum::serve(listener, routes).await
}

fn failure(error: io::Error) -> Fault {
    Fault::new(format!("cannot run the server: {error}"))
}
