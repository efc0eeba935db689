//! Answers as CSV or TSV.

use crate::{Grid, paint};
use std::io;

fn writer(separator: u8, out: &mut dyn io::Write) -> csv::Writer<&mut dyn io::Write> {
    csv::WriterBuilder::new().delimiter(separator).from_writer(out)
}

/// A field for each cell. One character is never a formula.
pub(super) fn grid(grid: &Grid, separator: u8, out: &mut dyn io::Write) -> io::Result<()> {
    let mut writer = writer(separator, out);
    (0..grid.rows()).try_for_each(|row| writer.write_record(grid.row(row).chunks(1)))?;
    writer.flush()
}

/// A row for each stroke, counted from 1.
pub(super) fn strokes(
    answer: &paint::Answer,
    separator: u8,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    let mut writer = writer(separator, out);
    let names: Vec<String> = answer.brushes.iter().map(|brush| as_text(brush.name())).collect();
    writer.write_record(["brush", "row", "col"])?;
    for stroke in &answer.strokes {
        writer.serialize((&names[stroke.brush], stroke.row + 1, stroke.col + 1))?;
    }
    writer.flush()
}

/// Marks a name as text where a spreadsheet would run it as a formula.
fn as_text(name: &str) -> String {
    let mark = if name.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    format!("{mark}{name}")
}
