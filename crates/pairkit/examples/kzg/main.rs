//! Verifies an EIP-4844 KZG opening against Ethereum's mainnet setup.

#[path = "../common/mod.rs"]
mod common;
#[cfg(test)]
mod tests;
mod verify;

const USAGE: &str = "usage: kzg COMMITMENT Z Y PROOF (in hex, of 48, 32, 32 and 48 bytes)";

fn run(arguments: &[String]) -> anyhow::Result<common::Verdict> {
    let [commitment, z, y, proof] = arguments else { anyhow::bail!(USAGE) };
    verify::verify(commitment, z, y, proof)
}

fn main() -> std::process::ExitCode {
    common::main(USAGE, run)
}
