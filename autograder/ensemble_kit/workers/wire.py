"""What may leave a worker: plain data and numeric arrays, in frames of bounded size."""

import numbers
from collections.abc import Sequence, Set
from decimal import Decimal
from typing import IO, Any

import msgspec
import numpy as np
from numpy import asarray, generic, ndarray  # Bound now, in case a student patches NumPy.

_MAX_DEPTH = 8
_MAX_ITEMS = 2 * 2**20
_NARROW_FROM = 2048
_ARRAY, _OPAQUE, _SET = 1, 2, 3
_DTYPES = {np.dtype(code).str: np.dtype(code) for code in "?bBhHiIqQefd"}
_NUMERIC, _PLAIN = set(_DTYPES.values()), {type(None), bool, float}


class Garbled(Exception):
    """The bytes are no valid message."""


class TooLarge(Exception):
    """A value is far larger than any answer."""


class Opaque:
    """Stands for an object that is not plain data, so that none of its methods decides a test."""

    def __init__(self, type_name: str) -> None:
        self.type_name = type_name


class Unordered:
    """Stands for a set, whose items need no longer be hashable once they are plain data."""

    def __init__(self, items: list[Any]) -> None:
        self.items = items


def plain(value: object) -> Any:
    """Reduce a value to None, numbers, text, lists, dicts, sets and numeric arrays."""
    room = _MAX_ITEMS

    def reduce(item: Any, depth: int) -> Any:
        # The commonest kinds first, as a test for an abstract class is slow.
        if (kind := type(item)) in _PLAIN or (kind is int and abs(item) < 2**63):
            return item
        if kind is ndarray and item.ndim and item.dtype in _NUMERIC and item.size <= _MAX_ITEMS:
            return item
        if kind in (list, tuple, dict):
            return parts_of(item, depth)
        if hasattr(item, "requires_grad"):  # A torch tensor.
            item = item.detach().numpy()
        if isinstance(item, ndarray | generic):
            if type(item) is not ndarray and np.ma.is_masked(item):
                item = item.astype(float).filled(np.nan)  # type: ignore[union-attr]
            array = asarray(item)
            if array.size > _MAX_ITEMS:
                raise TooLarge
            if array.dtype.kind == "f" and array.dtype.str not in _DTYPES:
                array = array.astype(float)
            if array.ndim and array.dtype.str in _DTYPES:
                return array
            if type(item := array.tolist()) in _PLAIN:
                return item
        if isinstance(item, str):
            return item.encode(errors="replace").decode()
        if isinstance(item, numbers.Integral) and abs(int(item)) < 2**63:
            return int(item)
        if isinstance(item, numbers.Real | Decimal) and not abs(item) > 1e300:  # type: ignore[operator]
            return float(item)
        if isinstance(item, Sequence | dict | Set):
            return parts_of(item, depth)
        return Opaque(type(item).__name__)

    def parts_of(item: Any, depth: int) -> Any:
        nonlocal room
        if depth >= _MAX_DEPTH:
            return Opaque(type(item).__name__)
        if (room := room - len(item)) < 0:
            raise TooLarge
        if isinstance(item, dict):
            return {str(key): reduce(part, depth + 1) for key, part in item.items()}
        if type(item) is not list and isinstance(item, Set):
            return Unordered(sorted((reduce(part, depth + 1) for part in item), key=repr))
        if set(map(type, item)) <= _PLAIN:
            return list(item)
        return [reduce(part, depth + 1) for part in item]

    return reduce(value, 0)


def narrowed(array: np.ndarray) -> np.ndarray:
    """Large arrays of labels and counts travel in an eighth of the bytes."""
    is_large = array.dtype == np.int64 and array.size >= _NARROW_FROM
    if is_large and array.min() >= -128 and array.max() < 128:
        return array.astype(np.int8)
    return array


def _encode_extension(item: object) -> msgspec.msgpack.Ext:
    if isinstance(item, np.ndarray):
        sent = narrowed(item)
        parts = (item.dtype.str, sent.dtype.str, item.shape, sent.tobytes())
        return msgspec.msgpack.Ext(_ARRAY, msgspec.msgpack.encode(parts))
    if isinstance(item, Opaque):
        return msgspec.msgpack.Ext(_OPAQUE, item.type_name.encode(errors="replace"))
    if isinstance(item, Unordered):
        return msgspec.msgpack.Ext(_SET, encode(item.items))
    raise NotImplementedError


_decode_array = msgspec.msgpack.Decoder(tuple[str, str, tuple[int, ...], memoryview]).decode


def _decode_extension(code: int, content: memoryview) -> object:
    if code == _ARRAY:
        dtype, sent, shape, data = _decode_array(content)
        return np.frombuffer(data, _DTYPES[sent]).reshape(shape).astype(_DTYPES[dtype])
    if code == _OPAQUE:
        return Opaque(str(content[:80], "utf-8", "replace"))
    if code == _SET:
        return Unordered(Decoder(list[Any])(bytes(content)))
    raise Garbled


encode = msgspec.msgpack.Encoder(enc_hook=_encode_extension).encode


class Decoder:
    def __init__(self, message_type: Any) -> None:
        self._decode = msgspec.msgpack.Decoder(message_type, ext_hook=_decode_extension).decode

    def __call__(self, content: bytes) -> Any:
        try:
            return self._decode(content)
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
            raise Garbled from error


def write_frame(stream: IO[bytes], content: bytes) -> None:
    stream.write(len(content).to_bytes(4, "big"))
    stream.write(content)
    stream.flush()


def read_frame(stream: IO[bytes], max_bytes: int = 2**32) -> bytes:
    header = stream.read(4)
    size = int.from_bytes(header, "big")
    if size > max_bytes:
        raise Garbled
    content = stream.read(size)
    if len(header) < 4 or len(content) < size:
        raise EOFError
    return content
