//! The target field of a curve with a sextic twist.

use pairkit_kernels::Pair;

use super::Target;
use crate::field::{
    Condition, Cubic, Field, IntegerOf, Multiplier, Quadratic, SquareRoots, Triple,
};
use crate::group::{Exponent, Group};

/// `F[w] / (w⁶ − ξ)`, built as `v³ = ξ` and `w² = v`.
#[derive(Clone, Debug)]
pub struct Sextic<F: Field, const D: usize> {
    /// The tower.
    pub field: Quadratic<Cubic<F>>,
    /// Entry `[j − 1][i − 1]` is `w^(i·(p^j − 1))`.
    pub frobenius: [[Multiplier<F>; 5]; D],
}

/// `Pair(Triple(a0, a2, a4), Triple(a1, a3, a5))` is `Σ a_i·w^i`.
pub(super) type Elem<F> = Pair<Triple<<F as Field>::Elem>>;

impl<F: Field, const D: usize> Sextic<F, D> {
    /// F.
    #[inline(always)]
    pub(super) fn base(&self) -> &F {
        &self.field.base.base
    }

    #[inline(always)]
    pub(super) fn xi(&self) -> &Multiplier<F> {
        &self.field.base.nonresidue
    }

    /// `a^(p^power)`. Cost: at most 5M for each `D` of the power.
    #[inline(never)]
    fn frobenius_map(&self, a: &Elem<F>, power: usize) -> Elem<F> {
        if power == 0 {
            return *a;
        }
        if power > D {
            return self.frobenius_map(&self.frobenius_map(a, D), power - D);
        }
        let (f, Pair(Triple(a0, a2, a4), Triple(a1, a3, a5))) = (self.base(), a);
        let map = |a, i: usize| self.frobenius[power - 1][i - 1].mul(f, &f.frobenius(a, power));
        Pair(
            Triple(f.frobenius(a0, power), map(a2, 2), map(a4, 4)),
            Triple(map(a1, 1), map(a3, 3), map(a5, 5)),
        )
    }
}

/// With q the size of F, the subgroup of order `q² − q + 1`. That is Φ_k(p) when k has no prime
/// factor but 2 and 3.
impl<F: SquareRoots, const D: usize> Target for Sextic<F, D> {
    type Twist = F;
    type Full = Quadratic<Cubic<F>>;
    type Compressed = [F::Elem; 2];

    #[inline(always)]
    fn field(&self) -> &Self::Full {
        &self.field
    }

    #[inline(always)]
    fn twist_field(&self) -> &F {
        self.base()
    }

    /// The power `(q³ − 1)(q + 1)`.
    fn to_cyclotomic(&self, a: &Elem<F>) -> Elem<F> {
        let k = &self.field;
        let conjugate = k.conjugate(a);
        let unitary = k.mul_by_base(&k.square(&conjugate), &k.base.invert(&k.norm(a)));
        self.add(&self.frobenius_map(&unitary, F::DEGREE), &unitary)
    }

    fn is_cyclotomic(&self, a: &Elem<F>) -> F::Mask {
        let once = self.frobenius_map(a, F::DEGREE);
        let twice = self.frobenius_map(&once, F::DEGREE);
        self.field.equal(&self.add(&twice, a), &once) & !self.field.is_zero(a)
    }

    fn compressed_identity(&self) -> [F::Elem; 2] {
        [self.base().zero(); 2]
    }

    fn compress(&self, a: &Elem<F>) -> [F::Elem; 2] {
        self.to_torus(a)
    }

    fn decompress(&self, compressed: &[F::Elem; 2]) -> (Elem<F>, F::Mask) {
        self.from_torus(compressed)
    }
}

impl<F: Field, const D: usize> Group for Sextic<F, D> {
    type Elem = Elem<F>;
    type Entry = Elem<F>;
    type Mask = F::Mask;
    type Integer = IntegerOf<F>;

    fn identity(&self) -> Elem<F> {
        self.field.one()
    }

    fn double(&self, a: &Elem<F>) -> Elem<F> {
        self.cyclotomic_square(a)
    }

    #[inline(never)]
    fn add(&self, a: &Elem<F>, b: &Elem<F>) -> Elem<F> {
        self.field.mul(a, b)
    }

    fn add_vartime(&self, a: &Elem<F>, b: &Elem<F>) -> Elem<F> {
        // A cyclotomic element has odd order and norm 1, so only 1 lies in the subfield.
        let is_one = |a: &Elem<F>| self.field.base.is_zero(&a.1).all_vartime();
        match (is_one(a), is_one(b)) {
            (true, _) => *b,
            (_, true) => *a,
            _ => self.add(a, b),
        }
    }

    fn neg(&self, a: &Elem<F>) -> Elem<F> {
        self.field.conjugate(a)
    }

    fn endomorphism(&self, a: &Elem<F>, power: usize) -> Elem<F> {
        self.frobenius_map(a, power)
    }

    fn is_identity(&self, a: &Elem<F>) -> F::Mask {
        self.field.equal(a, &self.field.one())
    }

    fn equal(&self, a: &Elem<F>, b: &Elem<F>) -> F::Mask {
        self.field.equal(a, b)
    }

    fn times_constant(&self, a: &Elem<F>, constant: &Exponent) -> Elem<F> {
        self.cyclotomic_power(a, constant)
    }

    fn identity_entry(&self) -> Elem<F> {
        self.identity()
    }

    fn to_entries(&self, elements: &[Elem<F>], entries: &mut [Elem<F>]) {
        entries.copy_from_slice(elements);
    }

    fn from_entry(&self, a: &Elem<F>) -> Elem<F> {
        *a
    }

    fn add_entry(&self, a: &Elem<F>, b: &Elem<F>) -> Elem<F> {
        self.add(a, b)
    }

    fn add_entry_vartime(&self, a: &Elem<F>, b: &Elem<F>) -> Elem<F> {
        self.add_vartime(a, b)
    }

    fn negate_entry_if(&self, a: &mut Elem<F>, condition: F::Mask) {
        a.1 = self.field.base.neg_if(&a.1, condition);
    }

    fn entry_endomorphism(&self, a: &Elem<F>, power: usize) -> Elem<F> {
        self.frobenius_map(a, power)
    }

    #[inline(always)]
    fn assign_entry_if(&self, a: &mut Elem<F>, b: &Elem<F>, condition: F::Mask) {
        self.field.assign_if(a, b, condition);
    }
}
