//! For two kinds of token: no three in a row, by changing at most a third of them, in linear time.
//!
//! Class each cell by (row + column) mod 3. Three cells in a row or column span all classes, and
//! so do those of a 2×2 square. So ban one kind from one class, and the other from another. The
//! six ways to do so change each token twice between them, so the cheapest changes at most a third.

use super::{FILL, is_token};
use crate::Grid;
use crate::grid::BitGrid;

/// Bits 0, 3, 6, ….
const EVERY_THIRD: u64 = 0x9249_2492_4924_9249;

/// Changes at most a third of the given tokens, and fills the `?` cells, so that no three in a row
/// or column are equal.
pub(super) fn unmatched(mut board: Grid, kinds: [u8; 2]) -> Grid {
    let [a, b] = kinds;
    let mut tokens = kinds.map(|kind| BitGrid::marking(&board, kind));
    let classes = cheapest_classes(&tokens);
    for cell in BitGrid::marking(&board, FILL).cells() {
        board[cell] = a;
        tokens[(cell.row + cell.col) % 2].set(cell, true);
    }
    ban(&mut tokens, classes);
    for row in 0..board.rows() {
        let text = board.row_mut(row);
        text.iter_mut().filter(|symbol| is_token(**symbol)).for_each(|symbol| *symbol = a);
        tokens[1].unpack_row(row, text, a, b);
    }
    board
}

/// The method itself, on the cells of each kind.
pub(crate) fn break_lines(tokens: &mut [BitGrid; 2]) {
    ban(tokens, cheapest_classes(tokens));
}

/// The class to ban each kind from.
fn cheapest_classes([first, second]: &[BitGrid; 2]) -> (usize, usize) {
    let (firsts, seconds) = (class_counts(first), class_counts(second));
    let pairs = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)].into_iter();
    pairs.min_by_key(|&(i, j)| firsts[i] + seconds[j]).expect("there are six")
}

fn ban([first, second]: &mut [BitGrid; 2], (i, j): (usize, usize)) {
    for row in 0..first.rows() {
        let (bans_first, bans_second) = (class_masks(row, i), class_masks(row, j));
        let triples = first.row_mut(row).chunks_mut(3).zip(second.row_mut(row).chunks_mut(3));
        for (firsts, seconds) in triples {
            for (word, (first, second)) in firsts.iter_mut().zip(seconds).enumerate() {
                let flips = *first & bans_first[word] | *second & bans_second[word];
                (*first, *second) = (*first ^ flips, *second ^ flips);
            }
        }
    }
}

/// The cells of a class in three words of a row, after which they repeat, since 64 is 1 mod 3.
fn class_masks(row: usize, class: usize) -> [u64; 3] {
    [0, 1, 2].map(|word| EVERY_THIRD << ((class + 2 * (row + word)) % 3))
}

fn class_counts(cells: &BitGrid) -> [usize; 3] {
    let mut counts = [0; 3];
    for row in 0..cells.rows() {
        for (class, count) in counts.iter_mut().enumerate() {
            // The three masks share no bit, so one count serves three words.
            let masks = class_masks(row, class);
            let ones = |words: &[u64]| {
                let merged = words.iter().zip(masks).fold(0, |all, (word, mask)| all | word & mask);
                merged.count_ones() as usize
            };
            let (triples, tail) = cells.row(row).as_chunks::<3>();
            *count += triples.iter().map(|triple| ones(triple)).sum::<usize>() + ones(tail);
        }
    }
    counts
}
