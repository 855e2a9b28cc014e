"""A course's own content: the folder `own`, which is also the package of that name."""

import keyword
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path

from grader.errors import InputError, SchemeError
from grader.scheme.places import shown, summary

PACKAGE = "own"
SHEETS, SOLUTIONS, QUESTIONS = (
    Path(PACKAGE, name) for name in ("sheets", "solutions", "questions")
)
OUR_PACKAGES = ("assignments", "grader", PACKAGE, "question_bank", "reference", "tenfold")

# A sheet's name is also that of a student's script, and of files and folders beside ours.
_TAKEN = "conftest demo frozen matplotlib numpy pytest scipy secret selfcheck sklearn support"


def mount(root: Path) -> None:
    """Let `import own` find this course's folder. Nothing is run, and `sys.path` stays as it is."""
    path = [str(root / PACKAGE)]
    if getattr(sys.modules.get(PACKAGE), "__path__", None) == path:
        return
    for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
        del sys.modules[name]
    spec = ModuleSpec(PACKAGE, None, is_package=True)
    spec.submodule_search_locations = path
    sys.modules[PACKAGE] = module_from_spec(spec)


@contextmanager
def faults_named() -> Iterator[None]:
    """Turn an exception from an author's file into one line, with its place."""
    try:
        yield
    except (Exception, SystemExit) as error:
        folders = getattr(sys.modules.get(PACKAGE), "__path__", [])
        steps = [
            (frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)
        ]
        if isinstance(error, SyntaxError):
            steps.append((error.filename or "", error.lineno))
        for file, line in reversed(steps) if folders else ():
            if frozen := re.fullmatch(rf"<{PACKAGE}\.(.+)>", file):  # a support module's copy
                file = str(Path(folders[0], *frozen[1].split(".")).with_suffix(".py"))
            if Path(file).is_relative_to(folders[0]):
                where = f"{shown(Path(file))}, line {line}"
                raise SchemeError(f"{where}: {summary(error)}. Mend that line.") from None
        raise


def require_name(what: str, name: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name) or keyword.iskeyword(name):
        raise InputError(
            f"{name!r} cannot be the name of {what}. Use up to 40 of a-z, 0-9 and _, with a letter "
            "first, and no keyword of Python's."
        )


def require_assignment_name(name: str) -> None:
    require_name("an assignment", name)
    if name in (*sys.stdlib_module_names, *OUR_PACKAGES, *_TAKEN.split()) or name[:5] == "test_":
        raise InputError(
            f"An assignment called {name!r} would clash with a module or a file that Python, "
            "pytest or tenfold uses. Choose another name."
        )
