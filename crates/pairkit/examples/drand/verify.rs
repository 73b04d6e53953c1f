//! A drand beacon is a BLS signature on its round number.

use anyhow::{Context, Result, bail, ensure};
use pairkit::kind::PointKind;
use pairkit::{Element, Format, Group, Xmd};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use sha3::Keccak256;

use crate::common::{Verdict, from_hex, trim};

const CHAINED: &str = "pedersen-bls-chained";
const QUICKNET: &str = "bls-unchained-g1-rfc9380";
const EVMNET: &str = "bls-bn254-unchained-on-g1";

/// What a drand node serves at `/info`.
#[derive(Deserialize)]
pub struct Chain {
    public_key: String,
    /// The oldest nodes name none, and are chained.
    #[serde(alias = "schemeID")]
    scheme: Option<String>,
}

/// What it serves for a round.
#[derive(Deserialize)]
pub struct Beacon {
    round: u64,
    signature: String,
    previous_signature: Option<String>,
    randomness: Option<String>,
}

/// Whether the chain signed the beacon, and the beacon's randomness is the hash of that signature.
pub fn verify(chain: &Chain, beacon: &Beacon) -> Result<Verdict> {
    let signature = from_hex(&beacon.signature).context("signature")?;
    let claimed = beacon.randomness.as_deref().map(from_hex).transpose().context("randomness")?;
    let (round, randomness) = (beacon.round, Sha256::digest(&signature).to_vec());
    Ok(if !is_signed(chain, beacon, &signature)? {
        Verdict::Invalid(format!("this chain did not sign round {round} with this signature"))
    } else if claimed.is_some_and(|claimed| claimed != randomness) {
        Verdict::Invalid(format!("the randomness of round {round} is not its signature's hash"))
    } else {
        Verdict::Valid(format!("round {round} has randomness {}", hex::encode(randomness)))
    })
}

fn is_signed(chain: &Chain, beacon: &Beacon, signature: &[u8]) -> Result<bool> {
    let scheme = trim(chain.scheme.as_deref().unwrap_or(CHAINED)).to_ascii_lowercase();
    let (curve, format) = match scheme.as_str() {
        CHAINED | QUICKNET => (pairkit::curve("bls12-381")?, Format::Compressed),
        EVMNET => (pairkit::curve("bn254")?, Format::Eip197),
        _ => bail!("unknown scheme {scheme:?}: choose from {CHAINED}, {QUICKNET}, {EVMNET}"),
    };
    let (g1, g2, round) = (curve.g1(), curve.g2(), beacon.round.to_be_bytes());

    if scheme == CHAINED {
        let key = public_key(&g1, chain, format)?;
        let signature = g2.from_bytes_as(signature, format).context("signature")?;
        let previous = beacon.previous_signature.as_ref();
        let previous = previous.context("a beacon of a chained scheme needs previous_signature")?;
        let previous = from_hex(previous).context("previous_signature")?;
        let message = Sha256::new().chain_update(previous).chain_update(round).finalize();
        let hashed = g2.hash(message, "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_")?;
        return Ok(curve.pairing_check(&[key, -g1.generator()], &[hashed, signature])?);
    }
    let key = public_key(&g2, chain, format)?;
    let signature = g1.from_bytes_as(signature, format).context("signature")?;
    let hashed = if scheme == QUICKNET {
        g1.hash(Sha256::digest(round), "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_")?
    } else {
        let dst = "BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_";
        g1.hash_with::<Xmd<Keccak256>>(Keccak256::digest(round), dst)?
    };
    Ok(curve.pairing_check(&[hashed, -signature], &[key, g2.generator()])?)
}

fn public_key<K: PointKind>(group: &Group<K>, chain: &Chain, format: Format) -> Result<Element<K>> {
    let bytes = from_hex(&chain.public_key).context("public_key")?;
    let key = group.from_bytes_as(&bytes, format).context("public_key")?;
    ensure!(!key.is_identity(), "public_key: it is the identity, for which anyone can sign");
    Ok(key)
}
