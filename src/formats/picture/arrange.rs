//! The scene of an arrangement.

use super::scene::{Look, Scene, title};
use crate::Grid;
use crate::arrange::Answer;
use crate::formats::palette::{self, BLOCKED, INK, NEUTRAL, POND};

pub(in crate::formats) fn scene(answer: &Answer, shown: &Grid) -> Scene {
    let (pieces, tallies) = (answer.rules().pieces(), answer.tallies());
    let (mut looks, mut legend) = (Vec::new(), Vec::new());
    for (kind, (piece, tally)) in pieces.iter().zip(&tallies).enumerate() {
        let new = Look::lettered(palette::kind(kind), piece.symbol);
        let built = Look { stands_out: true, ..new };
        for (look, state, count) in
            [(new, "", tally.count - tally.built), (built, ", built", tally.built)]
        {
            looks.push((look, String::new()));
            legend.extend((count > 0).then(|| (look, format!("{}{state} ({count})", piece.name))));
        }
    }
    let of_pieces = looks.len();
    looks.extend((0..128).map(ground));
    let mut cells = shown.map(|&symbol| of_pieces as u16 + u16::from(symbol));
    for placed in answer.pieces() {
        let look = 2 * placed.kind as u16 + u16::from(placed.built);
        placed.cells.into_iter().for_each(|cell| cells[cell] = look);
    }
    let unit = if answer.rules().counts_pieces() { "piece" } else { "point" };
    let mut scene =
        Scene::new(title(&answer.report, unit, (shown.rows(), shown.cols())), cells, looks);
    // The legend counts whole pieces, not their cells.
    scene.legend.splice(..legend.len(), legend);
    scene.parts = answer.tints.clone();
    scene.locate(answer.origin());
    scene
}

fn ground(symbol: u8) -> (Look, String) {
    let (look, label) = match symbol {
        b'.' => (Look::plain(NEUTRAL), "open"),
        b'#' => (Look::plain(BLOCKED), "blocked"),
        b'~' => (Look::lettered(POND, symbol), "water"),
        b'@' => (Look::lettered(INK, symbol), "home"),
        b'=' => (Look::lettered(INK, symbol), "path"),
        _ => (Look::lettered(INK, symbol), "given"),
    };
    (look, label.to_owned())
}
