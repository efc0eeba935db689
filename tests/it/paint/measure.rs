//! `paint --measure` against a plain twin, and against what imageruler 0.3.0 gives.

use crate::support::{grid, random, shape, stated, to_proof, written};
use fastrand::Rng;
use gridwright::formats::Format;
use gridwright::task::Answer;
use gridwright::{Cell, Grid, Options, Status};
use serde_json::{Value, json};
use std::time::Duration;

fn sizes_in(answer: &dyn gridwright::task::Answer) -> Option<[usize; 2]> {
    let gridwright::formats::Output::Measurement(answer) = answer.output() else {
        panic!("it is no measurement")
    };
    answer.sizes()
}

fn measured(picture: &Grid, wrap: bool) -> Box<dyn Answer> {
    let problem = stated(picture, json!({"job": "paint", "measure": true, "wrap": wrap})).unwrap();
    problem.solve(&to_proof(), &mut |_| {})
}

fn sizes(picture: &Grid, wrap: bool) -> [usize; 2] {
    sizes_in(&*measured(picture, wrap)).unwrap()
}

/// A picture that is ink where the test holds.
fn drawn(rows: usize, cols: usize, is_ink: impl Fn(usize, usize) -> bool) -> Grid {
    let symbol = |index| if is_ink(index / cols, index % cols) { b'*' } else { b'.' };
    Grid::from_values(rows, cols, (0..rows * cols).map(symbol).collect()).unwrap()
}

/// The cells of a tone that fall short of a size, by trying every disc on every cell.
fn thin(picture: &Grid, tone: u8, size: usize, wrap: bool) -> Vec<Cell> {
    let (rows, cols) = (picture.rows() as isize, picture.cols() as isize);
    let nearest = |row: isize, col: isize| {
        let onto = |at: isize, len| if wrap { at.rem_euclid(len) } else { at.clamp(0, len - 1) };
        picture[Cell { row: onto(row, rows) as usize, col: onto(col, cols) as usize }]
    };
    let is_off = |row, col| !(wrap || (0..rows).contains(&row) && (0..cols).contains(&col));
    let ring = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)];
    let is_other = |row: isize, col: isize, k: usize| {
        nearest(row + ring[k % 8].0, col + ring[k % 8].1) != tone
    };
    let is_inner = |row, col| {
        !is_off(row, col) && nearest(row, col) == tone && !(0..8).any(|k| is_other(row, col, k))
    };
    let (near, discs): (_, Vec<_>) =
        (shape("disc:5"), (size..size + 10).map(|width| shape(&format!("disc:{width}"))).collect());
    let is_thin = |cell: &Cell| {
        let (row, col) = (cell.row as isize, cell.col as isize);
        let is_edge = (0..8).any(|k| (k..k + 3).all(|k| is_other(row, col, k)));
        let is_forgiven = is_edge && near.offsets().iter().any(|(r, c)| is_inner(row + r, col + c));
        let fits = |disc: &[(isize, isize)], (down, right): (isize, isize)| {
            let mut cells = disc.iter().map(|(r, c)| (row + r - down, col + c - right));
            cells.all(|(r, c)| is_off(r, c) || nearest(r, c) == tone)
        };
        !is_forgiven
            && !discs.iter().any(|disc| disc.offsets().iter().any(|&at| fits(disc.offsets(), at)))
    };
    picture.cells().filter(|&cell| picture[cell] == tone).filter(is_thin).collect()
}

#[test]
fn each_size_is_met_and_the_next_fails_at_the_cells_given() {
    let (mut rng, mut seen) = (Rng::with_seed(1), std::collections::BTreeSet::new());
    for case in 0..24 {
        let (rows, cols, wrap) =
            (rng.usize(2..14), if case < 2 { 66 } else { rng.usize(2..14) }, case % 2 == 0);
        let (block, shift) = (rng.usize(1..6), rng.usize(..6));
        let coarse = random(&mut rng, 80, 80, b"*.");
        let picture = drawn(rows, cols, |row, col| {
            coarse[Cell { row: (row + shift) / block, col: (col + shift) / block }] == b'*'
        });
        let answer: Value =
            serde_json::from_str(&written(&*measured(&picture, wrap), Format::Json)).unwrap();
        for (name, tone) in [("ink", b'*'), ("blank", b'.')] {
            let size = answer[name]["size"].as_u64().unwrap() as usize;
            assert_eq!(thin(&picture, tone, size, wrap), [], "{picture}{name} {wrap}");
            let cells =
                if size == rows.max(cols) { vec![] } else { thin(&picture, tone, size + 1, wrap) };
            assert_eq!(answer[name]["cells"], json!(cells), "{picture}{name} {wrap}");
            assert_eq!(cells.is_empty(), size == rows.max(cols));
            seen.insert(size);
        }
    }
    assert!(seen.len() > 6, "the cases are too much alike: {seen:?}");
}

#[test]
fn shapes_have_the_sizes_that_imageruler_gives() {
    let circle = |row: usize, col: usize| row.abs_diff(20).pow(2) + col.abs_diff(20).pow(2) <= 64;
    let cases = [
        (drawn(41, 41, circle), [[15, 41], [15, 28]]),
        (
            drawn(30, 40, |row, col| (8..20).contains(&row) && (5..30).contains(&col)),
            [[9, 40], [9, 15]],
        ),
        (drawn(40, 40, |row, col| (row + col) % 20 < 9), [[7, 8], [7, 8]]),
        (drawn(24, 24, |row, col| (row / 6 + col / 6) % 2 == 0), [[2, 2], [2, 2]]),
        (drawn(6, 170, |_, col| (10..150).contains(&col)), [[170, 170], [140, 30]]),
        (drawn(5, 7, |_, _| true), [[7, 7], [7, 7]]),
    ];
    for (picture, expected) in cases {
        assert_eq!([false, true].map(|wrap| sizes(&picture, wrap)), expected, "{picture}");
    }
}

#[test]
fn a_line_is_measured_by_its_inner_runs() {
    let cases = [
        ("......*****......", [5, 17], [5, 12]),
        ("*..***....**", [3, 2], [3, 2]),
        ("**.....", [7, 7], [2, 5]),
        ("***", [3, 3], [3, 3]),
        (".", [1, 1], [1, 1]),
    ];
    for (line, plain, wrapped) in cases {
        let column = Grid::from_values(line.len(), 1, line.into()).unwrap();
        for picture in [grid(&[line]), column] {
            assert_eq!([sizes(&picture, false), sizes(&picture, true)], [plain, wrapped], "{line}");
        }
    }
    assert_eq!(written(&*measured(&grid(&["*..***....**"]), true), Format::Text), "!00!!!....!!\n");
}

#[test]
fn check_holds_the_picture_to_the_sizes_given() {
    let picture = drawn(4, 20, |_, col| (3..6).contains(&col) || (10..15).contains(&col));
    let problem = stated(&picture, json!({"job": "paint", "measure": true})).unwrap();
    let printed = problem.printout(&*problem.glance()).unwrap();
    assert_eq!(printed, "ink 3\nblank 4\n");
    let faults =
        |sizes: &str| problem.check(sizes.as_bytes(), None).map(|check| check.faults.len()).ok();
    assert_eq!(
        [&printed, "Ink,4\r\n", "blank 5", "ink 3 cells", ""].map(faults),
        [Some(0), Some(2), Some(4), None, None]
    );
}

#[test]
fn what_cannot_be_measured_is_refused_and_a_limit_claims_nothing() {
    let error = |picture: &Grid, settings| stated(picture, settings).err().unwrap().to_string();
    let measure = json!({"job": "paint", "measure": true});
    assert!(error(&grid(&["*?"]), measure.clone()).starts_with("row 1, column 2: ‹measure›"));
    assert!(error(&Grid::filled(2, 70_000, b'*'), measure.clone()).contains("side over 65536"));
    let both = json!({"job": "paint", "measure": true, "repair": true});
    assert!(error(&grid(&["*"]), both).starts_with("‹measure› does not go with ‹repair›"));

    let problem = stated(&drawn(100, 100, |row, _| row % 9 < 4), measure).unwrap();
    let answer = problem.solve(&Options::default().time_limit(Duration::ZERO), &mut |_| {});
    assert_eq!((answer.report().status, sizes_in(&*answer)), (Status::Unknown, None));
}
