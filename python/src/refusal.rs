//! The library's errors and notes in Python's terms.

use gridwright::{Error, Setting};
use pyo3::prelude::*;
use serde_json::{Map, Value};
use std::cell::OnceCell;
use std::fmt::Display;

pyo3::import_exception!(gridwright._errors, InputError);

/// A message with each setting as its keyword argument.
pub fn reworded(message: impl Display) -> String {
    // The one flag that is no keyword.
    let message = message
        .to_string()
        .replace("‹preset = machines› ‹print_rules› prints", "`preset(\"machines\")` gives");
    Setting::reword(&message, |Setting { name, value, .. }| match value {
        // Tokens such as `01` are text, and read as no number.
        Some(value) if name != "tokens" && value.parse::<f64>().is_ok() => {
            format!("`{name}={value}`")
        }
        Some(value) => format!("`{name}={value:?}`"),
        None => format!("`{name}`"),
    })
}

/// A warning that opens with the keyword at fault: the first setting that it names, or `argument`.
pub fn blamed(argument: &str, warning: &str) -> String {
    let first = OnceCell::new();
    Setting::reword(warning, |setting| first.get_or_init(|| setting.name.to_owned()).clone());
    format!("{}: {warning}", first.get().map_or(argument, String::as_str))
}

/// The exception for a fault in this argument.
pub fn refusal(argument: &str, message: impl Display) -> PyErr {
    InputError::new_err((argument.to_owned(), reworded(message)))
}

/// The exception for the setting that an error names, or else for `argument`.
pub fn blame(argument: &str, error: &Error) -> PyErr {
    refusal(error.setting().map_or(argument, |setting| setting.name), error)
}

/// The exception for a grid that could not be made: a `given` setting is at fault if the error names
/// it and no place in the grid, and otherwise `argument` is.
pub fn blame_given(argument: &str, error: &Error, given: &Map<String, Value>) -> PyErr {
    let message = error.to_string();
    let mention = |name: &String| message.find(&format!("‹{name}")).map(|at| (at, name.clone()));
    let first = given.keys().filter_map(mention).min().map(|(_, name)| name);
    let blamed = error.setting().map(|it| it.name).filter(|name| given.contains_key(*name));
    let name = first.as_deref().or(blamed).filter(|_| error.place().is_none());
    refusal(name.unwrap_or(argument), error)
}
