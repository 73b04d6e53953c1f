//! The torus T6: a cyclotomic element in a third of its size.
//!
//! Every α ≠ 1 of norm 1 is `(c + w)/(c − w)` for one `c = c0 + c1·v + c2·v²`. It is cyclotomic
//! exactly when `3·c0·c1 = 1 + 3ξ·c2²`, which forces c1 ≠ 0 and gives c0. So `(c1, c2)` stands for
//! α, and `(0, 0)` is free to stand for 1.

use pairkit_kernels::Pair;

use super::sextic::{Elem, Sextic};
use crate::field::{Field, Reduced, Triple};

impl<F: Field, const D: usize> Sextic<F, D> {
    /// `c = (1 + α0)/α1`. For α = 1 that divides by zero, which gives the zeros we want.
    pub(super) fn to_torus(&self, Pair(a0, a1): &Elem<F>) -> [F::Elem; 2] {
        let half = &self.field.base;
        let Triple(_, c1, c2) = half.mul(&half.add(a0, &half.one()), &half.invert(a1));
        [c1, c2]
    }

    /// With `c = C/d` and `d = 3·c1`, α is `(C + d·w)² / (C² − d²·v)`. For `(0, 0)`, C is 1.
    pub(super) fn from_torus(&self, [c1, c2]: &[F::Elem; 2]) -> (Elem<F>, F::Mask) {
        let (f, k) = (self.base(), &self.field);
        let d = calc!(f, 3 * c1);
        let constant = self.xi().mul_add(Reduced(f), &calc!(f, 3 * c2 ^ 2), &f.one());
        let root =
            Pair(Triple(constant, f.mul(&d, c1), f.mul(&d, c2)), Triple(d, f.zero(), f.zero()));
        let alpha = k.mul_by_base(&k.square(&root), &k.base.invert(&k.norm(&root)));
        (alpha, !f.is_zero(c1) | f.is_zero(c2))
    }
}
