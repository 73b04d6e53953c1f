//! Sources of randomness.

use std::convert::Infallible;
use std::fmt;

use rand_chacha::ChaCha20Rng;
use rand_core::{CryptoRng, SeedableRng, TryCryptoRng, TryRng, UnwrapErr};

use crate::{Tuple, TupleItem, hash_bytes};

pub(crate) fn system() -> impl CryptoRng {
    UnwrapErr(getrandom::SysRng)
}

/// A seeded generator for repeatable experiments. A seed gives the same values on every platform,
/// in Rust and in Python. Anyone who guesses the seed has them too, so make real keys without it.
///
/// The stream is ChaCha20, keyed by [`hash_bytes`] of the tuple that holds the seed, under the tag
/// `PAIRKIT-V01-RNG`.
#[derive(Clone)]
pub struct Rng(ChaCha20Rng);

impl Rng {
    /// The generator of a seed, such as an integer, a string or bytes.
    pub fn new(seed: impl TupleItem) -> Self {
        let key = hash_bytes(&Tuple::new().with(seed), "PAIRKIT-V01-RNG", 32);
        let key =
            key.ok().and_then(|key| key.try_into().ok()).expect("the tag and length are valid");
        Self(ChaCha20Rng::from_seed(key))
    }
}

impl TryRng for Rng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

impl TryCryptoRng for Rng {}

impl fmt::Debug for Rng {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rng").finish_non_exhaustive()
    }
}
