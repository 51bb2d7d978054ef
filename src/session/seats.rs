//! Who plays each side, and so what each viewer may do and see.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Session;
use crate::engine::Player;
use crate::game::Turn;
use crate::kernel::{Action, Fault, Node, Result, Side, Sides};
use crate::view::text::inline;

/// The most characters in a player's name.
const LONGEST_NAME: usize = 60;

/// Who plays a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    /// The host: whoever is at the REPL, or at a tab that names no side.
    #[default]
    Here,
    /// A tab on the host's computer that plays this side alone.
    Tab,
    /// Someone who came by an invitation.
    Guest,
    /// Someone whose actions arrive in links.
    Friend,
    Engine(Player),
}

/// Who gives a command, and is shown the reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Viewer {
    /// A pipe or a test, which types the rolls of the dice itself.
    Program,
    /// A person at the REPL.
    Terminal,
    /// One of the host's tabs, with the side that its address names.
    Tab(Option<Side>),
    Guest(Side),
}

/// How much of a position is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sight {
    All,
    Side(Side),
    /// For someone who plays no side of a game with hidden information.
    Nothing,
}

/// The players. They stay when a new game begins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Seating {
    /// A side that is not listed is played here.
    pub seats: BTreeMap<Side, Seat>,
    pub names: BTreeMap<Side, String>,
    /// What the host has asked to see with `view`, in place of what the seats allow. It goes
    /// when a seat changes, and so whenever someone else joins.
    pub view: Option<Sight>,
}

impl Seat {
    /// Whether someone else plays it at this moment, who has a say in a take-back.
    pub fn is_live(self) -> bool {
        matches!(self, Self::Tab | Self::Guest)
    }

    pub fn is_friend(self) -> bool {
        self == Self::Friend
    }

    pub fn is_engine(self) -> bool {
        matches!(self, Self::Engine(_))
    }
}

impl Viewer {
    pub fn is_page(self) -> bool {
        matches!(self, Self::Tab(_) | Self::Guest(_))
    }

    pub fn is_guest(self) -> bool {
        matches!(self, Self::Guest(_))
    }
}

impl Sight {
    pub fn of(self, node: &Node) -> Result<Node> {
        match self {
            Self::All => Ok(node.clone()),
            Self::Side(side) => node.seen_by(side),
            Self::Nothing => Ok(node.unseen()),
        }
    }

    /// Whether an action is shown, and not only that one was played.
    pub fn shows(self, action: Action) -> bool {
        self == Self::All || self == Self::Side(action.side())
    }
}

impl Session {
    pub fn sides(&self) -> Sides {
        self.now().position().board().sides()
    }

    pub fn seat(&self, side: Side) -> Seat {
        self.seating.seats.get(&side).copied().unwrap_or_default()
    }

    /// The sides whose seats are of some sort.
    pub fn seated(&self, is_of_sort: impl Fn(Seat) -> bool) -> Sides {
        self.sides().iter().filter(|&side| is_of_sort(self.seat(side))).collect()
    }

    pub fn has_seat(&self, is_of_sort: impl Fn(Seat) -> bool) -> bool {
        !self.seated(is_of_sort).is_empty()
    }

    /// Whether any side is not the engine's.
    pub fn has_person(&self) -> bool {
        self.has_seat(|seat| !seat.is_engine())
    }

    /// Gives sides to other players. If one of them cannot be given away, none is.
    pub fn set_seats(&mut self, seats: &[(Side, Seat)]) -> Result<()> {
        let ousts_guest =
            |&&(side, seat): &&(Side, Seat)| self.seat(side) == Seat::Guest && seat != Seat::Guest;
        if let Some(&(side, _)) = seats.iter().find(ousts_guest).filter(|_| self.has_secrets()) {
            return Err(Fault::new(format!("a guest plays {}", self.side_name(side)))
                .with_help("that side is theirs until the game is over"));
        }
        for &(side, seat) in seats {
            if self.seat(side) == seat {
                continue;
            }
            match seat {
                Seat::Here => self.seating.seats.remove(&side),
                _ => self.seating.seats.insert(side, seat),
            };
            self.line.proposal = None;
        }
        self.seating.view = None;
        Ok(())
    }

    /// Has the engine play the sides that it plays in another session.
    pub fn take_engines_from(&mut self, other: &Self) {
        self.seating.seats.extend(other.seating.seats.iter().filter(|(_, seat)| seat.is_engine()));
        self.seating.view = other.seating.view;
    }

    pub fn side_name(&self, side: Side) -> &str {
        self.now().rules().side_name(side)
    }

    /// The name of a side's player, as the record has it.
    pub fn player_name(&self, side: Side) -> Option<&str> {
        self.annotations().known_tag(side.name())
    }

    pub fn set_player_name(&mut self, side: Side, name: &str) -> Result<()> {
        if name.chars().count() > LONGEST_NAME {
            return Err(Fault::new(format!("a name has {LONGEST_NAME} characters at most")));
        }
        self.seating.names.insert(side, inline(name).into());
        self.line.annotations.set_player(side, &inline(name));
        Ok(())
    }

    /// Whether people play it who are not all in one place.
    pub fn is_shared(&self) -> bool {
        self.is_live() || self.has_seat(Seat::is_friend)
    }

    /// Whether another tab or a guest takes part.
    pub fn is_live(&self) -> bool {
        self.has_seat(Seat::is_live)
    }

    /// The sides that a viewer plays.
    pub fn sides_of(&self, viewer: Viewer) -> Sides {
        let among = |side, sides: Sides| sides.contains(side).then_some(Sides::from(side));
        let here = self.seated(|seat| seat == Seat::Here);
        match viewer {
            Viewer::Program | Viewer::Terminal | Viewer::Tab(None) => here,
            Viewer::Tab(Some(side)) => {
                among(side, here | self.seated(|seat| seat == Seat::Tab)).unwrap_or(here)
            }
            Viewer::Guest(side) => {
                among(side, self.seated(|seat| seat == Seat::Guest)).unwrap_or_default()
            }
        }
    }

    /// Of a viewer's sides, the one that is to act, or else the next that will be.
    pub fn own_side(&self, viewer: Viewer) -> Option<Side> {
        let (own, due) = (self.sides_of(viewer), self.now().position().flow().side);
        (!own.is_empty()).then(|| if own.contains(due) { due } else { own.after(due) })
    }

    /// What a viewer is shown.
    pub fn sight(&self, viewer: Viewer) -> Sight {
        let is_on_board = |view: &Sight| match *view {
            Sight::Side(side) => self.sides().contains(side),
            _ => true,
        };
        let view = self.seating.view.filter(is_on_board);
        view.filter(|_| self.has_secrets()).unwrap_or(self.knowledge(viewer))
    }

    /// What a viewer may learn. This is more than the [`sight`](Self::sight) only for a designer
    /// who has chosen a `view`.
    pub fn knowledge(&self, viewer: Viewer) -> Sight {
        // Two people may share one page, but whoever plays all sides at the REPL is designing.
        let is_designer = !viewer.is_page() && self.sides_of(viewer) == self.sides();
        let has_chosen = self.seating.view.is_some();
        if !self.has_secrets() || is_designer || has_chosen || !self.has_person() {
            return Sight::All;
        }
        self.own_side(viewer).map_or(Sight::Nothing, Sight::Side)
    }

    /// Shows the host this much, whatever the seats are.
    pub fn set_view(&mut self, view: Sight) -> Result<()> {
        if self.is_live() {
            return Err(Fault::new(
                "while someone else plays too, each sees their own side's view",
            ));
        }
        self.seating.view = Some(view);
        Ok(())
    }

    /// Hides nothing from now on, as is right for an earlier position of a game that is over.
    pub fn reveal(&mut self) {
        self.seating = Seating { view: Some(Sight::All), ..Seating::default() };
    }

    /// Refuses what needs the whole position, while some of it is hidden from the viewer.
    pub fn check_knows_all(&self, viewer: Viewer) -> Result<()> {
        if self.knowledge(viewer) == Sight::All {
            return Ok(());
        }
        Err(Fault::new("that would show what is hidden").with_help(match self.is_live() {
            true => "wait until the game is over",
            false => "wait until the game is over, or type `view all` to see everything",
        }))
    }

    /// A fault as a viewer may read it. Its notes may quote the position.
    pub fn discreet(&self, fault: Fault, viewer: Viewer) -> Fault {
        if self.knowledge(viewer) == Sight::All {
            return fault;
        }
        let plain = Fault::new(fault.cause()).at(fault.place().cloned());
        fault.help().into_iter().fold(plain, Fault::with_help)
    }

    /// Refuses an action of the present position that is not the viewer's to play.
    pub fn check_actor(&self, viewer: Viewer, action: Action) -> Result<()> {
        let now = self.now();
        match now.turn() {
            _ if now.is_clock(action) && self.is_live() => {
                Err(Fault::new("in a game between two people, only the clock passes time"))
            }
            _ if now.is_clock(action) => Ok(()),
            Some(Turn::Chance) if self.is_shared() => {
                Err(Fault::new("it is chance's turn, which nobody plays"))
            }
            _ => self.check_plays(viewer, action.side()),
        }
    }

    pub fn check_plays(&self, viewer: Viewer, side: Side) -> Result<()> {
        // At the REPL one may type the engine's actions, to steer it into a line.
        let may_steer = !viewer.is_page() && self.knowledge(viewer) == Sight::All;
        let who = match self.seat(side) {
            _ if self.sides_of(viewer).contains(side) => return Ok(()),
            Seat::Engine(_) if may_steer => return Ok(()),
            Seat::Engine(_) => "the engine",
            Seat::Friend => "your friend",
            Seat::Guest => "a guest",
            Seat::Here | Seat::Tab if viewer.is_guest() => "the host",
            Seat::Here | Seat::Tab => "another tab",
        };
        let fault = Fault::new(format!("{who} plays {}", self.side_name(side)));
        Err(match self.seat(side) {
            Seat::Friend => fault.with_help("`share` makes the link to send"),
            Seat::Tab if !viewer.is_page() => fault.with_help("`play off` gives you every side"),
            _ => fault,
        })
    }
}
