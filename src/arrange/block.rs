//! The Minecraft block state that a rules file gives a piece.

use crate::Error;

/// Checks a state such as `barrel[facing=up]`, and adds the default namespace if it has none.
pub(super) fn state(text: &str) -> Result<String, Error> {
    let is_word = |word: &str| {
        let is_known = |c: char| matches!(c, 'a'..='z' | '0'..='9' | '_' | '-' | '.' | '/');
        (1..256).contains(&word.len()) && word.chars().all(is_known)
    };
    let is_pair = |pair: &str| {
        pair.split_once('=').is_some_and(|(key, value)| is_word(key) && is_word(value))
    };
    let (name, rest) = text.split_at(text.find('[').unwrap_or(text.len()));
    let (space, own) = name.split_once(':').unwrap_or(("minecraft", name));
    let properties = rest.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let is_rest_valid = properties.map_or(rest.is_empty(), |all| all.split(',').all(is_pair));
    if !is_word(space) || !is_word(own) || !is_rest_valid {
        let fault = format!("`{}` is not a block", text.escape_debug());
        return Err(Error::new(fault, "write it as in \"minecraft:barrel[facing=up]\""));
    }
    Ok(format!("{space}:{own}{rest}"))
}
