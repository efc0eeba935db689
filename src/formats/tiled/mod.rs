//! Maps from the Tiled editor, as its reference "TMX Map Format" describes them.

mod data;
mod labels;
mod linked;
mod map;
mod shape;
mod stardew;

use super::read::own::Own;
use super::xml::{Element, Outline};
use super::{Expected, Input, ReadOptions};
use crate::Error;
use map::Map;
use std::collections::BTreeMap;
use std::str::FromStr;

#[rustfmt::skip]
const OUTLINE: Outline = Outline {
    elements: &[
        "map", "tileset", "tile", "group", "layer", "data", "objectgroup", "object", "ellipse",
        "polygon", "polyline", "properties", "property", "template",
    ],
    attributes: &[
        "orientation", "infinite", "width", "height", "tilewidth", "tileheight", "firstgid",
        "source", "id", "name", "class", "type", "value", "encoding", "compression", "gid", "x",
        "y", "rotation", "template", "points", "offsetx", "offsety", "objectalignment",
    ],
    remedy: "open the map in Tiled, and save it again",
};

pub(super) fn read(
    text: &str,
    expected: &Expected,
    options: &ReadOptions,
    own: &Own,
) -> Result<Input, Error> {
    let root = OUTLINE.parse(text)?;
    let texts = linked::load(linked::templates(&root), options.siblings.as_ref())?;
    let templates = linked::parse(&texts, "template")?;
    let texts = linked::load(linked::tilesets(&root, &templates), options.siblings.as_ref())?;
    let tilesets = linked::parse(&texts, "tileset")?;
    let map = Map::new(&root, &templates, &tilesets, options.max_cells)?;
    match stardew::Layers::of(&map).filter(|_| own.is_empty()) {
        Some(layers) => layers.read(expected),
        None => labels::read(&map, own),
    }
}

fn children<'a>(parent: &'a Element, name: &str) -> impl Iterator<Item = &'a Element<'a>> {
    parent.children.iter().filter(move |child| child.name == name)
}

fn name_of<'a>(element: &'a Element) -> &'a str {
    element.attribute("name").unwrap_or_default()
}

/// The properties of some elements by name. Of two with one name, that of the earlier element holds.
fn properties<'a>(elements: &[&'a Element]) -> BTreeMap<&'a str, &'a Element<'a>> {
    let all = elements.iter().rev().flat_map(|element| element.list("properties"));
    all.map(|property| (name_of(property), property)).collect()
}

/// A property's value. Tiled stores one of several lines as the element's text.
fn value_of<'a>(property: &'a Element) -> &'a str {
    property.attribute("value").unwrap_or(&property.text)
}

/// A numeric attribute, or `default` if it is left out and may be.
fn number<T: FromStr>(element: &Element, name: &str, default: Option<T>) -> Result<T, Error> {
    let invalid = || damaged(element, &format!("this `{}` has no valid `{name}`", element.name));
    element.attribute(name).map_or(default, |text| text.parse().ok()).ok_or_else(invalid)
}

fn damaged(element: &Element, cause: &str) -> Error {
    Error::new(format!("the map cannot be read: {cause}"), OUTLINE.remedy).at(element.place())
}
