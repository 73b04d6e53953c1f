"""Each mix-up gets an error that says what to do."""

import math
import re

import pairkit
import pytest

SCOPE = {"pairkit": pairkit, "math": math}
for suffix, name in [("", "bls12-381"), ("2", "bn254")]:
    curve = pairkit.curve(name)
    SCOPE["c" + suffix] = curve
    SCOPE["P" + suffix] = curve.G1.generator()
    SCOPE["Q" + suffix] = curve.G2.generator()
    SCOPE["x" + suffix] = curve.GT.generator()
    SCOPE["z" + suffix] = curve.Zr(5)
    SCOPE["T" + suffix] = curve.G1.map_to_curve(1)

WRONG_TYPES = {
    "swap the arguments": ["c.pair(Q, P)", "c.pair_many([Q], [P])", "c.pairing_check(Q, [P])"],
    "qs[1] must be a G2 point, not a G1 point": ["c.pair_product([P, P], [Q, P])"],
    "pair_many and pair_product take": ["c.pair([P], [Q])"],
    ".to_subgroup()": ["c.pair(T, Q)", "c.pair_many(T, Q)", "c.pair_product([T], Q)", "2 * T"],
    "from_bytes": ["c.pair(P.to_bytes(), Q)", "c.pair_many(P.to_bytes(), Q)", "c.Zr(b'1')"],
    "both must be in one group": ["P + Q", "Q - P", "sum([P, Q])", "P + x", "Q + T", "T - Q"],
    "k * P": ["P + 1", "z + P", "P ** 2", "P ** z", "P ** P", "2 ** P"],
    "P + Q": ["P * P", "P * Q"],
    "P - Q": ["P / P", "1 / P"],
    "x * y": ["x + x", "sum([x])", "z + x", "x ** x"],
    "x / y": ["x - x", "-x"],
    "x ** k": ["2 * x", "x * z", "z * x", "x / 2", "pow(x, 2, 3)", "pow(z, 2, 3)"],
    "curve.pair(P, Q)": ["x * P"],
    "bytes.fromhex": ["c.G1.from_bytes(P.to_bytes().hex())", "c.Zr.from_bytes('00')"],
    "elements come first": ["c.G1.multi_exp([z], [P])", "c.G1.multi_exp_vartime([2], [P])"],
    "its own group": ["c.G1.multi_exp([Q], [z])"],
    "scalars[0] must be a scalar or an int, not float": ["c.G1.multi_exp([P], [0.5])"],
    "elements must be a list": ["c.G1.multi_exp(P, z)"],
    "unsupported operand": ["P * 0.5", "z + 0.5", "x ** 0.5", "P + None"],
    "dst": ["c.G1.hash(b'm')", "c.Zr.hash(b'm', dst=None)", "pairkit.hash_bytes(b'm')"],
    "tuple()": ["c.G1.hash([1], dst='d')"],
    "msg[1][0] must be": ["c.G1.hash((1, (None,)), dst='d')"],
    "seed must be": ["pairkit.Rng(0.5)"],
    "pairkit.Rng(seed)": ["c.Zr.random(rng=1)", "c.GT.random(rng=1)"],
    "y[1] must be an int, not str": ["c.G2.from_coordinates([[1, 2], [3, '4']])"],
}
WRONG_VALUES = {
    'did you mean "bls12-381"': ["pairkit.curve('bls12-318')"],
    "2 G1 points but 1 G2 points": ["c.pair_many([P, P], [Q])", "c.pairing_check([P, P], [Q])"],
    "1 elements but 2 scalars": ["c.GT.multi_exp([x], [1, 2])"],
    "optimal-ate": ["c.pair(P, Q, algorithm='fast')"],
    "choose from compressed": ["P.to_bytes('eip197')", "c.G1.from_bytes(b'', format='der')"],
    "the length of G2": ["c2.G1.from_bytes(Q2.to_bytes('eip197'))"],
    "dst is empty": ["c.G1.hash(b'm', dst=b'')"],
    "limit is 8160": ["pairkit.hash_bytes(b'm', dst='d', length=2**30)"],
    "from 0 to": [f"pairkit.hash_bytes(b'm', dst='d', length={n})" for n in (-1, 2**70)],
}
TWO_CURVES = [
    *["P + P2", "Q - Q2", "z2 * P", "P.mul_vartime(z2)", "T + T2", "P - T2", "c.Zr(z2)"],
    *["x * x2", "x / x2", "x ** z2", "x.pow_vartime(z2)", "math.prod([x, x2])"],
    *["z + z2", "z - z2", "z * z2", "z / z2", "z ** z2"],
    *["c.pair(P, Q2)", "c2.pair(P, Q)", "c.pair(P2, Q, algorithm='optimal-ate')"],
    *["c.pair_many([P, P2], Q)", "c.pair_product([P, P2], Q)", "c.pairing_check(P, [Q, Q2])"],
    *["c.G1.multi_exp([P2], [1])", "c.G1.multi_exp_vartime([P], [z2])"],
]


def cases(table):
    return [(code, advice) for advice, codes in table.items() for code in codes]


@pytest.mark.parametrize(("code", "advice"), cases(WRONG_TYPES))
def test_wrong_type(code, advice):
    with pytest.raises(TypeError, match=re.escape(advice)):
        eval(code, SCOPE)


@pytest.mark.parametrize(("code", "advice"), cases(WRONG_VALUES))
def test_wrong_value(code, advice):
    with pytest.raises(ValueError, match=re.escape(advice)) as caught:
        eval(code, SCOPE)
    assert isinstance(caught.value, pairkit.Error)


@pytest.mark.parametrize("code", TWO_CURVES)
def test_two_curves(code):
    with pytest.raises(pairkit.CurveMismatch, match=r"bls12-381.*bn254|bn254.*bls12-381"):
        eval(code, SCOPE)


@pytest.mark.parametrize("code", ["P == P2", "P == Q", "z == z2", "x == x2", "T == T2", "c == c2"])
def test_unlike_values_are_unequal(code):
    assert eval(code, SCOPE) is False


@pytest.mark.parametrize("name", ["DecodeError", "CurveMismatch", "Rejected", "Unavailable"])
def test_every_exception_is_a_pairkit_error(name):
    assert issubclass(getattr(pairkit, name), pairkit.Error)


def test_no_operand_causes_a_panic():
    """A panic is not an `Exception`, so it would escape."""
    values = [*SCOPE.values(), 0, 1, -(2**999), None, 0.5, b"", "", (), [], [[]], "\ud800"]
    ours = [value for value in values if type(value).__module__ == "pairkit"]
    ours += [getattr(SCOPE["c"], name) for name in ("G1", "GT", "Zr")]
    skipped = {"__class__", "__new__", "__init_subclass__", "__reduce_ex__"}
    methods = [getattr(value, name) for value in ours for name in set(dir(value)) - skipped]
    calls = [(), *((a,) for a in values), *((a, b) for a in values[::2] for b in values[1::2])]
    refused = 0
    for method in filter(callable, methods):
        for arguments in calls:
            try:
                method(*arguments)
            except (TypeError, ValueError, AttributeError, ArithmeticError, pairkit.Error):
                refused += 1
    assert refused > 0


def test_a_set_is_refused_where_order_matters(bls):
    P, Q = bls.G1.generator(), bls.G2.generator()
    with pytest.raises(TypeError, match="a set has no order"):
        bls.pairing_check({2 * P, -P}, [Q, 2 * Q])
    with pytest.raises(TypeError, match="a set has no order"):
        bls.G1.multi_exp([P, 2 * P], frozenset([1, 0]))
