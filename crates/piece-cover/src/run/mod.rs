//! Running an engine: on which threads, and how its work is shared and resumed.

pub(crate) mod first;
pub(crate) mod ledger;
pub(crate) mod list;
pub(crate) mod parts;
pub(crate) mod shard;
pub(crate) mod tally;
