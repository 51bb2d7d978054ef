//! How much of its clock the engine spends on a move.

use std::time::Duration;

use super::number;
use crate::kernel::{Fault, Result};

#[derive(Clone, Copy, Default)]
pub struct Clock {
    pub left: Duration,
    pub increment: Duration,
    /// The moves until time is added. With 0, what is left has to last the game.
    pub moves_to_go: u32,
}

impl Clock {
    /// `overhead` is what the GUI and the connection to it take from the clock at each move.
    pub fn share(self, overhead: Duration) -> Duration {
        const USUAL_MOVES: u32 = 30;
        let moves = Some(self.moves_to_go).filter(|it| (1..USUAL_MOVES).contains(it));
        let share =
            (self.left / moves.unwrap_or(USUAL_MOVES)).saturating_add(self.increment / 4 * 3);
        let most = self.left.saturating_sub(overhead * 2) / 4 * 3;
        share.min(most).saturating_sub(overhead).max(Duration::from_millis(1))
    }
}

/// XBoard's time control.
#[derive(Default)]
pub struct Level {
    /// The moves in each period. With 0, the game has one period.
    moves: u32,
    pub base: Option<Duration>,
    increment: Duration,
    /// How many turns had been played when the first period began.
    pub since: usize,
}

impl Level {
    /// Reads `40 5 0` or `0 2:30 1`. Whatever follows the time, as in `40 25+5 0`, is to be ignored.
    pub fn read(text: &str, since: usize) -> Result<Self> {
        let [moves, base, increment] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(Fault::new("write `level MOVES MINUTES INCREMENT`"));
        };
        let end = base.find(|it| !matches!(it, '0'..='9' | ':' | '.')).unwrap_or(base.len());
        let (minutes, more) = base[..end].split_once(':').unwrap_or((&base[..end], "0"));
        let base = seconds(minutes)?.saturating_mul(60).saturating_add(seconds(more)?);
        Ok(Self { moves: number(moves)?, base: Some(base), increment: seconds(increment)?, since })
    }

    /// The engine's clock after so many turns.
    pub fn clock(&self, left: Duration, turns: usize) -> Clock {
        let made = turns.saturating_sub(self.since) as u32 / 2;
        let moves_to_go = made.checked_rem(self.moves).map_or(0, |made| self.moves - made);
        Clock { left, increment: self.increment, moves_to_go }
    }
}

pub fn seconds(text: &str) -> Result<Duration> {
    Duration::try_from_secs_f64(number(text)?)
        .map_err(|_| Fault::new(format!("`{text}` is not a time")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(left: u64, increment: u64, moves_to_go: u32, overhead: u64) -> u128 {
        let [left, increment, overhead] = [left, increment, overhead].map(Duration::from_millis);
        Clock { left, increment, moves_to_go }.share(overhead).as_millis()
    }

    #[test]
    fn each_move_leaves_room_for_the_overhead() {
        assert_eq!(share(60_000, 0, 0, 0), 2000);
        assert_eq!(share(60_000, 1000, 0, 500), 2250);
        assert_eq!(share(60_000, 0, 10, 500), 5500);
    }

    #[test]
    fn the_clock_never_runs_out() {
        assert_eq!(share(1000, 0, 1, 100), 500);
        assert_eq!(share(100, 5000, 0, 10), 50);
        assert_eq!(share(0, 0, 0, 10), 1);
    }

    #[test]
    fn a_level_has_minutes_and_seconds_and_ignores_what_follows() {
        for (text, seconds) in
            [("40 5 0", 300), ("0 2:30 1", 150), ("40 25+5 0", 1500), ("9 0:30/x 0", 30)]
        {
            assert_eq!(Level::read(text, 0).unwrap().base, Some(Duration::from_secs(seconds)));
        }
    }

    #[test]
    fn a_level_counts_its_moves_from_when_it_was_sent() {
        let level = Level::read("20 22 0", 60).unwrap();
        assert_eq!(
            [60, 61, 62, 98, 100].map(|turns| level.clock(Duration::ZERO, turns).moves_to_go),
            [20, 20, 19, 1, 20]
        );
    }
}
