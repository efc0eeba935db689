//! A file's own symbols and words, and the symbol that the user says each stands for.

use super::alphabet::Alphabet;
use super::clean::{is_space, quote};
use super::field::number;
use crate::Error;

/// Follows some emoji to ask for color. Keyboards add it or not, and it is no cell.
pub(super) const EMOJI_STYLE: char = '\u{fe0f}';
/// Each cell of a table is compared with every entry.
const MOST: usize = 256;
const FORM: &str = "write ‹symbols› like `w=~,r=#`, with one symbol after each `=`";

#[derive(Clone, Default)]
pub(in crate::formats) struct Own(Vec<Entry>);

#[derive(Clone)]
struct Entry {
    spelling: String,
    /// The spelling's value, so that `2` also stands for `2.0`.
    number: Option<f64>,
    symbol: u8,
}

impl Own {
    /// Reads pairs like `w=~,r=#`, whose right sides must be in `alphabet`.
    pub fn parse(pairs: &str, alphabet: &Alphabet) -> Result<Self, Error> {
        let pairs = pairs.replace(EMOJI_STYLE, "");
        let (mut own, mut rest) = (Self::default(), &pairs[..]);
        while !rest.trim().is_empty() {
            let no_pair = || Error::new(format!("{} is no pair", quote(rest)), FORM);
            let (spelling, meaning, after) = first_pair(rest).ok_or_else(no_pair)?;
            let symbol = alphabet.symbol(meaning);
            let unknown = || alphabet.refuse(&meaning.to_string()).blaming("symbols");
            let symbol = symbol.ok_or_else(unknown)?;
            if own.find(|entry| entry.spelling == spelling).is_some_and(|other| other != symbol) {
                let fault = format!("{} is given two meanings", quote(spelling));
                return Err(Error::new(fault, "list it once in ‹symbols›"));
            }
            if own.0.len() == MOST {
                return Err(Error::limit(format!("‹symbols› has over {MOST} pairs"), "list fewer"));
            }
            own.0.push(Entry { spelling: spelling.to_owned(), number: number(spelling), symbol });
            rest = after;
        }
        Ok(own)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|entry| &*entry.spelling)
    }

    fn find(&self, is_it: impl Fn(&Entry) -> bool) -> Option<u8> {
        self.0.iter().find(|entry| is_it(entry)).map(|entry| entry.symbol)
    }

    pub fn of_character(&self, character: char) -> Option<u8> {
        self.find(|entry| entry.spelling.chars().eq([character]))
    }

    /// Case matters in a single character, and not in a word.
    pub fn of_word(&self, word: &str) -> Option<u8> {
        self.find(|entry| entry.spelling == word).or_else(|| {
            self.find(|entry| word.len() > 1 && entry.spelling.eq_ignore_ascii_case(word))
        })
    }

    pub fn of_number(&self, value: f64) -> Option<u8> {
        let is_same = |other: f64| other == value || other.is_nan() && value.is_nan();
        self.find(|entry| entry.number.is_some_and(is_same))
    }
}

/// Both sides of the first pair, and what follows its comma. The left may be `,`, `=` or a space.
fn first_pair(pairs: &str) -> Option<(&str, char, &str)> {
    let is_sign = |&(at, character): &(usize, char)| {
        character == '='
            && at > 0
            && !(pairs[..at].trim().is_empty() && pairs[at..].starts_with("=="))
    };
    let (sign, _) = pairs.char_indices().find(is_sign)?;
    let spelling = match pairs[..sign].trim_matches(' ') {
        "" => " ",
        spelling if spelling.chars().all(is_space) => return None,
        // In `a,b=.` the user probably forgot the meaning of `a`.
        spelling if spelling.len() > 1 && spelling.contains(',') => return None,
        spelling => spelling,
    };
    let mut after = pairs[sign + 1..].trim_start().chars();
    let meaning = after.next()?;
    let after = after.as_str().trim_start();
    Some((spelling, meaning, if after.is_empty() { after } else { after.strip_prefix(',')? }))
}
