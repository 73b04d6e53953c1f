//! Plain integers as slices of limbs, least significant first.
//!
//! Times depend on lengths and positions, never on values, unless the name says so.

use crate::Mask;

/// `a + b + carry`, and the carry out.
#[inline(always)]
pub const fn add_with_carry(a: u64, b: u64, carry: bool) -> (u64, bool) {
    let (sum, first) = a.overflowing_add(b);
    let (sum, second) = sum.overflowing_add(carry as u64);
    (sum, first | second)
}

/// `a − b − borrow`, and the borrow out.
#[inline(always)]
pub const fn sub_with_borrow(a: u64, b: u64, borrow: bool) -> (u64, bool) {
    let (difference, first) = a.overflowing_sub(b);
    let (difference, second) = difference.overflowing_sub(borrow as u64);
    (difference, first | second)
}

/// The low and high words of `a·b + c + d`.
#[inline(always)]
pub const fn multiply_add(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
    let sum = (a as u128 * b as u128).wrapping_add(c as u128).wrapping_add(d as u128);
    (sum as u64, (sum >> 64) as u64)
}

/// `sum += a·b`, modulo the size of `sum`.
pub fn add_product(sum: &mut [u64], a: &[u64], b: &[u64]) {
    for (shift, &factor) in b.iter().enumerate().take(sum.len()) {
        let mut carry = 0;
        for (index, limb) in sum[shift..].iter_mut().enumerate() {
            (*limb, carry) = multiply_add(limb_at(a, index), factor, *limb, carry);
        }
    }
}

/// Negates `value` in two's complement where `condition` holds.
pub fn negate_if(value: &mut [u64], condition: Mask) {
    let mut carry = condition.word() & 1;
    for limb in value {
        let overflow;
        (*limb, overflow) = (*limb ^ condition.word()).overflowing_add(carry);
        carry = u64::from(overflow);
    }
}

/// Whether `a < b`. They have equal lengths.
pub fn is_less(a: &[u64], b: &[u64]) -> Mask {
    a.iter().zip(b).fold(false, |borrow, (&a, &b)| sub_with_borrow(a, b, borrow).1).into()
}

/// Limb `index`, which is zero beyond the end.
#[inline(always)]
pub fn limb_at(value: &[u64], index: usize) -> u64 {
    value.get(index).copied().unwrap_or(0)
}

/// The `width` bits from `position` up, where `width` is below 64.
#[inline]
pub fn bits_at(value: &[u64], position: usize, width: usize) -> u64 {
    let index = position / 64;
    let both = u128::from(limb_at(value, index)) | u128::from(limb_at(value, index + 1)) << 64;
    (both >> (position % 64)) as u64 & ((1 << width) - 1)
}

/// The number of significant bits of a public value.
pub const fn bit_length_vartime(value: &[u64]) -> usize {
    let mut length = value.len();
    while length > 0 && value[length - 1] == 0 {
        length -= 1;
    }
    if length == 0 { 0 } else { 64 * length - value[length - 1].leading_zeros() as usize }
}

/// Reads a big-endian integer, which must fit in `N` limbs.
pub fn from_be_bytes<const N: usize>(bytes: &[u8]) -> [u64; N] {
    let mut value = [0; N];
    for (index, &byte) in bytes.iter().rev().enumerate() {
        value[index / 8] |= u64::from(byte) << (8 * (index % 8));
    }
    value
}

/// Fills `bytes` with the low bytes of `value`, big-endian.
pub fn to_be_bytes(value: &[u64], bytes: &mut [u8]) {
    for (index, byte) in bytes.iter_mut().rev().enumerate() {
        *byte = (limb_at(value, index / 8) >> (8 * (index % 8))) as u8;
    }
}
