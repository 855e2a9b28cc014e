"""Release an assignment: freeze its cases, and have nbgrader make its handout and its rows."""

import hashlib
import inspect
import json
import logging
import os
import re
import sysconfig
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from grader.cases.frozen import CaseSet
from grader.errors import InputError, SchemeError
from grader.scheme.exercise import Scheme
from grader.scheme.freeze import PUBLIC_SECRET, freeze
from grader.scheme.verify import verify_release
from grader.selfcheck.handout import handout_files
from tenfold.catalogue import Assignment
from tenfold.content import own
from tenfold.course.folder import Course
from tenfold.course.nbgrader_config import nbgrader_config
from tenfold.course.released import Released
from tenfold.files import digest_of, write
from tenfold.notebooks import build


def release(course: Course, assignment: Assignment) -> list[str]:
    """Release, or release again. Returns what the instructor has to know of that."""
    name, released = assignment.name, Released(course, assignment.name)
    assignment = replace(assignment, course_settings=course.settings)
    scheme, settings = assignment.scheme, assignment.settings
    public, hidden = _verified_cases(assignment, course.secret)
    notebook = build.notebook(assignment.sheet.cells, scheme, build.HANDOUT)
    notes = [*assignment.notes, *_prepare_gradebook(course, name, notebook)]

    source = course.root / "source" / name
    content = build.dumps(_with_solution_regions(notebook))
    if kept := _keep_edits(released, source / f"{name}.ipynb", content):
        notes.append(f"Your edited source notebook was replaced, and is kept as {kept}.")
    for file, data in {f"{name}.ipynb": content, **handout_files(name, public)}.items():
        write(source / file, data)
    _generate_assignment(course, name)

    write(released.private / "public.json", public.encode())
    write(released.private / "hidden.json", hidden.encode())
    write(released.private / "model-answers.md", _model_answers(scheme).encode())
    write(released.private / "sheet.py", assignment.script())  # both for the student package
    write(released.private / "sheet.ipynb", assignment.notebook())
    record = {
        "settings": settings,
        "source": hashlib.sha256(content).hexdigest(),
        "own": {
            path.relative_to(course.root).as_posix(): digest_of(path)
            for topic in assignment.topics
            for pattern in (f"{topic}.py", f"{topic}/*.py")
            for folder in ("sheets", "solutions", "support")
            for path in sorted((course.root / own.PACKAGE / folder).glob(pattern))
        },
    }
    write(released.record, msgspec.json.encode(record))
    return notes


def _verified_cases(assignment: Assignment, secret: str) -> tuple[str, str]:
    """The public and the hidden cases, once it is proved that they grade right answers as right."""
    scheme, limits = assignment.scheme, assignment.limits
    public, hidden = freeze(scheme, PUBLIC_SECRET, limits), freeze(scheme, secret, limits)
    assignment.import_sheets()
    cases = CaseSet.loads(public), CaseSet.loads(hidden)
    for problem in verify_release(scheme, assignment.sheet, *cases):
        raise SchemeError(f"{assignment.name} is not fit for release. {problem}")
    return public, hidden


def _with_solution_regions(notebook: build.Notebook) -> build.Notebook:
    """Without these marks, nbgrader would replace a whole stub, signature and docstring too."""
    region = r"\1### BEGIN SOLUTION\n\g<0>\n\1### END SOLUTION"
    for cell in notebook["cells"]:
        if cell["metadata"].get("nbgrader", {}).get("solution"):
            cell["source"] = re.sub(
                r"(?m)^( +)raise NotImplementedError\b.*", region, cell["source"]
            )
    return notebook


def _keep_edits(released: Released, path: Path, content: bytes) -> Path | None:
    if not path.exists():
        return None
    present = path.read_bytes()
    digest = hashlib.sha256(present).hexdigest()
    last = json.loads(released.record.read_bytes())["source"] if released.record.exists() else None
    if present == content or digest == last:
        return None
    kept = released.private / f"edited-{digest[:8]}.ipynb"
    write(kept, present)
    return kept


def _prepare_gradebook(course: Course, name: str, notebook: build.Notebook) -> list[str]:
    """Refuses other cells once there are grades: nbgrader would fail, and delete the release."""
    from nbgrader.api import Course as CourseRow
    from nbgrader.api import Gradebook, MissingEntry

    # nbgrader runs `alembic` to make a new gradebook, also where our environment is not activated.
    os.environ["PATH"] = os.pathsep.join(
        [sysconfig.get_path("scripts"), os.environ.get("PATH", "")]
    )
    config = nbgrader_config(course).CourseDirectory
    with Gradebook(config.db_url, config.get("course_id", "")) as gradebook:
        # nbgrader makes no row for a course without an id, and PostgreSQL insists on one.
        gradebook.db.merge(CourseRow(id=gradebook.course_id))
        gradebook.db.commit()
        try:
            stored = gradebook.find_assignment(name)
        except MissingEntry:
            return []
        before = {cell.name for each in stored.notebooks for cell in each.source_cells}
        after = {cell["id"] for cell in notebook["cells"] if "nbgrader" in cell["metadata"]}
        if stored.submissions and before != after:
            raise InputError(
                f"{name} has grades, so nbgrader cannot add or remove its cells "
                f"({', '.join(sorted(before ^ after))}). Release it in a new course folder."
            )
        notes = list(_flag_manual_marks(stored, notebook))
        gradebook.db.commit()
        return notes


def _flag_manual_marks(stored: Any, notebook: build.Notebook) -> Iterator[str]:
    """A person's mark stays as it is, and means something else once its maximum has changed."""
    roles = {cell["id"]: cell["metadata"].get("nbgrader", {}) for cell in notebook["cells"]}
    for cell in (cell for each in stored.notebooks for cell in each.grade_cells):
        points = roles.get(cell.name, {}).get("points")
        grades = cell.grades if points != cell.max_score else ()
        if marked := [grade for grade in grades if grade.manual_score is not None]:
            for grade in marked:
                grade.needs_manual_grade = True
            yield (
                f"{cell.name} now has {points:g} points, but was marked by hand out of "
                f"{cell.max_score:g} ({len(marked)} marks). In Formgrader, change or resolve them."
            )


def _generate_assignment(course: Course, name: str) -> None:
    from nbgrader.converters import GenerateAssignment, NbGraderException
    from nbgrader.coursedir import CourseDirectory

    class Generate(GenerateAssignment):  # type: ignore[misc]
        def init_notebooks(self) -> None:
            """nbgrader's own search finds nothing if the course's path has brackets in it."""
            source = self._format_source(name, ".")
            self.assignments = {source: [f"{source}{os.sep}{name}.ipynb"]}

    config = nbgrader_config(course)
    directory = CourseDirectory(config=config, assignment_id=name)
    quiet = logging.Logger("nbgrader", logging.CRITICAL)
    try:
        Generate(directory, config=config, force=True, log=quiet).start()
    except NbGraderException:
        raise InputError(
            f"nbgrader could not release {name}. For its reason, run: "
            f"nbgrader generate_assignment {name} --force"
        ) from None


def _model_answers(scheme: Scheme) -> str:
    return "\n".join(
        f"## {item.name} ({item.points:g} points)\n\n{inspect.cleandoc(item.model_answer)}\n"
        for item in scheme.written.values()
    )
