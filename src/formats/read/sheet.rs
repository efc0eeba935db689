//! The fields of a CSV or TSV file, without the titles and labels around them.

use super::clean::{self, is_space, quote};
use crate::formats::{Alphabet, limits};
use crate::{Error, Place};

/// How many lines are searched for the separator, and how many may be titles.
const SAMPLE: usize = 8;

/// What one field holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field {
    Empty,
    /// A number from 0 to 9, however it is spelled.
    Digit(u8),
    Symbol(u8),
}

/// The fields of every row, which need not be equally long.
pub(super) struct Sheet {
    /// Row by row, as `Field::byte` packs them.
    fields: Vec<u8>,
    /// Where each row ends in `fields`, and its line in the file.
    rows: Vec<(u32, u32)>,
    pub(super) notes: Vec<String>,
}

impl Field {
    const DIGITS: u8 = 0x80;

    fn byte(self) -> u8 {
        match self {
            Self::Empty => 0,
            Self::Digit(digit) => Self::DIGITS + digit,
            Self::Symbol(symbol) => symbol,
        }
    }

    fn from_byte(byte: u8) -> Self {
        match byte {
            0 => Self::Empty,
            Self::DIGITS.. => Self::Digit(byte - Self::DIGITS),
            _ => Self::Symbol(byte),
        }
    }

    /// With `two_tone`, the only numbers are 0 and 1.
    fn parse(text: &str, alphabet: &Alphabet, two_tone: bool) -> Option<Self> {
        let digit = |value: f64| {
            let whole = (0..if two_tone { 2 } else { 10 }).find(|&d| f64::from(d) == value);
            whole.map(Self::Digit)
        };
        match unquoted(text) {
            "" => Some(Self::Empty),
            text if text.len() == 1 => {
                let character = char::from(text.as_bytes()[0]);
                let number = character.to_digit(10).and_then(|value| digit(value.into()));
                number.or_else(|| alphabet.symbol(character).map(Self::Symbol))
            }
            text if two_tone && text.eq_ignore_ascii_case("true") => Some(Self::Digit(1)),
            text if two_tone && text.eq_ignore_ascii_case("false") => Some(Self::Digit(0)),
            text => digit(text.replace(',', ".").parse().ok()?),
        }
    }
}

/// Also drops quotes that follow a space, and the `'` with which spreadsheets mark text.
fn unquoted(field: &str) -> &str {
    let field = field.trim_matches(is_space);
    let inside = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.or(field.strip_prefix('\'').filter(|rest| !rest.is_empty())).unwrap_or(field)
}

/// The separator of `text`, if it looks like a table. Tabs around rows of text do not count.
pub(super) fn separator(text: &str) -> Option<u8> {
    let head = || text.split(clean::is_line_end).filter(|line| !line.is_empty()).take(SAMPLE);
    let lines = head().count();
    [b'\t', b';', b','].into_iter().find(|&separator| {
        let separator = char::from(separator);
        let is_row = |line: &&str| {
            let fields = line.split(separator).map(unquoted);
            let is_cell = |field: &str| {
                let is_decimal = field.contains(['.', ',']) && field.starts_with(['0', '1']);
                field.chars().count() <= 1
                    || is_decimal && field.replace(',', ".").parse::<f64>().is_ok()
                    || ["true", "false"].iter().any(|word| field.eq_ignore_ascii_case(word))
            };
            let cells = fields.clone().take(SAMPLE).filter(|field| is_cell(field)).count();
            cells >= 2 && (separator != '\t' || fields.take(SAMPLE).all(is_cell) || cells > 2)
        };
        let is_table_line = |line: &&str| separator != '\t' || !is_padded_text(line);
        let rows = head().filter(is_table_line).filter(is_row).count();
        rows > 0 && (2 * rows > lines || rows == 1 && head().last().is_some_and(|l| is_row(&l)))
    })
}

/// Whether a line is one run of several symbols, with tabs only around it.
fn is_padded_text(line: &str) -> bool {
    let inside = line.trim_matches(is_space);
    !inside.contains('\t') && inside.chars().nth(1).is_some()
}

/// Whether `labels` count up, like `1, 2, 3` or `A, B, C`.
fn counts_up<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let value = |label: &str| match label.as_bytes() {
        [letter @ b'A'..=b'Z'] => Some(i64::from(*letter)),
        _ => label.parse::<i32>().ok().map(i64::from),
    };
    let values = labels.take(SAMPLE).map(|label| value(unquoted(label)));
    values.clone().count() > 1
        && values.clone().zip(values.skip(1)).all(|(a, b)| a.is_some() && a.map(|a| a + 1) == b)
}

impl Sheet {
    pub(super) fn read(
        text: &str,
        separator: u8,
        alphabet: &Alphabet,
        two_tone: bool,
        limit: usize,
    ) -> Result<Self, Error> {
        let mut sheet = Self { fields: Vec::new(), rows: Vec::new(), notes: Vec::new() };
        let parse = |field: &str| Field::parse(field, alphabet, two_tone);
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(separator).has_headers(false).flexible(true);
        // The parser holds a record whole, at many bytes a field, so too long a one must not reach it.
        for line in
            text.split(clean::is_line_end).filter(|line| line.len() >= limits::SHEET_COLUMNS)
        {
            if line.bytes().filter(|&byte| byte == separator).count() >= limits::SHEET_COLUMNS {
                let fault = format!("a row is over the limit of {} columns", limits::SHEET_COLUMNS);
                return Err(Error::new(fault, "save the grid as plain text"));
            }
        }
        let mut reader = reader.from_reader(text.as_bytes());
        let mut record = csv::StringRecord::new();
        let (mut counted, mut line, mut label_columns, mut widest) = (0, 1, 0, 1);
        let unreadable = |error: csv::Error| Error::new(error.to_string(), "save it as CSV again");
        while reader.read_record(&mut record).map_err(unreadable)? {
            let from = record.position().map_or(counted, |position| position.byte() as usize);
            let start = text.len() - text[from..].trim_start_matches(clean::is_line_end).len();
            line += clean::position(&text[counted..], start - counted).0 - 1;
            counted = start;
            if record.len() == 1 && record[0].trim_matches(is_space).is_empty() && &record[0] != ""
            {
                continue;
            }
            if sheet.fields.iter().all(|&byte| byte == 0)
                && sheet.notes.len() < SAMPLE
                && let Some(labels) = title(&record, &parse, two_tone)
            {
                let words =
                    record.iter().find(|field| !field.trim().is_empty()).unwrap_or_default();
                sheet.notes.push(format!("line {line}: skipped {} as a title row", quote(words)));
                if labels == Title::Numbered {
                    sheet.notes.push("skipped the first column as row labels".to_owned());
                    label_columns = 1;
                }
                sheet.fields.clear();
                sheet.rows.clear();
                continue;
            }
            widest = widest.max(record.len() - label_columns);
            limits::cells(sheet.rows.len() + 1, widest, limit)
                .map_err(|e| e.at(Place::Line(line)))?;
            for (index, field) in record.iter().enumerate() {
                let place = Place::Character { line, column: index + 1 };
                if index >= label_columns {
                    let refuse = || refusal(field, alphabet, two_tone).at(place);
                    sheet.fields.push(parse(field).ok_or_else(refuse)?.byte());
                } else if parse(field).is_some() && !field.trim().chars().all(char::is_alphanumeric)
                {
                    let fault =
                        "the title row leaves this column for row labels, but it holds a cell";
                    return Err(Error::new(fault, "remove the title row").at(place));
                }
            }
            let fits = |number: usize| u32::try_from(number).unwrap_or(u32::MAX);
            sheet.rows.push((fits(sheet.fields.len()), fits(line)));
        }
        Ok(sheet)
    }

    /// Each row's line in the file, and its fields.
    pub(super) fn rows(
        &self,
    ) -> impl Iterator<Item = (usize, impl ExactSizeIterator<Item = Field> + Clone)> + Clone {
        self.rows.iter().scan(0, |start, &(end, line)| {
            let row = &self.fields[std::mem::replace(start, end as usize)..end as usize];
            Some((line as usize, row.iter().map(|&byte| Field::from_byte(byte))))
        })
    }
}

#[derive(PartialEq)]
enum Title {
    Plain,
    /// Column labels after an empty corner, so that the rows are labeled too.
    Numbered,
}

/// The kind of title that `record` is, if it is words or column labels and not a row of cells.
fn title(
    record: &csv::StringRecord,
    parse: &impl Fn(&str) -> Option<Field>,
    two_tone: bool,
) -> Option<Title> {
    let filled = record.iter().map(unquoted).filter(|field| !field.is_empty());
    let foreign = filled.clone().filter(|field| parse(field).is_none());
    let is_word = |field: &&str| field.len() > 1 && field.contains(char::is_alphabetic);
    let are_labels = two_tone && foreign.clone().count() > 0 && counts_up(filled.clone());
    let are_words = 2 * foreign.filter(is_word).count() > filled.clone().count();
    let has_corner = unquoted(&record[0]).is_empty() && filled.count() + 1 == record.len();
    (are_labels || are_words).then_some(if has_corner && record.len() > 2 {
        Title::Numbered
    } else {
        Title::Plain
    })
}

fn refusal(field: &str, alphabet: &Alphabet, two_tone: bool) -> Error {
    let field = unquoted(field);
    if field.replace(',', ".").parse::<f64>().is_err() {
        return alphabet.refuse(field);
    }
    let remedy = if two_tone { "round each value to 0 or 1" } else { "number the tokens 0 to 9" };
    Error::new(format!("the value {} stands for no kind of cell", quote(field)), remedy)
}
