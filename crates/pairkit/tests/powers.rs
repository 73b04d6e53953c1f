//! The group laws, and every way to take a power against double-and-add.

mod support;

use pairkit::num_bigint::BigInt;
use pairkit::{Curve, Group, Rng};
use support::*;

/// Integers at the edges of the order, of a digit, and of each part of a split scalar.
fn edge_integers(curve: &Curve) -> Vec<BigInt> {
    let (r, u) = (BigInt::from(curve.order().clone()), curve.seed().unwrap());
    let mut integers = [0, 1, -1, 2, 15, 16, 17, -16, 31, 32].map(BigInt::from).to_vec();
    integers.extend([&r - 1, r.clone(), &r + 1, &r / 2, &r / 2 + 1, &r * 3 + 5, -&r - 7]);
    integers.extend([
        u.clone(),
        u / 2,
        u * u,
        u * u / 2,
        u * u - 1,
        u.pow(3),
        curve.p().clone().into(),
    ]);
    integers.extend([64, 128, 256, 300].map(|bits| (BigInt::from(1) << bits) - 1));
    integers
}

#[test]
fn the_group_laws_hold() {
    fn check<K: Law>(group: Group<K>) {
        let mut rng = Rng::new(1);
        let (a, b, zero) =
            (group.random_with(&mut rng), group.random_with(&mut rng), group.identity());
        assert!(zero.is_identity() && !a.is_identity() && a != b);
        let k = group.curve().zr().scalar(3);
        assert_eq!(group.combine([&a, &b, &group.invert(&a).unwrap()]).unwrap(), b);
        for triple in [group.power(&a, &k), group.power_vartime(&a, &k), group.combine([&a; 3])] {
            assert_eq!(triple.unwrap(), plain_multiple(&a, &3.into()));
        }
        let elements = [K::sub(&zero, &a), a, b, zero.clone(), group.generator()];
        for x in &elements {
            assert_eq!(K::add(x, &zero), *x);
            assert_eq!(K::sub(x, x), zero);
            for y in &elements {
                assert_eq!(K::add(x, y), K::add(y, x));
                for z in &elements {
                    assert_eq!(K::add(&K::add(x, y), z), K::add(x, &K::add(y, z)));
                }
            }
        }
    }
    in_every_group!(check, every_curve());
}

#[test]
fn every_curve_splits_its_scalars_rightly() {
    fn check<K: Law>(group: Group<K>) {
        let (zr, base) = (group.curve().zr(), group.generator());
        let k = zr.random_with(&mut Rng::new(8));
        let expected = plain_multiple(&base, &k.to_integer().into());
        assert_eq!(K::multiples(&base, &k), [expected.clone(), expected]);
        assert_eq!(group.power(&base, &zr.scalar(-1)), group.invert(&base));
    }
    in_every_group!(check, every_curve());
}

#[test]
fn single_powers_agree_with_double_and_add() {
    fn check<K: Law>(group: Group<K>) {
        let (zr, mut rng) = (group.curve().zr(), Rng::new(2));
        let mut integers = edge_integers(group.curve());
        integers.extend((0..12).map(|_| BigInt::from(zr.random_with(&mut rng).to_integer())));
        for base in [group.random_with(&mut rng), group.identity()] {
            let precomputed = base.precompute();
            assert!(precomputed == base && precomputed.is_precomputed() && !base.is_precomputed());
            for n in &integers {
                let (k, expected) = (zr.scalar(n.clone()), plain_multiple(&base, n));
                for multiple in [K::multiples(&base, &k), K::multiples(&precomputed, &k)].concat() {
                    assert_eq!(multiple, expected, "{n}");
                }
            }
        }
    }
    in_every_group!(check);
}

/// Each base is a known multiple of one element, so the sum is a single plain multiple. The sizes
/// cross the chunks of Straus's method, and the switch to Pippenger's.
#[test]
fn multi_exponentiations_handle_edge_scalars_and_special_points() {
    fn check<K: Law>(group: Group<K>) {
        let (zr, mut rng) = (group.curve().zr(), Rng::new(3));
        let origin = group.random_with(&mut rng);
        let logarithms = [1, 1, -1, 0, 2, -2, 1, 977, 0, -977, 3].map(BigInt::from);
        let mut bases = logarithms.each_ref().map(|n| plain_multiple(&origin, n));
        bases[6] = bases[6].precompute();
        let edges = edge_integers(group.curve());
        let random: Vec<_> =
            (0..29).map(|_| BigInt::from(zr.random_with(&mut rng).to_integer())).collect();

        let sizes =
            if group.curve().k() == 12 { &[0, 1, 2, 3, 4, 33, 70, 160][..] } else { &[3, 40] };
        for &size in sizes {
            for integers in [&edges[..], &random, &random[..1], &edges[..1], &edges[10..11]] {
                let elements: Vec<_> = bases.iter().cycle().take(size).collect();
                let scalars: Vec<_> =
                    integers.iter().cycle().take(size).map(|n| zr.scalar(n.clone())).collect();
                let terms = logarithms.iter().cycle().zip(integers.iter().cycle()).take(size);
                let expected = plain_multiple(&origin, &terms.map(|(a, b)| a * b).sum());
                assert_eq!(group.multi_exp(&elements, &scalars).unwrap(), expected, "{size}");
                assert_eq!(
                    group.multi_exp_vartime(&elements, &scalars).unwrap(),
                    expected,
                    "{size}"
                );
            }
        }
    }
    in_every_group!(check);
}

#[test]
fn scalars_agree_with_big_integers() {
    for curve in every_curve() {
        let (zr, r) = (curve.zr(), BigInt::from(curve.order().clone()));
        let same = |got: pairkit::Scalar, n: BigInt| {
            assert_eq!(BigInt::from(got.to_integer()), (n % &r + &r) % &r)
        };
        for a in &edge_integers(&curve) {
            let x = zr.scalar(a.clone());
            same(-&x, -a);
            same(x.inverse_or_zero(), a.modinv(&r).unwrap_or_default());
            assert_eq!(x.is_zero(), a % &r == BigInt::ZERO);
            assert_eq!(x.pow(-2).ok(), x.inverse().ok().map(|inverse| &inverse * &inverse));
            for b in &edge_integers(&curve) {
                let y = zr.scalar(b.clone());
                same(&x + &y, a + b);
                same(&x - &y, a - b);
                same(&x * &y, a * b);
                assert_eq!(
                    x.try_div(&y).ok().map(|quotient| quotient * &y),
                    (!y.is_zero()).then(|| x.clone())
                );
            }
            same(x.pow(&r + 2).unwrap(), a.modpow(&(&r + 2), &r));
            same(x.pow_scalar(&zr.scalar(-2)).unwrap(), a.modpow(&(&r - 2), &r));
        }
    }
}
