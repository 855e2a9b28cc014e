"""On random notebooks, the loaded function gives what it gives in a real kernel at the end."""

import random
import re

from tests.classroom import judged, notebook_of
from tests.kernel import execute, printed

START = [
    "a, b, c = 1, 2, 3",
    "p, q = [1], [2]",
    "class K:\n    n = 1",
    "def f(): return a",
    "def g(): return f() + 1",
    "def poke(): pass",
]
# x and y stand for numbers, u and v for lists, and h for a function.
STATEMENTS = [
    "{x} = {n}",
    "{x} = {y} + {n}",
    "{x} += {y}",
    "{x}, {y} = {y}, {x}",
    "{x} = sum({u})",
    "{x} = {h}()",
    "{x} = K.n",
    "K.n = {x}",
    "{u} = [{x}, {n}]",
    "{u} = {v}",
    "{u} = {v} if {x} % 2 else {u}",
    "{u}, {v} = {v}, {u}",
    "{u} = [z + {x} for z in {v}]",
    "{u}.append({x})",
    "{u}[0] = {x}",
    "{u} += [{n}]",
    "list.append({u}, {n})",
    "for {x} in range({n}):\n    {y} += 1",
    "for w in [{u}, {v}]:\n    w.append({n})",
    "if {x} % 2:\n    {y} = {n}",
    "try:\n    {x} = {u}[2]\nexcept IndexError:\n    {y} = {n}",
    "({x} := {y} + 1)",
    "def f(): return {x} + sum({u})",
    "def f(z={x}): return z",
    "f = lambda z={u}: sum(z) + {x}",
    "def g(): return f() + {x}",
    "g = f",
    "def poke():\n    global {x}\n    {x} += {n}",
    "def poke(): {u}.append({x})",
    "def poke(z={u}): z.append({n})",
    "poke()",
    "%time {x} = {y} + 1",
    "print({x}, {u}, {h}())",
]


def generated(seed):
    rng = random.Random(seed)

    def fill(template):
        (x, y), (u, v) = rng.sample("abc", 2), rng.sample("pq", 2)
        return template.format(x=x, y=y, u=u, v=v, h=rng.choice("fg"), n=rng.randint(1, 9))

    cells = ["\n".join(map(fill, rng.choices(STATEMENTS, k=rng.randint(1, 4)))) for _ in range(7)]
    value = fill(rng.choice(["{x}", "{u}", "{h}()", "{x}, K.n"]))
    cells.insert(rng.randrange(8), f"def shifted_offset(*args):\n    raise ValueError([{value}])")
    return ["\n".join(START), *cells]


def test_the_loader_agrees_with_restart_and_run_all(worker, tmp_path):
    notebooks = [generated(seed) for seed in range(100)]
    ask = "try: shifted_offset()\nexcept ValueError as error: print(error)"
    # Each notebook binds all its names anew. Its cells run as one, to save round trips.
    cells = [source for cells in notebooks for source in ("\n".join(cells), ask)]
    done = execute(notebook_of(*cells), tmp_path).cells

    for cells, asked in zip(notebooks, done[1::2], strict=True):
        verdicts = judged(worker, tmp_path / "a.ipynb", notebook_of(*cells), ["shifted_offset"])
        ours = re.search(r"ValueError: (\[.*?\])\.\nSee", verdicts["shifted_offset"].message)
        assert ours and ours[1] == printed(asked).strip(), "\n".join(cells)  # noqa: PT018
