"""Load one exercise's function from a student's cells, in a namespace of its own."""

import __future__

import ast
import builtins
import linecache
import os
import sys
from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import decode_source
from numbers import Number
from pathlib import Path
from types import CodeType, FunctionType, ModuleType, NoneType
from typing import Any

import numpy
from numpy.random import Generator, RandomState

from grader.work.failures import Failure, NotAllowed, describe
from grader.work.parsing import Broken, parse
from grader.work.slicing import Program, Statement
from grader.work.stopwatch import Stopwatch, TooSlow

# A top-level statement that takes longer is a demo which the slice could not rule out.
STATEMENT_SECONDS = 2.0
# After this long, statements that are run only in case they matter are left out.
DEMO_SECONDS = 5.0

_FIXED = (NoneType, str, bytes, ModuleType, Generator, RandomState, Number)


class Loader:
    """Runs the statements that a function needs. One that fails is noted, and the rest go on."""

    def __init__(
        self,
        cells: Sequence[tuple[str, int, str]],
        exercises: Collection[str],
        packages: Collection[str],
        module: str,
    ) -> None:
        """`cells` are (file, lines before the cell, source); `module` becomes `__name__`."""
        self._packages, self._module = packages, module
        self._failed: dict[str, BaseException] = {}
        self._too_slow: set[Statement] = set()
        self._own_files: set[str] = set()
        self._folder = Path.cwd()
        self._builtins = {**vars(builtins), "__import__": self._import}
        self._builtins |= {"get_ipython": _Ignored, "display": print}
        self._builtins["np"] = numpy  # Every sheet imports it, in a cell that may get deleted.
        self._program = Program([s for cell in cells for s in self._statements(*cell)], exercises)
        self._slice = cache(self._program.slice)
        self._stopwatch = Stopwatch()
        sys.path.insert(0, str(self._folder))
        sys.path_hooks.insert(0, self._own_modules)
        sys.path_importer_cache.pop(str(self._folder), None)

    def uses(self, name: str) -> set[str]:
        """The exercises that this one's code relies on."""
        bound = {name for statement in self._slice(name) for name in statement.now.binds}
        return bound & self._program.exercises

    def unread(self, name: str) -> list[int]:
        """The positions of the parameters that the function's body never reads."""
        binders = [statement for statement in self._slice(name) if name in statement.now.binds]
        return binders[-1].names.unread if binders and binders[-1].is_function else []

    def function(self, name: str) -> Callable[..., Any]:
        """The student's function or, if there is none, one that raises the reason."""
        needed = self._slice(name)
        namespace, changeable = self._run(needed, needed)
        if changeable:  # Other statements may have changed these in place, so they have to run too.
            wider = self._program.slice(name, also=self._program.near(changeable))
            if wider != needed:
                namespace, _ = self._run(wider, needed)
        function = namespace.get(name)

        def absent(*args: Any) -> None:
            raise NameError(name=name) if {name, "*"} & self._failed.keys() else NotImplementedError

        return function if callable(function) else absent

    def describe(self, error: BaseException) -> Failure:
        """Where a name is missing because its statement failed, that failure is the cause."""
        for _ in range(len(self._failed)):
            if not isinstance(error, NameError):
                break
            error = self._failed.get(error.name or "") or self._failed.get("*") or error
        return describe(error, self._own_files.__contains__)

    def _run(
        self, statements: Sequence[Statement], needed: Collection[Statement]
    ) -> tuple[dict[str, Any], set[str]]:
        """A new namespace after these statements, and its names that held a changeable object."""
        module = sys.modules[self._module] = ModuleType(self._module)
        namespace, changeable, start = vars(module), set(), self._stopwatch.read()
        self._failed.clear()
        for statement in statements:
            is_demo = statement not in needed
            if is_demo and self._stopwatch.read() - start > DEMO_SECONDS:
                continue
            before = {name: namespace.get(name) for name in statement.now.binds}
            self._execute(statement, namespace, is_demo)
            for name, old in before.items():
                new = namespace.get(name)
                if name in self._program.exercises and callable(old) and not callable(new):
                    new = namespace[name] = old  # as after `posterior = posterior(...)` in a demo
                if not (statement.is_import or _is_fixed(new)):
                    changeable.add(name)
        return namespace, changeable

    def _statements(self, file: str, offset: int, source: str) -> list[Statement]:
        self._own_files.add(file)
        lines = linecache.cache.get(file, (0, None, [], file))[2]  # type: ignore[misc]
        lines += [""] * (offset - len(lines)) + source.split("\n")
        linecache.cache[file] = (0, None, lines, file)
        return [Statement(node, file) for node in parse(source, file, offset)]

    def _execute(
        self, statement: Statement, namespace: dict[str, Any], is_demo: bool = False
    ) -> None:
        namespace["__builtins__"] = self._builtins
        try:
            if statement in self._too_slow:
                raise TooSlow
            step = partial(exec, _compiled(statement), namespace)
            if statement.is_import or (statement.is_function and not statement.now.reads):
                step()
            else:
                self._stopwatch.run(step, STATEMENT_SECONDS, asleep_too=is_demo)
        except TooSlow:
            self._too_slow.add(statement)
            slow = TimeoutError(f"a statement that it needs took over {STATEMENT_SECONDS:g} s")
            self._failed |= dict.fromkeys(statement.now.binds, slow)
        except (Exception, SystemExit) as error:
            self._failed |= dict.fromkeys(statement.now.binds, error)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        package = name.partition(".")[0]
        if not (level or package in sys.stdlib_module_names or package in self._packages):
            folders = [Path(entry) for entry in sys.path if self._is_own(entry)]
            if not any((f / own).exists() for f in folders for own in (package, f"{package}.py")):
                raise NotAllowed(package, self._packages)
        return __import__(name, globals, locals, fromlist, level)

    def _is_own(self, path: str) -> bool:
        return Path(os.path.normpath(self._folder / path)).is_relative_to(self._folder)

    def _own_modules(self, path: str) -> FileFinder:
        """A path hook: the student's own modules load as leniently as their cells."""
        if not self._is_own(path):
            raise ImportError
        loader = self

        class Lenient(SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                source = decode_source(self.get_data(self.path))
                for statement in loader._statements(f"[{Path(self.path).name}]", 0, source):
                    loader._execute(statement, vars(module))

        return FileFinder(path, (Lenient, [".py"]))


class _Ignored:
    """Stands in for IPython's shell: magics and shell lines do nothing."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *args, **kwargs: None


def _is_fixed(value: object) -> bool:
    """Whether no demo can change it in a way that matters, as a generator's state does not."""
    if isinstance(value, tuple):
        return all(map(_is_fixed, value))
    if isinstance(value, FunctionType):
        return not value.__closure__ and _is_fixed(value.__defaults__)
    return isinstance(value, _FIXED)


@cache
def _compiled(statement: Statement) -> CodeType:
    if isinstance(statement.node, Broken):
        raise statement.node.error
    # Annotations are never evaluated, so they may name packages that are absent.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(ast.Module([statement.node], []), statement.file, "exec", flags, True)
    return code
