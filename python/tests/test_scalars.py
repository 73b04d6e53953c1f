"""Scalars, against Python's own integers."""

import operator
import random

import pairkit
import pytest


def integers(r):
    draw = random.Random(1).getrandbits
    return [0, 1, -1, 2, r - 1, r, r + 1, -r, 2**63, -(2**64), draw(250), draw(5000), -draw(999)]


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul])
def test_ring_operations(c, operation):
    for a in integers(c.order):
        for b in integers(c.order):
            for left, right in [(c.Zr(a), c.Zr(b)), (a, c.Zr(b)), (c.Zr(a), b)]:
                assert int(operation(left, right)) == operation(a, b) % c.order


def test_division_and_negation(c):
    r = c.order
    for n in integers(r):
        z = c.Zr(n)
        assert (int(-z), bool(z)) == (-n % r, n % r != 0)
        if z:
            assert z.inverse() == z**-1 == 1 / z == c.Zr(1) / n == pow(n, -1, r)


def test_dividing_by_zero(c):
    zero, one = c.Zr(0), c.Zr(1)
    for divide in [lambda: one / zero, lambda: one / c.order, lambda: 1 / zero, lambda: zero**-1]:
        with pytest.raises(ZeroDivisionError):
            divide()


def test_exponents_are_not_reduced(c):
    for n in integers(c.order):
        assert c.Zr(7) ** n == pow(7, n, c.order)
        assert c.Zr(7) ** c.Zr(n) == 7 ** c.Zr(n) == pow(7, n % c.order, c.order)
    assert c.Zr(0) ** 0 == 1


def test_a_scalar_equals_and_hashes_like_its_int_alone(c):
    for n in integers(c.order):
        z, value = c.Zr(n), n % c.order
        assert (z == n, n == z, z != n) == (value == n, value == n, value != n)
        assert hash(z) == hash(value)
        assert {value: "found"}[z] == "found"
    assert c.Zr(1) != "1"
    with pytest.raises(TypeError):
        sorted([c.Zr(1), c.Zr(2)])


def test_anything_with_an_index_is_an_int(bls):
    class Five:
        def __index__(self):
            return 5

    assert bls.Zr(Five()) == bls.Zr(bls.Zr(5)) == 5
    assert Five() * bls.G1.generator() == 5 * bls.G1.generator()


def test_bytes(c):
    width = (c.order.bit_length() + 7) // 8
    assert c.Zr.byte_length() == width
    assert c.Zr(-2).to_bytes() == (c.order - 2).to_bytes(width, "big")
    assert c.Zr.from_bytes(bytearray((258).to_bytes(width, "big"))) == 258
    assert c.Zr.from_bytes_reduced(b"\xff" * 100) == (2**800 - 1) % c.order
    for data, reason in [(b"\1", "length"), (c.order.to_bytes(width, "big"), "range")]:
        with pytest.raises(pairkit.DecodeError, match=reason) as caught:
            c.Zr.from_bytes(data)
        assert caught.value.reason == reason


@pytest.mark.parametrize("name", ["Zr", "G1", "G2", "GT"])
def test_a_seed_repeats_and_the_system_does_not(bls, name):
    source = getattr(bls, name)

    def draw(seed):
        rng = pairkit.Rng(seed)
        return source.random(rng=rng), source.random(rng=rng)

    seeds = [1, -1, 2**200, "1", b"1", (1,)]
    assert [draw(seed) for seed in seeds] == [draw(seed) for seed in seeds]
    drawn = [value for seed in seeds for value in draw(seed)] + [source.random(), source.random()]
    assert len(set(drawn)) == len(drawn)
