//! Looks at a grid that was read without a fault, for signs that it is not the one that was meant.

use super::labels::{FEWEST_LABELS, SAMPLE};
use super::{Input, Reader, clean};
use crate::{Error, Grid};

/// Refuses a grid that is almost surely misread, and adds a note where it may be.
pub(super) fn check(mut input: Input, reader: &Reader) -> Result<Input, Error> {
    let Reader { expected, options, .. } = reader;
    // Terrain has its own, more exact errors for missing soil.
    if expected.is_plot() && options.takes_symbols && input.terrain.is_none() {
        require_soil(&input, options.invert)?;
    }
    if reader.is_board() && !options.has_colors {
        input.notes.extend(labels(&input.grid));
        let is_told = options.has_zero_token || reader.alphabet.own.of_number(0.0).is_some();
        if options.takes_symbols && !is_told {
            input.notes.extend(zeros(&input.grid)?);
        }
    }
    Ok(input)
}

fn require_soil(input: &Input, is_inverted: bool) -> Result<(), Error> {
    let cells = input.grid.values();
    if !cells.iter().all(|symbol| b"#~_=@".contains(symbol)) {
        return Ok(());
    }
    let remedy = if input.stardew.is_some() {
        "choose a place that can be tilled"
    } else if is_inverted {
        "leave out ‹invert›"
    } else if cells.contains(&b'#') {
        "mark it with `.`, or set ‹invert› if `#`, `1` or dark stands for it"
    } else {
        "mark it with `.`, or say which symbol stands for it in ‹symbols›"
    };
    Err(Error::new("there is no soil in it", remedy))
}

/// Many level files write `0` for a hole. A board that has `.` spells its holes that way.
fn zeros(board: &Grid) -> Result<Option<String>, Error> {
    let cells = board.values();
    if !cells.contains(&b'0') || cells.contains(&b'.') {
        return Ok(None);
    }
    let remedy = "set ‹symbols = 0=.› if it is a hole, or list it in ‹tokens›";
    let has_other_digit = cells.iter().any(|cell| (b'1'..=b'9').contains(cell));
    if !has_other_digit && cells.iter().any(u8::is_ascii_alphabetic) {
        return Err(Error::new("`0` is the only digit among letters, so it may be a hole", remedy));
    }
    Ok(Some("`0` is read as a token; set ‹symbols = 0=.› if it is a hole".to_owned()))
}

/// Notes on a board's first row and column, if they look like labels. Any label is a token too, so
/// only the user can tell.
fn labels(board: &Grid) -> impl Iterator<Item = String> {
    let (rows, cols) = (board.rows(), board.cols());
    [("row", 1, cols, rows), ("column", cols, rows, cols)].into_iter().filter_map(
        move |(line, step, length, lines)| {
            let cells = board.values().iter().step_by(step).take(length.min(SAMPLE));
            let first: Vec<u8> = cells.copied().collect();
            let count = |token| board.values().iter().filter(|&&other| other == token).count();
            // The corner may belong to neither line.
            let is_labels = (0..2).any(|corner| {
                let labels = &first[corner..];
                let is_token = labels.iter().all(u8::is_ascii_alphanumeric);
                let counts_up = labels.windows(2).all(|pair| pair[0] + 1 == pair[1]);
                let is_alone = |&label: &u8| count(label) == 1;
                let are_labels = || match counts_up {
                    true => labels.len() > FEWEST_LABELS || labels.iter().any(is_alone),
                    false => lines > 2 && labels.iter().all(is_alone),
                };
                lines > 1 && is_token && labels.len() >= FEWEST_LABELS && are_labels()
            });
            let shown = clean::quote(&String::from_utf8_lossy(&first));
            let note =
                format!("the first {line} is read as tokens; remove it if {shown} are labels");
            is_labels.then_some(note)
        },
    )
}
