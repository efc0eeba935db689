//! Pictures of more than two tones: gray values split by a threshold, and a PNG's colors.

use super::image::{color, sampled, scale_note};
use super::{Input, ReadOptions};
use crate::formats::palette::Color;
use crate::{Error, Grid};

/// The symbols of a PNG's colors, commonest first.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const WHITE: f64 = 255.0;

/// What becomes of a number that is neither 0 nor 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Grays {
    #[default]
    Refused,
    /// It is refused, with the advice to set a threshold.
    NeedThreshold,
    /// Values from this finite one up are ink.
    From(f64),
}

impl Eq for Grays {}

fn input(grid: Grid, note: String, options: &ReadOptions) -> Input {
    let notes = [note].into_iter().chain(scale_note(&grid, options)).collect();
    Input::new(grid, notes)
}

/// A PNG whose grays are ink from `threshold` up. A threshold up to 1 is a fraction of white.
pub(super) fn parted(bytes: &[u8], threshold: f64, options: &ReadOptions) -> Result<Input, Error> {
    if !(0.0..=WHITE).contains(&threshold) {
        let fault = format!("no gray of a PNG is {threshold}");
        return Err(Error::new(fault, "set ‹threshold› from 0 (black) to 255, or from 0 to 1"));
    }
    let least = if threshold <= 1.0 { threshold * WHITE } else { threshold }.ceil() as u8;
    let is_light = |color: Color| (color.luma() >= least) != options.invert;
    let symbol = |pixel: &[u8]| if color(pixel).is_some_and(is_light) { b'*' } else { b'.' };
    let (grid, _) = sampled(bytes, options, symbol)?;
    let [light, dark] = if options.invert { ["blank", "ink"] } else { ["ink", "blank"] };
    Ok(input(grid, format!("grays from {least} up to white = {light}, darker = {dark}"), options))
}

/// A PNG with a symbol for each of its colors, and `.` where it is transparent.
pub(super) fn lettered(bytes: &[u8], options: &ReadOptions) -> Result<Input, Error> {
    let mut counts: Vec<(Color, usize)> = Vec::new();
    let place = |pixel: &[u8]| {
        let Some(color) = color(pixel) else { return u8::MAX };
        let place = counts.iter().position(|known| known.0 == color).unwrap_or_else(|| {
            counts.truncate(LETTERS.len());
            counts.push((color, 0));
            counts.len() - 1
        });
        counts[place].1 += 1;
        place as u8
    };
    let (places, _) = sampled(bytes, options, place)?;
    if counts.len() > LETTERS.len() {
        let fault = format!("it has over {} colors", LETTERS.len());
        return Err(Error::limit(fault, "reduce it to a palette first, without dithering"));
    }
    let (mut ranked, mut symbols) = (Vec::from_iter(0..counts.len()), [b'.'; 256]);
    ranked.sort_by_key(|&place| std::cmp::Reverse(counts[place].1));
    ranked.iter().zip(LETTERS).for_each(|(&place, &letter)| symbols[place] = letter);
    let entry = |&place: &usize| (char::from(symbols[place]), counts[place].0.to_string());
    let palette: Vec<_> = ranked.iter().map(entry).collect();
    let words = palette.iter().map(|(letter, color)| format!("{letter} = {color}, "));
    let note = words.collect::<String>() + "transparent = blank";
    let grid = places.map(|&place| symbols[usize::from(place)]);
    Ok(Input { palette: palette.into_iter().collect(), ..input(grid, note, options) })
}
