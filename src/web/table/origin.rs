//! Where a table gets its game from. It asks again after each edit, for as long as that fails.

use super::Table;
use crate::kernel::Side;
use crate::script::{LoadError, Spec, Variant};
use crate::session::Session;
use crate::web::kept::{Kept, Summary};

pub struct Origin {
    /// The rules that the game is played under.
    pub spec: Spec,
    /// The command line that asks for the game, if one does.
    pub command: Option<String>,
    /// How the game is listed until it has a table.
    pub(super) summary: Summary,
    pub(in crate::web) open: Box<dyn FnMut() -> Result<Table, LoadError> + Send>,
}

impl Origin {
    /// A game under the rules of `spec`, which may not load yet.
    pub fn new(
        spec: Spec,
        mut open: impl FnMut() -> Result<Session, LoadError> + Send + 'static,
    ) -> Self {
        let summary = Summary { title: spec.to_string(), ..Summary::default() };
        Self { spec, command: None, summary, open: Box::new(move || open().map(Table::new)) }
    }

    /// A game of an earlier run.
    pub(in crate::web) fn kept(Kept { command, summary, engines, session }: Kept) -> Self {
        let (spec, is_used) = (session.spec().clone(), command.is_none() && !summary.is_empty);
        let open = move || {
            let failure = |fault| {
                let loaded = Variant::try_load(session.spec());
                let files = loaded.map_or_else(|error| error.files, |variant| variant.files);
                LoadError::new(fault, files)
            };
            let (opened, replayed) = session.open().map_err(failure)?;
            let mut table = Table::new(opened);
            for side in Side::ALL {
                table
                    .opponent
                    .set_level(side, engines.get(side.name()).copied())
                    .map_err(failure)?;
            }
            table.is_used = is_used;
            table.running &= table.has_person();
            table.report(replayed);
            Ok(table)
        };
        Self { spec, command, summary, open: Box::new(open) }
    }
}

impl From<Session> for Origin {
    fn from(session: Session) -> Self {
        Self::new(session.variant().spec.clone(), move || Ok(session.clone()))
    }
}
