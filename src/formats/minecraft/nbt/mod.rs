//! NBT, the container of all four formats: Java's is big-endian and gzipped, Bedrock's is neither.
//!
//! Tags are read in place, and what a farm leaves alone is copied to the output byte for byte.
//! That is why no NBT crate does this: they take many times a storage hall's size in memory,
//! trust claimed lengths, and refuse the strings in which Bedrock keeps binary data.

mod read;
mod write;

pub(super) use read::{Compound, List, Tag};
pub(super) use write::{Array, Tags};

use crate::{Error, limits};
use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Read};

pub(super) const GZIP: &[u8] = b"\x1f\x8b";

const END: u8 = 0;
const BYTE: u8 = 1;
const SHORT: u8 = 2;
const INT: u8 = 3;
const LONG: u8 = 4;
const FLOAT: u8 = 5;
const DOUBLE: u8 = 6;
const BYTE_ARRAY: u8 = 7;
const STRING: u8 = 8;
const LIST: u8 = 9;
const COMPOUND: u8 = 10;
const INT_ARRAY: u8 = 11;
const LONG_ARRAY: u8 = 12;

/// The two games differ in their byte order, and in the names of their blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Edition {
    Java,
    Bedrock,
}

pub(super) fn damaged(detail: impl Display) -> Error {
    let fault = format!("this is not a valid schematic or structure file ({detail})");
    Error::new(fault, "save it again with WorldEdit, Litematica or a structure block")
}

/// Whether `bytes` start like NBT that is not compressed. No text does.
pub(super) fn is_bare(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x0a\0\0") || bytes.starts_with(b"\x0a\0\x09Schematic")
}

/// Unpacks twice: first only to count the bytes, so that a file over the limit takes no memory.
pub(super) fn unpack(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    if !bytes.starts_with(GZIP) {
        return Ok(bytes.into());
    }
    let stream =
        || flate2::bufread::MultiGzDecoder::new(bytes).take(limits::UNPACKED_BYTES as u64 + 1);
    let length = io::copy(&mut stream(), &mut io::sink()).map_err(damaged)? as usize;
    if length > limits::UNPACKED_BYTES {
        return Err(limits::unpacked());
    }
    let mut unpacked = vec![0; length];
    stream().read_exact(&mut unpacked).map_err(damaged)?;
    if unpacked.first() != Some(&COMPOUND) {
        return Err(Error::new("this is a gzip archive that holds no NBT", "unpack it first"));
    }
    Ok(unpacked.into())
}
