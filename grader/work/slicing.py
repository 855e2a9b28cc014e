"""Pick the top-level statements that a function depends on, and leave the demos out.

Running the picked statements in order gives the function that "Restart and Run All" would give.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property

from grader.work.names import Effects, Names
from grader.work.parsing import Broken


class Statement:
    """One top-level statement. A function's body is only looked at if something needs it."""

    def __init__(self, node: ast.stmt | Broken, file: str) -> None:
        self.node, self.file = node, file
        self.is_function = isinstance(node, ast.FunctionDef)
        self.is_import = isinstance(node, ast.Import | ast.ImportFrom)

    @cached_property
    def is_stub(self) -> bool:
        match self.node:
            case ast.FunctionDef(body=[ast.Expr(ast.Constant()), ast.Raise(e)] | [ast.Raise(e)]):
                return "NotImplementedError" in Names(e).now.reads
        return False

    @cached_property
    def names(self) -> Names:
        try:
            return Names(None if isinstance(self.node, Broken) else self.node)
        except RecursionError:
            return Names()

    @cached_property
    def now(self) -> Effects:
        match self.node:
            case ast.Expr(ast.Call(ast.Attribute(ast.Attribute(ast.Name("sys"), "path")))):
                return Effects(self.names.now.reads, writes={"*"})  # Any import may depend on it.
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
    def reads(self) -> set[str]:
        """The globals that it reads, at once or when a function that it defines is called."""
        return self.now.reads | self.names.later.reads


class Program:
    def __init__(self, statements: Sequence[Statement], exercises: Collection[str]) -> None:
        # A copy of a stub, left further down, does not undo an answer.
        definitions = [s for s in statements if s.is_function or isinstance(s.node, Broken)]
        answered = {name for s in definitions if not s.is_stub for name in s.now.binds}
        statements = [s for s in statements if not (s.is_stub and s.now.binds <= answered)]
        self.statements, self.exercises = statements, set(exercises)
        self._binders: dict[str, list[Statement]] = defaultdict(list)
        for statement in statements:
            for name in statement.now.binds:
                self._binders[name].append(statement)

    def slice(self, name: str, also: Collection[Statement] = ()) -> list[Statement]:
        """What gives `name`, and all that it reads, the values that they have at the end.

        Changes in place, as by `table.append(1)`, are not seen here: pass them as `also`.
        """
        live = {name} | self._needed_later({name})
        kept = []
        for statement, changes in zip(self.statements[::-1], self._changes[::-1], strict=True):
            if "*" in changes or not changes.isdisjoint(live) or statement in also:
                kept.append(statement)
                # A demo may reuse an exercise's name for data; the definition is still needed.
                live -= statement.replaces - (set() if statement.is_function else self.exercises)
                if reads := statement.now.reads if statement.is_function else statement.reads:
                    live |= reads | self._needed_later(reads)
        return kept[::-1]

    def near(self, names: Collection[str]) -> set[Statement]:
        """The statements that could reach these names' objects, under whichever other name.

        Imports and graded functions pass nothing on, or every demo would be near everything.
        """
        inert = {name for s in self.statements if s.is_import for name in s.now.binds}
        mentions: dict[str, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            if not (statement.is_function and statement.now.binds <= self.exercises):
                for name in (statement.now.binds | statement.reads) - inert - self.exercises:
                    if name in self._binders:
                        mentions[name].append(statement)
        return _reached(mentions, names, lambda statement: statement.now.binds | statement.reads)

    def _needed_later(self, names: Iterable[str]) -> set[str]:
        """The globals that are read when any function within these names' values is called."""
        found = _reached(self._binders, names, lambda statement: statement.reads)
        return {name for statement in found for name in statement.names.later.reads}

    @cached_property
    def _changes(self) -> list[set[str]]:
        return [self._changed_by(statement) for statement in self.statements]

    def _changed_by(self, statement: Statement) -> set[str]:
        """The names that a statement binds or writes into, also through the helpers that it calls.

        Calling a graded function is taken for a demo, not for setting something up.
        """
        if not (called := statement.now.reads - self.exercises):
            return statement.now.binds | statement.now.writes
        helpers = _reached(self._binders, called, lambda helper: helper.reads - self.exercises)
        written = (helper.names.later.writes for helper in helpers)
        return statement.now.binds.union(statement.now.writes, *written)


def _reached(
    index: Mapping[str, list[Statement]],
    names: Iterable[str],
    onward: Callable[[Statement], set[str]],
) -> set[Statement]:
    """The statements listed for these names, and so on through the names that `onward` gives."""
    seen, found = set(names), set()
    todo = list(seen)
    while todo:
        for statement in index.get(todo.pop(), ()):
            if statement not in found:
                found.add(statement)
                todo += onward(statement) - seen
                seen |= onward(statement)
    return found
