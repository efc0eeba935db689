//! Answers as CSV or TSV.

use super::Output;
use crate::{Grid, paint};
use std::io::{self, Write};

type Table<'a> = csv::Writer<&'a mut dyn Write>;

pub(super) fn write(
    answer: Output,
    grid: &Grid,
    separator: u8,
    out: &mut dyn Write,
) -> io::Result<()> {
    let table = &mut csv::WriterBuilder::new().delimiter(separator).from_writer(out);
    match answer {
        Output::Deal(deal) => {
            for (index, board) in deal.grids().enumerate() {
                if index > 0 {
                    table.write_record(vec![""; board.cols()])?;
                }
                write_cells(board, table)?;
            }
        }
        Output::Paint(answer) if answer.report.objective.is_some() => write_strokes(answer, table)?,
        Output::Repair(_) => write_cells(&grid.map(as_digit), table)?,
        _ => write_cells(grid, table)?,
    }
    table.flush()
}

/// A field for each cell. One character is never a formula.
fn write_cells(grid: &Grid, table: &mut Table) -> csv::Result<()> {
    (0..grid.rows()).try_for_each(|row| table.write_record(grid.row(row).chunks(1)))
}

fn write_strokes(answer: &paint::Answer, table: &mut Table) -> csv::Result<()> {
    let names: Vec<_> = answer.brushes.iter().map(|brush| as_text(brush.name())).collect();
    let columns = 3 + usize::from(answer.picture.colors.is_some());
    table.write_record(&["brush", "row", "col", "color"][..columns])?;
    answer.strokes.iter().enumerate().try_for_each(|(index, stroke)| {
        let place = (&names[stroke.brush], stroke.row + 1, stroke.col + 1);
        table.serialize((place, answer.color(index).as_slice()))
    })
}

/// Design tools keep pictures as ones and zeros.
fn as_digit(&symbol: &u8) -> u8 {
    match symbol {
        b'*' => b'1',
        b'.' => b'0',
        other => other,
    }
}

/// Marks a name as text where a spreadsheet would run it as a formula.
pub(in crate::formats) fn as_text(name: &str) -> String {
    let mark = if name.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    format!("{mark}{name}")
}
