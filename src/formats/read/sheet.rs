//! The fields of a CSV or TSV file, without the titles and labels around them.

use super::clean::{self, Body, is_line_end, is_space, quote};
use super::field::{Field, Fields, bare};
use crate::{Error, Place, limits};
use csv::StringRecord;

/// How many rows may be titles, and how many labels must count up.
const SAMPLE: usize = 8;
/// Fewer tokens than this often count up by chance.
const FEWEST_LABELS: usize = 3;

/// The fields of every row, which need not be equally long.
#[derive(Default)]
pub(super) struct Sheet {
    /// Packed, row by row.
    fields: Vec<u8>,
    /// Where each row ends in `fields`, and its line in the file.
    rows: Vec<(u32, u32)>,
    /// The rows and columns that a header announced.
    pub announced: Option<(usize, usize)>,
    pub notes: Vec<String>,
}

/// A row that holds no cells.
enum Title {
    Words,
    /// Column labels after an empty corner, so that the rows are labeled too.
    WithCorner,
    Size(usize, usize),
}

impl Sheet {
    pub fn read(text: &str, separator: u8, fields: &Fields, limit: usize) -> Result<Self, Error> {
        let Body { range, notes, second_block } = Body::of(text);
        second_block.map_or(Ok(()), Err)?;
        let mut sheet = Self { notes, ..Self::default() };
        let body = &text[range.clone()];
        check_columns(body, separator)?;
        let mut reader = csv::ReaderBuilder::new();
        let mut reader = reader
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(body.as_bytes());
        let mut record = StringRecord::new();
        let (mut counted, mut line) = (0, clean::position(text, range.start).0);
        let (mut labels, mut widest, mut has_cells) = (0, 1, false);

        let unreadable = |error: csv::Error| Error::new(error.to_string(), "save it as CSV again");
        while reader.read_record(&mut record).map_err(unreadable)? {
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
                record = record.iter().filter(|field| !field.is_empty()).collect();
            }
            let first = record.iter().map(bare).find(|field| !field.is_empty());
            let below = &body[reader.position().byte() as usize..];
            if let Some(first) = first.filter(|_| !has_cells && sheet.notes.len() < SAMPLE)
                && let Some(title) = title(&record, fields, || has_row_labels(below, separator))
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
            has_cells |= first.is_some();
            widest = widest.max(record.len().saturating_sub(labels));
            limits::cells(sheet.rows.len() + 1, widest, limit)
                .map_err(|e| e.at(Place::Line(line)))?;
            sheet.push(&record, labels, line, fields)?;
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
        fields: &Fields,
    ) -> Result<(), Error> {
        for (index, text) in record.iter().enumerate() {
            let place = Place::Character { line, column: index + 1 };
            if index >= labels {
                self.fields
                    .push(fields.parse(text).ok_or_else(|| fields.refuse(text).at(place))?.pack());
            } else if fields.parse(text).is_some() && !bare(text).chars().all(char::is_alphanumeric)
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
    pub fn rows(
        &self,
    ) -> impl Iterator<Item = (usize, impl ExactSizeIterator<Item = Field> + Clone)> {
        self.rows.iter().scan(0, |start, &(end, line)| {
            let row = &self.fields[std::mem::replace(start, end as usize)..end as usize];
            Some((line as usize, row.iter().copied().map(Field::unpack)))
        })
    }
}

/// The parser holds a record whole, at many bytes a field, so too long a one must not reach it.
fn check_columns(text: &str, separator: u8) -> Result<(), Error> {
    let most = limits::SHEET_COLUMNS;
    let mut long_lines = text.split(is_line_end).filter(|line| line.len() >= most);
    if long_lines.any(|line| line.bytes().filter(|&byte| byte == separator).count() >= most) {
        let fault = format!("a row is over the limit of {most} columns");
        return Err(Error::new(fault, "save the grid as plain text"));
    }
    Ok(())
}

/// The kind of title that `record` is, if it is words, column labels or a size.
fn title(
    record: &StringRecord,
    fields: &Fields,
    has_row_labels: impl Fn() -> bool,
) -> Option<Title> {
    let filled: Vec<&str> = record.iter().map(bare).filter(|field| !field.is_empty()).collect();
    let foreign = filled.iter().filter(|field| fields.parse(field).is_none());
    let is_word = |field: &&&str| field.len() > 1 && field.contains(char::is_alphabetic);
    let are_words = 2 * foreign.clone().filter(is_word).count() > filled.len();
    let are_numbers = fields.two_tone && foreign.count() > 0;
    let has_corner =
        bare(&record[0]).is_empty() && filled.len() + 1 == record.len() && filled.len() > 1;
    if let [rows, cols] = filled[..]
        && let (Ok(rows @ 1..), Ok(cols @ 1..)) = (rows.parse(), cols.parse())
        && are_numbers
        && !has_corner
        && (rows, cols) != (1, 2)
    {
        return Some(Title::Size(rows, cols));
    }
    // Any label may be a token, so a board needs them on both sides.
    let is_framed =
        !fields.two_tone && has_corner && filled.len() >= FEWEST_LABELS && has_row_labels();
    (are_words || (are_numbers || is_framed) && counts_up(&filled)).then_some(if has_corner {
        Title::WithCorner
    } else {
        Title::Words
    })
}

/// Whether the first fields of these lines count up.
fn has_row_labels(text: &str, separator: u8) -> bool {
    let labels = clean::lines(text).filter_map(|line| line.split(char::from(separator)).next());
    let labels: Vec<&str> =
        labels.take(SAMPLE).map(bare).filter(|label| !label.is_empty()).collect();
    labels.len() >= FEWEST_LABELS && counts_up(&labels)
}

/// Whether `labels` count up, like `1, 2, 3` or `A, B, C`.
fn counts_up(labels: &[&str]) -> bool {
    let value = |label: &str| match *label.as_bytes() {
        [letter @ (b'A'..=b'Z' | b'a'..=b'z')] => Some(i64::from(letter)),
        _ => label.parse::<i32>().ok().map(i64::from),
    };
    let follows = |pair: &[&str]| value(pair[0]).is_some_and(|a| Some(a + 1) == value(pair[1]));
    labels.len() > 1 && labels.windows(2).take(SAMPLE).all(follows)
}
