//! What a picture shows, apart from where and how large.

use super::canvas::{Canvas, Pen, Rect, Type};
use crate::formats::palette::{self, Color};
use crate::words::counted;
use crate::{Grid, Report, Status};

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

impl Scene {
    /// A scene whose legend lists each of the labeled `looks` that is used, with its count.
    pub(super) fn new(title: String, cells: Grid<u16>, looks: Vec<(Look, String)>) -> Self {
        let mut counts = vec![0_usize; looks.len()];
        cells.values().iter().for_each(|&look| counts[usize::from(look)] += 1);
        let used = looks.iter().zip(counts).filter(|&(_, count)| count > 0);
        let legend =
            used.map(|((look, label), count)| (*look, format!("{label} ({count})"))).collect();
        let looks = looks.into_iter().map(|(look, _)| look).collect();
        Self { title, cells, looks, legend, first: (1, 1) }
    }
}

/// So many of a thing, and what is known of that number. It has no time, so pictures repeat.
pub(super) fn title(report: &Report, thing: &str, (rows, cols): (usize, usize)) -> String {
    let count = report.objective.unwrap_or(0);
    let known = match report.bound {
        _ if report.status == Status::Optimal => ": optimal".to_owned(),
        Some(bound) if bound > count => format!(": at most {bound} possible"),
        Some(bound) => format!(": at least {bound} needed"),
        None => String::new(),
    };
    format!("{} on {rows}x{cols}{known}", counted(count, thing))
}

/// How one cell is drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Look {
    pub fill: Color,
    pub disc: Option<Color>,
    pub letter: Option<char>,
    /// Marks a cell as changed or built, even where it is too small for a disc or a frame.
    pub stands_out: bool,
}

impl Look {
    pub fn plain(fill: Color) -> Self {
        Self { fill, disc: None, letter: None, stands_out: false }
    }

    pub fn lettered(fill: Color, letter: u8) -> Self {
        Self { letter: Some(letter.into()), ..Self::plain(fill) }
    }

    /// The one color that stands for it in a cell too small for more.
    pub fn background(self, side: usize) -> Color {
        match self.disc {
            _ if side >= LETTERED => self.fill,
            _ if self.stands_out => palette::TEXT,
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
        } else if self.stands_out {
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
