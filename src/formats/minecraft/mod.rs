//! Minecraft terrain: Sponge `.schem` and Litematica `.litematic` files, in and out.

mod block;
mod build;
mod crop;
mod ground;
mod litematic;
mod nbt;
mod schem;
mod terrain;

pub use terrain::Terrain;

use super::{Expected, Input, ReadOptions};
use crate::Error;

pub(super) use build::build;
pub(super) use crop::Crop;
pub(super) use litematic::write as write_litematic;
pub(super) use nbt::GZIP;
pub(super) use schem::write as write_schem;

/// Reads either format, and takes one layer of it as a plot.
pub(super) fn read(
    bytes: &[u8],
    expected: &Expected,
    options: &ReadOptions,
) -> Result<Input, Error> {
    let Expected::Plot(rules) = expected else {
        return Err(Error::new("Minecraft terrain is a plot", "give it to `farm`"));
    };
    if options.invert {
        return Err(Error::new("Minecraft terrain cannot be inverted", "leave out `--invert`"));
    }
    let root = nbt::read(bytes)?;
    let terrain = if root.has("Regions") { litematic::read(root)? } else { schem::read(root)? };
    ground::plot(terrain, Crop::beside(rules.items()), options)
}
