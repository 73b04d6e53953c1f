//! The kernels in plain Rust. They use the whole capacity and need no spare bit.

use crate::integer::{add_with_carry, multiply_add, sub_with_borrow};
use crate::{Limbs, Limbs2, Mask, Modulus, Pair, Wide, Wide2};

pub(crate) use self::{
    add as add_lazy, pair_add as complex_add_lazy, pair_add as imaginary_add_lazy,
};
pub(crate) use crate::composed::*;

#[inline(always)]
fn chain<const N: usize>(
    a: &Limbs<N>,
    b: &Limbs<N>,
    mut carry: bool,
    step: impl Fn(u64, u64, bool) -> (u64, bool),
) -> (Limbs<N>, bool) {
    let mut out = Limbs::ZERO;
    for index in 0..N {
        (out.0[index], carry) = step(a.0[index], b.0[index], carry);
    }
    (out, carry)
}

/// Adds p to a difference that borrowed.
#[inline(always)]
fn correct<const N: usize>(difference: &Limbs<N>, borrow: bool, m: &Modulus<N>) -> Limbs<N> {
    let mask = Mask::from(borrow).word();
    chain(difference, &Limbs(m.value.0.map(|limb| limb & mask)), false, add_with_carry).0
}

/// `value + carry·R` mod p, for a sum below 2p.
#[inline(always)]
fn reduce_once<const N: usize>(value: &Limbs<N>, carry: bool, m: &Modulus<N>) -> Limbs<N> {
    let (difference, borrow) = chain(value, &m.value, false, sub_with_borrow);
    correct(&difference, borrow & !carry, m)
}

/// `t += a·factor`, shifted down one limb. Returns the limb that left and the carry, which
/// belongs in the vacated top limb.
#[inline(always)]
fn shifting_row<const N: usize>(t: &mut Limbs<N>, a: &Limbs<N>, factor: u64) -> (u64, u64) {
    let (low, mut carry) = multiply_add(a.0[0], factor, t.0[0], 0);
    for index in 1..N {
        (t.0[index - 1], carry) = multiply_add(a.0[index], factor, t.0[index], carry);
    }
    (low, carry)
}

#[inline]
pub(crate) fn add<const N: usize>(a: &Limbs<N>, b: &Limbs<N>, m: &Modulus<N>) -> Limbs<N> {
    let (sum, carry) = chain(a, b, false, add_with_carry);
    reduce_once(&sum, carry, m)
}

#[inline]
pub(crate) fn sub<const N: usize>(a: &Limbs<N>, b: &Limbs<N>, m: &Modulus<N>) -> Limbs<N> {
    let (difference, borrow) = chain(a, b, false, sub_with_borrow);
    correct(&difference, borrow, m)
}

#[inline]
pub(crate) fn mul<const N: usize>(a: &Limbs<N>, b: &Limbs<N>, m: &Modulus<N>) -> Limbs<N> {
    reduce(&mul_wide(a, b, m), m)
}

#[inline]
pub(crate) fn mul_wide<const N: usize>(a: &Limbs<N>, b: &Limbs<N>, _: &Modulus<N>) -> Wide<N> {
    let Wide { mut low, mut high } = Wide::ZERO;
    for index in 0..N {
        (low.0[index], high.0[N - 1]) = shifting_row(&mut high, a, b.0[index]);
    }
    Wide { low, high }
}

#[inline]
pub(crate) fn reduce<const N: usize>(a: &Wide<N>, m: &Modulus<N>) -> Limbs<N> {
    let mut t = a.low;
    for _ in 0..N {
        let factor = t.0[0].wrapping_mul(m.negated_inverse);
        (_, t.0[N - 1]) = shifting_row(&mut t, &m.value, factor);
    }
    add(&t, &a.high, m)
}

#[inline]
pub(crate) fn wide_add<const N: usize>(a: &Wide<N>, b: &Wide<N>, m: &Modulus<N>) -> Wide<N> {
    let (low, carry) = chain(&a.low, &b.low, false, add_with_carry);
    let (high, carry) = chain(&a.high, &b.high, carry, add_with_carry);
    Wide { low, high: reduce_once(&high, carry, m) }
}

#[inline]
pub(crate) fn wide_sub<const N: usize>(a: &Wide<N>, b: &Wide<N>, m: &Modulus<N>) -> Wide<N> {
    let (low, borrow) = chain(&a.low, &b.low, false, sub_with_borrow);
    let (high, borrow) = chain(&a.high, &b.high, borrow, sub_with_borrow);
    Wide { low, high: correct(&high, borrow, m) }
}

macro_rules! on_both {
    ($($name:ident = $single:ident on $type:ident;)*) => {$(
        #[inline]
        pub(crate) fn $name<const N: usize>(a: &$type<N>, b: &$type<N>, m: &Modulus<N>) -> $type<N> {
            Pair($single(&a.0, &b.0, m), $single(&a.1, &b.1, m))
        }
    )*};
}
on_both! {
    pair_add = add on Limbs2;
    pair_sub = sub on Limbs2;
    pair_wide_add = wide_add on Wide2;
    pair_wide_sub = wide_sub on Wide2;
}

pub(crate) fn pair_reduce<const N: usize>(a: &Wide2<N>, m: &Modulus<N>) -> Limbs2<N> {
    Pair(reduce(&a.0, m), reduce(&a.1, m))
}

pub(crate) fn complex_mul<const N: usize>(
    a: &Limbs2<N>,
    b: &Limbs2<N>,
    m: &Modulus<N>,
) -> Limbs2<N> {
    pair_reduce(&complex_mul_wide(a, b, m), m)
}

pub(crate) fn complex_mul_wide<const N: usize>(
    a: &Limbs2<N>,
    b: &Limbs2<N>,
    m: &Modulus<N>,
) -> Wide2<N> {
    let (low, high) = (mul_wide(&a.0, &b.0, m), mul_wide(&a.1, &b.1, m));
    let all = mul_wide(&add(&a.0, &a.1, m), &add(&b.0, &b.1, m), m);
    Pair(wide_sub(&low, &high, m), wide_sub(&wide_sub(&all, &low, m), &high, m))
}

pub(crate) fn complex_square<const N: usize>(a: &Limbs2<N>, m: &Modulus<N>) -> Limbs2<N> {
    pair_reduce(&complex_square_wide(a, m), m)
}

pub(crate) fn complex_square_wide<const N: usize>(a: &Limbs2<N>, m: &Modulus<N>) -> Wide2<N> {
    let Pair(difference, sum) = complex_rotate(a, m);
    Pair(mul_wide(&sum, &difference, m), mul_wide(&add(&a.0, &a.0, m), &a.1, m))
}

pub(crate) fn complex_rotate<const N: usize>(a: &Limbs2<N>, m: &Modulus<N>) -> Limbs2<N> {
    Pair(sub(&a.0, &a.1, m), add(&a.0, &a.1, m))
}

pub(crate) fn complex_wide_rotate<const N: usize>(a: &Wide2<N>, m: &Modulus<N>) -> Wide2<N> {
    Pair(wide_sub(&a.0, &a.1, m), wide_add(&a.0, &a.1, m))
}
