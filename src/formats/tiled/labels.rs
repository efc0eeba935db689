//! Any game's map, read by the labels on its layers, tiles and objects.
//!
//! A label is a name, a class, or a property that is switched on.

use super::shape::Point;
use super::{Map, children, name_of, number, properties, value_of};
use crate::formats::Input;
use crate::formats::read::{clean::quote, own::Own};
use crate::formats::xml::{self, Element};
use crate::{Cell, Error, Grid};
use std::collections::{BTreeSet, HashMap};

/// Each symbol and its labels. Where a cell has several, the later one holds.
const LABELS: [(u8, &[&str]); 5] = [
    (b'.', &["soil", "farmland", "tillable"]),
    (b'~', &["water"]),
    (b'=', &["path"]),
    (b'#', &["blocked", "collision", "collides", "solid", "wall", "obstacle"]),
    (b'@', &["home"]),
];

/// What is known of a cell. The greatest mark holds.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    #[default]
    Nothing,
    Tile,
    Label {
        rank: u8,
        symbol: u8,
    },
}

impl Mark {
    /// A symbol that [`LABELS`] lacks ranks just above soil.
    fn of(symbol: u8) -> Self {
        let row = LABELS.iter().position(|&(known, _)| known == symbol);
        Self::Label { rank: row.map_or(1, |row| 2 * row as u8), symbol }
    }

    fn symbol(self) -> Option<u8> {
        if let Self::Label { symbol, .. } = self { Some(symbol) } else { None }
    }
}

struct Reading<'a> {
    map: &'a Map<'a>,
    own: &'a Own,
    /// The user's labels that have not been seen yet.
    unseen: Vec<&'a str>,
    /// The mark of each tile, by its global id.
    tiles: HashMap<u32, Mark>,
    cells: Grid<Mark>,
}

pub(super) fn read(map: &Map, own: &Own) -> Result<Input, Error> {
    let (cells, unseen) =
        (Grid::filled(map.rows, map.cols, Mark::Nothing), own.spellings().collect());
    let mut reading = Reading { map, own, unseen, tiles: HashMap::new(), cells };
    reading.tiles =
        map.tiles.described.iter().map(|(&id, tile)| (id, reading.mark(&[tile]))).collect();
    layers(map.root).try_for_each(|layer| reading.add(layer, Mark::Nothing, [0.0; 2]))?;
    let found: BTreeSet<_> = reading.cells.values().iter().copied().collect();
    let symbols: Vec<_> = found.into_iter().filter_map(Mark::symbol).collect();
    if symbols.is_empty() {
        let names: Vec<_> = layers(map.root).map(name_of).collect();
        let names = xml::shortened(&names.join(", "));
        return Err(Error::new(
            format!("nothing says where the soil is in this map (its layers: {names})"),
            "say what its layers or classes stand for in ‹symbols›, like `Ground=.,Trees=#`",
        ));
    }
    let (unlabeled, word) =
        if symbols.contains(&b'.') { (b'_', "ground for items only") } else { (b'.', "soil") };
    let plot = reading.cells.map(|&mark| match mark {
        Mark::Label { symbol, .. } => symbol,
        Mark::Tile => unlabeled,
        Mark::Nothing => b'#',
    });
    let name = |&symbol: &u8| match LABELS.iter().find(|&&(known, _)| known == symbol) {
        Some((_, words)) => words[0].to_owned(),
        None => format!("`{}`", char::from(symbol)),
    };
    let used = symbols.iter().map(name).collect::<Vec<_>>().join(", ");
    let has_others = reading.cells.values().contains(&Mark::Tile);
    let others = if has_others { format!("; other tiles are {word}") } else { String::new() };
    let mut notes = vec![format!("read as a Tiled map with labels for {used}{others}")];
    notes.extend(reading.unseen.iter().map(|name| format!("nothing is labeled {}", quote(name))));
    Ok(Input::new(plot, notes))
}

fn layers<'a>(parent: &'a Element) -> impl Iterator<Item = &'a Element<'a>> {
    parent.children.iter().filter(|child| matches!(child.name, "group" | "layer" | "objectgroup"))
}

impl Reading<'_> {
    /// A layer inherits its group's mark and offset. Hidden layers count too, since collision
    /// layers usually are.
    fn add(&mut self, layer: &Element, inherited: Mark, [x, y]: Point) -> Result<(), Error> {
        let shared = self.mark(&[layer]).max(inherited);
        let pixels = |name| number(layer, name, Some(0.0));
        let offset = [x + pixels("offsetx")?, y + pixels("offsety")?];
        if layer.name == "layer" {
            let ids = self.map.ids(layer)?;
            let [right, down] =
                self.map.in_cells(offset).map(|cells| cells.round() as i16 as isize);
            for from in ids.cells().filter(|&cell| ids[cell] != 0) {
                let own = self.tiles.get(&ids[from]).copied().unwrap_or_default();
                self.raise(ids.step(from, down, right), own.max(shared).max(Mark::Tile));
            }
        }
        for object in children(layer, "object") {
            let object = self.map.object(object)?;
            let mark = self.mark(&object.sources).max(shared);
            self.raise(self.map.cells(&object, offset)?, mark);
        }
        layers(layer).try_for_each(|inner| self.add(inner, shared, offset))
    }

    fn raise(&mut self, cells: impl IntoIterator<Item = Cell>, mark: Mark) {
        cells.into_iter().for_each(|cell| self.cells[cell] = self.cells[cell].max(mark));
    }

    /// The greatest mark among the labels of an element, which is followed by those that it
    /// inherits from. A tile with collision shapes is blocked.
    fn mark(&mut self, sources: &[&Element]) -> Mark {
        let first = |keys: &[&str]| {
            let mut values =
                sources.iter().flat_map(|it| keys.iter().filter_map(|key| it.attribute(key)));
            values.find(|value| !value.is_empty())
        };
        // Tiled 1.9 wrote `class` where the others write `type`.
        let names = [first(&["name"]), first(&["class", "type"])].into_iter().flatten();
        let switched_on = properties(sources).into_values().filter(|it| is_on(it)).map(name_of);
        let labels = names.chain(switched_on).map(str::trim);
        let collides =
            sources.iter().any(|it| it.name == "tile" && it.get("objectgroup/object").is_some());
        let symbols = labels.filter_map(|label| {
            self.unseen.retain(|name| !name.eq_ignore_ascii_case(label));
            self.own.of_word(label).or_else(|| usual_symbol(label))
        });
        symbols.chain(collides.then_some(b'#')).map(Mark::of).max().unwrap_or_default()
    }
}

fn is_on(property: &Element) -> bool {
    let value = value_of(property).to_lowercase();
    match property.attribute("type").unwrap_or("string") {
        "int" => value.parse().is_ok_and(|number: i64| number != 0),
        "bool" | "string" => ["t", "true", "1"].contains(&value.as_str()),
        _ => false,
    }
}

/// Case and a plural's `s` do not matter.
fn usual_symbol(label: &str) -> Option<u8> {
    let label = label.to_lowercase();
    let is_meant = |word: &&str| label == *word || label.strip_suffix('s') == Some(word);
    LABELS.iter().find(|(_, words)| words.iter().any(is_meant)).map(|&(symbol, _)| symbol)
}
