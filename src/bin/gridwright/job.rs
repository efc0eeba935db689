//! The steps that every job takes once its problem is read: check, solve, write and sum up.

use crate::common::Common;
use crate::outputs::Outputs;
use crate::watch::Watch;
use crate::{Exit, files, print};
use gridwright::formats::{Expected, Format, Output};
use gridwright::{Error, Fault, Grid, Options, Report, farm};

/// A problem, and how the command solves and shows it.
pub trait Job {
    type Answer;
    type Check: Check;
    /// What the progress bar counts.
    const UNIT: &'static str;

    fn check(&self, own: &OwnAnswer) -> Result<Self::Check, Error>;
    fn solve(&self, options: &Options, watch: &Watch) -> Self::Answer;
    /// Prints the answer as text.
    fn show(&self, answer: &Self::Answer) -> Result<(), Error>;
    fn output<'a>(&'a self, answer: &'a Self::Answer) -> Output<'a>;
    fn report(answer: &Self::Answer) -> &Report;
    /// The closing lines for stderr.
    fn summary(answer: &Self::Answer) -> impl IntoIterator<Item = String>;
}

/// What `--check` found.
pub trait Check {
    fn faults(&self) -> &[Fault];
    fn verdict(&self, best: Option<&Report>) -> String;
    /// Where an answer that keeps the rules could do better.
    fn waste(&self) -> impl Iterator<Item = String> {
        std::iter::empty()
    }
}

/// The file of `--check`.
pub struct OwnAnswer {
    pub bytes: Vec<u8>,
    name: String,
    quiet: bool,
}

impl OwnAnswer {
    pub fn grid(&self, expected: &Expected) -> Result<Grid, Error> {
        files::read_further(&self.bytes, &self.name, expected, self.quiet)
    }
}

/// A run whose files are all read, or known to be writable.
pub struct Run<'a> {
    common: &'a Common,
    own: Option<OwnAnswer>,
    outputs: Outputs,
}

impl<'a> Run<'a> {
    /// Call it after all other reading. `items` are a farm's kinds of item, and none for another job.
    pub fn new(common: &'a Common, grid: &Grid, items: &[farm::Item]) -> Result<Self, Error> {
        let own = common.check.as_deref().map(|path| {
            files::bytes(path).map(|bytes| OwnAnswer {
                bytes,
                name: files::name(path),
                quiet: common.quiet,
            })
        });
        let own = own.transpose()?;
        Ok(Self { common, own, outputs: Outputs::new(&common.files.output, grid, items)? })
    }

    pub fn finish<J: Job>(self, job: &J, options: &Options) -> Result<Exit, Error> {
        let Self { common, own, outputs } = self;
        let check = own.map(|own| job.check(&own).map_err(|error| error.in_file(own.name)));
        let check = check.transpose()?;
        if let Some(check) = &check {
            list_findings(common, check)?;
            let is_best_wanted = common.json || !common.files.output.is_empty();
            if !check.faults().is_empty() && !is_best_wanted {
                return Ok(sum_up(common, check, None));
            }
        }

        let answer = common.watch(options, J::UNIT, |options, watch| job.solve(options, watch));
        let (output, report) = (job.output(&answer), J::report(&answer));
        if common.json {
            print::stdout(|out| output.write(Format::Json, out))?;
        } else if check.is_none() {
            job.show(&answer)?;
        }
        outputs.write(output)?;
        if let Some(check) = &check {
            return Ok(sum_up(common, check, Some(report)));
        }
        J::summary(&answer).into_iter().for_each(|line| common.say(line));
        Ok(Exit::from(report))
    }
}

/// On stdout, unless the JSON object has that to itself. The list is the answer, so `--quiet` does
/// not hide it.
fn list_findings(common: &Common, check: &impl Check) -> Result<(), Error> {
    // Until the rules are kept, waste is beside the point.
    let waste = check.waste().take_while(|_| check.faults().is_empty());
    let lines = check.faults().iter().map(Fault::to_string).chain(waste);
    if common.json {
        lines.for_each(print::aside);
        return Ok(());
    }
    print::lines(lines)
}

fn sum_up(common: &Common, check: &impl Check, best: Option<&Report>) -> Exit {
    common.say(check.verdict(best));
    if check.faults().is_empty() { Exit::Answer } else { Exit::No }
}
