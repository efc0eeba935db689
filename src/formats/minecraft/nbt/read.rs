//! Views of the tags in a file's bytes. Nothing here takes memory that depends on the file.

use super::*;

/// Deeper nesting could overflow the stack. Boxes of items in a chest reach about 20.
const MAX_DEPTH: usize = 64;

/// A value whose bytes have been checked to be complete.
#[derive(Clone, Copy)]
pub(in crate::formats::minecraft) struct Tag<'a> {
    kind: u8,
    payload: Cursor<'a>,
}

/// Named tags. Each look-up scans them from the start.
#[derive(Clone, Copy)]
pub(in crate::formats::minecraft) struct Compound<'a>(Cursor<'a>);

/// A list, or an array of numbers.
#[derive(Clone, Copy)]
pub(in crate::formats::minecraft) struct List<'a> {
    kind: u8,
    pub len: usize,
    elements: Cursor<'a>,
}

#[derive(Clone, Copy)]
struct Cursor<'a> {
    edition: Edition,
    rest: &'a [u8],
}

/// The size of a number of this kind.
fn width(kind: u8) -> Option<usize> {
    match kind {
        BYTE => Some(1),
        SHORT => Some(2),
        INT | FLOAT => Some(4),
        LONG | DOUBLE => Some(8),
        _ => None,
    }
}

impl<'a> Cursor<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8], Error> {
        self.rest.split_off(..length).ok_or_else(|| damaged("it is cut short"))
    }

    fn unsigned(&mut self, length: usize) -> Result<u64, Error> {
        let (bytes, push) = (self.take(length)?.iter(), |sum, &byte| sum << 8 | u64::from(byte));
        Ok(match self.edition {
            Edition::Java => bytes.fold(0, push),
            Edition::Bedrock => bytes.rfold(0, push),
        })
    }

    fn string(&mut self) -> Result<&'a [u8], Error> {
        let length = self.unsigned(2)?;
        self.take(length as usize)
    }

    /// Reads the header of a list or array.
    fn list(&mut self, kind: u8) -> Result<List<'a>, Error> {
        let kind = match kind {
            LIST => self.take(1)?[0],
            BYTE_ARRAY => BYTE,
            INT_ARRAY => INT,
            LONG_ARRAY => LONG,
            _ => return Err(damaged("a tag is of no known type")),
        };
        Ok(List { kind, len: self.unsigned(4)? as usize, elements: *self })
    }

    fn member(&mut self, depth: usize) -> Result<Option<(&'a [u8], Tag<'a>)>, Error> {
        match self.take(1)?[0] {
            END => Ok(None),
            kind => Ok(Some((self.string()?, self.tag(kind, depth)?))),
        }
    }

    fn tag(&mut self, kind: u8, depth: usize) -> Result<Tag<'a>, Error> {
        if depth > MAX_DEPTH {
            return Err(damaged(format_args!("its tags nest over {MAX_DEPTH} deep")));
        }
        let start = self.rest;
        if let Some(width) = width(kind) {
            self.take(width)?;
        } else if kind == STRING {
            self.string()?;
        } else if kind == COMPOUND {
            while self.member(depth + 1)?.is_some() {}
        } else {
            let List { kind, len, .. } = self.list(kind)?;
            match width(kind) {
                Some(width) => self.take(len.saturating_mul(width)).map(drop)?,
                None => (0..len).try_for_each(|_| self.tag(kind, depth + 1).map(drop))?,
            }
        }
        let rest = &start[..start.len() - self.rest.len()];
        Ok(Tag { kind, payload: Self { rest, ..*self } })
    }
}

impl<'a> Compound<'a> {
    /// The root of a file, all of which is checked.
    pub fn root(bytes: &'a [u8]) -> Result<Self, Error> {
        // In Bedrock the root's name is empty, and its first member's name has a little-endian length.
        let is_bedrock = matches!(bytes, [_, 0, 0, _, 1..=u8::MAX, 0, ..]);
        let edition = if is_bedrock { Edition::Bedrock } else { Edition::Java };
        let mut cursor = Cursor { edition, rest: bytes };
        if cursor.take(1)? != [COMPOUND] {
            return Err(damaged("it holds no NBT"));
        }
        cursor.string()?;
        Ok(Self(cursor.tag(COMPOUND, 0)?.payload))
    }

    pub fn edition(self) -> Edition {
        self.0.edition
    }

    pub fn members(mut self) -> impl Iterator<Item = (&'a [u8], Tag<'a>)> {
        std::iter::from_fn(move || self.0.member(0).ok()?)
    }

    pub fn has(self, name: &str) -> bool {
        self.members().any(|(other, _)| other == name.as_bytes())
    }

    pub fn optional<T: FromTag<'a>>(self, name: &str) -> Result<Option<T>, Error> {
        let member = self.members().find(|&(other, _)| other == name.as_bytes());
        member.map(|(_, tag)| tag.read(name)).transpose()
    }

    pub fn get<T: FromTag<'a>>(self, name: &str) -> Result<T, Error> {
        self.optional(name)?.ok_or_else(|| damaged(format_args!("`{name}` is missing")))
    }

    /// The compounds in a list, which may be absent.
    pub fn each(self, name: &str) -> Result<impl Iterator<Item = Result<Self, Error>>, Error> {
        Ok(self.optional::<List>(name)?.into_iter().flat_map(move |list| list.each(name)))
    }

    /// Three whole numbers with these names.
    pub fn three(self, names: [&str; 3]) -> Result<[i32; 3], Error> {
        let [x, y, z] = names.map(|name| self.get(name));
        Ok([x?, y?, z?])
    }

    /// A copy of all members but these.
    pub fn without(self, names: &[&str]) -> Tags {
        let mut tags = Tags::new(self.edition());
        for (name, tag) in self.members() {
            if names.iter().all(|other| other.as_bytes() != name) {
                tags.push(tag.kind, name, tag.payload.rest);
            }
        }
        tags
    }
}

impl<'a> List<'a> {
    /// The elements. `name` is the list's, for errors.
    pub fn each<T: FromTag<'a>>(mut self, name: &str) -> impl Iterator<Item = Result<T, Error>> {
        (0..self.len).map(move |_| self.elements.tag(self.kind, 0)?.read(name))
    }

    /// The elements as they are stored, if they are numbers of this many bytes.
    pub fn packed(self, each: usize) -> Result<&'a [u8], Error> {
        let packed = (width(self.kind) == Some(each)).then_some(self.elements.rest);
        packed.ok_or_else(|| damaged("its blocks are of the wrong type"))
    }
}

impl<'a> Tag<'a> {
    /// The value. `name` is the tag's, for errors.
    pub fn read<T: FromTag<'a>>(self, name: &str) -> Result<T, Error> {
        T::from_tag(self).ok_or_else(|| damaged(format_args!("`{name}` is of the wrong type")))
    }
}

/// What a tag can be read as.
pub(in crate::formats::minecraft) trait FromTag<'a>: Sized {
    fn from_tag(tag: Tag<'a>) -> Option<Self>;
}

impl<'a> FromTag<'a> for Tag<'a> {
    fn from_tag(tag: Tag<'a>) -> Option<Self> {
        Some(tag)
    }
}

/// Bytes and shorts are read as unsigned, which is how sizes use them.
impl FromTag<'_> for i32 {
    fn from_tag(mut tag: Tag) -> Option<Self> {
        let width = width(tag.kind).filter(|_| matches!(tag.kind, BYTE | SHORT | INT))?;
        Some(tag.payload.unsigned(width).ok()? as i32)
    }
}

impl FromTag<'_> for f64 {
    fn from_tag(mut tag: Tag) -> Option<Self> {
        tag.payload.unsigned(8).ok().filter(|_| tag.kind == DOUBLE).map(f64::from_bits)
    }
}

/// Only names are read, and those are ASCII.
impl<'a> FromTag<'a> for &'a str {
    fn from_tag(mut tag: Tag<'a>) -> Option<Self> {
        str::from_utf8(tag.payload.string().ok().filter(|_| tag.kind == STRING)?).ok()
    }
}

impl<'a> FromTag<'a> for Compound<'a> {
    fn from_tag(tag: Tag<'a>) -> Option<Self> {
        (tag.kind == COMPOUND).then_some(Self(tag.payload))
    }
}

impl<'a> FromTag<'a> for List<'a> {
    fn from_tag(mut tag: Tag<'a>) -> Option<Self> {
        tag.payload.list(tag.kind).ok()
    }
}

impl<'a, T: FromTag<'a>> FromTag<'a> for [T; 3] {
    fn from_tag(tag: Tag<'a>) -> Option<Self> {
        let mut values = List::from_tag(tag).filter(|list| list.len == 3)?.each("");
        let mut next = || values.next()?.ok();
        Some([next()?, next()?, next()?])
    }
}
