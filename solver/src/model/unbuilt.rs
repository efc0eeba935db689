//! A problem whose whole model is too large to build.

use super::{Cost, Model, ModelSize};
use std::ops::Range;

/// A problem on a grid, with a valid layout, that can state the model of any rectangle.
pub trait Unbuilt: Clone + Send + Sync {
    /// Says what a model's choices stand for.
    type Key: Send;

    /// The grid's rows and columns, and about how large its whole model would be.
    fn size(&self) -> ([usize; 2], ModelSize);

    /// Rectangles with more cells than this between them do not affect each other.
    fn influence(&self) -> Option<usize>;

    /// A layout's cost less its assignment's in the whole model. It is `None`, and no bound is
    /// sought, unless a rectangle's model agrees with the whole model away from its edges.
    fn offset(&self) -> Option<Cost>;

    /// An upper bound on the layout's cost.
    fn cost(&self) -> Cost;

    /// The model of some rows and columns with the rest held fixed, and the layout's values in it.
    /// `None` if the budget ran out.
    fn encode(&self, area: [Range<usize>; 2]) -> Option<(Model, Vec<bool>, Self::Key)>;

    /// Writes values that save `gain` into the layout.
    fn decode(&mut self, key: &Self::Key, values: &[bool], gain: Cost);
}
