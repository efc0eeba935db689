//! The scenes of a picture: with a mark at each stroke's center or on each unreachable cell, with its
//! repairs, or with its thinnest features.

use super::scene::{Look, Scene, title};
use crate::formats::palette::{self, BLOCKED, FAULT, INK, NEUTRAL, PAPER};
use crate::paint::{Answer, MARKS, Measurement, Repair, Stroke, by_rarity};
use crate::words::counted;
use crate::{Cell, Grid, Status};
use std::collections::BTreeMap;

/// Each symbol of a drawing, with its look and its label.
fn looks(answer: &Answer, drawing: &Grid) -> Vec<(u8, Look, String)> {
    let mut looks = vec![(b'*', Look::plain(INK), "ink".to_owned())];
    if answer.picture.colors.is_some() {
        let symbols = by_rarity(drawing);
        let look = |(&symbol, color)| {
            let own = answer.picture.palette.get(&char::from(symbol)).copied();
            (symbol, Look::plain(own.unwrap_or(color)), char::from(symbol).to_string())
        };
        looks = symbols.iter().zip(palette::tokens(&symbols)).rev().map(look).collect();
    }
    let others = [
        (b'.', Look::plain(PAPER), "blank"),
        (b'?', Look::lettered(NEUTRAL, b'?'), "either"),
        (Answer::UNREACHABLE, Look::lettered(FAULT, Answer::UNREACHABLE), "unreachable"),
        (b' ', Look::plain(BLOCKED), "off the picture"),
    ];
    looks.extend(others.map(|(symbol, look, label)| (symbol, look, label.to_owned())));
    looks
}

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

    let mut sheet = Grid::filled((bottom - top) as usize, (right - left) as usize, b' ');
    for cell in drawing.cells() {
        sheet[on_sheet(cell.row as isize, cell.col as isize)] = drawing[cell];
    }
    let title = match (answer.report.objective, answer.unreachable().count()) {
        (Some(_), _) => title(&answer.report, "stroke", (drawing.rows(), drawing.cols())),
        (None, count @ 1..) => format!("No stroke reaches {}", counted(count, "cell")),
        _ if answer.report.status == Status::Feasible => "It can be painted".to_owned(),
        _ => "No answer yet".to_owned(),
    };
    let mut scene = Scene::of_symbols(title, &sheet, &looks(answer, drawing));
    scene.first = (top + 1, left + 1);
    mark_centers(&mut scene, answer, |stroke| on_sheet(stroke.row, stroke.col));
    scene
}

/// Gives each set of brushes that share a center a mark, with a look for each background.
fn mark_centers(scene: &mut Scene, answer: &Answer, on_sheet: impl Fn(Stroke) -> Cell) {
    let mut marks: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
    let mut strokes = answer.strokes.clone();
    strokes.sort();
    for center in strokes.chunk_by(|a, b| (a.row, a.col) == (b.row, b.col)) {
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

pub(in crate::formats) fn of_repair(answer: &Repair, picture: &Grid) -> Scene {
    let mut drawing = picture.clone();
    answer
        .flips
        .iter()
        .for_each(|&cell| drawing[cell] = if picture[cell] == b'*' { b'+' } else { b'-' });
    let looks = [
        (b'*', Look::plain(INK), "ink"),
        (b'.', Look::plain(PAPER), "blank"),
        (b'?', Look::lettered(NEUTRAL, b'?'), "either"),
        (b'+', Look::lettered(palette::kind(0), b'+'), "flipped to ink"),
        (b'-', Look::lettered(FAULT, b'-'), "flipped to blank"),
    ];
    Scene::of_symbols(
        title(&answer.report, "flip", (picture.rows(), picture.cols())),
        &drawing,
        &looks,
    )
}

pub(in crate::formats) fn of_measurement(answer: &Measurement, drawing: &Grid) -> Scene {
    let sizes: Vec<_> = answer.tones().map(|(tone, own)| format!("{tone} {}", own.size)).collect();
    let title = match sizes.is_empty() {
        true => "No answer yet".to_owned(),
        false => format!("Least feature size: {}", sizes.join(", ")),
    };
    let looks = [
        (b'*', Look::plain(INK), "ink"),
        (b'.', Look::plain(PAPER), "blank"),
        (MARKS[0], Look::lettered(FAULT, MARKS[0]), "thinnest ink"),
        (MARKS[1], Look::lettered(palette::kind(0), MARKS[1]), "thinnest blank"),
    ];
    Scene::of_symbols(title, drawing, &looks)
}
