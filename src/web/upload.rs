//! A file that the page has sent: a script, or a record of one or more games. Neither can read a file.

use std::num::NonZeroUsize;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::menu;
use crate::kernel::{Fault, Result};
use crate::notation::text;
use crate::record::{SavedGames, link};
use crate::script::{Spec, is_path};
use crate::session::Session;

pub enum Opened {
    Game(Box<Session>),
    /// A line for each of the games among which the player has to choose.
    Titles(Vec<String>),
}

/// The game in a link.
pub fn follow(link: &str) -> Result<Session> {
    Session::from_saved(link::read(link)?)
}

/// `number` picks one of a record's games.
pub fn open(name: &str, base64: &str, number: Option<NonZeroUsize>) -> Result<Opened> {
    let bytes =
        BASE64_STANDARD.decode(base64).map_err(|_| Fault::new("the file arrived damaged"))?;
    let game = |session| Opened::Game(Box::new(session));
    if is_path(name) {
        return menu::start(&Spec::from_source(name, &text::decode(&bytes))).map(game);
    }
    let games = || SavedGames::new(name, &bytes[..]);
    if number.is_none() {
        let records: Vec<_> =
            games()?.records().map(|it| it.map(|record| record.title())).collect();
        if records.len() > 1 && records.iter().any(Result::is_ok) {
            let unreadable = |fault| format!("cannot be read: {fault}");
            return Ok(Opened::Titles(
                records.into_iter().map(|it| it.unwrap_or_else(unreadable)).collect(),
            ));
        }
    }
    Session::from_saved(games()?.pick(number.unwrap_or(NonZeroUsize::MIN))?).map(game)
}
