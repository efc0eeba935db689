//! The tilesets and templates that a map keeps in other files.

use super::{OUTLINE, children};
use crate::formats::xml::{Element, shortened};
use crate::formats::{self, Siblings};
use crate::{Error, limits};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path};

const EMBED: &str = "in Tiled choose Embed Tileset, detach any templates, and save the map again";

/// Files by their path from the map's folder.
pub(super) type Files<T> = BTreeMap<String, T>;

/// The templates that the objects in `parent` and in its layers name.
pub(super) fn templates(parent: &Element) -> BTreeSet<String> {
    let own = parent.attribute("template").map(str::to_owned);
    parent.children.iter().flat_map(templates).chain(own).collect()
}

/// The path of a tileset that is not embedded. `owner` is the path of the file that names it.
pub(super) fn path(tileset: &Element, owner: &str) -> Option<String> {
    let folder = &owner[..owner.rfind('/').map_or(0, |slash| slash + 1)];
    tileset.attribute("source").map(|source| format!("{folder}{source}"))
}

/// The tilesets that a map and its templates name.
pub(super) fn tilesets(map: &Element, templates: &Files<Element>) -> BTreeSet<String> {
    let owners = templates.iter().map(|(name, root)| (name.as_str(), root)).chain([("", map)]);
    owners
        .flat_map(|(name, root)| children(root, "tileset").filter_map(|it| path(it, name)))
        .collect()
}

pub(super) fn load(
    paths: BTreeSet<String>,
    siblings: Option<&Siblings>,
) -> Result<Files<String>, Error> {
    let mut left = limits::TILED_LINKED_BYTES;
    let load = |path: String| {
        let refuse = |why: &str, remedy: &str| {
            let fault = format!("the map needs the file `{}`, {why}", shortened(&path));
            Error::new(fault, format!("{remedy}, or {EMBED}"))
        };
        // A map from a stranger must not make us open just any file.
        let start = Path::new(&path).components().next();
        if matches!(start, Some(Component::Prefix(_) | Component::RootDir)) {
            return Err(refuse("whose path is not relative", "keep it in the map's folder"));
        } else if !matches!(&*formats::extension(&path), "tsx" | "tx" | "xml") {
            return Err(refuse("whose format is not read", "save it as `.tsx` or `.tx`"));
        }
        let no_folder = || refuse("but came without its folder", "give the map by its path");
        let bytes = siblings.ok_or_else(no_folder)?.0(&path, left + 1).map_err(|error| {
            refuse(&format!("which cannot be read ({})", error.kind()), "put it there")
        })?;
        left = left.checked_sub(bytes.len()).ok_or_else(|| {
            let most = limits::TILED_LINKED_BYTES >> 20;
            let fault = format!("its tilesets or templates are over the limit of {most} MiB");
            Error::limit(fault, "save a copy without those that are only art")
        })?;
        Ok((path, formats::decode(&bytes).into_owned()))
    };
    paths.into_iter().map(load).collect()
}

/// The root element of each file, which must be a `kind`.
pub(super) fn parse<'a>(texts: &'a Files<String>, kind: &str) -> Result<Files<Element<'a>>, Error> {
    let parse = |(path, text): (&String, &'a String)| {
        let wrong = || Error::new(format!("this is no Tiled {kind}"), OUTLINE.remedy);
        let root =
            OUTLINE.parse(text).and_then(|it| (it.name == kind).then_some(it).ok_or_else(wrong));
        Ok((path.clone(), root.map_err(|error| error.in_file(shortened(path)))?))
    };
    texts.iter().map(parse).collect()
}
