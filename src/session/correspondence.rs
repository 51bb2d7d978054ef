//! A game that is played by sending links back and forth.

use sha2::{Digest, Sha256};

use super::{Seat, Session, Viewer};
use crate::game::Game;
use crate::host;
use crate::kernel::{Result, Side};
use crate::record::{Annotations, SavedGame, link};

/// The same in all links to one game, so that a link which comes back finds that game.
const ID_TAG: &str = "GameId";
/// The side whose player sent a link.
const SENDER_TAG: &str = "SentBy";

/// How a game that has come in a link compares with one of the same identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Comparison {
    /// It has the same actions, and then more or an offer or a concession.
    Continues,
    /// It has nothing new.
    Known,
    /// The games part after so many actions.
    OtherActions(usize),
    OtherRules,
}

/// What all links to a game have in common, once there has been one.
pub(super) fn identity(annotations: &Annotations) -> Option<&str> {
    annotations.known_tag(ID_TAG)
}

impl Session {
    pub fn identity(&self) -> Option<&str> {
        identity(self.annotations())
    }

    /// The link to this game, for the page at `studio`. A link holds everything, so a viewer from
    /// whom something is hidden gets one only to play by link. A puzzle's leaves out the actions.
    pub fn link(&mut self, viewer: Viewer, studio: &str) -> Result<String> {
        if let Some(puzzle) = self.puzzle() {
            return link::write(&puzzle.posed(self.variant()), studio);
        }
        if self.is_live() || self.ply() > 0 && self.has_seat(Seat::is_engine) {
            self.check_knows_all(viewer)?;
        }
        if self.identity().is_none() {
            self.line.annotations.set_tag(ID_TAG, format!("{:016x}", host::entropy()));
        }
        let mut saved = self.saved_for(viewer);
        if let Some(sender) = self.own_side(viewer).filter(|_| self.has_seat(Seat::is_friend)) {
            saved.annotations.set_tag(SENDER_TAG, sender.name());
        }
        link::write(&saved, studio)
    }

    /// The game in a link. Where it has hidden information, its receiver is seated.
    pub fn from_link(text: &str) -> Result<Self> {
        let mut session = Self::from_saved(link::read(text)?)?;
        if session.has_secrets() {
            session.seat_receiver();
        }
        session.line.annotations.remove_tags(&[SENDER_TAG]);
        Ok(session)
    }

    /// The game in a link, to be played on by link, with its receiver seated.
    pub fn received(text: &str) -> Result<Self> {
        let mut session = Self::from_saved(link::read(text)?)?;
        if session.identity().is_none() {
            // Opening such a link twice should still give one game.
            let digest = Sha256::digest(link::write(&session.saved(), "")?);
            let id: String = digest[..8].iter().map(|byte| format!("{byte:02x}")).collect();
            session.line.annotations.set_tag(ID_TAG, id);
        }
        if session.puzzle().is_none() {
            session.seat_receiver();
        }
        session.line.annotations.remove_tags(&[SENDER_TAG]);
        Ok(session)
    }

    /// The receiver plays the side that is to act, unless that one sent the link.
    fn seat_receiver(&mut self) {
        let (sides, due) = (self.sides(), self.now().position().flow().side);
        let is_sender = self.annotations().tag(SENDER_TAG) == Some(due.name());
        let own = if is_sender { sides.after(due) } else { due };
        let others = (sides - own.into()).iter();
        self.seating.seats = others.map(|side| (side, Seat::Friend)).collect();
    }

    /// The rules and the start, in the form that they keep from link to link.
    fn terms(&self) -> Result<String> {
        let start = Game::new(self.game().start().clone());
        link::write(&SavedGame::new(self.variant().clone(), 0, start), "")
    }

    pub fn compare(&self, received: &Self) -> Result<Comparison> {
        if self.terms()? != received.terms()? {
            return Ok(Comparison::OtherRules);
        }
        let (own, theirs) = (self.played(), received.played());
        let shared = own.iter().zip(theirs).take_while(|(own, theirs)| own == theirs).count();
        let offers_draw = received.proposal().is_some_and(|it| self.seat(it.by) == Seat::Friend);
        let has_news = received.concession().is_some() || offers_draw && !self.is_draw_offered();
        Ok(match (shared == own.len(), shared == theirs.len()) {
            (false, false) => Comparison::OtherActions(shared),
            (true, false) if self.concession().is_some() => Comparison::OtherActions(shared),
            (true, false) => Comparison::Continues,
            (true, true) if has_news && self.outcome().is_none() => Comparison::Continues,
            (_, true) => Comparison::Known,
        })
    }

    /// Takes over what is new in a game that [continues](Comparison::Continues) this one.
    pub fn continue_with(&mut self, received: Self) -> Result<()> {
        let names: Vec<(Side, String)> = (self.sides().iter())
            .filter(|&side| received.player_name(side).is_none())
            .filter_map(|side| Some((side, self.player_name(side)?.into())))
            .collect();
        let mut line = received.line;
        names.iter().for_each(|(side, name)| line.annotations.set_player(*side, name));
        (line.start, line.file) = (self.line.start.clone(), self.line.file.clone());
        (line.seed, line.fork) = (self.line.seed, self.line.fork);
        (self.game, _) = line.replay(&self.variant)?;
        self.line = line;
        if !self.is_shared() {
            (self.seating.seats, self.seating.view) = (received.seating.seats, None);
        }
        Ok(())
    }
}
