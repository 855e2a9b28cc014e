"""Which global names a piece of code reads, binds and writes into."""

import ast
import re
from dataclasses import dataclass, field

_BY_NAME = {"eval", "exec", "globals", "locals", "vars"}


@dataclass
class Effects:
    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    writes: set[str] = field(default_factory=set)  # `name[k] = v`, `name.a = v`, `global name`

    def absorb(self, other: "Effects", local: set[str]) -> None:
        self.reads |= other.reads - local
        self.writes |= other.writes - local


class Names:
    """The effects of code `now`, as it runs, and `later`, when functions that it defines run."""

    def __init__(self, *nodes: ast.AST | None) -> None:
        self.now, self.later = Effects(), Effects()
        self.declared: set[str] = set()
        self.unread: list[int] = []  # of a function, the positions of parameters that it ignores
        self._words: list[str] = []
        self._visit(*nodes)
        if self.now.reads & _BY_NAME:
            self.now.reads.update(re.findall(r"\w+", " ".join(self._words)))

    def _visit(self, *nodes: object) -> None:
        """As `ast.NodeVisitor` would, in a third of the time. No visit depends on the order."""
        todo = list(nodes)
        for node in todo:
            if visit := _VISITS.get(type(node)):
                visit(self, node)
            elif isinstance(node, list):
                todo += node
            elif isinstance(node, ast.AST):
                todo += map(vars(node).get, node._fields)

    def visit_Name(self, node: ast.Name) -> None:
        (self.now.binds if isinstance(node.ctx, ast.Store) else self.now.reads).add(node.id)

    def visit_Constant(self, node: ast.Constant) -> None:
        if isinstance(node.value, str):
            self._words.append(node.value)

    def visit_Attribute(self, node: ast.Attribute | ast.Subscript) -> None:
        if not isinstance(node.ctx, ast.Load):
            self.now.writes |= _root(node)
        self._visit(node.value, getattr(node, "slice", None))

    visit_Subscript = visit_Attribute

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        self.now.reads |= _root(node.target)
        self._visit(node.target, node.value)

    def visit_alias(self, node: ast.alias) -> None:
        self.now.binds.add(node.asname or node.name.partition(".")[0])

    def visit_Global(self, node: ast.Global) -> None:
        self.declared.update(node.names)

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> None:
        self._visit(*node.args.defaults, *node.args.kw_defaults)
        if isinstance(node, ast.Lambda):
            body = Names(node.body)
        else:
            self.now.binds.add(node.name)
            self._visit(*node.decorator_list)
            body = Names(*node.body)
        args = node.args
        parameters = [*args.posonlyargs, *args.args, *args.kwonlyargs, args.vararg, args.kwarg]
        local = (body.now.binds | {arg.arg for arg in parameters if arg}) - body.declared
        read = body.now.reads | body.later.reads
        self.unread = [n for n, arg in enumerate(args.args) if arg.arg not in read]
        self.later.absorb(body.now, local)
        self.later.absorb(body.later, local)
        self.later.writes |= body.declared & body.now.binds

    visit_AsyncFunctionDef = visit_Lambda = visit_FunctionDef

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self.now.binds.add(node.name)
        inner = Names(*node.decorator_list, *node.bases, *node.keywords, *node.body)
        self.now.absorb(inner.now, set())
        self.later.absorb(inner.later, set())

    def visit_ListComp(
        self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
    ) -> None:
        self._visit(node.generators[0].iter)
        inner = Names(*ast.iter_child_nodes(node))
        local = Names(*(generator.target for generator in node.generators)).now.binds
        self.now.binds |= inner.now.binds - local
        self.now.absorb(inner.now, local)
        self.later.absorb(inner.later, local)

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp


_VISITS = {
    getattr(ast, name.removeprefix("visit_")): method
    for name, method in vars(Names).items()
    if name.startswith("visit_")
}


def _root(node: ast.expr) -> set[str]:
    """The `name` of `name.a[k].b`, if the expression has that form."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()
