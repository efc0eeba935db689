//! Several match-3 boards as one task.

use super::{Answer, Check, Job, OnProgress, Problem, Role, View, relay};
use crate::formats::{self, Format, Model, Output, ReadOptions};
use crate::unmatch::{Deal, Dealer};
use crate::{Cell, Error, Grid, Options};

fn read(dealer: &Dealer, bytes: &[u8], name: Option<&str>) -> Result<Vec<Grid>, Error> {
    let how = dealer.problem.rules().reading(ReadOptions::default());
    formats::read_boards(bytes, name, dealer.problem.board(), &how)
}

impl Problem for Dealer {
    fn unit(&self) -> &'static str {
        self.problem.unit()
    }

    fn solve_from(
        &self,
        _: Option<&dyn Answer>,
        options: &Options,
        on_progress: OnProgress,
    ) -> Box<dyn Answer> {
        match self.solve(options, &mut relay(on_progress)) {
            Ok(deal) => Box::new(deal),
            Err(answer) => answer,
        }
    }

    fn check(&self, bytes: &[u8], name: Option<&str>) -> Result<Check, Error> {
        let boards = read(self, bytes, name)?;
        let (objective, faults) = self.check(&boards)?;
        Check::fewest("change", objective, faults, Vec::new()).keeping(|| self.adopt(&boards))
    }

    fn adopt(&self, layout: &str) -> Result<Box<dyn Answer>, Error> {
        Ok(Box::new(self.adopt(&read(self, layout.as_bytes(), None)?)?))
    }

    fn admits(&self, format: Format) -> Result<(), Error> {
        format.admits(formats::sheet(self.count, self.problem.board()).1)
    }

    fn model(&self) -> Result<Model, Error> {
        Err(Error::new("a model is of one board", "leave out ‹count›"))
    }
}

impl Answer for Deal {
    fn output(&self) -> Output<'_> {
        Output::Deal(self)
    }

    fn view(&self) -> View {
        View { summary: self.summary(), warning: self.warning(), ..View::default() }
    }

    fn parts(&self) -> Vec<&dyn Answer> {
        self.boards.iter().map(|board| board as _).collect()
    }

    fn role(&self, cell: Cell, symbol: u8) -> Role {
        self.boards.first().map_or(Role::Plain, |board| board.role(cell, symbol))
    }
}
