//! An arrangement's rules as the plain values that a front collects.

use super::{Preset, Rules};
use crate::grid::Shapes;
use crate::survey::Survey;
use crate::{Error, Shape};
use serde::{Deserialize, Serialize};

/// The rules of an arrangement as plain values. One of `preset` and `rules` must be set.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// Use built-in rules; they are listed below
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub preset: Option<String>,
    /// What is known of the grid beyond its symbols.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip_serializing_if = "Survey::is_empty")]
    pub survey: Survey,
    /// The text of a rules file.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub rules: Option<String>,
    /// The drawings that `rules` may name.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub shapes: Shapes,
}

impl Settings {
    /// The rules file that these settings hold or name.
    ///
    /// # Errors
    /// If there is none, or two, or the preset is unknown.
    pub fn text(&self) -> Result<&str, Error> {
        match (&self.preset, &self.rules) {
            (Some(name), None) => Ok(Preset::named(name)?.text),
            (None, Some(text)) => Ok(text),
            (None, None) => {
                let remedy = "give ‹rules›, or try ‹preset = cactus›";
                Err(Error::new("no rules were given", remedy))
            }
            _ => Err(Error::new("there are two sets of rules", "give only ‹rules› or ‹preset›")),
        }
    }

    /// The rules that these settings state.
    ///
    /// # Errors
    /// Those of [`text`](Self::text) and [`Rules::from_toml`].
    pub fn to_rules(&self) -> Result<Rules, Error> {
        let rules = Rules::from_toml_with(self.text()?, |name| Shape::named(name, &self.shapes));
        rules.map_err(|error| error.blaming("rules"))
    }
}
