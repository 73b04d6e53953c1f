//! The torus T6: a cyclotomic element in a third of its size.
//!
//! Every α ≠ 1 of norm 1 is `(c + w)/(c − w)` for one `c = c0 + c1·v + c2·v²`. It is cyclotomic
//! exactly when `3·c0·c1 = 1 + 3ξ·c2²`, which forces c1 ≠ 0 and gives c0. So `(c1, c2)` stands for
//! α, and `(0, 0)` is free to stand for 1.

use pairkit_kernels::Pair;

use super::sextic::{Elem, Sextic};
use crate::field::{Field, Reduced, Triple};

impl<F: Field, const D: usize> Sextic<F, D> {
    pub(super) fn to_torus(&self, a: &Elem<F>) -> [F::Elem; 2] {
        let Triple(_, c1, c2) = self.torus_parameter(a);
        [c1, c2]
    }

    /// With `c = C/d` and `d = 3·c1`, α is `(C + d·w)² / (C² − d²·v)`. For `(0, 0)`, C is 1.
    pub(super) fn from_torus(&self, [c1, c2]: &[F::Elem; 2]) -> (Elem<F>, F::Mask) {
        let f = self.base();
        let d = calc!(f, 3 * c1);
        let constant = self.xi().mul_add(Reduced(f), &calc!(f, 3 * c2 ^ 2), &f.one());
        let root =
            Pair(Triple(constant, f.mul(&d, c1), f.mul(&d, c2)), Triple(d, f.zero(), f.zero()));
        (self.over_conjugate(&root), !f.is_zero(c1) | f.is_zero(c2))
    }
}
