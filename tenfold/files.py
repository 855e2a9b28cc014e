"""Writing files so that a reader never sees half of one."""

import os
from pathlib import Path


def write(path: Path, content: bytes) -> None:
    """Replace a file in one step. This also works on nbgrader's read-only files."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.write_bytes(content)
    draft.replace(path)
