//! Items written as TOML: the format of `--rules`, and of the built-in games.

use super::Item;
use super::item::{checked_symbol, checked_word};
use super::rules::admit;
use crate::{Error, Grid, Place, Shape};
use serde::Deserialize;
use std::ops::Range;
use toml::Spanned;

const FORMAT: &str = "write each item as an `[[item]]` table with a name, symbol, need and reach, \
                      and optionally a stock and `natural = true`";

type ShapeNamed<'a> = &'a dyn Fn(&str) -> Result<Shape, Error>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    item: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: Spanned<String>,
    symbol: Spanned<String>,
    need: Spanned<String>,
    reach: Spanned<Reach>,
    stock: Option<usize>,
    #[serde(default)]
    natural: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a reach is a shape's name or a drawing, in quotes")]
enum Reach {
    Text(String),
    Rows(Vec<String>),
}

/// The items of a rules file: at least one, and none that clash.
pub(super) fn parse(text: &str, shape_named: ShapeNamed<'_>) -> Result<Vec<Item>, Error> {
    let line = |span: Range<usize>| {
        Place::Line(1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count())
    };
    let file: File = toml::from_str(text).map_err(|error| {
        let fault = error.message().trim().replace('\n', ": ");
        let fault = Error::new(fault.replace("expected usize", "expected a whole number"), FORMAT);
        fault.at(error.span().map_or(Place::Line(1), line))
    })?;
    let mut items = Vec::new();
    for Entry { name, symbol, need, reach, stock, natural } in file.item {
        let at = |span: Range<usize>| move |error: Error| error.at(line(span));
        let title = checked_word("name", name.get_ref()).map_err(at(name.span()))?;
        let letter = checked_symbol(symbol.get_ref()).map_err(at(symbol.span()))?;
        let shape = shape(&title, reach.get_ref(), shape_named).map_err(at(reach.span()))?;
        let item = Item::new(&title, letter, need.get_ref(), shape);
        let item = item.map_err(at(need.span()))?.with_stock(stock).with_natural(natural);
        let repeats_name = items.iter().any(|other: &Item| other.name() == title);
        admit(&items, &item).map_err(at(if repeats_name { name.span() } else { symbol.span() }))?;
        items.push(item);
    }
    if items.is_empty() {
        return Err(Error::new("the rules hold no item", FORMAT));
    }
    Ok(items)
}

fn shape(name: &str, reach: &Reach, shape_named: ShapeNamed<'_>) -> Result<Shape, Error> {
    let is_drawing = |text: &str| text.trim().bytes().all(|byte| b"*#1.0 ".contains(&byte));
    let lines: Vec<&str> = match reach {
        Reach::Text(text) if !text.trim().contains('\n') && !is_drawing(text) => {
            return shape_named(text.trim());
        }
        Reach::Text(text) => text.trim().lines().collect(),
        Reach::Rows(rows) => rows.iter().map(String::as_str).collect(),
    };
    let rows: Vec<String> = lines.iter().map(|line| line.split_whitespace().collect()).collect();
    let cols = rows.first().map_or(0, String::len);
    if let Some(odd) = rows.iter().position(|row| row.len() != cols) {
        let fault = format!("row {} of the drawn reach is not as long as row 1", odd + 1);
        return Err(Error::new(fault, "fill each row to the same width with `.`"));
    }
    let picture = Grid::from_values(rows.len(), cols, rows.concat().into_bytes());
    Shape::drawn(name, &picture.expect("the rows are equally long"))
}
