"""Load one exercise's function from a student's cells, in a namespace of its own."""

import __future__

import ast
import builtins
import linecache
import signal
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from grader.work.failures import Failure, NotAllowed, describe
from grader.work.parsing import Broken, parse
from grader.work.slicing import Program, Statement

# A top-level statement that takes longer is a demo which the slice could not rule out.
STATEMENT_SECONDS = 2.0


class TooSlow(BaseException):
    """Ends a top-level statement. It is no `Exception`, so that `except Exception` lets it by."""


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
        program = Program([s for cell in cells for s in self._statements(*cell)], exercises)
        self._slices = {name: program.slice(name) for name in exercises}
        sys.path.insert(0, str(self._folder))
        sys.path_hooks.insert(0, self._own_modules)
        sys.path_importer_cache.pop(str(self._folder), None)

    def uses(self, name: str) -> set[str]:
        """The exercises that this one's code relies on."""
        bound = {name for statement in self._slices[name] for name in statement.now.binds}
        return bound & self._slices.keys()

    def function(self, name: str) -> Callable[..., Any]:
        """The student's function or, if there is none, one that raises the reason."""
        module = sys.modules[self._module] = ModuleType(self._module)
        self._failed.clear()
        for statement in self._slices[name]:
            before = {
                key: vars(module).get(key) for key in statement.now.binds & self._slices.keys()
            }
            self._execute(statement, vars(module))
            for key, value in before.items():  # as after `posterior = posterior(...)` in a demo
                if callable(value) and not callable(vars(module).get(key)):
                    vars(module)[key] = value
        function = vars(module).get(name)

        def absent(*args: Any) -> None:
            raise NameError(name=name) if {name, "*"} & self._failed.keys() else NotImplementedError

        return function if callable(function) else absent

    def describe(self, error: BaseException) -> Failure:
        """Where a name is missing because its statement failed, that failure is the cause."""
        for _ in range(len(self._failed)):
            if not isinstance(error, NameError):
                break
            error = self._failed.get(error.name or "") or self._failed.get("*") or error
        failure = describe(error, self._own_files.__contains__)
        if isinstance(error, NotImplementedError) and failure.function in self._failed:
            cause = describe(self._failed[failure.function], self._own_files.__contains__)
            return replace(cause, function="<module>")
        return failure

    def _statements(self, file: str, offset: int, source: str) -> list[Statement]:
        self._own_files.add(file)
        lines = linecache.cache.get(file, (0, None, [], file))[2]  # type: ignore[misc]
        lines += [""] * (offset - len(lines)) + source.split("\n")
        linecache.cache[file] = (0, None, lines, file)
        return [Statement(node, file) for node in parse(source, file, offset)]

    def _execute(self, statement: Statement, namespace: dict[str, Any]) -> None:
        namespace["__builtins__"] = self._builtins
        try:
            if statement in self._too_slow:
                raise TooSlow
            code = _compiled(statement)
            with _within(0 if statement.is_import else STATEMENT_SECONDS):
                exec(code, namespace)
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
        is_known = level or package in sys.stdlib_module_names or package in self._packages
        if not (
            is_known or any((self._folder / own).exists() for own in (package, f"{package}.py"))
        ):
            raise NotAllowed(package, self._packages)
        return __import__(name, globals, locals, fromlist, level)

    def _own_modules(self, path: str) -> FileFinder:
        """A path hook: the student's own modules load as leniently as their cells."""
        if not Path(path).is_relative_to(self._folder):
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


@cache
def _compiled(statement: Statement) -> CodeType:
    if isinstance(statement.node, Broken):
        raise statement.node.error
    # Annotations are never evaluated, so they may name packages that are absent.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(ast.Module([statement.node], []), statement.file, "exec", flags, True)
    return code


@contextmanager
def _within(seconds: float) -> Iterator[None]:
    """Raise `TooSlow` after this much CPU time, where the system can count it."""
    if not seconds or sys.platform == "win32":
        yield
        return

    def interrupt(*args: object) -> None:
        raise TooSlow

    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
