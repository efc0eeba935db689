//! The `unmatch`, `paint` and `contest` commands: their streams, files and exit codes.

use crate::support::run;
use serde_json::{Value, json};
use tempfile::TempDir;

const CROSS: &str = ".O.\nOOO\n.O.\n";

/// Writes a file, and gives its path.
fn file(folder: &TempDir, name: &str, text: &str) -> String {
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    path.display().to_string()
}

#[test]
fn unmatch_prints_the_board_or_exits_1() {
    let ran = run(&["unmatch", "-"], CROSS);
    assert_eq!((ran.code, &*ran.stdout), (0, ".O.\nOXO\n.O.\n"));
    assert!(ran.stderr.starts_with("1 change: optimal"), "{ran:?}");

    let ran = run(&["unmatch", "--keep-counts", "--playable"], "AAA\nAAA\nAAB\n");
    assert_eq!((ran.code, &*ran.stdout), (1, ""));
    assert!(ran.stderr.contains("impossible"), "{ran:?}");

    let ran = run(&["unmatch"], "AA?BB\n");
    assert!(ran.stderr.starts_with("warning: 1 given token changed"), "{ran:?}");
}

#[test]
fn each_unmatch_flag_reaches_its_rule() {
    let folder = TempDir::new().unwrap();
    let mask = file(&folder, "mask.txt", "000\n010\n000\n");
    let cases: [(&[&str], &str, u64); 6] = [
        (&["--run", "4"], CROSS, 0),
        (&["--diagonals"], "X..\n.X.\n..X\n", 1),
        (&["--squares"], "XX\nXX\n", 1),
        (&["--locked", &mask], CROSS, 2),
        (&["--tokens", "01"], "000\n", 1),
        (&["--keep-counts"], "AAAB\n", 2),
    ];
    for (flags, board, changes) in cases {
        let ran = run(&[&["unmatch", "-", "--json"], flags].concat(), board);
        let answer: Value = serde_json::from_str(&ran.stdout).unwrap();
        assert_eq!(answer["objective"], changes, "{flags:?}");
    }
    let ran = run(&["unmatch", "--playable", "--json"], "AABA\n");
    let answer: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(answer["move"], json!([{"row": 0, "col": 2}, {"row": 0, "col": 3}]));
}

#[test]
fn paint_prints_strokes_a_verdict_or_the_unreachable_cells() {
    let dot = "...\n.*.\n...\n";
    let cases: [(&[&str], &str, i32, &str); 6] = [
        (&[], ".*.\n***\n.*.\n", 0, "plus 2 2\n"),
        (&["--brush", "square:2"], "##.\n##.\n", 0, "square:2 1 1\n"),
        (&[], dot, 1, "...\n.!.\n...\n"),
        (&["--decide"], dot, 1, "NO\n"),
        (&["--decide"], "*.*\n...\n*.*\n", 0, "YES\n"),
        (&["--decide", "--centers", "inside"], "*.*\n...\n*.*\n", 1, "NO\n"),
    ];
    for (flags, picture, code, stdout) in cases {
        let ran = run(&[&["paint", "-"], flags].concat(), picture);
        assert_eq!((ran.code, &*ran.stdout), (code, stdout), "{flags:?}");
    }
}

#[test]
fn check_scores_the_users_own_answer() {
    let folder = TempDir::new().unwrap();
    let cases = [
        ("unmatch", CROSS, ".O.\nOXO\n.O.\n", 0, "no answer has fewer"),
        ("unmatch", CROSS, ".X.\nXOO\n.O.\n", 0, "the best answer has 1 fewer"),
        ("unmatch", CROSS, CROSS, 1, "row 1, column 2: 3 `O` in a column"),
        ("unmatch", CROSS, "XO\n", 2, "the answer has 1×2 cells"),
        ("paint", "***\n", "plus 1 1\nplus 1 3\n", 0, "the best answer has 1 fewer"),
        ("paint", "***\n", "plus 1 1\n", 1, "row 1, column 3: no stroke paints"),
        ("paint", "***\n", "plus\n", 2, "line 1, column 1"),
    ];
    for (job, input, answer, code, message) in cases {
        let ran = run(&[job, "-", "--check", &file(&folder, "answer.txt", answer)], input);
        assert_eq!(ran.code, code, "{ran:?}");
        assert!(ran.stdout.contains(message) || ran.stderr.contains(message), "{ran:?}");
    }
}

#[test]
fn contest_solve_exits_0_on_no_and_2_on_bad_input() {
    let folder = TempDir::new().unwrap();
    let corners = file(&folder, "corners.txt", "3 3\r\n*.*\r\n...\r\n*.*\r\n");
    let ran = run(&["contest", "solve", "ocherk", &corners, "--centers", "inside"], "");
    assert_eq!((ran.code, &*ran.stdout, &*ran.stderr), (0, "NO\n", ""));
    let ran = run(&["contest", "solve", "ocherk", &corners], "");
    assert_eq!((&*ran.stdout, ran.stderr.lines().count()), ("YES\n", 1));

    let ran = run(&["contest", "solve", "mite"], "1 2\n.\n");
    assert_eq!(ran.code, 2);
    assert!(ran.stderr.contains("stdin: line 2"), "{ran:?}");
    assert_eq!(run(&["contest", "solve", "mite", "--brush", "king"], "1 1\n.\n").code, 2);

    let rocky = ".......#...".repeat(328);
    let rocky = rocky.as_bytes().chunks_exact(60).map(String::from_utf8_lossy);
    let rocky = format!("60 60 {}", rocky.collect::<Vec<_>>().join(" "));
    let ran = run(&["contest", "solve", "mite", "--time-limit", "0.000001"], rocky);
    assert!(ran.code == 0 && ran.stderr.contains("not proved"), "{ran:?}");
}

#[test]
fn the_checker_keeps_both_judges_conventions() {
    let folder = TempDir::new().unwrap();
    let (input, empty) = (file(&folder, "in", "1 1\n*\n"), file(&folder, "empty", ""));
    let feedback = folder.path().display().to_string();
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let cases = [
        ("YES", 0, 42, "ok "),
        ("NO", 1, 43, "wrong answer "),
        ("?", 2, 43, "wrong output format "),
    ];
    for (text, testlib, icpc, words) in cases {
        let (output, report) = (file(&folder, "out", text), file(&folder, "report", ""));
        let ran = run(&["contest", "check", "ocherk", &input, &output, &empty, &report], "");
        assert_eq!(ran.code, testlib);
        assert!(ran.stderr.starts_with(words) && read("report") == ran.stderr, "{ran:?}");
        let ran = run(&["contest", "check", "ocherk", "--icpc", &input, &empty, &feedback], text);
        assert_eq!(ran.code, icpc);
        assert!(read("judgemessage.txt").starts_with(words));
    }
    let misuses: [&[&str]; 6] = [
        &[],
        &["ocherk", &input],
        &["nonesuch", &input, &empty],
        &["ocherk", &input, &empty, "--nonesuch"],
        &["ocherk", "no-such-input", &empty],
        &["ocherk", "--icpc", &input, &empty],
    ];
    for args in misuses {
        let ran = run(&[&["contest", "check"], args].concat(), "");
        assert!(ran.code == 3 && ran.stderr.starts_with("FAIL "), "{ran:?}");
    }
}

#[test]
fn generated_input_passes_the_validator() {
    let input = run(&["contest", "generate", "mite", "--seed", "5"], "").stdout;
    for (flags, valid, invalid) in [(&[][..], 0, 3), (&["--icpc"], 42, 43)] {
        let args = [&["contest", "validate", "mite"], flags].concat();
        assert_eq!(run(&args, &*input).code, valid);
        assert_eq!(run(&args, input.trim_end()).code, invalid);
    }
}

#[test]
fn the_best_answer_is_written_even_if_the_checked_one_is_wrong() {
    let folder = TempDir::new().unwrap();
    let cases = [
        ("unmatch", CROSS, CROSS, ".O.\nOXO\n.O.\n"),
        ("paint", ".*.\n***\n.*.\n", "", "plus 2 2\n"),
    ];
    for (job, input, wrong, best) in cases {
        let (own, out) = (file(&folder, "own.txt", wrong), file(&folder, "out.txt", ""));
        assert_eq!(run(&[job, "-", "--check", &own, "-o", &out], input).code, 1);
        assert_eq!(std::fs::read_to_string(out).unwrap(), best);
    }
}

/// Each job, a problem for it, and an answer that breaks a rule.
const WRONG: [(&str, &str, &str); 3] = [
    ("farm", "..\n", "XX\n"),
    ("unmatch", CROSS, CROSS),
    ("paint", ".*.\n***\n.*.\n", "cross 2 2\n"),
];

#[test]
fn a_wrong_answer_still_gets_the_best_one_written() {
    for (job, problem, wrong) in WRONG {
        let folder = TempDir::new().unwrap();
        let (problem, best) = (file(&folder, "in.txt", problem), file(&folder, "best.txt", ""));
        assert_eq!(run(&[job, &problem, "--check", "-", "-o", &best], wrong).code, 1, "{job}");
        assert!(!std::fs::read(&best).unwrap().is_empty(), "{job}");
        assert_eq!(run(&[job, &problem, "--check", &best], "").code, 0, "{job}");
    }
}

#[test]
fn stdin_is_read_only_once() {
    let checks = WRONG.map(|(job, problem, _)| (job, "--check", problem));
    for (job, flag, input) in checks.into_iter().chain([("unmatch", "--locked", "*\n")]) {
        let ran = run(&[job, "-", flag, "-"], input);
        assert!(ran.code == 2 && ran.stderr.contains("two inputs are to come from"), "{ran:?}");
    }
}

#[test]
fn an_answer_reads_back_with_its_summary() {
    let others = [("unmatch", "AA?BB\n"), ("farm", "...\n.#.\n")];
    for (job, problem) in WRONG.map(|(job, problem, _)| (job, problem)).into_iter().chain(others) {
        let folder = TempDir::new().unwrap();
        let problem = file(&folder, "in.txt", problem);
        let solved = run(&[job, &problem], "");
        let ran = run(&[job, &problem, "--check", "-"], solved.stdout + &solved.stderr);
        assert_eq!(ran.code, 0, "{ran:?}");
    }
}

#[test]
fn a_bad_flag_is_not_blamed_on_the_board() {
    for flag in ["--run=1", "--run=33", "--tokens=A#", "--tokens=red,blue"] {
        let ran = run(&["unmatch", "-", flag], CROSS);
        assert!(ran.code == 2 && !ran.stderr.contains("stdin"), "{ran:?}");
    }
}

#[test]
fn a_doubt_about_any_further_file_is_noted_unless_quiet() {
    let folder = TempDir::new().unwrap();
    let mask = file(&folder, "mask.txt", "My mask\n*..\n");
    let rules = "[[item]]\nname='a'\nsymbol='A'\nneed='b'\nreach='mask.txt'";
    let rules = file(&folder, "rules.toml", rules);
    let cases: [(&[&str], &str); 5] = [
        (&["farm", "--reach", &mask], "..."),
        (&["farm", "--rules", &rules], "..."),
        (&["unmatch", "--locked", &mask], "XXX"),
        (&["paint", "--brush", &mask], "***"),
        (&["contest", "solve", "ocherk", "--brush", &mask], "1 1\n.\n"),
    ];
    for (args, input) in cases {
        let ran = run(args, input);
        assert!(ran.code == 0 && ran.stderr.contains("mask.txt: line 1: skipped"), "{ran:?}");
        assert_eq!(run(&[args, &["--quiet"]].concat(), input).stderr, "");
    }
}

#[test]
fn only_a_job_with_places_advises_one() {
    for (job, has_places) in [("farm", true), ("paint", false), ("unmatch", false)] {
        let ran = run(&[job, "-", "--location", "farm"], "...");
        assert!(ran.stderr.contains("`--location` is only for"), "{ran:?}");
        assert_eq!(ran.stderr.contains("--place"), has_places, "{ran:?}");
    }
}
