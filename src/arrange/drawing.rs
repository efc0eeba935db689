//! The drawings and shapes of a rules file.

use crate::grid::{MARKS, parse_steps};
use crate::{Error, ErrorKind, Shape, limits};
use serde::Deserialize;

/// Rows down, and columns right.
pub(super) type Offset = (isize, isize);

pub(super) type ShapeNamed<'a> = &'a dyn Fn(&str) -> Result<Shape, Error>;

pub(super) const SIDES: [Offset; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const CORNERS: [Offset; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// Which cells are near a cell.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// Fixed offsets, whatever lies between. Row by row, and without (0, 0).
    Offsets(Vec<Offset>),
    /// Straight lines in these directions, up to the edge or a `#`.
    Lines(Vec<Offset>),
    /// The cells within this number of steps up, down, left or right, around any `#`.
    Steps(usize),
}

impl Reach {
    pub fn is_symmetric(&self) -> bool {
        let Self::Offsets(offsets) = self else { return true };
        offsets.iter().all(|&(down, right)| offsets.binary_search(&(-down, -right)).is_ok())
    }

    /// The most rows or columns that it spans from a cell, given the length of the longest line.
    pub fn radius(&self, longest_line: usize) -> usize {
        match self {
            Self::Offsets(offsets) => radius(offsets.iter().copied()),
            Self::Lines(_) => longest_line,
            Self::Steps(steps) => *steps,
        }
    }

    /// The most cells that it holds.
    pub fn size(&self, longest_line: usize) -> usize {
        match self {
            Self::Offsets(offsets) => offsets.len(),
            Self::Lines(directions) => directions.len() / 2 * longest_line,
            Self::Steps(steps) => 2 * steps * (steps + 1),
        }
    }
}

pub(super) fn radius(offsets: impl Iterator<Item = Offset>) -> usize {
    offsets.map(|(down, right)| down.unsigned_abs().max(right.unsigned_abs())).max().unwrap_or(0)
}

/// One string, or a list of rows.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a drawing is one string, or a list of rows in quotes")]
pub(super) enum Drawing {
    Text(String),
    Rows(Vec<String>),
}

impl Drawing {
    /// Every cell with its symbol, from the upper left corner.
    fn cells(&self) -> Result<Vec<(Offset, u8)>, Error> {
        let rows: Vec<&str> = match self {
            Self::Text(text) if !text.trim().contains('\n') => text.split_whitespace().collect(),
            Self::Text(text) => text.lines().map(str::trim).filter(|row| !row.is_empty()).collect(),
            Self::Rows(rows) => rows.iter().map(String::as_str).collect(),
        };
        if let Some(odd) = rows.iter().flat_map(|row| row.chars()).find(|c| !c.is_ascii_graphic()) {
            let fault = format!("a drawing cannot hold `{}`", odd.escape_debug());
            return Err(Error::new(fault, "write one ASCII symbol for each cell, with no spaces"));
        }
        let most_side = limits::DRAWING_SIDE;
        if rows.iter().map(|row| row.len()).fold(rows.len(), usize::max) > most_side {
            let fault = format!("the drawing is over the limit of {most_side} cells a side");
            return Err(Error::limit(fault, "draw a smaller one"));
        }
        let row = |(row, down): (&&str, isize)| -> Vec<_> {
            row.bytes().zip(0..).map(|(symbol, right)| ((down, right), symbol)).collect()
        };
        Ok(rows.iter().zip(0..).flat_map(row).collect())
    }

    /// The cells that are drawn with `#`, from the middle of the drawing.
    fn marks(&self) -> Result<Vec<Offset>, Error> {
        const REMEDY: &str = "draw its cells with `#`, and the others with `.`";
        let cells = self.cells()?;
        let is_known = |symbol: &u8| MARKS.contains(symbol) || b".0".contains(symbol);
        if let Some(&(_, odd)) = cells.iter().find(|cell| !is_known(&cell.1)) {
            return Err(Error::new(format!("`{}` has no meaning in a shape", odd as char), REMEDY));
        }
        let last = cells.iter().fold((0, 0), |last, (at, _)| (at.0, last.1.max(at.1)));
        let marked = cells.iter().filter(|cell| MARKS.contains(&cell.1));
        let marks: Vec<_> = marked.map(|(at, _)| (at.0 - last.0 / 2, at.1 - last.1 / 2)).collect();
        if marks.is_empty() { Err(Error::new("the shape has no cells", REMEDY)) } else { Ok(marks) }
    }

    /// Each way that a piece of this shape may lie.
    pub fn footprints(&self, turn: bool, mirror: bool) -> Result<Vec<Vec<Offset>>, Error> {
        let marks = self.marks()?.into_iter().map(|at| (at, b'#')).collect();
        let offsets = |pose: Vec<(Offset, u8)>| pose.into_iter().map(|cell| cell.0).collect();
        Ok(poses(marks, turn, mirror).into_iter().map(offsets).collect())
    }

    /// Each way that this pattern may lie.
    pub fn patterns(&self, turn: bool, mirror: bool) -> Result<Vec<Vec<(Offset, u8)>>, Error> {
        let mut cells = self.cells()?;
        cells.retain(|cell| cell.1 != b'?');
        if cells.is_empty() {
            return Err(Error::new("the pattern has no cells", "draw a symbol other than `?`"));
        }
        Ok(poses(cells, turn, mirror))
    }

    /// The shape that this names or draws.
    pub fn reach(&self, shape_named: ShapeNamed) -> Result<Reach, Error> {
        let mut offsets = match self {
            Self::Text(text)
                if text.trim().contains(char::is_alphabetic) && !text.contains('\n') =>
            {
                let name = text.trim().to_ascii_lowercase();
                match (&*name, name.strip_prefix("steps:")) {
                    ("rook", _) => return Ok(Reach::Lines(SIDES.into())),
                    ("bishop", _) => return Ok(Reach::Lines(CORNERS.into())),
                    ("queen", _) => return Ok(Reach::Lines([SIDES, CORNERS].concat())),
                    (_, Some(count)) => return parse_steps(count).map(Reach::Steps),
                    _ => shape_named(text.trim()).map_err(with_lines)?.offsets().to_vec(),
                }
            }
            _ => self.marks().map_err(with_files)?,
        };
        offsets.retain(|&offset| offset != (0, 0));
        Ok(Reach::Offsets(offsets))
    }
}

/// Adds the shapes that only this job has to the remedy for an unknown name.
fn with_lines(error: Error) -> Error {
    error.with_remedy(|remedy| remedy.replacen("use plus,", "use rook, bishop, queen, plus,", 1))
}

/// Adds the way to a wider reach to the remedy for a drawing that is too large.
fn with_files(error: Error) -> Error {
    match error.kind() {
        ErrorKind::Limit => {
            error.with_remedy(|it| format!("{it}, or name a shape or a picture file"))
        }
        _ => error,
    }
}

/// The distinct ways that marks may lie, each row by row with its first at (0, 0).
fn poses(marks: Vec<(Offset, u8)>, turn: bool, mirror: bool) -> Vec<Vec<(Offset, u8)>> {
    let mut poses = Vec::new();
    for flip in [1, -1].into_iter().take(if mirror { 2 } else { 1 }) {
        let mut pose: Vec<_> =
            marks.iter().map(|&(at, mark)| ((at.0, flip * at.1), mark)).collect();
        for _ in 0..if turn { 4 } else { 1 } {
            pose.sort_unstable();
            let first = pose[0].0;
            pose.iter_mut().for_each(|(at, _)| *at = (at.0 - first.0, at.1 - first.1));
            if !poses.contains(&pose) {
                poses.push(pose.clone());
            }
            pose.iter_mut().for_each(|(at, _)| *at = (at.1, -at.0));
        }
    }
    poses
}
