"""Pick the top-level statements that a function depends on, and leave the demos out.

Running the picked statements in order gives the function that "Restart and Run All" would give.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property

from grader.work.names import Effects, Names
from grader.work.parsing import Broken

_IMMUTABLE = (ast.Constant, ast.UnaryOp, ast.BinOp, ast.operator, ast.unaryop)


class Statement:
    """One top-level statement. A function's body is only looked at if something needs it."""

    def __init__(self, node: ast.stmt | Broken, file: str) -> None:
        self.node, self.file = node, file
        self.is_function = isinstance(node, ast.FunctionDef)
        self.is_import = isinstance(node, ast.Import | ast.ImportFrom)

    @cached_property
    def names(self) -> Names:
        try:
            return Names(None if isinstance(self.node, Broken) else self.node)
        except RecursionError:
            return Names()

    @cached_property
    def now(self) -> Effects:
        match self.node:
            case Broken(names=names):
                return Effects(binds=set(names))
            case ast.FunctionDef(name=name, args=args, decorator_list=decorators):
                effects = Names(*decorators, *args.defaults, *args.kw_defaults).now
                effects.binds.add(name)
                return effects
        return self.names.now

    @cached_property
    def replaces(self) -> set[str]:
        """The names whose earlier values it surely discards."""
        if self.is_function or isinstance(self.node, ast.ClassDef | ast.Assign):
            return self.now.binds
        return set()

    @cached_property
    def binds_data(self) -> bool:
        """Whether what it binds may be changed in place by later statements."""
        if isinstance(self.node, ast.Assign):
            return not all(isinstance(part, _IMMUTABLE) for part in ast.walk(self.node.value))
        return not (self.is_function or self.is_import)


class Program:
    def __init__(self, statements: Sequence[Statement], exercises: Collection[str]) -> None:
        self.statements, self.exercises = statements, set(exercises)
        self._binders: dict[str, list[Statement]] = defaultdict(list)
        for statement in statements:
            for name in statement.now.binds:
                self._binders[name].append(statement)

    def slice(self, name: str) -> list[Statement]:
        """What must run for `name` to work as it does at the end of the program."""
        live = {name} | self._needed_later({name})
        kept = []
        for statement, changes in zip(self.statements[::-1], self._changes[::-1], strict=True):
            if "*" in changes or changes & live:
                kept.append(statement)
                # A demo may reuse an exercise's name for data; the definition is still needed.
                live -= statement.replaces - (set() if statement.is_function else self.exercises)
                reads = statement.now.reads
                if not statement.is_function:
                    reads = reads | statement.names.later.reads
                live |= reads | self._needed_later(reads)
        return kept[::-1]

    def _needed_later(self, names: Iterable[str]) -> set[str]:
        """The globals that are read when any function within these names' values is called."""
        return {
            name
            for statement in self._reached(names, lambda s: s.now.reads | s.names.later.reads)
            for name in statement.names.later.reads
        }

    @cached_property
    def _changes(self) -> list[set[str]]:
        return [self._changed_by(statement) for statement in self.statements]

    def _changed_by(self, statement: Statement) -> set[str]:
        """The names that a statement binds or may change, also through the helpers that it calls.

        Calling a graded function is taken for a demo, not for setting something up.
        """
        helpers = self._reached(
            statement.now.reads - self.exercises,
            lambda s: (s.now.reads | s.names.later.reads) - self.exercises,
        )
        effects = [statement.now, *(helper.names.later for helper in helpers)]
        lent = {name for effect in effects for name in effect.lends}
        changed = {name for name in lent if any(s.binds_data for s in self._binders.get(name, ()))}
        changed.update(*(effect.writes for effect in effects))
        aliases = self._reached(changed, lambda s: s.names.views)
        return changed.union(statement.now.binds, *(alias.names.views for alias in aliases))

    def _reached(
        self, names: Iterable[str], onward: Callable[[Statement], set[str]]
    ) -> set[Statement]:
        """The statements that bind these names, and so on through the names that `onward` gives."""
        seen, found = set(names), set()
        todo = list(seen)
        while todo:
            for statement in self._binders.get(todo.pop(), ()):
                found.add(statement)
                new = onward(statement) - seen
                seen |= new
                todo += new
        return found
