//! Chess clocks with an increment.
//!
//! They live in the game's record, as PGN has them: the tag `TimeControl`, and after each action a
//! comment such as `[%clk 0:04:58]`. So they are undone, saved and sent with the actions.

use std::fmt;
use std::time::Duration;

use super::{Concession, Seat, Session};
use crate::game::Turn;
use crate::kernel::{Fault, Result, Side};
use crate::notation::pgn::Note;

const CONTROL_TAG: &str = "TimeControl";
/// The number of actions before the clocks were set. Another program's record lacks it, so its
/// clocks do not run.
const START_TAG: &str = "ClocksFrom";
const READING: &str = "[%clk ";
const LONGEST: Duration = Duration::from_secs(100 * 3600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub initial: Duration,
    /// What a side gains with each turn.
    pub increment: Duration,
}

impl TimeControl {
    /// Reads minutes and an increment in seconds, as in `5+3` or `0.5`.
    pub fn typed(text: &str) -> Option<Self> {
        Self::parse(text, 60.0)
    }

    fn parse(text: &str, seconds_per_unit: f64) -> Option<Self> {
        let time = |text: &str, unit: f64| {
            let seconds = text.trim().parse::<f64>().ok()? * unit;
            Duration::try_from_secs_f64(seconds.round()).ok().filter(|&time| time <= LONGEST)
        };
        let (initial, increment) = text.split_once('+').unwrap_or((text, "0"));
        let initial = time(initial, seconds_per_unit).filter(|time| !time.is_zero())?;
        Some(Self { initial, increment: time(increment, 1.0)? })
    }
}

/// As it is typed.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let minutes = (self.initial.as_secs_f64() / 0.6).round() / 100.0;
        write!(f, "{minutes}+{}", self.increment.as_secs())
    }
}

/// A time as a clock shows it: `1:02:03`, `4:58`, or near the end `0:07.3`.
pub fn clock_face(time: Duration) -> String {
    let seconds = time.as_secs();
    match seconds {
        ..10 => format!("0:0{seconds}.{}", time.subsec_millis() / 100),
        10..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

fn comment(time: Duration) -> Note {
    let (seconds, tenths) = (time.as_secs(), time.subsec_millis() / 100);
    let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
    Note::Comment(format!("{READING}{hours}:{minutes:02}:{:02}.{tenths}]", seconds % 60))
}

/// The time in a comment that is a clock's reading and nothing else.
pub(super) fn reading(note: &Note) -> Option<Duration> {
    let Note::Comment(text) = note else { return None };
    let mut fields = text.trim().strip_prefix(READING)?.strip_suffix(']')?.split(':');
    let seconds =
        fields.try_fold(0.0, |sum, field| Some(sum * 60.0 + field.parse::<f64>().ok()?))?;
    Some(Duration::from_millis((seconds * 1e3).round() as u64))
}

impl Session {
    fn clocks_from(&self) -> Option<usize> {
        self.annotations().tag(START_TAG)?.parse().ok()
    }

    pub fn time_control(&self) -> Option<TimeControl> {
        self.clocks_from().filter(|_| self.suits_clocks())?;
        TimeControl::parse(self.annotations().tag(CONTROL_TAG)?, 1.0)
    }

    fn suits_clocks(&self) -> bool {
        !self.now().position().is_simultaneous()
    }

    /// Sets every side's clock, or takes them away.
    pub fn set_time_control(&mut self, control: Option<TimeControl>) -> Result<()> {
        if control.is_some() && !self.suits_clocks() {
            return Err(Fault::new("only a game in which the sides take turns can have clocks"));
        }
        let (ply, annotations) = (self.ply(), &mut self.line.annotations);
        annotations.remove_tags(&[CONTROL_TAG, START_TAG]);
        if let Some(TimeControl { initial, increment }) = control {
            let seconds = format!("{}+{}", initial.as_secs(), increment.as_secs());
            annotations.set_tag(CONTROL_TAG, seconds);
            annotations.set_tag(START_TAG, ply.to_string());
        }
        self.thinking = Duration::ZERO;
        Ok(())
    }

    /// The side whose clock runs. The first action is free, and a friend's clock runs where the
    /// friend is.
    pub fn running_clock(&self) -> Option<Side> {
        let Some(Turn::Side(side)) = self.now().turn() else { return None };
        let runs = self.ply() > 0 && self.outcome().is_none() && self.seat(side) != Seat::Friend;
        (runs && self.time_control().is_some()).then_some(side)
    }

    pub fn time_left(&self, side: Side) -> Option<Duration> {
        let initial = self.time_control()?.initial;
        if self.concession() == Some(Concession::LosesOnTime(side)) {
            return Some(Duration::ZERO);
        }
        let played = self.game().actions().iter().zip(self.annotations().notes(self.played()));
        let own = played.skip(self.clocks_from()?).filter(|(action, _)| action.side() == side);
        let last = own.filter_map(|(_, notes)| notes.iter().find_map(reading)).last();
        let is_due = self.now().turn() == Some(Turn::Side(side));
        let used = if is_due { self.thinking } else { Duration::ZERO };
        Some(last.unwrap_or(initial).saturating_sub(used))
    }

    /// Charges the side that is thinking, and tells whether that has lost it the game.
    pub fn pass_time(&mut self, time: Duration) -> bool {
        let Some(side) = self.running_clock() else { return false };
        self.thinking += time;
        self.time_left(side) == Some(Duration::ZERO)
            && self.concede(Concession::LosesOnTime(side)).is_ok()
    }

    /// Notes the time that a side had left when it played the last action. A turn of several
    /// actions earns one increment.
    pub(super) fn press_clock(&mut self, side: Side, left: Duration) {
        let Some(control) = self.time_control() else { return };
        let flow = self.now().position().flow();
        let is_turn_over = flow.side != side && !flow.out.contains(side);
        let left = left + if is_turn_over { control.increment } else { Duration::ZERO };
        let ply = self.ply();
        if self.clocks_from() >= Some(ply) {
            self.line.annotations.set_tag(START_TAG, (ply - 1).to_string());
        }
        let notes = self.line.annotations.notes_mut(&self.line.ids[..ply]);
        notes.retain(|note| reading(note).is_none());
        notes.push(comment(left));
    }
}
