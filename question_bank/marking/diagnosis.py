"""What can be said about a wrong answer that is none of the typical ones."""

from collections.abc import Sequence
from fractions import Fraction

from question_bank.arithmetic.agreement import Sample, close, equivalent, numbers
from question_bank.arithmetic.bounded import Real, Undefined, real
from question_bank.arithmetic.domains import sample_points
from question_bank.model.expectations import Formula, Quantity

_NEAR = real(Fraction(1, 200))


def diagnose_quantity(answer: Sequence[Real], expects: Quantity) -> str:
    key, decimals = numbers(expects.value), expects.decimals
    if len(answer) != len(key):
        return "The number of entries is not right."
    if close([-x for x in answer], key, decimals, expects.up_to):
        return "The size is right, but the sign is not."
    if len(expects.shape) == 2 and close(answer, numbers(expects.value.T), decimals):
        return "This is the transpose of the answer."
    if close(answer, key, 2 if decimals is None else max(decimals - 1, 0), expects.up_to):
        wanted = "the exact value" if decimals is None else f"{decimals} correct decimals"
        return f"Close, but the question asks for {wanted}. Round only at the very end."
    if expects.shape and not expects.up_to:
        if close(sorted(answer), sorted(key), decimals):
            return "These are the right numbers, but in another order."
        wrong = [i for i in range(len(key)) if not close([answer[i]], [key[i]], decimals)]
        if len(wrong) < len(key):
            places = ", ".join(_place(index, expects) for index in wrong)
            return f"Some entries are right. Check {places}."
    return "This is not the answer."


def diagnose_formula(answer: Sequence[Sample], key: Sequence[Sample], expects: Formula) -> str:
    for point, sample in zip(sample_points(expects.over), answer, strict=True):
        if isinstance(sample, Undefined):
            place = ", ".join(f"`{name} = {float(value):.3g}`" for name, value in point.items())
            return f"This has no value at {place}, which is in the stated domain."
    if equivalent(([-x for x in s] if isinstance(s, list) else s for s in answer), key):
        return "This is the negative of the answer."
    pairs = [
        pair
        for ours, theirs in zip(answer, key, strict=True)
        if isinstance(ours, list) and isinstance(theirs, list)
        for pair in zip(ours, theirs, strict=True)
    ]
    if all(abs(x - k) <= _NEAR * (1 + abs(k)) for x, k in pairs):
        return "Close, but not equal. If you rounded a constant, write it exactly, like 1/3."
    return "This does not equal the answer."


def _place(index: int, expects: Quantity) -> str:
    if len(expects.shape) == 1:
        return f"entry {index + 1}"
    row, column = divmod(index, expects.shape[1])
    return f"row {row + 1} column {column + 1}"
