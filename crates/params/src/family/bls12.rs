//! Barreto–Lynn–Scott curves with k = 12.

use super::{Family, Polynomial};
use crate::recipe::Value;

pub(super) const FAMILY: Family = Family {
    name: "BLS12",
    k: 12,
    p: Polynomial(&[1, 1, 0, 2, 0, -2, 1], 3),
    r: Polynomial(&[1, 0, -1, 0, 1], 1),
    trace: Polynomial(&[1, 1], 1),
    cyclotomic: &[1, 0, -1, 0, 1],
    g1_eigenvalue: Polynomial(&[0, 0, -1], 1),
    loop_count: Polynomial(&[0, 1], 1),
    closing_lines: &[],
    pairing_power: Polynomial(&[3], 1),
    hard_part,
    // Scott, *A note on group membership tests for G1, G2 and GT on BLS pairing-friendly curves*.
    membership: [|g| g.times_seed().times_seed() + g.endomorphism(1), seed_is_p, seed_is_p],
    cofactor_clearing: [|g| g - g.times_seed(), clear_g2],
};

/// `(u − 1)²(u + p)(u² + p² − 1) + 3`, of Hayashida, Hayasaka and Teruya.
fn hard_part(g: Value) -> Value {
    let a = g.times_seed() - g;
    let b = a.times_seed() - a;
    let c = b.times_seed() + b.endomorphism(1);
    c.times_seed().times_seed() + c.endomorphism(2) - c + g.double() + g
}

fn seed_is_p(g: Value) -> Value {
    g.times_seed() - g.endomorphism(1)
}

/// `u² − u − 1 + (u − 1)ψ + 2ψ²`, of Budroni and Pintore, as in RFC 9380.
fn clear_g2(g: Value) -> Value {
    let sum = g.times_seed() + g.endomorphism(1);
    sum.times_seed() - sum - g + g.double().endomorphism(2)
}
