//! Which kinds of token are in play: those that are listed, or those that a board implies.

use super::{FILL, is_token};
use crate::{Error, Grid};

/// The tokens among `symbols`, each once and in order.
pub(super) fn kinds_in(symbols: &[u8]) -> Vec<u8> {
    let mut seen = [false; 256];
    symbols.iter().for_each(|&symbol| seen[usize::from(symbol)] = true);
    (0..=u8::MAX).filter(|&symbol| seen[usize::from(symbol)] && is_token(symbol)).collect()
}

/// Reads a list of kinds, with any commas and spaces. It refuses whole words and letters of the
/// wrong case, which would otherwise pass for more kinds.
pub(super) fn listed_kinds(tokens: &str, on_board: &[u8]) -> Result<Vec<u8>, Error> {
    let remedy = "list one letter or digit per kind, as in ‹tokens = RGBY›";
    if let Some(odd) = tokens.chars().find(|&c| !c.is_ascii_alphanumeric() && !", ".contains(c)) {
        return Err(Error::new(format!("`{}` cannot be a token", odd.escape_debug()), remedy));
    }
    let kinds = kinds_in(tokens.as_bytes());
    if kinds.is_empty() {
        return Err(Error::new("the list of tokens is empty", remedy));
    }
    let words: Vec<&str> = tokens.split([',', ' ']).filter(|word| !word.is_empty()).collect();
    if let Some(name) = words.iter().find(|word| word.len() > 1 && words.len() > 1) {
        return Err(Error::new(format!("`{name}` cannot be a token"), remedy));
    }
    if let Some(twice) =
        kinds.iter().map(|&k| char::from(k)).find(|&k| tokens.matches(k).count() > 1)
    {
        return Err(Error::new(format!("the token `{twice}` is listed twice"), remedy));
    }
    if matches!(on_board, b"0" | b"1" | b"01") && !on_board.iter().any(|kind| kinds.contains(kind))
    {
        return Err(Error::new(
            "the board has only `0` and `1`, which are not listed, so it looks like a mask of holes",
            "set ‹symbols = 0=.,1=?› to fill its 1s, or list them in ‹tokens› if they are tokens",
        ));
    }
    let unlisted = on_board.iter().filter(|kind| !kinds.contains(kind));
    for held in unlisted {
        // A board that uses both cases itself shows that its author tells them apart.
        let has_case_of = |kind: &u8| {
            on_board.iter().any(|other| {
                other.is_ascii_alphabetic()
                    && other.is_ascii_lowercase() == kind.is_ascii_lowercase()
            })
        };
        let is_miscased = |kind: &&u8| kind.eq_ignore_ascii_case(held) && !has_case_of(kind);
        if let Some(&listed) = kinds.iter().find(is_miscased) {
            let (listed, held) = (char::from(listed), char::from(*held));
            let fault = format!("the token `{listed}` is listed, but the board has `{held}`");
            let remedy = "match the board's case in ‹tokens›, or list both if they differ";
            return Err(Error::new(fault, remedy));
        }
    }
    Ok(kinds)
}

/// The kinds that fill `?` cells where none are listed.
pub(super) fn implied_kinds(board: &Grid, on_board: &[u8]) -> Result<Vec<u8>, Error> {
    match on_board {
        b"X" | b"O" => Ok(b"OX".to_vec()),
        b"0" | b"1" | b"01" => Err(Error::new(
            "a board of only `0` and `1` looks like a mask of holes",
            "set ‹tokens = 01› if they are tokens, or else ‹symbols = 0=.,1=?› to fill its 1s",
        )),
        [] if board.values().contains(&FILL) => Err(Error::new(
            "the board has no token to fill its `?` cells with",
            "list the kinds, as in ‹tokens = RGBY›",
        )),
        _ => Ok(on_board.to_vec()),
    }
}

/// Divides the cells among the kinds by weight. The default weight is 1, and a kind of weight 0 is
/// left out.
pub(super) fn quotas(
    kinds: &[u8],
    weights: &[(u8, f64)],
    cells: usize,
) -> Result<Vec<(u8, usize)>, Error> {
    let weight = |kind| weights.iter().find(|pair| pair.0 == kind).map_or(1.0, |pair| pair.1);
    let total: f64 = kinds.iter().map(|&kind| weight(kind)).sum();
    if total == 0.0 {
        return Err(Error::new("every kind has weight 0", "give one more in ‹weights›"));
    }
    // Rounding the running sum makes the quotas add up.
    let (mut sum, mut given) = (0.0, 0);
    let quota = |&kind: &u8| {
        sum += weight(kind);
        let before = std::mem::replace(&mut given, (sum / total * cells as f64).round() as usize);
        (kind, given - before)
    };
    Ok(kinds.iter().filter(|&&kind| weight(kind) > 0.0).map(quota).collect())
}
