//! The bound on a split of the lines, by dual decomposition, for sixteen splits at once.
//!
//! A square is *live* if it can still take a white queen, or can still be left alone. Give each live
//! white square one weight and each live black square another, and let every square share its weight
//! in any way between its two diagonals. A diagonal serves one side, so the squares of a solution
//! weigh at most the sum, over all diagonals, of the heavier side's shares. If the squares that are
//! wanted weigh more, there is no solution.
//!
//! That holds for any shares. Good ones are found by diffusion: each square in turn moves weight
//! toward the diagonal on which its side is further behind. The best shares would give a minimum cut.

use puzzle_board::Size;

/// The longest side. The patterns of a side are listed, and the sums here fit 16 bits.
pub(super) const LONGEST: usize = 20;

/// The splits that are examined at once.
pub(super) const LANES: usize = 16;

/// The diagonals of one direction have numbers below this.
const DIAGONALS: usize = 2 * LONGEST;

/// The rounds of diffusion.
const SWEEPS: usize = 2;

const WHITE: usize = 0;
const BLACK: usize = 1;

type Lanes = [i16; LANES];

/// The falling diagonal through a square, and the rising one, in one numbering.
#[inline(always)]
pub(super) fn diagonals(rank: usize, file: usize) -> [usize; 2] {
    [rank + file, DIAGONALS + LONGEST + rank - file]
}

/// The white files, and the diagonals that are decided.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub(super) files: u32,
    /// The white diagonals and those without a white queen, each as bits in words of a lane's width.
    diagonals: [[u16; 2 * DIAGONALS / 16]; 2],
}

impl Split {
    pub(super) fn new(files: u32) -> Self {
        let diagonals = Default::default();
        Self { files, diagonals }
    }

    pub(super) fn both_ways(self, diagonal: usize) -> [Self; 2] {
        [WHITE, BLACK].map(|side| {
            let mut split = self;
            split.diagonals[side][diagonal / 16] |= 1 << (diagonal % 16);
            split
        })
    }

    /// Whether `diagonal` was called white, if it is decided.
    pub(super) fn is_white(&self, diagonal: usize) -> Option<bool> {
        let has = |side: usize| self.diagonals[side][diagonal / 16] >> (diagonal % 16) & 1 == 1;
        (has(WHITE) || has(BLACK)).then_some(has(WHITE))
    }
}

/// What a split turns out to be.
#[derive(Clone, Copy)]
pub(super) enum Finding {
    Refuted,
    /// Both sides have live squares on this diagonal.
    Contested(usize),
    /// No diagonal is contested, and both sides have enough live squares.
    Settled,
}

/// The bound for one pattern of white ranks, with room to work in. No sum wraps: the live squares of
/// the two sides lie on different ranks and files, so the product of their numbers is at most 10⁴.
pub(super) struct Bound {
    size: Size,
    ranks: u32,
    /// The squares that each side needs.
    wanted: [usize; 2],
    /// By square, all ones if it is live.
    live: Vec<Lanes>,
    /// By square, the weight that it gives to its falling diagonal.
    shares: Vec<Lanes>,
}

impl Bound {
    pub(super) fn new(size: Size, ranks: u32, white: usize, alone: usize) -> Self {
        let squares = vec![[0; LANES]; size.ranks() * size.files()];
        Self {
            size,
            ranks,
            wanted: [white, alone],
            live: squares.clone(),
            shares: squares,
        }
    }

    /// The side that a rank can serve.
    #[inline(always)]
    fn side(&self, rank: usize) -> usize {
        usize::from(self.ranks >> rank & 1 == 0)
    }

    #[inline(always)]
    pub(super) fn examine(&mut self, splits: &[Split; LANES]) -> [Finding; LANES] {
        let counts = self.mark_live_squares(splits);
        let mut totals = [[0; LANES]; 2];
        for side in [WHITE, BLACK] {
            for &count in &counts[side][..DIAGONALS] {
                totals[side] = each(totals[side], count, i16::wrapping_add);
            }
        }
        // The sides weigh the same in all.
        let weights = [totals[BLACK], totals[WHITE]];
        let imbalance = self.diffuse(weights);

        // The diagonal on which most is at stake, after a first one on which nothing is.
        let (mut stakes, mut contested) = ([0; LANES], [0; LANES]);
        for (diagonal, (&white, &black)) in (0..).zip(counts[WHITE].iter().zip(&counts[BLACK])) {
            let white = each(white, weights[WHITE], i16::wrapping_mul);
            let stake = each(
                white,
                each(black, weights[BLACK], i16::wrapping_mul),
                i16::min,
            );
            for lane in 0..LANES {
                let is_more = stake[lane] > stakes[lane];
                contested[lane] = if is_more { diagonal } else { contested[lane] };
            }
            stakes = each(stakes, stake, i16::max);
        }

        let mut findings = [Finding::Refuted; LANES];
        for lane in 0..LANES {
            let [white, black] = totals.map(|total| total[lane] as usize);
            let wanted = black * self.wanted[WHITE] + white * self.wanted[BLACK];
            // The heavier of two is half of their sum and their difference.
            let most = white * black + imbalance[lane] as usize / 2;
            if white >= self.wanted[WHITE] && black >= self.wanted[BLACK] && wanted <= most {
                findings[lane] = match stakes[lane] {
                    0 => Finding::Settled,
                    _ => Finding::Contested(contested[lane] as usize),
                };
            }
        }
        findings
    }

    /// Fills `live`, and returns the live squares of each side on each diagonal.
    #[inline(always)]
    fn mark_live_squares(&mut self, splits: &[Split; LANES]) -> [[Lanes; 2 * DIAGONALS]; 2] {
        let mut open_files = [[[0; LANES]; LONGEST.next_multiple_of(16)]; 2];
        let mut open_diagonals = [[[0; LANES]; 2 * DIAGONALS]; 2];
        for side in [WHITE, BLACK] {
            let flip = if side == WHITE { 0 } else { u32::MAX };
            for (word, open) in open_files[side].chunks_mut(16).enumerate() {
                unpack(
                    splits,
                    |split| ((split.files ^ flip) >> (16 * word)) as u16,
                    open,
                );
            }
            for (word, open) in open_diagonals[side].chunks_mut(16).enumerate() {
                unpack(splits, |split| !split.diagonals[1 - side][word], open);
            }
        }
        let (mut counts, files) = ([[[0; LANES]; 2 * DIAGONALS]; 2], self.size.files());
        for rank in 0..self.size.ranks().min(LONGEST) {
            let side = self.side(rank);
            let (open, counts) = (&open_diagonals[side], &mut counts[side]);
            for (file, live) in (0..LONGEST).zip(&mut self.live[rank * files..][..files]) {
                let [falling, rising] = diagonals(rank, file);
                let is_open = each(open[falling], open[rising], |one, other| one & other);
                *live = each(is_open, open_files[side][file], |one, other| one & other);
                counts[falling] = each(counts[falling], *live, i16::wrapping_sub);
                counts[rising] = each(counts[rising], *live, i16::wrapping_sub);
            }
        }
        counts
    }

    /// Shares the weights out, and returns the sum of the differences between the sides on each
    /// diagonal.
    #[inline(always)]
    fn diffuse(&mut self, weights: [Lanes; 2]) -> Lanes {
        // White's shares less Black's. Black's weights and shares are negative.
        let mut leads = [[0_i16; LANES]; 2 * DIAGONALS];
        let weights = [
            weights[WHITE],
            each([0; LANES], weights[BLACK], i16::wrapping_sub),
        ];
        let files = self.size.files();
        for sweep in 0..=SWEEPS {
            for rank in 0..self.size.ranks().min(LONGEST) {
                let weight = weights[self.side(rank)];
                let live = &self.live[rank * files..][..files];
                let shares = &mut self.shares[rank * files..][..files];
                for (file, (live, shares)) in (0..LONGEST).zip(live.iter().zip(shares)) {
                    let [falling, rising] = diagonals(rank, file);
                    let (mut down, mut up, mut share) = (leads[falling], leads[rising], *shares);
                    let whole = each(weight, *live, |weight, live| weight & live);
                    if sweep == 0 {
                        share = each(whole, whole, |whole, _| whole >> 1);
                        down = each(down, share, i16::wrapping_add);
                        up = each(up, each(whole, share, i16::wrapping_sub), i16::wrapping_add);
                    } else {
                        for lane in 0..LANES {
                            let evened =
                                share[lane].wrapping_add(up[lane].wrapping_sub(down[lane]) >> 1);
                            let new = evened.max(whole[lane].min(0)).min(whole[lane].max(0));
                            let moved = new.wrapping_sub(share[lane]);
                            down[lane] = down[lane].wrapping_add(moved);
                            up[lane] = up[lane].wrapping_sub(moved);
                            share[lane] = new;
                        }
                    }
                    (leads[falling], leads[rising], *shares) = (down, up, share);
                }
            }
        }
        let mut imbalance = [0; LANES];
        for lead in leads {
            imbalance = each(imbalance, lead, |sum, lead| {
                sum.wrapping_add(lead.wrapping_abs())
            });
        }
        imbalance
    }
}

/// Spreads a word of each split over `bits`: all ones in its lane where the bit is set.
#[inline(always)]
fn unpack(splits: &[Split; LANES], word: impl Fn(&Split) -> u16, bits: &mut [Lanes]) {
    let mut words = [0; LANES];
    for lane in 0..LANES {
        words[lane] = word(&splits[lane]) as i16;
    }
    for bit in bits.iter_mut().rev() {
        *bit = each(words, words, |word, _| word >> 15);
        words = each(words, words, i16::wrapping_add);
    }
}

#[inline(always)]
fn each(mut one: Lanes, other: Lanes, combine: impl Fn(i16, i16) -> i16) -> Lanes {
    for lane in 0..LANES {
        one[lane] = combine(one[lane], other[lane]);
    }
    one
}
