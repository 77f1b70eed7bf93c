//! What is decided at one node of the search, and all that single counters deduce from it.

use crate::tables::network::Network;

#[derive(Clone)]
pub(super) struct Node {
    /// By variable.
    pub(super) values: Vec<Option<bool>>,
    /// By counter: how many more of its members may turn out false, and how many true.
    spare: Vec<[i16; 2]>,
    /// The variables that have a value, of which their counters have not heard.
    pending: Vec<u32>,
    /// The pieces that are yet to be placed.
    pub(super) left: usize,
}

/// The counter that cannot hold, if it is one.
pub(super) type Conflict = Option<usize>;

impl Node {
    pub(super) fn root(network: &Network, pieces: usize) -> Result<Self, Conflict> {
        let spare = network
            .counters
            .iter()
            .map(|it| [it.members.len() as i16 - it.least, it.most]);
        let mut root = Self {
            values: vec![None; network.flag_of.len()],
            spare: spare.collect(),
            pending: Vec::new(),
            left: pieces,
        };
        root.set(network.always(), true)?;
        for counter in 0..network.counters.len() {
            root.examine(network, counter, false)?;
            root.examine(network, counter, true)?;
        }
        Ok(root)
    }

    /// How many members of `counter` are true, and how many are undecided.
    #[inline]
    pub(super) fn tally(&self, network: &Network, counter: usize) -> (i32, i32) {
        let (own, [falses, trues]) = (&network.counters[counter], self.spare[counter]);
        let chosen = i32::from(own.most - trues);
        (chosen, i32::from(falses + own.least) - chosen)
    }

    #[inline]
    pub(super) fn set(&mut self, variable: usize, value: bool) -> Result<(), Conflict> {
        match self.values[variable] {
            None => {
                self.values[variable] = Some(value);
                self.pending.push(variable as u32);
                Ok(())
            }
            Some(own) => (own == value).then_some(()).ok_or(None),
        }
    }

    pub(super) fn is_settled(&self) -> bool {
        self.pending.is_empty()
    }

    /// Tells the counters what has been set, until they deduce nothing more.
    pub(super) fn propagate(&mut self, network: &Network) -> Result<(), Conflict> {
        while let Some(variable) = self.pending.pop() {
            let variable = variable as usize;
            let value = self.values[variable] == Some(true);
            if value && variable < network.always() {
                self.left = self.left.checked_sub(1).ok_or(None)?;
            }
            for &counter in &network.member_of[variable] {
                let spare = &mut self.spare[counter as usize][usize::from(value)];
                *spare -= 1;
                if *spare <= 0 {
                    self.examine(network, counter as usize, value)?;
                }
            }
            for &counter in &network.flag_of[variable] {
                self.examine(network, counter as usize, false)?;
                self.examine(network, counter as usize, true)?;
            }
        }
        Ok(())
    }

    /// Acts on `counter` if no more of its members can have `value`.
    #[inline]
    fn examine(&mut self, network: &Network, counter: usize, value: bool) -> Result<(), Conflict> {
        let (own, spare) = (
            &network.counters[counter],
            self.spare[counter][usize::from(value)],
        );
        let binding = !(own.defines && value);
        match self.values[own.flag as usize] {
            None if spare < 0 => self.set(own.flag as usize, !binding),
            Some(flag) if flag == binding && spare < 0 => Err(Some(counter)),
            // Once the army stands, what is undecided is false and need not be told so.
            Some(flag) if flag == binding && spare == 0 && (self.left > 0 || !value) => {
                for &member in &own.members {
                    if self.values[member as usize].is_none() {
                        self.set(member as usize, !value)?;
                    }
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
