//! The three jobs behind one pair of types.
//!
//! An answer dies with its worker, so the page keeps its *layout*: the cells of a farm or a board
//! as one string, or a picture's stroke lines. The library scores that anew whenever it is used.

use crate::outcome::Verdict;
use gridwright::formats::{self, Output, Terrain};
use gridwright::{Error, Grid, Options, Progress, Report, farm, paint, unmatch};
use std::time::Duration;

pub enum Problem {
    Farm(farm::Problem),
    Unmatch(unmatch::Problem),
    Paint(paint::Problem),
}

#[derive(Clone)]
pub enum Answer {
    Farm(farm::Answer),
    Unmatch(unmatch::Answer),
    Paint(paint::Answer),
}

/// The [`Progress`] of any job.
pub struct Step<'a> {
    pub score: (Option<usize>, usize),
    pub elapsed: Duration,
    pub answer: &'a dyn Fn() -> Answer,
}

fn forward<A>(progress: &Progress<'_, A>, wrap: fn(A) -> Answer, on_step: &mut dyn FnMut(Step)) {
    let (score, elapsed) = ((progress.objective(), progress.bound()), progress.elapsed());
    on_step(Step { score, elapsed, answer: &|| wrap(progress.answer()) });
}

impl Problem {
    pub fn solve(&self, options: &Options, on_step: &mut dyn FnMut(Step)) -> Answer {
        match self {
            Self::Farm(farm) => {
                Answer::Farm(farm.solve_with(options, |p| forward(p, Answer::Farm, on_step)))
            }
            Self::Unmatch(board) => {
                Answer::Unmatch(board.solve_with(options, |p| forward(p, Answer::Unmatch, on_step)))
            }
            Self::Paint(paint) => {
                Answer::Paint(paint.solve_with(options, |p| forward(p, Answer::Paint, on_step)))
            }
        }
    }

    /// Scores a layout, or says which rule it breaks.
    pub fn adopt(&self, layout: &str) -> Result<Answer, Error> {
        let grid = |given: &Grid| Grid::from_values(given.rows(), given.cols(), layout.into());
        Ok(match self {
            Self::Farm(farm) => Answer::Farm(farm.adopt(&grid(farm.plot())?)?),
            Self::Unmatch(problem) => Answer::Unmatch(problem.adopt(&grid(problem.board())?)?),
            Self::Paint(paint) => {
                let strokes = formats::read_strokes(layout.as_bytes(), &paint.rules().brushes)?;
                Answer::Paint(paint.adopt(&strokes)?)
            }
        })
    }

    /// The answer that an earlier run on this problem ended with.
    pub fn revive(&self, layout: Option<&str>, verdict: &Verdict) -> Result<Answer, Error> {
        let mut answer = match (layout, self) {
            (Some(layout), _) => self.adopt(layout)?,
            (None, Self::Paint(paint)) => Answer::Paint(paint.decide(&Options::default())),
            (None, _) => self.solve(&Options::default().time_limit(Duration::ZERO), &mut |_| {}),
        };
        verdict.restore(answer.report_mut());
        Ok(answer)
    }
}

impl Answer {
    pub fn report(&self) -> &Report {
        match self {
            Self::Farm(answer) => &answer.report,
            Self::Unmatch(answer) => &answer.report,
            Self::Paint(answer) => &answer.report,
        }
    }

    pub fn report_mut(&mut self) -> &mut Report {
        match self {
            Self::Farm(answer) => &mut answer.report,
            Self::Unmatch(answer) => &mut answer.report,
            Self::Paint(answer) => &mut answer.report,
        }
    }

    pub fn summary(&self) -> String {
        match self {
            Self::Farm(answer) => answer.summary(),
            Self::Unmatch(answer) => answer.summary(),
            Self::Paint(answer) => answer.summary(),
        }
    }

    pub fn layout(&self) -> Option<String> {
        let text = |grid: &Grid| String::from_utf8_lossy(grid.values()).into_owned();
        match self {
            Self::Farm(answer) => Some(text(&answer.grid)),
            Self::Unmatch(answer) => answer.grid.as_ref().map(text),
            Self::Paint(answer) => answer.report.objective.map(|_| answer.stroke_lines()),
        }
    }

    pub fn output<'a>(&'a self, terrain: Option<&'a Terrain>) -> Output<'a> {
        match self {
            Self::Farm(answer) => Output::Farm(answer, terrain),
            Self::Unmatch(answer) => Output::Unmatch(answer),
            Self::Paint(answer) => Output::Paint(answer),
        }
    }

    /// Whether its objective is better than this other one.
    pub fn beats(&self, other: Option<usize>) -> bool {
        match (self, self.report().objective, other) {
            (_, own, None) => own.is_some(),
            (_, None, _) => false,
            (Self::Farm(_), own, other) => own > other,
            (_, own, other) => own < other,
        }
    }
}
