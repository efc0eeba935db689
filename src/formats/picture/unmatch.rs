//! The scene of a board: each token is a disc, on a dark cell if it changed.

use super::scene::{Look, Scene, title};
use crate::Grid;
use crate::formats::palette::{self, BLOCKED, NEUTRAL, PAPER, TEXT};
use crate::unmatch::Answer;

pub(in crate::formats) fn scene(answer: &Answer, board: &Grid) -> Scene {
    let mut is_used = [false; 256];
    board.values().iter().for_each(|&symbol| is_used[usize::from(symbol)] = true);
    let tokens: Vec<u8> =
        (0..=u8::MAX).filter(|&s| is_used[usize::from(s)] && s.is_ascii_alphanumeric()).collect();
    let discs = || {
        tokens.iter().zip(palette::tokens(&tokens)).map(|(&token, color)| {
            let look = Look { disc: Some(color), ..Look::lettered(NEUTRAL, token) };
            (look, char::from(token).to_string())
        })
    };
    let changed = discs().map(|(look, token)| {
        (Look { fill: TEXT, stands_out: true, ..look }, format!("changed to {token}"))
    });
    let others = [(PAPER, "hole"), (BLOCKED, "blocker")]
        .map(|(fill, label)| (Look::plain(fill), label.to_owned()));
    let looks = discs().chain(changed).chain(others).collect();

    let kinds = tokens.len() as u16;
    let mut cells = board.map(|symbol| match tokens.binary_search(symbol) {
        Ok(index) => index as u16,
        Err(_) => 2 * kinds + u16::from(*symbol == b'#'),
    });
    answer.changes.iter().for_each(|&cell| cells[cell] += kinds);
    let mut title = title(&answer.report, "change", (cells.rows(), cells.cols()));
    if let Some(swap) = answer.swap {
        let [first, second] = swap.map(|cell| format!("R{}C{}", cell.row + 1, cell.col + 1));
        title += &format!("; swap {first} with {second}");
    }
    Scene::new(title, cells, looks)
}
