//! What the tests of built curves share.

#![allow(dead_code, reason = "each test program uses its own part")]

use num_bigint::BigInt;
use pairkit_core::field::{Field, Fp, PrimeField};
use pairkit_core::pairing::Curve12;
use pairkit_core::{Backend, Modulus};
use pairkit_params::{Description, Number, build, catalogue};
use rand_chacha::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};

pub type Curve = Curve12<6>;

pub fn rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(12)
}

pub fn described(name: &str) -> Description {
    catalogue::entries()[catalogue::position(name).unwrap()].description.clone()
}

pub fn built(description: &Description) -> Curve {
    build(description, |p| Fp(Modulus::new(p, Backend::fastest()))).unwrap()
}

/// Runs `test` on every catalogue curve, on every backend.
pub fn on_every_curve(test: impl Fn(&Description, &Curve)) {
    for entry in catalogue::entries() {
        for backend in Backend::available() {
            println!("{} on {}", entry.name, backend.name());
            test(
                &entry.description,
                &build(&entry.description, |p| Fp(Modulus::new(p, backend))).unwrap(),
            );
        }
    }
}

pub fn random<F: Field>(f: &F, rng: &mut ChaCha8Rng) -> F::Elem {
    let mut bytes = vec![0; 64 * F::DEGREE];
    rng.fill_bytes(&mut bytes);
    pairkit_core::hash::field_element(f, &bytes)
}

pub fn from_integers<F: Field>(f: &F, coefficients: &[BigInt]) -> F::Elem {
    f.from_coefficients(&|index| f.prime().reduce_be_bytes(&coefficients[index].to_bytes_be().1))
}

pub fn to_integers<F: Field<Prime = Fp<N>>, const N: usize>(f: &F, a: &F::Elem) -> Vec<BigInt> {
    let integer = |index| f.prime().0.to_integer(&f.coefficient(a, index)).0;
    let join =
        |limbs: [u64; N]| limbs.iter().rev().fold(BigInt::ZERO, |sum, &limb| (sum << 64) + limb);
    (0..F::DEGREE).map(integer).map(join).collect()
}

pub fn limbs(n: &BigInt) -> Vec<u64> {
    n.to_u64_digits().1
}

pub fn numbers(values: impl IntoIterator<Item = impl Into<BigInt>>) -> Vec<Number> {
    values.into_iter().map(|value| Number(value.into())).collect()
}
