"""What an instructor wishes of an exam, and the exams that meet the wish."""

import re
import tomllib
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from itertools import groupby
from pathlib import Path
from typing import Literal, Self, get_args

import msgspec

from question_bank import QuestionError
from question_bank.catalogue import Entry, Kind, entries
from question_bank.display.titles import title
from question_bank.drawing import draw_batch
from question_bank.exams.exam import Block, Exam
from question_bank.exams.points import Batch, least_points, weighted
from question_bank.exams.selection import duration, select, usable_minutes
from question_bank.model.question import Variant

POINTS, MINUTES, CHOICE_POINTS = 100, 120, 4
LARGEST = 1000  # of variants, points and minutes


class Blueprint(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Without any wish, the real exam's shape. `title` and `instructions` are plain text."""

    title: str = "Machine Learning Exam"
    instructions: str = ""
    topics: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
    points: int | None = None
    minutes: int | None = None
    paper: Literal["a4", "us-letter"] = "a4"

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8-sig")), cls)
        except UnicodeError as error:
            raise QuestionError(f"{path} is not UTF-8 text. Save it as that.") from error
        except tomllib.TOMLDecodeError as error:
            raise QuestionError(f"{path} is not TOML: {error}. Mend that place.") from error
        except msgspec.ValidationError as error:
            fault = " ".join(str(error).replace("$.", "").replace(" | null", "").split())
            keys = ", ".join(cls.__struct_fields__)
            raise QuestionError(f"{path}: {fault}. A blueprint has the keys {keys}.") from error


def mock_exam(seed: int, minutes: int = MINUTES) -> Exam:
    """A block of single choice, and a block of problems for each half hour."""
    return compose(Blueprint(minutes=minutes), seed)[0]


def usual_points(minutes: int) -> int:
    return round(minutes * POINTS / MINUTES)


def compose(
    blueprint: Blueprint,
    seed: int,
    count: int = 1,
    catalogue: Mapping[str, Entry] | None = None,
    favoured: Collection[str] = (),
) -> list[Exam]:
    """`count` different exams, alike in their templates, order, points and sizes."""
    catalogue = entries() if catalogue is None else catalogue
    _check(blueprint, count, catalogue)
    if blueprint.questions:
        chosen = [catalogue[name] for name in blueprint.questions]
        minutes = blueprint.minutes or duration(chosen)
    else:
        pool = _pool(blueprint, catalogue)
        usual = round((blueprint.points or POINTS) * MINUTES / POINTS)
        minutes = blueprint.minutes or usable_minutes(pool, usual)
        chosen = select(pool, minutes, blueprint.topics, blueprint.kinds, seed, favoured)
    chosen.sort(key=lambda entry: entry.kind != "choice")
    batches: list[Batch] = [draw_batch(entry, seed, count, same_size=True) for entry in chosen]
    if (different := max(map(len, batches))) < count:
        raise QuestionError(
            f"These questions give only {different} of {count} different variants. "
            "Ask for fewer, or add a question that varies more."
        )
    if blueprint.questions or all(entry.kind == "choice" for entry in chosen):
        batches = weighted(batches, blueprint.points)
    else:
        batches = _balanced(batches, blueprint.points or usual_points(minutes), minutes)
    return [
        Exam(blueprint.title, seed, minutes, _blocks([b[index % len(b)] for b in batches]))
        for index in range(count)
    ]


def _check(blueprint: Blueprint, count: int, catalogue: Mapping[str, Entry]) -> None:
    sizes = {"variants": count, "points": blueprint.points, "minutes": blueprint.minutes}
    for name, size in sizes.items():
        if size is not None and not 1 <= size <= LARGEST:
            raise QuestionError(f"An exam cannot have {size} {name}. Ask for 1 to {LARGEST}.")
    texts = {"title": (blueprint.title, 120), "instructions": (blueprint.instructions, 1000)}
    for name, (text, longest) in texts.items():
        if len(text) > longest:
            raise QuestionError(f"The cover has room for {longest} characters of {name}. Cut some.")
        if found := re.search(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]", text):
            raise QuestionError(f"{found[0]!r} in the {name} cannot be printed. Remove it.")
    if not blueprint.title.strip():
        raise QuestionError("The title is empty. Give one, or leave it out.")
    _require_known("question", blueprint.questions, catalogue)
    _require_known("topic", blueprint.topics, {entry.topic for entry in catalogue.values()})
    _require_known("kind", blueprint.kinds, get_args(Kind))
    if blueprint.questions and (blueprint.topics or blueprint.kinds):
        raise QuestionError("Named questions are the whole exam. Leave out topics and kinds.")


def _require_known(what: str, names: Sequence[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            similar = get_close_matches(name.lower(), known, n=1)
            guess = f" Did you mean {similar[0]!r}?" if similar else ""
            where = "`tenfold list` names them" if what == "question" else ", ".join(sorted(known))
            raise QuestionError(f"No {what} is called {name!r}.{guess} The {what}s: {where}.")
        if names.count(name) > 1:
            raise QuestionError(f"The {what} {name!r} is named twice. Name it once.")


def _pool(blueprint: Blueprint, catalogue: Mapping[str, Entry]) -> list[Entry]:
    topics = blueprint.topics or {entry.topic for entry in catalogue.values()}
    kinds = blueprint.kinds or set(get_args(Kind)) - {"oral"}
    pool = [e for _, e in sorted(catalogue.items()) if e.topic in topics and e.kind in kinds]
    found = {entry.topic for entry in pool} | {entry.kind for entry in pool}
    for wish in (*blueprint.topics, *blueprint.kinds):
        if wish not in found:
            raise QuestionError(
                f"The wish for {wish!r} cannot be met: no such question has one of the other "
                "topics or kinds that you ask for. Drop it, or add to those."
            )
    return pool


def _balanced(batches: Sequence[Batch], points: int, minutes: int) -> list[Batch]:
    """All single choices are worth the same: 4 of 100 points in 120 minutes, or in proportion."""
    choices = [batch for batch in batches if batch[0].kind == "choice"]
    problems = batches[len(choices) :]
    share = len(choices) * max(1, round(CHOICE_POINTS * points / POINTS * MINUTES / minutes))
    if not problems or points - share < least_points(problems):
        return weighted(batches, points)
    return weighted(choices, share) + weighted(problems, points - share)


def _blocks(questions: Sequence[Variant]) -> tuple[Block, ...]:
    def heading(variant: Variant) -> str:
        return "Single choice" if variant.kind == "choice" else title(variant.topic)

    return tuple(Block(name, tuple(group)) for name, group in groupby(questions, heading))
