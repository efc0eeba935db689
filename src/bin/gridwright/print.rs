//! Stdout for the answer and stderr for the rest. Color shows only on a terminal, and a reader
//! that has gone away is no error.

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use gridwright::{Cell, Error, Grid};
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

/// Lets `write` fill stdout.
pub fn stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::new(
            format!("the answer could not be written: {error}"),
            "send the output somewhere else",
        )),
        _ => Ok(()),
    }
}

pub fn bytes(bytes: &[u8]) -> Result<(), Error> {
    stdout(|out| out.write_all(bytes))
}

pub fn lines(lines: impl IntoIterator<Item = impl Display>) -> Result<(), Error> {
    stdout(|out| lines.into_iter().try_for_each(|line| writeln!(out, "{line}")))
}

/// Prints a grid; on a terminal, each cell in its `style`.
pub fn grid(grid: &Grid, style: impl Fn(Cell) -> Style) -> Result<(), Error> {
    if AutoStream::choice(&io::stdout()) == ColorChoice::Never {
        return stdout(|out| write!(out, "{grid}"));
    }
    // Old Windows consoles take color codes only after this has asked them to.
    let _ = anstream::stdout();
    stdout(|out| {
        (0..grid.rows()).try_for_each(|row| {
            let mut current = Style::new();
            for (col, &symbol) in grid.row(row).iter().enumerate() {
                let next = style(Cell { row, col });
                if next != current {
                    write!(out, "{current:#}{next}")?;
                    current = next;
                }
                out.write_all(&[symbol])?;
            }
            writeln!(out, "{current:#}")
        })
    })
}

/// Writes a line to stderr. If that fails, there is nowhere left to say so.
pub fn aside(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub fn error(error: &Error) {
    let red = AnsiColor::Red.on_default().bold();
    aside(format_args!("{red}error:{red:#} {error}"));
}
