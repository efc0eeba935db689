//! NumPy's `.npy` files, as described in `numpy.lib.format`.
//!
//! A header like `{'descr': '<f8', 'fortran_order': False, 'shape': (3, 5), }` precedes the values.

use super::clean::quote;
use super::{Input, Reader, table};
use crate::{Cell, Error, Grid, Place, limits};

pub(super) const SIGNATURE: &[u8] = b"\x93NUMPY";

struct Header<'a> {
    /// The byte order, a letter for the kind of value, and its size.
    descr: &'a str,
    is_by_columns: bool,
    shape: Vec<usize>,
    values: &'a [u8],
}

pub(super) fn read(bytes: &[u8], reader: &Reader) -> Result<Input, Error> {
    let damaged = |detail| Error::new(format!("the NumPy file {detail}"), "save it again");
    let header = Header::of(bytes).ok_or_else(|| damaged("has a damaged header"))?;
    let kind = Kind::of(header.descr).ok_or_else(|| {
        let fault = format!("its values are of the type {}", quote(header.descr));
        Error::new(fault, "save truth values, real numbers or strings")
    })?;
    let (rows, cols) = header.size()?;
    let count = limits::cells(rows, cols, reader.options.max_cells)?;
    match count.saturating_mul(kind.size).cmp(&header.values.len()) {
        std::cmp::Ordering::Less => return Err(damaged("goes on after its first array")),
        std::cmp::Ordering::Greater => return Err(damaged("is cut short")),
        std::cmp::Ordering::Equal => {}
    }
    let mut cells = Grid::filled(rows, cols, 0);
    for cell @ Cell { row, col } in cells.cells() {
        let index = if header.is_by_columns { col * rows + row } else { row * cols + col };
        let field = kind.field(&header.values[index * kind.size..][..kind.size], reader);
        cells[cell] = field.map_err(|error| error.at(Place::Cell(cell)))?;
    }
    Ok(table::of_fields(cells, Vec::new(), reader))
}

impl<'a> Header<'a> {
    fn of(bytes: &'a [u8]) -> Option<Self> {
        let (length, rest) = match *bytes.strip_prefix(SIGNATURE)? {
            [1, _, a, b, ref rest @ ..] => ([a, b, 0, 0], rest),
            [2 | 3, _, a, b, c, d, ref rest @ ..] => ([a, b, c, d], rest),
            _ => return None,
        };
        let (text, values) = rest.split_at_checked(u32::from_le_bytes(length) as usize)?;
        let text = str::from_utf8(text).ok()?;
        let after = |key| Some(text.split_once(key)?.1.split_once(':')?.1.trim_start());
        let (sides, _) = after("shape")?.strip_prefix('(')?.split_once(')')?;
        // Python 2 ends a long number with `L`.
        let sides = sides.split([',', ' ', 'L']).filter(|side| !side.is_empty());
        Some(Self {
            descr: after("descr")?.split([',', '}']).next()?.trim_matches(['\'', '"', ' ']),
            is_by_columns: after("fortran_order")?.starts_with("True"),
            shape: sides.take(64).map(|side| side.parse().ok()).collect::<Option<_>>()?,
            values,
        })
    }

    /// The rows and columns. A vector is one row, and further axes of length 1 are dropped.
    fn size(&self) -> Result<(usize, usize), Error> {
        let is_flat = self.shape.len() <= 2;
        let sides = self.shape.iter().copied().filter(|&side| is_flat || side != 1);
        match sides.collect::<Vec<_>>()[..] {
            [] => Ok((1, 1)),
            [cols] => Ok((1, cols)),
            [rows, cols] => Ok((rows, cols)),
            ref more => {
                let fault = format!("the array has {} dimensions", more.len());
                Err(Error::new(fault, "save one slice of it, such as `array[:, :, 0]`"))
            }
        }
    }
}

/// A type of value.
struct Kind {
    letter: u8,
    /// In bytes.
    size: usize,
    is_big_endian: bool,
}

impl Kind {
    fn of(descr: &str) -> Option<Self> {
        let [order, letter, ..] = *descr.as_bytes() else { return None };
        let size = match (letter, descr.get(2..)?.parse::<u16>().ok()?.into()) {
            (b'b' | b'i' | b'u', size @ (1 | 2 | 4 | 8)) | (b'f', size @ (2 | 4 | 8)) => size,
            (b'S', length @ 1..) => length,
            (b'U', length @ 1..) => 4 * length,
            _ => return None,
        };
        Some(Self { letter, size, is_big_endian: order == b'>' })
    }

    fn bits(&self, bytes: &[u8]) -> u64 {
        let push = |sum, &byte| sum << 8 | u64::from(byte);
        if self.is_big_endian { bytes.iter().fold(0, push) } else { bytes.iter().rfold(0, push) }
    }

    fn field(&self, bytes: &[u8], reader: &Reader) -> Result<u8, Error> {
        let value = match (self.letter, self.size) {
            (b'S' | b'U', _) => {
                let codes = bytes.chunks(if self.letter == b'U' { 4 } else { 1 });
                let codes = codes.map(|code| self.bits(code) as u32).take_while(|&code| code != 0);
                let text: String = codes.map(|code| char::from_u32(code).unwrap_or('\0')).collect();
                return reader.field(&text).ok_or_else(|| reader.refuse(&text));
            }
            (b'f', 2) => half(self.bits(bytes) as u16),
            (b'f', 4) => f32::from_bits(self.bits(bytes) as u32).into(),
            (b'f', _) => f64::from_bits(self.bits(bytes)),
            (b'i', size) => {
                ((self.bits(bytes) << (64 - 8 * size)) as i64 >> (64 - 8 * size)) as f64
            }
            _ => self.bits(bytes) as f64,
        };
        reader.of_number(value).ok_or_else(|| reader.refuse(&value.to_string()))
    }
}

/// The value of an IEEE 754 number of 16 bits.
fn half(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023) / 1024.0);
    let size = match exponent {
        0 => fraction * 2_f64.powi(-14),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1.0 + fraction) * 2_f64.powi(exponent - 15),
    };
    if bits >> 15 == 1 { -size } else { size }
}
