//! The message expanders of RFC 9380, section 5.3, over any hash function.

use digest::common::BlockSizeUser;
use digest::{Digest, ExtendableOutput, Output, Update};
use zeroize::Zeroize;

const OVERSIZE_PREFIX: &[u8] = b"H2C-OVERSIZE-DST-";

/// Why a message cannot be expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExpandError {
    /// The RFC requires a domain separation tag of at least one byte.
    EmptyTag,
    /// More bytes were asked for than the expander gives.
    TooLong {
        /// The most that it gives.
        limit: usize,
    },
}

fn checked_length(dst: &[u8], length: usize, limit: usize) -> Result<[u8; 2], ExpandError> {
    let limit = limit.min(u16::MAX.into());
    match (dst.is_empty(), length > limit) {
        (true, _) => Err(ExpandError::EmptyTag),
        (_, true) => Err(ExpandError::TooLong { limit }),
        _ => Ok((length as u16).to_be_bytes()),
    }
}

/// Fills `output` by `expand_message_xmd`.
pub fn expand_message_xmd<H: Digest + BlockSizeUser>(
    message: &[u8],
    dst: &[u8],
    output: &mut [u8],
) -> Result<(), ExpandError> {
    let digest_size = <H as Digest>::output_size();
    let length = checked_length(dst, output.len(), 255 * digest_size)?;
    let shortened = (dst.len() > 255)
        .then(|| H::new().chain_update(OVERSIZE_PREFIX).chain_update(dst).finalize());
    let dst = shortened.as_deref().unwrap_or(dst);
    let finish = |hash: H, counter: u8| {
        hash.chain_update([counter]).chain_update(dst).chain_update([dst.len() as u8]).finalize()
    };
    let padded = H::new().chain_update(digest::common::Block::<H>::default());
    let mut first = finish(padded.chain_update(message).chain_update(length), 0);
    let mut block = Output::<H>::default();
    for (chunk, counter) in output.chunks_mut(digest_size).zip(1..=u8::MAX) {
        block.iter_mut().zip(&first).for_each(|(byte, other)| *byte ^= other);
        block = finish(H::new().chain_update(&block), counter);
        chunk.copy_from_slice(&block[..chunk.len()]);
    }
    first.as_mut_slice().zeroize();
    block.as_mut_slice().zeroize();
    Ok(())
}

/// Fills `output` by `expand_message_xof`. A long tag is shortened for the 128-bit level.
pub fn expand_message_xof<H: ExtendableOutput + Update + Default>(
    message: &[u8],
    dst: &[u8],
    output: &mut [u8],
) -> Result<(), ExpandError> {
    let length = checked_length(dst, output.len(), usize::MAX)?;
    let mut shortened = [0; 32];
    let dst = if dst.len() > 255 {
        H::default().chain(OVERSIZE_PREFIX).chain(dst).finalize_xof_into(&mut shortened);
        &shortened
    } else {
        dst
    };
    let hash = H::default().chain(message).chain(length).chain(dst).chain([dst.len() as u8]);
    hash.finalize_xof_into(output);
    Ok(())
}
