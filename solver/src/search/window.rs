//! Cuts a rectangle out of a piece as a model of its own, with everything outside held fixed.

use super::incumbent::Incumbent;
use crate::lists::Lists;
use crate::model::{Choice, Literal, Model, Position};
use fastrand::Rng;
use std::ops::Range;
use std::sync::Arc;

/// Bounds a tour's length where positions are spread thinly.
const MOST_TILES_ACROSS: i64 = 1 << 16;

#[derive(Clone, Debug)]
pub(super) struct Rectangle {
    pub rows: Range<i64>,
    pub cols: Range<i64>,
}

impl Rectangle {
    /// Covers this rectangle with tiles of a size, cutting at a random phase where one is too small.
    pub fn tiles(&self, (height, width): (i64, i64), rng: &mut Rng) -> Vec<Self> {
        let mut cut = |whole: &Range<i64>, size: i64| -> Vec<Range<i64>> {
            let size = size.max((whole.end - whole.start) / MOST_TILES_ACROSS);
            let phase = if size >= whole.end - whole.start { 0 } else { rng.i64(0..size) };
            (whole.start - phase..whole.end)
                .step_by(size as usize)
                .map(|start| start..start + size)
                .collect()
        };
        let (rows, cols) = (cut(&self.rows, height), cut(&self.cols, width));
        rows.iter()
            .flat_map(|rows| {
                cols.iter().map(|cols| Self { rows: rows.clone(), cols: cols.clone() })
            })
            .collect()
    }

    pub fn shorter_side(&self) -> i64 {
        (self.rows.end - self.rows.start).min(self.cols.end - self.cols.start)
    }
}

/// Finds choices by position.
pub(super) struct Atlas {
    sorted: Vec<(Position, Choice)>,
    pub extent: Rectangle,
}

impl Atlas {
    pub fn new(model: &Model) -> Self {
        let mut sorted: Vec<_> =
            model.positions.iter().enumerate().map(|(k, &at)| (at, Choice::new(k))).collect();
        sorted.sort_unstable();
        let span = |of: fn(&Position) -> i32| {
            let all = model.positions.iter().map(|at| i64::from(of(at)));
            all.clone().min().unwrap_or(0)..all.max().unwrap_or(0) + 1
        };
        Self { sorted, extent: Rectangle { rows: span(|at| at.row), cols: span(|at| at.col) } }
    }

    /// How many positions hold a choice.
    pub fn positions(&self) -> usize {
        self.sorted.chunk_by(|a, b| a.0 == b.0).count()
    }

    /// For each choice, the wanted ones at its own position and the eight around it.
    pub fn neighbors(&self, model: &Model, wanted: impl Fn(Choice) -> bool) -> Lists<Choice> {
        let around = |middle: i32| i64::from(middle) - 1..i64::from(middle) + 2;
        let mut neighbors = Lists::default();
        for at in &model.positions {
            let near = self.within(&Rectangle { rows: around(at.row), cols: around(at.col) });
            neighbors.push(near.into_iter().filter(|&choice| wanted(choice)));
        }
        neighbors
    }

    /// The choices in a rectangle, row by row.
    pub fn within(&self, area: &Rectangle) -> Vec<Choice> {
        let (mut rest, mut found, mut row) = (&self.sorted[..], Vec::new(), area.rows.start);
        let wide = |at: Position| (i64::from(at.row), i64::from(at.col));
        while row < area.rows.end {
            rest = &rest[rest.partition_point(|entry| wide(entry.0) < (row, area.cols.start))..];
            let Some(next) = rest.first() else { break };
            found.extend(
                rest.iter()
                    .take_while(|entry| wide(entry.0) < (row, area.cols.end))
                    .map(|entry| entry.1),
            );
            row = wide(next.0).0.max(row + 1);
        }
        found
    }
}

/// A thread's scratch space for cutting windows. It is all `OUTSIDE` and false between uses.
#[derive(Default)]
pub(super) struct Cutter {
    names: Vec<u32>,
    seen: Vec<bool>,
}

const OUTSIDE: u32 = u32::MAX;

pub(super) struct Window {
    pub model: Arc<Model>,
    /// The incumbent's values here.
    pub values: Vec<bool>,
    pub choices: Vec<Choice>,
}

impl Window {
    /// What an assignment of the window says about the piece.
    pub fn proposal<'a>(&'a self, values: &'a [bool]) -> impl Iterator<Item = Literal> + 'a {
        self.choices.iter().zip(values).map(|(choice, &value)| choice.is(value))
    }
}

impl Cutter {
    pub fn cut(&mut self, incumbent: &Incumbent, choices: Vec<Choice>) -> Window {
        let (whole, values) = (&*incumbent.model, &incumbent.best.values);
        self.names.resize(self.names.len().max(whole.choices()), OUTSIDE);
        self.seen.resize(self.seen.len().max(whole.clauses.len()), false);
        let mut model = Model::new();
        let mut limits: Vec<_> =
            incumbent.room.iter().map(|&room| (Vec::new(), room as usize)).collect();
        for &choice in &choices {
            let own =
                model.push_choice(whole.positions[choice.index()], whole.costs[choice.index()]);
            self.names[choice.index()] = own.index() as u32;
            for value in [false, true] {
                for &limit in &incumbent.limited_by[choice.is(value).code()] {
                    limits[limit as usize].0.push(own.is(value));
                    limits[limit as usize].1 += usize::from(values[choice.index()] == value);
                }
            }
        }
        for (literals, at_most) in
            limits.into_iter().filter(|(literals, at_most)| literals.len() > *at_most)
        {
            model.add_limit(literals, at_most);
        }
        let mut visited = Vec::new();
        for &clause in choices.iter().flat_map(|&choice| incumbent.clauses_of(choice)) {
            if std::mem::replace(&mut self.seen[clause as usize], true) {
                continue;
            }
            visited.push(clause);
            let named = whole.clauses[clause as usize]
                .iter()
                .map(|&literal| (literal, self.names[literal.index()]));
            if !named.clone().any(|(literal, name)| name == OUTSIDE && literal.holds(values)) {
                let inside = named.filter(|&(_, name)| name != OUTSIDE);
                model.add_clause(
                    inside.map(|(literal, name)| Choice::new(name as usize).is(literal.value())),
                );
            }
        }
        visited.iter().for_each(|&clause| self.seen[clause as usize] = false);
        choices.iter().for_each(|choice| self.names[choice.index()] = OUTSIDE);
        Window {
            model: Arc::new(model),
            values: choices.iter().map(|choice| values[choice.index()]).collect(),
            choices,
        }
    }
}
