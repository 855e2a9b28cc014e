"""Papers and solutions as PDF: pandoc turns prose into Typst, and a Typst template sets it."""

import json
import subprocess
from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import pypandoc
import typst

from question_bank import QuestionError
from question_bank.display.html import delimited, typeset
from question_bank.exams.export import Export
from question_bank.exams.manifest import Manifest

TEMPLATES = Path(__file__).parent.parent / "templates"
PROSE = {
    "text",
    "caption",
    "task",
    "instruction",
    "answer",
    "steps",
    "scheme",
    "feedback",
    "follow_ups",
}

_BREAK = "TENFOLDBREAK"
_LAST_CYRILLIC = "\u052f"


def export(manifest: Manifest) -> Export:
    papers = msgspec.to_builtins(manifest.papers)
    markup: dict[str, str] = {}
    _with_prose(papers, lambda text: markup.setdefault(text, ""))
    markup = dict(zip(markup, _to_typst(markup), strict=True))
    exam = msgspec.structs.asdict(manifest) | {"papers": None, "seed": str(manifest.seed)}
    # The fonts that come with Typst make every machine agree. Other scripts need the system's.
    foreign = max(manifest.title + manifest.instructions) > _LAST_CYRILLIC
    compilers = {
        name: typst.Compiler(TEMPLATES / f"{name}.typ", ignore_system_fonts=not foreign)
        for name in ("paper", "solutions")
    }
    files = {}
    for paper in _with_prose(papers, markup.__getitem__):
        inputs = {"exam": json.dumps(exam), "paper": json.dumps(paper)}
        for name, compiler in compilers.items():
            try:
                pdf = compiler.compile(sys_inputs=inputs, pdf_tags=False)
            except typst.TypstError as error:
                raise _unprintable(error.message) from error
            assert isinstance(pdf, bytes)
            files[f"{name}-{paper['id']}.pdf"] = pdf
    return Export(files)


def _with_prose(value: Any, change: Callable[[str], str], field: str = "") -> Any:
    """A copy of plain data, with each piece of Markdown changed."""
    if isinstance(value, dict):
        return {name: _with_prose(item, change, name) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_prose(item, change, field) for item in value]
    return change(value) if field in PROSE else value


def _to_typst(texts: Collection[str]) -> list[str]:
    """One call converts all. The way through HTML reads Markdown as the other formats do."""
    html = f"<p>{_BREAK}</p>".join(typeset(text, delimited) for text in texts)
    options = ["--from=html+tex_math_single_backslash", "--to=typst-smart", "--wrap=none"]
    done = subprocess.run(
        [_pandoc(), *options, "--sandbox", "--fail-if-warnings"],
        input=html,
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        raise _unprintable(done.stderr)
    return [piece.strip() for piece in done.stdout.split(_BREAK)]


@cache
def _pandoc() -> str:
    """The bundled one, even where the system has another, which might print otherwise."""
    bundled = next(Path(pypandoc.__file__).parent.glob("files/pandoc*"), None)
    return str(bundled or pypandoc.get_pandoc_path())


def _unprintable(reason: str) -> QuestionError:
    reason = " ".join(reason.split())[:300]
    return QuestionError(f"A question cannot be typeset ({reason}). Mend its LaTeX.")
