//! Timings through the library, on one thread, with no file or process in the way.
//!
//! `cargo bench --bench in_memory [-- PICTURE]` prints `CASE<tab>SECONDS<tab>RESULT` lines. PICTURE
//! takes the place of the 8192×8192 picture that is drawn here, so that a peer can get the same.
//! With `--measure`, only the picture's feature sizes are timed.

use fastrand::Rng;
use gridwright::formats::{self, Expected, ReadOptions};
use gridwright::task::{Settings, Task};
use gridwright::{Cell, Grid, Options, Status, limits, paint, unmatch};
use std::error::Error;
use std::time::{Duration, Instant};

const SIDE: usize = 8192;
const OPENINGS: usize = 9;
const BOARDS: u64 = 200;
const LEVELS: usize = 1000;

fn main() -> Result<(), Box<dyn Error>> {
    let picture = match std::env::args().skip(1).find(|arg| !arg.starts_with("--")) {
        Some(path) => {
            let mut options = ReadOptions::default();
            options.max_cells = limits::CELLS_TO_DECIDE;
            formats::read(&std::fs::read(&path)?, Some(&path), &Expected::Picture, &options)?.grid
        }
        None => pluses(),
    };
    if std::env::args().any(|arg| arg == "--measure") {
        return measure(&picture);
    }
    opening(&picture)?;
    boards("9x9 repair", b"ABCDE", false)?;
    boards("9x9 fill, playable", b"?", true)?;
    boards("9x9 repair, playable", b"ABCDE", true)?;
    ["1", "3:5", "1:1"].into_iter().try_for_each(levels)
}

fn pluses() -> Grid {
    let (mut picture, mut rng) = (Grid::filled(SIDE, SIDE, b'.'), Rng::with_seed(1));
    for _ in 0..SIDE * SIDE / 6 {
        let (row, col) = (rng.usize(..SIDE - 2), rng.usize(..SIDE - 2));
        for (down, right) in [(0, 1), (1, 0), (1, 1), (1, 2), (2, 1)] {
            picture[Cell { row: row + down, col: col + right }] = b'*';
        }
    }
    picture
}

/// From a byte per cell to the verdict, and the same from packed bits. Medians.
fn opening(picture: &Grid) -> Result<(), Box<dyn Error>> {
    let (mut whole, mut packed, mut missed) = (Vec::new(), Vec::new(), 0);
    for _ in 0..OPENINGS {
        let start = Instant::now();
        let problem = paint::Problem::new(picture, paint::Rules::default())?;
        let ready = Instant::now();
        let answer = problem.decide(&Options::default().threads(1));
        whole.push(start.elapsed());
        packed.push(ready.elapsed());
        missed = answer.unreachable().count();
    }
    for (case, mut times) in [("opening", whole), ("opening, packed", packed)] {
        times.sort();
        print(case, times[OPENINGS / 2], &format!("{missed} unreachable"));
    }
    Ok(())
}

/// From a byte per cell to both sizes, and the cells where they are least. The median.
fn measure(picture: &Grid) -> Result<(), Box<dyn Error>> {
    let mut settings = paint::Settings::default();
    settings.measure = true;
    let (mut times, mut sizes) = (Vec::new(), None);
    for _ in 0..OPENINGS {
        let task = Task { grid: picture.clone(), settings: Settings::Paint(settings.clone()) };
        let start = Instant::now();
        let answer = task.problem()?.solve(&Options::default().threads(1), &mut |_| {});
        times.push(start.elapsed());
        if let gridwright::formats::Output::Measurement(answer) = answer.output() {
            sizes = answer.sizes();
        }
    }
    times.sort();
    print("measure", times[OPENINGS / 2], &format!("{:?}", sizes.ok_or("the time ran out")?));
    Ok(())
}

/// A deal of different levels, each with so many moves.
fn levels(moves: &str) -> Result<(), Box<dyn Error>> {
    let (mut rules, start) = (unmatch::Rules::default(), Instant::now());
    (rules.moves, rules.count) = (Some(moves.into()), Some(LEVELS));
    let deal = gridwright::task::Settings::Unmatch(rules)
        .sized(9, 9)?
        .problem()?
        .solve(&Options::default().threads(1), &mut |_| {});
    let (time, case) = (start.elapsed(), format!("{LEVELS} levels of 9x9, `--moves {moves}`"));
    assert_eq!((deal.report().status, deal.parts().len()), (Status::Optimal, LEVELS), "{case}");
    print(&case, time, &deal.view().summary);
    Ok(())
}

/// Random boards of five kinds, each solved to a proof.
fn boards(case: &str, symbols: &[u8], playable: bool) -> Result<(), Box<dyn Error>> {
    let mut rules = unmatch::Rules::default();
    (rules.tokens, rules.playable) = (Some("ABCDE".into()), playable);
    let (mut times, mut changes) = (Vec::new(), 0);
    for seed in 0..BOARDS {
        let mut rng = Rng::with_seed(seed);
        let values = (0..81).map(|_| symbols[rng.usize(..symbols.len())]).collect();
        let (board, start) = (Grid::from_values(9, 9, values)?, Instant::now());
        let options = Options::default().threads(1).seed(seed);
        let answer = unmatch::Problem::new(board, rules.clone())?.solve(&options);
        times.push(start.elapsed());
        assert_eq!(answer.report.status, Status::Optimal, "{case}, seed {seed}");
        changes += answer.changes.len();
    }
    times.sort();
    let result = format!("{changes} changes in {BOARDS} boards");
    print(&format!("{case}, median"), times[times.len() / 2], &result);
    print(&format!("{case}, worst"), times[times.len() - 1], &result);
    Ok(())
}

fn print(case: &str, time: Duration, result: &str) {
    println!("{case}\t{:.6}\t{result}", time.as_secs_f64());
}
