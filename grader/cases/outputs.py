"""What a call gave, as plain data. This is all that ever comes back from a student's code."""

from binascii import a2b_base64, b2a_base64
from collections.abc import Iterator, ValuesView
from itertools import islice
from typing import Any, NamedTuple

from numpy import asarray, dtype, float64, frombuffer, generic, ndarray

MAX_NUMBERS = 1_000_000
MAX_PARTS = 64
MAX_DEPTH = 6
MAX_TEXT = 1_000

# A float array, a tuple of outputs, or the description of something that is neither.
Output = Any

_NUMERIC = (ndarray, generic, float, int)
_STREAMS = (Iterator, ValuesView)
_STORED = dtype("<f8")


class Outcome(NamedTuple):
    """One call's output, or the exception that it raised instead."""

    output: Output = "None"
    error: str = ""  # the exception's type
    message: str = ""
    place: str = ""  # the student's line that raised it
    printed: str = ""

    def dump(self) -> dict[str, Any]:
        data = {"output": dump_output(self.output)}
        if self.error or self.printed:
            data |= {key: text for key, text in zip(_TEXTS, self[1:], strict=True) if text}
        return data

    @classmethod
    def load(cls, data: dict[str, Any]) -> "Outcome":
        texts = [_short(str(data.get(key, ""))) for key in _TEXTS] if len(data) > 1 else ()
        return cls(load_output(data["output"]), *texts)


_TEXTS = Outcome._fields[1:]


def to_output(value: Any, depth: int = 0) -> Output:
    """Reduce whatever a function returned to float arrays, in tuples if it has parts."""
    if not isinstance(value, _NUMERIC):
        if isinstance(value, _STREAMS):
            value = list(islice(value, MAX_NUMBERS + 1))
        if _has_parts(value) and depth < MAX_DEPTH:
            return tuple([to_output(part, depth + 1) for part in value])
        if value is None:
            return "None"
    try:
        array = asarray(value.toarray() if hasattr(value, "toarray") else value)
        if array.size > MAX_NUMBERS:
            return f"an array of more than {MAX_NUMBERS:,} numbers"
        if array.dtype.kind in "biufO":
            return array.astype(float64)
        if array.dtype.kind == "c":  # np.linalg.eig may give real numbers in a complex type.
            return "complex numbers" if (abs(array.imag) > 1e-9).any() else array.real.astype(float)
    except (TypeError, ValueError, OverflowError):
        pass
    return f"a {type(value).__name__} that is not an array of numbers"


def _has_parts(value: Any) -> bool:
    if isinstance(value, list):
        return len(value) <= MAX_PARTS and any(hasattr(part, "__len__") for part in value)
    return isinstance(value, tuple) and len(value) <= MAX_PARTS


def dump_output(output: Output) -> Any:
    if isinstance(output, ndarray):
        numbers = output.astype(_STORED, copy=False).tobytes()
        return {"shape": output.shape, "numbers": b2a_base64(numbers, newline=False).decode()}
    return output if isinstance(output, str) else [dump_output(part) for part in output]


def load_output(data: Any, depth: int = 0) -> Output:
    """The inverse of `dump_output`. It is safe on forged data, which at worst raises."""
    if isinstance(data, dict):
        return frombuffer(a2b_base64(data["numbers"]), _STORED).reshape(data["shape"])
    if isinstance(data, str):
        return _short(data)
    if depth >= MAX_DEPTH or len(data) > MAX_PARTS:
        raise ValueError("an output has too many parts")
    return tuple([load_output(part, depth + 1) for part in data])


def _short(text: str) -> str:
    """Text of a length and an encoding that any page or file can hold."""
    return text[:MAX_TEXT].encode(errors="replace").decode()
