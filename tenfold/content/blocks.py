"""A sheet cut into blocks that can be moved: each is a cell with the text that leads up to it."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Literal

from grader.errors import SchemeError, unknown
from grader.scheme.places import shown
from grader.scheme.standalone import helper_prefix, standalone
from grader.work.cells import Cell
from grader.work.names import Names
from tenfold.content.original import Original

# Text with no cell after it either opens a section, or closes the block before it.
Kind = Literal["exercise", "written", "demo", "helper", "opening", "closing"]


@dataclass(eq=False)
class Block:
    original: Original
    kind: Kind
    headings: tuple[str, ...]  # of its section, and perhaps its subsection
    text: str
    cell: Cell = field(default_factory=lambda: Cell("code", ""))
    earlier: list["Block"] = field(default_factory=list, repr=False)
    needs: list["Block"] = field(default_factory=list, repr=False)  # what it names or calls

    @cached_property
    def name(self) -> str:
        return str(self.cell.metadata.get(self.kind) or next(iter(self.definitions), ""))

    @property
    def declared(self) -> list[str]:
        """The names under `needs` in its cell's first line."""
        return str(self.cell.metadata.get("needs", "")).split()

    @cached_property
    def statements(self) -> list[ast.stmt]:
        return self.original.sheet.code(self.cell).body

    @cached_property
    def definitions(self) -> dict[str, str]:
        """The names that it binds, each with the statement that does so."""
        parts = [part for node in self.statements for part in _one_by_one(node)]
        return {name: ast.unparse(part) for part in parts for name in sorted(Names(part).now.binds)}

    def quotes(self, other: "Block") -> bool:
        """Whether its text has a name that the other defines."""
        return not other.definitions.keys().isdisjoint(re.findall(r"`(\w+)", self.text))

    def is_under(self, other: "Block") -> bool:
        """Whether it lies in the other's section."""
        return self.headings[: len(other.headings)] == other.headings


@cache
def blocks(original: Original) -> tuple[str, list[Block]]:
    """The sheet's introduction without its title, and all that follows."""
    found = list(_cut(original))
    for number, block in enumerate(found):
        block.earlier = found[:number]
        block.needs = _needs(block)
        is_user = any(need.kind in ("exercise", "demo") for need in block.needs)
        if block.kind == "helper" and (is_user or "@demo" in block.cell.source):
            block.kind = "demo"
    return _introduction(original), found


def _introduction(original: Original) -> str:
    first = original.sheet.cells[0]
    is_titled = first.kind == "markdown" and first.source.startswith("# ")
    return _at_headings(first.source)[0].partition("\n")[2].strip() if is_titled else ""


def _cut(original: Original) -> Iterator[Block]:
    headings: tuple[str, ...] = ()
    loose: Kind = "opening"
    text = ""
    for number, cell in enumerate(original.sheet.cells):
        if cell.kind == "code" or "written" in cell.metadata:
            kind: Kind = "helper" if cell.kind == "code" else "written"
            kind = "exercise" if "exercise" in cell.metadata else kind
            yield Block(original, kind, headings, text.strip(), cell)
            text, loose = "", "closing"
            continue
        before, *sections = _at_headings(cell.source)
        if number or not before.startswith("# "):
            text += f"\n\n{before}"
        for section in sections:
            if text.strip():
                yield Block(original, loose, headings, text.strip())
            heading, _, text = section.partition("\n")
            headings = (*headings[:1], heading) if heading.startswith("###") else (heading,)
            loose = "opening"
    if text.strip():
        yield Block(original, "closing", headings, text.strip())


def _at_headings(text: str) -> list[str]:
    """A text up to its first section, and then section by section. Fenced code has no headings."""
    starts = [m.start() for m in re.finditer(r"(?ms)^```.*?^```|^###? ", text) if m[0][0] == "#"]
    return [text[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True)]


def _needs(block: Block) -> list[Block]:
    names = Names(*block.statements)
    mentioned = {*names.now.reads, *names.later.reads, *block.declared}
    known = [other.name for other in block.earlier if other.kind in ("exercise", "demo")]
    for name in (name for name in block.declared if name not in known):
        error = unknown("earlier exercise or demo", name, known)
        raise SchemeError(f"{shown(block.original.path)}, line {block.cell.line}: {error}")
    called: set[str] = set()
    if block.kind == "exercise":
        mentioned |= set(re.findall(r"\w+", block.cell.source))
        solution = block.original.scheme.exercises[block.name].solution
        called = set(re.findall(r"\w+", standalone(solution, block.name)))
    return [
        other
        for other in block.earlier
        if block.quotes(other)
        or any(
            name in mentioned or _is_called(name, other.original, called)
            for name in other.definitions
        )
    ]


def _is_called(name: str, original: Original, words: set[str]) -> bool:
    """Whether the words of a solution, as one file, show that it brought this name along."""
    exercise = original.scheme.exercises.get(name)
    home = exercise.solution.__module__ if exercise else original.sheet_module
    return helper_prefix(home) + name.lstrip("_") in words


def _one_by_one(node: ast.stmt) -> list[ast.stmt]:
    if isinstance(node, ast.ImportFrom):
        return [ast.ImportFrom(node.module, [alias], node.level) for alias in node.names]
    if isinstance(node, ast.Import):  # `import a.b` and `import a.c` bind the same `a`.
        tops = (a if a.asname else ast.alias(a.name.partition(".")[0]) for a in node.names)
        return [ast.Import([alias]) for alias in tops]
    return [node]
