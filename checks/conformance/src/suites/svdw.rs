//! Hashing with SVDW and SHA-256, which has no vectors, against the plain reference.

use anyhow::{Context, Result, bail};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use pairkit::kind::PointKind;
use pairkit::{Group, Xmd};
use serde_json::Value;
use sha2::Sha256;

use crate::json::Json;
use crate::reference::{Field, Svdw, Weierstrass, hash_to_field};
use crate::run::{Run, same};

const DST: &str = "PAIRKIT-CONFORMANCE-SVDW";

fn messages() -> impl Iterator<Item = String> {
    [0, 1, 3, 32, 55, 64, 128, 517].into_iter().map(|length| "a".repeat(length))
}

pub fn run(run: &mut Run) -> Result<()> {
    let specs = run.curve_specs()?;
    for name in ["bn254", "bls12-377"] {
        let spec = specs.iter().find(|spec| spec["name"] == name).context("not in curves.json")?;
        let (curve, p) = (pairkit::curve(name)?, spec["p"].natural()?);
        let i_squared =
            spec["tower"][0].text()?.strip_prefix("i^2 = -").context("not quadratic")?;
        let quadratic =
            Field { p: p.clone(), modulus: vec![i_squared.parse()?, 0u8.into(), 1u8.into()] };
        let g1 = Weierstrass { field: Field::prime(p), b: spec["b"].coefficients()? };
        let g2 = Weierstrass { field: quadratic, b: spec["twist"]["b"].coefficients()? };
        let [clear_g1, clear_g2] = cofactor_multiples(spec)?;
        check(run, &curve.g1(), &Svdw::new(g1), &clear_g1);
        check(run, &curve.g2(), &Svdw::new(g2), &clear_g2);

        let scalars = Field::prime(spec["r"].natural()?);
        for message in messages() {
            run.further_check(&format!("{name} Zr, {} bytes", message.len()), || {
                let hash = vec![vec![curve.zr().hash(&message, DST)?.to_integer()]];
                same("hash", hash, hash_to_field(&scalars, &message, DST, 1))
            });
        }
    }
    Ok(())
}

/// The integers that clear the cofactors of G1 and G2.
fn cofactor_multiples(spec: &Value) -> Result<[BigInt; 2]> {
    let [u, p, r, h2] =
        [&spec["u"]["decimal"], &spec["p"], &spec["r"], &spec["h2"]].map(Json::integer);
    let (u, p, r, h2) = (&u?, &p?, &r?, &h2?);
    // The methods for G2 are polynomials in ψ, which acts there as p.
    let (in_g1, in_g2): (BigInt, BigInt) = match spec["family"].text()? {
        // Fuentes-Castañeda, Knapp and Rodríguez-Henríquez.
        "BN" => (1.into(), u + 3 * u * p + u * p * p + p * p * p),
        // Budroni and Pintore.
        "BLS12" => (1 - u, u * u - u - 1 + (u - 1) * p + 2 * p * p),
        family => bail!("no cofactor multiples are known for {family}"),
    };
    // They also kill the rest of the twist, so each equals a multiple of h2, which needs no ψ.
    let quotient = in_g2 * h2.modinv(r).context("r divides h2")?;
    Ok([in_g1, h2 * quotient.mod_floor(r)])
}

fn check<K: PointKind>(run: &mut Run, group: &Group<K>, map: &Svdw, cofactor_multiple: &BigInt) {
    let (name, curve) = (format!("{} {}", group.curve(), K::NAME), &map.curve);
    let field = &curve.field;
    for message in messages() {
        run.further_check(&format!("{name}, {} bytes", message.len()), || {
            let expected = |count| {
                let points = hash_to_field(field, &message, DST, count).into_iter();
                let sum = points.fold(None, |sum, u| curve.add(&sum, &Some(map.map(&u))));
                curve.times(cofactor_multiple, &sum)
            };
            same("hash", group.hash(&message, DST)?.coordinates(), expected(2))?;
            let encoded = group.hash_nonuniform_with::<Xmd<Sha256>>(&message, DST)?;
            same("hash_nonuniform_with", encoded.coordinates(), expected(1))
        });
    }

    let mut inputs = hash_to_field(field, "inputs of the map", DST, 16);
    inputs.extend([0, 1, -1, 2].map(|n| field.constant(n)));
    inputs.extend(map.exceptional_inputs());
    if field.degree() == 2 {
        // `sgn0` turns to the second coefficient when the first is zero.
        inputs.extend([1u8, 2].map(|n| vec![BigUint::ZERO, n.into()]));
    }
    for u in inputs {
        run.further_check(&format!("{name}, u = {u:?}"), || {
            same("map_to_curve", group.map_to_curve(&u)?.coordinates(), Some(map.map(&u)))
        });
    }
}
