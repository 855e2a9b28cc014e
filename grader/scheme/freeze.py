"""Draw a mark scheme's cases, and record what the reference and each mistake give on them."""

import ast
import hashlib
import inspect
import json
import sys
from collections.abc import Callable, Collection, Iterator
from dataclasses import asdict
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

import grader
from grader.cases.arguments import dump_value, load_value
from grader.cases.frozen import FORMAT, Case, FrozenExercise
from grader.cases.limits import DEFAULT_PACKAGES, Limits
from grader.cases.outputs import Outcome, Output, dump_output
from grader.errors import SchemeError
from grader.judging.diagnosis import DIFFERS, fault_in, trials_of
from grader.judging.forms import leaves
from grader.running.calls import call_family
from grader.scheme.exercise import Arguments, Exercise, Function, Scheme
from grader.scheme.leaks import foreign_imports, quoted_answers
from grader.scheme.places import place, shown, summary
from grader.work.failures import Failure

PUBLIC_SECRET = "public"
CASES_PER_FAMILY = 4
MAX_DRAWS = 1000
MAX_ATTEMPTS = 10

_ODD_NUMBERS = (0, 1, 0.5, -1e6, 1e6)
_HOW_TO_COMPARE = (
    "A comparison takes two arguments, and returns one True or False. Results reach it as float "
    "arrays, so an index needs .astype(int)."
)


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
        self._scheme = scheme
        self._vetted: set[tuple[str, bool]] = set()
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
                "compare": self._dump(exercise.compare, exercise.solution),
                "certify": self._dump(exercise.certify, exercise.solution),
                "hints": {function.__name__: hint for function, hint in exercise.mistakes},
                "families": {
                    family.__name__.replace("_", " ").strip(): self._family(
                        exercise, family, attempt
                    )
                    for family in exercise.cases
                },
            }
            frozen = FrozenExercise.load(data, self.sources)
            _require_sound_comparison(exercise, frozen)
            uncaught = [f for f, _ in exercise.mistakes if not self._record_mistake(frozen, f)]
            lenient = next(_passed_by_constants(frozen), None)
            if not (uncaught or lenient):
                return data
        if uncaught:
            raise SchemeError(
                f"{place(uncaught[0])}: no case catches the mistake `{uncaught[0].__name__}`. "
                "Vary the cases more or, if it is in fact right, make it an `.alternative`."
            )
        raise SchemeError(
            f"{place(exercise.solution)}: in {exercise.name}, {lenient}. Vary its cases more."
        )

    def _family(
        self, exercise: Exercise, family: Callable[[np.random.Generator], Arguments], attempt: int
    ) -> list[dict[str, Any]]:
        label = f"{self._salt}/{exercise.name}/{family.__name__}/{attempt}"
        rng = np.random.default_rng(int.from_bytes(hashlib.sha256(label.encode()).digest()))
        inputs = [
            self._dump(list(_draw(family, rng)), family, is_argument=True)
            for _ in range(CASES_PER_FAMILY)
        ]
        outcomes = self._call(exercise.name, exercise.solution, inputs)
        cases = []
        for args, outcome in zip(inputs, outcomes, strict=True):
            if flaw := _flaw(outcome):
                raise SchemeError(
                    f"{outcome.place or place(exercise.solution)}: the solution of "
                    f"{exercise.name} fails on {family.__name__}. {flaw}"
                )
            evidence = exercise.evidence and exercise.evidence(*load_value(args, self.sources))
            expected = dump_output(outcome.output)
            cases.append(
                {
                    "args": args,
                    "expected": expected,
                    "evidence": self._dump(evidence, exercise.evidence or family),
                    "mistakes": {},
                }
            )
        return cases

    def _record_mistake(self, exercise: FrozenExercise, mistake: Function) -> bool:
        """Store what the mistake gives where it is wrong, and say whether it ever is."""
        caught = False
        for family in exercise.families:
            inputs = [case.data["args"] for case in family.cases]
            outcomes = self._call(exercise.name, mistake, inputs)
            for case, outcome, fault in trials_of(exercise, family, outcomes):
                if outcome.error == "NameError":  # the author's own slip, and not a student's
                    raise SchemeError(f"{outcome.place}: {outcome.message} Mend that line.")
                if fault:
                    # An exception's message and place could quote the mistake's source.
                    bare = Outcome(outcome.output, outcome.error)
                    case.data["mistakes"][mistake.__name__] = bare.dump()
                    caught = True
        return caught

    def _call(self, name: str, function: Function, inputs: list[Any]) -> list[Outcome]:
        return call_family(name, function, inputs, self.sources, partial(_described, function))

    def _dump(self, value: Any, giver: Function, is_argument: bool = False) -> Any:
        try:
            return dump_value(value, partial(self._home_of, is_argument=is_argument))
        except (AttributeError, TypeError) as error:
            raise SchemeError(
                f"{place(giver)}: {error}. Use arrays, numbers, texts, and lists, tuples or dicts "
                "of these."
            ) from None

    def _home_of(self, function: Function, is_argument: bool) -> str:
        """The module that will provide a function to students, which must hold no solution."""
        name, home = function.__name__, function.__module__
        if getattr(grader, name, None) is function:
            return "grader"
        module = sys.modules[home]
        is_public = "support" in home.split(".")[:2] and home not in self._with_solutions
        if not is_public or getattr(module, name, None) is not function:
            raise SchemeError(
                f"{place(function)}: `{name}` has to ship to students. Define it at the top level "
                "of a support module, own/support/NAME.py. Bind any data with functools.partial."
            )
        if (home, is_argument) not in self._vetted:
            self._vetted.add((home, is_argument))
            self.sources[home] = inspect.getsource(module)
            # An argument is built beside the student's code, which has just its own packages.
            packages = self._scheme.packages + (() if is_argument else DEFAULT_PACKAGES)
            self._vet(self.sources[home], shown(Path(module.__file__ or home)), packages)
        return home

    def _vet(self, source: str, file: str, packages: Collection[str]) -> None:
        for line, name in foreign_imports(ast.parse(source), packages):
            raise SchemeError(
                f"{file}, line {line}: this file ships to students, who do not have `{name}`. "
                "Do without it, or pass what it gives as an argument or as `evidence`."
            )
        for name in quoted_answers(self._scheme, source):
            raise SchemeError(f"{file} ships to students, but holds the answer to {name}. Cut it.")


def _draw(
    family: Callable[[np.random.Generator], Arguments], rng: np.random.Generator
) -> tuple[Any, ...]:
    for _ in range(MAX_DRAWS):
        try:
            arguments: object = family(rng)
        except Exception as error:
            raise SchemeError(f"{place(family, error)}: {summary(error)}. Mend it.") from None
        if isinstance(arguments, tuple):
            return arguments
        if arguments is not None:
            raise SchemeError(
                f"{place(family)}: {family.__name__} returns one {type(arguments).__name__}. "
                "Return "
                "a tuple of arguments; a single one needs a comma after it."
            )
    raise SchemeError(
        f"{place(family)}: {family.__name__} gave None {MAX_DRAWS} times in a row. "
        "Return its arguments, or loosen its condition."
    )


def _described(function: Function, error: BaseException) -> Failure:
    return Failure(f"It raised {summary(error)}.", place(function, error))


def _require_sound_comparison(exercise: Exercise, frozen: FrozenExercise) -> None:
    """It has to accept the solution's own output, and to give a verdict on any other."""
    comparison = exercise.certify or exercise.compare

    def fault(case: Case, output: Output, advice: str) -> str:
        try:
            return fault_in(frozen, case, Outcome(output))
        except Exception as error:
            raise SchemeError(f"{place(comparison, error)}: {summary(error)}. {advice}") from None

    for family in frozen.families:
        for case in family.cases:
            if reason := fault(case, case.expected, _HOW_TO_COMPARE):
                reason = "It should return True for it." if reason == DIFFERS else reason
                raise SchemeError(
                    f"{place(comparison)}: this rejects the solution of {exercise.name} on "
                    f"{family.name}. {reason} Mend the comparison or the solution."
                )
        for number, start in product(_ODD_NUMBERS, (0, -1)):
            case = family.cases[0]
            advice = f"A student's result may have {number:g} in it. Raise Mismatch for that first."
            fault(case, _filled(case.expected, number, start), advice)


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


def _filled(output: Output, number: float, start: int = 0) -> Output:
    """A copy with this number in each array, from one entry on."""
    if isinstance(output, tuple):
        return tuple(_filled(part, number, start) for part in output)
    filled = output.copy()
    filled.flat[start:] = number
    return filled
