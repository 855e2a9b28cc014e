"""One sheet from a choice of exercises, with the text, helpers and demos that go with them."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from grader.errors import InputError
from grader.work.cells import Cell
from tenfold.content.blocks import Block, blocks
from tenfold.content.original import Original

# What the built-in sheets say of themselves as a whole, which need not hold for a part.
_PROMISE = re.compile(r"\s(?:This\s+sheet|On\s+this\s+sheet|You\s+will)\s.*?(?=\n\n)", re.DOTALL)
_OPTIONAL = re.compile(
    r"(?:These exercises are|The rest of the sheet is) (?:optional|extensions).*|"
    r"(?<=\. )Optional(?: extension)?: |(?<=\. )Optional (?=extensions)"
)
_CONTINUED = " (continued)"
_HOW_TO = (
    "Replace each `raise NotImplementedError` with your code. The docstrings are the specification."
)


class Composition:
    """`cells` is the new sheet. `notes` tell the instructor what students will be missing."""

    def __init__(
        self, title: str, chosen: Mapping[str, Original], optional: Collection[str]
    ) -> None:
        self.cells = [Cell("markdown", f"# {title}")]
        self.notes: list[str] = []
        self._optional = optional
        self._sheets = {original: blocks(original) for original in chosen.values()}
        by_name = {
            (block.original, block.name): block
            for _, found in self._sheets.values()
            for block in found
            if block.kind in ("exercise", "written")
        }
        self._chosen = [by_name[original, name] for name, original in chosen.items()]
        self._placed: list[Block] = []
        self._explained: list[Block] = []
        self._defined: dict[str, tuple[str, Original]] = {}
        self._original: Original | None = None
        self._headings: tuple[str, ...] = ()
        self._sections = 0
        self._written: dict[tuple[Original, tuple[str, ...], bool], str] = {}  # headings so far
        for block in self._chosen:
            self._add(block)

    def _add(self, block: Block) -> None:
        for demo in (need for need in block.needs if need.kind == "demo"):
            if missing := [b.name for b in _exercises_of(demo) if b not in self._placed]:
                raise InputError(
                    f"{block.name} is about the demo `{demo.name}`, which needs "
                    f"{', '.join(missing)}. Choose that before it, or leave it out."
                )
            self._place(demo)
        self._place(block)
        for demo in self._sheets[block.original][1]:
            waiting = (b for b in demo.earlier if b in self._chosen and b not in self._placed)
            if demo.kind == "demo" and self._can_run(demo) and not any(waiting):
                self._place(demo)

    def _can_run(self, demo: Block) -> bool:
        return all(exercise in self._chosen for exercise in _exercises_of(demo))

    def _place(self, block: Block, goal: Block | None = None) -> None:
        """Set a block, after all that it assumes. A helper is set on the way to a `goal`."""
        if block in self._placed:
            return
        goal = goal or block
        background = _background(block)
        for other in block.earlier:
            if other.kind == "helper" and self._is_useful(other):
                self._place(other, goal)
            elif other in background and other not in self._explained:
                self._explain(other, goal, is_needed=background[other])
        for need in block.needs if block.kind == "exercise" else ():
            if need.kind == "exercise" and need not in self._chosen:
                self.notes.append(
                    f"{block.name} builds on {need.name}, which is left out. The sheet explains "
                    "it, and students may have to write it as well."
                )
        self._placed.append(block)
        self._enter(block, goal)
        if block in self._explained:
            self._say(f"`{block.name}` was explained above.")
        else:
            self._explained.append(block)
            self._say(_own_words(block))
        if block.name in self._optional and block.kind == "exercise":
            self._say("*This exercise is optional, and carries no points.*")
        self._write_cell(block)
        for other in self._sheets[block.original][1]:
            if other.kind == "closing" and other.earlier[-1:] == [block]:
                self._place(other, goal)

    def _is_useful(self, helper: Block) -> bool:
        """Students may call any helper, so only one that serves demos alone can go with them."""
        users = [block for block in self._sheets[helper.original][1] if helper in block.needs]
        if not users or re.search(r"(?m)^(?:import|from) ", helper.cell.source):
            return True
        return any(self._can_run(user) if user.kind == "demo" else True for user in users)

    def _explain(self, block: Block, goal: Block, is_needed: bool) -> None:
        """Give the text of an exercise that is not set here, since what follows relies on it."""
        text = _own_words(block)
        if not (text or is_needed):
            return
        self._explained.append(block)
        self._enter(block, goal)
        self._say(text)
        if block in self._chosen:
            self._say(f"*You will write `{block.name}` further down.*")
        elif block.kind == "exercise":
            offer = " If you need it, write it as a helper:" * is_needed
            self._say(f"*`{block.name}` is not part of this assignment.{offer}*")
            if is_needed:
                self._say(f"```python\n{_specification(block)}\n```")

    def _enter(self, block: Block, goal: Block) -> None:
        """Write the headings that lead to a block, and introduce its sheet if that is new."""
        is_mixed = len(self._sheets) > 1
        if block.original != self._original:
            self._original, self._headings = block.original, ()
            title = f"## {block.original.sheet.title}"
            if any(b.original == block.original for b in self._explained if b is not block):
                self._say(title + _CONTINUED)
            else:
                self._say(title * is_mixed)
                self._say(self._introduction(block.original))
        seen = [b.headings for b in self._placed if b.original == block.original and b is not block]
        if block.kind in ("demo", "closing") and block.headings in seen:
            return
        exercises = [b for b in self._sheets[block.original][1] if b.kind == "exercise"]
        for depth in range(1, len(block.headings) + 1):
            if (path := block.headings[:depth]) != self._headings[:depth]:
                has_exercises = any(b.headings[:depth] == path for b in exercises)
                is_background = has_exercises and path != goal.headings[:depth]
                self._say("#" * is_mixed + self._heading(block.original, path, is_background))
        self._headings = block.headings

    def _heading(self, original: Original, path: tuple[str, ...], is_background: bool) -> str:
        """A section gets its number when it first sets a task, and keeps it."""
        if earlier := self._written.get((original, path, is_background)):
            return earlier + _CONTINUED
        heading = path[-1] if original.root else _OPTIONAL.sub("", path[-1])
        marks, number, words = re.split(r" (\d+\. )?", heading, maxsplit=1)
        words = words if heading == path[-1] else words[:1].upper() + words[1:]
        if is_background:
            heading = f"{marks} Background: {words}"
        elif marks == "##" and number:
            self._sections += 1
            heading = f"## {self._sections}. {words}"
        self._written[original, path, is_background] = heading
        return heading

    def _introduction(self, original: Original) -> str:
        text, found = self._sheets[original]
        is_whole = all(block in self._chosen for block in found if block.kind == "exercise")
        if not (original.root or is_whole):
            text = _PROMISE.sub("", text)
        is_known = any(_HOW_TO in cell.source for cell in self.cells)
        return re.sub(rf"{re.escape(_HOW_TO)}\s*", "", text).strip() if is_known else text

    def _write_cell(self, block: Block) -> None:
        known = {statement for statement, _ in self._defined.values()}
        for name, statement in block.definitions.items():
            before, home = self._defined.setdefault(name, (statement, block.original))
            if before != statement and home != block.original:
                raise InputError(
                    f"The sheets {home.name} and {block.original.name} both define `{name}`, and "
                    "one notebook can hold only one. Rename yours, or set them apart."
                )
        repeated = {line for line in known if line.startswith(("import ", "from "))}
        lines = [line for line in block.cell.source.split("\n") if line not in repeated]
        source = block.cell.source
        if block.kind == "helper" and len(lines) <= source.count("\n"):
            source = re.sub(r"\n{4,}", "\n\n", "\n".join(lines))
        if source.strip():
            self.cells.append(replace(block.cell, source=source.strip("\n"), line=0))

    def _say(self, text: str) -> None:
        last = self.cells[-1]
        if text and last.kind == "markdown" and not last.metadata:
            self.cells[-1] = replace(last, source=f"{last.source}\n\n{text}")
        elif text:
            self.cells.append(Cell("markdown", text))


def _background(block: Block) -> dict[Block, bool]:
    """The blocks whose text this one assumes, each with whether its specification is needed too.

    They are its section so far, what it needs, and so on. Where only a block's text is given, it
    does not matter what its stub names or its solution calls.
    """
    if block.kind not in ("exercise", "written"):
        return {}
    found = {block: True}
    for other in (b for b in reversed(block.earlier) if b.kind in ("exercise", "opening")):
        users = [later for later in found if other in later.needs]
        if other in block.needs or any(
            later.quotes(other) or (found[later] and other.name not in later.declared)
            for later in users
        ):
            found[other] = True
        elif any(other.name in later.declared for later in users) or any(
            later.is_under(other) for later in found if later.kind == "exercise"
        ):
            found[other] = False
    openings = (b for b in block.earlier if b.kind == "opening" and block.is_under(b))
    return dict.fromkeys(openings, False) | found


def _exercises_of(demo: Block) -> list[Block]:
    """Those that a demo runs. One that runs none goes with the exercise before it."""
    found = list(dict.fromkeys(_run_by(demo)))
    return found or [block for block in demo.earlier if block.kind == "exercise"][-1:]


def _run_by(demo: Block) -> Iterator[Block]:
    for need in demo.needs:
        if need.kind == "exercise":
            yield need
        elif need.kind == "demo":
            yield from _run_by(need)


def _own_words(block: Block) -> str:
    return block.text if block.original.root else _OPTIONAL.sub("", block.text).strip()


def _specification(block: Block) -> str:
    """A stub down to the end of its docstring, and none of what may follow."""
    stub, cell = block.original.sheet.stub(block.name), block.cell
    if stub is None:
        return block.name
    lines = cell.source.split("\n")
    end = stub.body[0].end_lineno if ast.get_docstring(stub) else stub.body[0].lineno - 1
    return "\n".join(lines[stub.lineno - 1 - cell.line : (end or 0) - cell.line])
