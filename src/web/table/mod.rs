//! Shows one game to its tabs, and keeps it in the store. The game itself is a [`Live`] session.

mod arrange;
mod commands;
mod explain;
mod show;
mod snapshot;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::Duration;

use serde::Deserialize;

use super::message::{Command, Part, Reply};
use super::notice::Notice;
use super::scripts;
use crate::host::Instant;
use crate::kernel::{Fault, Result, Side, Sides};
use crate::script::{LoadError, Variant};
use crate::session::{
    Bookmark, History, Kept, Live, Mode, Prompt, Seat, Session, Slot, Store, Summary, Viewer,
    Watcher,
};
use crate::view::svg;
pub use arrange::{Arranged, Arrangement};
use show::Shown;
pub use show::{Clocks, Moves, Pace, Players};
pub use snapshot::{Sent, Snapshot};

/// Who acts when the table does something by itself.
const HOST: Viewer = Viewer::Tab(None);
const COLUMNS: usize = 80;
/// How much is shown of what a script prints as it loads.
const LINES_SHOWN: usize = 10;

/// A command, who sent it, and where its answer goes.
pub type Asked = (Command, Viewer, Reply);
/// Opens the game that the command line asks for. It is tried again after each edit.
pub type Opener = Box<dyn FnMut() -> Result<Session, LoadError> + Send>;

/// How much of a game to leave out on opening it, after its script has ended a browser's worker.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Caution {
    /// The editor's latest text is not tried.
    OldRules,
    /// Nor is any action played.
    NoActions,
}

pub struct Table {
    slot: Slot,
    /// The game as the store has it.
    kept: Kept,
    pub opener: Option<Opener>,
    /// With its cause.
    pub caution: Option<(Caution, Fault)>,
    state: State,
    /// The files whose change may mend a broken game.
    awaited: Watcher,
    /// The editor's text that was last tried.
    tried: Option<String>,
    /// Counts the changes to the scripts.
    edition: u64,
    /// Why the scripts do not load, or else their warnings.
    of_script: Vec<Notice>,
    /// Whether the game has the scripts as they are by now.
    is_settled: bool,
    /// These last until a person changes the game.
    remarks: Vec<Notice>,
    /// The guests who have come, and have yet to be seated.
    arrivals: Sides,
    last_looked: Instant,
    snapshot: Snapshot,
}

enum State {
    Unopened,
    /// It waits for a file to be saved, or for another text from the editor.
    Broken,
    Closed,
    Open(Box<Game>),
}

struct Game {
    live: Live,
    history: History,
    /// The game as it was opened, for as long as nobody has done anything in it.
    untouched: Option<Bookmark>,
    /// The revision that the store has.
    kept_revision: Option<u64>,
    shown: Shown,
}

impl Table {
    /// Runs no script yet.
    pub fn of(store: &Store, id: u32) -> Result<Self> {
        let absent = || {
            Fault::new(format!("there is no game {id}"))
                .with_help("“New game” lists those that there are")
        };
        if !store.has(id) {
            return Err(absent());
        }
        let mut slot = store.claim(id)?;
        let kept = slot.reread().unwrap_or_else(|| store.read(id))?;
        let mut snapshot = Snapshot::default();
        snapshot.set(Part::Game(id));
        snapshot.invitations.clone_from(&kept.invitations);
        Ok(Self {
            slot,
            kept,
            opener: None,
            caution: None,
            state: State::Unopened,
            awaited: Watcher::default(),
            tried: None,
            edition: 0,
            of_script: Vec::new(),
            is_settled: false,
            remarks: Vec::new(),
            arrivals: Sides::default(),
            last_looked: Instant::now(),
            snapshot,
        })
    }

    /// How long the table can be left before it has to be [served](Self::serve) again.
    pub fn patience(&self, is_watched: bool) -> Duration {
        match &self.state {
            State::Open(game) if is_watched => game.live.patience(),
            _ => Watcher::PERIOD,
        }
    }

    /// Does what is due, and answers a request if there is one. The tabs see each change only once
    /// it is kept, and before the answer to the request that made it.
    pub fn serve(
        &mut self,
        asked: Option<Asked>,
        is_watched: bool,
        publish: &mut dyn FnMut(&Snapshot),
    ) {
        let is_due = is_watched && self.last_looked.elapsed() >= Watcher::PERIOD;
        if asked.is_some() || is_due {
            self.last_looked = Instant::now();
            self.follow_store();
            self.follow_scripts();
        }
        if matches!(self.state, State::Unopened) {
            // The script may take long, and its text has to be within reach meanwhile.
            self.show();
            publish(&self.snapshot);
            self.open();
            self.caution = None;
        }
        if let State::Open(game) = &mut self.state {
            game.live.attend(is_watched);
        }
        let answered = asked.map(|(command, viewer, reply)| (reply, self.answer(command, viewer)));
        self.seat_arrivals();
        self.keep(answered.is_some());
        self.show();
        publish(&self.snapshot);
        answered.into_iter().for_each(|(reply, answer)| reply.send(answer));
    }

    /// Takes up what the lobby or another tab has done to the stored game.
    fn follow_store(&mut self) {
        let (store, id) = (self.slot.store(), self.slot.id());
        match (store.is_closed(id), &self.state) {
            (true, _) => self.state = State::Closed,
            (false, State::Closed) if store.has(id) => self.state = State::Unopened,
            _ => {}
        }
        match self.slot.reread() {
            None => {}
            Some(Ok(kept)) => {
                if kept.session != self.kept.session && !matches!(self.state, State::Closed) {
                    (self.state, self.opener) = (State::Unopened, None);
                }
                self.edition +=
                    u64::from(scripts::kept_text(&kept) != scripts::kept_text(&self.kept));
                self.kept = kept;
            }
            Some(Err(fault)) => self.fail("This game cannot be opened.", &fault),
        }
    }

    fn fail(&mut self, headline: &str, fault: &Fault) {
        (self.state, self.is_settled) = (State::Broken, false);
        self.of_script = vec![Notice::error(headline, fault)];
    }

    /// Has the game go on under a script that has been saved, or that the editor has sent.
    fn follow_scripts(&mut self) {
        let draft = self.kept.draft.clone().filter(|draft| Some(draft) != self.tried.as_ref());
        let is_saved = match &mut self.state {
            State::Open(game) => game.live.prompt.has_edits(),
            State::Broken => self.awaited.changed(),
            State::Unopened | State::Closed => return,
        };
        if draft.is_none() && !is_saved {
            return;
        }
        self.edition += u64::from(is_saved);
        let State::Open(game) = &mut self.state else { return self.state = State::Unopened };
        game.live.prompt.set_mode(Mode::Page { viewer: HOST, columns: COLUMNS });
        let spec = &game.live.session().variant().spec;
        let loaded = match draft.as_ref().and_then(|text| scripts::edited(spec, text)) {
            Some(spec) => game.live.change(|prompt| prompt.rewrite(&spec)),
            None => game.live.run("/reload", HOST, COLUMNS),
        };
        let printed = game.live.prompt.take_output().unwrap_or_default();
        let printed = anstream::adapter::strip_str(&printed).to_string();
        self.remarks = printed.lines().take(LINES_SHOWN).map(Notice::news).collect();
        if loaded.is_ok() && game.live.session().is_live() {
            self.remarks.push(Notice::news("The host has changed the rules."));
        }
        self.tried = draft.or(self.tried.take());
        self.have_loaded(loaded.err());
    }

    fn have_loaded(&mut self, failure: Option<Fault>) {
        let State::Open(game) = &self.state else { return };
        let variant = game.live.session().variant();
        self.is_settled = failure.is_none();
        self.of_script = match failure {
            Some(fault) => {
                vec![Notice::error(
                    "The script did not load. The game keeps its old rules.",
                    &fault,
                )]
            }
            None => {
                let glyphs = svg::unknown_glyphs(&variant.rules);
                variant.warnings.iter().chain(&glyphs).map(Notice::warning).collect()
            }
        };
    }

    fn open(&mut self) {
        let (caution, cause) = self.caution.clone().unzip();
        let (stored, draft) = (&self.kept.session, self.kept.draft.clone());
        let edited = draft.as_ref().and_then(|text| scripts::edited(stored.spec(), text));
        // The editor's text comes first, as it may mend rules that are broken or slow.
        let edited = edited.filter(|_| caution.is_none()).map(|spec| stored.open_as(&spec));
        let failure = edited.as_ref().and_then(|opened| opened.as_ref().err()).cloned();
        let opened = match (edited, &mut self.opener) {
            (Some(Ok((session, _))), _) => Ok(session),
            (_, Some(opener)) => opener(),
            (_, None) if caution == Some(Caution::NoActions) => {
                with_files(stored, stored.open_at_start())
            }
            (_, None) => with_files(stored, stored.open().map(|(session, _)| session)),
        };
        self.tried.clone_from(&draft);
        let mode = Mode::Page { viewer: HOST, columns: COLUMNS };
        let prompt = opened.and_then(|session| {
            Prompt::new(session, mode, Path::new("")).map_err(|it| LoadError::new(it, Vec::new()))
        });
        let mut live = match prompt {
            Ok(prompt) => Live::new(prompt),
            Err(error) => {
                // A file that was not watched yet may have been saved again since it was read.
                if !self.awaited.files().eq(&error.files) {
                    self.awaited.follow(&error.files);
                    return self.open();
                }
                let headline = "The script did not load. The game will appear when it is mended.";
                return self.fail(headline, &failure.unwrap_or(error.fault));
            }
        };
        let is_untouched = self.kept.summary.is_empty || self.kept.command.is_some();
        let untouched = Bookmark::of(live.session()).ok().filter(|_| is_untouched);
        if let Some(cause) = cause.as_ref().filter(|_| draft.is_none()) {
            live.stop(cause.clone());
        }
        let (history, shown) = Default::default();
        let game = Game { live, history, untouched, kept_revision: None, shown };
        (self.state, self.opener) = (State::Open(Box::new(game)), None);
        self.have_loaded(failure.or(cause.filter(|_| draft.is_some())));
    }

    /// A side that a guest has taken is no longer the host's.
    fn seat_arrivals(&mut self) {
        let State::Open(game) = &mut self.state else { return };
        let session = game.live.session();
        let is_new = |&side: &Side| session.seat(side) != Seat::Guest;
        let arrivals: Vec<Side> = std::mem::take(&mut self.arrivals).iter().collect();
        let seats: Vec<_> =
            arrivals.iter().copied().filter(is_new).map(|it| (it, Seat::Guest)).collect();
        for side in arrivals {
            let who = session.player_name(side).unwrap_or("A guest");
            let news = format!("{who} has joined as {}.", svg::capital(session.side_name(side)));
            self.remarks = vec![Notice::news(&news)];
        }
        if !seats.is_empty() {
            // Only taking a side from a guest can fail.
            drop(game.live.change(|prompt| prompt.session_mut().set_seats(&seats)));
        }
    }

    /// Writes the game to the store, if it has changed.
    fn keep(&mut self, was_asked: bool) {
        loop {
            let State::Open(game) = &mut self.state else { return };
            let revision = Some(game.live.revision());
            if !was_asked && game.kept_revision == revision {
                return;
            }
            let kept = match game.stored_form(&self.kept) {
                Ok(kept) => kept,
                Err(fault) => {
                    game.kept_revision = revision;
                    return game.live.stop(fault);
                }
            };
            if kept == self.kept || self.slot.write(&kept) {
                self.edition += u64::from(kept.session.spec() != self.kept.session.spec());
                (game.kept_revision, self.kept) = (revision, kept);
                self.tried.take_if(|_| self.kept.draft.is_none());
                return;
            }
            self.follow_store();
        }
    }
}

impl Game {
    /// What the store should hold in place of `old`.
    fn stored_form(&mut self, old: &Kept) -> Result<Kept> {
        let session = self.live.session();
        self.history.follow(session)?;
        let mut kept = Kept { session: Bookmark::of(session)?, ..old.clone() };
        let source = session.variant().spec.source.as_ref();
        kept.draft.take_if(|draft| source.is_some_and(|it| it.text == *draft));
        self.untouched.take_if(|untouched| *untouched != kept.session || old.draft.is_some());
        kept.command.take_if(|_| self.untouched.is_none());
        let is_empty = self.untouched.is_some() && kept.session.is_blank();
        kept.summary = Summary::of(session, &self.history, is_empty);
        // The link of a guest who has lost the seat leads nowhere.
        kept.invitations
            .retain(|&side, _| !old.session.has_guest(side) || kept.session.has_guest(side));
        if kept.session != old.session {
            kept.news.clear();
        }
        Ok(kept)
    }
}

/// A failure to open a game, with the files whose change may mend it.
fn with_files(stored: &Bookmark, opened: Result<Session>) -> Result<Session, LoadError> {
    opened.map_err(|fault| {
        let loaded = Variant::try_load(stored.spec());
        LoadError::new(fault, loaded.map_or_else(|error| error.files, |variant| variant.files))
    })
}
