//! Files in and out, through the library's readers and writers.

use crate::job::Answer;
use crate::task::{Drawing, Settings, Task};
use gridwright::formats::{self, Expected, Format, Input, ReadOptions};
use gridwright::{Error, Grid};
use serde::{Deserialize, Serialize};
use std::num::NonZeroUsize;
use tsify::Tsify;
use wasm_bindgen::JsError;

/// A file or pasted text, and how to take it.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    bytes: Vec<u8>,
    #[tsify(optional)]
    name: Option<String>,
    #[serde(default)]
    invert: bool,
    #[tsify(optional, type = "number")]
    cell_size: Option<NonZeroUsize>,
    #[tsify(optional, type = "number")]
    layer: Option<NonZeroUsize>,
    /// Those that it was first read under, if it was. They decide the soil of terrain, and so its
    /// layer.
    #[tsify(optional)]
    settings: Option<Settings>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    drawing: Drawing,
    notes: Vec<String>,
    /// Whether the file is terrain, and so worth keeping to write the farm into.
    is_terrain: bool,
}

fn input(settings: &Settings, source: &Source) -> Result<Input, Error> {
    let mut options = ReadOptions::default();
    options.invert = source.invert;
    options.cell_size = source.cell_size;
    options.layer = source.layer;
    let expected = match source.settings.as_ref().unwrap_or(settings) {
        Settings::Farm(farm) => Expected::Plot(farm.rules()?),
        Settings::Unmatch(_) => Expected::Board,
        Settings::Paint(_) => Expected::Picture,
    };
    formats::read(&source.bytes, source.name.as_deref(), &expected, &options)
}

pub fn read(settings: &Settings, source: &Source) -> Result<Reading, Error> {
    let Input { grid, notes, terrain, .. } = input(settings, source)?;
    let (drawing, is_terrain) = (Drawing::of(&grid), terrain.is_some());
    Ok(Reading { drawing, notes, is_terrain })
}

/// Whether terrain that was read as `plot` can carry a farm on `drawing`: blocking a cell or building
/// on soil is fine, but soil or water that was only drawn is not there.
fn carries(plot: &Grid, drawing: &Drawing) -> bool {
    let mut cells = plot.values().iter().zip(&drawing.cells);
    cells.all(|(&real, &drawn)| drawn == real || drawn == b'#' || real == b'.' && drawn != b'~')
}

pub fn write(
    task: &Task,
    answer: &Answer,
    source: Option<&Source>,
    name: &str,
) -> Result<Vec<u8>, JsError> {
    let input = source.map(|source| input(&task.settings, source)).transpose()?;
    let input = input.filter(|input| carries(&input.grid, &task.drawing));
    let terrain = input.and_then(|input| input.terrain);
    let mut bytes = Vec::new();
    answer.output(terrain.as_ref()).write(Format::of_file(name)?, &mut bytes)?;
    Ok(bytes)
}
