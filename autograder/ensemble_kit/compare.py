"""Comparing an answer with the expected one: shape, then type, then value."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ensemble_kit.wire import Opaque

TOLERANCE = 1e-5


def difference(got: Any, expected: Any, axes: Sequence[str] = (), subject: str = "") -> str:
    """Say what differs first, or nothing. Both values are plain data, as `wire.plain` gives.

    An expected list is compared part by part, and an expected array element by element. `axes`
    name the parts and the array's dimensions, outermost first.
    """
    if _are_identical_arrays(got, expected):  # Nearly every comparison ends here.
        return ""
    whole = subject or "the result"
    if expected is None or isinstance(expected, str):
        same = type(got) is type(expected) and got == expected
        return "" if same else _mismatch(whole, repr(expected), got)
    if isinstance(expected, dict):
        if not isinstance(got, dict) or got.keys() != expected.keys():
            return _mismatch(whole, f"a dict with the keys {', '.join(expected)}", got)
        differences = (difference(got[key], expected[key], axes, key) for key in expected)
        return next(filter(None, differences), "")
    if isinstance(expected, list):
        has_parts = isinstance(got, list) or (isinstance(got, np.ndarray) and got.ndim > 0)
        if not has_parts or len(got) != len(expected):
            return _mismatch(whole, f"{len(expected)} parts", got)
        names = axes[0].split() if axes else [f"part {i} of {whole}" for i in range(len(got))]
        parts = zip(got, expected, names, strict=False)
        return next(filter(None, (difference(g, e, axes[1:], n) for g, e, n in parts)), "")
    return _array_difference(got, np.asarray(expected), axes, subject)


def _are_identical_arrays(got: Any, expected: Any) -> bool:
    return (
        type(got) is type(expected) is np.ndarray
        and (got.shape, got.dtype) == (expected.shape, expected.dtype)
        and got.tobytes() == expected.tobytes()
    )


def as_numbers(value: Any) -> np.ndarray | None:
    try:
        # One long string in a list would make NumPy reserve that much room for every item.
        boxed = np.array(value, dtype=object).ravel() if isinstance(value, list) else ()
        if not set(map(type, boxed)) <= {bool, int, float}:
            return None
        array = np.asarray(value)
    except (ValueError, OverflowError):
        return None
    return array if array.dtype.kind in "biuf" else None


def _array_difference(got: Any, expected: np.ndarray, axes: Sequence[str], subject: str) -> str:
    whole = subject or "the result"
    array = as_numbers(got)
    if array is None or array.shape != expected.shape:
        if array is not None and array.ndim == expected.ndim == 1 and "position" in axes:
            return _list_difference(array, expected, whole)
        wanted = f"of shape {expected.shape}" if expected.ndim else f"one number, {show(expected)}"
        return _mismatch(whole, wanted, got)
    agrees = array == expected
    if agrees.all():
        return ""
    if expected.dtype.kind == "f":
        with np.errstate(all="ignore"):
            agrees |= abs(array - expected) / np.maximum(1, abs(expected)) <= TOLERANCE
        agrees |= np.isnan(array) & np.isnan(expected)
        if agrees.all():
            return ""
    index = np.unravel_index(np.argmin(agrees), expected.shape)
    if len(axes) == len(index):
        place = ", ".join(f"{axis} {i}" for axis, i in zip(axes, index, strict=True))
    else:
        place = f"element {list(map(int, index))}" if index else ""
    place = " of ".join(filter(None, (place, subject))) or whole
    wrong = np.count_nonzero(~agrees)
    tally = f" ({wrong} of {expected.size} values differ)" if wrong > 1 else ""
    return _mismatch(place, show(expected[index]), array[index]) + tally


def _list_difference(got: np.ndarray, expected: np.ndarray, whole: str) -> str:
    lacking, extra = np.setdiff1d(expected, got), np.setdiff1d(got, expected)
    detail = f": {show(lacking[0])} is missing" if lacking.size else ""
    detail = detail or (f": {show(extra[0])} does not belong" if extra.size else "")
    return _mismatch(whole, show(expected), got) + detail


def _mismatch(subject: str, wanted: str, got: Any) -> str:
    return f"{subject} should be {wanted}, but you returned {show(got)}"


def show(value: Any) -> str:
    """A short rendering of plain data, whatever its size."""
    if isinstance(value, Opaque):
        return f"an object of type {value.type_name}"
    if value is None or isinstance(value, str):
        return repr(value and value[:80])
    if isinstance(value, dict):
        return "a dict"
    array = as_numbers(value)
    if array is None:
        return f"a list of {len(value)} items that are not all numbers, or not all of one shape"
    if array.ndim == 0:
        return f"{array.item():.7g}" if array.dtype.kind == "f" else str(array.item())
    if array.ndim == 1 and array.size <= 12:
        return f"[{', '.join(map(show, array))}]"
    return f"an array of shape {array.shape}"
