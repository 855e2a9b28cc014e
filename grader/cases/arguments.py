"""A case's arguments as plain data. They travel one way only: from the judge to the student's code.

A function travels by name. It is one of the grader's own, or lives in a support module whose source
is frozen with the cases, so that no upgrade changes it.
"""

import sys
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Mapping
from functools import cache, partial
from types import ModuleType
from typing import Any

import numpy as np

import grader

Sources = Mapping[str, str]


def dump_value(value: Any, home_of: Callable[[Callable[..., Any]], str]) -> Any:
    """Plain data for a value. `home_of` names the module in which a function will be found."""
    dump = partial(dump_value, home_of=home_of)
    match value:
        case np.generic():
            return value.item()
        case None | bool() | int() | float() | str():
            return value
        case np.ndarray() if value.dtype.kind in "biuf":
            data = b2a_base64(value.tobytes(), newline=False).decode()
            return {"array": data, "dtype": value.dtype.str, "shape": value.shape}
        case list():
            return [dump(item) for item in value]
        case tuple():
            return {"tuple": [dump(item) for item in value]}
        case dict():
            return {"dict": [[dump(key), dump(item)] for key, item in value.items()]}
        case np.random.Generator():
            return {"seed": int(value.integers(2**53))}
        case partial():
            return {"partial": dump([value.func, value.args, value.keywords])}
        case _ if callable(value):
            return {"module": home_of(value), "function": value.__name__}
    raise TypeError(f"a {type(value).__name__} cannot be stored in a case")


def load_value(data: Any, sources: Sources) -> Any:
    """A fresh copy of a dumped value, which the student's code is free to change."""
    if not isinstance(data, dict):
        return [load_value(item, sources) for item in data] if isinstance(data, list) else data
    if "array" in data:
        return np.ndarray(data["shape"], data["dtype"], a2b_base64(data["array"])).copy()
    if "tuple" in data:
        return tuple(load_value(data["tuple"], sources))
    if "dict" in data:
        return dict(load_value(data["dict"], sources))
    if "seed" in data:
        return np.random.default_rng(data["seed"])
    if "partial" in data:
        function, args, keywords = load_value(data["partial"], sources)
        return partial(function, *args, **keywords)
    home = data["module"]
    return getattr(grader if home == "grader" else _support(home, sources[home]), data["function"])


@cache
def _support(name: str, source: str) -> ModuleType:
    module = ModuleType(f"frozen.{name}")
    sys.modules[module.__name__] = module  # where dataclasses look for it
    exec(compile(source, f"<{name}>", "exec"), vars(module))
    return module
