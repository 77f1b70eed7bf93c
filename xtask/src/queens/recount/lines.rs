//! Parallel lines, each as often as it holds a queen.

/// A set of parallel lines, one bit each.
pub(super) type Set = u64;

/// The lines with numbers below `line`.
pub(super) fn below(line: i32) -> Set {
    ((1u128 << line.clamp(0, 64)) - 1) as Set
}

pub(super) fn members(mut set: Set) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let lowest = set.trailing_zeros() as i32;
        set &= set.checked_sub(1)?;
        Some(lowest)
    })
}

/// The queens' lines of one direction, of which some may be missing still.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    /// The lines that hold a queen, and how many each holds.
    pub(super) held: Set,
    queens: [u8; 64],
    /// The sum of the queens' lines, and that of their squares.
    pub(super) sum: i32,
    pub(super) squares: i32,
    missing: i32,
    /// What the missing lines may be.
    allowed: Set,
}

impl Lines {
    /// One of the `queens` on each line of `held`. The others are to go on `allowed` ones.
    pub(super) fn new(held: Set, allowed: Set, queens: i32) -> Self {
        let mut lines = Self {
            held: 0,
            queens: [0; 64],
            sum: 0,
            squares: 0,
            missing: queens,
            allowed,
        };
        members(held).for_each(|line| lines.add(line));
        lines
    }

    fn add(&mut self, line: i32) {
        self.held |= 1 << line;
        self.queens[line as usize] += 1;
        self.sum += line;
        self.squares += line * line;
        self.missing -= 1;
    }

    /// With `line` as the lowest of those that were missing.
    fn with(mut self, line: i32) -> Self {
        self.add(line);
        self.allowed &= !below(line);
        self
    }

    /// What is left to seat once a queen stands on `line`.
    pub(super) fn without(mut self, line: i32) -> Self {
        self.queens[line as usize] -= 1;
        self.held ^= Set::from(self.queens[line as usize] == 0) << line;
        self
    }

    pub(super) fn distinct(&self) -> i32 {
        self.held.count_ones() as i32
    }

    /// Every way to add the missing lines.
    pub(super) fn completions(self) -> Vec<Self> {
        if self.missing == 0 {
            return vec![self];
        }
        Vec::from_iter(members(self.allowed).flat_map(|line| self.with(line).completions()))
    }

    /// Visits those with this `sum`, with `squares` between two bounds, and `most` distinct lines at most.
    pub(super) fn complete(
        &self,
        sum: i32,
        squares: [i32; 2],
        most: i32,
        visit: &mut impl FnMut(&Self),
    ) {
        match self.bounds_on_squares(sum) {
            Some([low, high]) if low <= squares[1] && squares[0] <= high => {}
            _ => return,
        }
        if self.missing == 0 {
            return visit(self);
        }
        // The lowest missing line is at most their mean, and leaves no more than the others can make up.
        let (rest, top) = (sum - self.sum, self.allowed.ilog2() as i32);
        let lowest = below(rest / self.missing + 1) & !below(rest - (self.missing - 1) * top);
        let allowed = self.allowed
            & if self.distinct() < most {
                Set::MAX
            } else {
                self.held
            };
        for line in members(lowest & allowed) {
            self.with(line).complete(sum, squares, most, visit);
        }
    }

    /// Bounds on the sum of the squares of a completion with this `sum`. `None` if there is none.
    pub(super) fn bounds_on_squares(&self, sum: i32) -> Option<[i32; 2]> {
        let (missing, rest) = (self.missing, sum - self.sum);
        if missing == 0 {
            return (rest == 0).then_some([self.squares; 2]);
        }
        let bottom = self.allowed.trailing_zeros() as i32;
        let top = self.allowed.checked_ilog2()? as i32;
        // The squares are least if the lines are all alike. And each has (x - bottom)(x - top) ≤ 0.
        let low = rest * rest / missing;
        let high = ((bottom + top) * rest - missing * bottom * top).min(rest * rest);
        let is_in_reach = (missing * bottom..=missing * top).contains(&rest);
        is_in_reach.then_some([self.squares + low, self.squares + high])
    }
}
