//! What each symbol of a plot means, and what the summary says of it.

use super::{offer, reach, solved};
use crate::support::grid;
use gridwright::farm::Rules;

/// The layout's rows, and the summary up to its verdict.
fn outcome(rows: &[&str], rules: &Rules) -> (String, String) {
    let answer = solved(&grid(rows), rules);
    let summary = answer.summary();
    (
        answer.grid.to_string().trim().replace('\n', " "),
        summary[..summary.rfind(": optimal").unwrap()].into(),
    )
}

#[test]
fn each_symbol_keeps_its_rule() {
    let water = Rules::default;
    let cases = [
        (&["X.X"][..], water(), "XOX", "2 crops, 1 water (O)"),
        (
            &[".+.#"],
            offer(&["water:0"]),
            ".+.#",
            "0 crops, 0 water (O), 3 soil left bare (the need for water cannot be met)",
        ),
        (&["+.+"], water(), "+O+", "2 crops, 1 water (O)"),
        (&["._#_"], water(), "XO#_", "1 crop, 1 water (O)"),
        (&[".~."], water(), "X~X", "2 crops, 0 water (O)"),
        (
            &["~....+"],
            offer(&["farmland-water:0"]),
            "~XXXX+",
            "4 crops, 0 farmland-water (W), 1 soil left bare (no water)",
        ),
        (
            &[".~."],
            offer(&["sprinkler"]),
            ".~.",
            "0 crops, 0 sprinkler (S), 2 soil left bare (the need for water cannot be met)",
        ),
        (
            &[".~#..."],
            reach("plus"),
            ".~#XOX",
            "2 crops, 1 source (O), 1 soil left bare (no water)",
        ),
        (&["O...."], water(), "OXXOX", "3 crops, 2 water (O: 1 kept, 1 new)"),
        (&["###"], water(), "###", "0 crops, 0 water (O)"),
    ];
    for (rows, rules, layout, summary) in cases {
        assert_eq!(outcome(rows, &rules), (layout.into(), summary.into()));
    }
}

#[test]
fn a_built_kind_counts_but_is_not_added_to() {
    let (layout, summary) = outcome(&["S...."], &Rules::default());
    assert_eq!(layout, "SX...");
    assert_eq!(summary, "1 crop, 1 sprinkler (S: 1 kept, 0 new), 3 soil left bare (no water)");

    // The scarecrow brings its need with it, and guards eight cells along the row.
    let (layout, summary) = outcome(&["C#####......"], &offer(&["sprinkler"]));
    assert_eq!(layout, "C#####XSX...");
    assert!(summary.ends_with("3 soil left bare (no water, no guard)"), "{summary}");
}

#[test]
fn a_need_that_cannot_be_met_is_named() {
    let answer = solved(&grid(&["....", "...."]), &offer(&["sprinkler", "scarecrow:0"]));
    assert_eq!((answer.report.objective, answer.items.len()), (Some(0), 0));
    assert_eq!(answer.unmet, ["guard"]);
    assert!(answer.summary().contains("the need for guard cannot be met"));
}
