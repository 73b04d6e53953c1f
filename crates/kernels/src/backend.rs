//! The one place that picks kernels for the CPU.

use crate::table::Kernels;

/// A family of kernels that this CPU can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Adx,
}

impl Backend {
    /// Plain Rust, which runs everywhere.
    pub const PORTABLE: Self = Self(Kind::Portable);

    /// The fastest backend of this CPU.
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if crate::adx::is_supported() {
            return Self(Kind::Adx);
        }
        Self::PORTABLE
    }

    /// Every backend of this CPU, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let tuned = Some(Self::fastest()).filter(|&backend| backend != Self::PORTABLE);
        tuned.into_iter().chain([Self::PORTABLE])
    }

    /// `"portable"` or `"adx"`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Kind::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Kind::Adx => "adx",
        }
    }

    /// This backend's own kernels for a modulus of `bits` bits, and their limb count.
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub(crate) fn tuned_kernels<const N: usize>(self, bits: usize) -> Option<(usize, Kernels<N>)> {
        match self.0 {
            Kind::Portable => None,
            #[cfg(target_arch = "x86_64")]
            Kind::Adx => crate::adx::kernels(bits),
        }
    }
}
