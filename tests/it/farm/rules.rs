//! Items, rules files, and plots that cannot be used.

use crate::support::{grid, shape};
use gridwright::farm::{Item, Problem, Rules};
use gridwright::{Cell, Grid, Place};

const LAMP: &str = "[[item]]\nname = 'lamp'\nsymbol = 'L'\nneed = 'light'\nreach = 'king'\n";

fn offer(items: &[&str]) -> Result<Rules, gridwright::Error> {
    Rules::new(items.iter().map(|item| item.parse().unwrap()))
}

#[test]
fn built_in_items_have_their_games_reaches() {
    let expected = [
        ("water", b'O', "water", 4),
        ("farmland-water", b'W', "water", 80),
        ("sprinkler", b'S', "water", 4),
        ("quality-sprinkler", b'Q', "water", 8),
        ("iridium-sprinkler", b'I', "water", 24),
        ("iridium-nozzle", b'N', "water", 48),
        ("scarecrow", b'C', "guard", 248),
        ("deluxe-scarecrow", b'D', "guard", 888),
        ("junimo-hut", b'J', "harvest", 288),
    ];
    let served = |item: &Item| item.reach().offsets().iter().filter(|&&at| at != (0, 0)).count();
    let items = Item::built_in().iter().map(|i| (i.name(), i.symbol(), i.need(), served(i)));
    assert_eq!(items.collect::<Vec<_>>(), expected);
    for (name, radius) in [("scarecrow", 9), ("deluxe-scarecrow", 17)] {
        let item: Item = name.parse().unwrap();
        assert!(item.reach().offsets().iter().all(|(y, x)| y * y + x * x < radius * radius));
    }
}

#[test]
fn items_parse_with_a_stock_or_get_a_suggestion() {
    assert_eq!("Iridium Sprinkler:6".parse::<Item>().unwrap().stock(), Some(6));
    assert_eq!("scarecrow".parse::<Item>().unwrap().stock(), None);
    for (text, remedy) in [
        ("scarcrow", "did you mean `scarecrow`?"),
        ("quality:3", "did you mean `quality-sprinkler`?"),
        ("iridium:2", "did you mean `iridium-sprinkler` or `iridium-nozzle`?"),
        ("nozzle", "did you mean `iridium-nozzle`?"),
        ("scarecrow=6", "as in `scarecrow:6`"),
        ("sprinkler,scarecrow", "one item at a time"),
        ("zzz", "use one of water, farmland-water"),
        ("water:-1", "as in `water:6`"),
        ("water:", "as in `water:6`"),
    ] {
        let error = text.parse::<Item>().unwrap_err().to_string();
        assert!(error.contains(remedy), "{text}: {error}");
    }
}

#[test]
fn a_reach_is_named_or_drawn() {
    let drawings = ["'plus'", "['.#.', '###', '.#.']", "'''\n  . * .\r\n  * * *\n  . * .\n  '''"];
    for reach in drawings {
        let rules = Rules::from_toml(&LAMP.replace("'king'", reach)).unwrap();
        assert_eq!(rules.items()[0].reach().offsets(), shape("plus").offsets(), "{reach}");
    }
}

#[test]
fn a_fault_in_a_rules_file_names_its_line() {
    let cases = [
        (format!("{LAMP}stok = 3"), 6, "stok"),
        (format!("game = 'x'\n{LAMP}"), 1, "game"),
        (format!("{LAMP}stock = -1"), 6, "a whole number"),
        (format!("{LAMP}{}", LAMP.replace("lamp", "lantern")), 8, "share the symbol `L`"),
        (format!("{LAMP}{}", LAMP.replace("'L'", "'M'")), 7, "given twice"),
        (LAMP.replace("'L'", "'X'"), 3, "cannot be an item's symbol"),
        (LAMP.replace("'L'", "'#'"), 3, "cannot be an item's symbol"),
        (LAMP.replace("'L'", "'LL'"), 3, "cannot be an item's symbol"),
        (LAMP.replace("'light'", "' '"), 4, "need"),
        (LAMP.replace("'king'", "'queen'"), 5, "not a shape"),
        (LAMP.replace("'king'", "5"), 5, "in quotes"),
        (LAMP.replace("'king'", "['#', '##']"), 5, "row 2"),
        (LAMP.replace("'king'", "[]"), 5, "no cells"),
        (LAMP.replace("'king'", "''"), 5, "no cells"),
        (LAMP.replace("need = 'light'\n", ""), 1, "need"),
    ];
    for (text, line, words) in cases {
        let error = Rules::from_toml(&text).unwrap_err();
        assert_eq!(error.place(), Some(Place::Line(line)), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
    assert!(Rules::from_toml("").unwrap_err().to_string().contains("no item"));
}

#[test]
fn items_that_clash_are_refused() {
    assert!(offer(&["water", "scarecrow"]).unwrap_err().to_string().contains("one game"));
    assert!(offer(&["water:1", "water:2"]).unwrap_err().to_string().contains("twice"));
    let item = |symbol: u8| {
        let name = char::from(symbol).to_string();
        Item::new(&name, symbol, &name, shape("plus"))
    };
    assert!(Rules::new((b'A'..=b'H').map(|letter| item(letter).unwrap())).is_ok());
    assert!(Rules::new((b'A'..=b'I').map(|letter| item(letter).unwrap())).is_err());
}

#[test]
fn a_plot_that_cannot_be_used_names_the_cell() {
    let cases = [
        (["..", ".?"], Rules::default(), "no meaning"),
        (["..", ".O"], offer(&["sprinkler"]).unwrap(), "one game"),
        (["O.", ".S"], Rules::default(), "one game"),
        (["..", ".S"], Rules::reach(shape("plus")), "no meaning"),
    ];
    for (rows, rules, words) in cases {
        let error = Problem::new(grid(&rows), rules).unwrap_err();
        assert_eq!(error.place(), Some(Place::Cell(Cell { row: 1, col: 1 })), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
    let error = Problem::new(grid(&["O.O"]), offer(&["water:1"]).unwrap()).unwrap_err();
    assert!(error.to_string().contains("at least 2"), "{error}");
    assert!(Problem::new(Grid::filled(0, 3, b'.'), Rules::default()).is_err());
}

#[test]
fn the_best_place_of_a_wide_item_bounds_the_crops_before_any_search() {
    let mut plot = gridwright::Grid::filled(30, 30, b'.');
    plot.cells().filter(|cell| cell.row % 5 + cell.col % 5 == 0).for_each(|cell| plot[cell] = b'#');
    let rules = offer(&["scarecrow:1"]).unwrap();
    let problem = gridwright::farm::Problem::new(plot, rules).unwrap();
    let mut bounds = Vec::new();
    let answer = problem.solve_with(&crate::support::to_proof(), |now| bounds.push(now.bound()));
    assert_eq!(answer.report.objective, Some(bounds[0]));
    assert!(bounds[0] < 248);
}

#[test]
fn a_replan_moves_a_built_item_onto_a_pin() {
    let settings = serde_json::json!({
        "job": "farm", "item": ["sprinkler:0"], "replan": true, "survey": {"pinned": [[0, 3]]},
    });
    let problem = crate::support::stated(&crate::support::grid(&["S..S.."]), settings).unwrap();
    let answer = problem.solve(&crate::support::to_proof(), &mut |_| {});
    assert_eq!(answer.layout().unwrap(), "..XSX.");
    assert_eq!(
        crate::support::as_farm(&*answer).moves[0].to,
        Some(gridwright::Cell { row: 0, col: 3 })
    );
}
