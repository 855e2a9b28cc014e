"""What a call gave, as plain data. This is all that ever comes back from a student's code."""

from binascii import a2b_base64, b2a_base64
from collections.abc import Iterator, ValuesView
from dataclasses import dataclass
from itertools import islice
from typing import Any

from numpy import asarray, float64, frombuffer, iscomplexobj, ndarray

MAX_NUMBERS = 1_000_000
MAX_PARTS = 64
MAX_DEPTH = 6
MAX_TEXT = 1_000

# A float array, a tuple of outputs, or the description of something that is neither.
Output = Any


@dataclass(frozen=True)
class Outcome:
    """One call's output, or the exception that it raised instead."""

    output: Output = "None"
    error: str = ""  # the exception's type
    message: str = ""
    place: str = ""  # the student's line that raised it
    printed: str = ""

    def dump(self) -> dict[str, Any]:
        texts = {key: text for key, text in vars(self).items() if key != "output" and text}
        return {"output": dump_output(self.output), **texts}

    @classmethod
    def load(cls, data: dict[str, Any]) -> "Outcome":
        texts = {key: _short(str(text)) for key, text in data.items() if key != "output"}
        return cls(load_output(data["output"]), **texts)


def to_output(value: Any, depth: int = 0) -> Output:
    """Reduce whatever a function returned to float arrays, in tuples if it has parts."""
    if isinstance(value, Iterator | ValuesView):
        value = list(islice(value, MAX_NUMBERS + 1))
    if _has_parts(value) and depth < MAX_DEPTH:
        return tuple(to_output(part, depth + 1) for part in value)
    if value is None:
        return "None"
    described = f"a {type(value).__name__} that is not an array of numbers"
    try:
        array = asarray(value.toarray() if hasattr(value, "toarray") else value)
        if array.size > MAX_NUMBERS:
            return f"an array of more than {MAX_NUMBERS:,} numbers"
        if array.dtype.kind not in "biufcO":
            return described
        if iscomplexobj(array):  # np.linalg.eig may give real numbers in a complex type.
            return "complex numbers" if (abs(array.imag) > 1e-9).any() else array.real.astype(float)
        return array.astype(float64)
    except (TypeError, ValueError, OverflowError):
        return described


def _has_parts(value: Any) -> bool:
    if isinstance(value, list):
        return len(value) <= MAX_PARTS and any(hasattr(part, "__len__") for part in value)
    return isinstance(value, tuple) and len(value) <= MAX_PARTS


def dump_output(output: Output) -> Any:
    if isinstance(output, ndarray):
        numbers = output.astype("<f8", copy=False).tobytes()
        return {"shape": output.shape, "numbers": b2a_base64(numbers, newline=False).decode()}
    return output if isinstance(output, str) else [dump_output(part) for part in output]


def load_output(data: Any, depth: int = 0) -> Output:
    """The inverse of `dump_output`. It is safe on forged data, which at worst raises."""
    if isinstance(data, dict):
        return frombuffer(a2b_base64(data["numbers"]), "<f8").reshape(data["shape"])
    if isinstance(data, str):
        return _short(data)
    if depth >= MAX_DEPTH or len(data) > MAX_PARTS:
        raise ValueError("an output has too many parts")
    return tuple(load_output(part, depth + 1) for part in data)


def _short(text: str) -> str:
    """Text of a length and an encoding that any page or file can hold."""
    return text[:MAX_TEXT].encode(errors="replace").decode()
