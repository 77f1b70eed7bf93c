//! The rule of covering, written slowly and plainly. Every search is tested against it.

use fixedbitset::FixedBitSet;
use puzzle_board::{Colour, Kind, Piece, Position, Quota, Quotas, Shade, Square, SquareMask};

use crate::model::quotas::{ONCE_OR_MORE, Subject, units};
use crate::model::rules::Rules;

/// What a position leaves uncovered, and which rules it breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Verdict {
    /// The number of squares controlled.
    pub covered: usize,
    /// The squares that nothing controls, or fewer pieces than a quota asks, in order.
    pub uncovered: Vec<Square>,
    /// Each way in which an uncovered square would be controlled if pieces did not block.
    pub blocked: Vec<Blocked>,
    /// The rules broken.
    pub breaches: Vec<Breach>,
}

impl Verdict {
    /// Whether every square is controlled and no rule is broken.
    pub fn is_solution(&self) -> bool {
        self.uncovered.is_empty() && self.breaches.is_empty()
    }
}

/// A square on the line of a sliding piece, hidden from it by another piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Blocked {
    /// The hidden square.
    pub square: Square,
    /// Where the sliding piece stands.
    pub slider: Square,
    /// Where the first piece in its way stands.
    pub blocker: Square,
}

/// One way in which a position breaks the [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Breach {
    /// The pieces were to be peaceful, and one attacks another.
    Attack {
        /// Where the attacking piece stands.
        attacker: Square,
        /// Where the attacked piece stands.
        target: Square,
    },
    /// Bishops were to stand on both shades, and this one has none.
    NoBishopOn(Shade),
    /// A piece of the army stands on this square, where it may not.
    KeptOff(Square),
    /// An answer differs on this square from the walls and pieces that were given.
    Given(Square),
    /// An answer has too many or too few pieces of one type.
    Army {
        /// Their side.
        colour: Colour,
        /// Their type.
        kind: Kind,
        /// How many too many, which is negative if some are missing.
        surplus: isize,
    },
    /// A quota is not met.
    Quota {
        /// The line, the region, the target or the piece.
        subject: Subject,
        /// How many it has.
        count: usize,
        /// How many it should have.
        quota: Quota,
    },
}

/// Judges `position` under `rules`.
///
/// A piece controls its own square and those it attacks, and any piece blocks a sliding piece
/// behind it.
///
/// ```
/// use piece_cover::{Kind, Position, Rules, Size, check};
///
/// // R N .
/// let size = Size::new(1, 3)?;
/// let [a1, b1, c1] = [0, 1, 2].map(|file| size.square(0, file).unwrap());
/// let pieces = [(a1, Kind::Rook.white()), (b1, Kind::Knight.white())];
/// let verdict = check(&Position::from(size).with_pieces(pieces)?, Rules::default());
/// assert_eq!(verdict.uncovered, [c1]);
/// assert_eq!(verdict.blocked[0].blocker, b1);
/// # Ok::<(), piece_cover::BoardError>(())
/// ```
pub fn check(position: &Position, rules: Rules) -> Verdict {
    let targets = position.board().squares().collect();
    judge(position, (rules, &Quotas::default()), false, &targets)
}

/// A verdict lists no more attacks or blocked lines, which is more than a board of 32×32 can have.
const MOST_LISTED: usize = 1 << 20;

/// The lines that would reach `uncovered` squares but for a piece in their way.
fn blocked(position: &Position, occupied: &SquareMask, uncovered: &SquareMask) -> Vec<Blocked> {
    let lines = position.pieces().flat_map(|(slider, piece)| {
        position.lines(piece, slider).filter_map(move |mut line| {
            let blocker = line.find(|&square| occupied.contains(square))?;
            Some(line.map(move |square| Blocked {
                square,
                slider,
                blocker,
            }))
        })
    });
    let hidden = lines.flatten().take(MOST_LISTED);
    let mut blocked = Vec::from_iter(hidden.filter(|it| uncovered.contains(it.square)));
    blocked.sort_unstable();
    blocked.dedup();
    blocked
}

/// The same as [`check`] for any quotas. With `two_sides` only an attack on the other colour counts as one,
/// and only `targets` count as covered or uncovered.
pub(crate) fn judge(
    position: &Position,
    (rules, quotas): (Rules, &Quotas),
    two_sides: bool,
    targets: &SquareMask,
) -> Verdict {
    let occupied: SquareMask = position.pieces().map(|(square, _)| square).collect();
    // By square, the pieces that control it.
    let size = position.size();
    let mut control = vec![0_u32; size.area()];
    let mut breaches = Vec::new();
    let unmet = |subject, count, quota: Quota| {
        (!quota.contains(count)).then_some(Breach::Quota {
            subject,
            count,
            quota,
        })
    };

    for units in units(quotas, position.size()) {
        for (nth, unit) in units.each.iter().enumerate() {
            let pieces = unit.iter().filter(|&&square| occupied.contains(square));
            breaches.extend(unmet((units.subject)(nth), pieces.count(), units.quota));
        }
    }

    // The squares that one piece reaches, as a set too, since two of its lines may meet.
    let mut reached = Vec::with_capacity(2 * (size.ranks() + size.files()));
    let mut is_reached = FixedBitSet::with_capacity(size.area());
    for (from, piece) in position.pieces() {
        control[size.index(from)] += u32::from(!rules.guarded);
        let is_enemy = |other: Piece| !two_sides || other.colour != piece.colour;
        let mut victims = 0;
        for line in position.lines(piece, from) {
            for square in line {
                let is_new = !is_reached.put(size.index(square));
                if is_new {
                    reached.push(size.index(square));
                }
                if !occupied.contains(square) {
                    continue;
                }
                if is_new && (!two_sides || position.piece_at(square).is_some_and(is_enemy)) {
                    victims += 1;
                    let is_listed = rules.peaceful && breaches.len() < MOST_LISTED;
                    breaches.extend(is_listed.then_some(Breach::Attack {
                        attacker: from,
                        target: square,
                    }));
                }
                if !rules.xray {
                    break;
                }
            }
        }
        for index in reached.drain(..) {
            control[index] += 1;
            is_reached.remove(index);
        }
        breaches.extend((quotas.attacks).and_then(|it| unmet(Subject::Attacks(from), victims, it)));
    }

    for shade in Shade::ALL {
        let mut bishops = (position.pieces()).filter(|(_, piece)| piece.kind == Kind::Bishop);
        if rules.opposite_bishops && !bishops.any(|(square, _)| square.shade() == shade) {
            breaches.push(Breach::NoBishopOn(shade));
        }
    }

    let times = |square: Square| {
        if size.contains(square) {
            control[size.index(square)] as usize
        } else {
            0
        }
    };
    if let Some(quota) = quotas.times {
        let too_often = targets
            .iter()
            .filter(|&square| times(square) > quota.most());
        breaches.extend(too_often.filter_map(|at| unmet(Subject::Times(at), times(at), quota)));
    }
    let enough = quotas.times.unwrap_or(ONCE_OR_MORE).least();
    let uncovered = Vec::from_iter(targets.iter().filter(|&square| times(square) < enough));
    let blocked = match rules.xray || uncovered.is_empty() {
        true => Vec::new(),
        false => blocked(position, &occupied, &uncovered.iter().copied().collect()),
    };
    Verdict {
        covered: targets.len() - uncovered.len(),
        uncovered,
        blocked,
        breaches,
    }
}
