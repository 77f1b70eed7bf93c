//! What a grid cannot show, and the legend that tells it: `Legend: A = amazon; torus; targets dark`.

use std::fmt;

use puzzle_text::{Entry, TextError, quote, trim};

use crate::legend::read_definition;
use crate::{Legend, Position, Quotas, Reading, Region, Regions, Square, Topology};

const TARGETS: &str = "targets ";
const STAND_ON: &str = "stand on ";
const TWO_SIDES: &str = "two sides";

/// A placement, with all else that is printed beside it and read back.
///
/// It is displayed as one line: its FEN or, if it has walls, its grid, and then any legend.
///
/// ```
/// use puzzle_board::{Notation, Topology};
///
/// let line = "Z2/3/3  Legend: Z = zebra; torus; targets dark";
/// let setup = Notation::new().read(line)?.setup;
/// assert_eq!(setup.position.topology(), Topology::Torus);
/// assert_eq!(setup.to_string(), line);
/// # Ok::<(), puzzle_board::TextError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// The board and its pieces.
    pub position: Position,
    /// The squares that need cover, unless all do.
    pub targets: Option<Vec<Square>>,
    /// The squares where pieces may stand, unless they may on all.
    pub stand_on: Option<Vec<Square>>,
    /// Whether the colours are hostile sides, so that only attacks between them break the peace.
    pub two_sides: bool,
    /// How many pieces stand in each line or region, control each target, or are attacked by each.
    pub quotas: Quotas,
}

impl Setup {
    /// All that its grid does not show, if there is any. It is read back after the word `Legend:`,
    /// on the board's own line or below the board.
    pub fn legend(&self) -> Option<String> {
        let (size, topology) = (self.position.size(), self.position.topology());
        let letters = self.position.legend().to_string();
        let marked = |name, squares: &Option<Vec<Square>>| {
            Some(format!("{name}{}", Region::of(size, squares.clone()?)))
        };
        let items = [
            (!letters.is_empty()).then_some(letters),
            (topology != Topology::Flat).then(|| topology.to_string()),
            marked(TARGETS, &self.targets),
            marked(STAND_ON, &self.stand_on),
            self.two_sides.then(|| TWO_SIDES.to_owned()),
        ];
        let quotas = self.quotas.named();
        let quotas = quotas.map(|(name, text)| format!("{} {text}", name.replace('-', " ")));
        (items.into_iter().flatten().chain(quotas)).reduce(|all, item| format!("{all}; {item}"))
    }
}

impl From<Position> for Setup {
    fn from(position: Position) -> Self {
        Self {
            position,
            ..Self::default()
        }
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = (self.position.fen()).unwrap_or_else(|| self.position.grid());
        // Unless they are named, single ranks on lines of their own look like one grid.
        let is_bare_rank = !board.contains(|c: char| c == '/' || c.is_ascii_digit());
        write!(f, "{}{board}", if is_bare_rank { "Grid: " } else { "" })?;
        (self.legend()).map_or(Ok(()), |legend| write!(f, "  Legend: {legend}"))
    }
}

/// Takes the legend off a line, and gives what follows the word `Legend:`.
pub(super) fn split_off(line: &mut Entry) -> Option<Entry> {
    const NAME: &str = "legend:";
    let at = (line.text.contains(':')).then(|| line.text.to_ascii_lowercase().find(NAME))??;
    let legend = line.word().split_at(at + NAME.len()).1.entry();
    line.text.truncate(at);
    Some(legend)
}

/// Adds the definitions of a legend to `letters`, and tells the rest to the board that it speaks of.
pub(super) fn read(
    legend: &Entry,
    letters: &mut Legend,
    mut board: Option<&mut Reading>,
) -> Result<(), TextError> {
    for item in legend.word().split(|c| c == ';') {
        let at = |fault: TextError| TextError::at(item.place, fault.message());
        if let Ok(defined) = read_definition(item.text) {
            *letters = letters.with(defined).map_err(at)?;
            continue;
        }
        let Some(Reading { setup, remarks, .. }) = board.as_deref_mut() else {
            continue;
        };
        let (lower, size) = (trim(item.text).to_lowercase(), setup.position.size());
        let squares = |text: &str| text.parse::<Region>()?.squares(size).map(Some);
        let wrapped = [Topology::Cylinder, Topology::Torus];
        if let Some(own) = wrapped.into_iter().find(|own| own.to_string() == lower) {
            setup.position = std::mem::take(&mut setup.position).wrapped(own);
        } else if let Some(text) = lower.strip_prefix(TARGETS) {
            setup.targets = squares(text).map_err(at)?;
        } else if let Some(text) = lower.strip_prefix(STAND_ON) {
            setup.stand_on = squares(text).map_err(at)?;
        } else if lower == TWO_SIDES {
            setup.two_sides = true;
        } else if !read_quota(trim(item.text), setup).map_err(at)? && !lower.is_empty() {
            // People's own legends say other things, such as `# = wall`.
            let other = quote(trim(item.text));
            remarks.push(format!("In the legend, {other} was passed over."));
        }
    }
    Ok(())
}

/// Reads an item such as `per rank 2`, and tells whether it is a quota and not someone's prose.
fn read_quota(item: &str, setup: &mut Setup) -> Result<bool, TextError> {
    let Some((name, value)) = item.rsplit_once(' ') else {
        return Ok(false);
    };
    let (name, size) = (
        trim(name).to_lowercase().replace(' ', "-"),
        setup.position.size(),
    );
    if name == "regions" {
        let regions: Regions = value.parse()?;
        if regions.size() != size {
            let own = regions.size();
            return Err(TextError::new(format!(
                "the regions are {own}, but the board is {size}"
            )));
        }
        setup.quotas.regions = Some(regions);
        return Ok(true);
    }
    let nth = Quotas::NAMES.iter().position(|own| *own == name);
    let Some(nth) = nth.filter(|_| !value.starts_with(char::is_alphabetic)) else {
        return Ok(false);
    };
    *setup.quotas.ranges_mut()[nth] = Some(value.parse()?);
    Ok(true)
}
