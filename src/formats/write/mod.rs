//! From an answer to the bytes of a file.

pub(super) mod json;
pub(super) mod table;

use super::minecraft::{self, Terrain};
use super::picture;
use crate::farm::Item;
use crate::task::Answer;
use crate::{Error, Grid, arrange, farm, limits, paint, unmatch};
use std::io::{self, BufWriter, Write};

/// Where the bytes go.
type Sink<'a> = BufWriter<&'a mut dyn Write>;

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
    /// A Minecraft farm for Java Edition's structure block.
    Structure,
    /// A Minecraft farm for Bedrock Edition's structure block.
    Mcstructure,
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
        Self::Structure,
        Self::Mcstructure,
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
            Self::Structure => "nbt",
            Self::Mcstructure => "mcstructure",
        }
    }

    pub(super) fn is_minecraft(self) -> bool {
        matches!(self, Self::Schem | Self::Litematic | Self::Structure | Self::Mcstructure)
    }

    /// The format that a file's name asks for.
    ///
    /// # Errors
    /// If its extension is none of theirs.
    pub fn of_file(name: &str) -> Result<Self, Error> {
        let extension = super::extension(name);
        Self::ALL.iter().copied().find(|format| format.extension() == extension).ok_or_else(|| {
            let known: Vec<_> = Self::ALL.iter().map(|format| format.extension()).collect();
            let remedy =
                format!("end the name with .{}, or for the model .wcnf or .opb", known.join(", ."));
            Error::new("the name does not say which format to write", remedy).in_file(name)
        })
    }

    /// Checks, before any solving, that this format can hold an answer for `grid`. `items` are a
    /// farm's kinds of item, and none for another job.
    ///
    /// # Errors
    /// If the grid is too large for the format, or a Minecraft format gets no Minecraft farm.
    pub fn admits(self, grid: &Grid, items: &[Item]) -> Result<(), Error> {
        self.admits_size(grid.rows(), grid.cols(), items)
    }

    pub(crate) fn admits_size(self, rows: usize, cols: usize, items: &[Item]) -> Result<(), Error> {
        if self.is_minecraft() {
            minecraft::Crop::of(items)?;
        }
        self.has_room(rows, cols)
    }

    /// The same as [`admits`](Self::admits), for an arrangement of these kinds of piece.
    pub(crate) fn admits_pieces(self, grid: &Grid, pieces: &[arrange::Piece]) -> Result<(), Error> {
        if self.is_minecraft() {
            minecraft::admits_pieces(self, pieces)?;
        }
        self.has_room(grid.rows(), grid.cols())
    }

    fn has_room(self, rows: usize, cols: usize) -> Result<(), Error> {
        let (side, cells) = match self {
            Self::Text | Self::Csv | Self::Tsv | Self::Json => return Ok(()),
            Self::Png | Self::Svg => (limits::PICTURE_SIDE, limits::CELLS_TO_OPTIMIZE),
            Self::Schem | Self::Litematic | Self::Structure | Self::Mcstructure => {
                minecraft::admits_blocks(self, 2 * rows * cols)?;
                (limits::TERRAIN_SIDE, limits::CELLS_TO_OPTIMIZE)
            }
        };
        if rows.max(cols) > side || rows * cols > cells {
            let limit = format!("{side} cells a side and {cells} in all");
            let fault = format!("{rows}×{cols} cells are over this format's limit of {limit}");
            return Err(Error::limit(fault, "write text, CSV or JSON"));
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
    /// Pieces, and the same.
    Arrange(&'a arrange::Answer, Option<&'a Terrain>),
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
        match self {
            Self::Farm(answer, terrain) => write(answer, format, terrain, &mut out),
            Self::Arrange(answer, terrain) => write(answer, format, terrain, &mut out),
            Self::Unmatch(answer) => write(answer, format, None, &mut out),
            Self::Paint(answer) => write(answer, format, None, &mut out),
        }
    }
}

/// Writes any job's answer, on the [terrain](super::Input::terrain) that its grid came from.
///
/// # Errors
/// Those of [`Output::write`].
pub fn write(
    answer: &dyn Answer,
    format: Format,
    terrain: Option<&Terrain>,
    out: &mut dyn Write,
) -> io::Result<()> {
    if format == Format::Json {
        return json::write_json(answer, None, terrain, out);
    }
    let out: &mut Sink = &mut BufWriter::with_capacity(1 << 16, out);
    let no_answer = || Error::new("there is no answer to write", "JSON holds the verdict");
    let grid = answer.grid().ok_or_else(|| io::Error::other(no_answer()))?;
    answer.admits(format, &grid).map_err(io::Error::other)?;
    match format {
        Format::Png => picture::write_png(&answer.scene(&grid), out)?,
        Format::Svg => picture::write_svg(&answer.scene(&grid), out)?,
        _ if format.is_minecraft() => minecraft::write(answer, &grid, terrain, format, out)?,
        Format::Text => match answer.lines() {
            Some(lines) => out.write_all(lines.as_bytes())?,
            None => write!(out, "{grid}")?,
        },
        _ => {
            let separator = if format == Format::Tsv { b'\t' } else { b',' };
            let mut table = csv::WriterBuilder::new().delimiter(separator).from_writer(out as _);
            answer.write_table(&grid, &mut table)?;
            table.flush()?;
        }
    }
    out.flush()
}
