//! Pictures of answers. A job describes a [`Scene`], which draws itself on a PNG or SVG canvas.

mod canvas;
mod jobs;
mod png;
mod scene;
mod sheet;
mod svg;

pub(super) use jobs::{farm, paint, unmatch};
pub(super) use png::write as write_png;
pub(super) use svg::write as write_svg;
