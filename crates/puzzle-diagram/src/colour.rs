//! The palette that the terminal and the pictures share.

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colour(pub(crate) [u8; 3]);

pub(crate) const fn hex(rgb: u32) -> Colour {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Colour([red, green, blue])
}

pub(crate) const PAPER: Colour = hex(0xffffff);
pub(crate) const INK: Colour = hex(0x26221e);
pub(crate) const GREY: Colour = hex(0x4c4843);
pub(crate) const RULE: Colour = hex(0xdedad3);
pub(crate) const RED: Colour = hex(0xd1342f);
pub(crate) const GREEN: Colour = hex(0x2e8b57);
pub(crate) const BLUE: Colour = hex(0x2f6fb3);
pub(crate) const YELLOW: Colour = hex(0xffd83d);
pub(crate) const AMBER: Colour = hex(0x704c00);
pub(crate) const WALL: Colour = hex(0x4a4e57);
/// The light and dark squares under chess pieces, and the quieter ones under coins and numbers.
pub(crate) const WOOD: [Colour; 2] = [hex(0xf3e6ca), hex(0xc7a27a)];
pub(crate) const SLATE: [Colour; 2] = [hex(0xf1f4f7), hex(0xdae1e9)];
/// Squares against which small pieces still stand out.
pub(crate) const PALE_WOOD: [Colour; 2] = [hex(0xf6ecd8), hex(0xe6d2b2)];

impl Colour {
    /// From 0 for black to 1 for white.
    pub(crate) fn lightness(self) -> f32 {
        let [red, green, blue] = self.0.map(f32::from);
        (0.3 * red + 0.59 * green + 0.11 * blue) / 255.0
    }

    /// The colour that lies a share of the way from this one to another.
    pub(crate) fn towards(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|i| {
            (f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share).round() as u8
        }))
    }
}

/// The colour of a heat map's square, and one that can be read on it.
pub(crate) fn heat(count: u128, hottest: u128) -> (Colour, Colour) {
    const RAMP: [u32; 5] = [0xfdf0c2, 0xfbcb72, 0xf2924a, 0xd4503a, 0x8f1f35];
    if count == 0 {
        return (hex(0xefebe3), hex(0xb5aea3));
    }
    let share = (count as f64 / hottest as f64) as f32;
    let along = share * (RAMP.len() - 1) as f32;
    let step = (along as usize).min(RAMP.len() - 2);
    let ground = hex(RAMP[step]).towards(hex(RAMP[step + 1]), along - step as f32);
    (ground, if share > 0.62 { PAPER } else { INK })
}
