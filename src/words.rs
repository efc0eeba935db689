//! Words in summaries and messages.

use crate::Error;

/// A number with its noun: `1 stroke`, `2 strokes`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Refuses a user's name for something unless it can stand in a line of output. `role` says what
/// it names, as in "a shape's name".
pub(crate) fn check_name(role: &str, text: &str) -> Result<(), Error> {
    if text.trim().is_empty() || text.contains(char::is_control) {
        let fault = format!("`{}` cannot be {role}", text.escape_debug());
        return Err(Error::new(fault, "use a word or a few, on one line"));
    }
    Ok(())
}
