//! Verifies a Groth16 proof from the files of snarkjs, on BN254 or BLS12-381.

#[path = "../common/mod.rs"]
mod common;
#[cfg(test)]
mod tests;
mod verify;

use common::{Verdict, read_json};
use serde_json::Value;

const USAGE: &str = "usage: groth16 verification_key.json proof.json public.json";

fn run(arguments: &[String]) -> anyhow::Result<Verdict> {
    let [key, proof, public] = arguments else { anyhow::bail!(USAGE) };
    let key = read_json(key, "a Groth16 verification key")?;
    // snarkjs takes the public inputs first, so accept its order too. They are the only list.
    let is_list = read_json::<Value>(proof, "a proof")?.is_array();
    let (proof, public) = if is_list { (public, proof) } else { (proof, public) };
    let proof = read_json(proof, "a Groth16 proof")?;
    verify::verify(&key, &proof, &read_json::<Vec<Value>>(public, "a list of public inputs")?)
}

fn main() -> std::process::ExitCode {
    common::main(USAGE, run)
}
