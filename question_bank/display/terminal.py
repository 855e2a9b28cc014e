"""A variant, its marks and its solution, for the terminal."""

import re
from collections.abc import Iterator, Mapping

from rich.console import Group, RenderableType
from rich.markdown import Markdown
from rich.padding import Padding
from rich.rule import Rule
from rich.text import Text

from question_bank.display.spans import SPANS
from question_bank.display.unicode_maths import UnknownLatex, unicode_maths
from question_bank.display.wording import counted
from question_bank.marking.marker import Mark
from question_bank.model.parts import Part
from question_bank.model.question import Variant

_SPANS = re.compile(SPANS.pattern + r"|(?P<stray>\$|\\[a-zA-Z]+|[\x00-\x09\x0b-\x1f])", re.DOTALL)
_STYLES = {"right": "green", "follow_through": "green", "wrong": "red"}


def without_latex(markdown: str) -> str:
    """The same Markdown with its maths in Unicode. Raises `UnknownLatex`."""

    def convert(span: re.Match[str]) -> str:
        if span["stray"]:
            raise UnknownLatex(f"{span['stray']!r} stands outside a well-formed $...$")
        if span["inline"]:
            return _escaped(unicode_maths(span["inline"]))
        if span["display"]:
            lines = unicode_maths(span["display"], display=True).splitlines()
            # Markdown would drop plain spaces at the start of a line.
            shown = ("&#32;" * 4 + _escaped(line).replace("  ", "&#32;&#32;") for line in lines)
            return "\n\n" + "\\\n".join(shown) + "\n\n"
        return span[0]

    return _SPANS.sub(convert, markdown)


def show(
    variant: Variant, answers: Mapping[str, str], marks: Mapping[str, Mark], solution: bool
) -> Group:
    return Group(*_blocks(variant, answers, marks, solution))


def _blocks(
    variant: Variant, answers: Mapping[str, str], marks: Mapping[str, Mark], solution: bool
) -> Iterator[RenderableType]:
    size = f"{counted(variant.points, 'point')}, about {variant.minutes} min"
    yield Rule(Text(f"{variant.name}, seed {variant.seed} ({size})", "bold"), align="left")
    yield rendered(variant.described_text)
    for part in variant.parts:
        yield Text()
        yield Text.assemble((f"({part.id})", "bold"), (f" {counted(part.points, 'point')}", "dim"))
        yield _indented(rendered(part.prompt))
        if part.id in marks:
            yield Text()
            yield _indented(Group(*_verdict(part, answers[part.id], marks[part.id])))
    scores = [mark.score for mark in marks.values() if mark.score is not None]
    if scores:
        marked = sum(
            p.points for p in variant.parts if p.id in marks and marks[p.id].score is not None
        )
        yield Text(f"\nScore: {sum(scores):g} of {counted(marked, 'point')} marked", "bold")
    if solution:
        yield Text()
        yield Rule(Text("Solution", "bold"), align="left")
        yield rendered(variant.solution)
        if keys := [f"({part.id}) {part.key}" for part in variant.parts if part.key]:
            yield Text("\nKeys: " + "   ".join(keys))
    yield Text()


def _verdict(part: Part, typed: str, mark: Mark) -> Iterator[RenderableType]:
    if mark.status == "unreadable":
        yield Text(f"Not read, and no marks lost. {mark.feedback}", "yellow")
        if mark.position is not None:
            start = max(0, mark.position - 30)
            excerpt = Text("".join(c if c.isprintable() else " " for c in typed[start:][:60]))
            yield excerpt
            yield Text(" " * excerpt[: mark.position - start].cell_len + "^", "yellow")
        return
    if mark.score is not None:
        score = f"{mark.score:g} of {counted(part.points, 'point')}"
        yield Text.assemble((score, f"bold {_STYLES[mark.status]}"), f"  Read as {mark.read_as}")
    yield rendered(mark.feedback)
    if mark.status == "wrong" and part.hint:
        yield rendered(f"Hint: {part.hint}")


def rendered(source: str) -> Markdown:
    return Markdown(without_latex(source), code_theme="ansi_dark")


def _indented(block: RenderableType) -> Padding:
    return Padding(block, (0, 0, 0, 4))


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~#]", r"\\\g<0>", text)
