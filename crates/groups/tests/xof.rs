//! The expander over an extendable-output function.

use pairkit_groups::{Xof, hash_bytes_with};

/// The tag is that of appendix K.6 of RFC 9380. The values are from Python's `hashlib`, on the
/// input that section 5.3.2 prescribes.
#[test]
fn shake128_follows_the_rfc() {
    let expand =
        |dst: &[u8]| hex::encode(hash_bytes_with::<Xof<shake::Shake128>>("abc", dst, 32).unwrap());
    assert_eq!(
        expand(b"QUUX-V01-CS02-with-expander-SHAKE128"),
        "8696af52a4d862417c0763556073f47bc9b9ba43c99b505305cb1ec04a9ab468"
    );
    assert_eq!(
        expand(&[b'1'; 256]),
        "a471cee116f31d0340445a7f0f53bd2f71e3558ecebcca5b503c206631947b83"
    );
}
