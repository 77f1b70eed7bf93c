//! What can be asked and what is answered, with the slow rule that every answer obeys. Nothing here
//! searches.

pub(crate) mod answer;
pub(crate) mod army;
pub(crate) mod check;
pub(crate) mod chessboard;
mod counting;
pub(crate) mod famous;
pub(crate) mod feature;
pub(crate) mod goal;
mod judge;
pub(crate) mod natural;
pub(crate) mod obstacle;
pub(crate) mod puzzle;
pub(crate) mod quotas;
pub(crate) mod rules;
pub(crate) mod symmetry;
pub(crate) mod troop;
