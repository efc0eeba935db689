//! The fields of a CSV, TSV or Markdown table, without the titles and labels around them.

use super::clean::{self, Body, is_line_end, is_space, quote};
use super::field::bare;
use super::labels::{Title, has_row_labels, title};
use super::{Reader, markdown, separator};
use crate::{Error, Place, limits};
use csv::StringRecord;

/// How many rows may be titles.
const TITLES: usize = 8;

/// The fields of every row, which need not be equally long.
#[derive(Default)]
pub(super) struct Sheet {
    /// Row by row.
    fields: Vec<u8>,
    /// Where each row ends in `fields`, and its line in the file.
    rows: Vec<(u32, u32)>,
    /// The rows and columns that a header announced.
    pub announced: Option<(usize, usize)>,
    pub notes: Vec<String>,
}

impl Sheet {
    pub fn read(body: Body, separator: u8, reader: &Reader) -> Result<Self, Error> {
        let declared = separator::declared(body.text).map_or(0, |(_, length)| length);
        let is_markdown = separator == markdown::BAR && declared == 0;
        let (first_line, _) = clean::position(body.file, body.start() + declared);
        let (mut sheet, body) =
            (Self { notes: body.notes, ..Self::default() }, &body.text[declared..]);
        check_columns(body, separator)?;
        let mut csv = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(body.as_bytes());
        let mut record = StringRecord::new();
        let (mut counted, mut line) = (0, first_line);
        let (mut labels, mut widest, mut has_cells) = (0, 1, false);

        let unreadable = |error: csv::Error| Error::new(error.to_string(), "save it as CSV again");
        while csv.read_record(&mut record).map_err(unreadable)? {
            let from = record.position().map_or(counted, |position| position.byte() as usize);
            let start = body.len() - body[from..].trim_start_matches(is_line_end).len();
            line += clean::position(&body[counted..], start - counted).0 - 1;
            counted = start;
            if (separator == b' ' || record.len() == 1 && !record[0].is_empty())
                && record.as_slice().chars().all(is_space)
            {
                continue;
            }
            if separator == b' ' {
                let words = record.iter().filter(|field| !field.is_empty());
                // NumPy puts a `#` before a title.
                let is_word = |field| reader.field(field).is_none();
                let is_comment = !has_cells && words.clone().nth(1).is_some_and(is_word);
                record = words.skip_while(|&word| is_comment && word == "#").collect();
            }
            let below = &body[csv.position().byte() as usize..];
            let is_heading = is_markdown && !has_cells && markdown::starts_with_rule(below);
            if is_markdown {
                let Some(cells) = markdown::cells(&record, is_heading) else { continue };
                record = cells;
            }
            let first = record.iter().map(bare).find(|field| !field.is_empty());
            // The last row is never a title, so a sheet of words is refused at one of them.
            let may_be_title = || sheet.notes.len() < TITLES && !below.trim_start().is_empty();
            if let Some(first) = first.filter(|_| !has_cells && may_be_title())
                && let Some(title) =
                    title(&record, reader, is_heading, || has_row_labels(below, separator))
            {
                sheet
                    .notes
                    .push(format!("line {line}: skipped {} and its row as a title", quote(first)));
                match title {
                    Title::Words => {}
                    Title::WithCorner => labels = 1,
                    Title::Size(rows, cols) => sheet.announced = Some((rows, cols)),
                }
                (sheet.fields, sheet.rows) = Default::default();
                continue;
            }
            if is_heading {
                sheet.notes.push(format!("line {line}: the table's heading is read as cells"));
            }
            has_cells |= first.is_some();
            widest = widest.max(record.len().saturating_sub(labels));
            limits::cells(sheet.rows.len() + 1, widest, reader.options.max_cells)
                .map_err(|e| e.at(Place::Line(line)))?;
            sheet.push(&record, labels, line, reader)?;
        }
        if labels > 0 {
            sheet.notes.push("skipped the first column as row labels".to_owned());
        }
        Ok(sheet)
    }

    fn push(
        &mut self,
        record: &StringRecord,
        labels: usize,
        line: usize,
        reader: &Reader,
    ) -> Result<(), Error> {
        for (index, text) in record.iter().enumerate() {
            let place = Place::Character { line, column: index + 1 };
            if index >= labels {
                self.fields.push(reader.field(text).ok_or_else(|| reader.refuse(text).at(place))?);
            } else if reader.field(text).is_some() && !bare(text).chars().all(char::is_alphanumeric)
            {
                let fault = "the title row leaves this column for row labels, but it holds a cell";
                return Err(Error::new(fault, "remove the title row").at(place));
            }
        }
        let narrow = |number: usize| u32::try_from(number).unwrap_or(u32::MAX);
        self.rows.push((narrow(self.fields.len()), narrow(line)));
        Ok(())
    }

    /// Each row's line in the file, and its fields.
    pub fn rows(&self) -> impl Iterator<Item = (usize, &[u8])> {
        self.rows.iter().scan(0, |start, &(end, line)| {
            let row = &self.fields[std::mem::replace(start, end as usize)..end as usize];
            Some((line as usize, row))
        })
    }
}

/// Refuses a very long row early, since the CSV parser takes many bytes for each of its fields.
fn check_columns(text: &str, separator: u8) -> Result<(), Error> {
    let most = limits::SHEET_COLUMNS;
    let mut long_lines = text.split(is_line_end).filter(|line| line.len() >= most);
    if long_lines.any(|line| line.bytes().filter(|&byte| byte == separator).count() >= most) {
        let fault = format!("a row is over the limit of {most} columns");
        return Err(Error::limit(fault, "save the grid as plain text"));
    }
    Ok(())
}
