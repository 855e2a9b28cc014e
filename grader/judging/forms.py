"""Bring an output into the expected form, or say what keeps it from that: type, shape or NaN."""

from functools import cache

import numpy as np

from grader.cases.outputs import Output
from grader.judging.comparisons import Mismatch, close


def conform(got: Output, expected: Output, subject: str = "The result") -> Output:
    """`got` with the structure and shapes of `expected`. Nothing is ever broadcast."""
    if isinstance(got, str):
        advice = " Is a `return` missing?" if got == "None" else ""
        raise Mismatch(f"{subject} should be {describe(expected)}, but is {got}.{advice}")
    if isinstance(expected, tuple):
        if (isinstance(got, np.ndarray) and got.ndim == 0) or len(got) != len(expected):
            raise _other_form(got, expected, subject)
        return tuple(map(conform, got, expected, _parts_of(subject, len(expected))))
    is_in_form = isinstance(got, np.ndarray) and got.shape == expected.shape
    array = got if is_in_form else _reshaped(got, expected, subject)
    finite = np.isfinite(array)
    if np.count_nonzero(finite) < finite.size and (~finite & np.isfinite(expected)).any():
        kind = "NaN" if np.isnan(array).any() else "an infinity"
        raise Mismatch(f"{subject} contains {kind}. Look for 0/0, log(0) or an overflow.")
    return array


def describe(output: Output) -> str:
    if isinstance(output, tuple):
        return f"a sequence of {len(output)} parts"
    return f"an array of shape {output.shape}" if output.ndim else "a single number"


def leaves(output: Output) -> list[Output]:
    """The arrays (or descriptions) in an output, in order."""
    if isinstance(output, tuple):
        return [leaf for part in output for leaf in leaves(part)]
    return [output]


def is_finite(output: Output) -> bool:
    return all(isinstance(leaf, str) or np.isfinite(leaf).all() for leaf in leaves(output))


@cache
def _parts_of(subject: str, count: int) -> list[str]:
    return [f"Part {n} of {subject[0].lower()}{subject[1:]}" for n in range(1, count + 1)]


def _reshaped(got: Output, expected: Output, subject: str) -> Output:
    array = _stacked(got)
    if array is None or array.squeeze().shape != expected.squeeze().shape:
        if array is not None and array.T.shape == expected.shape and close(array.T, expected):
            raise Mismatch(f"{subject} is transposed: its shape should be {expected.shape}.")
        raise _other_form(got, expected, subject)
    return array.reshape(expected.shape)


def _stacked(output: Output) -> Output | None:
    """Parts as one array, as when a matrix comes as a list of rows."""
    if not isinstance(output, tuple):
        return None if isinstance(output, str) else np.asarray(output)
    parts = [_stacked(part) for part in output]
    if (
        any(part is None for part in parts)
        or len({part.shape for part in parts if part is not None}) > 1
    ):
        return None
    return np.array(parts)


def _other_form(got: Output, expected: Output, subject: str) -> Mismatch:
    return Mismatch(f"{subject} should be {describe(expected)}, but is {describe(got)}.")
