//! From an answer to the bytes of a file.

mod json;
mod table;

use super::minecraft::{self, Terrain};
use super::picture;
use crate::{Error, Grid, farm, limits, paint, unmatch};
use std::io::{self, BufWriter, Write};

/// A kind of file that an answer can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// What the command prints: the grid, or a line for each stroke.
    Text,
    /// The same as a table.
    Csv,
    /// The same with tabs.
    Tsv,
    /// One object with the answer and its report.
    Json,
    /// A picture with a legend and rulers.
    Png,
    /// The same as a drawing.
    Svg,
    /// A Minecraft farm for WorldEdit.
    Schem,
    /// A Minecraft farm for Litematica.
    Litematic,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Text,
        Self::Csv,
        Self::Tsv,
        Self::Json,
        Self::Png,
        Self::Svg,
        Self::Schem,
        Self::Litematic,
    ];

    /// The usual extension, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::Json => "json",
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Schem => "schem",
            Self::Litematic => "litematic",
        }
    }

    /// The format that a file's name asks for.
    ///
    /// # Errors
    /// If its extension is none of theirs.
    pub fn of_file(name: &str) -> Result<Self, Error> {
        let extension = super::extension(name);
        Self::ALL.iter().copied().find(|format| format.extension() == extension).ok_or_else(|| {
            let known: Vec<_> = Self::ALL.iter().map(|format| format.extension()).collect();
            let remedy = format!("end the name with .{}", known.join(", ."));
            Error::new("the name does not say which format to write", remedy).in_file(name)
        })
    }

    /// Checks, before any solving, that this format can hold an answer for `grid`. `items` are a
    /// farm's kinds of item, and none for another job.
    ///
    /// # Errors
    /// If the grid is too large for the format, or a Minecraft format gets no Minecraft farm.
    pub fn admits(self, grid: &Grid, items: &[farm::Item]) -> Result<(), Error> {
        let (rows, cols) = (grid.rows(), grid.cols());
        let (side, cells) = match self {
            Self::Text | Self::Csv | Self::Tsv | Self::Json => return Ok(()),
            Self::Png | Self::Svg => (limits::PICTURE_SIDE, limits::CELLS_TO_OPTIMIZE),
            Self::Schem | Self::Litematic => {
                minecraft::Crop::of(items)?;
                (limits::TERRAIN_SIDE, limits::CELLS_TO_OPTIMIZE)
            }
        };
        if rows.max(cols) > side || rows * cols > cells {
            let limit = format!("{side} cells a side and {cells} in all");
            let fault = format!("{rows}×{cols} cells are over this format's limit of {limit}");
            return Err(Error::new(fault, "write text, CSV or JSON"));
        }
        Ok(())
    }
}

/// An answer to write.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Output<'a> {
    /// A layout, and the [terrain](super::Input::terrain) that its plot came from, if any.
    Farm(&'a farm::Answer, Option<&'a Terrain>),
    /// A board with no match.
    Unmatch(&'a unmatch::Answer),
    /// Strokes, or the cells that none reaches.
    Paint(&'a paint::Answer),
}

impl Output<'_> {
    /// Writes the answer to `out`, which needs no buffer of its own.
    ///
    /// # Errors
    /// Those of `out`. If the format cannot hold this answer, one that wraps an [`Error`].
    pub fn write(self, format: Format, mut out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, &mut out as &mut dyn Write);
        self.write_buffered(format, &mut out)?;
        out.flush()
    }

    fn write_buffered(self, format: Format, out: &mut BufWriter<&mut dyn Write>) -> io::Result<()> {
        let no_board = || Error::new("there is no board to write", "JSON holds the verdict");
        let drawing;
        let (grid, items) = match self {
            _ if format == Format::Json => return json::write(self, out),
            Self::Farm(answer, _) => (&answer.grid, &answer.kinds[..]),
            Self::Unmatch(answer) => {
                (answer.grid.as_ref().ok_or_else(|| io::Error::other(no_board()))?, &[][..])
            }
            Self::Paint(answer) => {
                drawing = answer.drawing();
                (&drawing, &[][..])
            }
        };
        format.admits(grid, items).map_err(io::Error::other)?;
        let separator = if format == Format::Tsv { b'\t' } else { b',' };
        let scene = || match self {
            Self::Farm(answer, _) => picture::farm::scene(answer),
            Self::Unmatch(answer) => picture::unmatch::scene(answer, grid),
            Self::Paint(answer) => picture::paint::scene(answer, grid),
        };
        match (format, self) {
            (Format::Png, _) => picture::write_png(&scene(), out),
            (Format::Svg, _) => picture::write_svg(&scene(), out),
            (Format::Schem | Format::Litematic, Self::Farm(answer, terrain)) => {
                let farm = minecraft::build(answer, terrain).map_err(io::Error::other)?;
                match format {
                    Format::Schem => minecraft::write_schem(&farm, out),
                    _ => minecraft::write_litematic(&farm, out),
                }
            }
            (_, Self::Paint(answer)) if answer.report.objective.is_some() => match format {
                Format::Text => out.write_all(answer.stroke_lines().as_bytes()),
                _ => table::strokes(answer, separator, out),
            },
            (Format::Text, _) => write!(out, "{grid}"),
            (_, _) => table::grid(grid, separator, out),
        }
    }
}
