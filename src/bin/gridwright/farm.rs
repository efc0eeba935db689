//! `gridwright farm`.

use crate::common::Common;
use crate::{Exit, files, guess, print, shape, values};
use anstyle::{AnsiColor, Style};
use gridwright::farm::{Answer, Check, Item, Problem, Rules};
use gridwright::formats::{Expected, Format, Output, limits};
use gridwright::{Cell, Error, Grid};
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
    let expected = Expected::plot(&rules.symbols());
    let mut terrain = None;
    let problem = match args.size {
        Some(size) => Problem::new(open_plot(size)?, rules)?,
        None => {
            let path = args.plot_path()?;
            let mut reading = common.files.options();
            reading.farmland = rules.is_farmland();
            let input = files::read_with(path, &expected, &reading)?;
            terrain = input.terrain;
            input.notes.iter().for_each(|note| common.say(note));
            Problem::new(input.grid, rules).map_err(|error| error.in_file(files::name(path)))?
        }
    };
    let check = common.check.as_deref().map(|path| {
        let input = files::read_plain(path, &expected)?;
        input.notes.iter().for_each(|note| common.say(note));
        problem.check(&input.grid).map_err(|error| error.in_file(files::name(path)))
    });
    let check = check.transpose()?;
    let outputs = common.files.outputs(problem.plot(), problem.kinds())?;
    if let Some(check) = &check {
        common.findings(findings(check))?;
        if !check.faults.is_empty() && !common.wants_best() {
            return Ok(common.verdict(&check.faults, check.summary(None)));
        }
    }

    let answer = common.watch(&options, "crops", |options, watch| {
        problem.solve_with(options, |progress| watch.show(progress))
    });
    let output = Output::Farm(&answer, terrain.as_ref());
    if common.json {
        print::stdout(|out| output.write(Format::Json, out))?;
    } else if check.is_none() {
        print::grid(&answer.grid, |cell| style(&answer, cell))?;
    }
    outputs.write(output)?;
    if let Some(check) = check {
        return Ok(common.verdict(&check.faults, check.summary(Some(&answer.report))));
    }
    common.say(answer.summary());
    Ok(Exit::from(&answer.report))
}

impl Args {
    fn rules(&self) -> Result<Rules, Error> {
        if let Some(reach) = &self.reach {
            return Ok(Rules::reach(shape::named(reach)?));
        }
        let Some(path) = &self.rules else {
            return Rules::new(
                self.item.iter().map(|item| item.parse()).collect::<Result<Vec<_>, _>>()?,
            );
        };
        let (bytes, folder) = (files::bytes(path)?, path.parent().unwrap_or(Path::new("")));
        Rules::from_toml_with(&gridwright::formats::decode(&bytes), |reach| {
            shape::named_in(folder, reach)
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

fn findings(check: &Check) -> impl Iterator<Item = String> {
    let faults = check.faults.iter().map(|fault| fault.to_string());
    let unserved = check.unserved.iter().map(|cell| format!("{cell}: unserved soil"));
    let removable = check.removable.iter().map(|cell| format!("{cell}: removable item"));
    // Until the rules are kept, waste is beside the point.
    faults.chain(removable.chain(unserved).filter(|_| check.faults.is_empty()))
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
