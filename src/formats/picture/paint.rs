//! The scene of a picture, with a mark at each stroke's center or on each unreachable cell.

use super::scene::{Look, Scene, title};
use crate::formats::palette::{self, BLOCKED, FAULT, INK, NEUTRAL, PAPER};
use crate::paint::{Answer, Stroke};
use crate::words::counted;
use crate::{Cell, Grid, Status};
use std::collections::BTreeMap;

/// The symbols of a drawing, in the order of their looks. The look after them is for the outside.
const SYMBOLS: [u8; 4] = [b'*', b'.', b'?', Answer::UNREACHABLE];

pub(in crate::formats) fn scene(answer: &Answer, drawing: &Grid) -> Scene {
    // The sheet grows to hold the centers that lie off the picture.
    let span = |length: usize, of: fn(&Stroke) -> isize| {
        let centers = answer.strokes.iter().map(of);
        centers.fold((0, length as isize), |(from, to), at| (from.min(at), to.max(at + 1)))
    };
    let (top, bottom) = span(drawing.rows(), |stroke| stroke.row);
    let (left, right) = span(drawing.cols(), |stroke| stroke.col);
    let on_sheet =
        |row: isize, col: isize| Cell { row: (row - top) as usize, col: (col - left) as usize };

    let mut cells =
        Grid::filled((bottom - top) as usize, (right - left) as usize, SYMBOLS.len() as u16);
    for cell in drawing.cells() {
        let look = SYMBOLS.iter().position(|&symbol| symbol == drawing[cell]).unwrap_or(0);
        cells[on_sheet(cell.row as isize, cell.col as isize)] = look as u16;
    }
    let looks = [
        (Look::plain(INK), "ink"),
        (Look::plain(PAPER), "blank"),
        (Look::lettered(NEUTRAL, b'?'), "either"),
        (Look::lettered(FAULT, Answer::UNREACHABLE), "unreachable"),
        (Look::plain(BLOCKED), "off the picture"),
    ];
    let title = match (answer.report.objective, answer.unreachable().count()) {
        (Some(_), _) => title(&answer.report, "stroke", (drawing.rows(), drawing.cols())),
        (None, count @ 1..) => format!("No stroke reaches {}", counted(count, "cell")),
        _ if answer.report.status == Status::Feasible => "It can be painted".to_owned(),
        _ => "No answer yet".to_owned(),
    };
    let mut scene =
        Scene::new(title, cells, looks.map(|(look, label)| (look, label.to_owned())).into());
    scene.first = (top + 1, left + 1);
    mark_centers(&mut scene, answer, |stroke| on_sheet(stroke.row, stroke.col));
    scene
}

/// Gives each set of brushes that share a center a mark, with a look for each background.
fn mark_centers(scene: &mut Scene, answer: &Answer, on_sheet: impl Fn(Stroke) -> Cell) {
    let mut marks: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
    for center in answer.strokes.chunk_by(|a, b| (a.row, a.col) == (b.row, b.col)) {
        let brushes: Vec<usize> = center.iter().map(|stroke| stroke.brush).collect();
        marks.entry((brushes.len(), brushes)).or_default().push(on_sheet(center[0]));
    }
    let (backgrounds, mut sets) = (scene.looks.clone(), answer.brushes.len()..);
    for (index, ((_, brushes), cells)) in marks.into_iter().enumerate() {
        let names: Vec<&str> = brushes.iter().map(|&brush| answer.brushes[brush].name()).collect();
        let letter = match names[..] {
            ["plus"] => b'+',
            ["cross"] => b'x',
            ["plus", "cross"] | ["cross", "plus"] => b'*',
            _ => b'A' + (index % 26) as u8,
        };
        // A brush has the color of its place in the rules. Sets of them take the colors after those.
        let color = palette::kind(match brushes[..] {
            [brush] => brush,
            _ => sets.next().unwrap_or_default(),
        });
        let mark = |fill| Look { disc: Some(color), ..Look::lettered(fill, letter) };
        let first_look = scene.looks.len().min(usize::from(u16::MAX) - backgrounds.len()) as u16;
        scene.looks.extend(backgrounds.iter().map(|look| mark(look.fill)));
        scene.legend.push((mark(INK), format!("{} ({})", names.join(" and "), cells.len())));
        cells.into_iter().for_each(|cell| scene.cells[cell] += first_look);
    }
}
