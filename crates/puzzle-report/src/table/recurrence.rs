//! The shortest linear recurrence of some whole numbers.
//!
//! Berlekamp–Massey finds it modulo one prime after another. The Chinese remainder theorem puts those
//! together until the result holds for the whole numbers themselves, so a chance agreement is never told.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;

/// A polynomial, by its coefficients from the constant on. The last is not 0.
pub(super) type Polynomial = Vec<BigInt>;

/// The terms are the coefficients of `numerator / denominator`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Recurrence {
    pub(super) numerator: Polynomial,
    /// It begins with 1. The rest, negated, are the coefficients of the recurrence.
    pub(super) denominator: Polynomial,
    /// The terms before the first that the recurrence gives. Twice as many determine it.
    pub(super) length: usize,
}

pub(super) fn trimmed(mut polynomial: Polynomial) -> Polynomial {
    while polynomial.pop_if(|last| *last == BigInt::ZERO).is_some() {}
    polynomial
}

/// The inverse of `number` modulo a `prime` that does not divide it.
fn inverse(number: BigInt, prime: u64) -> BigInt {
    number.modinv(&prime.into()).expect("they are coprime")
}

/// The denominator modulo a `prime` below 2³¹, with as many coefficients as its length and one more.
fn berlekamp_massey(terms: &[BigInt], prime: u64) -> Vec<u64> {
    let residue =
        |number: &BigInt| u64::try_from(number.mod_floor(&prime.into())).expect("it is a residue");
    let terms = Vec::from_iter(terms.iter().map(residue));
    // `before` was current until the length last grew, `gap` terms ago, by a discrepancy of 1 / `scale`.
    let (mut current, mut before, mut scale, mut gap) = (vec![1], vec![1], 1, 0);
    for at in 0..terms.len() {
        gap += 1;
        let products = current.iter().zip(terms[..=at].iter().rev());
        let discrepancy = products.fold(0, |sum, (a, b)| (sum + a * b) % prime);
        if discrepancy == 0 {
            continue;
        }
        let (mut next, factor) = (current.clone(), prime - discrepancy * scale % prime);
        next.resize(next.len().max(before.len() + gap), 0);
        (next[gap..].iter_mut().zip(&before))
            .for_each(|(own, old)| *own = (*own + factor * old) % prime);
        if next.len() > current.len() {
            (before, scale, gap) = (current, residue(&inverse(discrepancy.into(), prime)), 0);
        }
        current = next;
    }
    current
}

impl Recurrence {
    /// The shortest with whole coefficients, if it leaves so many terms to `spare`.
    pub(super) fn of(terms: &[BigInt], spare: usize) -> Option<Self> {
        let is_prime = |&odd: &u64| {
            (3..=odd.isqrt())
                .step_by(2)
                .all(|it| !odd.is_multiple_of(it))
        };
        let primes = (1 << 30 | 1..1 << 31).step_by(2).filter(is_prime);
        // The coefficients of a sequence that counts something are far shorter than its last term.
        let bits = terms.iter().map(BigInt::bits).max()? as usize + terms.len();
        let (mut denominator, mut modulus) = (Vec::<BigInt>::new(), BigInt::from(1));
        for prime in primes.take(2 + bits / 30) {
            let residues = berlekamp_massey(terms, prime);
            // A prime can only make a recurrence look shorter than it is.
            match residues.len().cmp(&denominator.len()) {
                _ if 2 * (residues.len() - 1) + spare > terms.len() => return None,
                Ordering::Less => continue,
                Ordering::Greater => {
                    (denominator, modulus) = (vec![BigInt::ZERO; residues.len()], 1.into())
                }
                Ordering::Equal => {}
            }
            let (step, product) = (inverse(modulus.clone(), prime), &modulus * prime);
            for (own, residue) in denominator.iter_mut().zip(residues) {
                *own += ((residue - &*own) * &step).mod_floor(&prime.into()) * &modulus;
                *own -= if &*own * 2 > product {
                    product.clone()
                } else {
                    BigInt::ZERO
                };
            }
            modulus = product;
            let convolved = |at: usize| {
                (denominator.iter().zip(terms[..=at].iter().rev()))
                    .map(|(a, b)| a * b)
                    .sum::<BigInt>()
            };
            let length = denominator.len() - 1;
            if (length..terms.len()).all(|at| convolved(at) == BigInt::ZERO) {
                let numerator = trimmed((0..length).map(convolved).collect());
                return Some(Self {
                    numerator,
                    denominator: trimmed(denominator),
                    length,
                });
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each of some recurrences, with coefficients of up to 40 digits and exceptions at the start, is
    /// found again from just enough terms and no fewer.
    #[test]
    fn a_planted_recurrence_is_found() {
        let mut state = 64_u64;
        let mut random = |limbs: usize| {
            let mut limb = |_| {
                state = state
                    .wrapping_mul(6_364_136_223_846_793_005)
                    .wrapping_add(1);
                BigInt::from(state as i64 >> 20 | 1)
            };
            (0..limbs).map(&mut limb).product::<BigInt>()
        };
        for (order, exceptions, limbs) in (1..8).flat_map(|order| [(order, 0, 1), (order, 2, 3)]) {
            let (planted, length) = (
                Vec::from_iter((0..order).map(|_| random(limbs))),
                order + exceptions,
            );
            let mut terms = Vec::from_iter((0..length).map(|_| random(1)));
            while terms.len() < 2 * length + 5 {
                terms.push(
                    planted
                        .iter()
                        .zip(terms.iter().rev())
                        .map(|(a, b)| a * b)
                        .sum(),
                );
            }
            let found = Recurrence::of(&terms, 5).unwrap();
            assert_eq!(
                (
                    Vec::from_iter(found.denominator[1..].iter().map(|it| -it)),
                    found.length
                ),
                (planted, length)
            );
            assert_eq!(Recurrence::of(&terms[..terms.len() - 1], 5), None);
            *terms.last_mut().unwrap() += 1;
            assert_eq!(Recurrence::of(&terms, 5), None);
        }
    }

    #[test]
    fn fractions_are_no_coefficients() {
        let halving = Vec::from_iter((0..20).rev().map(|power| BigInt::from(1 << power)));
        assert_eq!(Recurrence::of(&halving, 5), None);
    }
}
