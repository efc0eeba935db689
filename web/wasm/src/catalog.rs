//! What the page offers and how it looks, all as the library has it.

use crate::task::Settings;
use gridwright::farm::Item;
use gridwright::formats::palette::{self, Color};
use gridwright::{Error, Shape, limits, paint};
use serde::Serialize;
use tsify::Tsify;

/// A color, and that of text on it.
#[derive(Serialize, Tsify)]
pub struct Tone {
    fill: String,
    text: String,
}

impl From<Color> for Tone {
    fn from(color: Color) -> Self {
        Self { fill: color.to_string(), text: color.text().to_string() }
    }
}

#[derive(Serialize, Tsify)]
pub struct Palette {
    paper: Tone,
    text: Tone,
    blocked: Tone,
    crop: Tone,
    soil: Tone,
    pond: Tone,
    neutral: Tone,
    ink: Tone,
    fault: Tone,
    /// For brushes in turn, until they repeat.
    kinds: Vec<Tone>,
}

/// A kind of item, or a brush. A brush has no symbol and meets no need.
#[derive(Serialize, Tsify)]
pub struct Kind {
    name: String,
    symbol: Option<u8>,
    need: Option<String>,
    game: Option<String>,
    /// Rows down and columns right of its center.
    reach: Vec<(isize, isize)>,
    tone: Tone,
}

impl Kind {
    fn items(items: &[Item]) -> Vec<Self> {
        let kind = |(item, color): (&Item, Color)| Self {
            name: item.name().into(),
            symbol: Some(item.symbol()),
            need: Some(item.need().into()),
            game: item.game().map(Into::into),
            reach: item.reach().offsets().iter().copied().filter(|&at| at != (0, 0)).collect(),
            tone: color.into(),
        };
        items.iter().zip(palette::items(items)).map(kind).collect()
    }

    fn brush((index, shape): (usize, &Shape)) -> Self {
        let (reach, tone) = (shape.offsets().to_vec(), palette::kind(index).into());
        Self { name: shape.name().into(), symbol: None, need: None, game: None, reach, tone }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Catalog {
    items: Vec<Kind>,
    /// A name that ends in `:N` takes a width.
    shapes: Vec<&'static str>,
    palette: Palette,
    locked_bit: u8,
    marked_bit: u8,
    unreachable_symbol: u8,
    most_cells: usize,
    most_file_bytes: usize,
    widest_shape: usize,
}

pub fn catalog() -> Catalog {
    let repeats = (1..).find(|&index| palette::kind(index) == palette::kind(0)).unwrap_or(1);
    Catalog {
        items: Kind::items(Item::built_in()),
        shapes: Shape::NAMES.to_vec(),
        palette: Palette {
            paper: palette::PAPER.into(),
            text: palette::TEXT.into(),
            blocked: palette::BLOCKED.into(),
            crop: palette::CROP.into(),
            soil: palette::SOIL.into(),
            pond: palette::POND.into(),
            neutral: palette::NEUTRAL.into(),
            ink: palette::INK.into(),
            fault: palette::FAULT.into(),
            kinds: (0..repeats).map(|index| palette::kind(index).into()).collect(),
        },
        locked_bit: crate::task::LOCKED,
        marked_bit: crate::outcome::MARKED,
        unreachable_symbol: paint::Answer::UNREACHABLE,
        most_cells: limits::CELLS_TO_OPTIMIZE,
        most_file_bytes: limits::FILE_BYTES,
        widest_shape: Shape::MAX_WIDTH,
    }
}

pub fn token_tones(symbols: &str) -> Vec<Tone> {
    palette::tokens(symbols.as_bytes()).into_iter().map(Tone::from).collect()
}

pub fn kinds(settings: &Settings) -> Result<Vec<Kind>, Error> {
    Ok(match settings {
        Settings::Farm(farm) => Kind::items(farm.rules()?.items()),
        Settings::Unmatch(_) => Vec::new(),
        Settings::Paint(paint) => {
            paint.rules()?.brushes.iter().enumerate().map(Kind::brush).collect()
        }
    })
}
