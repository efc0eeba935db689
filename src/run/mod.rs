//! One run of any job: its limits, its progress, its report, and the driver behind them.

mod driver;
mod job;
mod options;
mod progress;
mod report;
mod tiling;
mod window;
mod windows;

pub(crate) use driver::{adopt, drive, working_budget};
pub(crate) use job::{Bound, Encoding, Goal, Job, ModelSize, position};
pub use options::{Options, StopHandle};
pub use progress::Progress;
pub(crate) use report::Ending;
pub use report::{Report, Status, Stop};
pub(crate) use window::Window;
pub(crate) use windows::improve_windows;
