//! One field of a spreadsheet or an array, however it is spelled.
//!
//! A field is stored as a byte: its symbol, or one of the three constants here. What those stand
//! for depends on the whole table, so `table` decides it later.

use super::clean::{is_space, quote};
use super::shades::Grays;
use super::{Expected, Reader};
use crate::Error;

pub(super) const EMPTY: u8 = 0;
/// The numbers 0 and 1 of a mask.
pub(super) const ZERO: u8 = 1;
pub(super) const ONE: u8 = 2;

impl Reader<'_> {
    pub(super) fn field(&self, text: &str) -> Option<u8> {
        let (own, field) = (&self.alphabet.own, bare(text));
        match *field.as_bytes() {
            // The user may have given a single space a meaning.
            [] => own.of_word(text).or(Some(EMPTY)),
            [digit @ b'0'..=b'9'] => {
                self.of_number((digit - b'0').into()).or_else(|| self.alphabet.symbol(digit.into()))
            }
            [byte] => self.alphabet.symbol(byte.into()),
            _ => own.of_word(field).or_else(|| self.of_number(number(field)?)),
        }
    }

    pub(super) fn of_number(&self, value: f64) -> Option<u8> {
        let (zero, mut digits) = if self.is_board() { (b'0', 0..10) } else { (ZERO, 0..2) };
        let digit = match self.options.grays {
            Grays::From(least) => (!value.is_nan()).then_some((value >= least).into()),
            _ => digits.find(|&digit: &u8| f64::from(digit) == value),
        };
        // A digit that the rules give to a piece or an item is that, and no part of a mask.
        let has_rules = matches!(self.expected, Expected::Plot(_) | Expected::Ground(_));
        let named = (b'0'..=b'9').find(|digit| has_rules && f64::from(digit - b'0') == value);
        let named = named.and_then(|digit| self.alphabet.symbol(digit.into()));
        self.alphabet.own.of_number(value).or(named).or(digit.map(|digit| zero + digit))
    }

    /// On a board numbers are tokens, and elsewhere they are a mask of 0 and 1.
    pub(super) fn is_board(&self) -> bool {
        matches!(self.expected, Expected::Board)
    }

    /// The error for a field that does not parse.
    pub(super) fn refuse(&self, text: &str) -> Error {
        let text = bare(text);
        let (fault, remedy) = match number(text) {
            None if self.is_board() && is_name(text) => (
                format!("{} is a word, but a token is one character", quote(text)),
                "give each kind a letter or digit, such as `R` for red",
            ),
            None => return self.alphabet.refuse(text),
            Some(_) => (
                format!("the value {} stands for no kind of cell", quote(text)),
                match self.options.grays {
                    Grays::NeedThreshold => {
                        "say from which value up it is ink, as in ‹threshold = 0.5›"
                    }
                    Grays::From(_) => "give each cell a number",
                    Grays::Refused if self.is_board() => "number the tokens 0 to 9",
                    Grays::Refused => "round each value to 0 or 1",
                },
            ),
        };
        Error::new(fault, self.alphabet.or_name_it(remedy))
    }
}

/// Whether a field is a word such as `red`.
pub(super) fn is_name(text: &str) -> bool {
    text.chars().nth(2).is_some() && text.chars().all(char::is_alphabetic)
}

/// A number with a decimal point or comma, or the state of a check box.
pub(super) fn number(text: &str) -> Option<f64> {
    let checked = ["false", "true"].iter().position(|word| text.eq_ignore_ascii_case(word));
    checked
        .map(|value| value as f64)
        .or_else(|| text.parse().or_else(|_| text.replace(',', ".").parse()).ok())
}

/// Without spaces, quotes that follow a space, and the `'` with which spreadsheets mark text.
pub(super) fn bare(field: &str) -> &str {
    let field = field.trim_matches(is_space);
    let inside = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.or(field.strip_prefix('\'').filter(|rest| !rest.is_empty())).unwrap_or(field)
}
