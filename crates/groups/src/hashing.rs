//! Messages, and their expansion to uniform bytes.

use std::marker::PhantomData;

use digest::common::BlockSizeUser;
use digest::{Digest, ExtendableOutput, Update};
use num_bigint::BigUint;
use pairkit_core::hash::{ExpandError, expand_message_xmd, expand_message_xof};
use zeroize::Zeroizing;

use crate::{Error, Result};

/// RFC 9380's k: reducing this many extra bits leaves a negligible bias.
const EXTRA_BITS: u64 = 128;
/// No expander of the RFC gives more.
const LONGEST_OUTPUT: usize = u16::MAX as usize;

pub(crate) type Standard = Xmd<sha2::Sha256>;

pub(crate) mod private {
    use zeroize::Zeroizing;

    pub trait Message {
        /// The bytes to hash, and what goes in front of the caller's tag.
        fn with_encoding<T>(&self, use_it: impl FnOnce(&[u8], &'static [u8]) -> T) -> T;
    }

    /// The encoding of a tuple's item.
    pub struct Item {
        pub tag: u8,
        pub payload: Zeroizing<Vec<u8>>,
    }

    pub trait TupleItem {
        fn item(&self) -> Item;
    }
}

/// What can be hashed: anything that is bytes, or a reference to a [`Tuple`](crate::Tuple).
pub trait Message: private::Message {}
impl<T: private::Message> Message for T {}

impl<T: AsRef<[u8]>> private::Message for T {
    fn with_encoding<R>(&self, use_it: impl FnOnce(&[u8], &'static [u8]) -> R) -> R {
        use_it(self.as_ref(), b"")
    }
}

/// A way to stretch a message into uniform bytes, as in section 5.3 of RFC 9380.
pub trait Expander {
    /// Fills `output` from `message` and a tag that is not empty.
    fn expand(message: &[u8], dst: &[u8], output: &mut [u8]) -> Result<()>;
}

/// `expand_message_xmd` over a hash such as SHA-256, SHA-512 or Keccak-256.
#[derive(Debug)]
pub struct Xmd<H>(PhantomData<H>);

/// `expand_message_xof` over a function such as SHAKE128.
#[derive(Debug)]
pub struct Xof<H>(PhantomData<H>);

impl<H: Digest + BlockSizeUser> Expander for Xmd<H> {
    fn expand(message: &[u8], dst: &[u8], output: &mut [u8]) -> Result<()> {
        expand_message_xmd::<H>(message, dst, output).map_err(|error| explain(error, output.len()))
    }
}

impl<H: ExtendableOutput + Update + Default> Expander for Xof<H> {
    fn expand(message: &[u8], dst: &[u8], output: &mut [u8]) -> Result<()> {
        expand_message_xof::<H>(message, dst, output).map_err(|error| explain(error, output.len()))
    }
}

fn explain(error: ExpandError, length: usize) -> Error {
    match error {
        ExpandError::EmptyTag => Error::EmptyTag,
        ExpandError::TooLong { limit } => Error::OutputTooLong { length, limit },
    }
}

/// Derives up to 8160 bytes from bytes or a [`Tuple`](crate::Tuple), by `expand_message_xmd` with
/// SHA-256. To derive a key from an element, put it in a tuple.
pub fn hash_bytes(message: impl Message, dst: impl AsRef<[u8]>, length: usize) -> Result<Vec<u8>> {
    hash_bytes_with::<Standard>(message, dst, length)
}

/// Like [`hash_bytes`], with another hash function.
pub fn hash_bytes_with<E: Expander>(
    message: impl Message,
    dst: impl AsRef<[u8]>,
    length: usize,
) -> Result<Vec<u8>> {
    expand::<E>(&message, dst.as_ref(), length)
}

fn expand<E: Expander>(message: &impl Message, dst: &[u8], length: usize) -> Result<Vec<u8>> {
    if dst.is_empty() {
        return Err(Error::EmptyTag);
    }
    // An absurd length is not allocated: one byte too many already gets the expander's own limit.
    let mut output = vec![0; length.min(LONGEST_OUTPUT + 1)];
    match message
        .with_encoding(|bytes, prefix| E::expand(bytes, &[prefix, dst].concat(), &mut output))
    {
        Err(Error::OutputTooLong { limit, .. }) => Err(Error::OutputTooLong { length, limit }),
        Ok(()) if length > LONGEST_OUTPUT => {
            Err(Error::OutputTooLong { length, limit: LONGEST_OUTPUT })
        }
        result => result.map(|()| output),
    }
}

/// RFC 9380's L: the bytes that reduce to one uniform residue.
pub(crate) fn uniform_length(modulus: &BigUint) -> usize {
    (modulus.bits() + EXTRA_BITS).div_ceil(8) as usize
}

/// The bytes for `count` residues.
pub(crate) fn uniform_bytes<E: Expander>(
    message: &impl Message,
    dst: &[u8],
    modulus: &BigUint,
    count: usize,
) -> Result<Zeroizing<Vec<u8>>> {
    expand::<E>(message, dst, count * uniform_length(modulus)).map(Zeroizing::new)
}
