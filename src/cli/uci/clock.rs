//! How much of its clock the engine spends on a move.

use std::time::Duration;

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
}
