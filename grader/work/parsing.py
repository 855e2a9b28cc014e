"""Parse a cell as a kernel would, and save what can be saved from one with a syntax error."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

# Magics that run their argument as ordinary code.
_RUNNING_MAGIC = re.compile(r"\A\s*%%(?:time|capture|prun)\b.*|^([ \t]*)%time[ \t]+", re.MULTILINE)
_DEFINITION = re.compile(r"(?:def|class)\s+(\w+)")
_CONTINUES = re.compile(r"[\s#)\]}]|$|(?:else|elif|except|finally)\b")
_MAX_JOINED = 40
_IMPORTS = (ast.Import, ast.ImportFrom)


@dataclass(frozen=True)
class Broken:
    """Code that does not parse, and the names that it meant to define."""

    names: frozenset[str]
    error: SyntaxError


def parse(source: str, file: str, offset: int) -> Iterator[ast.stmt | Broken]:
    """The top-level statements of a cell that starts after `offset` lines of `file`."""
    parsed = _attempt(source, file, offset)
    if isinstance(parsed, SyntaxError):
        parsed = _attempt(_without_magics(source), file, offset)
    for node in _salvage(source, file, offset) if isinstance(parsed, SyntaxError) else parsed:
        yield from _one_import_each(node)


def _one_import_each(node: ast.stmt | Broken) -> Iterator[ast.stmt | Broken]:
    """In `import torch, numpy` the first may be absent, and should not take the second with it."""
    parts: list[ast.stmt]
    match node:
        case ast.Import(names):
            parts = [ast.Import([name]) for name in names]
        case ast.ImportFrom(module, names, level):
            parts = [ast.ImportFrom(module, [name], level) for name in names]
        case ast.Try(body, handlers, [], []) if all(isinstance(s, _IMPORTS) for s in body):
            singles = [
                each for s in body for each in _one_import_each(s) if isinstance(each, _IMPORTS)
            ]
            parts = [ast.Try([single], handlers, [], []) for single in singles]
        case _:
            yield node
            return
    yield from (ast.copy_location(part, node) for part in parts)


def _attempt(source: str, file: str, offset: int) -> list[ast.stmt] | SyntaxError:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse("\n" * offset + source, file).body
    except SyntaxError as error:
        return error
    except (MemoryError, RecursionError, ValueError) as error:
        return SyntaxError(f"Python cannot parse this ({error})", (file, offset + 1, 1, ""))


def _without_magics(source: str) -> str:
    source = _RUNNING_MAGIC.sub(lambda match: match[1] or "", source)
    source = re.sub(r"(?m)^%run +(?:-i +)?(?:\./)?(\w+)(?:\.py)? *$", r"from \1 import *", source)
    source = re.sub(r"(?m)^%pylab\b.*", "from numpy import *", source)
    try:
        from IPython.core.inputtransformer2 import TransformerManager

        blank = source[: len(source) - len(source.lstrip())].count("\n")  # IPython drops these.
        return "\n" * blank + str(TransformerManager().transform_cell(source))
    except Exception:  # IPython is absent, or its tokeniser gave up.
        return source


def _salvage(source: str, file: str, offset: int) -> Iterator[ast.stmt | Broken]:
    """Parse block by block, so that an error costs only the definition that it is in."""
    lines = source.split("\n")
    starts = [0, *(n for n, line in enumerate(lines) if n and not _CONTINUES.match(line))]
    blocks = ["\n".join(lines[a:b]) for a, b in zip(starts, [*starts[1:], None], strict=True)]
    index = 0
    while index < len(blocks):
        start = offset + starts[index]
        # A decorator, a string or a bracket may reach into the following blocks.
        for end in range(index + 1, min(index + _MAX_JOINED, len(blocks)) + 1):
            parsed = _attempt("\n".join(blocks[index:end]), file, start)
            if not isinstance(parsed, SyntaxError):
                yield from parsed
                index = end
                break
        else:
            parsed = _attempt(_without_magics(blocks[index]), file, start)
            if isinstance(parsed, IndentationError):  # perhaps of a demo, below a whole function
                above = blocks[index].split("\n")[: (parsed.lineno or 0) - start - 1]
                match _attempt("\n".join(above), file, start):
                    case [ast.FunctionDef(body=[*_, ast.Return()])] as function:
                        parsed = function
            if isinstance(parsed, SyntaxError):
                yield Broken(frozenset(_DEFINITION.findall(blocks[index])[:1]), parsed)
            else:
                yield from parsed
            index += 1
