//! Names the files that people may hope to use but that are not read, and what to do instead.

use crate::Error;

const PNG: &str = "save it as PNG";
const CSV: &str = "save the sheet as CSV";
const NPY: &str = "save one array with `numpy.save`, or as CSV";
const TEXT: &str = "save the grid as plain text";
const UNPACK: &str = "unpack it first";
const GROUND: &str = "save the ground with a structure block, WorldEdit or Litematica";

/// How a kind of file starts, what it is, and the remedy. A `?` stands for any byte.
const BY_START: [(&[u8], &str, &str); 25] = [
    (b"\xff\xd8\xff", "a JPEG picture", PNG),
    (b"GIF8?a", "a GIF picture", PNG),
    (b"BM????\0\0\0\0", "a BMP picture", PNG),
    (b"RIFF????WEBP", "a WebP picture", PNG),
    (b"II*\0", "a TIFF picture", PNG),
    (b"MM\0*", "a TIFF picture", PNG),
    (b"????ftyp", "a HEIC or AVIF picture, or a video", PNG),
    (b"8BPS\0", "a Photoshop picture", PNG),
    (b"????\xe0\xa5", "an Aseprite picture", PNG),
    (b"<svg", "an SVG drawing", PNG),
    (b"\0\x06\0\x02", "a GDSII layout", PNG),
    (b"tBIN10", "a `.tbin` map", "open it in Tiled with the tBIN plugin on, and save it as `.tmx`"),
    (b"XNB", "a game's packed `.xnb` file", "unpack it with StardewXnbHack, which gives a `.tmx`"),
    (b"%PDF", "a PDF document", TEXT),
    (b"<!DOCTYPE html", "a web page", TEXT),
    (b"<html", "a web page", TEXT),
    (b"PK\x03\x04", "a workbook or ZIP archive", CSV),
    (b"\xd0\xcf\x11\xe0", "an old Excel workbook", CSV),
    (b"\x89HDF", "an HDF5 file", NPY),
    (b"MATLAB ?.? MAT", "a MATLAB file", NPY),
    (b"\x80?\x95", "a Python pickle", NPY),
    (b"7z\xbc\xaf", "a 7-Zip archive", UNPACK),
    (b"Rar!\x1a", "a RAR archive", UNPACK),
    (b"\xfd7zXZ", "an XZ archive", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive", UNPACK),
];

/// Kinds that only their extensions tell apart.
const BY_NAME: [(&str, &str, &str); 9] = [
    ("npz", "an archive of NumPy arrays", NPY),
    ("mca mcr mcworld mctemplate ldb", "a Minecraft world, or a part of one", GROUND),
    ("mcpack mcaddon", "a Minecraft pack", "unpack it, and take a `.mcstructure` from it"),
    ("snbt", "NBT as text", GROUND),
    ("docx odt", "a word processor's document", TEXT),
    ("pbm pgm ppm", "a Netpbm picture", PNG),
    ("svg", "an SVG drawing", PNG),
    ("tsx", "a Tiled tileset", "give the `.tmx` map that uses it"),
    ("tmj", "a Tiled map in JSON", "save it as `.tmx`"),
];

fn named(kind: &str, remedy: &str) -> Error {
    Error::new(format!("this is {kind}, which cannot be read"), remedy)
}

/// What a file is that could not be read. It is asked only then, as `GIF89a` is a sound row too.
pub(super) fn kind(bytes: &[u8], extension: &str) -> Option<Error> {
    let starts = |start: &[u8]| {
        let is_same =
            |(wanted, byte): (&u8, &u8)| *wanted == b'?' || wanted.eq_ignore_ascii_case(byte);
        bytes.len() >= start.len() && start.iter().zip(bytes).all(is_same)
    };
    let by_name = BY_NAME.iter().find(|(names, ..)| names.split(' ').any(|name| name == extension));
    let by_start = || BY_START.iter().find(|(start, ..)| starts(start));
    let by_start = || by_start().map(|(_, kind, remedy)| named(kind, remedy));
    by_name.map(|(_, kind, remedy)| named(kind, remedy)).or_else(by_start)
}

/// Refuses text of which a part might pass for a grid.
pub(super) fn refuse_markup(text: &str) -> Result<(), Error> {
    let inside = text.trim_start().strip_prefix('{').unwrap_or_default().trim_start();
    let after_key = inside.strip_prefix('"').and_then(|key| key.split_once('"'));
    if inside.starts_with("\\rtf") {
        Err(named("rich text", TEXT))
    } else if text.starts_with("<?xml") {
        Err(if text.contains("<svg") {
            named("an SVG drawing", PNG)
        } else {
            named("unknown XML", TEXT)
        })
    } else if after_key.is_some_and(|(_, after)| after.trim_start().starts_with(':')) {
        Err(named("JSON with keys", "keep only the array of rows"))
    } else {
        Ok(())
    }
}
