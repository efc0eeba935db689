//! How often an answer uses each kind of thing.

/// How often a kind of item, or a brush, is used.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The item's or the brush's.
    pub name: String,
    /// How many there are in all.
    pub count: usize,
    /// How many of them stood already.
    pub built: usize,
}

impl Tally {
    /// A tally for each name. A use is an index into the names, and whether it stood already.
    pub(crate) fn of<'a>(
        names: impl Iterator<Item = &'a str>,
        uses: impl Iterator<Item = (usize, bool)>,
    ) -> Vec<Self> {
        let mut all: Vec<_> =
            names.map(|name| Self { name: name.into(), count: 0, built: 0 }).collect();
        for (index, is_built) in uses {
            all[index].count += 1;
            all[index].built += usize::from(is_built);
        }
        all
    }

    /// Such as `5 keg (K)`, or `5 keg (K: 2 kept, 3 new)`.
    pub(crate) fn in_words(&self, symbol: u8) -> String {
        let (Self { name, count, built }, symbol) = (self, char::from(symbol));
        match built {
            0 => format!("{count} {name} ({symbol})"),
            _ => format!("{count} {name} ({symbol}: {built} kept, {} new)", count - built),
        }
    }
}
