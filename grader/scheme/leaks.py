"""What must not be in the files that ship to students."""

import ast
import inspect
import re
import sys
from collections.abc import Collection, Iterator
from textwrap import dedent

from grader.scheme.exercise import Function, Scheme

MIN_FORMULA = 20  # characters. A shorter one, such as `X @ w`, turns up by chance.


def foreign_imports(tree: ast.AST, packages: Collection[str]) -> Iterator[tuple[int, str]]:
    """The line and the package of each import from beyond these packages."""
    allowed = {*sys.stdlib_module_names, "grader", "numpy", *packages}
    for line, module in imports(tree):
        if module.partition(".")[0] not in allowed:
            yield line, module


def imports(tree: ast.AST) -> Iterator[tuple[int, str]]:
    """The line and the full dotted name of all that is imported."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = "." * node.level + (f"{node.module}." if node.module else "")
            yield from ((node.lineno, start + alias.name) for alias in node.names)


def quoted_answers(scheme: Scheme, text: str) -> Iterator[str]:
    """The questions whose answer stands in a text: as code, commented out, or in prose."""
    lines, words = _lines(text), _words(text)
    for name, exercise in scheme.exercises.items():
        bodies = map(_body, (exercise.solution, *exercise.alternatives))
        if any(body and (_lines(body) in lines or _has_formula(lines, body)) for body in bodies):
            yield name
    for name, question in scheme.written.items():
        if len(question.model_answer.split()) > 5 and _words(question.model_answer) in words:
            yield name


def _has_formula(lines: str, body: str) -> bool:
    """Whether a one-line answer stands somewhere as a whole expression, with any variables."""
    formula = re.fullmatch(r"\s*return (.+)", body)
    if not formula or len(formula[1]) < MIN_FORMULA:
        return False
    variables: list[str] = []

    def pattern(token: str) -> str:
        if token in variables:
            return f"(?P=v{variables.index(token)})"
        variables.append(token)
        return rf"(?P<v{len(variables) - 1}>\w+)"

    parts = re.split(r"(?<![\w.])([A-Za-z_]\w*+)(?![(=]|\.\w+[(.])", formula[1].replace(" ", ""))
    whole = "".join(pattern(part) if n % 2 else re.escape(part) for n, part in enumerate(parts))
    return bool(re.search(rf"(?:[\n(\[,=:]|return){whole}[\n),\]]", lines))


def _body(function: Function) -> str:
    source = dedent(inspect.getsource(function))
    (node,) = ast.parse(source).body
    if not isinstance(node, ast.FunctionDef):
        return ""
    statements = node.body[bool(ast.get_docstring(node)) :]
    return "\n".join(source.splitlines()[statements[0].lineno - 1 :]) if statements else ""


def _lines(text: str) -> str:
    """Without blanks, and with a line's end wherever a comment or quoted code starts or ends."""
    return re.sub(r"[\n#`]+", "\n", re.sub(r"[ \t]", "", f"\n{text}\n"))


def _words(text: str) -> str:
    return " ".join(text.split())
