//! One game, with its clock, its engine and the files that it watches.

mod arrange;
pub mod clock;
mod commands;
mod explain;
mod guests;
#[cfg(feature = "web")]
mod handle;
mod history;
mod opponent;
mod origin;
#[cfg_attr(studio, path = "search_in_worker.rs")]
pub mod search;
mod secrets;
mod show;
mod snapshot;
#[cfg(feature = "web")]
mod thread;

use std::time::Duration;

use super::message::Notice;
use crate::host::Instant;
use crate::kernel::{Action, Board, Fault, Node, Position, Result, Side, Sides, Turn};
use crate::session::{Replayed, Session, Watcher};
use crate::view::svg;
use clock::Clock;
#[cfg(feature = "web")]
pub use handle::{Handle, Seating};
use history::History;
#[cfg(studio)]
pub use opponent::Mind;
use opponent::Opponent;
pub use origin::Origin;
pub use snapshot::{Sent, Snapshot};

/// How often a game that runs by itself is looked at.
const PULSE: Duration = Duration::from_millis(20);
/// How long a position stays up before chance or the engine acts, so that it can be seen.
const BEAT: Duration = Duration::from_millis(300);
/// How long the end of a round stays up between two engines.
const LINGER: Duration = Duration::from_secs(3);

/// The tab that sends a command.
#[derive(Clone, Copy, Default)]
pub struct Asker {
    /// The one side that it plays, if it does not play all.
    pub seat: Option<Side>,
    /// Whether it came by an invitation, and so may do no more than play.
    pub is_guest: bool,
}

pub struct Table {
    session: Session,
    clock: Clock,
    opponent: Opponent,
    history: History,
    watcher: Watcher,
    /// These last until the scripts are loaded again.
    of_script: Vec<Notice>,
    /// These last until a person changes the game.
    remarks: Vec<Notice>,
    /// Why the game has stopped. It lasts until the game changes.
    stoppage: Option<Notice>,
    /// Why a side has no view of the position, which is that a rule of sight has failed.
    unshown: Option<Notice>,
    /// Why the game is not on disk.
    unkept: Option<Fault>,
    /// Whether the clock, chance and the engine go ahead.
    running: bool,
    /// Whether the game has been set running since it last jumped.
    has_run: bool,
    /// Whether the game waits at an ending that a rule has set aside, so that it can be seen.
    is_held: bool,
    /// Whether a person has done anything here.
    is_used: bool,
    /// Counts the changes to the game, so that an action meant for an earlier state can be told.
    revision: u64,
    last_action: Instant,
    last_watched: Instant,
    /// Whether there may be something new to keep.
    has_changes: bool,
    /// Whether the tabs have yet to be shown the rules.
    has_new_rules: bool,
    /// Whether they have yet to be shown the scripts, which may have changed without loading.
    has_new_text: bool,
    /// The position that the tabs were shown, unless more than time has changed since.
    drawn: Option<Position>,
}

impl Table {
    pub fn new(session: Session) -> Self {
        let mut table = Self {
            clock: Clock::default(),
            opponent: Opponent::default(),
            history: History::default(),
            watcher: Watcher::new(session.files()),
            of_script: Vec::new(),
            remarks: Vec::new(),
            stoppage: None,
            unshown: None,
            unkept: None,
            running: false,
            has_run: false,
            is_held: false,
            is_used: false,
            revision: 0,
            last_action: Instant::now(),
            last_watched: Instant::now(),
            has_changes: true,
            has_new_rules: true,
            has_new_text: true,
            drawn: None,
            session,
        };
        table.take_up_rules();
        table
    }

    /// How long the table can be left before it needs [attention](Self::attend).
    pub fn patience(&self, is_watched: bool) -> Duration {
        if self.running && is_watched && !self.awaits_person() { PULSE } else { Watcher::PERIOD }
    }

    /// Does what is due. With no tab open time stands still, so nobody loses a game by reloading the page.
    pub fn attend(&mut self, is_watched: bool) {
        if let Err(fault) = self.advance(self.running && is_watched) {
            self.stop(Notice::error("The game cannot go on.", &fault));
        }
        if is_watched {
            self.watch_files();
        }
    }

    /// The position as of now, which in real time is later than the last action.
    fn now(&self) -> &Node {
        self.clock.node().unwrap_or(self.session.now())
    }

    fn awaits_person(&self) -> bool {
        match self.now().turn() {
            Some(Turn::Side(side)) => self.opponent.level(side).is_none(),
            turn => turn.is_none(),
        }
    }

    fn has_person(&self) -> bool {
        !self.people().is_empty()
    }

    /// The sides that the engine does not play.
    fn people(&self) -> Sides {
        self.board().sides().iter().filter(|&side| self.opponent.level(side).is_none()).collect()
    }

    fn board(&self) -> &Board {
        self.now().position().board()
    }

    /// Whether a game without turns has been stopped. Before it has begun, the first move starts it.
    fn is_paused(&self) -> bool {
        self.now().turn() == Some(Turn::Both)
            && !self.running
            && (self.has_run || self.session.ply() > 0)
    }

    /// Does what is due by itself: time passes, chance rolls, the engine plays.
    fn advance(&mut self, is_running: bool) -> Result<()> {
        self.is_held &= !(is_running && self.last_action.elapsed() >= LINGER);
        if !is_running || self.is_held || self.session.concession().is_some() {
            self.clock.pause();
            self.opponent.forget();
            return Ok(());
        }
        if self.clock.advance(&mut self.session)? {
            self.game_changed();
        }
        let is_due = self.last_action.elapsed() >= BEAT;
        if let Some(roll) = self.session.chance().filter(|_| is_due) {
            return self.play(roll);
        }
        let now = self.clock.node().unwrap_or(self.session.now());
        self.opponent.think(now, &self.session, &self.clock)?;
        if is_due || now.position().is_simultaneous() {
            let chosen = self.opponent.chosen()?;
            // In real time the board may have changed meanwhile.
            if let Some(action) = chosen.and_then(|id| now.find(&id)) {
                self.play(action)?;
            }
        }
        Ok(())
    }

    /// Plays an action of [`now`](Self::now).
    fn play(&mut self, action: Action) -> Result<()> {
        let recorded = self.clock.record(&mut self.session);
        let played = recorded.and_then(|()| self.session.play(action));
        self.game_changed();
        played
    }

    fn game_changed(&mut self) {
        if self.now().turn() != Some(Turn::Both) {
            self.opponent.forget();
        }
        (self.drawn, self.stoppage, self.last_action) = (None, None, Instant::now());
        (self.revision, self.has_changes) = (self.revision + 1, true);
        self.is_held = self.now().set_aside().is_some() && self.session.outcome().is_none();
        self.running &= !(self.is_held && self.has_person());
    }

    /// Follows a step that play itself would not have made, such as an undo.
    fn jumped(&mut self) {
        self.clock = Clock::default();
        self.opponent.forget();
        self.running = self.has_person() && !self.now().position().is_simultaneous();
        self.has_run = false;
        self.remarks = self.session.take_warnings().iter().map(Notice::warning).collect();
        self.game_changed();
    }

    fn watch_files(&mut self) {
        if self.last_watched.elapsed() < Watcher::PERIOD {
            return;
        }
        self.last_watched = Instant::now();
        if !self.watcher.changed() {
            return;
        }
        self.has_new_text = true;
        if self.reload(Session::reload) {
            self.remarks.push(Notice::news("The script was reloaded."));
        }
    }

    /// Tells whether the edited scripts load. If they do not, the tabs are shown why.
    fn reload(&mut self, load: impl FnOnce(&mut Session) -> Result<Replayed>) -> bool {
        let Err(fault) = self.change_rules(load) else { return true };
        let headline = "The script did not load. The game keeps its old rules.";
        self.of_script = vec![Notice::error(headline, &fault)];
        self.remarks.clear();
        false
    }

    fn change_rules(
        &mut self,
        change: impl FnOnce(&mut Session) -> Result<Replayed>,
    ) -> Result<()> {
        self.clock.record(&mut self.session)?;
        (self.drawn, self.has_changes) = (None, true);
        let replayed = change(&mut self.session);
        self.watcher.follow(self.session.files());
        let replayed = replayed?;
        self.take_up_rules();
        self.report(replayed);
        Ok(())
    }

    fn report(&mut self, Replayed { played, total, stopped }: Replayed) {
        if let Some(fault) = stopped {
            let headline = format!(
                "Under the new rules the game stops after {played} of its {total} actions. \
                 The rest come back if the rules allow them again."
            );
            // An action by the engine would replace them.
            self.stop(Notice::halt(&headline, &fault));
        }
    }

    fn take_up_rules(&mut self) {
        self.opponent.reset();
        self.jumped();
        let variant = self.session.variant();
        let glyphs = svg::unknown_glyphs(&variant.rules);
        self.of_script = variant.warnings.iter().chain(&glyphs).map(Notice::warning).collect();
        (self.has_new_rules, self.has_new_text) = (true, true);
    }

    pub fn stop(&mut self, notice: Notice) {
        (self.running, self.stoppage) = (false, Some(notice));
    }
}
