//! Files as people have them, and answers as they want them. Everything works on bytes in memory.
//!
//! ```
//! use gridwright::formats::{self, Expected, ReadOptions};
//!
//! let pasted = b"My plot\r\n. . .\r\n. # .\r\n";
//! let input = formats::read(pasted, None, &Expected::plot(b"O"), &ReadOptions::default())?;
//! assert_eq!(input.grid.to_string(), "...\n.#.\n");
//! # Ok::<(), gridwright::Error>(())
//! ```

pub mod limits;
mod read;

pub use read::{Expected, Input, ReadOptions, read};
pub(crate) use read::{alphabet::Alphabet, clean::decode, scanner::Scanner};
