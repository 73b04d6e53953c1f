//! What `__reduce__` returns. `pairkit/_stored.py` describes the format and reads it.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::arguments::export_bytes;
use crate::curve::Curve;

const VERSION: u32 = 1;

pub fn reduce<'py>(
    py: Python<'py>,
    kind: &str,
    curve: impl IntoPyObject<'py>,
    content: impl IntoPyObject<'py>,
) -> PyResult<Py<PyAny>> {
    static RESTORE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let restore = RESTORE.import(py, "pairkit._stored", "restore")?;
    (restore, (VERSION, kind, curve, content)).into_py_any(py)
}

/// The curve goes in as an object, so that a pickle describes it once for all its values.
pub fn reduce_value(
    py: Python<'_>,
    kind: &str,
    curve: &pairkit::Curve,
    bytes: Vec<u8>,
) -> PyResult<Py<PyAny>> {
    reduce(py, kind, Curve::shared(py, curve)?, export_bytes(py, bytes))
}

pub fn reduce_group(py: Python<'_>, curve: &pairkit::Curve, name: &str) -> PyResult<Py<PyAny>> {
    reduce(py, "group", Curve::shared(py, curve)?, name)
}
