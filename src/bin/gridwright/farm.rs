//! `gridwright farm`.

use crate::common::Common;
use crate::job::{self, Job, OwnAnswer, Run};
use crate::watch::Watch;
use crate::{Exit, files, guess, print, shape, values};
use anstyle::{AnsiColor, Style};
use gridwright::farm::{Answer, Check, Item, Problem, Rules};
use gridwright::formats::{Expected, Output, Terrain};
use gridwright::{Cell, Error, Fault, Grid, Options, Report, limits};
use std::path::{Path, PathBuf};

const SYMBOLS: &str = "\
A plot has one symbol per cell:
  .  soil (X, a crop, is soil too)    #  blocked
  +  soil that may hold no item       _  may hold an item, but no crop
  ~  natural water                    an item's letter: built, and stays";

/// Place water, sprinklers and scarecrows to grow the most on a plot
#[derive(clap::Args)]
#[command(after_help = format!("{SYMBOLS}\n\n{}", item_table()))]
pub struct Args {
    /// The plot's file, or - for stdin
    plot: Option<PathBuf>,
    /// An open plot of this size, in place of a file
    #[arg(long, value_name = "ROWSxCOLS", value_parser = values::size)]
    #[arg(conflicts_with_all = ["plot", "invert", "cell_size", "layer"])]
    size: Option<(usize, usize)>,
    /// Offer an item, at most STOCK in all; repeat for more kinds [default: water]
    #[arg(long, value_name = "NAME[:STOCK]", group = "offer")]
    item: Vec<String>,
    /// Offer one item with this reach: plus, cross, ring, king, knight, square:N, diamond:N,
    /// disc:N, or a picture file
    #[arg(long, value_name = "SHAPE", group = "offer")]
    reach: Option<String>,
    /// Offer the items of a TOML file
    #[arg(long, value_name = "FILE", group = "offer")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let common = &args.common;
    let options = common.options();
    let rules = args.rules()?;
    let expected = Expected::Plot(rules.clone());
    let mut terrain = None;
    let problem = match args.size {
        Some(size) => Problem::new(open_plot(size)?, rules)?,
        None => {
            let path = args.plot_path()?;
            let input = common.files.read(path, &expected)?;
            terrain = input.terrain;
            input.notes.iter().for_each(|note| common.say(note));
            Problem::new(input.grid, rules).map_err(|error| error.in_file(files::name(path)))?
        }
    };
    let run = Run::new(common, problem.plot(), problem.kinds())?;
    run.finish(&Farm { problem, expected, terrain }, &options)
}

struct Farm {
    problem: Problem,
    expected: Expected,
    terrain: Option<Terrain>,
}

impl Job for Farm {
    type Answer = Answer;
    type Check = Check;
    const UNIT: &'static str = "crops";

    fn check(&self, own: &OwnAnswer) -> Result<Check, Error> {
        self.problem.check(&own.grid(&self.expected)?)
    }

    fn solve(&self, options: &Options, watch: &Watch) -> Answer {
        self.problem.solve_with(options, |progress| watch.show(progress))
    }

    fn show(&self, answer: &Answer) -> Result<(), Error> {
        print::grid(&answer.grid, |cell| style(answer, cell))
    }

    fn output<'a>(&'a self, answer: &'a Answer) -> Output<'a> {
        Output::Farm(answer, self.terrain.as_ref())
    }

    fn report(answer: &Answer) -> &Report {
        &answer.report
    }

    fn summary(answer: &Answer) -> impl IntoIterator<Item = String> {
        [answer.summary()]
    }
}

impl job::Check for Check {
    fn faults(&self) -> &[Fault] {
        &self.faults
    }

    fn verdict(&self, best: Option<&Report>) -> String {
        self.summary(best)
    }

    fn waste(&self) -> impl Iterator<Item = String> {
        let removable = self.removable.iter().map(|cell| format!("{cell}: removable item"));
        removable.chain(self.unserved.iter().map(|cell| format!("{cell}: unserved soil")))
    }
}

impl Args {
    fn rules(&self) -> Result<Rules, Error> {
        if let Some(reach) = &self.reach {
            return Ok(Rules::reach(shape::named(reach, self.common.quiet)?));
        }
        let Some(path) = &self.rules else {
            return Rules::new(
                self.item.iter().map(|item| item.parse()).collect::<Result<Vec<_>, _>>()?,
            );
        };
        let (bytes, folder) = (files::bytes(path)?, path.parent().unwrap_or(Path::new("")));
        Rules::from_toml_with(&gridwright::formats::decode(&bytes), |reach| {
            shape::named_in(folder, reach, self.common.quiet)
        })
        .map_err(|error| error.in_file(files::name(path)))
    }

    fn plot_path(&self) -> Result<&Path, Error> {
        let path = guess::input(self.plot.as_deref(), "plot", "farm --size 16x16")?;
        match path.to_str().filter(|text| values::size(text).is_ok() && !path.exists()) {
            Some(size) => Err(Error::new(
                format!("there is no file `{size}`"),
                format!("for an open plot, try `gridwright farm --size {size}`"),
            )),
            None => Ok(path),
        }
    }
}

fn open_plot((rows, cols): (usize, usize)) -> Result<Grid, Error> {
    limits::cells(rows, cols, limits::CELLS_TO_OPTIMIZE)?;
    Ok(Grid::filled(rows, cols, b'.'))
}

/// New items stand out most, since those are what is left to build.
fn style(answer: &Answer, cell: Cell) -> Style {
    match answer.grid[cell] {
        _ if answer.crops[cell] => AnsiColor::Green.on_default(),
        b'.' | b'+' => AnsiColor::Yellow.on_default(),
        b'#' | b'_' => Style::new().dimmed(),
        b'~' => AnsiColor::Blue.on_default(),
        built if built == answer.plot[cell] => AnsiColor::Cyan.on_default(),
        _ => AnsiColor::BrightWhite.on(AnsiColor::Blue).bold(),
    }
}

fn item_table() -> String {
    let rows = Item::built_in().iter().map(|item| {
        let served = item.reach().offsets().iter().filter(|&&offset| offset != (0, 0)).count();
        let (symbol, game) = (char::from(item.symbol()), item.game().unwrap_or_default());
        format!("\n  {symbol}  {:<19}{} for {served:>3} cells  {game}", item.name(), item.need())
    });
    format!("Items:{}", rows.collect::<String>())
}
