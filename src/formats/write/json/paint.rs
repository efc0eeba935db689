//! The JSON keys of strokes, and of a measurement.

use super::{List, Object};
use crate::paint::{Answer, Measurement, Stroke, TONES};
use serde::Serialize;
use serde::ser::SerializeMap;
use std::collections::BTreeMap;

#[derive(Serialize)]
struct JsonStroke<'a> {
    brush: &'a str,
    row: isize,
    col: isize,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<char>,
}

pub(super) fn write_keys(answer: &Answer, object: &mut Object) -> serde_json::Result<()> {
    let name = |brush: usize| answer.brushes[brush].name();
    let entry = |(index, &Stroke { row, col, brush })| JsonStroke {
        brush: name(brush),
        row,
        col,
        color: answer.color(index),
    };
    object.serialize_entry("strokes", &List(|| answer.strokes.iter().enumerate().map(entry)))?;
    if !answer.picture.palette.is_empty() {
        let palette =
            answer.picture.palette.iter().map(|(symbol, color)| (symbol, color.to_string()));
        object.serialize_entry("palette", &palette.collect::<BTreeMap<_, _>>())?;
    }
    object.serialize_entry("unreachable", &List(|| answer.unreachable()))
}

pub(super) fn write_sizes(answer: &Measurement, object: &mut Object) -> serde_json::Result<()> {
    #[derive(Serialize)]
    struct Tone<L> {
        size: usize,
        cells: L,
    }
    TONES.iter().enumerate().try_for_each(|(index, name)| {
        let thinnest = answer.thinnest.as_ref().map(|both| &both[index]);
        let tone = thinnest.map(|own| Tone { size: own.size, cells: List(|| own.cells.cells()) });
        object.serialize_entry(name, &tone)
    })
}
