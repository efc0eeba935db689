//! Costs that are tuned in rounds, with momentum.

/// Their values now, and before the last round's push.
pub(super) struct Shares {
    pub now: Vec<f32>,
    before: Vec<f32>,
}

impl Shares {
    pub fn new(now: Vec<f32>) -> Self {
        Self { before: now.clone(), now }
    }

    /// Carries on the last round's change by a fraction.
    pub fn push(&mut self, momentum: f32) {
        for (now, before) in self.now.iter_mut().zip(&mut self.before) {
            *now += momentum * (*now - std::mem::replace(before, *now));
        }
    }
}
