//! Which choice to decide next: the one that took part in most of the latest conflicts (Moskewicz
//! and others, 2001).

use crate::SETTINGS;
use std::collections::BinaryHeap;

pub(super) struct Activity {
    scores: Vec<f64>,
    /// Choices by the bits of their scores, which sort as positive scores do. An entry is stale
    /// unless `queued` has the same score for its choice.
    heap: BinaryHeap<(u64, usize)>,
    queued: Vec<Option<f64>>,
    /// What a conflict adds to a score. It grows, so that earlier ones fade.
    bump: f64,
}

impl Activity {
    /// Until there are conflicts, choices come in their own order.
    pub fn new(choices: usize) -> Self {
        let scores = (0..choices).map(|choice| 1.0 / (choice + 2) as f64).collect();
        let mut activity =
            Self { scores, heap: BinaryHeap::new(), queued: vec![None; choices], bump: 1.0 };
        (0..choices).for_each(|choice| activity.insert(choice));
        activity
    }

    /// For a choice that has a value. It takes effect when the choice is inserted again.
    pub fn raise(&mut self, choice: usize) {
        self.scores[choice] += self.bump;
    }

    pub fn fade(&mut self) {
        self.bump /= SETTINGS.activity_decay;
        if self.bump > 1e100 || self.heap.len() > 4 * self.scores.len() {
            self.scores.iter_mut().for_each(|score| *score /= self.bump);
            (self.bump, self.heap) = (1.0, BinaryHeap::new());
            self.queued.fill(None);
            (0..self.scores.len()).for_each(|choice| self.insert(choice));
        }
    }

    pub fn insert(&mut self, choice: usize) {
        let score = self.scores[choice];
        if self.queued[choice].replace(score) != Some(score) {
            self.heap.push((score.to_bits(), choice));
        }
    }

    pub fn pop(&mut self) -> Option<usize> {
        let mut entries = std::iter::from_fn(|| self.heap.pop());
        Some(
            entries
                .find(|&(bits, k)| self.queued[k].take_if(|own| own.to_bits() == bits).is_some())?
                .1,
        )
    }
}
