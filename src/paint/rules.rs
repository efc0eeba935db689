//! Which strokes a picture may be painted with.

use crate::Shape;

/// Where the center of a stroke may lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Centers {
    /// On the picture.
    Inside,
    /// On the picture or off it.
    #[default]
    Anywhere,
}

/// How a picture may be painted. By default: `plus` and `cross`, centered anywhere.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The brushes on offer.
    pub brushes: Vec<Shape>,
    /// Where their centers may lie.
    pub centers: Centers,
}

impl Default for Rules {
    fn default() -> Self {
        Self { brushes: vec![Shape::plus(), Shape::cross()], centers: Centers::default() }
    }
}

impl Rules {
    /// How far from its center any brush reaches.
    pub(super) fn margin(&self) -> usize {
        self.brushes.iter().map(Shape::radius).max().unwrap_or(0)
    }
}
