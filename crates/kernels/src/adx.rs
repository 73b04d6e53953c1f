//! The MULX/ADX kernels, which `build/` generates.
//!
//! They are sound to call as safe functions because each reads and writes only within the types
//! of its signature, and because a table is handed out only for a [`Backend`](crate::Backend)
//! that found BMI2 and ADX on this CPU.

#![allow(unsafe_code)]

use core::any::Any;
use core::arch::naked_asm;

use crate::table::Kernels;
use crate::{Limbs, Limbs2, Modulus, Wide, Wide2};

include!(concat!(env!("OUT_DIR"), "/adx.rs"));

cpufeatures::new!(cpu, "bmi2", "adx");

pub(crate) fn is_supported() -> bool {
    cpu::get()
}

/// The shortest kernels for a modulus of `bits` bits in capacity `N`, and their limb count.
pub(crate) fn kernels<const N: usize>(bits: usize) -> Option<(usize, Kernels<N>)> {
    // Operands below 2p must multiply to less than p·R, which takes two spare bits.
    let mut roomy = TABLES.iter().filter(|(limbs, _)| 64 * limbs >= bits + 2);
    let (limbs, mut table) =
        roomy.find_map(|&(limbs, table)| Some((limbs, *table.downcast_ref::<Kernels<N>>()?)))?;
    // A complex product adds two such products, which takes a third.
    if 64 * limbs < bits + 3 {
        table.complex_add_lazy = table.pair_add;
    }
    Some((limbs, table))
}
