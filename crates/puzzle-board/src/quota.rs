//! "Between so many and so many", and the things on a board of which that can be asked.

use std::fmt;
use std::str::FromStr;

use puzzle_text::{TextError, quote, trim};

use crate::Regions;

/// A range of numbers that is not empty. It is written `2`, `1..3`, `2..` or `..1`, ends included.
///
/// ```
/// let quota: puzzle_board::Quota = "..1".parse()?;
/// assert!(quota.contains(0) && quota.contains(1) && !quota.contains(2));
/// # Ok::<(), puzzle_board::TextError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Quota {
    least: u16,
    most: Option<u16>,
}

impl Quota {
    /// Just `number`.
    pub const fn exactly(number: u16) -> Self {
        Self {
            least: number,
            most: Some(number),
        }
    }

    /// `least` or more.
    pub const fn at_least(least: u16) -> Self {
        Self { least, most: None }
    }

    /// From `least` to `most`, unless that is empty.
    pub fn between(least: u16, most: u16) -> Option<Self> {
        (least <= most).then_some(Self {
            least,
            most: Some(most),
        })
    }

    /// Its lower end.
    pub fn least(self) -> usize {
        self.least.into()
    }

    /// Its upper end, which is `usize::MAX` if it has none.
    pub fn most(self) -> usize {
        self.most.map_or(usize::MAX, usize::from)
    }

    /// Whether it allows `number`.
    pub fn contains(self, number: usize) -> bool {
        (self.least()..=self.most()).contains(&number)
    }
}

impl fmt::Display for Quota {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match (self.least, self.most) {
            (least, None) => format!("{least}.."),
            (least, Some(most)) if least == most => least.to_string(),
            (0, Some(most)) => format!("..{most}"),
            (least, Some(most)) => format!("{least}..{most}"),
        })
    }
}

impl FromStr for Quota {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let fault = |cause: &str| TextError::new(format!("{} {cause}", quote(text)));
        let malformed = || fault("is no range; write 2, 1..3, 2.. or ..1, with both ends included");
        let number = |end: &str| match trim(end) {
            "" => Ok(None),
            end if !end.bytes().all(|byte| byte.is_ascii_digit()) => Err(malformed()),
            end => (end.parse().map(Some)).map_err(|_| fault("is too large; the limit is 65535")),
        };
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        match (number(least)?, number(most)?) {
            (None, None) => Err(malformed()),
            (Some(least), None) => Ok(Self::at_least(least)),
            (least, Some(most)) => Self::between(least.unwrap_or(0), most)
                .ok_or_else(|| fault("is an empty range; write the smaller number first")),
        }
    }
}

/// The quotas of a puzzle. The default has none. Given pieces count like the others.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Quotas {
    /// The pieces on each rank.
    pub per_rank: Option<Quota>,
    /// The pieces on each file.
    pub per_file: Option<Quota>,
    /// The regions of the board.
    pub regions: Option<Regions>,
    /// The pieces in each region, if that is not one.
    pub per_region: Option<Quota>,
    /// The pieces that control each target, if that is not one or more.
    pub times: Option<Quota>,
    /// The other pieces that each piece attacks.
    pub attacks: Option<Quota>,
}

impl Quotas {
    /// The names of the ranges, as flags spell them. A legend has a space for the hyphen.
    pub const NAMES: [&str; 5] = ["per-rank", "per-file", "per-region", "times", "attacks"];

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Each range, in the order of the [names](Self::NAMES).
    pub fn ranges_mut(&mut self) -> [&mut Option<Quota>; 5] {
        let Self {
            per_rank,
            per_file,
            regions: _,
            per_region,
            times,
            attacks,
        } = self;
        [per_rank, per_file, per_region, times, attacks]
    }

    /// The name and the text of each that is set, the regions first.
    pub fn named(&self) -> impl Iterator<Item = (&'static str, String)> {
        let ranges = [
            self.per_rank,
            self.per_file,
            self.per_region,
            self.times,
            self.attacks,
        ];
        let ranges = Self::NAMES.into_iter().zip(ranges);
        (self
            .regions
            .iter()
            .map(|regions| ("regions", regions.to_string())))
        .chain(ranges.filter_map(|(name, range)| Some((name, range?.to_string()))))
    }
}
