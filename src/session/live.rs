//! A game that goes on between commands: time passes, chance rolls and the engine thinks.

use std::time::Duration;

use super::ticks::Ticks;
use super::{Mode, Prompt, Seat, Session, Viewer, Watcher};
use crate::game::Turn;
use crate::host::Instant;
use crate::kernel::{Action, Fault, Node, Outcome, Position, Result};

/// How often a game that runs by itself is looked at.
const PULSE: Duration = Duration::from_millis(20);
/// How long a position stays up before chance or the engine acts, so that it can be seen.
const BEAT: Duration = Duration::from_millis(300);
/// How long the end of a round stays up between two engines.
const LINGER: Duration = Duration::from_secs(3);

pub struct Live {
    pub prompt: Prompt,
    /// The failure that has stopped the game. It lasts until the game changes.
    pub stoppage: Option<Fault>,
    ticks: Ticks,
    /// Whether time, chance and the engine go ahead.
    is_running: bool,
    /// Whether the game has been set running since it last jumped.
    has_run: bool,
    /// Whether the game waits at an ending that a rule has set aside, so that it can be seen.
    is_held: bool,
    /// Counts the changes to the game, so that an action meant for an earlier state can be told.
    revision: u64,
    last_action: Instant,
}

/// Enough of a game to tell afterwards how it has changed.
struct Before {
    start: Position,
    played: Vec<String>,
    outcome: Option<Outcome>,
    seats: Vec<Seat>,
}

impl Before {
    fn of(session: &Session) -> Self {
        Self {
            start: session.game().start().position().clone(),
            played: session.played().into(),
            outcome: session.outcome(),
            seats: session.sides().iter().map(|side| session.seat(side)).collect(),
        }
    }
}

impl Live {
    pub fn new(prompt: Prompt) -> Self {
        let mut live = Self {
            prompt,
            stoppage: None,
            ticks: Ticks::default(),
            is_running: false,
            has_run: false,
            is_held: false,
            revision: 0,
            last_action: Instant::now(),
        };
        live.jumped();
        live
    }

    pub fn session(&self) -> &Session {
        self.prompt.session()
    }

    /// The position as of now, which in real time is later than the last action.
    pub fn now(&self) -> &Node {
        self.ticks.node().unwrap_or(self.session().now())
    }

    /// The session as of now. Asking it leaves no trace in the record.
    pub fn present(&self) -> Result<Session> {
        let mut session = self.session().clone();
        self.ticks.apply(&mut session).map(|()| session)
    }

    /// The ticks since the last action.
    pub fn pending_ticks(&self) -> u16 {
        self.ticks.pending()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn is_held(&self) -> bool {
        self.is_held
    }

    pub fn is_thinking(&self) -> bool {
        self.prompt.opponent.is_thinking()
    }

    /// Whether a game without turns has been stopped. Before it has begun, the first move starts it.
    pub fn is_paused(&self) -> bool {
        self.now().turn() == Some(Turn::Both)
            && !self.is_running
            && (self.has_run || self.session().ply() > 0)
    }

    /// How long the game can be left before it needs [attention](Self::attend).
    pub fn patience(&self) -> Duration {
        let acts_by_itself = match self.now().turn() {
            Some(Turn::Side(side)) => self.session().seat(side).is_engine(),
            turn => turn.is_some(),
        };
        if self.is_running && acts_by_itself { PULSE } else { Watcher::PERIOD }
    }

    pub fn set_running(&mut self, is_running: bool) {
        (self.is_running, self.has_run) = (is_running, true);
        self.is_held &= !is_running;
    }

    pub fn stop(&mut self, fault: Fault) {
        (self.is_running, self.stoppage) = (false, Some(fault));
    }

    /// Runs a line of the REPL's language for a viewer.
    pub fn run(&mut self, line: &str, viewer: Viewer, columns: usize) -> Result<()> {
        self.prompt.set_mode(Mode::Page { viewer, columns });
        if self.is_paused() && self.prompt.is_play(line) {
            let help = "“Go on” starts the clock again";
            return Err(Fault::new("the game is paused").with_help(help));
        }
        self.change(|prompt| prompt.run(line))
    }

    /// Lets `work` change the game or its rules, and then takes up the pace that suits the result.
    pub fn change<T>(&mut self, work: impl FnOnce(&mut Prompt) -> Result<T>) -> Result<T> {
        let ticks = self.ticks.pending();
        self.ticks.record(&mut self.prompt.session)?;
        let before = Before::of(self.session());
        self.prompt.is_reply_due = false;
        let value = work(&mut self.prompt);
        let after = Before::of(self.session());
        let is_same_game = before.start.is_identical_to(&after.start);
        if before.seats != after.seats {
            self.prompt.opponent.forget();
        }
        if is_same_game && (&before.played, before.outcome) == (&after.played, after.outcome) {
            self.revision += u64::from(ticks > 0);
        } else if is_same_game
            && self.prompt.is_reply_due
            && after.played.len() > before.played.len()
        {
            self.is_running = true;
            self.changed();
        } else {
            self.jumped();
        }
        value
    }

    /// Does what is due. While nobody watches, time stands still, so that reloading a page loses no game.
    pub fn attend(&mut self, is_watched: bool) {
        if let Err(fault) = self.advance(self.is_running && is_watched) {
            self.stop(fault);
        }
    }

    fn advance(&mut self, is_running: bool) -> Result<()> {
        self.is_held &= !(is_running && self.last_action.elapsed() >= LINGER);
        if !is_running || self.is_held || !self.session().may_go_on() {
            self.ticks.pause();
            self.prompt.stop_clocks();
            self.prompt.opponent.forget();
            return Ok(());
        }
        if self.prompt.run_clocks() || self.ticks.advance(&mut self.prompt.session)? {
            self.changed();
        }
        let is_due = self.last_action.elapsed() >= BEAT;
        if let Some(roll) = is_due.then(|| self.session().chance()).flatten() {
            return self.play(roll);
        }
        if self.session().awaits_defence() && !self.is_thinking() {
            if !is_due {
                return Ok(());
            } else if let Some(defence) = self.session().defence()? {
                return self.play(defence);
            }
        }
        while let Some((side, player)) = self.prompt.opponent.next_to_think(&self.prompt.session) {
            let present = self.present()?;
            self.prompt.opponent.think(&present, side, player)?;
        }
        if is_due || self.now().position().is_simultaneous() {
            // In real time the board may have changed meanwhile, or the engine may prefer to wait.
            let chosen = self.prompt.opponent.chosen()?.and_then(|id| self.now().find(&id));
            if let Some(action) = chosen.filter(|&action| !self.now().is_clock(action)) {
                self.play(action)?;
            }
        }
        Ok(())
    }

    /// Plays an action of [`now`](Self::now).
    fn play(&mut self, action: Action) -> Result<()> {
        let session = &mut self.prompt.session;
        let played = self.ticks.record(session).and_then(|()| session.play(action));
        self.changed();
        played
    }

    fn changed(&mut self) {
        if self.now().turn() != Some(Turn::Both) {
            self.prompt.opponent.forget();
        }
        (self.stoppage, self.last_action) = (None, Instant::now());
        self.revision += 1;
        self.is_held = self.now().set_aside().is_some() && self.session().outcome().is_none();
        self.is_running &= !(self.is_held && self.session().has_person());
    }

    /// Follows a step that play itself would not have made, such as an undo.
    fn jumped(&mut self) {
        self.ticks = Ticks::default();
        self.prompt.opponent.forget();
        self.is_running = self.session().has_person() && !self.now().position().is_simultaneous();
        self.has_run = false;
        self.changed();
    }
}
