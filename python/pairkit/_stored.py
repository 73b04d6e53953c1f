"""Rebuilds stored values, for pickles and JSON alike.

Pickles name this module and `restore`, so neither may ever move.
"""

from __future__ import annotations

from collections.abc import Callable

from . import _native
from ._errors import DecodeError, InvalidArgument
from ._native import Curve

PICKLE_VERSION = 1

DECODERS: dict[str, Callable[[Curve, bytes], object]] = {
    "Zr": lambda curve, data: curve.Zr.from_bytes(data),
    "G1": lambda curve, data: curve.G1.from_bytes(data),
    "G2": lambda curve, data: curve.G2.from_bytes(data),
    "GT": lambda curve, data: curve.GT.from_bytes(data),
    "G1CurvePoint": lambda curve, data: curve.G1.curve_point_from_bytes(data),
    "G2CurvePoint": lambda curve, data: curve.G2.curve_point_from_bytes(data),
}


def require_version(found: object, supported: int) -> None:
    """Refuse data in any version but `supported`."""
    if type(found) is not int or not 0 < found < 2**32:
        raise DecodeError("the version must be a small positive integer")
    if found != supported:
        raise DecodeError(
            f"stored in version {found}, but this pairkit reads {supported}: upgrade pairkit"
        )


def find_curve(description: object) -> Curve:
    """Return the curve of a stored description. A catalogue curve is described by its name."""
    if not isinstance(description, str) or not description.isascii():
        raise DecodeError("the curve is not a catalogue name, and this pairkit reads no other")
    try:
        return _native.curve(description)
    except InvalidArgument as error:
        raise DecodeError(str(error)) from None


def find_group(curve: Curve, name: object) -> object:
    """Return one of the curve's groups, or its scalars."""
    if name not in ("G1", "G2", "GT", "Zr"):
        raise DecodeError("the name of a group must be G1, G2, GT or Zr")
    return getattr(curve, str(name))


def restore(version: object, kind: object, curve: object, content: object) -> object:
    """Rebuild a pickled value, with all the checks of `from_bytes`.

    | `kind`              | `curve`         | `content`            |
    | "curve"             | its description | None                 |
    | "group"             | a `Curve`       | the group's name     |
    | a key of `DECODERS` | a `Curve`       | the compressed bytes |
    """
    require_version(version, PICKLE_VERSION)
    if kind == "curve":
        return find_curve(curve)
    if isinstance(curve, Curve) and isinstance(kind, str):
        if kind == "group":
            return find_group(curve, content)
        if kind in DECODERS and isinstance(content, bytes):
            return DECODERS[kind](curve, content)
    raise DecodeError("the pickle is damaged, or holds a kind of value that needs a newer pairkit")
