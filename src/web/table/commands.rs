//! What a tab can ask of its game. Every answer is made from what that tab's viewer may know.

use std::path::Path;
use std::sync::Arc;

use anstream::adapter::strip_str;

use super::{Game, State, Table};
use crate::game::Turn;
use crate::kernel::{Fault, Node, Result, Side};
use crate::record::link;
use crate::session::{Mode, Prompt, Seat, Sight, Viewer};
use crate::view::svg;
use crate::web::message::{Answer, Command, Download};
use crate::web::notice::{Notice, explain};
use crate::web::view::view;

impl Table {
    pub(super) fn answer(&mut self, command: Command, viewer: Viewer) -> Result<Answer> {
        let game = match (&command, viewer, &mut self.state) {
            (Command::Sit { .. }, Viewer::Guest(side), _) => {
                self.arrivals = self.arrivals | side.into();
                return Ok(Answer::Done);
            }
            (Command::Settle, ..) => return Ok(Answer::Settle(self.is_settled)),
            (.., State::Open(game)) => game,
            (.., State::Closed) => return Err(Fault::new("this game is closed")),
            _ => return Err(Fault::new("the script has not loaded")),
        };
        let (revision, rules) = (game.live.revision(), game.live.now().rules().clone());
        let answer = match command {
            Command::Invite { side } if !viewer.is_guest() => {
                game.sit(side, Seat::Guest)?;
                return self.invite(side).map(Answer::Invite);
            }
            command => game.answer(command, viewer),
        };
        if game.live.revision() != revision {
            self.remarks.clear();
        }
        let answer = answer.map_err(|fault| game.live.session().discreet(fault, viewer));
        if !Arc::ptr_eq(&rules, game.live.now().rules()) {
            self.have_loaded(None);
        }
        answer
    }

    fn invite(&mut self, side: Side) -> Result<String> {
        let mut secret = String::new();
        self.slot.store().update(self.slot.id(), |kept| {
            secret = kept.invite(side)?;
            Ok(true)
        })?;
        self.follow_store();
        Ok(format!("{}-{secret}", self.slot.id()))
    }
}

impl Game {
    fn answer(&mut self, command: Command, viewer: Viewer) -> Result<Answer> {
        let session = self.live.session();
        let done = |result: Result<()>| result.map(|()| Answer::Done);
        match command {
            Command::Line { text, columns, revision, ply } => {
                // Both sides may have an action of one id, so a late one must not count for the next.
                let is_late = revision.is_some_and(|it| it != self.live.revision());
                if is_late && self.live.now().turn() != Some(Turn::Both) {
                    return Err(Fault::new("the game had moved on, so that action was not played"));
                }
                let earlier = ply.filter(|&ply| ply < session.ply());
                self.line(&text, viewer, columns.clamp(20, 120), earlier)
            }
            Command::Explain { from, to } => {
                let refusal = self.check_gesture(&from, to.as_deref(), viewer).err();
                Ok(Answer::Explain(refusal.map(|it| explain(&session.discreet(it, viewer)))))
            }
            Command::Preview { action } => {
                session.check_knows_all(viewer)?;
                let now = self.live.now();
                let found = now.find(&action).ok_or(Fault::new(format!("`{action}` is not legal")));
                let after = session.sight(viewer).of(&now.play(found?)?)?;
                Ok(Answer::Preview(view(&after, session.ply() + 1, Vec::new())))
            }
            Command::Look { ply } => {
                let messages = session.latest_messages(ply, session.sight(viewer))?;
                Ok(Answer::Look(view(&self.seen(ply, viewer)?, ply, messages)))
            }
            Command::Picture { ply, near } => {
                let seen = self.seen(ply, viewer)?;
                let style = svg::Style::seen_by(seen.position().board(), near);
                Ok(Answer::Picture(self.download("svg", svg::position(seen.position(), &style))))
            }
            Command::Save => {
                session.check_knows_all(viewer)?;
                let pgn = self.live.present()?.saved_for(viewer).to_pgn()?;
                Ok(Answer::Save(self.download("pgn", pgn)))
            }
            Command::Share => {
                let link = |it: &mut Prompt| it.session_mut().link(viewer, &link::studio());
                self.live.change(link).map(Answer::Share)
            }
            // A pause is the host's to end, but the end of a round waits for anyone.
            Command::Run { running } if !viewer.is_guest() || running && self.live.is_held() => {
                if !running && session.is_live() && session.time_control().is_some() {
                    return Err(Fault::new(
                        "the clocks cannot be stopped while someone else plays",
                    ));
                }
                self.live.set_running(running);
                Ok(Answer::Done)
            }
            _ if viewer.is_guest() => Err(Fault::new("only the host can do that")),
            Command::Arrange(arrangement) => self.arrange(arrangement, viewer).map(Answer::Arrange),
            Command::Sit { side: Some(side) } if session.seat(side) == Seat::Here => {
                done(self.sit(side, Seat::Tab))
            }
            Command::Keep => {
                self.untouched = None;
                Ok(Answer::Done)
            }
            Command::Sit { .. }
            | Command::Run { .. }
            | Command::Invite { .. }
            | Command::Settle => Ok(Answer::Done),
        }
    }

    fn sit(&mut self, side: Side, seat: Seat) -> Result<()> {
        self.live.change(|prompt| prompt.session_mut().set_seats(&[(side, seat)]))
    }

    /// `earlier` is the ply that the tab shows, if the game has gone on since.
    fn line(
        &mut self,
        text: &str,
        viewer: Viewer,
        columns: usize,
        earlier: Option<usize>,
    ) -> Result<Answer> {
        let mut copy;
        let mode = Mode::Page { viewer, columns };
        self.live.prompt.set_mode(mode);
        let (ran, prompt) = match earlier {
            Some(ply) if self.live.prompt.is_question(text) => {
                let mut session = self.live.session().clone();
                let is_open = session.sight(viewer) == Sight::All;
                session.seek(ply)?;
                if is_open {
                    session.reveal();
                }
                copy = Prompt::new(session, mode, Path::new(""))?;
                (copy.run(text), &mut copy)
            }
            Some(_) if self.live.prompt.is_play(text) => {
                let help = "“Play from here” goes back to it";
                return Err(Fault::new("this is an earlier position").with_help(help));
            }
            _ => (self.live.run(text, viewer, columns), &mut self.live.prompt),
        };
        // Nothing may be left over for the next viewer.
        let (output, request) = (prompt.take_output(), prompt.take_external_command());
        ran.map(|()| Answer::Line {
            output: strip_str(&output.unwrap_or_default()).to_string(),
            request,
        })
    }

    /// The position after so many actions, as a viewer sees it.
    fn seen(&self, ply: usize, viewer: Viewer) -> Result<Node> {
        let session = self.live.session();
        let earlier = (ply < session.ply()).then(|| session.game().node_at(ply)).transpose()?;
        session.sight(viewer).of(earlier.as_ref().unwrap_or(self.live.now()))
    }

    fn download(&self, extension: &str, text: String) -> Download {
        Download { name: format!("{}.{extension}", self.live.session().variant().name), text }
    }

    /// The warnings that have come up since the last call.
    pub(super) fn take_warnings(&mut self) -> Vec<Notice> {
        self.live.prompt.session_mut().take_warnings().iter().map(Notice::warning).collect()
    }
}
