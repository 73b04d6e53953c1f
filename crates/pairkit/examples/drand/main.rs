//! Verifies a beacon of drand, the distributed source of public randomness.

#[path = "../common/mod.rs"]
mod common;
#[cfg(test)]
mod tests;
mod verify;

use common::{Verdict, parse_json, read_json};
use verify::verify;

const USAGE: &str = "usage: drand [CHAIN_INFO.json BEACON.json]";

/// The League of Entropy's quicknet and its first beacon: public output of that network.
const QUICKNET: &str = r#"{
    "public_key": "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a",
    "schemeID": "bls-unchained-g1-rfc9380"
}"#;
const FIRST_BEACON: &str = r#"{
    "round": 1,
    "randomness": "1466a6cd24e327188770752f6134001c64d6efcc590ccc26b721611ad96f165a",
    "signature": "b55e7cb2d5c613ee0b2e28d6750aabbb78c39dcc96bd9d38c2c2e12198df95571de8e8e402a0cc48871c7089a2b3af4b"
}"#;

fn run(arguments: &[String]) -> anyhow::Result<Verdict> {
    match arguments {
        [] => verify(&parse_json(QUICKNET)?, &parse_json(FIRST_BEACON)?),
        [chain, beacon] => {
            verify(&read_json(chain, "chain info")?, &read_json(beacon, "a beacon")?)
        }
        _ => anyhow::bail!(USAGE),
    }
}

fn main() -> std::process::ExitCode {
    common::main(USAGE, run)
}
