//! What a table tells the tabs, and what it hands over to be kept.

use std::mem;

use serde_json::{Value, json};

use super::{Snapshot, Table};
use crate::engine::Player;
use crate::kernel::{Result, Side, Sides};
use crate::notation::pgn::UNFINISHED;
use crate::session::Bookmark;
use crate::view::text;
use crate::web::kept::{Kept, Summary};
use crate::web::message::{Notice, by_side};
use crate::web::scripts;
use crate::web::sheet::sheet;
use crate::web::view::view;

impl Table {
    /// Brings a snapshot up to date.
    pub fn show(&mut self, snapshot: &mut Snapshot) {
        if mem::take(&mut self.has_new_rules) {
            snapshot.set("sheet", &sheet(self.session.variant()));
        }
        if mem::take(&mut self.has_new_text) {
            snapshot.set("scripts", &scripts::editable(self.session.variant()));
        }
        let (is_new, is_changed) =
            (self.drawn.is_none(), self.drawn.as_ref() != Some(self.now().position()));
        if is_changed {
            self.drawn = Some(self.now().position().clone());
            let sides =
                if self.session.has_secrets() { self.board().sides() } else { Sides::default() };
            let fault = sides.iter().find_map(|side| self.now().seen_by(side).err());
            self.unshown =
                fault.map(|fault| Notice::error("The position cannot be shown.", &fault));
        }
        let viewer = |seat| self.viewer(seat);
        if is_new {
            snapshot.set_by_viewer("history", viewer, |viewer| self.history_part(viewer));
            snapshot.set("record", &self.record_part());
        }
        if is_changed {
            snapshot.set_by_viewer("view", viewer, |viewer| self.view_part(viewer).ok());
        }
        let is_timed = self.now().position().is_simultaneous();
        let play = json!({
            "engines": by_side(self.board(), |side| self.opponent.level(side)),
            "levels": Player::LEVELS,
            "running": self.running,
            "isPaused": self.is_paused(),
            "isHeld": self.is_held,
            "thinking": self.opponent.is_thinking() && !is_timed,
        });
        snapshot.set("play", &play);
        let ticks = is_timed.then(|| self.history.ticks() + u64::from(self.clock.pending()));
        snapshot.set("ticks", &ticks);
        let headline = "This game will not outlast the server. Save it if you want to keep it.";
        let unkept = self.unkept.as_ref().map(|fault| Notice::halt(headline, fault));
        snapshot.set_by_viewer("notices", viewer, |viewer| {
            let of_game = |notice: &Notice| {
                if viewer.is_some() { notice.headline_only() } else { notice.clone() }
            };
            let of_script = unkept.iter().chain(&self.unshown).chain(&self.of_script).cloned();
            self.stoppage
                .iter()
                .map(of_game)
                .chain(of_script)
                .chain(self.remarks.iter().map(of_game))
                .collect::<Vec<_>>()
        });
    }

    fn view_part(&self, viewer: Option<Side>) -> Result<Value> {
        let mut view = view(&self.seen(usize::MAX, viewer)?, self.session.ply());
        if self.session.concession().is_some() {
            (view["status"], view["turn"]) = (self.status().into(), Value::Null);
            view["offers"] = json!([]);
        }
        Ok(view)
    }

    fn status(&self) -> String {
        match self.session.concession() {
            Some(_) => self.session.status(),
            None => text::caption(self.session.now()),
        }
    }

    fn history_part(&self, viewer: Option<Side>) -> Value {
        let annotations = self.session.annotations();
        let preface: Vec<_> = annotations
            .preface()
            .iter()
            .filter(|_| viewer.is_none())
            .map(ToString::to_string)
            .collect();
        json!({
            "preface": preface,
            "actions": self.history.shown(&self.session, viewer),
            "result": self.recorded_result(),
            "canRedo": self.session.can_redo(),
            "revision": self.revision,
        })
    }

    /// The result that a record gives, where the position does not.
    fn recorded_result(&self) -> Option<String> {
        let annotations = self.session.annotations();
        let result = annotations.result_after(self.session.played());
        let cause = self.tag("Termination").map(|cause| format!(" ({cause})")).unwrap_or_default();
        (result != UNFINISHED && self.session.outcome().is_none())
            .then(|| format!("{result}{cause}"))
    }

    /// The value of a tag, unless it stands for "unknown".
    fn tag(&self, name: &str) -> Option<&str> {
        self.session.annotations().tag(name).filter(|value| value.contains(char::is_alphanumeric))
    }

    fn record_part(&self) -> Value {
        let tags = ["Event", "Site", "Date", "Result"].into_iter().filter_map(|it| self.tag(it));
        let is_its_end =
            |value: &&str| *value != self.session.annotations().result() || self.is_as_recorded();
        json!({
            "players": by_side(self.board(), |side| self.tag(side.name()).unwrap_or_default()),
            "occasion": tags.filter(is_its_end).collect::<Vec<_>>().join(" · "),
        })
    }

    /// Whether the actions, with those that were undone, are still those that the record's result is for.
    fn is_as_recorded(&self) -> bool {
        let undone = self.session.undone().map(str::to_owned);
        let ids: Vec<String> = self.session.played().iter().cloned().chain(undone).collect();
        self.session.annotations().result_after(&ids) != UNFINISHED
    }

    /// The game as it is kept, if it may have changed since the last call.
    pub fn changes(&mut self, command: Option<&str>) -> Option<Result<Kept>> {
        if !mem::take(&mut self.has_changes) {
            return None;
        }
        if let Err(fault) = self.history.follow(&self.session) {
            self.stop(Notice::error("The list of actions is cut short.", &fault));
        }
        let level = |side: Side| Some((side.name().to_owned(), self.opponent.level(side)?));
        Some(Bookmark::of(&self.session).map(|session| Kept {
            command: command.filter(|_| !self.is_used).map(str::to_owned),
            summary: self.summary(!self.is_used && session.is_blank()),
            engines: self.board().sides().iter().filter_map(level).collect(),
            session,
        }))
    }

    fn summary(&self, is_empty: bool) -> Summary {
        let variant = self.session.variant();
        let player = |side: Side| match self.opponent.level(side) {
            Some(level) => Some(format!("engine level {level}")),
            None => self.tag(side.name()).map(str::to_owned),
        };
        let players = self.board().sides().iter().filter_map(|side| {
            Some(format!("{}: {}", variant.rules.side_name(side), player(side)?))
        });
        let script = match (&variant.spec.source, variant.files.is_empty()) {
            (Some(_), _) => {
                Some(if cfg!(studio) { "own script" } else { "copy of a script" }.to_owned())
            }
            (None, false) => Some(variant.spec.to_string()),
            (None, true) => None,
        };
        let progress = [
            self.history.outline(self.session.has_secrets()),
            self.recorded_result().unwrap_or(self.status()),
        ];
        let details = script.into_iter().chain(players).chain(progress).collect();
        Summary { title: variant.title.clone(), details, is_empty }
    }
}
