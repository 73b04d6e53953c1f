//! The shortcuts of each group against their plain definitions.

mod support;

use num_bigint::BigInt;
use num_integer::Integer;
use pairkit_core::field::{Condition, Field, SquareRoots};
use pairkit_core::group::{Group, Jacobian, PointGroup, Subgroup};
use pairkit_core::target::Target;
use support::*;

/// Double and add, with nothing but the complete addition.
fn plain_multiple<G: Group>(group: &G, a: &G::Elem, n: &BigInt) -> G::Elem {
    (0..n.bits()).rev().fold(group.identity(), |sum, bit| {
        let double = group.add(&sum, &sum);
        if n.bit(bit) { group.add(&double, a) } else { double }
    })
}

/// For each small prime that divides the cofactor, an element whose order is a power of it.
fn strangers<G: Group>(group: &G, order: &BigInt, r: &BigInt, samples: &[G::Elem]) -> Vec<G::Elem> {
    let (mut cofactor, mut strangers) = (order / r, Vec::new());
    for prime in (2..5000).map(BigInt::from) {
        let mut complement = order.clone();
        while cofactor.is_multiple_of(&prime) {
            (cofactor, complement) = (cofactor / &prime, complement / &prime);
        }
        if complement != *order {
            let mut parts = samples.iter().map(|a| plain_multiple(group, a, &complement));
            strangers.push(parts.find(|a| !group.is_identity(a).all_vartime()).unwrap());
        }
    }
    strangers
}

fn check_membership<G: Group, const D: usize>(
    subgroup: &Subgroup<G, D>,
    order: &BigInt,
    r: &BigInt,
    samples: &[G::Elem],
) {
    let Subgroup { group, generator, .. } = subgroup;
    assert!(subgroup.membership.is_some(), "the fast test is in use");
    assert!(group.is_identity(&plain_multiple(group, &samples[0], order)).all_vartime());
    let by_order = Subgroup { membership: None, ..subgroup.clone() };
    let mut candidates = vec![group.identity(), *generator, samples[0]];
    candidates.extend(
        strangers(group, order, r, samples).iter().flat_map(|a| [*a, group.add(a, generator)]),
    );
    for a in &candidates {
        let expected = group.is_identity(&plain_multiple(group, a, r)).all_vartime();
        assert_eq!(subgroup.contains(a).all_vartime(), expected);
        assert_eq!(by_order.contains(a).all_vartime(), expected);
    }
}

fn curve_points<F: SquareRoots, const D: usize>(
    group: &PointGroup<F, D>,
) -> Vec<Jacobian<F::Elem>> {
    let mut rng = rng();
    (0..6).map(|_| group.map_to_curve(&[random(&group.curve().field, &mut rng)])).collect()
}

#[test]
fn fast_subgroup_checks_agree_with_multiplication_by_r() {
    on_every_curve(|description, curve| {
        let pairkit_params::Numbers { p, r, trace, .. } = &description.numbers().unwrap();
        check_membership(&curve.g1.subgroup, &(p + 1 - trace), r, &curve_points(&curve.g1));

        let t2: BigInt = trace * trace - 2 * p;
        let f2 = BigInt::sqrt(&((4 * p * p - &t2 * &t2) / 3));
        let orders = [3, -3].map(|sign| -> BigInt { p * p + 1 - (&t2 + sign * &f2) / 2 });
        let twist_order = orders.iter().find(|order| order.is_multiple_of(r)).unwrap();
        check_membership(&curve.g2.subgroup, twist_order, r, &curve_points(&curve.g2));

        let (target, mut rng) = (&curve.gt.group, rng());
        let cyclotomic = [(); 3].map(|()| target.to_cyclotomic(&random(target.field(), &mut rng)));
        check_membership(&curve.gt, &(p.pow(4) - p.pow(2) + 1), r, &cyclotomic);
    });
}

fn check_maps<F: SquareRoots, const D: usize>(group: &PointGroup<F, D>, r: &BigInt) {
    let (curve, f) = (group.curve(), &group.curve().field);
    let exceptional = [f.zero(), f.one(), f.neg(&f.one())].map(|u| group.map_to_curve(&[u]));
    for point in curve_points(group).iter().chain(&exceptional) {
        let affine = curve.to_entry(point);
        assert!(curve.contains(&affine.x, &affine.y).all_vartime());
        assert!(
            curve
                .is_identity(&plain_multiple(curve, &group.clear_cofactor(point), r))
                .all_vartime()
        );
    }
    let u = random(f, &mut rng());
    assert!(curve.is_identity(&group.map_to_curve(&[u, f.neg(&u)])).all_vartime());
    assert!(
        curve
            .equal(&group.map_to_curve(&[u, u]), &curve.double(&group.map_to_curve(&[u])))
            .all_vartime()
    );
}

#[test]
fn maps_land_on_the_curve_and_clearing_in_the_subgroup() {
    on_every_curve(|description, curve| {
        let r = description.numbers().unwrap().r;
        check_maps(&curve.g1, &r);
        check_maps(&curve.g2, &r);
    });
}

#[test]
fn addition_is_complete_on_points_of_order_two_and_three() {
    let curve = built(&described("bls12-377"));
    let (g, f) = (curve.g1.curve(), &curve.g1.curve().field);
    let two = Jacobian { x: f.neg(&f.one()), y: f.zero(), z: f.one() };
    let three = Jacobian { x: f.zero(), y: f.one(), z: f.one() };
    // On y² = x³ + 1 these generate a group of order 6, whose generators are (2, ±3).
    let six = Jacobian { x: f.times(2, &f.one()), y: f.times(3, &f.one()), z: f.one() };
    let multiples = [g.identity(), six, three, two, g.neg(&three), g.neg(&six)];
    for (i, a) in multiples.iter().enumerate() {
        assert!(g.equal(&g.double(a), &multiples[2 * i % 6]).all_vartime());
        for (j, b) in multiples.iter().enumerate() {
            let entry = g.to_entry(b);
            for sum in [
                g.add(a, b),
                g.add_vartime(a, b),
                g.add_entry(a, &entry),
                g.add_entry_vartime(a, &entry),
            ] {
                assert!(g.equal(&sum, &multiples[(i + j) % 6]).all_vartime(), "{i} + {j}");
            }
            assert_eq!(g.equal(a, b).all_vartime(), i == j);
        }
    }
}

#[test]
fn the_final_exponentiation_is_the_stated_power() {
    on_every_curve(|description, curve| {
        let numbers = description.numbers().unwrap();
        let (f, a) = (curve.gt.group.field(), random(curve.gt.group.field(), &mut rng()));
        let exponent = (numbers.p.pow(12) - 1) / numbers.r * numbers.pairing_power;
        assert!(
            f.equal(&curve.final_exponentiation(&a), &f.pow_vartime(&a, &limbs(&exponent)))
                .all_vartime()
        );
    });
}

#[test]
fn scalars_split_evenly() {
    on_every_curve(|description, curve| {
        let bits = description.numbers().unwrap().r.bits() as usize;
        assert!(curve.g1.subgroup.lattice.part_bits <= bits.div_ceil(2) + 1);
        assert!(curve.g2.subgroup.lattice.part_bits <= bits.div_ceil(4) + 2);
    });
}
