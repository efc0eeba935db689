//! Seeded inputs within the contests' limits, with kinds that defeat the usual wrong solutions.

use super::Problem;
use super::input::{ERRICH_CASES, ERRICH_ROWS, MITE_COLS, MITE_ROWS, OCHERK_SIDE};
use super::validate::within;
use crate::paint::{self, Centers};
use crate::{Cell, Error, Grid};
use fastrand::Rng;
use std::ops::RangeInclusive;

/// Pictures that are drawn in search of one with the wanted answer.
const TRIES: usize = 200;
/// The ordered pairs of diagonal classes. `skewed` has a board against each.
const CLASS_PAIRS: usize = 6;

/// The rows and columns of every grid, if they are given.
type Size = Option<(usize, usize)>;

impl Problem {
    /// The kinds of input that [`generate`](Self::generate) writes.
    pub fn kinds(&self) -> &'static [&'static str] {
        match self {
            Problem::Mite => &["random", "greedy-trap", "max", "open", "tiny"],
            Problem::Errich => &["random", "one-class", "skewed", "max", "many", "easy"],
            Problem::Ocherk(_) => &["yes", "no", "edge", "max", "tiny"],
        }
    }

    /// Writes a valid input. With no `kind`, successive seeds take each kind in turn.
    ///
    /// # Errors
    /// If the kind is unknown, or is `no` and the brushes can paint everything.
    pub fn generate(&self, seed: u64, kind: Option<&str>) -> Result<String, Error> {
        self.generate_sized(seed, kind, None)
    }

    /// The same, with grids of exactly these rows and columns if they are given. With no `kind`,
    /// those that cannot be made at that size are passed over.
    ///
    /// # Errors
    /// Also if the contest has no such grid, or the kind does not fit one.
    pub fn generate_sized(
        &self,
        seed: u64,
        kind: Option<&str>,
        size: Option<(usize, usize)>,
    ) -> Result<String, Error> {
        let (kinds, size) = (self.kinds(), size.map(|size| within(self, size)).transpose()?);
        match kind {
            Some(kind) if kinds.contains(&kind) => of_kind(self, seed, kind, size),
            Some(kind) => {
                let fault =
                    format!("`{}` is not a kind of input for this problem", kind.escape_debug());
                Err(Error::new(fault, format!("use one of {}", kinds.join(", "))))
            }
            None => {
                let turns = kinds.iter().cycle().skip((seed % kinds.len() as u64) as usize);
                let mut inputs = turns.map(|kind| of_kind(self, seed, kind, size).ok());
                Ok(inputs.find_map(|input| input).expect("`random` and `tiny` fit any size"))
            }
        }
    }
}

fn of_kind(problem: &Problem, seed: u64, kind: &str, size: Size) -> Result<String, Error> {
    let sides = match kind {
        "greedy-trap" => 5..=usize::MAX,
        "one-class" => 8..=usize::MAX,
        "skewed" => 3..=ERRICH_ROWS / CLASS_PAIRS,
        _ => 1..=usize::MAX,
    };
    if let Some((rows, cols)) = size.filter(|&(rows, cols)| !sides.contains(&rows.min(cols))) {
        let (least, most) = sides.into_inner();
        let limit =
            if rows > most { format!("at most {most}") } else { format!("at least {least}") };
        let fault = format!("`{kind}` needs sides of {limit}, not {rows}×{cols}");
        return Err(Error::new(fault, "use another ‹size› or ‹kind›"));
    }
    let rng = &mut Rng::with_seed(seed);
    let with_size = |grid: Grid| format!("{} {}\n{grid}", grid.rows(), grid.cols());
    Ok(match problem {
        Problem::Mite => with_size(plot(kind, size, rng)),
        Problem::Errich => {
            let boards = boards(kind, size.map(|(side, _)| side), rng);
            let cases: String = boards.iter().map(|b| format!("{}\n{b}", b.rows())).collect();
            format!("{}\n{cases}", boards.len())
        }
        Problem::Ocherk(rules) => with_size(picture(kind, size, rules, rng)?),
    })
}

/// Draws in 32 bits, so that a seed gives the same input on every machine.
fn pick(rng: &mut Rng, range: RangeInclusive<usize>) -> usize {
    rng.u32(*range.start() as u32..=*range.end() as u32) as usize
}

fn chance(rng: &mut Rng, percent: usize) -> bool {
    pick(rng, 1..=100) <= percent
}

fn plot(kind: &str, size: Size, rng: &mut Rng) -> Grid {
    let (rows, cols, rocks) = match kind {
        "random" => (pick(rng, 1..=MITE_ROWS), pick(rng, 1..=MITE_COLS), pick(rng, 5..=50)),
        "open" => (pick(rng, 10..=MITE_ROWS), pick(rng, 4..=MITE_COLS), 0),
        "tiny" => (pick(rng, 1..=3), pick(rng, 1..=3), 30),
        _ => (MITE_ROWS, MITE_COLS, pick(rng, 2..=15)),
    };
    let (rows, cols) = size.unwrap_or((rows, cols));
    let mut plot = Grid::from_fn(rows, cols, |_| if chance(rng, rocks) { b'#' } else { b'.' });
    if kind == "greedy-trap" {
        // A walled plus with arms of two. Its center serves the most, yet is in no best layout.
        let center = Cell { row: pick(rng, 2..=rows - 3), col: pick(rng, 2..=cols - 3) };
        for cell in plot.cells() {
            let (down, right) = (cell.row.abs_diff(center.row), cell.col.abs_diff(center.col));
            if down + right <= 3 {
                plot[cell] = if down * right == 0 && down + right <= 2 { b'.' } else { b'#' };
            }
        }
    }
    plot
}

fn boards(kind: &str, side: Option<usize>, rng: &mut Rng) -> Vec<Grid> {
    let count = match kind {
        "max" => 1,
        "many" => ERRICH_CASES,
        _ => pick(rng, CLASS_PAIRS..=12),
    };
    let count = count.min(ERRICH_ROWS / side.unwrap_or(1));
    let largest = ERRICH_ROWS / count;
    let board = |index: usize| {
        let least = match kind {
            "random" | "easy" => 1,
            "one-class" | "skewed" => 9,
            _ => largest,
        };
        let side = side.unwrap_or_else(|| pick(rng, least..=largest));
        let (holes, xs) = (pick(rng, 0..=30), pick(rng, 20..=80));
        let mut board = Grid::from_fn(side, side, |Cell { row, col }| match kind {
            // Any fixed pair of classes meets a board on which it changes two thirds.
            "skewed" if (row + col + index).is_multiple_of(3) => b'X',
            "skewed" if (row + col + index) % 3 == 1 + index / 3 % 2 => b'O',
            _ if chance(rng, holes) => b'.',
            _ if kind == "easy" || chance(rng, xs) => b'X',
            _ => b'O',
        });
        if kind == "one-class" {
            // Whichever class is flipped, one `XXO` becomes a match, and one `OOO` needs a change.
            (0..3).for_each(|row| board.row_mut(row)[..8].copy_from_slice(b"XXO.OOO."));
        }
        if board.values().iter().all(|&symbol| symbol == b'.') {
            board.row_mut(0)[0] = b'X';
        }
        board
    };
    (0..count).map(board).collect()
}

fn picture(kind: &str, size: Size, rules: &paint::Rules, rng: &mut Rng) -> Result<Grid, Error> {
    let is_possible = |picture: &Grid, centers| {
        paint::Problem::new(picture, rules.clone()).map(|problem| problem.is_possible(centers))
    };
    let reach = rules.brushes.iter().map(|brush| brush.radius()).max().unwrap_or(0);
    let sides = (4 * reach + 4).min(OCHERK_SIDE)..=(8 * reach + 40).min(OCHERK_SIDE);
    let wants_no = kind == "no" || kind == "max" && rng.bool();
    for tries_left in (0..TRIES).rev() {
        let (rows, cols) = size.unwrap_or_else(|| match kind {
            "max" => (OCHERK_SIDE, OCHERK_SIDE),
            "tiny" => (pick(rng, 1..=4), pick(rng, 1..=4)),
            _ => (pick(rng, sides.clone()), pick(rng, sides.clone())),
        });
        if kind == "tiny" {
            return Ok(Grid::from_fn(rows, cols, |_| if rng.bool() { b'*' } else { b'.' }));
        }
        let mut picture = painted(rows, cols, rules, kind == "edge", rng);
        if wants_no {
            // One cell away from a picture that can be painted.
            let cell = Cell { row: pick(rng, 0..=rows - 1), col: pick(rng, 0..=cols - 1) };
            picture[cell] = if picture[cell] == b'*' { b'.' } else { b'*' };
        }
        // With centers inside, the edge matters where a center off the sheet would have helped.
        let is_wanted = match kind {
            "edge" => !is_possible(&picture, Centers::Inside)?,
            _ => is_possible(&picture, rules.centers)? != wants_no,
        };
        if is_wanted || tries_left == 0 && kind != "no" && (kind != "edge" || size.is_none()) {
            return Ok(picture);
        }
    }
    let fault = "these brushes could paint every picture that was tried";
    Err(Error::new(fault, "use other brushes, or another kind or size"))
}

/// Random strokes over about half of a picture. `overhang` adds some centered just off its edge.
fn painted(rows: usize, cols: usize, rules: &paint::Rules, overhang: bool, rng: &mut Rng) -> Grid {
    let mut picture = Grid::filled(rows, cols, b'.');
    let mut paint_left = rows * cols * pick(rng, 20..=90) / 100;
    while paint_left > 0 && !rules.brushes.is_empty() {
        let brush = &rules.brushes[pick(rng, 0..=rules.brushes.len() - 1)];
        let center = Cell { row: pick(rng, 0..=rows - 1), col: pick(rng, 0..=cols - 1) };
        let (row, col) = (center.row as isize, center.col as isize);
        let (up, left) = match pick(rng, 0..=15) {
            0 if overhang => (row + 1, 0),
            1 if overhang => (row - rows as isize, 0),
            2 if overhang => (0, col + 1),
            3 if overhang => (0, col - cols as isize),
            _ => (0, 0),
        };
        for &(down, right) in brush.offsets() {
            if let Some(cell) = picture.step(center, down - up, right - left) {
                picture[cell] = b'*';
            }
        }
        paint_left = paint_left.saturating_sub(brush.offsets().len());
    }
    picture
}
