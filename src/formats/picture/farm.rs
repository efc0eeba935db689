//! The scene of a farm's layout.

use super::scene::{Look, Scene, title};
use crate::farm::Answer;
use crate::formats::palette::{self, BLOCKED, CROP, HOME, LIVING, NEUTRAL, PATH, POND, SAND, SOIL};
use crate::grid::Window;
use crate::{Cell, Grid};
use std::collections::{BTreeMap, BTreeSet};

/// The cells that a picture shows around those that are used.
const MARGIN: usize = 2;
/// A plot with no side longer than this is always shown whole.
const SMALL: usize = 24;
/// A reach of fewer cells is plain to see with no outline.
const LEAST_OUTLINED: usize = 9;
const LEAST_MERGED: usize = 100;

pub(in crate::formats) fn scene(answer: &Answer) -> Scene {
    let colors = palette::items(&answer.kinds);
    let mut looks =
        vec![(Look::plain(CROP), if answer.is_save { "to sow" } else { "crop" }.to_owned())];
    for (kind, &color) in answer.kinds.iter().zip(&colors) {
        let new = Look::lettered(color, kind.symbol());
        looks.push((new, kind.name().to_owned()));
        looks.push((Look { stands_out: true, ..new }, format!("{}, built", kind.name())));
    }
    let first_ground = looks.len();
    let ground = [
        (b'.', Look::plain(SOIL), "bare soil"),
        (b':', Look::plain(SAND), "bare sand"),
        (b'~', Look::lettered(POND, b'~'), "natural water"),
        (b'@', Look::lettered(HOME, b'@'), "home"),
        (b'=', Look::lettered(PATH, b'='), "path"),
        (b'_', Look::plain(NEUTRAL), "items only"),
        (b'#', Look::plain(BLOCKED), "blocked"),
    ];
    looks.extend(ground.map(|(_, look, label)| (look, label.to_owned())));

    let look_of =
        |symbol| first_ground + ground.iter().position(|own| own.0 == symbol).unwrap_or(0);
    let mut cells = answer.grid.map(|&symbol| look_of(symbol) as u16);
    cells.cells().filter(|&cell| answer.crops[cell]).for_each(|cell| cells[cell] = 0);
    answer.living.iter().for_each(|&cell| cells[cell] = looks.len() as u16);
    looks.push((Look::plain(LIVING), "growing".to_owned()));
    let mut counts = vec![0; looks.len()];
    cells.values().iter().for_each(|&look| counts[usize::from(look)] += 1);
    for item in &answer.items {
        let look = 1 + 2 * item.kind + usize::from(item.built);
        counts[look] += 1;
        for cell in Window::at(item.cell, answer.kinds[item.kind].size()).cells() {
            counts[usize::from(std::mem::replace(&mut cells[cell], look as u16))] -= 1;
        }
    }

    let shown = used(answer);
    let (top, left) = (shown.rows.start, shown.cols.start);
    let mut title = title(&answer.report, "crop", (cells.rows(), cells.cols()));
    if let Some((_, rest)) = title.split_once(" on ") {
        title = format!("{} on {rest}", answer.harvest());
    }
    let first = (top as isize + 1, left as isize + 1);
    let shifted = |cell: Cell| cells[Cell { row: top + cell.row, col: left + cell.col }];
    let cells = Grid::from_fn(shown.rows.len(), shown.cols.len(), shifted);
    let mut scene = Scene { first, ..Scene::counted(title, cells, looks, &counts) };
    scene.locate(answer.origin);
    // Reaches that overlap much, as scarecrows' do, get one outline for all of a kind.
    let mut areas = BTreeMap::<_, BTreeSet<Cell>>::new();
    for (item, reach) in answer.items.iter().zip(&answer.reaches) {
        let kind = &answer.kinds[item.kind];
        let size = kind.reach().offsets().len();
        if size >= LEAST_OUTLINED {
            let own = Window::at(item.cell, kind.size()).cells();
            let inside = reach.iter().copied().chain(own).filter(|&cell| shown.contains(cell));
            let cells = inside.map(|cell| Cell { row: cell.row - top, col: cell.col - left });
            areas
                .entry((item.kind, (size < LEAST_MERGED).then_some(item.cell)))
                .or_default()
                .extend(cells);
        }
    }
    scene
        .areas
        .extend(areas.into_iter().map(|((kind, _), cells)| (colors[kind], Vec::from_iter(cells))));
    scene
}

/// The part of the plot with the crops, the items and the home, if that is much the smaller.
fn used(answer: &Answer) -> Window {
    let (grid, whole) = (&answer.grid, Window::whole(answer.grid.rows(), answer.grid.cols()));
    let is_used = |&cell: &Cell| {
        answer.crops[cell] || grid[cell] == b'@' || grid[cell].is_ascii_alphanumeric()
    };
    let join = |a: Window, b: Window| Window {
        rows: a.rows.start.min(b.rows.start)..a.rows.end.max(b.rows.end),
        cols: a.cols.start.min(b.cols.start)..a.cols.end.max(b.cols.end),
    };
    let used = grid
        .cells()
        .filter(is_used)
        .map(Window::of)
        .reduce(join)
        .map(|used| used.grown(MARGIN, &whole));
    used.filter(|used| grid.rows().max(grid.cols()) > SMALL && 3 * used.area() <= 2 * whole.area())
        .unwrap_or(whole)
}
