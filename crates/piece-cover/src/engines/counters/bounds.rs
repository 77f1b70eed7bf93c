//! What several counters deduce together, from the number of pieces that are left.

use std::ops::Range;

use super::node::{Conflict, Node};
use crate::tables::network::Network;

/// More layers would seldom tell anything new.
const MOST_LAYERS: usize = 12;

/// Sets of counters that always hold and share no candidate, such as the ranks.
pub(super) fn layers(network: &Network) -> Vec<Vec<usize>> {
    let (always, mut layers) = (network.always(), Vec::<(Vec<usize>, Vec<bool>)>::new());
    for (nth, counter) in network.counters.iter().enumerate().skip(network.cover.end) {
        let members = counter.members.iter().map(|&member| member as usize);
        if counter.flag as usize != always || members.clone().any(|member| member > always) {
            continue;
        }
        let has_room = |layer: &(_, Vec<bool>)| members.clone().all(|member| !layer.1[member]);
        let at = layers.iter().position(has_room).unwrap_or(layers.len());
        if at < MOST_LAYERS {
            layers.resize_with(layers.len().max(at + 1), || {
                (Vec::new(), vec![false; always])
            });
            layers[at].0.push(nth);
            members.for_each(|member| layers[at].1[member] = true);
        }
    }
    layers.into_iter().map(|layer| layer.0).collect()
}

impl Node {
    /// How many more members `counter` needs, and how many more it can take.
    #[inline]
    pub(super) fn wants(&self, network: &Network, counter: usize) -> (i32, i32) {
        let (own, (chosen, open)) = (&network.counters[counter], self.tally(network, counter));
        (
            (i32::from(own.least) - chosen).max(0),
            open.min(i32::from(own.most) - chosen),
        )
    }

    /// The pieces that are left must meet the needs of a `layer`, and fit into it or beside it. Gives the
    /// room that is to spare.
    pub(super) fn spare_room(&self, network: &Network, layer: &[usize]) -> Result<i32, Conflict> {
        let open = |counter| self.tally(network, counter).1;
        let (mut needed, mut room) = (0, network.troops.clone().map(open).sum::<i32>());
        for &counter in layer {
            let (needs, takes) = self.wants(network, counter);
            (needed, room) = (needed + needs, room + takes - open(counter));
        }
        let left = self.left as i32;
        (needed <= left && left <= room)
            .then_some(room - left)
            .ok_or(None)
    }

    /// The pieces that are left must make up what `counters` lack, but for so many `misses`. None does
    /// more than its gain: the lacking counters and helpers that it is in. So a candidate is ruled out
    /// if it falls short even beside the best of the others.
    pub(super) fn weigh_gains(
        &mut self,
        network: &Network,
        (counters, mut misses): (Range<usize>, usize),
        gains: &mut [i32],
    ) -> Result<(), Conflict> {
        gains.fill(0);
        let mut lacks = Vec::with_capacity(counters.len());
        for counter in counters {
            let (own, needs) = (&network.counters[counter], self.wants(network, counter).0);
            if self.values[own.flag as usize] == Some(false) {
                misses = misses.saturating_sub(1);
            } else if needs > 0 {
                let mut promised = 0;
                for &member in &own.members {
                    match network.definition(member as usize) {
                        None => gains[member as usize] += 1,
                        Some(_) if self.values[member as usize] == Some(false) => {}
                        Some(helper) if self.wants(network, helper).0 > 0 => {
                            promised += i32::from(self.values[member as usize].is_some());
                            (network.counters[helper].members.iter())
                                .for_each(|&it| gains[it as usize] += 1);
                        }
                        Some(_) => {}
                    }
                }
                lacks.push(needs + promised);
            }
        }
        if misses > 0 {
            lacks.sort_unstable();
            lacks.truncate(lacks.len().saturating_sub(misses));
        }
        let open = (gains.iter().zip(&self.values)).filter(|own| own.1.is_none());
        let mut best = Vec::from_iter(open.map(|own| *own.0));
        let at = best.len().checked_sub(self.left).ok_or(None)?;
        let (_, &mut last, others) = best.select_nth_unstable(at);
        let wanted = lacks.iter().sum::<i32>() - others.iter().sum::<i32>();
        (last >= wanted).then_some(()).ok_or(None)?;
        for (candidate, &gain) in gains.iter().enumerate() {
            if gain < wanted && self.values[candidate].is_none() {
                self.set(candidate, false)?;
            }
        }
        Ok(())
    }
}
