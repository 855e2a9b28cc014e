"""Time drawing and marking, and search for a slow answer: `python -m benchmarks.questions`."""

import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from question_bank import Variant, draw, mark
from question_bank.catalogue import Entry, entries
from question_bank.display.record import record

SEEDS = 30
FUZZED = 1000
FORMS = [
    "({} + {})", "({} - {})", "({} * {})", "({} / {})", "({})^({})", "max({}, {})", "exp({})",
    "ln({})", "sqrt({})", "abs({})", "tanh({})", "sin({})", "({})!", "({})^12", "sigmoid({})",
]  # fmt: skip
NUMBERS = ["2", "9", "0.5", "1.0000001", "999999937", "1e40", "1e-40", "pi", "(999/1000)"]


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def written_out(entry: Entry, seed: int) -> object:
    return record(draw(entry, seed), {})


def answers(variant: Variant) -> Iterator[tuple[str, dict[str, str]]]:
    """Each key and each typical wrong answer, with the kind of its part."""
    for part in variant.parts:
        if part.key is not None:
            for text in [part.key, *(part.expects.typed(wrong.value) for wrong in part.wrong)]:
                yield part.kind, {part.id: text}


def formula(rng: random.Random, leaves: list[str], depth: int) -> str:
    if depth == 0:
        return rng.choice(leaves)
    return rng.choice(FORMS).format(*(formula(rng, leaves, depth - 1) for _ in range(2)))


def hard_answers(variables: list[str]) -> Iterator[str]:
    x = variables[0]
    yield from ["9^9^9^9", "1e999999999", f"exp(exp(exp(exp({x}))))", "(" * 120 + x + ")" * 120]
    yield "+".join([f"sin({x})^2^tanh({x})"] * 18)
    yield "+".join([f"|{x}|^{x}"] * 35)
    yield f"((({x}+1)^12+1)^12+1)^12"
    yield "/".join(f"({x}+{k})^2" for k in range(1, 29))
    yield f"1/({x}+" * 18 + "1" + ")" * 18
    rng = random.Random(0)
    for _ in range(FUZZED):
        yield formula(rng, [*NUMBERS, *variables * 6], rng.randint(2, 7))


def main() -> None:
    times: dict[str, list[float]] = defaultdict(list)
    for entry in entries().values():
        mark(draw(entry, -1), {"a": "1"})  # imports are not timed
        for seed in range(SEEDS):
            times[f"draw {entry.kind}"].append(milliseconds(partial(written_out, entry, seed)))
            variant = draw(entry, seed)
            for kind, answer in answers(variant):
                times[f"mark {kind}"].append(milliseconds(partial(mark, variant, answer)))
    for job in ("draw", "mark"):
        times[f"{job}, all"] = [t for name in list(times) if name[:4] == job for t in times[name]]
    for name, variables, later in [
        ("log_odds_boundary", ["x", "theta"], {"b": "theta"}),
        ("misleading_occlusion", ["x_1", "x_2"], {}),
    ]:
        variant = draw(name, 2)
        for text in hard_answers(variables):
            times["stress answers"].append(
                milliseconds(partial(mark, variant, {"a": text, **later}))
            )
    print(f"{'CPU ms':20}{'runs':>8}{'median':>8}{'slowest':>9}")
    for name, values in sorted(times.items()):
        print(f"{name:20}{len(values):8}{statistics.median(values):8.1f}{max(values):9.1f}")


if __name__ == "__main__":
    main()
