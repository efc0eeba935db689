//! The fragment of a share link: `v1.`, then [`Contents`] as JSON, in zlib, in URL-safe Base64.
//!
//! Every later release must open it. It holds no claim about the layout, which is scored anew.

use crate::task::{Drawing, LOCKED, Settings, Task};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use gridwright::{Error, limits};
use serde::{Deserialize, Serialize};
use std::io::Read;
use tsify::Tsify;

const VERSION: u32 = 1;
/// Browsers differ in the addresses that they open; the strictest stop at about this many bytes.
const LONGEST: usize = 1_000_000;
/// The most JSON that a link may unpack to.
const UNPACKED_BYTES: usize = 1 << 28;

#[derive(Deserialize, Serialize)]
struct Contents {
    settings: Settings,
    rows: usize,
    cols: usize,
    cells: String,
    /// Indices into `cells`.
    locked: Vec<usize>,
    layout: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Shared {
    task: Task,
    layout: Option<String>,
}

pub fn encode(task: Task, layout: Option<String>) -> Result<String, Error> {
    task.problem()?;
    let Task { settings, drawing: Drawing { rows, cols, cells } } = task;
    let locked = (0..cells.len()).filter(|&index| cells[index] & LOCKED != 0).collect();
    let cells = cells.iter().map(|cell| char::from(cell & !LOCKED)).collect();
    let json = serde_json::to_vec(&Contents { settings, rows, cols, cells, locked, layout });
    let (json, mut packed) = (json.expect("these types are JSON"), Vec::new());
    let mut encoder = ZlibEncoder::new(&json[..], Compression::default());
    encoder.read_to_end(&mut packed).expect("memory can be read");
    let fragment = format!("v{VERSION}.{}", URL_SAFE_NO_PAD.encode(packed));
    if fragment.len() > LONGEST || json.len() > UNPACKED_BYTES {
        return Err(Error::new("this drawing is too large for a link", "download it as a file"));
    }
    Ok(fragment)
}

pub fn decode(fragment: &str) -> Result<Shared, Error> {
    let damaged = || Error::new("the link is damaged or cut short", "copy the whole of it again");
    let (version, text) = fragment.split_once('.').ok_or_else(damaged)?;
    let version = version.strip_prefix('v').and_then(|digits| digits.parse::<u32>().ok());
    match version {
        Some(VERSION) => {}
        Some(later) if later > VERSION => {
            let fault = format!("the link has format {later}, and this page reads up to {VERSION}");
            return Err(Error::new(fault, "open it in a newer release"));
        }
        _ => return Err(damaged()),
    }
    let Contents { settings, rows, cols, cells, locked, layout } =
        unpack(text).ok_or_else(damaged)?;
    limits::cells(rows, cols, limits::CELLS_TO_OPTIMIZE)?;
    let mut cells =
        Some(cells.into_bytes()).filter(|cells| cells.is_ascii()).ok_or_else(damaged)?;
    if !locked.is_empty() && !matches!(settings, Settings::Unmatch(_)) {
        return Err(damaged());
    }
    for index in locked {
        *cells.get_mut(index).ok_or_else(damaged)? |= LOCKED;
    }
    let task = Task { settings, drawing: Drawing { rows, cols, cells } };
    let problem = task.problem()?;
    layout.as_deref().map(|layout| problem.adopt(layout)).transpose()?;
    Ok(Shared { task, layout })
}

fn unpack(text: &str) -> Option<Contents> {
    let (packed, mut json) = (URL_SAFE_NO_PAD.decode(text).ok()?, Vec::new());
    let most = UNPACKED_BYTES as u64;
    ZlibDecoder::new(&packed[..]).take(most).read_to_end(&mut json).ok()?;
    serde_json::from_slice(&json).ok()
}
