//! An answer as plain data, with all that the page shows of it.

use crate::job::Answer;
use crate::task::Drawing;
use gridwright::formats::Format;
use gridwright::{Cell, Grid, Report, Status, Stop, farm, paint, unmatch};
use serde::{Deserialize, Serialize};
use std::time::Duration;
use tsify::Tsify;

/// The bit of a shown cell that marks a crop, a new item, or a changed token.
pub const MARKED: u8 = 0x80;

/// A [`Report`].
#[derive(Deserialize, Serialize, Tsify)]
pub struct Verdict {
    #[tsify(type = "'optimal' | 'feasible' | 'infeasible' | 'unknown'")]
    status: String,
    #[tsify(type = "'proved' | 'time-limit' | 'memory-limit' | 'interrupted'")]
    stop: String,
    objective: Option<usize>,
    bound: Option<usize>,
    seconds: f64,
}

impl Verdict {
    fn of(report: &Report) -> Self {
        Self {
            status: report.status.name().into(),
            stop: report.stop.name().into(),
            objective: report.objective,
            bound: report.bound,
            seconds: report.elapsed.as_secs_f64(),
        }
    }

    /// Puts what the run knew into the report of its layout. The objective stays the scorer's.
    pub fn restore(&self, report: &mut Report) {
        let statuses = [Status::Optimal, Status::Feasible, Status::Infeasible];
        let stops = [Stop::Proved, Stop::TimeLimit, Stop::MemoryLimit];
        let status = statuses.into_iter().find(|status| status.name() == self.status);
        let stop = stops.into_iter().find(|stop| stop.name() == self.stop);
        report.status = status.unwrap_or(Status::Unknown);
        report.stop = stop.unwrap_or(Stop::Interrupted);
        report.bound = self.bound;
        report.elapsed = Duration::try_from_secs_f64(self.seconds).unwrap_or_default();
    }
}

/// One line of the shopping list: a kind of item, or a brush.
#[derive(Serialize, Tsify)]
pub struct Tally {
    name: String,
    count: usize,
    built: usize,
}

#[derive(Serialize, Tsify)]
pub struct Outcome {
    verdict: Verdict,
    /// The line that the command prints.
    summary: String,
    layout: Option<String>,
    /// The extensions of the formats that can hold it.
    formats: Vec<&'static str>,
    view: View,
}

#[derive(Default, Serialize, Tsify)]
pub struct View {
    /// The symbols to show in place of the drawing's, some of them marked.
    drawing: Option<Drawing>,
    tallies: Vec<Tally>,
    /// Soil left bare, cells that were filled, or ink that no stroke reaches.
    rest: usize,
    /// The row and column of two tokens whose swap makes a match.
    swap: Option<[(usize, usize); 2]>,
    /// The row, column and brush of each stroke in turn.
    #[serde(serialize_with = "int32_array")]
    #[tsify(type = "Int32Array")]
    strokes: Vec<i32>,
}

fn int32_array<S: serde::Serializer>(values: &[i32], serializer: S) -> Result<S::Ok, S::Error> {
    serde_wasm_bindgen::preserve::serialize(&js_sys::Int32Array::from(values), serializer)
}

impl Outcome {
    pub fn of(answer: &Answer) -> Self {
        let (view, formats) = match answer {
            Answer::Farm(farm) => (farm_view(farm), admitted(Some(&farm.grid), &farm.kinds)),
            Answer::Unmatch(board) => (board_view(board), admitted(board.grid.as_ref(), &[])),
            Answer::Paint(paint) => {
                let picture = paint.drawing();
                (paint_view(paint, &picture), admitted(Some(&picture), &[]))
            }
        };
        let (verdict, summary) = (Verdict::of(answer.report()), answer.summary());
        Self { verdict, summary, layout: answer.layout(), formats, view }
    }
}

fn admitted(grid: Option<&Grid>, items: &[farm::Item]) -> Vec<&'static str> {
    let admits = |format: &Format| match grid {
        Some(grid) => format.admits(grid, items).is_ok(),
        None => *format == Format::Json,
    };
    Format::ALL.iter().copied().filter(admits).map(Format::extension).collect()
}

fn marked(grid: &Grid, cells: impl Iterator<Item = Cell>) -> Drawing {
    let mut drawing = Drawing::of(grid);
    cells.for_each(|Cell { row, col }| drawing.cells[row * grid.cols() + col] |= MARKED);
    drawing
}

fn tallies<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Tally> {
    names.map(|name| Tally { name: name.into(), count: 0, built: 0 }).collect()
}

fn farm_view(answer: &farm::Answer) -> View {
    let mut tallies = tallies(answer.kinds.iter().map(farm::Item::name));
    for item in &answer.items {
        tallies[item.kind].count += 1;
        tallies[item.kind].built += usize::from(item.built);
    }
    let new_items = answer.items.iter().filter(|item| !item.built).map(|item| item.cell);
    let crops = answer.grid.cells().filter(|&cell| answer.crops[cell]);
    let drawing = Some(marked(&answer.grid, new_items.chain(crops)));
    View { drawing, tallies, rest: answer.bare, ..View::default() }
}

fn board_view(answer: &unmatch::Answer) -> View {
    View {
        drawing: answer.grid.as_ref().map(|board| marked(board, answer.changes.iter().copied())),
        rest: answer.filled.len(),
        swap: answer.swap.map(|cells| cells.map(|Cell { row, col }| (row, col))),
        ..View::default()
    }
}

fn paint_view(answer: &paint::Answer, picture: &Grid) -> View {
    let mut tallies = tallies(answer.brushes.iter().map(gridwright::Shape::name));
    answer.strokes.iter().for_each(|stroke| tallies[stroke.brush].count += 1);
    let numbers =
        |stroke: &paint::Stroke| [stroke.row as i32, stroke.col as i32, stroke.brush as i32];
    View {
        drawing: Some(Drawing::of(picture)),
        tallies,
        rest: answer.unreachable().count(),
        swap: None,
        strokes: answer.strokes.iter().flat_map(numbers).collect(),
    }
}
