//! Players' colours.

use std::fmt;
use std::str::FromStr;

use crate::Player;

/// As text it is `#rrggbb`, so it is always safe in a style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
}

/// The first four and the yellow are Okabe and Ito's, which people with any common colour blindness
/// can tell apart. Purple and red stand in for their second blue and second orange, and grey for black.
const PALETTE: [u32; 8] = [
    0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x6a1b9a, 0xb3121f, 0xf0e442, 0x6b7078,
];
/// 2⁶⁴ divided by the golden ratio.
const GOLDEN_TURN: u64 = 0x9e37_79b9_7f4a_7c15;
/// At this luminance, black and white have the same contrast with a colour.
const MIDDLE_LUMINANCE: f32 = 0.179;

impl Colour {
    pub const fn from_hex(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self { red, green, blue }
    }

    /// A player's colour until someone chooses another.
    pub fn of(player: Player) -> Self {
        let index = usize::try_from(player.number() - 1).unwrap_or(usize::MAX);
        match PALETTE.get(index) {
            Some(&hex) => Self::from_hex(hex),
            None => Self::beyond_the_palette(player.number()),
        }
    }

    /// Steps of the golden ratio round the colour wheel keep neighbours in the turn order apart.
    fn beyond_the_palette(number: u64) -> Self {
        let hue = (number.wrapping_mul(GOLDEN_TURN) >> 48) as f32 / 65536.0;
        let darkest = 40.0 + 35.0 * (number % 3) as f32;
        let channel = |offset: f32| {
            let sextants_away = ((hue + offset).fract() * 6.0 - 3.0).abs();
            let strength = (sextants_away - 1.0).clamp(0.0, 1.0);
            (darkest + 135.0 * strength) as u8
        };
        Self {
            red: channel(0.0),
            green: channel(2.0 / 3.0),
            blue: channel(1.0 / 3.0),
        }
    }

    /// Black or white, whichever reads better on it.
    pub fn ink(self) -> Self {
        // This is within 0.01 of sRGB's curve.
        let linear = |channel: u8| {
            let value = f32::from(channel) / 255.0;
            value * value * (0.75 + 0.25 * value)
        };
        let luminance =
            0.2126 * linear(self.red) + 0.7152 * linear(self.green) + 0.0722 * linear(self.blue);
        if luminance > MIDDLE_LUMINANCE {
            Self::from_hex(0x000000)
        } else {
            Self::from_hex(0xffffff)
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.red, self.green, self.blue)
    }
}

impl FromStr for Colour {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let digits = text.strip_prefix('#').ok_or(())?;
        if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(());
        }
        let hex = u32::from_str_radix(digits, 16).or(Err(()))?;
        Ok(Self::from_hex(hex))
    }
}
