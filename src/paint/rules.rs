//! Which strokes a picture may be painted with.

use crate::{Error, Shape};

/// Where the center of a stroke may lie.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize, serde::Serialize,
)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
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
    /// Whether the picture is periodic, so that a stroke leaves at one edge and comes in at the other.
    pub wrap: bool,
}

impl Default for Rules {
    fn default() -> Self {
        let brushes = ["plus", "cross"].map(|name| name.parse().expect("it is built in")).into();
        Self { brushes, centers: Centers::default(), wrap: false }
    }
}

impl Rules {
    /// Written strokes tell their brush by its name alone, so a name must stand for one shape.
    pub(super) fn validate(&self) -> Result<(), Error> {
        if self.brushes.is_empty() {
            return Err(Error::new("there is no brush", "offer at least one, such as `plus`")
                .blaming("brush"));
        }
        let clashes = |brush: &&Shape| {
            self.brushes.iter().any(|other| other.name() == brush.name() && other != *brush)
        };
        self.brushes.iter().find(clashes).map_or(Ok(()), |brush| {
            let fault = format!("two different brushes are named `{brush}`");
            Err(Error::new(fault, "give each a name of its own"))
        })
    }

    /// How far from its center any brush reaches.
    pub(super) fn reach(&self) -> usize {
        self.brushes.iter().map(Shape::radius).max().unwrap_or(0)
    }

    /// How far off the picture a center need ever lie.
    pub(super) fn margin(&self) -> usize {
        if self.wrap { 0 } else { self.reach() }
    }
}
