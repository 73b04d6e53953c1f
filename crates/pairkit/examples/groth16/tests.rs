use anyhow::Result;
use pairkit::kind::PointKind;
use pairkit::num_bigint::BigUint;
use pairkit::{Element, Rng};
use serde_json::{Value, json};

use crate::common::{Verdict, assert_refused, outcome};
use crate::run;

fn to_json<K: PointKind>(point: Element<K>) -> Value {
    let (x, y) = point.coordinates().unwrap();
    let text = |list: Vec<BigUint>| list.iter().map(BigUint::to_string).collect::<Vec<_>>();
    match (text(x), text(y)) {
        (x, y) if x.len() == 1 => json!([x[0], y[0], "1"]),
        (x, y) => json!([x, y, ["1", "0"]]),
    }
}

/// `[key, proof, inputs]` by Groth's simulator, which knows the key's logarithms.
fn simulate(name: &str) -> Value {
    let (curve, mut rng) = (pairkit::curve(name).unwrap(), Rng::new(16));
    let (zr, g, h) = (curve.zr(), curve.g1().generator(), curve.g2().generator());
    let [alpha, beta, gamma, delta, a, b, base0, base1] =
        [(); 8].map(|()| zr.random_with(&mut rng));
    let c = (&a * &b - &alpha * &beta - (&base0 + &base1 * zr.scalar(171)) * &gamma) / &delta;
    let key = json!({
        "protocol": "groth16", "curve": name, "nPublic": 2,
        "vk_alpha_1": to_json(&g * alpha), "vk_beta_2": to_json(&h * beta),
        "vk_gamma_2": to_json(&h * gamma), "vk_delta_2": to_json(&h * delta),
        "IC": [to_json(&g * base0), to_json(&g * base1), ["0", "1", "0"]],
    });
    let proof = json!({
        "protocol": "groth16", "curve": name,
        "pi_a": to_json(&g * a), "pi_b": to_json(&h * b), "pi_c": to_json(&g * c),
    });
    json!([key, proof, ["171", "5"]])
}

/// Writes the files as Windows would.
fn run_on(files: &Value) -> Result<Verdict> {
    let folder = tempfile::tempdir()?;
    let paths = [0, 1, 2].map(|index| folder.path().join(index.to_string()).display().to_string());
    for (index, path) in paths.iter().enumerate() {
        std::fs::write(path, format!("\u{feff}{:#}\n", files[index]).replace('\n', "\r\n"))?;
    }
    run(&paths)
}

fn run_with(pointer: &str, value: Value) -> Result<Verdict> {
    let mut files = simulate("bn128");
    *files.pointer_mut(pointer).unwrap() = value;
    run_on(&files)
}

#[test]
fn a_proof_holds_on_both_curves_in_either_order_of_files() {
    for files in ["bn128", "bls12381"].map(simulate) {
        assert_eq!(outcome(run_on(&files)).0, 0);
        assert_eq!(outcome(run_on(&json!([files[0], files[2], files[1]]))).0, 0);
    }
}

#[test]
fn spelling_does_not_matter() {
    for input in [json!("0XAB"), json!(" 0xab "), json!(171)] {
        assert_eq!(outcome(run_with("/2/0", input)).0, 0);
    }
    assert_eq!(outcome(run_with("/0/curve", json!("BN254"))).0, 0);
}

#[test]
fn another_input_or_point_is_invalid() {
    assert_eq!(outcome(run_with("/2/0", json!("172"))).0, 1);
    assert_eq!(outcome(run_with("/1/pi_c", json!(["1", "2", "1"]))).0, 1);
}

#[test]
fn an_input_is_not_reduced() {
    let alias = pairkit::curve("bn254").unwrap().order() + 171u8;
    assert_refused(run_with("/2/0", json!(alias.to_string())), "public input 1: out of range");
}

#[test]
fn bad_input_is_named() {
    assert_refused(run(&[]), "usage: groth16");
    for (pointer, value, words) in [
        ("/2", json!(["171"]), "got 1 public inputs, but the key takes 2"),
        ("/2", json!(["171", "5", "0"]), "got 3 public inputs"),
        ("/2/1", json!("-1"), "public input 2: \"-1\" is not a whole number"),
        ("/2/1", json!(1e30), "a whole number in quotes"),
        ("/2/1", json!("1".repeat(201)), "more than 200 digits"),
        ("/0/IC", json!([]), "IC is empty"),
        ("/0/nPublic", json!(3), "nPublic does not fit"),
        ("/0/protocol", json!("plonk"), "not groth16"),
        ("/1/curve", json!("bls12381"), "the key is for bn254, but the proof is for bls12-381"),
        ("/1/pi_a/0", json!("5"), "pi_a: invalid G1 point on bn254: not on the curve"),
        ("/1/pi_a/2", json!("0"), "pi_a: expected [x, y, 1]"),
        ("/1/pi_b/0", json!([]), "pi_b: invalid G2 point on bn254: wrong length"),
    ] {
        assert_refused(run_with(pointer, value), words);
    }
}
