//! The scene of a board, or of several side by side: each token is a disc, on a dark cell if it changed.

use super::scene::{Look, Scene, title};
use crate::formats::palette::{self, BLOCKED, NEUTRAL, PAPER, TEXT};
use crate::unmatch::{Answer, Deal};
use crate::words::counted;
use crate::{Cell, Grid};

/// Marks the symbol of a changed token.
const CHANGED: u8 = 0x80;
const GAP: u8 = b' ';

pub(in crate::formats) fn scene(answer: &Answer, board: &Grid) -> Scene {
    let mut title = title(&answer.report, "change", (board.rows(), board.cols()));
    if let Some(swap) = answer.swap {
        let [first, second] = swap.map(|cell| format!("R{}C{}", cell.row + 1, cell.col + 1));
        title += &format!("; swap {first} with {second}");
    }
    of_boards(title, std::slice::from_ref(answer), board)
}

pub(in crate::formats) fn of_deal(deal: &Deal, first: &Grid) -> Scene {
    let boards = counted(deal.boards.len(), "board");
    of_boards(format!("{boards} of {}x{}", first.rows(), first.cols()), &deal.boards, first)
}

/// How many boards like this one go side by side on a sheet that is about square, and its size.
pub(crate) fn sheet(count: usize, like: &Grid) -> (usize, (usize, usize)) {
    let (height, width) = (like.rows() + 1, like.cols() + 1);
    let across = (count * height / width).isqrt().clamp(1, count);
    (across, (count.div_ceil(across) * height - 1, across * width - 1))
}

/// There is at least one answer, and each has a board `like` this one.
fn of_boards(title: String, answers: &[Answer], like: &Grid) -> Scene {
    let (across, (rows, cols)) = sheet(answers.len(), like);
    let (mut cells, mut is_used) = (Grid::filled(rows, cols, GAP), [false; 128]);
    for (index, answer) in answers.iter().enumerate() {
        let (top, left) = (index / across * (like.rows() + 1), index % across * (like.cols() + 1));
        let on_sheet = |cell: Cell| Cell { row: top + cell.row, col: left + cell.col };
        for (cell, &symbol) in like.cells().zip(answer.grid.iter().flat_map(Grid::values)) {
            (cells[on_sheet(cell)], is_used[usize::from(symbol)]) = (symbol, true);
        }
        answer.changes.iter().for_each(|&cell| cells[on_sheet(cell)] |= CHANGED);
    }
    let blockers = &answers[0].blockers;
    let is_token = |symbol: &u8| symbol.is_ascii_alphanumeric() && !blockers.contains(symbol);
    let tokens: Vec<u8> =
        (0..128).filter(|&symbol| is_used[usize::from(symbol)]).filter(is_token).collect();
    let discs = || {
        tokens.iter().zip(palette::tokens(&tokens)).map(|(&token, color)| {
            let look = Look { disc: Some(color), ..Look::lettered(NEUTRAL, token) };
            (token, look, char::from(token).to_string())
        })
    };
    let changed = discs().map(|(token, look, name)| {
        (
            token | CHANGED,
            Look { fill: TEXT, stands_out: true, ..look },
            format!("changed to {name}"),
        )
    });
    let own = blockers.iter().map(|&symbol| {
        (symbol, Look::lettered(BLOCKED, symbol), format!("blocker {}", char::from(symbol)))
    });
    let others = [(b'.', PAPER, "hole"), (b'#', BLOCKED, "blocker"), (GAP, TEXT, "between boards")]
        .map(|(symbol, fill, label)| (symbol, Look::plain(fill), label.to_owned()));
    Scene::of_symbols(
        title,
        &cells,
        &discs().chain(changed).chain(own).chain(others).collect::<Vec<_>>(),
    )
}
