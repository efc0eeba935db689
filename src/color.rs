//! A color, as palettes and pictures name it.

use std::fmt;

/// A color in sRGB. It prints as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub(crate) [u8; 3]);

impl Color {
    pub(crate) const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// The color that prints as this text.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let is_hex = |digits: &&str| digits.len() == 6 && !digits.starts_with('+');
        u32::from_str_radix(text.strip_prefix('#').filter(is_hex)?, 16).ok().map(Self::hex)
    }

    /// Its red, green and blue.
    pub fn rgb(self) -> [u8; 3] {
        self.0
    }

    /// How light it looks, from 0 to 255, by the weights of ITU-R BT.601.
    pub(crate) fn luma(self) -> u8 {
        let [red, green, blue] = self.0.map(u32::from);
        ((77 * red + 150 * green + 29 * blue) >> 8) as u8
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
