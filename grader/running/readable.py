"""The files that a confined child may read: Python, the allowed packages and their libraries."""

import re
import sysconfig
from collections.abc import Collection, Iterator
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from grader.cases.limits import DEFAULT_PACKAGES

# Folders of installed packages, which may hold the reference solutions.
_INSTALLS = re.compile(r"(site|dist)-packages|(python|pypy)[\d.]*t?")


def readable_paths(packages: Collection[str], private: Collection[Path]) -> set[Path]:
    """Nothing in a `private` folder is readable, but for a Python that is installed in it."""
    mapped = re.findall(r"(/.*\.so[\d.]*)$", Path("/proc/self/maps").read_text(), re.MULTILINE)
    stdlib = Path(sysconfig.get_path("stdlib")).resolve()
    libraries = {Path(file).parent for file in mapped if "-packages/" not in file}
    roots = {stdlib, *libraries, *_homes(packages), Path("/etc/ld.so.cache"), Path("/dev/urandom")}
    hidden = {path.resolve() for path in private}
    return {path for root in roots if root.exists() for path in _around(root.resolve(), hidden)}


def _around(path: Path, hidden: set[Path]) -> Iterator[Path]:
    """`path`, or if something in it must stay hidden, the parts of it around that."""
    entries = list(path.iterdir()) if path.is_dir() else []
    installs = [entry for entry in entries if _INSTALLS.fullmatch(entry.name) and entry.is_dir()]
    if not installs and not any(secret.is_relative_to(path) for secret in hidden):
        yield path
    elif path not in hidden:
        for entry in entries:
            if entry not in installs and not entry.is_symlink():
                yield from _around(entry, hidden)


def _homes(packages: Collection[str]) -> Iterator[Path]:
    for package in packages:
        if (spec := find_spec(package)) and spec.origin:
            home = (
                Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
            )
            yield from (home, home.with_name(f"{package}.libs"))
    if others := set(packages) - set(DEFAULT_PACKAGES):
        yield from _requirements(others)


def _requirements(packages: set[str]) -> Iterator[Path]:
    """Where these packages, and all that they require, are installed."""
    owners = metadata.packages_distributions()
    todo = [name for package in packages for name in owners.get(package, [])]
    seen = set(todo)
    while todo:
        for found in metadata.distributions(name=todo.pop()):
            tops = {file.parts[0] for file in found.files or []} - {".."}
            yield from (Path(str(found.locate_file(top))) for top in tops)
            needs = [need for need in found.requires or [] if "extra" not in need.partition(";")[2]]
            new = {re.split(r"[^\w.-]", need)[0] for need in needs} - seen
            seen |= new
            todo += new
