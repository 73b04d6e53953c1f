//! The target field of a curve with a sextic twist.

use pairkit_kernels::Pair;

use super::{Cyclotomic, Half, Target};
use crate::field::{Cubic, Field, Multiplier, Quadratic, SquareRoots, Triple};
use crate::group::Group;

/// `F[w] / (w⁶ − ξ)`, built as `v³ = ξ` and `w² = v`.
pub type Sextic<F, const D: usize> = Cyclotomic<Cubic<F>, D>;

/// `Pair(Triple(a0, a2, a4), Triple(a1, a3, a5))` is `Σ a_i·w^i`.
pub(super) type Elem<F> = Pair<Triple<<F as Field>::Elem>>;

impl<F: Field> Half for Cubic<F> {
    type Twist = F;

    #[inline(always)]
    fn twist_field(&self) -> &F {
        &self.base
    }

    #[inline(always)]
    fn xi(&self) -> &Multiplier<F> {
        &self.nonresidue
    }

    #[inline(always)]
    fn map_terms(a: &Self::Elem, map: impl Fn(&F::Elem, usize) -> F::Elem) -> Self::Elem {
        Triple(map(&a.0, 0), map(&a.1, 1), map(&a.2, 2))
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
        let unitary = self.over_conjugate(&self.neg(a));
        self.add(&self.frobenius_map(&unitary, F::DEGREE), &unitary)
    }

    fn twist_constant(&self) -> F::Elem {
        self.xi().value(self.base())
    }

    fn is_cyclotomic(&self, a: &Elem<F>) -> F::Mask {
        let once = self.frobenius_map(a, F::DEGREE);
        let twice = self.frobenius_map(&once, F::DEGREE);
        self.field.equal(&self.add(&twice, a), &once) & !self.field.is_zero(a)
    }

    fn published(&self, a: &Elem<F>) -> Elem<F> {
        self.change_basis(a)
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
