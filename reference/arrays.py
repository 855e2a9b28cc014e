"""Array types, and the checks that turn invalid input into a clear error instead of NaN."""

import inspect
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, wraps
from typing import Any, ParamSpec, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import issymmetric

Array: TypeAlias = NDArray[Any]
Vector: TypeAlias = Array
Matrix: TypeAlias = Array
Labels: TypeAlias = Array  # of integers

P = ParamSpec("P")
R = TypeVar("R")

# The arrays that a caller further up has found finite, so that an iteration checks its data once.
_passed: ContextVar[frozenset[int]] = ContextVar("passed", default=frozenset())

_RULES: dict[str, tuple[str, Callable[[Array], Any]]] = {
    "finite": ("be finite", np.isfinite),
    "log": ("be finite or -inf", lambda a: a < np.inf),
    "missing": ("be finite or NaN", lambda a: ~np.isinf(a)),
    "positive": ("be positive", lambda a: a > 0),
    "nonnegative": ("not be negative", lambda a: a >= 0),
    "probability": ("lie between 0 and 1", lambda a: (a >= 0) & (a <= 1)),
    "uncertain": ("lie strictly between 0 and 1", lambda a: (a > 0) & (a < 1)),
    "distribution": (
        "be non-negative and sum to 1",
        lambda a: (a >= 0).all() and (abs(a.sum(axis=-1) - 1) <= 1e-4).all(),
    ),
    "symmetric": (
        "be symmetric",
        lambda a: np.bool_(issymmetric(a)) or abs(a - a.T).max() <= 1e-5 * abs(a).max(),
    ),
    "definite": (
        "be symmetric and positive definite",
        lambda a: abs(a - a.mT).max() <= 1e-5 * a.max() and np.linalg.eigvalsh(a).min() > 0,
    ),
    "index": ("hold integers from 0 up", lambda a: (a >= 0) & (a == np.floor(a))),
    "count": ("be an integer from 1 up", lambda a: (a >= 1) & (a == np.floor(a))),
    "binary": ("hold only 0 and 1", lambda a: (a == 0) | (a == 1)),
    "sign": ("hold only -1 and +1", lambda a: np.abs(a) == 1),
}


def expects(**specs: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Check arguments, and turn lists into arrays: `expects(X="n d", cov="d d: definite")`.

    A letter stands for one size throughout, and a number for itself. Without axes, as in
    `": positive"`, the argument is a single number. The rule after the colon defaults to `finite`.
    """

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        signature = inspect.signature(function)
        plain = [name for name, spec in specs.items() if ":" not in spec]

        @wraps(function)
        def checked(*args: P.args, **kwargs: P.kwargs) -> R:
            given = signature.bind(*args, **kwargs).arguments
            sizes: dict[str, int] = {}
            for name, spec in specs.items():
                if given.get(name) is not None:
                    given[name] = _checked(name, given[name], spec, sizes)
            before = _passed.set(_passed.get() | {id(given.get(name)) for name in plain})
            try:
                return function(**given)  # type: ignore[call-arg]
            finally:
                _passed.reset(before)

        return checked

    return decorate


@cache
def _axes_and_rule(spec: str) -> tuple[list[str], str]:
    layout, _, rule = spec.partition(":")
    return layout.split(), rule.strip() or "finite"


def _checked(name: str, value: Any, spec: str, sizes: dict[str, int]) -> Any:
    axes, rule = _axes_and_rule(spec)
    array = np.asarray(value, dtype=float)
    for axis, size in zip(axes, array.shape, strict=False):
        sizes.setdefault(axis, int(axis) if axis.isdigit() else size)
    if array.shape != tuple(map(sizes.get, axes)):
        known = ", ".join(
            f"{a} = {sizes[a]}" for a in dict.fromkeys(axes) if a.isalpha() and a in sizes
        )
        wanted = f"({', '.join(axes)})" + (f" with {known}" if known else "")
        raise ValueError(f"{name} should have shape {wanted}, but has shape {array.shape}.")
    if array.size == 0:
        raise ValueError(f"{name} is empty.")
    is_exempt = rule in ("log", "missing") or id(array) in _passed.get()
    for check in ([] if is_exempt else ["finite"]) + ([] if rule == "finite" else [rule]):
        demand, holds = _RULES[check]
        if not holds(array).all():
            raise ValueError(f"{name} should {demand}.")
    array = array.astype(int) if rule in ("index", "count") else array
    return array if axes else array.item()
