//! Players' names, colours and bots. Only those that were changed take memory.

use std::fmt;
use std::str::FromStr;

use crate::Player;
use crate::bot::Level;

/// Red, green and blue. As text it is `#rrggbb`, so it is always safe in a style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

/// Okabe and Ito's palette, which people with any common colour blindness can tell apart. Grey stands in for its black.
const PALETTE: [u32; 8] = [
    0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0xf0e442, 0x6b7078,
];

impl Colour {
    fn from_hex(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self([red, green, blue])
    }

    fn of(player: Player) -> Self {
        let listed = usize::try_from(player.number() - 1)
            .ok()
            .and_then(|index| PALETTE.get(index));
        listed.map(|&hex| Self::from_hex(hex)).unwrap_or_else(|| {
            // Steps of the golden ratio round the colour wheel keep neighbours in the turn order far apart.
            let hue = (player.number().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as f32 / 65536.0;
            let floor = [40.0, 75.0, 110.0][(player.number() % 3) as usize];
            Self([0.0, 2.0 / 3.0, 1.0 / 3.0].map(|turn: f32| {
                (floor + 135.0 * (((hue + turn).fract() * 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0))
                    as u8
            }))
        })
    }

    /// Black or white, whichever reads better on it.
    pub fn ink(self) -> Self {
        // Within 0.01 of sRGB's curve, without the tables that a power would add to the page.
        let linear = |channel: u8| {
            (f32::from(channel) / 255.0).powi(2) * (0.75 + f32::from(channel) / 1020.0)
        };
        let [red, green, blue] = self.0.map(linear);
        Self(if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 {
            [0; 3]
        } else {
            [255; 3]
        })
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

impl FromStr for Colour {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6 && !digits.starts_with('+'))
            .ok_or(())?;
        u32::from_str_radix(digits, 16)
            .map(Self::from_hex)
            .map_err(drop)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seat {
    pub name: String,
    pub colour: Option<Colour>,
    /// `None` for a person.
    pub bot: Option<Level>,
}

/// In the order of the players.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seats(Vec<(Player, Seat)>);

impl Seats {
    fn index_of(&self, player: Player) -> Result<usize, usize> {
        self.0.binary_search_by_key(&player, |(seated, _)| *seated)
    }

    /// The name as it was typed, which may be blank.
    pub fn name(&self, player: Player) -> &str {
        self.index_of(player)
            .map_or("", |index| &self.0[index].1.name)
    }

    pub fn colour(&self, player: Player) -> Colour {
        self.index_of(player)
            .ok()
            .and_then(|index| self.0[index].1.colour)
            .unwrap_or_else(|| Colour::of(player))
    }

    pub fn bot(&self, player: Player) -> Option<Level> {
        self.0[self.index_of(player).ok()?].1.bot
    }

    /// The bot in the earliest seat that has one.
    pub fn first_bot(&self) -> Option<Level> {
        self.0.iter().find_map(|(_, seat)| seat.bot)
    }

    /// Makes players 2 to `last` bots of a level, and everyone else a person.
    pub fn set_opponents(&mut self, level: Option<Level>, last: u64) {
        self.0.iter_mut().for_each(|(_, seat)| seat.bot = None);
        (2..=last)
            .filter_map(Player::new)
            .for_each(|player| self.seat(player).bot = level);
    }

    pub fn seat(&mut self, player: Player) -> &mut Seat {
        let index = self.index_of(player).unwrap_or_else(|index| {
            self.0.insert(index, (player, Seat::default()));
            index
        });
        &mut self.0[index].1
    }

    pub(super) fn changed(&self) -> impl Iterator<Item = &(Player, Seat)> {
        self.0.iter().filter(|(_, seat)| *seat != Seat::default())
    }
}
