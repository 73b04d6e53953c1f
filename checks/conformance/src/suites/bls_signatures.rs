//! Ethereum's BLS signatures, with keys in G1 and proofs of possession.

use anyhow::{Context, Result};
use pairkit::kind::{InG1, InG2, PointKind};
use pairkit::{Curve, Element, Error, Format, G1, G2};
use serde_json::Value;

use crate::json::Json;
use crate::run::{Run, same};

const DST: &str = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";

/// Gives a case's `output` from its `input`.
type Operation = fn(&Curve, &Value) -> Result<Value>;

pub fn run(run: &mut Run) -> Result<()> {
    let curve = pairkit::curve("bls12-381")?;
    let operations: [(&str, Operation); 7] = [
        ("sign", sign),
        ("aggregate", |curve, input| Ok(to_json(sum(decode_all::<InG2>(curve, input.list()?)?)))),
        ("verify", |curve, input| {
            let keys = keys(curve, std::slice::from_ref(&input["pubkey"]))?;
            verify(curve, keys, std::slice::from_ref(&input["message"]), input)
        }),
        ("aggregate_verify", |curve, input| {
            verify(curve, keys(curve, input["pubkeys"].list()?)?, input["messages"].list()?, input)
        }),
        ("fast_aggregate_verify", |curve, input| {
            let key = sum(keys(curve, input["pubkeys"].list()?)?);
            verify(curve, key.map(|key| vec![key]), std::slice::from_ref(&input["message"]), input)
        }),
        ("deserialization_G1", |curve, input| {
            Ok(decode::<InG1>(curve, &input["pubkey"])?.is_some().into())
        }),
        ("deserialization_G2", |curve, input| {
            Ok(decode::<InG2>(curve, &input["signature"])?.is_some().into())
        }),
    ];
    for (name, operation) in operations {
        run.file(&format!("{name}.json"), |case| {
            same(
                "output",
                &operation(&curve, &case["input"])?,
                case.get("output").context("no output")?,
            )
        })?;
    }
    Ok(())
}

/// `None` if pairkit refuses the bytes. An error means a fault in the file.
fn decode<K: PointKind>(curve: &Curve, json: &Value) -> Result<Option<Element<K>>> {
    match curve.group().from_bytes_as(&json.bytes()?, Format::Compressed) {
        Err(Error::Decode(_)) => Ok(None),
        point => Ok(Some(point?)),
    }
}

fn decode_all<K: PointKind>(curve: &Curve, list: &[Value]) -> Result<Option<Vec<Element<K>>>> {
    list.iter().map(|json| decode(curve, json)).collect()
}

fn keys(curve: &Curve, list: &[Value]) -> Result<Option<Vec<G1>>> {
    let keys = decode_all(curve, list)?;
    Ok(keys.filter(|keys| !keys.is_empty() && !keys.iter().any(G1::is_identity)))
}

fn sum<K: PointKind>(points: Option<Vec<Element<K>>>) -> Option<Element<K>> {
    points?.into_iter().reduce(|a, b| a + b)
}

fn to_json(signature: Option<G2>) -> Value {
    signature.map(|signature| format!("0x{}", hex::encode(signature.to_bytes()))).into()
}

fn sign(curve: &Curve, input: &Value) -> Result<Value> {
    let key = curve.zr().from_bytes(&input["privkey"].bytes()?)?;
    let hash = curve.g2().hash(input["message"].bytes()?, DST)?;
    Ok(to_json((!key.is_zero()).then(|| hash * key)))
}

fn verify(
    curve: &Curve,
    keys: Option<Vec<G1>>,
    messages: &[Value],
    input: &Value,
) -> Result<Value> {
    let (Some(mut ps), Some(signature)) = (keys, decode::<InG2>(curve, &input["signature"])?)
    else {
        return Ok(false.into());
    };
    let hashes = messages.iter().map(|message| Ok(curve.g2().hash(message.bytes()?, DST)?));
    let qs = hashes.chain([Ok(signature)]).collect::<Result<Vec<_>>>()?;
    ps.push(-curve.g1().generator());
    Ok(curve.pairing_check(&ps, &qs)?.into())
}
