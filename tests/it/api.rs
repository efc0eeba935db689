//! The released API, as a program outside the crate spells it. A change that stops this file from
//! compiling breaks users: add to it, and leave what stands.

use crate::support::to_proof;
use gridwright::formats::palette::{self, Color};
use gridwright::formats::{self, Expected, Format, Input, Output, ReadOptions, Terrain};
use gridwright::{
    Cell, Error, Fault, Grid, Options, Place, Progress, Report, Shape, Status, Stop, StopHandle,
    contest, farm, limits, paint, unmatch,
};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Cursor;
use std::num::NonZeroUsize;
use std::time::Duration;

type Outcome = Result<(), Box<dyn std::error::Error + Send + Sync>>;

/// Compiles only if each type has the traits, and those that all types share.
macro_rules! have {
    ([$($bound:path),*]: $($type:ty),+) => {{
        fn has<T: Clone + Debug + Send + Sync + Unpin + 'static $(+ $bound)*>() {}
        $(has::<$type>();)+
    }};
}

const _: fn() = || {
    have!([]: farm::Problem, unmatch::Problem, paint::Problem, contest::Solution, Input, Terrain);
    have!([Default]: Options, StopHandle);
    have!([Default, Eq]: farm::Rules, unmatch::Rules, paint::Rules, paint::Centers, ReadOptions);
    have!([Eq]: farm::Answer, unmatch::Answer, paint::Answer, farm::Placed, Expected);
    have!([Eq]: farm::Check, unmatch::Check, paint::Check, farm::Item, contest::Problem);
    have!([Eq, Display]: Error, Fault, Grid, Place, Report, Shape, Color, contest::Judgement);
    have!([Copy, Eq, Hash]: Status, Stop, Place, Format, Color, paint::Centers, contest::Verdict);
    have!([Copy, Ord, Hash]: Cell, paint::Stroke);
    have!([Copy]: Output<'static>, farm::Placed);
    have!([Hash]: Grid, Grid<bool>);
};

/// The parts that all jobs have, under the same names.
macro_rules! solved {
    ($job:ident, $grid:expr, $rules:expr) => {{
        let problem: $job::Problem = $job::Problem::new($grid, $rules)?;
        let _: &$job::Rules = problem.rules();
        let answer: $job::Answer = problem.solve(&to_proof());
        let again = problem.solve_with(&to_proof(), |progress: &Progress<'_, $job::Answer>| {
            let _: (Option<usize>, usize) = (progress.objective(), progress.bound());
            let _: (Duration, $job::Answer) = (progress.elapsed(), progress.answer());
        });
        assert_eq!(again.report.objective, answer.report.objective);
        assert!(answer.summary().contains("optimal"));
        (problem, answer)
    }};
}

macro_rules! assert_valid {
    ($check:expr, $answer:expr) => {
        let Report { objective, .. } = $answer.report;
        assert_eq!((Some($check.objective), &$check.faults[..]), (objective, &[][..]));
        let _: String = $check.summary(Some(&$answer.report));
    };
}

#[test]
fn grids_shapes_options_and_errors() -> Outcome {
    let (mut grid, cell) = (Grid::filled(1, 2, b'.'), Cell { row: 0, col: 1 });
    grid[cell] = b'*';
    assert_eq!(grid, Grid::from_values(1, 2, vec![b'.', b'*'])?);
    assert_eq!((grid.rows(), grid.cols(), grid.cells().last()), (1, 2, Some(cell)));
    assert_eq!(grid.row(0), grid.values());

    let shape = Shape::drawn("east", &grid)?;
    assert_eq!((shape.name(), shape.offsets()), ("east", &[(0_isize, 1_isize)][..]));
    let _: (usize, &[&str]) = (Shape::MAX_WIDTH, Shape::NAMES);
    let _: [usize; 3] = [limits::CELLS_TO_OPTIMIZE, limits::CELLS_TO_DECIDE, limits::FILE_BYTES];
    assert_eq!(limits::cells(2, 3, 6)?, 6);

    let stop = StopHandle::new();
    let options = Options::default().time_limit(None).time_limit(Duration::ZERO).seed(1_u64);
    let _: Options = options.memory_limit(1).threads(1).stop_handle(stop.clone()).started();
    stop.stop();
    assert!(stop.is_stopped());

    let error = Error::new("fault", "remedy").in_file("file");
    assert_eq!((error.place(), &*error.to_string()), (None, "file: fault; remedy"));
    let _ = [Place::Line(1), Place::Character { line: 1, column: 1 }, Place::Cell(cell)];
    let statuses = [Status::Optimal, Status::Feasible, Status::Infeasible, Status::Unknown];
    assert_eq!(statuses.map(Status::name), ["optimal", "feasible", "infeasible", "unknown"]);
    let stops = [Stop::Proved, Stop::TimeLimit, Stop::MemoryLimit, Stop::Interrupted];
    assert_eq!(stops.map(Stop::name), ["proved", "time-limit", "memory-limit", "interrupted"]);
    Ok(())
}

#[test]
fn a_farm() -> Outcome {
    let lamp = farm::Item::new("lamp", b'L', "light", "plus".parse()?)?;
    let lamp = lamp.with_stock(None).with_stock(1).with_natural(false);
    assert_eq!((lamp.name(), lamp.symbol(), lamp.need()), ("lamp", b'L', "light"));
    assert_eq!((lamp.stock(), lamp.is_natural(), lamp.game()), (Some(1), false, None));
    let _: farm::Rules = farm::Rules::reach(lamp.reach().clone());
    assert!(farm::Item::built_in().contains(&"water".parse()?));
    let text = "[[item]]\nname='lamp'\nsymbol='L'\nneed='light'\nreach='plus'\nstock=1";
    let rules = farm::Rules::new([lamp])?;
    assert_eq!(farm::Rules::from_toml(text)?, rules);
    assert_eq!(farm::Rules::from_toml_with(text, str::parse)?.items(), rules.items());

    let (problem, answer) = solved!(farm, Grid::filled(1, 3, b'.'), rules);
    let Report { status, stop, objective, bound, theorem, elapsed, .. } = answer.report;
    let _: (Status, Stop, Option<&'static str>, Duration) = (status, stop, theorem, elapsed);
    assert_eq!([objective, bound], [Some(2_usize); 2]);
    let farm::Answer { plot, grid, crops, kinds, items, bare, unmet, .. } = answer.clone();
    let _: (Grid<bool>, usize, Vec<String>) = (crops, bare, unmet);
    assert_eq!((problem.plot(), problem.kinds()), (&plot, &kinds[..]));
    let farm::Placed { kind, cell, built, .. } = items[0];
    assert_eq!((kind, cell, built), (0_usize, Cell { row: 0, col: 1 }, false));

    let check: farm::Check = problem.check(&grid)?;
    assert_valid!(check, answer);
    let _: [Vec<Cell>; 2] = [check.unserved, check.removable];
    assert_eq!(problem.adopt(&grid)?.items, items);
    Ok(())
}

#[test]
fn a_board() -> Outcome {
    let (board, mut rules) = (Grid::filled(1, 3, b'X'), unmatch::Rules::default());
    (rules.run, rules.tokens, rules.locked) = (3_usize, Some(String::from("XO")), None::<Grid>);
    [rules.diagonals, rules.squares, rules.keep_counts, rules.playable] = [false; 4];
    rules.validate()?;
    assert_ne!(unmatch::within_a_third(board.clone(), *b"XO")?, board);

    let (problem, answer) = solved!(unmatch, board, rules);
    let unmatch::Answer { grid, changes, filled, swap, .. } = answer.clone();
    let _: (Vec<Cell>, Option<String>) = (filled, answer.warning());
    let grid: Grid = grid.ok_or("no board")?;
    let check: unmatch::Check = problem.check(&grid)?;
    assert_valid!(check, answer);
    assert_eq!([swap, check.swap], [None::<[Cell; 2]>; 2]);
    assert_eq!(problem.adopt(&grid)?.changes, changes);

    let Fault { cell, rule, .. } = problem.check(problem.board())?.faults.remove(0);
    let _: (Option<Cell>, String) = (cell, rule);
    Ok(())
}

#[test]
fn a_picture() -> Outcome {
    let (picture, mut rules) = (Grid::filled(1, 3, b'*'), paint::Rules::default());
    assert_eq!(rules.centers, paint::Centers::Anywhere);
    (rules.brushes, rules.centers) = (vec!["plus".parse()?], paint::Centers::Inside);
    let decision = paint::Problem::new(&picture, rules.clone())?.decide(&to_proof());
    assert_eq!((&decision.drawing(), decision.unreachable().next()), (&picture, None::<Cell>));
    assert_eq!(paint::Answer::UNREACHABLE, b'!');

    let (problem, answer) = solved!(paint, picture, rules);
    let strokes = formats::read_strokes(answer.stroke_lines().as_bytes(), &answer.brushes)?;
    assert_eq!(strokes, [paint::Stroke { row: 0_isize, col: 1_isize, brush: 0_usize }]);
    let check: paint::Check = problem.check(&strokes);
    assert_valid!(check, answer);
    assert_eq!(problem.adopt(&strokes)?.strokes, answer.strokes);
    Ok(())
}

#[test]
fn a_contest() -> Outcome {
    use contest::{Judgement, Problem, Verdict};
    assert_eq!("errich".parse::<Problem>()?, Problem::Errich);
    for problem in [Problem::Mite, Problem::Errich, Problem::Ocherk(paint::Rules::default())] {
        let input: String = problem.generate(0_u64, problem.kinds().last().copied())?;
        problem.validate(input.as_bytes())?;
        let (solution, mut output) = (problem.solve(Cursor::new(&input), &to_proof())?, Vec::new());
        solution.write_to(&mut output)?;
        let _: Vec<String> = solution.notes;
        let judgement = problem.check(input.as_bytes(), &output, Some(&output), &to_proof());
        assert_eq!(judgement, Judgement::new(Verdict::Accepted, &judgement.reason));
        let rejections = [Verdict::WrongAnswer, Verdict::WrongFormat, Verdict::Fail];
        assert!(!rejections.contains(&judgement.verdict));
    }
    Ok(())
}

#[test]
fn files_and_colors() -> Outcome {
    let mut options = ReadOptions::default();
    (options.invert, options.max_cells) = (false, 3_usize);
    [options.cell_size, options.layer] = [None::<NonZeroUsize>; 2];
    let [plot, ..] =
        [Expected::Plot(Default::default()), Expected::Board, Expected::Picture, Expected::Mask];
    let Input { grid, notes, terrain, .. } = formats::read(b"...", Some("a"), &plot, &options)?;
    let _: (Vec<String>, &Option<Terrain>) = (notes, &terrain);
    assert_eq!(formats::decode(b"\xff\xfea\0"), "a");

    let answer = farm::Problem::new(grid, farm::Rules::default())?.solve(&to_proof());
    let _ = (Output::Unmatch, Output::Paint);
    let grids = [Format::Text, Format::Csv, Format::Tsv, Format::Schem, Format::Litematic];
    for format in grids.into_iter().chain([Format::Json, Format::Png, Format::Svg]) {
        assert!(Format::ALL.contains(&format));
        assert_eq!(Format::of_file(&format!("a.{}", format.extension()))?, format);
        Output::Farm(&answer, terrain.as_ref()).write(format, Vec::new())?;
    }

    use palette::{BLOCKED, CROP, FAULT, INK, NEUTRAL, PAPER, POND, SOIL, TEXT};
    let _: [Color; 9] = [BLOCKED, CROP, FAULT, INK, NEUTRAL, PAPER, POND, SOIL, TEXT];
    let _: [Vec<Color>; 2] = [palette::items(&answer.kinds), palette::tokens(b"RG")];
    let _: [u8; 3] = palette::kind(0).text().rgb();
    Ok(())
}

#[test]
fn no_job_takes_a_grid_without_cells() {
    for (rows, cols) in [(0, 0), (0, 3), (3, 0), (usize::MAX, 0)] {
        let grid = || Grid::filled(rows, cols, b'.');
        let errors = [
            farm::Problem::new(grid(), Default::default()).err(),
            unmatch::Problem::new(grid(), Default::default()).err(),
            paint::Problem::new(grid(), Default::default()).err(),
        ];
        assert!(errors.into_iter().all(|error| error.unwrap().to_string().contains("no cells")));
    }
}
