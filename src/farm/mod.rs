//! Where water, sprinklers and scarecrows go to grow the most on a plot.
//!
//! A plot is a [`Grid`](crate::Grid) of these symbols:
//!
//! | symbol | meaning |
//! |---|---|
//! | `.` or `X` | soil: it may hold a crop or an item |
//! | `#` | blocked |
//! | `+` | soil that may hold no item |
//! | `_` | may hold an item, but no crop |
//! | `~` | natural water |
//! | an [`Item`]'s symbol | built already, and stays |
//!
//! ```
//! use gridwright::farm::{Problem, Rules};
//! use gridwright::{Grid, Options};
//!
//! let rules = Rules::new(["iridium-sprinkler:2".parse()?])?;
//! let answer = Problem::new(Grid::filled(5, 12, b'.'), rules)?.solve(&Options::default());
//! assert_eq!((answer.report.objective, answer.bare), (Some(48), 10));
//! # Ok::<(), gridwright::Error>(())
//! ```

mod answer;
mod bound;
mod check;
mod field;
mod first;
mod item;
mod job;
mod model;
mod plot;
mod problem;
mod reach;
mod rules;
mod rules_file;
mod score;
mod tidy;

pub use answer::{Answer, Placed};
pub use check::Check;
pub use item::Item;
pub use problem::Problem;
pub use rules::Rules;
