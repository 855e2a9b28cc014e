"""The fixture with which each topic's keys are checked by an independent route."""

from types import SimpleNamespace

import numpy as np
import pytest
import sympy

from question_bank.model.expectations import Rubric

SEEDS = range(14)


def plain(value):
    """Numbers become floats and arrays, with flat vectors. Formulas and text stay as they are."""
    if isinstance(value, sympy.MatrixBase) and not value.free_symbols:
        return np.array(value.flat() if value.cols == 1 else value.tolist(), dtype=float)
    if isinstance(value, list | tuple):
        items = [plain(item) for item in value]
        numeric = all(isinstance(item, int | float | np.ndarray) for item in items)
        return (
            np.array(items, dtype=float)
            if numeric and len(set(map(np.shape, items))) == 1
            else items
        )
    return float(value) if isinstance(value, sympy.Expr) and value.is_number else value


@pytest.fixture
def variants(drawn):
    """`for given, key in variants(name)`: the numbers shown, by name, and the keys, by part."""

    def of(name, seeds=SEEDS):
        for seed in seeds:
            variant = drawn(name, seed)
            keyed = [part for part in variant.parts if not isinstance(part.expects, Rubric)]
            yield (
                SimpleNamespace(**{name: plain(value) for name, value in variant.given.items()}),
                SimpleNamespace(**{part.id: plain(part.expects.value) for part in keyed}),
            )

    return of
