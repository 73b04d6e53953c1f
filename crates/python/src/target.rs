//! The multiplicative operators of GT.

use pairkit::Gt;
use pairkit::num_bigint::BigUint;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arguments::integer;
use crate::element::{Element, compute, export};
use crate::errors::{OrRaise, describe, refuse_modulus, wrong_operator};
use crate::kinds::AnyElement;
use crate::operands::{as_element, as_scalar, scalar};
use crate::scalar::Scalar;

const NO_SUM: &str = "GT is multiplicative: write x * y for x + y, and math.prod for sum";
const NO_DIFFERENCE: &str = "GT is multiplicative: write x / y for x - y, and x ** -1 for -x";
const NO_EXPONENT: &str = "the exponent in x ** k must be a scalar or an int: \
    write x * y to combine elements of GT";

/// A pairing value, written multiplicatively: `x * y`, `x / y` and `x ** k`.
///
/// The int 1 stands for the identity, so `math.prod(values)` and `1 / x` work.
#[pyclass(frozen, extends = Element, name = "GTElement", module = "pairkit")]
pub struct GtElement;

fn value<'a>(this: &'a Bound<'_, GtElement>) -> &'a Gt {
    match &this.as_super().get().0 {
        AnyElement::Gt(value) => value,
        _ => unreachable!("`export` puts only GT in a GTElement"),
    }
}

fn combine(
    this: &Bound<'_, GtElement>,
    other: &Bound<'_, PyAny>,
    operation: impl FnOnce(&Gt, &Gt) -> pairkit::Result<Gt>,
) -> PyResult<Py<PyAny>> {
    if let Some(operand) = as_element(value(this).curve(), other) {
        return export(this.py(), operation(value(this), &operand).or_raise()?);
    }
    let advice = if other.is_instance_of::<Element>() {
        "pair the point first, with curve.pair(P, Q)"
    } else if other.is_instance_of::<Scalar>() || integer(other).is_some() {
        "GT is multiplicative, so write x ** k for k * x"
    } else {
        return Ok(this.py().NotImplemented());
    };
    let found = describe(other);
    Err(PyTypeError::new_err(format!(
        "cannot multiply or divide a GT element and {found}: {advice}"
    )))
}

#[pymethods]
impl GtElement {
    /// Return its k coefficients in the curve's tower, with the first generator varying fastest.
    fn coordinates(this: &Bound<'_, Self>) -> Vec<BigUint> {
        value(this).coordinates()
    }

    /// Return `1 / self`, which is much cheaper than `self ** -1`.
    fn inverse(this: &Bound<'_, Self>) -> PyResult<Py<PyAny>> {
        export(this.py(), value(this).inverse())
    }

    /// Return `self ** k`, faster. Both must be public.
    fn pow_vartime(this: &Bound<'_, Self>, k: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let base = value(this);
        let k = scalar(base.curve(), k, "k")?;
        compute(this.py(), || base.pow_vartime(&k))
    }

    fn __mul__(this: &Bound<'_, Self>, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        combine(this, other, Gt::try_mul)
    }

    fn __rmul__(this: &Bound<'_, Self>, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        combine(this, other, Gt::try_mul)
    }

    fn __truediv__(this: &Bound<'_, Self>, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        combine(this, other, Gt::try_div)
    }

    fn __rtruediv__(this: &Bound<'_, Self>, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        combine(this, other, |divisor, dividend| dividend.try_div(divisor))
    }

    fn __pow__(
        this: &Bound<'_, Self>,
        exponent: &Bound<'_, PyAny>,
        modulus: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Py<PyAny>> {
        refuse_modulus(modulus)?;
        let base = value(this);
        match as_scalar(base.curve(), exponent) {
            Some(k) => compute(this.py(), || base.pow(&k)),
            None if exponent.is_instance_of::<Element>() => wrong_operator(NO_EXPONENT),
            None => Ok(this.py().NotImplemented()),
        }
    }

    fn __add__(&self, _other: &Bound<'_, PyAny>) -> PyResult<()> {
        wrong_operator(NO_SUM)
    }

    fn __radd__(&self, _other: &Bound<'_, PyAny>) -> PyResult<()> {
        wrong_operator(NO_SUM)
    }

    fn __sub__(&self, _other: &Bound<'_, PyAny>) -> PyResult<()> {
        wrong_operator(NO_DIFFERENCE)
    }

    fn __rsub__(&self, _other: &Bound<'_, PyAny>) -> PyResult<()> {
        wrong_operator(NO_DIFFERENCE)
    }

    fn __neg__(&self) -> PyResult<()> {
        wrong_operator(NO_DIFFERENCE)
    }
}
