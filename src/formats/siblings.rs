//! How a front hands over the other files that a file names, since the library opens none.

use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::{fmt, io};

type Open = dyn Fn(&str, usize) -> io::Result<Vec<u8>> + Send + Sync + RefUnwindSafe;

/// Gives the files that the one being read refers to, such as a Tiled map's tilesets.
#[derive(Clone)]
pub struct Siblings(pub(super) Arc<Open>);

impl Siblings {
    /// `open` gets a path relative to the folder of the file being read, which may hold `..`, and
    /// the most bytes that it need return.
    pub fn new(
        open: impl Fn(&str, usize) -> io::Result<Vec<u8>> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        Self(Arc::new(open))
    }
}

impl fmt::Debug for Siblings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Siblings")
    }
}

impl PartialEq for Siblings {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Siblings {}
