//! All that the page shows of an answer, in the shape that the browser stores.

use crate::fault::Fault;
use crate::task::{Drawing, LOCKED};
use gridwright::farm::Move;
use gridwright::task::{self, Answer, Role, Tally};
use gridwright::{Cell, Status};
use serde::Serialize;
use tsify::Tsify;

/// The bit of a shown cell that marks a crop, an item to build, or a change.
pub const MARKED: u8 = 0x80;
/// So many cells at fault are ringed. More would hide the picture.
const MOST_FAULTS: usize = 200;

#[derive(Serialize, Tsify)]
pub struct View {
    /// The symbols to show in place of the drawing's, some of them marked.
    drawing: Option<Drawing>,
    /// Per cell, where pieces are larger than one: those that touch have different tints.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array | undefined")]
    tints: Option<Vec<u8>>,
    /// Per cell, if any crop grows already: 1 where one does.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array | undefined")]
    living: Option<Vec<u8>>,
    #[tsify(type = "{ name: string; count: number; built: number }[]")]
    tallies: Vec<Tally>,
    materials: Vec<(String, usize)>,
    /// The materials in a save's chests that would craft a better plan.
    stored: Vec<(String, usize)>,
    /// The items to craft, and how many of each.
    crafts: Vec<(String, usize)>,
    /// The library's own lines on it.
    details: Vec<String>,
    /// The name of each built item that moves, where it stands, and where it goes.
    #[tsify(type = "[string, Cell, Cell | undefined][]")]
    relocations: Vec<(String, Cell, Option<Cell>)>,
    rest: usize,
    warning: Option<String>,
    reason: Option<String>,
    /// The same, where it names the rule or the cell that makes the task impossible.
    conflict: Option<Fault>,
    /// The first cells that make it impossible, or that are thinnest.
    #[tsify(type = "Cell[]")]
    faults: Vec<Cell>,
    #[tsify(type = "[Cell, Cell] | undefined")]
    swap: Option<[Cell; 2]>,
    /// The least feature sizes of ink and of blank.
    sizes: Option<(usize, usize)>,
    /// The row, column and brush of each stroke in turn.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Int32Array")]
    strokes: js_sys::Int32Array,
    /// The color of each stroke, in a picture of several.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    colors: Vec<u8>,
}

impl View {
    pub fn of(answer: &dyn Answer, given: &Drawing) -> Self {
        let (mut drawing, mut tints, mut faults) = (None, None, Vec::new());
        let mut living = None;
        if let Some(grid) = answer.grid() {
            let shown = |(cell, given): (Cell, &u8)| match answer.role(cell, grid[cell]) {
                Role::Crop | Role::Living | Role::New | Role::Changed => grid[cell] | MARKED,
                Role::Built if given & LOCKED != 0 => grid[cell] | MARKED,
                role => {
                    faults.extend(
                        (role == Role::Fault && faults.len() < MOST_FAULTS).then_some(cell),
                    );
                    grid[cell]
                }
            };
            let cells = grid.cells().zip(&given.cells).map(shown).collect();
            drawing = Some(Drawing { rows: grid.rows(), cols: grid.cols(), cells });
            let grows = || grid.cells().map(|cell| answer.role(cell, grid[cell]) == Role::Living);
            living = grows().any(|is| is).then(|| grows().map(u8::from).collect());
            let all = || grid.cells().map(|cell| answer.tint(cell));
            tints = all().any(|tint| tint > 0).then(|| all().collect());
        }
        let view = answer.view();
        let relocation = |it: &Move| (view.tallies[it.kind].name.clone(), it.from, it.to);
        let relocations = view.relocations.iter().map(relocation).collect();
        let task::View { tallies, rest, warning, reason, blamed, swap, strokes, sizes, .. } = view;
        let is_blamed = answer.report().status == Status::Infeasible && !blamed.is_empty();
        let conflict = reason.clone().filter(|_| is_blamed);
        let numbers = strokes.iter().flat_map(|it| [it.row as i32, it.col as i32, it.brush as i32]);
        Self {
            drawing,
            tints,
            living,
            stored: view.materials_to_plan.to_vec(),
            tallies,
            materials: view.materials.to_vec(),
            crafts: task::to_craft(answer),
            details: view.details,
            relocations,
            rest,
            warning,
            reason,
            conflict: conflict.map(|reason| Fault::new(reason, Some("rules"), &blamed)),
            faults,
            swap,
            sizes: sizes.map(Into::into),
            strokes: numbers.collect::<Vec<_>>()[..].into(),
            colors: view.colors.to_vec(),
        }
    }
}
