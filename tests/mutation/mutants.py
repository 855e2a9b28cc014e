"""Mechanical changes to a reference function: operators, axes, constants, terms, arguments."""

import ast
from collections import Counter
from copy import deepcopy
from functools import cache

from grader.scheme.standalone import helper_prefix, standalone
from tenfold import catalogue

OPERATORS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.MatMult: ast.Mult,
    ast.Pow: ast.Mult,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
COMPARISONS = {
    ast.Lt: ast.Gt,
    ast.Gt: ast.Lt,
    ast.LtE: ast.GtE,
    ast.GtE: ast.LtE,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
}
PAIRS = ["min max", "argmin argmax", "minimum maximum", "sum mean", "any all", "exp log"]
PAIRS += ["zeros ones", "zeros_like ones_like", "std var", "prod cumprod"]
OPPOSITES = {a: b for pair in PAIRS for a, b in (pair.split(), pair.split()[::-1])}
# Keywords that only check, or only save time.
INERT = {"strict", "check_finite", "overwrite_a", "overwrite_b", "optimize", "assume_a"}


@cache
def mutants(assignment, name):
    """Each mutant's source by a label such as `a + b -> a - b`.

    The solution is mutated with those helpers from its module that are no exercises themselves.
    """
    scheme = catalogue.assignment(assignment).scheme
    solution = scheme.exercises[name].solution
    tree = ast.parse(standalone(solution, name))
    prefix = helper_prefix(solution.__module__)
    own = [
        node
        for node in tree.body
        if isinstance(node, ast.FunctionDef)
        if node.name == name
        or (node.name.startswith(prefix) and node.name.removeprefix(prefix) not in scheme.exercises)
    ]
    found, labels, seen = {}, Counter(), {ast.unparse(tree)}
    for statement in (statement for function in own for statement in function.body):
        for parent, node in sites(statement):
            original = dict(vars(node)), type(node)
            around = parent if isinstance(node, ast.Constant) else node
            before = one_line(around)
            for changed in list(changes(node)):
                become(node, vars(changed), type(changed))
                label = f"{before} -> {one_line(around)}".replace(prefix, "")
                source = ast.unparse(tree)
                become(node, *original)
                if source not in seen:
                    seen.add(source)
                    labels[label] += 1
                    found[label + (f" #{labels[label]}" if labels[label] > 1 else "")] = source
    return found


def sites(node, parent=None):
    """Each node with its parent, leaving out checks of the input."""
    match node:
        case ast.Raise() | ast.Assert() | ast.If(body=[ast.Raise()], orelse=[]):
            return
        case ast.keyword(arg=arg) if arg in INERT:
            return
    yield parent, node
    for child in list(ast.iter_child_nodes(node)):
        yield from sites(child, node)


def changes(node):
    def with_(**fields):
        return type(node)(**(dict(ast.iter_fields(deepcopy(node))) | fields))

    if type(getattr(node, "op", None)) in OPERATORS:
        yield with_(op=OPERATORS[type(node.op)]())
    match node:
        case ast.BinOp(left=left, right=right, op=op):
            yield from (deepcopy(left), deepcopy(right))
            if isinstance(op, ast.Sub | ast.Div | ast.MatMult):
                yield with_(left=right, right=left)
        case ast.UnaryOp(operand=operand) | ast.Attribute(value=operand, attr="T"):
            yield deepcopy(operand)
        case ast.Compare(ops=[op]) if type(op) in COMPARISONS:
            yield with_(ops=[COMPARISONS[type(op)]()])
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(value=float(value)):
            yield ast.Constant(2 * value or 1.0)
        case ast.Attribute(attr=word) if word in OPPOSITES:
            yield with_(attr=OPPOSITES[word])
        case ast.Name(id="min" | "max" | "any" | "all" as word):
            yield with_(id=OPPOSITES[word])
        case ast.Call(args=args, keywords=keywords):
            if len(args) == 1:
                yield deepcopy(args[0])
            for i in range(len(args) - 1):
                yield with_(args=[*args[:i], args[i + 1], args[i], *args[i + 2 :]])
            for keyword in keywords:
                if keyword.arg in ("axis", "keepdims", "ddof"):
                    yield with_(keywords=[other for other in keywords if other is not keyword])


def become(node, fields, kind):
    """Change a node in place, so that its parent need not be told."""
    fields = dict(fields)
    vars(node).clear()
    vars(node).update(fields)
    node.__class__ = kind


def one_line(node):
    return ast.unparse(node).partition("\n")[0]
