//! `verify_kzg_proof` of EIP-4844.

use anyhow::{Context, Result};
use pairkit::Format::Compressed;

use crate::common::{Verdict, from_hex};

/// τ·G2 of Ethereum's KZG ceremony, from `src/trusted_setup.txt` of ethereum/c-kzg-4844.
pub const TAU_G2: &str = "\
    b5bfd7dd8cdeb128843bc287230af38926187075cbfbefa81009a2ce615ac53d2914e5870cb452d2afaaab24f3499f72\
    185cbfee53492714734429b7b38608e23926c911cceceac9a36851477ba4c60b087041de621000edc98edada20c1def2";

/// Whether `proof` shows that the committed polynomial takes the value `y` at `z`. All are in hex.
pub fn verify(commitment: &str, z: &str, y: &str, proof: &str) -> Result<Verdict> {
    let curve = pairkit::curve("bls12-381")?;
    let point = |text| anyhow::Ok(curve.g1().from_bytes_as(&from_hex(text)?, Compressed)?);
    let scalar = |text| anyhow::Ok(curve.zr().from_bytes(&from_hex(text)?)?);
    let (commitment, proof) =
        (point(commitment).context("COMMITMENT")?, point(proof).context("PROOF")?);
    let (z, y) = (scalar(z).context("Z")?, scalar(y).context("Y")?);
    let tau_g2 = curve.g2().from_bytes(&from_hex(TAU_G2)?)?;

    // e(C − y·G1, G2) = e(π, (τ − z)·G2), with z moved to G1, where multiples cost less.
    let left = commitment - curve.g1().generator().mul_vartime(&y)? + proof.mul_vartime(&z)?;
    Ok(if curve.pairing_check(&[left, -proof], &[curve.g2().generator(), tau_g2])? {
        Verdict::Valid("the committed polynomial takes the value Y at Z".into())
    } else {
        Verdict::Invalid("the proof does not open the commitment to Y at Z".into())
    })
}
