//! Phrases that summaries and messages share.

/// A number with its noun: `1 stroke`, `2 strokes`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
