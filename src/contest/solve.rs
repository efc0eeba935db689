//! Solves each problem with the job that it is a case of.

use super::Problem;
use super::input::{self, Case, marks};
use super::pages::Pages;
use crate::paint::Centers;
use crate::unmatch::thirds::break_lines;
use crate::{Error, Grid, Options, Status, farm};
use std::io::{self, Read, Seek, Write};

/// A right output, ready to be written.
#[derive(Clone, Debug)]
pub struct Solution {
    /// What the user should know besides: how untidy input was taken, and any doubt about the
    /// output. One sentence each.
    pub notes: Vec<String>,
    output: Output,
}

#[derive(Clone, Debug)]
enum Output {
    Text(String),
    /// Kept packed, because the text is four times as large.
    Boards(Vec<Case>),
}

impl Solution {
    /// Writes the output in the judge's format, in large pieces.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_to(&self, mut out: impl Write) -> io::Result<()> {
        let cases = match &self.output {
            Output::Text(text) => return out.write_all(text.as_bytes()),
            Output::Boards(cases) => cases,
        };
        let (mut out, mut line) = (Pages::new(out), Vec::new());
        for case in cases {
            let cols = case.0[0].cols();
            for row in 0..case.0[0].rows() {
                line.resize(cols, b'.');
                case.draw_row(row, marks(&Problem::Errich), &mut line);
                line.push(b'\n');
                out.write_all(&line)?;
            }
        }
        out.flush()
    }
}

impl Problem {
    /// Solves an input, which may be untidy or far larger than the contest's. Tidy input is
    /// streamed; any other is read a second time, whole. Only `Mite` needs the options.
    ///
    /// # Errors
    /// If the input cannot be read, or is not of this problem.
    pub fn solve(&self, input: impl Read + Seek, options: &Options) -> Result<Solution, Error> {
        let options = options.clone().started();
        let (mut cases, mut notes) = input::read(self, input)?;
        let output = match self {
            Problem::Mite => {
                let answer = cane_farm(cases[0].to_grid(self))?.solve(&options);
                if answer.report.status != Status::Optimal {
                    notes.push(format!("this layout is not proved best: {}", answer.report));
                }
                Output::Text(answer.grid.to_string())
            }
            Problem::Errich => {
                cases.iter_mut().for_each(|case| break_lines(&mut case.0));
                Output::Boards(cases)
            }
            Problem::Ocherk(rules) => {
                let readings = [Centers::Inside, Centers::Anywhere];
                let readings = &readings[..if rules.centers == Centers::Inside { 1 } else { 2 }];
                let centers = cases.remove(0).first_possible(rules, readings)?;
                if centers == Some(Centers::Anywhere) {
                    let note = "this YES needs a center off the sheet; ‹centers = inside› gives NO";
                    notes.push(note.into());
                }
                Output::Text(if centers.is_some() { "YES\n" } else { "NO\n" }.into())
            }
        };
        Ok(Solution { notes, output })
    }
}

pub(super) fn cane_farm(plot: Grid) -> Result<farm::Problem, Error> {
    farm::Problem::new(plot, farm::Rules::default())
}
