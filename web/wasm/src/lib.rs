//! The library as the page calls it. Values cross as plain objects, whose TypeScript types are
//! generated from the Rust ones, and every error is thrown with the library's own message.

mod catalog;
mod files;
mod job;
mod link;
mod outcome;
mod run;
mod task;

use gridwright::formats;
use serde::Serialize;
use serde_wasm_bindgen::from_value;
use std::time::Duration;
use wasm_bindgen::prelude::*;

fn to_value(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(serde_wasm_bindgen::to_value(value)?)
}

/// Gives a panic its message, in place of the browser's `unreachable`.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_str(&format!("gridwright has a bug: {panic}"))
    }));
}

/// What never changes: the games, shapes, colors and limits.
#[wasm_bindgen(unchecked_return_type = "Catalog")]
pub fn catalog() -> Result<JsValue, JsError> {
    to_value(&catalog::catalog())
}

/// The items or brushes that these settings offer.
#[wasm_bindgen(unchecked_return_type = "Kind[]")]
pub fn kinds(
    #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
) -> Result<JsValue, JsError> {
    to_value(&catalog::kinds(&from_value(settings)?)?)
}

/// The color of each of a board's kinds of token, which come sorted.
#[wasm_bindgen(js_name = tokenTones, unchecked_return_type = "Tone[]")]
pub fn token_tones(symbols: &str) -> Result<JsValue, JsError> {
    to_value(&catalog::token_tones(symbols))
}

/// The text of a file, in any encoding that the command reads.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> String {
    formats::decode(bytes).into_owned()
}

/// Reads a grid for the job that the settings name.
#[wasm_bindgen(unchecked_return_type = "Reading")]
pub fn read(
    #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Source")] source: JsValue,
) -> Result<JsValue, JsError> {
    to_value(&files::read(&from_value(settings)?, &from_value(source)?)?)
}

/// Writes an outcome as the file that `name` asks for, on the terrain of `source` if it has some.
#[wasm_bindgen]
pub fn write(
    #[wasm_bindgen(unchecked_param_type = "Task")] task: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Verdict")] verdict: JsValue,
    layout: Option<String>,
    #[wasm_bindgen(unchecked_param_type = "Source | undefined")] source: JsValue,
    name: &str,
) -> Result<Vec<u8>, JsError> {
    let task: task::Task = from_value(task)?;
    let answer = task.problem()?.revive(layout.as_deref(), &from_value(verdict)?)?;
    let source: Option<files::Source> = from_value(source)?;
    files::write(&task, &answer, source.as_ref(), name)
}

/// Solves for at most `seconds` (0 for no limit), and blocks until then. `held` is a layout from
/// before, which stays unless the run beats it. `on_progress` gets each better outcome.
#[wasm_bindgen(unchecked_return_type = "Outcome")]
pub fn solve(
    #[wasm_bindgen(unchecked_param_type = "Task")] task: JsValue,
    held: Option<String>,
    seconds: f64,
    #[wasm_bindgen(unchecked_param_type = "(outcome: Outcome) => void")]
    on_progress: &js_sys::Function,
) -> Result<JsValue, JsError> {
    let limit = Duration::try_from_secs_f64(seconds).ok().filter(|limit| !limit.is_zero());
    let outcome = run::solve(&from_value(task)?, held.as_deref(), limit, |outcome| {
        let outcome = to_value(outcome).unwrap_throw();
        on_progress.call1(&JsValue::NULL, &outcome).unwrap_throw();
    });
    to_value(&outcome?)
}

/// The fragment of a share link, without its `#`.
#[wasm_bindgen]
pub fn share(
    #[wasm_bindgen(unchecked_param_type = "Task")] task: JsValue,
    layout: Option<String>,
) -> Result<String, JsError> {
    Ok(link::encode(from_value(task)?, layout)?)
}

/// What the fragment of a share link holds, checked against the rules.
#[wasm_bindgen(unchecked_return_type = "Shared")]
pub fn unshare(fragment: &str) -> Result<JsValue, JsError> {
    to_value(&link::decode(fragment)?)
}
