//! The additive operators of G1 and G2.

use pairkit::kind::PointKind;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arguments::integer;
use crate::coordinates::write_point;
use crate::curve_point::CurvePoint;
use crate::element::{Element, compute, export};
use crate::errors::{OrRaise, describe, wrong_operator};
use crate::kinds::{AnyElement, GroupId, Member};
use crate::operands::{as_element, as_scalar, scalar};
use crate::scalar::Scalar;

const NO_PRODUCT: &str = "G1 and G2 are additive, so * takes a point and a scalar: \
    write P + Q to combine points, or curve.pair(P, Q) to pair them";
const NO_QUOTIENT: &str = "G1 and G2 are additive: write P - Q for P / Q, -P for 1 / P, and P * curve.Zr(k) ** -1 for P / k";
const NO_POWER: &str = "G1 and G2 are additive: write k * P for P ** k";

/// A point of G1 or G2, written additively: `P + Q`, `P - Q`, `-P` and `k * P`.
///
/// The int 0 stands for the identity, so `sum(points)` works.
#[pyclass(frozen, extends = Element, module = "pairkit")]
pub struct Point;

/// Evaluates `$body` on the typed point inside a [`Point`].
macro_rules! with_point {
    ($this:expr, $point:ident => $body:expr) => {
        match &$this.as_super().get().0 {
            AnyElement::G1($point) => $body,
            AnyElement::G2($point) => $body,
            AnyElement::Gt(_) => unreachable!("`export` puts only G1 and G2 in a Point"),
        }
    };
}

/// The outcome of `+` or `-` between a point of `group` and something that is not one.
pub fn refuse_summand(group: GroupId, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
    let advice = if other.is_instance_of::<Element>() || other.is_instance_of::<CurvePoint>() {
        "both must be in one group, and only curve.pair(P, Q) combines G1 with G2"
    } else if other.is_instance_of::<Scalar>() || integer(other).is_some() {
        "write k * P for a multiple, or P + k * P.group.generator()"
    } else {
        return Ok(other.py().NotImplemented());
    };
    let (left, right) = (group.noun(), describe(other));
    Err(PyTypeError::new_err(format!("cannot add or subtract {left} and {right}: {advice}")))
}

fn combine<K: Member + PointKind>(
    point: &pairkit::Element<K>,
    other: &Bound<'_, PyAny>,
    operation: impl FnOnce(&pairkit::Element<K>) -> pairkit::Result<pairkit::Element<K>>,
) -> PyResult<Py<PyAny>> {
    match as_element(point.curve(), other) {
        Some(operand) => export(other.py(), operation(&operand).or_raise()?),
        // The sum with a curve point is a curve point, so that class computes it.
        None if other.is_instance_of::<CurvePoint>() => Ok(other.py().NotImplemented()),
        None => refuse_summand(K::GROUP, other),
    }
}

#[pymethods]
impl Point {
    /// Return `(x, y)`, or `None` for the identity.
    ///
    /// Each is an int over F_p, and over an extension a list of ints, constant term first.
    fn coordinates(this: &Bound<'_, Self>) -> PyResult<Py<PyAny>> {
        write_point(this.py(), with_point!(this, point => point.coordinates()))
    }

    /// Return `k * self`, faster. Both must be public.
    fn mul_vartime(this: &Bound<'_, Self>, k: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        with_point!(this, point => {
            let k = scalar(point.curve(), k, "k")?;
            compute(this.py(), || point.mul_vartime(&k))
        })
    }

    /// Return the same point as a `CurvePoint`.
    fn to_curve_point(this: &Bound<'_, Self>) -> CurvePoint {
        with_point!(this, point => pairkit::CurvePoint::from(point).into())
    }

    fn __add__(this: &Bound<'_, Self>, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        with_point!(this, point => combine(point, other, |other| point.try_add(other)))
    }

    fn __radd__(this: &Bound<'_, Self>, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        Self::__add__(this, other)
    }

    fn __sub__(this: &Bound<'_, Self>, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        with_point!(this, point => combine(point, other, |other| point.try_sub(other)))
    }

    fn __rsub__(this: &Bound<'_, Self>, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        with_point!(this, point => combine(point, other, |other| other.try_sub(point)))
    }

    fn __neg__(this: &Bound<'_, Self>) -> PyResult<Py<PyAny>> {
        with_point!(this, point => export(this.py(), -point))
    }

    fn __mul__(this: &Bound<'_, Self>, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        with_point!(this, point => match as_scalar(point.curve(), other) {
            Some(k) => compute(this.py(), || point.try_mul(&k)),
            None if other.is_instance_of::<Element>() => wrong_operator(NO_PRODUCT),
            None => Ok(this.py().NotImplemented()),
        })
    }

    fn __rmul__(this: &Bound<'_, Self>, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        Self::__mul__(this, other)
    }

    fn __truediv__(&self, _other: &Bound<'_, PyAny>) -> PyResult<()> {
        wrong_operator(NO_QUOTIENT)
    }

    fn __rtruediv__(&self, _other: &Bound<'_, PyAny>) -> PyResult<()> {
        wrong_operator(NO_QUOTIENT)
    }

    fn __pow__(&self, _other: &Bound<'_, PyAny>, _modulus: &Bound<'_, PyAny>) -> PyResult<()> {
        wrong_operator(NO_POWER)
    }

    fn __rpow__(&self, _other: &Bound<'_, PyAny>, _modulus: &Bound<'_, PyAny>) -> PyResult<()> {
        wrong_operator(NO_POWER)
    }
}
