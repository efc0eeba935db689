//! The library's errors as plain data, so that the page can mark the control, line or cell to blame.

use gridwright::{Error, Place};
use serde::Serialize;
use std::io;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const CELL: &str = "/** Counted from 0. */\nexport interface Cell { row: number; col: number }";

#[derive(Default, Serialize, Tsify)]
pub struct Fault {
    message: String,
    #[tsify(optional)]
    setting: Option<String>,
    /// Counted from 1.
    #[tsify(optional)]
    line: Option<usize>,
    #[tsify(optional, type = "Cell")]
    cell: Option<gridwright::Cell>,
}

impl Fault {
    /// It keeps the first line and the first cell among the places.
    pub fn new(message: String, setting: Option<&str>, places: &[Place]) -> Self {
        let mut fault = Self { message, setting: setting.map(Into::into), ..Self::default() };
        for &place in places.iter().rev() {
            match place {
                Place::Line(line) | Place::Character { line, .. } => fault.line = Some(line),
                Place::Cell(cell) => fault.cell = Some(cell),
                _ => {}
            }
        }
        fault
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let setting = error.setting().map(|setting| setting.name);
        let mut message = error.to_string();
        // That advice is about the command. The page has the same in its help.
        if let Some((fault, _)) =
            message.rsplit_once("; ").filter(|it| it.1.contains("‹print_rules›"))
        {
            message = fault.to_owned();
        }
        Self::new(message, setting, error.place().as_slice())
    }
}

/// These say that a value does not have the shape that the library takes, or cannot be written.
macro_rules! plain_faults {
    ($($error:ty),*) => {$(
        impl From<$error> for Fault {
            fn from(error: $error) -> Self {
                Self::new(error.to_string(), None, &[])
            }
        }
    )*};
}

plain_faults!(tsify::Error, serde_json::Error, io::Error);

impl From<Fault> for JsValue {
    fn from(fault: Fault) -> Self {
        fault.into_ts().unwrap_throw().into()
    }
}
