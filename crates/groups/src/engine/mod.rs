//! The object-safe face of `pairkit-core`, and the one place that picks a curve's concrete types.

mod arithmetic;
mod bytes;
mod pairings;
mod scalars;

use std::any::Any;
use std::sync::Arc;

use num_bigint::BigUint;
use pairkit_core::field::Fp;
use pairkit_core::pairing::Curve12;
use pairkit_core::{Backend, Modulus};
use pairkit_params::{Description, Numbers, build};
use zeroize::{Zeroize, Zeroizing};

pub(crate) use arithmetic::{Arithmetic, Timing};
pub(crate) use bytes::{Bytes, CurveMaps};
pub(crate) use pairings::{Engine, Operands};
pub(crate) use scalars::Scalars;

use crate::{Error, Result};

/// Which of a curve's groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupId {
    G1,
    G2,
    Gt,
}

impl GroupId {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::G1 => "G1",
            Self::G2 => "G2",
            Self::Gt => "GT",
        }
    }
}

/// Something that only the engine that made it can read. It is wiped with its last owner.
#[derive(Clone)]
pub(crate) struct Value(Arc<dyn Any + Send + Sync>);

/// What a [`Value`] can hold.
trait Shared: Any + Send + Sync {}
impl<T: Any + Send + Sync> Shared for T {}

impl Value {
    fn new<T: Shared + Zeroize>(content: T) -> Self {
        Self(Arc::new(Zeroizing::new(content)))
    }

    fn get<T: Shared + Zeroize>(&self) -> &T {
        self.0.downcast_ref::<Zeroizing<T>>().expect("callers check that curve and group match")
    }
}

pub(crate) fn engine(
    description: &Description,
    numbers: &Numbers,
    backend: Backend,
) -> Result<Box<dyn Engine>> {
    fn degree12<const N: usize>(
        description: &Description,
        backend: Backend,
    ) -> Result<Box<dyn Engine>> {
        let built = build(description, |p| Fp(Modulus::new(p, backend)));
        let curve: Curve12<N> = built.map_err(|error| Error::InvalidCurve(error.to_string()))?;
        Ok(Box::new(curve))
    }
    match (numbers.k, numbers.p.bits()) {
        (12, ..=256) => degree12::<4>(description, backend),
        (12, ..=384) => degree12::<6>(description, backend),
        (k, bits) => {
            Err(Error::InvalidCurve(format!("k = {k} with a p of {bits} bits is not supported")))
        }
    }
}

pub(crate) fn scalars(order: &BigUint, backend: Backend) -> Result<Box<dyn Scalars>> {
    fn field<const N: usize>(order: &BigUint, backend: Backend) -> Box<dyn Scalars> {
        let mut digits = order.iter_u64_digits();
        Box::new(Fp::<N>(Modulus::new([(); N].map(|()| digits.next().unwrap_or(0)), backend)))
    }
    match order.bits() {
        ..=256 => Ok(field::<4>(order, backend)),
        bits => Err(Error::InvalidCurve(format!("an order of {bits} bits is not supported"))),
    }
}
