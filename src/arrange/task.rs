//! An arrangement as a [task](crate::task): its settings, and how its answer is shown and written.

use super::{Answer, Conflict, Placed, Preset, Problem, Rules, job, scene};
use crate::formats::stardew::Location;
use crate::formats::{self, Expected, Format, Input, JsonObject, List, ReadOptions, Scene};
use crate::located::Located;
use crate::run::Goal;
use crate::survey::Survey;
use crate::task::{self, Check, OnProgress, Role, Shapes, View};
use crate::{Cell, Error, Fault, Grid, Options, Place, Report};
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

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
        let rules = Rules::from_toml_with(self.text()?, |name| task::shape(name, &self.shapes));
        rules.map_err(|error| error.blaming("rules"))
    }
}

impl task::Job for Settings {
    fn expected(&self) -> Result<Expected, Error> {
        self.to_rules().map(Expected::Ground)
    }

    fn problem(&self, grid: Grid) -> Result<Box<dyn task::Problem>, Error> {
        Ok(Box::new(Problem::surveyed(grid, self.to_rules()?, &self.survey)?))
    }

    fn place(&self, location: Location) -> Result<Input, Error> {
        Ok(location.floor())
    }
}

impl task::Sealed for Problem {}

impl task::Problem for Problem {
    fn unit(&self) -> &'static str {
        if self.rules().counts_pieces() { "pieces" } else { "points" }
    }

    fn solve(&self, options: &Options, on_progress: OnProgress) -> Box<dyn task::Answer> {
        Box::new(self.solve_with(options, |progress| progress.relay(on_progress)))
    }

    fn solve_from(
        &self,
        start: &dyn task::Answer,
        options: &Options,
        on_progress: OnProgress,
    ) -> Box<dyn task::Answer> {
        let start = start.arrangement().filter(|start| start.board == self.board);
        let start = start.and_then(|start| start.layout.as_ref());
        Box::new(job::solve(&self.board, start, options, &mut |now| now.relay(on_progress)))
    }

    fn check(&self, bytes: &[u8], name: Option<&str>) -> Result<Check, Error> {
        let expected = Expected::Ground(self.rules().clone());
        let input = formats::read(bytes, name, &expected, &ReadOptions::default())?;
        let check = self.check(&input.grid)?;
        let (objective, faults) = (check.objective, check.faults.clone());
        let removable = |&cell| Fault::at(cell, "removable piece").located(self.board.origin);
        let waste = check.removable.iter().map(removable).collect();
        let summary = Box::new(move |best: Option<&Report>| check.summary(best));
        Check { objective, faults, waste, notes: input.notes, summary, own: None }
            .keeping(|| self.adopt(&input.grid))
    }

    fn adopt(&self, layout: &str) -> Result<Box<dyn task::Answer>, Error> {
        let layout = Grid::from_values(self.grid().rows(), self.grid().cols(), layout.into())?;
        Ok(Box::new(self.adopt(&layout)?))
    }

    fn admits(&self, format: Format) -> Result<(), Error> {
        format.admits_pieces(self.grid(), self.rules().pieces())
    }

    fn model(&self) -> Result<formats::Model, Error> {
        job::export(&self.board)
    }
}

impl task::Answer for Answer {
    fn report(&self) -> &Report {
        &self.report
    }

    fn with_report(&self, report: Report) -> Box<dyn task::Answer> {
        Box::new(Self { report, ..self.clone() })
    }

    fn view(&self) -> View<'_> {
        let reason = self.conflict.as_ref().map(ToString::to_string);
        let blamed = self.conflict.iter().flat_map(|conflict| {
            let lines = conflict.lines.iter().copied().map(Place::Line);
            lines.chain(conflict.cell.map(Place::Cell))
        });
        let (summary, tallies) = (self.summary(), self.tallies());
        View {
            summary,
            tallies,
            warning: self.warning(),
            reason,
            blamed: blamed.collect(),
            ..View::default()
        }
    }

    fn grid(&self) -> Option<Cow<'_, Grid>> {
        self.grid.as_ref().map(Cow::Borrowed)
    }

    fn role(&self, cell: Cell, symbol: u8) -> Role {
        match symbol {
            _ if symbol != self.board.given[cell] => Role::New,
            _ if self.board.built.has(symbol) => Role::Built,
            b'#' | b'-' => Role::Background,
            b'~' => Role::Water,
            _ => Role::Plain,
        }
    }

    fn tint(&self, cell: Cell) -> u8 {
        self.tints.as_ref().map_or(0, |tints| tints[cell])
    }
}

#[derive(Serialize)]
struct JsonPiece<'a> {
    name: &'a str,
    cells: Vec<Located>,
    built: bool,
}

#[derive(Serialize)]
struct JsonConflict<'a> {
    lines: &'a [usize],
    cell: Option<Located>,
    reason: &'a str,
}

impl task::Writable for Answer {
    fn job(&self) -> (&'static str, Goal) {
        ("arrange", self.rules().goal)
    }

    fn write_keys(&self, object: &mut JsonObject) -> serde_json::Result<()> {
        let name = |kind: usize| &*self.rules().pieces()[kind].name;
        let at = |cell| Located(cell, self.board.origin);
        let entry = |Placed { kind, cells, built }| JsonPiece {
            name: name(kind),
            cells: cells.into_iter().map(at).collect(),
            built,
        };
        object.serialize_entry("grid", &self.grid)?;
        object.serialize_entry("pieces", &List(|| self.pieces().map(entry)))?;
        let Some(Conflict { lines, cell, reason }) = &self.conflict else { return Ok(()) };
        object.serialize_entry("conflict", &JsonConflict { lines, cell: cell.map(at), reason })
    }

    fn scene(&self, shown: &Grid) -> Scene {
        scene::scene(self, shown)
    }

    fn arrangement(&self) -> Option<&Answer> {
        Some(self)
    }
}
