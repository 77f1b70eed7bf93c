//! The symmetry group of a puzzle, of any order.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use puzzle_board::{Colour, Kind, Piece, Regions, Size, Square, Symmetry, Topology};
use puzzle_watch::Watch;

use crate::model::puzzle::Puzzle;
use crate::model::troop::{Placed, TroopId};

/// A permutation of the squares and the troops: a turn or a mirror, then a shift round a wrapped
/// board, and perhaps an exchange of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Permutation {
    size: Size,
    turn: Symmetry,
    up: u16,
    right: u16,
    /// The troops of each side, if the sides are exchanged; else 0.
    exchanged: u8,
}

impl Permutation {
    /// A turn or a mirror alone, which must map `size` to itself.
    pub(crate) fn turning(size: Size, turn: Symmetry) -> Self {
        Self {
            size,
            turn,
            up: 0,
            right: 0,
            exchanged: 0,
        }
    }

    /// The turn, and the ranks and files of the shift that follows it.
    pub(crate) fn factors(self) -> (Symmetry, usize, usize) {
        (self.turn, self.up.into(), self.right.into())
    }

    pub(crate) fn square(self, square: Square) -> Square {
        let turned = self.turn.square(self.size, square);
        let shifted = |at: usize, by: u16, side: usize| {
            let beyond = at + usize::from(by);
            beyond.checked_sub(side).unwrap_or(beyond)
        };
        let rank = shifted(turned.rank(), self.up, self.size.ranks());
        let file = shifted(turned.file(), self.right, self.size.files());
        Square::new(rank, file).expect("a shift stays on the board")
    }

    /// Equal sides have the same troops in the same order, White's first.
    #[inline]
    pub(crate) fn troop(self, troop: TroopId) -> TroopId {
        let side = usize::from(self.exchanged);
        TroopId::new((troop.index().checked_sub(side)).unwrap_or(troop.index() + side))
    }

    pub(crate) fn placed(self, (square, troop): Placed) -> Placed {
        (self.square(square), self.troop(troop))
    }

    /// The image of a placement, sorted.
    fn image(self, placed: &[Placed]) -> Vec<Placed> {
        let mut image = Vec::from_iter(placed.iter().map(|&piece| self.placed(piece)));
        image.sort_unstable();
        image
    }

    pub(crate) fn exchanges_sides(self) -> bool {
        self.exchanged > 0
    }

    /// The piece that acts as the image of `piece` does, white where colour makes no difference. No
    /// piece attacks like a pawn on its side.
    fn piece(self, piece: Piece, has_two_sides: bool) -> Option<Piece> {
        let is_pawn = piece.kind.moves().is_pawn();
        let upends_pawns = match self.turn {
            _ if !is_pawn => false,
            Symmetry::Identity | Symmetry::MirrorFiles => false,
            Symmetry::MirrorRanks | Symmetry::HalfTurn => true,
            _ => return None,
        };
        let changes_colour = match has_two_sides {
            true if is_pawn && upends_pawns != self.exchanges_sides() => return None,
            true => self.exchanges_sides(),
            false if is_pawn => upends_pawns,
            false => piece.colour == Colour::Black,
        };
        let colour = if changes_colour {
            !piece.colour
        } else {
            piece.colour
        };
        Some(Piece { colour, ..piece })
    }
}

/// A group of permutations. On a thin board two of its elements may move the squares alike; the size
/// of a class is the order over that of the stabiliser all the same.
#[derive(Clone, Debug)]
pub(crate) struct Group(Vec<Permutation>);

impl Group {
    /// The group of these `elements`, the identity first.
    pub(crate) fn new(elements: impl IntoIterator<Item = Permutation>) -> Self {
        Self(elements.into_iter().collect())
    }

    pub(crate) fn order(&self) -> usize {
        self.0.len()
    }

    /// The identity is first.
    pub(crate) fn elements(&self) -> &[Permutation] {
        &self.0
    }

    /// The elements that keep any number of `kind` that joins the army of `puzzle`.
    pub(crate) fn keeping(mut self, kind: Kind, puzzle: &Puzzle) -> Self {
        let white = kind.white();
        self.0.retain(|permutation| {
            let image = permutation.piece(white, puzzle.has_two_sides());
            image == Some(white) || image.is_some() && puzzle.growing_sides() == 2
        });
        self
    }

    /// The class of `placed`: each distinct image, sorted, the least first.
    pub(crate) fn class_of(&self, placed: &[Placed]) -> Vec<Vec<Placed>> {
        let mut class = Vec::from_iter(self.0.iter().map(|it| it.image(placed)));
        class.sort_unstable();
        class.dedup();
        class
    }

    /// The same images, the least first, and their number. A class of more than `most_held` pieces in
    /// all is made one image at a time, and the others then come in the order of the group. That
    /// takes long, so there are none if `watch` stops it.
    pub(crate) fn each_image<'a>(
        &'a self,
        placed: &'a [Placed],
        most_held: usize,
        watch: &Watch,
    ) -> Box<dyn ExactSizeIterator<Item = Vec<Placed>> + 'a> {
        if self.order() * placed.len() <= most_held {
            return Box::new(self.class_of(placed).into_iter());
        }
        let (hasher, mut by_hash) = (RandomState::new(), HashMap::<_, Vec<Permutation>>::new());
        let (mut kept, mut least) = (Vec::new(), (self.0[0].image(placed), 0));
        for &permutation in &self.0 {
            if watch.is_stopped() {
                return Box::new(std::iter::empty());
            }
            let image = permutation.image(placed);
            let alike = by_hash.entry(hasher.hash_one(&image)).or_default();
            if alike.iter().all(|other| other.image(placed) != image) {
                alike.push(permutation);
                least = least.min((image, kept.len()));
                kept.push(permutation);
            }
        }
        kept.swap(0, least.1);
        Box::new(kept.into_iter().map(|it| it.image(placed)))
    }
}

/// Whether ranks stay ranks.
fn is_upright(turn: Symmetry) -> bool {
    (turn as usize) < Symmetry::MirrorRising as usize
}

impl Puzzle {
    /// Every symmetry of the whole puzzle.
    pub(crate) fn symmetries(&self) -> Group {
        let (size, topology) = (self.size(), self.given().topology());
        let turns = Symmetry::ALL.into_iter().filter(|&turn| {
            turn.size(size) == size && (topology != Topology::Cylinder || is_upright(turn))
        });
        let ups = if topology.wraps_ranks() {
            size.ranks()
        } else {
            1
        };
        let rights = if topology.wraps_files() {
            size.files()
        } else {
            1
        };
        let exchanges = [0].into_iter().chain(self.troops_of_equal_sides());
        let mut elements = Vec::new();
        for exchanged in exchanges {
            for turn in turns.clone() {
                for shift in 0..ups * rights {
                    elements.push(Permutation {
                        up: (shift / rights) as u16,
                        right: (shift % rights) as u16,
                        exchanged: exchanged as u8,
                        ..Permutation::turning(size, turn)
                    });
                }
            }
        }
        let role = |square| {
            let is_wall = self.board().is_wall(square);
            (is_wall, self.is_free(square), self.is_target(square))
        };
        let special = Vec::from_iter(size.squares().filter(|&s| role(s) != (false, true, true)));
        elements.retain(|&permutation| {
            self.keeps_pieces(permutation)
                && (special.iter()).all(|&square| role(permutation.square(square)) == role(square))
                && self.keeps_shades(permutation)
                && self.keeps_quotas(permutation)
        });
        Group(elements)
    }

    /// The number of troops on each side, if the sides have the same pieces to place.
    fn troops_of_equal_sides(&self) -> Option<usize> {
        let (white, black) = self.troops().split_at(self.army().counts().len());
        let are_equal = !white.is_empty()
            && white.len() == black.len()
            && (white.iter().zip(black))
                .all(|(w, b)| (w.piece.kind, w.count) == (b.piece.kind, b.count));
        are_equal.then_some(white.len())
    }

    fn keeps_pieces(&self, permutation: Permutation) -> bool {
        let identity = Permutation::turning(self.size(), Symmetry::Identity);
        let maps = |piece, to| {
            permutation.piece(piece, self.has_two_sides())
                == identity.piece(to, self.has_two_sides())
        };
        let keeps_army = self.numbered_troops().all(|(id, troop)| {
            maps(
                troop.piece,
                self.troops()[permutation.troop(id).index()].piece,
            )
        });
        keeps_army
            && self.given().pieces().all(|(square, piece)| {
                let there = self.given().piece_at(permutation.square(square));
                there.is_some_and(|there| maps(piece, there))
            })
    }

    /// Ranks may become files only if they have one quota, and each region must become a region.
    fn keeps_quotas(&self, permutation: Permutation) -> bool {
        let (quotas, size) = (self.quotas(), self.size());
        let keeps = |regions: &Regions| {
            let mut images = vec![None; regions.len()];
            size.squares().all(|square| {
                match (regions.of(square), regions.of(permutation.square(square))) {
                    (Some(own), Some(image)) => *images[own].get_or_insert(image) == image,
                    (own, image) => own == image,
                }
            })
        };
        (is_upright(permutation.turn) || quotas.per_rank == quotas.per_file)
            && quotas.regions.as_ref().is_none_or(keeps)
    }

    /// A shift round an odd number of files or ranks mixes the shades.
    fn keeps_shades(&self, permutation: Permutation) -> bool {
        let squares = self.board().squares();
        let mut keeps = squares.map(|square| permutation.square(square).shade() == square.shade());
        !self.rules().opposite_bishops || keeps.next().is_none_or(|first| keeps.all(|k| k == first))
    }
}
