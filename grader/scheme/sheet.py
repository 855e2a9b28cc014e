"""A sheet: the percent-format file that students fill in.

`# %% exercise="name"` opens the cell of a stub, and `# %% [markdown] written="name"` the cell for
an answer in prose. Either may add `needs="..."`: the exercises and demos that its text relies on.
"""

import ast
from dataclasses import dataclass
from pathlib import Path

from grader.errors import SchemeError
from grader.scheme.places import shown, summary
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

    def place(self, line: int) -> str:
        return f"{shown(self.path)}, line {line}"

    def code(self, cell: Cell) -> ast.Module:
        """A cell's statements, with the file's line numbers. A text cell has none."""
        try:
            return ast.parse("\n" * cell.line + cell.source if cell.kind == "code" else "")
        except SyntaxError as error:
            where = self.place(error.lineno or cell.line)
            raise SchemeError(f"{where}: {summary(error)}. Mend that line.") from None

    def script(self) -> str:
        """The cells in the percent format."""
        return "\n\n".join(map(_in_percent_format, self.cells)) + "\n"

    def stub(self, name: str) -> ast.FunctionDef | None:
        for cell in self.cells:
            if cell.metadata.get("exercise") == name:
                for node in self.code(cell).body:
                    if isinstance(node, ast.FunctionDef) and node.name == name:
                        return node
        return None


def _in_percent_format(cell: Cell) -> str:
    options = "".join(f' {key}="{value}"' for key, value in cell.metadata.items())
    if cell.kind == "code":
        return f"# %%{options}\n{cell.source}"
    lines = (f"# {line}" if line else "#" for line in cell.source.split("\n"))
    return "\n".join([f"# %% [markdown]{options}", *lines])
