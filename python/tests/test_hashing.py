"""Hashing, against a plain version of RFC 9380 and of the tuple encoding."""

import array
import hashlib

import pairkit
import pytest

DST = b"pairkit-tests"


def expand(msg, dst, length):
    tag = dst + bytes([len(dst)])
    start = hashlib.sha256(bytes(64) + msg + length.to_bytes(2, "big") + b"\0" + tag).digest()
    output, block = b"", bytes(32)
    while len(output) < length:
        mixed = bytes(a ^ b for a, b in zip(start, block))
        block = hashlib.sha256(mixed + bytes([len(output) // 32 + 1]) + tag).digest()
        output += block
    return output[:length]


def hash_to_field(msg, modulus, count):
    width = (modulus.bit_length() + 128 + 7) // 8
    data = expand(msg, DST, width * count)
    return [int.from_bytes(data[i * width :][:width], "big") % modulus for i in range(count)]


def encode(item):
    if isinstance(item, tuple):
        tag, payload = "t", b"".join(map(encode, item))
    elif isinstance(item, bytes):
        tag, payload = "b", item
    elif isinstance(item, str):
        tag, payload = "s", item.encode()
    elif isinstance(item, int):
        tag, payload = (
            "i",
            item.to_bytes(max(item, ~item).bit_length() // 8 + 1, "big", signed=True),
        )
    else:
        tag = "z" if isinstance(item, pairkit.Scalar) else item.group.name[1]
        payload = encode(item.curve.order) + encode(item.to_bytes())
    return tag.encode() + len(payload).to_bytes(8, "big") + payload


def test_rfc_9380_appendix_j_9_1(bls):
    x, _ = bls.G1.hash(b"", dst="QUUX-V01-CS02-with-BLS12381G1_XMD:SHA-256_SSWU_RO_").coordinates()
    assert f"{x:096x}" == (
        "052926add2207b76ca4fa57a8734416c8dc95e24501772c8"
        "14278700eed6d1e4e8cf62d9c09db0fac349612b759e79a1"
    )


def test_bytes_and_text(c):
    data = "é".encode()
    for msg in [data, bytearray(data), memoryview(data), "é"]:
        assert pairkit.hash_bytes(msg, dst=DST) == expand(data, DST, 32)
        assert pairkit.hash_bytes(msg, dst=DST.decode(), length=100) == expand(data, DST, 100)
        assert [c.Zr.hash(msg, dst=DST)] == hash_to_field(data, c.order, 1)


def test_a_hash_to_the_curve_is_made_of_its_public_steps(bls):
    u = hash_to_field(b"abc", bls.p, 2)
    assert sum(map(bls.G1.map_to_curve, u)).clear_cofactor() == bls.G1.hash(b"abc", dst=DST)
    u = hash_to_field(b"abc", bls.p, 4)
    total = bls.G2.map_to_curve(u[:2]) + bls.G2.map_to_curve(u[2:])
    assert total.clear_cofactor() == bls.G2.hash(b"abc", dst=DST)


def test_tuples(c, rng):
    values = tuple(source.random(rng) for source in (c.Zr, c.G1, c.G2, c.GT))
    for msg in [(), ((),), (b"a", "a", 0, -128, 128, -(3**200), (("é",), b"")), values]:
        expected = expand(b"".join(map(encode, msg)), b"PAIRKIT-V01-TUPLE-" + DST, 32)
        assert pairkit.hash_bytes(msg, dst=DST) == expected
    for lone in [*values, 7]:
        assert pairkit.hash_bytes(lone, dst=DST) == pairkit.hash_bytes((lone,), dst=DST)


def test_groups_tell_messages_and_tags_apart(group):
    messages = [b"ab", (b"ab",), (b"a", b"b"), ("a", "b"), ((b"a",), b"b")]
    hashes = {group.hash(msg, dst=dst) for msg in messages for dst in ["one", "two"]}
    assert len(hashes) == 10
    assert group.hash("ab", dst=b"one") in hashes


def test_nesting_is_bounded():
    msg = ()
    for _ in range(63):
        msg = (msg,)
    assert len(pairkit.hash_bytes(msg, dst=DST)) == 32
    with pytest.raises(pairkit.InvalidArgument, match="more than 64 deep"):
        pairkit.hash_bytes((msg,), dst=DST)


def test_a_buffer_whose_bytes_depend_on_the_machine_is_refused():
    with pytest.raises(TypeError, match="not array"):
        pairkit.hash_bytes(array.array("i", [1]), dst=DST)
