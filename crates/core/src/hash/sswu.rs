//! The simplified SWU map of RFC 9380, section 6.6.3, and the isogeny that follows it.

use super::with_sign_of;
use crate::Bounded;
use crate::field::{Field, SquareRoots};
use crate::group::{Group, Jacobian, Weierstrass};

/// The constants of a suite. The field's square roots must use `z` as their non-square.
#[derive(Clone, Debug)]
pub struct Sswu<F: Field, const D: usize> {
    /// The isogenous curve, whose a and b are both nonzero.
    pub curve: Weierstrass<F, D>,
    /// Z.
    pub z: F::Elem,
    /// From that curve to ours.
    pub isogeny: Isogeny<F>,
}

/// `(x, y) ↦ (x_numerator/x_denominator, y·y_numerator/y_denominator)`.
#[derive(Clone, Debug)]
pub struct Isogeny<F: Field> {
    /// Those four polynomials in x, in that order, each with its constant term first.
    pub polynomials: [Bounded<F::Elem, 16>; 4],
}

impl<F: SquareRoots, const D: usize> Sswu<F, D> {
    /// A point of the isogenous curve. Cost: one square root, and no inversion.
    pub(super) fn map(&self, roots: &F::Roots, u: &F::Elem) -> Jacobian<F::Elem> {
        let (Weierstrass { field: f, a, b, .. }, z) = (&self.curve, &self.z);
        let zuu = calc!(f, z * u ^ 2);
        let t = calc!(f, zuu ^ 2 + zuu);
        // The first candidate is x = n/d.
        let n = f.mul(b, &f.add(&t, &f.one()));
        let d = a.mul(f, &f.select(f.is_zero(&t), z, &f.neg(&t)));
        let dd = f.square(&d);
        let (add, ddd) = (a.mul(f, &dd), f.mul(&dd, &d));
        let numerator = calc!(f, (n ^ 2 + add) * n + b * ddd);
        let (inverse_root, is_square) = f.inverse_sqrt(roots, &f.mul(&numerator, &ddd));
        let root = f.mul(&numerator, &inverse_root);
        // Otherwise root² is g(x)/Z, and the second candidate Z·u²·x has g = Z³·u⁶·g(x).
        let x = f.select(is_square, &n, &f.mul(&zuu, &n));
        let y = f.select(is_square, &root, &calc!(f, root * z * zuu * u));
        Jacobian { x: f.mul(&x, &d), y: f.mul(&with_sign_of(f, &y, u), &ddd), z: d }
    }
}

impl<F: Field> Isogeny<F> {
    /// The image of a point of `domain`. In the kernel the denominators vanish, and so does z.
    pub(super) fn apply<const D: usize>(
        &self,
        domain: &Weierstrass<F, D>,
        point: &Jacobian<F::Elem>,
    ) -> Jacobian<F::Elem> {
        let (f, point) = (&domain.field, domain.to_entry(point));
        let [xn, xd, yn, yd] = self.polynomials.each_ref().map(|polynomial| {
            let terms = polynomial.iter().rev().copied();
            terms.reduce(|sum, term| calc!(f, sum * point.x + term)).unwrap_or(f.zero())
        });
        let z = f.select(point.is_identity, &f.zero(), &f.mul(&xd, &yd));
        Jacobian { x: calc!(f, xn * yd * z), y: calc!(f, point.y * yn * xd * z ^ 2), z }
    }
}
