//! The best layout under a rule of your own.
//!
//! A rules file names pieces and says what must hold of them: how many of something each has near
//! it, which patterns never appear, and which cells are connected. `docs/arrange.md` is its manual.
//!
//! ```
//! use gridwright::arrange::{Problem, Rules};
//! use gridwright::{Grid, Options};
//!
//! let rules = Rules::from_toml(
//!     r#"
//!     [[piece]]
//!     name = "stone"
//!     symbol = "O"
//!
//!     [[rule]]
//!     never = "OOO"
//!     turn = true
//!     "#,
//! )?;
//! let answer = Problem::new(Grid::filled(3, 3, b'.'), rules)?.solve(&Options::default());
//! assert_eq!(answer.report.objective, Some(6));
//! # Ok::<(), gridwright::Error>(())
//! ```

mod answer;
mod blame;
mod block;
mod board;
mod check;
mod draft;
mod drawing;
mod entrance;
mod estimate;
mod first;
mod job;
mod layout;
mod model;
mod presets;
mod problem;
mod rules;
mod rules_file;
mod score;
mod settings;

pub use answer::{Answer, Placed};
pub use blame::Conflict;
pub use check::Check;
pub use presets::Preset;
pub use problem::Problem;
pub(crate) use rules::SYMBOLS;
pub use rules::{Piece, Rules};
pub use settings::Settings;
