//! What a picture shows, apart from where and how large.

use super::canvas::{Canvas, Pen, Rect, Type};
use crate::Grid;
use crate::formats::palette::{self, Color};

/// Below this many pixels a cell has no room for a letter.
pub(super) const LETTERED: usize = 16;

/// A titled grid, with a legend of how its cells look.
pub(in crate::formats) struct Scene {
    pub(super) title: String,
    /// Indices into `looks`.
    pub(super) cells: Grid<u16>,
    pub(super) looks: Vec<Look>,
    /// The legend's entries, in order.
    pub(super) legend: Vec<(Look, String)>,
    /// The rulers' numbers for the first row and the first column.
    pub(super) first: (isize, isize),
}

/// How one cell is drawn. Color is never all that tells two looks apart, where a letter fits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Look {
    pub fill: Color,
    pub disc: Option<Color>,
    pub letter: Option<char>,
    /// Whether it stands out as changed or built.
    pub framed: bool,
}

impl Look {
    pub fn plain(fill: Color) -> Self {
        Self { fill, disc: None, letter: None, framed: false }
    }

    pub fn lettered(fill: Color, letter: u8) -> Self {
        Self { letter: Some(letter.into()), ..Self::plain(fill) }
    }

    /// The one color that stands for it in a cell too small for more.
    pub fn background(self, side: usize) -> Color {
        match self.disc {
            _ if side >= LETTERED => self.fill,
            _ if self.framed => palette::TEXT,
            Some(disc) => disc,
            None => self.fill,
        }
    }

    /// Draws all but the background.
    pub fn decorate(self, canvas: &mut impl Canvas, cell: Rect) {
        let side = cell.width;
        if side < LETTERED {
            return;
        }
        if let Some(color) = self.disc {
            canvas.disc(cell.inset(side / 12), color);
        } else if self.framed {
            canvas.frame(cell.inset(side / 16), side / 12 + 1, palette::TEXT);
        }
        if let Some(letter) = self.letter {
            let size = match side {
                ..28 => Type::Small,
                28..40 => Type::Medium,
                _ => Type::Large,
            };
            let pen = Pen { size, bold: true, color: self.disc.unwrap_or(self.fill).text() };
            canvas.text(cell, letter.encode_utf8(&mut [0; 4]), pen);
        }
    }
}
