//! Hashing to curves, and its expanders.

use anyhow::Result;
use pairkit::kind::PointKind;
use pairkit::{Expander, Group, Xmd};
use sha2::{Sha256, Sha512};
use sha3::Keccak256;

use crate::json::Json;
use crate::run::{Run, same, same_bytes};

pub fn run(run: &mut Run) -> Result<()> {
    let curve = pairkit::curve("bls12-381")?;
    for variant in ["RO", "NU"] {
        sswu(run, &curve.g1(), variant)?;
        sswu(run, &curve.g2(), variant)?;
    }
    expander::<Xmd<Sha256>>(run, "expand_message_xmd_SHA256_38.json")?;
    expander::<Xmd<Sha256>>(run, "expand_message_xmd_SHA256_256.json")?;
    expander::<Xmd<Sha512>>(run, "expand_message_xmd_SHA512_38.json")?;

    let g1 = pairkit::curve("bn254")?.g1();
    run.file("BN254G1_XMD_KECCAK-256_SVDW_RO.json", |case| {
        let hash =
            g1.hash_with::<Xmd<Keccak256>>(case["message_hex"].bytes()?, case["dst"].text()?)?;
        same("P", hash.coordinates(), Some(case["P"].point()?))
    })
}

fn sswu<K: PointKind>(run: &mut Run, group: &Group<K>, variant: &str) -> Result<()> {
    let file = format!("BLS12381{}_XMD_SHA-256_SSWU_{variant}_.json", K::NAME);
    let suite = run.json(&file)?;
    let dst = suite["dst"].text()?;
    run.cases(&file, &suite["vectors"], |case| {
        let message = case["msg"].text()?;
        let (hash, keys) = match variant {
            "RO" => (group.hash(message, dst)?, &["Q0", "Q1"][..]),
            _ => (group.hash_nonuniform_with::<Xmd<Sha256>>(message, dst)?, &["Q"][..]),
        };
        same("P", hash.coordinates(), Some(case["P"].point()?))?;
        let mut sum = pairkit::CurvePoint::from(&group.identity());
        for (index, key) in keys.iter().enumerate() {
            let mapped = group.map_to_curve(&case["u"][index].coefficients()?)?;
            same(key, mapped.coordinates(), Some(case[key].point()?))?;
            sum += mapped;
        }
        same("clear_cofactor", sum.clear_cofactor(), hash)
    })
}

fn expander<E: Expander>(run: &mut Run, file: &str) -> Result<()> {
    let suite = run.json(file)?;
    run.cases(file, &suite["tests"], |case| {
        let length = case["len_in_bytes"].natural()?.try_into()?;
        let bytes =
            pairkit::hash_bytes_with::<E>(case["msg"].text()?, suite["DST"].text()?, length)?;
        same_bytes("uniform_bytes", &bytes, &case["uniform_bytes"].bytes()?)
    })
}
