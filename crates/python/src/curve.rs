//! Curves, their facts and their pairings.

use pairkit::kind::{InG1, InG2};
use pairkit::num_bigint::{BigInt, BigUint};
use pairkit::{Algorithm, Side};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;

use crate::element::{compute, export};
use crate::errors::OrRaise;
use crate::group::Group;
use crate::kinds::GroupId;
use crate::operands::{OneOrMany, Purpose, element};
use crate::pickling::reduce;
use crate::zr::ScalarRing;

/// Return the catalogue curve with this name or alias. Letter case, `-` and `_` do not matter.
#[pyfunction(name = "curve")]
pub fn catalogue_curve<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, Curve>> {
    Curve::shared(py, &py.detach(|| pairkit::curve(name)).or_raise()?)
}

/// Return the names of the catalogue's curves.
#[pyfunction]
pub fn curves() -> Vec<&'static str> {
    pairkit::curves()
}

/// A pairing-friendly curve: three groups of order r, their scalars, and a pairing.
///
/// Get one from `pairkit.curve(name)`.
#[pyclass(frozen, module = "pairkit")]
pub struct Curve {
    inner: pairkit::Curve,
    groups: [Py<PyAny>; 3],
    scalars: Py<ScalarRing>,
}

impl Curve {
    /// The one Python object for `curve`.
    pub fn shared<'py>(py: Python<'py>, curve: &pairkit::Curve) -> PyResult<Bound<'py, Self>> {
        static BY_NAME: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
        let by_name = BY_NAME.get_or_init(py, || PyDict::new(py).unbind()).bind(py);
        let shared = match by_name.get_item(curve.name())? {
            Some(known) => known,
            // Of two threads that race to here, both get the first one's object.
            None => by_name.call_method1("setdefault", (curve.name(), Self::new(py, curve)?))?,
        };
        Ok(shared.cast_into()?)
    }

    pub fn shared_group(
        py: Python<'_>,
        curve: &pairkit::Curve,
        id: GroupId,
    ) -> PyResult<Py<PyAny>> {
        Ok(Self::shared(py, curve)?.get().groups[id as usize].clone_ref(py))
    }

    fn new(py: Python<'_>, curve: &pairkit::Curve) -> PyResult<Self> {
        let group = |id| Group::create(py, curve, id);
        Ok(Self {
            inner: curve.clone(),
            groups: [group(GroupId::G1)?, group(GroupId::G2)?, group(GroupId::Gt)?],
            scalars: Py::new(py, ScalarRing(curve.zr()))?,
        })
    }

    fn batch<T: Send>(
        &self,
        ps: &Bound<'_, PyAny>,
        qs: &Bound<'_, PyAny>,
        run: impl Send + for<'a> FnOnce(Side<'a, InG1>, Side<'a, InG2>) -> pairkit::Result<T>,
    ) -> PyResult<T> {
        let py = ps.py();
        let ps = OneOrMany::read(&self.inner, ps, "ps")?;
        let qs = OneOrMany::read(&self.inner, qs, "qs")?;
        py.detach(|| run(ps.side(), qs.side())).or_raise()
    }
}

#[pymethods]
impl Curve {
    /// Its name in the catalogue.
    #[getter]
    fn name(&self) -> &str {
        self.inner.name()
    }

    /// Other names that `pairkit.curve` accepts for it.
    #[getter]
    fn aliases(&self) -> Vec<&str> {
        self.inner.aliases()
    }

    /// Its family, such as `"BLS12"`.
    #[getter]
    fn family(&self) -> &str {
        self.inner.family()
    }

    /// The argument of its family's polynomials, or `None` if the family has none.
    #[getter]
    fn seed(&self) -> Option<&BigInt> {
        self.inner.seed()
    }

    /// The characteristic of its fields.
    #[getter]
    fn p(&self) -> &BigUint {
        self.inner.p()
    }

    /// r, the order of its three groups.
    #[getter]
    fn order(&self) -> &BigUint {
        self.inner.order()
    }

    /// The embedding degree.
    #[getter]
    fn k(&self) -> usize {
        self.inner.k()
    }

    /// Its estimated security, or `None` when unknown.
    #[getter]
    fn security_bits(&self) -> Option<u32> {
        self.inner.security_bits()
    }

    /// Where `security_bits` comes from.
    #[getter]
    fn security_source(&self) -> Option<&str> {
        self.inner.security_source()
    }

    /// The power of the textbook pairing that `pair` returns.
    #[getter]
    fn pairing_power(&self) -> &BigInt {
        self.inner.pairing_power()
    }

    /// The name of the kernels in use, such as `"adx"` or `"portable"`.
    #[getter]
    fn backend(&self) -> &'static str {
        self.inner.backend()
    }

    /// Whether G1 and G2 are one group.
    #[getter]
    fn symmetric(&self) -> bool {
        self.inner.is_symmetric()
    }

    /// The names that `pair` accepts as `algorithm`.
    #[getter]
    fn algorithms(&self) -> Vec<&'static str> {
        self.inner.algorithms().into_iter().map(Algorithm::name).collect()
    }

    /// The first group of points.
    #[getter(G1)]
    fn g1(&self) -> &Py<PyAny> {
        &self.groups[GroupId::G1 as usize]
    }

    /// The second group of points.
    #[getter(G2)]
    fn g2(&self) -> &Py<PyAny> {
        &self.groups[GroupId::G2 as usize]
    }

    /// The group of pairing values.
    #[getter(GT)]
    fn gt(&self) -> &Py<PyAny> {
        &self.groups[GroupId::Gt as usize]
    }

    /// The scalars: the integers modulo r.
    #[getter(Zr)]
    fn zr(&self) -> &Py<ScalarRing> {
        &self.scalars
    }

    /// Pair `P` of G1 with `Q` of G2.
    ///
    /// The result is the textbook value to the power `pairing_power`. An `algorithm` from
    /// `algorithms` gives its exact value, with no extra power.
    #[pyo3(signature = (P, Q, algorithm = None))]
    #[allow(non_snake_case, reason = "these are the names of the keyword arguments")]
    fn pair(
        &self,
        py: Python<'_>,
        P: &Bound<'_, PyAny>,
        Q: &Bound<'_, PyAny>,
        algorithm: Option<&str>,
    ) -> PyResult<Py<PyAny>> {
        let curve = &self.inner;
        let p = element(curve, P, "the first argument of pair", Purpose::Pairing)?;
        let q = element(curve, Q, "the second argument of pair", Purpose::Pairing)?;
        compute(py, || match algorithm {
            Some(name) => curve.pair_with(&p, &q, name.parse()?),
            None => curve.pair(&p, &q),
        })
    }

    /// Pair each point of `ps` with its partner in `qs`.
    ///
    /// Either side may be one point, which goes with every point of the other.
    fn pair_many(&self, ps: &Bound<'_, PyAny>, qs: &Bound<'_, PyAny>) -> PyResult<Vec<Py<PyAny>>> {
        let values = self.batch(ps, qs, |ps, qs| self.inner.pair_many(ps, qs))?;
        values.into_iter().map(|value| export(ps.py(), value)).collect()
    }

    /// Return the product of `pair_many(ps, qs)`, for much less work.
    fn pair_product(&self, ps: &Bound<'_, PyAny>, qs: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        export(ps.py(), self.batch(ps, qs, |ps, qs| self.inner.pair_product(ps, qs))?)
    }

    /// Return whether `pair_product(ps, qs)` is 1. An empty product is.
    fn pairing_check(&self, ps: &Bound<'_, PyAny>, qs: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.batch(ps, qs, |ps, qs| self.inner.pairing_check(ps, qs))
    }

    fn __repr__(&self) -> String {
        format!("pairkit.curve('{}')", self.inner)
    }

    fn __str__(&self) -> &str {
        self.inner.name()
    }

    fn __reduce__(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        reduce(py, "curve", self.inner.name(), py.None())
    }
}
