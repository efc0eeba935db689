//! Painting as a [task](crate::task): what can be asked, and how strokes are shown and written.

use super::answer::Drawing;
use super::{Answer, Problem, Stroke, colors, scene, score};
use crate::formats::{self, Format, JsonObject, List, Scene, Table};
use crate::run::Goal;
use crate::task::{self, Check, OnProgress, Role, View};
use crate::{Cell, Error, Grid, Options, Report, Status, fault};
use serde::Serialize;
use serde::ser::SerializeMap;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// A problem, and whether only yes or no is asked of it.
pub(super) struct Question {
    pub problem: Problem,
    pub is_decision: bool,
}

impl Question {
    /// A user's own strokes, and the verdict on them.
    fn read(&self, bytes: &[u8]) -> Result<(Drawing, score::Check), Error> {
        let Problem { picture, rules, .. } = &self.problem;
        let drawing = formats::read_drawing(bytes, &rules.brushes, picture.colors.is_some())?;
        let check = score::check(&picture.to_grid(), rules, &drawing.0, &drawing.1);
        Ok((drawing, check))
    }

    /// The answer for strokes that paint the picture.
    fn answer(&self, strokes: &[Stroke]) -> Result<Answer, Error> {
        match self.problem.picture.colors {
            Some(_) => Ok(colors::adopt(&self.problem, strokes)),
            None => self.problem.adopt(strokes),
        }
    }
}

impl task::Sealed for Question {}

impl task::Problem for Question {
    fn unit(&self) -> &'static str {
        "strokes"
    }

    fn solve(&self, options: &Options, on_progress: OnProgress) -> Box<dyn task::Answer> {
        Box::new(match self.is_decision {
            true => self.problem.decide(options),
            false => self.problem.solve_with(options, |progress| progress.relay(on_progress)),
        })
    }

    fn solve_from(
        &self,
        start: &dyn task::Answer,
        options: &Options,
        on_progress: OnProgress,
    ) -> Box<dyn task::Answer> {
        let strokes = start.view().strokes;
        if self.is_decision || !self.problem.check(strokes).faults.is_empty() {
            return self.solve(options, on_progress);
        }
        Box::new(self.problem.search(Some(strokes), options, &mut |now| now.relay(on_progress)))
    }

    fn glance(&self) -> Box<dyn task::Answer> {
        Box::new(self.problem.decide(&Options::default()))
    }

    fn check(&self, bytes: &[u8], _: Option<&str>) -> Result<Check, Error> {
        let ((strokes, _), check) = self.read(bytes)?;
        Check::fewest("stroke", check.objective, check.faults, Vec::new())
            .keeping(|| self.answer(&strokes))
    }

    fn adopt(&self, layout: &str) -> Result<Box<dyn task::Answer>, Error> {
        let ((strokes, _), check) = self.read(layout.as_bytes())?;
        fault::refuse_any(&check.faults)?;
        Ok(Box::new(self.answer(&strokes)?))
    }

    fn admits(&self, format: Format) -> Result<(), Error> {
        format.admits_size(self.problem.picture.rows(), self.problem.picture.cols(), &[])
    }

    fn model(&self) -> Result<formats::Model, Error> {
        self.problem.export()
    }

    fn printout(&self, answer: &dyn task::Answer) -> Option<String> {
        match (answer.report().status, self.is_decision) {
            (Status::Unknown, _) => Some(String::new()),
            (Status::Infeasible, true) => Some("NO\n".into()),
            (_, true) => Some("YES\n".into()),
            (_, false) => answer.lines(),
        }
    }
}

impl task::Answer for Answer {
    fn report(&self) -> &Report {
        &self.report
    }

    fn with_report(&self, report: Report) -> Box<dyn task::Answer> {
        let mut answer = Box::new(self.clone());
        answer.report = report;
        answer
    }

    fn view(&self) -> View<'_> {
        let (summary, tallies, rest) = (self.summary(), self.tallies(), self.unreachable_count());
        let (strokes, colors) = (&self.strokes, &self.colors);
        View { summary, tallies, rest, strokes, colors, ..View::default() }
    }

    fn grid(&self) -> Option<Cow<'_, Grid>> {
        Some(Cow::Owned(self.drawing()))
    }

    fn role(&self, _: Cell, symbol: u8) -> Role {
        match symbol {
            Self::UNREACHABLE => Role::Fault,
            b'.' | b'?' => Role::Background,
            _ => Role::Plain,
        }
    }

    fn lines(&self) -> Option<String> {
        self.report.objective.map(|_| self.stroke_lines())
    }
}

#[derive(Serialize)]
struct JsonStroke<'a> {
    brush: &'a str,
    row: isize,
    col: isize,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<char>,
}

impl task::Writable for Answer {
    fn job(&self) -> (&'static str, Goal) {
        ("paint", Goal::Fewest)
    }

    fn write_keys(&self, object: &mut JsonObject) -> serde_json::Result<()> {
        let name = |brush: usize| self.brushes[brush].name();
        let entry = |(index, &Stroke { row, col, brush })| JsonStroke {
            brush: name(brush),
            row,
            col,
            color: self.color(index),
        };
        object.serialize_entry("strokes", &List(|| self.strokes.iter().enumerate().map(entry)))?;
        if !self.picture.palette.is_empty() {
            let palette =
                self.picture.palette.iter().map(|(symbol, color)| (symbol, color.to_string()));
            object.serialize_entry("palette", &palette.collect::<BTreeMap<_, _>>())?;
        }
        object.serialize_entry("unreachable", &List(|| self.unreachable()))
    }

    fn scene(&self, drawing: &Grid) -> Scene {
        scene::scene(self, drawing)
    }

    fn write_table(&self, drawing: &Grid, table: &mut Table) -> csv::Result<()> {
        if self.report.objective.is_none() {
            return formats::write_cells(drawing, table);
        }
        let names: Vec<_> =
            self.brushes.iter().map(|brush| formats::as_text(brush.name())).collect();
        let columns = 3 + usize::from(self.picture.colors.is_some());
        table.write_record(&["brush", "row", "col", "color"][..columns])?;
        self.strokes.iter().enumerate().try_for_each(|(index, stroke)| {
            let place = (&names[stroke.brush], stroke.row + 1, stroke.col + 1);
            table.serialize((place, self.color(index).as_slice()))
        })
    }
}
