//! MovingAI `.map` files: `type`, `height`, `width` and `map` lines, then the rows.

use super::clean::{self, Body, quote};
use super::{Input, Reader};
use crate::Error;
use crate::formats::{Alphabet, Scanner};

pub(super) fn is_map(text: &str) -> bool {
    let words: Vec<_> = clean::words(text).take(3).collect();
    let is = |at: usize, key| words.get(at).is_some_and(|word| word.eq_ignore_ascii_case(key));
    is(0, "type") && (is(1, "octile") || is(2, "height") || is(2, "width"))
}

pub(super) fn read(body: Body, reader: &Reader) -> Result<Input, Error> {
    let Some([(obstacle, _), _]) = reader.expected.tones() else {
        return Err(Error::new("a MovingAI map holds no tokens", "give the board as text or CSV"));
    };
    let mut scanner = Scanner::of(body);
    let (mut rows, mut cols) = (None, None);
    let size = loop {
        let key = scanner.word();
        match (key.to_ascii_lowercase().as_str(), rows.zip(cols)) {
            ("type", None) => _ = scanner.word(),
            ("height", None) => rows = Some(scanner.number("the height")?),
            ("width", None) => cols = Some(scanner.number("the width")?),
            ("map", Some(size)) => break size,
            _ => {
                let fault = format!("the map's header breaks off at {}", quote(key));
                let remedy = "start with the lines `type octile`, `height N`, `width N` and `map`";
                return Err(scanner.on_previous_word(Error::new(fault, remedy)));
            }
        }
    };
    let remedy =
        "a map has `.`, `G` and `S` for open ground, and `@`, `O`, `T` and `W` for the rest";
    let alphabet = Alphabet::new(b".", remedy).or(b"GS", b'.').or(b"@OTW", obstacle);
    let alphabet = alphabet.or_own(reader.alphabet.own.clone()).or_lower_case();
    let grid = scanner.grid(size, reader.options.max_cells, &alphabet)?;
    Ok(Input::new(grid, scanner.finish()?))
}
