//! The target field of a curve with a quartic twist, where k is a power of two.
//!
//! The cyclotomic subgroup is then the elements of norm 1, the torus T2. Each α ≠ 1 in it is
//! `(c + w)/(c − w)` for one c of the half field. c = 0 would be −1, which no GT holds, so it
//! stands for 1. Lines have the same shapes as on a sextic twist, with `w⁴ = ξ`.

use pairkit_kernels::Pair;

use super::{Cyclotomic, Half, Line, LineProducts, MonicLine, Squarings, Target, TwistType};
use crate::field::{Condition, Field, Multiplier, Quadratic, SquareRoots, Width};
use crate::group::{Exponent, Group, sum_terms};

/// `F[w] / (w⁴ − ξ)`, built as `v² = ξ` and `w² = v`.
pub type Quartic<F, const D: usize> = Cyclotomic<Quadratic<F>, D>;

/// `Pair(Pair(a0, a2), Pair(a1, a3))` is `Σ a_i·w^i`.
type Elem<F> = Pair<Pair<<F as Field>::Elem>>;

impl<F: Field> Half for Quadratic<F> {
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
        Pair(map(&a.0, 0), map(&a.1, 1))
    }
}

impl<F: Field, const D: usize> Squarings<Elem<F>> for Quartic<F, D> {
    /// Norm 1 gives `a0² = 1 + v·a1²`. Cost: 2S in the half field.
    #[inline(never)]
    fn cyclotomic_square(&self, Pair(a0, a1): &Elem<F>) -> Elem<F> {
        let h = &self.field.base;
        let a1a1 = h.square(a1);
        let a0a0 = h.add_linear(0, &a1a1, &h.one());
        Pair(h.add_linear(0, &a1a1, &a0a0), calc!(h, (a0 + a1) ^ 2 - a0a0 - a1a1))
    }

    fn cyclotomic_power(&self, a: &Elem<F>, exponent: &Exponent) -> Elem<F> {
        sum_terms(self, a, &exponent.terms, 0)
    }
}

impl<F: SquareRoots, const D: usize> Target for Quartic<F, D> {
    type Twist = F;
    type Full = Quadratic<Quadratic<F>>;
    type Compressed = [F::Elem; 2];

    fn field(&self) -> &Self::Full {
        &self.field
    }

    fn twist_field(&self) -> &F {
        self.base()
    }

    fn to_cyclotomic(&self, a: &Elem<F>) -> Elem<F> {
        self.over_conjugate(&self.neg(a))
    }

    fn twist_constant(&self) -> F::Elem {
        self.xi().value(self.base())
    }

    fn is_cyclotomic(&self, a: &Elem<F>) -> F::Mask {
        self.field.base.equal(&self.field.norm(a), &self.field.base.one())
    }

    fn published(&self, a: &Elem<F>) -> Elem<F> {
        self.change_basis(a)
    }

    fn compressed_identity(&self) -> [F::Elem; 2] {
        [self.base().zero(); 2]
    }

    fn compress(&self, a: &Elem<F>) -> [F::Elem; 2] {
        let Pair(c0, c1) = self.torus_parameter(a);
        [c0, c1]
    }

    fn decompress(&self, &[c0, c1]: &[F::Elem; 2]) -> (Elem<F>, F::Mask) {
        let (h, c) = (&self.field.base, Pair(c0, c1));
        let alpha = self.over_conjugate(&Pair(c, h.one()));
        (self.field.select(h.is_zero(&c), &self.identity(), &alpha), Condition::constant(true))
    }
}

impl<F: SquareRoots, const D: usize> LineProducts for Quartic<F, D> {
    /// Cost: 8M.
    #[inline(never)]
    fn mul_by_line(
        &self,
        Pair(a0, a1): &Elem<F>,
        line: &Line<F::Elem>,
        twist: TwistType,
    ) -> Elem<F> {
        let (f, h, &Line { y, x, constant }) = (self.base(), &self.field.base, line);
        let (sum, y_plus_x) = (h.add(a0, a1), f.add(&y, &x));
        let times_y = |Pair(c0, c1): &Pair<F::Elem>| Pair(f.mul_wide(c0, &y), f.mul_wide(c1, &y));
        let combine = |low: &Pair<F::Wide>, high: &Pair<F::Wide>, dense: Pair<F::Elem>| {
            Pair(
                h.reduce(&h.wide_add_linear(0, high, low)),
                h.reduce(&wide!(h, sum * dense - low - high)),
            )
        };
        match twist {
            TwistType::D => {
                combine(&times_y(a0), &h.mul_wide(a1, &Pair(x, constant)), Pair(y_plus_x, constant))
            }
            TwistType::M => {
                let high = times_y(&h.times_generator(a1));
                combine(&h.mul_wide(a0, &Pair(constant, x)), &high, Pair(constant, y_plus_x))
            }
        }
    }

    /// Cost: 6M.
    #[inline(never)]
    fn mul_by_monic_line(
        &self,
        Pair(a0, a1): &Elem<F>,
        &MonicLine { x, constant }: &MonicLine<F::Elem>,
        twist: TwistType,
    ) -> Elem<F> {
        let h = &self.field.base;
        let g = if twist == TwistType::D { Pair(x, constant) } else { Pair(constant, x) };
        Pair(h.add_linear(0, &h.mul(a1, &g), a0), calc!(h, a1 + a0 * g))
    }
}
