//! Finds the cells of a board: the largest group of like-sized patches of flat colour that are roughly
//! square, and stand in even rows and columns. Some may be missing, where a mark breaks a cell up.

use super::{Pixels, distance};
use crate::puzzle::Puzzle;

/// Neighbouring pixels that differ by more than one of these lie on an edge. Faint lines need the first,
/// and the noise of JPEG the last.
const EDGES: [u8; 3] = [5, 12, 28];
/// The least side of a patch, in pixels.
const LEAST: f32 = 7.0;
/// No board has more than a fraction of so many patches, and pairing them takes time.
const MOST_PATCHES: usize = 5000;

/// The cells of a board.
pub(super) struct Lattice {
    /// The middles of the columns from the left, and of the rows from the top.
    pub(super) middles: [Vec<f32>; 2],
    /// The distance between two middles.
    pub(super) pitch: f32,
    /// The side of a cell's flat colour.
    pub(super) side: f32,
    /// The cells that were seen.
    seen: usize,
}

#[derive(Clone, Copy)]
struct Patch {
    middle: [f32; 2],
    side: f32,
}

pub(super) fn find(pixels: &Pixels) -> Option<Lattice> {
    let groups = EDGES
        .into_iter()
        .flat_map(|edge| groups(&patches(pixels, edge)));
    let groups = Vec::from_iter(groups);
    let best = groups
        .iter()
        .filter_map(|it| lattice(pixels, it.clone()))
        .max_by_key(|it| it.seen)?;
    // A far larger group that is no board is one that was cut off, and this is a part of it or an icon.
    groups
        .iter()
        .all(|it| 4 * it.len() <= 5 * best.seen)
        .then_some(best)
}

/// The connected sets of pixels off every edge that are roughly square.
fn patches(pixels: &Pixels, edge: u8) -> Vec<Patch> {
    let Pixels {
        width, ref colours, ..
    } = *pixels;
    let differs = |at: usize, next: usize| {
        colours
            .get(next)
            .is_some_and(|&it| distance(it, colours[at]) > edge)
    };
    let is_edge = |at: usize| {
        (at + 1).is_multiple_of(width) || differs(at, at + 1) || differs(at, at + width)
    };
    let mut is_free = Vec::from_iter((0..colours.len()).map(|at| !is_edge(at)));
    let (mut patches, mut stack) = (Vec::new(), Vec::new());
    for start in 0..colours.len() {
        if !is_free[start] {
            continue;
        }
        // A flood fill by runs. The last column is all edge, so no run leaves its row.
        let (mut low, mut high, mut area) = ([usize::MAX; 2], [0; 2], 0);
        stack.push(start);
        while let Some(at) = stack.pop() {
            if !is_free[at] {
                continue;
            }
            let first = at - is_free[..at].iter().rev().take_while(|&&it| it).count();
            let end = at + is_free[at..].iter().take_while(|&&it| it).count();
            is_free[first..end].fill(false);
            let (x, y) = (first % width, first / width);
            (low, high) = (
                [low[0].min(x), low[1].min(y)],
                [high[0].max(x + end - first), high[1].max(y + 1)],
            );
            area += end - first;
            for beside in [first.wrapping_sub(width), first + width]
                .into_iter()
                .filter(|&it| it < colours.len())
            {
                let run = &is_free[beside..beside + end - first];
                stack.extend(
                    (0..run.len())
                        .filter(|&it| run[it] && (it == 0 || !run[it - 1]))
                        .map(|it| beside + it),
                );
            }
        }
        let [across, down] = [0, 1].map(|axis| (high[axis] - low[axis]) as f32);
        let (short, long) = (across.min(down), across.max(down));
        if short >= LEAST && long <= 1.3 * short && area as f32 >= 0.3 * across * down {
            let middle = [0, 1].map(|axis| (low[axis] + high[axis] + 1) as f32 / 2.0);
            patches.push(Patch {
                middle,
                side: (across + down) / 2.0,
            });
        }
    }
    patches.sort_by(|a, b| b.side.total_cmp(&a.side));
    patches.truncate(MOST_PATCHES);
    patches
}

/// Patches with their columns and rows.
type Group = Vec<([i32; 2], Patch)>;

/// The step from one patch to another, if they are like-sized neighbours in a row or a column.
fn step(from: &Patch, to: &Patch) -> Option<[i32; 2]> {
    let (side, way) = (
        from.side.max(to.side),
        [0, 1].map(|it| to.middle[it] - from.middle[it]),
    );
    let along = usize::from(way[1].abs() > way[0].abs());
    let is_next = side <= 1.3 * from.side.min(to.side)
        && way[1 - along].abs() <= 0.2 * side
        && (0.9 * side..=1.45 * side + 4.0).contains(&way[along].abs());
    is_next.then(|| {
        [0, 1].map(|axis| {
            if axis == along {
                way[axis].signum() as i32
            } else {
                0
            }
        })
    })
}

fn groups(patches: &[Patch]) -> Vec<Group> {
    let (mut left, mut groups) = (patches.to_vec(), Vec::new());
    while let Some(first) = left.pop() {
        let (mut group, mut head) = (vec![([0, 0], first)], 0);
        while let Some(&([x, y], patch)) = group.get(head) {
            left.retain(|other| {
                step(&patch, other)
                    .map(|[dx, dy]| group.push(([x + dx, y + dy], *other)))
                    .is_none()
            });
            head += 1;
        }
        groups.extend((group.len() >= 8).then_some(group));
    }
    groups
}

fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}

/// The board that a group makes, once the few patches that only happen to adjoin it are left out.
fn lattice(pixels: &Pixels, mut group: Group) -> Option<Lattice> {
    let spans = loop {
        let places = |axis: usize| group.iter().map(move |it| it.0[axis]);
        let spans = [
            places(0).min()?..=places(0).max()?,
            places(1).min()?..=places(1).max()?,
        ];
        let outermost = [0, 1]
            .into_iter()
            .flat_map(|axis| [(axis, *spans[axis].start()), (axis, *spans[axis].end())]);
        let count = |&(axis, line): &(usize, i32)| places(axis).filter(|&it| it == line).count();
        match outermost.min_by_key(count)? {
            (axis, line) if 3 * count(&(axis, line)) <= spans[1 - axis].clone().count() => {
                group.retain(|it| it.0[axis] != line)
            }
            _ => break spans,
        }
    };
    let middles = |axis: usize| {
        let middle = |line| {
            median(
                group
                    .iter()
                    .filter(|it| it.0[axis] == line)
                    .map(|it| it.1.middle[axis]),
            )
        };
        spans[axis].clone().map(middle).collect::<Option<Vec<_>>>()
    };
    let middles = [middles(0)?, middles(1)?];
    let gaps = || {
        middles
            .iter()
            .flat_map(|it| it.windows(2).map(|two| two[1] - two[0]))
    };
    let (pitch, side) = (median(gaps())?, median(group.iter().map(|it| it.1.side))?);
    let is_even = gaps().all(|gap| (gap / pitch - 1.0).abs() < 0.2);
    let lattice = Lattice {
        middles,
        pitch,
        side,
        seen: group.len(),
    };
    let lattice = is_even.then(|| lattice.completed(pixels))??;
    let [columns, rows] = lattice.middles.each_ref().map(Vec::len);
    let is_board = columns == rows
        && (4..=Puzzle::MOST_RANKS).contains(&rows)
        && 2 * group.len() >= rows * rows;
    is_board.then_some(lattice)
}

impl Lattice {
    /// With the outer cells of which the picture's edge has left more than half. It is `None` if the
    /// cells go on in any other way. Where both rows and columns are cut, whole ones may be lost too, so
    /// that is accepted only of a tight crop.
    fn completed(mut self, pixels: &Pixels) -> Option<Self> {
        let ends = [pixels.width, pixels.height].map(|it| it as f32);
        let (mut is_cut, mut is_loose) = ([false; 2], false);
        for (axis, outward) in [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0_f32)] {
            let middles = &self.middles[axis];
            let (last, edge) = if outward < 0.0 {
                (middles[0], 0.0)
            } else {
                (middles[middles.len() - 1], ends[axis])
            };
            let shown = (edge - last).abs() / self.pitch - 0.5;
            is_loose |= shown >= 1.2;
            if self.goes_on(pixels, axis, last + outward * 0.72 * self.pitch) {
                (0.55..1.2).contains(&shown).then_some(())?;
                is_cut[axis] = true;
                self.middles[axis].push(last + outward * self.pitch);
                self.middles[axis].sort_by(f32::total_cmp);
            }
        }
        (!is_loose || is_cut != [true; 2]).then_some(self)
    }

    /// Whether most of the lines between the cells reach so `far` along an axis.
    fn goes_on(&self, pixels: &Pixels, axis: usize, far: f32) -> bool {
        let at = |across: f32| {
            pixels.at(if axis == 0 {
                [far, across]
            } else {
                [across, far]
            })
        };
        let reach = (0.15 * self.pitch) as i16 + 1;
        let has_line = |two: &&[f32]| {
            let sample = |out: i16| at(two[0].midpoint(two[1]) + f32::from(out));
            let sides = [sample(-reach - 1), sample(reach + 1)];
            let is_ink = |pixel| {
                sides
                    .iter()
                    .flatten()
                    .all(|&side| distance(side, pixel) > EDGES[1])
            };
            (-reach..=reach).filter_map(sample).any(is_ink)
        };
        let pairs = self.middles[1 - axis].windows(2);
        4 * pairs.clone().filter(has_line).count() > 3 * pairs.len()
    }
}
