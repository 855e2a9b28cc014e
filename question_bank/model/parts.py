"""The parts of a question, and one function to write each kind."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from inspect import signature
from typing import TypeAlias, TypedDict, TypeVar, Unpack

from question_bank.arithmetic.agreement import Freedom, close, numbers, same
from question_bank.arithmetic.domains import Domains
from question_bank.arithmetic.randomness import Random
from question_bank.arithmetic.values import Exact, entries, exact, shape_of
from question_bank.model.expectations import (
    Choice,
    Construction,
    Expectation,
    Formula,
    Names,
    Option,
    Quantity,
    Rubric,
)

T = TypeVar("T")
Follow: TypeAlias = Callable[..., Exact]


@dataclass(frozen=True)
class Wrong:
    """A typical wrong answer, and what to tell a student who gives it."""

    value: Exact
    feedback: str


@dataclass(frozen=True)
class Part:
    """`follow` computes the answer from the earlier parts that its parameters name."""

    task: str
    expects: Expectation
    points: float = 1
    steps: Sequence[str] = ()
    hint: str | None = None
    wrong: Sequence[Wrong] = ()
    follow: Follow | None = None
    id: str = ""

    @property
    def kind(self) -> str:
        return self.expects.kind

    @property
    def key(self) -> str | None:
        """A right answer as a student would type it."""
        return None if isinstance(self.expects, Rubric) else self.expects.typed(self.expects.value)

    @property
    def prompt(self) -> str:
        """The task, the form and precision of the answer, and any options."""
        blocks = [self.task.strip()]
        if self.expects.instruction:
            blocks.append(f"*{self.expects.instruction}*")
        if isinstance(self.expects, Choice):
            options = self.expects.lettered.items()
            blocks.append("\n".join(f"- **{letter})** {option.text}" for letter, option in options))
        return "\n\n".join(blocks)

    @cached_property
    def uses(self) -> tuple[str, ...]:
        """The ids of the parts from which this one follows."""
        return tuple(signature(self.follow).parameters) if self.follow else ()

    @property
    def solution(self) -> tuple[str, ...]:
        """The written steps, then the options' explanations or the rubric."""
        steps = [step.strip() for step in self.steps]
        match self.expects:
            case Choice() as choice:
                steps.append(f"The answer is **{self.key}**.")
                steps += [f"**{n}**: {option.explanation}" for n, option in choice.lettered.items()]
            case Rubric(model_answer, required, bonus):
                steps.append(model_answer.strip())
                for title, items in (("Required", required), ("Bonus", bonus)):
                    if items:
                        steps.append(f"{title}:\n\n" + "\n".join(f"- {item}" for item in items))
        return tuple(steps)


class Details(TypedDict, total=False):
    """What every kind of part may have."""

    points: float
    steps: Sequence[str]
    hint: str


Mistakes: TypeAlias = Sequence[tuple[Exact, str]]


def quantity(
    task: str,
    key: Exact,
    *,
    decimals: int | None = 3,
    up_to: Freedom | None = None,
    names: Sequence[str] = (),
    wrong: Mistakes = (),
    follow: Follow | None = None,
    **details: Unpack[Details],
) -> Part:
    """A number, vector or matrix, as `key` is. `decimals=None` takes exact answers only."""
    key = exact(key)
    expects = Quantity(key, shape_of(key), decimals, up_to, _named(key, names))
    # With one decimal fewer, no rounding of the one passes for the other.
    coarser = None if decimals is None else max(decimals - 1, 0)
    telling = _telling(wrong, key, numbers, lambda a, b: close(a, b, coarser, up_to))
    return Part(task, expects, wrong=telling, follow=follow, **details)


def formula(
    task: str,
    key: Exact,
    *,
    over: Domains,
    names: Sequence[str] = (),
    wrong: Mistakes = (),
    follow: Follow | None = None,
    **details: Unpack[Details],
) -> Part:
    """A formula, or a vector or matrix of them, in the variables of `over`."""
    key = exact(key)
    telling = _telling(wrong, key, _existing, lambda a, b: same(a, b, over))
    expects = Formula(key, shape_of(key), over, _named(key, names))
    return Part(task, expects, wrong=telling, follow=follow, **details)


def construction(
    task: str,
    sample: Exact,
    *,
    flaw: Callable[[Exact], str | None],
    invalid: Sequence[Exact],
    over: Domains | None = None,
    any_size: bool = False,
    names: Sequence[str] = (),
    **details: Unpack[Details],
) -> Part:
    """Any object with a property. `flaw` says what is wrong with an answer, or returns `None`.

    `sample` has the property, and the near misses in `invalid` lack it. With `any_size`, an
    answer may have another number of entries or rows than the sample.
    """
    sample = exact(sample)
    expects = Construction(
        sample, shape_of(sample), over or {}, any_size, flaw, _named(sample, names)
    )
    return Part(task, expects, wrong=tuple(Wrong(exact(v), "") for v in invalid), **details)


def choice(
    rng: Random,
    task: str,
    key: str,
    options: Mapping[str, str],
    *,
    follow: Follow | None = None,
    **details: Unpack[Details],
) -> Part:
    """One of `options`, which maps each text to its explanation. They are shown shuffled."""
    if key not in options:
        raise ValueError(f"the key {key!r} is not among the options")
    shuffled = tuple(Option(*option) for option in rng.shuffled(list(options.items())))
    return Part(task, Choice(key, shuffled), follow=follow, **details)


def rubric(
    task: str,
    model_answer: str,
    *,
    required: Sequence[str],
    bonus: Sequence[str] = (),
    **details: Unpack[Details],
) -> Part:
    """An answer in words or code. The `required` points share the part's marks equally."""
    return Part(task, Rubric(model_answer, tuple(required), tuple(bonus)), **details)


def _named(key: Exact, names: Sequence[str]) -> Names:
    if names and not shape_of(key) == (len(names),) == (len(set(names)),):
        raise ValueError("`names` needs a different name for each entry of a vector")
    return tuple(names)


def _telling(
    mistakes: Mistakes, key: Exact, result: Callable[[Exact], T], alike: Callable[[T, T], bool]
) -> tuple[Wrong, ...]:
    """The mistakes whose results exist here, and differ from the key and from those before."""
    kept: list[Wrong] = []
    seen: list[T] = []
    for written, feedback in mistakes:
        with suppress(ArithmeticError):
            seen = seen or [result(key)]
            own = result(value := exact(written))
            if not any(alike(own, other) for other in seen):
                kept.append(Wrong(value, feedback))
                seen.append(own)
    return tuple(kept)


def _existing(formula: Exact) -> Exact:
    """Raises `ArithmeticError` for a constant that has no value."""
    if not any(entry.free_symbols for entry in entries(formula)):
        numbers(formula)
    return formula
