//! Compressed NBT, the container of both formats, read within limits on its size and depth.

use crate::{Error, limits};
use fastnbt::Value;
use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Read};

pub(in crate::formats) const GZIP: &[u8] = b"\x1f\x8b";
/// Deeper nesting could overflow the parser's stack. Boxes of items in a chest reach about 20.
const MAX_DEPTH: usize = 64;

const END: u8 = 0;
const STRING: u8 = 8;
const LIST: u8 = 9;
const COMPOUND: u8 = 10;

pub(super) fn damaged(detail: impl Display) -> Error {
    let fault = format!("this is no sound `.schem` or `.litematic` file ({detail})");
    Error::new(fault, "save it again with WorldEdit or Litematica")
}

/// Named tags. Each is taken out as it is read, so that large arrays are not copied.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[serde(transparent)]
pub(super) struct Compound(pub(super) HashMap<String, Value>);

/// Unpacks and parses a file.
pub(super) fn read(bytes: &[u8]) -> Result<Compound, Error> {
    let unpacked;
    let bytes = if bytes.starts_with(GZIP) {
        unpacked = unpack(bytes)?;
        &unpacked
    } else {
        bytes
    };
    let mut walk = Walk { rest: bytes, tags: 0 };
    if walk.take(1)? != [COMPOUND] {
        return Err(damaged("it holds no NBT"));
    }
    walk.payload(STRING, 0)?;
    walk.payload(COMPOUND, 0)?;
    fastnbt::from_bytes(bytes).map(Compound).map_err(|_| damaged("a tag is malformed"))
}

/// Measures first, so that a file which unpacks to too much takes no memory.
fn unpack(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let stream =
        || flate2::bufread::MultiGzDecoder::new(bytes).take(limits::UNPACKED_BYTES as u64 + 1);
    let length = io::copy(&mut stream(), &mut io::sink()).map_err(damaged)? as usize;
    if length > limits::UNPACKED_BYTES {
        return Err(limits::unpacked());
    }
    let mut unpacked = vec![0; length];
    stream().read_exact(&mut unpacked).map_err(damaged)?;
    Ok(unpacked)
}

/// A pass that allocates nothing. The parser trusts claimed lengths and recurses, so this goes first.
struct Walk<'a> {
    rest: &'a [u8],
    tags: usize,
}

impl<'a> Walk<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8], Error> {
        self.rest.split_off(..length).ok_or_else(|| damaged("it is cut short"))
    }

    fn length(&mut self, bytes: usize) -> Result<usize, Error> {
        Ok(self.take(bytes)?.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
    }

    fn payload(&mut self, tag: u8, depth: usize) -> Result<(), Error> {
        self.tags += 1;
        if self.tags > limits::NBT_TAGS {
            let fault = format!("its chests and entities are over {} NBT tags", limits::NBT_TAGS);
            return Err(Error::new(fault, "select only the ground that you want to farm"));
        }
        if depth > MAX_DEPTH {
            return Err(damaged(format_args!("its tags nest over {MAX_DEPTH} deep")));
        }
        let (count, each) = match tag {
            1 => (1, 1),
            2 => (1, 2),
            3 | 5 => (1, 4),
            4 | 6 => (1, 8),
            7 => (self.length(4)?, 1),
            STRING => (self.length(2)?, 1),
            11 => (self.length(4)?, 4),
            12 => (self.length(4)?, 8),
            LIST => {
                let element = self.take(1)?[0];
                return (0..self.length(4)?).try_for_each(|_| self.payload(element, depth + 1));
            }
            COMPOUND => loop {
                let member = self.take(1)?[0];
                if member == END {
                    return Ok(());
                }
                let name = self.length(2)?;
                self.take(name)?;
                self.payload(member, depth + 1)?;
            },
            _ => return Err(damaged("a tag is of no known type")),
        };
        self.take(count.saturating_mul(each)).map(drop)
    }
}

/// What a tag can be read as.
pub(super) trait Tag: Sized {
    fn from(value: Value) -> Option<Self>;
}

impl Compound {
    pub(super) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub(super) fn optional<T: Tag>(&mut self, name: &str) -> Result<Option<T>, Error> {
        let wrong = || damaged(format_args!("`{name}` is of the wrong type"));
        self.0.remove(name).map(|value| T::from(value).ok_or_else(wrong)).transpose()
    }

    pub(super) fn take<T: Tag>(&mut self, name: &str) -> Result<T, Error> {
        self.optional(name)?.ok_or_else(|| damaged(format_args!("`{name}` is missing")))
    }

    pub(super) fn or_default<T: Tag + Default>(&mut self, name: &str) -> Result<T, Error> {
        self.optional(name).map(Option::unwrap_or_default)
    }

    /// Takes the tags `{prefix}X`, `{prefix}Y` and `{prefix}Z`, or with no prefix `x`, `y` and `z`.
    pub(super) fn take_xyz(&mut self, prefix: &str) -> Result<[i32; 3], Error> {
        let axes = if prefix.is_empty() { ["x", "y", "z"] } else { ["X", "Y", "Z"] };
        let [x, y, z] = axes.map(|axis| self.take(&format!("{prefix}{axis}")));
        Ok([x?, y?, z?])
    }

    /// The members, each read as a `T`, in the order of their names.
    pub(super) fn members<T: Tag>(self, what: &str) -> Result<Vec<(String, T)>, Error> {
        let read = |(name, value)| Some((name, T::from(value)?));
        let members: Option<Vec<_>> = self.0.into_iter().map(read).collect();
        let mut members = members.ok_or_else(|| damaged(format_args!("{what} is malformed")))?;
        members.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Ok(members)
    }

    pub(super) fn with(mut self, name: &str, value: Value) -> Self {
        self.0.insert(name.to_owned(), value);
        self
    }
}

macro_rules! tags {
    ($($type:ty: $($pattern:pat => $result:expr),+;)+) => {$(
        impl Tag for $type {
            fn from(value: Value) -> Option<Self> {
                match value {
                    $($pattern => $result,)+
                    _ => None,
                }
            }
        }
    )+};
}

tags! {
    // Sizes are unsigned shorts, and no other short is read.
    i32: Value::Byte(n) => Some(n.into()), Value::Short(n) => Some((n as u16).into()),
        Value::Int(n) => Some(n);
    f64: Value::Double(n) => Some(n);
    String: Value::String(text) => Some(text);
    Compound: Value::Compound(members) => Some(Compound(members));
    fastnbt::ByteArray: Value::ByteArray(array) => Some(array);
    fastnbt::LongArray: Value::LongArray(array) => Some(array);
    [i32; 3]: Value::IntArray(array) => array[..].try_into().ok(), Value::List(list) => three(list);
    [f64; 3]: Value::List(list) => three(list);
    Vec<Compound>: Value::List(list) => list.into_iter().map(Tag::from).collect();
}

fn three<T: Tag>(list: Vec<Value>) -> Option<[T; 3]> {
    list.into_iter().map(T::from).collect::<Option<Vec<T>>>()?.try_into().ok()
}

/// Writes `root` under `name`, compressed.
pub(super) fn write(
    out: &mut dyn io::Write,
    name: &str,
    root: &impl serde::Serialize,
) -> io::Result<()> {
    let options = fastnbt::SerOpts::new().root_name(name);
    let bytes = fastnbt::to_bytes_with_opts(root, options).map_err(io::Error::other)?;
    let mut stream = flate2::write::GzEncoder::new(out, flate2::Compression::fast());
    io::Write::write_all(&mut stream, &bytes)?;
    stream.finish().map(drop)
}
