"""Draw a mark scheme's cases, and record what the reference and each mistake give on them."""

import hashlib
import inspect
import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

import numpy as np

import grader
from grader.cases.arguments import dump_value, load_value
from grader.cases.frozen import FORMAT, FrozenExercise
from grader.cases.limits import Limits
from grader.cases.outputs import Outcome, Output, dump_output
from grader.errors import SchemeError
from grader.judging.diagnosis import trials_of
from grader.judging.forms import leaves
from grader.running.calls import call_family
from grader.scheme.exercise import Arguments, Exercise, Function, Scheme

PUBLIC_SECRET = "public"
CASES_PER_FAMILY = 4
MAX_DRAWS = 1000
MAX_ATTEMPTS = 10


def freeze(scheme: Scheme, secret: str, limits: Limits | None = None) -> str:
    """The JSON that `CaseSet.loads` reads. An extension is judged, but carries no points."""
    freezer = _Freezer(scheme, secret)
    with np.errstate(all="ignore"):
        exercises = [freezer.exercise(exercise) for exercise in scheme.exercises.values()]
    return json.dumps(
        {
            "format": FORMAT,
            "assignment": scheme.assignment,
            "packages": scheme.packages,
            "limits": asdict(limits or Limits()),
            "sources": freezer.sources,
            "exercises": exercises,
        }
    )


class _Freezer:
    def __init__(self, scheme: Scheme, secret: str) -> None:
        self.sources: dict[str, str] = {}
        self._salt = f"{secret}/{scheme.assignment}"
        self._with_solutions = {
            function.__module__
            for exercise in scheme.exercises.values()
            for function in (exercise.solution, *exercise.alternatives, *dict(exercise.mistakes))
        }

    def exercise(self, exercise: Exercise) -> dict[str, Any]:
        """Cases that are too weak are drawn again, so that no secret gives a lenient grader."""
        for attempt in range(MAX_ATTEMPTS):
            data = {
                "name": exercise.name,
                "parameters": list(inspect.signature(exercise.solution).parameters),
                "points": 0 if exercise.extension else exercise.points,
                "patience": exercise.patience,
                "optional": exercise.extension,
                "random": exercise.random,
                "compare": self._dump(exercise.compare),
                "certify": self._dump(exercise.certify),
                "hints": {function.__name__: hint for function, hint in exercise.mistakes},
                "families": {
                    family.__name__.replace("_", " ").strip(): self._family(
                        exercise, family, attempt
                    )
                    for family in exercise.cases
                },
            }
            frozen = FrozenExercise.load(data, self.sources)
            uncaught = [f for f, _ in exercise.mistakes if not self._record_mistake(frozen, f)]
            weaknesses = [f"no case catches the mistake `{f.__name__}`" for f in uncaught]
            weaknesses += _passed_by_constants(frozen)
            if not weaknesses:
                return data
        raise SchemeError(f"{exercise.name}: {weaknesses[0]}. Vary its cases more.")

    def _family(
        self, exercise: Exercise, family: Callable[[np.random.Generator], Arguments], attempt: int
    ) -> list[dict[str, Any]]:
        label = f"{self._salt}/{exercise.name}/{family.__name__}/{attempt}"
        rng = np.random.default_rng(int.from_bytes(hashlib.sha256(label.encode()).digest()))
        inputs = [self._dump(list(_draw(family, rng))) for _ in range(CASES_PER_FAMILY)]
        outcomes = call_family(exercise.name, exercise.solution, inputs, self.sources)
        cases = []
        for args, outcome in zip(inputs, outcomes, strict=True):
            if flaw := _flaw(outcome):
                raise SchemeError(
                    f"{exercise.name}: the solution fails on {family.__name__}. {flaw}"
                )
            evidence = exercise.evidence and exercise.evidence(*load_value(args, self.sources))
            expected = dump_output(outcome.output)
            cases.append(
                {
                    "args": args,
                    "expected": expected,
                    "evidence": self._dump(evidence),
                    "mistakes": {},
                }
            )
        return cases

    def _record_mistake(self, exercise: FrozenExercise, mistake: Function) -> bool:
        """Store what the mistake gives where it is wrong, and say whether it ever is."""
        caught = False
        for family in exercise.families:
            inputs = [case.data["args"] for case in family.cases]
            outcomes = call_family(exercise.name, mistake, inputs, self.sources)
            for case, outcome, fault in trials_of(exercise, family, outcomes):
                if fault:
                    # An exception's message and place could quote the mistake's source.
                    bare = Outcome(outcome.output, outcome.error)
                    case.data["mistakes"][mistake.__name__] = bare.dump()
                    caught = True
        return caught

    def _dump(self, value: Any) -> Any:
        return dump_value(value, self._home_of)

    def _home_of(self, function: Function) -> str:
        """The module that will provide a function to students, which must hold no solution."""
        name, module = function.__name__, sys.modules[function.__module__]
        if getattr(grader, name, None) is function:
            return "grader"
        if module.__name__ in self._with_solutions or getattr(module, name, None) is not function:
            raise SchemeError(
                f"`{name}` has to ship to students. Define it at the top level of the sheet's "
                "support module, and bind its data with functools.partial."
            )
        if module.__name__ not in self.sources:
            self.sources[module.__name__] = inspect.getsource(module)
        return module.__name__


def _draw(
    family: Callable[[np.random.Generator], Arguments], rng: np.random.Generator
) -> tuple[Any, ...]:
    for _ in range(MAX_DRAWS):
        if (arguments := family(rng)) is not None:
            return arguments
    raise SchemeError(
        f"{family.__name__} gave None {MAX_DRAWS} times in a row. Loosen its condition."
    )


def _flaw(outcome: Outcome) -> str:
    if outcome.error:
        return outcome.message
    for leaf in leaves(outcome.output):
        if isinstance(leaf, str) or np.isnan(leaf).any():
            return f"It returned {leaf if isinstance(leaf, str) else 'NaN'}."
    return ""


def _passed_by_constants(exercise: FrozenExercise) -> Iterator[str]:
    """Each family that a constant passes, even one which takes on the shapes that are expected."""
    for family in exercise.families:
        first = family.cases[0].expected
        numbers = {0.0, 1.0, *(x for leaf in leaves(first) for x in leaf.ravel()[:1])}
        guesses = [[first] * len(family.cases)]
        guesses += [[_filled(case.expected, x) for case in family.cases] for x in numbers]
        for outputs in guesses:
            if not any(fault for *_, fault in trials_of(exercise, family, map(Outcome, outputs))):
                yield f"a constant passes the family `{family.name}`"


def _filled(output: Output, number: float) -> Output:
    if isinstance(output, tuple):
        return tuple(_filled(part, number) for part in output)
    return np.full_like(output, number)
