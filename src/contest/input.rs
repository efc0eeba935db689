//! The three input formats, read from a strict stream or from forgiving text.

use super::Problem;
use super::pages::Pages;
use super::strict::Strict;
use crate::formats::{self, Alphabet, Scanner};
use crate::grid::BitGrid;
use crate::{Error, Grid, limits, paint};
use std::io::{Read, Seek};

/// The contests' own limits.
pub(super) const MITE_ROWS: usize = 30;
pub(super) const MITE_COLS: usize = 8;
pub(super) const ERRICH_CASES: usize = 100;
pub(super) const ERRICH_ROWS: usize = 300;
pub(super) const OCHERK_SIDE: usize = 1000;

/// The most cases of any input. Each takes memory, however few cells it has.
const MOST_CASES: usize = 1 << 20;

/// One case: the cells of each of its problem's [`marks`]. All others are `.`.
#[derive(Clone, Debug)]
pub(super) struct Case(pub [BitGrid; 2]);

/// The symbols of a problem's input besides `.`. Where there is only one, it stands twice.
pub(super) fn marks(problem: &Problem) -> [u8; 2] {
    match problem {
        Problem::Mite => *b"##",
        Problem::Errich => *b"XO",
        Problem::Ocherk(_) => *b"**",
    }
}

impl Case {
    /// Draws the marks of a row on `text`, which is as long and all `.`.
    pub fn draw_row(&self, row: usize, marks: [u8; 2], text: &mut [u8]) {
        text.fill(b'.');
        for (cells, mark) in self.0.iter().zip(marks).filter(|(cells, _)| cells.rows() > 0) {
            cells.unpack_row(row, text, b'.', mark);
        }
    }

    pub fn to_grid(&self, problem: &Problem) -> Grid {
        let mut grid = Grid::filled(self.0[0].rows(), self.0[0].cols(), b'.');
        (0..grid.rows()).for_each(|row| self.draw_row(row, marks(problem), grid.row_mut(row)));
        grid
    }

    /// Whether this is a picture that can be painted with such centers, for each of `centers`
    /// in turn: the first that will do.
    pub fn first_possible(
        self,
        rules: &paint::Rules,
        centers: &[paint::Centers],
    ) -> Result<Option<paint::Centers>, Error> {
        let [ink, _] = self.0;
        let problem = paint::Problem::of_ink(ink, rules.clone())?;
        Ok(centers.iter().copied().find(|&centers| problem.is_possible(centers)))
    }
}

/// A number's letter in the statement, and what it stands for.
pub(super) type Name = (char, &'static str);

/// Where numbers and rows come from.
pub(super) trait Source {
    /// Takes a number, which the contest keeps from 1 to `most`, and the byte `after` it.
    fn number(&mut self, name: Name, most: usize, after: u8) -> Result<usize, Error>;
    /// Takes a row of `.` and the problem's marks.
    fn row(&mut self, cols: usize) -> Result<&[u8], Error>;
    /// Places an error at the header that was taken last.
    fn blame_header(&self, error: Error) -> Error;
}

/// The most rows and columns that the contest allows.
pub(super) fn largest(problem: &Problem) -> (usize, usize) {
    match problem {
        Problem::Mite => (MITE_ROWS, MITE_COLS),
        Problem::Errich => (ERRICH_ROWS, ERRICH_ROWS),
        Problem::Ocherk(_) => (OCHERK_SIDE, OCHERK_SIDE),
    }
}

pub(super) fn cases(
    problem: &Problem,
    (most_rows, most_cols): (usize, usize),
    source: &mut impl Source,
) -> Result<Vec<Case>, Error> {
    let mut cells_left = match problem {
        Problem::Mite => limits::CELLS_TO_OPTIMIZE,
        _ => limits::CELLS_TO_DECIDE,
    };
    let is_errich = *problem == Problem::Errich;
    let count = match is_errich {
        true => source.number(('t', "the number of cases"), ERRICH_CASES, b'\n')?,
        false => 1,
    };
    if !(1..=MOST_CASES).contains(&count) {
        let remedy = format!("give from 1 to {MOST_CASES}");
        return Err(source.blame_header(Error::new(format!("there are {count} cases"), remedy)));
    }
    let [first, second] = marks(problem);
    let mut read_case = |_| {
        let (rows, cols) = if is_errich {
            let side = source.number(('n', "the size of a board"), most_rows, b'\n')?;
            (side, side)
        } else {
            let rows = source.number(('n', "the number of rows"), most_rows, b' ')?;
            (rows, source.number(('m', "the number of columns"), most_cols, b'\n')?)
        };
        let cells = limits::cells(rows, cols, cells_left);
        let cells = cells.and_then(|cells| paint::check_size(rows, cols).map(|()| cells));
        cells_left -= cells.map_err(|error| source.blame_header(error))?;
        let mut firsts = BitGrid::new(rows, cols);
        let mut seconds = BitGrid::new(if is_errich { rows } else { 0 }, cols);
        for row in 0..rows {
            let text = source.row(cols)?;
            firsts.pack_row(row, text, [first], b'.');
            if is_errich {
                seconds.pack_row(row, text, [second], b'.');
            }
        }
        Ok(Case([firsts, seconds]))
    };
    (0..count).map(&mut read_case).collect()
}

struct Forgiving<'a> {
    scanner: Scanner<'a>,
    alphabet: Alphabet,
}

impl Source for Forgiving<'_> {
    fn number(&mut self, (_, what): Name, _: usize, _: u8) -> Result<usize, Error> {
        self.scanner.number(what)
    }

    fn row(&mut self, cols: usize) -> Result<&[u8], Error> {
        self.scanner.row(cols, &self.alphabet)
    }

    fn blame_header(&self, error: Error) -> Error {
        self.scanner.on_previous_word(error)
    }
}

/// The cases of an input however it was typed or saved, and notes on how it was taken.
pub(super) fn read_text(
    problem: &Problem,
    bytes: &[u8],
) -> Result<(Vec<Case>, Vec<String>), Error> {
    let alphabet = match problem {
        Problem::Mite => Alphabet::new(b".#", "use `.` for sand and `#` for rock"),
        Problem::Errich => {
            Alphabet::new(b".XO", "use `X` or `O` for a token and `.` for none").or_lower_case()
        }
        Problem::Ocherk(_) => Alphabet::new(b".*", "use `*` for red and `.` for white"),
    };
    let text = formats::decode(bytes);
    let mut scanner = Scanner::new(&text)?;
    scanner.skip_title(&alphabet);
    let mut source = Forgiving { scanner, alphabet };
    Ok((cases(problem, largest(problem), &mut source)?, source.scanner.finish()?))
}

/// Like [`read_text`], but a tidy input is never held in memory as text.
pub(super) fn read(
    problem: &Problem,
    mut input: impl Read + Seek,
) -> Result<(Vec<Case>, Vec<String>), Error> {
    let start = input.stream_position().map_err(unreadable)?;
    let mut strict = Strict::new(Pages::new(&mut input), problem);
    if let Ok(cases) = cases(problem, largest(problem), &mut strict)
        && strict.finish().is_ok()
    {
        return Ok((cases, Vec::new()));
    }
    let mut bytes = Vec::new();
    input.seek(std::io::SeekFrom::Start(start)).map_err(unreadable)?;
    input.read_to_end(&mut bytes).map_err(unreadable)?;
    read_text(problem, &bytes)
}

pub(super) fn unreadable(error: std::io::Error) -> Error {
    Error::new(format!("it cannot be read ({error})"), "give a readable file")
}
