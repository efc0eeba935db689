//! A grid from a PNG picture: dark pixels are the marked cells.

use super::shades::Grays;
use super::{Expected, Input, ReadOptions};
use crate::formats::SOFTWARE;
use crate::formats::palette::Color;
use crate::{Error, Grid, limits};
use std::io::Cursor;
use std::num::NonZeroUsize;

pub(super) const SIGNATURE: &[u8] = b"\x89PNG";
/// The most that deflate can shrink anything by. A file that claims more is cut short.
const BEST_COMPRESSION: u64 = 1032;
/// The darkest gray that counts as light.
const MIDDLE: u8 = 128;
/// Shades on one side of the middle are told apart if they are two, or at least this far apart.
const CONTRAST: u8 = 32;
/// The shade of a pixel that is more transparent than not. No gray has it.
const CLEAR: u8 = u8::MAX;

pub(super) fn read(
    bytes: &[u8],
    expected: &Expected,
    options: &ReadOptions,
) -> Result<Input, Error> {
    match options.grays {
        _ if options.has_colors => return super::shades::lettered(bytes, options),
        Grays::From(threshold) => return super::shades::parted(bytes, threshold, options),
        _ => {}
    }
    let Some(mut tones) = expected.tones() else {
        return Err(Error::new("a PNG holds no tokens", "give the board as text or CSV"));
    };
    if options.invert {
        tones.reverse();
    }
    let [(marked, marked_word), (plain, plain_word)] = tones;
    let shades = shades(bytes, options)?;
    let (threshold, dark, light) = threshold(&shades);
    let grid = shades.map(|&shade| if shade < threshold { marked } else { plain });
    let mut notes = vec![format!("{dark} = {marked_word}, {light} = {plain_word}")];
    let is_one = |grid: &Grid| grid.values().iter().all(|&value| value == grid.values()[0]);
    if is_one(&grid) && !is_one(&shades) {
        notes.push("its shades are too close to tell apart; save it in black and white".to_owned());
    }
    notes.extend(scale_note(&grid, options));
    Ok(Input::new(grid, notes))
}

pub(super) fn scale_note(grid: &Grid, options: &ReadOptions) -> Option<String> {
    let scale = options.cell_size.is_none().then(|| scale(grid)).filter(|&scale| scale > 1)?;
    Some(format!("each pixel is a cell; if it was scaled up, set ‹cell_size = {scale}›"))
}

fn damaged(detail: impl std::fmt::Display) -> Error {
    let detail = detail.to_string();
    Error::new(format!("the PNG is damaged ({})", detail.trim_end_matches('.')), "save it again")
}

/// The shade of the middle pixel of each cell.
fn shades(bytes: &[u8], options: &ReadOptions) -> Result<Grid, Error> {
    let shade = |pixel: &[u8]| color(pixel).map_or(CLEAR, |color| color.luma().min(CLEAR - 1));
    let (shades, fine) = sampled(bytes, options, shade)?;
    // A mask of 16 bits may hold only small values, such as 0 and 1.
    let is_flat = |shades: &[u8]| shades.iter().all(|&shade| shade == shades[0]);
    if is_flat(&fine) || !is_flat(shades.values()) || shades.values().contains(&CLEAR) {
        return Ok(shades);
    }
    let darkest = fine.iter().copied().min().unwrap_or(0);
    let fine = fine.iter().map(|shade| (shade - darkest).min(CLEAR - 1));
    Grid::from_values(shades.rows(), shades.cols(), fine.collect())
}

/// What `shade` makes of each cell's middle pixel, and at 16 bits the shades of the low bytes.
pub(super) fn sampled(
    bytes: &[u8],
    options: &ReadOptions,
    mut shade: impl FnMut(&[u8]) -> u8,
) -> Result<(Grid, Vec<u8>), Error> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let (height, width) = (header.height as usize, header.width as usize);
    let pixels = u64::from(header.height) * u64::from(header.width);
    let stored = (pixels / 8).saturating_mul(header.bits_per_pixel() as u64);

    let size = options.cell_size.map_or(1, NonZeroUsize::get);
    if height % size != 0 || width % size != 0 {
        let fault = format!("{width}×{height} pixels do not divide into cells of {size}");
        return Err(Error::new(fault, "crop the picture to whole cells, or correct ‹cell_size›"));
    }
    let (rows, cols) = (height / size, width / size);
    if limits::cells(rows, cols, options.max_cells).is_err() {
        let fault = format!("{rows}×{cols} cells are over the limit of {}", options.max_cells);
        return Err(Error::limit(fault, "set ‹cell_size› if it was scaled up, or crop it"));
    }
    if stored > BEST_COMPRESSION * bytes.len() as u64 {
        return Err(damaged(format_args!("too short for {width}×{height} pixels")));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    if reader.info().uncompressed_latin1_text.iter().any(|chunk| chunk.text == SOFTWARE) {
        let remedy = "write the answer as text or CSV to read it back";
        return Err(Error::new("this picture shows an answer, with rulers and a legend", remedy));
    }
    let (color, depth) = reader.output_color_type();
    let width = if depth == png::BitDepth::Sixteen { 2 } else { 1 };
    let (mut shades, mut fine) = (Vec::new(), Vec::new());
    let mut sample = |y: usize, line: &[u8]| {
        if y % size != size / 2 {
            return;
        }
        let pixels = line.chunks_exact(color.samples() * width).skip(size / 2).step_by(size);
        if width == 1 {
            return shades.extend(pixels.map(&mut shade));
        }
        for pixel in pixels {
            let bytes =
                |low: usize| [0, 2, 4, 6].map(|at| pixel.get(at + low).copied().unwrap_or(0));
            shades.push(shade(&bytes(0)[..color.samples()]));
            let [red, green, blue, _] = bytes(1);
            fine.push(if color.samples() < 3 { red } else { Color([red, green, blue]).luma() });
        }
    };
    if reader.info().interlaced {
        // Only an interlaced picture has to be held whole.
        let length = reader.output_buffer_size().filter(|&length| length <= limits::UNPACKED_BYTES);
        let mut frame = vec![0; length.ok_or_else(limits::unpacked)?];
        let line_size = reader.next_frame(&mut frame).map_err(damaged)?.line_size;
        frame.chunks_exact(line_size).enumerate().for_each(|(y, line)| sample(y, line));
    } else {
        for y in 0..height {
            let line = reader.next_row().map_err(damaged)?.ok_or_else(|| damaged("cut short"))?;
            sample(y, line.data());
        }
    }
    let grid = Grid::from_values(rows, cols, shades);
    Ok((grid.map_err(|_| damaged("its first frame is too small"))?, fine))
}

/// A pixel's color, unless it is more transparent than not.
pub(super) fn color(pixel: &[u8]) -> Option<Color> {
    match *pixel {
        [_, alpha] | [_, _, _, alpha] if alpha < MIDDLE => None,
        [red, green, blue, ..] => Some(Color([red, green, blue])),
        _ => Some(Color([pixel[0]; 3])),
    }
}

/// The shade below which a cell is marked, and words for both sides of it.
fn threshold(shades: &Grid) -> (u8, &'static str, &'static str) {
    let mut seen = [false; 256];
    shades.values().iter().for_each(|&shade| seen[usize::from(shade)] = true);
    let grays: Vec<u8> = (0..CLEAR).filter(|&shade| seen[usize::from(shade)]).collect();
    let has_clear = seen[usize::from(CLEAR)];
    let light = if has_clear { "light or transparent" } else { "light" };
    match grays[..] {
        [darkest, .., lightest] if darkest < MIDDLE && lightest >= MIDDLE => {
            (MIDDLE, "dark", light)
        }
        [_, ..] if has_clear => (CLEAR, "opaque", "transparent"),
        [darkest, .., lightest] if grays.len() == 2 || lightest - darkest >= CONTRAST => {
            (darkest.midpoint(lightest) + 1, "darker", "lighter")
        }
        _ => (MIDDLE, "dark", light),
    }
}

/// The side of the largest equal squares that a grid with both tones is made of.
fn scale(grid: &Grid) -> usize {
    fn gcd(a: usize, b: usize) -> usize {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let edges = (0..grid.rows()).flat_map(|row| {
        let line = grid.row(row);
        let above = (row > 0 && grid.row(row - 1) != line).then_some(row);
        above.into_iter().chain((1..line.len()).filter(move |&col| line[col - 1] != line[col]))
    });
    let mut scale = None;
    for edge in edges {
        scale = Some(gcd(edge, scale.unwrap_or_else(|| gcd(grid.rows(), grid.cols()))));
        if scale == Some(1) {
            break;
        }
    }
    scale.unwrap_or(1)
}
