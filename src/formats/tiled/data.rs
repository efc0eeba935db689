//! The tile ids of a layer, in each encoding that Tiled offers by default.

use super::damaged;
use crate::Error;
use crate::formats::xml::{self, Element};
use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use std::io::Read;

/// The global tile id of each of a layer's `cells`, row by row.
pub(super) fn ids(layer: &Element, cells: usize) -> Result<Vec<u32>, Error> {
    let data = layer.get("data").unwrap_or(layer);
    let bytes = || base64::engine::general_purpose::STANDARD.decode(&*data.text).ok();
    let ids = match (data.attribute("encoding"), data.attribute("compression")) {
        (Some("csv"), None) => {
            data.text.split(',').take(cells + 1).map(|id| id.trim().parse().ok()).collect()
        }
        (Some("base64"), None) => bytes().and_then(|bytes| unpack(&bytes[..], cells)),
        (Some("base64"), Some("zlib")) => {
            bytes().and_then(|bytes| unpack(ZlibDecoder::new(&bytes[..]), cells))
        }
        (Some("base64"), Some("gzip")) => {
            bytes().and_then(|bytes| unpack(GzDecoder::new(&bytes[..]), cells))
        }
        (encoding, compression) => {
            let format = xml::shortened(compression.or(encoding).unwrap_or("XML"));
            return Err(Error::new(
                format!("the layers are stored as `{format}`, which is not read"),
                "in Tiled's Map Properties, set Tile Layer Format to CSV, and save it again",
            ));
        }
    };
    let wrong = || damaged(data, &format!("a layer does not hold its {cells} tiles"));
    ids.filter(|ids: &Vec<u32>| ids.len() == cells).ok_or_else(wrong)
}

/// Stops one id after the last cell, so that a small file cannot unpack to a huge one.
fn unpack(source: impl Read, cells: usize) -> Option<Vec<u32>> {
    let mut bytes = Vec::new();
    source.take(4 * (cells as u64 + 1)).read_to_end(&mut bytes).ok()?;
    Some(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect())
}
