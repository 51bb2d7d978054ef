//! What a table tells each viewer.

use std::sync::Arc;

use serde::Serialize;

use super::{Game, HOST, Snapshot, State, Table};
use crate::engine::Player;
use crate::kernel::{Fault, Position, Rules, Side};
use crate::notation::pgn::UNFINISHED;
use crate::session::{Live, Played, Seat, Session, Sight, Viewer, clock_face};
use crate::view::svg;
use crate::web::message::Part;
use crate::web::notice::Notice;
use crate::web::sheet::sheet;
use crate::web::view::{View, view};

/// The list of actions.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Moves {
    /// The comments before the first action.
    preface: Vec<String>,
    actions: Vec<Played>,
    /// The result that a record gives for these actions.
    result: Option<String>,
    /// What the record's tags say of the event.
    occasion: String,
    can_redo: bool,
    /// Changes whenever the game or its rules do.
    revision: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Pace {
    /// Whether time, the engine and chance go ahead.
    is_running: bool,
    /// Whether a game without turns has been stopped, so that nobody may move.
    is_paused: bool,
    /// Whether the game waits at an ending that a rule set aside.
    is_held: bool,
    is_thinking: bool,
    /// Whether a proof plays the other side.
    is_puzzle: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Players {
    seats: Vec<Chair>,
    /// The sides that this viewer plays.
    own: Vec<Side>,
    /// How many levels the engine has.
    levels: usize,
    /// Whether the players can resign or agree a draw now.
    can_concede: bool,
    /// An offer of a draw or a request to take back, in words.
    proposal: Option<String>,
    /// Whether that waits for this viewer's answer.
    is_asked: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Chair {
    side: Side,
    /// As `seat` takes it: `here`, `tab`, `friend`, or the engine's strength; or else `guest`.
    seat: String,
    is_engine: bool,
    name: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Clocks {
    /// As `clock` takes it.
    control: String,
    faces: Vec<(Side, String)>,
    running: Option<Side>,
}

/// What the snapshot was last made from, so that only what has changed is drawn again.
#[derive(Default)]
pub struct Shown {
    rules: Option<Arc<Rules>>,
    position: Option<Position>,
    /// The revision, the seats, and what the host had chosen to see.
    state: Option<(u64, [Seat; 4], Sight)>,
    /// What stands in the way of the game as it was then.
    halts: Vec<Notice>,
}

impl Table {
    /// Brings the snapshot up to date.
    pub(super) fn show(&mut self) {
        let (id, snapshot) = (self.slot.id(), &mut self.snapshot);
        snapshot.invitations.clone_from(&self.kept.invitations);
        snapshot.set(Part::Edition(self.edition));
        snapshot.set(Part::IsClosed(matches!(self.state, State::Closed)));
        let headline = "This game will not outlast the server. Save it if you want to keep it.";
        let unwritten = self.slot.unwritten().map(|fault| Notice::halt(headline, &fault));
        let State::Open(game) = &mut self.state else {
            let notices = match self.state {
                State::Closed => {
                    let advice = Fault::new("It is kept, and can be reopened.");
                    vec![Notice::halt(&format!("Game {id} is closed."), &advice)]
                }
                State::Broken => self.of_script.clone(),
                _ => Vec::new(),
            };
            snapshot.set(Part::View(None));
            return snapshot
                .set_by(Viewer::is_guest, |is_guest| Part::Notices(told(&notices, is_guest)));
        };
        game.show(snapshot, id);
        self.remarks.extend(game.take_warnings());
        let stoppage =
            game.live.stoppage.iter().map(|it| Notice::error("The game cannot go on.", it));
        let news = self.kept.news.iter().map(|line| Notice::kept(line));
        let of_game: Vec<_> = stoppage.chain(game.shown.halts.clone()).chain(news).collect();
        let session = game.live.session();
        let audience =
            |viewer: Viewer| (viewer.is_guest(), session.knowledge(viewer) != Sight::All);
        snapshot.set_by(audience, |(is_guest, is_hidden)| {
            let of_script = unwritten.iter().chain(&self.of_script).cloned().collect::<Vec<_>>();
            let of_script = told(&of_script, is_guest);
            Part::Notices(
                [told(&of_game, is_hidden), of_script, told(&self.remarks, is_hidden)].concat(),
            )
        });
    }
}

/// The details of a notice may quote the position, or the host's files.
fn told(notices: &[Notice], is_discreet: bool) -> Vec<Notice> {
    notices.iter().map(|it| if is_discreet { it.headline_only() } else { it.clone() }).collect()
}

impl Game {
    fn show(&mut self, snapshot: &mut Snapshot, id: u32) {
        let (live, session) = (&self.live, self.live.session());
        if self.shown.rules.as_ref().is_none_or(|rules| !Arc::ptr_eq(rules, live.now().rules())) {
            self.shown.rules = Some(live.now().rules().clone());
            snapshot.set(Part::Sheet(sheet(session.variant(), id)));
        }
        let sight = |viewer| session.sight(viewer);
        let state = Some((live.revision(), Side::ALL.map(|it| session.seat(it)), sight(HOST)));
        let is_new = std::mem::replace(&mut self.shown.state, state) != state;
        if is_new {
            self.shown.halts = halts(live);
            snapshot.set_by(sight, |sight| Part::History(self.moves(sight)));
        }
        if is_new || self.shown.position.as_ref() != Some(live.now().position()) {
            self.shown.position = Some(live.now().position().clone());
            snapshot.set_by(sight, |sight| Part::View(present_view(live, sight)));
        }
        let is_timed = live.now().position().is_simultaneous();
        snapshot.set(Part::Play(Pace {
            is_running: live.is_running(),
            is_paused: live.is_paused(),
            is_held: live.is_held(),
            is_thinking: live.is_thinking() && !is_timed,
            is_puzzle: session.puzzle().is_some(),
        }));
        let ticks = self.history.ticks() + u64::from(live.pending_ticks());
        snapshot.set(Part::Ticks(is_timed.then_some(ticks)));
        snapshot.set(Part::Clocks(clocks(session)));
        snapshot.set_by(|viewer| viewer, |viewer| Part::Players(players(session, viewer)));
    }

    fn moves(&self, sight: Sight) -> Moves {
        let session = self.live.session();
        let annotations = session.annotations();
        let preface = annotations.preface().iter().filter(|_| sight == Sight::All);
        // The record's result is for all of its actions, with any that have been undone.
        let ids = session.played().iter().cloned().chain(session.undone().map(Into::into));
        let result = Some(annotations.result_after(&ids.collect::<Vec<_>>()));
        let tags = ["Event", "Site", "Date"].map(|name| annotations.known_tag(name));
        let occasion = tags.into_iter().chain([result.filter(|&it| it != UNFINISHED)]).flatten();
        Moves {
            preface: preface.map(ToString::to_string).collect(),
            actions: self.history.shown(session, sight),
            result: session.recorded_result(),
            occasion: occasion.collect::<Vec<_>>().join(" · "),
            can_redo: session.can_redo() && !session.is_live(),
            revision: self.live.revision(),
        }
    }
}

/// Why the game stops short of its actions, and why a side has no view of it.
fn halts(live: &Live) -> Vec<Notice> {
    let session = live.session();
    let (played, waiting) = (session.ply(), session.set_aside().len());
    let cut_short = (waiting > 0).then(|| {
        let headline = format!(
            "Under these rules the game stops after {played} of its {} actions. \
             The rest come back if the rules allow them again.",
            played + waiting
        );
        let cause = session.obstacle().unwrap_or(Fault::new("Redo plays them one by one."));
        Notice::halt(&headline, &cause)
    });
    let mut sides = session.sides().iter().filter(|_| session.has_secrets());
    let unseen = sides.find_map(|side| live.now().seen_by(side).err());
    let unseen = unseen.map(|fault| Notice::error("The position cannot be shown.", &fault));
    cut_short.into_iter().chain(unseen).collect()
}

fn present_view(live: &Live, sight: Sight) -> Option<View> {
    let session = live.session();
    let messages = session.latest_messages(session.ply(), sight).ok()?;
    let mut view = view(&sight.of(live.now()).ok()?, session.ply(), messages);
    view.status = session.puzzle_caption(view.status);
    Some(match session.concession() {
        Some(_) => view.ended(session.caption()),
        None => view,
    })
}

fn clocks(session: &Session) -> Option<Clocks> {
    let face = |side| Some((side, clock_face(session.time_left(side)?)));
    Some(Clocks {
        control: session.time_control()?.to_string(),
        faces: session.sides().iter().filter_map(face).collect(),
        running: session.running_clock(),
    })
}

fn players(session: &Session, viewer: Viewer) -> Players {
    let chair = |side| Chair {
        side,
        seat: match session.seat(side) {
            Seat::Here => "here".into(),
            Seat::Tab => "tab".into(),
            Seat::Guest => "guest".into(),
            Seat::Friend => "friend".into(),
            Seat::Engine(player) => {
                player.as_level().map_or(player.to_string(), |it| it.to_string())
            }
        },
        is_engine: session.seat(side).is_engine(),
        name: session.player_name(side).map(Into::into),
    };
    let own = session.sides_of(viewer);
    Players {
        seats: session.sides().iter().map(chair).collect(),
        own: own.iter().collect(),
        levels: Player::LEVELS,
        can_concede: session.outcome().is_none()
            && !(own - session.now().position().flow().out).is_empty(),
        proposal: session.proposal_text().map(|text| svg::capital(&text)),
        is_asked: session.awaits_answer(viewer),
    }
}
