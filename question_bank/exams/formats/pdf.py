"""Papers and solutions as PDF: pandoc turns prose into Typst, and a Typst template sets it."""

import json
import re
import subprocess
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import chain, starmap
from pathlib import Path
from threading import get_ident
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

SHARE = 1000  # of the pieces, for one call of pandoc

_BREAK, _SLOT = "TENFOLDBREAK", "TENFOLD{}SLOT"


def export(manifest: Manifest) -> Export:
    """pandoc and Typst work outside Python's lock, so threads keep the cores busy."""
    papers = msgspec.to_builtins(manifest.papers)
    exam = msgspec.structs.asdict(manifest) | {"papers": None, "seed": str(manifest.seed)}
    markup: dict[str, str] = {}
    _with_prose(papers, lambda text: markup.setdefault(text, ""))
    markup = dict(zip(markup, _to_typst(markup), strict=True))
    papers = _with_prose(papers, markup.__getitem__)
    jobs = {
        f"{name}-{paper['id']}.pdf": (name, json.dumps(exam), json.dumps(paper))
        for name in ("paper", "solutions")  # in this order, Typst reuses more of its work
        for paper in papers
    }
    with ThreadPoolExecutor() as pool:
        files = pool.map(lambda job: _compiled(*job), jobs.values())
        return Export(dict(zip(jobs, files, strict=True)))


def _compiled(template: str, exam: str, paper: str) -> bytes:
    """Typst's own fonts make all machines agree. The system's are for scripts that those lack.

    PDF/A turns a missing glyph into an error.
    """
    inputs = {"exam": exam, "paper": paper}
    for system_fonts in (False, True):
        try:
            pdf = _compiler(template, system_fonts, get_ident()).compile(
                sys_inputs=inputs, pdf_standards="a-2b", pdf_tags=False, timestamp=0
            )
        except typst.TypstError as error:
            reason = error.message
        else:
            assert isinstance(pdf, bytes)
            return pdf
    raise _unprintable(reason)


@cache
def _compiler(template: str, system_fonts: bool, thread: int) -> typst.Compiler:
    """A compiler serves one thread, and remembers what earlier variants had in common."""
    return typst.Compiler(TEMPLATES / f"{template}.typ", ignore_system_fonts=not system_fonts)


def _with_prose(value: Any, change: Callable[[str], str], field: str = "") -> Any:
    """A copy of plain data, with each piece of Markdown changed."""
    if isinstance(value, dict):
        return {name: _with_prose(item, change, name) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_prose(item, change, field) for item in value]
    return change(value) if field in PROSE else value


def _to_typst(texts: Iterable[str]) -> list[str]:
    """Variants differ mostly in their formulas, so these and their frames are converted apart."""
    framed = [_framed(text) for text in texts]
    pieces = list(dict.fromkeys(p for frame, formulas in framed for p in (frame, *formulas)))
    shares = [pieces[start : start + SHARE] for start in range(0, len(pieces), SHARE)]
    with ThreadPoolExecutor() as pool:
        markup = dict(zip(pieces, chain(*pool.map(_converted, shares)), strict=True))

    def filled(frame: str, formulas: list[str]) -> str:
        return re.sub(
            _SLOT.format("([0-9]+)"), lambda n: markup[formulas[int(n[1])]], markup[frame]
        )

    return list(starmap(filled, framed))


def _framed(markdown: str) -> tuple[str, list[str]]:
    """HTML with numbered slots, and their formulas. So Markdown reads as in the other formats."""
    formulas: list[str] = []

    def set_aside(latex: str, displayed: bool) -> str:
        formulas.append(f"<p>{_maths(latex, displayed)}</p>")
        return _SLOT.format(len(formulas) - 1)

    return typeset(markdown, set_aside), formulas


def _converted(pieces: Iterable[str]) -> list[str]:
    """From HTML to Typst, in one call of pandoc."""
    options = ["--from=html+tex_math_single_backslash", "--to=typst", "--wrap=none"]
    done = subprocess.run(
        [_pandoc(), *options, "--sandbox", "--fail-if-warnings"],
        input=f"<p>{_BREAK}</p>".join(pieces),
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        raise _unprintable(done.stderr)
    markup = re.sub(r" ?\\\| ?", r"\\|", done.stdout)  # Typst would keep the spaces around a bar
    markup = re.sub(r"\b(dot|times)\.circle\b", r"\1.o", markup)  # and has renamed these signs
    return [piece.strip() for piece in markup.split(_BREAK)]


def _maths(latex: str, displayed: bool) -> str:
    r"""Steers round three faults of pandoc.

    It takes `\|` for "is parallel to", and sets what follows `\big` as prose. It writes a simple
    fraction as `1 / 2`, which changes its value within another fraction or under a power; an
    empty group makes it write `frac(1, 2)`.
    """
    latex = re.sub(r"(?<!\\)\\\|", r"\\Vert ", latex)
    latex = re.sub(r"\\[bB]ig[lr]?(?![a-zA-Z])", " ", latex)
    return delimited(re.sub(r"\\[dt]?frac\s*\{", r"\g<0>{}", latex), displayed)


@cache
def _pandoc() -> str:
    """The bundled one, even where the system has another, which might print otherwise."""
    bundled = next(Path(pypandoc.__file__).parent.glob("files/pandoc*"), None)
    return str(bundled or pypandoc.get_pandoc_path())


def _unprintable(reason: str) -> QuestionError:
    reason = " ".join(reason.split())[:300]
    return QuestionError(f"Cannot typeset the exam: {reason}. Change that text, or use html.")
