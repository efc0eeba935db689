//! A grid as plain text: rows, perhaps under a title or the size header of a contest.

use super::clean::{self, Body, is_line_end};
use super::{Expected, Input, Reader, row};
use crate::formats::{Alphabet, Scanner};
use crate::{Error, Grid, Place, limits};

/// How many rows vote on the grid's width.
const SAMPLE: usize = 9;

pub(super) fn read(body: Body, reader: &Reader) -> Result<Input, Error> {
    let (Reader { expected, alphabet, .. }, limit) = (reader, reader.options.max_cells);
    let mut scanner = Scanner::of(body);
    if !reader.is_board() {
        scanner.skip_title(alphabet);
    } else if has_title(scanner.rest()) {
        let fault = "this line looks like a title, but on a board every letter is a token";
        return Err(scanner.here(Error::new(fault, "remove it")));
    }
    if scanner.rest().is_empty() {
        return Err(Error::new("there is no grid in it", "write one line of symbols per row"));
    }
    let has_header = starts_with_header(scanner.rest(), alphabet);
    let size = has_header.then(|| header(&mut scanner, expected)).transpose()?;
    check_groups(&scanner, expected, alphabet)?;
    let grid = match size {
        Some(size) => scanner.grid(size, limit, alphabet)?,
        None => rows(&mut scanner, alphabet, limit)?,
    };
    Ok(Input::new(grid, scanner.finish()?))
}

/// Whether a board starts with several words, unlike the rows after them.
fn has_title(text: &str) -> bool {
    let head: Vec<&str> = clean::lines(text).take(2).collect();
    let [first, second] = head[..] else { return false };
    let words = || clean::words(first);
    words().nth(1).is_some()
        && words().any(|word| word.matches(char::is_lowercase).count() > 1)
        && (row::widths(first) != row::widths(second) || clean::words(second).nth(1).is_none())
}

/// Refuses spaces that probably mean something: empty cells in a drawing with no `.`, as in
/// `**  **`, or the ends of a board's numbers, as in `10 11`.
fn check_groups(scanner: &Scanner, expected: &Expected, alphabet: &Alphabet) -> Result<(), Error> {
    let text = scanner.rest();
    // On a single line, each group is a row.
    if !text.contains(' ') || clean::lines(text).nth(1).is_none() {
        return Ok(());
    }
    let is_board = *expected == Expected::Board;
    let has_empty = text.contains(|c| c == row::ELLIPSIS || alphabet.symbol(c) == Some(b'.'));
    if has_empty && !is_board {
        return Ok(());
    }
    for line in clean::lines(text).filter(|line| line.contains(' ')) {
        let mut groups = clean::words(line).filter(|word| word.chars().nth(1).is_some());
        let is_row = clean::words(line).flat_map(str::chars).all(|c| alphabet.symbol(c).is_some());
        let error = match groups.clone().find(|word| is_board && is_size(word)) {
            Some(number) => Error::new(
                format!("{} may be one token or several", clean::quote(number)),
                alphabet.or_name_it("use one letter or digit per token"),
            ),
            None if is_row && !has_empty && groups.next().is_some() => {
                Error::new("this row has a gap", alphabet.or_name_it(row::NO_SPACES))
            }
            None => continue,
        };
        return Err(scanner.ahead(line.as_ptr().addr() - text.as_ptr().addr(), error));
    }
    Ok(())
}

fn is_size(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the first line is a size. Where digits are cells too, it must be unlike the rows.
fn starts_with_header(text: &str, alphabet: &Alphabet) -> bool {
    let head: Vec<&str> = clean::lines(text).take(SAMPLE).collect();
    let (first, last) = (head[0], head[head.len() - 1]);
    let sizes = clean::words(first).take_while(|word| is_size(word)).count();
    let is_spaced = |line: &str| clean::words(line).nth(1).is_some();
    if sizes == 0 || first.starts_with('0') && !is_spaced(first) {
        return false;
    }
    if !clean::words(first).take(sizes).flat_map(str::chars).all(|c| alphabet.symbol(c).is_some()) {
        // If the last row is digits too, the file is a grid of unknown symbols and has no header.
        return sizes == 2 || sizes == 1 && !clean::words(last).all(is_size);
    }
    if head.len() == 1 {
        let mut lengths = clean::words(first).map(str::len);
        let length = lengths.next();
        return lengths.any(|other| Some(other) != length);
    }
    if sizes > 2 || clean::words(first).count() > sizes {
        return false;
    }
    let has_digits = last.contains(|c: char| c.is_ascii_digit());
    let width = *row::widths(last).end();
    let gives_width = |line: &&str| clean::words(line).any(|word| word.parse() == Ok(width));
    if row::widths(first) == row::widths(last) {
        is_spaced(first) && (!is_spaced(last) || !has_digits && gives_width(&first))
    } else {
        !has_digits || is_spaced(first) && !is_spaced(last) || head[..2].iter().any(gives_width)
    }
}

/// Takes `ROWS COLS`, or for a board the side of a square, perhaps after a count of one case.
fn header(scanner: &mut Scanner, expected: &Expected) -> Result<(usize, usize), Error> {
    let on_first_line = clean::words(scanner.rest_of_line()).take_while(|w| is_size(w)).count();
    let words: Vec<&str> = clean::words(scanner.rest()).take(4).collect();
    let second = words.get(1).and_then(|word| word.parse::<usize>().ok());
    let counts_cases = *expected == Expected::Board
        && second.is_some_and(|side| match on_first_line {
            1 => words.get(2).is_some_and(|row| row.len() != words[1].len() || side == 1),
            _ => words[0] == "1" && words.len() == 4 && words[2].len() > 1,
        });
    if counts_cases && words[0] != "1" {
        let remedy = "keep one board, or solve them all with `gridwright contest solve errich`";
        return Err(scanner.here(Error::new(format!("it holds {} boards", words[0]), remedy)));
    }
    if *expected == Expected::Board {
        scanner.note("read as the board's size, not as tokens");
    }
    if counts_cases {
        scanner.number("the number of cases")?;
    }
    let rows = scanner.number("the number of rows")?;
    let is_square = counts_cases || on_first_line == 1;
    Ok((rows, if is_square { rows } else { scanner.number("the number of columns")? }))
}

/// Takes a row from each line, or from each word of a text that is one line.
fn rows(scanner: &mut Scanner, alphabet: &Alphabet, limit: usize) -> Result<Grid, Error> {
    let text = scanner.rest();
    let one_line = clean::lines(text).nth(1).is_none();
    let words_are_rows = one_line && clean::words(text).any(|word| word.chars().nth(1).is_some());
    let width = if words_are_rows {
        if clean::words(text).nth(1).is_some() {
            scanner.note("each group of cells is read as a row");
        }
        row::usual_width(clean::words(text).take(SAMPLE))
    } else {
        row::usual_width(clean::lines(text).take(SAMPLE))
    };
    let cols = width.ok_or_else(|| {
        let fault = "`…` may be two dots or three, and no row shows the width";
        scanner.here(Error::new(fault, "type the dots that it stands for"))
    })?;

    let mut symbols = Vec::with_capacity(text.len().min(limit));
    let indent = |gap: &str| gap.chars().rev().take_while(|&c| !is_line_end(c)).count();
    let first_indent = indent(scanner.gap());
    let (mut blank_line, mut indented) = (None, None);
    for row in 0.. {
        if scanner.rest().is_empty() {
            break;
        }
        limits::cells(row + 1, cols, limit).map_err(|error| scanner.here(error))?;
        if row > 0 && !words_are_rows {
            if !scanner.gap().contains(is_line_end) {
                let fault = format!("this row goes on past its {cols} cells");
                return Err(scanner.here(Error::new(fault, "put each row on a line of its own")));
            }
            if scanner.gap().matches('\n').count() > 1 {
                blank_line.get_or_insert_with(|| scanner.position().0);
            }
            if indent(scanner.gap()) != first_indent {
                indented.get_or_insert_with(|| scanner.position().0);
            }
        }
        symbols.extend_from_slice(scanner.row(cols, alphabet)?);
    }
    if let Some(line) = indented {
        if !symbols.iter().any(|&symbol| symbol == b'.' || symbol.is_ascii_alphanumeric()) {
            let error = Error::new("this row is indented unlike the one above", row::NO_SPACES);
            return Err(error.at(Place::Line(line)));
        }
        scanner.note_on(line, "uneven indentation is skipped");
    }
    if let Some(line) = blank_line {
        scanner.note_on(line - 1, "blank lines between rows are skipped");
    }
    Ok(Grid::from_values(symbols.len() / cols, cols, symbols).expect("the rows are equally long"))
}
