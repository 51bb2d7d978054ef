//! What a tab can do to its game: the session's commands, less any that names a file.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Asker, Table};
use crate::kernel::{Action, Fault, Node, Result, Side, Turn};
use crate::notation::fen;
use crate::record::link;
use crate::script::sandbox;
use crate::session::{Session, fresh_seed};
use crate::view::svg;
use crate::web::message::{Command, Notice, Reply, Seat, explain};
use crate::web::scripts;
use crate::web::view::view;

impl Table {
    /// Gives the answer, unless it will come later from another thread.
    pub fn answer(
        &mut self,
        command: Command,
        Asker { seat, is_guest }: Asker,
        reply: Reply,
    ) -> Option<(Reply, Result<Value>)> {
        let allowed = if is_guest { self.check_guest(&command, seat) } else { Ok(()) };
        if let Err(fault) = allowed.and_then(|()| self.check_discreet(&command, seat)) {
            return Some((reply, Err(fault)));
        }
        let viewer = self.viewer(seat);
        let mut is_done = false;
        let mut done = |result: Result<()>| {
            is_done = result.is_ok();
            result.map(|()| Value::Null)
        };
        let answer = match command {
            Command::Hint => match self.seen(usize::MAX, viewer) {
                Ok(node) if viewer.is_none() || !node.actions().is_empty() => {
                    let person = self.people().iter().next();
                    self.opponent.hint(
                        &node,
                        viewer.or(seat).or(person),
                        self.session.seed(),
                        reply,
                    );
                    return None;
                }
                seen => seen.and(Err(Fault::new("it is not your turn"))),
            },
            Command::Play { action, revision } => done(self.play_for(&action, seat, revision)),
            Command::Explain { from, to } => Ok(self
                .check_gesture(&from, to.as_deref(), seat)
                .err()
                .as_ref()
                .map(explain)
                .into()),
            Command::Why { action, ply } => self.why(&action, ply).map(Value::from),
            Command::Preview { action } => self.preview(&action),
            Command::Look { ply } => self.seen(ply, viewer).map(|node| view(&node, ply)),
            Command::Fen { ply } => {
                self.seen(ply, viewer).and_then(|node| fen::write(node.position())).map(Value::from)
            }
            Command::Picture { ply, near: Seat(near) } => {
                self.seen(ply, viewer).map(|node| self.picture(&node, near))
            }
            Command::Save => self.save(),
            Command::Share => self.share(),
            Command::Edit { text } => self.edit(&text).map(Value::from),
            Command::Arrange(arrangement) => self.arrange(arrangement),
            Command::Seek { ply } => done(self.jump(|table| table.session.seek(ply))),
            Command::Undo => done(self.jump(Self::undo)),
            Command::Redo => done(self.jump(Self::redo)),
            Command::Restart => done(self.begin(|session| session.restart(fresh_seed()))),
            Command::Setup { fen } => done(self.begin(|session| session.set_fen(&fen))),
            Command::Set { name, value } => done(self.change_rules(|it| it.set(&name, &value))),
            Command::Engine { side: Seat(side), level } => {
                // A tab with no seat may have another side's view from now on.
                self.drawn = None;
                done(self.opponent.set_level(side, level))
            }
            Command::Run { running } => {
                (self.running, self.has_run) = (running, true);
                self.is_held &= !running;
                Ok(Value::Null)
            }
        };
        if is_done {
            (self.is_used, self.has_changes) = (true, true);
        }
        // The notes of a failure may quote the position.
        let discreet = |fault: Fault| {
            if viewer.is_some() {
                Fault::new(fault.cause()).at(fault.place().cloned())
            } else {
                fault
            }
        };
        Some((reply, answer.map_err(discreet)))
    }

    /// The session as of now. Asking about it leaves no trace in the record.
    pub(super) fn present(&self) -> Result<Session> {
        let mut session = self.session.clone();
        self.clock.apply(&mut session).map(|()| session)
    }

    fn play_for(&mut self, text: &str, seat: Option<Side>, revision: Option<u64>) -> Result<()> {
        // Both sides may have an action of one id, so a late one must not count for the next side.
        if revision.is_some_and(|it| it != self.revision) && self.now().turn() != Some(Turn::Both) {
            return Err(Fault::new("the game had moved on, so that action was not played"));
        }
        let action = match self.viewer(seat) {
            Some(_) => self.read_seen(text, seat)?,
            None => self.present()?.read(text)?,
        };
        if !self.now().is_clock(action) {
            self.check_seat(action.side(), seat)?;
        } else if seat.is_some() {
            return Err(Fault::new("in a game between two tabs, only the clock passes time"));
        }
        if self.is_paused() {
            return Err(
                Fault::new("the game is paused").with_help("“Go on” starts the clock again")
            );
        }
        let was_running = std::mem::replace(&mut self.running, true);
        self.remarks.clear();
        self.play(action).inspect_err(|_| self.running = was_running)
    }

    /// Whether a tab in this seat may act for a side.
    pub(super) fn check_seat(&self, side: Side, seat: Option<Side>) -> Result<()> {
        let name = |side| self.now().rules().side_name(side);
        if self.opponent.level(side).is_some() {
            return Err(Fault::new(format!("the engine plays {}", name(side))));
        }
        match seat {
            Some(own) if own != side => Err(Fault::new(format!(
                "this tab plays {}, and another plays {}",
                name(own),
                name(side)
            ))),
            _ => Ok(()),
        }
    }

    fn why(&self, text: &str, ply: Option<usize>) -> Result<String> {
        let mut session = if text.is_empty() { self.session.clone() } else { self.present()? };
        if let Some(ply) = ply.filter(|&ply| ply < self.session.ply()) {
            session.seek(ply)?;
        }
        if text.is_empty() { session.why_over() } else { session.why(text) }
    }

    fn preview(&self, id: &str) -> Result<Value> {
        let action =
            self.now().find(id).ok_or_else(|| Fault::new(format!("`{id}` is not legal")))?;
        Ok(view(&self.now().play(action)?, self.session.ply() + 1))
    }

    fn picture(&self, node: &Node, near: Side) -> Value {
        let style = svg::Style::seen_by(self.board(), near);
        self.file("svg", svg::position(node.position(), &style))
    }

    fn save(&self) -> Result<Value> {
        Ok(self.file("pgn", self.present()?.saved().to_pgn()?))
    }

    fn share(&self) -> Result<Value> {
        link::write(&self.present()?.saved(), &link::studio()).map(Value::from)
    }

    /// Goes on under the editor's text, and tells whether that loads.
    fn edit(&mut self, text: &str) -> Result<bool> {
        const LINES_SHOWN: usize = 10;
        let spec = scripts::edited(&self.session.variant().spec, text);
        let spec = spec.ok_or_else(|| Fault::new("this game's script is a file"))?;
        let (loads, printed) = sandbox::capture(|| self.reload(|session| session.rewrite(&spec)));
        self.remarks.extend(printed.iter().take(LINES_SHOWN).map(|line| Notice::news(line)));
        // Even a text that does not load is work, which the page keeps under this game's number.
        (self.is_used, self.has_changes) = (true, true);
        Ok(loads)
    }

    fn file(&self, extension: &str, text: String) -> Value {
        json!({ "name": format!("{}.{extension}", self.session.variant().name), "text": text })
    }

    fn jump(&mut self, step: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let rules = self.now().rules().clone();
        let stepped = step(self);
        // A game that came from the REPL may have replaced one of another variant.
        if Arc::ptr_eq(&rules, self.session.now().rules()) {
            self.jumped();
        } else {
            self.watcher.follow(self.session.files());
            self.take_up_rules();
        }
        stepped
    }

    pub(super) fn begin(&mut self, start: impl FnOnce(&mut Session) -> Result<()>) -> Result<()> {
        start(&mut self.session).map(|()| self.jumped())
    }

    /// Whether an undo or a redo should stop at this action of the session's present node.
    fn is_decision(&self, action: Action) -> bool {
        let now = self.session.now();
        let is_own = self.opponent.level(action.side()).is_none() || !self.has_person();
        is_own && !now.is_clock(action) && now.turn() != Some(Turn::Chance)
    }

    /// Takes back a person's last action, with all that chance, time and the engine did since.
    fn undo(&mut self) -> Result<()> {
        if self.session.ply() == 0 || self.session.concession().is_some() {
            return self
                .session
                .undo()?
                .then_some(())
                .ok_or_else(|| Fault::new("there is nothing to undo"));
        }
        while let Some(&action) = self.session.game().actions().last() {
            self.session.undo()?;
            if self.is_decision(action) {
                break;
            }
        }
        Ok(())
    }

    /// Plays what one [`undo`](Self::undo) took back.
    fn redo(&mut self) -> Result<()> {
        let is_within_game = self.session.undone().next().is_some();
        self.session.redo()?;
        let next = |session: &Session| session.now().find(session.undone().next()?);
        while is_within_game && next(&self.session).is_some_and(|action| !self.is_decision(action))
        {
            self.session.redo()?;
        }
        Ok(())
    }
}
