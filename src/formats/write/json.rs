//! The JSON object of an answer. Rows and columns count from 0. Lists are streamed, not built.

use super::Output;
use crate::{Cell, Grid};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::io;

pub(super) fn write(output: Output, out: &mut impl io::Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &Object(output))?;
    writeln!(out)
}

struct Object<'a>(Output<'a>);

/// A list that is written from the iterator that its function makes.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(serde::Serialize)]
struct Position {
    row: usize,
    col: usize,
}

#[derive(serde::Serialize)]
struct Item<'a> {
    name: &'a str,
    row: usize,
    col: usize,
    built: bool,
}

#[derive(serde::Serialize)]
struct Stroke<'a> {
    brush: &'a str,
    row: isize,
    col: isize,
}

fn rows(grid: &Grid) -> impl Serialize {
    List(|| (0..grid.rows()).map(|row| String::from_utf8_lossy(grid.row(row))))
}

fn position(Cell { row, col }: Cell) -> Position {
    Position { row, col }
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (job, report) = match self.0 {
            Output::Farm(answer, _) => ("farm", &answer.report),
            Output::Unmatch(answer) => ("unmatch", &answer.report),
            Output::Paint(answer) => ("paint", &answer.report),
        };
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("job", job)?;
        object.serialize_entry("status", report.status.name())?;
        object.serialize_entry("stop", report.stop.name())?;
        object.serialize_entry("objective", &report.objective)?;
        object.serialize_entry("bound", &report.bound)?;
        object.serialize_entry("seconds", &(report.elapsed.as_micros() as f64 / 1e6))?;
        match self.0 {
            Output::Farm(answer, _) => {
                let items = || {
                    answer.items.iter().map(|item| {
                        let (name, Cell { row, col }) = (answer.kinds[item.kind].name(), item.cell);
                        Item { name, row, col, built: item.built }
                    })
                };
                object.serialize_entry("grid", &rows(&answer.grid))?;
                object.serialize_entry("items", &List(items))?;
            }
            Output::Unmatch(answer) => {
                object.serialize_entry("grid", &answer.grid.as_ref().map(rows))?;
                if let Some(swap) = &answer.swap {
                    object.serialize_entry("move", &swap.map(position))?;
                }
            }
            Output::Paint(answer) => {
                let strokes = || {
                    answer.strokes.iter().map(|stroke| {
                        let brush = answer.brushes[stroke.brush].name();
                        Stroke { brush, row: stroke.row, col: stroke.col }
                    })
                };
                object.serialize_entry("strokes", &List(strokes))?;
                object
                    .serialize_entry("unreachable", &List(|| answer.unreachable().map(position)))?;
            }
        }
        object.end()
    }
}
