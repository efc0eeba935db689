//! The least feature sizes that a picture is to meet.

use super::clean::decode;
use crate::paint::TONES;
use crate::{Error, Place};

/// The sizes in lines such as `ink 6`, as they are printed. A tone that is left out has size 1.
pub(crate) fn read_sizes(bytes: &[u8]) -> Result<[usize; 2], Error> {
    let (text, mut sizes) = (decode(bytes), [None; 2]);
    let remedy = "write the sizes to meet as `ink 6` and `blank 6`, a line each";
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let is_gap = |c: char| c.is_whitespace() || ",;:=\"".contains(c);
        let words: Vec<&str> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
        let tone = |word: &str| TONES.iter().position(|tone| tone.eq_ignore_ascii_case(word));
        match words[..] {
            [] => {}
            [word, size] if tone(word).is_some() && size.parse::<usize>().is_ok() => {
                sizes[tone(word).unwrap_or(0)] = size.parse().ok();
            }
            _ => return Err(Error::new("this is no size", remedy).at(Place::Line(number))),
        }
    }
    match sizes {
        [None, None] => Err(Error::new("there is no size in it", remedy)),
        _ => Ok(sizes.map(|size| size.unwrap_or(1))),
    }
}
