//! Several match-3 boards in one file.

use super::{Expected, ReadOptions, clean::decode, read};
use crate::{Error, Grid};

/// Reads boards of the size of `like`, with an empty row between any two. An error counts lines
/// from its board's first.
pub(crate) fn read_boards(
    bytes: &[u8],
    name: Option<&str>,
    like: &Grid,
    how: &ReadOptions,
) -> Result<Vec<Grid>, Error> {
    let text = decode(bytes).replace("\r\n", "\n");
    let is_gap = |line: &&str| line.chars().all(|c| c.is_whitespace() || ",;\"`".contains(c));
    let lines: Vec<&str> = text.split(['\n', '\r']).collect();
    let blocks = lines.split(is_gap).filter(|block| !block.is_empty());
    let board = |block: &[&str]| {
        let board = read(block.join("\n").as_bytes(), None, &Expected::Board, how)?.grid;
        board.check_size("answer", like, "board").map(|()| board)
    };
    let name = name.unwrap_or("the answer");
    let numbered = |(number, block): (usize, _)| {
        board(block).map_err(|error| error.in_file(format!("{name}, board {number}")))
    };
    (1..).zip(blocks).map(numbered).collect()
}
