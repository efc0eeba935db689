//! The JSON keys of a farm.

use super::{List, Object};
use crate::Cell;
use crate::farm::{Answer, Item, Move, Placed};
use crate::located::Located;
use serde::Serialize;
use serde::ser::SerializeMap;
use std::collections::BTreeMap;

#[derive(Serialize)]
struct JsonItem<'a> {
    name: &'a str,
    #[serde(flatten)]
    cell: Located,
    built: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<(usize, usize)>,
}

#[derive(Serialize)]
struct JsonMove<'a> {
    name: &'a str,
    from: Located,
    to: Option<Located>,
}

pub(super) fn write_keys(answer: &Answer, object: &mut Object) -> serde_json::Result<()> {
    let name = |kind: usize| answer.kinds[kind].name();
    let at = |cell| Located(cell, answer.origin);
    let entry = |&Placed { kind, cell, built }| {
        let size = Some(answer.kinds[kind].size()).filter(|&size| size != (1, 1));
        JsonItem { name: name(kind), cell: at(cell), built, size }
    };
    object.serialize_entry("goals", &answer.report.goals)?;
    object.serialize_entry("grid", &answer.grid)?;
    object.serialize_entry("items", &List(|| answer.items.iter().map(entry)))?;
    if answer.is_selective {
        let is_sown =
            |cell: &Cell| answer.crops[*cell] && answer.living.binary_search(cell).is_err();
        object.serialize_entry("crops", &List(|| answer.crops.cells().filter(is_sown).map(at)))?;
    }
    if answer.is_save {
        object.serialize_entry("living", &List(|| answer.living.iter().copied().map(at)))?;
    }
    if !answer.left.is_empty() {
        let crafted = answer.kinds.iter().map(Item::name).zip(&answer.crafted);
        object.serialize_entry("craft", &crafted.collect::<BTreeMap<_, _>>())?;
        object.serialize_entry("left", &answer.left.iter().cloned().collect::<BTreeMap<_, _>>())?;
    }
    if answer.report.goals.iter().any(|goal| goal.name == "moved") {
        let entry = |&Move { kind, from, to }| JsonMove {
            name: name(kind),
            from: at(from),
            to: to.map(at),
        };
        object.serialize_entry("moves", &List(|| answer.moves.iter().map(entry)))?;
    }
    Ok(())
}
