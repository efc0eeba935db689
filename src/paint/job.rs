//! A picture, as the driver sees it: a choice per stroke that fits, and a clause per inked cell.

use super::strokes::{Stroke, StrokeSet};
use super::{Answer, Problem, first};
use crate::run::{Bound, Encoding, Ending, Goal, Job, ModelSize, Window, position};
use crate::{Cell, Grid};
use gridwright_solver::{Budget, Choice, Cost, Model, Stop};

/// A picture that can be painted. Its windows are windows of stroke centers, margin included.
pub(super) struct Painting<'a> {
    pub problem: &'a Problem,
    /// The strokes that touch no blank cell.
    pub fitting: StrokeSet,
}

impl Painting<'_> {
    /// The cells of the picture that strokes centered in `window` may reach, a row at a time.
    fn reach(&self, window: &Window) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        let (picture, span) = (&self.problem.picture, 2 * self.problem.rules.margin());
        let rows = window.rows.start.saturating_sub(span)..window.rows.end.min(picture.rows());
        let cols = window.cols.start.saturating_sub(span)..window.cols.end.min(picture.cols());
        rows.map(move |row| cols.clone().map(move |col| Cell { row, col }))
    }
}

impl Job for Painting<'_> {
    type Layout = StrokeSet;
    /// The stroke of each choice.
    type Key = Vec<Stroke>;
    type Answer = Answer;

    const GOAL: Goal = Goal::Fewest;

    fn extent(&self) -> Window {
        let (picture, span) = (&self.problem.picture, 2 * self.problem.rules.margin());
        Window::whole(picture.rows() + span, picture.cols() + span)
    }

    fn first_layout(&self, budget: &Budget) -> Option<(StrokeSet, usize)> {
        let strokes = first::strokes(self.problem, &self.fitting, budget);
        let count = strokes.counts().sum();
        Some((strokes, count))
    }

    /// No stroke paints more cells than the largest brush that fits anywhere has.
    fn cheap_bound(&self) -> Bound {
        let brushes = self.problem.rules.brushes.iter().zip(self.fitting.counts());
        let areas = brushes.filter(|&(_, count)| count > 0).map(|(brush, _)| brush.offsets().len());
        let strokes = self.problem.picture.ink.count().div_ceil(areas.max().unwrap_or(1));
        Bound { cost: strokes as Cost, theorem: None }
    }

    fn model_size(&self) -> ModelSize {
        let clauses = self.problem.picture.ink.count() as u64;
        let mut size = ModelSize { clauses, ..ModelSize::default() };
        for (brush, count) in self.problem.rules.brushes.iter().zip(self.fitting.counts()) {
            size.choices += count as u64;
            size.literals += clauses.min(count as u64) * brush.offsets().len() as u64;
        }
        size
    }

    fn influence(&self) -> Option<usize> {
        Some(2 * self.problem.rules.margin())
    }

    fn encode(
        &self,
        window: &Window,
        layout: Option<&StrokeSet>,
        budget: &Budget,
    ) -> Result<Encoding<Vec<Stroke>>, Stop> {
        let Problem { picture, rules } = self.problem;
        let is_used = |stroke| layout.is_some_and(|layout| layout.contains(stroke));
        let local =
            |Cell { row, col }| Cell { row: row - window.rows.start, col: col - window.cols.start };
        let no_choices = Grid::filled(window.rows.len(), window.cols.len(), None::<Choice>);
        let mut choices = vec![no_choices; rules.brushes.len()];
        let (mut model, mut key) = (Model::new(), Vec::new());
        for center in window.cells() {
            if center.col == window.cols.start {
                budget.check()?;
            }
            for (brush, choices) in choices.iter_mut().enumerate() {
                let stroke = self.fitting.stroke(brush, center);
                if self.fitting.contains(stroke) && self.problem.ink_under(stroke).next().is_some()
                {
                    choices[local(center)] = Some(model.add_choice(position(center), 1));
                    key.push(stroke);
                }
            }
        }

        let mut clause = Vec::new();
        for cells in self.reach(window) {
            budget.check()?;
            'cells: for cell in cells.filter(|&cell| picture.ink.contains(cell)) {
                clause.clear();
                for stroke in self.fitting.over(cell, rules) {
                    let center = self.fitting.center(stroke);
                    if window.contains(center) {
                        clause.extend(choices[stroke.brush][local(center)].map(|c| c.is(true)));
                    } else if is_used(stroke) {
                        continue 'cells;
                    }
                }
                model.add_clause(clause.iter().copied());
            }
        }
        let start = layout.map(|_| key.iter().map(|&stroke| is_used(stroke)).collect());
        Ok(Encoding { model, start, offset: 0, key })
    }

    fn decode(&self, key: &Vec<Stroke>, values: &[bool], layout: Option<StrokeSet>) -> StrokeSet {
        let Problem { picture, rules } = self.problem;
        let mut layout = layout.unwrap_or_else(|| StrokeSet::new(picture, rules));
        key.iter().zip(values).for_each(|(&stroke, &taken)| layout.set(stroke, taken));
        layout
    }

    fn answer(&self, layout: Option<StrokeSet>, ending: Ending) -> Answer {
        let strokes = layout.expect("a picture that can be painted has a first layout").to_vec();
        let check = self.problem.check(&strokes);
        assert!(check.faults.is_empty(), "the strokes break a rule: {}", check.faults[0]);
        Answer::new(self.problem, ending.report(Some(check.objective)), strokes, Vec::new())
    }
}
