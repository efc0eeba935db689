//! Can these brushes paint this picture, and with how few strokes?
//!
//! A picture is a grid of `*`, `#` or `1` (ink), `.` or `0` (blank) and `?` (either). Strokes may
//! overlap and hang over the edge, but must not touch a blank cell.
//!
//! ```
//! use gridwright::{Grid, Options, paint};
//!
//! let picture = Grid::from_values(3, 4, b".**.****.**.".to_vec())?;
//! let problem = paint::Problem::new(picture, paint::Rules::default())?;
//! let answer = problem.solve(&Options::default());
//! assert_eq!(answer.stroke_lines(), "plus 2 2\nplus 2 3\n");
//! # Ok::<(), gridwright::Error>(())
//! ```

mod answer;
mod first;
mod job;
mod opening;
mod picture;
mod problem;
mod rules;
mod score;
mod strokes;

pub use answer::Answer;
pub(crate) use picture::SYMBOLS;
pub use problem::Problem;
pub(crate) use problem::check_size;
pub use rules::{Centers, Rules};
pub use score::Check;
pub use strokes::Stroke;
