//! XML as a tree of the few elements that a reader asks for, within limits on depth and size.

use super::shortened;
use crate::formats::read::clean::place;
use crate::{Error, Place, limits};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use std::borrow::Cow;
use std::fmt::Display;

/// An element. Names are local: phones give the same attribute many prefixes.
#[derive(Debug)]
pub(in crate::formats) struct Element<'a> {
    pub name: &'static str,
    /// The text before its first child, comment or end, without the space around it.
    pub text: Cow<'a, str>,
    pub children: Vec<Self>,
    attributes: Box<[(&'static str, String)]>,
    /// The document up to here, from which the place of a fault is counted.
    before: &'a str,
}

impl Element<'_> {
    /// The element at the end of a path such as `key/Vector2`, by the first child of each name.
    pub fn get(&self, path: &str) -> Option<&Self> {
        path.split('/').try_fold(self, |at, name| at.children.iter().find(|c| c.name == name))
    }

    /// The text at the end of a path, or none if nothing is there.
    pub fn text_of(&self, path: &str) -> &str {
        self.get(path).map_or("", |element| &element.text)
    }

    /// The children of the element at the end of a path.
    pub fn list(&self, path: &str) -> &[Self] {
        self.get(path).map_or(&[], |element| &element.children)
    }

    /// The value of an attribute. Of two with one local name, the later counts.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().rfind(|(key, _)| *key == name).map(|(_, value)| value.as_str())
    }

    /// Where it starts.
    pub fn place(&self) -> Place {
        place(self.before, self.before.len())
    }
}

/// What a reader wants of a document.
pub(in crate::formats) struct Outline {
    /// The elements to keep. Any other is dropped with all that it holds.
    pub elements: &'static [&'static str],
    pub attributes: &'static [&'static str],
    /// What to do about a file that is damaged.
    pub remedy: &'static str,
}

impl Outline {
    /// The outermost element, which must be one of those to keep.
    pub fn parse<'a>(&self, text: &'a str) -> Result<Element<'a>, Error> {
        let mut reader = Reader::from_str(text);
        reader.expand_empty_elements(true);
        // The kept elements that are open are the first `open.len()` of the `depth` open ones.
        let mut open: Vec<Element> = Vec::new();
        let (mut depth, mut kept, mut at_start) = (0, 0, false);
        loop {
            let before = text.get(..reader.buffer_position()).unwrap_or(text);
            let here = || place(before, before.len());
            let refuse = |fault: String| Error::new(fault, self.remedy).at(here());
            let over = |limit: usize, unit: &str| {
                let fault = format!("the XML is over the limit of {limit} {unit}");
                Err(Error::limit(fault, self.remedy).at(here()))
            };
            let damaged = |cause: &dyn Display| {
                refuse(format!("the XML is damaged ({})", shortened(&cause.to_string())))
            };
            let follows_start = std::mem::take(&mut at_start);
            match reader.read_event() {
                Ok(Event::Start(tag)) => {
                    let name = known(self.elements, tag.local_name().as_ref());
                    if let Some(name) = name.filter(|_| open.len() == depth) {
                        let attributes = self.attributes(&tag).map_err(|cause| damaged(&cause))?;
                        let (text, children) = Default::default();
                        open.push(Element { name, text, children, attributes, before });
                        (kept, at_start) = (kept + 1, true);
                    }
                    depth += 1;
                    if depth > limits::XML_DEPTH {
                        return over(limits::XML_DEPTH, "levels of nesting");
                    } else if kept > limits::XML_ELEMENTS {
                        return over(limits::XML_ELEMENTS, "elements");
                    } else if tag
                        .attributes()
                        .with_checks(false)
                        .nth(limits::XML_ATTRIBUTES)
                        .is_some()
                    {
                        return over(limits::XML_ATTRIBUTES, "attributes in a tag");
                    }
                }
                Ok(Event::End(_)) => {
                    if let Some(mut element) = (open.len() == depth).then(|| open.pop()).flatten() {
                        element.children.shrink_to_fit();
                        match open.last_mut() {
                            Some(parent) => parent.children.push(element),
                            None => return Ok(element),
                        }
                    }
                    depth = depth.saturating_sub(1);
                }
                Ok(Event::Text(mut words)) if follows_start => {
                    words.inplace_trim_start();
                    words.inplace_trim_end();
                    let element = open.last_mut().expect("one has just started");
                    element.text = words.unescape().map_err(|cause| damaged(&cause))?;
                }
                Ok(Event::DocType(kind)) if kind.contains(&b'[') => {
                    return Err(refuse("the XML defines entities, which are not read".to_owned()));
                }
                Ok(Event::Eof) | Err(quick_xml::Error::UnexpectedEof(_)) => {
                    return Err(self.cut_off());
                }
                Err(_) if !text[before.len()..].contains('>') => return Err(self.cut_off()),
                Err(cause) => return Err(damaged(&cause)),
                Ok(_) => {}
            }
        }
    }

    fn cut_off(&self) -> Error {
        Error::new("the file is cut off before its end", self.remedy)
    }

    fn attributes(&self, tag: &BytesStart) -> quick_xml::Result<Box<[(&'static str, String)]>> {
        let mut kept = Vec::new();
        for attribute in tag.attributes().take(limits::XML_ATTRIBUTES) {
            let attribute = attribute?;
            if let Some(name) = known(self.attributes, attribute.key.local_name().as_ref()) {
                kept.push((name, attribute.unescape_value()?.into_owned()));
            }
        }
        Ok(kept.into())
    }
}

fn known(names: &[&'static str], name: &[u8]) -> Option<&'static str> {
    names.iter().copied().find(|known| known.as_bytes() == name)
}
