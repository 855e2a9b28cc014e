"""Writing files so that a reader never sees half of one, and telling whether one has changed."""

import errno
import hashlib
import os
from importlib.resources import files
from pathlib import Path

DRAFTS = ".*.draft"
DISK_FULL = (errno.ENOSPC, errno.EDQUOT)


def write(path: Path, content: bytes) -> None:
    """Replace a file in one step. This also works on nbgrader's read-only files."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from None


def digest_of(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None


def source_digest(*packages: str) -> str:
    """Of all these packages' modules, whatever their line ends."""
    paths = sorted(path for name in packages for path in Path(str(files(name))).rglob("*.py"))
    source = b"".join(path.read_bytes() for path in paths)
    return hashlib.sha256(source.replace(b"\r\n", b"\n")).hexdigest()
