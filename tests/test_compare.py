"""What counts as the same answer, and what can come back from a worker."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from ensemble_kit.checks.compare import difference
from ensemble_kit.runner.calls import Outcome, pack, perform, unpack
from ensemble_kit.workers import wire

decode = wire.Decoder(Outcome)
ANY_VALUE = st.recursive(
    st.none()
    | st.integers()
    | st.floats()
    | st.text()
    | st.fractions()
    | st.complex_numbers()
    | arrays.arrays(arrays.scalar_dtypes(), arrays.array_shapes(min_dims=0, min_side=0)),
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(st.text(), inner),
    max_leaves=6,
)


def received(value):
    return decode(wire.encode(Outcome(wire.plain(value)))).value


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        ((1.0, 0), np.array([True, False])),
        ([np.uint8(3), 4.0], np.array([3, 4])),
        (range(2), np.array([0, 1])),
        (np.array([1, 2], dtype=object), np.array([1, 2])),
        ([], np.array([], dtype=int)),
        (Fraction(1, 3), 1 / 3),
        (np.float32(0.5 + 9e-6), 0.5),
        (np.array(math.inf), math.inf),
    ],
)
def test_any_form_of_the_right_answer_agrees(got, expected):
    assert difference(received(got), expected) == ""


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        (0.5 + 2e-5, 0.5),
        (1e300, math.inf),
        (math.nan, 0.0),
        (math.nan, None),
        (0, None),
        ("0.5", 0.5),
        ([0.5], 0.5),
        ([3.000001], np.array([3])),
        ([2, 0], np.array([True, False])),
        ({0, 1}, np.array([0, 1])),
        (np.ma.masked_array([1.0], [True]), np.array([1.0])),
    ],
)
def test_a_near_miss_differs(got, expected):
    assert "should be" in difference(received(got), expected)


@given(ANY_VALUE)
def test_any_value_at_all_gets_a_message_and_no_crash(value):
    for expected in (np.full((7, 7), 0.123), [np.arange(7)] * 3, {"key": 0.123}):
        assert "should be" in difference(received(value), expected)


@given(st.integers(0, 60), st.binary(min_size=1, max_size=3))
def test_a_corrupted_reply_is_garbled_or_plain_data(position, noise):
    reply = wire.encode(Outcome([np.arange(4), "text", wire.Opaque("set")]))
    try:
        outcome = decode(reply[:position] + noise + reply[position + len(noise) :])
    except wire.Garbled:
        return
    assert isinstance(outcome, Outcome)


@given(arrays.arrays(arrays.scalar_dtypes(), arrays.array_shapes(min_dims=0, min_side=0)))
def test_an_argument_arrives_as_it_was_and_free_to_change(array):
    [arrived], _, _ = unpack(packed := pack((array.T,), {}))
    assert (arrived.shape, arrived.dtype) == (array.T.shape, array.dtype)
    assert arrived.tobytes() == array.T.tobytes() and arrived.flags.writeable
    assert perform(len, packed, "").changed_argument is None


@pytest.mark.parametrize(
    "array", [np.arange(6), np.arange(6.0), np.ones(5000, dtype=int), np.array(["a", "b"])]
)
@pytest.mark.parametrize(
    "change", [lambda a: a.put(-1, 257), lambda a: a.resize((2, len(a) // 2), refcheck=False)]
)
def test_any_change_to_an_argument_is_seen(array, change):
    assert perform(lambda _, a: change(a), pack((array, array), {}), "").changed_argument == 1
