"""`tenfold check`: a pytest run that no file beside the student's work can configure."""

import contextlib
import io
import os
from collections.abc import Sequence
from pathlib import Path

from grader.cases.frozen import CaseSet
from grader.cases.limits import DEFAULT_PACKAGES
from grader.errors import GraderFault, InputError, unknown
from grader.judging.verdict import Result
from grader.running.job import likely_imports
from grader.running.worker import Worker
from grader.work.submission import SUFFIXES, read_work

# The last one searches all memory for garbage, which is a tenth of a check's time.
_NEEDLESS_PLUGINS = ("cacheprovider", "faulthandler", "unraisableexception")


def meant(typed: Path | None) -> Path:
    """The file that was named, perhaps without its suffix, or else the one notebook here."""
    if typed is None:
        notebooks = sorted(Path().glob("[!.]*.ipynb"))
        if len(notebooks) != 1:
            example = notebooks[0] if notebooks else "bayes.ipynb"
            raise InputError(f"Name the file to check, as in: tenfold check {example}")
        return notebooks[0]
    for path in (typed, *(Path(f"{typed}{suffix}") for suffix in SUFFIXES)):
        if path.is_file():
            return path
    beside = [str(path) for suffix in SUFFIXES for path in typed.parent.glob(f"*{suffix}")]
    raise unknown("file", str(typed), beside, "Check the name and the folder.")


def check(
    file: Path, assignment: str | None, select: str = "", options: Sequence[str] = ()
) -> tuple[str, Result]:
    """Which assignment the file answers, and how well.

    `select` is a pytest `-k` expression, and `options` are further ones of pytest's.
    """
    # The fork server loads scipy while this process loads the cases and pytest.
    with Worker(DEFAULT_PACKAGES, modules=likely_imports(read_work(file))) as early:
        from tenfold.public_cases import for_file

        cases = for_file(file, assignment)
        worker = early if cases.packages == DEFAULT_PACKAGES else None
        return cases.assignment, _under_pytest(file.absolute(), cases, worker, select, options)


def _under_pytest(
    file: Path, cases: CaseSet, worker: Worker | None, select: str, options: Sequence[str]
) -> Result:
    import pytest

    from grader.selfcheck.plugin import SelfCheck

    plugin = SelfCheck(lambda path, named: cases, worker)

    class OnlyThisFile:
        """Hands pytest the file itself: in an argument, `[` and `::` would select tests."""

        def pytest_collection(self, session: pytest.Session) -> bool:
            items = list(plugin.submission(session, file, cases).collect())
            session.config.hook.pytest_collection_modifyitems(
                session=session, config=session.config, items=items
            )
            session.items, session.testscollected = list(items), len(items)
            return True

    for inherited in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(inherited, None)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    isolated = ["--noconftest", "-c", os.devnull, "--assert=plain", "-s"]
    isolated += [f"-pno:{name}" for name in _NEEDLESS_PLUGINS]
    report = io.StringIO()
    with contextlib.redirect_stdout(report), contextlib.redirect_stderr(report):
        code = pytest.main([*isolated, f"-k={select}", *options], plugins=[OnlyThisFile()])
    if code == pytest.ExitCode.USAGE_ERROR:
        cause = report.getvalue().rpartition("ERROR: ")[2].strip()
        raise InputError(f"{cause}. Try: -k 'a or b'")
    if code == pytest.ExitCode.NO_TESTS_COLLECTED:
        raise unknown("exercise", select, cases.exercises)
    if code == pytest.ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    if not plugin.verdicts:
        raise GraderFault(f"The self-check failed:\n{report.getvalue()}")
    return Result.of(plugin.verdicts)
