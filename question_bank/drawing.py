"""From a question's name and a seed to a variant."""

import sys
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from itertools import count as upwards

from question_bank import QuestionError
from question_bank.arithmetic.randomness import Degenerate, Random, require
from question_bank.catalogue import Entry, find
from question_bank.model.parts import Part
from question_bank.model.question import Question, Template, Variant

MAX_REDRAWS = 500
MAX_REPEATS = 200


def draw(question: str | Entry, seed: int) -> Variant:
    """The variant that this seed gives, on every machine and in every process."""
    entry = find(question)
    template = load(entry)
    rng = Random(entry.name, seed)
    for _ in range(MAX_REDRAWS):
        try:
            drawn = template.write(rng)
            if not (isinstance(drawn, Question) and all(isinstance(p, Part) for p in drawn.parts)):
                raise TypeError("it has to return q.Question(text, [part, ...])")
            if entry.kind == "calculation":
                _require_diagnoses(drawn)
        except Degenerate as degenerate:
            rejection = degenerate
            rng.redraw()
        except Exception as error:
            raise _failure(entry, error) from error
        else:
            return Variant.of(drawn, entry, template, seed)
    raise QuestionError(
        f"{entry.name} gave {MAX_REDRAWS} degenerate draws in a row "
        f"({rejection} at {entry.place_of(rejection)}). "
        "Build its numbers backwards from tidy values."
    )


def draw_batch(
    question: str | Entry, seed: int, count: int, same_size: bool = False
) -> list[Variant]:
    """`count` different variants from `seed` upwards, or fewer if the question runs out.

    A seed that repeats an earlier variant of the batch is passed over. With `same_size`, so is
    one whose variant has another size than the first.
    """
    entry = find(question)
    batch: dict[str, Variant] = {}
    latest_new = seed
    for next_seed in upwards(seed):
        if len(batch) >= count or next_seed - latest_new > MAX_REPEATS:
            break
        variant = draw(entry, next_seed)
        if same_size and variant.size != next(iter(batch.values()), variant).size:
            continue
        if batch.setdefault(variant.fingerprint, variant) is variant:
            latest_new = next_seed
    return list(batch.values())


def _failure(entry: Entry, error: Exception) -> QuestionError:
    text = " ".join(str(error.msg if isinstance(error, SyntaxError) else error).split())
    fault = f"{type(error).__name__} at {entry.place_of(error)}: {text}"
    return QuestionError(f"The template fails with {fault}. Mend it.")


def _require_diagnoses(question: Question) -> None:
    """Numbers on which the typical mistakes give the right answer test nothing."""
    mistakes = sum(len(part.wrong) for part in question.parts)
    require(mistakes >= 2, "fewer than two typical wrong answers differ from the key")


@cache
def load(entry: Entry) -> Template:
    spec = spec_from_file_location(f"question_bank.topics.{entry.topic}.{entry.name}", entry.path)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise _failure(entry, error) from error
    template = getattr(module, entry.name, None)
    if not isinstance(template, Template):
        raise QuestionError(f"{entry.path} must call its template {entry.name}, like the file.")
    return template
