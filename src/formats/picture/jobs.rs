//! The scene of each job's answer.

use super::scene::{Look, Scene};
use crate::formats::palette::{self, BLOCKED, CROP, FAULT, INK, NEUTRAL, PAPER, POND, SOIL};
use crate::run::counted;
use crate::{Cell, Grid, Report, Status, farm, paint, unmatch};

/// So many of a thing, and what is known of that number. It has no time, so pictures repeat.
fn title(report: &Report, thing: &str, (rows, cols): (usize, usize)) -> String {
    let count = report.objective.unwrap_or(0);
    let known = match report.bound {
        _ if report.status == Status::Optimal => ": optimal".to_owned(),
        Some(bound) if bound > count => format!(": at most {bound} possible"),
        Some(bound) => format!(": at least {bound} needed"),
        None => String::new(),
    };
    format!("{} on {rows}x{cols}{known}", counted(count, thing))
}

/// A scene whose legend lists each look that is used, with its number of cells.
fn with_legend(title: String, cells: Grid<u16>, looks: Vec<(Look, String)>) -> Scene {
    let mut counts = vec![0_usize; looks.len()];
    cells.values().iter().for_each(|&look| counts[usize::from(look)] += 1);
    let used =
        looks.iter().zip(counts).filter(|((_, label), count)| *count > 0 && !label.is_empty());
    let legend = used.map(|((look, label), count)| (*look, format!("{label} ({count})"))).collect();
    let looks = looks.into_iter().map(|(look, _)| look).collect();
    Scene { title, cells, looks, legend, first: (1, 1) }
}

pub(in crate::formats) fn farm(answer: &farm::Answer) -> Scene {
    let mut looks = vec![(Look::plain(CROP), "crop".to_owned())];
    for (index, kind) in answer.kinds.iter().enumerate() {
        let new = Look::lettered(palette::kind(index), kind.symbol());
        looks.push((new, kind.name().to_owned()));
        looks.push((Look { framed: true, ..new }, format!("{}, built", kind.name())));
    }
    let first_ground = looks.len();
    let ground = [
        (Look::plain(SOIL), "bare soil"),
        (Look::lettered(POND, b'~'), "natural water"),
        (Look::plain(NEUTRAL), "no soil"),
        (Look::plain(BLOCKED), "blocked"),
    ];
    looks.extend(ground.map(|(look, label)| (look, label.to_owned())));

    let mut cells = answer.grid.map(|symbol| {
        (first_ground + b"~_#".iter().position(|other| other == symbol).map_or(0, |at| at + 1))
            as u16
    });
    cells.cells().filter(|&cell| answer.crops[cell]).for_each(|cell| cells[cell] = 0);
    for item in &answer.items {
        cells[item.cell] = 1 + 2 * item.kind as u16 + u16::from(item.built);
    }
    with_legend(title(&answer.report, "crop", (cells.rows(), cells.cols())), cells, looks)
}

pub(in crate::formats) fn unmatch(answer: &unmatch::Answer, board: &Grid) -> Scene {
    let mut symbols = [false; 256];
    board.values().iter().for_each(|&symbol| symbols[usize::from(symbol)] = true);
    let tokens = (0..=u8::MAX).filter(|&s| symbols[usize::from(s)] && s.is_ascii_alphanumeric());
    let mut looks =
        vec![(Look::plain(PAPER), "hole".to_owned()), (Look::plain(BLOCKED), "blocker".to_owned())];
    let mut look_of = [0; 256];
    look_of[usize::from(b'#')] = 1;
    for (index, token) in tokens.enumerate() {
        // A token that stays is a disc on a pale cell, and one that changed is a disc on a dark one.
        let kept = Look { disc: Some(palette::kind(index)), ..Look::lettered(NEUTRAL, token) };
        look_of[usize::from(token)] = looks.len() as u16;
        looks.push((kept, char::from(token).to_string()));
        looks.push((
            Look { fill: palette::TEXT, framed: true, ..kept },
            format!("changed to {}", char::from(token)),
        ));
    }
    let mut cells = board.map(|&symbol| look_of[usize::from(symbol)]);
    answer.changes.iter().for_each(|&cell| cells[cell] += 1);
    let mut title = title(&answer.report, "change", (cells.rows(), cells.cols()));
    if let Some([a, b]) = answer.swap {
        title += &format!("; swap {},{} with {},{}", a.row + 1, a.col + 1, b.row + 1, b.col + 1);
    }
    with_legend(title, cells, looks)
}

pub(in crate::formats) fn paint(answer: &paint::Answer, picture: &Grid) -> Scene {
    let strokes = &answer.strokes;
    let size = (picture.rows(), picture.cols());
    // The sheet grows to hold the centers that lie off the picture.
    let span = |length: usize, of: fn(&paint::Stroke) -> isize| {
        strokes
            .iter()
            .map(of)
            .fold((0, length as isize), |(from, to), at| (from.min(at), to.max(at + 1)))
    };
    let ((top, bottom), (left, right)) = (span(size.0, |s| s.row), span(size.1, |s| s.col));
    let on_sheet =
        |row: isize, col: isize| Cell { row: (row - top) as usize, col: (col - left) as usize };
    let shifted = |cell: Cell| on_sheet(cell.row as isize, cell.col as isize);

    let backgrounds = [
        (Look::plain(INK), "ink"),
        (Look::plain(PAPER), "blank"),
        (Look::lettered(NEUTRAL, b'?'), "either"),
        (Look::lettered(FAULT, b'!'), "unreachable"),
        (Look::plain(BLOCKED), "off the picture"),
    ];
    let mut cells = Grid::filled((bottom - top) as usize, (right - left) as usize, 4);
    for cell in picture.cells() {
        cells[shifted(cell)] = b"*.?".iter().position(|&s| s == picture[cell]).unwrap_or(3) as u16;
    }
    let count = answer.unreachable().count();
    let title = match answer.report.objective {
        Some(_) => title(&answer.report, "stroke", size),
        None if count > 0 => format!("No stroke reaches {}", counted(count, "cell")),
        None if answer.report.status == Status::Feasible => "It can be painted".to_owned(),
        None => "No answer yet".to_owned(),
    };
    let mut scene =
        with_legend(title, cells, backgrounds.map(|(look, label)| (look, label.to_owned())).into());
    scene.first = (top + 1, left + 1);

    // Each set of brushes that share a center has its own mark.
    let mut sorted = strokes.clone();
    sorted.sort_unstable();
    let centers = || sorted.chunk_by(|a, b| (a.row, a.col) == (b.row, b.col));
    let brushes = |center: &[paint::Stroke]| center.iter().map(|s| s.brush).collect::<Vec<_>>();
    let mut marks = std::collections::BTreeMap::new();
    centers()
        .for_each(|center| marks.entry((center.len(), brushes(center))).or_insert((0, 0)).1 += 1);
    for (index, ((_, set), (first_look, count))) in marks.iter_mut().enumerate() {
        let names: Vec<&str> = set.iter().map(|&brush| answer.brushes[brush].name()).collect();
        let letter = match names[..] {
            ["plus"] => '+',
            ["cross"] => 'x',
            _ => char::from(b'A' + (index % 26) as u8),
        };
        let mark = |fill| Look {
            disc: Some(palette::kind(index)),
            letter: Some(letter),
            ..Look::plain(fill)
        };
        *first_look = scene.looks.len().min(usize::from(u16::MAX) - backgrounds.len()) as u16;
        scene.looks.extend(backgrounds.map(|(look, _)| mark(look.fill)));
        scene.legend.push((mark(INK), format!("{} ({count})", names.join(" and "))));
    }
    for center in centers() {
        scene.cells[on_sheet(center[0].row, center[0].col)] +=
            marks[&(center.len(), brushes(center))].0;
    }
    scene
}
