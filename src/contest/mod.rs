//! Three contest problems in their judges' formats: a solution, a checker, an input validator and
//! a generator for each.
//!
//! ```
//! use gridwright::Options;
//! use gridwright::contest::{Problem, Verdict};
//!
//! let (input, options) = (b"3 3\n...\n.#.\n...\n", Options::default());
//! let mut output = Vec::new();
//! Problem::Mite.solve(std::io::Cursor::new(input), &options)?.write_to(&mut output)?;
//! assert_eq!(Problem::Mite.check(input, &output, None, &options).verdict, Verdict::Accepted);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod generate;
mod input;
mod output;
mod pages;
mod solve;
mod strict;
mod validate;

pub use check::{Judgement, Verdict};
pub use solve::Solution;
pub use validate::{LineEnds, Strictness, ValidInput};

use crate::{Error, paint};
use std::str::FromStr;

/// A contest problem. It parses from its name in lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    /// The most sugar cane on sand among rocks (Codeforces Gym 102623 M).
    Mite,
    /// No three equal tokens in a row, by changing at most a third (Codeforces 1450C1 and C2).
    Errich,
    /// Whether brushes can paint a picture (Codeforces Gym 103965 E), under these rules.
    Ocherk(paint::Rules),
}

impl FromStr for Problem {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "mite" => Ok(Self::Mite),
            "errich" => Ok(Self::Errich),
            "ocherk" => Ok(Self::Ocherk(paint::Rules::default())),
            _ => {
                let fault = format!("`{}` is not a contest problem", name.escape_debug());
                Err(Error::new(fault, "use mite, errich or ocherk"))
            }
        }
    }
}
