//! Straus's method: several multiples share one run of doublings.
//!
//! A base has one table, and the endomorphism is applied to the entry that a digit picks. That is
//! no more work than a table for each part, in `1/D` of the memory.

use zeroize::Zeroize;

use super::digits::{Digits, Sliding};
use super::window::{WIDTH, Window, add_signed_vartime};
use crate::group::{Group, Subgroup};

/// A secret multiple, ready to be summed.
pub(super) struct SecretTerm<G: Group, const D: usize> {
    table: Window<G>,
    parts: [G::Integer; D],
}

impl<G: Group, const D: usize> Drop for SecretTerm<G, D> {
    fn drop(&mut self) {
        self.table.zeroize();
        self.parts.zeroize();
    }
}

/// How many odd multiples the digits of a sliding window pick from.
pub(super) const ODD_MULTIPLES: usize = 1 << (WIDTH - 2);

/// A public multiple, ready to be summed.
pub(super) struct PublicTerm<G: Group, const D: usize> {
    odd_multiples: [G::Entry; ODD_MULTIPLES],
    parts: [G::Integer; D],
    next_digits: [Option<Sliding>; D],
}

impl<G: Group, const D: usize> Subgroup<G, D> {
    /// `scalar·a`.
    pub fn mul(&self, a: &G::Elem, scalar: &[u64]) -> G::Elem {
        self.straus(&[self.secret_term(a, scalar)], self.lattice.part_bits)
    }

    /// The sum of each part times a power of the endomorphism of `a`, which may be any element of
    /// the whole group. The parts fit `bits` bits of two's complement.
    pub(crate) fn sum_parts(&self, a: &G::Elem, parts: &[G::Integer; D], bits: usize) -> G::Elem {
        self.straus(&[SecretTerm { table: Window::new(&self.group, a).0, parts: *parts }], bits)
    }

    /// `scalar·a`, where both are public.
    pub fn mul_vartime(&self, a: &G::Elem, scalar: &[u64]) -> G::Elem {
        self.straus_vartime(&mut [self.public_term(a, scalar)])
    }

    pub(super) fn secret_term(&self, a: &G::Elem, scalar: &[u64]) -> SecretTerm<G, D> {
        SecretTerm { table: Window::new(&self.group, a).0, parts: self.lattice.split(scalar) }
    }

    pub(super) fn straus(&self, terms: &[SecretTerm<G, D>], bits: usize) -> G::Elem {
        let group = &self.group;
        let mut sum = None;
        for position in (0..bits).step_by(WIDTH).rev() {
            sum = sum.map(|sum| group.double_repeatedly(&sum, WIDTH));
            for SecretTerm { table, parts } in terms {
                for (power, part) in parts.iter().enumerate() {
                    let digits = Digits::signed(&part.as_ref()[..bits.div_ceil(64)]);
                    let mut entry = table.lookup(group, digits.at(position, WIDTH));
                    if power > 0 {
                        entry = group.entry_endomorphism(&entry, power);
                    }
                    sum = Some(match &sum {
                        Some(sum) => group.add_entry(sum, &entry),
                        None => group.from_entry(&entry),
                    });
                }
            }
        }
        sum.unwrap_or_else(|| group.identity())
    }

    pub(super) fn public_term(&self, a: &G::Elem, scalar: &[u64]) -> PublicTerm<G, D> {
        let (group, lattice) = (&self.group, &self.lattice);
        let (mut multiples, double) = ([*a; ODD_MULTIPLES], group.double(a));
        for index in 1..ODD_MULTIPLES {
            multiples[index] = group.add_vartime(&multiples[index - 1], &double);
        }
        let mut odd_multiples = [group.identity_entry(); ODD_MULTIPLES];
        group.to_entries(&multiples, &mut odd_multiples);
        let parts = lattice.split(scalar);
        let first_digit = |part| lattice.digits(part).slide_vartime(lattice.part_bits, WIDTH);
        PublicTerm { odd_multiples, next_digits: parts.each_ref().map(first_digit), parts }
    }

    pub(super) fn straus_vartime(&self, terms: &mut [PublicTerm<G, D>]) -> G::Elem {
        let group = &self.group;
        let highest = |terms: &[PublicTerm<G, D>]| {
            terms.iter().flat_map(|term| term.next_digits).flatten().map(|next| next.position).max()
        };
        let (mut sum, mut current) = (group.identity(), highest(terms));
        while let Some(position) = current {
            for PublicTerm { odd_multiples, parts, next_digits } in terms.iter_mut() {
                for (power, (part, next)) in parts.iter().zip(next_digits).enumerate() {
                    let Some(due) = next.filter(|next| next.position == position) else { continue };
                    let mut entry = odd_multiples[due.digit.unsigned_abs() as usize / 2];
                    if power > 0 {
                        entry = group.entry_endomorphism(&entry, power);
                    }
                    sum = add_signed_vartime(group, &sum, &entry, due.digit < 0);
                    *next = self.lattice.digits(part).slide_vartime(due.end, WIDTH);
                }
            }
            current = highest(terms);
            sum = group.double_repeatedly(&sum, position - current.unwrap_or(0));
        }
        sum
    }
}

/// `integer·a`, for any element of the whole group and an unsigned integer of any length.
pub fn times_integer<G: Group>(group: &G, a: &G::Elem, integer: &[u64]) -> G::Elem {
    let (table, digits) = (Window::new(group, a).0, Digits::unsigned(integer));
    (0..64 * integer.len() + 1).step_by(WIDTH).rev().fold(group.identity(), |sum, position| {
        let entry = table.lookup(group, digits.at(position, WIDTH));
        group.add_entry(&group.double_repeatedly(&sum, WIDTH), &entry)
    })
}
