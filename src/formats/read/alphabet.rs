//! Which characters stand for cells, and the canonical symbol of each.

use super::own::Own;
use super::{Expected, ReadOptions};
use crate::grid::MASK_SYMBOLS;
use crate::{Error, arrange, paint, unmatch};

/// The characters that a grid may use.
#[derive(Clone)]
pub(crate) struct Alphabet {
    /// The canonical symbol of each byte, or 0. Only ASCII has any.
    canonical: [u8; 256],
    /// The commonest symbols. A row of only these is checked with vector instructions.
    common: [u8; 4],
    remedy: String,
    /// What the user has defined. It wins over the usual meanings.
    pub(super) own: Own,
    /// Whether the user could define more.
    is_open: bool,
}

impl Alphabet {
    /// Takes ASCII `symbols`, commonest first, and the remedy for any other character.
    pub(crate) fn new(symbols: &[u8], remedy: impl Into<String>) -> Self {
        let mut canonical = [0; 256];
        for &symbol in symbols.iter().filter(|symbol| symbol.is_ascii_graphic()) {
            canonical[usize::from(symbol)] = symbol;
        }
        let common = std::array::from_fn(|index| symbols[index % symbols.len()]);
        Self { canonical, common, remedy: remedy.into(), own: Own::default(), is_open: false }
    }

    /// Also reads each of `spellings` as `symbol`.
    pub(crate) fn or(mut self, spellings: &[u8], symbol: u8) -> Self {
        for &spelling in spellings {
            self.canonical[usize::from(spelling)] = symbol;
        }
        self
    }

    /// Also reads a lower-case letter as its capital, unless it has a meaning of its own.
    pub(crate) fn or_lower_case(mut self) -> Self {
        for lower in b'a'..=b'z' {
            if self.canonical[usize::from(lower)] == 0 {
                let upper = self.canonical[usize::from(lower.to_ascii_uppercase())];
                self.canonical[usize::from(lower)] = upper;
            }
        }
        self
    }

    fn of(expected: &Expected) -> Self {
        match expected {
            Expected::Plot(rules) => Self::new(&rules.symbols(), rules.symbols_in_words()),
            Expected::Ground(rules) => {
                let symbols: Vec<u8> =
                    b".#".iter().copied().chain(rules.symbols().iter()).collect();
                Self::new(&symbols, arrange::SYMBOLS)
            }
            Expected::Board => {
                let tokens = (0..128).filter(u8::is_ascii_alphanumeric);
                let symbols: Vec<u8> = b".XO#?".iter().copied().chain(tokens).collect();
                Self::new(&symbols, unmatch::SYMBOLS)
            }
            // An answer's drawing marks unreachable ink with `!`.
            Expected::Picture => Self::new(b".*?", paint::SYMBOLS).or(b"#1!", b'*').or(b"0", b'.'),
            Expected::Mask => Self::new(b".*", MASK_SYMBOLS).or(b"#1", b'*').or(b"0", b'.'),
        }
    }

    /// The alphabet of a file that is read under these options.
    pub(super) fn of_file(expected: &Expected, options: &ReadOptions) -> Result<Self, Error> {
        let mut usual = Self::of(expected);
        if options.has_colors {
            usual = Self { remedy: paint::COLOR_SYMBOLS.into(), ..usual.or(b"*", b'*') };
        }
        usual = options.blockers.iter().fold(usual, |usual, &symbol| usual.or(&[symbol], symbol));
        let own = Own::parse(options.symbols.as_deref().unwrap_or_default(), &usual)?;
        for capital in capitals_read_small(expected).into_iter().filter(|_| own.is_empty()) {
            let small = capital.to_ascii_lowercase();
            if usual.symbol(small.into()).is_none() {
                usual = usual.or(&[small], capital);
            }
        }
        Ok(Self { is_open: options.takes_symbols, ..usual.or_own(own) })
    }

    pub(super) fn or_own(mut self, own: Own) -> Self {
        let usual = self.canonical;
        for (byte, symbol) in (0..128_u8).zip(&mut self.canonical) {
            // Where the user redefines an item's letter, its small letter follows.
            let capital = byte.to_ascii_uppercase();
            let follows = *symbol == 0 && usual[usize::from(capital)] != 0;
            let as_capital = own.of_character(capital.into()).filter(|_| follows);
            *symbol = own.of_character(byte.into()).or(as_capital).unwrap_or(*symbol);
        }
        // A symbol with a new meaning must match no byte, and UTF-8 has no byte 255.
        let is_kept = |symbol: u8| self.canonical[usize::from(symbol)] == symbol;
        self.common = self.common.map(|symbol| if is_kept(symbol) { symbol } else { u8::MAX });
        Self { own, ..self }
    }

    pub(super) fn symbol(&self, character: char) -> Option<u8> {
        match self.canonical.get(character as usize) {
            Some(&symbol @ 1..) => Some(symbol),
            _ => self.own.of_character(character),
        }
    }

    /// Whether `bytes` are common symbols alone, and so canonical as they stand.
    pub(super) fn is_plain(&self, bytes: &[u8]) -> bool {
        let [a, b, c, d] = self.common;
        bytes.iter().fold(true, |all, &x| all & ((x == a) | (x == b) | (x == c) | (x == d)))
    }

    /// Whether reading `typed` as `symbol` changes its case, which deserves a note.
    pub(super) fn folds(typed: u8, symbol: u8) -> bool {
        typed.is_ascii_lowercase() & (symbol == typed.to_ascii_uppercase())
    }

    /// Fills `symbols` from `bytes`, and says whether each was a symbol that needs no note.
    pub(super) fn translate(&self, bytes: &[u8], symbols: &mut Vec<u8>) -> bool {
        symbols.clear();
        symbols.extend(bytes.iter().map(|&byte| self.canonical[usize::from(byte)]));
        let pairs = bytes.iter().zip(symbols.iter());
        pairs.fold(true, |all, (&byte, &symbol)| all & (symbol != 0) & !Self::folds(byte, symbol))
    }

    /// The error for something that is no symbol.
    pub(super) fn refuse(&self, found: &str) -> Error {
        if found.contains(['\0', char::REPLACEMENT_CHARACTER]) {
            return super::clean::not_text();
        }
        let fault = format!("unknown symbol {}", super::clean::quote(found));
        let capital = found.to_ascii_uppercase().parse().ok().filter(|&capital| capital != 'X');
        match capital.filter(|&capital| self.symbol(capital) == Some(capital as u8)) {
            Some(capital) => Error::new(
                format!("{fault}, which may be a built `{capital}` or stand for something else"),
                self.or_name_it(&format!(
                    "write `{capital}` if it is one, `~` for water or `#` for a wall"
                )),
            ),
            None => Error::new(fault, self.or_name_it(&self.remedy)),
        }
    }

    /// A remedy for a cell that is not understood, with the other way out if there is one.
    pub(super) fn or_name_it(&self, remedy: &str) -> String {
        let other = if self.is_open { "; or give its meaning in ‹symbols›" } else { "" };
        format!("{remedy}{other}")
    }
}

/// The capitals whose small letters can mean nothing else. A `w` may be water, whatever `W` is, and
/// so may `s`, `c` and `d` be sand, a crop and dirt, unless that item is on offer.
fn capitals_read_small(expected: &Expected) -> Vec<u8> {
    match expected {
        Expected::Plot(rules) => {
            let is_offered = |symbol| rules.items().iter().any(|item| item.symbol() == symbol);
            let is_plain =
                |&symbol: &u8| symbol != b'W' && (!b"SCD".contains(&symbol) || is_offered(symbol));
            rules.symbols().into_iter().filter(u8::is_ascii_uppercase).filter(is_plain).collect()
        }
        Expected::Ground(rules) if rules.pieces().iter().all(|piece| piece.symbol != b'X') => {
            vec![b'X']
        }
        _ => Vec::new(),
    }
}
