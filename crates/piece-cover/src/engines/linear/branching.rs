//! Reliability branching: a variable is tried with a few pivots until its pseudocosts are known.

use super::program::{Fixings, Program};
use super::simplex::Tableau;

/// So many of the likeliest variables are compared.
const RIVALS: usize = 4;
/// The pivots of a trial.
const PIVOTS: usize = 6;

/// One of the two ways to fix a variable.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) variable: usize,
    pub(super) is_chosen: bool,
    /// How far that moves it.
    distance: f64,
}

impl Branch {
    /// Leaving it out, and choosing it.
    pub(super) fn both(variable: usize, values: &[f64]) -> [Self; 2] {
        [false, true].map(|is_chosen| Self {
            variable,
            is_chosen,
            distance: (f64::from(u8::from(is_chosen)) - values[variable]).abs(),
        })
    }

    pub(super) fn taken(self, fixings: &Fixings, program: &Program) -> Fixings {
        let mut fixings = fixings.clone();
        fixings.fix(self.variable, self.is_chosen, program);
        fixings
    }
}

/// By variable and way, what the objective has gained for each unit of distance.
pub(super) struct Pseudocosts {
    each: Vec<[Mean; 2]>,
    all: [Mean; 2],
}

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    count: u32,
}

impl Mean {
    fn get(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / f64::from(self.count))
    }
}

impl Pseudocosts {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            each: vec![Default::default(); variables],
            all: [Mean { sum: 0.1, count: 1 }; 2],
        }
    }

    pub(super) fn learn(&mut self, branch: Branch, gain: f64) {
        let way = usize::from(branch.is_chosen);
        for mean in [&mut self.each[branch.variable][way], &mut self.all[way]] {
            if let Some(count) = mean.count.checked_add(1) {
                mean.sum += gain.max(0.0) / branch.distance.max(0.01);
                mean.count = count;
            }
        }
    }

    fn gain(&self, branch: Branch) -> f64 {
        let way = usize::from(branch.is_chosen);
        let mean = self.each[branch.variable][way]
            .get()
            .or(self.all[way].get());
        mean.unwrap_or(0.0) * branch.distance
    }

    /// The variable to branch on, unless none is free. A gain past `limit` counts for no more.
    #[inline(always)]
    pub(super) fn choose(
        &mut self,
        (program, fixings): (&Program, &Fixings),
        (tableau, values): (&Tableau, &[f64]),
        limit: f64,
        work: &mut u64,
    ) -> Option<usize> {
        // Both branches should gain, and a variable near 1 leads sooner to a solution.
        let merit = |variable: usize, [down, up]: [f64; 2]| {
            (down + 0.002) * (up + 0.002) * (1.0 + values[variable])
        };
        let guess = |at| merit(at, Branch::both(at, values).map(|branch| self.gain(branch)));
        let fractions = fixings
            .free
            .ones()
            .filter(|&at| (values[at] - 0.5).abs() < 0.499);
        let mut ranked = Vec::from_iter(fractions.map(|at| (guess(at), at)));
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.truncate(RIVALS);
        for (own, variable) in &mut ranked {
            if self.each[*variable].iter().any(|mean| mean.count == 0) {
                let mut gains = [0.0; 2];
                for (gain, branch) in gains.iter_mut().zip(Branch::both(*variable, values)) {
                    let fixings = branch.taken(fixings, program);
                    let mut trial = tableau.narrowed(&fixings, work);
                    trial.solve(&fixings, limit, PIVOTS, work);
                    *gain = (trial.objective.min(limit) - tableau.objective).max(0.0);
                    self.learn(branch, *gain);
                }
                *own = merit(*variable, gains);
            }
        }
        let best = ranked.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
        best.map(|(_, variable)| variable)
            .or(fixings.free.minimum())
    }
}
