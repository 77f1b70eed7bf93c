//! Counts of any size.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{AddAssign, Deref};
use std::str::FromStr;

use num_bigint::{BigUint, ParseBigIntError};

/// A whole number with no upper limit, which compares with a plain integer. For arithmetic it
/// dereferences to a [`BigUint`].
///
/// ```
/// let count = piece_cover::Natural::from(388_u32);
/// assert!(count == 388 && count < 1_000_000_000_000);
/// assert_eq!(u64::try_from(&*count), Ok(388));
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Natural(pub BigUint);

impl Deref for Natural {
    type Target = BigUint;

    fn deref(&self) -> &BigUint {
        &self.0
    }
}

impl<T: Into<BigUint>> From<T> for Natural {
    fn from(number: T) -> Self {
        Self(number.into())
    }
}

impl AddAssign<&Self> for Natural {
    fn add_assign(&mut self, other: &Self) {
        self.0 += &other.0;
    }
}

// With one type of integer, a literal of any size needs no suffix.
impl PartialEq<u128> for Natural {
    fn eq(&self, other: &u128) -> bool {
        self.0 == BigUint::from(*other)
    }
}

impl PartialOrd<u128> for Natural {
    fn partial_cmp(&self, other: &u128) -> Option<Ordering> {
        self.0.partial_cmp(&BigUint::from(*other))
    }
}

impl FromStr for Natural {
    type Err = ParseBigIntError;

    fn from_str(digits: &str) -> Result<Self, Self::Err> {
        digits.parse().map(Self)
    }
}

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
