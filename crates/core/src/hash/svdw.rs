//! The Shallue–van de Woestijne map of RFC 9380, section 6.6.1.

use super::with_sign_of;
use crate::field::{Field, SquareRoots};
use crate::group::{Jacobian, Weierstrass};

/// The constants of the map, where g is the right side of the curve's equation.
#[derive(Clone, Debug)]
pub struct Svdw<F: Field> {
    /// Z.
    pub z: F::Elem,
    /// `g(Z)`.
    pub c1: F::Elem,
    /// `−Z/2`.
    pub c2: F::Elem,
    /// The root of `−g(Z)·(3Z² + 4a)` whose `sgn0` is 0.
    pub c3: F::Elem,
    /// `−4·g(Z) / (3Z² + 4a)`.
    pub c4: F::Elem,
}

impl<F: SquareRoots> Svdw<F> {
    /// The constants for `z`, and whether it meets the RFC's conditions.
    pub fn new<const D: usize>(
        curve: &Weierstrass<F, D>,
        roots: &F::Roots,
        z: F::Elem,
    ) -> (Self, F::Mask) {
        let (f, a) = (&curve.field, curve.a.value(&curve.field));
        let c1 = curve.y_squared(&z);
        let c2 = f.neg(&f.mul(&z, &f.invert(&f.times(2, &f.one()))));
        let minus_slope = f.neg(&calc!(f, 3 * z ^ 2 + 4 * a));
        let (root, has_root) = f.sqrt(roots, &f.mul(&c1, &minus_slope));
        let c4 = f.mul(&f.times(4, &c1), &f.invert(&minus_slope));
        let covers_exception = f.sqrt(roots, &c1).1 | f.sqrt(roots, &curve.y_squared(&c2)).1;
        let map = Self { z, c1, c2, c3: with_sign_of(f, &root, &f.zero()), c4 };
        (map, has_root & !f.is_zero(&root) & covers_exception)
    }

    /// The first of three candidates for x that lies on the curve. One always does.
    pub(super) fn map<const D: usize>(
        &self,
        curve: &Weierstrass<F, D>,
        roots: &F::Roots,
        u: &F::Elem,
    ) -> Jacobian<F::Elem> {
        let (f, Self { z, c1, c2, c3, c4 }) = (&curve.field, self);
        let t = calc!(f, u ^ 2 * c1);
        let (plus, minus) = (f.add(&f.one(), &t), f.sub(&f.one(), &t));
        let inverse = f.invert(&f.mul(&plus, &minus));
        let offset = calc!(f, u * minus * inverse * c3);
        let mut x = calc!(f, (plus ^ 2 * inverse) ^ 2 * c4 + z);
        let mut y = f.sqrt(roots, &curve.y_squared(&x)).0;
        for candidate in [f.add(c2, &offset), f.sub(c2, &offset)] {
            let (root, is_square) = f.sqrt(roots, &curve.y_squared(&candidate));
            f.assign_if(&mut x, &candidate, is_square);
            f.assign_if(&mut y, &root, is_square);
        }
        Jacobian { x, y: with_sign_of(f, &y, u), z: f.one() }
    }
}
