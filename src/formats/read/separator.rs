//! Detects whether a text is a table, and which character separates its fields.

use super::Reader;
use super::clean::{self, is_line_end, is_space};
use super::field::{bare, is_name, number};
use super::markdown::{self, BAR};
use super::shades::Grays;

/// How many lines are looked at, and how many fields of each.
const SAMPLE: usize = 8;
/// How many bytes of a line are looked at, so that a huge row of plain text costs nothing.
const LINE_BYTES: usize = 1 << 10;

/// The separator of `text`, if most of its first lines, or the last of them, are rows of fields.
pub(super) fn of(text: &str, reader: &Reader) -> Option<u8> {
    if let Some((separator, _)) = declared(text) {
        return Some(separator);
    }
    let head = head(text, SAMPLE);
    let is_free = |separator: &u8| reader.alphabet.symbol(char::from(*separator)).is_none();
    let has_bar = head.iter().any(|line| line.contains(char::from(BAR)));
    if is_free(&BAR) && has_bar && head.iter().any(|line| markdown::is_rule(line)) {
        return Some(BAR);
    }
    if is_spaced(&head, reader) {
        return Some(b' ');
    }
    // The comma is tried after the semicolon, as it may be a decimal comma.
    [b'\t', b';', b',', BAR].into_iter().filter(is_free).find(|&separator| {
        let is_row = |line: &&str| is_row(line, separator.into(), reader);
        let is_table = 2 * head.iter().copied().filter(is_row).count() > head.len()
            || head.last().is_some_and(is_row);
        is_table && (separator != b'\t' || tabs_separate_cells(&head))
    })
}

/// The separator that a first line like Excel's `sep=|` names, and where that line ends.
pub(super) fn declared(text: &str) -> Option<(u8, usize)> {
    let rest = text.trim_start_matches(is_space).trim_start_matches('"').strip_prefix("sep=")?;
    let separator =
        rest.bytes().next().filter(|byte| b"\t ".contains(byte) || byte.is_ascii_punctuation())?;
    let after = rest.trim_start_matches([char::from(separator), '"', ' ']);
    after.starts_with(is_line_end).then_some((separator, text.len() - after.len()))
}

/// The starts of the first lines that are not empty.
fn head(text: &str, lines: usize) -> Vec<&str> {
    let lines = text.split(is_line_end).filter(|line| !line.is_empty()).take(lines);
    lines.map(|line| line.get(..LINE_BYTES).unwrap_or(line)).collect()
}

/// Whether lines hold one value or several between spaces, such as `1.0`, `True` or the user's own
/// words. As plain text, each of their characters would pass for a cell.
fn is_spaced(head: &[&str], reader: &Reader) -> bool {
    fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
        line.split(' ').filter(|word| !word.is_empty()).take(SAMPLE)
    }
    let lines = || head.iter().flat_map(|line| clean::lines(line));
    let Some(last) = lines().last() else { return false };
    let all = || lines().flat_map(words);
    let is_own =
        |word: &str| word.chars().nth(1).is_some() && reader.alphabet.own.of_word(word).is_some();
    if !last.contains(['\t', ',', ';', '|']) && all().any(is_own) {
        return true;
    }
    let is_column = words(last).count() == 1;
    let has_zero = all().any(|word| word.starts_with('0'));
    let has_grays = matches!(reader.options.grays, Grays::From(_));
    let has_other_digit = all().any(|word| word.contains(|c| matches!(c, '2'..='9')));
    let is_own_sign = |c| ".+-".contains(c) && reader.alphabet.own.of_character(c).is_some();
    let is_value = |word: &str| {
        let Some(value) = number(word).filter(|value| value.is_finite()) else { return false };
        let is_decimal = word.contains(['.', '+', '-']) && !word.starts_with(['.', '+']);
        match word {
            _ if word.contains(|c| c == ',' || is_own_sign(c)) => false,
            _ if word.starts_with(char::is_alphabetic) => !reader.is_board() || !is_column,
            // Only `0`, `1` and `.` could be a row of plain text.
            _ if has_grays && (!is_column || has_other_digit) => true,
            _ if word.ends_with('.') => !is_column && has_zero,
            // `1.1` is ink, blank and ink, and `1.2` is a hole between two tokens.
            _ if !reader.is_board() => is_decimal && word.contains(|c| c != '1' && c != '.'),
            _ => is_decimal && (value.fract() == 0.0 || !is_column && value < 1.0),
        }
    };
    // A single `1.0` may be a row, so in a column all that is not a title must agree.
    let is_title = |line: &&str| number(line).is_none() && line.chars().count() != last.len();
    words(last).all(is_value) && (!is_column || lines().skip_while(is_title).all(is_value))
}

fn is_row(line: &str, separator: char, reader: &Reader) -> bool {
    let is_cell = |field: &&str| {
        field.chars().count() <= 1
            || is_name(field)
            || number(field).is_some()
            || reader.field(field).is_some()
    };
    // Bars may also frame plain text.
    let line = if separator == BAR.into() { line.trim().trim_matches(separator) } else { line };
    line.split(separator).take(SAMPLE).map(bare).filter(is_cell).count() >= 2
}

/// Plain text may have tabs too: before a row, after it, or between the numbers of its header.
fn tabs_separate_cells(head: &[&str]) -> bool {
    let rows =
        || head.iter().skip(usize::from(head.len() > 1)).map(|line| line.trim_matches(is_space));
    // Where no row has two filled cells, a tab after a cell is what tells a table from an indent.
    rows().any(|row| row.contains('\t'))
        || rows().all(|row| row.len() <= 1)
            && head.iter().all(|line| line.contains('\t'))
            && head.iter().any(|line| line.trim_start_matches(is_space).contains('\t'))
}
