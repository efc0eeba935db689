//! Maps from the Tiled editor, as its reference "TMX Map Format" describes them.

mod data;
mod labels;
mod map;
mod stardew;

use super::read::own::Own;
use super::xml::{self, Element, Outline};
use super::{Expected, Input, ReadOptions};
use crate::Error;
use map::Map;
use std::str::FromStr;

#[rustfmt::skip]
const OUTLINE: Outline = Outline {
    elements: &[
        "map", "tileset", "tile", "group", "layer", "data", "objectgroup", "object", "ellipse",
        "polygon", "polyline", "text", "properties", "property",
    ],
    attributes: &[
        "orientation", "infinite", "width", "height", "tilewidth", "tileheight", "firstgid",
        "source", "id", "name", "class", "type", "value", "encoding", "compression", "gid", "x",
        "y", "rotation", "template",
    ],
    remedy: "open the map in Tiled, and save it again",
};
const EMBED: &str = "in Tiled, choose Embed Tileset for each, and save the map again";

pub(super) fn read(
    text: &str,
    expected: &Expected,
    options: &ReadOptions,
    own: &Own,
) -> Result<Input, Error> {
    let root = OUTLINE.parse(text)?;
    let map = Map::new(&root, options.max_cells)?;
    let missing = children(&root, "tileset").find_map(|tileset| tileset.attribute("source"));
    let missing = missing.map(xml::shortened);
    let games_own = stardew::Layers::of(&map).filter(|_| own.is_empty());
    let mut input = match (games_own, &missing) {
        (Some(_), Some(name)) => {
            let fault = format!("the tiles' properties are in another file, `{name}`");
            return Err(Error::new(fault, EMBED));
        }
        (Some(layers), None) => layers.read(expected)?,
        (None, _) => labels::read(&map, own)?,
    };
    if let Some(name) = missing {
        input.notes.push(format!(
            "tilesets in other files, such as `{name}`, were not read; to use their labels, {EMBED}"
        ));
    }
    let mut objects = children(&root, "objectgroup").flat_map(|layer| &layer.children);
    if objects.any(|object| object.attribute("template").is_some()) {
        let note = "objects' templates were not read; to use them, detach them in Tiled";
        input.notes.push(note.to_owned());
    }
    Ok(input)
}

fn children<'a>(parent: &'a Element, name: &str) -> impl Iterator<Item = &'a Element<'a>> {
    parent.children.iter().filter(move |child| child.name == name)
}

fn name_of<'a>(element: &'a Element) -> &'a str {
    element.attribute("name").unwrap_or_default()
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
