//! The titles and labels around a table.

use super::field::bare;
use super::shades::Grays;
use super::{Reader, clean};
use csv::StringRecord;

/// How many labels must count up.
pub(super) const SAMPLE: usize = 8;
/// Fewer tokens than this often count up by chance.
pub(super) const FEWEST_LABELS: usize = 3;

/// A row that holds no cells.
pub(super) enum Title {
    Words,
    /// Column labels after an empty corner, so that the rows are labeled too.
    WithCorner,
    Size(usize, usize),
}

/// The kind of title that `record` is, if it is words, column labels or a size. `is_heading` says
/// that Markdown sets it apart, which some people do to a first row of cells.
pub(super) fn title(
    record: &StringRecord,
    reader: &Reader,
    is_heading: bool,
    has_row_labels: impl Fn() -> bool,
) -> Option<Title> {
    let filled: Vec<&str> = record.iter().map(bare).filter(|field| !field.is_empty()).collect();
    let foreign = filled.iter().filter(|field| reader.field(field).is_none());
    let is_word = |field: &&&str| field.len() > 1 && field.contains(char::is_alphabetic);
    let are_words = 2 * foreign.clone().filter(is_word).count() > filled.len();
    let are_numbers = !reader.is_board() && foreign.count() > 0
        || matches!(reader.options.grays, Grays::From(_)) && filled.len() >= FEWEST_LABELS;
    let has_corner =
        bare(&record[0]).is_empty() && filled.len() + 1 == record.len() && filled.len() > 1;
    if let [rows, cols] = filled[..]
        && let (Ok(rows @ 1..), Ok(cols @ 1..)) = (rows.parse(), cols.parse())
        && are_numbers
        && !has_corner
        && !is_heading
        && (rows, cols) != (1, 2)
    {
        return Some(Title::Size(rows, cols));
    }
    // On a board a label looks like a token, so both the rows and the columns must have labels.
    let is_framed =
        reader.is_board() && has_corner && filled.len() >= FEWEST_LABELS && has_row_labels();
    (are_words || (are_numbers || is_framed || is_heading) && counts_up(&filled))
        .then_some(if has_corner { Title::WithCorner } else { Title::Words })
}

/// Whether the first fields of these lines count up.
pub(super) fn has_row_labels(text: &str, separator: u8) -> bool {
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
