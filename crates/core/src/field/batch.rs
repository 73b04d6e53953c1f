//! Many inversions for the price of one.

use super::Field;

/// Montgomery's trick: writes the inverse of each source's `value` to its target's `slot`.
/// A zero is inverted as if it were 1, so that it spoils no other. Cost: 3M each, and one I.
pub fn batch_invert<F: Field, Source, Target>(
    f: &F,
    sources: &[Source],
    value: impl Fn(&Source) -> &F::Elem,
    targets: &mut [Target],
    slot: impl Fn(&mut Target) -> &mut F::Elem,
) {
    let nonzero = |source| f.select(f.is_zero(value(source)), &f.one(), value(source));
    let Some((first, rest)) = sources.split_first() else { return };
    let mut product = nonzero(first);
    for (source, target) in rest.iter().zip(&mut targets[1..]) {
        *slot(target) = product;
        product = f.mul(&product, &nonzero(source));
    }
    let mut inverse = f.invert(&product);
    for (source, target) in rest.iter().zip(&mut targets[1..]).rev() {
        *slot(target) = f.mul(slot(target), &inverse);
        inverse = f.mul(&inverse, &nonzero(source));
    }
    *slot(&mut targets[0]) = inverse;
}
