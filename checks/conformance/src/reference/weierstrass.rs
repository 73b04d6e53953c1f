//! The chord-and-tangent law on y² = x³ + b.

use num_bigint::{BigInt, BigUint, Sign};

use super::field::{Elem, Field};

/// `None` is the identity.
type Point = Option<(Elem, Elem)>;

pub struct Weierstrass {
    pub field: Field,
    pub b: Elem,
}

impl Weierstrass {
    /// The right side of the equation.
    pub fn g(&self, x: &[BigUint]) -> Elem {
        let f = &self.field;
        f.add(&f.mul(&f.square(x), x), &self.b)
    }

    pub fn add(&self, left: &Point, right: &Point) -> Point {
        let (Some((x1, y1)), Some((x2, y2))) = (left, right) else {
            return left.clone().or(right.clone());
        };
        let f = &self.field;
        let slope = if x1 != x2 {
            f.div(&f.sub(y2, y1), &f.sub(x2, x1))
        } else if *y1 != f.neg(y2) {
            f.div(&f.times(3, &f.square(x1)), &f.times(2, y1))
        } else {
            return None;
        };
        let x = f.sub(&f.square(&slope), &f.add(x1, x2));
        let y = f.sub(&f.mul(&slope, &f.sub(x1, &x)), y1);
        Some((x, y))
    }

    pub fn times(&self, n: &BigInt, point: &Point) -> Point {
        let (x, y) = (0..n.bits()).rev().fold(None, |sum, bit| {
            let double = self.add(&sum, &sum);
            if n.magnitude().bit(bit) { self.add(&double, point) } else { double }
        })?;
        Some((x, if n.sign() == Sign::Minus { self.field.neg(&y) } else { y }))
    }
}
