//! What `cover` and `place` can be asked.

use std::time::Duration;

use piece_cover::Goal;
use piece_cover::{Rules, Shard};
use puzzle_board::{Kind, Legend};

use crate::arguments::Arguments;
use crate::refusal::Refusal;

/// What the army must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Control every square, under these rules.
    Cover(Rules),
    /// Stand so that no piece attacks another, or each as many as a quota says.
    Place {
        /// Pieces do not block.
        xray: bool,
    },
}

impl Default for Task {
    fn default() -> Self {
        Self::Cover(Rules::default())
    }
}

impl Task {
    pub(super) fn command(self) -> &'static str {
        match self {
            Self::Cover(_) => "cover",
            Self::Place { .. } => "place",
        }
    }

    pub(super) fn is_cover(self) -> bool {
        matches!(self, Self::Cover(_))
    }

    /// The rules that its flags name.
    pub(super) fn rules(self) -> Rules {
        match self {
            Self::Cover(rules) => rules,
            Self::Place { xray } => Rules::default().xray(xray),
        }
    }
}

/// Which positions are sought. `P` is a kind of piece, or its name before that is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim<P = Kind> {
    /// The solutions for the army as it is.
    Solutions,
    /// Those that control the most squares.
    Best,
    /// Those that control the fewest squares.
    Worst,
    /// The solutions with the fewest such pieces added.
    Fewest(P),
    /// The solutions with the most such pieces added.
    Most(P),
    /// The solutions with any number of such pieces added, none included.
    Any {
        /// The piece.
        piece: P,
        /// Whether a count tells how many solutions each number has.
        by_size: bool,
    },
}

impl<P> Aim<P> {
    /// The piece that joins the army.
    pub(super) fn piece(&self) -> Option<&P> {
        match self {
            Self::Fewest(piece) | Self::Most(piece) | Self::Any { piece, .. } => Some(piece),
            Self::Solutions | Self::Best | Self::Worst => None,
        }
    }

    /// Whether the optimum is a number of squares.
    pub(super) fn counts_squares(&self) -> bool {
        matches!(self, Self::Best | Self::Worst)
    }

    pub(super) fn is_by_size(&self) -> bool {
        matches!(self, Self::Any { by_size: true, .. })
    }

    /// The flag that asks for it.
    pub(super) fn flag(&self) -> Option<&'static str> {
        match self {
            Self::Solutions => None,
            Self::Best => Some("--best"),
            Self::Worst => Some("--worst"),
            Self::Fewest(_) => Some("--fewest"),
            Self::Most(_) => Some("--most"),
            Self::Any { .. } => Some("--any"),
        }
    }
}

impl Aim<&str> {
    pub(super) fn read(self, legend: &Legend) -> Result<Aim, Refusal> {
        let flag = self.flag().unwrap_or_default();
        let read = |name| {
            (legend.kind(name)).map_err(|fault| Refusal::new(format_args!("{flag}: {fault}")))
        };
        Ok(match self {
            Self::Solutions => Aim::Solutions,
            Self::Best => Aim::Best,
            Self::Worst => Aim::Worst,
            Self::Fewest(name) => Aim::Fewest(read(name)?),
            Self::Most(name) => Aim::Most(read(name)?),
            Self::Any { piece, by_size } => Aim::Any {
                piece: read(piece)?,
                by_size,
            },
        })
    }
}

impl Aim {
    /// The optimum that is sought, if one is.
    pub(super) fn goal(self) -> Option<Goal> {
        match self {
            Self::Solutions | Self::Any { .. } => None,
            Self::Best => Some(Goal::Best),
            Self::Worst => Some(Goal::Worst),
            Self::Fewest(piece) => Some(Goal::Fewest(piece)),
            Self::Most(piece) => Some(Goal::Most(piece)),
        }
    }

    pub(super) fn pose(self, arguments: Arguments) -> Arguments {
        let arguments = self.flag().into_iter().fold(arguments, Arguments::word);
        let arguments = self.piece().into_iter().fold(arguments, Arguments::word);
        arguments.flag("--by-size", self.is_by_size())
    }
}

/// What is asked about the positions that are sought.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// One of them.
    One,
    /// Their number, and that of their classes.
    Count(Share),
    /// Each of them, shown to a [`Listener`](super::Listener) as it is found.
    All {
        /// Only those of this share.
        share: Share,
        /// Only one of each class.
        distinct: bool,
    },
    /// The histogram of all placements, and the heat maps of the solutions.
    Stats,
    /// One of them by chance, which never proves that there is none.
    ByChance {
        /// How to search.
        method: Method,
        /// The same seed gives the same search.
        seed: u64,
    },
}

/// The part of a count or a list that one run does. The default is all of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Share {
    /// Do only this shard.
    pub shard: Option<Shard>,
    /// Divide the work as the stored files that have this `division` do.
    pub division: Option<String>,
}

/// A way to search by chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Random placements.
    Random,
    /// An evolutionary search.
    Evolve,
}

impl Question {
    /// When to stop a search that may never end, unless its user sets another limit.
    pub fn default_timeout(&self) -> Option<Duration> {
        matches!(self, Self::ByChance { .. }).then_some(Duration::from_secs(60))
    }

    pub(crate) fn shard(&self) -> Option<Shard> {
        match self {
            Self::Count(share) | Self::All { share, .. } => share.shard,
            _ => None,
        }
    }

    pub(super) fn division(&self) -> Option<&str> {
        match self {
            Self::Count(share) | Self::All { share, .. } => share.division.as_deref(),
            _ => None,
        }
    }

    /// The keys of the figures that answer this question about `aim`.
    pub(super) fn keys(&self, aim: Aim) -> Vec<&'static str> {
        let optimum: &[_] = match aim {
            Aim::Fewest(_) | Aim::Most(_) => &["size"],
            Aim::Best | Aim::Worst => &["covered", "uncovered"],
            Aim::Solutions | Aim::Any { .. } => &[],
        };
        let counts: &[_] = match self {
            Self::Count(_) if aim.is_by_size() => &["solutions", "classes", "by_size"],
            Self::Count(_) => &["solutions", "classes"],
            Self::Stats => &["solutions", "classes", "placements"],
            _ => &[],
        };
        [optimum, counts].concat()
    }

    pub(super) fn pose(&self, arguments: Arguments) -> Arguments {
        let arguments = match *self {
            Self::One => arguments,
            Self::Count(_) => arguments.word("--count"),
            Self::All { distinct, .. } => arguments.word("--all").flag("--distinct", distinct),
            Self::Stats => arguments.word("--stats"),
            Self::ByChance { method, seed } => {
                let name = match method {
                    Method::Random => "random",
                    Method::Evolve => "evolve",
                };
                (arguments.option("--method", Some(name))).option("--seed", Some(seed))
            }
        };
        // A stored file is read up to these two, so they come last.
        (arguments.option("--shard", self.shard())).option("--division", self.division())
    }
}
