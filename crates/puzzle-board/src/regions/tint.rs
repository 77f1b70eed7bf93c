//! The colours of regions, and their everyday names.

/// The colour of a region.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tint {
    /// Such as `red` or `dark blue`.
    pub name: String,
    /// Red, green and blue.
    pub rgb: [u8; 3],
}

/// The names of a colour, its emoji, and a shade of it on which black can be read.
const NAMED: [(&str, &str, u32); 13] = [
    ("red coral salmon", "🟥🔴❤", 0xf2766b),
    ("orange peach", "🟧🟠🧡", 0xf9b873),
    ("yellow gold", "🟨🟡💛", 0xf3e27a),
    ("green mint olive", "🟩🟢💚", 0x9ed495),
    ("blue navy", "🟦🔵💙", 0x8db4f0),
    ("purple violet lavender lilac", "🟪🟣💜", 0xbfa0e6),
    ("brown tan beige", "🟫🟤🤎", 0xb59a7c),
    ("grey gray silver", "🩶", 0xcfcfcf),
    ("pink magenta rose", "🩷", 0xf3aed3),
    ("teal turquoise cyan aqua", "🩵", 0x7ccbc6),
    ("lime", "", 0xc4e860),
    ("white", "⬜⚪🤍", 0xfafafa),
    ("black", "⬛⚫🖤", 0x6a6a6a),
];

fn bytes(rgb: u32) -> [u8; 3] {
    let [_, bytes @ ..] = rgb.to_be_bytes();
    bytes
}

impl Tint {
    /// The colours that regions have when they are given none. No two have one name.
    pub fn palette() -> impl Iterator<Item = Self> {
        let plain = (NAMED[..11].iter()).filter_map(|it| it.0.split(' ').next());
        let shaded =
            ["dark", "light"].map(|shade| plain.clone().map(move |it| format!("{shade} {it}")));
        let names = plain
            .clone()
            .map(String::from)
            .chain(shaded.into_iter().flatten());
        Vec::from_iter(names.filter_map(|name| Self::read(&name))).into_iter()
    }

    /// The colour that a word stands for: its name, as in `red` or `LightBlue`, its emoji, or `#rrggbb`.
    pub fn read(word: &str) -> Option<Self> {
        if let Some(digits) = word.strip_prefix('#').filter(|it| it.len() == 6) {
            return Some(Self::of(bytes(u32::from_str_radix(digits, 16).ok()?)));
        }
        // No letter or digit is a colour.
        let word = Some(word).filter(|it| it.len() > 1)?.to_lowercase();
        let shade = ["light", "dark"]
            .into_iter()
            .find(|it| word.starts_with(it));
        let base = word[shade.map_or(0, str::len)..].trim_start_matches([' ', '-', '_']);
        let is_emoji = |all: &str| puzzle_text::symbol(base).is_some_and(|it| all.contains(it));
        let (name, rgb) = NAMED.iter().find_map(|&(names, emoji, rgb)| {
            let name = names.split(' ').find(|it| *it == base || is_emoji(emoji))?;
            Some((name, bytes(rgb)))
        })?;
        let (name, rgb) = match shade {
            Some("light") => (format!("light {name}"), rgb.map(|it| it.midpoint(255))),
            Some(_) => (format!("dark {name}"), rgb.map(|it| it - it / 4)),
            None => (name.into(), rgb),
        };
        Some(Self { name, rgb })
    }

    /// A colour with the plain name of its hue.
    fn of(rgb: [u8; 3]) -> Self {
        let [red, green, blue] = rgb.map(i32::from);
        let (top, bottom) = (red.max(green).max(blue), red.min(green).min(blue));
        let chroma = top - bottom;
        let sixths = match top {
            _ if top == red => green - blue,
            _ if top == green => blue - red + 2 * chroma,
            _ => red - green + 4 * chroma,
        };
        let name = match (60 * sixths / chroma.max(1)).rem_euclid(360) {
            _ if chroma < 16 && top > 240 => "white",
            _ if chroma < 16 && top < 70 => "black",
            _ if chroma < 16 => "grey",
            15..65 if top < 200 && (chroma < 110 || red - green > 45) => "brown",
            18..44 => "orange",
            44..72 => "yellow",
            72..90 => "lime",
            90..160 => "green",
            160..195 if chroma > 110 => "turquoise",
            160..195 => "teal",
            195..245 => "blue",
            245..295 => "purple",
            295..348 => "pink",
            _ if chroma < 80 && top > 210 => "pink",
            _ => "red",
        };
        Self {
            name: name.into(),
            rgb,
        }
    }

    /// Colours with their names. Where two have one hue, one is light and the other dark.
    pub fn named(colours: &[[u8; 3]]) -> Vec<Self> {
        let plain = Vec::from_iter(colours.iter().copied().map(Self::of));
        let lightness = |it: &Self| it.rgb.into_iter().map(u32::from).sum::<u32>();
        let shaded = |tint: &Self| {
            let mut alike = plain
                .iter()
                .filter(|it| it.name == tint.name && *it != tint);
            let name = match (alike.next().map(lightness), alike.next()) {
                (Some(other), None) if other + 40 < lightness(tint) => {
                    format!("light {}", tint.name)
                }
                (Some(other), None) if other > lightness(tint) + 40 => {
                    format!("dark {}", tint.name)
                }
                _ => tint.name.clone(),
            };
            Self { name, ..*tint }
        };
        plain.iter().map(shaded).collect()
    }
}
