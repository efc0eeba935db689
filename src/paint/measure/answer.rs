//! Measuring as a [task](crate::task): the question, and how its answer is shown and written.

use super::{Thinnest, admit, measure, with_gauges};
use crate::formats::palette::{self, FAULT, INK, PAPER};
use crate::formats::{self, Format, JsonObject, List, Look, Scene};
use crate::paint::picture::Picture;
use crate::paint::{self, check_size};
use crate::run::Goal;
use crate::task::{self, Check, OnProgress, Role, View};
use crate::{Cell, Error, Fault, Grid, Options, Place, Report, fault};
use gridwright_solver::Budget;
use serde::ser::SerializeMap;
use std::borrow::Cow;
use std::sync::Arc;

const TONES: [&str; 2] = ["ink", "blank"];
/// Marks the thinnest ink and blank in a drawing. Read back, each is its tone again.
const MARKS: [u8; 2] = [paint::Answer::UNREACHABLE, b'0'];

/// A picture to measure.
#[derive(Clone)]
pub(in crate::paint) struct Measuring {
    picture: Arc<Picture>,
    wraps: bool,
}

impl Measuring {
    pub fn new(grid: &Grid, wraps: bool) -> Result<Self, Error> {
        check_size(grid.rows(), grid.cols())?;
        let picture = Arc::new(Picture::new(grid)?);
        admit(&picture).map(|()| Self { picture, wraps })
    }
}

/// The sizes in lines such as `ink 6`, as they are printed. A tone that is left out has size 1.
fn read_sizes(bytes: &[u8]) -> Result<[usize; 2], Error> {
    let (text, mut sizes) = (formats::decode(bytes), [None; 2]);
    let remedy = "write the sizes to meet as `ink 6` and `blank 6`, a line each";
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let is_gap = |c: char| c.is_whitespace() || ",;:=\"".contains(c);
        let words: Vec<&str> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
        let tone = |word: &str| TONES.iter().position(|tone| tone.eq_ignore_ascii_case(word));
        match words[..] {
            [] => {}
            [word, size] if tone(word).is_some() && size.parse::<usize>().is_ok() => {
                sizes[tone(word).unwrap_or(0)] = size.parse().ok();
            }
            _ => return Err(Error::new("this is no size", remedy).at(Place::Line(number))),
        }
    }
    match sizes {
        [None, None] => Err(Error::new("there is no size in it", remedy)),
        _ => Ok(sizes.map(|size| size.unwrap_or(1))),
    }
}

impl task::Sealed for Measuring {}

impl task::Problem for Measuring {
    fn unit(&self) -> &'static str {
        "cells"
    }

    fn solve(&self, options: &Options, _: OnProgress) -> Box<dyn task::Answer> {
        let budget = options.clone().threads(1).budget();
        let (thinnest, stop) = match measure(&self.picture.ink, self.wraps, &budget) {
            Ok((thinnest, stop)) => (Some(thinnest), stop),
            Err(stop) => (None, stop),
        };
        let report = Report::decided(thinnest.as_ref().map(|_| true), stop, &budget);
        Box::new(Measurement { report, picture: Arc::clone(&self.picture), thinnest })
    }

    fn glance(&self) -> Box<dyn task::Answer> {
        self.solve(&Options::default(), &mut |_| {})
    }

    /// Holds the picture to the sizes in the file, and lists each cell that falls short.
    fn check(&self, bytes: &[u8], _: Option<&str>) -> Result<Check, Error> {
        let (wanted, ink, mut faults) = (read_sizes(bytes)?, &self.picture.ink, Vec::new());
        with_gauges(ink, self.wraps, &Budget::default(), |gauges| {
            for ((gauge, tone), wanted) in gauges.into_iter().zip(TONES).zip(wanted) {
                let size = gauge.size().expect("the budget has no limit");
                if size < wanted {
                    let (mut thin, _) = gauge.under(wanted.min(ink.rows().max(ink.cols())));
                    thin.add_all(&gauge.under(size + 1).0);
                    let rule = format!("the {tone} here is under {wanted} cells wide");
                    faults.extend(thin.cells().map(|cell| Fault::at(cell, &rule)));
                }
            }
        });
        let verdict = match faults.is_empty() {
            true => format!("the picture meets ink {} and blank {}", wanted[0], wanted[1]),
            false => fault::broken(&faults),
        };
        let (objective, summary) =
            (faults.len(), Box::new(move |_: Option<&Report>| verdict.clone()));
        Ok(Check { objective, faults, waste: Vec::new(), notes: Vec::new(), summary, own: None })
    }

    fn adopt(&self, _: &str) -> Result<Box<dyn task::Answer>, Error> {
        Ok(self.glance())
    }

    fn admits(&self, format: Format) -> Result<(), Error> {
        format.admits_size(self.picture.rows(), self.picture.cols(), &[])
    }

    fn model(&self) -> Result<formats::Model, Error> {
        Err(Error::new("‹measure› leaves a solver nothing to choose", "write another format"))
    }

    fn printout(&self, answer: &dyn task::Answer) -> Option<String> {
        let sizes = TONES.iter().zip(answer.view().sizes.into_iter().flatten());
        Some(sizes.map(|(tone, size)| format!("{tone} {size}\n")).collect())
    }
}

#[derive(Clone)]
struct Measurement {
    report: Report,
    picture: Arc<Picture>,
    thinnest: Option<[Thinnest; 2]>,
}

impl Measurement {
    fn tones(&self) -> impl Iterator<Item = (&str, &Thinnest)> {
        TONES.into_iter().zip(self.thinnest.iter().flatten())
    }
}

impl task::Answer for Measurement {
    fn report(&self) -> &Report {
        &self.report
    }

    fn with_report(&self, report: Report) -> Box<dyn task::Answer> {
        Box::new(Self { report, ..self.clone() })
    }

    fn view(&self) -> View<'_> {
        let Some(thinnest) = &self.thinnest else {
            return View { summary: self.report.to_string(), ..View::default() };
        };
        let words = |(tone, Thinnest { size, cells }): (_, &Thinnest)| match cells.cells().next() {
            Some(cell) => format!("{tone} {size} (at {cell})"),
            None => format!("{tone} {size} (the picture's length)"),
        };
        let (sizes, time): (Vec<_>, _) = (self.tones().map(words).collect(), self.report.timing());
        View {
            summary: format!("least feature size: {}, {time}", sizes.join(", ")),
            rest: thinnest.iter().map(|tone| tone.cells.count()).sum(),
            sizes: Some(thinnest.each_ref().map(|tone| tone.size)),
            ..View::default()
        }
    }

    fn grid(&self) -> Option<Cow<'_, Grid>> {
        let mut grid = self.picture.to_grid();
        for ((_, thinnest), mark) in self.tones().zip(MARKS) {
            thinnest.cells.cells().for_each(|cell| grid[cell] = mark);
        }
        Some(Cow::Owned(grid))
    }

    fn role(&self, _: Cell, symbol: u8) -> Role {
        match symbol {
            b'*' => Role::Plain,
            b'.' => Role::Background,
            _ => Role::Fault,
        }
    }
}

impl task::Writable for Measurement {
    fn job(&self) -> (&'static str, Goal) {
        ("paint", Goal::Most)
    }

    fn write_keys(&self, object: &mut JsonObject) -> serde_json::Result<()> {
        #[derive(serde::Serialize)]
        struct Tone<L> {
            size: usize,
            cells: L,
        }
        TONES.iter().enumerate().try_for_each(|(index, name)| {
            let thinnest = self.thinnest.as_ref().map(|both| &both[index]);
            let tone =
                thinnest.map(|own| Tone { size: own.size, cells: List(|| own.cells.cells()) });
            object.serialize_entry(name, &tone)
        })
    }

    fn scene(&self, drawing: &Grid) -> Scene {
        let sizes: Vec<_> =
            self.tones().map(|(tone, own)| format!("{tone} {}", own.size)).collect();
        let title = match sizes.is_empty() {
            true => "No answer yet".to_owned(),
            false => format!("Least feature size: {}", sizes.join(", ")),
        };
        let looks = [
            (b'*', Look::plain(INK), "ink"),
            (b'.', Look::plain(PAPER), "blank"),
            (MARKS[0], Look::lettered(FAULT, MARKS[0]), "thinnest ink"),
            (MARKS[1], Look::lettered(palette::kind(0), MARKS[1]), "thinnest blank"),
        ];
        Scene::of_symbols(title, drawing, &looks)
    }
}
