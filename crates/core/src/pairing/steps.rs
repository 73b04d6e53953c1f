//! The point arithmetic of a Miller loop on `y² = x³ + b`, which yields a line with each step.
//!
//! The formulas are those of Costello, Lange and Naehrig in homogeneous coordinates, as arranged
//! by Aranha, Karabina, Longa, Gebotys and López. The point has order r and the loop is shorter
//! than r, so no step meets a special case.

use crate::field::{Field, Multiplier, Width};
use crate::target::Line;
use crate::zeroize_members;

/// The point `(x/z, y/z)`.
#[derive(Clone, Copy)]
pub(super) struct Homogeneous<E> {
    pub x: E,
    pub y: E,
    pub z: E,
}
zeroize_members!(Homogeneous<E> { x, y, z });

/// Doubles `t`, and returns its tangent. Cost: 2M + 7S, and a product by 3b.
#[inline(never)]
pub(super) fn double<F: Field>(
    f: &F,
    three_b: &Multiplier<F>,
    t: &mut Homogeneous<F::Elem>,
) -> Line<F::Elem> {
    let Homogeneous { x, y, z } = &*t;
    let (xx, yy, zz) = (f.square(x), f.square(y), f.square(z));
    let e = three_b.mul(f, &zz);
    let e2 = calc!(f, 2 * e);
    let e3 = calc!(f, e2 + e);
    let xy2 = calc!(f, (x + y) ^ 2 - xx - yy);
    let minus_yz2 = calc!(f, yy + zz - (y + z) ^ 2);
    let minus_yy = f.neg(&yy);
    t.x = calc!(f, xy2 * (yy - e3));
    t.y = f.reduce(&wide!(f, (yy + e3) ^ 2 - 3 * e2 ^ 2));
    let minus_yy2 = calc!(f, 2 * minus_yy);
    t.z = calc!(f, [minus_yy2 + minus_yy2] * minus_yz2);
    Line { x: calc!(f, 3 * xx), constant: calc!(f, e - yy), y: minus_yz2 }
}

/// Adds the affine point `(x2, y2)` to `t`, and returns their chord. Cost: 11M + 2S.
#[inline(never)]
pub(super) fn add<F: Field>(
    f: &F,
    t: &mut Homogeneous<F::Elem>,
    x2: &F::Elem,
    y2: &F::Elem,
) -> Line<F::Elem> {
    let Homogeneous { x, y, z } = &*t;
    let (minus_rise, run) = (calc!(f, y2 * z - y), calc!(f, x - x2 * z));
    let run2 = f.square(&run);
    let (run3, g) = (f.mul(&run, &run2), f.mul(x, &run2));
    let h = calc!(f, run3 + z * minus_rise ^ 2 - g - g);
    *t = Homogeneous {
        x: f.mul(&run, &h),
        y: f.reduce(&wide!(f, minus_rise * (h - g) - y * run3)),
        z: f.mul(z, &run3),
    };
    let constant = f.neg(&f.reduce(&wide!(f, minus_rise * x2 + run * y2)));
    Line { y: run, x: minus_rise, constant }
}
