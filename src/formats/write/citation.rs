//! The settings of a run, as its JSON cites them.

use serde::Serialize;
use serde_json::{Map, Value};

/// All that a run was given besides its grid: one flat object, with each key named as its flag is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Citation(Map<String, Value>);

impl Citation {
    /// The settings of a task.
    ///
    /// # Panics
    /// As [`with`](Self::with) does.
    pub fn new(settings: &impl Serialize) -> Self {
        let mut citation = Self(Map::new()).with(settings);
        citation.0.retain(|key, _| key != "job" && key != "survey");
        citation
    }

    /// Adds the fields of a struct, such as a front's seed and limits.
    ///
    /// # Panics
    /// If `fields` does not serialize as an object.
    #[must_use]
    pub fn with(mut self, fields: &impl Serialize) -> Self {
        let Ok(Value::Object(fields)) = serde_json::to_value(fields) else {
            panic!("settings have names");
        };
        self.0.extend(fields);
        self
    }
}
