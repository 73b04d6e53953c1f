//! Secret values. Decoders reveal whether their input is valid, so none is used to make one.

use std::convert::Infallible;

use pairkit::kind::Kind;
use pairkit::rand_core::{TryCryptoRng, TryRng, utils};
use pairkit::{Curve, Element, Group, Result, Rng, Scalar};

use crate::valgrind::conceal;

pub const DST: &str = "PAIRKIT-CONSTANT-TIME";

fn concealed(mut bytes: Vec<u8>) -> Vec<u8> {
    conceal(&mut bytes);
    bytes
}

pub fn bytes(seed: u8, length: usize) -> Vec<u8> {
    concealed(pairkit::hash_bytes([seed], DST, length).expect("the tag and length are valid"))
}

pub fn scalar(curve: &Curve, seed: u8) -> Scalar {
    curve.zr().from_bytes_reduced(&bytes(seed, 64))
}

pub fn small_scalar(curve: &Curve, value: i8) -> Scalar {
    curve.zr().from_bytes_reduced(&concealed(curve.zr().scalar(value).to_bytes()))
}

pub fn element<K: Kind>(group: &Group<K>, seed: u8) -> Result<Element<K>> {
    group.hash(bytes(seed, 32), DST)
}

/// The identity, where that fact is itself the secret.
pub fn identity<K: Kind>(group: &Group<K>) -> Result<Element<K>> {
    group.multi_exp(&[group.generator()], &[small_scalar(group.curve(), 0)])
}

/// A generator whose whole stream is secret.
pub struct SecretRng(pub Rng);

impl TryRng for SecretRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes).map(|()| conceal(bytes))
    }
}

impl TryCryptoRng for SecretRng {}
