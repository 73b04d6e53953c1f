//! The pairing on BLS12-377 against arkworks, since no standard gives its value.

use anyhow::Result;
use ark_bls12_377::{Bls12_377, Fr, G1Affine, G2Affine};
use ark_ec::pairing::Pairing;
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{BigInteger, Field, PrimeField};
use num_bigint::BigUint;
use pairkit::kind::PointKind;
use pairkit::{Element, Group, Rng};

use crate::run::{Run, same};

pub fn run(run: &mut Run) -> Result<()> {
    let (curve, mut rng) = (pairkit::curve("bls12-377")?, Rng::new(377));
    let mut random = || Fr::from_be_bytes_mod_order(&curve.zr().random_with(&mut rng).to_bytes());
    let edges = [(1, 1), (0, 1), (1, 0), (0, 0), (-1, 1), (2, -1)];
    let mut scalars = edges.map(|(a, b)| (Fr::from(a), Fr::from(b))).to_vec();
    scalars.extend((0..26).map(|_| (random(), random())));

    let their_ps: Vec<_> = scalars.iter().map(|(a, _)| multiple::<G1Affine>(a)).collect();
    let their_qs: Vec<_> = scalars.iter().map(|(_, b)| multiple::<G2Affine>(b)).collect();
    let (ps, qs) = (import(&curve.g1(), &their_ps)?, import(&curve.g2(), &their_qs)?);
    for (index, (p, q)) in ps.iter().zip(&qs).enumerate() {
        run.further_check(&format!("pairing {index}"), || {
            let expected = coefficients(Bls12_377::pairing(their_ps[index], their_qs[index]).0);
            same("pair", &curve.pair(p, q)?.coordinates(), &expected)?;
            same("stored lines", &curve.pair(p, &q.precompute())?.coordinates(), &expected)
        });
    }
    for count in [0, 2, 7, ps.len()] {
        run.further_check(&format!("product of {count} pairings"), || {
            let expected = Bls12_377::multi_pairing(&their_ps[..count], &their_qs[..count]).0;
            let product = curve.pair_product(&ps[..count], &qs[..count])?;
            same("pair_product", product.coordinates(), coefficients(expected))
        });
    }
    Ok(())
}

fn multiple<A: AffineRepr>(scalar: &A::ScalarField) -> A {
    (A::generator() * scalar).into_affine()
}

fn coefficients(element: impl Field) -> Vec<BigUint> {
    let coefficients = element.to_base_prime_field_elements();
    coefficients.map(|c| BigUint::from_bytes_be(&c.into_bigint().to_bytes_be())).collect()
}

fn import<K: PointKind>(group: &Group<K>, points: &[impl AffineRepr]) -> Result<Vec<Element<K>>> {
    let imported = points.iter().map(|point| match point.xy() {
        Some((x, y)) => Ok(group.from_coordinates(&coefficients(x), &coefficients(y))?),
        None => Ok(group.identity()),
    });
    imported.collect()
}
