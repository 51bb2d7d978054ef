//! Adam: gradient descent in which each weight's step goes by the running means of its own gradient.

const MOMENTUM: f32 = 0.9;
const VARIANCE: f32 = 0.999;

/// For a row of weights, the running means of the gradient and of its square.
#[derive(Clone)]
pub struct Adam<const N: usize> {
    momentum: [f32; N],
    variance: [f32; N],
}

impl<const N: usize> Adam<N> {
    pub const NEW: Self = Self { momentum: [0.0; N], variance: [0.0; N] };

    /// `epsilon` keeps a row that is seldom used from taking a long step on little evidence.
    #[inline(always)]
    pub fn step(
        &mut self,
        weights: &mut [f32; N],
        gradient: &[f32; N],
        rate: f32,
        unbiased: f32,
        epsilon: f32,
    ) {
        let Self { momentum, variance } = self;
        for lane in 0..N {
            // A gradient is never quite 0, or the means would sink to subnormal numbers, which are slow.
            let gradient = gradient[lane] + 1e-12;
            momentum[lane] += (1.0 - MOMENTUM) * (gradient - momentum[lane]);
            variance[lane] += (1.0 - VARIANCE) * (gradient * gradient - variance[lane]);
            weights[lane] -= rate * momentum[lane] / ((variance[lane] * unbiased).sqrt() + epsilon);
        }
    }
}

/// What makes up for the variance having begun at 0, after so many steps.
pub fn unbiased(steps: i32) -> f32 {
    1.0 / (1.0 - VARIANCE.powi(steps))
}
