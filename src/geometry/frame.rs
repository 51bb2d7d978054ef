//! Frames, as the linear maps from a piece's own steps to those of the lattice.

use crate::kernel::{Frame, Step};

pub const RIGHT: Step = Step::flat(1, 0);
pub const AHEAD: Step = Step::flat(0, 1);
pub const LEFT: Step = Step::flat(-1, 0);
pub const BACK: Step = Step::flat(0, -1);
/// The four sides of a square, clockwise.
pub const SIDES: [Step; 4] = [AHEAD, RIGHT, BACK, LEFT];

impl Frame {
    /// The lattice's own.
    pub const UPRIGHT: Self = Self { right: [1, 0], ahead: [0, 1], up: 1 };

    /// The frame of a linear map.
    pub(super) fn of(map: impl Fn(Step) -> Step) -> Self {
        let [right, ahead] = [RIGHT, AHEAD].map(&map).map(|step| [step.files, step.ranks]);
        Self { right, ahead, up: map(Step { files: 0, ranks: 0, layers: 1 }).layers }
    }

    /// On squares, the frame that is turned to face one of the [`SIDES`].
    pub(super) fn facing(ahead: Step) -> Self {
        Self { right: [ahead.ranks, -ahead.files], ahead: [ahead.files, ahead.ranks], up: 1 }
    }

    /// The eight ways to turn and mirror a square.
    pub(super) fn symmetries() -> Vec<Self> {
        let mirrored = |frame: Self| Self { right: frame.right.map(|it| -it), ..frame };
        SIDES.map(Self::facing).into_iter().flat_map(|it| [it, mirrored(it)]).collect()
    }

    /// A step in the lattice's terms. One too long for a [`Step`] is too long for any board.
    pub(super) fn apply(self, step: Step) -> Step {
        let along = |axis: usize| {
            let sum = i16::from(step.files) * i16::from(self.right[axis])
                + i16::from(step.ranks) * i16::from(self.ahead[axis]);
            sum.clamp(i8::MIN.into(), i8::MAX.into()) as i8
        };
        Step { files: along(0), ranks: along(1), layers: step.layers.saturating_mul(self.up) }
    }

    /// This frame after the board under it has turned.
    pub(super) fn then(self, turn: Self) -> Self {
        Self::of(|step| turn.apply(self.apply(step)))
    }
}

impl Step {
    pub const fn flat(files: i8, ranks: i8) -> Self {
        Self { files, ranks, layers: 0 }
    }
}
