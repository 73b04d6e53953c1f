//! A table of small multiples that offers a constant-time lookup, and no indexing.

use pairkit_kernels::Mask;
use zeroize::Zeroize;

use crate::group::Group;

/// The bits of a digit.
pub(super) const WIDTH: usize = 5;
const SIZE: usize = 1 << (WIDTH - 1);

/// `a, 2a, …, 16a`.
pub struct Window<G: Group>([G::Entry; SIZE]);

impl<G: Group> Window<G> {
    /// The table of `a`, and `16a`.
    pub(super) fn new(group: &G, a: &G::Elem) -> (Self, G::Elem) {
        let mut multiples = [*a; SIZE];
        for count in 2..=SIZE {
            multiples[count - 1] = match count % 2 {
                0 => group.double(&multiples[count / 2 - 1]),
                _ => group.add(&multiples[count - 2], a),
            };
        }
        let mut table = Self([group.identity_entry(); SIZE]);
        group.to_entries(&multiples, &mut table.0);
        let largest = multiples[SIZE - 1];
        multiples.zeroize();
        (table, largest)
    }

    /// `digit·a`, for a digit between −16 and 16. It reads every entry.
    pub(super) fn lookup(&self, group: &G, digit: i64) -> G::Entry {
        let negative = Mask::is_negative(digit as u64);
        let magnitude = (digit as u64 ^ negative.word()).wrapping_sub(negative.word());
        let mut found = group.identity_entry();
        for (entry, count) in self.0.iter().zip(1..) {
            group.assign_entry_if(&mut found, entry, Mask::is_zero(magnitude ^ count).into());
        }
        group.negate_entry_if(&mut found, negative.into());
        found
    }

    /// `sum + digit·a`, for a public digit.
    pub(super) fn add_vartime(&self, group: &G, sum: &G::Elem, digit: i64) -> G::Elem {
        match digit.unsigned_abs().checked_sub(1) {
            Some(index) => add_signed_vartime(group, sum, &self.0[index as usize], digit < 0),
            None => *sum,
        }
    }
}

impl<G: Group> Zeroize for Window<G> {
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}

/// `sum ± entry`, for public values.
pub(super) fn add_signed_vartime<G: Group>(
    group: &G,
    sum: &G::Elem,
    entry: &G::Entry,
    subtract: bool,
) -> G::Elem {
    if !subtract {
        return group.add_entry_vartime(sum, entry);
    }
    let mut negated = *entry;
    group.negate_entry_if(&mut negated, Mask::from(true).into());
    group.add_entry_vartime(sum, &negated)
}
