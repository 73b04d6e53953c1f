//! What every target shares: the quadratic top of its tower, its Frobenius map and its group law.

use pairkit_kernels::Pair;

use crate::field::{Condition, Field, IntegerOf, Multiplier, Quadratic};
use crate::group::{Exponent, Group};

/// `F[v]`, where `v = w²`: the field of half the degree of `F[w]`.
pub trait Half: Field {
    /// F, the field of the twist.
    type Twist: Field<Prime = Self::Prime, Mask = Self::Mask>;

    /// F.
    fn twist_field(&self) -> &Self::Twist;
    /// The element of F that is a power of v.
    fn xi(&self) -> &Multiplier<Self::Twist>;
    /// Applies `map` to the coefficient of each `v^i`, and i.
    fn map_terms(
        a: &Self::Elem,
        map: impl Fn(&TwistElem<Self>, usize) -> TwistElem<Self>,
    ) -> Self::Elem;
}

type TwistElem<H> = <<H as Half>::Twist as Field>::Elem;

/// The shortcuts that membership of the cyclotomic subgroup allows.
pub trait Squarings<E> {
    /// `a²`.
    fn cyclotomic_square(&self, a: &E) -> E;
    /// `a` to a constant power.
    fn cyclotomic_power(&self, a: &E, exponent: &Exponent) -> E;
}

/// `H[w] / (w² − v)`, and as a [`Group`] its cyclotomic subgroup.
#[derive(Clone, Debug)]
pub struct Cyclotomic<H: Half, const D: usize> {
    /// The tower.
    pub field: Quadratic<H>,
    /// Entry `[j − 1][i − 1]` is `w^(i·(p^j − 1))`.
    pub frobenius: [[Multiplier<H::Twist>; 5]; D],
    /// Whether the curve's published tower has `w² = −v`, so that its v is minus ours.
    pub negated_v: bool,
}

impl<H: Half, const D: usize> Cyclotomic<H, D> {
    #[inline(always)]
    pub(super) fn base(&self) -> &H::Twist {
        self.field.base.twist_field()
    }

    #[inline(always)]
    pub(super) fn xi(&self) -> &Multiplier<H::Twist> {
        self.field.base.xi()
    }

    /// `a^(p^power)`. For each `D` of the power, it costs a product for each coefficient but one.
    #[inline(never)]
    pub(super) fn frobenius_map(&self, a: &Pair<H::Elem>, power: usize) -> Pair<H::Elem> {
        if power == 0 {
            return *a;
        }
        if power > D {
            return self.frobenius_map(&self.frobenius_map(a, D), power - D);
        }
        let f = self.base();
        let map = |a: &_, exponent: usize| match exponent {
            0 => f.frobenius(a, power),
            _ => self.frobenius[power - 1][exponent - 1].mul(f, &f.frobenius(a, power)),
        };
        Pair(H::map_terms(&a.0, |a, i| map(a, 2 * i)), H::map_terms(&a.1, |a, i| map(a, 2 * i + 1)))
    }

    /// `a / ā`, which has norm 1. It is `a` to the power `1 − p^(k/2)`.
    pub(super) fn over_conjugate(&self, a: &Pair<H::Elem>) -> Pair<H::Elem> {
        let k = &self.field;
        k.mul_by_base(&k.square(a), &k.base.invert(&k.norm(a)))
    }

    /// The c of `α = (c + w)/(c − w)`. For α = 1 it divides by zero, which gives 0.
    pub(super) fn torus_parameter(&self, Pair(a0, a1): &Pair<H::Elem>) -> H::Elem {
        let half = &self.field.base;
        half.mul(&half.add(a0, &half.one()), &half.invert(a1))
    }

    pub(super) fn change_basis(&self, a: &Pair<H::Elem>) -> Pair<H::Elem> {
        let flip =
            |a: &_, i: usize| if self.negated_v && i % 2 == 1 { self.base().neg(a) } else { *a };
        Pair(H::map_terms(&a.0, flip), H::map_terms(&a.1, flip))
    }
}

impl<H: Half, const D: usize> Group for Cyclotomic<H, D>
where
    Self: Squarings<Pair<H::Elem>>,
{
    type Elem = Pair<H::Elem>;
    type Entry = Pair<H::Elem>;
    type Mask = H::Mask;
    type Integer = IntegerOf<H>;

    fn identity(&self) -> Pair<H::Elem> {
        self.field.one()
    }

    fn double(&self, a: &Pair<H::Elem>) -> Pair<H::Elem> {
        self.cyclotomic_square(a)
    }

    #[inline(never)]
    fn add(&self, a: &Pair<H::Elem>, b: &Pair<H::Elem>) -> Pair<H::Elem> {
        self.field.mul(a, b)
    }

    fn add_vartime(&self, a: &Pair<H::Elem>, b: &Pair<H::Elem>) -> Pair<H::Elem> {
        let is_one = |a: &Pair<H::Elem>| {
            self.field.base.is_zero(&a.1).all_vartime() && self.is_identity(a).all_vartime()
        };
        match (is_one(a), is_one(b)) {
            (true, _) => *b,
            (_, true) => *a,
            _ => self.add(a, b),
        }
    }

    fn neg(&self, a: &Pair<H::Elem>) -> Pair<H::Elem> {
        self.field.conjugate(a)
    }

    fn endomorphism(&self, a: &Pair<H::Elem>, power: usize) -> Pair<H::Elem> {
        self.frobenius_map(a, power)
    }

    fn is_identity(&self, a: &Pair<H::Elem>) -> H::Mask {
        self.field.equal(a, &self.field.one())
    }

    fn equal(&self, a: &Pair<H::Elem>, b: &Pair<H::Elem>) -> H::Mask {
        self.field.equal(a, b)
    }

    fn times_constant(&self, a: &Pair<H::Elem>, constant: &Exponent) -> Pair<H::Elem> {
        self.cyclotomic_power(a, constant)
    }

    fn identity_entry(&self) -> Pair<H::Elem> {
        self.identity()
    }

    fn to_entries(&self, elements: &[Pair<H::Elem>], entries: &mut [Pair<H::Elem>]) {
        entries.copy_from_slice(elements);
    }

    fn from_entry(&self, a: &Pair<H::Elem>) -> Pair<H::Elem> {
        *a
    }

    fn add_entry(&self, a: &Pair<H::Elem>, b: &Pair<H::Elem>) -> Pair<H::Elem> {
        self.add(a, b)
    }

    fn add_entry_vartime(&self, a: &Pair<H::Elem>, b: &Pair<H::Elem>) -> Pair<H::Elem> {
        self.add_vartime(a, b)
    }

    fn negate_entry_if(&self, a: &mut Pair<H::Elem>, condition: H::Mask) {
        a.1 = self.field.base.neg_if(&a.1, condition);
    }

    fn entry_endomorphism(&self, a: &Pair<H::Elem>, power: usize) -> Pair<H::Elem> {
        self.frobenius_map(a, power)
    }

    #[inline(always)]
    fn assign_entry_if(&self, a: &mut Pair<H::Elem>, b: &Pair<H::Elem>, condition: H::Mask) {
        self.field.assign_if(a, b, condition);
    }
}
