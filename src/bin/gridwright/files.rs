//! Reading the files that the command line names.

use gridwright::Error;
use gridwright::formats::{self, Expected, Input, ReadOptions};
use std::io::Read;
use std::path::Path;

#[derive(clap::Args)]
pub struct Files {}

impl Files {
    pub fn read(&self, path: &Path, expected: &Expected) -> Result<Input, Error> {
        read_plain(path, expected)
    }
}

pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "stdin".into() } else { path.display().to_string() }
}

pub fn bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = if path == Path::new("-") {
        std::io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        std::fs::read(path)
    };
    read.map_err(|error| Error::new(error.to_string(), "check the path").in_file(name(path)))
}

pub fn read_plain(path: &Path, expected: &Expected) -> Result<Input, Error> {
    formats::read(&bytes(path)?, Some(&name(path)), expected, &ReadOptions::default())
}
