//! Constants of a curve that elements are multiplied by, such as its seed.

use super::Group;
use crate::Bounded;

/// `digit·2^position`, with an odd digit of at most [`Exponent::LARGEST_DIGIT`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Term {
    /// The power of two.
    pub position: u16,
    /// Its signed coefficient.
    pub digit: i8,
}

/// A nonzero public integer, as a sum of terms.
#[derive(Clone, Copy, Debug)]
pub struct Exponent {
    /// From the highest position down.
    pub terms: Bounded<Term, 96>,
    /// How many of the lowest terms GT reaches by compressed squarings. Their digits are ±1.
    pub compressed_terms: usize,
}

impl Exponent {
    /// The largest absolute value of a digit.
    pub const LARGEST_DIGIT: usize = 7;
    /// The limit of `compressed_terms`.
    pub const MOST_COMPRESSED_TERMS: usize = 8;
}

/// `a` times the sum of `terms`, divided by `2^shift`. The time depends on the terms alone.
pub(crate) fn sum_terms<G: Group>(group: &G, a: &G::Elem, terms: &[Term], shift: u16) -> G::Elem {
    let index = |term: &Term| usize::from(term.digit.unsigned_abs() / 2);
    let mut odd_multiples = [*a; Exponent::LARGEST_DIGIT.div_ceil(2)];
    if let Some(last @ 1..) = terms.iter().map(index).max() {
        let double = group.double(a);
        for next in 1..=last {
            odd_multiples[next] = group.add(&odd_multiples[next - 1], &double);
        }
    }
    let value = |term: &Term| match &odd_multiples[index(term)] {
        multiple if term.digit < 0 => group.neg(multiple),
        multiple => *multiple,
    };
    let (mut sum, mut position) = (value(&terms[0]), terms[0].position);
    for term in &terms[1..] {
        let shifted = group.double_repeatedly(&sum, usize::from(position - term.position));
        (sum, position) = (group.add(&shifted, &value(term)), term.position);
    }
    group.double_repeatedly(&sum, usize::from(position - shift))
}
