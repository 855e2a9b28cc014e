"""The pytest plugin: it collects a student's work as one item per exercise.

It has no entry point, which would load it into every project's pytest. A `conftest.py` or
`tenfold check` registers it.
"""

from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import Any

import pytest

from grader.cases.frozen import CaseSet
from grader.errors import InputError
from grader.judging.judge import judge
from grader.judging.verdict import Result, Verdict
from grader.running.worker import Worker
from grader.work.submission import read_work


class SelfCheck:
    def __init__(
        self, cases_for: Callable[[Path, bool], CaseSet | None], worker: Worker | None = None
    ) -> None:
        """`cases_for(file, named)` gives the public cases if a file is work to check.

        A file is `named` on the command line, or else was found in a folder. A `worker` that
        was started early serves the one file that there is then.
        """
        self._cases_for, self.worker = cases_for, worker
        self.verdicts: dict[str, Verdict] = {}
        self.reminder = ""

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
        """Replace pytest's own collector, which would import the student's script."""
        others = yield
        try:
            cases = self._cases_for(file_path, parent.session.isinitpath(file_path))
        except InputError as error:
            raise pytest.Collector.CollectError(str(error)) from None
        return others if cases is None else [self.submission(parent, file_path, cases)]

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self.reminder:
            terminalreporter.line(self.reminder, yellow=True)

    def submission(self, parent: pytest.Collector, path: Path, cases: CaseSet) -> "Submission":
        return Submission.from_parent(parent, path=path, cases=cases, plugin=self)


class Submission(pytest.File):
    def __init__(self, *, cases: CaseSet, plugin: SelfCheck, **node: Any) -> None:
        super().__init__(**node)
        self.cases, self.plugin = cases, plugin

    def collect(self) -> Iterator["ExerciseItem"]:
        try:
            self.work = read_work(self.path)
        except InputError as error:
            raise self.CollectError(str(error)) from None
        self.plugin.reminder = self.work.reminder
        for name in self.cases.exercises:
            yield ExerciseItem.from_parent(self, name=name, submission=self)

    def setup(self) -> None:
        """Judge the selected exercises together, in one child."""
        names = [item.name for item in self.session.items if item.parent is self]
        with self.plugin.worker or Worker(self.cases.packages) as worker:
            self.result: Result = judge(self.work, worker, self.cases, names=names)


class ExerciseItem(pytest.Item):
    def __init__(self, *, submission: Submission, **node: Any) -> None:
        super().__init__(**node)
        self.submission = submission

    def runtest(self) -> None:
        verdict = self.submission.result.exercises[self.name]
        self.submission.plugin.verdicts[self.name] = verdict
        self.user_properties += [("score", verdict.score), ("max_score", verdict.max_score)]
        if not verdict.is_settled:
            pytest.fail(verdict.report(), pytrace=False)
        if verdict.status != "passed":
            pytest.skip("an optional extension")

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, pytest.fail.Exception):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
