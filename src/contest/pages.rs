//! Buffered reading and writing in whole, aligned pages.
//!
//! The standard buffers start a few bytes into a page. On AMD processors the kernel copies to and
//! from such an address several times more slowly, and that copy is most of a large run.

use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::ops::Range;

/// Bytes per call: few calls, and still within the cache.
const SIZE: usize = 1 << 17;
const PAGE: usize = 1 << 12;

/// A buffer over `inner`. Use it for reading or for writing, and flush it after writing.
pub(super) struct Pages<T> {
    inner: T,
    bytes: Vec<u8>,
    /// The aligned part of `bytes`.
    room: Range<usize>,
    /// What has yet to be consumed or written.
    held: Range<usize>,
}

impl<T> Pages<T> {
    pub fn new(inner: T) -> Self {
        let bytes = vec![0; SIZE + PAGE];
        let start = bytes.as_ptr().addr().wrapping_neg() % PAGE;
        Self { inner, bytes, room: start..start + SIZE, held: start..start }
    }
}

impl<R: Read> BufRead for Pages<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.held.is_empty() {
            match self.inner.read(&mut self.bytes[self.room.clone()]) {
                Ok(0) => break,
                Ok(length) => self.held = self.room.start..self.room.start + length,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(&self.bytes[self.held.clone()])
    }

    fn consume(&mut self, length: usize) {
        self.held.start += length;
    }
}

impl<R: Read> Read for Pages<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(out)?;
        self.consume(length);
        Ok(length)
    }
}

impl<W: Write> Write for Pages<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.held == self.room {
            self.flush()?;
        }
        let length = (&mut self.bytes[self.held.end..self.room.end]).write(bytes)?;
        self.held.end += length;
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.write_all(&self.bytes[self.held.clone()])?;
        self.held.end = self.room.start;
        self.inner.flush()
    }
}
