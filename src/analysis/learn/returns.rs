//! The λ-return of temporal-difference learning: a side's chance of winning in a position, corrected by
//! how that chance went on to change.
//!
//! Shallow games are full of blunders, which say little about a position some turns before. A slow
//! drift says much, as when a weak pawn comes to be lost. So each change is split in two, and its small
//! part is carried further back than the rest.

/// A change in the chance is drift up to this size, and a jump beyond it.
const MAX_DRIFT: f32 = 0.03;
/// How much of each is carried back past a turn.
const DRIFT_LAMBDA: f32 = 0.88;
const JUMP_LAMBDA: f32 = 0.65;

#[derive(Clone, Copy)]
pub struct Return {
    chance: f32,
    drift: f32,
    jumps: f32,
}

impl Return {
    /// For a position after which nothing is known.
    pub fn last(chance: f32) -> Self {
        Self { chance, drift: 0.0, jumps: 0.0 }
    }

    /// For the decision before, whose search gave this chance.
    pub fn before(self, chance: f32, ends_turn: bool) -> Self {
        let change = self.chance - chance;
        let drift = change.clamp(-MAX_DRIFT, MAX_DRIFT);
        let carried = |lambda: f32, sum: f32| if ends_turn { lambda * sum } else { sum };
        Self {
            chance,
            drift: carried(DRIFT_LAMBDA, self.drift + drift),
            jumps: carried(JUMP_LAMBDA, self.jumps + change - drift),
        }
    }

    pub fn target(self) -> f32 {
        (self.chance + self.drift + self.jumps).clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The target of the first of some decisions, after which the chance is 0.7.
    fn target(chances: [f32; 10], ends_turn: bool) -> f32 {
        chances.iter().rfold(Return::last(0.7), |it, &chance| it.before(chance, ends_turn)).target()
    }

    #[test]
    fn a_drift_teaches_an_early_position_far_more_than_a_blunder_does() {
        assert!(target(std::array::from_fn(|turn| 0.5 + 0.02 * turn as f32), true) > 0.6);
        assert!(target([0.5; 10], true) < 0.52);
    }

    #[test]
    fn all_actions_of_one_turn_have_the_same_target() {
        assert!((target([0.5; 10], false) - 0.7).abs() < 1e-6);
    }
}
