//! Random rules, and their meaning by the manual: every layout of a tiny grid, tried one by one.

use fastrand::Rng;
use gridwright::Grid;
use std::collections::{BTreeMap, BTreeSet};

pub type At = (isize, isize);
/// Each piece's kind and cells.
pub type Layout = Vec<(usize, BTreeSet<At>)>;

#[derive(Clone, Debug)]
pub struct Piece {
    pub symbol: char,
    pub value: usize,
    pub shape: &'static str,
    pub turn: bool,
    pub on: &'static str,
    pub stock: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum Rule {
    Count { each: String, near: &'static str, count: String, min: usize, max: usize, not: usize },
    Never { pattern: String, turn: bool },
    Connected { members: String, by: &'static str },
}

#[derive(Clone, Debug)]
pub struct Case {
    pub ground: Grid,
    pub wants_most: bool,
    pub wrap: [bool; 2],
    pub pieces: Vec<Piece>,
    pub rules: Vec<Rule>,
}

fn pick<T: Copy>(rng: &mut Rng, among: &[T]) -> T {
    among[rng.usize(..among.len())]
}

/// The marks of a drawing, as it is and after each quarter turn.
fn turns(drawing: &str, blank: char, turn: bool) -> Vec<Vec<(At, char)>> {
    let rows = drawing.split(' ').zip(0..);
    let marks = rows.flat_map(|(row, r)| row.chars().zip(0..).map(move |(mark, c)| ((r, c), mark)));
    let first: Vec<(At, char)> = marks.filter(|mark| mark.1 != blank).collect();
    let turned =
        |marks: &Vec<(At, char)>| Some(marks.iter().map(|&((r, c), m)| ((c, -r), m)).collect());
    std::iter::successors(Some(first), turned).take(if turn { 4 } else { 1 }).collect()
}

impl Case {
    pub fn random(rng: &mut Rng, rows: usize, cols: usize) -> Self {
        let pieces: Vec<Piece> = (0..pick(rng, &[1, 1, 2]))
            .map(|_| Piece {
                symbol: pick(rng, &['A', 'A', 'B']),
                value: pick(rng, &[0, 1, 1, 1, 3]),
                shape: pick(rng, &["#", "#", "#", "##", "## #.", "#.#"]),
                turn: rng.bool(),
                on: pick(rng, &[".", ".", ".", ".", ".", ".+", ".+", ".#", ""]),
                stock: (rng.u8(..5) == 0).then(|| rng.usize(..4)),
            })
            .collect();
        let own = [pieces[0].symbol, pieces[pieces.len() - 1].symbol];
        let mut symbols = b"............#+@".to_vec();
        symbols.extend((rng.u8(..4) == 0).then_some([own[0] as u8; 3]).into_iter().flatten());
        let ground = crate::support::random(rng, rows, cols, &symbols);
        let rules = (0..rng.usize(1..=3)).map(|_| Rule::random(rng, own)).collect();
        let wrap = [rng.u8(..5) == 0, rng.u8(..5) == 0];
        Self { ground, wants_most: rng.u8(..3) > 0, wrap, pieces, rules }
    }

    /// Each table takes ten lines: the pieces from line 11 on, and then the rules.
    pub fn toml(&self) -> String {
        let goal = if self.wants_most { "most" } else { "fewest" };
        let wrap = ["false", "'cols'", "'rows'", "true"]
            [2 * usize::from(self.wrap[0]) + usize::from(self.wrap[1])];
        let pieces = self.pieces.iter().enumerate().map(|(index, piece)| {
            let Piece { symbol, value, shape, turn, on, stock } = piece;
            let stock = stock.map(|stock| format!("\nstock = {stock}")).unwrap_or_default();
            format!(
                "[[piece]]\nname = '{index}'\nsymbol = '{symbol}'\nvalue = {value}\n\
                 shape = '{shape}'\nturn = {turn}\non = '{on}'{stock}"
            )
        });
        let rules = self.rules.iter().map(|rule| format!("[[rule]]\n{}", rule.toml()));
        let tables =
            [format!("goal = '{goal}'\nwrap = {wrap}")].into_iter().chain(pieces).chain(rules);
        tables.map(|table| table.clone() + &"\n".repeat(11 - table.lines().count())).collect()
    }

    fn given(&self) -> BTreeMap<At, char> {
        let entry = |cell: gridwright::Cell| {
            ((cell.row as isize, cell.col as isize), self.ground[cell] as char)
        };
        self.ground.cells().map(entry).collect()
    }

    fn wrapped(&self, (row, col): At) -> At {
        let row = if self.wrap[0] { row.rem_euclid(self.ground.rows() as isize) } else { row };
        (row, if self.wrap[1] { col.rem_euclid(self.ground.cols() as isize) } else { col })
    }

    /// Marks, with the first of them on a cell.
    fn laid(&self, marks: &[(At, char)], (row, col): At) -> Vec<(At, char)> {
        let (top, left) = marks[0].0;
        marks
            .iter()
            .map(|&((r, c), m)| (self.wrapped((row + r - top, col + c - left)), m))
            .collect()
    }

    /// Every set of pieces that do not overlap and that cover the built cells, whatever the rules.
    pub fn layouts(&self) -> Vec<Layout> {
        let (given, mut placements) = (self.given(), BTreeSet::new());
        for (kind, piece) in self.pieces.iter().enumerate() {
            for marks in turns(piece.shape, '.', piece.turn) {
                for &from in given.keys() {
                    let cells: BTreeSet<At> = self.laid(&marks, from).iter().map(|m| m.0).collect();
                    let all_on = |on: &str| {
                        cells.iter().all(|at| given.get(at).is_some_and(|&g| on.contains(g)))
                    };
                    if cells.len() == marks.len()
                        && (all_on(piece.on) || all_on(&piece.symbol.to_string()))
                    {
                        placements.insert((kind, cells));
                    }
                }
            }
        }
        let mut layouts = vec![Layout::new()];
        for placement in placements {
            let has_room =
                |layout: &&Layout| layout.iter().all(|own| own.1.is_disjoint(&placement.1));
            let grown = layouts
                .iter()
                .filter(has_room)
                .map(|own| [&own[..], std::slice::from_ref(&placement)].concat());
            layouts.extend(grown.collect::<Vec<_>>());
        }
        let built = || given.iter().filter(|(_, symbol)| symbol.is_alphabetic());
        layouts.retain(|layout| built().all(|(at, _)| layout.iter().any(|own| own.1.contains(at))));
        layouts
    }

    pub fn shown(&self, layout: &Layout) -> BTreeMap<At, char> {
        let mut shown = self.given();
        for (kind, cells) in layout {
            shown.extend(cells.iter().map(|&at| (at, self.pieces[*kind].symbol)));
        }
        shown
    }

    fn near(&self, own: &BTreeSet<At>, shape: &str, shown: &BTreeMap<At, char>) -> BTreeSet<At> {
        let is_open = |at: &At| shown.get(at).is_some_and(|&symbol| symbol != '#');
        let mut found = BTreeSet::new();
        for &(row, col) in own {
            let at = |r: isize, c: isize| self.wrapped((row + r, col + c));
            let sides = [(0, 1), (1, 0), (0, -1), (-1, 0)];
            match shape {
                "plus" => found.extend(sides.map(|(r, c)| at(r, c))),
                "king" => found.extend((0..9).map(|n| at(n / 3 - 1, n % 3 - 1))),
                "... ..# #.." => found.extend([at(0, 1), at(1, -1)]),
                "rook" => {
                    found.extend(sides.iter().flat_map(|&(r, c)| {
                        (1..9).map(move |n| at(n * r, n * c)).take_while(is_open)
                    }))
                }
                _ => {
                    for (r, c) in sides.into_iter().filter(|&(r, c)| is_open(&at(r, c))) {
                        found.extend(
                            sides
                                .iter()
                                .map(|to| at(r + to.0, c + to.1))
                                .chain([at(r, c)])
                                .filter(is_open),
                        );
                    }
                }
            }
        }
        found.into_iter().filter(|at| shown.contains_key(at) && !own.contains(at)).collect()
    }

    /// Where one step of a connection leads. It may end on a wall.
    fn steps(&self, group: &BTreeSet<At>, by: &str, shown: &BTreeMap<At, char>) -> BTreeSet<At> {
        let given = self.given();
        let is_reached = |at: &At| {
            let mut opened = given.clone();
            opened.insert(*at, '.');
            self.near(group, by, &opened).contains(at)
        };
        let built_on = given.keys().filter(|at| given[at] == '#' && shown[at] != '#');
        self.near(group, by, &given)
            .into_iter()
            .chain(built_on.copied().filter(is_reached))
            .collect()
    }

    /// A layout's value, if it keeps the rules.
    pub fn value(&self, layout: &Layout) -> Option<usize> {
        let (shown, given) = (&self.shown(layout), &self.given());
        let used = |kind| layout.iter().filter(|own| own.0 == kind).count();
        let is_stocked =
            |(kind, piece): (usize, &Piece)| piece.stock.is_none_or(|stock| used(kind) <= stock);
        let thing = |at: &At| {
            layout.iter().find(|own| own.1.contains(at)).map_or([*at].into(), |own| own.1.clone())
        };
        let showing = |symbols: &str| -> BTreeSet<At> {
            shown.keys().copied().filter(|at| symbols.contains(shown[at])).collect()
        };
        let holds = |rule: &Rule| match rule {
            Rule::Count { each, near, count, min, max, not } => showing(each).iter().all(|at| {
                let seen = self.near(&thing(at), near, given).intersection(&showing(count)).count();
                (*min..=*max).contains(&seen) && seen != *not
            }),
            Rule::Never { pattern, turn } => turns(pattern, '?', *turn).iter().all(|marks| {
                shown.keys().all(|&from| {
                    self.laid(marks, from).iter().any(|(at, m)| shown.get(at) != Some(m))
                })
            }),
            Rule::Connected { members, by } => {
                let members = showing(members);
                let mut group: BTreeSet<At> = members.first().copied().into_iter().collect();
                loop {
                    let next = &self.steps(&group, by, shown) & &members;
                    if next.is_empty() {
                        break group == members;
                    }
                    group.extend(next);
                }
            }
        };
        let is_valid =
            self.pieces.iter().enumerate().all(is_stocked) && self.rules.iter().all(holds);
        is_valid.then(|| layout.iter().map(|own| self.pieces[own.0].value).sum())
    }

    pub fn best<'a>(&self, layouts: impl IntoIterator<Item = &'a Layout>) -> Option<usize> {
        let values = layouts.into_iter().filter_map(|layout| self.value(layout));
        if self.wants_most { values.max() } else { values.min() }
    }
}

impl Rule {
    /// A `max` or a `not` of this much says nothing, and is left out of the file.
    const NONE: usize = 99;

    fn random(rng: &mut Rng, [a, b]: [char; 2]) -> Self {
        let some = |rng: &mut Rng| {
            String::from_iter([pick(rng, &[a, b, '.']), pick(rng, &[a, a, '@', '+'])])
        };
        match rng.u8(..5) {
            0 => Self::Connected {
                members: some(rng),
                by: pick(rng, &["plus", "plus", "king", "rook", "steps:2"]),
            },
            1 => {
                let [x, y, z] = [(); 3].map(|()| pick(rng, &[a, b, '.', '?']));
                Self::Never { pattern: format!("{a}{x} {y}{z}"), turn: rng.bool() }
            }
            _ => {
                let near = pick(rng, &["plus", "king", "rook", "steps:2", "... ..# #.."]);
                let min = pick(rng, &[0, 0, 1, 1, 2]);
                let max =
                    if min == 0 || rng.u8(..3) == 0 { min + rng.usize(..3) } else { Self::NONE };
                let not = if rng.u8(..5) == 0 { rng.usize(..4) } else { Self::NONE };
                Self::Count { each: some(rng), near, count: some(rng), min, max, not }
            }
        }
    }

    fn toml(&self) -> String {
        match self {
            Self::Count { each, near, count, min, max, not } => {
                let text = format!(
                    "each = '{each}'\nnear = '{near}'\ncount = '{count}'\nmin = {min}\nmax = {max}\nnot = [{not}]"
                );
                text.replace("\nmax = 99", "").replace("\nnot = [99]", "")
            }
            Self::Never { pattern, turn } => format!("never = '{pattern}'\nturn = {turn}"),
            Self::Connected { members, by } => format!("connected = '{members}'\nby = '{by}'"),
        }
    }
}
