"""An exam's files in one format, and writing them without overwriting anything."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from question_bank import QuestionError
from question_bank.exams.manifest import Manifest

FORMATS = ("pdf", "html", "moodle", "qti", "anki")
MANIFEST = "manifest.json"
BARELY_FILLED = 0.75  # of the time allowed

_EXTRAS = {
    "pdf": {"pypandoc": "pypandoc_binary", "typst": "typst"},
    "anki": {"genanki": "genanki"},
}


@dataclass(frozen=True)
class Essay:
    """A part that a platform cannot mark, and a person must."""

    question: str
    part: str
    reason: str


@dataclass(frozen=True)
class Export:
    """`files` are by name. `notes` tell the instructor where the format falls short."""

    files: Mapping[str, bytes]
    essays: tuple[Essay, ...] = ()
    notes: tuple[str, ...] = ()


def require_format(name: str) -> None:
    """Raises `QuestionError` unless this format is known, and its packages are installed."""
    if name not in FORMATS:
        raise QuestionError(f"No format is called {name!r}. Use {', '.join(FORMATS)}.")
    needs = _EXTRAS.get(name, {})
    if not all(map(find_spec, needs)):
        raise QuestionError(
            f"The format {name} needs an extra. Run `pip install '.[{name}]'` in tenfold's "
            f"folder, or `pip install {' '.join(needs.values())}`."
        )


def export(manifest: Manifest, format_name: str) -> Export:
    """The files of this format, and the manifest."""
    require_format(format_name)
    made: Export = import_module(f"question_bank.exams.formats.{format_name}").export(manifest)
    notes = (*_caveats(manifest), *made.notes)
    return Export({**made.files, MANIFEST: manifest.dumps()}, made.essays, notes)


def _caveats(manifest: Manifest) -> Iterator[str]:
    needed = sum(question.minutes for question in manifest.papers[0].questions)
    if not BARELY_FILLED * manifest.minutes <= needed <= manifest.minutes:
        yield f"The questions take about {needed} minutes, and the exam allows {manifest.minutes}."
    for name, batch in manifest.batches.items():
        if len(batch) < len(manifest.papers):
            yield f"{name} ran out of different variants after {len(batch)}, so it repeats."


def save(files: Mapping[str, bytes], folder: Path) -> list[Path]:
    """Write all files, or none if one is there with other content."""
    if folder.exists() and not folder.is_dir():
        raise QuestionError(f"{folder} is not a folder. Choose another --out.")
    paths = {folder / name: content for name, content in files.items()}
    for path, content in paths.items():
        if path.exists() and path.read_bytes() != content:
            raise QuestionError(
                f"{path} exists with other content, so nothing was written. Choose another --out, "
                f"or for the same exam in another format, --reprint {folder / MANIFEST}."
            )
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in paths.items():
        if not path.exists():
            path.write_bytes(content)
    return list(paths)
