//! A prime field whose element is several independent values: the plain form of a vector field.

use core::array::from_fn;
use core::ops::{BitAnd, BitOr, BitXor, Not};

use pairkit_kernels::Mask;

use super::prime::prime_field_basics;
use super::{Condition, Field, PrimeField};

/// `L` values of `F` side by side.
#[derive(Clone, Debug)]
pub struct Lanes<F, const L: usize>(pub F);

/// One condition for each lane.
#[derive(Clone, Copy)]
pub struct LaneMask<M, const L: usize>(pub [M; L]);

impl<M: Condition, const L: usize> Condition for LaneMask<M, L> {
    fn any_vartime(self) -> bool {
        self.0.into_iter().any(M::any_vartime)
    }
}

impl<M: Condition, const L: usize> From<Mask> for LaneMask<M, L> {
    fn from(mask: Mask) -> Self {
        Self([mask.into(); L])
    }
}

impl<M: Condition, const L: usize> zeroize::Zeroize for LaneMask<M, L> {
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}

impl<M: Condition, const L: usize> Not for LaneMask<M, L> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(M::not))
    }
}

macro_rules! lanewise_operators {
    ($($trait:ident $method:ident),*) => {$(
        impl<M: Condition, const L: usize> $trait for LaneMask<M, L> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}
lanewise_operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

macro_rules! lanewise {
    ($($name:ident($($argument:ident: $type:ident),*) -> $result:ident;)*) => {$(
        fn $name(&self, $($argument: &Self::$type),*) -> Self::$result {
            from_fn(|_lane| self.0.$name($(&$argument[_lane]),*))
        }
    )*};
}

impl<F: PrimeField, const L: usize> Field for Lanes<F, L> {
    type Elem = [F::Elem; L];
    type Wide = [F::Wide; L];
    type Mask = LaneMask<F::Mask, L>;

    prime_field_basics!();

    lanewise! {
        zero() -> Elem;
        one() -> Elem;
        wide_zero() -> Wide;
        add(a: Elem, b: Elem) -> Elem;
        sub(a: Elem, b: Elem) -> Elem;
        wide_add(a: Wide, b: Wide) -> Wide;
        wide_sub(a: Wide, b: Wide) -> Wide;
        mul_wide(a: Elem, b: Elem) -> Wide;
        reduce(a: Wide) -> Elem;
        invert(a: Elem) -> Elem;
    }

    fn is_zero(&self, a: &Self::Elem) -> Self::Mask {
        LaneMask(from_fn(|lane| self.0.is_zero(&a[lane])))
    }

    fn assign_if(&self, a: &mut Self::Elem, b: &Self::Elem, condition: Self::Mask) {
        for lane in 0..L {
            self.0.assign_if(&mut a[lane], &b[lane], condition.0[lane]);
        }
    }
}

impl<F: PrimeField, const L: usize> PrimeField for Lanes<F, L> {
    type Integer = F::Integer;

    fn reduce_be_bytes(&self, bytes: &[u8]) -> Self::Elem {
        [self.0.reduce_be_bytes(bytes); L]
    }

    fn is_odd(&self, a: &Self::Elem) -> Self::Mask {
        LaneMask(from_fn(|lane| self.0.is_odd(&a[lane])))
    }
}
