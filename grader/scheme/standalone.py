"""A function of a mark scheme as the source that a student might hand in.

Generated classes, benchmarks and tests use it to put solutions and mistakes through the grader.
"""

import ast
import inspect
import sys
from copy import deepcopy
from functools import cache
from importlib.util import resolve_name
from types import ModuleType

from grader.scheme.exercise import Function
from grader.work.names import Names


def standalone(function: Function, name: str) -> str:
    """Define `function` as `name`, after the imports and the project's own helpers that it needs.

    Decorators are dropped. Helpers get their module's name in front, so that none clashes with an
    exercise, or with the helpers of another function in the same file.
    """
    imports: dict[str, None] = {}
    definitions: dict[str, str] = {}

    def include(module: str, original: str, renamed: str = "") -> str:
        """Bring in a module's global, and say what it is now called."""
        node = _top_level(sys.modules[module]).get(original)
        if node is None:
            return original
        if isinstance(node, ast.ImportFrom) and _is_own(node.module or "", function):
            return include(node.module or "", node.names[0].name)
        if isinstance(node, ast.Import | ast.ImportFrom):
            imports[ast.unparse(node)] = None
            return original
        renamed = renamed or helper_prefix(module) + original.lstrip("_")
        if renamed not in definitions:
            definitions[renamed] = ""
            node = _bare(node, renamed)
            names = Names(node)
            needed = sorted(names.now.reads | names.later.reads)
            called = {name: include(module, name) for name in needed}
            for part in ast.walk(node):
                if isinstance(part, ast.Name):
                    part.id = called.get(part.id, part.id)
            del definitions[renamed]  # so that it comes after what it needs
            definitions[renamed] = ast.unparse(node)
        return renamed

    include(function.__module__, function.__name__, name)
    return "\n\n\n".join(filter(None, ["\n".join(sorted(imports)), *definitions.values()]))


def helper_prefix(module: str) -> str:
    return "_" + "_".join(module.split(".")[1:] or [module]) + "_"


def _is_own(module: str, function: Function) -> bool:
    ours = (function.__module__.partition(".")[0], "assignments", "reference")
    return module.partition(".")[0] in ours


@cache
def _top_level(module: ModuleType) -> dict[str, ast.stmt]:
    """The statement behind each global of a module, with one import to a statement."""
    statements: list[ast.stmt] = []
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.ImportFrom):
            home = resolve_name("." * node.level + (node.module or ""), module.__package__)
            statements += [ast.ImportFrom(home, [alias], 0) for alias in node.names]
        else:
            statements.append(node)
    return {name: node for node in statements for name in Names(node).now.binds}


def _bare(node: ast.stmt, name: str) -> ast.stmt:
    """A renamed copy, without annotations or a function's decorators."""
    node = deepcopy(node)
    for part in ast.walk(node):
        if isinstance(part, ast.arg):
            part.annotation = None
        elif isinstance(part, ast.FunctionDef):
            part.returns = None
        elif isinstance(part, ast.AnnAssign):
            part.annotation = ast.Name("object", ast.Load())
    match node:
        case ast.FunctionDef():
            node.name, node.decorator_list = name, []
        case ast.ClassDef():
            node.name = name
        case (
            ast.Assign(targets=[ast.Name() as target]) | ast.AnnAssign(target=ast.Name() as target)
        ):
            target.id = name
    return node
