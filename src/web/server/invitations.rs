//! The secret links by which guests come in. Each stands for one seat of one game.

use std::net::SocketAddr;
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::kernel::{Fault, Result, Side};

#[derive(Default)]
pub struct Invitations {
    address: OnceLock<SocketAddr>,
    /// Each secret, with its game and its side. None is ever written to disk.
    given: Mutex<Vec<(u128, u32, Side)>>,
}

impl Invitations {
    pub fn open_at(&self, address: SocketAddr) {
        self.address.get_or_init(|| address);
    }

    pub fn are_open(&self) -> bool {
        self.address.get().is_some()
    }

    /// The link to a seat, which is the same each time.
    pub fn link(&self, game: u32, side: Side) -> Result<String> {
        let address = self.address.get().ok_or_else(|| {
            Fault::new("this server takes no guests").with_help("start it with `--listen ADDRESS`")
        })?;
        let mut given = self.given.lock().unwrap_or_else(PoisonError::into_inner);
        let secret = match given.iter().find(|it| (it.1, it.2) == (game, side)) {
            Some(&(secret, ..)) => secret,
            None => {
                let mut bytes = [0; 16];
                getrandom::fill(&mut bytes)
                    .map_err(|error| Fault::new(format!("cannot make a secret: {error}")))?;
                given.push((u128::from_le_bytes(bytes), game, side));
                u128::from_le_bytes(bytes)
            }
        };
        Ok(format!("http://{address}/?seat={secret:032x}"))
    }

    /// Whether a guest may be on the way to this game.
    pub fn lead_to(&self, game: u32) -> bool {
        self.given.lock().unwrap_or_else(PoisonError::into_inner).iter().any(|it| it.1 == game)
    }

    /// The game and the side that a secret stands for.
    pub fn seat(&self, secret: &str) -> Option<(u32, Side)> {
        let secret = u128::from_str_radix(secret, 16).ok()?;
        let given = self.given.lock().unwrap_or_else(PoisonError::into_inner);
        given.iter().find(|it| it.0 == secret).map(|&(_, game, side)| (game, side))
    }
}
