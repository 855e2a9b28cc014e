"""A sheet: the percent-format file that students fill in.

`# %% exercise="name"` opens the cell of a stub, and `# %% [markdown] written="name"` the cell for
an answer in prose.
"""

import ast
from dataclasses import dataclass
from pathlib import Path

from grader.work.cells import Cell, read_cells
from grader.work.submission import read_file


@dataclass(frozen=True)
class Sheet:
    path: Path
    cells: list[Cell]

    @classmethod
    def read(cls, path: Path) -> "Sheet":
        return cls(path, read_cells(path.name, read_file(path)))

    @property
    def exercises(self) -> list[str]:
        return [cell.metadata["exercise"] for cell in self.cells if "exercise" in cell.metadata]

    @property
    def written(self) -> list[str]:
        return [cell.metadata["written"] for cell in self.cells if "written" in cell.metadata]

    @property
    def title(self) -> str:
        headings = (cell.source for cell in self.cells if cell.kind == "markdown")
        return next(headings, self.path.stem).partition("\n")[0].lstrip("# ")

    def stub(self, name: str) -> ast.FunctionDef | None:
        for cell in self.cells:
            if cell.metadata.get("exercise") == name:
                for node in ast.parse(cell.source).body:
                    if isinstance(node, ast.FunctionDef) and node.name == name:
                        return node
        return None
